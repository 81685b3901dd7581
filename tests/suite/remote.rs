//! Remote matches between real binaries, on loopback alone.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::peer::{self, Peer, Pending};
use crate::relay::Relay;
use crate::support::pty::{self, BINARY, Terminal, eventually};
use crate::support::{self, state_folder};

const CODE: &str = "314159";

struct Host {
    home: TempDir,
    terminal: Terminal,
    address: SocketAddr,
}

fn in_pty(home: &Path, arguments: &[&str], code: Option<&str>) -> Terminal {
    let mut command = pty::command(BINARY, home);
    command.args(arguments);
    command.arg("--no-animation");
    if let Some(code) = code {
        command.env("CONNECT4_CODE", code);
    }
    Terminal::spawn(command)
}

fn address_in(text: &str) -> SocketAddr {
    let word = text.split_whitespace().find(|word| word.starts_with("127.0.0.1:"));
    word.unwrap().parse().unwrap()
}

impl Host {
    fn ann(code: Option<&str>) -> Self {
        let home = tempdir().unwrap();
        let arguments = ["host", "--listen", "127.0.0.1:0", "--name", "Annabel"];
        let mut terminal = in_pty(home.path(), &arguments, code);
        let address = address_in(&terminal.sees("Esc cancel").sees("tunnel").screen().contents());
        Self { home, terminal, address }
    }

    fn stored(&self) -> Value {
        let path = state_folder(self.home.path()).join("connect4.db");
        let query = "SELECT memory FROM remote_sessions";
        let memory = rusqlite::Connection::open(path)
            .unwrap()
            .query_row(query, [], |row| row.get::<_, String>(0));
        serde_json::from_str(&memory.unwrap()).unwrap()
    }
}

/// Each line's id, players and moves.
fn history(home: &Path) -> Vec<Value> {
    let text = support::exported(home);
    let lines = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    lines.map(|line| json!([line["id"], line["red"], line["yellow"], line["moves"]])).collect()
}

fn play(mover: &mut Terminal, column: &str, other: &mut Terminal) {
    mover.sees("Your move").keys(column).sees(" to move");
    other.sees("Your move");
}

#[test]
fn a_game_outlasts_a_cut_and_a_kill_on_each_side_and_is_in_both_histories_once() {
    let mut host = Host::ann(None);
    let relay = Relay::to(host.address);
    let screen = host.terminal.screen().contents();
    let is_code =
        |line: &&str| line.len() == 7 && line.bytes().filter(u8::is_ascii_digit).count() == 6;
    let code = screen.lines().map(|line| line.trim_matches([' ', '│', '|'])).find(is_code).unwrap();
    let guests_home = tempdir().unwrap();
    let address = relay.address.to_string();
    let mut guest = in_pty(guests_home.path(), &["join", &address, "--name", "Robert"], None);
    guest.sees("six digits").keys(code).keys("\r").sees("against Annabel");
    play(&mut host.terminal, "1", &mut guest);

    relay.cut();
    guest.keys("2").sees("has dropped");
    host.terminal.sees("has dropped");
    relay.mend();
    play(&mut host.terminal, "1", &mut guest);

    drop(guest);
    host.terminal.sees("has dropped");
    let mut guest = in_pty(guests_home.path(), &["join"], None);
    play(&mut guest, "2", &mut host.terminal);

    drop(host.terminal);
    guest.sees("Calling again");
    let mut ann = in_pty(host.home.path(), &["host"], None);
    play(&mut ann, "1", &mut guest);
    play(&mut guest, "2", &mut ann);
    ann.keys("1").sees("Annabel wins");
    assert_eq!(guest.sees("Annabel wins").quit(), "1212121");
    assert_eq!(ann.sees("Robert has left").quit(), "1212121");

    let games = history(host.home.path());
    assert_eq!(games, [json!([games[0][0], "Annabel", "Robert", "1212121"])]);
    assert_eq!(history(guests_home.path()), games);
    assert!(!relay.has_seen("Annabel") && !relay.has_seen("Robert"));
    for home in [host.home.path(), guests_home.path()] {
        let mode = state_folder(home).join("connect4.db").metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600);
    }
}

/// A plain game whose whole input is there from the start. Dropping it kills the program.
struct Script {
    child: Child,
    out: BufReader<ChildStdout>,
}

impl Script {
    fn start(home: &Path, arguments: &[&str], code: &str, input: &str) -> Self {
        let mut command = Command::new(BINARY);
        command.env_clear().env("HOME", home).env("CONNECT4_CODE", code).args(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // It may have ended already.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        Self { out: BufReader::new(child.stdout.take().unwrap()), child }
    }

    fn address(&mut self) -> String {
        let mut lines = self.out.by_ref().lines().map(Result::unwrap);
        address_in(&lines.find(|line| line.contains("connect4 join")).unwrap()).to_string()
    }

    /// The exit status, stdout and stderr.
    fn end(mut self) -> (i32, String, String) {
        eventually("the script's end", || self.child.try_wait().unwrap().is_some());
        let out = std::io::read_to_string(&mut self.out).unwrap();
        let errors = std::io::read_to_string(self.child.stderr.take().unwrap()).unwrap();
        (self.child.wait().unwrap().code().unwrap(), out, errors)
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn a_plain_script_and_a_spoken_one_play_a_match_of_pop_out_from_one_home() {
    let home = tempdir().unwrap();
    let hosting =
        ["host", "--plain", "--listen", "127.0.0.1:0", "--name", "Ann", "--yellow", "Ann"];
    let terms = ["--board", "pop-out", "--best-of", "3", "--clock", "5"];
    let input = "2\n2\n3\nn\n7\np7\n";
    let mut host = Script::start(home.path(), &[&hosting[..], &terms].concat(), CODE, input);
    let joining = ["join", &host.address(), "--spoken", "--name", "Bob"];
    let guest = Script::start(home.path(), &joining, CODE, "1\n1\n1\n1\nn\n6\nx\n5\n");
    let (status, heard, _) = guest.end();
    assert_eq!(status, 0);
    assert!(heard.contains("Bob wins") && heard.contains("Ann pops"), "{heard}");
    let (status, printed, _) = host.end();
    assert_eq!(status, 0);
    assert!(
        printed.contains("Score: Bob 1, Ann 0.") && printed.contains("Bob took a hint."),
        "{printed}"
    );
    let games = history(home.path());
    let unfinished = json!([games[1][0], "Bob", "Ann", "76p75"]);
    assert_eq!(games, [json!([games[0][0], "Bob", "Ann", "1212131"]), unfinished]);
}

fn failure(arguments: &[&str], code: &str) -> String {
    let home = tempdir().unwrap();
    let arguments = [arguments, &["--plain"]].concat();
    let (status, _, errors) = Script::start(home.path(), &arguments, code, "4\n4\n4\n").end();
    assert_eq!(status, 2, "{errors}");
    errors
}

/// It answers one caller with these bytes.
fn other_program(answer: &'static [u8]) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        peer::take::<11>(&mut stream);
        stream.write_all(answer).unwrap();
    });
    address
}

#[test]
fn each_failure_names_its_cause() {
    let mut host = Host::ann(Some(CODE));
    let address = host.address.to_string();
    let says = |arguments: &[&str], code, cause: &str| {
        let errors = failure(arguments, code);
        assert!(errors.contains(cause), "{errors}");
    };
    says(&["join", "127.0.0.1:1"], CODE, "Nobody is hosting");
    says(&["host", "--listen", &address], CODE, "is in use");
    says(&["join", &other_program(b"SSH-2.0-OpenSSH\r\n")], CODE, "is not connect4");
    says(&["join", &other_program(b"connect4\0\x07")], CODE, "has version 7");
    says(&["join", &other_program(b"")], CODE, "hung up");
    says(&["join", &address], "12345", "CONNECT4_CODE: a code is six digits");
    says(&["join", &address], "", "No code was given");
    says(&["host", "--listen", "127.0.0.1:0", "--yellow", "Ann"], CODE, "is --yellow you");
    says(&["join", &address], "000000", "2 tries are left");
    says(&["join", &address, "--name", "annabel"], CODE, "The host has that name");
    says(&["host", "--listen", "127.0.0.1:0", "--vs", "easy"], CODE, "at one keyboard");

    let mut newer = peer::connect(host.address);
    newer.write_all(b"connect4\0\x02\x01").unwrap();
    assert_eq!(&peer::take(&mut newer), b"connect4\0\x01");
    host.terminal.sees("has version 2");

    let (mut guest, _) = Peer::join(host.address, CODE, "Bob");
    guest.catch_up();
    says(&["join", &address], CODE, "already has its guest");
}

#[test]
fn three_wrong_codes_retire_the_right_one_even_for_guesses_made_side_by_side() {
    let mut host = Host::ann(Some(CODE));
    let guesses = ["000001", "000002", "000003", "000004", CODE];
    let pending = guesses.map(|guess| Pending::with_code(host.address, guess).unwrap());
    let rebuffs = pending.map(|guess| guess.prove().err());
    assert_eq!(rebuffs, [[4, 2], [4, 1], [4, 0], [3, 0], [3, 0]].map(Some));
    host.terminal.sees("three wrong codes").keys("\r").sees("this code:");
    assert_eq!(Pending::with_code(host.address, CODE).unwrap().prove().err(), Some([4, 2]));
}

#[test]
fn many_slow_strangers_use_up_no_guess_learn_no_name_and_block_nobody() {
    let mut host = Host::ann(Some(CODE));
    let openings: [&[u8]; 6] = [
        b"",
        b"conn",
        b"GET / HTTP/1.1\r\n\r\n",
        b"connect4\0\x01\x01",
        b"connect4\0\x01\x01junk",
        &[0xff; 999],
    ];
    let mut strangers = Vec::new();
    for opening in openings.into_iter().cycle().take(300) {
        let mut stranger = peer::connect(host.address);
        stranger.write_all(opening).unwrap();
        strangers.push(stranger);
    }
    assert_eq!(Pending::with_key(host.address, &[7; 32]).err(), Some([1, 0]));
    assert_eq!(Pending::with_code(host.address, "000000").unwrap().prove().err(), Some([4, 2]));

    let home = tempdir().unwrap();
    let mut guest = in_pty(home.path(), &["join", &host.address.to_string()], Some(CODE));
    play(&mut host.terminal, "4", &mut guest);
    assert_eq!(Pending::with_key(host.address, &[7; 32]).unwrap().prove().err(), Some([2, 0]));
    play(&mut guest, "4", &mut host.terminal);
    if cfg!(target_os = "linux") {
        eventually("few threads", || support::process_status(host.terminal.id(), "Threads") < 80);
    }
    host.terminal.quit();
    for mut stranger in strangers {
        let mut heard = Vec::new();
        let _ = stranger.read_to_end(&mut heard);
        assert!(b"connect4\0\x01\0\0".starts_with(&heard), "{heard:?}");
    }
}

fn request(whole: &Value, number: usize, by: &str, deed: Value) -> Value {
    let game = &whole["game"]["id"];
    let entry = json!({"by": by, "game": game, "moves": 0, "changes": [0, 0], "deed": deed});
    json!({"requests": [{"number": number, "entry": entry}]})
}

#[test]
fn a_guest_with_the_code_who_misbehaves_is_refused_and_the_saved_match_stays_whole() {
    let mut host = Host::ann(Some(CODE));
    for name in ["\x1b]0;pwned\x07", "Bob\nAnn", &"x".repeat(500)] {
        let mut guest = Pending::with_code(host.address, CODE).unwrap().prove().unwrap();
        guest.send(&json!({"hello": {"name": name}})).unwrap();
        assert_eq!(guest.receive(), None);
    }
    let (mut guest, key) = Peer::join(host.address, CODE, "Bob");
    let whole = guest.catch_up();
    let saved = host.stored();

    let deeds =
        [("guest", json!({"move": 4})), ("host", json!({"move": 4})), ("host", json!("resign"))];
    for ((by, deed), number) in deeds.into_iter().zip(1..) {
        guest.send(&request(&whole, number, by, deed)).unwrap();
        assert_eq!(guest.await_a("update"), json!({"from": 0, "entries": [], "answered": number}));
    }
    let offences: [fn(&mut Peer) -> std::io::Result<()>; 4] = [
        |guest| guest.announce(u32::MAX),
        |guest| guest.announce((1 << 20) + 1),
        |guest| guest.send_bytes(b"{\"aim\":\xff"),
        |guest| guest.send_bytes(&[b'['; 1 << 20]),
    ];
    for offence in offences {
        offence(&mut guest).unwrap();
        host.terminal.sees("broke the protocol");
        guest = Pending::with_key(host.address, &key).unwrap().prove().unwrap();
        assert_eq!(guest.catch_up(), whole);
        host.terminal.sees("Your move");
    }
    assert_eq!(host.stored(), saved);

    let flood = std::thread::spawn(move || {
        for number in 10..5000 {
            let offer = if number % 2 == 0 { "new_match" } else { "next_game" };
            guest.send(&request(&whole, number, "guest", json!({"offer": offer}))).unwrap();
            guest.await_a("update");
        }
        guest
    });
    host.terminal.sees("Bob asks").keys("4").sees("Bob to move");
    let _guest = flood.join().unwrap();
    if cfg!(target_os = "linux") {
        assert!(support::process_status(host.terminal.id(), "VmHWM") < 64 << 10);
    }
    assert_eq!(host.terminal.quit(), "4");
    assert!(!host.terminal.has_written("pwned"));
    assert_eq!(host.stored()["entries"], 2);
}

#[test]
fn each_of_two_matches_that_were_hosted_side_by_side_can_be_returned_to() {
    let home = tempdir().unwrap();
    let mut running = Vec::new();
    for name in ["Bob", "Cy"] {
        let mut host = in_pty(home.path(), &["host", "--listen", "127.0.0.1:0"], Some(CODE));
        let address = address_in(&host.sees("tunnel").screen().contents());
        Peer::join(address, CODE, name).0.catch_up();
        running.push((host, address, name));
    }
    let ended: Vec<_> = running.into_iter().map(|(_, address, name)| (address, name)).collect();
    for (address, name) in ended {
        let mut host = in_pty(home.path(), &["host", "--listen", &address.to_string()], None);
        host.sees(&format!("{name} returns to this match"));
    }
}

#[test]
fn leave_ends_a_line_game_while_it_waits_and_after_its_match_is_won() {
    let home = tempdir().unwrap();
    let hosting = ["host", "--plain", "--listen", "127.0.0.1:0", "--best-of", "1"];
    assert_eq!(Script::start(home.path(), &hosting, CODE, "leave\n").end().0, 0);
    let mut host = Script::start(home.path(), &hosting, CODE, "1\n1\n1\n1\nw\nleave\nscore\n");
    let guest =
        Script::start(home.path(), &["join", &host.address(), "--plain"], CODE, "2\n2\n2\n");
    guest.end();
    let (status, printed, _) = host.end();
    assert_eq!((status, printed.matches("Score: ").count()), (0, 1), "{printed}");
    assert!(!printed.contains("not a column"), "{printed}");
}

#[test]
fn a_script_that_returns_under_another_name_is_refused() {
    let home = tempdir().unwrap();
    let folder = state_folder(home.path());
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("joined.json"), include_str!("../samples/v1/joined.json")).unwrap();
    let (status, _, error) =
        Script::start(home.path(), &["join", "--plain", "--name", "Cy"], CODE, "y\n").end();
    assert!(status == 2 && error.contains("played by Ben, not Cy"), "{error}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_game_at_one_keyboard_has_no_network_socket() {
    let network_sockets = |terminal: &Terminal| {
        let table = fs::read_to_string("/proc/net/tcp").unwrap();
        let files = fs::read_dir(format!("/proc/{}/fd", terminal.id())).unwrap().flatten();
        let links = files.filter_map(|file| fs::read_link(file.path()).ok());
        let is_in_table = |link: &std::path::PathBuf| {
            let inode = link.to_str().unwrap().strip_prefix("socket:[");
            inode.is_some_and(|inode| table.contains(&format!(" {} ", inode.trim_end_matches(']'))))
        };
        links.filter(is_in_table).count()
    };
    let home = tempdir().unwrap();
    assert_eq!(
        network_sockets(Terminal::game(home.path(), &[]).keys("4").sees("Yellow to move")),
        0
    );
    let mut host = Host::ann(None);
    assert_eq!(network_sockets(&host.terminal), 1);
    assert_eq!(network_sockets(host.terminal.keys("\x1b").sees("Red to move")), 0);
}

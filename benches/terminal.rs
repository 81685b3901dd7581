//! The game in an 80x24 pty, beside another Connect Four if its path is given. Needs Linux.
//!
//!     cargo install fours --version 0.1.0 --root target/peers
//!     cargo bench --bench terminal -- target/peers/bin/fours
//!
//! With `--earlier`, the peer is an earlier release of ours, and gets a long history too.

#[path = "../tests/support/mod.rs"]
mod support;

#[cfg(not(unix))]
fn main() {}

#[cfg(unix)]
fn main() {
    unix::main();
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::path::Path;
    use std::time::{Duration, Instant};

    use super::support::pty::{BINARY, Terminal, command};
    use super::support::{process_status, write_old_history};

    /// An answer is over once nothing has been written for this long.
    const QUIET: Duration = Duration::from_millis(15);
    const ROUNDS: usize = 100;
    const GAMES_IN_HISTORY: usize = 200_000;
    const GAMES_IN_MATCH: usize = 550;
    const RIGHT: &str = "\x1b[C";
    const LEFT: &str = "\x1b[D";

    /// A program with its home folder, and its figures so far.
    struct Subject<'a> {
        name: &'a str,
        program: &'a str,
        home: &'a Path,
        first_frame_ms: Vec<f64>,
        key_ms: Vec<f64>,
        /// Of a drop and its undo, each of which is saved. `None` if they are not measured.
        move_ms: Option<Vec<f64>>,
        most_bytes: usize,
        peak_kilobytes: u64,
    }

    impl<'a> Subject<'a> {
        fn new(name: &'a str, program: &'a str, home: &'a Path) -> Self {
            Self {
                name,
                program,
                home,
                first_frame_ms: Vec::new(),
                key_ms: Vec::new(),
                move_ms: None,
                most_bytes: 0,
                peak_kilobytes: 0,
            }
        }

        fn with_moves(self) -> Self {
            Self { move_ms: Some(Vec::new()), ..self }
        }

        fn measure(&mut self) {
            let (mut terminal, first_frame) = start(self.program, self.home);
            self.first_frame_ms.push(first_frame.milliseconds);
            for key in [RIGHT, LEFT].repeat(5) {
                let pressed = Instant::now();
                let answer = answer(terminal.keys(key), pressed);
                self.key_ms.push(answer.milliseconds);
                self.most_bytes = self.most_bytes.max(answer.bytes);
            }
            if let Some(times) = &mut self.move_ms {
                for key in ["5", "u"].repeat(2) {
                    let pressed = Instant::now();
                    times.push(answer(terminal.keys(key), pressed).milliseconds);
                }
            }
            self.peak_kilobytes = self.peak_kilobytes.max(peak_kilobytes(&terminal));
        }

        fn report(mut self) {
            println!(
                "{:19} first frame {:.2} ms, key {:.3} ms and at most {} bytes, peak {} KB",
                self.name,
                median(&mut self.first_frame_ms),
                median(&mut self.key_ms),
                self.most_bytes,
                self.peak_kilobytes,
            );
            if let Some(times) = &mut self.move_ms {
                println!("{:19} a move or its undo {:.3} ms", "", median(times));
            }
        }
    }

    struct Answer {
        /// Until its last byte.
        milliseconds: f64,
        bytes: usize,
    }

    /// What the program now writes.
    fn answer(terminal: &mut Terminal, since: Instant) -> Answer {
        let bytes_before = terminal.bytes.len();
        assert!(terminal.read(Duration::from_secs(5)), "no answer");
        while terminal.read(QUIET) {}
        Answer {
            milliseconds: (terminal.last_read - since).as_secs_f64() * 1e3,
            bytes: terminal.bytes.len() - bytes_before,
        }
    }

    fn start(program: &str, home: &Path) -> (Terminal, Answer) {
        let mut command = command(program, home);
        command.env("COLORTERM", "truecolor");
        let started = Instant::now();
        let mut terminal = Terminal::spawn(command);
        let first_frame = answer(&mut terminal, started);
        (terminal, first_frame)
    }

    fn median(times: &mut [f64]) -> f64 {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    }

    fn peak_kilobytes(terminal: &Terminal) -> u64 {
        process_status(terminal.id(), "VmHWM")
    }

    fn wake_ups(terminal: &Terminal) -> u64 {
        let id = terminal.id();
        let mut switches = 0;
        for thread in fs::read_dir(format!("/proc/{id}/task")).unwrap().flatten() {
            let task = format!("{id}/task/{}", thread.file_name().display());
            switches += process_status(&task, "voluntary_ctxt_switches");
            switches += process_status(&task, "nonvoluntary_ctxt_switches");
        }
        switches
    }

    /// A long history, a score, and a game under way. It shows each move at once.
    fn use_home(program: &str, home: &Path) {
        write_old_history(home, GAMES_IN_HISTORY);
        let config = home.join(".config/connect4");
        fs::create_dir_all(&config).unwrap();
        fs::write(config.join("settings.toml"), "animation = false").unwrap();
        let mut game = Terminal::spawn(command(program, home));
        game.sees("Checkerboard").keys("1212121n".repeat(GAMES_IN_MATCH)).keys("44").quit();
    }

    /// A file that the linker has just written starts a tenth later than a copy of it. So both
    /// programs run as copies, as they would once installed.
    fn install(program: &str, copy: &Path) -> String {
        fs::copy(program, copy).unwrap();
        copy.display().to_string()
    }

    fn report_idling(home: &Path) {
        let (mut game, _) = start(BINARY, home);
        game.keys("4455667n4453\tnnn\x1b[Z?\r");
        while game.read(Duration::from_millis(500)) {}
        let wake_ups_before = wake_ups(&game);
        let bytes_before = game.bytes.len();
        game.read(Duration::from_secs(3));
        println!(
            "idle for 3 s in a second game: {} wake-ups, {} bytes, peak {} KB",
            wake_ups(&game) - wake_ups_before,
            game.bytes.len() - bytes_before,
            peak_kilobytes(&game),
        );
    }

    pub fn main() {
        let homes = [(); 4].map(|()| tempfile::tempdir().unwrap());
        let [fresh_home, used_home, peers_fresh_home, peers_used_home] =
            homes.each_ref().map(|home| home.path());
        let copies = tempfile::tempdir().unwrap();
        let own = install(BINARY, &copies.path().join("own"));
        let peer_path = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
        let peer = peer_path.map(|path| install(&path, &copies.path().join("peer")));

        use_home(&own, used_home);
        let mut subjects = vec![
            Subject::new("connect4", &own, fresh_home),
            Subject::new("with 200,000 games", &own, used_home).with_moves(),
        ];
        if let Some(peer) = &peer {
            subjects.push(Subject::new("peer", peer, peers_fresh_home));
            if std::env::args().any(|argument| argument == "--earlier") {
                use_home(peer, peers_used_home);
                subjects
                    .push(Subject::new("with 200,000 games", peer, peers_used_home).with_moves());
            }
        }
        // They take turns, so that a busy moment slows all of them alike.
        for _ in 0..ROUNDS {
            for subject in &mut subjects {
                subject.measure();
            }
        }
        for subject in subjects {
            subject.report();
        }
        report_idling(fresh_home);
    }
}

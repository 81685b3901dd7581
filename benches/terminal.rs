//! The game in an 80x24 pty, beside another Connect Four if its path is given. Needs Linux.
//!
//!     cargo install fours --version 0.1.0 --root target/peers
//!     cargo bench --bench terminal -- target/peers/bin/fours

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
    use std::fs::{self, File};
    use std::io::{BufWriter, Write};
    use std::path::Path;
    use std::time::{Duration, Instant};

    use super::support::pty::{BINARY, Terminal, command};
    use super::support::{process_status, state_folder};

    /// An answer is over once nothing has been written for this long.
    const QUIET: Duration = Duration::from_millis(15);
    const ROUNDS: usize = 100;
    const GAMES_IN_HISTORY: usize = 100_000;
    const RIGHT: &str = "\x1b[C";
    const LEFT: &str = "\x1b[D";

    /// A program with its home folder, and its figures so far.
    struct Subject<'a> {
        name: &'a str,
        program: &'a str,
        home: &'a Path,
        first_frame_ms: Vec<f64>,
        key_ms: Vec<f64>,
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
                most_bytes: 0,
                peak_kilobytes: 0,
            }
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

    /// It is written line by line: a large process would be slow to fork, which would hide the
    /// differences.
    fn write_long_history(home: &Path) {
        const SAMPLE_ID: &str = "11";

        let mut sample = include_str!("../tests/samples/v1/history.jsonl").lines();
        let header = sample.next().unwrap();
        let game = sample.next().unwrap();
        let folder = state_folder(home);
        fs::create_dir_all(&folder).unwrap();
        let mut file = BufWriter::new(File::create(folder.join("history.jsonl")).unwrap());
        writeln!(file, "{header}").unwrap();
        for id in 0..GAMES_IN_HISTORY {
            writeln!(file, "{}", game.replacen(SAMPLE_ID, &id.to_string(), 1)).unwrap();
        }
        file.flush().unwrap();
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
        let fresh_home = tempfile::tempdir().unwrap();
        let used_home = tempfile::tempdir().unwrap();
        write_long_history(used_home.path());

        let copies = tempfile::tempdir().unwrap();
        let own = install(BINARY, &copies.path().join("own"));
        let peer_path = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
        let peer = peer_path.map(|path| install(&path, &copies.path().join("peer")));

        let mut subjects = vec![
            Subject::new("connect4", &own, fresh_home.path()),
            Subject::new("with 100,000 games", &own, used_home.path()),
        ];
        if let Some(peer) = &peer {
            subjects.push(Subject::new("peer", peer, fresh_home.path()));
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
        report_idling(fresh_home.path());
    }
}

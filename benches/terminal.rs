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
    use std::fs;
    use std::path::Path;
    use std::time::{Duration, Instant};

    use super::support::pty::{BINARY, Terminal, command};
    use super::support::{process_status, state_folder};

    const QUIET: Duration = Duration::from_millis(15);

    #[derive(Default)]
    struct Figures {
        first_frame: Vec<f64>,
        key: Vec<f64>,
        bytes: usize,
        kilobytes: u64,
    }

    /// Milliseconds until the last byte of what the program now writes, and how many bytes.
    fn answer(terminal: &mut Terminal, start: Instant) -> (f64, usize) {
        let before = terminal.bytes.len();
        assert!(terminal.read(Duration::from_secs(5)), "no answer");
        while terminal.read(QUIET) {}
        ((terminal.last_read - start).as_secs_f64() * 1e3, terminal.bytes.len() - before)
    }

    fn start(program: &str, home: &Path) -> (Terminal, f64) {
        let mut command = command(program, home);
        command.env("COLORTERM", "truecolor");
        let start = Instant::now();
        let mut terminal = Terminal::spawn(command);
        let (time, _) = answer(&mut terminal, start);
        (terminal, time)
    }

    fn measure(program: &str, home: &Path, figures: &mut Figures) {
        let (mut terminal, time) = start(program, home);
        figures.first_frame.push(time);
        for key in ["\x1b[C", "\x1b[D"].repeat(5) {
            let start = Instant::now();
            let (time, bytes) = answer(terminal.keys(key), start);
            figures.key.push(time);
            figures.bytes = figures.bytes.max(bytes);
        }
        figures.kilobytes = figures.kilobytes.max(process_status(terminal.id(), "VmHWM"));
    }

    fn median(times: &mut [f64]) -> f64 {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    }

    fn wake_ups(id: u32) -> u64 {
        let threads = fs::read_dir(format!("/proc/{id}/task")).unwrap();
        let task = |thread: fs::DirEntry| format!("{id}/task/{}", thread.file_name().display());
        let switches = |task: String| {
            process_status(&task, "voluntary_ctxt_switches")
                + process_status(&task, "nonvoluntary_ctxt_switches")
        };
        threads.flatten().map(task).map(switches).sum()
    }

    pub fn main() {
        let [fresh, used] = [0, 1].map(|_| tempfile::tempdir().unwrap());
        let sample = include_str!("../tests/samples/v1/history.jsonl");
        let (header, game) = sample.lines().zip(sample.lines().skip(1)).next().unwrap();
        let games: String =
            (0..100_000).map(|id| game.replacen("11", &id.to_string(), 1) + "\n").collect();
        fs::create_dir_all(state_folder(used.path())).unwrap();
        fs::write(state_folder(used.path()).join("history.jsonl"), format!("{header}\n{games}"))
            .unwrap();

        // A large process would be slow to fork, which would hide the differences.
        drop(games);

        let peer = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
        // A file that the linker has just written starts a tenth later than a copy of it. So both
        // programs run as copies, as they would once installed.
        let copies = tempfile::tempdir().unwrap();
        let install = |program: &str, name| {
            let copy = copies.path().join(name);
            fs::copy(program, &copy).unwrap();
            copy.display().to_string()
        };
        let (own, peer) = (install(BINARY, "own"), peer.map(|path| install(&path, "peer")));
        let mut runs = vec![("connect4", &*own, &fresh), ("with 100,000 games", &*own, &used)];
        runs.extend(peer.as_deref().map(|peer| ("peer", peer, &fresh)));
        let mut figures: Vec<_> = runs.iter().map(|_| Figures::default()).collect();
        for _ in 0..100 {
            for ((_, program, home), figures) in runs.iter().zip(&mut figures) {
                measure(program, home.path(), figures);
            }
        }
        for ((name, ..), mut figures) in runs.iter().zip(figures) {
            println!(
                "{name:19} first frame {:.2} ms, key {:.3} ms and at most {} bytes, peak {} KB",
                median(&mut figures.first_frame),
                median(&mut figures.key),
                figures.bytes,
                figures.kilobytes,
            );
        }

        let (mut game, _) = start(BINARY, fresh.path());
        game.keys("4455667n4453\tnnn\x1b[Z?\r");
        while game.read(Duration::from_millis(500)) {}
        let (before, bytes) = (wake_ups(game.id()), game.bytes.len());
        game.read(Duration::from_secs(3));
        println!(
            "idle for 3 s in a second game: {} wake-ups, {} bytes, peak {} KB",
            wake_ups(game.id()) - before,
            game.bytes.len() - bytes,
            process_status(game.id(), "VmHWM"),
        );
    }
}

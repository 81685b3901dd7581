//! How long a move takes to reach the other screen on loopback, beside the same move at one
//! keyboard, and how often a remote match wakes at rest. Needs Linux.
//!
//!     cargo bench --bench remote -- [PATH/TO/AN/EARLIER/CONNECT4]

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
    use std::path::Path;
    use std::time::{Duration, Instant};

    use super::support::process_status;
    use super::support::pty::{BINARY, Terminal, command};

    const GAMES: usize = 10;
    /// All but the last move of a draw.
    const MOVES: &str = "54712566226127126621574377157631535333444";
    const QUIET: Duration = Duration::from_millis(15);
    const REST: Duration = Duration::from_secs(20);

    fn start(program: &str, home: &Path, arguments: &[&str]) -> Terminal {
        let mut command = command(program, home);
        command.args(arguments);
        command.arg("--no-animation");
        command.env("COLORTERM", "truecolor");
        command.env("CONNECT4_CODE", "123456");
        Terminal::spawn(command)
    }

    fn calm(terminal: &mut Terminal) {
        while terminal.read(QUIET) {}
    }

    fn milliseconds_until(text: &str, terminal: &mut Terminal, pressed: Instant) -> f64 {
        (terminal.sees(text).last_read - pressed).as_secs_f64() * 1e3
    }

    /// The median, and the 99th percentile.
    fn summary(times: &mut [f64]) -> (f64, f64) {
        times.sort_by(f64::total_cmp);
        (times[times.len() / 2], times[times.len() * 99 / 100])
    }

    pub fn main() {
        measure(BINARY);
        if let Some(peer) = std::env::args().skip(1).find(|argument| !argument.starts_with("--")) {
            println!("the peer:");
            measure(&peer);
        }
    }

    fn measure(program: &str) {
        let mut remote_ms = Vec::new();
        let mut local_ms = Vec::new();
        for game in 1..=GAMES {
            let homes = [(); 3].map(|()| tempfile::tempdir().unwrap());
            let mut mover = start(program, homes[0].path(), &["host", "--listen", "127.0.0.1:0"]);
            let screen = mover.sees("Esc cancel").sees("tunnel").screen().contents();
            let address = screen.split_whitespace().find(|word| word.starts_with("127."));
            let mut other = start(program, homes[1].path(), &["join", address.unwrap()]);
            let mut local = start(program, homes[2].path(), &[]);
            mover.sees("Your move");

            for (column, next) in MOVES.bytes().zip(["Yellow to move", "Red to move"].repeat(21)) {
                for terminal in [&mut mover, &mut other, &mut local] {
                    calm(terminal);
                }
                let pressed = Instant::now();
                mover.keys([column]);
                remote_ms.push(milliseconds_until("Your move", &mut other, pressed));
                calm(&mut mover);
                let pressed = Instant::now();
                local_ms.push(milliseconds_until(next, local.keys([column]), pressed));
                std::mem::swap(&mut mover, &mut other);
            }
            if game == GAMES {
                report_rest(&mut mover);
            }
        }
        let (remote, remote_worst) = summary(&mut remote_ms);
        let (local, local_worst) = summary(&mut local_ms);
        println!("to the other screen: median {remote:.2} ms, 99% within {remote_worst:.2} ms");
        println!("at one keyboard:     median {local:.2} ms, 99% within {local_worst:.2} ms");
        println!("{:.1} times as long, over {} moves", remote / local, remote_ms.len());
    }

    fn report_rest(terminal: &mut Terminal) {
        let wake_ups =
            |terminal: &Terminal| process_status(terminal.id(), "voluntary_ctxt_switches");
        calm(terminal);
        let before = wake_ups(terminal);
        let has_drawn = terminal.read(REST);
        let count = wake_ups(terminal) - before;
        println!("at rest for {REST:?}: the loop woke {count} times; it drew: {has_drawn}");
    }
}

//! The tests of the library's public items and of the real program. One binary
//! builds sooner than many and keeps every core busy.

#[path = "../support/audit.rs"]
mod audit;
#[path = "../support/minimax.rs"]
mod minimax;
#[cfg(unix)]
#[path = "../support/peer.rs"]
mod peer;
#[path = "../support/program.rs"]
mod program;
#[cfg(unix)]
#[path = "../support/relay.rs"]
mod relay;
#[path = "../support/seeded.rs"]
mod seeded;
#[path = "../support/mod.rs"]
mod support;

mod accounting;
mod checkerboard;
mod commands;
mod formats;
mod lessons;
mod notation;
mod party;
mod pop_out;
#[cfg(unix)]
mod pty;
mod puzzles;
mod reasons;
#[cfg(unix)]
mod records;
mod remote;
mod rules;
mod sharing;
#[cfg(unix)]
mod signals;
mod solving;
mod spoken;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod store;
mod uci;
mod variants;

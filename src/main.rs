//! The `connect4` program. `docs/architecture.md` has the map.

mod app;
mod cli;
mod coach;
mod formats;
mod keymap;
mod line_game;
mod model;
mod remote;
mod runtime;
#[cfg(test)]
mod scenarios;
mod store;
mod terminal;
mod ui;
mod words;

mod support {
    pub mod atomic;
    pub mod display;
    pub mod progress;
    pub mod text;
}

use std::process::ExitCode;

fn main() -> ExitCode {
    let status = cli::parse().and_then(cli::run).unwrap_or_else(|error| cli::report(&error));
    ExitCode::from(status.code())
}

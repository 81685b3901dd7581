use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result};
use connect4::solver::{BookBuilder, Cancel, Options};

use super::output::{self, Status};
use super::solve::{MAX_TABLE_MEGABYTES, bytes_in};
use crate::support::progress;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write the book
    output: PathBuf,
    /// Solve every position with up to this many discs
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u8).range(0..=9))]
    discs: u8,
    /// The size of the table
    #[arg(long, value_name = "MB", default_value_t = 8192)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_TABLE_MEGABYTES))]
    table: u32,
    /// Where progress is saved every two minutes
    #[arg(long, value_name = "FILE", default_value = "book.checkpoint")]
    checkpoint: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let options = Options::default().threads(cores).table_bytes(bytes_in(arguments.table));
    let bar = progress::of_positions(Some(0));
    let mut logged_percent = None;
    let progress = |done: usize, total: usize| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
        // Into a log, a line for each percent.
        let percent = Some(done * 100 / total);
        if !io::stderr().is_terminal() && percent != logged_percent {
            logged_percent = percent;
            output::message(format_args!("{done} of {total} positions"));
        }
    };
    BookBuilder::new(&arguments.checkpoint, arguments.discs, options)
        .build(&arguments.output, &Cancel::new(), progress)
        .context("cannot build the book")?;
    Ok(Status::Success)
}

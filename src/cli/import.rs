use std::io::{Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};

use super::input;
use super::output::{self, Status};
use super::stored::with_store;
use crate::store::{Added, Lines};
use crate::support::display::listed;
use crate::support::text::counted;

/// About two million games.
const MAX_MEGABYTES: u64 = 400;
const MAX_BYTES: u64 = MAX_MEGABYTES << 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// JSON lines or PGN; - is stdin
    file: PathBuf,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Status> {
    let name = input::name(&arguments.file);
    let is_within_limit = |bytes: u64| -> Result<()> {
        ensure!(bytes <= MAX_BYTES, "{name} is larger than the limit of {MAX_MEGABYTES} MB");
        Ok(())
    };
    is_within_limit(arguments.file.metadata().map_or(0, |file| file.len()))?;
    let mut bytes = Vec::new();
    let mut file = input::open(&arguments.file)?.take(MAX_BYTES + 1);
    file.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
    is_within_limit(bytes.len() as u64)?;

    let lines = Lines::read(&bytes).map_err(|why| anyhow!("{name} {why}"))?;
    for (number, cause) in &lines.bad_lines {
        output::message(format_args!("{name}, line {number}: {cause}"));
    }
    let added = with_store(|store| store.import(&lines))?;
    writeln!(out, "{}", summary(added, lines.len()))?;
    Ok(if lines.bad_lines.is_empty() { Status::Success } else { Status::Invalid })
}

fn summary(Added { games, parties, tries }: Added, offered: usize) -> String {
    let mut parts = Vec::new();
    if games > 0 || parties + tries == 0 {
        parts.push(counted(games, "game"));
    }
    if parties > 0 {
        parts.push(if parties == 1 { "1 party".into() } else { format!("{parties} parties") });
    }
    if tries > 0 {
        parts.push(counted(tries, "puzzle"));
    }
    let text = format!("Added {}.", listed(parts, "and"));
    match offered - games - parties - tries {
        0 => text,
        known => format!("{text} Already there: {known}."),
    }
}

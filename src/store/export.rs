//! The history and the practice as JSON lines, the oldest first. [`super::Lines`] reads them back.

use std::io::{self, Write};

use rustc_hash::FxHashSet;

use crate::formats::history_line::HistoryLine;
use crate::formats::json;
use crate::formats::practice_line::PracticeLine;
use crate::model::{History, Practice};

/// Far more than a remote match has games, so that a replay's id is not that of a later game.
const REPLAY_STRIDE: u64 = 1 << 40;

/// No two lines have one id.
pub fn write_games(history: &History, out: &mut impl Write) -> io::Result<()> {
    let mut used = FxHashSet::default();
    for record in history.records.iter().rev() {
        let mut line = HistoryLine::of_game(record);
        let mut id = record.id.0;
        while !used.insert(id) {
            id = id.wrapping_add(REPLAY_STRIDE);
            line.id = Some(id);
            line.replays = Some(record.id.0);
        }
        writeln!(out, "{}", json(&line))?;
    }
    Ok(())
}

pub fn write_parties(history: &History, out: &mut impl Write) -> io::Result<()> {
    for record in history.parties.iter().rev() {
        writeln!(out, "{}", json(&HistoryLine::of_party(record)))?;
    }
    Ok(())
}

pub fn write_practice(all: &[Practice], out: &mut impl Write) -> io::Result<()> {
    for practice in all {
        writeln!(out, "{}", json(&PracticeLine::of(practice)))?;
    }
    Ok(())
}

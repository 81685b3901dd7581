//! The puzzles' file: a line for each attempt, and for each renaming.

use std::path::Path;
use std::time::Duration;

use connect4::notation::variant::format_moves;
use connect4::rules::variant::Move;
use serde::{Deserialize, Serialize};

use super::FileError;
use super::journal::Journal;
use super::schema::{self, Colour};
use super::versioned::Format;
use crate::model::{Attempt, LEVELS, Practice, Situation};

const FORMAT: Format = Format(&[]);

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Line {
    Attempt {
        player: String,
        first: Colour,
        moves: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        played: Option<usize>,
        theme: String,
        level: u8,
        solved: bool,
    },
    Rename {
        rename: [String; 2],
    },
}

pub(super) fn journal(folder: &Path) -> Journal {
    let is_entry = |line: &[u8]| parse(line).is_some();
    Journal { path: folder.join("puzzles.jsonl"), format: &FORMAT, is_entry }
}

fn parse(line: &[u8]) -> Option<Practice> {
    Some(match serde_json::from_slice(line).ok()? {
        Line::Rename { rename: [from, to] } => {
            Practice::Rename { from: from.parse().ok()?, to: to.parse().ok()? }
        }
        Line::Attempt { player, first, moves, played, theme, level, solved } => {
            let game = schema::game(None, first, &moves).ok()?;
            let legal = |number| game.legal_moves().find(|step: &Move| step.number() == number);
            let played = played.map_or(Some(None), |number| legal(number).map(Some))?;
            Practice::Attempt(Attempt {
                player: player.parse().ok()?,
                situation: Situation { game, played },
                idea: theme.parse().ok()?,
                level: LEVELS.contains(&level).then_some(level)?,
                solved,
            })
        }
    })
}

fn written(practice: &Practice) -> String {
    let line = match practice {
        Practice::Rename { from, to } => {
            Line::Rename { rename: [from.to_string(), to.to_string()] }
        }
        Practice::Attempt(Attempt { player, situation, idea, level, solved }) => Line::Attempt {
            player: player.to_string(),
            first: situation.game.first().into(),
            moves: format_moves(&situation.game),
            played: situation.played.map(Move::number),
            theme: idea.to_string(),
            level: *level,
            solved: *solved,
        },
    };
    serde_json::to_string(&line).unwrap_or_default() + "\n"
}

/// The lines that can be read, and what the players should know about the rest.
pub fn read_practice(folder: &Path) -> (Vec<Practice>, Option<String>) {
    let (journal, mut lines) = (journal(folder), Vec::new());
    let set_aside = journal.inspect();
    let warning = match journal.read(|line| parse(line).map(|new| lines.push(new)).is_some()) {
        Ok(0) => None,
        Ok(damaged) => Some(format!(
            "Damaged lines in the puzzles' file: {damaged}. They are skipped, and left in it."
        )),
        Err(error) => Some(format!("The progress in puzzles cannot be read: {error}")),
    };
    (lines, set_aside.or(warning))
}

/// Renamings alone make no file.
pub(super) fn append(
    folder: &Path,
    lines: &[Practice],
    patience: Duration,
) -> Result<(), FileError> {
    let journal = journal(folder);
    if !journal.path.exists() && lines.iter().all(|line| matches!(line, Practice::Rename { .. })) {
        return Ok(());
    }
    journal.append(&lines.iter().map(written).collect::<String>(), patience)
}

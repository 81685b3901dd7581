//! A line of `puzzles.jsonl`: an attempt, or a renaming.

use connect4::notation::variant::format_moves;
use connect4::rules::variant::Move;
use serde::{Deserialize, Serialize};

use super::{Colour, is_default};
use crate::model::{Attempt, LEVELS, Practice, Situation};
use crate::store::versioned::Format;

/// Every line of version 1 is one of version 2, so that migration changes only the header.
pub const FORMAT: Format = Format(&[Ok]);

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Line {
    Attempt(AttemptLine),
    Rename { rename: [String; 2] },
}

#[derive(Serialize, Deserialize)]
struct AttemptLine {
    player: String,
    first: Colour,
    moves: String,
    #[serde(default, skip_serializing_if = "is_default")]
    known_from: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    played: Option<usize>,
    theme: String,
    level: u8,
    solved: bool,
}

/// `None` for a line that is damaged.
pub fn parse(line: &[u8]) -> Option<Practice> {
    match serde_json::from_slice(line).ok()? {
        Line::Attempt(attempt) => attempt.into_model().map(Practice::Attempt),
        Line::Rename { rename: [from, to] } => {
            Some(Practice::Rename { from: from.parse().ok()?, to: to.parse().ok()? })
        }
    }
}

pub fn written(practice: &Practice) -> String {
    let line = match practice {
        Practice::Attempt(attempt) => Line::Attempt(AttemptLine::of(attempt)),
        Practice::Rename { from, to } => {
            Line::Rename { rename: [from.to_string(), to.to_string()] }
        }
    };
    serde_json::to_string(&line).unwrap_or_default() + "\n"
}

impl AttemptLine {
    fn of(Attempt { player, situation, idea, level, solved }: &Attempt) -> Self {
        Self {
            player: player.to_string(),
            first: situation.game.first().into(),
            moves: format_moves(&situation.game),
            known_from: situation.made_up,
            played: situation.played.map(Move::number),
            theme: idea.to_string(),
            level: *level,
            solved: *solved,
        }
    }

    fn into_model(self) -> Option<Attempt> {
        let game = super::game(None, self.first, &self.moves).ok()?;
        // A note behind the moves could name another board.
        game.to_classic()?;
        if !LEVELS.contains(&self.level) {
            return None;
        }
        let played = match self.played {
            Some(number) => Some(game.legal_moves().find(|step| step.number() == number)?),
            None => None,
        };
        Some(Attempt {
            player: self.player.parse().ok()?,
            situation: Situation { game, played, made_up: self.known_from },
            idea: self.theme.parse().ok()?,
            level: self.level,
            solved: self.solved,
        })
    }
}

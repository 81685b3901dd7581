//! A line of `puzzles.jsonl`: an attempt, or a renaming.

use connect4::notation::variant::format_moves;
use connect4::rules::variant::Move;
use serde::{Deserialize, Serialize};

use super::Colour;
use crate::model::{Attempt, LEVELS, Practice, Situation};
use crate::store::versioned::Format;

pub const FORMAT: Format = Format(&[]);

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

pub fn parse(line: &[u8]) -> Option<Practice> {
    Some(match serde_json::from_slice(line).ok()? {
        Line::Rename { rename: [from, to] } => {
            Practice::Rename { from: from.parse().ok()?, to: to.parse().ok()? }
        }
        Line::Attempt { player, first, moves, played, theme, level, solved } => {
            let game = super::game(None, first, &moves).ok()?;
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

pub fn written(practice: &Practice) -> String {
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

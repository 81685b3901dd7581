//! A line of `puzzles.jsonl`: a puzzle, an exercise of the course, or a renaming.

use connect4::notation::variant::format_moves;
use connect4::rules::variant::Move;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Colour, is_default};
use crate::model::{Attempt, LEVELS, Lesson, LessonAttempt, Practice, Situation};
use crate::store::versioned::Format;

/// Every line of version 1 is one of version 2, so that migration changes only the header.
pub const FORMAT: Format = Format(&[Ok]);

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Line {
    Attempt(AttemptLine),
    Lesson { player: String, lesson: String, exercise: usize, solved: bool, day: Date },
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
    #[serde(default, skip_serializing_if = "is_default")]
    day: Option<Date>,
}

/// `None` for a line that is damaged.
pub fn parse(line: &[u8]) -> Option<Practice> {
    match serde_json::from_slice(line).ok()? {
        Line::Attempt(attempt) => attempt.into_model().map(Practice::Attempt),
        Line::Lesson { player, lesson, exercise, solved, day } => {
            Some(Practice::Lesson(LessonAttempt {
                player: player.parse().ok()?,
                lesson: lesson.parse().ok()?,
                place: exercise.checked_sub(1).filter(|&place| place < Lesson::EXERCISES)?,
                solved,
                day,
            }))
        }
        Line::Rename { rename: [from, to] } => {
            Some(Practice::Rename { from: from.parse().ok()?, to: to.parse().ok()? })
        }
    }
}

pub fn written(practice: &Practice) -> String {
    let line = match practice {
        Practice::Attempt(attempt) => Line::Attempt(AttemptLine::of(attempt)),
        Practice::Lesson(attempt) => Line::Lesson {
            player: attempt.player.to_string(),
            lesson: attempt.lesson.to_string(),
            exercise: attempt.place + 1,
            solved: attempt.solved,
            day: attempt.day,
        },
        Practice::Rename { from, to } => {
            Line::Rename { rename: [from.to_string(), to.to_string()] }
        }
    };
    serde_json::to_string(&line).unwrap_or_default() + "\n"
}

impl AttemptLine {
    fn of(Attempt { player, situation, idea, level, solved, day }: &Attempt) -> Self {
        Self {
            player: player.to_string(),
            first: situation.game.first().into(),
            moves: format_moves(&situation.game),
            known_from: situation.made_up,
            played: situation.played.map(Move::number),
            theme: idea.to_string(),
            level: *level,
            solved: *solved,
            day: *day,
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
            day: self.day,
        })
    }
}

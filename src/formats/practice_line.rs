//! A line of `export puzzles`, or of the `puzzles.jsonl` of release 1: a puzzle, or an exercise of
//! the course. The database has the same fields.

use connect4::notation::format_moves;
use connect4::rules::{Move, Rules};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Colour, Damaged, damaged, is_default, required, word};
use crate::model::{Attempt, LEVELS, Lesson, LessonAttempt, Practice, Situation};

#[derive(Default, Serialize, Deserialize)]
pub struct PracticeLine {
    pub player: String,
    #[serde(skip_serializing_if = "is_default")]
    pub lesson: Option<String>,
    /// From 1.
    #[serde(skip_serializing_if = "is_default")]
    pub exercise: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub first: Option<Colour>,
    #[serde(skip_serializing_if = "is_default")]
    pub moves: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub known_from: u8,
    /// A column from 1.
    #[serde(skip_serializing_if = "is_default")]
    pub played: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub theme: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub level: Option<u8>,
    pub solved: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub day: Option<Date>,
}

impl PracticeLine {
    pub fn of(practice: &Practice) -> Self {
        let player = practice.player().to_string();
        match practice {
            Practice::Attempt(Attempt { situation, idea, level, solved, day, .. }) => Self {
                player,
                first: Some(situation.game.first().into()),
                moves: Some(format_moves(&situation.game)),
                known_from: situation.made_up as u8,
                played: situation.played.map(|step| step.number() as u8),
                theme: Some(idea.to_string()),
                level: Some(*level),
                solved: *solved,
                day: *day,
                ..Self::default()
            },
            Practice::Lesson(attempt) => Self {
                player,
                lesson: Some(attempt.lesson.to_string()),
                exercise: Some(attempt.place as u8 + 1),
                solved: attempt.solved,
                day: Some(attempt.day),
                ..Self::default()
            },
        }
    }

    pub fn into_model(self) -> Result<Practice, Damaged> {
        let Some(lesson) = &self.lesson else { return self.into_puzzle().map(Practice::Attempt) };
        let exercise = usize::from(required(self.exercise, "exercise")?);
        if !(1..=Lesson::EXERCISES).contains(&exercise) {
            return Err(damaged(format_args!("a lesson has no exercise {exercise}")));
        }
        Ok(Practice::Lesson(LessonAttempt {
            player: self.player.parse().map_err(damaged)?,
            lesson: word(lesson, "lesson")?,
            place: exercise - 1,
            solved: self.solved,
            day: required(self.day, "day")?,
        }))
    }

    fn into_puzzle(self) -> Result<Attempt, Damaged> {
        let moves = required(self.moves, "moves")?;
        let game = super::game(None, required(self.first, "first")?, &moves)?;
        // A note behind the moves could name another board.
        if game.rules() != Rules::CLASSIC {
            return Err(damaged("a puzzle is on the classic board"));
        }
        let level = required(self.level, "level")?;
        if !LEVELS.contains(&level) {
            return Err(damaged(format_args!("there is no level {level}")));
        }
        let is_played = |step: &Move| self.played == Some(step.number() as u8);
        let played = game.legal_moves().find(is_played);
        if played.is_none() && self.played.is_some() {
            return Err(damaged("the column that was played has no room"));
        }
        Ok(Attempt {
            player: self.player.parse().map_err(damaged)?,
            situation: Situation { game, played, made_up: self.known_from.into() },
            idea: word(&required(self.theme, "theme")?, "theme")?,
            level,
            solved: self.solved,
            day: self.day,
        })
    }
}

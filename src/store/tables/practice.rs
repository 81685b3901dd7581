//! The first tries at puzzles and exercises.

use rusqlite::params;

use super::players::{PlayerId, person};
use super::{Tables, date};
use crate::formats::practice_line::PracticeLine;
use crate::model::{Player, Practice};
use crate::store::problem::Result;

impl Tables<'_> {
    pub fn add_practice(&self, practice: &Practice) -> Result<()> {
        let line = PracticeLine::of(practice);
        self.execute(
            "INSERT INTO practice (player, day, solved, lesson, exercise, first, moves, known_from, played, theme, level)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)",
            params![
                self.find_or_add(&Player::Person(practice.player().clone()))?,
                line.day.map(|day| day.to_string()),
                line.solved,
                line.lesson,
                line.exercise,
                line.first,
                line.moves,
                line.known_from,
                line.played,
                line.theme,
                line.level,
            ],
        )?;
        Ok(())
    }

    /// The oldest first.
    pub fn practice(&mut self) -> Result<Vec<Practice>> {
        Ok(self.practice_by_player()?.into_iter().map(|(_, practice)| practice).collect())
    }

    pub(super) fn practice_by_player(&mut self) -> Result<Vec<(PlayerId, Practice)>> {
        let roster = self.roster()?;
        self.rows(
            "SELECT person, day, solved, lesson, exercise, first, moves, known_from, played, theme, practice.level
             FROM practice JOIN players ON players.id = player ORDER BY day, practice.id",
            [],
            |_, row| {
                let id = row.get(0)?;
                let line = PracticeLine {
                    player: person(&roster.get(id)?)?.to_string(),
                    day: date(row, 1)?,
                    solved: row.get(2)?,
                    lesson: row.get(3)?,
                    exercise: row.get(4)?,
                    first: row.get(5)?,
                    moves: row.get(6)?,
                    known_from: row.get(7)?,
                    played: row.get(8)?,
                    theme: row.get(9)?,
                    level: row.get(10)?,
                };
                Ok((id, line.into_model()?))
            },
        )
    }
}

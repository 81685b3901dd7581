//! The findings in each game, which are only a cache.

use rusqlite::params;

use super::{Result, Tables, json, text};
use crate::formats::{self, word};
use crate::model::{AllFindings, Findings};

/// Of the code that makes them.
const VERSION: i64 = 1;

impl Tables<'_> {
    pub fn findings(&mut self) -> Result<AllFindings> {
        let rows = self.rows(
            "SELECT public_id, games.moves, analyses.ending, findings FROM analyses JOIN games ON games.id = game
             WHERE analyses.moves = games.moves AND version = ?1",
            [VERSION],
            |_, row| {
                let [chances, misses]: [[u32; 2]; 2] = json(row, 3)?;
                let finish = word(text(row, 2)?.unwrap_or_default(), "ending")?;
                let key = (row.get(0)?, text(row, 1)?.unwrap_or_default().into());
                Ok((key, Findings { finish, chances: chances.into(), misses: misses.into() }))
            },
        )?;
        Ok(rows.into_iter().collect())
    }

    pub fn put_findings(&self, all: &AllFindings) -> Result<()> {
        for ((id, moves), found) in all {
            let counts = formats::json(&[found.chances.into_array(), found.misses.into_array()]);
            self.execute(
                "REPLACE INTO analyses SELECT id, moves, ?3, ?4, ?5 FROM games WHERE public_id = ?1 AND moves = ?2",
                params![id, moves, VERSION, found.finish.to_string(), counts],
            )?;
        }
        Ok(())
    }
}

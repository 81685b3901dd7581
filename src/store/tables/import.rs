//! Adding what a file has and the tables have not. Nothing that is there is changed.

use connect4::rules::ByColour;
use rusqlite::params;
use rustc_hash::FxHashMap;

use super::games::GameRow;
use super::{Tables, position_of};
use crate::formats;
use crate::formats::party::SavedLog;
use crate::formats::practice_line::PracticeLine;
use crate::model::{PackedRecord, PartyRecord, Player, Practice, SessionId};
use crate::store::Lines;
use crate::store::problem::Result;

/// How many of each were new.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Added {
    pub games: usize,
    pub parties: usize,
    pub tries: usize,
}

impl Tables<'_> {
    /// `is_imported` is false for this folder's own old files. `count_game` hears of each game.
    pub fn import(
        &mut self,
        lines: &Lines,
        is_imported: bool,
        count_game: &dyn Fn(usize),
    ) -> Result<Added> {
        let mut added = Added::default();
        let mut position = 0;
        for (done, record) in lines.games.iter().enumerate() {
            count_game(done);
            let dated = record.date.map_or(position, position_of);
            // The order of a history's lines is the true one, whatever the clock said.
            position = if lines.is_journal { dated.max(position) } else { dated };
            if self.has_game(record)? {
                continue;
            }
            let mut players = None;
            if let Some(ByColour { red, yellow }) = &record.players {
                players = Some(ByColour {
                    red: self.find_or_add(red)?,
                    yellow: self.find_or_add(yellow)?,
                });
            }
            self.write_game(&GameRow { record, players, writer: None, position, is_imported })?;
            if is_imported && players.is_some() {
                self.remove_pasted_twin(record)?;
            }
            added.games += 1;
        }
        for record in &lines.parties {
            if !self.has_party(record)? {
                self.write_party(SessionId::random(), &record.party, None, record.date)?;
                added.parties += 1;
            }
        }
        added.tries = self.import_practice(&lines.practice)?;
        Ok(added)
    }

    pub fn add_foreign_game(&mut self, record: &PackedRecord) -> Result<()> {
        let with_players = PackedRecord { id: formats::pgn::twin(record.id), ..record.clone() };
        if self.has_game(record)? || self.has_game(&with_players)? {
            return Ok(());
        }
        let record = &PackedRecord { date: record.date.or(Some(self.now)), ..record.clone() };
        let position = self.next_position("SELECT max(position) FROM games")?;
        self.write_game(&GameRow {
            record,
            players: None,
            writer: None,
            position,
            is_imported: true,
        })
    }

    /// The same game may have been pasted before, as nobody's. A star or a title of its own keeps it.
    fn remove_pasted_twin(&self, record: &PackedRecord) -> Result<()> {
        let notes = record.notes();
        self.execute(
            "DELETE FROM games WHERE public_id = ?1 AND moves = ?2 AND red IS NULL
                 AND is_starred <= ?3 AND (title IS NULL OR title = ?4)",
            params![
                formats::pgn::twin(record.id),
                record.game.moves,
                notes.is_starred,
                notes.title
            ],
        )?;
        Ok(())
    }

    /// A result that was taken back stays so. Any other second result is a game that was played again.
    fn has_game(&mut self, record: &PackedRecord) -> Result<bool> {
        let is_unfinished = record.ending.is_none();
        let known: Option<i64> = self.value(
            "SELECT id FROM games WHERE public_id = ?1
             AND (was_reopened OR ?2 AND (ending IS NOT NULL OR length(moves) >= length(?3)))",
            params![record.id, is_unfinished, record.game.moves],
        )?;
        Ok(known.is_some() || !self.rows_with_result(record)?.is_empty())
    }

    /// Its guests may have been renamed since.
    fn has_party(&self, PartyRecord { date, party }: &PartyRecord) -> Result<bool> {
        let known: Option<i64> = self.value(
            "SELECT id FROM parties WHERE ended_at IS ?1 AND log = ?2 AND seating IS NULL",
            params![date.map(|date| date.to_string()), formats::json(&SavedLog::of(party))],
        )?;
        Ok(known.is_some())
    }

    /// Two tries can be alike in every field, so each that is stored accounts for one line. Returns
    /// how many were new.
    fn import_practice(&mut self, lines: &[Practice]) -> Result<usize> {
        let without_name = |practice| {
            formats::json(&PracticeLine { player: String::new(), ..PracticeLine::of(practice) })
        };
        if lines.is_empty() {
            return Ok(0);
        }
        let stored = self.practice_by_player()?;
        let mut unmatched: FxHashMap<String, Vec<_>> = FxHashMap::default();
        for (player, practice) in &stored {
            unmatched.entry(without_name(practice)).or_default().push(*player);
        }
        let mut added = 0;
        for practice in lines {
            let mut candidates = self.formerly_called(practice.player())?;
            candidates.extend(self.find(&Player::Person(practice.player().clone()))?);
            let players = unmatched.entry(without_name(practice)).or_default();
            match players.iter().position(|player| candidates.contains(player)) {
                Some(place) => _ = players.swap_remove(place),
                None => {
                    self.add_practice(practice)?;
                    added += 1;
                }
            }
        }
        Ok(added)
    }

    /// The digests of the old files that have been taken in.
    pub fn migrated_files(&mut self) -> Result<Vec<i64>> {
        self.values("SELECT digest FROM migrated_files", [])
    }

    pub fn note_migrated_file(&self, digest: i64, name: &str) -> Result<()> {
        self.execute(
            "INSERT INTO migrated_files (digest, name) VALUES (?1, ?2)",
            params![digest, name],
        )?;
        Ok(())
    }
}

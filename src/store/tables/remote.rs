//! This machine's side of each remote match.

use rusqlite::{Row, params};

use super::players::person;
use super::{Claim, Tables, Writer, json};
use crate::formats;
use crate::model::remote::{BySide, Side};
use crate::model::{MatchKey, Player};
use crate::remote::{LinkSetup, SavedLink};
use crate::store::problem::Result;
use std::net::SocketAddr;

/// A guest may try the key of each.
const MAX_CANDIDATES: usize = 8;

impl Tables<'_> {
    pub fn put_remote(&mut self, side: Side, saved: &SavedLink) -> Result<()> {
        let state = saved.remote.state();
        let people = saved.remote.people().clone();
        self.hold(saved.session_id())?;
        self.follow_round(
            state.round(),
            &saved.remote.record(),
            Writer::Remote(saved.session_id()),
        )?;
        self.describe_match(state, None)?;
        self.execute(
            "REPLACE INTO remote_sessions (id, position, is_host, match_id, is_swapped, host, guest, memory)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
            params![
                saved.session_id(),
                self.next_position("SELECT max(position) FROM remote_sessions")?,
                side == Side::Host,
                state.key().id,
                state.key().is_swapped,
                self.enter(&Player::Person(people.host))?,
                self.enter(&Player::Person(people.guest))?,
                formats::json(saved),
            ],
        )?;
        Ok(())
    }

    /// Those that may be meant: the one that fits best first, and of equals the latest. Only
    /// the first is held.
    pub fn claim_remote(&mut self, setup: &LinkSetup) -> Result<Claim<Vec<SavedLink>>> {
        let mut stored = self.rows(
            "SELECT id, match_id, is_swapped, host, guest, memory FROM remote_sessions WHERE is_host = ?1 ORDER BY position",
            [setup.side() == Side::Host],
            |tables, row| tables.read_remote(row),
        )?;
        stored.retain(|saved| setup.fit(saved).is_some());
        stored.sort_by_key(|saved| setup.fit(saved));
        stored.reverse();
        let Some(best) = stored.first() else { return Ok(Claim::default()) };
        if !self.locks.take(best.session_id()) {
            return Ok(Claim { found: None, is_taken: true });
        }
        stored.truncate(MAX_CANDIDATES);
        stored.retain(|saved| self.locks.is_free(saved.session_id()));
        Ok(Claim { found: Some(stored), is_taken: false })
    }

    pub fn last_listen(&mut self) -> Result<Option<SocketAddr>> {
        let latest = self.rows(
            "SELECT memory FROM remote_sessions WHERE is_host ORDER BY position DESC LIMIT 1",
            [],
            |_, row| json::<SavedLink>(row, 0),
        )?;
        Ok(latest.first().and_then(|saved| saved.listen))
    }

    fn read_remote(&self, row: &Row) -> Result<SavedLink> {
        let key = MatchKey { id: row.get(1)?, is_swapped: row.get(2)? };
        let players = self.rivals(&[row.get(3)?, row.get(4)?])?;
        let people = BySide { host: person(&players[0])?, guest: person(&players[1])? };
        let saved: SavedLink = json(row, 5)?;
        Ok(SavedLink { remote: saved.remote.stored_as(row.get(0)?, key, people), ..saved })
    }
}

//! The matches. A score follows from the match's games, and from what it has carried over.

use connect4::rules::Disc;
use rusqlite::params;

use super::{Tables, json_or_null};
use crate::formats::saved_match::Score;
use crate::formats::{self, Colour};
use crate::model::{GameId, Match, MatchKey, SessionId, Tally};
use crate::store::problem::Result;

/// So many results at most are counted at a start. Then they are added to what is carried.
const MAX_COUNTED: u64 = 100;

impl Tables<'_> {
    /// Without the game at the board, and by the colours that the players have now.
    pub(super) fn score_before(&mut self, key: MatchKey, at_the_board: GameId) -> Result<Tally> {
        let mut score = self.carried(key)?;
        let winners = self.rows(
            "SELECT winner, is_swapped FROM games
             WHERE match_id = ?1 AND public_id <> ?2 AND ending IS NOT NULL AND is_scored
                AND position > (SELECT counts_after FROM matches WHERE id = ?1)
             ORDER BY position",
            params![key.id, at_the_board],
            |_, row| {
                let winner = row.get::<_, Option<Colour>>(0)?.map(Disc::from);
                let has_changed_colour = row.get::<_, bool>(1)? != key.is_swapped;
                Ok(if has_changed_colour { winner.map(Disc::other) } else { winner })
            },
        )?;
        for winner in winners {
            score.add(winner);
        }
        Ok(score)
    }

    /// Adds a score whose games are not the match's own. It is by the colours that the players have now.
    pub fn carry(&self, key: MatchKey, older: &Tally) -> Result<()> {
        let mut score = self.carried(key)?;
        score.absorb(older);
        self.set_carried(key, score)
    }

    fn set_carried(&self, key: MatchKey, mut score: Tally) -> Result<()> {
        if key.is_swapped {
            score.swap_colours();
        }
        self.execute(
            "INSERT INTO matches (id, carried) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET carried = ?2",
            params![key.id, formats::json(&Score::of(&score))],
        )?;
        Ok(())
    }

    fn carried(&self, key: MatchKey) -> Result<Tally> {
        let stored = self.row("SELECT carried FROM matches WHERE id = ?1", [key.id], |row| {
            json_or_null::<Score>(row, 0)
        })?;
        let mut score = stored.flatten().unwrap_or_default().into_model();
        if key.is_swapped {
            score.swap_colours();
        }
        Ok(score)
    }

    /// Two who never start a new match would otherwise wait a little longer at every start.
    pub(super) fn carry_if_long(&mut self, state: &Match) -> Result<()> {
        let games = state.earlier().games();
        if games == 0 || !games.is_multiple_of(MAX_COUNTED) {
            return Ok(());
        }
        let at_the_board = state.round().id;
        let score = self.score_before(state.key(), at_the_board)?;
        self.set_carried(state.key(), score)?;
        self.execute(
            "UPDATE matches SET counts_after =
                (SELECT coalesce(max(position), 0) FROM games WHERE match_id = ?1 AND public_id <> ?2)
             WHERE id = ?1",
            params![state.key().id, at_the_board],
        )?;
        Ok(())
    }

    /// A match has its row from its first game on.
    pub(super) fn describe_match(&self, state: &Match, party: Option<SessionId>) -> Result<()> {
        self.execute(
            "UPDATE matches SET best_of = ?2, party = ?3 WHERE id = ?1 AND (best_of, party) IS NOT (?2, ?3)",
            params![state.key().id, state.terms().best_of, party],
        )?;
        Ok(())
    }
}

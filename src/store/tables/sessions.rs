//! The pairs at this keyboard, and which session a copy takes up. A pair has several where copies
//! have run side by side, and returns to the latest that has begun.

use connect4::rules::{ByColour, Disc};
use rusqlite::{Row, params};
use rustc_hash::FxHashSet;

use super::players::{PlayerId, person};
use super::{Claim, Tables, Writer, json};
use crate::formats::saved_match::SavedTerms;
use crate::formats::saved_round::SavedRound;
use crate::formats::{self, damaged};
use crate::model::party::Party;
use crate::model::{Match, MatchKey, Player, Session, SessionId};
use crate::store::problem::Result;

impl Tables<'_> {
    pub fn put_pair(&mut self, state: &Match) -> Result<()> {
        self.put_session(state, None)
    }

    /// For a party, `state` is the meeting at the board.
    pub(super) fn put_session(&mut self, state: &Match, party: Option<&Party>) -> Result<()> {
        let is_party = party.is_some();
        self.hold(state.session_id())?;
        self.follow_round(state.round(), &state.record(), Writer::Keyboard)?;
        self.carry_if_long(state)?;
        self.describe_match(state, if is_party { Some(state.session_id()) } else { None })?;

        let players = state.players();
        let mut terms = state.terms().clone();
        let mut displaced = None;
        for colour in Disc::ALL {
            if let Some(name) = terms.seats[colour].name.take()
                && players[colour].is_computer()
            {
                displaced = Some(self.enter(&Player::Person(name))?);
            }
        }
        self.execute(
            "REPLACE INTO sessions (id, position, is_party, has_begun, match_id, is_swapped, red, yellow, displaced, terms, board)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)",
            params![
                state.session_id(),
                self.next_position("SELECT max(position) FROM sessions")?,
                is_party,
                state.is_worth_keeping() || party.is_some_and(Party::has_begun),
                state.key().id,
                state.key().is_swapped,
                self.enter(&players.red)?,
                self.enter(&players.yellow)?,
                displaced,
                formats::json(&SavedTerms::of(&terms)),
                formats::json(&SavedRound::of(state.round())),
            ],
        )?;
        Ok(())
    }

    /// `None` if it is not stored, or is damaged.
    pub(super) fn session(&mut self, id: SessionId) -> Result<Option<Match>> {
        let mut found = self.rows(
            "SELECT match_id, is_swapped, red, yellow, displaced, terms, board FROM sessions WHERE id = ?1",
            [id],
            |tables, row| tables.read_session(id, row),
        )?;
        Ok(found.pop())
    }

    fn read_session(&mut self, id: SessionId, row: &Row) -> Result<Match> {
        let key = MatchKey { id: row.get(0)?, is_swapped: row.get(1)? };
        let players = self.rivals(&[row.get(2)?, row.get(3)?])?;
        let displaced = self.rivals(row.get::<_, Option<PlayerId>>(4)?.as_slice())?;
        let mut terms = json::<SavedTerms>(row, 5)?.into_model()?;
        for (colour, player) in Disc::ALL.into_iter().zip(&players) {
            let owner = if player.is_computer() { displaced.first() } else { Some(player) };
            terms.name_seat(colour, owner.map(person).transpose()?);
        }
        if terms.seats_one_person_twice() {
            return Err(damaged("it seats one person twice").into());
        }
        let round = json::<SavedRound>(row, 6)?.into_model()?;
        let score = self.score_before(key, round.id)?;
        Ok(Match::restore(terms, score, round).stored_as(id, key))
    }

    /// With no session given, a party that is on comes first, and then the pair that played last.
    pub fn resume(&mut self, session_id: Option<SessionId>) -> Result<Claim<Session>> {
        let parties: Vec<SessionId> = self.values(
            "SELECT id FROM sessions WHERE is_party = 1 ORDER BY has_begun DESC, position DESC",
            [],
        )?;
        let latest_pair =
            self.value("SELECT id FROM sessions WHERE is_party = 0 ORDER BY position DESC", [])?;
        let mut is_taken = false;
        for &id in &parties {
            if session_id.is_some_and(|wanted| wanted != id) {
                continue;
            }
            if !self.locks.take(id) {
                is_taken = true;
            } else if let Some(party) = self.party(id)? {
                let after = self.resume_pair(latest_pair, false)?.found;
                let after = after.unwrap_or_else(|| Session::new().current().clone());
                return Ok(Claim { found: Some(Session::restore(after, Some(party))), is_taken });
            }
        }
        // Another copy may have ended the one that is meant, and it must not come back.
        let meant =
            self.value("SELECT id FROM sessions WHERE is_party = 0 AND id = ?1", [session_id])?;
        let pair = self.resume_pair(meant.or(latest_pair), meant.is_some())?;
        let mut found = pair.found.map(Session::only);
        if is_taken {
            found.get_or_insert_with(Session::new);
        }
        Ok(Claim { found, is_taken: is_taken || pair.is_taken })
    }

    /// A session of that one's two players, which is that very one if `is_meant`. Where other copies
    /// hold them all, it is a new one under the same terms.
    fn resume_pair(&mut self, id: Option<SessionId>, is_meant: bool) -> Result<Claim<Match>> {
        let Some(id) = id else { return Ok(Claim::default()) };
        let Some(stored) = self.session(id)? else { return Ok(Claim::default()) };
        if (is_meant || stored.is_worth_keeping()) && self.locks.take(id) {
            return Ok(Claim { found: Some(stored), is_taken: false });
        }
        let Claim { found, is_taken } = self.claim_pair(&stored.players())?;
        let first = stored.terms().starter.of_first_game();
        let own = found.unwrap_or_else(|| Match::new(stored.terms().clone(), first));
        Ok(Claim { found: Some(own), is_taken })
    }

    pub fn claim_pair(&mut self, players: &ByColour<Player>) -> Result<Claim<Match>> {
        let mut claim = Claim::default();
        let (Some(one), Some(other)) = (self.find(&players.red)?, self.find(&players.yellow)?)
        else {
            return Ok(claim);
        };
        for id in self.sessions_between(one, other)? {
            if !self.locks.take(id) {
                claim.is_taken = true;
            } else if let Some(theirs) = self.session(id)? {
                claim.found = Some(theirs);
                break;
            }
        }
        Ok(claim)
    }

    /// In the order in which the two return to them.
    fn sessions_between(&mut self, one: PlayerId, other: PlayerId) -> Result<Vec<SessionId>> {
        self.values(
            "SELECT sessions.id FROM sessions JOIN players r ON r.id = red JOIN players y ON y.id = yellow
             WHERE NOT is_party AND (r.person, y.person) IN (VALUES (?1, ?2), (?2, ?1))
             ORDER BY has_begun DESC, position DESC",
            [one, other],
        )
    }

    pub fn waiting(&mut self) -> Result<Vec<Match>> {
        let mut seen = FxHashSet::default();
        let mut waiting = Vec::new();
        for (id, pair) in self.pair_sessions()? {
            if seen.insert(pair) {
                waiting.extend(self.session(id)?);
            }
        }
        Ok(waiting)
    }

    /// Each with its two players, the lower id first. They are in the order of returning.
    fn pair_sessions(&mut self) -> Result<Vec<(SessionId, [PlayerId; 2])>> {
        self.rows(
            "SELECT sessions.id, min(r.person, y.person), max(r.person, y.person)
             FROM sessions JOIN players r ON r.id = red JOIN players y ON y.id = yellow
             WHERE NOT is_party ORDER BY has_begun DESC, position DESC",
            [],
            |_, row| Ok((row.get(0)?, [row.get(1)?, row.get(2)?])),
        )
    }

    pub(super) fn pair_sessions_of(&mut self, player: PlayerId) -> Result<Vec<SessionId>> {
        let mut sessions = self.pair_sessions()?;
        sessions.retain(|(_, pair)| pair.contains(&player));
        Ok(sessions.into_iter().map(|(id, _)| id).collect())
    }

    /// After a merger, for the sessions of the player who has gone. Each is joined with the one that
    /// the other name had against the same opponent, unless another copy is playing either.
    pub(super) fn join_pair_sessions(&mut self, merged: &[SessionId]) -> Result<()> {
        let mut others = self.pair_sessions()?;
        let own: Vec<_> = others.extract_if(.., |(id, _)| merged.contains(id)).collect();
        for (id, pair) in own {
            if !self.locks.take(id) {
                continue;
            }
            if pair[0] == pair[1] {
                self.end_session(id)?;
            } else if let Some(place) = others.iter().position(|(_, theirs)| *theirs == pair) {
                let (twin, _) = others.remove(place);
                if self.locks.take(twin) {
                    self.join(id, twin)?;
                }
            }
        }
        Ok(())
    }

    fn join(&mut self, one: SessionId, other: SessionId) -> Result<()> {
        let ids = self.values(
            "SELECT id FROM sessions WHERE id IN (?1, ?2) ORDER BY position",
            [one, other],
        )?;
        let [older, newer] = ids[..] else { return Ok(()) };
        let (Some(older), Some(mut newer)) = (self.session(older)?, self.session(newer)?) else {
            return Ok(());
        };
        self.end_session(older.session_id())?;
        let score = newer.absorb(older);
        self.carry(newer.key(), &score)?;
        // A merger is no play, so a start still resumes what it would have.
        let position: Option<i64> =
            self.value("SELECT position FROM sessions WHERE id = ?1", [newer.session_id()])?;
        self.put_pair(&newer)?;
        self.execute(
            "UPDATE sessions SET position = ?2 WHERE id = ?1",
            params![newer.session_id(), position],
        )?;
        Ok(())
    }
}

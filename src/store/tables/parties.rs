//! The parties that are on, and those that have ended.

use jiff::civil::DateTime;
use rusqlite::params;

use super::players::PlayerId;
use super::{Tables, date, json, text};
use crate::formats;
use crate::formats::party::{SavedLog, SavedSeating};
use crate::model::party::Party;
use crate::model::{PartyInPlay, PartyRecord, SessionId};
use crate::store::problem::Result;

impl Tables<'_> {
    pub fn put_party(&mut self, in_play: &PartyInPlay) -> Result<()> {
        let id = in_play.meeting().session_id();
        self.write_party(id, in_play.logged(), Some(SavedSeating::of(in_play)), None)?;
        self.put_session(in_play.meeting(), Some(in_play.logged()))
    }

    /// A party in which nobody has met leaves no trace.
    pub fn end_party(&mut self, id: SessionId, party: &Party) -> Result<()> {
        if party.has_begun() {
            self.write_party(id, party, None, Some(self.now))?;
            self.end_session(id)?;
        } else {
            self.discard_party(id)?;
        }
        // One that a second copy only opened would otherwise be resumed in its place.
        for unused in self.values("SELECT id FROM sessions WHERE is_party AND NOT has_begun", [])? {
            if self.locks.take(unused) {
                self.discard_party(unused)?;
            }
        }
        Ok(())
    }

    fn discard_party(&mut self, id: SessionId) -> Result<()> {
        self.execute("DELETE FROM parties WHERE id = ?1", [id])?;
        self.end_session(id)
    }

    pub(super) fn write_party(
        &self,
        id: SessionId,
        party: &Party,
        seating: Option<SavedSeating>,
        ended_at: Option<DateTime>,
    ) -> Result<()> {
        self.execute(
            "INSERT INTO parties (id, format, log, seating, ended_at) VALUES (?1, ?2, ?3, ?4, ?5)
             ON CONFLICT DO UPDATE SET (log, seating, ended_at) = (?3, ?4, ?5)",
            params![
                id,
                party.format().to_string(),
                formats::json(&SavedLog::of(party)),
                seating.as_ref().map(formats::json),
                ended_at.map(|date| date.to_string()),
            ],
        )?;
        for (guest, place) in party.guests().iter().zip(0..) {
            self.execute(
                "INSERT INTO guests (party, place, player) VALUES (?1, ?2, ?3)
                 ON CONFLICT DO UPDATE SET player = ?3 WHERE player <> ?3",
                params![id, place, self.find_or_add(guest)?],
            )?;
        }
        Ok(())
    }

    /// One that is on. `None` if it is damaged.
    pub(super) fn party(&mut self, id: SessionId) -> Result<Option<PartyInPlay>> {
        let Some(meeting) = self.session(id)? else { return Ok(None) };
        let mut found = self.rows(
            "SELECT format, log, seating FROM parties WHERE id = ?1",
            [id],
            |tables, row| {
                let guests = tables.guests(id)?;
                let format = text(row, 0)?.unwrap_or_default();
                let party =
                    json::<SavedLog>(row, 1)?.into_party(format, tables.rivals(&guests)?)?;
                Ok(json::<SavedSeating>(row, 2)?.into_model(party, meeting.clone())?)
            },
        )?;
        Ok(found.pop())
    }

    /// The newest first.
    pub fn past_parties(&mut self) -> Result<Vec<PartyRecord>> {
        let roster = self.roster()?;
        let sql = "SELECT id, format, log, ended_at FROM parties WHERE seating IS NULL ORDER BY ended_at DESC";
        self.rows(sql, [], |tables, row| {
            let guests = tables.guests(row.get(0)?)?;
            let guests = guests.into_iter().map(|id| roster.get(id)).collect::<Result<_>>()?;
            let party =
                json::<SavedLog>(row, 2)?.into_party(text(row, 1)?.unwrap_or_default(), guests)?;
            Ok(PartyRecord { date: date(row, 3)?, party })
        })
    }

    fn guests(&mut self, party: SessionId) -> Result<Vec<PlayerId>> {
        self.values("SELECT player FROM guests WHERE party = ?1 ORDER BY place", [party])
    }
}

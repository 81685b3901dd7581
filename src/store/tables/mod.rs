//! The tables, within one transaction. Each file here reads and writes those of one idea.

mod analyses;
mod games;
mod import;
mod keyboard;
mod parties;
mod players;
mod practice;
mod remote;
mod scores;
mod sessions;

use jiff::civil::DateTime;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, Params, Row, ToSql};

pub use games::Writer;
pub use import::Added;
pub use players::Renaming;

use super::locks::Locks;
use super::problem::{DatabaseError, Result};
use crate::formats::{Colour, damaged};
use crate::model::{GameId, MatchId, SessionId};

/// What was looked for among the stored sessions.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim<T> {
    /// This copy holds it now.
    pub found: Option<T>,
    /// The one that was meant is held by another copy.
    pub is_taken: bool,
}

impl<T> Default for Claim<T> {
    fn default() -> Self {
        Self { found: None, is_taken: false }
    }
}

/// This run of the program, among the others on the folder.
#[derive(Clone)]
pub struct RunningCopy {
    id: i64,
    /// Its names are those that held after the renaming with this id.
    pub heard: i64,
    /// The other copies' renamings since, as of the last transaction.
    pub unheard: Vec<Renaming>,
}

impl RunningCopy {
    /// It starts from the names that its first transaction finds.
    pub fn new() -> Self {
        Self { id: fastrand::i64(..), heard: i64::MAX, unheard: Vec::new() }
    }
}

pub struct Tables<'a> {
    connection: &'a Connection,
    locks: &'a mut Locks,
    pub copy: RunningCopy,
    /// When the change that is being written was made.
    pub now: DateTime,
    /// Its id, as the transaction began.
    latest_renaming: i64,
    damaged_rows: usize,
}

impl<'a> Tables<'a> {
    pub fn begin(
        connection: &'a Connection,
        locks: &'a mut Locks,
        copy: &RunningCopy,
    ) -> Result<Self> {
        let latest_renaming =
            connection
                .query_row("SELECT coalesce(max(id), 0) FROM renamings", [], |row| row.get(0))?;
        // A backup may have taken the database's place.
        let copy = RunningCopy { heard: copy.heard.min(latest_renaming), ..copy.clone() };
        Ok(Self { connection, locks, copy, now: DateTime::ZERO, latest_renaming, damaged_rows: 0 })
    }

    /// With the number of rows that were passed over.
    pub fn finish(mut self) -> Result<(RunningCopy, usize)> {
        self.copy.unheard.clear();
        if self.copy.heard < self.latest_renaming {
            self.copy.unheard = self.unheard_renamings()?;
        }
        Ok((self.copy, self.damaged_rows))
    }

    /// Returns how many rows it changed.
    fn execute(&self, sql: &str, parameters: impl Params) -> Result<usize> {
        Ok(self.connection.prepare_cached(sql)?.execute(parameters)?)
    }

    /// The first column of the first row.
    fn value<T: FromSql>(&self, sql: &str, parameters: impl Params) -> Result<Option<T>> {
        self.row(sql, parameters, |row| Ok(row.get(0)?))
    }

    /// The first column of each row.
    fn values<T: FromSql>(&mut self, sql: &str, parameters: impl Params) -> Result<Vec<T>> {
        self.rows(sql, parameters, |_, row| Ok(row.get(0)?))
    }

    /// The first one.
    fn row<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnOnce(&Row) -> Result<T>,
    ) -> Result<Option<T>> {
        let mut statement = self.connection.prepare_cached(sql)?;
        statement.query(parameters)?.next()?.map(read).transpose()
    }

    /// A damaged one is counted, and passed over.
    fn rows<T>(
        &mut self,
        sql: &str,
        parameters: impl Params,
        mut read: impl FnMut(&mut Self, &Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut statement = self.connection.prepare_cached(sql)?;
        let mut rows = statement.query(parameters)?;
        let mut all = Vec::new();
        while let Some(row) = rows.next()? {
            match read(self, row) {
                Ok(one) => all.push(one),
                Err(error) if error.is_about_one_row() => self.damaged_rows += 1,
                Err(error) => return Err(error),
            }
        }
        Ok(all)
    }

    /// For a row that is to come after all others. `latest` asks for the greatest so far.
    fn next_position(&self, latest: &str) -> Result<i64> {
        let latest: Option<i64> = self.value(latest, [])?.flatten();
        Ok(position_of(self.now).max(latest.map_or(0, |position| position.saturating_add(1))))
    }

    /// Before a session is written.
    fn hold(&mut self, session_id: SessionId) -> Result<()> {
        if self.locks.take(session_id) { Ok(()) } else { Err(DatabaseError::Held) }
    }

    /// Its games stay.
    pub fn end_session(&mut self, session_id: SessionId) -> Result<()> {
        self.execute("DELETE FROM sessions WHERE id = ?1", [session_id])?;
        self.execute("DELETE FROM remote_sessions WHERE id = ?1", [session_id])?;
        self.locks.remove(session_id);
        Ok(())
    }
}

fn position_of(date: DateTime) -> i64 {
    const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);

    date.duration_since(EPOCH).as_millis() as i64
}

/// A column of text, without copying it.
fn text<'a>(row: &'a Row, column: usize) -> Result<Option<&'a str>> {
    Ok(row.get_ref(column)?.as_str_or_null().map_err(damaged)?)
}

/// A column of JSON, or `None` for NULL.
fn json_or_null<T: serde::de::DeserializeOwned>(row: &Row, column: usize) -> Result<Option<T>> {
    Ok(text(row, column)?.map(serde_json::from_str).transpose()?)
}

fn json<T: serde::de::DeserializeOwned>(row: &Row, column: usize) -> Result<T> {
    Ok(json_or_null(row, column)?.ok_or_else(|| damaged("a column is empty"))?)
}

/// A date, or `None` for NULL.
fn date<T: std::str::FromStr<Err = jiff::Error>>(row: &Row, column: usize) -> Result<Option<T>> {
    Ok(text(row, column)?.map(str::parse).transpose().map_err(damaged)?)
}

/// SQLite's integers have a sign, so an id is stored bit for bit.
macro_rules! stored_as_integer {
    ($($id:ident),*) => {$(
        impl ToSql for $id {
            fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
                self.0.cast_signed().to_sql(column)
            }
        }

        impl FromSql for $id {
            fn column_result(value: ValueRef) -> FromSqlResult<Self> {
                Ok(Self(value.as_i64()?.cast_unsigned()))
            }
        }
    )*};
}

stored_as_integer!(GameId, MatchId, SessionId);

impl ToSql for Colour {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        match self {
            Self::Red => "red".to_sql(column),
            Self::Yellow => "yellow".to_sql(column),
        }
    }
}

impl FromSql for Colour {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        match value.as_str()? {
            "red" => Ok(Self::Red),
            "yellow" => Ok(Self::Yellow),
            _ => Err(FromSqlError::InvalidType),
        }
    }
}

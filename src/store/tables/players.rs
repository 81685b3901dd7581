//! Players are rows here, and names everywhere else.

use rusqlite::params;
use rustc_hash::FxHashMap;

use super::{Tables, text};
use crate::formats::{damaged, word};
use crate::model::{Name, Player};
use crate::store::problem::Result;

pub type PlayerId = i64;

/// One that another copy has made.
#[derive(Clone, Debug, PartialEq)]
pub struct Renaming {
    pub id: i64,
    pub from: Name,
    pub to: Name,
}

/// Every row's player, under today's name.
pub struct Roster(FxHashMap<PlayerId, Player>);

impl Roster {
    pub fn get(&self, id: PlayerId) -> Result<Player> {
        Ok(self.0.get(&id).cloned().ok_or_else(|| damaged("its player is missing"))?)
    }
}

impl Tables<'_> {
    /// A new player gets a row, and a known one this spelling of their name.
    pub(super) fn enter(&self, player: &Player) -> Result<PlayerId> {
        let id = self.find_or_add(player)?;
        if let Player::Person(name) = player
            && self.renamed_elsewhere(name)?.is_none()
        {
            self.execute(
                "UPDATE players SET name = ?2 WHERE id = ?1 AND name <> ?2",
                params![id, name.as_str()],
            )?;
        }
        Ok(id)
    }

    pub(super) fn find_or_add(&self, player: &Player) -> Result<PlayerId> {
        if let Some(known) = self.find(player)? {
            return Ok(known);
        }
        let sql = "INSERT INTO players (name, identity, level) VALUES (?1, ?2, ?3)";
        match player {
            Player::Person(name) => {
                self.execute(sql, params![name.as_str(), name.identity(), None::<&str>])?
            }
            Player::Computer(level) => {
                self.execute(sql, params![level.player_name(), None::<&str>, level.to_string()])?
            }
        };
        Ok(self.connection.last_insert_rowid())
    }

    pub(super) fn find(&self, player: &Player) -> Result<Option<PlayerId>> {
        match player {
            Player::Computer(level) => {
                self.value("SELECT id FROM players WHERE level = ?1", [level.to_string()])
            }
            Player::Person(name) => match self.renamed_elsewhere(name)? {
                Some(id) => Ok(Some(id)),
                None => self.value("SELECT id FROM players WHERE identity = ?1", [name.identity()]),
            },
        }
    }

    /// Whom this copy means by the name, if another has renamed them and this one has yet to hear.
    fn renamed_elsewhere(&self, name: &Name) -> Result<Option<PlayerId>> {
        self.value(
            "SELECT person FROM renamings JOIN players ON players.id = player
             WHERE renamings.id > ?1 AND by_copy <> ?2 AND old_identity = ?3 ORDER BY renamings.id",
            params![self.copy.heard, self.copy.id, name.identity()],
        )
    }

    /// Those who were once called so.
    pub(super) fn formerly_called(&mut self, name: &Name) -> Result<Vec<PlayerId>> {
        self.values(
            "SELECT person FROM renamings JOIN players ON players.id = player WHERE old_identity = ?1",
            [name.identity()],
        )
    }

    pub(super) fn unheard_renamings(&mut self) -> Result<Vec<Renaming>> {
        self.rows(
            "SELECT id, old_name, new_name FROM renamings WHERE id > ?1 AND by_copy <> ?2 ORDER BY id",
            [self.copy.heard, self.copy.id],
            |_, row| Ok(Renaming { id: row.get(0)?, from: name(text(row, 1)?)?, to: name(text(row, 2)?)? }),
        )
    }

    pub fn rename(&mut self, from: &Name, to: &Name) -> Result<()> {
        let renamed = self.find_or_add(&Player::Person(from.clone()))?;
        self.execute(
            "INSERT INTO renamings (player, old_identity, old_name, new_name, by_copy) VALUES (?1, ?2, ?3, ?4, ?5)",
            params![renamed, from.identity(), from.as_str(), to.as_str(), self.copy.id],
        )?;
        match self.find(&Player::Person(to.clone()))? {
            Some(other) if other != renamed => {
                let sessions = self.pair_sessions_of(renamed)?;
                self.execute(
                    "UPDATE players SET merged_into = ?2, identity = NULL WHERE person = ?1",
                    [renamed, other],
                )?;
                self.join_pair_sessions(&sessions)
            }
            _ => {
                // Two copies may have given these two names to each other at once.
                self.execute(
                    "UPDATE OR IGNORE players SET name = ?2, identity = ?3 WHERE id = ?1",
                    params![renamed, to.as_str(), to.identity()],
                )?;
                Ok(())
            }
        }
    }

    pub(super) fn roster(&mut self) -> Result<Roster> {
        let players = self.rows(
            "SELECT own.id, today.name, today.level FROM players own JOIN players today ON today.id = own.person",
            [],
            |_, row| Ok((row.get(0)?, player(text(row, 1)?, text(row, 2)?)?)),
        )?;
        Ok(Roster(players.into_iter().collect()))
    }

    /// Those who still play each other. Where a merger has made two of them one, the two keep their
    /// old names.
    pub(super) fn rivals(&self, ids: &[PlayerId]) -> Result<Vec<Player>> {
        let today = self.look_up(
            "SELECT name, level FROM players WHERE id = (SELECT person FROM players WHERE id = ?1)",
            ids,
        )?;
        let is_twice = |one: &Player| today.iter().filter(|other| other.is(one)).count() > 1;
        if !today.iter().any(is_twice) {
            return Ok(today);
        }
        let mut rivals = self.look_up("SELECT name, level FROM players WHERE id = ?1", ids)?;
        for (rival, today) in rivals.iter_mut().zip(&today) {
            if !is_twice(today) {
                *rival = today.clone();
            }
        }
        Ok(rivals)
    }

    fn look_up(&self, sql: &str, ids: &[PlayerId]) -> Result<Vec<Player>> {
        let mut players = Vec::new();
        for id in ids {
            let found = self.row(sql, [id], |row| player(text(row, 0)?, text(row, 1)?))?;
            players.push(found.ok_or_else(|| damaged("its player is missing"))?);
        }
        Ok(players)
    }
}

/// For a column that cannot name the computer.
pub(super) fn person(player: &Player) -> Result<Name> {
    Ok(player.person().cloned().ok_or_else(|| damaged("the computer stands for a person"))?)
}

fn player(written_name: Option<&str>, level: Option<&str>) -> Result<Player> {
    match level {
        Some(level) => Ok(Player::Computer(word(level, "level")?)),
        None => Ok(Player::Person(name(written_name)?)),
    }
}

fn name(written: Option<&str>) -> Result<Name> {
    Ok(written.unwrap_or_default().parse().map_err(damaged)?)
}

//! The choices of this keyboard, its pattern in work, and the players' flags.

use super::{Tables, json, text};
use crate::formats;
use crate::formats::saved_match::SavedChoices;
use crate::formats::work::SavedPattern;
use crate::model::{LocalChoices, Name, Player, StyledPattern};
use crate::store::problem::Result;

const READ: &str = "SELECT value FROM keyboard WHERE name = ?1";
const WRITE: &str = "REPLACE INTO keyboard (name, value) VALUES (?1, ?2)";

impl Tables<'_> {
    pub fn put_choices(&self, choices: &LocalChoices) -> Result<()> {
        self.execute(WRITE, ["choices", &formats::json(&SavedChoices::of(choices))])?;
        Ok(())
    }

    pub fn choices(&mut self) -> Result<LocalChoices> {
        let mut found =
            self.rows(READ, ["choices"], |_, row| Ok(json::<SavedChoices>(row, 0)?.into_model()?))?;
        Ok(found.pop().unwrap_or_default())
    }

    pub fn put_work(&self, work: &StyledPattern) -> Result<()> {
        self.execute(WRITE, ["pattern", &formats::json(&SavedPattern::of(work))])?;
        Ok(())
    }

    pub fn put_flag(&self, owner: &Name, flag: Option<&StyledPattern>) -> Result<()> {
        let player = self.find_or_add(&Player::Person(owner.clone()))?;
        let written = flag.map(|work| formats::json(&SavedPattern::of(work)));
        self.execute(
            "UPDATE players SET flag = ?2 WHERE person = ?1",
            rusqlite::params![player, written],
        )?;
        Ok(())
    }

    /// Of two who were merged, the flag of the one whose name stayed comes first.
    pub fn flags(&mut self) -> Result<Vec<(Name, StyledPattern)>> {
        self.rows(
        "SELECT today.name, own.flag FROM players own JOIN players today ON today.id = own.person
         WHERE own.flag IS NOT NULL ORDER BY own.id <> today.id",
        [],
        |_, row| Ok((formats::word(text(row, 0)?.unwrap_or_default(), "name")?, json::<SavedPattern>(row, 1)?.into_model()?)),
    )
    }

    pub fn work(&mut self) -> Result<Option<StyledPattern>> {
        let mut found =
            self.rows(READ, ["pattern"], |_, row| Ok(json::<SavedPattern>(row, 0)?.into_model()?))?;
        Ok(found.pop())
    }
}

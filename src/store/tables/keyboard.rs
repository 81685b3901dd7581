//! What belongs to no player.

use super::{Tables, json};
use crate::forms;
use crate::forms::saved_match::SavedChoices;
use crate::forms::work::SavedWork;
use crate::model::{LocalChoices, Work};
use crate::store::problem::Result;

const READ: &str = "SELECT value FROM keyboard WHERE name = ?1";
const WRITE: &str = "REPLACE INTO keyboard (name, value) VALUES (?1, ?2)";

impl Tables<'_> {
    pub fn put_choices(&self, choices: &LocalChoices) -> Result<()> {
        self.execute(WRITE, ["choices", &forms::json(&SavedChoices::of(choices))])?;
        Ok(())
    }

    pub fn choices(&mut self) -> Result<LocalChoices> {
        let mut found =
            self.rows(READ, ["choices"], |_, row| Ok(json::<SavedChoices>(row, 0)?.into_model()?))?;
        Ok(found.pop().unwrap_or_default())
    }

    pub fn put_work(&self, work: &Work) -> Result<()> {
        self.execute(WRITE, ["pattern", &forms::json(&SavedWork::of(work))])?;
        Ok(())
    }

    pub fn work(&mut self) -> Result<Option<Work>> {
        let mut found =
            self.rows(READ, ["pattern"], |_, row| Ok(json::<SavedWork>(row, 0)?.into_model()?))?;
        Ok(found.pop())
    }
}

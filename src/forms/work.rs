//! The pattern in work.

use connect4::checkerboard::Recipe;
use serde::{Deserialize, Serialize};

use super::{Damaged, damaged};
use crate::model::{Pattern, Work};

#[derive(Serialize, Deserialize)]
pub struct SavedWork {
    name: String,
    recipe: String,
    palette: String,
    shows_text: bool,
}

impl SavedWork {
    pub fn of(work: &Work) -> Self {
        Self {
            name: work.pattern.name.clone(),
            recipe: work.pattern.recipe.to_string(),
            palette: work.palette.to_string(),
            shows_text: work.shows_text,
        }
    }

    pub fn into_model(self) -> Result<Work, Damaged> {
        let recipe: Recipe = self.recipe.parse().map_err(damaged)?;
        recipe.view().map_err(damaged)?;
        Pattern::check_name(&self.name).map_err(damaged)?;
        Ok(Work {
            pattern: Pattern { name: self.name, recipe },
            palette: self.palette.parse().map_err(damaged)?,
            shows_text: self.shows_text,
        })
    }
}

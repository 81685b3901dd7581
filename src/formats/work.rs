//! The pattern in work.

use connect4::checkerboard::Recipe;
use serde::{Deserialize, Serialize};

use super::{Damaged, damaged};
use crate::model::{Pattern, StyledPattern};

#[derive(Serialize, Deserialize)]
pub struct SavedPattern {
    name: String,
    recipe: String,
    palette: String,
    shows_text: bool,
}

impl SavedPattern {
    pub fn of(work: &StyledPattern) -> Self {
        Self {
            name: work.pattern.name.clone(),
            recipe: work.pattern.recipe.to_string(),
            palette: work.palette.to_string(),
            shows_text: work.shows_text,
        }
    }

    pub fn into_model(self) -> Result<StyledPattern, Damaged> {
        let recipe: Recipe = self.recipe.parse().map_err(damaged)?;
        recipe.view().map_err(damaged)?;
        Pattern::check_name(&self.name).map_err(damaged)?;
        Ok(StyledPattern {
            pattern: Pattern { name: self.name, recipe },
            palette: self.palette.parse().map_err(damaged)?,
            shows_text: self.shows_text,
        })
    }
}

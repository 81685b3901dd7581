//! `pattern.json`.

use connect4::checkerboard::Recipe;
use serde::{Deserialize, Serialize};

use super::text;
use crate::model::{Pattern, Work};
use crate::store::versioned::Format;

pub const FORMAT: Format = Format(&[]);

#[derive(Serialize, Deserialize)]
pub struct Saved {
    name: String,
    recipe: String,
    palette: String,
    shows_text: bool,
}

impl Saved {
    pub fn of(Work { pattern, palette, shows_text }: &Work) -> Self {
        let (name, recipe) = (pattern.name.clone(), text(&pattern.recipe));
        Self { name, recipe, palette: text(palette), shows_text: *shows_text }
    }

    pub fn into_model(self) -> Result<Work, String> {
        let recipe = self.recipe.parse::<Recipe>().map_err(text)?;
        recipe.view().map_err(text)?;
        Pattern::check_name(&self.name)?;
        let pattern = Pattern { name: self.name, recipe };
        Ok(Work {
            pattern,
            palette: self.palette.parse().map_err(text)?,
            shows_text: self.shows_text,
        })
    }
}

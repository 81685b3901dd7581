use std::io::Write;

use anyhow::{Result, anyhow};
use connect4::checkerboard::{self, Checkerboard, Error, Recipe, Step};

use super::input::one_of;
use super::output::{self, Status};
use crate::model::{Palette, Pattern, PatternFormat};
use crate::{store, ui};

pub const FORMS: &str = "\
Please use one of these forms:
  connect4 checkerboard            the 8 x 32 rotating digits
  connect4 checkerboard SYM        8 x 8 of the symbol SYM
  connect4 checkerboard SYM N      N x N of SYM
  connect4 checkerboard S M T N    M x M of S, overlaid with N x N of T
Put -- before a symbol that looks like an option.";

#[derive(clap::Args)]
#[command(after_help = FORMS)]
pub struct Arguments {
    /// Nothing, SYM, SYM N, or S M T N
    #[arg(value_name = "ARGUMENT", allow_negative_numbers = true, group = "source")]
    words: Vec<String>,
    /// List the gallery, your own patterns too, with their recipes
    #[arg(long, group = "source")]
    list: bool,
    /// A pattern of the gallery
    #[arg(long, value_name = "NAME", group = "source")]
    pattern: Option<String>,
    /// A recipe, such as '+ 10, diagonal @'
    #[arg(long, group = "source", allow_hyphen_values = true)]
    recipe: Option<Recipe>,
    /// The exact text, text in straight columns, ANSI colour, or a picture
    #[arg(long, default_value = "text", ignore_case = true, value_parser = one_of::<PatternFormat>())]
    format: PatternFormat,
    /// The colours of ansi and svg
    #[arg(long, default_value = "arcade", ignore_case = true, value_parser = one_of::<Palette>())]
    palette: Palette,
}

/// What was wrong with the arguments. It is reported with [`FORMS`].
#[derive(Debug, thiserror::Error)]
#[error("sorry, {0}")]
pub struct Misuse(pub String);

impl From<Error> for Misuse {
    fn from(error: Error) -> Self {
        Self(error.to_string())
    }
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Status> {
    if arguments.list {
        for Pattern { name, recipe } in gallery() {
            writeln!(out, "{name}: {recipe}")?;
        }
        return Ok(Status::Success);
    }
    let recipe = match (&arguments.pattern, &arguments.recipe) {
        (Some(name), _) => named(gallery(), name)?,
        (_, Some(recipe)) => recipe.clone(),
        _ if arguments.words.is_empty() => named(Pattern::built_in(), "Rotating digits")?,
        _ => from_words(&arguments.words)?,
    };
    let view = recipe.view().map_err(Misuse::from)?;
    arguments.format.check_size(view.rows() * view.columns())?;
    ui::write_pattern(out, &view, arguments.format, arguments.palette)?;
    Ok(Status::Success)
}

fn gallery() -> Vec<Pattern> {
    let own = store::config_folder().as_deref().map(store::read_gallery).unwrap_or_default();
    for mistake in &own.mistakes {
        output::message(crate::words::gallery_mistake(mistake));
    }
    [Pattern::built_in(), own.patterns].concat()
}

fn named(gallery: Vec<Pattern>, name: &str) -> Result<Recipe> {
    let found =
        gallery.into_iter().rfind(|pattern| pattern.is_called(name)).map(|pattern| pattern.recipe);
    found.ok_or_else(|| {
        anyhow!("there is no pattern {name:?}. connect4 checkerboard --list names them all")
    })
}

fn from_words(words: &[String]) -> Result<Recipe, Misuse> {
    let side = |word: &String| {
        let most = checkerboard::MAX_CELLS.isqrt();
        word.parse().map_err(|_| {
            Misuse(format!("a size is a whole number from 1 to {most}, and {word:?} is not"))
        })
    };
    let (side, steps) = match words {
        [_] => (Checkerboard::DEFAULT_SIDE, Vec::new()),
        [_, size] => (side(size)?, Vec::new()),
        [_, size, top, top_size] => {
            (side(size)?, vec![Step::Overlay(top.clone(), side(top_size)?)])
        }
        _ => return Err(Misuse(format!("there is no form with {} arguments", words.len()))),
    };
    Ok(Recipe { symbol: words[0].clone(), side, steps })
}

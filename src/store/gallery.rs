//! The user's own patterns: `patterns.txt`, with `NAME: RECIPE` on each line.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use connect4::checkerboard::{self, Recipe, RecipeError};
use connect4::notation::Lines;

use super::problem::{Obstacle, at};
use super::{FileError, open_if_there};
use crate::model::{Pattern, PatternError};
use crate::support::atomic;

const FILE: &str = "patterns.txt";
const MAX_MEGABYTES: u64 = 1;
const MAX_BYTES: u64 = MAX_MEGABYTES << 20;
const HEADING: &str = "# Your patterns, one a line. For example: Crossing: + 10, diagonal @";

/// The user's patterns, and what is wrong with the lines that are none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OwnGallery {
    pub patterns: Vec<Pattern>,
    pub mistakes: Vec<GalleryMistake>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum GalleryMistake {
    Unreadable(FileError),
    Line { path: PathBuf, number: usize, cause: LineError },
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LineError {
    #[error("write a name, a colon and a recipe")]
    NoColon,
    #[error("an earlier pattern is called {0} too")]
    NameTaken(String),
    #[error(transparent)]
    Name(#[from] PatternError),
    #[error(transparent)]
    Recipe(#[from] RecipeError),
    #[error(transparent)]
    Board(#[from] checkerboard::Error),
}

pub fn read_gallery(config_folder: &Path) -> OwnGallery {
    let path = config_folder.join(FILE);
    let mut gallery = OwnGallery::default();
    let lines = match read_lines(&path) {
        Ok(lines) => lines,
        Err(error) => {
            gallery.mistakes.push(GalleryMistake::Unreadable(at(&path)(error)));
            return gallery;
        }
    };
    for (line, number) in lines.iter().zip(1..) {
        if let Err(cause) = gallery.add(line) {
            gallery.mistakes.push(GalleryMistake::Line { path: path.clone(), number, cause });
        }
    }
    gallery
}

/// Adds the pattern, or replaces the one of its name. Every other line stays, the bad ones too.
pub fn keep_pattern(config_folder: &Path, pattern: &Pattern) -> Result<(), FileError> {
    let path = config_folder.join(FILE);
    let mut lines = read_lines(&path).map_err(at(&path))?;
    let is_same =
        |line: &String| matches!(parse(line), Ok(Some(old)) if old.is_called(&pattern.name));
    let new = format!("{}: {}", pattern.name, pattern.recipe);
    match lines.iter().position(is_same) {
        Some(index) => lines[index] = new,
        None => lines.push(new),
    }
    std::fs::create_dir_all(config_folder).map_err(at(&path))?;
    atomic::replace(&path, |file| writeln!(file, "{}", lines.join("\n"))).map_err(at(&path))
}

impl OwnGallery {
    fn add(&mut self, line: &str) -> Result<(), LineError> {
        let Some(pattern) = parse(line)? else { return Ok(()) };
        if self.patterns.iter().any(|known| known.is_called(&pattern.name)) {
            return Err(LineError::NameTaken(pattern.name));
        }
        self.patterns.push(pattern);
        Ok(())
    }
}

fn read_lines(path: &Path) -> io::Result<Vec<String>> {
    let Some(file) = open_if_there(path)? else { return Ok(vec![HEADING.into()]) };
    if file.metadata()?.len() > MAX_BYTES {
        return Err(Obstacle::TooLarge { megabytes: MAX_MEGABYTES }.into());
    }
    Lines::new(file.take(MAX_BYTES)).collect::<Result<_, _>>().map_err(io::Error::other)
}

/// `None` for a comment or a blank line.
fn parse(line: &str) -> Result<Option<Pattern>, LineError> {
    let line = line.trim().trim_end_matches('\x1a');
    if line.is_empty() || line.starts_with('#') || line.starts_with("```") {
        return Ok(None);
    }
    let (name, recipe) = line.split_once(':').ok_or(LineError::NoColon)?;
    Pattern::check_name(name.trim())?;
    let recipe: Recipe = recipe.parse()?;
    recipe.view()?;
    Ok(Some(Pattern { name: name.trim().into(), recipe }))
}

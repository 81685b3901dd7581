//! The user's own patterns: `patterns.txt`, with `NAME: RECIPE` on each line.

use std::io::{self, Read};
use std::path::Path;

use connect4::checkerboard::Recipe;
use connect4::notation::Lines;

use super::{FileError, at, open_if_there};
use crate::model::{OwnGallery, Pattern};
use crate::support::atomic;

const FILE: &str = "patterns.txt";
const MAX_BYTES: u64 = 1 << 20;
const HEADING: &str = "# Your patterns, one a line. For example: Crossing: + 10, diagonal @";

fn lines(path: &Path) -> io::Result<Vec<String>> {
    let Some(file) = open_if_there(path)? else { return Ok(vec![HEADING.into()]) };
    if file.metadata()?.len() > MAX_BYTES {
        return Err(io::Error::other("it is larger than the limit of 1 MB"));
    }
    Lines::new(file.take(MAX_BYTES)).collect::<Result<_, _>>().map_err(io::Error::other)
}

/// `None` for a comment or a blank line.
fn parse(line: &str) -> Option<Result<Pattern, String>> {
    let line = Some(line.trim().trim_end_matches('\x1a')).filter(|line| !line.is_empty())?;
    let pattern = || {
        let (name, recipe) = line.split_once(':').ok_or("write a name, a colon and a recipe")?;
        Pattern::check_name(name.trim())?;
        let recipe = recipe.parse::<Recipe>().map_err(|error| error.to_string())?;
        recipe.view().map_err(|error| error.to_string())?;
        Ok(Pattern { name: name.trim().into(), recipe })
    };
    (!line.starts_with('#') && !line.starts_with("```")).then(pattern)
}

pub fn read_gallery(config_folder: &Path) -> OwnGallery {
    let (path, mut gallery) = (config_folder.join(FILE), OwnGallery::default());
    let lines = lines(&path).map_err(|error| gallery.mistakes.push(at(&path)(error).to_string()));
    for (line, number) in lines.unwrap_or_default().iter().zip(1..) {
        let mistake = match parse(line) {
            None => continue,
            Some(Ok(pattern))
                if gallery.patterns.iter().any(|known| known.is_called(&pattern.name)) =>
            {
                format!("an earlier pattern is called {} too", pattern.name)
            }
            Some(Ok(pattern)) => {
                gallery.patterns.push(pattern);
                continue;
            }
            Some(Err(mistake)) => mistake,
        };
        gallery.mistakes.push(format!("Line {number} of {} is skipped: {mistake}", path.display()));
    }
    gallery
}

/// Adds the pattern, or replaces the one of its name. Every other line stays, the bad ones too.
pub fn keep_pattern(config_folder: &Path, pattern: &Pattern) -> Result<(), FileError> {
    let path = config_folder.join(FILE);
    let keep = || {
        let mut lines = lines(&path)?;
        let is_same =
            |line: &String| matches!(parse(line), Some(Ok(old)) if old.is_called(&pattern.name));
        let new = format!("{}: {}", pattern.name, pattern.recipe);
        match lines.iter().position(is_same) {
            Some(index) => lines[index] = new,
            None => lines.push(new),
        }
        std::fs::create_dir_all(config_folder)?;
        atomic::replace(&path, |file| lines.iter().try_for_each(|line| writeln!(file, "{line}")))
    };
    keep().map_err(at(&path))
}

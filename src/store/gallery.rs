//! The user's own patterns: `patterns.txt`, with `NAME: RECIPE` on each line.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use connect4::checkerboard::{self, Recipe, RecipeError};
use connect4::notation::Lines;
use encoding_rs::UTF_8;
use rustc_hash::FxHashSet;

use super::problem::{Obstacle, at};
use super::{FileError, locks, open_if_there};
use crate::model::{Pattern, PatternError};
use crate::support::atomic;

const FILE: &str = "patterns.txt";
const MAX_MEGABYTES: u64 = 1;
const MAX_BYTES: u64 = MAX_MEGABYTES << 20;
const LOCK_PATIENCE: Duration = Duration::from_secs(5);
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
    #[error("{}", Obstacle::NotUtf8)]
    NotUtf8,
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
    let mut names = FxHashSet::default();
    for (line, number) in lines.iter().zip(1..) {
        let cause = match parse(line) {
            Ok(None) => continue,
            Ok(Some(pattern)) if names.insert(pattern.name.to_lowercase()) => {
                gallery.patterns.push(pattern);
                continue;
            }
            Ok(Some(pattern)) => LineError::NameTaken(pattern.name),
            Err(cause) => cause,
        };
        gallery.mistakes.push(GalleryMistake::Line { path: path.clone(), number, cause });
    }
    gallery
}

/// Adds the pattern, or replaces the one of its name. Every other line stays as it is, in UTF-8.
pub fn keep_pattern(config_folder: &Path, pattern: &Pattern) -> Result<(), FileError> {
    let path = config_folder.join(FILE);
    std::fs::create_dir_all(config_folder).map_err(at(&path))?;
    let _lock = locks::wait_for(&path.with_extension("lock"), LOCK_PATIENCE).map_err(at(&path))?;
    write_pattern(&path, pattern).map_err(at(&path))
}

fn write_pattern(path: &Path, pattern: &Pattern) -> io::Result<()> {
    // Replacing a file needs no leave to write to it, so that is asked for here.
    if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
        return Err(Obstacle::ReadOnly.into());
    }
    let old = read_bytes(path)?.unwrap_or_else(|| format!("{HEADING}\n").into());
    let (text, encoding, _) = UTF_8.decode(&old);
    // The line that cannot be read may be the very one to replace.
    let is_illegible = |line| parse(line) == Err(LineError::NotUtf8);
    if text.contains('\0') || text.split(['\n', '\r']).any(is_illegible) {
        return Err(Obstacle::NotUtf8.into());
    }
    let new = with_pattern(if encoding == UTF_8 { &old } else { text.as_bytes() }, pattern);
    if new.len() as u64 > MAX_BYTES {
        return Err(Obstacle::TooLarge { megabytes: MAX_MEGABYTES }.into());
    }
    atomic::replace(path, |file| file.write_all(&new))
}

fn with_pattern(file: &[u8], pattern: &Pattern) -> Vec<u8> {
    let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let new_line = format!("{}: {}", pattern.name, pattern.recipe);
    let mut start = file.len() - without_mark(file).len();
    for line in without_mark(file).split(is_break) {
        if let Ok(Some(old)) = parse(&String::from_utf8_lossy(line))
            && old.is_called(&pattern.name)
        {
            return [&file[..start], new_line.as_bytes(), &file[start + line.len()..]].concat();
        }
        start += line.len() + 1;
    }
    let line_end: &[u8] = if file.contains(&b'\r') { b"\r\n" } else { b"\n" };
    let before = if file.last().is_none_or(is_break) { &[] } else { line_end };
    [file, before, new_line.as_bytes(), line_end].concat()
}

/// Without the byte order mark that some editors add.
fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// `None` if there is no such file.
fn read_bytes(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let Some(file) = open_if_there(path)? else { return Ok(None) };
    if file.metadata()?.len() > MAX_BYTES {
        return Err(Obstacle::TooLarge { megabytes: MAX_MEGABYTES }.into());
    }
    let mut bytes = Vec::new();
    file.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

fn read_lines(path: &Path) -> io::Result<Vec<String>> {
    let bytes = read_bytes(path)?.unwrap_or_default();
    Lines::new(&bytes[..]).collect::<Result<_, _>>().map_err(io::Error::other)
}

/// `None` for a comment or a blank line.
fn parse(line: &str) -> Result<Option<Pattern>, LineError> {
    let line = line.trim().trim_end_matches('\x1a');
    let is_code_fence = line.starts_with("```") && !line.contains(':');
    if line.is_empty() || line.starts_with('#') || is_code_fence {
        return Ok(None);
    }
    if line.contains(char::REPLACEMENT_CHARACTER) {
        return Err(LineError::NotUtf8);
    }
    let (name, recipe) = line.split_once(':').ok_or(LineError::NoColon)?;
    Pattern::check_name(name.trim())?;
    let recipe: Recipe = recipe.parse()?;
    recipe.view()?;
    Ok(Some(Pattern { name: name.trim().into(), recipe }))
}

//! A pattern or a game on its way to a file.

use std::path::Path;

use connect4::checkerboard::View;
use connect4::rules::Game;

use super::{Field, FieldError};
use crate::model::{Palette, PatternFormat, Record};

#[derive(Clone, Debug, PartialEq)]
pub struct Export {
    pub path: String,
    pub contents: ExportContents,
    pub overwrite: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExportContents {
    Pattern(View, PatternFormat, Palette),
    Gif(Game),
    Pgn(Box<Record>),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ExportError {
    #[error("it already exists")]
    Exists,
    #[error("it is not an ordinary file")]
    NotAFile,
    /// In the system's words.
    #[error("{0}")]
    Failed(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileFormat {
    Pattern(PatternFormat),
    Gif,
    Pgn,
}

impl FileFormat {
    pub const OF_GAMES: &[Self] = &[Self::Gif, Self::Pgn];
    pub const OF_PATTERNS: &[Self] = &[
        Self::Pattern(PatternFormat::Text),
        Self::Pattern(PatternFormat::Aligned),
        Self::Pattern(PatternFormat::Ansi),
        Self::Pattern(PatternFormat::Svg),
    ];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Pattern(PatternFormat::Text | PatternFormat::Aligned) => "txt",
            Self::Pattern(PatternFormat::Ansi) => "ans",
            Self::Pattern(PatternFormat::Svg) => "svg",
            Self::Gif => "gif",
            Self::Pgn => "pgn",
        }
    }
}

impl Field {
    /// The file that it names. The extension decides the format, and else the choice in the list.
    pub(super) fn file(&self, formats: &[FileFormat]) -> Result<(String, FileFormat), FieldError> {
        let path = self.draft.text.trim();
        let chosen = formats[self.chosen.unwrap_or(0)];
        let name = path.rsplit(std::path::is_separator).next().unwrap_or(path);
        // Such as `folder/` or `.gif`.
        if name.rsplit_once('.').map_or(name, |(stem, _)| stem).trim_matches('.').is_empty() {
            return Err(FieldError::NoFileName);
        }
        let Some(typed) = Path::new(path).extension() else {
            return Ok((format!("{path}.{}", chosen.extension()), chosen));
        };
        let typed =
            typed.to_string_lossy().to_lowercase().replace("text", "txt").replace("ansi", "ans");
        match formats.iter().chain([&chosen]).rfind(|format| format.extension() == typed) {
            Some(&format) => Ok((path.into(), format)),
            None => {
                let mut known: Vec<_> =
                    formats.iter().map(|it| format!(".{}", it.extension())).collect();
                known.dedup();
                Err(FieldError::UnknownExtension(known))
            }
        }
    }
}

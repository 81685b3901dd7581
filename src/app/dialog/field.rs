use std::path::Path;

use connect4::checkerboard;
use unicode_segmentation::UnicodeSegmentation;

use crate::app::cycle::turned;
use crate::app::{FileFormat, Gesture, Shared, Target};
use crate::keymap::{CommandName, Key, Label, Table};
use crate::model::{Name, PackedRecord, Record};
use crate::support::display::listed;
use crate::support::text;

const MAX_TEXT_BYTES: usize = 1024;

/// `replaces` is the place of the pattern's step that is being changed, if one is.
#[derive(Clone, Debug, PartialEq)]
pub enum FieldPurpose {
    NewName(Name),
    Symbol { then_size: bool },
    Size { symbol: String },
    DiagonalSymbol { replaces: Option<usize> },
    OverlaySymbol { replaces: Option<usize> },
    OverlaySize { replaces: Option<usize>, symbol: String },
    File,
    GameFile(Box<Record>),
    GameTitle(Box<PackedRecord>),
    PatternName,
    OwnName,
    Address,
    Code,
}

/// Why a text will not do.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FieldError {
    #[error("that holds a line break or a control character")]
    ControlCharacter,
    #[error("that is over the limit of {max_bytes} bytes")]
    TooLong { max_bytes: usize },
    #[error("those two are playing each other in this match or party. Merge them afterwards")]
    PlayingEachOther,
    #[error("a size is a whole number from 1 to {}", checkerboard::MAX_CELLS.isqrt())]
    NotASize,
    #[error("a pattern of the game's own has that name")]
    BuiltInName,
    #[error("type a file name")]
    NoFileName,
    #[error("end the name with {}", listed(.0, "or"))]
    UnknownExtension(Vec<String>),
    /// In the words of whatever has read it.
    #[error("{0}")]
    Invalid(String),
}

pub fn invalid(cause: impl std::error::Error) -> FieldError {
    FieldError::Invalid(cause.to_string())
}

/// A line of text that is being typed. It holds no control character.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    pub text: String,
    /// The text is still the suggestion, which typing replaces.
    pub is_selected: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub purpose: FieldPurpose,
    pub draft: Draft,
    pub error: Option<FieldError>,
    pub choices: Choices,
    pub chosen: Option<usize>,
}

/// What can be picked under a field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choices {
    None,
    /// Each replaces the text. They stand in rows of [`Choices::GRID_COLUMNS`].
    Symbols(&'static [&'static str]),
    /// Each gives the text its extension.
    Formats(&'static [FileFormat]),
}

/// What a gesture has done to a field.
pub(super) enum Typing {
    GoesOn,
    Cancelled,
    Done,
}

#[derive(Clone, Copy)]
pub(super) enum Command {
    Accept,
    Cancel,
    Sideways(isize),
    Upright(isize),
    Next(isize),
    Erase { all: bool },
}

impl Choices {
    pub const GRID_COLUMNS: usize = 8;

    fn len(self) -> usize {
        match self {
            Self::None => 0,
            Self::Symbols(symbols) => symbols.len(),
            Self::Formats(formats) => formats.len(),
        }
    }
}

impl Draft {
    pub fn suggesting(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_selected: true }
    }

    /// What a gesture types or pastes, if it does.
    pub fn text_of(gesture: &Gesture) -> Option<String> {
        match gesture {
            Gesture::Key(Key::Char(typed)) | Gesture::Repeat(Key::Char(typed)) => {
                Some(typed.to_string())
            }
            Gesture::Paste(pasted) => Some(pasted.trim().into()),
            _ => None,
        }
    }

    pub fn add(&mut self, new: &str) -> Result<(), FieldError> {
        let kept = if self.is_selected { 0 } else { self.text.len() };
        if new.chars().any(text::is_control) {
            return Err(FieldError::ControlCharacter);
        }
        if kept + new.len() > MAX_TEXT_BYTES {
            return Err(FieldError::TooLong { max_bytes: MAX_TEXT_BYTES });
        }
        self.text.replace_range(kept.., new);
        self.is_selected = false;
        Ok(())
    }

    pub fn erase(&mut self, all: bool) {
        if all || self.is_selected {
            self.text.clear();
        } else if let Some((last, _)) = self.text.grapheme_indices(true).next_back() {
            self.text.truncate(last);
        }
        self.is_selected = false;
    }
}

impl Field {
    pub(in crate::app) fn new(purpose: FieldPurpose, suggestion: impl Into<String>) -> Self {
        let draft = Draft::suggesting(suggestion);
        Self { purpose, draft, error: None, choices: Choices::None, chosen: None }
    }

    pub(in crate::app) fn with_choices(self, choices: Choices, chosen: Option<usize>) -> Self {
        Self { choices, chosen, ..self }
    }

    pub(super) fn keys(&self) -> Table<Command> {
        use Command::*;

        let mut keys = Table::new();
        if self.choices != Choices::None {
            keys.bar(Label::Pick, [Upright(-1), Upright(1)]);
            keys.unlisted([
                (CommandName::NextField, Next(1)),
                (CommandName::PreviousField, Next(-1)),
            ]);
        }
        keys.unlisted([(CommandName::Back, Sideways(-1)), (CommandName::Forward, Sideways(1))]);
        keys.unlisted([(CommandName::Erase, Erase { all: false })]);
        keys.unlisted([(CommandName::EraseAll, Erase { all: true })]);
        keys.bar(Label::Accept, [Accept]);
        keys.bar(Label::Cancel, [Cancel]);
        keys
    }

    pub(super) fn handle(&mut self, gesture: &Gesture, shared: &Shared) -> Typing {
        let is_grid = matches!(self.choices, Choices::Symbols(_));
        if let Some(typed) = Draft::text_of(gesture) {
            self.error = self.draft.add(&typed).err();
            if is_grid {
                self.chosen = None;
            }
            return Typing::GoesOn;
        }
        if let Gesture::Select(Target::Item(index)) = *gesture {
            self.pick(index);
        }
        match shared.command(self.keys(), gesture) {
            // A key that was held before the field opened must not close it.
            Some(Command::Accept) if gesture.is_repeat() => {}
            Some(Command::Accept) => return Typing::Done,
            Some(Command::Cancel) => return Typing::Cancelled,
            Some(Command::Erase { all }) => {
                self.draft.erase(all);
                self.error = None;
            }
            Some(Command::Upright(by)) if is_grid => self.step(by * Choices::GRID_COLUMNS as isize),
            Some(Command::Upright(by) | Command::Next(by)) => self.step(by),
            Some(Command::Sideways(by)) if is_grid && self.chosen.is_some() => self.step(by),
            Some(Command::Sideways(_)) => self.draft.is_selected = false,
            None => {}
        }
        Typing::GoesOn
    }

    /// Returns whether it stays open, with the reason why its text will not do.
    pub(super) fn refuse_if(&mut self, taken: Result<(), FieldError>) -> bool {
        self.error = taken.err();
        self.draft.is_selected = true;
        self.error.is_some()
    }

    /// With nothing chosen, any step leads to the first choice.
    fn step(&mut self, by: isize) {
        self.pick(self.chosen.map_or(0, |chosen| turned(chosen, by, self.choices.len())));
    }

    fn pick(&mut self, index: usize) {
        if index >= self.choices.len() {
            return;
        }
        match self.choices {
            Choices::None => {}
            Choices::Symbols(symbols) => self.draft = Draft::suggesting(symbols[index]),
            Choices::Formats(formats) => {
                let path = Path::new(&self.draft.text).with_extension(formats[index].extension());
                self.draft.text = path.to_string_lossy().into();
            }
        }
        self.chosen = Some(index);
        self.error = None;
    }
}

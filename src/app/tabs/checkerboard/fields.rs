//! What the tab asks for: symbols, sizes, names and files.

use connect4::checkerboard::{Checkerboard, Step};

use super::CheckerboardTab;
use crate::app::dialog::invalid;
use crate::app::{
    Choices, DiskRequest, Effect, Export, ExportContents, Field, FieldError, FieldPurpose,
    FileFormat, Output, Question, QuestionBox,
};
use crate::model::{Pattern, PatternFormat};

pub(super) const SUGGESTED_DIAGONAL: &str = "*";
pub(super) const SUGGESTED_OVERLAY: &str = "o";
const SUGGESTED_FILE: &str = "checkerboard.txt";

/// Hard to type, and one character each.
#[rustfmt::skip]
const SYMBOLS: &[&str] = &[
    "●", "○", "■", "□", "▲", "▼", "◆", "◇",
    "♥", "♦", "♣", "♠", "★", "☆", "♪", "☼",
    "░", "▒", "▓", "█", "╳", "┼", "≈", "·",
    "♞", "♜", "♛", "♚", "✿", "❄", "☾", "∞",
    "🔴", "🟡", "🌳", "🍎", "🍋", "🌊", "🔥", "🐝",
];

impl CheckerboardTab {
    pub(super) fn ask(&self, purpose: FieldPurpose, out: &mut Output) {
        let Pattern { name, recipe } = &self.work.pattern;
        let replaced = |place: Option<usize>| recipe.steps.get(place?);
        let suggestion = match purpose {
            FieldPurpose::Symbol { .. } => recipe.symbol.clone(),
            FieldPurpose::Size { .. } => recipe.side.to_string(),
            FieldPurpose::DiagonalSymbol { replaces } => match replaced(replaces) {
                Some(Step::Diagonal(symbol)) => symbol.clone(),
                _ => SUGGESTED_DIAGONAL.into(),
            },
            FieldPurpose::OverlaySymbol { replaces } => match replaced(replaces) {
                Some(Step::Overlay(symbol, _)) => symbol.clone(),
                _ => SUGGESTED_OVERLAY.into(),
            },
            FieldPurpose::OverlaySize { replaces, .. } => match replaced(replaces) {
                Some(Step::Overlay(_, side)) => side.to_string(),
                _ => recipe.side.div_ceil(2).to_string(),
            },
            FieldPurpose::File => SUGGESTED_FILE.into(),
            _ if self.is_built_in(name) => format!("My {}", name.to_lowercase()),
            _ => name.clone(),
        };
        let (choices, chosen) = match purpose {
            FieldPurpose::Symbol { .. }
            | FieldPurpose::DiagonalSymbol { .. }
            | FieldPurpose::OverlaySymbol { .. } => (Choices::Symbols(SYMBOLS), None),
            FieldPurpose::File => {
                let on_screen =
                    if self.work.shows_text { PatternFormat::Text } else { PatternFormat::Aligned };
                (Choices::Formats(FileFormat::OF_PATTERNS), Some(on_screen as usize))
            }
            _ => (Choices::None, None),
        };
        out.open(Field::new(purpose, suggestion).with_choices(choices, chosen));
    }

    pub(in crate::app) fn take_text(
        &mut self,
        field: &Field,
        out: &mut Output,
    ) -> Result<(), FieldError> {
        let text = field.draft.text.clone();
        let mut recipe = self.work.pattern.recipe.clone();
        match field.purpose.clone() {
            FieldPurpose::Symbol { then_size: false } => {
                recipe.symbol = text;
                self.edit(recipe, out).map_err(invalid)?;
            }
            FieldPurpose::Symbol { then_size: true } => {
                self.ask(FieldPurpose::Size { symbol: checked_symbol(text)? }, out)
            }
            FieldPurpose::Size { symbol } => {
                recipe.symbol = symbol;
                recipe.side = size(&text)?;
                self.edit(recipe, out).map_err(invalid)?;
            }
            FieldPurpose::DiagonalSymbol { replaces } => {
                self.put(replaces, Step::Diagonal(text), out).map_err(invalid)?;
            }
            FieldPurpose::OverlaySymbol { replaces } => {
                self.ask(
                    FieldPurpose::OverlaySize { replaces, symbol: checked_symbol(text)? },
                    out,
                );
            }
            FieldPurpose::OverlaySize { replaces, symbol } => {
                self.put(replaces, Step::Overlay(symbol, size(&text)?), out).map_err(invalid)?;
            }
            FieldPurpose::File => self.export(field, out)?,
            _ => self.take_name(text.trim(), out)?,
        }
        Ok(())
    }

    fn take_name(&mut self, name: &str, out: &mut Output) -> Result<(), FieldError> {
        Pattern::check_name(name).map_err(invalid)?;
        if self.is_built_in(name) {
            return Err(FieldError::BuiltInName);
        }
        let is_taken = self.gallery.iter().any(|known| known.is_called(name));
        if is_taken && !self.work.pattern.is_called(name) {
            out.open(QuestionBox::confirm_loss(Question::ReplacePattern { name: name.into() }));
        } else {
            self.keep(name.into(), out);
        }
        Ok(())
    }

    fn is_built_in(&self, name: &str) -> bool {
        self.gallery[..self.built_in].iter().any(|known| known.is_called(name))
    }

    pub(in crate::app) fn keep(&mut self, name: String, out: &mut Output) {
        self.work.pattern.name = name;
        out.disk(DiskRequest::KeepPattern(self.work.pattern.clone()));
        self.reload(out);
    }

    fn export(&self, field: &Field, out: &mut Output) -> Result<(), FieldError> {
        if let (path, FileFormat::Pattern(format)) = field.file(FileFormat::OF_PATTERNS)? {
            format.check_size(self.view.rows() * self.view.columns()).map_err(invalid)?;
            let contents = ExportContents::Pattern(self.view.clone(), format, self.work.palette);
            out.effect(Effect::Export(Export { path, contents, overwrite: false }));
        }
        Ok(())
    }
}

fn checked_symbol(text: String) -> Result<String, FieldError> {
    Checkerboard::new(&text, 1).map_err(invalid)?;
    Ok(text)
}

fn size(text: &str) -> Result<usize, FieldError> {
    text.trim().parse().or(Err(FieldError::NotASize))
}

//! What the tab asks for: symbols, sizes, names and files.

use std::path::Path;

use connect4::checkerboard::{Checkerboard, Step};
use strum::VariantArray;

use super::CheckerboardTab;
use crate::app::prompt::Response;
use crate::app::{Answer, Choices, DiskRequest, Effect, Export, ExportError, Field, FieldError};
use crate::app::{
    FieldTitle, Gesture, Output, PatternNotice, Prompt, Question, QuestionBox, Shared,
};
use crate::model::{Pattern, PatternFormat};

const SUGGESTED_DIAGONAL: &str = "*";
const SUGGESTED_OVERLAY: &str = "o";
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

/// What a prompt is for. `replaces` is the place of the step that is being changed, if one is.
pub(super) enum Purpose {
    Symbol { then_size: bool },
    Size { symbol: String },
    Diagonal { replaces: Option<usize> },
    OverlaySymbol { replaces: Option<usize> },
    OverlaySize { replaces: Option<usize>, symbol: String },
    File,
    Overwrite(Box<Export>),
    Name,
    Replace { name: String },
}

impl CheckerboardTab {
    pub(super) fn ask(&mut self, purpose: Purpose) {
        self.dialog = Some((self.prompt_for(&purpose), purpose));
    }

    fn prompt_for(&self, purpose: &Purpose) -> Prompt {
        let Pattern { name, recipe } = &self.work.pattern;
        let step_at = |place: Option<usize>| recipe.steps.get(place?);
        match purpose {
            Purpose::Symbol { .. } => symbol_field(FieldTitle::Symbol, &recipe.symbol),
            Purpose::Size { .. } => Field::new(FieldTitle::Size, recipe.side.to_string()).into(),
            Purpose::Diagonal { replaces } => match step_at(*replaces) {
                Some(Step::Diagonal(symbol)) => symbol_field(FieldTitle::DiagonalSymbol, symbol),
                _ => symbol_field(FieldTitle::DiagonalSymbol, SUGGESTED_DIAGONAL),
            },
            Purpose::OverlaySymbol { replaces } => match step_at(*replaces) {
                Some(Step::Overlay(symbol, _)) => symbol_field(FieldTitle::OverlaySymbol, symbol),
                _ => symbol_field(FieldTitle::OverlaySymbol, SUGGESTED_OVERLAY),
            },
            Purpose::OverlaySize { replaces, .. } => {
                let side = match step_at(*replaces) {
                    Some(&Step::Overlay(_, side)) => side,
                    _ => recipe.side.div_ceil(2),
                };
                Field::new(FieldTitle::OverlaySize, side.to_string()).into()
            }
            Purpose::File => {
                let on_screen =
                    if self.work.shows_text { PatternFormat::Text } else { PatternFormat::Aligned };
                let chosen = PatternFormat::VARIANTS.iter().position(|&it| it == on_screen);
                let field = Field::new(FieldTitle::File, SUGGESTED_FILE);
                field.with_choices(Choices::Formats(PatternFormat::VARIANTS), chosen).into()
            }
            Purpose::Overwrite(export) => {
                QuestionBox::confirm_loss(Question::Overwrite { path: export.path.clone() }).into()
            }
            Purpose::Name if self.is_built_in(name) => {
                Field::new(FieldTitle::PatternName, format!("My {}", name.to_lowercase())).into()
            }
            Purpose::Name => Field::new(FieldTitle::PatternName, name).into(),
            Purpose::Replace { name } => {
                QuestionBox::confirm_loss(Question::ReplacePattern { name: name.clone() }).into()
            }
        }
    }

    /// The dialog has been taken out of the tab, and closes unless it is put back.
    pub(super) fn answer(
        &mut self,
        (mut prompt, purpose): (Prompt, Purpose),
        gesture: &Gesture,
        shared: &Shared,
        out: &mut Output,
    ) {
        match (prompt.handle(gesture, shared), purpose) {
            (Response::StillOpen, purpose) => self.dialog = Some((prompt, purpose)),
            (Response::Answer(Answer::Yes), Purpose::Overwrite(export)) => {
                out.effect(Effect::Export(Export { overwrite: true, ..*export }));
            }
            (Response::Answer(Answer::Yes), Purpose::Replace { name }) => self.keep(name, out),
            (Response::Answer(_) | Response::Cancelled, _) => {}
            (Response::Text(text, chosen), purpose) => {
                if let Err(error) = self.submit(&purpose, text, chosen, out) {
                    prompt.refuse(error);
                    self.dialog = Some((prompt, purpose));
                }
            }
        }
    }

    fn submit(
        &mut self,
        purpose: &Purpose,
        text: String,
        chosen: Option<usize>,
        out: &mut Output,
    ) -> Result<(), FieldError> {
        let mut recipe = self.work.pattern.recipe.clone();
        match purpose {
            Purpose::Symbol { then_size: false } => {
                recipe.symbol = text;
                self.edit(recipe, out).map_err(FieldError::Board)?;
            }
            Purpose::Symbol { then_size: true } => {
                self.ask(Purpose::Size { symbol: checked_symbol(text)? });
            }
            Purpose::Size { symbol } => {
                recipe.symbol = symbol.clone();
                recipe.side = size(&text)?;
                self.edit(recipe, out).map_err(FieldError::Board)?;
            }
            Purpose::Diagonal { replaces } => {
                self.put(*replaces, Step::Diagonal(text), out).map_err(FieldError::Board)?;
            }
            Purpose::OverlaySymbol { replaces } => {
                self.ask(Purpose::OverlaySize {
                    replaces: *replaces,
                    symbol: checked_symbol(text)?,
                });
            }
            Purpose::OverlaySize { replaces, symbol } => {
                let step = Step::Overlay(symbol.clone(), size(&text)?);
                self.put(*replaces, step, out).map_err(FieldError::Board)?;
            }
            Purpose::File => {
                self.export(text.trim(), PatternFormat::VARIANTS[chosen.unwrap_or(0)], out)?;
            }
            Purpose::Name => self.take_name(text.trim(), out)?,
            Purpose::Overwrite(_) | Purpose::Replace { .. } => {}
        }
        Ok(())
    }

    fn take_name(&mut self, name: &str, out: &mut Output) -> Result<(), FieldError> {
        Pattern::check_name(name).map_err(FieldError::Pattern)?;
        if self.is_built_in(name) {
            return Err(FieldError::BuiltInName);
        }
        let is_taken = self.gallery.iter().any(|known| known.is_called(name));
        if is_taken && !self.work.pattern.is_called(name) {
            self.ask(Purpose::Replace { name: name.into() });
        } else {
            self.keep(name.into(), out);
        }
        Ok(())
    }

    fn is_built_in(&self, name: &str) -> bool {
        self.gallery[..self.built_in].iter().any(|known| known.is_called(name))
    }

    fn keep(&mut self, name: String, out: &mut Output) {
        self.work.pattern.name = name;
        out.disk(DiskRequest::KeepPattern(self.work.pattern.clone()));
        self.reload(out);
    }

    /// The extension decides. Between the two kinds of text, the choice in the dialog does.
    fn export(
        &self,
        path: &str,
        chosen: PatternFormat,
        out: &mut Output,
    ) -> Result<(), FieldError> {
        if path.is_empty() {
            return Err(FieldError::NoFileName);
        }
        let extension = Path::new(path).extension().map(|it| it.to_string_lossy().to_lowercase());
        let format = match extension.as_deref() {
            None => chosen,
            Some("txt" | "text") if chosen == PatternFormat::Text => chosen,
            Some("txt" | "text") => PatternFormat::Aligned,
            Some("ans" | "ansi") => PatternFormat::Ansi,
            Some("svg") => PatternFormat::Svg,
            Some(other) => return Err(FieldError::UnknownExtension(other.into())),
        };
        format.check_size(self.view.rows() * self.view.columns()).map_err(FieldError::Pattern)?;
        out.effect(Effect::Export(Export {
            path: path.into(),
            view: self.view.clone(),
            format,
            palette: self.work.palette,
            overwrite: false,
        }));
        Ok(())
    }

    pub(in crate::app) fn take_export(
        &mut self,
        export: Box<Export>,
        result: Result<(), ExportError>,
        can_ask: bool,
        out: &mut Output,
    ) {
        match result {
            Ok(()) => out.tell(PatternNotice::Saved { path: export.path }),
            Err(ExportError::Exists) if can_ask => self.ask(Purpose::Overwrite(export)),
            Err(error) => out.tell(PatternNotice::NotSaved { path: export.path, error }),
        }
    }
}

fn symbol_field(title: FieldTitle, suggestion: &str) -> Prompt {
    Field::new(title, suggestion).with_choices(Choices::Symbols(SYMBOLS), None).into()
}

fn checked_symbol(text: String) -> Result<String, FieldError> {
    Checkerboard::new(&text, 1).map_err(FieldError::Board)?;
    Ok(text)
}

fn size(text: &str) -> Result<usize, FieldError> {
    text.trim().parse().or(Err(FieldError::NotASize))
}

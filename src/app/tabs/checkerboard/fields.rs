//! What the tab asks for: symbols, sizes, names and files.

use std::path::Path;

use connect4::checkerboard::{Checkerboard, MAX_CELLS, Step};

use super::CheckerboardTab;
use crate::app::prompt::Response;
use crate::app::{Choices, Effect, Export, ExportResult, Gesture, Prompt, Shared};
use crate::model::{Pattern, PatternFormat};

/// Hard to type, and one character each.
#[rustfmt::skip]
const SYMBOLS: &[&str] = &[
    "●", "○", "■", "□", "▲", "▼", "◆", "◇",
    "♥", "♦", "♣", "♠", "★", "☆", "♪", "☼",
    "░", "▒", "▓", "█", "╳", "┼", "≈", "·",
    "♞", "♜", "♛", "♚", "✿", "❄", "☾", "∞",
    "🔴", "🟡", "🌳", "🍎", "🍋", "🌊", "🔥", "🐝",
];

const FORMATS: [(PatternFormat, &str); 4] = [
    (PatternFormat::Text, "Exact text"),
    (PatternFormat::Aligned, "Aligned text"),
    (PatternFormat::Ansi, "ANSI colour, for a terminal"),
    (PatternFormat::Svg, "SVG picture"),
];

/// A step's place is that of the one that it replaces, if it does.
pub(super) enum Purpose {
    Symbol { then_size: bool },
    Size(String),
    Diagonal(Option<usize>),
    OverlaySymbol(Option<usize>),
    OverlaySize(Option<usize>, String),
    File,
    Overwrite(Box<Export>),
    Name,
    Replace(String),
}

impl CheckerboardTab {
    pub(super) fn ask(&mut self, purpose: Purpose) {
        let Pattern { name, recipe } = &self.work.pattern;
        let step = |place: &Option<usize>| place.and_then(|place| recipe.steps.get(place));
        let symbol = |title, place, default: &str| {
            let own = match step(place) {
                Some(Step::Diagonal(symbol) | Step::Overlay(symbol, _)) => symbol,
                _ => default,
            };
            Prompt::field_with(title, own, Choices::Symbols(SYMBOLS), None)
        };
        let prompt = match &purpose {
            Purpose::Symbol { .. } => symbol("Symbol", &None, &recipe.symbol),
            Purpose::Diagonal(place) => symbol("Symbol of the diagonal", place, "*"),
            Purpose::OverlaySymbol(place) => symbol("Symbol of the overlay", place, "o"),
            Purpose::Size(_) => Prompt::field("Size", recipe.side.to_string()),
            Purpose::OverlaySize(place, _) => {
                let side = if let Some(&Step::Overlay(_, side)) = step(place) {
                    side
                } else {
                    recipe.side.div_ceil(2)
                };
                Prompt::field("Size of the overlay", side.to_string())
            }
            Purpose::File => {
                let choices = Choices::Formats(
                    FORMATS.map(|(format, label)| (label, format.extension())).into(),
                );
                Prompt::field_with(
                    "Save to the file",
                    "checkerboard.txt",
                    choices,
                    Some(usize::from(!self.work.shows_text)),
                )
            }
            Purpose::Overwrite(export) => Prompt::confirm_loss(
                "Overwrite the file?",
                format!("{} already exists.", export.path),
            ),
            Purpose::Name
                if self.gallery[..self.built_in].iter().any(|known| known.is_called(name)) =>
            {
                Prompt::field("Keep it under the name", format!("My {}", name.to_lowercase()))
            }
            Purpose::Name => Prompt::field("Keep it under the name", name),
            Purpose::Replace(name) => Prompt::confirm_loss(
                "Replace the pattern?",
                format!("Your gallery has a {name} already."),
            ),
        };
        self.dialog = Some((prompt, purpose));
    }

    pub(super) fn answer(
        &mut self,
        mut prompt: Prompt,
        purpose: Purpose,
        gesture: &Gesture,
        shared: &mut Shared,
    ) {
        match (prompt.handle(gesture, shared), purpose) {
            (Response::StillOpen, purpose) => self.dialog = Some((prompt, purpose)),
            (Response::Answer(_), Purpose::Overwrite(export)) => {
                shared.effects.push(Effect::Export(Export { overwrite: true, ..*export }));
            }
            (Response::Answer(_), Purpose::Replace(name)) => self.keep(name, shared),
            (Response::Cancelled | Response::Answer(_), _) => {}
            (Response::Text(text, chosen), purpose) => {
                if let Err(error) = self.submit(&purpose, text, chosen, shared) {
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
        shared: &mut Shared,
    ) -> Result<(), String> {
        let side = || {
            text.trim()
                .parse()
                .map_err(|_| format!("a size is a whole number from 1 to {}", MAX_CELLS.isqrt()))
        };
        let checked =
            || Checkerboard::new(&text, 1).map(|_| text.clone()).map_err(|error| error.to_string());
        match purpose {
            Purpose::Symbol { then_size: false } => {
                self.edit(shared, |recipe| recipe.symbol = text)
            }
            Purpose::Symbol { then_size: true } => {
                checked().map(|symbol| self.ask(Purpose::Size(symbol)))
            }
            Purpose::Size(symbol) => side().and_then(|side| {
                self.edit(shared, |recipe| (recipe.symbol, recipe.side) = (symbol.clone(), side))
            }),
            Purpose::Diagonal(place) => self.put(*place, Step::Diagonal(text), shared),
            Purpose::OverlaySymbol(place) => {
                checked().map(|symbol| self.ask(Purpose::OverlaySize(*place, symbol)))
            }
            Purpose::OverlaySize(place, symbol) => {
                self.put(*place, Step::Overlay(symbol.clone(), side()?), shared)
            }
            Purpose::File => self.export(text.trim(), FORMATS[chosen.unwrap_or(0)].0, shared),
            Purpose::Name => {
                let name = text.trim().to_owned();
                Pattern::check_name(&name)?;
                match self.gallery.iter().position(|known| known.is_called(&name)) {
                    Some(place) if place < self.built_in => {
                        return Err("a pattern of the game's own has that name".into());
                    }
                    Some(_) if !self.work.pattern.is_called(&name) => {
                        self.ask(Purpose::Replace(name))
                    }
                    _ => self.keep(name, shared),
                }
                Ok(())
            }
            Purpose::Overwrite(_) | Purpose::Replace(_) => Ok(()),
        }
    }

    /// The extension decides. Between the two kinds of text, the choice in the dialog does.
    fn export(&self, path: &str, chosen: PatternFormat, shared: &mut Shared) -> Result<(), String> {
        let extension =
            Path::new(path).extension().map(|extension| extension.to_string_lossy().to_lowercase());
        let format = match extension.as_deref() {
            _ if path.is_empty() => return Err("type a file name".into()),
            None => chosen,
            Some("txt" | "text") if chosen == PatternFormat::Text => chosen,
            Some("txt" | "text") => PatternFormat::Aligned,
            Some("ans" | "ansi") => PatternFormat::Ansi,
            Some("svg") => PatternFormat::Svg,
            Some(other) => {
                return Err(format!("a .{other} file cannot be written. Use .txt, .ans or .svg"));
            }
        };
        format.check_size(self.view.rows() * self.view.columns())?;
        let (view, palette) = (self.view.clone(), self.work.palette);
        shared.effects.push(Effect::Export(Export {
            path: path.into(),
            view,
            format,
            palette,
            overwrite: false,
        }));
        Ok(())
    }

    fn keep(&mut self, name: String, shared: &mut Shared) {
        self.work.pattern.name = name;
        shared.effects.push(Effect::KeepPattern(self.work.pattern.clone()));
        shared.effects.push(Effect::LoadPatterns);
    }

    pub(in crate::app) fn take_export_result(
        &mut self,
        export: Export,
        result: &ExportResult,
        can_ask: bool,
        shared: &mut Shared,
    ) {
        match result.warning(&export) {
            None => shared.tell(format!("Saved to {}", export.path)),
            Some(_) if *result == ExportResult::Exists && can_ask => {
                self.ask(Purpose::Overwrite(export.into()))
            }
            Some(warning) => shared.warn(warning),
        }
    }
}

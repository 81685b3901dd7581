//! The Checkerboard tab.

use std::sync::Arc;

use connect4::checkerboard::{self, Checkerboard, Error, Pattern, Recipe, Step};
use unicode_width::UnicodeWidthStr;

use super::dialog::Purpose;
use super::{App, Command, Context, Effect, Export, ExportResult, Question, Viewport, sentence};

#[derive(Clone)]
pub struct Design {
    /// The pattern in the gallery that it started from.
    pub pattern: usize,
    pub recipe: Recipe,
}

pub struct Workshop {
    pub gallery: Vec<Pattern>,
    pub design: Design,
    pub board: Arc<Checkerboard>,
    /// Worked out once for each change, so that drawing never reads the whole board.
    pub symbols: Vec<String>,
    /// The first row and column in view.
    pub scroll: (usize, usize),
    earlier: Vec<Design>,
}

impl Workshop {
    pub(super) fn new() -> Self {
        let gallery = checkerboard::gallery();
        let design = Design { pattern: 0, recipe: gallery[0].recipe.clone() };
        let board = design.recipe.build().expect("the gallery's recipes build");
        let symbols = symbols_of(&board);
        Self { gallery, design, board: board.into(), symbols, scroll: (0, 0), earlier: Vec::new() }
    }

    pub fn is_edited(&self) -> bool {
        self.design.recipe != self.gallery[self.design.pattern].recipe
    }

    /// The widest symbol and a space.
    pub fn cell_width(&self) -> usize {
        self.symbols.iter().map(|symbol| symbol.width()).fold(1, usize::max) + 1
    }

    /// How many rows and columns fit in this many lines of this width.
    pub fn cells_in(&self, height: usize, width: usize) -> (usize, usize) {
        (
            height.min(self.board.rows()),
            ((width + 1) / self.cell_width()).clamp(1, self.board.columns()),
        )
    }

    pub(super) fn scroll_by(&mut self, down: isize, right: isize, viewport: Viewport) {
        let (rows, columns) = self.cells_in(viewport.canvas_height, viewport.canvas_width);
        self.scroll = (
            self.scroll.0.saturating_add_signed(down).min(self.board.rows() - rows),
            self.scroll.1.saturating_add_signed(right).min(self.board.columns() - columns),
        );
    }

    fn show(&mut self, design: Design, board: Checkerboard) -> Design {
        self.symbols = symbols_of(&board);
        self.board = board.into();
        std::mem::replace(&mut self.design, design)
    }

    fn edit(&mut self, change: impl FnOnce(&mut Design)) -> Result<(), Error> {
        let mut design = self.design.clone();
        change(&mut design);
        if design.recipe != self.design.recipe {
            let board = design.recipe.build()?;
            let old = self.show(design, board);
            self.earlier.push(old);
        }
        Ok(())
    }

    /// Works on the board as it is, which spares a large one from being built again.
    fn add(&mut self, step: Step) -> Result<(), Error> {
        step.apply(Arc::make_mut(&mut self.board))?;
        self.symbols = symbols_of(&self.board);
        self.earlier.push(self.design.clone());
        self.design.recipe.steps.push(step);
        Ok(())
    }

    fn open_pattern(&mut self, step: isize) -> Result<(), Error> {
        let pattern =
            (self.design.pattern as isize + step).rem_euclid(self.gallery.len() as isize) as usize;
        let recipe = self.gallery[pattern].recipe.clone();
        self.scroll = (0, 0);
        self.edit(|design| *design = Design { pattern, recipe })
    }

    fn undo(&mut self) -> Result<(), Error> {
        let design = self.earlier.pop().unwrap_or_else(|| {
            // With no edit left to take back, the pattern comes apart step by step.
            let mut design = self.design.clone();
            design.recipe.steps.pop();
            design
        });
        let board = design.recipe.build()?;
        self.show(design, board);
        Ok(())
    }
}

fn symbols_of(board: &Checkerboard) -> Vec<String> {
    board.symbols().into_iter().map(String::from).collect()
}

impl App {
    pub(super) fn workshop_command(&mut self, command: Command) {
        let Some(workshop) = &mut self.workshop else { return };
        let Recipe { symbol, side, .. } = workshop.design.recipe.clone();
        let page = self.viewport.canvas_height as isize;
        let done = match command {
            Command::Symbol => return self.open_field(Purpose::Symbol, symbol),
            Command::Size => return self.open_field(Purpose::Size, side.to_string()),
            Command::Diagonal => return self.open_field(Purpose::Diagonal, "*".into()),
            Command::Overlay => return self.open_field(Purpose::OverlaySymbol, "o".into()),
            Command::Save => return self.open_field(Purpose::File, "checkerboard.txt".into()),
            Command::Next => workshop.open_pattern(1),
            Command::Previous => workshop.open_pattern(-1),
            Command::Grow => workshop.edit(|design| design.recipe.side += 1),
            Command::Shrink => workshop.edit(|design| design.recipe.side -= 1),
            Command::Reset => workshop.edit(|design| design.recipe.steps.clear()),
            Command::DoubleWidth => workshop.add(Step::DoubleWidth),
            Command::ShiftDown => workshop.add(Step::ShiftDown),
            Command::Undo => workshop.undo(),
            _ => Ok(()),
        };
        let (down, right) = match command {
            Command::Left => (0, -1),
            Command::Right => (0, 1),
            Command::Up => (-1, 0),
            Command::Down => (1, 0),
            Command::PageUp => (-page, 0),
            Command::PageDown => (page, 0),
            Command::First => (isize::MIN, isize::MIN),
            Command::Last => (isize::MAX, isize::MAX),
            _ => (0, 0),
        };
        workshop.scroll_by(down, right, self.viewport);
        if let Err(error) = done {
            self.warn(sentence(error));
        }
    }

    pub(super) fn submit_to_workshop(
        &mut self,
        purpose: &Purpose,
        text: &str,
    ) -> Result<(), String> {
        let Some(workshop) = &mut self.workshop else { return Ok(()) };
        let side =
            || text.trim().parse::<usize>().map_err(|_| "a size is a whole number from 1 to 4096");
        let done = match purpose {
            Purpose::Symbol => workshop.edit(|design| design.recipe.symbol = text.into()),
            Purpose::Size => {
                side().map(|side| workshop.edit(|design| design.recipe.side = side))?
            }
            Purpose::Diagonal => workshop.add(Step::Diagonal(text.into())),
            Purpose::OverlaySize(symbol) => workshop.add(Step::Overlay(symbol.clone(), side()?)),
            Purpose::OverlaySymbol => {
                Checkerboard::new(text, 1).map_err(sentence)?;
                let half = workshop.board.rows().div_ceil(2);
                self.open_field(Purpose::OverlaySize(text.into()), half.to_string());
                return Ok(());
            }
            Purpose::File if text.trim().is_empty() => return Err("type a file name".into()),
            Purpose::File => {
                let export = Export {
                    path: text.trim().into(),
                    board: workshop.board.clone(),
                    overwrite: false,
                };
                self.effects.push(Effect::Export(export));
                Ok(())
            }
            Purpose::Name(_) => Ok(()),
        };
        workshop.scroll_by(0, 0, self.viewport);
        done.map_err(sentence)
    }

    pub(super) fn take_export_result(&mut self, export: Export, result: ExportResult) {
        match result.warning(&export) {
            None => self.tell(format!("Saved to {}", export.path)),
            Some(_) if result == ExportResult::Exists && self.context() == Context::Workshop => {
                self.ask(Question::Overwrite(export));
            }
            Some(warning) => self.warn(warning),
        }
    }
}

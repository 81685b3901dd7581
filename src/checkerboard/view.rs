//! A recipe's cells, worked out only when they are asked for.

use std::ops::Range;

use super::{Error, MAX_STEPS, Recipe, Step, grid};

/// The place of the blank among a view's symbols.
const BLANK: u16 = 0;
/// The place of no symbol: a recipe has too few steps to reach it.
const NO_SYMBOL: u16 = u16::MAX;

#[derive(Clone, Copy, Debug)]
enum Shape {
    Diagonal,
    /// A checkerboard at the top left, which hides all that is under it.
    Square {
        side: usize,
    },
}

/// What a step paints. The shifts after it say where its rows have gone.
#[derive(Clone, Copy, Debug)]
struct Layer {
    symbol: u16,
    shape: Shape,
    /// How far it has moved down since, less than the height.
    shift: usize,
}

/// The board that a [`Recipe`] builds, in memory that does not grow with its size.
///
/// ```
/// use connect4::checkerboard::Recipe;
///
/// let view = "+ 4096, diagonal @, shift".parse::<Recipe>()?.view()?;
/// assert_eq!(view.symbols()[view.symbol_at(4095, 4094).unwrap()], "@");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct View {
    rows: usize,
    symbols: Vec<String>,
    /// The layers between one doubling and the next. The very first is the board itself, so there
    /// is always a stage, and every cell has a layer.
    stages: Vec<Vec<Layer>>,
}

impl Recipe {
    /// Checks the recipe as [`Self::build`] does, and that it has at most [`MAX_STEPS`].
    pub fn view(&self) -> Result<View, Error> {
        if self.steps.len() > MAX_STEPS {
            return Err(Error::TooManySteps);
        }
        grid::check(&self.symbol, self.side)?;
        let mut view =
            View { rows: self.side, symbols: vec![" ".into()], stages: vec![Vec::new()] };
        let mut shifts_to_come = self.steps.iter().filter(|&step| *step == Step::ShiftDown).count();
        view.paint(&self.symbol, Shape::Square { side: self.side }, shifts_to_come);
        for step in &self.steps {
            match *step {
                Step::Diagonal(ref symbol) => {
                    grid::check_symbol(symbol)?;
                    view.paint(symbol, Shape::Diagonal, shifts_to_come);
                }
                Step::Overlay(ref symbol, side) => {
                    if side > self.side {
                        let board = (view.rows, view.columns());
                        return Err(Error::OverlayTooLarge { overlay: (side, side), board });
                    }
                    grid::check(symbol, side)?;
                    view.paint(symbol, Shape::Square { side }, shifts_to_come);
                }
                Step::DoubleWidth => {
                    grid::check_size(view.rows, 2 * view.columns())?;
                    view.stages.push(Vec::new());
                }
                Step::ShiftDown => shifts_to_come -= 1,
            }
        }
        Ok(view)
    }
}

impl View {
    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn columns(&self) -> usize {
        self.rows << (self.stages.len() - 1)
    }

    /// The blank, and then the recipe's symbols in the order of their first use, hidden ones too.
    pub fn symbols(&self) -> &[String] {
        &self.symbols
    }

    /// The place in [`Self::symbols`] of a cell's symbol, or `None` outside the board.
    pub fn symbol_at(&self, row: usize, mut column: usize) -> Option<usize> {
        if row >= self.rows || column >= self.columns() {
            return None;
        }
        for (doublings, layers) in self.stages.iter().enumerate().rev() {
            // The right half of a doubled board is a copy of the left, as it was at this stage.
            let width = self.rows << doublings;
            if column >= width {
                column -= width;
            }
            for layer in layers.iter().rev() {
                let (row, span) = self.place(layer, row);
                if span.contains(&column) {
                    return Some(layer.cell(row, column).into());
                }
            }
        }
        None
    }

    /// Replaces `cells` with a whole row of such places, which is far quicker than asking for each.
    pub fn fill_row(&self, row: usize, cells: &mut Vec<u16>) {
        cells.clear();
        for layers in &self.stages {
            if cells.is_empty() {
                cells.resize(self.rows, BLANK);
            } else {
                cells.extend_from_within(..);
            }
            // What a later overlay covers need not be painted.
            let mut covered = 0;
            let mut visible = Vec::new();
            for layer in layers.iter().rev() {
                let (row, span) = self.place(layer, row % self.rows);
                let uncovered = span.start.max(covered)..span.end;
                if !uncovered.is_empty() {
                    visible.push((layer, row, uncovered));
                }
                if let Shape::Square { .. } = layer.shape {
                    covered = covered.max(span.end);
                }
            }
            for (layer, row, span) in visible.into_iter().rev() {
                let pair = [layer.cell(row, span.start), layer.cell(row, span.start + 1)];
                let (pairs, rest) = cells[span].as_chunks_mut();
                pairs.fill(pair);
                rest.fill(pair[0]);
            }
        }
    }

    /// The row that this one was when the layer was painted, and the columns that it painted there.
    fn place(&self, layer: &Layer, row: usize) -> (usize, Range<usize>) {
        let painted_row =
            if row >= layer.shift { row - layer.shift } else { row + self.rows - layer.shift };
        let span = match layer.shape {
            Shape::Diagonal => painted_row..painted_row + 1,
            Shape::Square { side } if painted_row < side => 0..side,
            Shape::Square { .. } => 0..0,
        };
        (painted_row, span)
    }

    fn paint(&mut self, symbol: &str, shape: Shape, shifts_to_come: usize) {
        let symbol = grid::intern(&mut self.symbols, symbol) as u16;
        let stage = self.stages.last_mut().expect("there is always a stage");
        stage.push(Layer { symbol, shape, shift: shifts_to_come % self.rows });
    }
}

impl Layer {
    fn cell(&self, row: usize, column: usize) -> u16 {
        if (row + column).is_multiple_of(2) { self.symbol } else { BLANK }
    }
}

/// Two views are equal if every cell is, however their recipes differ.
impl PartialEq for View {
    fn eq(&self, other: &Self) -> bool {
        if (self.rows, self.columns()) != (other.rows, other.columns()) {
            return false;
        }
        // With the same numbers for the same symbols, rows compare as plain memory.
        let mut other = other.clone();
        for layer in other.stages.iter_mut().flatten() {
            let symbol = &other.symbols[usize::from(layer.symbol)];
            layer.symbol = match self.symbols.iter().position(|own| own == symbol) {
                Some(place) => place as u16,
                None => NO_SYMBOL,
            };
        }
        let mut mine = Vec::new();
        let mut theirs = Vec::new();
        for row in 0..self.rows {
            self.fill_row(row, &mut mine);
            other.fill_row(row, &mut theirs);
            if mine != theirs {
                return false;
            }
        }
        true
    }
}

//! A recipe's cells, worked out only when they are asked for.

use std::ops::Range;

use super::{Error, MAX_STEPS, Recipe, Step, grid};

/// What a step paints. The shifts after it say where its rows have gone.
#[derive(Clone, Copy, Debug)]
struct Layer {
    symbol: u16,
    /// The side of an overlay. Without one it is a diagonal.
    side: Option<usize>,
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
    /// The layers between one doubling and the next. The very first is the board itself.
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
        let mut shifts = self.steps.iter().filter(|&step| *step == Step::ShiftDown).count();
        view.paint(&self.symbol, Some(self.side), shifts);
        for step in &self.steps {
            match *step {
                Step::Diagonal(ref symbol) => {
                    grid::check(symbol, 1).map(|()| view.paint(symbol, None, shifts))?
                }
                Step::Overlay(_, side) if side > self.side => {
                    let (overlay, board) = ((side, side), (view.rows, view.columns()));
                    return Err(Error::OverlayTooLarge { overlay, board });
                }
                Step::Overlay(ref symbol, side) => {
                    grid::check(symbol, side).map(|()| view.paint(symbol, Some(side), shifts))?;
                }
                Step::DoubleWidth => {
                    grid::check_size(view.rows, 2 * view.columns())?;
                    view.stages.push(Vec::new());
                }
                Step::ShiftDown => shifts -= 1,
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
        (row < self.rows && column < self.columns()).then_some(())?;
        for (doublings, layers) in self.stages.iter().enumerate().rev() {
            let width = self.rows << doublings;
            column -= if column >= width { width } else { 0 };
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
            match cells.len() {
                0 => cells.resize(self.rows, 0),
                _ => cells.extend_from_within(..),
            }
            // What a later overlay covers need not be painted.
            let mut covered = 0;
            let mut visible = Vec::new();
            for layer in layers.iter().rev() {
                let (row, span) = self.place(layer, row % self.rows);
                visible.push((layer, row, span.start.max(covered)..span.end));
                covered = if layer.side.is_some() { covered.max(span.end) } else { covered };
            }
            for (layer, row, span) in
                visible.into_iter().rev().filter(|(.., span)| !span.is_empty())
            {
                let pair = [layer.cell(row, span.start), layer.cell(row, span.start + 1)];
                let (pairs, rest) = cells[span].as_chunks_mut();
                pairs.fill(pair);
                rest.fill(pair[0]);
            }
        }
    }

    /// The row that this one was when the layer was painted, and the columns that it painted there.
    fn place(&self, layer: &Layer, row: usize) -> (usize, Range<usize>) {
        let then =
            if row >= layer.shift { row - layer.shift } else { row + self.rows - layer.shift };
        (then, layer.side.map_or(then..then + 1, |side| 0..if then < side { side } else { 0 }))
    }

    fn paint(&mut self, symbol: &str, side: Option<usize>, shifts: usize) {
        let known = self.symbols.iter().position(|known| known == symbol);
        let layer = Layer {
            symbol: known.unwrap_or(self.symbols.len()) as u16,
            side,
            shift: shifts % self.rows,
        };
        self.symbols.extend(known.is_none().then(|| symbol.into()));
        self.stages.last_mut().into_iter().for_each(|stage| stage.push(layer));
    }
}

impl Layer {
    fn cell(&self, row: usize, column: usize) -> u16 {
        if (row + column).is_multiple_of(2) { self.symbol } else { 0 }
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
            let own = self
                .symbols
                .iter()
                .position(|own| *own == other.symbols[usize::from(layer.symbol)]);
            layer.symbol = own.map_or(u16::MAX, |own| own as u16);
        }
        let (mut mine, mut theirs) = (Vec::new(), Vec::new());
        (0..self.rows).all(|row| {
            self.fill_row(row, &mut mine);
            other.fill_row(row, &mut theirs);
            mine == theirs
        })
    }
}

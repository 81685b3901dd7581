use std::fmt;

use super::{Error, MAX_CELLS, MAX_SYMBOL_BYTES};
use crate::support::text;

/// An index into the board's symbols.
type Cell = u32;
const BLANK: Cell = 0;

/// A grid of strings. It displays as every cell followed by a space, and every row by a newline.
///
/// ```
/// use connect4::checkerboard::Checkerboard;
///
/// let mut board = Checkerboard::with_symbol("!")?;
/// board.insert_diagonal("&")?;
/// board.double_width()?;
/// board.overlay(&Checkerboard::new("[]", 2)?)?;
/// assert_eq!((board.rows(), board.columns()), (8, 16));
/// assert_eq!(board.symbols(), ["!", "&", "[]"]);
/// assert_eq!(board.element(8, 0), None);
/// # Ok::<(), connect4::checkerboard::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checkerboard {
    /// At least 1, and never less than the rows.
    columns: usize,
    /// Whole rows, the top one first.
    cells: Vec<Cell>,
    /// The blank comes first. No symbol is here twice, and one that is painted over stays.
    symbols: Vec<String>,
}

impl Checkerboard {
    /// The side of a board made from a symbol alone.
    pub const DEFAULT_SIDE: usize = 8;

    /// A square board with the symbol wherever row and column sum to an even number, and a space
    /// elsewhere.
    pub fn new(symbol: &str, side: usize) -> Result<Self, Error> {
        check(symbol, side)?;
        let mut cells = Vec::with_capacity(side * side);
        for row in 0..side {
            cells.extend((0..side).map(|column| Cell::from((row + column) % 2 == 0)));
        }
        Ok(Self { columns: side, cells, symbols: vec![" ".into(), symbol.into()] })
    }

    /// An 8 x 8 board.
    pub fn with_symbol(symbol: &str) -> Result<Self, Error> {
        Self::new(symbol, Self::DEFAULT_SIDE)
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    /// The width.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The cell at a place counted from 0, or `None` outside the board.
    pub fn element(&self, row: usize, column: usize) -> Option<&str> {
        if row >= self.rows() || column >= self.columns {
            return None;
        }
        Some(self.text(self.cells[row * self.columns + column]))
    }

    /// The symbols now on the board, oldest first, without the blank. This reads every cell.
    pub fn symbols(&self) -> Vec<&str> {
        let mut present = vec![false; self.symbols.len()];
        for &cell in &self.cells {
            present[cell as usize] = true;
        }
        present[BLANK as usize] = false;
        let mut symbols = Vec::new();
        for (symbol, is_present) in self.symbols.iter().zip(present) {
            if is_present {
                symbols.push(symbol.as_str());
            }
        }
        symbols
    }

    /// Sets each cell whose row and column are equal.
    pub fn insert_diagonal(&mut self, symbol: &str) -> Result<(), Error> {
        check_symbol(symbol)?;
        let cell = self.intern(symbol);
        // A board is never taller than it is wide.
        for old in self.cells.iter_mut().step_by(self.columns + 1) {
            *old = cell;
        }
        Ok(())
    }

    /// Repeats each row once more.
    pub fn double_width(&mut self) -> Result<(), Error> {
        check_size(self.rows(), self.columns * 2)?;
        let rows: Vec<_> = self.cells.chunks(self.columns).flat_map(|row| [row, row]).collect();
        self.cells = rows.concat();
        self.columns *= 2;
        Ok(())
    }

    /// Copies all of `other`, blanks too, to the top left.
    pub fn overlay(&mut self, other: &Self) -> Result<(), Error> {
        self.check_fit(other.rows(), other.columns)?;
        let own: Vec<_> = other.symbols.iter().map(|symbol| self.intern(symbol)).collect();
        let rows = self.cells.chunks_mut(self.columns).zip(other.cells.chunks(other.columns));
        for (below, above) in rows {
            for (old, &new) in below.iter_mut().zip(above) {
                *old = own[new as usize];
            }
        }
        Ok(())
    }

    /// Moves each row down by one. The last becomes the first.
    pub fn shift_down(&mut self) {
        self.cells.rotate_right(self.columns);
    }

    pub(super) fn check_fit(&self, rows: usize, columns: usize) -> Result<(), Error> {
        if rows > self.rows() || columns > self.columns {
            let board = (self.rows(), self.columns);
            return Err(Error::OverlayTooLarge { overlay: (rows, columns), board });
        }
        Ok(())
    }

    fn text(&self, cell: Cell) -> &str {
        &self.symbols[cell as usize]
    }

    fn intern(&mut self, symbol: &str) -> Cell {
        intern(&mut self.symbols, symbol) as Cell
    }
}

impl PartialEq for Checkerboard {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.cells.iter().zip(&other.cells);
        (self.rows(), self.columns) == (other.rows(), other.columns)
            && pairs.all(|(&mine, &theirs)| self.text(mine) == other.text(theirs))
    }
}

impl Eq for Checkerboard {}

impl fmt::Display for Checkerboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.cells.chunks(self.columns) {
            for &cell in row {
                f.write_str(self.text(cell))?;
                f.write_str(" ")?;
            }
            f.write_str("\n")?;
        }
        Ok(())
    }
}

/// The place of a symbol in the list, which gains it if it is new.
pub(super) fn intern(symbols: &mut Vec<String>, symbol: &str) -> usize {
    if let Some(place) = symbols.iter().position(|known| known == symbol) {
        return place;
    }
    symbols.push(symbol.into());
    symbols.len() - 1
}

/// Whether a square board of this symbol and side may be made.
pub(super) fn check(symbol: &str, side: usize) -> Result<(), Error> {
    check_symbol(symbol)?;
    check_size(side, side)
}

pub(super) fn check_size(rows: usize, columns: usize) -> Result<(), Error> {
    match rows.checked_mul(columns) {
        Some(1..=MAX_CELLS) => Ok(()),
        _ => Err(Error::Size { rows, columns }),
    }
}

pub(super) fn check_symbol(symbol: &str) -> Result<(), Error> {
    if !(1..=MAX_SYMBOL_BYTES).contains(&symbol.len()) {
        Err(Error::SymbolLength(symbol.len()))
    } else if let Some(control) = symbol.chars().find(|&c| text::is_control(c)) {
        Err(Error::ControlCharacter(control))
    } else if !text::leaves_a_mark(symbol) {
        Err(Error::Invisible)
    } else {
        Ok(())
    }
}

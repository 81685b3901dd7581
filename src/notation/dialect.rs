use std::str::FromStr;

use super::characters::{BLANK, is_punctuation, normalize};
use crate::rules::{Disc, EMPTY, Rules};
use crate::support::text;

/// So many cells look like a row on any board, however wide.
const CELLS_LIKE_A_ROW: usize = 5;

/// What a text cannot say for itself. By default Red moves first, and squares are `R`, `Y` and `.`.
///
/// ```
/// use connect4::notation::{Dialect, read_game};
/// use connect4::rules::Disc;
///
/// let dialect = Dialect::default().first(Disc::Yellow).symbols("XO-".parse()?);
/// let text = "-------/-------/-------/-------/-------/---O---";
/// assert_eq!(read_game(text.as_bytes(), dialect)?.next_player(), Some(Disc::Red));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Dialect {
    pub(super) first: Disc,
    pub(super) symbols: Symbols,
    pub(super) rules: Rules,
    pub(super) is_zero_based: bool,
}

impl Default for Dialect {
    fn default() -> Self {
        Self {
            first: Disc::Red,
            symbols: Symbols::default(),
            rules: Rules::CLASSIC,
            is_zero_based: false,
        }
    }
}

impl From<Disc> for Dialect {
    fn from(first: Disc) -> Self {
        Self::default().first(first)
    }
}

impl Dialect {
    /// Who moved first, unless a move list says so itself.
    pub fn first(self, first: Disc) -> Self {
        Self { first, ..self }
    }

    /// The characters of the squares.
    pub fn symbols(self, symbols: Symbols) -> Self {
        Self { symbols, ..self }
    }

    /// The size of the board and what wins on it, unless a move list says so itself.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Whether the digits of a move list count the columns from 0.
    pub fn zero_based(self, is_zero_based: bool) -> Self {
        Self { is_zero_based, ..self }
    }

    /// Fewer cells than this are more likely words than a damaged row.
    pub(super) fn shortest_row(self) -> usize {
        self.rules.columns().min(CELLS_LIKE_A_ROW)
    }

    /// The digit of the leftmost column.
    pub(super) fn first_number(self) -> usize {
        if self.is_zero_based { 0 } else { 1 }
    }

    /// Whether there is a column 10, which a list of digits writes as `0`.
    pub(super) fn has_column_ten(self) -> bool {
        self.rules.columns() == 10 && !self.is_zero_based
    }
}

/// The characters for a red disc, a yellow disc and an empty square, parsed from text like `XO.`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbols(
    /// All three differ, and none is punctuation or a control character.
    [char; 3],
);

/// Why a text does not name [`Symbols`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SymbolsError {
    /// There are not three different characters.
    #[error("give three different characters: red, yellow and empty, as in XO.")]
    NotThree,
    /// This character has another meaning in a board.
    #[error("{0:?} separates or frames cells, so it cannot also be a square")]
    Reserved(char),
}

const STANDARD: [char; 3] = [Disc::Red.to_char(), Disc::Yellow.to_char(), EMPTY];

impl Default for Symbols {
    fn default() -> Self {
        Self(STANDARD)
    }
}

impl FromStr for Symbols {
    type Err = SymbolsError;

    fn from_str(text: &str) -> Result<Self, SymbolsError> {
        let characters: Vec<_> = normalize(text).chars().collect();
        for &character in &characters {
            if is_punctuation(character) || text::is_control(character) {
                return Err(SymbolsError::Reserved(character));
            }
        }
        match characters[..] {
            [red, yellow, empty] if red != yellow && red != empty && yellow != empty => {
                Ok(Self([red, yellow, empty]))
            }
            _ => Err(SymbolsError::NotThree),
        }
    }
}

impl std::fmt::Display for Symbols {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&String::from_iter(self.0))
    }
}

impl Symbols {
    /// The characters of a red disc and of a yellow one.
    pub fn discs(self) -> [char; 2] {
        let [red, yellow, _] = self.0;
        [red, yellow]
    }

    /// The same characters, with red and yellow exchanged.
    #[must_use]
    pub fn swapped(self) -> Self {
        let [red, yellow, empty] = self.0;
        Self([yellow, red, empty])
    }

    /// `R`, `Y` or `.` for a cell, if it is one of these symbols or blank.
    pub(super) fn translate(self, cell: char) -> Option<char> {
        match self.0.iter().position(|&symbol| symbol == cell) {
            Some(index) => Some(STANDARD[index]),
            None if cell == BLANK => Some(EMPTY),
            None => None,
        }
    }

    pub(super) fn contains(self, cell: char) -> bool {
        self.0.contains(&cell)
    }

    /// Whether the cell is a symbol, in either case.
    pub(super) fn resembles(self, cell: char) -> bool {
        self.0.iter().any(|symbol| symbol.eq_ignore_ascii_case(&cell))
    }

    pub(super) fn empty(self) -> char {
        let [_, _, empty] = self.0;
        empty
    }
}

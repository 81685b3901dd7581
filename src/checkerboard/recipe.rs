use std::fmt;

use super::{Checkerboard, Error, grid};

/// One operation on a [`Checkerboard`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// [`Checkerboard::insert_diagonal`] with this symbol.
    Diagonal(String),
    /// [`Checkerboard::double_width`].
    DoubleWidth,
    /// [`Checkerboard::overlay`] with a new board of this symbol and side.
    Overlay(String, usize),
    /// [`Checkerboard::shift_down`].
    ShiftDown,
}

impl Step {
    /// Performs the operation.
    pub fn apply(&self, board: &mut Checkerboard) -> Result<(), Error> {
        match self {
            Self::Diagonal(symbol) => board.insert_diagonal(symbol),
            Self::DoubleWidth => board.double_width(),
            Self::Overlay(symbol, side) => {
                board.check_fit(*side, *side)?;
                board.overlay(&Checkerboard::new(symbol, *side)?)
            }
            Self::ShiftDown => {
                board.shift_down();
                Ok(())
            }
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Diagonal(symbol) => write!(f, "diagonal {symbol}"),
            Self::DoubleWidth => f.write_str("double width"),
            Self::Overlay(symbol, side) => write!(f, "overlay {symbol} at {side}"),
            Self::ShiftDown => f.write_str("shift down"),
        }
    }
}

/// A square board and the operations that follow.
///
/// ```
/// use connect4::checkerboard::{Recipe, Step};
///
/// let recipe = Recipe { symbol: "+".into(), side: 10, steps: vec![Step::DoubleWidth] };
/// assert_eq!(recipe.build()?.columns(), 20);
/// # Ok::<(), connect4::checkerboard::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// The symbol of the first board.
    pub symbol: String,
    /// The side of the first board.
    pub side: usize,
    /// What is done to it, in order.
    pub steps: Vec<Step>,
}

impl Recipe {
    /// Makes the board.
    pub fn build(&self) -> Result<Checkerboard, Error> {
        // Refuse a bad overlay before the board under it is allocated.
        grid::check(&self.symbol, self.side)?;
        for step in &self.steps {
            if let Step::Overlay(symbol, side) = step {
                grid::check(symbol, *side)?;
                if *side > self.side {
                    return Err(Error::OverlayTooLarge {
                        overlay: (*side, *side),
                        board: (self.side, self.side),
                    });
                }
            }
        }
        let mut board = Checkerboard::new(&self.symbol, self.side)?;
        for step in &self.steps {
            step.apply(&mut board)?;
        }
        Ok(board)
    }
}

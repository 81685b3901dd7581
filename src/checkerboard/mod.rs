//! Checkerboard patterns of text, and the recipes that build them.
//!
//! ```
//! use connect4::checkerboard::Checkerboard;
//!
//! let mut board = Checkerboard::new("$", 2)?;
//! assert_eq!(board.to_string(), "$   \n  $ \n");
//! board.shift_down();
//! assert_eq!(board.element(0, 1), Some("$"));
//! # Ok::<(), connect4::checkerboard::Error>(())
//! ```

mod gallery;
mod grid;
mod recipe;
mod view;
mod written;

pub use gallery::{Pattern, gallery, rotating_digits};
pub use grid::Checkerboard;
pub use recipe::{Recipe, Step};
pub use view::View;
pub use written::RecipeError;

/// The most cells that a board may have.
pub const MAX_CELLS: usize = 1 << 24;
/// The most bytes that a symbol may have.
pub const MAX_SYMBOL_BYTES: usize = 64;
/// The most steps of a recipe that is read from text, or viewed.
pub const MAX_STEPS: usize = 256;

/// Why an operation was refused. The board is unchanged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board would have no cells, or more than [`MAX_CELLS`].
    #[error("a board has 1 to {MAX_CELLS} cells, and {rows} x {columns} is outside that")]
    Size {
        /// The height asked for.
        rows: usize,
        /// The width asked for.
        columns: usize,
    },
    /// The symbol has this many bytes: none, or more than [`MAX_SYMBOL_BYTES`].
    #[error("a symbol has 1 to {MAX_SYMBOL_BYTES} bytes, and this one has {0}")]
    SymbolLength(usize),
    /// The symbol holds this control character.
    #[error("a symbol cannot hold the control character {}", .0.escape_default())]
    ControlCharacter(char),
    /// The symbol would show nothing.
    #[error("a symbol must be visible")]
    Invisible,
    /// The overlay is taller or wider than the board.
    #[error("a {} x {} overlay does not fit on a {} x {} board", overlay.0, overlay.1, board.0, board.1)]
    OverlayTooLarge {
        /// The overlay's rows and columns.
        overlay: (usize, usize),
        /// The board's rows and columns.
        board: (usize, usize),
    },
    /// The recipe has more than [`MAX_STEPS`].
    #[error("a recipe has at most {MAX_STEPS} steps")]
    TooManySteps,
}

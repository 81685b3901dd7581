//! The forms that programs and data sets print, one file each. A form gives `None` for a line that
//! is not its own.

pub mod fen;
pub mod foreign;
pub mod json;
pub mod list;
pub mod numbered;
pub mod numbers;
pub mod pgn;
pub mod scored;
pub mod squares;
pub mod table;
pub mod uci;

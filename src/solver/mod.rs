//! A perfect solver: the exact value of any position, and of each move in it.
//!
//! ```
//! use connect4::rules::{Disc, Game};
//! use connect4::solver::{Cancel, Solver};
//!
//! let mut solver = Solver::default();
//! let columns = solver.columns(&Game::new(Disc::Red), &Cancel::new(), |_, _| ())?;
//! assert_eq!(columns.map(|score| score.unwrap().points()), [-2, -1, 0, 1, 0, -1, -2]);
//! # Ok::<(), connect4::solver::SolveError>(())
//! ```

// Shifts bind more tightly than `&` and `|`; brackets for that would bury the bitboard formulas.
#![allow(clippy::precedence)]

mod book;
mod bounds;
mod builder;
mod checkpoint;
mod children;
mod lanes;
mod options;
mod ordering;
mod pairing;
mod patterns;
mod position;
mod score;
mod search;
mod table;
mod team;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use builder::BookBuilder;
pub use options::Options;
pub use score::{Score, Verdict};

use crate::rules::{COLUMNS, Column, Game, Outcome, variant};
use book::Book;
use bounds::Bounds;
use position::{Position, win_now};
use search::{Context, Stopped};
use table::Table;

/// The score of each move by column, with `None` where there is no move.
pub type ColumnScores = [Option<Score>; COLUMNS];

/// Why the solver gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// [`Cancel::cancel`] was called. The solver can be used again.
    #[error("the search was cancelled")]
    Cancelled,
    /// The system refused the memory for the table.
    #[error("there is no memory for the solver's table")]
    OutOfMemory(#[source] std::io::Error),
    /// The game is PopOut.
    #[error(
        "PopOut cannot be solved exactly: its boards can repeat, so a game has no last disc to score by"
    )]
    PopOut,
    /// The game is not classic.
    #[error("only the classic board can be solved exactly")]
    NotClassic,
}

/// Stops a search from another thread. Clones share one flag, which stays set.
///
/// ```
/// let cancel = connect4::solver::Cancel::new();
/// cancel.clone().cancel();
/// assert!(cancel.is_cancelled());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every search that was given this flag end with [`SolveError::Cancelled`].
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether the flag is set.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Solves positions, and remembers its work from one to the next.
///
/// It allocates its table when a search first needs it.
#[derive(Debug, Default)]
pub struct Solver {
    options: Options,
    table: Option<Table>,
    nodes: u64,
}

impl Solver {
    /// A solver with these options.
    pub fn new(options: Options) -> Self {
        Self { options, table: None, nodes: 0 }
    }

    /// The exact score for the player whose turn it is, or would be if the game were not over.
    pub fn score(&mut self, game: &Game, cancel: &Cancel) -> Result<Score, SolveError> {
        Ok(Score::new(self.points(game, Bounds::UNKNOWN, cancel)?, game))
    }

    /// Win, draw or loss alone, which is quicker than [`Self::score`].
    pub fn verdict(&mut self, game: &Game, cancel: &Cancel) -> Result<Verdict, SolveError> {
        Ok(Verdict::of(self.points(game, Bounds { lower: -1, upper: 1 }, cancel)?))
    }

    /// The score of every move, for the player who makes it. `report` gets each one as soon as it
    /// is known, from the middle outwards.
    pub fn columns(
        &mut self,
        game: &Game,
        cancel: &Cancel,
        mut report: impl FnMut(Column, Score),
    ) -> Result<ColumnScores, SolveError> {
        let mut scores = [None; COLUMNS];
        let mut next = game.clone();
        for column in Column::CENTER_FIRST {
            if next.play(column).is_ok() {
                let score = Score::new(-self.points(&next, Bounds::UNKNOWN, cancel)?, game);
                next.undo();
                scores[column.index()] = Some(score);
                report(column, score);
            }
        }
        Ok(scores)
    }

    /// As [`Score::points`], for a game under any rules but PopOut.
    pub fn variant_points(
        &mut self,
        game: &variant::Game,
        cancel: &Cancel,
    ) -> Result<i32, SolveError> {
        self.points(&game.to_classic().ok_or(SolveError::NotClassic)?, Bounds::UNKNOWN, cancel)
    }

    /// As [`Self::verdict`], for a game under any rules but PopOut.
    pub fn variant_verdict(
        &mut self,
        game: &variant::Game,
        cancel: &Cancel,
    ) -> Result<Verdict, SolveError> {
        self.verdict(&game.to_classic().ok_or(SolveError::NotClassic)?, cancel)
    }

    /// Forgets all earlier work, and keeps the table's memory.
    pub fn clear(&mut self) {
        self.table.iter_mut().for_each(Table::clear);
    }

    /// The positions searched so far. With one thread the count is repeatable.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The score, clamped to `window`.
    fn points(&mut self, game: &Game, window: Bounds, cancel: &Cancel) -> Result<i32, SolveError> {
        if cancel.is_cancelled() {
            return Err(SolveError::Cancelled);
        }
        let position = Position::of(game);
        let book = Book::embedded().filter(|_| self.options.book);
        let known = match (game.outcome(), book) {
            (Some(Outcome::Win(_)), _) => Bounds::exactly(-win_now(position.discs - 1)),
            (Some(Outcome::Draw), _) => Bounds::exactly(0),
            (None, Some(book)) if position.discs <= Book::MAX_DISCS => {
                position.bounds().and(book.get(position.key()))
            }
            (None, _) => position.bounds(),
        };
        let [lower, upper] =
            [known.lower, known.upper].map(|n| n.clamp(window.lower, window.upper));
        if lower == upper {
            return Ok(lower);
        }

        let table = match &mut self.table {
            Some(table) => table,
            none => {
                none.insert(Table::new(self.options.table_bytes).map_err(SolveError::OutOfMemory)?)
            }
        };
        table.grow_older();
        let context = Context { table, book, expand: self.options.expand(), cancel };
        let (points, nodes) =
            team::solve(context, self.options.threads, &position, Bounds { lower, upper });
        self.nodes += nodes;
        points.map_err(|Stopped| SolveError::Cancelled)
    }
}

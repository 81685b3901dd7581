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
mod cpu;
mod forced;
mod geometry;
mod lanes;
mod local_table;
mod near;
mod options;
mod ordering;
mod pages;
mod patterns;
mod pop_out;
mod position;
mod score;
mod search;
mod strategies;
mod table;
mod tables;
mod team;
#[cfg(test)]
mod tests;
mod weights;
mod wide_table;
mod word;
mod workspace;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

#[doc(hidden)]
pub use builder::BookBuilder;
pub use forced::{ForcedWin, MAX_PLIES};
pub use options::Options;
pub use score::{ColumnScores, Score, Verdict};
#[doc(hidden)]
pub use weights::Weights;

use crate::rules::{Game, Move, Outcome};
use bounds::Bounds;
use forced::Proof;
use position::win_now;
use workspace::{Question, Workspace};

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
    /// The game is PopOut, for which there is [`Solver::quickest_win`].
    #[error(
        "PopOut cannot be solved exactly: its boards can repeat, so a game has no last disc to score by"
    )]
    PopOut,
    /// The search reached the limit set with [`Solver::limit_nodes`].
    #[error("the search reached its limit before it had a proof")]
    NodeLimit,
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

/// Counts a solver's nodes while it searches, for another thread to watch.
///
/// ```
/// let solver = connect4::solver::Solver::default();
/// assert_eq!(solver.progress().nodes(), solver.nodes());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<AtomicU64>);

impl Progress {
    /// The positions searched so far.
    pub fn nodes(&self) -> u64 {
        self.0.load(Relaxed)
    }

    fn add(&self, nodes: u64) {
        self.0.fetch_add(nodes, Relaxed);
    }
}

/// Solves positions, and remembers its work from one to the next.
///
/// It allocates its table when a search first needs it, and starts afresh when the rules change.
#[derive(Debug, Default)]
pub struct Solver {
    options: Options,
    workspace: Option<Workspace>,
    progress: Progress,
    /// The count of nodes at which searches give up.
    last_node: Option<u64>,
}

impl Solver {
    /// A solver with these options.
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// The exact score for the player whose turn it is, or would be if the game were not over.
    /// PopOut has none.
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
        mut report: impl FnMut(Move, Score),
    ) -> Result<ColumnScores, SolveError> {
        let mut scores = vec![None; game.rules().columns()];
        for step in game.rules().center_first().map(Move::drop) {
            if let Ok(next) = game.after(step) {
                let score = Score::new(-self.points(&next, Bounds::UNKNOWN, cancel)?, game);
                scores[step.column()] = Some(score);
                report(step, score);
            }
        }
        Ok(ColumnScores(scores))
    }

    /// Forgets all earlier work, and keeps the table's memory.
    pub fn clear(&mut self) {
        if let Some(workspace) = &mut self.workspace {
            workspace.clear();
        }
    }

    /// The positions searched so far. With one thread the count is repeatable.
    pub fn nodes(&self) -> u64 {
        self.progress.nodes()
    }

    /// A live view of [`Self::nodes`].
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// Lets all searches from now on take about this many nodes together. After that, those that
    /// need a search end with [`SolveError::NodeLimit`]. `None` lifts the limit.
    pub fn limit_nodes(&mut self, nodes: Option<u64>) {
        self.last_node = nodes.map(|nodes| nodes.saturating_add(self.nodes()));
    }

    /// The score, clamped to `window`.
    fn points(&mut self, game: &Game, window: Bounds, cancel: &Cancel) -> Result<i32, SolveError> {
        let rules = game.rules();
        if rules.pop_out() {
            return Err(SolveError::PopOut);
        }
        if cancel.is_cancelled() {
            return Err(SolveError::Cancelled);
        }
        match game.outcome() {
            Some(Outcome::Draw) => return Ok(0),
            Some(Outcome::Win(_)) => {
                // The opponent won with the last disc, when one more square was empty.
                let lost = -win_now(game.board().empty().len() as i32 + 1);
                return Ok(lost.max(window.lower));
            }
            None => {}
        }
        let (workspace, question) = self.pose(game, cancel);
        workspace.answer(&question, window)
    }

    fn pose<'a>(
        &'a mut self,
        game: &'a Game,
        cancel: &'a Cancel,
    ) -> (&'a mut Workspace, Question<'a>) {
        let budget = self.last_node.map_or(u64::MAX, |last| last.saturating_sub(self.nodes()));
        let Self { options, workspace, progress, .. } = self;
        if workspace.as_ref().is_some_and(|old| old.rules != game.rules()) {
            *workspace = None;
        }
        let workspace = workspace.get_or_insert_with(|| Workspace::new(game.rules(), options));
        (workspace, Question { game, options, cancel, progress, budget })
    }
}

//! `connect4::solver`.

use std::error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::path::PathBuf;

use connect4::rules::variant::{self, Rules};
use connect4::rules::{Column, Disc, Game};
use connect4::solver::{
    BookBuilder, Cancel, ColumnScores, Options, Progress, Score, SolveError, Solver, Verdict,
    Weights,
};

use crate::AutoTraits;

#[test]
fn free_items() {
    let _: fn(ColumnScores) -> [Option<Score>; 7] = std::convert::identity;
}

#[test]
fn book_builder() {
    implements!(BookBuilder: Clone + Debug + AutoTraits);

    fn _new(checkpoint: impl Into<PathBuf>, discs: u8, options: Options) -> BookBuilder {
        BookBuilder::new(checkpoint, discs, options)
    }

    fn _build(
        book_builder: &BookBuilder,
        output: impl Into<PathBuf>,
        cancel: &Cancel,
        progress: impl FnMut(usize, usize),
    ) -> io::Result<()> {
        BookBuilder::build(book_builder, output, cancel, progress)
    }
}

#[test]
fn options() {
    implements!(Options: Clone + Copy + Debug + Default + AutoTraits);

    const _: usize = Options::MAX_THREADS;
    let _: fn(Options, usize) -> Options = Options::table_bytes;
    let _: fn(Options, usize) -> Options = Options::threads;
    let _: fn(Options, bool) -> Options = Options::book;
    let _: fn(Options, bool) -> Options = Options::vectors;
    let _: fn(Options, Weights) -> Options = Options::weights;
}

#[test]
fn score() {
    implements!(Score: Clone + Copy + Debug + Eq + Hash + Display + AutoTraits);

    let _: fn(Score) -> i32 = Score::points;
    let _: fn(Score) -> Disc = Score::player;
    let _: fn(Score) -> Verdict = Score::verdict;
    let _: fn(Score) -> Option<Disc> = Score::winner;
    let _: fn(Score) -> Option<usize> = Score::moves_to_win;
}

#[test]
fn verdict() {
    implements!(Verdict: Clone + Copy + Debug + Eq + Ord + Hash + AutoTraits);

    const _: Verdict = Verdict::Loss;
    const _: Verdict = Verdict::Draw;
    const _: Verdict = Verdict::Win;

    fn _is_exhaustive(value: Verdict) {
        match value {
            Verdict::Loss | Verdict::Draw | Verdict::Win => {}
        }
    }

    const_fn!(Verdict::sign(verdict: Verdict) -> i32);
}

#[test]
fn weights() {
    implements!(Weights: Clone + Copy + Debug + Eq + AutoTraits);

    let _: fn(Rules) -> Weights = Weights::tuned_for;
    let _: fn(&mut Weights) -> &mut [[i16; 4]] = Weights::terms_mut;
}

#[test]
fn solve_error() {
    implements!(SolveError: Send + Sync + Unpin + Debug + error::Error + Display);

    const _: SolveError = SolveError::Cancelled;
    let _: fn(io::Error) -> SolveError = SolveError::OutOfMemory;
    const _: SolveError = SolveError::PopOut;
    const _: SolveError = SolveError::NodeLimit;
}

#[test]
fn cancel() {
    implements!(Cancel: Clone + Debug + Default + AutoTraits);

    let _: fn() -> Cancel = Cancel::new;
    let _: fn(&Cancel) = Cancel::cancel;
    let _: fn(&Cancel) -> bool = Cancel::is_cancelled;
}

#[test]
fn progress() {
    implements!(Progress: Clone + Debug + Default + AutoTraits);

    let _: fn(&Progress) -> u64 = Progress::nodes;
}

#[test]
fn solver() {
    implements!(Solver: Debug + Default + AutoTraits);

    let _: fn(Options) -> Solver = Solver::new;
    let _: fn(&mut Solver, &Game, &Cancel) -> Result<Score, SolveError> = Solver::score;
    let _: fn(&mut Solver, &Game, &Cancel) -> Result<Verdict, SolveError> = Solver::verdict;
    let _: fn(&mut Solver, &variant::Game, &Cancel) -> Result<i32, SolveError> =
        Solver::variant_points;
    let _: fn(&mut Solver, &variant::Game, &Cancel) -> Result<Verdict, SolveError> =
        Solver::variant_verdict;
    let _: fn(&mut Solver) = Solver::clear;
    let _: fn(&Solver) -> u64 = Solver::nodes;
    let _: fn(&Solver) -> Progress = Solver::progress;
    let _: fn(&mut Solver, Option<u64>) = Solver::limit_nodes;

    fn _columns(
        solver: &mut Solver,
        game: &Game,
        cancel: &Cancel,
        report: impl FnMut(Column, Score),
    ) -> Result<ColumnScores, SolveError> {
        Solver::columns(solver, game, cancel, report)
    }
}

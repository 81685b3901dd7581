//! Seeded positions that are worth a search, for the solver's benchmark and its tuner.

use std::ops::Range;

use connect4::rules::{Disc, Game, Rules};
use connect4::solver::{Cancel, Options, Solver};

/// Random moves, none of which makes a line or lets the opponent make one.
pub fn quiet_game(rules: Rules, discs: usize, rng: &mut fastrand::Rng) -> Option<Game> {
    (0..discs).try_fold(Game::with_rules(rules, Disc::Red), |game, _| {
        let next = game.legal_moves().filter_map(|step| game.after(step).ok());
        let is_quiet = |next: &Game| {
            let board = next.board();
            next.outcome().is_none() && (board.threats(next.turn()) & board.playable()).is_empty()
        };
        rng.choice(next.filter(is_quiet).collect::<Vec<_>>())
    })
}

/// Quiet games with a number of discs in `discs`, which take a number of nodes in `nodes`, and
/// their scores.
pub fn positions(
    rules: Rules,
    discs: Range<usize>,
    nodes: Range<u64>,
    seed: u64,
) -> impl Iterator<Item = (Game, i32)> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut solver = Solver::new(Options::default().threads(1).book(false).table_bytes(4 << 20));
    let attempt = move || {
        let game = quiet_game(rules, rng.usize(discs.clone()), &mut rng)?;
        let start = solver.nodes();
        solver.limit_nodes(Some(nodes.end));
        let score = solver.score(&game, &Cancel::new()).ok()?.points();
        (solver.nodes() - start >= nodes.start).then_some((game, score))
    };
    std::iter::repeat_with(attempt).take(1_000_000).flatten()
}

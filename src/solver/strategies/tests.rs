//! Each strategy by itself, against minimax.

#[path = "../../../tests/support/minimax.rs"]
mod minimax;
#[expect(dead_code, reason = "only the quiet games are needed here")]
#[path = "../../../tests/support/seeded.rs"]
mod seeded;

use std::collections::{BTreeMap, HashMap};

use super::*;
use crate::rules::{Game, Rules};
use crate::solver::geometry::{ANY_LENGTH, AnySize, Layout};
use crate::solver::position::Position;
use crate::solver::wide_table::WideTable;
use crate::solver::word::{Pair, Word};
use minimax::minimax;

const GAMES_PER_BOARD: usize = 4;
const EMPTY_SQUARES: usize = 13;
const TARGETS: std::ops::RangeInclusive<i32> = 0..=4;

/// The strategies that promise the target to the player who has just moved.
fn promising<G: Geometry>(g: G, position: &Position<G>, target: i32) -> Vec<&'static str> {
    let follower = Follower {
        discs: position.mine ^ position.occupied,
        occupied: position.occupied,
        threats: position.their_threats,
    };
    let empty = g.shape().squares - position.discs;
    let mut promises = Vec::new();
    if empty % 2 == 0 {
        promises.push(("pairing, even", pairing::even(g, follower, target).reaches_target));
        promises.push(("follow-up, even", follow_up::even(g, follower, target)));
    } else {
        promises.push(("pairing, odd", pairing::odd(g, follower, target).reaches_target));
        if target <= 0 {
            promises.push(("follow-up, odd", follow_up::odd(g, follower)));
        }
    }
    promises.retain(|&(_, mask)| mask != 0);
    assert_eq!(combined(g, follower, empty, target).reaches_target == 0, promises.is_empty());
    promises.into_iter().map(|(name, _)| name).collect()
}

/// Checks every position that the games can lead to. Returns how often each strategy was the only
/// one to make a promise.
fn check<W: Word>(games: Vec<Game>) -> BTreeMap<&'static str, usize> {
    let mut sole_promises = BTreeMap::new();
    for mut game in games {
        let layout = Layout::new(game.rules());
        let g = AnySize::<W, WideTable, ANY_LENGTH>::new(&layout);
        let mut known = HashMap::new();
        minimax(&mut game, &mut known);
        for (moves, movers_score) in known.values() {
            let mut later = game.clone();
            for &step in &moves[game.moves().len()..] {
                later.play(step).unwrap();
            }
            let position = Position::replay(g, &later);
            if !position.winning_moves(g).is_empty() {
                continue;
            }
            for target in TARGETS {
                let names = promising(g, &position, target);
                let is_reached = -movers_score >= target;
                assert!(is_reached || names.is_empty(), "{names:?} for {target} in {later:?}");
                if let [name] = names[..] {
                    *sole_promises.entry(name).or_default() += 1;
                }
            }
        }
    }
    sole_promises
}

/// Quiet games near their end, on boards given as columns, rows and the length of a line.
fn late_games(boards: &[(usize, usize, usize)]) -> Vec<Game> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut games = Vec::new();
    for &(columns, rows, connect) in boards {
        let rules = Rules::new(columns, rows, connect).unwrap();
        let attempt = || seeded::quiet_game(rules, columns * rows - EMPTY_SQUARES, &mut rng);
        games.extend(std::iter::repeat_with(attempt).flatten().take(GAMES_PER_BOARD));
    }
    games
}

fn assert_each_is_of_use(sole_promises: &BTreeMap<&str, usize>) {
    assert_eq!(sole_promises.len(), 4, "{sole_promises:?}");
    assert!(sole_promises.values().all(|&count| count > 100), "{sole_promises:?}");
}

#[test]
fn no_strategy_promises_more_than_minimax_finds() {
    let low = [(4, 4, 3), (5, 4, 3), (5, 4, 4), (8, 4, 5)];
    let high = [(4, 5, 4), (6, 5, 4), (7, 6, 4), (8, 7, 4), (6, 8, 5)];
    let boards = [&low[..], &high].concat();
    assert_each_is_of_use(&check::<u64>(late_games(&boards)));
}

#[test]
fn nor_does_any_on_a_board_of_two_words() {
    let boards = [(10, 6, 4), (9, 7, 4), (9, 7, 5), (10, 8, 6)];
    assert_each_is_of_use(&check::<Pair>(late_games(&boards)));
}

//! Checks an explanation against the solver and a plain replay, for the tests and the benchmark.

#[path = "../../tests/support/replay.rs"]
mod replay;

use connect4::rules::Disc;
use connect4::rules::variant::{Game, Move, Rules, Square};
use connect4::solver::{Cancel, Solver};

use super::{Engine, Explanation, Reason, choose_move};
use crate::model::Level;
use replay::Plain;

/// A game between two shallow players.
pub fn plausible_game(seed: u64, engine: &mut Engine) -> Game {
    let mut game = Game::new(Rules::CLASSIC, Disc::Red);
    while let Some(step) = choose_move(&game, Level::Medium, seed, engine).unwrap() {
        game.play(step).unwrap();
    }
    game
}

/// Panics unless all that the explanation claims is true.
pub fn audit(game: &Game, why: &Explanation, solver: &mut Solver) {
    let mut score =
        |game: &Game| solver.score(&game.to_classic().unwrap(), &Cancel::new()).unwrap();
    assert_eq!(why.winner, score(game).winner(), "{game:?}");
    let mut end = game.clone();
    for &step in &why.line {
        let before = score(&end);
        end.play(step).unwrap();
        assert_eq!(score(&end).winner(), why.winner, "{game:?}");
        let is_best = score(&end).points() == -before.points();
        assert!(is_best || Some(before.player()) == why.winner, "{game:?}");
    }
    let columns = |moves: &[Move]| moves.iter().map(|step| step.column()).collect::<Vec<_>>();
    let (plain, place) =
        (Plain::after(columns(end.moves())), |at: Square| (at.column(), at.height()));
    match &why.reason {
        None => {}
        Some(Reason::Tactic(tactic)) => {
            assert_eq!(Some(end.turn()), why.winner, "{game:?}");
            assert!(plain.is_forced_win(&columns(&tactic.moves)), "{game:?}");
        }
        Some(Reason::Plan(plan, prospect)) => {
            assert_eq!(
                (plan.owner, plan.wins.then_some(plan.owner)),
                (end.turn().other(), why.winner)
            );
            assert!(plan.pairs.len() <= 3 && plan.spare.len() <= 2);
            let pairs: Vec<_> = plan.pairs.iter().map(|pair| pair.map(place)).collect();
            let spare: Vec<_> = plan.spare.iter().copied().map(place).collect();
            let lost = plain.against_plan(&pairs, &spare, plan.wins).expect("the plan fails");
            assert!(prospect.kept.iter().all(|square| !lost.contains(&place(square))), "{game:?}");
        }
    }
}

use connect4::notation::parse_moves;
use connect4::solver::{Cancel, Solver, Verdict};

use super::hint::Reason;
use super::moment::Kind;
use super::*;
use crate::level::Level;

const NAMES: Names = ["Red", "Yellow"];

fn game(moves: &str) -> Game {
    parse_moves(moves, Disc::Red).unwrap()
}

fn scores(solver: &mut Solver, game: &Game) -> ColumnScores {
    solver.columns(game, &Cancel::new(), |_, _| ()).unwrap()
}

fn review(moves: &str) -> Review {
    let mut solver = Solver::default();
    Review::new(&game(moves), |position| Some(scores(&mut solver, position)))
}

fn computer(solver: &mut Solver, game: &Game, level: Level, seed: u64) -> Column {
    choose_move(game, level, seed, solver, &Cancel::new()).unwrap().unwrap()
}

#[test]
fn each_reason_has_its_position() {
    let mut solver = Solver::default();
    for (moves, column, reason) in [
        ("121212", 1, Reason::WinsNow),
        ("12121", 1, Reason::BlocksFour),
        ("4455", 3, Reason::TwoThreats),
        ("", 4, Reason::OnlyWin(21)),
        ("4", 4, Reason::HoldsOutLongest(20)),
        ("41", 4, Reason::QuickestWin(17)),
        ("3", 4, Reason::HoldsDraw),
        ("22", 5, Reason::OnlyDraw),
    ] {
        let game = game(moves);
        let hint = Hint::new(&game, Some(&scores(&mut solver, &game))).unwrap();
        assert_eq!((hint.column.number(), hint.reason), (column, reason), "{moves}");
    }
}

#[test]
fn only_a_four_is_hinted_without_the_solver() {
    assert_eq!(
        Hint::new(&game("12121"), None).unwrap().to_string(),
        "Try column 1: it blocks a four."
    );
    assert_eq!(Hint::new(&game("4455"), None), None);
}

#[test]
fn each_kind_of_moment_has_its_sentence() {
    for (moves, kind, sentences) in [
        (
            "3",
            Kind::MissedWin,
            "Move 1: Red played 3 and missed a win in 21. Column 4 would have won in 21.",
        ),
        (
            "2632",
            Kind::AllowedWin,
            "Move 4: Yellow played 2 and let Red win in 2. Column 4 would have drawn.",
        ),
        (
            "4455",
            Kind::Reversal,
            "Move 4: Yellow played 5 and let Red win in 2. Column 3 would have won in 19.",
        ),
        (
            "44551",
            Kind::Reversal,
            "Move 5: Red played 1, missed a win in 2 and let Yellow win in 16. Column 3 would have won in 2.",
        ),
        (
            "44554",
            Kind::DelayedWin,
            "Move 5: Red played 4 and missed a win in 2, though the game stayed won. Column 3 would have won in 2.",
        ),
        (
            "414141",
            Kind::HastenedLoss,
            "Move 6: Yellow played 1 and let Red win in 1. Column 4 would have held out for 8 moves.",
        ),
    ] {
        let moment = Moment::new(review(moves).judged().next_back().unwrap(), false).unwrap();
        assert_eq!((moment.kind, &*moment.sentences(NAMES, true)), (kind, sentences), "{moves}");
    }
}

#[test]
fn the_key_moments_are_few_near_and_include_the_decisive_move() {
    let mut solver = Solver::default();
    let mut decided = 0;
    for seed in 0..12 {
        let mut game = game("");
        while game.outcome().is_none() {
            game.play(computer(&mut solver, &game, Level::Easy, seed)).unwrap();
        }
        let review = Review::new(&game, |position| Some(scores(&mut solver, position)));
        let moments = review.key_moments();
        assert!(moments.len() <= 3 && moments.is_sorted_by_key(|moment| moment.judged.ply));
        for decisive in moments.iter().filter(|moment| moment.is_decisive) {
            decided += 1;
            let winner = Some(decisive.judged.player().other());
            assert_ne!(decisive.judged.best.winner(), winner);
            assert!(
                review
                    .judged()
                    .skip(decisive.judged.ply - 1)
                    .all(|later| later.score.winner() == winner)
            );
            assert!(moments.iter().all(|moment| moment.is_decisive || moment.distance() <= 7));
        }
    }
    assert!(decided >= 8);
}

#[test]
fn a_flawless_win_is_said_to_be_one() {
    let review = review("4141414");
    assert_eq!(
        review.remark(NAMES).unwrap(),
        "Red began with a winning move and never let the win slip."
    );
    assert_eq!(review.accuracy(Disc::Red), (4, 4));
}

#[test]
fn every_level_takes_a_win_in_one_and_a_seed_repeats_its_move() {
    let mut solver = Solver::default();
    for level in [Level::Easy, Level::Medium, Level::Hard, Level::Perfect] {
        let mut replies = std::collections::HashSet::new();
        for seed in 0..12 {
            assert_eq!(computer(&mut solver, &game("717171"), level, seed).number(), 7);
            let reply = computer(&mut solver, &game("44444"), level, seed);
            assert_eq!(computer(&mut solver, &game("44444"), level, seed), reply);
            replies.insert((reply, computer(&mut solver, &game("3"), level, seed)));
        }
        assert!(replies.len() > 1, "{level} never varies");
    }
}

#[test]
fn perfect_always_plays_a_best_move_and_wins_when_it_starts() {
    let mut solver = Solver::default();
    for seed in 0..4 {
        let mut game = game("");
        let perfect = Disc::ALL[seed as usize % 2];
        while let Some(mover) = game.next_player() {
            let level = if mover == perfect { Level::Perfect } else { Level::Medium };
            let column = computer(&mut solver, &game, level, seed);
            if mover == perfect {
                let best = solver.score(&game, &Cancel::new()).unwrap();
                assert_eq!(
                    -solver.score(&after(&game, column), &Cancel::new()).unwrap().points(),
                    best.points()
                );
                assert!(perfect == Disc::Yellow || best.verdict() == Verdict::Win);
            }
            game.play(column).unwrap();
        }
    }
}

#[test]
fn perfect_blocks_a_four_even_when_another_follows() {
    let mut solver = Solver::default();
    for seed in 0..8 {
        assert!(matches!(
            computer(&mut solver, &game("44553"), Level::Perfect, seed).number(),
            2 | 6
        ));
    }
}

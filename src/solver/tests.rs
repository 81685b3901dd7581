use std::collections::HashMap;

use super::book::Book;
use super::cpu::Instructions;
use super::geometry::Classic;
use super::position::Position;
use super::*;
use crate::notation::parse_moves;
use crate::rules::{Disc, Rules};

/// A win scores this, less the discs that the winner has played.
const POINTS_WITH_NO_DISC: i32 = 22;

fn game(moves: &str) -> Game {
    parse_moves(moves, Disc::Red).unwrap()
}

/// A seeded game in which nobody has a win in one, so that there is something to search.
fn quiet_game(rng: &mut fastrand::Rng, discs: usize) -> Game {
    let mut game = Game::new(Disc::Red);
    while game.moves().len() < discs {
        let position = Position::of(&game);
        let quiet_squares = position.safe_moves & !position.winning_moves(Classic);
        let quiet: Vec<_> = game
            .legal_moves()
            .filter(|step| position.landing(step.column()) & quiet_squares != 0)
            .collect();
        match rng.choice(quiet) {
            Some(column) => {
                game.play(column).unwrap();
            }
            None => game = Game::new(Disc::Red),
        }
    }
    game
}

/// Tries every move, with only the rules.
fn minimax(game: &mut Game, known: &mut HashMap<crate::rules::Board, i32>) -> i32 {
    match game.outcome() {
        Some(Outcome::Draw) => return 0,
        Some(Outcome::Win(_)) => {
            let winners_discs = game.moves().len().div_ceil(2) as i32;
            return -(POINTS_WITH_NO_DISC - winners_discs);
        }
        None => {}
    }
    if let Some(&score) = known.get(&game.board()) {
        return score;
    }
    let mut best = i32::MIN;
    for column in game.legal_moves() {
        game.play(column).unwrap();
        best = best.max(-minimax(game, known));
        game.undo();
    }
    known.insert(game.board(), best);
    best
}

fn tiny() -> Options {
    Options::default().book(false).threads(1).table_bytes(0)
}

fn points(solver: &mut Solver, game: &Game) -> i32 {
    solver.score(game, &Cancel::new()).unwrap().points()
}

#[test]
fn every_configuration_agrees_with_minimax() {
    let mut solvers =
        [Options::default(), tiny(), tiny().vectors(false), tiny().threads(4)].map(Solver::new);
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..200 {
        let mut game = quiet_game(&mut rng, if round < 2 { 22 } else { 26 + round % 16 });
        let known = &mut HashMap::new();
        let expected = minimax(&mut game, known);
        for solver in &mut solvers {
            assert_eq!(solver.verdict(&game, &Cancel::new()).unwrap().sign(), expected.signum());
            assert_eq!(points(solver, &game), expected, "{game:?}");
            let scores = solver.columns(&game, &Cancel::new(), |_, _| ()).unwrap();
            for column in 0..7 {
                let mut next = game.clone();
                let expected =
                    next.play(Move::drop(column)).ok().map(|_| -minimax(&mut next, known));
                assert_eq!(scores[column].map(Score::points), expected, "{game:?}");
            }
        }
    }
}

#[test]
fn threads_that_fight_over_a_tiny_table_agree_with_one_thread() {
    let mut alone = Solver::new(tiny().table_bytes(8 << 20));
    let mut team = Solver::new(tiny().threads(4));
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..40 {
        let game = quiet_game(&mut rng, 14);
        assert_eq!(points(&mut team, &game), points(&mut alone, &game), "{game:?}");
    }
    assert!(team.nodes() > 500_000, "too easy to have started the threads");
}

/// A seeded game that is not over, with this many squares left.
fn late_game(rng: &mut fastrand::Rng, rules: Rules, empty: usize) -> Game {
    let mut game = Game::with_rules(rules, Disc::Red);
    while game.board().empty().len() > empty {
        let step = rng.choice(game.legal_moves().collect::<Vec<_>>());
        let next = game.after(step.unwrap()).unwrap();
        if next.outcome().is_none() {
            game = next;
        } else {
            game = game.truncated(game.moves().len().saturating_sub(2));
        }
    }
    game
}

/// The scores of the same positions on several boards, and the nodes that they take together.
fn scores_and_nodes(instructions: Instructions) -> (Vec<i32>, u64) {
    let mut solver = Solver::new(Options { instructions, ..tiny() });
    let mut rng = fastrand::Rng::with_seed(3);
    let mut scores = Vec::new();
    for discs in 16..36 {
        scores.push(points(&mut solver, &quiet_game(&mut rng, discs)));
    }
    for (columns, rows, connect) in [(9, 4, 4), (8, 7, 4), (10, 7, 4), (5, 5, 3), (10, 8, 6)] {
        let rules = Rules::new(columns, rows, connect).unwrap();
        let game = late_game(&mut rng, rules, 20);
        scores.push(solver.score(&game, &Cancel::new()).unwrap().points());
    }
    (scores, solver.nodes())
}

#[test]
fn every_cpu_path_searches_the_same_nodes() {
    assert_eq!(scores_and_nodes(Instructions::fastest()), scores_and_nodes(Instructions::Portable));
}

#[test]
fn a_search_stopped_anywhere_leaves_a_sound_table() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut stops = 0;
    for _ in 0..20 {
        let game = quiet_game(&mut rng, 14);
        let mut solver = Solver::new(tiny().table_bytes(1 << 20));
        let mut limit = 0;
        let score = loop {
            limit += 300;
            solver.limit_nodes(Some(limit));
            match solver.score(&game, &Cancel::new()) {
                Ok(score) => break score,
                Err(_) => stops += 1,
            }
        };
        assert_eq!(score.points(), points(&mut Solver::new(tiny()), &game));
    }
    assert!(stops > 50);
}

#[test]
fn cancelling_ends_a_long_search_and_the_solver_goes_on() {
    let mut solver = Solver::new(tiny().threads(2));
    let cancel = Cancel::new();
    // With so small a table, the empty board takes far longer than the other thread's position.
    while solver.nodes() < 5000 {
        let cancel = Cancel::new();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                points(&mut Solver::new(tiny()), &quiet_game(&mut fastrand::Rng::with_seed(2), 14));
                cancel.cancel();
            });
            assert!(matches!(solver.score(&game(""), &cancel), Err(SolveError::Cancelled)));
        });
    }
    let mut late = quiet_game(&mut fastrand::Rng::with_seed(5), 24);
    assert_eq!(
        solver.score(&late, &cancel).unwrap().points(),
        minimax(&mut late, &mut HashMap::new())
    );
}

#[test]
fn the_book_gives_the_published_counts_without_a_search() {
    // Won, drawn and lost for the first player, from M. Böck, "Strongly Solving 7x6 Connect-Four on
    // Consumer Grade Hardware" (2025).
    const PUBLISHED: [[usize; 3]; 10] = [
        [1, 0, 0],
        [1, 2, 4],
        [27, 12, 10],
        [35, 58, 145],
        [690, 200, 230],
        [1_080, 697, 2_486],
        [10_889, 1_943, 3_590],
        [17_507, 5_944, 31_408],
        [124_624, 14_676, 44_975],
        [197_749, 42_896, 317_541],
    ];
    let mut solver = Solver::default();
    let mut games = vec![game("")];
    for (discs, published) in PUBLISHED.into_iter().enumerate() {
        let mut counts = [0; 3];
        let mut next = HashMap::new();
        for game in &games {
            let winner = solver.score(game, &Cancel::new()).unwrap().winner();
            match winner {
                Some(Disc::Red) => counts[0] += 1,
                None => counts[1] += 1,
                Some(Disc::Yellow) => counts[2] += 1,
            }
            if discs + 1 == PUBLISHED.len() {
                continue;
            }
            for column in game.legal_moves() {
                let mut child = game.clone();
                child.play(column).unwrap();
                next.insert(child.board(), child);
            }
        }
        assert_eq!(counts, published, "{discs} discs");
        games = next.into_values().collect();
    }
    assert!(solver.workspace.is_some_and(|workspace| workspace.table.is_none()));
}

#[test]
fn a_sample_of_the_book_agrees_with_a_search_that_has_none() {
    let book = Book::embedded().unwrap();
    let mut solver = Solver::new(Options::default().book(false));
    let mut rng = fastrand::Rng::with_seed(6);
    for discs in [8, 9, 10, 11, 12, 13, 14] {
        let games = std::iter::repeat_with(|| quiet_game(&mut rng, discs));
        let entries = games.map(|game| (book.get(Position::of(&game).key()), game));
        for (bounds, game) in entries.filter(|(bounds, _)| *bounds != Bounds::UNKNOWN).take(4) {
            assert!(
                (bounds.lower..=bounds.upper).contains(&points(&mut solver, &game)),
                "{game:?}"
            );
        }
    }
}

#[test]
fn scores_count_the_winners_moves() {
    let mut solver = Solver::default();
    for (moves, words) in [
        ("", "Red wins in 21 moves"),
        ("4", "Red wins in 20 moves"),
        ("3", "Draw"),
        ("1", "Yellow wins in 20 moves"),
        ("44553", "Red wins in 1 move"),
        ("445533", "Red wins in 1 move"),
        ("4455332", "Red has won"),
        ("4455 (Yellow first)", "Yellow wins in 2 moves"),
    ] {
        assert_eq!(
            solver.score(&game(moves), &Cancel::new()).unwrap().to_string(),
            words,
            "{moves}"
        );
    }
}

#[test]
fn the_table_stays_small_until_a_position_needs_more() {
    let mut solver = Solver::new(Options::default().book(false));
    let mut rng = fastrand::Rng::with_seed(7);
    solver.limit_nodes(Some(0));
    for (discs, megabytes) in [(8, 4), (7, 64), (8, 64)] {
        let stopped = solver.score(&quiet_game(&mut rng, discs), &Cancel::new());
        assert!(matches!(stopped, Err(SolveError::NodeLimit)));
        let table = solver.workspace.as_mut().unwrap().table.as_mut().unwrap();
        assert_eq!(size_of_val(&**table::Memory::pages(table)), megabytes << 20);
    }
}

#[test]
fn the_answer_to_a_long_question_settles_the_shorter_ones() {
    let rules = Rules::new(8, 7, 4).unwrap();
    let empty = Game::with_rules(rules, Disc::Red);
    let mut solver = Solver::new(tiny());
    assert!(!solver.can_force_win(&empty, Disc::Red, 17, &Cancel::new()).unwrap());
    solver.limit_nodes(Some(0));
    for plies in 1..17 {
        assert!(!solver.can_force_win(&empty, Disc::Red, plies, &Cancel::new()).unwrap());
    }
}

#[test]
fn the_answer_to_a_short_question_outlasts_a_long_search() {
    let empty = Game::with_rules(Rules::new(8, 7, 4).unwrap(), Disc::Red);
    let other = empty.after(Move::drop(0)).unwrap();
    let mut solver = Solver::new(tiny());
    assert!(!solver.can_force_win(&empty, Disc::Red, 13, &Cancel::new()).unwrap());
    solver.limit_nodes(Some(1_500_000));
    assert!(solver.score(&other, &Cancel::new()).is_err());
    solver.limit_nodes(Some(0));
    assert!(!solver.can_force_win(&empty, Disc::Red, 13, &Cancel::new()).unwrap());
}

#[test]
fn more_threads_spend_no_more_nodes_on_a_short_question() {
    let empty = Game::with_rules(Rules::new(8, 7, 4).unwrap(), Disc::Red);
    let [alone, team] = [1, 4].map(|threads| {
        let mut solver = Solver::new(tiny().threads(threads));
        assert!(!solver.can_force_win(&empty, Disc::Red, 15, &Cancel::new()).unwrap());
        solver.nodes()
    });
    assert!(alone > 4096, "too easy to have started the threads");
    assert_eq!(team, alone);
}

use std::collections::HashMap;

use super::children::{self, Children};
use super::*;
use crate::notation::parse_moves;
use crate::rules::Disc;

fn game(moves: &str) -> Game {
    parse_moves(moves, Disc::Red).unwrap()
}

/// A seeded game in which nobody has a win in one, so that there is something to search.
fn quiet_game(rng: &mut fastrand::Rng, discs: usize) -> Game {
    let mut game = Game::new(Disc::Red);
    while game.moves().len() < discs {
        let position = Position::of(&game);
        let quiet: Vec<_> = game
            .playable()
            .filter(|&column| {
                position.landing(column) & position.safe_moves & !position.winning_moves() != 0
            })
            .collect();
        match rng.choice(quiet) {
            Some(column) => _ = game.play(column).unwrap(),
            None => game = Game::new(Disc::Red),
        }
    }
    game
}

/// Tries every move, with only the rules.
fn minimax(game: &mut Game, known: &mut HashMap<crate::rules::Board, i32>) -> i32 {
    match game.outcome() {
        Some(Outcome::Draw) => return 0,
        Some(Outcome::Win(_)) => return -(22 - game.moves().len().div_ceil(2) as i32),
        None => {}
    }
    if let Some(&score) = known.get(&game.board()) {
        return score;
    }
    let mut best = i32::MIN;
    for column in game.playable() {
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
    for round in 0..400 {
        let mut game = quiet_game(&mut rng, if round < 10 { 22 } else { 26 + round % 16 });
        let known = &mut HashMap::new();
        let expected = minimax(&mut game, known);
        for solver in &mut solvers {
            assert_eq!(solver.verdict(&game, &Cancel::new()).unwrap().sign(), expected.signum());
            assert_eq!(points(solver, &game), expected, "{game:?}");
            let scores = solver.columns(&game, &Cancel::new(), |_, _| ()).unwrap();
            for column in Column::ALL {
                let mut next = game.clone();
                let expected = next.play(column).ok().map(|_| -minimax(&mut next, known));
                assert_eq!(scores[column.index()].map(Score::points), expected, "{game:?}");
            }
        }
    }
}

#[test]
fn threads_that_fight_over_a_tiny_table_agree_with_one_thread() {
    let (mut alone, mut team) =
        (Solver::new(tiny().table_bytes(8 << 20)), Solver::new(tiny().threads(4)));
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..40 {
        let game = quiet_game(&mut rng, 14);
        assert_eq!(points(&mut team, &game), points(&mut alone, &game), "{game:?}");
    }
    assert!(team.nodes() > 500_000, "too easy to have started the threads");
}

#[test]
fn every_cpu_path_expands_alike() {
    let mut rng = fastrand::Rng::with_seed(3);
    for round in 0..3000 {
        let position = Position::of(&quiet_game(&mut rng, round % 36));
        let target = rng.i32(-4..=4);
        let expanded = |expand: children::Expand| {
            let mut children = Children::default();
            expand(&position, target, &mut children);
            let lanes = position.safe_squares().map(children::lane_of);
            let details = lanes.map(|lane| {
                (children.keys[lane], format!("{:?}", children.position(&position, lane)))
            });
            (children.ranks, details.collect::<Vec<_>>())
        };
        children::expanders()
            .for_each(|expand| assert_eq!(expanded(expand), expanded(children::portable)));
    }
}

#[test]
fn a_search_stopped_anywhere_leaves_a_sound_table() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut stops = 0;
    for _ in 0..20 {
        let game = quiet_game(&mut rng, 14);
        let (position, table) = (Position::of(&game), Table::new(1 << 20).unwrap());
        let context =
            Context { table: &table, book: None, expand: tiny().expand(), cancel: &Cancel::new() };
        let score = (1..).find_map(|attempt| {
            let mut search = search::Search::new(context, None);
            search.node_limit = 300 * attempt;
            search.solve(&position, position.bounds()).inspect_err(|_| stops += 1).ok()
        });
        assert_eq!(score, Some(points(&mut Solver::new(tiny()), &game)));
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
            counts[winner.map_or(1, |winner| 2 * winner.index())] += 1;
            for column in game.playable().filter(|_| discs + 1 < PUBLISHED.len()) {
                let mut child = game.clone();
                child.play(column).unwrap();
                next.insert(child.board(), child);
            }
        }
        assert_eq!(counts, published, "{discs} discs");
        games = next.into_values().collect();
    }
    assert!(solver.table.is_none());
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

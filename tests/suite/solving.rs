//! The solver on other boards, against plain minimax and published results.

use std::collections::HashMap;

use connect4::rules::{Disc, Game, Move, Outcome, Rules};
use connect4::solver::{Cancel, Options, SolveError, Solver, Verdict, Weights};

use crate::minimax::{lost_at, minimax};
use crate::seeded;

fn alone() -> Options {
    Options::default().threads(1).table_bytes(1 << 20)
}

fn points(solver: &mut Solver, game: &Game) -> i32 {
    solver.score(game, &Cancel::new()).unwrap().points()
}

fn every_size() -> Vec<Rules> {
    let mut all = Vec::new();
    for columns in Rules::COLUMNS {
        for rows in Rules::ROWS {
            for connect in Rules::CONNECT {
                if let Ok(rules) = Rules::new(columns, rows, connect) {
                    all.push(rules);
                }
            }
        }
    }
    all
}

/// A quiet game with this many squares left, if some tries find one.
fn late_game(rules: Rules, empty: usize, rng: &mut fastrand::Rng) -> Option<Game> {
    let discs = rules.columns() * rules.rows() - empty;
    (0..40).find_map(|_| seeded::quiet_game(rules, discs, rng))
}

#[test]
fn every_size_and_length_agrees_with_minimax() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut checked = 0;
    let mut decided = 0;
    let mut sizes = 0;
    for rules in every_size() {
        let mut solvers = [alone(), alone().vectors(false)].map(Solver::new);
        let rounds = if rules.connect() == 4 { 6 } else { 2 };
        let games: Vec<_> =
            (0..rounds).filter_map(|round| late_game(rules, 12 + round % 2, &mut rng)).collect();
        if !games.is_empty() {
            sizes += 1;
        }
        for mut game in games {
            let mut known = HashMap::new();
            minimax(&mut game, &mut known);
            for (moves, score) in known.values() {
                // Only the earliest positions, so that pairing has squares to work with.
                let later_moves = &moves[game.moves().len()..];
                if later_moves.len() > 3 {
                    continue;
                }
                let mut position = game.clone();
                for &step in later_moves {
                    position.play(step).unwrap();
                }
                for solver in &mut solvers {
                    assert_eq!(points(solver, &position), *score, "{position:?}");
                }
                checked += 1;
                if *score != 0 {
                    decided += 1;
                }
            }
        }
    }
    assert!(checked > 10_000 && decided > 2_500 && sizes > 100, "{checked} {decided} {sizes}");
}

/// Three in a row never gets near the end of a large board, but is soon decided.
#[test]
fn short_lines_on_large_boards_agree_with_a_plain_search_for_the_quickest_win() {
    fn wins_within(game: &Game, moves: i32) -> bool {
        let mut next = game.legal_moves().map(|step| game.after(step).unwrap());
        next.any(|next| match next.outcome() {
            Some(outcome) => outcome != Outcome::Draw,
            None => moves > 1 && loses_within(&next, moves - 1),
        })
    }
    fn loses_within(game: &Game, moves: i32) -> bool {
        let mut next = game.legal_moves().map(|step| game.after(step).unwrap());
        next.all(|next| next.outcome().is_none() && wins_within(&next, moves))
    }

    let mut rng = fastrand::Rng::with_seed(2);
    let mut checked = 0;
    for rules in
        every_size().into_iter().filter(|rules| rules.connect() == 3 && rules.columns() > 5)
    {
        let mut solver = Solver::new(alone());
        for game in (2..8).filter_map(|discs| seeded::quiet_game(rules, discs, &mut rng)) {
            let Some(moves) = (1..=3).find(|&moves| wins_within(&game, moves)) else { continue };
            let empty = game.board().empty().len() as i32;
            assert_eq!(points(&mut solver, &game), (empty + 1) / 2 + 1 - moves, "{game:?}");
            checked += 1;
        }
    }
    assert!(checked > 40, "{checked}");
}

/// John Tromp's and Christophe Steininger's results, by columns and rows.
#[test]
fn the_small_boards_end_as_published() {
    let mut solver = Solver::new(Options::default().threads(2));
    for (columns, rows) in [(4, 4), (5, 4), (7, 4), (4, 5), (5, 5), (6, 5), (4, 6), (5, 6), (4, 7)]
    {
        let empty = Game::with_rules(Rules::new(columns, rows, 4).unwrap(), Disc::Red);
        assert_eq!(points(&mut solver, &empty), 0, "{empty:?}");
    }
    for (columns, rows, last_move) in [(6, 4, 24), (8, 4, 32)] {
        let empty = Game::with_rules(Rules::new(columns, rows, 4).unwrap(), Disc::Red);
        assert_eq!(points(&mut solver, &empty), lost_at(last_move, empty.rules()), "{empty:?}");
    }
}

#[test]
fn threads_weights_and_mirrors_change_no_score() {
    let mut perverse = Weights::tuned_for(Rules::CLASSIC);
    for terms in perverse.terms_mut().iter_mut().step_by(5) {
        terms[0] = i16::MIN;
    }
    for (columns, rows) in [(9, 5), (8, 7), (9, 7), (10, 8)] {
        let rules = Rules::new(columns, rows, 4).unwrap();
        let mut solvers = [alone().threads(3), alone().weights(perverse)].map(Solver::new);
        let discs = columns * rows - 26..columns * rows - 22;
        let positions: Vec<_> = seeded::positions(rules, discs, 3_000..20_000, 3).take(4).collect();
        assert_eq!(positions.len(), 4);
        for (game, score) in positions {
            let mut mirrored = Game::with_rules(rules, Disc::Yellow);
            for step in game.moves() {
                mirrored.play(Move::drop(columns - 1 - step.column())).unwrap();
            }
            for solver in &mut solvers {
                assert_eq!(points(solver, &mirrored), score, "{game:?}");
            }
        }
    }
}

#[test]
fn a_limit_ends_the_search_without_an_answer_and_pop_out_has_none() {
    let large = Rules::new(10, 8, 4).unwrap();
    let cancel = Cancel::new();
    for threads in [1, 2] {
        let mut solver = Solver::new(alone().threads(threads));
        solver.limit_nodes(Some(50_000));
        let answer = solver.score(&Game::with_rules(large, Disc::Red), &cancel);
        assert!(matches!(answer, Err(SolveError::NodeLimit)), "{answer:?}");
        assert!((20_000..52_000).contains(&solver.progress().nodes()));

        solver.limit_nodes(None);
        let small = Game::with_rules(Rules::new(4, 4, 3).unwrap(), Disc::Red);
        assert_eq!(solver.verdict(&small, &cancel).unwrap(), Verdict::Win);
        let pop_out = Game::with_rules(Rules::CLASSIC.with_pop_out(true), Disc::Red);
        assert!(matches!(solver.score(&pop_out, &cancel), Err(SolveError::PopOut)));
    }
}

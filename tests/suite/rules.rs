//! The classic rules, against published counts and a plain implementation.

use std::collections::HashSet;

use connect4::notation::parse_moves;
use connect4::rules::{self, Disc, Game, Grid, Move, MoveError, Outcome, Rules, Square, Squares};

use crate::support::{self, DRAW, grid, grid_of, shuffled_grid};

/// Calls `visit` with every board of this many more discs that respects gravity, in all colours.
fn each_board(
    grid: &mut Grid,
    column: usize,
    height: usize,
    discs: usize,
    visit: &mut impl FnMut(&Grid),
) {
    if discs == 0 {
        visit(grid);
        return;
    }
    if column < 6 {
        each_board(grid, column + 1, 0, discs, visit);
    }
    if height < 6 {
        for colour in ['R', 'Y'] {
            grid[5 - height][column] = colour;
            each_board(grid, column, height + 1, discs - 1, visit);
        }
        grid[5 - height][column] = '.';
    }
}

#[test]
fn valid_and_finished_boards_number_as_published() {
    // OEIS A212693, and M. Böck (2025) for the finished ones.
    let valid = [1, 7, 49, 238, 1_120, 4_263, 16_422, 54_859, 184_275, 558_186];
    let finished = [0, 0, 0, 0, 0, 0, 0, 728, 1_892, 19_412];
    for discs in 0..=9 {
        let mut games = 0;
        let mut endings = 0;
        each_board(&mut [['.'; 7]; 6], 0, 0, discs, &mut |grid| {
            let Ok(game) = Game::from_rows(Rules::CLASSIC, grid, Disc::Red) else { return };
            games += 1;
            if game.outcome().is_some() {
                endings += 1;
            }
        });
        assert_eq!((games, endings), (valid[discs], finished[discs]), "{discs} discs");
    }
}

/// Plays forwards from `game`, using only the discs of `target`.
fn can_reach(
    game: &mut Game,
    target: &Grid,
    discs: usize,
    tried: &mut HashSet<rules::Board>,
) -> bool {
    if game.moves().len() == discs {
        return game.board().to_rows() == *target;
    }
    if !tried.insert(game.board()) {
        return false;
    }
    for column in game.legal_moves() {
        let mover = game.turn().to_char();
        game.play(column).unwrap();
        let square = game.last_square().unwrap();
        let found = target[5 - square.height()][square.column()] == mover
            && can_reach(game, target, discs, tried);
        game.undo();
        if found {
            return true;
        }
    }
    false
}

#[test]
fn large_boards_agree_with_playing_forwards_and_come_with_their_proof() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut causes = HashSet::new();
    for round in 0..99 {
        let discs = 10 + round % 33;
        let target = shuffled_grid(&mut rng, discs);
        let verdict = Game::from_rows(Rules::CLASSIC, &target, Disc::Red);
        assert_eq!(
            verdict.is_ok(),
            can_reach(&mut Game::new(Disc::Red), &target, discs, &mut HashSet::new())
        );
        causes.insert(verdict.as_ref().err().map(|invalid| invalid.cause()));
        if let Ok(game) = verdict {
            let mut replay = Game::new(Disc::Red);
            for &column in game.moves() {
                replay.play(column).unwrap();
            }
            assert_eq!(replay.board().to_rows(), target);
        }
    }
    assert_eq!(causes.len(), 3);
}

#[test]
fn each_cause_is_named_with_its_square_and_the_first_one_wins() {
    for (rows, cause, square) in [
        ("...r...", "bad-square", Some("row 6, column 4")),
        ("R....../......x", "bad-square", Some("row 6, column 7")),
        ("...R.../.......", "floating", Some("row 5, column 4")),
        ("YYY..../.......", "floating", Some("row 5, column 1")),
        ("YYY....", "counts", None),
        ("......R/......Y", "no-move-order", None),
        ("YY...../RRRR.YY", "played-after-win", Some("row 6, column 1")),
        ("YYYY.../RRRR...", "played-after-win", Some("row 5, column 1")),
    ] {
        let invalid = Game::from_rows(Rules::CLASSIC, &grid(rows), Disc::Red).unwrap_err();
        let place =
            invalid.place().map(|(row, column)| format!("row {}, column {}", row + 1, column + 1));
        assert_eq!((invalid.cause(), place.as_deref()), (cause, square));
    }
}

#[test]
fn one_last_disc_may_complete_several_lines() {
    let game = Game::from_rows(Rules::CLASSIC, &grid("YYY.YYY/RRRRRRR"), Disc::Red).unwrap();
    assert_eq!(
        (game.moves().last(), game.board().lines(Disc::Red).count()),
        (Some(&Move::drop(3)), 4)
    );
}

/// Four squares from each square in each direction, where they fit.
fn all_lines() -> Vec<Squares> {
    let mut lines = Vec::new();
    for start in Rules::CLASSIC.squares().iter() {
        for (right, up) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let at = |step: usize| {
                Square::new(
                    start.column() + right * step,
                    start.height().checked_add_signed(up * step as isize)?,
                )
            };
            let line = Rules::CLASSIC.squares() & (0..4).filter_map(at).collect();
            if line.len() == 4 {
                lines.push(line);
            }
        }
    }
    lines
}

/// Plays random games in which only `first` takes the line's squares and nothing else wins, until
/// one of them fills the line.
fn game_won_on(line: Squares, first: Disc, rng: &mut fastrand::Rng) -> Game {
    let mut game = Game::new(first);
    while !(line - game.board().discs(first)).is_empty() {
        let fits = |step: &Move| {
            let square = game.board().landing(step.column()).unwrap();
            if line.contains(square) {
                game.turn() == first
            } else {
                !game.board().threats(game.turn()).contains(square)
            }
        };
        if let Some(step) = rng.choice(game.legal_moves().filter(fits).collect::<Vec<_>>()) {
            game.play(step).unwrap();
        } else {
            game = Game::new(first);
        }
    }
    game
}

#[test]
fn all_69_lines_win_for_both_colours_in_real_games() {
    let mut rng = fastrand::Rng::with_seed(2);
    assert_eq!(all_lines().len(), 69);
    for first in Disc::ALL {
        for line in all_lines() {
            let mut game = game_won_on(line, first, &mut rng);
            assert_eq!(game.outcome(), Some(Outcome::Win(first)));
            assert!(game.board().lines(first).any(|won| won == line));
            assert_eq!(game.play(Move::drop(3)), Err(MoveError::GameOver));
        }
    }
}

#[test]
fn a_four_with_the_last_disc_is_a_win_and_a_full_board_without_one_is_a_draw() {
    let mut rng = fastrand::Rng::with_seed(3);
    let games = std::iter::repeat_with(|| support::random_game(&mut rng, Disc::Red, 42));
    let late_win = games
        .filter(|game| game.moves().len() == 42)
        .find(|game| game.board().lines(Disc::Yellow).count() > 0)
        .unwrap();
    assert_eq!(late_win.outcome(), Some(Outcome::Win(Disc::Yellow)));
    assert!(rules::is_won(&grid_of(&late_win)) && !rules::is_draw(&grid_of(&late_win)));

    let draw = parse_moves(DRAW, Disc::Red).unwrap();
    assert_eq!((draw.outcome(), draw.next_player()), (Some(Outcome::Draw), None));
    assert!(rules::is_draw(&grid_of(&draw)));
}

#[test]
fn the_char_array_functions_follow_their_table() {
    assert!(
        "RY.".chars().all(rules::is_valid_square) && !"ry x".chars().any(rules::is_valid_square)
    );
    let tall = grid("Y/R/Y/R/Y/R");
    assert!(!rules::can_drop(&tall, 0) && rules::can_drop(&tall, 6) && !rules::can_drop(&tall, 7));
    assert_eq!(rules::open_columns(&tall), [1, 2, 3, 4, 5, 6]);
    assert_eq!(
        ["", "R", "Y", "YYY/RRRR"].map(|rows| rules::next_player(&grid(rows))),
        ['R', 'Y', '.', 'Y']
    );
    assert!(rules::is_won(&grid("YYYY")) && !rules::is_valid_board(&grid("YYYY")));
}

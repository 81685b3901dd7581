mod claims;
mod course;
mod judge;
mod plain;
mod story;

use connect4::notation::parse_moves;
use connect4::rules::{Disc, Outcome, Rules};
use strum::VariantArray;

use super::key_moment::Kind;
use super::*;
use crate::model::{Level, Origin, Player, Record};

fn game(moves: &str) -> Game {
    parse_moves(moves, Disc::Red).unwrap()
}

fn record(game: Game) -> Record {
    Record::unnamed(game, Origin::Empty)
}

fn review_of(record: &Record, engine: &mut Engine) -> Review {
    Review::new(record, Review::unjudged_in(record), |position| engine.scores(position).ok())
}

fn review(moves: &str) -> Review {
    review_of(&record(game(moves)), &mut Engine::default())
}

fn computer(engine: &mut Engine, game: &Game, level: Level, seed: u64) -> Move {
    choose_move(game, level, seed, engine).unwrap().unwrap()
}

/// A game between two computers of one level.
fn self_play(engine: &mut Engine, level: Level, seed: u64) -> Game {
    let mut game = game("");
    while game.outcome().is_none() {
        game.play(computer(engine, &game, level, seed)).unwrap();
    }
    game
}

fn written(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect()
}

#[test]
fn each_tactic_has_its_position() {
    for (moves, kind, line) in
        [("121212", TacticKind::Four, "1"), ("4455", TacticKind::DoubleThreat, "326")]
    {
        let tactic = Tactic::find(&game(moves)).unwrap();
        assert_eq!((tactic.kind, &*written(&tactic.moves)), (kind, line));
    }
    assert_eq!(Tactic::find(&game("44")), None);
    // Red's double threat is too slow: Yellow's four comes first.
    assert_eq!(Tactic::find(&game("415151")), None);
}

#[test]
fn answering_on_top_wins_the_even_rows() {
    let why = explain(&game("52474456676624"), &mut Engine::default()).unwrap();
    let Some(Reason::Plan(plan, prospect)) = why.reason else { panic!("no plan") };
    assert_eq!((plan.owner, why.line.len()), (Disc::Yellow, 0));
    assert!(prospect.kept.iter().all(|square| square.height() % 2 == 1));
    assert_eq!(prospect.line.len(), 4);
}

#[test]
fn each_advice_has_its_position() {
    let engine = &mut Engine::default();
    let mut advice = |moves| {
        hint(&game(moves), engine).unwrap().map(|hint| (hint.step.number(), hint.advice)).unwrap()
    };
    assert!(matches!(advice("121212"), (1, Advice::Wins(_))));
    assert!(matches!(advice("12121"), (1, Advice::Blocks)));
    assert!(matches!(advice("44553"), (2, Advice::TooLate(_))));
    assert!(matches!(advice("4455"), (3, Advice::Wins(Explanation { reason: Some(_), .. }))));
    assert!(matches!(advice(""), (4, Advice::Wins(Explanation { reason: None, .. }))));
    assert!(matches!(advice("4"), (4, Advice::Tests { loses_in: None })));
    assert!(matches!(advice("22"), (5, Advice::Draws { .. })));
    assert!(matches!(advice("263"), (4, Advice::Prevents(_))));
}

#[test]
fn each_kind_of_moment_has_its_position() {
    for (moves, kind, better) in [
        ("3", Kind::MissedWin, "4"),
        ("2632", Kind::AllowedWin, "4"),
        ("4455", Kind::Reversal, "36"),
        ("44554", Kind::DelayedWin, "36"),
        ("414141", Kind::Collapse, "4"),
    ] {
        let moment = KeyMoment::new(review(moves).judged().next_back().unwrap()).unwrap();
        assert_eq!(
            (moment.kind, &*written(&moment.judged.better_moves())),
            (kind, better),
            "{moves}"
        );
    }
}

#[test]
fn the_key_moments_are_few_distinct_and_include_the_decisive_move() {
    let engine = &mut Engine::default();
    let mut decided = 0;
    for seed in 0..12 {
        let game = self_play(engine, Level::Easy, seed);
        let review = review_of(&record(game), engine);
        assert!(review.moments.len() <= 3);
        assert!(review.moments.is_sorted_by_key(|moment| moment.judged.ply));
        for decisive in review.moments.iter().filter(|moment| moment.is_decisive) {
            decided += 1;
            assert!(!decisive.judged.best.is_loss());
            for later in review.judged().skip(decisive.judged.ply - 1) {
                let (winner, _) = later.evaluation.winner(later.player).unwrap();
                assert_eq!(winner, decisive.judged.player.other());
            }
        }
    }
    assert!(decided >= 8);
}

fn reds_moments(record: &Record, engine: &mut Engine) -> usize {
    let moments = review_of(record, engine).moments;
    moments.iter().filter(|moment| moment.judged.player == Disc::Red).count()
}

#[test]
fn a_square_that_one_player_misses_again_is_one_moment_and_people_come_first() {
    let missed = review("1727367564");
    let late = missed.moments.iter().filter(|moment| moment.judged.ply >= 6);
    let plies: Vec<_> = late.map(|moment| (moment.judged.ply, &moment.repeats[..])).collect();
    assert_eq!(plies, [(6, &[8][..]), (9, &[7][..])]);

    let engine = &mut Engine::default();
    let mut changed = 0;
    for seed in 0..8 {
        let two_people = record(self_play(engine, Level::Medium, seed));
        let against = Record {
            players: Some([Player::Person(Disc::Red.into()), Player::Computer(Level::Easy)].into()),
            ..two_people.clone()
        };
        let before = reds_moments(&two_people, engine);
        let after = reds_moments(&against, engine);
        assert!(after >= before);
        changed += after - before;
    }
    assert!(changed > 0);
}

#[test]
fn a_player_who_was_always_lost_gets_their_biggest_collapse() {
    let review = review("4363644543365");
    assert_eq!(review.moments.len(), 1);
    assert_eq!(
        (review.moments[0].kind, review.moments[0].judged.player),
        (Kind::Collapse, Disc::Yellow)
    );
}

#[test]
fn the_look_ahead_agrees_with_the_solver_and_sees_repetitions() {
    let engine = &mut Engine::default();
    for seed in 0..30 {
        let game = self_play(engine, Level::Medium, seed);
        let game = game.truncated(game.moves().len().saturating_sub(5));
        let exact = engine.scores(&game).unwrap();
        let seen = engine.glance(&game, 7).unwrap();
        for ((_, exact), (_, seen)) in exact.0.into_iter().zip(seen.0) {
            let is_far = !matches!(exact, Evaluation::Win(..=4) | Evaluation::Loss(..=3));
            assert!(seen == exact || (is_far && seen == Evaluation::Open { plies: 7 }), "{game:?}");
        }
    }
    let repeating = game("44p4p444p4 (PopOut)");
    assert_eq!(engine.glance(&repeating, 2).unwrap().get(Move::pop(3)), Some(Evaluation::Draw));
}

#[test]
fn every_level_takes_a_win_on_every_board_and_a_seed_repeats_its_move() {
    let engine = &mut Engine::default();
    for &level in Level::VARIANTS {
        let mut replies = std::collections::HashSet::new();
        for seed in 0..4 {
            let reply = computer(engine, &game("44444"), level, seed);
            assert_eq!(computer(engine, &game("44444"), level, seed), reply);
            replies.insert((reply, computer(engine, &game("3"), level, seed)));
        }
        assert!(replies.len() > 1, "{level} never varies");
        for (moves, win) in [
            ("717171", "7"),
            ("1212 (4 columns, 4 rows, 3 in a row)", "1"),
            ("09090909 (10 columns, 8 rows, 5 in a row)", "0"),
            ("1122 (4 columns, 4 rows, 3 in a row, PopOut)", "3"),
        ] {
            assert_eq!(computer(engine, &game(moves), level, 1).to_string(), win);
        }
    }
}

#[test]
fn the_levels_open_in_the_middle_with_variety() {
    let engine = &mut Engine::default();
    for level in [Level::Medium, Level::Hard] {
        let mut columns = [0; 7];
        for seed in 0..40 {
            columns[computer(engine, &game(""), level, seed).column()] += 1;
        }
        assert!(
            (16..=36).contains(&columns[3]) && columns[0] + columns[6] <= 2,
            "{level}: {columns:?}"
        );
    }
}

#[test]
fn perfect_always_plays_a_best_move_and_blocks_even_when_another_four_follows() {
    let engine = &mut Engine::default();
    for seed in 0..4 {
        let perfect = Disc::ALL[seed as usize % 2];
        let mut played = game("");
        while let Some(mover) = played.next_player() {
            let level = if mover == perfect { Level::Perfect } else { Level::Medium };
            let step = computer(engine, &played, level, seed);
            if mover == perfect {
                assert!(engine.scores(&played).unwrap().best_moves().contains(&step));
            }
            played.play(step).unwrap();
        }
        if perfect == Disc::Red {
            assert_eq!(played.outcome(), Some(Outcome::Win(perfect)));
        }
        for level in [Level::Medium, Level::Hard, Level::Perfect] {
            let block = computer(engine, &game("44553"), level, seed);
            assert!(matches!(block.number(), 2 | 6));
        }
    }
}

#[test]
fn games_played_by_lot_mostly_find_a_winning_move_where_few_moves_win() {
    let engine = &mut Engine::default();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut tasks = 0;
    let mut found = 0;
    for seed in 0..10 {
        let played = self_play(engine, Level::Medium, seed);
        for ply in (14..played.moves().len()).step_by(3) {
            let position = played.truncated(ply);
            let wins = engine.winning_moves(&position).unwrap();
            let moves: Vec<_> = position.legal_moves().collect();
            if !wins.is_empty()
                && 3 * wins.len() <= moves.len()
                && Tactic::find(&position).is_none()
            {
                let chosen = sampling::most_promising(&position, &moves, &mut rng).unwrap();
                tasks += 1;
                found += usize::from(wins.contains(&chosen));
            }
        }
    }
    assert!(tasks >= 8 && 4 * found >= 3 * tasks, "{found} of {tasks}");
}

#[test]
fn weak_levels_overlook_a_diagonal_sooner_than_a_column_and_the_others_never_do() {
    let engine = &mut Engine::default();
    let mut misses = |moves: &str, four: usize, level| {
        let game = connect4::notation::parse_moves(moves, Disc::Red).unwrap();
        let chosen = (0..300).map(|seed| choose_move(&game, level, seed, engine).unwrap().unwrap());
        chosen.filter(|step| step.number() != four).count()
    };
    let [column, diagonal, far_column] = [("12121", 1), ("12233737444", 4), ("1717126", 1)];

    for level in [Level::One, Level::Easy] {
        assert!(misses(diagonal.0, diagonal.1, level) > misses(column.0, column.1, level));
        assert!(misses(far_column.0, far_column.1, level) > misses(column.0, column.1, level));
    }
    for level in [Level::Three, Level::Four] {
        assert_eq!(misses(diagonal.0, diagonal.1, level) + misses("121212", 1, level), 0);
    }
}

#[test]
fn a_head_start_is_a_win_that_has_still_to_be_earned() {
    let engine = &mut Engine::default();
    for seed in 0..24 {
        let start =
            crate::model::HeadStart { helped: Disc::ALL[seed % 2], discs: 2 + seed / 4 * 2 };
        let empty = Game::new(Disc::ALL[seed / 2 % 2]);
        let game =
            super::head_start(&empty, start, start.discs, seed as u64, engine).unwrap().unwrap();
        assert_eq!((game.moves().len(), game.truncated(0)), (start.discs, empty));
        match engine.evaluation(&game).unwrap().unwrap() {
            Evaluation::Win(moves) => assert!(game.turn() == start.helped && moves > 2),
            Evaluation::Loss(moves) => assert!(game.turn() != start.helped && moves > 2),
            other => panic!("{other:?}"),
        }
    }
}

//! Every kind of claim, over seeded games, put to the judge.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::judge::{
    Judge, check_figure, check_signs_are_named, is_trapped, kind_of, wins_by_threats,
};
use super::plain::Plain;
use super::*;
use crate::words::{self, COLOURS};

/// Players who mostly take a four and avoid one, and otherwise move at random.
pub fn careless_game(rules: Rules, random: &mut Rng) -> Game {
    let mut game = Game::with_rules(rules, random.choice(Disc::ALL).unwrap());
    let care = random.u32(85..=100);
    while game.outcome().is_none() {
        let mut moves: Vec<_> = game.legal_moves().collect();
        random.shuffle(&mut moves);
        if random.u32(..100) < care {
            let wins: Vec<_> = winning_moves(&game.board(), game.turn()).collect();
            moves.sort_by_key(|&step| (!wins.contains(&step), threat::loses_at_once(&game, step)));
        }
        game.play(moves[0]).unwrap();
    }
    game
}

/// Every error with its answer and its reason.
fn check_review(judge: &mut Judge, game: &Game) {
    let record = record(game.clone());
    let near_the_end = game.truncated(game.moves().len() - 2);
    let why = explain(&near_the_end, &mut judge.engine).unwrap();
    judge.check_telling(&why.tell(&near_the_end), &near_the_end, game);
    for moment in review_of(&record, &mut judge.engine).moments {
        judge.check_all(&[moment.what_happened(game)], game);
        judge.check_all(&moment.answer(game), game);
        let position = moment.position_to_explain(game);
        let why = explain(&position, &mut judge.engine).unwrap();
        judge.check_telling(&why.tell_with(&position, true), &position, game);
        check_signs_are_named(&words::diagram(why.tell(&position), COLOURS));
    }
}

#[test]
fn every_sentence_of_a_review_is_true() {
    let mut judge = Judge::default();
    let mut random = Rng::with_seed(2);
    for _ in 0..80 {
        let small = Rules::new(random.usize(5..=6), 4, 4).unwrap();
        check_review(&mut judge, &careless_game(small, &mut random));
    }
    let once_untrue = "4736245 4141414 1212121 55642 561313645641667716733455 445367371 \
                       44236234754337666447337766171122 345144246265456652";
    for moves in once_untrue.split_whitespace() {
        check_review(&mut judge, &game(moves));
    }
    judge.has_seen(
        "Erred Delayed OthersWin OthersGain \
         MissedAgain MakesFour SetsTrap Forces IsTrapped MustGiveWay Waits RunsOut Keeps Answers Rules",
    );
}

#[test]
fn the_rules_of_a_plan_hold_where_answering_on_top_alone_would_lose() {
    let mut judge = Judge::default();
    for moves in ["343523717412", "3451442462654566525", "5333273412235556317651766652"] {
        let game = game(moves);
        let why = explain(&game, &mut judge.engine).unwrap();
        let proof = why.tell_with(&game, true);
        judge.check_telling(&proof, &game, &game);
        assert!(
            words::claim(proof.claims.last().unwrap(), COLOURS)
                .contains("make four; block a four; ")
        );
    }
}

#[test]
fn every_warning_is_true_and_none_is_missing() {
    let mut random = Rng::with_seed(3);
    let mut kinds = BTreeSet::new();
    for round in 0..40 {
        let whole = careless_game(Rules::CLASSIC.with_pop_out(round % 4 == 0), &mut random);
        for ply in 0..whole.moves().len().min(30) {
            let game = whole.truncated(ply);
            let plain = Plain::of(&game);
            let other = plain.turn.other();
            // From 0 for a win, to 3 for a loss to the reply.
            let badness = |step| match plain.after(step) {
                next if next.winner == Some(plain.turn) => 0,
                next if next.is_won_by(other, 1) => 3,
                next if next.is_won_by(other, 2) && wins_with_a_threat(&next) => 2,
                _ => 1,
            };
            let least = plain.moves().into_iter().map(badness).min().unwrap();
            let step = random.choice(plain.moves()).unwrap();
            let danger = Danger::of(&game, step);
            assert_eq!(
                danger.is_some(),
                badness(step) > least,
                "{step} after {}",
                written(game.moves())
            );
            let Some(danger) = danger else { continue };
            let next = plain.after(step);
            assert!(match danger {
                Danger::MissesWin(win) => plain.wins().contains(&win),
                Danger::AllowsWin(win) => next.wins().contains(&win),
                Danger::AllowsTrap(setter, ref trap) => is_trapped(&next.after(setter), trap),
                Danger::Loses => next.winner == Some(other),
            });
            check_figure(&danger.figure(&game, step), &game);
            check_signs_are_named(&words::danger(&game, step, &danger, COLOURS));
            kinds.insert(kind_of(&danger));
        }
    }
    assert!(kinds.len() >= 3, "{kinds:?}");
}

fn wins_with_a_threat(plain: &Plain) -> bool {
    plain.moves().into_iter().any(|step| {
        let next = plain.after(step);
        next.winner.is_none() && !next.passed().wins().is_empty() && !next.has_safe_move()
    })
}

#[test]
fn every_hint_is_true() {
    let mut judge = Judge::default();
    let mut random = Rng::with_seed(4);
    for _ in 0..300 {
        let whole = careless_game(Rules::new(6, 4, 4).unwrap(), &mut random);
        let game = whole.truncated(random.usize(2..whole.moves().len()));
        let plain = Plain::of(&game);
        let hint = hint(&game, &mut judge.engine).unwrap().unwrap();
        let next = after(&game, hint.step);
        let other = plain.turn.other();
        let is_true = match &hint.advice {
            Advice::Wins(_) => judge.wins(&next, plain.turn, u8::MAX),
            Advice::Blocks => {
                plain.passed().wins().contains(&hint.step) && plain.is_safe(hint.step)
            }
            Advice::TooLate(_) => !plain.has_safe_move(),
            Advice::Prevents(_) => {
                let is_careless = |&step: &Move| wins_by_threats(&plain.after(step));
                let careless = plain.moves().into_iter().filter(is_careless).count();
                !is_careless(&hint.step) && 2 * careless >= plain.moves().len()
            }
            Advice::Draws { .. } | Advice::LooksSafe { .. } => !judge.wins(&next, other, u8::MAX),
            Advice::Provisional(_) => false,
            Advice::Tests { loses_in } => match *loses_in {
                Some(moves) => judge.needs(&next, other, moves),
                None => judge.wins(&next, other, u8::MAX),
            },
        };
        assert!(is_true, "{hint:?} {}", written(game.moves()));
        judge.check_telling(&hint.tell(&game), &game, &game);
        check_signs_are_named(&words::hint(&game, &hint, COLOURS));
        judge.kinds.insert(kind_of(&hint.advice));
    }
    judge.has_seen("Wins Blocks TooLate Prevents Draws Tests");
}

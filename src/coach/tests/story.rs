//! Every step of a story, over seeded games: against a plain replay, and against the scores of all moves.

use std::collections::BTreeSet;

use connect4::rules::{Disc, Game, Move, Outcome, Rules, Square, Squares};
use fastrand::Rng;

use super::claims::careless_game;
use super::judge::{Judge, check_figure, check_signs_are_named, is_trapped};
use super::plain::{Plain, place};
use super::{game, record, self_play, written};
use crate::coach::*;
use crate::model::{Ending, Forfeit, Level, Player, Record};
use crate::words::{self, page::Page};

const MAX_WORDS_IN_A_STEP: usize = 55;

pub fn is_true_ending(at: &Game, fact: &EndingFact, game: &Game) -> bool {
    let ply = at.moves().len();
    assert_eq!(game.truncated(ply), *at);
    let plain = Plain::of(at);
    let other = plain.turn.other();
    let played = game.moves().get(ply).copied();
    let lands = played.and_then(|step| plain.landing(step));
    let ever_threats = |player| {
        let all: Vec<_> =
            (0..=game.moves().len()).map(|count| Plain::after_moves(game, count)).collect();
        plain.places().filter(|&it| all.iter().any(|board| board.is_threat(player, it))).count()
    };
    let lands_under = |square: Square| lands == Some((place(square).0, place(square).1 - 1));
    let opens = |square: Square| lands_under(square) && plain.is_threat(other, place(square));
    match *fact {
        EndingFact::MissedFour(ref wins) => {
            wins.iter().all(|win| plain.wins().contains(win))
                && played.is_none_or(|played| !plain.wins().contains(&played))
        }
        EndingFact::DidNotBlock(square) => {
            let block = Move::drop(square.column());
            plain.is_threat(other, place(square))
                && plain.landing(block) == Some(place(square))
                && plain.is_safe(block)
                && played != Some(block)
        }
        EndingFact::PlayedUnder(square) => opens(square) && plain.has_safe_move(),
        EndingFact::RanOut(square) => opens(square) && !plain.has_safe_move(),
        EndingFact::WasTrapped(ref trap, defence) => {
            let has_blocked = lands.is_some_and(|it| plain.is_threat(other, it));
            let has_opened = !has_blocked && opens(game.last_square().unwrap());
            is_trapped(&plain, trap)
                && has_blocked == (defence == Defence::Blocked)
                && has_opened == (defence == Defence::OpenedAnother)
        }
        EndingFact::OpenedUp(step) => played == Some(step) && !plain.is_safe(step),
        EndingFact::Popped(step, winner) => {
            step.is_pop() && plain.after(step).winner == Some(winner)
        }
        EndingFact::WonOn(square) => {
            let last = Plain::after_moves(game, ply - 1).landing(game.moves()[ply - 1]);
            plain.winner == Some(other) && last == Some(place(square))
        }
        EndingFact::CameNearest(player, own, others) => {
            own >= others && [own, others] == [player, player.other()].map(ever_threats)
        }
        EndingFact::Blocked(square) => {
            lands == Some(place(square)) && plain.is_threat(other, place(square))
        }
        EndingFact::CameToNothing(owner, square) => {
            plain.is_threat(owner, place(square)) && game.outcome() == Some(Outcome::Draw)
        }
        EndingFact::Played(step) => played == Some(step),
        EndingFact::Lifted(square) => {
            lands_under(square) && game.moves()[ply + 1] == Move::drop(square.column())
        }
        EndingFact::RanThrough { winner, square, fate: LineFate::Won } => {
            plain.get(place(square)) == Some(winner) && plain.completes(winner, place(square))
        }
        EndingFact::RanThrough { winner, square, fate: LineFate::Open } => {
            let board = game.board();
            let lines = (board.discs(winner) | board.empty()).lines(at.rules().connect());
            game.outcome().is_none()
                && lines
                    .into_iter()
                    .any(|line| line.contains(square) && (line & board.empty()).len() == 1)
        }
        EndingFact::RanThrough { winner, square, fate: LineFate::Blocked } => {
            let last_turn = Plain::after_moves(game, ply - 2);
            let block = last_turn.landing(game.moves()[ply - 2]).unwrap();
            let with_block = game.board().discs(winner)
                | Square::new(block.0 as usize, block.1 as usize).unwrap();
            plain.winner == Some(winner)
                && last_turn.is_threat(winner, block)
                && with_block.lines(at.rules().connect()).any(|line| line.contains(square))
        }
        EndingFact::Outcome(outcome) => game.outcome() == outcome,
        EndingFact::Threatened(owner, square) => {
            plain.is_threat(owner, place(square))
                && !Plain::after_moves(game, ply - 1).is_threat(owner, place(square))
        }
        EndingFact::OutOfReach(_, square) => {
            plain.landing(Move::drop(square.column())) != Some(place(square))
        }
        EndingFact::OnOwnRow(owner, square) => {
            (square.height() % 2 == 0) == (owner == game.first())
        }
        EndingFact::TooLate => unreachable!("it needs a search"),
    }
}

/// Every claim, mark and sentence of every step.
fn check_story(judge: &mut Judge, record: &Record, story: &Story) {
    let game = &record.game;
    let mut choices = vec![None];
    choices.extend(story.moment.iter().flat_map(|moment| &moment.better).copied().map(Some));
    for step in story.steps() {
        for &chosen in &choices {
            let AnnotatedFigure { figure, claims } = story.tell(step, chosen);
            judge.check_all(&claims, game);
            // The picture's board is one of the game's, or else follows from the moment.
            let mut starts: Vec<_> =
                (0..=game.moves().len()).map(|ply| game.truncated(ply)).collect();
            if let Some(moment) = &story.moment {
                starts.extend(moment.better.iter().map(|&better| after(&moment.before, better)));
            }
            let line: Vec<_> = figure.line.iter().map(|&(_, step, _)| step).collect();
            let leads_there = |start: &&Game| {
                let end = line.iter().try_fold((*start).clone(), |game, &step| game.after(step));
                end.is_ok_and(|end| end.board() == figure.end.board)
                    && figure.line.first().is_none_or(|it| it.0 == start.turn())
            };
            check_figure(&figure, starts.iter().rfind(leads_there).unwrap());
        }
        if let Page::Board(page) = words::story::page(record, story, step, None) {
            check_signs_are_named(&page.diagram);
            let text = page.diagram.sentences(words::Alphabet::Fine)
                [usize::from(page.is_reminder)..]
                .join(" ");
            assert!(
                text.split_whitespace().count() <= MAX_WORDS_IN_A_STEP
                    && (page.is_reminder || !text.is_empty()),
                "{text}"
            );
        }
    }
    if let Some(moment) = &story.moment {
        check_tip(story.tip(), moment);
    }
}

/// What the tip says to look for is there to be seen.
fn check_tip(tip: Tip, moment: &Moment) {
    let before = Plain::of(&moment.before);
    let next = before.after(moment.played);
    let other = next.turn;
    let sets = |from: &Plain, is_wanted: fn(&Trap) -> bool, game: &Game| {
        from.moves().into_iter().any(|step| {
            let trap = Trap::on(&after(game, step).board(), from.turn);
            is_wanted(&trap) && is_trapped(&from.after(step), &trap)
        })
    };
    let allowed = after(&moment.before, moment.played);
    let is_true = match tip {
        Tip::OwnTactic(TacticKind::Four) => {
            moment.better.iter().any(|it| before.wins().contains(it))
        }
        Tip::OwnTactic(TacticKind::DoubleThreat) => {
            sets(&before, |it| matches!(it, Trap::Double(_) | Trap::OpenEnds), &moment.before)
        }
        Tip::OwnTactic(TacticKind::StackedThreat) => {
            sets(&before, |it| matches!(it, Trap::Stacked(_)), &moment.before)
        }
        Tip::OwnTactic(TacticKind::Forcing) | Tip::OwnWin => before.is_won_by(before.turn, 3),
        Tip::TheirTactic(TacticKind::Four) => before.passed().wins().contains(&moment.plainest()),
        Tip::TheirTactic(TacticKind::DoubleThreat) => {
            sets(&next, |it| matches!(it, Trap::Double(_)), &allowed)
        }
        Tip::TheirTactic(TacticKind::StackedThreat) => {
            sets(&next, |it| matches!(it, Trap::Stacked(_)), &allowed)
        }
        Tip::TheirTactic(TacticKind::Forcing) => next.is_won_by(other, 3),
        Tip::OpenTwo => sets(&next, |it| *it == Trap::OpenEnds, &allowed),
        Tip::GrowingLine | Tip::LineToTheirRows(_) => {
            moment.discs_on_line(moment.plainest())
                >= Some(moment.before.rules().connect().min(4) - 2)
        }
        Tip::Middle | Tip::ShortLine => moment.discs_on_line(moment.plainest()) <= Some(1),
        Tip::SquareAbove => next.landing(moment.played).is_some(),
        Tip::TheirPop | Tip::OwnPop => moment.before.rules().pop_out(),
        Tip::OwnStandingThreat | Tip::StandingThreat | Tip::PlayOn | Tip::ShortOfTime => false,
    };
    assert!(is_true, "{tip:?} {} {}", moment.before.rules(), written(allowed.moves()));
}

/// Every moment of a won game, from the scores of all moves at every turn: its move, cause and columns.
fn all_moments(game: &Game, engine: &mut Engine) -> Vec<(usize, Cause, Vec<Move>)> {
    let length = game.moves().len();
    let winner = game.turn().other();

    let block = game.truncated(length - 1).last_square().unwrap();
    let blocked = (game.board().discs(winner) | block).lines(game.rules().connect());
    let was_a_block = game.truncated(length - 2).board().threats(winner).contains(block);
    let blocked = blocked.filter(|line| was_a_block && line.contains(block));
    let deciding: Squares =
        game.board().lines(winner).chain(blocked).flat_map(Squares::iter).collect();
    let mut moments = Vec::new();
    for ply in (length % 2..length).step_by(2).rev() {
        let before = game.truncated(ply);
        let played = game.moves()[ply];
        let scores = engine.scores(&before).unwrap();
        let Some(Evaluation::Loss(moves)) = scores.get(played) else { continue };
        let mut better = scores.moves_where(|it| !it.is_loss());
        if better.is_empty() {
            better = scores.moves_where(|it| it.rank() >= Evaluation::Loss(moves + 4).rank());
        }
        better.sort_unstable();
        let lands = |step: Move| before.board().landing(step.column()).unwrap();
        let is_lifted = deciding.below().contains(lands(played)) && game.moves()[ply + 1] == played;
        for cause in [Cause::MissedWin, Cause::Block, Cause::Lifted] {
            let mut columns = better.clone();
            columns.retain(|&step| match cause {
                Cause::MissedWin => matches!(scores.get(step), Some(Evaluation::Win(..=3))),
                Cause::Block => deciding.contains(lands(step)),
                _ => is_lifted,
            });
            if !columns.is_empty() {
                moments.push((ply + 1, cause, columns));
            }
        }
    }
    moments
}

#[test]
fn the_moment_is_one_of_those_that_the_scores_of_all_moves_give_and_each_step_is_true() {
    let mut judge = Judge::default();
    let mut random = Rng::with_seed(5);
    let mut games = Vec::new();
    for _ in 0..150 {
        games.push(careless_game(Rules::new(random.usize(5..=6), 4, 4).unwrap(), &mut random));
    }
    for seed in 0..6 {
        games.push(self_play(&mut judge.engine, Level::Medium, seed));
    }
    games.extend(
        ["42654244513563335224136677774655", "43676446466634433327713721111712755"].map(game),
    );
    let mut tips = BTreeSet::new();
    for game in games {
        let record = record(game.clone());
        let story = Story::of(&record, &mut judge.engine).unwrap().unwrap();
        check_story(&mut judge, &record, &story);
        tips.insert(format!("{:?}", story.tip()));
        if game.outcome() != Some(Outcome::Draw) {
            let all = all_moments(&game, &mut judge.engine);
            let found = story.moment.map(|it| (it.ply(), it.cause, it.better));
            assert!(
                found.as_ref().map_or(all.is_empty(), |it| all.contains(it)),
                "{found:?} {all:?} {}",
                written(game.moves())
            );
        }
    }
    assert!(tips.len() >= 10, "{tips:?}");
    judge.has_seen(
        "Played Lifted RanThrough Wins Breaks KeepsAway Gains Threatened OutOfReach OnOwnRow",
    );
}

#[test]
fn the_story_of_a_game_that_was_resigned_or_lost_on_time_is_true() {
    let mut judge = Judge::default();
    let mut random = Rng::with_seed(7);
    for round in 0..200 {
        let whole =
            careless_game(Rules::new(5, 4, 4).unwrap().with_pop_out(round % 10 == 0), &mut random);
        let game = whole.truncated(whole.moves().len() - random.usize(1..=3));
        // A remote player may resign out of turn.
        let loser = if round % 4 == 1 { game.turn().other() } else { game.turn() };
        let by = if round % 2 == 1 { Forfeit::Resignation } else { Forfeit::Time };
        let record = Record { ending: Some(Ending::Forfeit { loser, by }), ..record(game) };
        let story = Story::of(&record, &mut judge.engine).unwrap().unwrap();
        check_story(&mut judge, &record, &story);
    }
    judge.has_seen("RanThrough MissedFour Wins Breaks");
}

#[test]
fn a_story_is_true_in_pop_out_and_with_other_lines() {
    let mut judge = Judge::default();
    let mut random = Rng::with_seed(6);
    for round in 0..60 {
        let rules = if round % 2 == 0 { Rules::new(4, 4, 3) } else { Rules::new(5, 4, 4) };
        let record = record(careless_game(rules.unwrap().with_pop_out(round % 3 > 0), &mut random));
        let story = Story::of(&record, &mut judge.engine).unwrap().unwrap();
        check_story(&mut judge, &record, &story);
    }
}

#[test]
fn every_ending_and_every_win_over_the_computer_is_told_truly_on_every_board() {
    let mut judge = Judge::default();
    let mut random = Rng::with_seed(1);
    for _ in 0..700 {
        let rules = Rules::new(random.usize(4..=9), random.usize(4..=7), random.usize(3..=5));
        let game =
            careless_game(rules.unwrap_or_default().with_pop_out(random.u8(..3) == 0), &mut random);
        let computers = Disc::ALL.map(|_| Player::Computer(Level::Easy));
        let record = Record { players: Some(computers.into()), ..record(game) };
        check_story(&mut judge, &record, &Story::outline(&record).unwrap());
    }
    judge.has_seen("MissedFour DidNotBlock PlayedUnder RanOut WasTrapped OpenedUp Popped WonOn CameNearest Blocked IsTrapped MustGiveWay");
}

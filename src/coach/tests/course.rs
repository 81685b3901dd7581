//! The demonstrations and the exercises, against the plain board and the solver.

use strum::VariantArray;

use super::judge::{Judge, check_figure, check_signs_are_named};
use super::*;
use crate::model::Lesson;

const MAX_STEP_WORDS: usize = 28;

#[test]
fn every_mark_of_a_demonstration_is_true_and_every_sentence_short() {
    let engine = &mut Engine::default();
    for &lesson in Lesson::VARIANTS {
        assert_eq!(demonstration(lesson, 0).len(), 2, "the learner moves at the third step");
        let steps = (0..Lesson::EXERCISES).flat_map(|place| demonstration(lesson, place));
        for DemoStep { game, figure, sentence } in steps {
            assert!(sentence.split_whitespace().count() <= MAX_STEP_WORDS, "{sentence}");
            check_figure(&figure, &game);
            check_signs_are_named(&crate::words::Diagram::new(
                figure.clone(),
                vec![sentence.into()],
            ));
            // A four that is there to be made must be what the step is about.
            for win in
                winning_moves(&game.board(), game.turn()).filter(|_| game.outcome().is_none())
            {
                let is_marked = |mark: &Mark| mark.square.column() == win.column();
                assert!(figure.end.marks.iter().any(is_marked), "{sentence}");
            }
            if sentence.contains(" wins") {
                assert!(game.outcome().is_some(), "{sentence}");
            }
            for mark in figure.end.marks.iter().filter(|mark| mark.sign == Sign::Good) {
                let step = Move::drop(mark.square.column());
                let before = game.truncated(
                    game.moves().len() - usize::from(game.last_square() == Some(mark.square)),
                );
                assert_eq!(before.board().landing(step.column()), Some(mark.square), "{sentence}");
                assert!(engine.scores(&before).unwrap().keeping().contains(&step), "{sentence}");
            }
        }
    }
}

#[test]
fn what_is_said_of_each_answer_is_true_and_every_other_move_is_refuted() {
    let mut judge = Judge::default();
    for (&lesson, seed) in Lesson::VARIANTS.iter().cycle().zip(0..66) {
        let task = Task::generate(lesson, seed as usize, seed, &mut judge.engine).unwrap();
        check_figure(&task.aid(&task.game), &task.game);
        for step in task.game.legal_moves() {
            let next = after(&task.game, step);
            let assessment = assess(&task.game, step, task.challenge(), &mut judge.engine).unwrap();
            let refutation = assessment.refutation(&next);
            assert_eq!(refutation.is_none(), task.answers.contains(&step), "{task:?} {step}");
            judge.check_telling(&refutation.unwrap_or_else(|| task.point(step)), &next, &next);
        }
    }
    judge.has_seen("Blocks Stops IsParried InMostFours ThreatensOwnRow Undercuts");
}

#[test]
fn no_habit_passes_a_lesson() {
    let engine = &mut Engine::default();
    for seed in 0..20 {
        let mut task =
            |lesson| Task::generate(lesson, 1 + seed as usize % 2, seed, engine).unwrap();
        assert_ne!(task(Lesson::Centre).answers, [Move::drop(3)]);
        let on_top = task(Lesson::OnTop);
        assert_ne!(on_top.answers.last(), on_top.game.moves().last());
        // Of the moves that make a threat, just those win that leave an even number of free squares.
        let Task { game, answers, .. } = task(Lesson::RunningOut);
        let mut counts = Vec::new();
        for step in game.legal_moves() {
            let board = after(&game, step).board();
            if let Some(threat) = (board.threats(game.turn()) - board.playable()).first() {
                let is_even = (board.empty().len() - (7 - threat.height())).is_multiple_of(2);
                assert_eq!(is_even, answers.contains(&step), "{game:?}");
                counts.push(is_even);
            }
        }
        assert!(counts.contains(&false));
    }
}

#[test]
fn an_undercut_is_never_on_a_winning_square_of_the_other_player() {
    let engine = &mut Engine::default();
    for seed in 0..40 {
        let task = Task::generate(Lesson::Undercut, 0, seed, engine).unwrap();
        let theirs = task.game.board().threats(task.game.turn().other());
        for &step in &task.answers {
            let own = after(&task.game, step).board().threats(task.game.turn());
            let new = own - task.game.board().threats(task.game.turn());
            let under = new & theirs.below();
            assert!(!under.is_empty() && (under & theirs).is_empty(), "{task:?}");
        }
    }
}

#[test]
fn a_win_in_one_takes_only_a_four_and_an_easy_puzzle_is_not_refuted_with_a_plan() {
    let engine = &mut Engine::default();
    let mut judged = |moves: &str, column: usize| {
        let situation = crate::model::Situation { game: game(moves), played: None, made_up: 0 };
        let puzzle = Puzzle::of(&situation, PuzzleFilter::default(), engine).unwrap().unwrap();
        assess(&situation.game, Move::drop(column - 1), puzzle.challenge(), engine).unwrap()
    };
    assert_eq!(judged("454545", 5), Assessment::MissedFour);
    assert!(matches!(judged("44445245", 1), Assessment::Wrong { is_lost: true, why: None, .. }));
}

#[test]
fn a_defence_is_shown_with_its_own_disc_and_is_never_a_near_win() {
    let mut judge = Judge::default();
    for seed in 0..90 {
        let filter = PuzzleFilter { level: Some(2 + seed as u8 % 3), ..PuzzleFilter::default() };
        let puzzle = Puzzle::generate(filter, seed, &mut judge.engine).unwrap();
        for &step in &puzzle.answers {
            let next = after(&puzzle.situation.game, step);
            if let Some(annotated) = puzzle.defence(step) {
                judge.check_telling(&annotated, &next, &next);
            }
        }
    }
    judge.has_seen("Blocks Stops");
    let situation =
        crate::model::Situation { game: game("67355162446655"), played: None, made_up: 0 };
    let puzzle = Puzzle::of(&situation, PuzzleFilter::default(), &mut judge.engine).unwrap();
    assert!(puzzle.is_none_or(|puzzle| puzzle.goal == Goal::Win));
}

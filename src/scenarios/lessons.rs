use strum::VariantArray;

use super::puzzles::{PANEL, tab};
use super::*;
use crate::app::{Drill, Source};
use crate::coach::Task;
use crate::model::Lesson;

fn exercise(table: &Table) -> Option<&Drill> {
    tab(table).drill().filter(|drill| drill.puzzle().is_none())
}

fn skip_demonstration(table: &mut Table) -> &mut Table {
    while exercise(table).is_none() {
        table.keys("\r").think();
    }
    table
}

fn solve(table: &mut Table) -> &mut Table {
    while let Some(open) = exercise(table).filter(|open| open.end().is_none()) {
        table.keys(open.exercise.examiner.answer.number().to_string()).think();
    }
    table
}

#[test]
fn a_newcomer_is_offered_the_first_lesson_and_can_take_the_whole_course() {
    let mut table = Table::choosing("red=Ann");
    table.keys(BACK_TAB).shows("how far Ann has come").shows("Start with lesson 1").keys("\r");
    for lesson in Lesson::VARIANTS {
        skip_demonstration(table.shows(&format!("Lesson {}", lesson.number())));
        let mut seen: Vec<Task> = Vec::new();
        for _ in 0..3 {
            let drill = exercise(skip_demonstration(&mut table)).unwrap();
            let Source::Lesson { task, .. } = &drill.source else { panic!("a puzzle") };
            assert!(task.game.board().landing(drill.exercise.aim.column).is_some());
            assert!(!seen.iter().any(|earlier| earlier.resembles(task)));
            seen.push(task.clone());
            // The next one is there before the solver has had another turn.
            solve(&mut table).shows("Solved").keys("\r").hides("Finding").think();
        }
        table.shows("3 of 3 at the first try").keys("\r").think();
    }
    let mut later = table.restarted(Setup::default());
    later.keys(BACK_TAB).think().shows("Puzzle 1 of 5").keys("k");
    assert_eq!(later.screen().matches("3 of 3").count(), 11);
    later.keys("e").shows("how far Yellow has come").hides("3 of 3");
}

#[test]
fn a_step_plays_out_its_moves_and_the_third_is_the_learners() {
    let mut table = Table::with(Setup { animates: true, ..Setup::default() });
    table
        .keys(BACK_TAB)
        .keys("\r")
        .think()
        .shows("Step 1 of 2")
        .hides("-R-")
        .wait(2000)
        .shows("-R-");
    assert_eq!(table.app.next_tick(), None);
    table.keys("\r").shows("Your turn is next").keys("\r").shows("Exercise 1 of 3");
}

#[test]
fn a_wrong_move_is_refuted_and_a_lesson_that_was_broken_off_goes_on() {
    let mut table = Table::new();
    solve(skip_demonstration(table.keys(BACK_TAB))).keys("\r");
    skip_demonstration(&mut table).shows("Exercise 2 of 3");
    let Source::Lesson { task, .. } = &exercise(&table).unwrap().source else { panic!("a puzzle") };
    let wrong = task.game.legal_moves().find(|step| !task.answers.contains(step)).unwrap();
    table.keys(wrong.number().to_string()).think().shows("Not quite").shows("(x)");
    table.says(PANEL, "That does not block").says(PANEL, "makes four in column");

    let mut later = table.restarted(Setup::default());
    skip_demonstration(later.keys(BACK_TAB).think().keys("k").shows("begun"))
        .shows("Exercise 3 of 3");
    solve(&mut later).keys("\r").shows("2 of 3 at the first try");
}

#[test]
fn the_story_leads_to_the_losers_lesson_and_back() {
    for (moves, title) in [("712121232", "Win or block"), ("4433526", "open two")] {
        let mut table = Table::choosing("red=Ann yellow=Ben");
        table.keys(moves).keys("w").think().keys("k").think();
        solve(skip_demonstration(table.shows(title).shows("for Ben")));
        let [Practice::Lesson(attempt)] = &table.practice()[..] else {
            panic!("one exercise was done")
        };
        assert_eq!(attempt.player.as_str(), "Ben");
        table.keys(ESC).shows("How it ended").keys("k").think().keys("n").shows("Game 2");
    }
}

#[test]
fn a_lesson_that_is_broken_off_stays_chosen() {
    let mut table = Table::new();
    table.keys(BACK_TAB).think().keys(DOWN).keys(DOWN).keys("\r").think().shows("Lesson 3");
    table.keys(ESC).keys("\r").think().shows("Lesson 3");
}

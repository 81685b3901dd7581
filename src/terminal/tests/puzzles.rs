use super::*;
use crate::app::Front;
use crate::app::tabs::puzzles::{OpenPuzzle, PuzzlesTab};
use crate::model::Idea;

/// Where the sentences begin, in 80 columns.
const PANEL: usize = 44;

fn tab(table: &Table) -> &PuzzlesTab {
    let Front::Puzzles(tab) = table.app.front() else { panic!("another tab is in front") };
    tab
}

fn on_board(table: &Table) -> &OpenPuzzle {
    tab(table).open.as_ref().unwrap()
}

fn solve(table: &mut Table) -> &mut Table {
    while on_board(table).end().is_none() {
        table.keys(on_board(table).exercise.examiner.answer.number().to_string()).think();
    }
    table
}

fn miss(table: &mut Table) -> &mut Table {
    let puzzle = &on_board(table).puzzle;
    let wrong = puzzle.situation.game.legal_moves().find(|step| !puzzle.answers.contains(step));
    table.keys(wrong.unwrap().number().to_string()).think()
}

/// Ann, as Yellow, has let Red make three in a row with both ends open.
fn after_a_mistake() -> Table {
    let mut table = Table::choosing("red=Ben yellow=Ann");
    table.keys("2632415").keys(BACK_TAB).keys("e").think();
    table
}

#[test]
fn a_newcomer_starts_with_a_win_in_one_and_climbs_without_waiting() {
    let mut table = Table::new();
    table.keys(BACK_TAB).think().shows("to move and win in one").shows("Level 1");
    for level in [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5] {
        assert_eq!(on_board(&table).puzzle.level, level);
        table.shows("Red to move").hides("Yellow to move");
        // The next one is there before the solver has had another turn.
        solve(&mut table).shows("Solved").keys("\r").hides("Finding a puzzle").think();
    }
    assert_eq!((table.practice.len(), table.moves()), (11, String::new()));
    assert_eq!(table.click_on("Game  ").job, None);

    let mut later = table.restarted(Setup::default());
    assert_eq!(on_board(later.keys(BACK_TAB).think()).puzzle.level, 5);
    for _ in 0..2 {
        miss(&mut later).keys("n").think();
    }
    assert_eq!(tab(&later).level(), 4);
}

#[test]
fn an_own_mistake_comes_first_is_refuted_and_returns_at_growing_intervals_until_solved() {
    let mut table = after_a_mistake();
    table.shows("From one of your games").shows("Yellow to move. Find the defence.");
    let own = on_board(&table).puzzle.situation.clone();
    assert!(["263", "625"].contains(&&*format_moves(&own.game)));
    assert_eq!(on_board(&table).puzzle.idea, Idea::DoubleThreat);
    table.keys(own.played.unwrap().number().to_string()).think().shows("Not quite").shows("?Y?");
    table.says(PANEL, "That loses.");
    // Getting it right at the second try does not count.
    solve(table.keys("\r")).shows("It will come back");
    assert_eq!(table.practice.len(), 1);

    let mut returns = Vec::new();
    for count in 1..15 {
        table.keys("n").think();
        let is_back = on_board(&table).puzzle.situation.fingerprint() == own.fingerprint();
        returns.extend(is_back.then_some(count));
        if is_back && returns.len() == 1 {
            miss(&mut table)
        } else {
            solve(&mut table)
        };
    }
    assert_eq!(returns, [4, 11]);
    assert!(tab(&table).learner().unwrap().due(1000).next().is_none());
}

#[test]
fn an_easy_puzzle_is_not_refuted_with_a_plan() {
    let mut table = Table::new();
    table.keys("44445245364232231555").keys(BACK_TAB).think();
    while on_board(&table).exercise.game().moves().len() != 8 {
        assert!(on_board(table.keys("n").think()).puzzle.situation.played.is_some());
    }
    table.keys("1").think().says(PANEL, "That loses. Yellow answers in column").hides("(A)");
}

#[test]
fn a_hint_names_the_idea_and_then_the_square_and_every_answer_is_right() {
    let mut table = after_a_mistake();
    table.hides("double threat").keys("i").says(PANEL, "Red is after a double threat.");
    table.hides(">y<").keys("i").shows(">y<").keys("\r").think().shows("It will come back");
    for answer in on_board(&table).puzzle.answers.clone() {
        table.keys("u").keys(answer.number().to_string()).think().says(PANEL, "The defence is");
    }
    table.keys("g").shows("Double threat").shows("1/1");
    table.keys("e").shows("Ben, level 1").hides("1/1");
}

#[test]
fn a_duel_gives_each_five_puzzles_at_their_own_level() {
    let mut table = Table::choosing("red=Ann yellow=Ben");
    table.keys(BACK_TAB).keys("+").keys("v").think();
    for turn in 0..10 {
        table.shows(["Ann to move", "Ben to move"][turn % 2]);
        assert_eq!(on_board(&table).puzzle.level, [2, 1][turn % 2]);
        assert_eq!(on_board(&table).exercise.game().turn().index(), turn % 2);
        if [0, 2, 5].contains(&turn) {
            miss(&mut table)
        } else {
            solve(&mut table)
        };
        table.keys("n").think();
    }
    table.shows("Ben wins, 4 to 3").shows("x x + + +  3").keys(ESC).think().hides("Ben wins");
    assert_eq!(table.practice.len(), 10);
}

#[test]
fn progress_follows_a_renaming_and_the_smallest_window_shows_the_puzzle() {
    let mut table = after_a_mistake();
    miss(&mut table);
    let [from, to] = ["ann", "Zoe"].map(|name| name.parse().unwrap());
    table.practice.push(Practice::Rename { from, to });
    let mut later = table.restarted(choosing("red=Zoe"));
    later.keys(BACK_TAB).think().shows("1/1").resize(30, 12).shows("Puzzles").shows("win in one");
}

use super::*;
use crate::app::tabs::puzzles::PuzzlesTab;
use crate::app::{Drill, Front};
use crate::model::Idea;

/// Where the sentences begin, in 80 columns.
pub const PANEL: usize = 53;

pub fn tab(table: &Table) -> &PuzzlesTab {
    let Front::Puzzles(tab) = table.app.front() else { panic!("another tab is in front") };
    tab
}

fn on_board(table: &Table) -> &Drill {
    tab(table).drill().unwrap()
}

fn solve(table: &mut Table) -> &mut Table {
    while on_board(table).end().is_none() {
        table.keys(on_board(table).exercise.examiner.answer.number().to_string()).think();
    }
    table
}

fn miss(table: &mut Table) -> &mut Table {
    let puzzle = &on_board(table).puzzle().unwrap();
    let wrong = puzzle.situation.game.legal_moves().find(|step| !puzzle.answers.contains(step));
    table.keys(wrong.unwrap().number().to_string()).think()
}

/// Past the end of a set too.
fn next(table: &mut Table) -> &mut Table {
    if tab(table.keys("n").think()).is_set_done() {
        table.keys("\r").think();
    }
    table
}

/// Ann, as Yellow, has let Red make three in a row with both ends open. She is at level 2.
fn after_a_mistake() -> Table {
    let mut earlier = Table::choosing("red=Ann yellow=Ben");
    earlier.keys(BACK_TAB).keys(ESC).think();
    for _ in 0..3 {
        next(solve(&mut earlier));
    }
    let mut table = earlier.restarted(choosing("red=Ben yellow=Ann"));
    table.today = table.today.tomorrow().unwrap();
    table.keys("2632415").keys(BACK_TAB).think();
    table
}

#[test]
fn a_newcomer_starts_with_a_win_in_one_and_climbs_without_waiting() {
    let mut table = Table::new();
    table
        .keys(BACK_TAB)
        .keys(ESC)
        .think()
        .says(PANEL, "You are Red. Win in one move.")
        .shows("level 1");
    for count in 0..15 {
        assert_eq!(on_board(&table).puzzle().unwrap().level, 1 + count / 3);
        table.shows("Red to move").hides("Yellow to move");
        // The next one is there before the solver has had another turn.
        solve(&mut table).shows("Solved").keys("\r");
        if count % 5 == 4 {
            table.shows("today's puzzles are done").keys("\r");
        }
        table.hides("Finding a puzzle").think();
    }
    assert_eq!((table.practice().len(), table.moves()), (15, String::new()));
    assert_eq!(table.click_on("Game  ").job, None);

    let mut later = table.restarted(Setup::default());
    assert_eq!(
        on_board(later.keys(BACK_TAB).think().keys("\r").think()).puzzle().unwrap().level,
        5
    );
    for _ in 0..2 {
        next(miss(&mut later));
    }
    assert_eq!(tab(&later).level(), 4);
}

#[test]
fn a_day_has_five_puzzles_and_ends_on_what_they_came_to() {
    let mut table = Table::new();
    table.keys(BACK_TAB).keys(ESC).think();
    for number in 1..=5 {
        table.shows(&format!("Puzzle {number} of 5"));
        if number <= 2 {
            miss(&mut table)
        } else {
            solve(&mut table)
        };
        table.keys("n").think();
    }
    table.shows("Solved today: 3 of 5.").shows("1 day in a row").shows("Getting better at: Four");
    table.shows("Lesson to take next: Win or block").keys("g").shows("3 of 5").hides("worse");

    for (days_later, streak) in [(1, "2 days in a row"), (2, "1 day in a row")] {
        let mut later = table.restarted(Setup::default());
        later.today = table.today + jiff::Span::new().days(days_later);
        later.keys(BACK_TAB).think().shows("Puzzle 1 of 5");
        for _ in 0..5 {
            solve(&mut later).keys("n").think();
        }
        later.shows("Solved today: 5 of 5.").shows("Solved in all: 8.").shows(streak);
    }
}

#[test]
fn an_own_mistake_that_is_far_too_hard_waits() {
    let mut table = Table::new();
    table.keys("4433526").keys(BACK_TAB).keys("e").think();
    assert_eq!(on_board(&table).puzzle().unwrap().level, 1);
}

#[test]
fn a_plan_is_played_out() {
    let mut table = Table::new();
    table.keys(BACK_TAB).keys(ESC).keys("ooooo").think().says(PANEL, "play it out");
    assert!(on_board(solve(&mut table)).exercise.game().outcome().is_some());
}

#[test]
fn an_own_mistake_comes_first_is_refuted_and_returns_at_growing_intervals_until_solved() {
    let mut table = after_a_mistake();
    table.shows("From one of your games").says(PANEL, "You are Yellow. Find the def");
    let own = on_board(&table).puzzle().unwrap().situation.clone();
    assert!(["263", "625"].contains(&&*format_moves(&own.game)));
    assert_eq!(on_board(&table).puzzle().unwrap().idea, Idea::DoubleThreat);
    table.keys(own.played.unwrap().number().to_string()).think().shows("Not quite").shows("xYx");
    table.says(PANEL, "That (x) loses.");
    // Getting it right at the second try does not count.
    solve(table.keys("\r")).shows("It will come back");
    assert_eq!(table.practice().len(), 4);

    let mut returns = Vec::new();
    for count in 1..15 {
        next(&mut table);
        let is_back =
            on_board(&table).puzzle().unwrap().situation.fingerprint() == own.fingerprint();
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
fn a_hint_names_the_idea_and_then_the_square_and_every_answer_is_right() {
    let mut table = after_a_mistake();
    table.hides("double threat").keys("i").says(PANEL, "Red is after a double threat.");
    table.hides("+y+").keys("i").shows("+y+").keys("\r").think().shows("It will come back");
    for answer in on_board(&table).puzzle().unwrap().answers.clone() {
        table
            .keys("u")
            .keys(answer.number().to_string())
            .think()
            .says(PANEL, "stops Red from making two");
        table.shows("+Y+");
    }
    table.keys("g").shows("Double threat").shows("0 of 1");
    table.keys("e").shows("Ben, level 1").hides("0 of 1");
}

#[test]
fn a_duel_gives_each_five_puzzles_at_their_own_level() {
    let mut table = Table::choosing("red=Ann yellow=Ben");
    table.keys(BACK_TAB).keys(ESC).keys("+").keys("v").think();
    for turn in 0..10 {
        table.shows(["Ann to move", "Ben to move"][turn % 2]);
        assert_eq!(on_board(&table).puzzle().unwrap().level, [2, 1][turn % 2]);
        assert_eq!(on_board(&table).exercise.game().turn().index(), turn % 2);
        if [0, 2, 5].contains(&turn) {
            miss(&mut table)
        } else {
            solve(&mut table)
        };
        table.keys("n").think();
    }
    table.shows("Ben wins, 4 to 3").shows("x x + + +  3").keys(ESC).think().hides("Ben wins");
    assert_eq!(table.practice().len(), 10);
}

#[test]
fn progress_follows_a_renaming_and_the_smallest_window_shows_the_puzzle() {
    let mut table = after_a_mistake();
    miss(&mut table);
    let [from, to] = ["ann", "Zoe"].map(|name| name.parse().unwrap());
    table.act(Action::Request(crate::app::Request::Rename { from, to }));
    let mut later = table.restarted(choosing("red=Zoe"));
    later.keys(BACK_TAB).think().keys("g").shows("0 of 1").keys(ESC);
    later.resize(30, 12).shows("Puzzles").shows("You are Red.");
}

#[test]
fn practice_after_midnight_has_the_new_date() {
    let mut table = Table::new();
    table.keys(BACK_TAB).think().keys(ESC).think();
    let tomorrow = table.today.tomorrow().unwrap();
    table.app.set_today(tomorrow);
    solve(&mut table);
    assert!(matches!(&table.practice()[..], [Practice::Attempt(it)] if it.day == Some(tomorrow)));
}

#[test]
fn practice_opens_for_whoever_last_practised_at_the_lesson_that_they_had_begun() {
    let mut table = Table::choosing("red=Ann yellow=Ben");
    let (lesson, day) = (crate::model::Lesson::DoubleThreat, table.today);
    let attempt = crate::model::LessonAttempt {
        player: "Ben".parse().unwrap(),
        lesson,
        place: 0,
        solved: true,
        day,
    };
    let changes = vec![crate::store::Change::Practice(Box::new(Practice::Lesson(attempt)))];
    table.perform(vec![Effect::Disk(DiskRequest::Save { changes, link_awaits: None })]);
    table.keys(BACK_TAB).think();
    assert_eq!(tab(&table).player().unwrap().as_str(), "Ben");
    assert_eq!(tab(&table).course.as_ref().and_then(|it| it.open()).unwrap().lesson, lesson);
}

//! The review opens on the story of the game.

use super::*;

/// Where the words of a step start, at 80 columns.
const TEXT: usize = 53;

fn story_of(moves: &str) -> Table {
    let mut table = Table::new();
    table.keys(moves).keys("w");
    table
}

fn to_the_last_step(table: &mut Table) -> &mut Table {
    while !table.think().screen().contains("Next time") {
        table.keys(DOWN);
    }
    table
}

#[test]
fn the_ending_shows_before_any_search_on_any_board() {
    for options in ["", "columns=10 rows=8", "pop-out=on"] {
        let mut table = Table::choosing(options);
        table
            .resize(120, 30)
            .keys("4545454w")
            .shows("How it ended: no block")
            .shows("!R!")
            .shows("|R|")
            .shows("xYx");
        table.says(80, "Yellow played elsewhere (x), and did not block its last square (!).");
        table.keys("\r\r\r").shows("Thinking").think().shows("your turn");
    }
}

#[test]
fn each_ending_has_its_name_and_advice_that_follows_from_its_moment() {
    for (moves, name, advice) in [
        ("4736245", "a double threat", "room at both ends"),
        ("44254431155213", "a stacked threat", "need the same column"),
        ("54521566654455746217416647777122211233", "no safe move", "count the free squares"),
        ("5435733422", "playing under", "look at the square above it"),
        ("712121232", "a missed four", "make four yourself"),
        (DRAW, "a missed four", "make four yourself"),
        ("44fy", "resignation", "Play on to the end"),
        ("445563fy", "resignation", "make four yourself"),
    ] {
        to_the_last_step(story_of(moves).says(TEXT, &format!("How it ended: {name}")))
            .says(TEXT, advice);
    }
    let mut table = Table::choosing("pop-out=on");
    table
        .keys("5271332246314257p3w")
        .shows("a pop")
        .says(TEXT, "Red popped the bottom disc out of column 3.");
}

#[test]
fn the_lesson_after_a_draw_is_for_whoever_missed_the_win() {
    let mut table = Table::choosing("red=Ann yellow=Ben");
    table
        .keys(DRAW)
        .keys("w")
        .think()
        .keys("\r")
        .says(TEXT, "your turn, as Ben")
        .keys("sk")
        .think()
        .shows("for Ben");
}

#[test]
fn the_question_comes_first_and_a_wrong_try_is_answered_on_the_board() {
    let mut table = story_of("4736245");
    table.think().keys("\r").says(TEXT, "With which move?").hides("would have").hides("Watch");
    table
        .keys("7")
        .think()
        .says(TEXT, "Not column 7 (x).")
        .shows("r1")
        .says(TEXT, "both ends open (!)");
    table.keys("\r").says(TEXT, "With which move?").keys("6").think().says(TEXT, "Not column 6");
    table.keys("2").think().says(TEXT, "Column 2 is right.").says(TEXT, "played column 6 (x)");
    table.keys("\r").shows("+Y+").says(TEXT, "Column 2 (+) would have broken");
    // The answer stays in view.
    table.keys("\r").shows("Next time").shows("+Y+").says(TEXT, "broken Red's line");
    table.keys("\r").shows("Key moments");
}

#[test]
fn the_aim_starts_on_neither_the_mistake_nor_a_full_column() {
    for moves in ["44254431155213", "4433526", "4545454"] {
        let mut table = story_of(moves);
        table.think().keys("\r").shows("your turn");
        let Front::Review(tab) = table.app.front() else { panic!("no review") };
        let narration = tab.study.as_ref().unwrap().narration.as_ref().unwrap();
        let column = narration.question.as_ref().unwrap().exercise.aim.column;
        let moment = narration.story.moment.as_ref().unwrap();
        assert!(
            column != moment.played.column() && moment.before.board().landing(column).is_some()
        );
    }
}

#[test]
fn a_threat_that_stood_is_shown_and_counted_and_nothing_is_asked() {
    let mut table = story_of("54521566654455746217416647777122211233");
    table
        .think()
        .keys("\r")
        .says(TEXT, "Move 12 gave Yellow a winning square: column 3, row 2 (!).");
    table.keys("\r").says(TEXT, "After discs 1 to 8, Red has run out of safe moves").shows("y8");
}

#[test]
fn whoever_beats_the_computer_is_told_how() {
    let mut table = Table::choosing("red=Ann vs=easy");
    let has_blocked_left = table.keys(pasted("44335")).think().moves().ends_with('2');
    table.keys(if has_blocked_left { "6w" } else { "2w" });
    table.shows("How you won").keys("\r").hides("your turn");
    to_the_last_step(&mut table).shows("Well played").keys("k").think().shows("for Ann");
}

#[test]
fn one_key_leads_from_the_story_to_the_next_game_and_esc_leads_back_level_by_level() {
    let mut table = story_of(RED_WINS);
    table.shows("n next game").keys("4").keys("n").shows("Game 2").keys("4");
    assert_eq!((table.moves(), table.wins()), ("4".into(), [1, 0]));
    // The story of an earlier game leaves the one under way alone.
    table.keys("g").keys(DOWN).keys("\r").shows("How it ended").keys("n");
    assert_eq!(table.shows("Game 2").moves(), "4");

    let mut table = story_of(RED_WINS);
    table.think().keys("w").shows("the turning point").keys("\r").shows("try");
    table
        .keys(ESC)
        .shows("Key moments")
        .keys(ESC)
        .shows("How it ended")
        .keys(ESC)
        .shows("Red wins!");
    for tabs in ["\t", "\t\t", "\t\t\t"] {
        table.keys(tabs).think().keys(ESC).keys(ESC).keys(ESC).shows("Red wins!");
    }
}

#[test]
fn the_game_runs_on_and_winds_back_and_then_all_is_still() {
    let mut table = Table::with(Setup { animates: true, ..Setup::default() });
    let discs = |table: &mut Table| {
        table
            .screen()
            .lines()
            .skip(3)
            .take(18)
            .map(|line| line[..TEXT.min(line.len())].matches('R').count())
            .sum::<usize>()
    };
    table.keys("4736245w").think().keys("\rs");
    assert_eq!([discs(&mut table), discs(table.wait(1000)), discs(table.wait(5000))], [2, 3, 4]);
    assert_eq!(table.shows("-R-").app.next_tick(), None);
    assert_eq!([discs(table.keys("\r")), discs(table.wait(700).hides("+Y+"))], [4, 2]);
    assert_eq!(table.wait(1000).shows("+Y+").app.next_tick(), None);
    assert_eq!(table.keys("\r").shows("+Y+").app.next_tick(), None);
}

#[test]
fn the_smallest_window_tells_each_step() {
    let mut table = story_of("4736245");
    table.think().resize(30, 12).says(0, "both ends open");
    table.keys("\r").says(0, "With which move?").keys("2").think().says(0, "Column 2 is right");
    table.keys("\r").says(0, "broken Red's line").keys("\r").says(0, "When the other player");
}

#[test]
fn a_board_in_no_known_order_is_given_no_story_that_may_be_untrue() {
    let mut table = Table::new();
    table.keys(pasted("......./......./R....../RY...../RY...../RY.....")).keys("w").think();
    table.says(TEXT, "the ending cannot be told").shows("Step 1 of 2");
}

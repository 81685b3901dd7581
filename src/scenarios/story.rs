//! The review opens on the story of the game.

use super::*;

/// Where the words of a step start, at 80 columns.
const TEXT: usize = 44;

fn story_of(moves: &str) -> Table {
    let mut table = Table::new();
    table.keys(moves).keys("w");
    table
}

#[test]
fn the_ending_and_the_advice_show_before_any_search_on_any_board() {
    for options in ["", "columns=10 rows=8", "pop-out=on"] {
        let mut table = Table::choosing(options);
        table.resize(120, 30).keys("4545454w").shows("How it ended: no block").shows("!R!");
        table.says(64, "Red had three in column 4, and Yellow did not block.");
        table.says(64, "Red won at column 4, row 4, set up by move 5.").shows("<R>").shows("?Y?");
        table.says(64, "Unless you can win, block it.");
    }
}

#[test]
fn each_ending_has_its_name_and_its_own_advice() {
    for (moves, name, advice) in [
        ("4736245", "a double threat", "beside or between them"),
        ("44254431155213", "a stacked threat", "lead to the same column"),
        ("54521566654455746217416647777122211233", "no safe move", "out of reach"),
        ("5435733422", "playing under", "look at the square above it"),
        ("712121232", "a missed four", "make four yourself"),
        (DRAW, "a missed four", "make four yourself"),
        ("44fy", "resignation", "Play on to the end"),
    ] {
        story_of(moves).shows(&format!("How it ended: {name}")).says(TEXT, advice);
    }
    let mut table = Table::choosing("pop-out=on");
    table
        .keys("5271332246314257p3w")
        .shows("a pop")
        .says(TEXT, "Red popped the bottom disc out of column 3.")
        .shows("fell into the line");
}

#[test]
fn the_last_chance_is_asked_before_it_is_shown() {
    for (guess, verdict) in
        [("2", "Right!"), ("7", "Not column 7."), ("\r", "Not column 4."), ("s", "")]
    {
        let mut table = story_of("4736245");
        table.keys("\r").shows("Thinking").think().says(TEXT, "at move 4, Yellow played column 6");
        table.shows("Can you find it?").hides(">2<").hides("would have").keys(guess);
        table.says(
            TEXT,
            &format!("{verdict} Column 6 let Red get three in a row with both ends open."),
        );
        table.says(TEXT, "would have stopped that").shows(">2<");
        table.keys("\r").hides("would have").keys("\r").shows("Key moments");
    }
}

#[test]
fn the_story_can_be_left_and_found_again_by_keys_and_by_the_mouse() {
    let mut table = story_of("4545454");
    table.think().keys(PAST_THE_STORY).shows("Move 4 of 7, the turning point");
    table.keys(UP).shows("where Yellow should play").keys(UP).shows("much better move");
    table.click_on("How it ended").keys(LEFT).shows("Move 6 of 7").keys(ESC).shows("How it ended");
    table.click_on("The last chance").keys(click(20, 10)).shows("Right!");
    table.click_on("More").shows("the turning point");
}

#[test]
fn a_line_plays_out_disc_by_disc_and_then_all_is_still() {
    let mut table = Table::with(Setup { animates: true, ..Setup::default() });
    table.keys("4545454w").think().keys(PAST_THE_STORY).shows("r1 threat").hides("y2");
    table.wait(700).shows("y2 forced").hides("r3").hides("*r*");
    table.wait(2100).shows("r5 waiting").shows("*r*");
    assert_eq!(table.app.next_tick(), None);
    // The proof of the same line does not play it again.
    table.keys("w").shows("r5 waiting");
}

#[test]
fn the_smallest_window_tells_each_step() {
    let mut table = story_of("4545454");
    table.think().resize(30, 12).says(0, "Yellow did not block");
    table.keys("\r").says(0, "Can you find it?").keys("4").says(0, "Right!");
    table.keys("\r").says(0, "block it");
}

#[test]
fn a_board_in_no_known_order_is_given_no_story_that_may_be_untrue() {
    let mut table = Table::new();
    table.keys(pasted("......./......./R....../RY...../RY...../RY.....")).keys("w").think();
    table.says(TEXT, "the ending cannot be told").hides("mistake");

    let mut table = Table::new();
    table.keys(pasted("......./......./......./R....../RY...../RY.....")).keys("71w").think();
    table.says(TEXT, "did not block. Red won at column 1, row 4.").hides("<R>");
}

#[test]
fn the_try_at_the_last_chance_starts_over_a_column_with_room() {
    let mut table = story_of("44445245364232231555");
    table.think().keys("\r").says(TEXT, "Can you find it?");
    table.keys("\r").hides("is full").hides("Can you find it?");
}

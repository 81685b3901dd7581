use super::*;
use crate::app::{Request, Signal};

/// Where the review's panel starts, at 80 columns.
const PANEL: usize = 40;

fn reviewing(moves: &str) -> Table {
    let mut table = Table::new();
    table.keys(moves).keys("w").think().keys(PAST_THE_STORY).think();
    table
}

#[test]
fn the_turning_point_has_its_reason_and_asks_before_it_answers() {
    let mut table = reviewing("4433562");
    table.shows("Move 4 of 7, the turning point").says(PANEL, "three in a row with both ends open");
    table.shows("Can you find a better move?").hides(">2<").hides("would have").keys("s");
    table
        .says(PANEL, "Column 2 or 5 was better")
        .shows(">2<")
        .shows("xYx")
        .shows("r1")
        .says(PANEL, "played column 3 (x)")
        .shows("Key moments: move");
    table
        .shows("!r!")
        .shows("w hide")
        .keys("w")
        .hides("!r!")
        .shows("w why")
        .resize(30, 12)
        .says(0, "Yellow played column 3");
}

#[test]
fn a_game_under_way_is_reviewed_only_after_a_yes() {
    let mut table = Table::new();
    assert_eq!(table.keys("4455").keys(TO_REVIEW).shows("still under way").job, None);
    table
        .keys("n")
        .shows("Red to move")
        .keys(TO_REVIEW)
        .keys("y")
        .think()
        .says(PANEL, "gave Red a win in 2");
    table.click_on("Game  ").keys("1").keys(TO_REVIEW).shows("still under way");
    assert_eq!(table.keys("g\r").shows("still under way").job, None);
}

#[test]
fn in_a_retry_the_other_side_answers_until_it_is_converted_or_slips() {
    let mut table = reviewing("4433562");
    let (state, history) = (table.state().clone(), table.history());
    table
        .keys("\r1")
        .think()
        .shows("Yellow slipped")
        .says(PANEL, "Column 1 loses in 2")
        .shows("!r!");
    table.keys("u5").think().shows("Yellow's try").says(PANEL, "No move is better");
    table.keys(ESC).shows("Move 4 of 7").keys(RIGHT).keys("\r56").think().shows("Converted");
    assert_eq!((table.state(), table.history()), (&state, history));
}

#[test]
fn a_plan_is_shown_as_its_idea_and_cannot_be_beaten() {
    let mut table = reviewing("764466622644422146223577557737333355511");
    table
        .says(PANEL, "Red has a winning square")
        .shows(" x ")
        .hides("twin")
        .hides("spare")
        .keys("p")
        .shows("Beat the plan");
    for key in "7777775555553333331111112222226".chars() {
        table.keys(key.to_string()).think();
    }
    table.says(PANEL, "The plan held");
}

#[test]
fn side_lines_are_kept_scored_and_copied() {
    let mut table = reviewing("4433562");
    table
        .keys(LEFT)
        .keys("25")
        .think()
        .shows("Side line 1 of 1")
        .says(PANEL, "Red played column 5");
    table.keys(ESC).shows("Move 4 of 7").keys(LEFT).keys("7").shows("Side line 2 of 2").shows("7+");
    table
        .keys("i")
        .think()
        .shows("in 2")
        .keys("v")
        .think()
        .shows("Side line 1 of 2")
        .shows("lose")
        .keys("c");
    assert_eq!(table.others, [Effect::Signal(Signal::Copy("44325".into()))]);
}

#[test]
fn a_renaming_keeps_the_side_lines() {
    let mut table = Table::choosing("red=Ann");
    table.keys("4433562w").think().keys(PAST_THE_STORY).think().keys(LEFT).keys("25").think();
    let rename = Request::Rename { from: "Ann".parse().unwrap(), to: "Cy".parse().unwrap() };
    table.act(Action::Request(rename));
    table.keys("\t").keys(BACK_TAB).shows("Side line 1 of 1").says(PANEL, "Cy played column 5");
}

#[test]
fn a_key_steps_through_one_player_s_errors_and_the_chart_can_be_clicked() {
    let mut table = reviewing("4433562");
    table
        .keys("e")
        .shows("Red's errors")
        .shows("Move 3 of 7")
        .keys("e")
        .shows("Yellow's errors")
        .shows("Move 4 of 7");
    table.keys(click(43, 5)).shows("Move 1 of 7");
}

#[test]
fn the_moves_of_a_pasted_board_are_not_judged() {
    let mut table = Table::new();
    table.keys(pasted(".R..Y../.YYYY../.YRYR../.YRRR../.RYYR../YRRRY.R")).keys("w").think();
    table.says(53, "Their order is unknown").hides("missed");

    let mut table = Table::new();
    table.keys(pasted("......./......./......./......./...YY../...RR..")).keys("7");
    let mut later = table.restarted(Setup::default());
    later
        .keys("1fyw")
        .think()
        .keys(PAST_THE_STORY)
        .think()
        .says(PANEL, "Yellow played column 1")
        .keys(UP)
        .keys(UP)
        .keys(UP);
    assert!((1..=4).all(|ply| !later.screen().contains(&format!("Move {ply} of"))));
}

#[test]
fn a_loss_on_time_and_a_full_board_are_called_what_they_are() {
    let mut table = Table::choosing("clock=1");
    table
        .keys("44")
        .wait(60_000)
        .keys("w")
        .think()
        .keys(PAST_THE_STORY)
        .keys("\x1b[F")
        .says(PANEL, "Red ran out of time with a forced win")
        .hides("never let");
    reviewing(DRAW).keys("\x1b[F").says(PANEL, "The board is full. It is a draw.");
}

#[test]
fn any_game_of_the_history_can_be_reviewed() {
    let mut table = Table::new();
    table.keys(TO_REVIEW).shows("No game to review yet").click_on("Game  ");
    table
        .keys(RED_WINS)
        .keys("n12121232n")
        .keys(TO_REVIEW)
        .think()
        .keys("w\x1b[H")
        .shows(" of 8")
        .shows("Red 2, Yellow 0");
    table
        .keys("g")
        .shows("1 of 2 in this list")
        .shows("Red won")
        .keys(DOWN)
        .keys(DOWN)
        .keys("\r")
        .keys("w")
        .keys(LEFT)
        .shows(" of 7");
}

#[test]
fn a_missed_win_is_not_given_away_before_a_try() {
    let mut table = Table::new();
    table.keys("44554").keys(TO_REVIEW).keys("y").think().keys("\x1b[F").think();
    table.says(PANEL, "missed a win in 2 moves").hides("!r!").hides(">3<");
    table.keys("\r1").think().keys(ESC).think().says(PANEL, "Column 3 or 6 would have won");
}

#[test]
fn no_plan_is_offered_that_is_not_shown() {
    let mut table = reviewing("44236234754337666447337766171122");
    for _ in 0..3 {
        let screen = table.keys(DOWN).think().screen();
        assert!(!(screen.contains("simple") && screen.contains("Press p")), "{screen}");
    }
}

use connect4::rules::Rules;

use super::*;

#[test]
fn the_largest_board_fits_and_a_small_window_says_what_it_needs() {
    let mut table = Table::choosing("columns=10 rows=8");
    assert_eq!(
        table.shows("10 columns, 8 rows").keys("0099887").shows("Red wins").moves(),
        "0099887"
    );
    assert_eq!(table.keys("n").resize(31, 14).says(0, "Make it 32x14").keys("4").moves(), "");
    assert_eq!(table.resize(32, 14).keys("4").keys(click(30, 5)).moves(), "40");
}

#[test]
fn a_board_is_chosen_lasts_and_is_left_in_one_step() {
    let mut table = Table::new();
    table
        .hides("classic")
        .keys(format!("4o{}{RIGHT}", DOWN.repeat(5)))
        .shows("Small")
        .keys("\r")
        .shows("Start a new game?");
    table.keys("\r").shows("6 columns, 5 rows").keys("1212121");
    let mut later = table.restarted(Setup::default());
    assert_eq!(later.shows("6 columns, 5 rows").keys("b").state().game().rules(), Rules::CLASSIC);
    assert_eq!((later.wins(), later.records()[0].game.rules().columns()), ([1, 0], 6));
}

#[test]
fn discs_are_popped_by_key_digit_and_mouse_and_the_column_falls() {
    let mut table = Table::with(Setup { animates: true, ..choosing("pop-out=on") });
    table.shows("PopOut: drop, or pop").hides(" pop =").keys("44").wait(300).shows(" pop =");
    let hanging = table.keys(UP).screen();
    assert_ne!(table.wait(130).screen(), hanging);
    assert_eq!(table.keys("p4").keys(UP).shows("only your own disc").moves(), "44p4p4");
    assert_eq!(table.keys("17\x1b[<2;19;10M").moves(), "44p4p417p1");
    assert_eq!(table.keys("uuuur").restarted(Setup::default()).keys("r").moves(), "44p4p41");
    Table::choosing("pop-out=on").keys("44p4p444p4p4").shows("Draw").shows("three times");
}

#[test]
fn a_pasted_board_of_another_size_offers_that_board() {
    let mut table = Table::new();
    table.keys(pasted("...../...../..Y../.RRY.")).shows("has 5 columns, 4 rows").keys("\r");
    assert_eq!(
        (table.state().game().rules(), table.moves().len()),
        (Rules::new(5, 4, 4).unwrap(), 4)
    );
    assert_eq!(table.keys(pasted("Moves: 44p4 (7 columns, 6 rows, PopOut)")).moves(), "44p4");
}

#[test]
fn hints_and_the_review_work_on_any_board_and_say_how_far_they_looked() {
    Table::choosing("board=large").keys("i").think().says(0, "moves ahead");
    let mut table = Table::choosing("pop-out=on");
    table.keys("4455i").think().shows("both ends open");
    table.keys("362w").think().keys(PAST_THE_STORY).think().says(41, "Yellow played column 5");
    let mut table = Table::choosing("board=large");
    table.keys("4455362w").think().keys(PAST_THE_STORY).think();
    table.keys("\x1b[F").says(41, "Not every move is proved");
    Table::choosing("board=five-in-a-row")
        .keys("445566i")
        .think()
        .shows("four in a row with both ends open");
}

use connect4::rules::Disc;

use super::*;
use crate::app::JobFailure;
use crate::model::Level;

fn against(plays: Disc) -> Table {
    Table::choosing(&format!("vs=medium computer={plays}"))
}

#[test]
fn nobody_pays_for_the_solver_unasked() {
    let mut table = Table::new();
    for key in "4455\t\x1b[Z667n".chars() {
        assert_eq!(table.keys(key.to_string()).job, None);
    }
}

#[test]
fn a_hint_suggests_then_fills_in_outcomes_and_is_counted_once() {
    let mut table = Table::new();
    table.keys("4455ii").shows("Thinking").hides("wins\n");
    let replies = table.replies();
    table.act(replies[1].clone());
    assert_eq!(table.screen().matches("in 2").count(), 1);
    table.deliver(replies);
    assert_eq!(
        table.think().shows("Try column 3: it leads to a win").screen().matches("in 2").count(),
        2
    );
    table.keys("3").hides("Try column").keys("i2i6").shows("Hints: Red 2, Yellow 1.");
}

#[test]
fn a_slow_hint_shows_a_sound_move_first_and_then_leaves_the_aim_alone() {
    let mut table = Table::new();
    let replies = table.keys("361252117i").replies();
    table.act(replies[0].clone());
    table.shows("it is a strong move").shows("You can play it now");
    table.keys(RIGHT).deliver(replies.into_iter().skip(1));
    table.hides("You can play it now").shows("Try column 3");
    assert_eq!(table.hints(), [0, 1]);
    assert_ne!(table.keys("\r").moves(), "3612521173");
}

#[test]
fn replies_are_stale_after_an_undo_and_after_a_new_game() {
    for (keys, moves) in [("u", ""), ("u5", "5"), ("u4", "4"), ("ny", "")] {
        let mut table = against(Disc::Yellow);
        let replies = table.keys("4").shows("Computer is thinking").replies();
        table.keys(keys);
        table.deliver(replies);
        assert_eq!(table.moves(), moves);
    }

    let mut table = Table::new();
    let replies = table.keys("4455i").replies();
    table.keys("ui");
    table.deliver(replies);
    table.shows("Thinking").hides("Try column");
}

#[test]
fn undo_new_game_and_leaving_the_tab_cancel_the_solver() {
    for keys in ["u", "ny", "\t", "4", ESC] {
        let mut table = Table::new();
        assert!(table.keys("44i").job.is_some());
        assert_eq!(table.keys(keys).job, None, "{keys:?}");
    }
}

#[test]
fn undo_and_redo_take_the_pair() {
    let mut table = against(Disc::Yellow);
    let moves = table.keys("4").think().keys("4").think().moves();
    assert_eq!((table.keys("u").moves(), &table.job), (moves[..2].into(), &None));
    assert_eq!((table.keys("r").moves(), &table.job), (moves, &None));
    assert_eq!(against(Disc::Red).think().keys("u").shows("nothing to undo").moves().len(), 1);
}

#[test]
fn drops_made_while_the_computer_thinks_wait_their_turn() {
    let moves = against(Disc::Yellow).keys("172").think().moves();
    assert_eq!((moves.len(), moves.chars().step_by(2).collect()), (6, String::from("172")));
}

#[test]
fn the_computer_is_chosen_in_the_game_and_leaves_the_peoples_score_alone() {
    let mut table = Table::new();
    table.keys(RED_WINS).keys(format!("v{}{}{RIGHT}\r", RIGHT.repeat(6), DOWN.repeat(5)));
    assert_eq!(
        (table.state().computer_on(Disc::Red), table.state().tally().games()),
        (Some(Level::Medium), 0)
    );
    assert_eq!(table.keys(format!("v{}\r", LEFT.repeat(6))).wins(), [1, 0]);
}

#[test]
fn when_the_solver_dies_the_game_goes_on() {
    for (mut table, keys) in
        [(against(Disc::Yellow), "4"), (Table::new(), "4i"), (Table::new(), "4wy")]
    {
        let (tag, _) = table.keys(keys.replace('w', TO_REVIEW)).job.take().unwrap();
        table.act(Action::JobFailed(tag, JobFailure::Error("no memory".into())));
        assert_eq!(table.shows("The solver stopped: no memory").job, None);
        table.click_on("Game  ");
        assert_eq!(table.keys("5").moves(), "45");
    }
}

#[test]
fn a_hint_shows_its_reason_and_moves_the_aim() {
    let mut table = Table::new();
    table.keys("4455i").think().shows("three in a row with both ends open").shows(">3<");
    assert_eq!(
        (table.screen().matches("!r!").count(), table.keys("\r").moves()),
        (2, "44553".into())
    );
    table.keys("i").think().shows("too late").hides("it blocks");
    Table::new()
        .keys("4i")
        .think()
        .shows("Try column 4: it is the hardest")
        .hides("20")
        .hides("lose");
}

#[test]
fn the_threat_map_needs_no_colour_and_counts_as_a_hint() {
    let mut table = Table::new();
    table
        .keys("1122337x")
        .shows("!r!")
        .shows("!y!")
        .says(0, "Yellow threatens column 4 (even, too high)");
    assert_eq!((table.hints(), &table.job), ([0, 1], &None));
    table.keys("x").hides("!r!").keys("xi");
    assert_eq!(table.hints(), [0, 1]);
}

#[test]
fn a_sentence_that_is_cut_short_shows_it() {
    Table::new().resize(30, 12).keys("44556x").shows("and column 7 (odd, ~");
}

#[test]
fn help_never_covers_the_column_numbers_in_a_small_window() {
    for (width, height) in [(30, 12), (31, 12), (40, 13), (52, 12), (60, 18), (69, 24)] {
        for (options, keys, words) in [
            ("", "4444524i", "Try column 6"),
            ("", "44556x", "threatens"),
            ("warn=both", "414147", "That lets Red win"),
        ] {
            let mut table = Table::choosing(options);
            table.resize(width, height).keys(keys).think().says(0, words);
            let digits = |line: &str| line.matches(char::is_numeric).collect::<String>();
            assert!(
                table.screen().lines().any(|line| digits(line) == "1234567"),
                "{}",
                table.screen()
            );
        }
    }
}

#[test]
fn a_hint_names_and_marks_the_trap_that_most_columns_fall_into() {
    let mut table = Table::new();
    table.keys("443i").think().shows("it stops a double threat").says(0, "both ends open");
    assert_eq!(table.shows("r2").shows("threat").screen().matches("!r!").count(), 2);
}

#[test]
fn at_80_by_24_no_hint_loses_a_sentence() {
    let long = "44564255543673642435725";
    for moves in [long, "345144246265456652", "445367371", "55642", &long[..19], &long[..21]] {
        let mut table = Table::new();
        table.keys(moves).keys("i").think();
        let hint = table.app.shared().play.help().hint().unwrap();
        for sentence in crate::words::hint(table.state().game(), hint, crate::words::COLOURS)
            .sentences(crate::words::Alphabet::Ascii)
        {
            table.says(0, &sentence);
        }
    }
}

#[test]
fn outcomes_that_are_cut_down_to_letters_are_explained() {
    let mut table = Table::new();
    table.resize(60, 12).keys("12121ii").think().shows("L1").shows("L1 loses in 1.");
    Table::choosing("board=large").keys("44ii").think().hides("open").shows("Safe: no loss within");
}

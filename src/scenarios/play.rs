use connect4::rules::Disc;

use super::*;
use crate::app::Signal;
use crate::store::Settings;

fn with_clock(control: &str) -> Table {
    Table::choosing(&format!("clock={control}"))
}

#[test]
fn every_aiming_and_dropping_key_works() {
    let keys = format!("\r{LEFT} a{DOWN}hhh\ndl{RIGHT}\x1bOM7");
    assert_eq!(Table::new().keys(keys).moves(), "432147");
}

#[test]
fn a_full_column_says_so_and_keeps_the_turn() {
    assert_eq!(
        Table::new().keys("1111111").shows("Column 1 is full").shows("Red to move").moves(),
        "111111"
    );
}

#[test]
fn keys_count_while_a_disc_falls_and_then_all_is_still() {
    let mut table = Table::with(Setup { animates: true, ..Setup::default() });
    assert_eq!(table.keys(RED_WINS).shows("n next game").hides("-R-").moves(), RED_WINS);
    assert!(table.app.next_tick().is_some());
    let lit =
        [200, 110, 110, 110, 110].map(|time| table.wait(time).screen().matches("-R-").count());
    assert_eq!(lit, [0, 2, 3, 4, 4]);
    assert_eq!(table.shows("Red wins!").wait(1000).app.next_tick(), None);

    // The discs fall out of the board, but a key need not wait for them.
    table.keys("n").shows("Yellow to move").shows("# R #").wait(300).hides("# R #");
    assert_eq!(table.app.next_tick(), None);
    assert_eq!(table.keys(RED_WINS).keys("n1").wait(200).moves(), "1");
    assert_eq!(Table::new().keys(RED_WINS).keys("n").app.next_tick(), None);
}

#[test]
fn an_undone_result_leaves_the_score_and_the_history() {
    let mut table = Table::new();
    assert_eq!(table.keys(RED_WINS).wins(), [1, 0]);
    assert_eq!(table.keys("u").wins(), [0, 0]);
    assert_eq!(table.wins_between("Red", "Yellow"), [0, 0]);
    assert_eq!(table.keys("uuuuuuu").shows("nothing to undo").keys("rrrrrrr").moves(), RED_WINS);
    assert_eq!((table.records().len(), table.wins_between("Red", "Yellow")), (1, [1, 0]));
    table.keys("uu1r").shows("nothing to redo");
}

#[test]
fn a_match_alternates_the_starter_and_keeps_the_score() {
    let mut table = Table::new();
    table.keys(RED_WINS).keys("n").shows("Yellow to move").keys(RED_WINS).shows("Yellow wins");
    table.keys("n").shows("Red to move").keys(DRAW).shows("Draw");
    assert_eq!(
        table.state().tally(),
        Tally {
            wins: [1, 1].into(),
            draws: 1,
            results: vec![Some(Disc::Red), Some(Disc::Yellow), None]
        }
    );
    assert_eq!(table.keys("mn").state().tally().games(), 3);
    assert_eq!(table.keys("my").state().tally().games(), 0);
    assert_eq!(table.records().len(), 3);
}

#[test]
fn next_game_asks_only_during_a_game_and_records_it() {
    let mut table = Table::new();
    assert_eq!(table.keys("44n").shows("Start the next game?").keys("5").keys(ESC).moves(), "44");
    assert_eq!(table.keys("ny").moves(), "");
    assert_eq!(format_moves(&table.records()[0].game), "44");
    assert!(table.others.is_empty(), "Esc must not quit");
}

#[test]
fn names_are_edited_remembered_and_give_way_to_later_choices() {
    let mut table = Table::new();
    table.keys("eZoëx\x7f\tq 4\r").shows("Zoë to move").keys("4").shows("q 4 to move");
    table
        .keys("e")
        .keys(pasted("\x1b[31m"))
        .shows("control character")
        .keys("x".repeat(30))
        .keys("\r")
        .shows("at most 24");

    let restart = |table: &Table, settings: &str, options| {
        table.restarted(Setup {
            settings: Settings::parse(settings.as_bytes()),
            ..choosing(options)
        })
    };
    assert_eq!(restart(&table, "", "").names(), ["Zoë", "q 4"]);
    assert_eq!(restart(&table, "red = 'Ann'", "").names()[0], "Ann");
    let overridden = restart(&table, "red = 'Ann'", "red=Bea");
    assert_eq!(restart(&overridden, "red = 'Ann'", "").names()[0], "Bea");
    // A line that cannot be read is not a line that was removed.
    assert_eq!(restart(&overridden, "red = Ann", "").shows("line 1").names()[0], "Bea");
    assert_eq!(restart(&overridden, "", "").names()[0], "Red");
}

#[test]
fn a_start_resumes_an_unfinished_game_and_moves_on_from_a_finished_one() {
    let restart = |table: &Table, is_new| table.restarted(Setup { is_new, ..Setup::default() });
    let mut table = Table::new();
    table.keys("445u");
    assert_eq!(restart(&table, false).shows("Resumed your game").keys("r").moves(), "445");
    assert_eq!(format_moves(&restart(&table, true).records()[0].game), "44");

    let mut next = restart(table.keys("55667"), false);
    next.shows("Resumed your match").shows("Yellow to move");
    assert_eq!((next.wins(), next.records().len()), ([1, 0], 1));
}

#[test]
fn the_clock_starts_with_the_first_move_and_stops_while_the_board_is_hidden() {
    let mut table = with_clock("3+2");
    assert_eq!(table.wait(60_000).screen().matches("3:00").count(), 2);
    table.keys("4").shows("3:02").wait(10_000).shows("2:50");
    for (away, back) in [("\t", BACK_TAB), ("?", ESC), ("p", "p")] {
        table.keys(away).wait(60_000).keys(back).shows("2:50");
    }
    table.resize(10, 5).wait(60_000).resize(80, 24).shows("2:50");
    table.keys("4").shows("2:52").keys("u").shows("3:00").keys("r").shows("2:52");
}

#[test]
fn running_out_of_time_loses_and_can_be_undone() {
    let mut table = with_clock("1");
    table.keys("4").wait(59_999).shows("Yellow to move").wait(1).shows("Red wins on time");
    assert_eq!((table.keys("4").moves(), table.wins()), ("4".into(), [1, 0]));
    assert!(table.records()[0].ending.is_some());
    assert!(table.saved().current().round().is_over());
    assert_eq!(table.keys("u").shows("Yellow to move").wins(), [0, 0]);
}

#[test]
fn a_pasted_board_can_be_undone_to_the_start_and_a_bad_paste_changes_nothing() {
    let mut table = Table::new();
    table.keys("17").keys(pasted("4450")).shows("columns count from 1");
    table.keys(pasted(&"4".repeat(200_000))).shows("over the limit of 64 KB");
    assert_eq!((table.moves(), table.records().len()), ("17".into(), 0));

    table.keys(pasted(".......\r.......\r.......\r.......\r..RY...\rRYYRR.."));
    assert_eq!((table.moves().len(), format_moves(&table.records()[0].game)), (7, "17".into()));
    assert_eq!(table.keys("uuuuuuu").moves(), "");
}

#[test]
fn a_finished_game_that_is_pasted_earns_no_point() {
    let mut table = Table::new();
    assert_eq!(table.keys(pasted(RED_WINS)).shows("Red wins").keys("n").state().tally().games(), 0);
    assert_eq!((table.records().len(), table.wins_between("Red", "Yellow")), (1, [0, 0]));
}

#[test]
fn copied_moves_paste_back_with_their_starter() {
    let mut table = Table::new();
    table.keys("n4453c").says(0, "Moves: 4453 (Yellow first)").hides("Copied");
    let [Effect::Signal(Signal::Copy(text))] = &table.others[..] else {
        panic!("nothing was copied")
    };
    assert_eq!(Table::new().keys(pasted(text)).state().game(), table.state().game());
}

#[test]
fn a_key_that_does_nothing_says_so_and_the_key_bar_always_stays() {
    let mut table = Table::new();
    table.keys("z").shows("z does nothing here").keys("9").shows("only 7 columns");
    table.keys("i4i4i5i5i6i67\r").shows("Red wins").shows("n to play on");
    for (width, height) in [(80, 24), (30, 12)] {
        assert!(table.keys("t").keys(ESC).resize(width, height).screen().ends_with("? help\n"));
    }
}

#[test]
fn a_board_of_other_symbols_asks_which_is_red() {
    let board = pasted("------- ------- ------- ------- ---O--- --XXO--");
    for (keys, row) in [("\r", "..RRY.."), ("\x1b[C\r", "..YYR..")] {
        let mut table = Table::new();
        table.keys(&board).shows("Which one is Red?").keys(keys);
        assert_eq!(String::from_iter(&table.state().game().board().to_rows()[5]), row);
    }
    assert_eq!(Table::new().keys(&board).keys(ESC).moves(), "");
}

#[test]
fn a_machine_that_has_slept_finds_the_clock_paused() {
    let mut table = Table::choosing("clock=1");
    table.keys("4").wait(5000);
    table.now += Duration::from_secs(3600);
    table.act(Action::Tick);
    table.shows("Paused").shows("0:55").keys("p").wait(60_000).shows("0:00").hides("LOW");
}

use connect4::rules::Disc;
use connect4::solver::{Cancel, Solver};

use super::*;
use crate::app::Signal;

/// Whoever starts loses.
const SECOND_WINS: &str = "12121232";

#[test]
fn scores_follow_people() {
    let mut table = Table::choosing("red=Ann yellow=Ben");
    table.keys(RED_WINS).keys("n").keys(SECOND_WINS).keys("n");
    assert_eq!(table.keys("eben\tANN\r").wins(), [0, 2]);
    assert_eq!(table.keys("eCy\tDee\r").wins(), [0, 0]);
    assert_eq!(table.keys(RED_WINS).keys(format!("e{RIGHT}")).shows("< ").keys(ESC).wins(), [1, 0]);
    assert_eq!(table.restarted(choosing("red=ann yellow=Ben")).wins(), [2, 0]);
    assert_eq!(table.restarted(choosing("red=Dee")).names(), ["Dee", "Cy"]);
    assert_eq!(table.wins_between("Ben", "Ann"), [0, 2]);

    table.keys("eEve\teve\r").says(0, "Both players would be called").keys(ESC);
    assert!(App::start(choosing("red=Ann yellow=ANN")).is_err());
}

#[test]
fn a_result_stays_with_those_who_played_it() {
    for keys in ["eCy\tDee\rur", "ueCy\tDee\ryr"] {
        let mut table = Table::choosing("red=Ann yellow=Ben");
        table.keys(RED_WINS).keys(keys);
        assert_eq!(
            (table.moves(), table.wins(), table.wins_between("Cy", "Dee")),
            ("".into(), [0, 0], [0, 0])
        );
    }
}

#[test]
fn players_are_renamed_and_merged_in_the_standings() {
    let mut table = Table::choosing("red=Anna yellow=Ben");
    table.keys(RED_WINS).keys("eAnn\r\r").keys(SECOND_WINS).keys("g").shows("1 of 2 in this list");
    table
        .keys(RIGHT)
        .shows("< Ann >")
        .keys("\r")
        .shows("1 of 1 in this list")
        .keys("eBen\r")
        .says(0, "are playing each other");
    table.keys("anna\r").shows("Merge into Anna?").keys("yp").shows("2-0");
    assert_eq!((table.names(), table.wins()), (["Anna", "Ben"], [2, 0]));
    table.keys("eAnnie\r").keys(ESC).shows("Annie");
    assert_eq!(
        (table.wins_between("annie", "Ben"), table.wins_between("Anna", "Ben")),
        ([2, 0], [0, 0])
    );
}

#[test]
fn a_game_that_waits_under_one_name_is_played_on_after_a_merger() {
    let mut table = Table::choosing("red=Anna yellow=Ben");
    let mut table = table.keys(RED_WINS).keys("n445").restarted(choosing("red=Cy"));
    table
        .keys(SECOND_WINS)
        .shows("Cy wins")
        .keys("g")
        .keys(RIGHT)
        .shows("< Cy >")
        .keys("eAnna\ry")
        .keys(ESC)
        .keys(ESC);
    assert_eq!((table.names(), table.wins(), &*table.moves()), (["Anna", "Ben"], [2, 0], "445"));
}

#[test]
fn a_merger_that_outgrows_the_match_says_so() {
    let mut table = Table::choosing("red=Anna yellow=Ben best-of=3 starter=red");
    let mut table = table.keys(RED_WINS).restarted(choosing("red=Cy"));
    table.keys(RED_WINS).keys("n4g").keys(RIGHT).shows("< Cy >").keys("eAnna\ry");
    assert_eq!(table.says(0, "it now has no end").wins(), [2, 0]);
}

#[test]
fn a_past_game_leads_back_to_the_one_under_way() {
    let mut table = Table::choosing("red=Ann yellow=Ben");
    table.keys(RED_WINS).keys("w").shows("n next game").keys("n44g").keys(DOWN).keys("\r");
    assert_eq!(table.shows("n your game").keys("n").moves(), "44");
}

#[test]
fn a_match_ends_and_undo_takes_that_back() {
    let mut table = Table::choosing("best-of=3 red=Ann");
    table
        .keys(RED_WINS)
        .keys("n")
        .shows("Match point for Ann")
        .keys(DRAW)
        .keys("n")
        .shows("Game 3, best of 3");
    table.keys(RED_WINS).shows("Ann wins the match").shows("R = R").shows("n rematch");
    table.keys("u").hides("wins the match").shows("Match point").keys("r").shows("wins the match");
    assert_eq!(table.restarted(Setup::default()).shows("Game 1, best of 3").wins(), [0, 0]);
    assert_eq!(table.keys(ESC).hides("wins the match").keys("n").wins(), [0, 0]);
    assert_eq!(table.wins_between("Ann", "Yellow"), [2, 0]);
}

#[test]
fn a_long_match_has_no_pips_that_could_all_be_filled_before_its_end() {
    Table::choosing("best-of=25").resize(160, 40).shows("of 13");
}

#[test]
fn a_player_can_resign_and_take_it_back() {
    let mut table = Table::new();
    assert_eq!(
        table
            .keys("4f")
            .shows("Does Yellow resign?")
            .keys("y")
            .shows("Red wins by resignation")
            .wins(),
        [1, 0]
    );
    assert_eq!(
        (table.keys("u").wins(), table.moves(), table.wins_between("Red", "Yellow")),
        ([0, 0], "4".into(), [0, 0])
    );
}

#[test]
fn the_set_up_dialog_sets_everything_and_it_lasts() {
    let mut table = Table::new();
    let next = |times| DOWN.repeat(times);
    table.keys(format!("oAnn\tBen{}{RIGHT}{RIGHT}{DOWN}5+2", next(2))).hides("Who starts");
    table
        .keys(format!("{}{LEFT}{}{RIGHT}{DOWN}{LEFT}{}1", next(2), next(2), next(3)))
        .shows("Ann: 5 a game");
    table
        .keys(format!("{}{RIGHT}{}{RIGHT}", next(2), next(4)))
        .shows("page 2")
        .hides("Match")
        .keys("\r");
    let expected = Table::choosing(
        "red=Ann yellow=Ben starter=loser best-of=3 clock=5+2/1 warn=red hints=5/unlimited bell=on",
    );
    assert_eq!(table.state().terms(), expected.state().terms());
    table.keys(RED_WINS);
    assert_eq!(table.others, [Effect::Signal(Signal::Bell)]);
    let mut later = table.restarted(Setup::default());
    assert_eq!(
        later.shows("Ben to move").shows("5:00").shows("1:00").state().terms(),
        expected.state().terms()
    );
    // Handicaps go with the person.
    later.keys(format!("o{}{RIGHT}\r", next(13)));
    let seats = &later.state().terms().seats;
    assert_eq!((seats.red.is_warned, seats.yellow.is_warned), (false, true));
    assert_eq!(later.wins(), [0, 1]);
}

#[test]
fn a_warned_player_sees_fours_and_is_asked_once() {
    let mut table = Table::choosing("warn=yellow");
    table.keys("12121").shows("!r!").keys("5").shows("That lets Red win in column 1");
    assert_eq!((table.moves(), table.keys("5").moves()), ("12121".into(), "121215".into()));
    assert_eq!(table.hides("!r!").keys("32").moves(), "1212153");

    let mut table = Table::choosing("warn=red");
    table
        .keys("121212")
        .keys("7")
        .shows("You can win now, in column 1")
        .shows("Press 1 to win. Enter plays column 7 anyway.")
        .keys(LEFT)
        .hides("You can win");
    assert_eq!(table.keys("7").moves(), "121212");
    // Where every move loses, there is nothing to ask.
    assert_eq!(Table::choosing("warn=yellow").keys(pasted("44553")).keys("1").moves(), "445531");
}

#[test]
fn a_warning_comes_before_a_trap_and_names_the_keys_that_this_player_has() {
    let mut table = Table::choosing("warn=yellow");
    table.keys("4433").shows("That lets Red set a trap").shows("Enter plays column 3 anyway");
    assert_eq!(table.screen().matches("!r!").count(), 2);
    assert_eq!(table.keys(LEFT).keys("\r").moves(), "4432");

    let mut table = Table::choosing("warn=red own-keys=on");
    table.keys(pasted("121212")).keys("s");
    table.says(0, "To win, go to column 1 and press s. s plays column 4 anyway.");
}

#[test]
fn hints_run_out_and_the_review_of_a_live_game_is_one() {
    let mut table = Table::choosing("hints=1/0");
    table
        .keys("44")
        .keys(TO_REVIEW)
        .keys("y")
        .think()
        .shows("Move 2 of 2")
        .click_on("Game  ")
        .shows("no hints");
    table
        .keys("i")
        .think()
        .shows("Try column")
        .keys("5i")
        .shows("no hints left")
        .keys("5x")
        .shows("no hints left");
    table.keys(TO_REVIEW).keys("y").shows("no hints left").shows("still under way");
    assert_eq!((table.hints(), &table.job), ([1, 0], &None));
}

#[test]
fn even_openings_are_proved_draws_and_each_is_played_twice() {
    let mut table = Table::choosing("start=even");
    let mut games = Vec::new();
    for _ in 0..8 {
        let game = table.think().state().game().clone();
        assert!((2..=4).contains(&game.moves().len()));
        assert_eq!(Solver::default().score(&game, &Cancel::new()).unwrap().points(), 0);
        games.push((table.keys("u").shows("nothing to undo").moves(), game.first()));
        table.keys("fyn");
    }
    assert!(games.chunks(2).all(|pair| pair[0].0 == pair[1].0 && pair[0].1 == pair[1].1.other()));
    assert!(games[0].0 != games[2].0 && games[0].1 == Disc::Red);
}

#[test]
fn with_own_keys_no_key_moves_out_of_turn() {
    let mut table = Table::choosing("own-keys=on");
    table
        .shows("a d aim")
        .shows("Enter drop")
        .keys(format!("\r{LEFT}{DOWN}"))
        .shows("Red is to move");
    assert_eq!(
        table
            .keys("4 ")
            .shows("nobody's key")
            .keys("assd")
            .keys(format!("{RIGHT}{RIGHT}\r\r"))
            .moves(),
        "35"
    );
}

#[test]
fn low_time_is_said_in_words_and_rings_once() {
    let mut table = Table::choosing("clock=1 bell=on");
    table.keys("44").wait(49_000).hides("LOW").wait(1_000).shows("0:10 LOW").wait(1_000);
    assert_eq!(table.others, [Effect::Signal(Signal::Bell)]);
    table.resize(30, 12).shows("!0:09");
}

#[test]
fn enter_leads_to_the_second_name_and_then_closes_the_set_up() {
    for opener in ["o", "e"] {
        let mut table = Table::new();
        table
            .keys(opener)
            .keys("Ann")
            .shows("Enter next name")
            .keys("\rBen\r")
            .hides("Set-up")
            .keys("45");
        assert_eq!((table.names(), &*table.moves()), (["Ann", "Ben"], "45"));
    }
}

#[test]
fn the_free_sizes_appear_only_for_a_custom_board() {
    let mut table = Table::new();
    table
        .keys("o")
        .keys(DOWN.repeat(5))
        .hides("Columns")
        .keys(LEFT)
        .shows("Custom")
        .shows("Columns");
    table.keys(format!("{DOWN}{RIGHT}{DOWN}{RIGHT}")).shows("Custom").keys("\r");
    assert_eq!(table.state().terms().rules, crate::model::Preset::Large.rules());
    table.keys("o").shows("Large").hides("Columns");
}

#[test]
fn evening_out_sets_warnings_hints_and_time_together() {
    let terms = |options: &str| Table::choosing(options).state().terms().clone();
    let mut table = Table::choosing("clock=3+2");
    let at_the_row = format!("o{}", DOWN.repeat(6));
    table.keys(&at_the_row).keys(RIGHT.repeat(3)).shows("help Red a little").keys("\r");
    assert_eq!(*table.state().terms(), terms("warn=red hints=2/0 clock=6+4/3+2"));
    // Another clock keeps the odds.
    table.keys(&at_the_row).keys(format!("{}{UP}{UP}1\r", RIGHT.repeat(3)));
    assert_eq!(*table.state().terms(), terms("warn=yellow hints=0/unlimited clock=1/3"));
    table.keys(&at_the_row).shows("help Yellow a lot").keys(RIGHT.repeat(2)).keys("\r");
    assert_eq!(*table.state().terms(), terms("clock=1"));
    Table::choosing("warn=red").keys("o").shows("by hand");
}

#[test]
fn the_outcomes_stay_on_and_cost_a_hint_each_turn() {
    let mut table = Table::choosing("outcomes=on hints=unlimited/1");
    assert_eq!(table.think().shows("wins").shows("loses").hints(), [1, 0]);
    assert_eq!(table.keys("4").think().shows("loses").keys(LEFT).hints(), [1, 1]);
    assert_eq!(table.keys("4").think().shows("loses").keys(ESC).hides("loses").hints(), [2, 1]);
    assert_eq!(table.keys("4").think().hides("loses").hides("hints left").hints(), [2, 1]);
}

#[test]
fn each_thing_is_said_once_and_the_way_out_stays_in_view() {
    let mut table = Table::choosing("red=Ann clock=10/1 board=pop-out");
    table.shows("b classic").shows("q quit");
    assert_eq!(["10:00", "1:00"].map(|time| table.screen().matches(time).count()), [1, 1]);
    table.keys("43").keys(RIGHT).keys(UP).shows("o4o").shows("Ann popped column 4.");
    assert_eq!(table.keys("2121212").screen().matches("Yellow wins").count(), 1);
}

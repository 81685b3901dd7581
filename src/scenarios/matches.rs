//! No score is lost, and none is credited to the wrong player.

use super::*;
use crate::app::Signal;

fn ann_leads_by_two() -> Table {
    let mut table = Table::choosing("red=Ann yellow=Ben best-of=5");
    table.keys("1212121n12121232n");
    table
}

#[test]
fn a_pair_returns_to_its_own_terms_and_score() {
    let mut others = ann_leads_by_two().restarted(choosing("red=Cy yellow=Dee best-of=off"));
    others.says(0, "Ann and Ben's score is saved").keys(RED_WINS);
    let mut back = others.restarted(choosing("red=Ann yellow=Ben"));
    assert_eq!(back.shows("Game 3, best of 5").wins(), [2, 0]);
}

#[test]
fn a_match_is_cut_short_only_after_a_yes() {
    for (answer, wins, best_of) in [("y", [0, 0], 3), ("n", [2, 0], 5), ("\r", [2, 0], 5)] {
        let mut at_start = ann_leads_by_two().restarted(choosing("best-of=3"));
        let mut in_set_up = ann_leads_by_two();
        in_set_up.keys(format!("o{}{LEFT}\r", DOWN.repeat(3)));
        for table in [&mut at_start, &mut in_set_up] {
            table.shows("Start a new match?").says(0, "Ann 2, Ben 0").keys(answer);
            assert_eq!((table.wins(), table.state().terms().best_of), (wins, Some(best_of)));
        }
    }
}

#[test]
fn after_a_change_of_colours_the_win_goes_to_whoever_dropped_the_discs() {
    let mut in_set_up = Table::choosing("red=Ann yellow=Ben");
    let mut at_start = in_set_up.keys("121212").restarted(choosing("red=Ben yellow=Ann"));
    in_set_up.keys(format!("o{}{RIGHT}\r", DOWN.repeat(7)));
    for table in [&mut at_start, &mut in_set_up] {
        table.shows("Ann to move").keys("1").shows("Ann wins");
        assert_eq!((table.names(), table.wins_between("Ann", "Ben")), (["Ben", "Ann"], [1, 0]));
    }
}

#[test]
fn a_game_waits_for_its_pair_while_others_play() {
    let mut table = Table::choosing("red=Ann yellow=Ben");
    table.keys("121212");
    for others in ["red=Cy yellow=Dee", "vs=perfect"] {
        let mut later = table.restarted(choosing(others));
        assert_eq!(later.says(0, "Ann and Ben's game is saved").moves(), "");
        let mut back = later.keys("4").restarted(choosing("red=Ann yellow=Ben vs=off"));
        assert_eq!(back.shows("Resumed your game").moves(), "121212");
        assert_eq!(back.records(), []);
    }
    assert_eq!(table.keys(format!("v{RIGHT}\r")).think().moves(), "");
    assert_eq!(table.keys(format!("v{LEFT}\r")).moves(), "121212");
}

#[test]
fn a_first_name_keeps_the_game_and_a_like_one_is_asked_about() {
    for (answer, moves) in [("y", "121212"), ("n", "")] {
        let mut table = Table::new();
        assert_eq!(table.keys("121212eAnm\tBen\r").moves(), "121212");
        table.keys("eAnn\r\r").shows("The same person?").keys(answer);
        assert_eq!((table.names(), &*table.moves()), (["Ann", "Ben"], moves));
    }
}

#[test]
fn a_game_that_ends_under_the_question_cannot_be_resigned() {
    let mut table = Table::choosing("vs=perfect");
    table.keys(pasted("141414")).keys("7f").shows("Does Red resign?");
    table.think().hides("resign?").keys("y").shows("Computer wins").hides("resignation");
    assert_eq!(table.keys("u").moves(), "141414");
}

#[test]
fn no_key_of_the_game_can_confirm_a_resignation_or_with_own_keys_anything_else() {
    for question in ["f", "n", "m"] {
        for keys in ["\r", " ", "s\r", "\x1b[D\r", "\x1b[C\r", "\x1b[B"] {
            let mut table = Table::choosing("own-keys=on");
            table.keys("s\r").keys(question).shows("Yes").keys(keys);
            assert_eq!((table.moves(), table.records()), ("44".into(), Vec::new()));
        }
    }
    Table::new().keys("44f\r").shows("Red to move").keys("fy").shows("Yellow wins");
}

#[test]
fn puzzles_are_saved_under_a_players_new_name() {
    let mut table = Table::choosing("red=Anna yellow=Ben");
    table.keys(RED_WINS).keys(BACK_TAB).think().click_on("Game  ");
    table.keys(format!("g{RIGHT}")).shows("< Anna >").keys("eZoe\r").keys(ESC);
    table.keys(BACK_TAB).think().keys("s").think();
    let Some(Practice::Attempt(attempt)) = table.practice().pop() else { panic!("no attempt") };
    assert_eq!(attempt.player.as_str(), "Zoe");
}

#[test]
fn the_review_is_no_way_round_the_limit_on_hints() {
    let mut table = Table::choosing("hints=0");
    table.keys("4455fyw").think().click_on("Game  ");
    table.keys("u").says(0, "the review was help, and Red has no hints left");
    assert_eq!(table.wins(), [0, 1]);

    let mut table = Table::choosing("hints=1");
    table.keys("4455fyw").think().click_on("Game  ");
    assert_eq!(table.keys("u").shows("counts as a hint for Red").hints(), [1, 0]);
}

#[test]
fn a_copy_of_a_made_up_order_reads_back_as_one() {
    let mut table = Table::new();
    table.keys(pasted("......./......./......./......./...YY../...RR..")).keys("7c");
    let [Effect::Signal(Signal::Copy(text))] = &table.others[..] else {
        panic!("nothing was copied")
    };
    let mut other = Table::new();
    assert_eq!(other.keys(pasted(text)).moves(), table.moves());
    assert_eq!(other.state().round().origin().made_up(), 4);
}

#[test]
fn two_who_swap_move_lists_each_get_one_whole_game() {
    let mut tables = [0, 1].map(|_| Table::choosing("red=Ann yellow=Ben"));
    for (turn, column) in RED_WINS.chars().enumerate() {
        let message = tables[turn % 2].keys(column.to_string()).moves();
        tables[1 - turn % 2].keys(pasted(&message)).hides("Yes");
    }
    for table in &tables {
        assert_eq!((table.records().len(), table.wins_between("Ann", "Ben")), (1, [1, 0]));
    }
}

//! Head starts, the level that follows a player, and what is suggested after a game.

use super::*;
use crate::model::Level;

#[test]
fn a_head_start_follows_the_results_and_leaves_the_ratings_alone() {
    let mut table = Table::choosing("red=Ann yellow=Ben");
    let mut after_a_win = table.restarted(Setup::default());
    after_a_win.keys(RED_WINS).keys(format!("o{}{RIGHT}{RIGHT}\rn", DOWN.repeat(6)));
    assert_eq!(after_a_win.think().moves().len(), 6);
    table.keys(format!("o{}{RIGHT}{RIGHT}", DOWN.repeat(6))).shows("head start for Ben").keys("\r");
    table.think().shows("the 6 dealt discs favour Ben").hides("[R]").hides("[Y]").keys("u");
    // Whoever is to move resigns, and they take turns to start.
    let mut sizes = vec![table.moves().len()];
    for keys in ["fyn", "fyn", "1fyn", "fyn"] {
        sizes.push(table.keys(keys).think().moves().len());
    }
    assert_eq!(sizes, [6, 4, 6, 8, 10]);
    let mut later = table.restarted(choosing("head-start=yellow"));
    assert_eq!(later.think().moves().len(), 10);
    let careers = Standings::of(&later.history()).careers;
    assert!(careers.iter().all(|career| career.rating() == 1500 && career.played() == 4));
    assert_eq!(
        Table::choosing("head-start=red:2")
            .think()
            .keys("1fyn")
            .think()
            .shows("No head start")
            .moves(),
        ""
    );
}

#[test]
fn a_head_start_that_has_no_proof_grows_until_it_has_one_but_not_after_a_win() {
    let mut table = Table::choosing("board=large starter=red head-start=yellow:2");
    let first = table.think().moves().len();
    assert!(first > 2, "{first}");
    table.shows(&format!("the {first} dealt discs"));
    let mut sizes = vec![first];
    // Red resigns each game.
    while sizes.last() != Some(&0) {
        sizes.push(table.keys("fyn").think().moves().len());
        assert!(sizes.is_sorted_by(|before, after| before > after), "{sizes:?}");
    }
    assert!(table.keys("1fyn").think().moves().len() > 2);
}

#[test]
fn the_puzzles_start_higher_for_someone_who_beats_a_strong_computer() {
    let level_after = |options: &str| {
        let mut table = Table::choosing(options);
        table.keys(pasted("121212")).keys("1").keys("\t\t\t").think();
        let crate::app::Front::Puzzles(tab) = table.app.front() else { panic!() };
        tab.level()
    };
    assert_eq!([level_after("red=Ann yellow=Ben"), level_after("red=Ann vs=hard")], [1, 3]);
}

#[test]
fn the_level_can_follow_the_player_across_a_restart() {
    let level = |table: &Table| table.state().terms().opponent.unwrap();
    let mut table = Table::choosing("vs=auto clock=5 starter=red");
    table.shows("level 2").keys(pasted("121212")).keys("1n").shows("now plays at level 3");
    assert!(level(&table) == Level::Three && table.state().terms().clocks.is_some());
    let mut later = table.keys("fy").restarted(Setup::default());
    assert_eq!(level(later.shows("auto")), Level::Easy);
    let settings = crate::store::Settings::parse("clock = '1'".as_bytes());
    let edited = table.restarted(Setup { settings, ..Setup::default() });
    assert_eq!(edited.state().terms().clocks.unwrap().red.to_string(), "1+0");
    assert_eq!(level(later.restarted(choosing("vs=5")).keys("fyn")), Level::Medium);
    let computer = Standings::of(&later.history())
        .careers
        .into_iter()
        .find(|it| it.player == Player::Computer(Level::Easy));
    assert_eq!(computer.unwrap().rating(), Level::Easy.rating());
}

#[test]
fn each_person_has_their_own_level() {
    let level = |table: &Table| table.state().terms().opponent.unwrap().number();
    let mut ann = Table::choosing("red=Ann vs=auto starter=red");
    ann.keys(pasted("121212")).keys("1n").keys(pasted("121212")).keys("1");
    let mut cy = ann.restarted(choosing("red=Cy"));
    assert_eq!([level(&cy), level(cy.keys("fyn"))], [2, 1]);
    assert_eq!(level(cy.keys("eAnn\r")), 4);
    let mut with_ben = cy.restarted(choosing("yellow=Ben vs=off"));
    assert_eq!(level(&with_ben.keys("4").restarted(choosing("vs=auto"))), 4);
}

#[test]
fn a_fixed_level_leaves_a_person_s_own_alone() {
    let level = |table: &Table| table.state().terms().opponent.unwrap().number();
    let mut fixed = Table::choosing("red=Ann vs=7 starter=red");
    let mut own = fixed.keys("4fy").restarted(choosing("vs=auto"));
    assert_eq!(level(&own), 2);
    let mut fixed = own.keys(pasted("121212")).keys("1n").restarted(choosing("vs=6"));
    assert_eq!(level(&fixed.keys("4").restarted(choosing("vs=auto"))), 3);
    fixed.keys("fyv").keys(LEFT.repeat(6)).shows("level 3").keys("\r");
    assert_eq!([level(&fixed), level(fixed.keys("fyn"))], [3, 2]);
}

#[test]
fn a_result_moves_the_level_however_the_next_game_begins() {
    for (next_game, level) in [("my".into(), Level::Three), (pasted("44"), Level::Easy)] {
        let mut table = Table::choosing("red=Ann vs=auto starter=red");
        table.keys(pasted("121212")).keys("1").keys(next_game).keys("4").think();
        let mut later = table.restarted(choosing("vs=auto"));
        assert_eq!((later.moves(), later.state().terms().opponent), (table.moves(), Some(level)));
        assert_eq!(later.keys("fyn").state().terms().opponent, Some(Level::Easy));
    }
}

#[test]
fn a_newcomer_starts_low_and_a_merger_keeps_the_level_of_the_name_that_stays() {
    let level = |table: &Table| table.state().terms().opponent.unwrap().number();
    let win = format!("{}1n", pasted("121212"));
    let mut unnamed = Table::choosing("vs=auto starter=red");
    let mut ann = unnamed.keys(&win).restarted(choosing("red=Ann"));
    assert_eq!([level(&unnamed), level(&ann)], [3, 2]);
    let mut cy = ann.keys(win.repeat(2)).restarted(choosing("red=Cy"));
    cy.keys("fyg").keys(RIGHT).shows("< Cy >").keys("eAnn\ry").keys(ESC).keys(ESC);
    assert_eq!(level(cy.keys("n")), 4);
}

#[test]
fn a_match_s_length_goes_along_to_a_level_that_has_a_score() {
    let win = format!("{}1n", pasted("121212"));
    let mut table = Table::choosing("red=Ann vs=auto starter=red");
    let mut table = table.keys(&win).keys("fyn").restarted(choosing("best-of=1"));
    let terms = table.keys("y").keys(win).keys("y").state().terms();
    assert_eq!((terms.opponent, terms.best_of), (Some(Level::Three), Some(1)));
}

#[test]
fn a_head_start_waits_for_a_pair_that_has_yet_to_play() {
    let mut table = Table::choosing("red=Ann yellow=Ben head-start=red");
    let mut back = table.think().restarted(choosing("red=Cy")).restarted(choosing("red=Ann"));
    back.think().shows("Ann's head start");
}

#[test]
fn a_head_start_is_not_passed_on_to_other_people() {
    let mut table = Table::choosing("red=Ann yellow=Ben head-start=red");
    table.think().keys("fyn").think();
    for options in ["red=Cy yellow=Dee", "vs=easy"] {
        let others = table.restarted(choosing(options));
        assert_eq!(others.state().terms().head_start, None);
        let mut back = others.restarted(choosing("red=Ann yellow=Ben vs=off"));
        assert_eq!(back.state().terms().head_start, table.state().terms().head_start);
        back.think().shows("Game 2, Ann's head start");
    }
}

#[test]
fn the_only_named_person_keeps_their_name_when_the_computer_takes_their_colour() {
    let mut table = Table::choosing("red=Ann vs=easy");
    let later = table.keys("4").restarted(choosing("computer=red"));
    assert_eq!((later.names(), &*later.moves()), (["Computer", "Ann"], "4"));
}

#[test]
fn the_level_follows_the_player_across_a_party() {
    let end_party = format!("e{DOWN}\ry");
    let mut table = Table::choosing("red=Ann vs=auto");
    table.keys("fy");
    let mut by_options = table.restarted(super::party::party_of("Ann Ben Cy", "vs=hard"));
    by_options.keys(&end_party).shows("now plays at level 1").shows("auto");
    table.keys(format!("v{LEFT}{LEFT}\rBen\rCy\r\r\r")).shows("Game 1 of 3");
    table.keys(&end_party).shows("now plays at level 1").shows("auto");
}

#[test]
fn two_who_give_their_names_after_their_first_game_are_asked_whether_it_was_theirs() {
    for (answer, wins, credited) in
        [("\r", [1, 0], ["Ann", "Ben"]), ("n", [0, 0], ["Red", "Yellow"])]
    {
        let mut table = Table::new();
        table.keys(RED_WINS).keys("eAnn\rBen\r").shows("Was that your game?").keys(answer);
        assert_eq!((table.names(), table.wins()), (["Ann", "Ben"], wins));
        assert_eq!(table.records().len(), 1);
        assert_eq!(table.wins_between(credited[0], credited[1]), [1, 0]);
        assert_eq!(table.restarted(Setup::default()).wins(), wins);
    }
}

#[test]
fn two_who_give_their_names_in_a_later_game_hear_where_the_earlier_ones_are() {
    let mut table = Table::new();
    table.keys(RED_WINS).keys("n4eAnn\rBen\r").says(0, "earlier games stay with Red and Yellow");
    assert_eq!((table.wins(), table.wins_between("Red", "Yellow")), ([1, 0], [1, 0]));
}

#[test]
fn red_starts_the_first_game_of_two_new_people() {
    let mut table = Table::choosing("red=Ann yellow=Ben");
    table.keys(RED_WINS).keys("n4").restarted(choosing("red=Cy yellow=Dee")).shows("Cy to move");
}

#[test]
fn each_suggestion_comes_once() {
    let mut table = Table::choosing("starter=red");
    table
        .keys(RED_WINS)
        .shows("e to give your names")
        .keys("n")
        .keys(RED_WINS)
        .hides("names")
        .hides("head start");
    table.keys("n").keys(RED_WINS).shows("A head start for Yellow?");
    let mut later = table.restarted(Setup::default());
    later.keys(RED_WINS).hides("head start").keys("my").keys(RED_WINS).hides("names");
    Table::choosing("vs=medium starter=red").keys("fynfynfy").shows("Try level 4?");
}

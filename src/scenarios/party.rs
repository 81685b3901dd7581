use super::*;
use crate::app::PartyOption;
use crate::model::party::PartyFormat;
use crate::store::Settings;

const STARTER_WINS: &str = "1212121";

pub fn party_of(names: &str, options: &str) -> Setup {
    let players = names.split(' ').map(|name| Player::Person(name.parse().unwrap())).collect();
    Setup { party: Some(PartyOption::Start(PartyFormat::RoundRobin, players)), ..choosing(options) }
}

fn points(table: &Table) -> Vec<u32> {
    let mut rows = table.app.shared().play.session().party().unwrap().party().table();
    rows.sort_by_key(|row| row.guest);
    rows.iter().map(|row| row.half_points()).collect()
}

#[test]
fn a_party_starts_from_the_set_up_and_ends_on_the_game_that_it_found() {
    let mut table = Table::choosing("red=Ann yellow=Ben");
    table.keys(RED_WINS).keys("n44").hides("party").hides("Next");
    table.keys(format!("v{LEFT}")).shows("a party").keys("\r").shows("2 Ben");
    table.keys(format!("{DOWN}\r")).says(0, "needs at least 3 players").keys(UP);
    table.click_on("Add").keys("ann\r").says(0, "is in the party already").keys("Cy\r\r\r");
    assert_eq!((table.names(), &*table.moves()), (["Ann", "Ben"], ""));

    table.keys(LEFT).shows("Next: ").keys(STARTER_WINS).shows("Ann wins").shows("Points");
    assert_eq!(points(&table), [2, 0, 0]);
    assert_eq!(points(table.keys("u")), [0, 0, 0]);
    table.keys("rn").keys(STARTER_WINS).keys("n").keys(STARTER_WINS).shows("share first place");
    table.keys("p").shows("Play-off").keys("1f").keys("y").keys("n1fyn1fy");
    table.shows("share first place").keys("pf").keys("yn1fyn1fy").shows("wins the party").keys("m");
    assert_eq!((table.names(), table.wins(), &*table.moves()), (["Ann", "Ben"], [1, 0], "44"));
    table.keys("g").shows("Cy").shows("Rating").keys("a").shows("wins the party").shows("play-off");
}

#[test]
fn a_party_outlives_a_restart_and_a_handicap_follows_its_person() {
    let mut table = Table::with(party_of("Ann Ben Cy", "warn=yellow clock=1/5 best-of=3"));
    table.keys("1fynfy");
    for setup in [Setup::default(), party_of("Ann Ben Cy", "warn=yellow clock=1/5 best-of=3")] {
        let mut later = table.restarted(setup);
        assert_eq!(points(later.shows("Resumed your party")), [2, 0, 0]);
        while later.names() != ["Ben", "Cy"] {
            later.keys("fynfynfyn");
        }
        let terms = later.state().terms();
        assert_eq!((terms.seats.red.is_warned, terms.seats.yellow.is_warned), (true, false));
        assert_eq!(terms.clocks.unwrap().map(|it| it.to_string()).into_array(), ["5+0", "1+0"]);
    }
    assert_eq!(table.restarted(choosing("red=Dee")).shows("The party decides").wins(), [0, 0]);
}

#[test]
fn people_come_and_go_in_one_step_each_and_the_table_says_how_it_stays_fair() {
    let mut table = Table::with(party_of("Ann Ben Cy", ""));
    table.keys(STARTER_WINS).keys("neDee\r").shows("4 Dee").keys(ESC).keys("4");
    let playing = table.names().map(String::from);
    assert_eq!(playing, ["Cy", "Ann"]);
    table
        .keys(format!("e{}\r", UP.repeat(4)))
        .shows("Call their game off?")
        .keys("y")
        .shows("sits out");
    assert!(!table.names().contains(&"Ann") && table.records()[0].ending.is_none());
    table.keys(RIGHT).shows("has left").keys(ESC).keys(STARTER_WINS);
    table.says(40, "Ann left early, so those games count for nobody.");
    table.keys(format!("e{}\r", UP.repeat(4))).keys(ESC).hides("left early");

    table.keys(format!("e{DOWN}\r")).shows("End the party?").keys("y").shows("share first place");
    assert_eq!(table.keys("\r").hides("first place").names(), ["Red", "Yellow"]);
}

#[test]
fn the_computer_takes_its_turns_and_new_terms_lose_no_result() {
    let mut table = Table::choosing("red=Ann yellow=Ben");
    table.keys(format!("v{LEFT}\r{RIGHT}")).shows("Computer (level 1)").keys(format!("\r{DOWN}\r"));
    table.keys(STARTER_WINS).keys(pasted("4453")).shows("These two have their result");
    table.keys(format!("o{}{RIGHT}\r", DOWN.repeat(5))).think();
    assert_eq!((points(&table), table.state().game().rules().columns()), (vec![2, 0, 0], 6));
    assert_eq!((table.moves().len(), table.names()), (1, ["Computer", "Ann"]));
}

#[test]
fn a_shorter_meeting_is_never_given_to_whoever_won_its_last_game() {
    let mut table = Table::with(party_of("Ann Ben Cy", "best-of=5"));
    table.keys("fynfynfy");
    let mut later = table.restarted(choosing("best-of=off"));
    later.shows("To play a single game").keys("y");
    assert_eq!((points(&later), later.wins(), later.names()), (vec![0; 3], [0, 0], ["Ann", "Ben"]));
}

#[test]
fn options_and_settings_reach_a_party_that_is_on_and_the_game_after_it() {
    let mut table = Table::with(party_of("Ann Ben Cy", ""));
    table.keys(STARTER_WINS).keys("n").shows("Game 2 of 3").shows("point");
    let with_settings = |setup| Setup {
        settings: Settings::parse("warn = 'both'\nred = 'Dee'".as_bytes()),
        ..setup
    };
    let mut later = table.restarted(with_settings(party_of("Ann Ben Cy", "best-of=3 clock=3+2")));
    later.shows("Resumed your party").keys("fynfynfyn").shows("Match 3 of 3");
    let terms = later.state().terms();
    assert_eq!((terms.best_of, terms.clocks.unwrap().red.to_string()), (Some(3), "3+2".into()));
    assert!(terms.seats.red.is_warned && terms.seats.yellow.is_warned);
    let after =
        later.restarted(with_settings(Setup { party: Some(PartyOption::End), ..Setup::default() }));
    assert!(after.names()[0] == "Dee" && after.state().terms().seats.red.is_warned);
}

#[test]
fn a_tied_party_resumes_and_the_same_people_can_play_again() {
    let mut table = Table::with(party_of("Ann Ben Cy", ""));
    table.keys([STARTER_WINS; 3].join("n"));
    let mut later = table.restarted(party_of("Ann Ben Cy", ""));
    later.shows("share first place").shows("p play-off").shows("n play again").shows("m end party");
    assert_eq!(points(later.keys("n").shows("Game 1 of 3")), [0, 0, 0]);
    assert_eq!(later.history().parties.len(), 1);
}

#[test]
fn a_result_from_before_a_party_does_not_pass_for_its_own() {
    let mut table = Table::choosing("red=Ann yellow=Ben");
    table.keys(RED_WINS).keys(format!("v{LEFT}\rCy\r")).shows("Enter that's everyone").keys("\r\r");
    table.keys([STARTER_WINS; 3].join("n")).shows("share first place").shows(" wins as Red.");
    assert_eq!(table.keys("m").shows("Game 2").hides("Ann wins").wins(), [1, 0]);
    assert_eq!(table.restarted(Setup::default()).wins(), [1, 0]);
}

#[test]
fn the_story_leads_to_the_next_pair() {
    let mut table = Table::with(party_of("Ann Ben Cy", ""));
    table.keys(STARTER_WINS).keys("w").think().keys("n").shows("Game 2 of 3");
    assert_eq!(points(&table), [2, 0, 0]);
}

#[test]
fn the_list_of_a_party_that_is_on_says_what_enter_does_to_a_player() {
    let mut table = Table::choosing("red=Ann yellow=Ben");
    table.keys(format!("v{LEFT}\rCy\r")).shows("removes them").keys("\r\r");
    table.keys("e").shows("sits them out").hides("removes").keys("\x1b[A\r").shows("sits out");
}

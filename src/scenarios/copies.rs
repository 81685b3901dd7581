//! Several copies of the program, and the two sides of remote matches, on real folders.

use super::friends::{self, Friends};
use super::*;
use crate::app::Request;
use crate::model::remote::Side;
use crate::remote::tests::net::CODE;
use crate::remote::{Invitation, LinkSetup};

const STARTER_WINS: &str = "1212121";
const SECOND_WINS: &str = "12121232";

pub struct Home(tempfile::TempDir);

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn store(&self) -> Store {
        Store::open(self.0.path(), |_| {}).hurried()
    }

    pub fn start(&self, options: &str) -> Table {
        Table::on(self.store(), choosing(options))
    }

    /// Every write fails at its commit, for as long as this is kept.
    pub fn block_writes(&self) -> rusqlite::Connection {
        let reader = rusqlite::Connection::open(self.0.path().join("connect4.db")).unwrap();
        reader.execute_batch("BEGIN; SELECT count(*) FROM games").unwrap();
        reader
    }

    /// The oldest first.
    fn results(&self) -> Vec<String> {
        let records = self.store().history().unwrap().records;
        let finished = records.iter().rev().filter(|record| record.ending.is_some());
        finished.map(crate::words::standings::who_beat_whom).collect()
    }
}

impl Table {
    pub fn rename(&mut self, from: &str, to: &str) -> &mut Self {
        self.act(Action::Request(Request::Rename {
            from: from.parse().unwrap(),
            to: to.parse().unwrap(),
        }));
        self
    }
}

fn next_game(friends: &mut Friends) {
    friends.host("n");
    friends.guest("n");
}

#[test]
fn a_win_that_could_not_be_written_is_in_neither_the_score_nor_the_history_or_else_in_both() {
    for plays_on in [false, true] {
        let home = Home::new();
        let mut table = home.start("red=Ann yellow=Ben");
        table.keys("121212");
        let blocked = home.block_writes();
        table.keys("1").shows("cannot be saved");
        drop(blocked);
        if plays_on {
            table.keys("t");
        }
        drop(table);
        let wins = u32::from(plays_on);
        let table = Table::on(home.store(), Setup { is_new: true, ..Setup::default() });
        assert_eq!((table.wins(), home.results().len() as u32), ([wins, 0], wins));
    }
}

#[test]
fn a_host_that_went_back_in_time_replays_a_game_as_a_new_one() {
    let [anns, bens] = [Home::new(), Home::new()];
    let mut friends = Friends::on([anns.store(), bens.store()], ["Ann", "Ben"]);
    friends.play(STARTER_WINS);
    next_game(&mut friends);
    let blocked = anns.block_writes();
    friends.play(STARTER_WINS);
    drop(blocked);
    friends.restart(Side::Host, "Ann", || anns.store());
    friends.guest("").says(0, "The two machines disagree");
    friends.guest("y");
    friends.play(SECOND_WINS);
    assert_eq!(bens.results(), ["Ann beat Ben", "Ben beat Ann", "Ann beat Ben"]);
    assert_eq!(anns.results(), ["Ann beat Ben"; 2]);
}

#[test]
fn a_guest_that_went_back_in_time_gets_the_results_that_it_had_lost() {
    let home = Home::new();
    let mut friends = Friends::on([Store::in_memory(), home.store()], ["Ann", "Ben"]);
    let blocked = home.block_writes();
    friends.play(STARTER_WINS);
    next_game(&mut friends);
    drop(blocked);
    friends.restart(Side::Guest, "Ben", || home.store());
    friends.guest("y").shows("Your move");
    assert_eq!(home.results(), ["Ann beat Ben"]);
}

#[test]
fn a_guest_that_missed_the_winning_move_erases_nothing_in_the_same_folder() {
    let home = Home::new();
    let mut friends = Friends::on([home.store(), home.store()], ["Ann", "Ben"]);
    friends.play("121212");
    friends.tables.guest = Table::new();
    friends.host("1").shows("Ann wins");
    let mut others = Friends::on([Store::in_memory(), home.store()], ["Cy", "Ben"]);
    others.play("4");
    assert_eq!(home.results(), ["Ann beat Ben"]);
    assert_eq!(home.store().history().unwrap().records.len(), 2);
}

#[test]
fn a_waiting_host_holds_no_local_match() {
    let home = Home::new();
    home.start("red=Cy yellow=Dee best-of=5").keys(STARTER_WINS);
    let mut host = friends::start(home.store(), Side::Host, "Ann");
    home.start("").hides("Another window").keys(STARTER_WINS).keys("n4");
    assert_eq!(home.start("").wins(), [1, 1]);
    assert_eq!((host.keys(ESC).wins(), &*host.moves()), ([1, 1], "4"));

    host.keys("v\x1b[D\x1b[D\x1b[D\r");
    assert_eq!(home.start("").hides("Another window").keys("5").moves(), "45");
    assert_eq!(host.keys(ESC).moves(), "45");
}

#[test]
fn a_copy_that_finds_its_match_held_says_so_and_both_matches_are_kept() {
    let home = Home::new();
    let mut first = home.start("red=Ann yellow=Ben best-of=5");
    first.keys(STARTER_WINS).keys("n4");
    home.start("clock=3").says(0, "Another window has your last match open");
    home.start("red=Cy yellow=Dee").hides("Another window").keys("7");
    drop(first);
    let mut first = home.start("red=Ann yellow=Ben");
    assert_eq!((first.wins(), &*first.hides("Another window").moves()), ([1, 0], "4"));

    let mut second = home.start("red=Cy yellow=Dee");
    second.keys("eAnn\tBen\r").says(0, "Another window has your last match open").keys("17");
    drop((first, second));
    let copies = [home.start(""), home.start("")];
    assert_eq!(
        copies.each_ref().map(|copy| (copy.moves(), copy.wins())),
        [("17".into(), [0, 0]), ("4".into(), [1, 0])]
    );
}

#[test]
fn a_party_is_kept_whatever_other_copies_play_and_holds_no_pairs_match() {
    let home = Home::new();
    home.start("red=Ann yellow=Ben").keys("44");
    let players = ["Cy", "Dee", "Eve"].map(|name| Player::Person(name.parse().unwrap())).into();
    let party =
        crate::app::PartyOption::Start(crate::model::party::PartyFormat::RoundRobin, players);
    let mut host = Table::on(home.store(), Setup { party: Some(party), ..Setup::default() });
    host.keys(STARTER_WINS);
    assert_eq!(home.start("").keys("5").moves(), "445");
    drop(host);

    let mut host = home.start("");
    host.shows("Game 2 of 3");
    assert_eq!(home.start("").keys("6").moves(), "4456");
    host.act(Action::Request(Request::EndParty));
    assert_eq!(host.keys("y").moves(), "4456");
}

#[test]
fn a_renaming_holds_for_a_running_copy_and_the_old_name_is_free() {
    let home = Home::new();
    let mut playing = home.start("red=Ben yellow=Ann");
    playing.keys("121212");
    home.start("red=Cy yellow=Dee").rename("Ben", "Benjamin");
    assert_eq!(playing.keys("1").shows("Ben is now Benjamin").names(), ["Benjamin", "Ann"]);
    playing.keys("eBen\r\r").keys(STARTER_WINS);
    assert_eq!(home.results(), ["Benjamin beat Ann", "Ann beat Ben"]);
}

#[test]
fn a_merger_adds_the_scores() {
    let home = Home::new();
    home.start("red=Anna yellow=Ben").keys(STARTER_WINS).keys("n").keys(SECOND_WINS).keys("n44");
    let mut table = home.start("red=Ben yellow=Zoe");
    table.keys("n");
    let mut fresh = home.start("red=Cy yellow=Dee");
    fresh.keys("4");
    table.keys(STARTER_WINS).keys("n");
    let [bens, zoes] = table.wins();
    assert_eq!(
        (table.rename("Anna", "Zoe").wins(), table.moves()),
        ([bens, zoes + 2], "44".into())
    );
    drop(table);
    assert_eq!(home.start("red=Ben yellow=Zoe").wins(), [bens, zoes + 2]);
}

#[test]
fn a_renaming_holds_for_a_stored_remote_match_and_stays_on_this_machine() {
    let [anns, bens] = [Home::new(), Home::new()];
    let mut friends = Friends::on([anns.store(), bens.store()], ["Ann", "Ben"]);
    friends.play(STARTER_WINS);
    friends.tables.host = Table::new();
    anns.start("").rename("Ben", "Benjamin");
    friends.restart(Side::Host, "Ann", || anns.store()).shows("Back with Benjamin");
    next_game(&mut friends);
    friends.play(STARTER_WINS);
    assert_eq!(anns.results(), ["Ann beat Benjamin", "Benjamin beat Ann"]);
    assert_eq!(bens.results(), ["Ann beat Ben", "Ben beat Ann"]);

    let session = friends.tables.host.app.shared().play.session();
    let longer = session.amend(&session.proposal(), &choosing("best-of=3").choices).unwrap();
    friends.tables.host.act(Action::Request(Request::ChangeTerms(Box::new(longer))));
    friends.guest("").says(0, "Ann asks to set best-of to 3.");
}

#[test]
fn a_new_name_asks_whether_it_is_the_same_person() {
    for (answer, results) in [("y", &["Ann beat Cy", "Cy beat Ann"][..]), ("n", &["Ann beat Ben"])]
    {
        let home = Home::new();
        let mut friends = Friends::on([Store::in_memory(), home.store()], ["Ann", "Ben"]);
        friends.play(STARTER_WINS);
        next_game(&mut friends);
        friends
            .restart(Side::Guest, "Cy", || home.store())
            .shows("played by Ben, not Cy")
            .keys("4\r");
        friends.guest(answer);
        if answer == "y" {
            friends.play(STARTER_WINS);
        } else {
            friends.guest("").shows("already has its guest");
            friends.restart(Side::Guest, "Ben", || home.store()).shows("Back with Ann");
        }
        assert_eq!(home.results(), results);
    }
}

#[test]
fn no_pair_is_dropped_to_make_room() {
    let mut table = Table::choosing("red=First");
    table.keys(STARTER_WINS).keys("n77");
    for number in 0..150 {
        let session = table.app.shared().play.session();
        let others = session
            .amend(&session.proposal(), &choosing(&format!("red={number}")).choices)
            .unwrap();
        table.act(Action::Request(Request::ChangeTerms(Box::new(others))));
        if table.app.has_dialog() {
            table.keys("n");
        }
        assert_eq!(table.keys("4").moves(), "4");
    }
    let table = table.restarted(choosing("red=First"));
    assert_eq!((table.wins(), &*table.moves()), ([1, 0], "77"));
}

#[test]
fn no_remote_match_is_dropped_for_another() {
    let [anns, bens] = [Home::new(), Home::new()];
    let mut friends = Friends::on([anns.store(), bens.store()], ["Ann", "Ben"]);
    friends.play(STARTER_WINS);
    friends.restart(Side::Guest, "Cy", Store::in_memory);
    friends.host("ny");
    friends.guest("\r");
    friends.play("44");
    assert_eq!(friends.tables.host.names(), ["Ann", "Cy"]);
    drop(friends);

    let mut store = anns.store();
    for (guest, wins) in [("Ben", [1, 0]), ("Cy", [0, 0])] {
        let terms = crate::model::Terms::default()
            .with(&choosing(&format!("yellow={guest}")).choices)
            .unwrap();
        let red = connect4::rules::Disc::Red;
        let setup = LinkSetup::Host {
            plan: Invitation { terms, host_plays: red, first: red },
            listen: None,
            is_new: false,
        };
        let saved = store.claim_remote(&setup).unwrap().found.unwrap().remove(0);
        assert_eq!(saved.remote.state().tally().wins, wins.into());
    }
}

#[test]
fn a_guest_returns_to_an_earlier_match_when_only_its_key_can_tell_which() {
    let [anns, bens] = [Home::new(), Home::new()];
    Friends::on([anns.store(), bens.store()], ["Ann", "Ben"]).play(STARTER_WINS);
    Friends::on([Store::in_memory(), bens.store()], ["Cy", "Ben"]).play("4");
    let mut friends = Friends::on([anns.store(), bens.store()], ["Ann", "Ben"]);
    assert_eq!(friends.guest("").shows("Back with Ann").wins(), [1, 0]);
}

#[test]
fn a_match_that_another_copy_has_ended_does_not_come_back() {
    let home = Home::new();
    let mut waiting = home.start("red=Ann yellow=Ben");
    waiting.keys("121").keys("v\x1b[D\x1b[D\r").shows("Your name");
    home.start("").keys("2121").keys("my");
    assert_eq!(waiting.keys(ESC).keys("5").moves(), "5");
    assert_eq!(home.results(), ["Ann beat Ben"]);
}

#[test]
fn a_party_that_a_second_copy_only_opened_hides_no_other() {
    let home = Home::new();
    let start = || {
        let players = ["Cy", "Dee", "Eve"].map(|name| Player::Person(name.parse().unwrap())).into();
        let party =
            crate::app::PartyOption::Start(crate::model::party::PartyFormat::RoundRobin, players);
        Table::on(home.store(), Setup { party: Some(party), ..Setup::default() })
    };
    let mut first = start();
    first.keys(STARTER_WINS).keys("n4");
    start();
    drop(first);
    let mut again = start();
    again.shows("Game 2 of 3").act(Action::Request(Request::EndParty));
    again.keys("y");
    drop(again);
    home.start("").hides(" of 3");
}

#[test]
fn a_remote_result_that_could_not_be_written_follows_with_any_later_change() {
    let home = Home::new();
    let mut friends = Friends::on([home.store(), Store::in_memory()], ["Ann", "Ben"]);
    let blocked = home.block_writes();
    friends.play(STARTER_WINS);
    friends.host("g").shows("Ann won").keys(ESC);
    drop(blocked);
    friends.host("t");
    assert_eq!(home.results(), ["Ann beat Ben"]);
}

#[test]
fn remote_players_with_no_names_are_not_red_and_yellow() {
    let home = Home::new();
    home.start("").keys(STARTER_WINS);
    let mut friends = Friends::on([home.store(), Store::in_memory()], ["", ""]);
    friends.play(STARTER_WINS);
    friends.host("").shows("Red wins");
    friends.restart(Side::Guest, "", Store::in_memory);
    friends.host("ny");
    friends.guest("\r");
    if friends.tables.guest.app.has_dialog() {
        friends.guest(&format!("{CODE}\r"));
    }
    friends.play(STARTER_WINS);
    let standings = Standings::of(&home.store().history().unwrap());
    assert_eq!((standings.players.len(), standings.pairs.len()), (6, 3));

    friends.guest("eBen\r");
    friends.host("y");
    assert!(home.results()[2].ends_with(" beat Ben"), "{:?}", home.results());
}

#[test]
fn a_finished_game_that_is_pasted_belongs_to_nobody() {
    let mut table = Table::choosing("red=Cat yellow=Dan");
    table
        .keys(pasted(STARTER_WINS))
        .shows("Red wins")
        .keys("g")
        .shows("Nobody's game: Red wins")
        .hides("Cat")
        .hides("Dan");
    assert_eq!(Standings::of(&table.history()), Standings::default());
    table.keys(ESC).keys("u1g").shows("Cat won");
}

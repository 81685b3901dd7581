//! A match between two machines, as its players see it.

use connect4::rules::Disc;

use super::friends::{Friends, TO_HOST, start};
use super::sweep::Faults;
use super::*;
use crate::app::{RemoteRequest, Request};
use crate::model::Terms;
use crate::model::remote::{BySide, Side};
use crate::remote::tests::net::{CODE, Net};
use crate::remote::{Address, CallFailure, Invitation, LinkSetup, ListenFailure};

#[test]
fn a_game_at_one_keyboard_asks_nothing_of_the_network() {
    let mut table = Table::new();
    table.keys("4455667nuo").keys(ESC).keys("\t\t\t\tq");
    assert!(!table.others.iter().any(|effect| matches!(effect, Effect::Network(_))));
}

#[test]
fn a_match_ends_in_both_histories_and_the_next_game_needs_both() {
    let mut friends = Friends::ann_and_bob("");
    friends.host("").shows("Your move").shows("You are Ann, and play Red, against Bob.");
    friends.guest("4").shows("Ann is to move.");
    friends.play(RED_WINS);
    for side in [Side::Host, Side::Guest] {
        assert_eq!(friends.press(side, "").shows("Ann wins").wins_between("Ann", "Bob"), [1, 0]);
    }
    friends.guest("w").shows("Bob");
    friends.guest(BACK_TAB);
    friends.guest(BACK_TAB);
    friends.host("n").shows("Waiting for Bob.");
    friends.guest("").shows("Ann is ready for the next game: press n.");
    assert_eq!(friends.moves(), RED_WINS);
    friends.guest("n").shows("Your move");
    assert_eq!(friends.moves(), "");
}

#[test]
fn whoever_sat_here_before_is_not_credited_with_the_guests_games() {
    let mut friends = Friends::met("red=Ann yellow=Cy", "");
    friends.play(RED_WINS);
    let record = &friends.host("").records()[0];
    assert!(record.names().red == "Ann" && record.names().yellow.starts_with("Guest "));
}

#[test]
fn a_result_from_before_a_remote_match_does_not_pass_for_its_own() {
    let mut table = Table::new();
    table.keys(RED_WINS);
    let mut friends = Friends::met_at(table, "");
    assert_eq!(friends.host(ESC).keys("y").hides("Red wins").shows("Game 2").wins(), [1, 0]);
}

#[test]
fn the_match_at_this_keyboard_waits_and_comes_back() {
    let mut table = Table::new();
    table.keys("445");
    let mut friends = Friends::met_at(table, "");
    friends.play("12");
    friends.host("i").think().hides("Esc leave").keys(ESC).shows("Esc leave");
    friends.host(ESC).shows("Leave the remote match?").keys("\r").shows("Your move");
    let host = friends.host(ESC).keys("y").shows("To go on with it, run");
    assert_eq!(host.moves(), "445");
    assert_eq!(format_moves(host.saved().current().game()), "445");
    friends.guest("").shows("Red has left.");
    friends.host(TO_HOST);
    friends.wait(5);
    assert_eq!(friends.moves(), "12");
}

#[test]
fn a_takeback_is_an_offer_that_lapses_and_cannot_pester() {
    let mut friends = Friends::ann_and_bob("");
    friends.play("445");
    friends.host("u").shows("You asked Bob to take back the last move, in column 5.");
    friends.guest("").shows("Ann asks to take back the last move, in column 5.");
    friends.guest("n").hides("asks");
    friends.host("").shows("Bob said no.");
    friends.host("u").shows("Bob has said no to that in this turn.");
    friends.guest("5u");
    friends.host("").shows("Bob asks");
    friends.host("1y");
    assert_eq!(friends.moves(), "44551");
    friends.host("u");
    friends.guest("y").shows("Agreed");
    assert_eq!(friends.moves(), "4455");
}

#[test]
fn no_key_is_taken_for_the_answer_to_another_question() {
    let mut friends = Friends::ann_and_bob("");
    friends.play("44");
    friends.host("n\r");
    friends.guest("f").hides("asks");
    friends.host("ny").shows("You asked Bob to drop this game");
    friends.guest("").hides("Press y").shows("Close the box");
    friends.guest(ESC).shows("Ann asks to drop this game");
}

#[test]
fn a_change_of_set_up_and_a_paste_say_what_they_cost() {
    let mut friends = Friends::ann_and_bob("");
    friends.play("44");
    friends.guest(&format!("v{DOWN}{DOWN}{DOWN}{RIGHT}\r"));
    friends.host("").shows("Bob asks to set").shows("no result");
    friends.host("y");
    assert_ne!(friends.tables.guest.state().terms().rules, connect4::rules::Rules::CLASSIC);
    friends.host(&pasted("123"));
    friends.guest("").shows("(123)").keys("y");
    friends.host("");
    assert_eq!(friends.moves(), "123");
}

#[test]
fn resigning_is_for_oneself_whoever_is_to_move() {
    let mut friends = Friends::ann_and_bob("");
    friends.play("44");
    friends.guest("fy");
    assert_eq!(friends.host("").wins(), [1, 0]);
}

#[test]
fn the_other_player_sees_the_aim_and_that_a_hint_was_taken_but_not_the_hint() {
    let mut friends = Friends::ann_and_bob("board=small");
    let before = friends.guest("").screen();
    friends.host(LEFT);
    assert_ne!(friends.guest("").screen(), before);
    friends.host("i").think();
    let guest = friends.guest("").shows("Ann took a hint.");
    assert_eq!(guest.hints(), [1, 0]);
    assert!(guest.app.shared().play.help().shown().is_none());
    friends.play("1");
    friends.host(TO_REVIEW).keys("y");
    assert!(
        matches!(friends.host("").app.front(), crate::app::Front::Review(it) if it.awaits_consent)
    );
}

#[test]
fn the_clock_runs_in_another_tab_and_pauses_only_by_consent() {
    let mut friends = Friends::ann_and_bob("clock=1");
    friends.play("44");
    friends.host("p");
    friends.wait(10);
    friends.guest("y").shows("Paused").shows("0:50");
    friends.wait(100);
    friends.host("p\t");
    friends.wait(51);
    assert_eq!(friends.guest("").wins(), [0, 1]);
    assert_eq!(friends.host("").wins(), [0, 1]);
}

#[test]
fn only_the_host_deals_an_opening() {
    let mut friends = Friends::ann_and_bob("board=small start=even");
    assert!(friends.guest("").shows("Dealing").job.is_none());
    friends.host("").think();
    friends.host("");
    assert_ne!(friends.moves(), "");
}

#[test]
fn while_the_link_is_down_no_move_is_taken_and_nothing_wakes() {
    let mut friends = Friends::ann_and_bob("clock=1");
    friends.play("44");
    friends.net.is_down = true;
    friends.net.cut(Duration::ZERO);
    friends.host("").shows("The connection to Bob has dropped.");
    assert_eq!(friends.host("5").shows("Bob is not connected.").app.next_tick(), None);
    friends.net.is_down = false;
    friends.wait(1);
    friends.host("").shows("Back with Bob.");
    assert_eq!(friends.moves(), "44");
}

#[test]
fn a_guest_with_the_hosts_name_is_asked_for_another() {
    let mut friends = Friends::met("red=Ann", "ann");
    friends.host("").shows("your name");
    friends.guest("").shows("The host has that name");
    friends.guest("Bob\r");
    assert_eq!(friends.guest(&format!("{CODE}\r")).names(), ["Ann", "Bob"]);
}

#[test]
fn a_renaming_stays_on_its_machine_and_a_name_from_the_set_up_holds_on_both() {
    let mut friends = Friends::ann_and_bob("");
    let rename = Request::Rename { from: "Bob".parse().unwrap(), to: "Cy".parse().unwrap() };
    friends.tables.host.act(Action::Request(rename));
    assert_eq!(friends.host("").names(), ["Ann", "Cy"]);
    assert_eq!(friends.guest("").names(), ["Ann", "Bob"]);
    friends.guest("eRob\r");
    assert_eq!(friends.host("").shows("against Rob").names(), ["Ann", "Rob"]);
    friends.guest(&format!("e{UP}Eve\r"));
    assert_eq!(friends.host("").shows("Red's name to Eve").names(), ["Ann", "Rob"]);
}

#[test]
fn the_standings_follow_what_happens_behind_them_and_not_what_is_refused() {
    let mut friends = Friends::ann_and_bob("");
    friends.play(RED_WINS);
    friends.host("n");
    friends.guest("n");
    friends.play("44");
    friends
        .host("g")
        .keys(RIGHT)
        .shows("< Ann >")
        .keys("eBob\r")
        .shows("playing each other")
        .keys(ESC)
        .keys("\r");
    friends.host("").hides("resignation");
    friends.guest("fy");
    friends.host("").shows("resignation");
}

#[test]
fn the_remote_screens_lose_no_text() {
    let mut faults = Faults::default();
    let mut friends =
        Friends::met("red=Bartholomew-Featherstone clock=10", "山田山田山田山田山田山田");
    let set_up = format!("v{DOWN}{RIGHT}{DOWN}{RIGHT}{DOWN}{LEFT}\r");
    for keys in ["4", "u", &set_up, "fy", "n"] {
        friends.host(keys);
        faults.look_at(&mut friends.tables.host);
        faults.look_at(&mut friends.tables.guest);
        if keys != "4" && keys != "fy" && keys != "n" {
            friends.guest("n");
        }
    }
    friends.net.is_down = true;
    friends.net.cut(Duration::ZERO);
    for side in [Side::Host, Side::Guest] {
        for keys in ["", "n", "y"] {
            faults.look_at(friends.press(side, keys));
        }
    }

    let mut table = Table::new();
    let address: Address = "[2001:db8:85a3:1:2:8a2e:370:7334]:9000".parse().unwrap();
    let mut look_after = |table: &mut Table, input| {
        table.act(Action::Link(input));
        faults.look_at(table);
    };
    table.keys(TO_HOST);
    look_after(&mut table, crate::remote::Input::NewCode(CODE.parse().unwrap()));
    look_after(
        &mut table,
        crate::remote::Input::Listening(Address::DEFAULT_LISTEN, vec![address.clone(); 9]),
    );
    look_after(&mut table, crate::remote::Input::WrongCode { tries_left: 0 });
    look_after(&mut table, crate::remote::Input::CannotListen(ListenFailure::PortInUse));
    for failure in [CallFailure::NoAnswer, CallFailure::NoRoute, CallFailure::SameName] {
        let setup = LinkSetup::Join { name: None, address: Some(address.clone()), is_new: false };
        table.act(Action::Request(RemoteRequest::Begin(Box::new(setup)).into()));
        look_after(&mut table, crate::remote::Input::CallFailed(failure));
    }
    faults.assert_none();
}

#[test]
fn each_side_practises_under_their_own_name() {
    let mut friends = Friends::ann_and_bob("");
    friends.guest(BACK_TAB).think().shows("Bob").hides("Ann");
    friends.host(BACK_TAB).think().shows("Ann").hides("Bob");
}

#[test]
fn whoever_asked_is_told_when_the_question_lapses() {
    for asker in [Side::Host, Side::Guest] {
        let mut friends = Friends::ann_and_bob("");
        friends.play(if asker == Side::Host { "4" } else { "44" });
        friends.press(asker, "u");
        friends.press(asker.other(), "5").hides("lapsed");
        friends.press(asker, "").shows("has lapsed");
    }
}

#[test]
fn a_host_that_is_killed_gets_no_time_back() {
    let mut friends = Friends::ann_and_bob("clock=1");
    friends.play("44");
    friends.wait(30);
    let store = friends.tables.host.disk.store.duplicate();
    let clock =
        friends.restart(Side::Host, "Ann", || store).state().round().clock.as_ref().unwrap();
    assert!(clock.left(Disc::Red) <= Duration::from_secs(31));
}

#[test]
fn a_guest_gives_a_false_host_three_guesses() {
    let mut guest = start(Store::in_memory(), Side::Guest, "Bob");
    guest.act(Action::Link(crate::remote::Input::CodeWanted));
    for text in ["again: 2", "try is left", "third try"] {
        guest.act(Action::Link(crate::remote::Input::CallFailed(CallFailure::WrongCode {
            tries_left: 2,
        })));
        guest.shows(text).keys("111111");
        if text != "third try" {
            guest.keys("\r");
        }
    }
}

#[test]
fn a_new_match_listens_where_the_last_one_did() {
    let plan = Invitation { terms: Terms::default(), host_plays: Disc::Red, first: Disc::Red };
    let host = |store, listen| {
        let remote = Some(LinkSetup::Host { plan: plan.clone(), listen, is_new: true });
        Table::on(store, Setup { remote, code: CODE.parse().ok(), ..Setup::default() })
    };
    let only_here = "127.0.0.1:7644".parse().unwrap();
    let tables = BySide {
        host: host(Store::in_memory(), Some(only_here)),
        guest: start(Store::in_memory(), Side::Guest, "Bob"),
    };
    let mut friends = Friends { tables, net: Net::new(0) };
    friends.exchange();
    let again = host(friends.tables.host.disk.store.duplicate(), None);
    assert!(again.others.iter().any(
        |it| matches!(it, Effect::Network(crate::remote::Order::Listen(at)) if *at == only_here)
    ));
}

#[test]
fn an_address_may_name_its_interface() {
    for text in ["::1%lo", "[::1%lo]:7644", "[::1%lo]"] {
        assert_eq!(text.parse(), Ok(Address { machine: "::1%lo".into(), port: 7644 }));
    }
}

#[test]
fn the_story_leads_to_the_next_game_once_both_are_ready() {
    let mut friends = Friends::ann_and_bob("");
    friends.play(RED_WINS);
    friends.guest("w").think();
    friends.guest("n").shows("Waiting for Ann");
    friends.host("n");
    assert_eq!(friends.moves(), "");
}

//! Two links over a pretend network, each with a pretend disk.

mod format;
mod hostile;
pub mod net;
mod simulation;

use std::collections::VecDeque;
use std::time::Duration;

use connect4::notation::format_moves;
use connect4::rules::{Disc, Move};

use super::*;
use crate::model::remote::{BySide, LogEntry, RemoteMatch};
use crate::model::{Event, Offer, Setting, Terms};
use net::{CODE, Net};

const SIDES: [Side; 2] = [Side::Host, Side::Guest];

/// Written as `best-of=3 clock=1`.
fn terms(options: &str) -> Terms {
    let mut choices = Vec::new();
    for option in options.split_whitespace() {
        let (setting, text) = option.split_once('=').unwrap();
        choices.push(setting.parse::<Setting>().unwrap().parse(text).unwrap());
    }
    Terms::default().with(&choices).unwrap()
}

fn written(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap()
}

#[derive(Default)]
struct Machine {
    link: Option<Link>,
    file: Option<SavedLink>,
    history: Vec<Event>,
    /// Each with the time at which it reaches the disk.
    saves: VecDeque<(Duration, Save)>,
    news: Vec<News>,
}

struct World {
    net: Net,
    rng: fastrand::Rng,
    plan: Invitation,
    machines: BySide<Machine>,
    max_disk_delay: Duration,
    /// Every message but the heartbeat.
    sent: Vec<(Side, Message)>,
}

impl World {
    fn new(seed: u64, terms: Terms) -> Self {
        let mut world = Self {
            net: Net::new(seed),
            rng: fastrand::Rng::with_seed(!seed),
            plan: Invitation { terms, host_plays: Disc::Red, first: Disc::Red },
            machines: BySide::default(),
            max_disk_delay: Duration::ZERO,
            sent: Vec::new(),
        };
        world.start(Side::Host);
        world.start(Side::Guest);
        world
    }

    /// Ann hosts and moves first, and Bob has joined.
    fn met(options: &str) -> Self {
        let mut world = Self::new(1, terms(&format!("red=Ann {options}")));
        world.pass(Duration::ZERO);
        assert!(world.is_live());
        world
    }

    fn start(&mut self, side: Side) {
        let setup = match side {
            Side::Host => LinkSetup::Host { plan: self.plan.clone(), listen: None, is_new: false },
            Side::Guest => LinkSetup::Join {
                name: "Bob".parse().ok(),
                address: "127.0.0.1".parse().ok(),
                is_new: false,
            },
        };
        let machine = &mut self.machines[side];
        let saved = machine.file.as_ref().map(|file| {
            let read: SavedLink = serde_json::from_str(&written(file)).unwrap();
            let people = file.remote.people().clone();
            let remote =
                read.remote.stored_as(file.session_id(), file.remote.state().key(), people);
            SavedLink { remote, ..read }
        });
        machine.link =
            Some(Link::start(setup, CODE.parse().ok(), Vec::from_iter(saved), self.net.now));
        self.change(side, |_| {});
    }

    fn kill(&mut self, side: Side) {
        self.machines[side].link = None;
        self.machines[side].saves.clear();
        self.net.kill(side);
    }

    fn change<T>(&mut self, side: Side, change: impl FnOnce(&mut Link) -> T) -> Option<T> {
        let machine = &mut self.machines[side];
        let link = machine.link.as_mut()?;
        link.pass_time(self.net.now);
        let result = change(link);
        for output in link.take_outputs() {
            match output {
                Output::Order(order) => {
                    if let Order::Send(_, message) = &order {
                        self.sent.push((side, message.clone()));
                    }
                    self.net.carry_out(side, order);
                }
                Output::Save(save) => {
                    let delay = self.max_disk_delay.mul_f64(self.rng.f64());
                    machine.saves.push_back((self.net.now + delay, *save));
                }
                Output::News(news) => machine.news.push(news),
            }
        }
        Some(result)
    }

    fn act(&mut self, side: Side, act: Act) -> Result<(), Refusal> {
        self.change(side, |link| link.act(act)).unwrap_or(Err(RemoteRefusal::Away.into()))
    }

    /// Each move by the side whose turn it is.
    fn play(&mut self, moves: &str) {
        for digit in moves.bytes() {
            let remote = self.shown(Side::Host);
            let mover = remote.side_of(remote.state().game().turn());
            self.act(mover, drop_in(usize::from(digit - b'0'))).unwrap();
            self.pass(Duration::ZERO);
        }
    }

    fn pass(&mut self, time: Duration) {
        self.net.now += time;
        for side in SIDES {
            self.change(side, |_| {});
        }
        while self.finish_save(Side::Host) || self.finish_save(Side::Guest) || self.deliver() {}
    }

    /// In steps that are short enough for the heartbeat.
    fn wait(&mut self, seconds: u32) {
        for _ in 0..seconds * 10 {
            self.pass(Duration::from_millis(100));
        }
    }

    fn finish_save(&mut self, side: Side) -> bool {
        let machine = &mut self.machines[side];
        if machine.saves.front().is_none_or(|(due, _)| *due > self.net.now) {
            return false;
        }
        let (_, save) = machine.saves.pop_front().unwrap();
        machine.file = Some(save.saved);
        machine.history.extend(save.events);
        self.change(side, |link| link.take(Input::Saved(save.number)));
        true
    }

    fn deliver(&mut self) -> bool {
        let Some((side, input)) = self.net.arrival() else { return false };
        self.change(side, |link| link.take(input));
        true
    }

    fn link(&self, side: Side) -> &Link {
        self.machines[side].link.as_ref().unwrap()
    }

    fn shown(&self, side: Side) -> &RemoteMatch {
        self.link(side).synced().unwrap().shown()
    }

    fn moves(&self, side: Side) -> String {
        format_moves(self.shown(side).state().game())
    }

    fn is_live(&self) -> bool {
        let is_live =
            |side| self.machines[side].link.as_ref().is_some_and(|it| it.wait().is_none());
        is_live(Side::Host) && is_live(Side::Guest)
    }

    fn time_left(&self, side: Side, player: Disc) -> Duration {
        self.shown(side).state().round().clock.as_ref().unwrap().left(player)
    }
}

/// By its number, from 1.
fn drop_in(column: usize) -> Act {
    Act::Move(Move::drop(column - 1))
}

#[test]
fn a_move_shows_at_once_and_is_sent_only_once_it_is_saved() {
    let mut world = World::met("");
    world.max_disk_delay = Duration::from_secs(1);
    for (side, column, moves) in [(Side::Host, 4, "4"), (Side::Guest, 5, "45")] {
        world.sent.clear();
        world.act(side, drop_in(column)).unwrap();
        assert_eq!(world.moves(side), moves);
        assert_eq!(world.sent, []);
        world.wait(3);
        assert_eq!(world.moves(side.other()), moves);
    }
}

#[test]
fn an_offer_that_crosses_a_move_does_not_count_and_its_maker_is_told() {
    let mut world = World::met("");
    world.play("45");
    world.act(Side::Guest, Act::Offer(Offer::TakeBack)).unwrap();
    world.act(Side::Host, drop_in(3)).unwrap();
    world.wait(1);
    assert_eq!(world.link(Side::Host).synced().unwrap().question(), None);
    assert!(world.machines.guest.news.contains(&News::Crossed(Act::Offer(Offer::TakeBack))));
    assert_eq!(world.moves(Side::Guest), "453");
}

#[test]
fn the_clock_stops_while_the_link_is_down() {
    let mut world = World::met("clock=1");
    world.play("44");
    world.wait(10);
    world.net.is_down = true;
    world.net.cut(Duration::ZERO);
    world.wait(120);
    world.net.is_down = false;
    while !world.is_live() {
        world.pass(Duration::from_millis(100));
    }
    for side in SIDES {
        assert_eq!(world.time_left(side, Disc::Red).as_millis().div_ceil(1000), 50);
    }
}

#[test]
fn the_guest_pays_for_thinking_and_not_for_lag() {
    let mut world = World::met("clock=1");
    world.play("44");
    world.net.max_delay = Duration::from_millis(450);
    world.act(Side::Host, drop_in(3)).unwrap();
    while world.moves(Side::Guest) != "443" {
        world.pass(Duration::from_millis(1));
    }
    let before = world.time_left(Side::Guest, Disc::Yellow);
    world.wait(7);
    world.act(Side::Guest, drop_in(3)).unwrap();
    world.wait(2);
    for side in SIDES {
        assert_eq!(world.time_left(side, Disc::Yellow), before - Duration::from_secs(7));
    }
}

#[test]
fn the_pauses_between_calls_grow() {
    let mut world = World::met("");
    world.kill(Side::Host);
    world.wait(60);
    world.start(Side::Host);
    world.wait(6);
    assert!(world.is_live());

    let mut link = Link::start(
        LinkSetup::Join { name: None, address: None, is_new: false },
        None,
        Vec::from_iter(world.machines.guest.file.clone()),
        Duration::ZERO,
    );
    for _ in 0..7 {
        link.take(Input::CallFailed(CallFailure::NobodyThere));
    }
    let mut pauses = Vec::new();
    for output in link.take_outputs() {
        if let Output::Order(Order::Call { after, .. }) = output {
            pauses.push(after.as_millis());
        }
    }
    assert_eq!(pauses, [0, 250, 500, 1000, 2000, 4000, 5000, 5000]);
}

#[test]
fn a_guest_never_tries_a_code_twice() {
    for failure in [CallFailure::HungUp, CallFailure::WrongCode { tries_left: 2 }] {
        let setup =
            LinkSetup::Join { name: None, address: "127.0.0.1".parse().ok(), is_new: false };
        let mut link = Link::start(setup, CODE.parse().ok(), Vec::new(), Duration::ZERO);
        link.take(Input::CodeWanted);
        link.take_outputs();
        link.take(Input::CallFailed(failure));
        assert_eq!(link.take_outputs(), []);
        link.try_again();
        link.take(Input::CodeWanted);
        assert!(matches!(link.wait(), Some(Wait::NeedsCode { .. })));
    }
}

#[test]
fn a_restored_file_stops_the_guest_until_the_player_chooses_the_hosts_copy() {
    let mut world = World::met("");
    world.play("44");
    let backup = world.machines.host.file.clone();
    world.play("55");
    world.kill(Side::Host);
    world.machines.host.file = backup;
    world.start(Side::Host);
    world.wait(5);
    assert_eq!(world.link(Side::Guest).wait(), Some(Wait::Disputes(Dispute::CopiesDiffer)));
    assert_eq!(world.moves(Side::Guest), "4455");

    world.change(Side::Guest, Link::try_again);
    world.wait(1);
    world.play("12");
    assert_eq!(SIDES.map(|side| world.moves(side)), ["4412", "4412"]);
}

#[test]
fn a_new_guest_gets_a_match_of_their_own() {
    let mut world = World::met("");
    world.play("445");
    world.kill(Side::Guest);
    world.machines.guest.file = None;
    world.start(Side::Guest);
    world.wait(1);
    assert!(matches!(world.link(Side::Guest).wait(), Some(Wait::Failed(_, CallFailure::HasGuest))));

    world.change(Side::Host, Link::start_afresh);
    let first_session = world.machines.host.file.as_ref().unwrap().session_id();
    world.change(Side::Guest, Link::try_again);
    world.wait(1);
    assert_eq!(world.moves(Side::Host), "");
    assert_ne!(world.machines.host.file.as_ref().unwrap().session_id(), first_session);
    assert_eq!(world.machines.host.history, []);
}

#[test]
fn a_guest_finds_its_match_again_if_the_host_has_thought_better_of_a_new_one() {
    let mut world = World::met("");
    world.play("445");
    world.change(Side::Host, Link::start_afresh);
    world.wait(2);
    assert!(matches!(world.link(Side::Guest).wait(), Some(Wait::NeedsCode { .. })));
    world.kill(Side::Host);
    world.start(Side::Host);
    world.change(Side::Guest, |link| link.give_code(CODE.parse().unwrap()));
    world.wait(1);
    assert!(world.is_live());
    assert_eq!(world.moves(Side::Guest), "445");
}

#[test]
fn a_guest_who_calls_another_host_has_lost_no_place_there() {
    let mut world = World::met("");
    world.change(Side::Host, Link::start_afresh);
    world.wait(2);
    let asks = |has_lost_place| Some(Wait::NeedsCode { tries_left: None, has_lost_place });
    assert_eq!(world.link(Side::Guest).wait(), asks(true));
    world.change(Side::Guest, Link::start_afresh);
    let (setup, code) =
        world.link(Side::Guest).setup_to_call("192.168.1.20".parse().unwrap()).unwrap();
    let saved = world.machines.guest.file.clone();
    world.machines.guest.link =
        Some(Link::start(setup, code, Vec::from_iter(saved), world.net.now));
    world.wait(2);
    assert_eq!(world.link(Side::Guest).wait(), asks(false));
}

#[test]
fn a_guest_who_returns_to_find_a_new_match_keeps_their_name() {
    let mut world = World::met("");
    world.kill(Side::Guest);
    world.change(Side::Host, Link::start_afresh);
    let setup = LinkSetup::Join { name: None, address: None, is_new: false };
    let saved = world.machines.guest.file.clone();
    world.machines.guest.link =
        Some(Link::start(setup, CODE.parse().ok(), Vec::from_iter(saved), world.net.now));
    world.wait(1);
    assert_eq!(world.shown(Side::Host).name_of(Side::Guest).as_str(), "Bob");
}

#[test]
fn addresses_are_read_as_people_type_them() {
    for (typed, meant) in [
        ("192.168.1.20", "192.168.1.20"),
        (" connect4 join 10.0.0.7:7644 ", "10.0.0.7"),
        ("connect4 join \"[::1]:80\"", "[::1]:80"),
        ("::1", "::1"),
        ("Laptop.local:9000", "laptop.local:9000"),
    ] {
        assert_eq!(typed.parse::<Address>().unwrap().to_string(), meant);
    }
    for typed in ["", "271828", "192.168.1", "a b", "host:0", "host:70000", "\x1b[2J"] {
        assert!(typed.parse::<Address>().is_err(), "{typed:?}");
    }
}

//! A peer that has the secret, and does not keep to the protocol.

use super::*;
use crate::model::{Ending, Forfeit};
use crate::remote::message::{Request, Update};

const CONNECTION: ConnectionId = ConnectionId(1);

impl World {
    fn entry(&self, side: Side, act: Act) -> LogEntry {
        LogEntry { side, turn: self.shown(Side::Host).turn(), left: None, act }
    }

    fn slip_to(&mut self, side: Side, message: Message) {
        self.change(side, |link| link.take(Input::Received(CONNECTION, message)));
    }

    /// The real guest hears nothing of it.
    fn slip_to_host(&mut self, entry: LogEntry) {
        self.machines.guest.link = None;
        let number = self.link(Side::Host).synced().unwrap().saved.last_request + 1;
        self.slip_to(Side::Host, Message::Requests(vec![Request { number, entry }]));
        self.pass(Duration::ZERO);
    }

    fn slip_to_guest(&mut self, entry: LogEntry) -> Option<Wait> {
        let from = self.machines.guest.file.as_ref().unwrap().entries;
        self.slip_to(
            Side::Guest,
            Message::Update(Update { from, entries: vec![entry], answered: 0 }),
        );
        self.link(Side::Guest).wait()
    }
}

#[test]
fn the_host_lets_the_guest_act_only_for_itself_and_in_turn() {
    let mut world = World::met("");
    world.play("44");
    let saved = world.machines.host.file.clone();
    let own_keys = Offer::Terms { terms: Box::new(terms("own-keys=on")), swaps_seats: false };
    let stolen_name = Offer::Terms { terms: Box::new(terms("yellow=Ann")), swaps_seats: false };
    for (side, act) in [
        (Side::Guest, drop_in(1)),
        (Side::Guest, Act::TakeHint),
        (Side::Guest, Act::Accept(Offer::NewMatch)),
        (Side::Guest, Act::Deal(None)),
        (Side::Guest, Act::Offer(own_keys)),
        (Side::Guest, Act::Offer(stolen_name)),
        (Side::Host, drop_in(1)),
        (Side::Host, Act::Resign),
    ] {
        world.slip_to_host(world.entry(side, act.clone()));
        assert_eq!(world.machines.host.file, saved, "{act:?}");
    }
    assert_eq!(world.moves(Side::Host), "44");
}

#[test]
fn a_late_or_repeated_request_does_nothing() {
    let mut world = World::met("");
    world.play("4");
    let entry = world.entry(Side::Guest, drop_in(5));
    world.slip_to_host(entry.clone());
    world.play("4");
    world.slip_to_host(entry);
    assert_eq!(world.moves(Side::Host), "454");
}

#[test]
fn a_flood_of_offers_asks_a_few_questions() {
    let mut world = World::met("");
    world.play("44");
    let mut questions = 0;
    for length in (1..99).step_by(2).cycle().take(1000) {
        let terms = Box::new(terms(&format!("red=Ann yellow=Bob best-of={length}")));
        let offer = Offer::Terms { terms, swaps_seats: false };
        world.slip_to_host(world.entry(Side::Guest, Act::Offer(offer.clone())));
        if world.act(Side::Host, Act::Decline(offer)).is_ok() {
            questions += 1;
        }
    }
    assert_eq!(questions, 3);
}

#[test]
fn the_guest_cannot_stop_its_own_clock_or_run_down_the_hosts() {
    let mut world = World::met("clock=1");
    world.play("44");
    world.slip_to_host(LogEntry {
        left: Some(Duration::ZERO),
        ..world.entry(Side::Guest, Act::Time)
    });
    assert_eq!(world.time_left(Side::Host, Disc::Red), Duration::from_secs(60));

    world.play("4");
    world.wait(21);
    let no_time_at_all = Some(Duration::from_secs(60));
    world.slip_to_host(LogEntry { left: no_time_at_all, ..world.entry(Side::Guest, drop_in(1)) });
    assert_eq!(world.time_left(Side::Host, Disc::Yellow), Duration::from_secs(40));

    world.play("4");
    world.wait(45);
    let ending = world.shown(Side::Host).state().round().ending();
    assert_eq!(ending, Some(Ending::Forfeit { loser: Disc::Yellow, by: Forfeit::Time }));
}

#[test]
fn the_guest_stops_at_what_its_own_rules_forbid_and_keeps_its_copy() {
    for (side, act, left, dispute) in [
        (Side::Host, drop_in(1), None, Dispute::AgainstTheRules),
        (Side::Host, Act::Accept(Offer::NewMatch), None, Dispute::AgainstTheRules),
        (Side::Guest, drop_in(1), None, Dispute::ActsForGuest),
        (Side::Guest, Act::Resign, None, Dispute::ActsForGuest),
        (Side::Host, Act::Time, Some(Duration::ZERO), Dispute::TakesGuestsTime),
    ] {
        let mut world = World::met("clock=1");
        world.play("444");
        let saved = world.machines.guest.file.clone();
        let wait = world.slip_to_guest(LogEntry { left, ..world.entry(side, act) });
        assert_eq!(wait, Some(Wait::Disputes(dispute)));
        world.wait(1);
        assert_eq!(world.machines.guest.file, saved);
    }
}

#[test]
fn a_message_of_the_other_role_ends_the_connection() {
    let mut world = World::met("");
    world.slip_to(Side::Host, Message::Hello { name: None });
    assert_eq!(world.machines.host.news.last(), Some(&News::Lost(Disconnection::Misbehaved)));
    world.slip_to(Side::Guest, Message::Here { entries: 0 });
    assert!(matches!(
        world.link(Side::Guest).wait(),
        Some(Wait::Failed(_, CallFailure::Misbehaves))
    ));
}

/// Bits of the protocol's own language, and numbers at its edges.
#[rustfmt::skip]
const SPLINTERS: [&str; 20] = [
    "0", "1", "-1", "7", "11", "255", "4294967295", "18446744073709551615", "1e99", "null", "true",
    "\"\"", "[]", "{}", "\"red\"", "\"guest\"", "\"\\u001b[2J\"", "\"resign\"", "\"4444444\"", "\"p4\"",
];

fn mutated(message: &[u8], rng: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = message.to_vec();
    for _ in 0..rng.usize(1..4) {
        let from = rng.usize(..bytes.len());
        if rng.usize(..4) == 0 {
            bytes[from] = rng.u8(..);
            continue;
        }
        // One value for another keeps it JSON, and so gets past the first check.
        let Some(colon) = bytes[from..].iter().position(|&byte| byte == b':') else { continue };
        let start = from + colon + 1;
        let length = bytes[start..].iter().take_while(|byte| !b",}]".contains(byte)).count();
        bytes.splice(start..start + length, SPLINTERS[rng.usize(..SPLINTERS.len())].bytes());
    }
    bytes
}

/// Gives each mutant that decodes to a side that is waiting for its original. Returns how many did.
fn fuzz(seed: u64, rounds: usize) -> usize {
    let mut rng = fastrand::Rng::with_seed(seed);
    let original = format::conversation().sent;
    let mut decoded = 0;
    for _ in 0..rounds {
        let place = rng.usize(..original.len());
        let (sender, message) = &original[place];
        let Ok(mutant) = Message::decode(&mutated(&message.encode(), &mut rng)) else { continue };
        decoded += 1;
        let mut world = World::new(1, terms(format::TERMS));
        world.net.swap_message(place, mutant.clone());
        format::converse(&mut world);
        // Whatever was taken in can be saved, and opened again.
        world.kill(sender.other());
        world.start(sender.other());
        world.wait(1);
    }
    decoded
}

#[test]
fn no_message_causes_a_panic_or_a_file_that_cannot_be_opened() {
    assert!(fuzz(0, 3000) > 200);
}

#[test]
#[ignore = "it runs for five minutes"]
fn fuzz_for_five_minutes() {
    const ROUNDS: usize = 10_000;

    let start = std::time::Instant::now();
    let mut decoded = 0;
    let mut seed = 0;
    while start.elapsed() < Duration::from_secs(300) {
        seed += 1;
        decoded += fuzz(seed, ROUNDS);
    }
    println!("{} mutants, of which {decoded} decoded", seed as usize * ROUNDS);
    assert!(decoded > 0);
}

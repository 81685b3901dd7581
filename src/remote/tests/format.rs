//! The protocol is a released format. One conversation has every kind of act, and its bytes are kept.

use connect4::rules::Game;

use super::*;
use crate::model::Origin;
use crate::store::Store;

pub const TERMS: &str = "red=Ann clock=3+2 start=even";

pub fn conversation() -> World {
    let mut world = World::new(1, terms(TERMS));
    converse(&mut world);
    world
}

/// It goes on whatever is refused, since the fuzzer spoils parts of it.
pub fn converse(world: &mut World) {
    use Side::{Guest, Host};

    let pop_out = terms("red=Bob yellow=Ann board=pop-out best-of=3 hints=2/1 warn=red");
    let empty = Game::with_rules(pop_out.rules, Disc::Red);
    let pasted = empty.after(Move::drop(0)).unwrap().after(Move::drop(1)).unwrap();
    let new_terms = Offer::Terms { terms: Box::new(pop_out), swaps_seats: true };
    let position = Offer::Position(pasted, Origin::of_reading(2));
    let opening = Game::with_rules(terms("").rules, Disc::Red).after(Move::drop(3)).unwrap();
    let opening = opening.after(Move::drop(2)).unwrap();

    world.pass(Duration::ZERO);
    world.change(Guest, |link| link.aim(2));
    for (side, act) in [
        (Host, Act::Deal(Some(Box::new(opening)))),
        (Host, drop_in(4)),
        (Guest, Act::TakeHint),
        (Guest, drop_in(5)),
        (Guest, Act::Offer(Offer::TakeBack)),
        (Host, Act::Accept(Offer::TakeBack)),
        (Host, Act::Offer(Offer::Redo)),
        (Guest, Act::Decline(Offer::Redo)),
        (Host, Act::Offer(Offer::Pause)),
        (Guest, Act::Offer(Offer::Pause)),
        (Guest, Act::Offer(Offer::Resume)),
        (Guest, Act::Resign),
        (Guest, Act::Review),
        (Guest, Act::Offer(Offer::NextGame)),
        (Host, Act::Offer(Offer::NewMatch)),
        (Guest, Act::Accept(Offer::NewMatch)),
        (Guest, Act::Offer(new_terms.clone())),
        (Host, Act::Accept(new_terms)),
        (Host, Act::Offer(position.clone())),
        (Guest, Act::Accept(position)),
        (Guest, Act::Move(Move::pop(0))),
    ] {
        let _ = world.act(side, act);
        world.pass(Duration::from_millis(500));
    }
    world.net.cut(Duration::ZERO);
    world.wait(1);
    world.change(Guest, Link::leave);
    world.pass(Duration::ZERO);
}

#[test]
fn the_messages_are_those_of_version_1() {
    let world = conversation();
    assert_eq!(world.moves(Side::Host), "12p1");
    let mut transcript = String::new();
    for (side, message) in &world.sent {
        assert_eq!(Message::decode(&message.encode()).unwrap().encode(), message.encode());
        transcript += &format!("{side:?} {}\n", written(message));
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn what_is_past_a_limit_is_no_message() {
    let entry = r#"{"by":"guest","game":1,"moves":0,"changes":[0,0],"deed":"resign"}"#;
    let requests = |count| {
        let list = vec![format!(r#"{{"number":1,"entry":{entry}}}"#); count].join(",");
        Message::decode(format!(r#"{{"requests":[{list}]}}"#).as_bytes())
    };
    assert!(requests(32).is_ok());
    assert!(requests(33).is_err());
    let padded =
        |bytes: usize| Message::decode(format!("\"beat\"{}", " ".repeat(bytes - 6)).as_bytes());
    assert!(padded(MAX_MESSAGE_BYTES).is_ok());
    assert!(padded(MAX_MESSAGE_BYTES + 1).is_err());
    assert!(Message::decode("[".repeat(100_000).as_bytes()).is_err());
}

#[test]
fn the_samples_of_version_1_are_stored_as_they_are_and_their_match_goes_on() {
    let mut world = World::met("");
    for (side, name, sample) in [
        (Side::Host, "hosted.json", include_str!("../../../tests/samples/v1/hosted.json")),
        (Side::Guest, "joined.json", include_str!("../../../tests/samples/v1/joined.json")),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let setup = match side {
            Side::Host => LinkSetup::Host { plan: world.plan.clone(), listen: None, is_new: false },
            Side::Guest => LinkSetup::Join { name: None, address: None, is_new: false },
        };
        std::fs::write(folder.path().join(name), sample).unwrap();
        let claim = Store::open(folder.path(), |_| {}).claim_remote(&setup);
        let saved = claim.unwrap().found.unwrap().remove(0);
        let sample: serde_json::Value = serde_json::from_str(sample).unwrap();
        assert_eq!(serde_json::to_value(&saved).unwrap(), sample["link"]);
        world.kill(side);
        world.machines[side].file = Some(saved);
    }
    world.start(Side::Host);
    world.start(Side::Guest);
    world.wait(2);
    world.play("3");
    assert_eq!([world.moves(Side::Host), world.moves(Side::Guest)], ["4453", "4453"]);
    assert_eq!(world.shown(Side::Host).name_of(Side::Guest).as_str(), "Ben");
}

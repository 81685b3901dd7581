//! Random evenings over a link that delays, is cut, and loses either machine at any moment.

use std::collections::BTreeMap;

use connect4::rules::Game;

use super::*;
use crate::model::{Ending, Forfeit, Origin, Record};

const EVENINGS: u64 = 150;
const GAMES_AN_EVENING: usize = 20;
const TERMS: [&str; 8] = [
    "",
    "board=small",
    "board=small clock=0.1+1 best-of=3",
    "board=small clock=1/0.1 hints=2/0 warn=yellow",
    "board=pop-out clock=0.2",
    "columns=4 rows=4 connect=3 pop-out=on best-of=5 starter=loser",
    "columns=10 rows=8 connect=3 starter=yellow",
    "board=small start=even",
];

/// How often each thing happened, to show that the evenings were not tame.
type Counts = BTreeMap<&'static str, usize>;

struct Evening {
    world: World,
    /// The log as the host has sent it. An entry that has been sent is acknowledged.
    ledger: BTreeMap<u64, LogEntry>,
    counts: Counts,
}

impl Evening {
    fn new(seed: u64) -> Self {
        let mut world = World::new(seed, terms(TERMS[seed as usize % TERMS.len()]));
        world.net.max_delay = Duration::from_millis([0, 20, 200, 900][world.rng.usize(..4)]);
        world.max_disk_delay = Duration::from_millis([0, 10, 400][world.rng.usize(..3)]);
        Self { world, ledger: BTreeMap::new(), counts: Counts::new() }
    }

    fn count(&mut self, what: &'static str) {
        *self.counts.entry(what).or_default() += 1;
    }

    fn step(&mut self) {
        let side = SIDES[self.world.rng.usize(..2)];
        match self.world.rng.usize(..300) {
            0 => {
                self.count("kills");
                self.world.kill(side);
            }
            1 => {
                self.count("cuts");
                self.world.net.cut(MAX_SILENCE);
            }
            2 if self.world.machines[side].link.is_some() => self.quit(side),
            3 => self.world.wait(5),
            4..40 => self.revive(side),
            _ => self.play(side),
        }
        // With no time between them, two acts cross even on a fast link.
        if self.world.rng.usize(..4) > 0 {
            let time = Duration::from_millis(self.world.rng.u64(..600));
            self.world.pass(time);
        }
        self.audit();
    }

    fn quit(&mut self, side: Side) {
        self.world.change(side, Link::leave);
        while let Some((due, _)) = self.world.machines[side].saves.front_mut() {
            *due = Duration::ZERO;
            self.world.finish_save(side);
        }
        self.world.kill(side);
    }

    /// What a player would do. Only before the first meeting is there anything to type.
    fn revive(&mut self, side: Side) {
        let Some(link) = &self.world.machines[side].link else { return self.world.start(side) };
        match link.wait() {
            Some(Wait::NeedsCode { .. }) => {
                assert!(self.ledger.is_empty(), "a code is wanted for returning");
                self.world.change(side, |link| link.give_code(CODE.parse().unwrap()));
            }
            Some(wait) if wait.is_stuck() => {
                assert!(self.ledger.is_empty(), "{wait:?}");
                self.world.change(side, Link::try_again);
            }
            _ => {}
        }
    }

    fn play(&mut self, side: Side) {
        let World { machines, rng, .. } = &mut self.world;
        let Some(synced) = machines[side].link.as_ref().and_then(Link::synced) else { return };
        let act = random_act(synced, rng);
        // Much of it is out of turn, or not allowed.
        let _ = self.world.act(side, act);
    }

    fn audit(&mut self) {
        for (_, message) in std::mem::take(&mut self.world.sent) {
            let (Message::Update(update) | Message::CatchUp { update, .. }) = message else {
                assert_ne!(message, Message::Disputes, "{:?}", self.world.link(Side::Guest).wait());
                continue;
            };
            for (entry, place) in update.entries.into_iter().zip(update.from..) {
                assert_eq!(*self.ledger.entry(place).or_insert(entry.clone()), entry);
            }
        }
        for side in SIDES {
            for news in std::mem::take(&mut self.world.machines[side].news) {
                match news {
                    News::Crossed(_) => self.count("crossed acts"),
                    News::Agreed(Offer::TakeBack) => self.count("takebacks"),
                    News::Agreed(Offer::Terms { .. }) => self.count("changes of terms"),
                    News::Returned => self.count("returns"),
                    News::Lost(loss) => {
                        assert!(matches!(loss, Disconnection::Left | Disconnection::Dropped))
                    }
                    _ => {}
                }
            }
        }
    }

    /// With all that was under way delivered, and every clock stopped.
    fn end(&mut self) {
        self.world.net.max_delay = Duration::ZERO;
        self.world.max_disk_delay = Duration::ZERO;
        let is_calm = |world: &World| {
            let is_settled =
                |side| world.link(side).is_settled() && world.machines[side].saves.is_empty();
            world.is_live() && world.net.is_quiet() && SIDES.into_iter().all(is_settled)
        };
        for _ in 0..100 {
            for side in SIDES {
                self.revive(side);
            }
            self.world.wait(1);
            self.audit();
            if is_calm(&self.world) {
                return;
            }
        }
        panic!("the two never came to rest");
    }

    fn check(&mut self) {
        let files = SIDES.map(|side| self.world.machines[side].file.clone().unwrap());
        let [host, guest] = &files;
        assert_eq!(written(&host.remote), written(&guest.remote));
        assert_eq!(host.remote.state().tally(), guest.remote.state().tally());
        assert_eq!([host.entries, guest.entries], [self.ledger.len() as u64; 2]);

        // One machine that never failed, and was given the same entries.
        let terms = self.world.plan.terms.with(&[Setting::Yellow.parse("Bob").unwrap()]).unwrap();
        let mut alone =
            RemoteMatch::new(terms, Disc::Red, Disc::Red, self.ledger[&0].turn.game).unwrap();
        let mut history = Vec::new();
        for entry in self.ledger.values() {
            history.extend(alone.apply(entry).unwrap().events);
        }
        assert_eq!(written(&alone), written(&host.remote));
        let records = games_in(&history);
        for side in SIDES {
            assert_eq!(games_in(&self.world.machines[side].history), records, "{side:?}");
        }
        let latest: BTreeMap<_, _> = records.iter().map(|record| (record.id.0, record)).collect();
        for record in latest.values() {
            match record.ending {
                Some(Ending::Forfeit { by: Forfeit::Time, .. }) => self.count("losses on time"),
                Some(_) => self.count("other results"),
                None => self.count("abandoned games"),
            }
        }
    }

    fn games(&self) -> usize {
        let mut ids = Vec::new();
        for event in &self.world.machines.host.history {
            if let Event::Game(record) = event
                && record.ending.is_some()
            {
                ids.push(record.id);
            }
        }
        ids.dedup();
        ids.len()
    }
}

/// Without the ids of their matches, which are each machine's own.
fn games_in(events: &[Event]) -> Vec<Record> {
    let mut games = Vec::new();
    for event in events {
        if let Event::Game(record) = event {
            games.push(Record { in_match: None, ..record.clone() });
        }
    }
    games
}

fn random_act(synced: &SyncedMatch, rng: &mut fastrand::Rng) -> Act {
    let remote = synced.shown();
    let game = remote.state().game();
    if let Some(offer) = synced.question()
        && rng.bool()
    {
        return if rng.bool() { Act::Accept(offer.clone()) } else { Act::Decline(offer.clone()) };
    }
    if remote.session().awaits_opening() {
        let opening = Some(Box::new(random_moves(game.clone(), 2, rng)));
        return Act::Deal(if rng.bool() { opening } else { None });
    }
    match (rng.usize(..200), rng.choice(game.legal_moves().collect::<Vec<_>>())) {
        (0, _) => Act::Resign,
        (1..4, _) => Act::TakeHint,
        (4..7, _) => Act::Review,
        (7..17, _) => Act::Offer(random_offer(remote, rng)),
        (_, Some(step)) if !remote.state().round().is_over() => Act::Move(step),
        (17..50, _) => Act::Review,
        _ => Act::Offer(Offer::NextGame),
    }
}

fn random_offer(remote: &RemoteMatch, rng: &mut fastrand::Rng) -> Offer {
    match rng.usize(..12) {
        0 => Offer::Redo,
        1 => Offer::Pause,
        2 => Offer::Resume,
        3 => Offer::NextGame,
        4 => Offer::NewMatch,
        5 => {
            let terms = Box::new(terms(&format!("{} red=Cy", TERMS[rng.usize(..TERMS.len())])));
            Offer::Terms { terms, swaps_seats: rng.bool() }
        }
        6 => {
            let game = random_moves(remote.state().game().clone(), rng.usize(..4), rng);
            let origin = Origin::of_reading(rng.usize(..=game.moves().len().min(1)));
            Offer::Position(game, origin)
        }
        _ => Offer::TakeBack,
    }
}

fn random_moves(mut game: Game, count: usize, rng: &mut fastrand::Rng) -> Game {
    for _ in 0..count {
        if let Some(step) = rng.choice(game.legal_moves().collect::<Vec<_>>()) {
            game.play(step).unwrap();
        }
    }
    game
}

#[test]
fn after_thousands_of_games_both_sides_agree_and_nothing_acknowledged_is_lost() {
    let mut counts = Counts::new();
    for seed in 0..EVENINGS {
        println!("seed {seed}");
        let mut evening = Evening::new(seed);
        let mut steps = 0;
        while evening.games() < GAMES_AN_EVENING {
            evening.step();
            steps += 1;
            assert!(steps < 100_000, "the evening has come to a standstill");
        }
        evening.end();
        evening.check();
        for (what, count) in evening.counts {
            *counts.entry(what).or_default() += count;
        }
    }
    println!("{counts:?}");
    assert_eq!(counts.len(), 9, "{counts:?}");
    assert!(counts.values().all(|&count| count >= 100), "{counts:?}");
}

//! Random parties, against plain counts of what was played.

use std::collections::BTreeMap;

use connect4::rules::Disc;
use fastrand::Rng;

use crate::model::party::{Guest, Meeting, Pairing, Party, PartyFormat, Presence, Tiebreak};
use crate::model::*;

struct Evening(Session);

impl Evening {
    fn of(format: PartyFormat, count: usize) -> Self {
        let players = (0..count).map(player).collect();
        let mut evening = Self(Session::new());
        evening
            .act(Act::Local(LocalAct::StartParty { format, players, terms: Box::default() }))
            .unwrap();
        evening
    }

    fn act(&mut self, act: Act) -> Result<Report, Refusal> {
        self.0.apply(Actor::Both, act)
    }

    fn party(&self) -> Party {
        self.0.party().unwrap().party()
    }

    /// Red's guest and Yellow's, by the names at the board.
    fn seated(&self) -> Option<[Guest; 2]> {
        let in_play = self.0.party().unwrap();
        if in_play.is_between_meetings() {
            return None;
        }
        Some(self.0.current().names().map(|name| name[1..].parse().unwrap()).into_array())
    }

    /// Plays the meeting, and goes on to the next.
    fn finish(&mut self, winner: Option<Disc>) {
        let moves = match winner {
            Some(Disc::Red) => "1212121",
            Some(Disc::Yellow) => "12121232",
            None => "547125662261271266215743771576315353334444",
        };
        for digit in moves.bytes() {
            let mover = Actor::Seat(self.0.current().game().turn());
            let step = connect4::rules::Move::drop((digit - b'1').into());
            self.0.apply(mover, Act::Move(step)).unwrap();
        }
        let _ = self.act(Act::Offer(Offer::NextGame));
    }

    /// `beats` says whether the first beats the second.
    fn play_on(&mut self, beats: impl Fn(Guest, Guest) -> bool) {
        while let Some([red, yellow]) = self.seated() {
            self.finish(Some(if beats(red, yellow) { Disc::Red } else { Disc::Yellow }));
        }
    }

    /// Someone arrives, sits out, leaves or comes back.
    fn stir(&mut self, rng: &mut Rng) {
        let count = self.party().guests().len();
        let act = match rng.u8(..5) {
            0 => PartyAct::Arrive(player(count)),
            1 => PartyAct::Move(rng.usize(..count), Presence::SittingOut),
            2 => PartyAct::Move(rng.usize(..count), Presence::Left),
            _ => PartyAct::Move(rng.usize(..count), Presence::Here),
        };
        let before = self.0.clone();
        if self.act(Act::Local(LocalAct::InParty(act))).is_err() {
            assert_eq!(self.0, before);
        }
        let _ = self.act(Act::Offer(Offer::NextGame));
    }
}

fn player(guest: Guest) -> Player {
    Player::Person(format!("P{guest}").parse().unwrap())
}

fn any_result(rng: &mut Rng) -> Option<Disc> {
    [Some(Disc::Red), Some(Disc::Yellow), None][rng.usize(..3)]
}

fn starts_ahead(meetings: &[Meeting], guest: Guest) -> usize {
    let own = meetings.iter().filter(|meeting| meeting.pairing.has(guest));
    (2 * own.clone().filter(|meeting| meeting.pairing.starter == guest).count())
        .abs_diff(own.count())
}

#[test]
fn a_round_robin_shares_the_starts_and_rests_everyone_where_it_can() {
    for count in 3..=12 {
        let mut evening = Evening::of(PartyFormat::RoundRobin, count);
        let mut promised = None;
        while let Some(seated) = evening.seated() {
            assert!(promised.is_none_or(|next: Vec<Guest>| next == seated));
            let in_play = evening.0.party().unwrap();
            promised = Some(in_play.logged().next_after(in_play.pairing().unwrap()));
            evening.finish(Some(Disc::Red));
        }
        let meetings: Vec<_> = evening.party().meetings().collect();
        assert_eq!(meetings.len(), count * (count - 1) / 2);
        assert!((0..count).all(|guest| starts_ahead(&meetings, guest) == (count - 1) % 2));
        let shares_a_player = |two: &&[Meeting]| {
            two[0].pairing.has(two[1].pairing.starter) || two[0].pairing.has(two[1].pairing.other)
        };
        for guest in 0..count {
            let own = meetings.iter().filter(|meeting| meeting.pairing.has(guest));
            let starts: Vec<_> = own.map(|meeting| meeting.pairing.starter == guest).collect();
            assert!(
                starts.chunk_by(|one, next| one == next).all(|run| run.len() < 3),
                "{guest} of {count}: {starts:?}"
            );
        }
        // Among three or four, two such turns cannot be avoided.
        assert_eq!(
            meetings.windows(2).filter(shares_a_player).count(),
            if count < 5 { 2 } else { 0 }
        );
    }
}

#[test]
fn however_people_come_and_go_those_who_stay_meet_once_and_the_table_is_theirs() {
    for seed in 0..50 {
        let mut rng = Rng::with_seed(seed);
        let mut evening = Evening::of(PartyFormat::RoundRobin, 3 + seed as usize % 10);
        // The half points that the first took from the second.
        let mut ledger = BTreeMap::new();
        let mut stirs = 8;
        loop {
            if stirs > 0 && rng.u8(..4) == 0 {
                stirs -= 1;
                evening.stir(&mut rng);
            } else if let Some([red, yellow]) = evening.seated() {
                assert!(
                    [red, yellow].iter().all(|&it| evening.party().presence(it) == Presence::Here)
                );
                let winner = any_result(&mut rng);
                let reds = winner.map_or(1, |colour| if colour == Disc::Red { 2 } else { 0 });
                assert_eq!(ledger.insert((red, yellow), reds), None);
                ledger.insert((yellow, red), 2 - reds);
                evening.finish(winner);
            } else if let Some(&away) = evening.party().those_who_are(Presence::SittingOut).first()
            {
                evening
                    .act(Act::Local(LocalAct::InParty(PartyAct::Move(away, Presence::Here))))
                    .unwrap();
                let _ = evening.act(Act::Offer(Offer::NextGame));
            } else {
                break;
            }
        }
        let party = evening.party();
        assert!(party.is_complete());
        let table = party.table();
        let counted: Vec<_> = table.iter().filter(|row| row.place.is_some()).collect();
        assert!(
            party
                .those_who_are(Presence::Here)
                .iter()
                .all(|&it| counted.iter().any(|row| row.guest == it))
        );
        for row in &counted {
            let others = counted.iter().filter(|other| other.guest != row.guest);
            assert_eq!(
                row.half_points(),
                others
                    .map(|other| ledger.get(&(row.guest, other.guest)).unwrap_or(&0))
                    .sum::<u32>()
            );
        }
        assert!(counted.is_sorted_by_key(|row| std::cmp::Reverse(row.half_points())));
        let meetings: Vec<_> = party.meetings().collect();
        let gone = party.those_who_are(Presence::Left).len();
        assert!(
            party
                .those_who_are(Presence::Here)
                .iter()
                .all(|&it| starts_ahead(&meetings, it) <= 1 + gone)
        );
    }
}

#[test]
fn the_winner_stays_as_a_plain_queue_would_have_it() {
    for seed in 0..120 {
        let mut rng = Rng::with_seed(seed);
        let count = 3 + seed as usize % 10;
        let mut evening = Evening::of(PartyFormat::WinnerStays, count);
        let mut queue: Vec<_> = (0..count).collect();
        let mut run = (0, 0);
        for _ in 0..60 {
            if rng.u8(..6) == 0 || queue.len() < 2 {
                evening.stir(&mut rng);
                let here = evening.party().those_who_are(Presence::Here);
                queue.retain(|guest| here.contains(guest));
                queue.extend(here.iter().find(|guest| !queue.contains(guest)));
                if !here.contains(&run.0) {
                    run.1 = 0;
                }
                continue;
            }
            assert_eq!(evening.seated(), Some([queue[1], queue[0]]), "seed {seed}");
            let winner = any_result(&mut rng);
            evening.finish(winner);
            let gone = queue.remove(if winner == Some(Disc::Yellow) { 1 } else { 0 });
            queue.push(gone);
            let wins_before = if run.0 == queue[0] { run.1 } else { 0 };
            run = (queue[0], if winner.is_some() { wins_before + 1 } else { 0 });
            if run.1 == 3 {
                run.1 = 0;
                queue.rotate_left(1);
            }
        }
    }
}

#[test]
fn a_tie_goes_by_the_games_between_the_tied_and_then_to_a_play_off() {
    // The first two end on two points each, as do the last two on one.
    let mut evening = Evening::of(PartyFormat::RoundRobin, 4);
    let wins = [(1, 0), (0, 2), (0, 3), (1, 2), (3, 1), (2, 3)];
    evening.play_on(|one, other| wins.contains(&(one, other)));
    let table = evening.party().table();
    assert_eq!(table.iter().map(|row| row.guest).collect::<Vec<_>>(), [1, 0, 2, 3]);
    assert_eq!((table[0].tiebreak, table[1].tiebreak), (Some(Tiebreak::BetweenThem), None));
    assert_eq!(evening.act(Act::Local(LocalAct::InParty(PartyAct::PlayOff))), Err(Refusal::NoTie));

    let mut evening = Evening::of(PartyFormat::RoundRobin, 3);
    evening.play_on(|one, other| (one + 1) % 3 == other);
    assert_eq!(evening.party().leaders(), [0, 1, 2]);
    evening.act(Act::Local(LocalAct::InParty(PartyAct::PlayOff))).unwrap();
    evening.play_on(|one, other| one > other);
    let table = evening.party().table();
    assert_eq!(
        (table[0].guest, table[0].tiebreak, table[0].half_points()),
        (2, Some(Tiebreak::PlayOff), 2)
    );
}

#[test]
fn who_has_met_all_who_stay_keeps_their_results_in_whichever_order_people_leave() {
    let leave = |guest| Act::Local(LocalAct::InParty(PartyAct::Move(guest, Presence::Left)));
    let mut evening = Evening::of(PartyFormat::RoundRobin, 4);
    let mut party = evening.party();
    for (starter, other) in [(0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
        party.record(Meeting {
            pairing: Pairing { starter, other, play_off: 0 },
            winner: Some(starter),
        });
    }
    for order in [[0, 1], [1, 0]] {
        let mut later = party.clone();
        for guest in order {
            later.set_presence(guest, Presence::Left).unwrap();
        }
        assert_eq!(later.leaders(), [0, 1]);
    }

    evening.play_on(|one, other| one < other);
    evening.act(leave(0)).unwrap();
    evening.act(Act::Local(LocalAct::InParty(PartyAct::Arrive(player(4))))).unwrap();
    let first = &evening.party().table()[0];
    assert_eq!((first.guest, first.half_points()), (0, 6));
}

#[test]
fn a_result_comes_before_whoever_arrives_or_leaves_after_it() {
    let mut evening = Evening::of(PartyFormat::WinnerStays, 3);
    evening.0.apply(Actor::Seat(Disc::Red), Act::Resign).unwrap();
    let mut leaving = Evening(evening.0.clone());
    evening.act(Act::Local(LocalAct::InParty(PartyAct::Arrive(player(3))))).unwrap();
    evening.finish(Some(Disc::Yellow));
    assert_eq!(evening.seated(), Some([1, 0]));

    leaving.act(Act::Local(LocalAct::InParty(PartyAct::Move(1, Presence::Left)))).unwrap();
    assert_eq!(leaving.act(Act::Offer(Offer::TakeBack)), Err(Refusal::NothingToUndo));
    assert_eq!((leaving.seated(), leaving.party().meetings().count()), (Some([2, 0]), 1));
}

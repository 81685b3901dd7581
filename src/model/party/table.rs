//! How the guests stand. A win is 1 and a draw a half.

use std::cmp::Reverse;

use super::{Guest, MAIN_ROUND, Meeting, Party, PartyEvent, PartyFormat, Presence};
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq)]
pub struct TableRow {
    pub guest: Guest,
    /// Equals share one. `None` for someone who left a round robin before meeting everyone: to be
    /// fair to those who missed them, their meetings count for nobody.
    pub place: Option<usize>,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// What has put them ahead of the next row, which has as many points.
    pub tiebreak: Option<Tiebreak>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tiebreak {
    BetweenThem,
    PlayOff,
}

impl TableRow {
    fn of(guest: Guest, meetings: &[Meeting]) -> Self {
        let mut row = Self { guest, place: None, wins: 0, draws: 0, losses: 0, tiebreak: None };
        for meeting in meetings.iter().filter(|meeting| meeting.pairing.has(guest)) {
            match meeting.winner {
                None => row.draws += 1,
                Some(winner) if winner == guest => row.wins += 1,
                Some(_) => row.losses += 1,
            }
        }
        row
    }

    pub fn played(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    pub fn half_points(&self) -> u32 {
        2 * self.wins + self.draws
    }
}

/// Guests who are level, and what parts the last of them from those who come next.
struct Group {
    guests: Vec<Guest>,
    tiebreak: Option<Tiebreak>,
}

pub fn rows(party: &Party) -> Vec<TableRow> {
    let counted = counted_guests(party);
    let meetings = meetings_among(party, &counted, MAIN_ROUND);
    let mut groups =
        split(party, Group { guests: counted.clone(), tiebreak: None }, MAIN_ROUND, None);
    // A smaller tie that is left goes by the meetings within it, in turn.
    loop {
        let count = groups.len();
        groups = split_all(party, groups, MAIN_ROUND, Tiebreak::BetweenThem);
        if groups.len() == count {
            break;
        }
    }
    for play_off in 1..=party.play_offs().len() {
        groups = split_all(party, groups, play_off, Tiebreak::PlayOff);
    }

    let mut rows = Vec::new();
    for Group { guests, tiebreak } in groups {
        let place = Some(rows.len() + 1);
        rows.extend(
            guests.iter().map(|&guest| TableRow { place, ..TableRow::of(guest, &meetings) }),
        );
        if let Some(last) = rows.last_mut() {
            last.tiebreak = tiebreak;
        }
    }
    let all: Vec<_> =
        party.meetings().filter(|meeting| meeting.pairing.play_off == MAIN_ROUND).collect();
    let others = (0..party.guests.len()).filter(|guest| !counted.contains(guest));
    rows.extend(others.map(|guest| TableRow::of(guest, &all)));
    rows
}

/// All but those who left a round robin owing a meeting to someone who stayed. Those who leave one
/// after the other leave together, so their order decides nothing.
fn counted_guests(party: &Party) -> Vec<Guest> {
    let mut counted: Vec<_> = (0..party.guests.len()).collect();
    if party.format == PartyFormat::WinnerStays {
        return counted;
    }
    let is_departure = |event: &PartyEvent| matches!(event, PartyEvent::Is(_, Presence::Left));
    let mut staying = BTreeSet::new();
    let mut owing = BTreeSet::new();
    for events in party.log.chunk_by(|one, next| is_departure(one) && is_departure(next)) {
        let mut leaving = Vec::new();
        for event in events {
            match *event {
                PartyEvent::Is(guest, Presence::Left) => {
                    staying.remove(&guest);
                    leaving.push(guest);
                }
                PartyEvent::Is(guest, _) => {
                    staying.insert(guest);
                    owing.remove(&guest);
                }
                PartyEvent::Met(_) | PartyEvent::PlayOff(_) => {}
            }
        }
        leaving.retain(|&leaver| {
            staying.iter().any(|&other| !party.have_met(leaver, other, MAIN_ROUND))
        });
        owing.extend(leaving);
    }
    counted.retain(|guest| !owing.contains(guest));
    counted
}
fn meetings_among(party: &Party, guests: &[Guest], play_off: usize) -> Vec<Meeting> {
    let is_among = |Meeting { pairing, .. }: &Meeting| {
        pairing.play_off == play_off
            && guests.contains(&pairing.starter)
            && guests.contains(&pairing.other)
    };
    party.meetings().filter(is_among).collect()
}

fn split_all(party: &Party, groups: Vec<Group>, play_off: usize, by: Tiebreak) -> Vec<Group> {
    groups.into_iter().flat_map(|group| split(party, group, play_off, Some(by))).collect()
}

/// By the points of the meetings among its guests, the most first.
fn split(party: &Party, mut group: Group, play_off: usize, by: Option<Tiebreak>) -> Vec<Group> {
    let meetings = meetings_among(party, &group.guests, play_off);
    let points = |guest: Guest| TableRow::of(guest, &meetings).half_points();
    group.guests.sort_by_key(|&guest| Reverse(points(guest)));
    let level = group.guests.chunk_by(|&one, &next| points(one) == points(next));
    let mut parts: Vec<_> =
        level.map(|guests| Group { guests: guests.to_vec(), tiebreak: by }).collect();
    if let Some(last) = parts.last_mut() {
        last.tiebreak = group.tiebreak;
    }
    parts
}

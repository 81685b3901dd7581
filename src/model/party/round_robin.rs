//! Everyone meets everyone once.

use std::cmp::Reverse;

use super::{Guest, Pairing, Party, Presence};

/// The partial orders that one search may look at. It keeps the best whole one that it has found.
const SEARCH_BUDGET: usize = 3000;

pub fn next(party: &Party) -> Option<Pairing> {
    let mut ready = pending(party);
    let here = party.those_who_are(Presence::Here);
    ready.retain(|pairing| here.contains(&pairing.starter) && here.contains(&pairing.other));
    let earliest_round = ready.iter().map(|pairing| pairing.play_off).min()?;
    ready.retain(|pairing| pairing.play_off == earliest_round);

    let mut search = Search { best: None, budget: SEARCH_BUDGET };
    let mut order: Vec<_> = party.meetings().map(|meeting| meeting.pairing).collect();
    let played = order.len();
    search.extend(&mut order, &mut ready, played, 0);
    search.best.map(|(_, first)| first)
}

/// The meetings that those who have not left still owe each other.
pub fn pending(party: &Party) -> Vec<Pairing> {
    let everyone: Vec<_> = (0..party.guests.len()).collect();
    let gone = party.those_who_are(Presence::Left);
    let mut rounds = vec![&everyone[..]];
    rounds.extend(party.play_offs());
    let mut pending = Vec::new();
    for (play_off, guests) in rounds.into_iter().enumerate() {
        for &one in guests.iter().filter(|guest| !gone.contains(guest)) {
            for &other in guests.iter().filter(|&&other| other > one && !gone.contains(&other)) {
                if !party.have_met(one, other, play_off) {
                    pending.push(pairing(one, other, play_off));
                }
            }
        }
    }
    pending
}

/// Against the others in their order of arrival, each guest starts every second time. That shares
/// the starts evenly among any number, so nobody who arrives late upsets it.
fn pairing(earlier: Guest, later: Guest, play_off: usize) -> Pairing {
    if (later - earlier + play_off).is_multiple_of(2) {
        Pairing { starter: later, other: earlier, play_off }
    } else {
        Pairing { starter: earlier, other: later, play_off }
    }
}

/// Looks for the order in which the fewest meetings have a player of the one before.
struct Search {
    /// That number, and the first meeting of the order.
    best: Option<(usize, Pairing)>,
    budget: usize,
}

impl Search {
    /// `order` starts with the `played` meetings, and has had `repeats` since.
    fn extend(
        &mut self,
        order: &mut Vec<Pairing>,
        left: &mut Vec<Pairing>,
        played: usize,
        repeats: usize,
    ) {
        if left.is_empty() {
            self.best = Some((repeats, order[played]));
            return;
        }
        self.budget = self.budget.saturating_sub(1);
        for next in by_urgency(order, left) {
            let is_repeat =
                order.last().is_some_and(|last| last.has(next.starter) || last.has(next.other));
            let repeats = repeats + usize::from(is_repeat);
            left.retain(|&other| other != next);
            let may_be_better = self.best.is_none_or(|(fewest, _)| {
                self.budget > 0 && repeats + least_repeats(left) < fewest
            });
            if may_be_better {
                order.push(next);
                self.extend(order, left, played, repeats);
                order.pop();
            }
            left.push(next);
        }
    }
}

/// Someone who is in more than every second of these must play twice running.
fn least_repeats(left: &[Pairing]) -> usize {
    let busiest = meetings_of_each(left).into_iter().max().unwrap_or(0);
    (2 * busiest).saturating_sub(left.len() + 1)
}

/// By guest.
fn meetings_of_each(pairings: &[Pairing]) -> [usize; super::MAX_EVER] {
    let mut counts = [0; super::MAX_EVER];
    for pairing in pairings {
        counts[pairing.starter] += 1;
        counts[pairing.other] += 1;
    }
    counts
}

/// Those who have not just played come first, then those with most left to play, and then those
/// who have waited longest.
fn by_urgency(order: &[Pairing], left: &[Pairing]) -> Vec<Pairing> {
    let to_play = meetings_of_each(left);
    let mut played_at = [0; super::MAX_EVER];
    for (pairing, number) in order.iter().zip(1..) {
        played_at[pairing.starter] = number;
        played_at[pairing.other] = number;
    }
    let mut sorted = left.to_vec();
    sorted.sort_by_key(|&Pairing { starter, other, .. }| {
        let has_just_played =
            !order.is_empty() && played_at[starter].max(played_at[other]) == order.len();
        let rest = played_at[starter] + played_at[other];
        (
            has_just_played,
            Reverse(to_play[starter] + to_play[other]),
            rest,
            starter.max(other),
            starter.min(other),
        )
    });
    sorted
}

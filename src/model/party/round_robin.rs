//! Everyone meets everyone once.

use super::{Guest, Pairing, Party, Presence};

/// The partial orders that one search may look at. It keeps the best whole one that it has found.
const SEARCH_BUDGET: usize = 3000;
const REPEAT_COST: usize = 1000;

pub fn next(party: &Party) -> Option<Pairing> {
    let mut ready = pending(party);
    let here = party.those_who_are(Presence::Here);
    ready.retain(|pairing| here.contains(&pairing.starter) && here.contains(&pairing.other));
    let earliest_round = ready.iter().map(|pairing| pairing.play_off).min()?;
    ready.retain(|pairing| pairing.play_off == earliest_round);

    let mut search = Search { best: None, budget: SEARCH_BUDGET, guests: party.guests.len() };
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

/// Looks for the order with the lowest cost: first, the fewest meetings that have a player of the
/// one before, and then the fewest in which someone has the same role a third time running.
struct Search {
    /// That cost, and the first meeting of the order.
    best: Option<(usize, Pairing)>,
    budget: usize,
    guests: usize,
}

impl Search {
    /// `order` starts with the `played` meetings, and has had `cost` since.
    fn extend(
        &mut self,
        order: &mut Vec<Pairing>,
        left: &mut Vec<Pairing>,
        played: usize,
        cost: usize,
    ) {
        if left.is_empty() {
            self.best = Some((cost, order[played]));
            return;
        }
        self.budget = self.budget.saturating_sub(1);
        for next in by_urgency(order, left, self.guests) {
            let is_repeat =
                order.last().is_some_and(|last| last.has(next.starter) || last.has(next.other));
            let cost = cost
                + REPEAT_COST * usize::from(is_repeat)
                + usize::from(repeats_a_role(order, next));
            left.retain(|&other| other != next);
            let may_be_better = self.best.is_none_or(|(lowest, _)| {
                self.budget > 0 && cost + REPEAT_COST * least_repeats(left) < lowest
            });
            if may_be_better {
                order.push(next);
                self.extend(order, left, played, cost);
                order.pop();
            }
            left.push(next);
        }
    }
}

/// Whether one of them would start, or go second, for the third time running.
fn repeats_a_role(order: &[Pairing], next: Pairing) -> bool {
    [next.starter, next.other].into_iter().any(|guest| {
        let last_two = order.iter().rev().filter(|it| it.has(guest)).take(2);
        last_two.filter(|it| (it.starter == guest) == (next.starter == guest)).count() == 2
    })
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

/// Those who have not just played come first, then those of the earliest round in Berger's tables, where
/// the roles alternate, and then those who have waited longest.
fn by_urgency(order: &[Pairing], left: &[Pairing], guests: usize) -> Vec<Pairing> {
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
            (starter + other - 1) % guests,
            rest,
            starter.max(other),
            starter.min(other),
        )
    });
    sorted
}

//! Who leads against whom, over the whole history.

use connect4::rules::Disc;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{History, Name, Tally};

/// All results between two players, who stand in alphabetical order.
#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    pub players: [Name; 2],
    pub tally: Tally,
    /// The games that each of them started.
    pub started_by: [Tally; 2],
    /// Who has won the latest games, and how many. A draw ends a streak.
    pub streak: Option<(usize, u32)>,
    pub longest_streaks: [u32; 2],
}

impl Pair {
    pub fn leader(&self) -> Option<usize> {
        let [one, other] = self.tally.wins;
        (one != other).then_some(usize::from(other > one))
    }

    pub fn side_of(&self, player: &Name) -> Option<usize> {
        self.players.iter().position(|name| name.is(player))
    }

    /// The last ten winners, oldest first.
    pub fn form(&self) -> &[Option<usize>] {
        &self.tally.results[self.tally.results.len().saturating_sub(10)..]
    }

    fn add(&mut self, starter: usize, winner: Option<usize>) {
        self.tally.add(winner);
        self.started_by[starter].add(winner);
        let so_far =
            self.streak.filter(|&(side, _)| Some(side) == winner).map_or(0, |(_, run)| run);
        self.streak = winner.map(|winner| (winner, so_far + 1));
        if let Some((side, run)) = self.streak {
            self.longest_streaks[side] = self.longest_streaks[side].max(run);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standings {
    /// The pair that played last comes first.
    pub pairs: Vec<Pair>,
    /// Everyone in the history, the latest first.
    pub players: Vec<Name>,
}

impl Standings {
    pub fn of(history: &History) -> Self {
        let mut pairs = FxHashMap::<[&str; 2], (usize, Pair)>::default();
        for (age, record) in history.records.iter().enumerate().rev() {
            let mut names = record.players.each_ref();
            let is_swapped = names[0].identity() > names[1].identity();
            // Two players who were merged leave games against themselves.
            let Some(ending) = record.ending.filter(|_| record.scored && !names[0].is(names[1]))
            else {
                continue;
            };
            names.rotate_left(usize::from(is_swapped));
            let (latest, pair) = pairs.entry(names.map(Name::identity)).or_insert_with(|| {
                let (players, tally) = (names.map(Name::clone), Tally::default());
                let started_by = Default::default();
                (age, Pair { players, tally, started_by, streak: None, longest_streaks: [0; 2] })
            });
            let side = |colour: Disc| colour.index() ^ usize::from(is_swapped);
            *latest = age;
            pair.add(side(record.game.first()), ending.winner().map(side));
        }
        let mut pairs: Vec<_> = pairs.into_values().collect();
        pairs.sort_unstable_by_key(|&(age, _)| age);

        let mut seen = FxHashSet::default();
        let everyone = history.records.iter().flat_map(|record| &record.players);
        Self {
            pairs: pairs.into_iter().map(|(_, pair)| pair).collect(),
            players: everyone.filter(|name| seen.insert(name.identity())).cloned().collect(),
        }
    }

    /// The record of these two, with the first one's wins first.
    pub fn between(&self, [one, other]: &[Name; 2]) -> Option<Tally> {
        self.pairs.iter().find_map(|pair| match (pair.side_of(one)?, pair.side_of(other)?) {
            (0, 1) => Some(pair.tally.clone()),
            (1, 0) => Some(pair.tally.clone().swapped()),
            _ => None,
        })
    }
}

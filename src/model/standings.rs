//! Who leads against whom, over the whole history.

use std::cmp::Ordering;

use connect4::rules::{ByColour, Disc};
use rustc_hash::{FxHashMap, FxHashSet};

use super::career::careers;
use super::{Career, Ending, History, Name, Player, Tally};

/// How many of the latest results show a pair's form.
const FORM_GAMES: usize = 10;

/// Wins for each side of a [`Pair`], and draws.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Results {
    pub wins: [u32; 2],
    pub draws: u32,
}

impl Results {
    pub fn games(self) -> u64 {
        u64::from(self.wins[0]) + u64::from(self.wins[1]) + u64::from(self.draws)
    }

    fn add(&mut self, winner: Option<usize>) {
        match winner {
            Some(side) => self.wins[side] += 1,
            None => self.draws += 1,
        }
    }
}

/// All results between two players. They stand in alphabetical order, as the sides 0 and 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    pub players: [Player; 2],
    pub results: Results,
    /// The games that each side started.
    pub started_by: [Results; 2],
    /// How many of the latest games each side has won in a row. At most one is above 0.
    pub streaks: [u32; 2],
    pub longest_streaks: [u32; 2],
    /// The latest winners, oldest first, with `None` for a draw.
    pub form: Vec<Option<usize>>,
}

impl Pair {
    fn new(players: &ByColour<Player>) -> Self {
        let mut players = players.clone().into_array();
        players.sort_by_key(|player| match player {
            Player::Person(name) => name.identity().to_owned(),
            Player::Computer(level) => level.player_name().to_lowercase(),
        });
        Self {
            players,
            results: Results::default(),
            started_by: Default::default(),
            streaks: [0; 2],
            longest_streaks: [0; 2],
            form: Vec::new(),
        }
    }

    pub fn leader(&self) -> Option<usize> {
        let [one, other] = self.results.wins;
        match one.cmp(&other) {
            Ordering::Greater => Some(0),
            Ordering::Less => Some(1),
            Ordering::Equal => None,
        }
    }

    pub fn has(&self, player: &Player) -> bool {
        self.players.iter().any(|own| own.is(player))
    }

    /// They must be one of its two.
    pub fn side_of(&self, player: &Player) -> usize {
        usize::from(!self.players[0].is(player))
    }

    fn add(&mut self, players: &ByColour<Player>, first: Disc, ending: Ending) {
        let winner = ending.winner().map(|colour| self.side_of(&players[colour]));
        self.results.add(winner);
        self.started_by[self.side_of(&players[first])].add(winner);
        for side in 0..2 {
            self.streaks[side] = if winner == Some(side) { self.streaks[side] + 1 } else { 0 };
            self.longest_streaks[side] = self.longest_streaks[side].max(self.streaks[side]);
        }
        if self.form.len() == FORM_GAMES {
            self.form.remove(0);
        }
        self.form.push(winner);
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standings {
    /// The pair that played last comes first.
    pub pairs: Vec<Pair>,
    /// The highest settled rating first.
    pub careers: Vec<Career>,
    /// Everyone in the history, the latest first.
    pub players: Vec<Player>,
}

impl Standings {
    pub fn of(history: &History) -> Self {
        Self {
            pairs: pairs(history),
            careers: careers(history, &mut |_, _| {}),
            players: players(history),
        }
    }

    /// The pairs and the career of whoever has that name. `None` if nobody has.
    pub fn of_player(&self, name: &Name) -> Option<Self> {
        let mut own = self.clone();
        own.players.retain(|player| player.is_called(name));
        if own.players.is_empty() {
            return None;
        }
        own.pairs.retain(|pair| pair.players.iter().any(|player| player.is_called(name)));
        own.careers.retain(|career| career.player.is_called(name));
        Some(own)
    }

    /// Only games against the computer tie a rating to a known strength.
    pub fn anchored_rating(&self, name: &Name) -> Option<i32> {
        let career = self.careers.iter().find(|career| career.player.is_person(name))?;
        let is_anchored = self
            .pairs
            .iter()
            .any(|pair| pair.has(&career.player) && pair.players.iter().any(Player::is_computer));
        is_anchored.then(|| career.rating())
    }

    pub fn people(&self) -> impl Iterator<Item = &Name> {
        self.players.iter().filter_map(Player::person)
    }

    /// The wins and draws of these two against each other, if they have any.
    pub fn between(&self, players: &ByColour<Player>) -> Option<Tally> {
        if players.red.is(&players.yellow) {
            return None;
        }
        let pair = self.pairs.iter().find(|it| it.has(&players.red) && it.has(&players.yellow))?;
        let wins = players.as_ref().map(|player| pair.results.wins[pair.side_of(player)]);
        Some(Tally { wins, draws: pair.results.draws, results: Vec::new() })
    }
}

fn pairs(history: &History) -> Vec<Pair> {
    // Each with the age of its latest game.
    let mut pairs = FxHashMap::default();
    for (age, record) in history.records.iter().enumerate().rev() {
        let Some((players, ending)) = record.result() else { continue };
        let red = players.red.identity();
        let yellow = players.yellow.identity();
        let (latest, pair) = pairs
            .entry((red.min(yellow), red.max(yellow)))
            .or_insert_with(|| (age, Pair::new(players)));
        *latest = age;
        pair.add(players, record.game.first, ending);
    }
    let mut pairs: Vec<_> = pairs.into_values().collect();
    pairs.sort_unstable_by_key(|&(age, _)| age);
    pairs.into_iter().map(|(_, pair)| pair).collect()
}

fn players(history: &History) -> Vec<Player> {
    let mut seen = FxHashSet::default();
    let mut players = Vec::new();
    for record in &history.records {
        for colour in Disc::ALL {
            let Some(player) = record.player(colour) else { continue };
            if seen.insert(player.identity()) {
                players.push(player.clone());
            }
        }
    }
    players
}

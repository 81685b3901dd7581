//! The match: the round in play, and the score of each pair that has played lately.

use std::collections::BTreeMap;

use connect4::rules::Disc;
use connect4::rules::variant::Game;

use super::{Clock, Ending, Name, Opening, Origin, Round, Seat, Starter, Term, Terms};

/// These bound the saved match, which every start reads. The history has everything.
const MAX_PAIRS: usize = 40;
const MAX_RESULTS: usize = 120;

/// Results between two sides, 0 and 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: [u32; 2],
    pub draws: u32,
    /// The latest winners, oldest first, with `None` for a draw.
    pub results: Vec<Option<usize>>,
}

impl Tally {
    pub fn add(&mut self, winner: Option<usize>) {
        let count = winner.map_or(&mut self.draws, |winner| &mut self.wins[winner]);
        *count = count.saturating_add(1);
        if self.results.len() >= MAX_RESULTS {
            self.results.drain(..MAX_RESULTS / 6);
        }
        self.results.push(winner);
    }

    pub fn games(&self) -> u64 {
        [self.wins[0], self.wins[1], self.draws].map(u64::from).iter().sum()
    }

    pub fn swapped(mut self) -> Self {
        self.wins.reverse();
        self.results.iter_mut().flatten().for_each(|winner| *winner = 1 - *winner);
        self
    }
}

/// The score of two people's match, before the round in play.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub players: [Name; 2],
    pub tally: Tally,
}

impl Series {
    /// The tally from the side of these players, if it is theirs.
    fn seen_by(&self, [one, other]: &[Name; 2]) -> Option<Tally> {
        let are = |a: &Name, b: &Name| self.players[0].is(a) && self.players[1].is(b);
        let straight = are(one, other).then(|| self.tally.clone());
        straight.or_else(|| are(other, one).then(|| self.tally.clone().swapped()))
    }
}

/// Everything that a start resumes.
#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    pub terms: Terms,
    /// What the settings file said last time, to tell when it has been edited.
    pub settings_seen: BTreeMap<Term, String>,
    /// The pair that played last comes first.
    pub series: Vec<Series>,
    pub round: Round,
}

impl Match {
    pub fn new(id: u64) -> Self {
        let terms = Terms::default();
        let round = Round::new(id, terms.seats(), Game::new(terms.rules, Disc::Red), Origin::Empty);
        Self { terms, settings_seen: BTreeMap::new(), series: Vec::new(), round }
    }

    fn players(&self) -> [Name; 2] {
        self.round.seats.each_ref().map(Seat::name)
    }

    /// The score by colour, with the current round's result while it has one.
    pub fn tally(&self) -> Tally {
        let players = self.players();
        let mut tally =
            self.series.iter().find_map(|series| series.seen_by(&players)).unwrap_or_default();
        if let Some(ending) = self.round.ending().filter(|_| self.round.scored) {
            tally.add(ending.winner().map(Disc::index));
        }
        tally
    }

    /// Who has won the match.
    pub fn winner(&self) -> Option<Disc> {
        let (target, wins) = (self.terms.target()?, self.tally().wins);
        Disc::ALL.into_iter().find(|player| wins[player.index()] >= target)
    }

    /// Whether winning the game in play wins the match, in a match of more than one.
    pub fn is_match_point(&self, player: Disc) -> bool {
        let needs_one = |target| target > 1 && self.tally().wins[player.index()] + 1 == target;
        self.round.ending().is_none() && self.terms.target().is_some_and(needs_one)
    }

    fn keep(&mut self, tally: Tally) {
        let players = self.players();
        self.series.retain(|series| series.seen_by(&players).is_none());
        if tally.games() > 0 {
            self.series.insert(0, Series { players, tally });
            self.series.truncate(MAX_PAIRS);
        }
    }

    /// Keeps the current round's result, and starts a round from this game. After a match has been
    /// won, that is a rematch.
    pub fn start_round(&mut self, id: u64, game: Game, origin: Origin) {
        self.keep(if self.winner().is_some() { Tally::default() } else { self.tally() });
        self.terms.rules = game.rules();
        self.round = Round::new(id, self.terms.seats(), game, origin);
        self.round.set_clocks(self.terms.clocks);
        self.reset_if_decided();
    }

    /// Who starts the next game under the terms.
    pub fn next_starter(&self) -> Disc {
        let loser = self.round.ending().and_then(Ending::winner).map(Disc::other);
        match (self.terms.starter, loser) {
            (Starter::Red, _) => Disc::Red,
            (Starter::Yellow, _) => Disc::Yellow,
            (Starter::Loser, Some(loser)) => loser,
            (Starter::Alternate | Starter::Loser, _) => self.round.game.first().other(),
        }
    }

    /// The game that follows. An even opening is played again, with the roles exchanged.
    pub fn next_game(&self) -> (Game, Origin) {
        let (old, rules) = (&self.round.game, self.terms.rules);
        if let Origin::Dealt { discs, is_second_use: false } = self.round.origin
            && self.terms.opening == Opening::Even
            && (rules, self.terms.seats()) == (old.rules(), self.round.seats.clone())
        {
            let mut game = Game::new(rules, old.first().other());
            if old.moves().iter().take(discs).all(|&step| game.play(step).is_ok()) {
                return (game, Origin::Dealt { discs, is_second_use: true });
            }
        }
        (Game::new(rules, self.next_starter()), Origin::Empty)
    }

    pub fn awaits_opening(&self) -> bool {
        let is_fresh = self.round.game.moves().is_empty() && self.round.undone.is_empty();
        self.terms.opening == Opening::Even && is_fresh && self.round.ending().is_none()
    }

    pub fn deal(&mut self, game: Game) {
        let discs = game.moves().len();
        (self.round.game, self.round.origin) =
            (game, Origin::Dealt { discs, is_second_use: false });
        self.round.clock = self.terms.clocks.map(|controls| Clock::new(controls, discs));
    }

    /// Forgets the score of the two in their seats.
    pub fn reset_score(&mut self) {
        self.keep(Tally::default());
    }

    fn reset_if_decided(&mut self) {
        if self.winner().is_some() && self.round.ending().is_none() {
            self.reset_score();
        }
    }

    /// Whether these terms cannot apply to the round in play, so that the next one must begin.
    pub fn needs_new_round(&self, terms: &Terms) -> bool {
        let has_result = self.round.ending().is_some();
        let are_same = |(old, new): (&Name, Seat)| old.is(&new.name());
        let has_new_players = !self.players().iter().zip(terms.seats()).all(are_same);
        terms.rules != self.round.game.rules()
            // A result belongs to those who played it.
            || (has_new_players && (has_result || self.round.was_decided))
            || (has_result && self.terms.best_of.is_none() && terms.best_of.is_some())
    }

    /// Plays on under other terms. `id` is for the next round, if one has to begin.
    pub fn set_terms(&mut self, terms: Terms, id: u64) {
        let needs_new_round = self.needs_new_round(&terms);
        let old = std::mem::replace(&mut self.terms, terms);
        if needs_new_round {
            let has_result = self.round.ending().is_some();
            let first = if has_result { self.next_starter() } else { self.round.game.first() };
            // The match that has just ended was played to the old target.
            let best_of = std::mem::replace(&mut self.terms.best_of, old.best_of);
            self.start_round(id, Game::new(self.terms.rules, first), Origin::Empty);
            self.terms.best_of = best_of;
        } else {
            self.reseat();
        }
        if self.round.ending().is_none() && !self.round.is_under_way() {
            self.restart_unplayed(&old);
        }
        if old.best_of.is_none() && self.terms.best_of.is_some() {
            self.reset_score();
        }
        self.reset_if_decided();
    }

    fn reseat(&mut self) {
        let ([red, yellow], seats) = (self.players(), self.terms.seats());
        if seats[0].name().is(&yellow) && seats[1].name().is(&red) {
            self.round.hints.reverse();
            self.round.clock.iter_mut().for_each(Clock::swap);
        }
        self.round.seats = seats;
        // A loss on time must not vanish with its clock.
        if self.round.ending().is_none() {
            self.round.set_clocks(self.terms.clocks);
        }
    }

    /// Nobody has moved yet, so a new starter or opening can apply at once.
    fn restart_unplayed(&mut self, old: &Terms) {
        let is_fixed = matches!(self.terms.starter, Starter::Red | Starter::Yellow);
        let has_new_starter = is_fixed && old.starter != self.terms.starter;
        if has_new_starter || old.opening != self.terms.opening {
            let first = if has_new_starter { self.next_starter() } else { self.round.game.first() };
            self.start_round(self.round.id, Game::new(self.terms.rules, first), Origin::Empty);
        }
    }

    /// `from` goes by `to` from now on. If there already is such a player, the two become one.
    pub fn rename(&mut self, from: &Name, to: &Name) {
        let seated = self.round.seats.iter_mut().filter_map(|seat| match seat {
            Seat::Person(name) => Some(name),
            Seat::Computer(_) => None,
        });
        let scored = self.series.iter_mut().flat_map(|series| &mut series.players);
        seated.chain(scored).filter(|name| name.is(from)).for_each(|name| *name = to.clone());
        for player in Disc::ALL {
            if self.terms.person(player).is(from) {
                self.terms.people[player.index()] = Some(to.clone());
            }
        }
        for series in std::mem::take(&mut self.series) {
            let same = self
                .series
                .iter_mut()
                .find_map(|kept| Some((series.seen_by(&kept.players)?, kept)));
            match same {
                _ if series.players[0].is(&series.players[1]) => {}
                Some((older, Series { tally, .. })) => {
                    tally.wins =
                        [0, 1].map(|side| tally.wins[side].saturating_add(older.wins[side]));
                    tally.draws = tally.draws.saturating_add(older.draws);
                }
                None => self.series.push(series),
            }
        }
        self.reset_if_decided();
    }
}

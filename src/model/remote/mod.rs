//! A match between two machines. Each keeps a copy, and applies the same entries in the same order.
//! What needs both players is an offer first. Every change ends in [`Matches::apply`].

mod entry;
mod offers;
mod people;

use std::time::Duration;

use connect4::rules::{Disc, Game};

pub use entry::{BySide, Deed, Entry, Offer, RemoteRefusal, Side, Turn};
pub use offers::Asker;

use super::{Act, Actor, Event, GameId, Match, MatchKey, Matches, Name, Refusal, Report};
use super::{Round, RoundFacts, SessionId, Terms};

/// No even opening is longer, so the host cannot deal itself a game.
const MAX_DEALT_DISCS: usize = 12;

/// All that there is to a remote match, as a message or a file has it.
#[derive(Clone, Debug, PartialEq)]
pub struct RemoteFacts {
    pub host_plays: Disc,
    /// How often each side has ended a turn: by a move, a resignation or an agreement.
    pub changes: BySide<u32>,
    pub is_paused: bool,
    /// No even opening could be proved for this round.
    pub starts_empty: bool,
    pub askers: BySide<Asker>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RemoteMatch {
    matches: Matches,
    facts: RemoteFacts,
    /// Whom this machine credits with each side's games. It is no part of the protocol.
    people: BySide<Name>,
}

/// What an entry brought about.
#[derive(Debug, Default)]
pub struct Applied {
    pub events: Vec<Event>,
    pub agreed: Option<Offer>,
}

impl RemoteMatch {
    pub fn new(terms: Terms, host_plays: Disc, first: Disc, id: GameId) -> Result<Self, Refusal> {
        let round = numbered(&Round::empty(terms.rules, first), id);
        let facts = RemoteFacts {
            host_plays,
            changes: BySide::default(),
            is_paused: false,
            starts_empty: false,
            askers: BySide::default(),
        };
        Self::restore(Match::restore(terms, Default::default(), round), facts)
    }

    pub fn restore(state: Match, facts: RemoteFacts) -> Result<Self, Refusal> {
        check_seats(state.terms())?;
        let people = people::first_known_as(&state, facts.host_plays);
        Ok(Self { matches: Matches::only(state), facts, people })
    }

    pub fn stored_as(self, session: SessionId, key: MatchKey, people: BySide<Name>) -> Self {
        let state = self.state().clone().stored_as(session, key);
        Self { matches: Matches::only(state), people, ..self }
    }

    pub fn matches(&self) -> &Matches {
        &self.matches
    }

    pub fn state(&self) -> &Match {
        self.matches.current()
    }

    pub fn facts(&self) -> &RemoteFacts {
        &self.facts
    }

    pub fn colour_of(&self, side: Side) -> Disc {
        match side {
            Side::Host => self.facts.host_plays,
            Side::Guest => self.facts.host_plays.other(),
        }
    }

    pub fn side_of(&self, colour: Disc) -> Side {
        if colour == self.facts.host_plays { Side::Host } else { Side::Guest }
    }

    /// As the two machines have agreed on it.
    pub fn name_of(&self, side: Side) -> Name {
        self.state().terms().person(self.colour_of(side))
    }

    pub fn turn(&self) -> Turn {
        let round = self.state().round();
        Turn { game: round.id(), moves: round.move_count(), changes: self.facts.changes }
    }

    pub fn awaits_opening(&self) -> bool {
        self.state().awaits_opening() && !self.facts.starts_empty
    }

    /// Whose clock runs, and what it shows.
    pub fn running_clock(&self) -> Option<(Side, Duration)> {
        if self.facts.is_paused {
            return None;
        }
        let round = self.state().round();
        let mover = round.clock_runs_for()?;
        Some((self.side_of(mover), round.clock()?.left(mover)))
    }

    /// Whether the entry was meant for the match as it now stands.
    pub fn is_timely(&self, entry: &Entry) -> bool {
        match entry.deed {
            // It means the same, whatever move it has crossed.
            Deed::Resign => entry.turn.game == self.turn().game,
            _ => entry.turn == self.turn(),
        }
    }

    /// A refused entry changes nothing.
    pub fn apply(&mut self, entry: &Entry) -> Result<Applied, Refusal> {
        if !self.is_timely(entry) {
            return Err(RemoteRefusal::Late.into());
        }
        let mut after = self.clone();
        let mut applied = Applied::default();
        if let Some(left) = entry.left {
            applied.events = after.run_clock_down_to(left);
        }
        after.perform(entry.side, &entry.deed, &mut applied)?;
        after.follow_change(self, entry.side, &mut applied);
        after.credit(&mut applied.events);
        after.follow_names(self, &mut applied.events);
        *self = after;
        Ok(applied)
    }

    /// A clock never runs backwards. Returns the result, if the time is up.
    pub fn run_clock_down_to(&mut self, left: Duration) -> Vec<Event> {
        let round = self.state().round();
        let (Some(mover), Some(clock)) = (round.clock_runs_for(), round.clock()) else {
            return Vec::new();
        };
        let spent = Act::SpendTime(clock.left(mover).saturating_sub(left));
        self.matches.apply(Actor::Seat(mover), spent).unwrap_or_default().events
    }

    fn perform(&mut self, side: Side, deed: &Deed, applied: &mut Applied) -> Result<(), Refusal> {
        let seat = Actor::Seat(self.colour_of(side));
        let report = match deed {
            Deed::Move(_) | Deed::TakeHint if self.awaits_opening() => {
                return Err(RemoteRefusal::OpeningIsDue.into());
            }
            Deed::Move(step) => self.matches.apply(seat, Act::Move(*step))?,
            Deed::Resign => self.matches.apply(seat, Act::Resign)?,
            Deed::TakeHint => self.matches.apply(seat, Act::TakeHint)?,
            Deed::Review => self.matches.apply(seat, Act::Review)?,
            Deed::Time => Report::default(),
            Deed::Deal(opening) => self.deal(side, opening.as_deref())?,
            Deed::Offer(offer) => return self.offer(side, offer, applied),
            Deed::Accept(offer) => return self.accept(side, offer, applied),
            Deed::Decline(offer) => return self.decline(side, offer),
        };
        applied.events.extend(report.events);
        Ok(())
    }

    fn deal(&mut self, side: Side, opening: Option<&Game>) -> Result<Report, Refusal> {
        if side != Side::Host {
            return Err(Refusal::WrongActor);
        }
        if !self.awaits_opening() || opening.is_some_and(|it| it.moves().len() > MAX_DEALT_DISCS) {
            return Err(Refusal::NoOpeningWanted);
        }
        match opening {
            Some(opening) => self.matches.apply(Actor::Both, Act::Deal(opening.clone())),
            None => {
                self.facts.starts_empty = true;
                Ok(Report::default())
            }
        }
    }

    /// Ends what belonged to the turn, or the game, before.
    fn follow_change(&mut self, before: &Self, side: Side, applied: &mut Applied) {
        let old = before.state().round();
        let new = self.state().round();
        let is_new_game = new.id() != old.id();
        let plays_on = new.move_count() > old.move_count() || new.is_over() != old.is_over();
        let has_no_clock = new.clock().is_none();
        let is_agreed_change = applied.agreed.as_ref().is_some_and(Offer::changes_match);
        if is_new_game || plays_on || is_agreed_change {
            self.facts.changes[side] = self.facts.changes[side].wrapping_add(1);
            self.facts.askers.host.end_turn();
            self.facts.askers.guest.end_turn();
        }
        if is_new_game || plays_on || has_no_clock {
            self.facts.is_paused = false;
        }
        if is_new_game {
            self.facts.starts_empty = false;
            self.facts.askers = BySide::default();
            self.renumber(GameId(old.id().0.wrapping_add(1)), &mut applied.events);
        }
    }

    /// Both histories must know a game by one id, so it cannot be left to chance.
    fn renumber(&mut self, id: GameId, events: &mut [Event]) {
        let state = self.state();
        for event in events {
            if let Event::Game(record) = event
                && record.id == state.round().id()
            {
                record.id = id;
            }
        }
        let round = numbered(state.round(), id);
        let renumbered = Match::restore(state.terms().clone(), state.earlier().clone(), round);
        self.matches = Matches::only(renumbered.stored_as(state.session(), state.key()));
    }
}

fn numbered(round: &Round, id: GameId) -> Round {
    Round::restore(RoundFacts { id, ..round.facts().clone() })
}

fn check_seats(terms: &Terms) -> Result<(), Refusal> {
    if terms.opponent().is_some() || terms.own_keys {
        Err(RemoteRefusal::NeedsOneKeyboard.into())
    } else if terms.seats_one_person_twice() {
        Err(Refusal::PlayingEachOther)
    } else {
        Ok(())
    }
}

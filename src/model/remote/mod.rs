//! A match between two machines. Each keeps a copy, and applies the same entries in the same order.

mod entry;
mod people;

use std::time::Duration;

use connect4::rules::{Disc, Game};

pub use entry::{BySide, LogEntry, RemoteRefusal, Side, Turn};

use super::{
    Act, Actor, Event, GameId, LocalAct, Match, MatchKey, Name, Offer, Refusal, Report, Round,
    Session, SessionId, Terms,
};

/// No even opening is longer, so the host cannot deal itself a game.
const MAX_DEALT_DISCS: usize = 12;
const MAX_OFFERED_MOVES: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct RemoteMatch {
    session: Session,
    host_plays: Disc,
    /// How often each side has ended a turn.
    changes: BySide<u32>,
    /// Whom this machine credits with each side's games. It is no part of the protocol.
    people: BySide<Name>,
}

impl RemoteMatch {
    pub fn new(terms: Terms, host_plays: Disc, first: Disc, id: GameId) -> Result<Self, Refusal> {
        let round = numbered(&Round::empty(terms.rules, first), id);
        let state = Match::restore(terms, Default::default(), round);
        Self::restore(Session::only(state), host_plays, BySide::default())
    }

    pub fn restore(
        session: Session,
        host_plays: Disc,
        changes: BySide<u32>,
    ) -> Result<Self, Refusal> {
        check_seats(session.current().terms())?;
        let people = people::first_known_as(session.current(), host_plays);
        Ok(Self { session, host_plays, changes, people })
    }

    pub fn stored_as(self, session_id: SessionId, key: MatchKey, people: BySide<Name>) -> Self {
        let session = self.session_with(self.state().clone().stored_as(session_id, key));
        Self { session, people, ..self }
    }

    fn session_with(&self, state: Match) -> Session {
        Session::only(state).under(self.session.agreements().clone())
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn state(&self) -> &Match {
        self.session.current()
    }

    pub fn colour_of(&self, side: Side) -> Disc {
        match side {
            Side::Host => self.host_plays,
            Side::Guest => self.host_plays.other(),
        }
    }

    pub fn side_of(&self, colour: Disc) -> Side {
        if colour == self.host_plays { Side::Host } else { Side::Guest }
    }

    /// As the two machines have agreed on it.
    pub fn name_of(&self, side: Side) -> Name {
        self.state().terms().person(self.colour_of(side))
    }

    pub fn turn(&self) -> Turn {
        let round = self.state().round();
        Turn { game: round.id, moves: round.move_count(), changes: self.changes }
    }

    /// Whose clock runs, and what it shows.
    pub fn running_clock(&self) -> Option<(Side, Duration)> {
        let mover = self.session.clock_runs_for()?;
        Some((self.side_of(mover), self.state().round().clock.as_ref()?.left(mover)))
    }

    /// Whether the entry was meant for the match as it now stands.
    pub fn is_timely(&self, entry: &LogEntry) -> bool {
        match entry.act {
            // It means the same, whatever move it has crossed.
            Act::Resign => entry.turn.game == self.turn().game,
            _ => entry.turn == self.turn(),
        }
    }

    /// A refused entry changes nothing.
    pub fn apply(&mut self, entry: &LogEntry) -> Result<Report, Refusal> {
        if !self.is_timely(entry) {
            return Err(RemoteRefusal::Late.into());
        }
        let mut after = self.clone();
        let by_time = entry.left.map(|left| after.run_clock_down_to(left)).unwrap_or_default();
        let actor = after.check(entry)?;
        let mut report = after.session.apply(actor, entry.act.clone())?;
        report.events.splice(..0, by_time.events);

        if report.ends_turn || by_time.ends_turn {
            after.changes[entry.side] = after.changes[entry.side].wrapping_add(1);
        }
        if let Some(Offer::Terms { swaps_seats: true, .. }) = report.agreed {
            after.host_plays = after.host_plays.other();
        }
        let old_id = self.state().round().id;
        if after.state().round().id != old_id {
            after.renumber(GameId(old_id.0.wrapping_add(1)), &mut report.events);
        }
        after.credit(&mut report.events);
        after.follow_names(self, &mut report.events);
        *self = after;
        Ok(report)
    }

    /// A clock never runs backwards.
    pub fn run_clock_down_to(&mut self, left: Duration) -> Report {
        let round = self.state().round();
        let (Some(mover), Some(clock)) = (round.clock_runs_for(), round.clock.as_ref()) else {
            return Report::default();
        };
        let spent = LocalAct::SpendTime(clock.left(mover).saturating_sub(left));
        self.session.apply(Actor::Seat(mover), spent).unwrap_or_default()
    }

    /// What nobody may do from another machine. Returns for whom the entry acts.
    fn check(&self, LogEntry { side, act, .. }: &LogEntry) -> Result<Actor, Refusal> {
        match act {
            Act::Local(_) => return Err(RemoteRefusal::NeedsOneKeyboard.into()),
            Act::Move(_) | Act::TakeHint if self.session.awaits_opening() => {
                return Err(RemoteRefusal::OpeningIsDue.into());
            }
            Act::Deal(opening) => {
                self.check_opening(*side, opening.as_deref())?;
                return Ok(Actor::Both);
            }
            Act::Offer(offer) | Act::Accept(offer) => self.check_offer(offer)?,
            _ => {}
        }
        Ok(Actor::Seat(self.colour_of(*side)))
    }

    fn check_opening(&self, side: Side, opening: Option<&Game>) -> Result<(), Refusal> {
        let is_too_long = opening.is_some_and(|it| it.moves().len() > MAX_DEALT_DISCS);
        if side != Side::Host {
            Err(Refusal::WrongActor)
        } else if !self.session.awaits_opening() || is_too_long {
            Err(Refusal::NoOpeningWanted)
        } else {
            Ok(())
        }
    }

    fn check_offer(&self, offer: &Offer) -> Result<(), Refusal> {
        match offer {
            Offer::Position(game, _) if game.moves().len() > MAX_OFFERED_MOVES => {
                Err(RemoteRefusal::GameTooLong { max_moves: MAX_OFFERED_MOVES }.into())
            }
            Offer::Terms { terms, swaps_seats } => self.check_terms(terms, *swaps_seats),
            _ => Ok(()),
        }
    }

    fn check_terms(&self, terms: &Terms, swaps_seats: bool) -> Result<(), Refusal> {
        check_seats(terms)?;
        let old = self.state().terms();
        if terms == old && !swaps_seats {
            return Err(RemoteRefusal::ChangesNothing.into());
        }
        for colour in Disc::ALL {
            let others_old_seat = if swaps_seats { colour } else { colour.other() };
            let others_name = old.seats[others_old_seat].name.as_ref();
            if others_name.is_some_and(|name| name.is(&terms.person(colour))) {
                return Err(RemoteRefusal::TakesOthersName.into());
            }
        }
        Ok(())
    }

    /// Both histories must know a game by one id, so it cannot be left to chance.
    fn renumber(&mut self, id: GameId, events: &mut [Event]) {
        let state = self.state();
        for event in events {
            if let Event::Game(record) = event
                && record.id == state.round().id
            {
                record.id = id;
            }
        }
        let round = numbered(state.round(), id);
        self.session = self.session_with(state.with(state.terms().clone(), round));
    }
}

fn numbered(round: &Round, id: GameId) -> Round {
    Round { id, ..round.clone() }
}

fn check_seats(terms: &Terms) -> Result<(), Refusal> {
    if terms.opponent.is_some() || terms.own_keys {
        Err(RemoteRefusal::NeedsOneKeyboard.into())
    } else if terms.head_start.is_some() {
        Err(Refusal::HeadStartIsForTwo)
    } else if terms.seats_one_person_twice() {
        Err(Refusal::PlayingEachOther)
    } else {
        Ok(())
    }
}

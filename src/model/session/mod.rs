//! The rules of a match. [`Session::apply`] takes who acts and what they do, and applies it or
//! refuses. Nothing else changes a match.

mod act;
mod match_steps;
mod offers;
mod one_match;
mod party_in_play;
mod proposal;

use connect4::rules::{ByColour, Disc};

pub use act::{Act, Actor, LocalAct, Offer, PartyAct, Refusal, Report};
pub use offers::PlayerOffers;
pub use one_match::{Match, MatchKey};
pub use party_in_play::{Allowance, PartyInPlay};
pub use proposal::Proposal;

use super::remote::RemoteRefusal;
use super::{Event, GameId, Name, Player, Round, Terms};
use proposal::Succession;

/// The match at the board, and those that wait for their players to return.
///
/// No two are between the same players. Those that wait are between games, or in an unfinished one.
#[derive(Clone, Debug, PartialEq)]
pub struct Session {
    current: Match,
    /// As far as the store has handed them over. Another copy of the program may play them meanwhile.
    waiting: Vec<Match>,
    /// While a party is on, it has the board, and the matches stand still.
    party: Option<Box<PartyInPlay>>,
    agreements: Agreements,
}

/// What holds only for the game at the board.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Agreements {
    pub is_paused: bool,
    /// No opening could be proved.
    pub starts_empty: bool,
    pub offers: ByColour<PlayerOffers>,
}

impl Session {
    pub fn new() -> Self {
        Self::only(Match::new(Terms::default(), Disc::Red))
    }

    pub fn only(current: Match) -> Self {
        Self::restore(current, None)
    }

    /// With a party, `current` is the match that follows it.
    pub fn restore(current: Match, party: Option<PartyInPlay>) -> Self {
        let agreements = Agreements::default();
        let mut restored =
            Self { current, waiting: Vec::new(), party: party.map(Box::new), agreements };
        restored.pause_waiting_game();
        restored
    }

    pub fn under(self, agreements: Agreements) -> Self {
        Self { agreements, ..self }
    }

    pub fn agreements(&self) -> &Agreements {
        &self.agreements
    }

    pub fn awaits_opening(&self) -> bool {
        self.current().awaits_opening() && !self.agreements.starts_empty
    }

    /// Whose time runs.
    pub fn clock_runs_for(&self) -> Option<Disc> {
        if self.agreements.is_paused { None } else { self.current().round().clock_runs_for() }
    }

    /// What is at the board, which is all that a save holds.
    pub fn without_waiting(&self) -> Self {
        Self::restore(self.current.clone(), self.party().cloned())
    }

    /// Takes the store's word on which matches wait: one for each pair.
    pub fn set_waiting(&mut self, mut stored: Vec<Match>) {
        let seated = self.current.players();
        stored.retain(|one| !one.is_between(&seated));
        for one in &mut stored {
            one.move_on();
        }
        self.waiting = stored;
    }

    /// The same, for these players alone.
    pub fn set_waiting_for(&mut self, players: &ByColour<Player>, theirs: Option<Match>) {
        let mut stored = std::mem::take(&mut self.waiting);
        stored.retain(|one| !one.is_between(players));
        stored.extend(theirs);
        self.set_waiting(stored);
    }

    /// The match at the board.
    pub fn current(&self) -> &Match {
        self.party.as_ref().map_or(&self.current, |party| &party.meeting)
    }

    pub fn party(&self) -> Option<&PartyInPlay> {
        self.party.as_deref()
    }

    pub fn waiting(&self) -> &[Match] {
        &self.waiting
    }

    /// The current one first.
    pub fn all(&self) -> impl Iterator<Item = &Match> {
        self.party()
            .map(PartyInPlay::meeting)
            .into_iter()
            .chain([&self.current])
            .chain(&self.waiting)
    }

    /// Whether this game is still being played, now or when its players return.
    pub fn is_unfinished(&self, id: GameId) -> bool {
        self.all().any(|one| one.round().id == id && !one.round().is_over())
    }

    /// What [`Self::apply`] would do, so that the players can be asked first.
    pub fn preview(&self, actor: Actor, act: impl Into<Act>) -> Result<Report, Refusal> {
        self.clone().apply(actor, act)
    }

    pub fn apply(&mut self, actor: Actor, act: impl Into<Act>) -> Result<Report, Refusal> {
        use Actor::{Both, Seat};

        let act = act.into();
        let mut report = Report::default();
        let old = self.current().round().clone();
        self.check_party_allows(&act)?;
        let current = self.current_mut();
        match (actor, act) {
            (Seat(player), Act::Move(step)) => current.play(player, step)?,
            (Seat(player), Act::Resign) => current.round.resign(player)?,
            (Seat(player), Act::TakeHint) => current.take_hint(player)?,
            (Seat(player), Act::Review) => current.review(player)?,
            (Seat(_), Act::Time) => {}
            (Seat(player), Act::Offer(offer)) => self.offer(player, offer, &mut report)?,
            (Seat(player), Act::Accept(offer)) => self.accept(player, offer, &mut report)?,
            (Seat(player), Act::Decline(offer)) => self.decline(player, offer)?,
            (Seat(player), Act::Local(LocalAct::SpendTime(time))) => {
                current.round.spend_time(player, time)?
            }
            (Seat(player), Act::Local(LocalAct::StepAside)) => current.step_aside(player)?,
            (Both, Act::Deal(Some(opening))) => current.deal(*opening)?,
            (Both, Act::Deal(None)) => {
                current.resize_head_start(0);
                self.agreements.starts_empty = true;
            }
            (Both, Act::Offer(offer)) => self.agree(offer, &mut report)?,
            (Both, Act::Local(act)) => self.arrange(act, &mut report)?,
            _ => return Err(Refusal::WrongActor),
        }
        self.follow_change(&old, &mut report);
        if actor == Both && self.current().round().id != old.id {
            self.pause_waiting_game();
        }
        Ok(report)
    }

    fn current_mut(&mut self) -> &mut Match {
        match &mut self.party {
            Some(party) => &mut party.meeting,
            None => &mut self.current,
        }
    }

    fn carry_out(&mut self, offer: Offer, report: &mut Report) -> Result<(), Refusal> {
        match offer {
            Offer::TakeBack => self.current_mut().take_back()?,
            Offer::Redo => self.current_mut().redo()?,
            Offer::Pause => self.set_paused(true)?,
            Offer::Resume => self.set_paused(false)?,
            Offer::NextGame => self.next_game(report)?,
            Offer::NewMatch => self.current_mut().new_match(report),
            Offer::Position(game, origin) => self.current_mut().load(game, origin, report)?,
            Offer::Terms { terms, swaps_seats } => {
                self.seat_under(*terms, Succession::SamePair { swaps_seats }, report);
                if swaps_seats {
                    self.agreements.offers = self.agreements.offers.clone().swapped();
                }
            }
        }
        Ok(())
    }

    fn arrange(&mut self, act: LocalAct, report: &mut Report) -> Result<(), Refusal> {
        match act {
            LocalAct::SpendTime(_) | LocalAct::StepAside => return Err(Refusal::WrongActor),
            LocalAct::FreshBoard { first } => self.current_mut().fresh_board(first, report),
            LocalAct::ChangeTerms(proposal) => self.change_terms(&proposal, report)?,
            LocalAct::Rename { from, to } => self.rename(&from, &to)?,
            LocalAct::StartParty { format, players, terms } => {
                let started = PartyInPlay::start(format, &players, &terms)?;
                match self.party.replace(Box::new(started)) {
                    Some(old) => old.end(report),
                    None => report.events.push(Event::Waits(Box::new(self.current.clone()))),
                }
            }
            LocalAct::InParty(act) => {
                self.party.as_mut().ok_or(Refusal::NoParty)?.apply(act, report)?
            }
            LocalAct::EndParty => self.party.take().ok_or(Refusal::NoParty)?.end(report),
        }
        Ok(())
    }

    /// Ends what belonged to the turn, or the game, before.
    fn follow_change(&mut self, old: &Round, report: &mut Report) {
        let new = self.current().round();
        if new.id != old.id {
            report.ends_turn = true;
            self.agreements = Agreements::default();
            return;
        }
        // The history hears of every result, and of every result that is taken back.
        if new.is_over() != old.is_over() {
            report.events.push(Event::Game(self.current().record()));
        }
        let plays_on = new.move_count() > old.move_count() || new.is_over() != old.is_over();
        if plays_on || new.clock.is_none() {
            self.agreements.is_paused = false;
        }
        report.ends_turn =
            plays_on || !matches!(report.agreed, None | Some(Offer::Pause | Offer::Resume));
        if report.ends_turn {
            self.agreements.offers.red.end_turn();
            self.agreements.offers.yellow.end_turn();
        }
    }

    /// A game that has waited for its players does not start their clock unasked.
    fn pause_waiting_game(&mut self) {
        self.agreements.is_paused = self.current().round().clock_runs_for().is_some();
    }

    fn set_paused(&mut self, is_paused: bool) -> Result<(), Refusal> {
        let round = self.current().round();
        if round.is_over() {
            return Err(Refusal::GameOver);
        }
        if round.clock.is_none() {
            return Err(Refusal::NoClock);
        }
        if self.agreements.is_paused == is_paused {
            return Err(RemoteRefusal::ChangesNothing.into());
        }
        self.agreements.is_paused = is_paused;
        Ok(())
    }

    fn check_party_allows(&self, act: &Act) -> Result<(), Refusal> {
        let Some(party) = self.party() else { return Ok(()) };
        let replaces_game = matches!(
            act,
            Act::Local(LocalAct::FreshBoard { .. })
                | Act::Offer(Offer::NewMatch | Offer::Position(..))
        );
        let plays = matches!(act, Act::Move(_) | Act::Resign | Act::TakeHint | Act::Deal(_));
        if party.pairing().is_none() && (plays || replaces_game) {
            Err(Refusal::NoMeeting)
        } else if party.result().is_some() && replaces_game {
            Err(Refusal::MeetingIsOver)
        } else {
            Ok(())
        }
    }

    fn next_game(&mut self, report: &mut Report) -> Result<(), Refusal> {
        match &mut self.party {
            Some(party) => party.next_game(report)?,
            None => self.current.next_game(report),
        }
        Ok(())
    }

    fn change_terms(&mut self, proposal: &Proposal, report: &mut Report) -> Result<(), Refusal> {
        let terms = self.terms_under(proposal);
        match (self.succession(proposal), &mut self.party) {
            (_, Some(_)) if terms.head_start.is_some() => return Err(Refusal::HeadStartIsForTwo),
            (Succession::SamePair { swaps_seats }, Some(party)) => {
                party.change_terms(terms, swaps_seats, report)
            }
            (_, Some(_)) => return Err(Refusal::PartyIsOn),
            (succession, None) => self.seat_under(terms, succession, report),
        }
        Ok(())
    }

    fn seat_under(&mut self, terms: Terms, succession: Succession, report: &mut Report) {
        match succession {
            Succession::SamePair { swaps_seats }
            | Succession::SamePeople { swaps_seats, own: None } => {
                if swaps_seats {
                    self.current.swap_colours();
                }
                // A result that they take along is theirs in the history too.
                if self.current.round.is_over() && !self.current.is_between(&terms.players()) {
                    let named = self.current.with(terms.clone(), self.current.round.clone());
                    report.events.push(Event::Game(named.record()));
                }
            }
            Succession::SamePeople { swaps_seats, own: Some(place) } => {
                let empty = Round::empty(terms.rules, self.current.game().first());
                let mut round = self.current.replace_round(empty);
                if swaps_seats {
                    round.swap_colours();
                }
                let mut theirs = self.call_back(place, &terms);
                theirs.replace_round(round);
                self.give_way_to(theirs, report);
            }
            Succession::Others { own: Some(place) } => {
                let theirs = self.call_back(place, &terms);
                self.give_way_to(theirs, report);
            }
            Succession::Others { own: None } => {
                // For someone who stays at the board, the starts go on in turn.
                let seated = self.current.players().into_array();
                let stays = |player: &Player| seated.iter().any(|old| old.is(player));
                let mut first = terms.starter.of_first_game();
                if terms.starter.fixed().is_none() && terms.players().into_array().iter().any(stays)
                {
                    first = self.current.starter_in_its_place();
                }
                self.give_way_to(Match::new(terms.clone(), first), report);
            }
        }
        self.current.set_terms(terms, report);
    }

    fn call_back(&mut self, place: usize, terms: &Terms) -> Match {
        let mut returning = self.waiting.remove(place);
        returning.seat_as(&terms.players());
        returning
    }

    /// The current match waits, if there is anything in it to keep.
    fn give_way_to(&mut self, next: Match, report: &mut Report) {
        let mut left = std::mem::replace(&mut self.current, next);
        if left.is_worth_keeping() || left.terms.head_start.is_some() {
            left.move_on();
            report.events.push(Event::Waits(Box::new(left.clone())));
            self.waiting.push(left);
        } else {
            report.events.push(Event::Dropped(left.session_id()));
        }
    }

    /// The store joins the matches that a merger leaves between the same two players.
    fn rename(&mut self, from: &Name, to: &Name) -> Result<(), Refusal> {
        let mut renamed = self.current.clone();
        renamed.rename(from, to);
        if renamed.terms().seats_one_person_twice() {
            return Err(Refusal::PlayingEachOther);
        }
        if let Some(party) = &mut self.party {
            party.rename(from, to)?;
        }
        self.current = renamed;
        self.waiting.clear();
        Ok(())
    }
}

//! A party at the board: it seats each meeting, and takes its result.

use connect4::rules::{ByColour, Disc};

use super::{Match, PartyAct, Refusal, Report};
use crate::model::party::{Guest, Meeting, Pairing, Party, PartyFormat, Presence};
use crate::model::{Event, Name, Occupant, Player, Seat, Starter, Terms, TimeControl};

/// The handicap of one guest, which follows them from meeting to meeting.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Allowance {
    pub is_warned: bool,
    pub hint_limit: Option<u8>,
    /// In place of everyone's.
    pub clock: Option<TimeControl>,
}

/// While there is a pairing, `meeting` is between its two guests, and its result is not in the log
/// yet, so that it can be taken back. Without one, `meeting` is an empty board that takes no move.
#[derive(Clone, Debug, PartialEq)]
pub struct PartyInPlay {
    party: Party,
    /// By guest.
    allowances: Vec<Allowance>,
    /// That of someone who arrives. Its clock is everyone's.
    usual: Allowance,
    pairing: Option<Pairing>,
    pub(super) meeting: Match,
}

impl PartyInPlay {
    /// `None` if the parts do not fit each other.
    pub fn restore(
        party: Party,
        allowances: Vec<Allowance>,
        usual: Allowance,
        pairing: Option<Pairing>,
        meeting: Match,
    ) -> Option<Self> {
        let is_seated = |pairing: Pairing| {
            let player = |guest: Guest| party.guests()[guest].clone();
            party.holds(pairing)
                && meeting.is_between(&[pairing.starter, pairing.other].map(player).into())
        };
        let guests = party.guests();
        let are_distinct = (0..guests.len()).all(|guest| party.find(&guests[guest]) == Some(guest));
        if !are_distinct || allowances.len() != guests.len() || !pairing.is_none_or(is_seated) {
            return None;
        }
        Some(Self { party, allowances, usual, pairing, meeting })
    }

    /// The two who are seated in `terms` keep their handicaps. What both have, everyone has.
    pub(super) fn start(
        format: PartyFormat,
        players: &[Player],
        terms: &Terms,
    ) -> Result<Self, Refusal> {
        let party = Party::new(format, players).map_err(Refusal::Party)?;
        let ByColour { red, yellow } = &terms.seats;
        let usual = Allowance {
            is_warned: red.is_warned && yellow.is_warned,
            hint_limit: if red.hint_limit == yellow.hint_limit { red.hint_limit } else { None },
            clock: terms.shorter_clock(),
        };
        let mut in_play = Self {
            allowances: vec![Allowance { clock: None, ..usual.clone() }; players.len()],
            usual,
            party,
            pairing: None,
            meeting: Match::new(terms.clone(), Disc::Red),
        };
        in_play.take_allowances();
        in_play.seat_next();
        Ok(in_play)
    }

    /// Without the result of the meeting at the board.
    pub fn logged(&self) -> &Party {
        &self.party
    }

    /// With the result of the meeting at the board, while it has one.
    pub fn party(&self) -> Party {
        let mut party = self.party.clone();
        if let Some(result) = self.result() {
            party.record(result);
        }
        party
    }

    pub fn allowances(&self) -> (&[Allowance], &Allowance) {
        (&self.allowances, &self.usual)
    }

    pub fn pairing(&self) -> Option<Pairing> {
        self.pairing
    }

    pub fn meeting(&self) -> &Match {
        &self.meeting
    }

    /// A meeting is a match of the agreed length, or else one game.
    pub fn result(&self) -> Option<Meeting> {
        let pairing = self.pairing?;
        let round = self.meeting.round();
        let winner = match self.meeting.terms().best_of {
            Some(_) => Some(self.meeting.winner()?),
            None if round.is_scored() => round.ending()?.winner(),
            None => return None,
        };
        let players = self.meeting.players();
        Some(Meeting {
            pairing,
            winner: winner.and_then(|colour| self.party.find(&players[colour])),
        })
    }

    /// Whether nobody is playing: the meeting has its result, or there is none.
    pub fn is_between_meetings(&self) -> bool {
        self.pairing.is_none() || self.result().is_some()
    }

    pub(super) fn apply(&mut self, act: PartyAct, report: &mut Report) -> Result<(), Refusal> {
        match act {
            PartyAct::Arrive(player) => {
                self.party.welcome(player).map_err(Refusal::Party)?;
                let newcomers = Allowance { clock: None, ..self.usual.clone() };
                self.allowances.resize(self.party.guests().len(), newcomers);
            }
            PartyAct::Move(guest, presence) => {
                self.party.set_presence(guest, presence).map_err(Refusal::Party)?;
                let is_playing =
                    self.pairing.is_some_and(|it| it.has(guest)) && self.result().is_none();
                if is_playing && presence != Presence::Here {
                    self.call_off_meeting(report);
                }
            }
            PartyAct::PlayOff => {
                let leaders = self.party().tied_leaders().ok_or(Refusal::NoTie)?;
                self.take_result();
                self.party.call_play_off(leaders);
            }
        }
        if self.pairing.is_none() {
            self.seat_next();
        }
        Ok(())
    }

    /// The next game of the meeting, or else the next meeting.
    pub(super) fn next_game(&mut self, report: &mut Report) -> Result<(), Refusal> {
        let round = self.meeting.round();
        if self.is_between_meetings() {
            // The last result stays at the board, where it can still be taken back.
            self.party().next_pairing().ok_or(Refusal::NoMeeting)?;
            self.take_result();
            self.seat_next();
        } else if round.is_over() {
            self.meeting.next_game(report);
        } else if round.is_under_way() {
            self.meeting.fresh_board(self.meeting.game().first(), report);
        }
        Ok(())
    }

    /// The same two players are in `terms`. A result that stands is not judged by them.
    pub(super) fn change_terms(&mut self, terms: Terms, swaps_seats: bool, report: &mut Report) {
        if terms == *self.meeting.terms() {
            return;
        }
        let is_between_meetings = self.is_between_meetings();
        if terms.clocks != self.meeting.terms().clocks && !swaps_seats {
            self.usual.clock = terms.shorter_clock();
        }
        if is_between_meetings {
            self.take_result();
            self.meeting.start_anew(terms);
        } else {
            if swaps_seats {
                self.meeting.swap_colours();
            }
            self.meeting.set_terms(terms, report);
        }
        self.take_allowances();
        if is_between_meetings {
            self.seat_next();
        }
    }

    pub(super) fn end(mut self, report: &mut Report) {
        let party = self.party();
        if self.result().is_none() {
            self.call_off_meeting(report);
        }
        report.events.push(Event::PartyEnded(self.meeting.session_id(), party));
    }

    pub fn rename(&mut self, from: &Name, to: &Name) -> Result<(), Refusal> {
        let [old, new] = [from, to].map(|name| self.party.find(&Player::Person(name.clone())));
        if old.is_none() {
            return Ok(());
        }
        if new.is_some() && new != old {
            return Err(Refusal::PlayingEachOther);
        }
        self.party.rename(from, to);
        if self.pairing.is_some() {
            self.meeting.rename(from, to);
        }
        Ok(())
    }

    fn take_result(&mut self) {
        self.party = self.party();
        self.pairing = None;
    }

    fn call_off_meeting(&mut self, report: &mut Report) {
        self.meeting.new_match(report);
        self.pairing = None;
    }

    /// Those of the two in the meeting's terms, as far as they are guests.
    fn take_allowances(&mut self) {
        let terms = self.meeting.terms();
        for colour in Disc::ALL {
            let Some(guest) = self.party.find(&terms.players()[colour]) else { continue };
            let Seat { is_warned, hint_limit, .. } = terms.seats[colour];
            let mut clock = terms.clocks.map(|clocks| clocks[colour]);
            if clock == self.usual.clock {
                clock = None;
            }
            self.allowances[guest] = Allowance { is_warned, hint_limit, clock };
        }
    }

    /// Whoever starts is Red.
    fn seat_next(&mut self) {
        self.pairing = self.party.next_pairing();
        let mut terms = self.meeting.terms().clone();
        terms.seats = ByColour::default();
        terms.clocks = self.usual.clock.map(ByColour::both);
        if terms.starter.fixed().is_some() {
            terms.starter = Starter::Alternate;
        }
        if let Some(Pairing { starter, other, .. }) = self.pairing {
            self.seat(starter, Disc::Red, &mut terms);
            self.seat(other, Disc::Yellow, &mut terms);
        }
        self.meeting.start_anew(terms);
    }

    fn seat(&self, guest: Guest, colour: Disc, terms: &mut Terms) {
        let Allowance { is_warned, hint_limit, clock } = self.allowances[guest];
        terms.seats[colour] = Seat { is_warned, hint_limit, ..Seat::default() };
        match &self.party.guests()[guest] {
            Player::Person(name) => terms.name_seat(colour, Some(name.clone())),
            &Player::Computer(level) => {
                terms.seats[colour].occupant = Occupant::Computer(level);
                terms.computer_plays = colour;
            }
        }
        if let (Some(clocks), Some(own)) = (&mut terms.clocks, clock) {
            clocks[colour] = own;
        }
    }
}

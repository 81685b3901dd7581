//! A party at the board: it seats each meeting, and takes its result.

use connect4::rules::{ByColour, Disc};

use super::{Match, PartyAct, Refusal, Report};
use crate::model::party::TableRow;
use crate::model::party::{Guest, Meeting, Pairing, Party, PartyFormat, Presence};
use crate::model::{Choice, Event, Name, Player, Seat, Starter, Terms, TimeControl};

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

    /// The two who are seated in `terms` keep their handicaps.
    pub(super) fn start(
        format: PartyFormat,
        players: &[Player],
        terms: &Terms,
    ) -> Result<Self, Refusal> {
        let party = Party::new(format, players).map_err(Refusal::Party)?;
        let mut in_play = Self {
            allowances: vec![Allowance::default(); players.len()],
            usual: Allowance::default(),
            party,
            pairing: None,
            meeting: Match::new(terms.clone(), Disc::Red),
        };
        in_play.allow(&terms.players(), &terms.choices());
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

    /// In half points, as the table has them.
    pub fn points(&self) -> ByColour<u32> {
        let table = self.party().table();
        self.meeting.players().map(|player| {
            let guest = self.party.find(&player);
            table.iter().find(|row| Some(row.guest) == guest).map_or(0, TableRow::half_points)
        })
    }

    /// Whether nobody is playing: the meeting has its result, or there is none.
    pub fn is_between_meetings(&self) -> bool {
        self.pairing.is_none() || self.result().is_some()
    }

    /// A result goes into the log before whoever comes or goes after it, and can then not be taken back.
    pub(super) fn apply(&mut self, act: PartyAct, report: &mut Report) -> Result<(), Refusal> {
        let mut changed = self.clone();
        changed.change(act, report)?;
        *self = changed;
        Ok(())
    }

    fn change(&mut self, act: PartyAct, report: &mut Report) -> Result<(), Refusal> {
        match act {
            PartyAct::Arrive(player) => {
                self.take_result();
                self.party.welcome(player).map_err(Refusal::Party)?;
                let newcomers = Allowance { clock: None, ..self.usual.clone() };
                self.allowances.resize(self.party.guests().len(), newcomers);
            }
            PartyAct::Move(guest, presence) => {
                self.take_result();
                self.party.set_presence(guest, presence).map_err(Refusal::Party)?;
                if presence != Presence::Here && self.pairing.is_some_and(|it| it.has(guest)) {
                    self.call_off_meeting(report);
                }
            }
            PartyAct::Again if !self.party().is_complete() => return Err(Refusal::PartyIsOn),
            PartyAct::Again => {
                let mut staying: Vec<_> = (0..self.allowances.len()).collect();
                staying.retain(|&guest| self.party.presence(guest) != Presence::Left);
                let players: Vec<_> =
                    staying.iter().map(|&guest| self.party.guests()[guest].clone()).collect();
                let again = Self {
                    party: Party::new(self.party.format(), &players).map_err(Refusal::Party)?,
                    allowances: staying
                        .iter()
                        .map(|&guest| self.allowances[guest].clone())
                        .collect(),
                    usual: self.usual.clone(),
                    pairing: None,
                    meeting: Match::new(self.meeting.terms().clone(), Disc::Red),
                };
                std::mem::replace(self, again).end(report);
            }
            PartyAct::Allow(two, choices) => {
                self.allow(&two, &choices);
                if !self.is_between_meetings() {
                    let terms =
                        self.seated(self.meeting.players().map(|player| self.party.find(&player)));
                    self.meeting.set_terms(terms, report);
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
            // Otherwise one game would decide a meeting that others have counted for.
            if terms.best_of.is_none() && self.meeting.terms().best_of.is_some() {
                self.meeting.end_early(report);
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
        if let Some(result) = self.result() {
            self.party.record(result);
            self.pairing = None;
        }
    }

    fn call_off_meeting(&mut self, report: &mut Report) {
        self.meeting.new_match(report);
        self.pairing = None;
    }

    /// What both of the two are given, everyone is.
    fn allow(&mut self, two: &ByColour<Player>, choices: &[Choice]) {
        let two = two.as_ref().map(|player| self.party.find(player));
        let everyone =
            self.allowances.iter_mut().enumerate().map(|(guest, own)| (Some(guest), own));
        for (guest, own) in everyone.chain([(None, &mut self.usual)]) {
            let colour =
                Disc::ALL.into_iter().find(|&colour| guest.is_some() && two[colour] == guest);
            for choice in choices {
                match *choice {
                    Choice::Warned(is) => {
                        own.is_warned = colour.map_or(is.red && is.yellow, |it| is[it])
                    }
                    Choice::HintLimits(limits) => {
                        let shared = if limits.red == limits.yellow { limits.red } else { None };
                        own.hint_limit = colour.map_or(shared, |it| limits[it]);
                    }
                    Choice::Clocks(clocks) => {
                        let usual = Terms { clocks, ..Terms::default() }.shorter_clock();
                        own.clock =
                            colour.zip(clocks).map_or(usual, |(it, clocks)| Some(clocks[it]));
                        if guest.is_some() && own.clock == usual {
                            own.clock = None;
                        }
                    }
                    _ => {}
                }
            }
        }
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
        let guests = [self.pairing.map(|it| it.starter), self.pairing.map(|it| it.other)];
        let mut terms = self.seated(guests.into());
        if terms.starter.fixed().is_some() {
            terms.starter = Starter::Alternate;
        }
        self.meeting.start_anew(terms);
    }

    fn seated(&self, guests: ByColour<Option<Guest>>) -> Terms {
        let mut terms = self.meeting.terms().clone();
        terms.seats = ByColour::default();
        terms.opponent = None;
        terms.head_start = None;
        terms.clocks = self.usual.clock.map(ByColour::both);
        for colour in Disc::ALL {
            if let Some(guest) = guests[colour] {
                self.seat(guest, colour, &mut terms);
            }
        }
        terms
    }

    fn seat(&self, guest: Guest, colour: Disc, terms: &mut Terms) {
        let Allowance { is_warned, hint_limit, clock } = self.allowances[guest];
        terms.seats[colour] = Seat { name: None, is_warned, hint_limit };
        match &self.party.guests()[guest] {
            Player::Person(name) => terms.name_seat(colour, Some(name.clone())),
            &Player::Computer(level) => {
                terms.opponent = Some(level);
                terms.computer_plays = colour;
            }
        }
        if let (Some(clocks), Some(own)) = (&mut terms.clocks, clock) {
            clocks[colour] = own;
        }
    }
}

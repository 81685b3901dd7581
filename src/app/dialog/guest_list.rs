//! The party's dialog: who will play, or who is here. Enter does what the chosen row says.

use super::list_keys::{self, Command};
use strum::VariantArray;

use super::form::known_people;
use crate::app::cycle::{cycled, cycled_or_none};
use crate::app::dialog::invalid;
use crate::app::{Draft, FieldError, Gesture, Output, Request, Shared};
use crate::keymap::{Label, Line};
use crate::model::party::{MIN_GUESTS, Party, PartyError, PartyFormat, Presence};
use crate::model::{Actor, Level, LocalAct, Name, PartyAct, Player, Refusal, Terms};

pub struct GuestList {
    /// `None` once the party is on, when each change is made at once.
    pub plan: Option<PartyPlan>,
    pub row: GuestRow,
    /// The name that is being typed.
    pub draft: Draft,
    /// The known player that the arrows have turned to instead.
    pub offered: Option<Player>,
    pub error: Option<FieldError>,
}

pub struct PartyPlan {
    pub format: PartyFormat,
    pub players: Vec<Player>,
    terms: Terms,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GuestRow {
    Format,
    Guest(usize),
    Add,
    Start,
    End,
}

impl GuestList {
    /// Those in the terms who have a name, or are the computer, are on it already.
    pub(super) fn planning(terms: Terms) -> Self {
        let mut players = terms.players().into_array().to_vec();
        players.retain(|player| player.person().is_none_or(Name::is_chosen));
        Self {
            plan: Some(PartyPlan { format: PartyFormat::RoundRobin, players, terms }),
            ..Self::running()
        }
    }

    pub(in crate::app) fn running() -> Self {
        Self { plan: None, row: GuestRow::Add, draft: Draft::default(), offered: None, error: None }
    }

    /// With where each is, once the party is on.
    pub fn guests(&self, shared: &Shared) -> Vec<(Player, Option<Presence>)> {
        if let Some(plan) = &self.plan {
            return plan.players.iter().map(|player| (player.clone(), None)).collect();
        }
        let Some(party) = shared.play.session().party().map(|it| it.logged()) else {
            return Vec::new();
        };
        let mut guests = Vec::new();
        for (guest, player) in party.guests().iter().enumerate() {
            guests.push((player.clone(), Some(party.presence(guest))));
        }
        guests
    }

    pub fn rows(&self, shared: &Shared) -> Vec<GuestRow> {
        let mut rows = if self.plan.is_some() { vec![GuestRow::Format] } else { Vec::new() };
        rows.extend((0..self.guests(shared).len()).map(GuestRow::Guest));
        rows.push(GuestRow::Add);
        rows.push(if self.plan.is_some() { GuestRow::Start } else { GuestRow::End });
        rows
    }

    /// The known people and the computer's levels, as far as they could be added.
    pub fn candidates(&self, shared: &Shared) -> Vec<Player> {
        let guests = self.guests(shared);
        let mut all: Vec<_> = known_people(shared).into_iter().map(Player::Person).collect();
        if guests.iter().all(|(guest, _)| !guest.is_computer()) {
            all.extend(Level::VARIANTS.iter().copied().map(Player::Computer));
        }
        all.retain(|player| guests.iter().all(|(guest, _)| !guest.is(player)));
        all
    }

    pub(super) fn legend(&self, shared: &Shared) -> Vec<Line> {
        let enter = match self.row {
            GuestRow::Format => Label::ChangeFormat,
            GuestRow::Guest(guest) => match self.guests(shared).get(guest) {
                Some((_, Some(Presence::Here))) => Label::SitOut,
                Some((_, Some(_))) => Label::ComeBack,
                _ => Label::RemoveGuest,
            },
            GuestRow::Add if self.is_complete() => Label::NoMoreGuests,
            GuestRow::Add => Label::AddGuest,
            GuestRow::Start => Label::StartParty,
            GuestRow::End => Label::EndThisParty,
        };
        list_keys::keys(enter, Label::Close).lines
    }

    /// Returns whether it stays open.
    pub(super) fn handle(&mut self, gesture: &Gesture, shared: &Shared, out: &mut Output) -> bool {
        if self.row == GuestRow::Add
            && let Some(typed) = Draft::text_of(gesture)
        {
            self.offered = None;
            self.error = self.draft.add(&typed).err();
            return true;
        }
        let rows = self.rows(shared);
        let place = rows.iter().position(|&row| row == self.row).unwrap_or(0);
        let Some(command) = list_keys::command(gesture, place, shared) else { return true };
        self.error = None;
        match command {
            Command::Cancel => return false,
            // A click into the empty field is no wish to leave it.
            Command::Go(0) if self.row == GuestRow::Add && !self.has_newcomer() => {}
            Command::Accept | Command::Go(0) => return self.activate(shared, out),
            // A name that is left behind was meant to be added.
            Command::Go(by) if self.has_newcomer() => {
                self.add(shared, out);
                if self.error.is_none() && by > 0 {
                    self.row = rows[rows.len() - 1];
                }
            }
            Command::Go(by) => self.row = rows[place.saturating_add_signed(by).min(rows.len() - 1)],
            Command::Turn(by) => self.turn(by, shared, out),
            Command::Erase { all } => {
                self.offered = None;
                self.draft.erase(all);
            }
        }
        true
    }

    /// Whether enough are planned, with nobody more to add.
    fn is_complete(&self) -> bool {
        !self.has_newcomer() && self.plan.as_ref().is_some_and(|it| it.players.len() >= MIN_GUESTS)
    }

    fn has_newcomer(&self) -> bool {
        self.offered.is_some() || !self.draft.text.trim().is_empty()
    }

    fn turn(&mut self, by: isize, shared: &Shared, out: &mut Output) {
        match (self.row, &mut self.plan) {
            (GuestRow::Format, Some(plan)) => {
                plan.format = cycled(PartyFormat::VARIANTS, &plan.format, by)
            }
            (GuestRow::Guest(guest), None) => {
                if let Some((_, Some(presence))) = self.guests(shared).get(guest) {
                    let next = cycled(Presence::VARIANTS, presence, by);
                    out.request(Request::Party(PartyAct::Move(guest, next)));
                }
            }
            (GuestRow::Add, _) => {
                self.draft = Draft::default();
                self.offered = cycled_or_none(&self.candidates(shared), &self.offered, by);
            }
            _ => {}
        }
    }

    /// Returns whether it stays open.
    fn activate(&mut self, shared: &Shared, out: &mut Output) -> bool {
        let is_complete = self.is_complete();
        match (self.row, &mut self.plan) {
            (GuestRow::Format, _) => self.turn(1, shared, out),
            (GuestRow::Guest(guest), Some(plan)) => {
                plan.players.remove(guest);
                self.row = GuestRow::Add;
            }
            (GuestRow::Guest(guest), None) => {
                let is_here =
                    matches!(self.guests(shared).get(guest), Some((_, Some(Presence::Here))));
                let next = if is_here { Presence::SittingOut } else { Presence::Here };
                out.request(Request::Party(PartyAct::Move(guest, next)));
            }
            (GuestRow::Add, _) if is_complete => self.row = GuestRow::Start,
            (GuestRow::Add, _) => self.add(shared, out),
            (GuestRow::Start, Some(PartyPlan { format, players, terms })) => {
                self.error = Party::new(*format, players).err().map(invalid);
                if self.error.is_none() {
                    out.request(Request::StartParty(
                        *format,
                        players.clone(),
                        Box::new(terms.clone()),
                    ));
                    return false;
                }
            }
            (GuestRow::Start, None) => {}
            (GuestRow::End, _) => out.request(Request::EndParty),
        }
        true
    }

    fn add(&mut self, shared: &Shared, out: &mut Output) {
        if !self.has_newcomer() {
            return;
        }
        let newcomer = match &self.offered {
            Some(player) => Ok(player.clone()),
            None => self.draft.text.parse().map(Player::Person).map_err(invalid),
        };
        self.error = newcomer.and_then(|player| self.admit(player, shared, out)).err();
        if self.error.is_some() {
            self.draft.is_selected = true;
        } else {
            self.draft = Draft::default();
            self.offered = None;
        }
    }

    fn admit(
        &mut self,
        player: Player,
        shared: &Shared,
        out: &mut Output,
    ) -> Result<(), FieldError> {
        let Some(plan) = &mut self.plan else {
            let act = PartyAct::Arrive(player);
            if let Err(Refusal::Party(error)) =
                shared.play.session().preview(Actor::Both, LocalAct::InParty(act.clone()))
            {
                return Err(invalid(error));
            }
            out.request(Request::Party(act));
            return Ok(());
        };
        let players = [&plan.players[..], &[player]].concat();
        match Party::new(plan.format, &players) {
            Ok(_) | Err(PartyError::TooFew(_)) => plan.players = players,
            Err(error) => return Err(invalid(error)),
        }
        Ok(())
    }
}

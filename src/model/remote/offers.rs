//! Offers, their answers, and the limits that keep them from being a way to pester.

use connect4::rules::Disc;

use super::{Applied, Offer, RemoteMatch, RemoteRefusal, Side, check_seats};
use crate::model::{Act, Actor, Refusal, Report, Terms};

const MAX_NOES_A_TURN: usize = 3;
const MAX_NOES_A_GAME: u8 = 5;
const MAX_OFFERED_MOVES: usize = 1000;

/// One side's offers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Asker {
    /// It cannot be replaced, so that a yes is always to the offer that was read.
    pub open: Option<Offer>,
    /// In this turn.
    pub declined: Vec<Offer>,
    /// The offers of this game that were declined, or have lapsed.
    pub noes: u8,
}

impl Asker {
    pub(super) fn end_turn(&mut self) {
        if self.open.take().is_some() {
            self.noes = self.noes.saturating_add(1);
        }
        self.declined.clear();
    }

    fn check_may_ask(&self, offer: &Offer) -> Result<(), RemoteRefusal> {
        if self.declined.contains(offer) {
            Err(RemoteRefusal::AlreadyDeclined)
        } else if self.noes >= MAX_NOES_A_GAME {
            Err(RemoteRefusal::TooManyThisGame)
        } else if self.declined.len() >= MAX_NOES_A_TURN {
            Err(RemoteRefusal::TooManyThisTurn)
        } else {
            Ok(())
        }
    }
}

impl RemoteMatch {
    /// This side's offer that waits for a yes or a no.
    pub fn question_from(&self, side: Side) -> Option<&Offer> {
        self.facts.askers[side].open.as_ref().filter(|offer| !self.is_readiness(offer))
    }

    /// Whether the game is over, and this side wants the next.
    pub fn is_ready(&self, side: Side) -> bool {
        self.facts.askers[side].open.as_ref().is_some_and(|offer| self.is_readiness(offer))
    }

    /// What a yes would cost.
    pub fn preview(&self, offer: &Offer) -> Result<Report, Refusal> {
        self.clone().carry_out(offer)
    }

    /// To be ready for the next game asks for no answer, so it has no limits.
    fn is_readiness(&self, offer: &Offer) -> bool {
        *offer == Offer::NextGame && self.state().round().is_over()
    }

    pub(super) fn offer(
        &mut self,
        side: Side,
        offer: &Offer,
        applied: &mut Applied,
    ) -> Result<(), Refusal> {
        let is_mutual = self.facts.askers[side.other()].open.as_ref() == Some(offer);
        // The mover could start their own clock with a move anyway.
        let needs_no_yes =
            *offer == Offer::Resume && self.state().round().mover() == Some(self.colour_of(side));
        if is_mutual || needs_no_yes {
            return self.agree(offer, applied);
        }
        self.preview(offer)?;
        if self.question_from(side).is_some() {
            return Err(RemoteRefusal::OfferIsOpen.into());
        }
        if !self.is_readiness(offer) {
            self.facts.askers[side].check_may_ask(offer)?;
        }
        self.facts.askers[side].open = Some(offer.clone());
        Ok(())
    }

    pub(super) fn accept(
        &mut self,
        side: Side,
        offer: &Offer,
        applied: &mut Applied,
    ) -> Result<(), Refusal> {
        if self.question_from(side.other()) != Some(offer) {
            return Err(RemoteRefusal::NoSuchOffer.into());
        }
        self.agree(offer, applied)
    }

    pub(super) fn decline(&mut self, side: Side, offer: &Offer) -> Result<(), Refusal> {
        if self.question_from(side.other()) != Some(offer) {
            return Err(RemoteRefusal::NoSuchOffer.into());
        }
        let asker = &mut self.facts.askers[side.other()];
        asker.open = None;
        asker.declined.push(offer.clone());
        asker.noes = asker.noes.saturating_add(1);
        Ok(())
    }

    fn agree(&mut self, offer: &Offer, applied: &mut Applied) -> Result<(), Refusal> {
        applied.events.extend(self.carry_out(offer)?.events);
        applied.agreed = Some(offer.clone());
        for side in [Side::Host, Side::Guest] {
            let asker = &mut self.facts.askers[side];
            if asker.open.as_ref() == Some(offer) {
                asker.open = None;
            }
        }
        Ok(())
    }

    fn carry_out(&mut self, offer: &Offer) -> Result<Report, Refusal> {
        let act = match offer {
            Offer::Pause => return self.set_paused(true),
            Offer::Resume => return self.set_paused(false),
            Offer::TakeBack => Act::TakeBack,
            Offer::Redo => Act::Redo,
            Offer::NextGame => Act::NextGame,
            Offer::NewMatch => Act::NewMatch,
            Offer::Position(game, _) if game.moves().len() > MAX_OFFERED_MOVES => {
                return Err(RemoteRefusal::GameTooLong { max_moves: MAX_OFFERED_MOVES }.into());
            }
            Offer::Position(game, origin) => Act::Load((**game).clone(), *origin),
            Offer::Terms { terms, swaps_seats } => {
                self.check_terms(terms, *swaps_seats)?;
                if *swaps_seats {
                    self.facts.host_plays = self.facts.host_plays.other();
                }
                Act::Amend { terms: terms.clone(), swaps_seats: *swaps_seats }
            }
        };
        self.matches.apply(Actor::Both, act)
    }

    fn set_paused(&mut self, is_paused: bool) -> Result<Report, Refusal> {
        let round = self.state().round();
        if round.is_over() {
            return Err(Refusal::GameOver);
        }
        if round.clock().is_none() || self.facts.is_paused == is_paused {
            return Err(RemoteRefusal::ChangesNothing.into());
        }
        self.facts.is_paused = is_paused;
        Ok(Report::default())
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
}

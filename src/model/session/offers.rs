//! Offers, their answers, and the limits that keep them from being a way to pester.

use connect4::rules::Disc;

use super::{Actor, Offer, Refusal, Report, Session};
use crate::model::remote::RemoteRefusal;

const MAX_NOES_A_TURN: usize = 3;
const MAX_NOES_A_GAME: u8 = 5;

/// One player's offers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayerOffers {
    /// It cannot be replaced, so that a yes is always to the offer that was read.
    pub open: Option<Offer>,
    /// In this turn.
    pub declined: Vec<Offer>,
    /// The offers of this game that were declined, or have lapsed.
    pub noes: u8,
}

impl PlayerOffers {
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

impl Session {
    /// This player's offer that waits for a yes or a no.
    pub fn question_from(&self, player: Disc) -> Option<&Offer> {
        self.agreements.offers[player].open.as_ref().filter(|offer| !self.is_readiness(offer))
    }

    /// Whether the game is over, and this player wants the next.
    pub fn is_ready(&self, player: Disc) -> bool {
        self.agreements.offers[player].open.as_ref().is_some_and(|offer| self.is_readiness(offer))
    }

    /// To be ready for the next game asks for no answer, so it has no limits.
    fn is_readiness(&self, offer: &Offer) -> bool {
        *offer == Offer::NextGame && self.current().round().is_over()
    }

    pub(super) fn offer(
        &mut self,
        player: Disc,
        offer: Offer,
        report: &mut Report,
    ) -> Result<(), Refusal> {
        let is_mutual = self.agreements.offers[player.other()].open.as_ref() == Some(&offer);
        // The mover could start their own clock with a move anyway.
        let needs_no_yes = offer == Offer::Resume && self.current().round().mover() == Some(player);
        if is_mutual || needs_no_yes {
            return self.agree(offer, report);
        }
        self.preview(Actor::Both, offer.clone())?;
        if self.question_from(player).is_some() {
            return Err(RemoteRefusal::OfferIsOpen.into());
        }
        if !self.is_readiness(&offer) {
            self.agreements.offers[player].check_may_ask(&offer)?;
        }
        self.agreements.offers[player].open = Some(offer);
        Ok(())
    }

    pub(super) fn accept(
        &mut self,
        player: Disc,
        offer: Offer,
        report: &mut Report,
    ) -> Result<(), Refusal> {
        if self.question_from(player.other()) != Some(&offer) {
            return Err(RemoteRefusal::NoSuchOffer.into());
        }
        self.agree(offer, report)
    }

    pub(super) fn decline(&mut self, player: Disc, offer: Offer) -> Result<(), Refusal> {
        if self.question_from(player.other()) != Some(&offer) {
            return Err(RemoteRefusal::NoSuchOffer.into());
        }
        let theirs = &mut self.agreements.offers[player.other()];
        theirs.open = None;
        theirs.declined.push(offer);
        theirs.noes = theirs.noes.saturating_add(1);
        Ok(())
    }

    pub(super) fn agree(&mut self, offer: Offer, report: &mut Report) -> Result<(), Refusal> {
        self.carry_out(offer.clone(), report)?;
        for player in Disc::ALL {
            self.agreements.offers[player].open.take_if(|open| *open == offer);
        }
        report.agreed = Some(offer);
        Ok(())
    }
}

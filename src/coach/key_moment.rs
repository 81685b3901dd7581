//! The kinds of error, and how far a player had to see to avoid each.

use connect4::rules::{Disc, Game, Square};

use super::{ChoiceFact, Claim, Evaluation, FORESEEABLE, Judged};
use crate::coach::Gain;

/// A move that a player can learn from.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyMoment {
    pub judged: Judged,
    pub kind: Kind,
    /// The game was lost for good after it.
    pub is_decisive: bool,
    /// The other moves at which the same player overlooked the same square.
    pub repeats: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// From a win to a draw, or to where no win is proved.
    MissedWin,
    /// To a loss, from a draw or from where none was proved.
    AllowedWin,
    /// From a win to a loss.
    Reversal,
    /// Passed over a plain win, but still wins.
    DelayedWin,
    /// Already lost in theory, but the end came much nearer.
    Collapse,
}

/// A win this near is plain to see.
const PLAIN: u8 = 2;
/// An error that left the outcome as it was counts as this many moves further off.
const LESSER_ERROR: u8 = 3;

impl KeyMoment {
    pub fn new(judged: &Judged) -> Option<Self> {
        let kind = match (judged.best, judged.evaluation) {
            (Evaluation::Win(best), Evaluation::Win(played))
                if best <= PLAIN && played >= 2 * best =>
            {
                Kind::DelayedWin
            }
            (Evaluation::Win(_), Evaluation::Win(_)) => return None,
            (Evaluation::Win(_), Evaluation::Loss(_)) => Kind::Reversal,
            (Evaluation::Win(_), _) => Kind::MissedWin,
            (Evaluation::Loss(best), Evaluation::Loss(played))
                if played <= PLAIN && best > played + 1 =>
            {
                Kind::Collapse
            }
            (Evaluation::Draw | Evaluation::Open { .. }, Evaluation::Loss(_)) => Kind::AllowedWin,
            _ => return None,
        };
        Some(Self::of_kind(judged, kind))
    }

    pub(super) fn of_kind(judged: &Judged, kind: Kind) -> Self {
        Self { judged: judged.clone(), kind, is_decisive: false, repeats: Vec::new() }
    }

    /// How far a player had to see.
    pub fn distance(&self) -> u8 {
        let best = moves_to_the_end(self.judged.best);
        let played = moves_to_the_end(self.judged.evaluation);
        match self.kind {
            Kind::MissedWin => best,
            Kind::AllowedWin => played,
            Kind::Reversal => best.min(played),
            Kind::DelayedWin => best + LESSER_ERROR,
            Kind::Collapse => played + LESSER_ERROR,
        }
    }

    /// Whether it is about the win that the player had, rather than the one that they allowed.
    pub fn is_about_a_miss(&self) -> bool {
        match (self.judged.best, self.judged.evaluation) {
            (Evaluation::Win(missed), Evaluation::Loss(allowed)) => {
                missed <= allowed && missed <= FORESEEABLE
            }
            (best, _) => best.is_win(),
        }
    }

    /// The position whose explanation says why it was an error.
    pub fn position_to_explain(&self, game: &Game) -> Game {
        if self.is_about_a_miss() {
            game.truncated(self.judged.ply - 1)
        } else {
            game.truncated(self.judged.ply)
        }
    }

    /// What happened. It does not give the better move away.
    pub fn what_happened(&self, game: &Game) -> Claim {
        let judged = &self.judged;
        let best = moves_to_the_end(judged.best);
        let fact = match self.kind {
            Kind::DelayedWin => ChoiceFact::Delayed(best),
            _ if self.is_about_a_miss() => {
                ChoiceFact::Erred { missed: Some(best), gave: judged.allowed_win() }
            }
            _ => ChoiceFact::Erred { missed: None, gave: judged.allowed_win() },
        };
        Claim::choice(&game.truncated(judged.ply - 1), judged.step, fact)
    }

    /// The better moves, and what they would have done.
    pub fn answer(&self, game: &Game) -> Vec<Claim> {
        let judged = &self.judged;
        let before = game.truncated(judged.ply - 1);
        let claim = |fact| Claim::choice(&before, judged.step, fact);
        let mut claims = Vec::new();
        if self.is_about_a_miss() || judged.foreseeable_win().is_some() {
            claims.push(claim(ChoiceFact::OthersWin(
                judged.better_moves(),
                judged.foreseeable_win(),
            )));
        } else {
            let gain = match (judged.best, judged.horizon) {
                (Evaluation::Loss(moves), _) => Gain::Delays(moves - 1),
                (_, Some(plies)) => Gain::Unproved(plies / 2),
                (_, None) => Gain::Saves,
            };
            claims.push(claim(ChoiceFact::OthersGain(judged.better_moves(), gain)));
        }
        if let Some(square) = judged.best_square
            && !self.repeats.is_empty()
        {
            claims.push(claim(ChoiceFact::MissedAgain(square, self.repeats.clone())));
        }
        claims
    }

    /// Who should have taken which square, if the consequence was in sight.
    pub(super) fn overlooked(&self) -> Option<(Disc, Square)> {
        if self.distance() > FORESEEABLE {
            return None;
        }
        Some((self.judged.player, self.judged.best_square?))
    }
}

/// The winner's moves, or 0 where there is no winner.
fn moves_to_the_end(evaluation: Evaluation) -> u8 {
    match evaluation {
        Evaluation::Win(moves) | Evaluation::Loss(moves) => moves,
        Evaluation::Draw | Evaluation::Open { .. } => 0,
    }
}

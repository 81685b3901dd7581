//! The named ways to even out two unequal players.

use connect4::rules::{ByColour, Disc};

use super::{Choice, Terms, TimeControl};

/// An opening that the helped player has proved to be won. Its size follows their results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeadStart {
    pub helped: Disc,
    /// An even number, and perhaps 0.
    pub discs: usize,
}

impl HeadStart {
    pub const MAX_DISCS: usize = 12;
    pub const FIRST_DISCS: usize = 6;

    pub(super) fn follow(&mut self, winner: Disc) {
        self.discs = if winner == self.helped {
            self.discs.saturating_sub(2)
        } else {
            Self::MAX_DISCS.min(self.discs + 2)
        };
    }
}

/// It sets the head start, the warnings, the hints and the time together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handicap {
    /// The two are treated alike.
    Off,
    HeadStart(Disc),
    Little(Disc),
    Lot(Disc),
}

impl Handicap {
    pub const ALL: [Self; 7] = [
        Self::Off,
        Self::HeadStart(Disc::Red),
        Self::HeadStart(Disc::Yellow),
        Self::Little(Disc::Red),
        Self::Lot(Disc::Red),
        Self::Little(Disc::Yellow),
        Self::Lot(Disc::Yellow),
    ];
    pub const FEW_HINTS: u8 = 2;

    /// `None` if the two differ in some other way.
    pub fn of(terms: &Terms) -> Option<Self> {
        let ByColour { red, yellow } = &terms.seats;
        let are_alike = red.is_warned == yellow.is_warned
            && red.hint_limit == yellow.hint_limit
            && terms.clocks.is_none_or(|clocks| clocks.red == clocks.yellow);
        if are_alike {
            return Some(terms.head_start.map_or(Self::Off, |start| Self::HeadStart(start.helped)));
        }
        let chosen = terms.choices();
        let holds = |handicap: &Self| handicap.choices(terms).iter().all(|it| chosen.contains(it));
        Self::ALL.into_iter().find(holds)
    }

    /// The player who is helped.
    pub fn weaker(self) -> Option<Disc> {
        match self {
            Self::Off => None,
            Self::HeadStart(player) | Self::Little(player) | Self::Lot(player) => Some(player),
        }
    }

    /// The stronger player keeps the shorter of the two clocks.
    pub fn choices(self, terms: &Terms) -> Vec<Choice> {
        let mut is_warned = ByColour::both(false);
        let mut hint_limits = ByColour::both(None);
        if let Self::Little(weaker) | Self::Lot(weaker) = self {
            is_warned[weaker] = true;
            hint_limits[weaker.other()] = Some(0);
        }
        if let Self::Little(weaker) = self {
            hint_limits[weaker] = Some(Self::FEW_HINTS);
        }
        let helped = if let Self::HeadStart(weaker) = self { Some(weaker) } else { None };
        vec![
            Choice::HeadStart(helped, None),
            Choice::Warned(is_warned),
            Choice::HintLimits(hint_limits),
            Choice::Clocks(terms.shorter_clock().map(|control| self.clocks(control))),
        ]
    }

    /// `control` is the stronger player's.
    pub fn clocks(self, control: TimeControl) -> ByColour<TimeControl> {
        let mut clocks = ByColour::both(control);
        match self {
            Self::Off | Self::HeadStart(_) => {}
            Self::Little(weaker) => clocks[weaker] = control.times(2),
            Self::Lot(weaker) => clocks[weaker] = control.times(3),
        }
        clocks
    }
}

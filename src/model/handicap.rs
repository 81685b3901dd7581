//! The named ways to even out two unequal players.

use connect4::rules::{ByColour, Disc};

use super::{Choice, Terms, TimeControl};

/// It sets the warnings, the hints and the time together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handicap {
    /// The two are treated alike.
    Off,
    Little(Disc),
    Lot(Disc),
}

impl Handicap {
    pub const ALL: [Self; 5] = [
        Self::Off,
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
            return Some(Self::Off);
        }
        let chosen = terms.choices();
        let holds = |handicap: &Self| handicap.choices(terms).iter().all(|it| chosen.contains(it));
        Self::ALL.into_iter().find(holds)
    }

    /// The player who is helped.
    pub fn weaker(self) -> Option<Disc> {
        match self {
            Self::Off => None,
            Self::Little(player) | Self::Lot(player) => Some(player),
        }
    }

    /// The stronger player keeps the shorter of the two clocks.
    pub fn choices(self, terms: &Terms) -> Vec<Choice> {
        let mut is_warned = ByColour::both(false);
        let mut hint_limits = ByColour::both(None);
        if let Some(weaker) = self.weaker() {
            is_warned[weaker] = true;
            hint_limits[weaker.other()] = Some(0);
        }
        if let Self::Little(weaker) = self {
            hint_limits[weaker] = Some(Self::FEW_HINTS);
        }
        vec![
            Choice::Warned(is_warned),
            Choice::HintLimits(hint_limits),
            Choice::Clocks(terms.shorter_clock().map(|control| self.clocks(control))),
        ]
    }

    /// `control` is the stronger player's.
    pub fn clocks(self, control: TimeControl) -> ByColour<TimeControl> {
        let mut clocks = ByColour::both(control);
        match self {
            Self::Off => {}
            Self::Little(weaker) => clocks[weaker] = control.times(2),
            Self::Lot(weaker) => clocks[weaker] = control.times(3),
        }
        clocks
    }
}

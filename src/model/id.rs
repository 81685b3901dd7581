//! What the store knows things by. Each id is random, so that copies of the program need not agree
//! on the next one.

/// Every machine that has the game knows it by this one. In a remote match it is the protocol's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId(pub u64);

/// The games that add up to one score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MatchId(pub u64);

/// What a start can resume: the play of one pair, one party or two machines, match after match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SessionId(pub u64);

impl SessionId {
    pub fn random() -> Self {
        Self(random())
    }
}

/// Small enough to be exact in every JSON reader.
pub(super) fn random() -> u64 {
    fastrand::u64(..1 << f64::MANTISSA_DIGITS)
}

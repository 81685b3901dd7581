use strum::{Display, EnumString, VariantArray};

/// How well the computer plays.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumString, VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Level {
    Easy,
    Medium,
    Hard,
    Perfect,
}

impl Level {
    /// What the records call the computer, each of whose levels is a player of its own.
    pub fn player_name(self) -> &'static str {
        match self {
            Self::Easy => "Computer (easy)",
            Self::Medium => "Computer (medium)",
            Self::Hard => "Computer (hard)",
            Self::Perfect => "Computer (perfect)",
        }
    }
}

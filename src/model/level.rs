use strum::{Display, EnumString, VariantArray};

/// How well the computer plays, from 1 to 10. Four of the levels have a name too.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumString, VariantArray,
)]
#[strum(ascii_case_insensitive)]
pub enum Level {
    #[strum(to_string = "1")]
    One,
    #[strum(to_string = "easy", serialize = "2")]
    Easy,
    #[strum(to_string = "3")]
    Three,
    #[strum(to_string = "4")]
    Four,
    #[strum(to_string = "medium", serialize = "5")]
    Medium,
    #[strum(to_string = "6")]
    Six,
    #[strum(to_string = "hard", serialize = "7")]
    Hard,
    #[strum(to_string = "8")]
    Eight,
    #[strum(to_string = "9")]
    Nine,
    #[strum(to_string = "perfect", serialize = "10")]
    Perfect,
}

/// Each level's name in the records, and its rating from `cargo bench --bench tournament`.
const PLAYERS: [(&str, i32); 10] = [
    ("Computer (level 1)", 940),
    ("Computer (easy)", 1100),
    ("Computer (level 3)", 1170),
    ("Computer (level 4)", 1330),
    ("Computer (medium)", 1500),
    ("Computer (level 6)", 1670),
    ("Computer (hard)", 1840),
    ("Computer (level 8)", 2080),
    ("Computer (level 9)", 2340),
    ("Computer (perfect)", 2560),
];

impl Level {
    pub const NAMED: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Perfect];

    /// Every way to write one.
    pub fn words() -> Vec<String> {
        let numbers = Self::VARIANTS.iter().map(|level| level.number().to_string());
        numbers.chain(Self::NAMED.map(|level| level.to_string())).collect()
    }

    pub fn number(self) -> usize {
        self as usize + 1
    }

    /// Each level is a player of its own.
    pub fn player_name(self) -> &'static str {
        PLAYERS[self as usize].0
    }

    pub fn rating(self) -> i32 {
        PLAYERS[self as usize].1
    }

    /// The one above for a person who has won, and else the one below, as far as there is one.
    pub fn after(self, person_has_won: bool) -> Self {
        let place = (self as usize).saturating_add_signed(if person_has_won { 1 } else { -1 });
        Self::VARIANTS.get(place).copied().unwrap_or(self)
    }
}

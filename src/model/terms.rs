//! All that the players choose. It lasts from game to game, and across restarts.

use connect4::rules::Disc;
use connect4::rules::variant::{Rules, RulesError};
use strum::{Display, EnumString, VariantArray};

use super::{Choice, Level, Name, Seat, TimeControl};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum ThemeName {
    #[default]
    Dark,
    Light,
    Colorblind,
    #[strum(to_string = "colorblind-light")]
    ColorblindLight,
}

/// Who makes the first move of the next game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Starter {
    #[default]
    Alternate,
    /// After a draw, the turn to start passes.
    Loser,
    Red,
    Yellow,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Opening {
    #[default]
    Empty,
    /// A few discs that are proved a draw.
    Even,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Preset {
    Classic,
    Small,
    Large,
    FiveInARow,
    PopOut,
}

impl Preset {
    pub fn rules(self) -> Rules {
        let rules = match self {
            Self::Classic => Ok(Rules::CLASSIC),
            Self::Small => Rules::new(6, 5, 4),
            Self::Large => Rules::new(8, 7, 4),
            Self::FiveInARow => Rules::new(9, 6, 5),
            Self::PopOut => Ok(Rules::CLASSIC.with_pop_out(true)),
        };
        rules.unwrap_or_default()
    }

    pub fn of(rules: Rules) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|preset| preset.rules() == rules)
    }
}

/// Pairs are Red's, then Yellow's.
#[derive(Clone, Debug, PartialEq)]
pub struct Terms {
    /// `None` goes by the colour. Someone whose seat the computer has taken keeps their place here.
    pub people: [Option<Name>; 2],
    pub opponent: Option<Level>,
    pub computer_plays: Disc,
    pub starter: Starter,
    pub best_of: Option<u8>,
    pub clocks: Option<[TimeControl; 2]>,
    pub warned: [bool; 2],
    /// For each game.
    pub hint_limits: [Option<u8>; 2],
    pub opening: Opening,
    pub own_keys: bool,
    pub bell: bool,
    pub rules: Rules,
    pub theme: ThemeName,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum TermsError {
    #[error("both players would be called {0}. Give them different names")]
    SameName(Name),
    #[error(transparent)]
    Rules(#[from] RulesError),
}

impl Default for Terms {
    fn default() -> Self {
        Self {
            people: [None, None],
            opponent: None,
            computer_plays: Disc::Yellow,
            starter: Starter::default(),
            best_of: None,
            clocks: None,
            warned: [false; 2],
            hint_limits: [None; 2],
            opening: Opening::default(),
            own_keys: false,
            bell: false,
            rules: Rules::CLASSIC,
            theme: ThemeName::default(),
        }
    }
}

impl Terms {
    pub fn person(&self, player: Disc) -> Name {
        self.people[player.index()].clone().unwrap_or_else(|| player.into())
    }

    pub fn seats(&self) -> [Seat; 2] {
        Disc::ALL.map(|player| match self.opponent {
            Some(level) if player == self.computer_plays => Seat::Computer(level),
            _ => Seat::Person(self.person(player)),
        })
    }

    /// Against the computer, the person has all the keys.
    pub fn has_own_keys(&self) -> bool {
        self.own_keys && self.opponent.is_none()
    }

    /// The wins that decide the match.
    pub fn target(&self) -> Option<u32> {
        self.best_of.map(|games| u32::from(games) / 2 + 1)
    }

    /// The two change colours, and each takes their handicaps along.
    pub fn swap_colours(&mut self) {
        self.people.reverse();
        self.warned.reverse();
        self.hint_limits.reverse();
        self.clocks.iter_mut().for_each(|clocks| clocks.reverse());
        if self.opponent.is_some() {
            self.computer_plays = self.computer_plays.other();
        }
    }

    /// The terms after these choices, which are judged together.
    pub fn with(&self, choices: &[Choice]) -> Result<Self, TermsError> {
        let mut terms = self.clone();
        // To name someone for the other colour is to change places.
        let changes_colour = |choice: &Choice| {
            let Choice::Person(player, Some(name)) = choice else { return false };
            self.people[player.other().index()].as_ref().is_some_and(|other| other.is(name))
        };
        if choices.iter().any(changes_colour) {
            terms.swap_colours();
        }
        let mut size = [self.rules.columns(), self.rules.rows(), self.rules.connect()];
        let mut pop_out = self.rules.pop_out();
        for choice in choices {
            match *choice {
                Choice::Person(player, ref name) => {
                    let is_own = |name: &Name| name.as_str() != player.name();
                    terms.people[player.index()] = name.clone().filter(is_own);
                }
                Choice::Opponent(level) => terms.opponent = level,
                Choice::ComputerPlays(player) => terms.computer_plays = player,
                Choice::Starter(starter) => terms.starter = starter,
                Choice::BestOf(games) => terms.best_of = games,
                Choice::Clocks(clocks) => terms.clocks = clocks,
                Choice::Warned(warned) => terms.warned = warned,
                Choice::HintLimits(limits) => terms.hint_limits = limits,
                Choice::Opening(opening) => terms.opening = opening,
                Choice::OwnKeys(is_on) => terms.own_keys = is_on,
                Choice::Bell(is_on) => terms.bell = is_on,
                Choice::Board(rules) => {
                    (size, pop_out) =
                        ([rules.columns(), rules.rows(), rules.connect()], rules.pop_out());
                }
                Choice::Columns(count) => size[0] = count,
                Choice::Rows(count) => size[1] = count,
                Choice::Connect(count) => size[2] = count,
                Choice::PopOut(is_on) => pop_out = is_on,
                Choice::Theme(theme) => terms.theme = theme,
            }
        }
        terms.rules = Rules::new(size[0], size[1], size[2])?.with_pop_out(pop_out);
        let [red, yellow] = terms.seats().map(|seat| seat.name());
        if red.is(&yellow) || terms.person(Disc::Red).is(&terms.person(Disc::Yellow)) {
            return Err(TermsError::SameName(terms.person(terms.computer_plays.other())));
        }
        Ok(terms)
    }
}

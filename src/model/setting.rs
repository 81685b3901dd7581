//! The things that can be chosen, and their text. The options, the settings file and the saved
//! match all write them this way.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use connect4::rules::{ByColour, Disc, Rules};
use strum::{EnumString, VariantArray};

use super::clock::TimeControlError;
use super::{
    Level, Name, NameError, Opening, Preferences, Preset, Starter, Terms, ThemeName, TimeControl,
};
use crate::model::HeadStart;
use crate::support::display::listed;

const MAX_BEST_OF: u8 = 99;
const MAX_HINTS: u8 = 99;

const WARNED: [(&str, ByColour<bool>); 4] = [
    ("off", ByColour { red: false, yellow: false }),
    ("red", ByColour { red: true, yellow: false }),
    ("yellow", ByColour { red: false, yellow: true }),
    ("both", ByColour { red: true, yellow: true }),
];

/// Named as its option and its line in the settings file are.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, EnumString, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Setting {
    Red,
    Yellow,
    Vs,
    Computer,
    Starter,
    BestOf,
    Clock,
    Warn,
    Hints,
    Start,
    HeadStart,
    OwnKeys,
    Outcomes,
    Bell,
    Board,
    Columns,
    Rows,
    Connect,
    PopOut,
    Theme,
}

/// A setting with a value. It prints as [`Setting::parse`] reads it.
#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    Person(Disc, Option<Name>),
    Opponent(Option<Level>),
    /// The computer plays, and its level follows the results.
    AutoLevel,
    ComputerPlays(Disc),
    Starter(Starter),
    BestOf(Option<u8>),
    Clocks(Option<ByColour<TimeControl>>),
    Warned(ByColour<bool>),
    HintLimits(ByColour<Option<u8>>),
    Opening(Opening),
    /// For whom, and of how many discs. With no number, one that they have keeps its size.
    HeadStart(Option<Disc>, Option<usize>),
    OwnKeys(bool),
    Outcomes(bool),
    Bell(bool),
    Board(Rules),
    Columns(usize),
    Rows(usize),
    Connect(usize),
    PopOut(bool),
    Theme(ThemeName),
}

/// Each says what to write instead.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ChoiceError {
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Clock(#[from] TimeControlError),
    #[error("write {}", listed(.0.words(), "or"))]
    UnknownWord(Setting),
    #[error("write an odd number up to {MAX_BEST_OF}, or off")]
    BestOf,
    #[error("write 0 to {MAX_HINTS} or unlimited, or Red's and Yellow's as in 3/0")]
    HintLimit,
    #[error("write a number from {} to {}", .0.start(), .0.end())]
    OutOfRange(RangeInclusive<usize>),
}

impl Setting {
    /// These say who plays.
    pub const LINE_UP: [Self; 4] = [Self::Red, Self::Yellow, Self::Vs, Self::Computer];

    pub fn name_of(colour: Disc) -> Self {
        match colour {
            Disc::Red => Self::Red,
            Disc::Yellow => Self::Yellow,
        }
    }

    /// The words that it takes, if it takes only those.
    pub fn words(self) -> Vec<String> {
        fn all<T: VariantArray + Display>() -> Vec<String> {
            T::VARIANTS.iter().map(T::to_string).collect()
        }
        match self {
            Self::Vs => [Level::words(), vec!["auto".into(), "off".into()]].concat(),
            Self::HeadStart => vec!["red".into(), "yellow".into(), "off".into()],
            Self::Computer => vec!["red".into(), "yellow".into()],
            Self::Starter => all::<Starter>(),
            Self::Warn => WARNED.map(|(word, _)| word.into()).into(),
            Self::Start => all::<Opening>(),
            Self::OwnKeys | Self::Outcomes | Self::Bell | Self::PopOut => {
                vec!["true".into(), "false".into()]
            }
            Self::Board => all::<Preset>(),
            Self::Theme => all::<ThemeName>(),
            Self::Red | Self::Yellow | Self::BestOf | Self::Clock | Self::Hints => Vec::new(),
            Self::Columns | Self::Rows | Self::Connect => Vec::new(),
        }
    }

    pub fn parse(self, text: &str) -> Result<Choice, ChoiceError> {
        let word = &*text.trim().to_lowercase();
        let unknown = ChoiceError::UnknownWord(self);
        let is_off = switch(word) == Some(false);
        Ok(match self {
            Self::Red => Choice::Person(Disc::Red, name(text)?),
            Self::Yellow => Choice::Person(Disc::Yellow, name(text)?),
            Self::Vs if is_off => Choice::Opponent(None),
            Self::Vs if word == "auto" => Choice::AutoLevel,
            Self::HeadStart if is_off => Choice::HeadStart(None, None),
            Self::HeadStart => {
                let (helped, discs) = match word.split_once(':') {
                    Some((helped, discs)) => {
                        (helped, Some(number(discs, 0..=HeadStart::MAX_DISCS)? / 2 * 2))
                    }
                    None => (word, None),
                };
                Choice::HeadStart(Some(colour(helped).ok_or(unknown)?), discs)
            }
            Self::Vs => Choice::Opponent(Some(word.parse().or(Err(unknown))?)),
            Self::Computer => Choice::ComputerPlays(colour(word).ok_or(unknown)?),
            Self::Starter => Choice::Starter(word.parse().or(Err(unknown))?),
            Self::BestOf if is_off => Choice::BestOf(None),
            Self::BestOf => Choice::BestOf(Some(best_of(word)?)),
            Self::Clock if is_off => Choice::Clocks(None),
            Self::Clock => Choice::Clocks(Some(for_each_colour(word, TimeControl::from_str)?)),
            Self::Warn => Choice::Warned(warned(word).ok_or(unknown)?),
            Self::Hints => Choice::HintLimits(for_each_colour(word, hint_limit)?),
            Self::Start => Choice::Opening(word.parse().or(Err(unknown))?),
            Self::OwnKeys => Choice::OwnKeys(switch(word).ok_or(unknown)?),
            Self::Outcomes => Choice::Outcomes(switch(word).ok_or(unknown)?),
            Self::Bell => Choice::Bell(switch(word).ok_or(unknown)?),
            Self::Board => {
                let word = word.replace("popout", "pop-out").replace(' ', "-");
                Choice::Board(Preset::from_str(&word).or(Err(unknown))?.rules())
            }
            Self::Columns => Choice::Columns(number(word, Rules::COLUMNS)?),
            Self::Rows => Choice::Rows(number(word, Rules::ROWS)?),
            Self::Connect => Choice::Connect(number(word, Rules::CONNECT)?),
            Self::PopOut => Choice::PopOut(switch(word).ok_or(unknown)?),
            Self::Theme => {
                let word = word.replace("colour", "color").replace("color-", "color");
                Choice::Theme(word.parse().or(Err(unknown))?)
            }
        })
    }

    /// What holds when nobody has chosen.
    pub fn default_choice(self) -> Choice {
        let mut defaults = [Terms::default().choices(), Preferences::default().choices()].concat();
        defaults.retain(|choice| choice.setting() == self);
        // Only the board is not among them, since its four measures are.
        defaults.pop().unwrap_or(Choice::Board(Rules::CLASSIC))
    }
}

impl Choice {
    pub fn setting(&self) -> Setting {
        match self {
            Self::Person(colour, _) => Setting::name_of(*colour),
            Self::Opponent(_) | Self::AutoLevel => Setting::Vs,
            Self::HeadStart(..) => Setting::HeadStart,
            Self::ComputerPlays(_) => Setting::Computer,
            Self::Starter(_) => Setting::Starter,
            Self::BestOf(_) => Setting::BestOf,
            Self::Clocks(_) => Setting::Clock,
            Self::Warned(_) => Setting::Warn,
            Self::HintLimits(_) => Setting::Hints,
            Self::Opening(_) => Setting::Start,
            Self::OwnKeys(_) => Setting::OwnKeys,
            Self::Outcomes(_) => Setting::Outcomes,
            Self::Bell(_) => Setting::Bell,
            Self::Board(_) => Setting::Board,
            Self::Columns(_) => Setting::Columns,
            Self::Rows(_) => Setting::Rows,
            Self::Connect(_) => Setting::Connect,
            Self::PopOut(_) => Setting::PopOut,
            Self::Theme(_) => Setting::Theme,
        }
    }
}

impl Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Person(_, Some(name)) => name.fmt(f),
            Self::Person(_, None) => Ok(()),
            Self::AutoLevel => f.write_str("auto"),
            Self::HeadStart(Some(helped), discs) => {
                helped.name().to_lowercase().fmt(f)?;
                discs.map_or(Ok(()), |discs| write!(f, ":{discs}"))
            }
            Self::HeadStart(None, _)
            | Self::Opponent(None)
            | Self::BestOf(None)
            | Self::Clocks(None) => f.write_str("off"),
            Self::Opponent(Some(level)) => level.fmt(f),
            Self::ComputerPlays(colour) => colour.name().to_lowercase().fmt(f),
            Self::Starter(starter) => starter.fmt(f),
            Self::BestOf(Some(games)) => games.fmt(f),
            Self::Clocks(Some(clocks)) => write_for_each_colour(f, *clocks),
            Self::Warned(is_warned) => {
                let named = WARNED.iter().find(|(_, known)| known == is_warned);
                f.write_str(named.map_or("off", |(word, _)| word))
            }
            Self::HintLimits(limits) => {
                let text = |limit: Option<u8>| limit.map_or("unlimited".into(), |n| n.to_string());
                write_for_each_colour(f, limits.map(text))
            }
            Self::Opening(opening) => opening.fmt(f),
            Self::OwnKeys(is_on)
            | Self::Outcomes(is_on)
            | Self::Bell(is_on)
            | Self::PopOut(is_on) => is_on.fmt(f),
            Self::Board(rules) => match Preset::of(*rules) {
                Some(preset) => preset.fmt(f),
                None => rules.fmt(f),
            },
            Self::Columns(count) | Self::Rows(count) | Self::Connect(count) => count.fmt(f),
            Self::Theme(theme) => theme.fmt(f),
        }
    }
}

/// One value for both players, or Red's and Yellow's with a slash between them.
fn for_each_colour<T, E>(text: &str, parse: fn(&str) -> Result<T, E>) -> Result<ByColour<T>, E> {
    let (red, yellow) = text.split_once('/').unwrap_or((text, text));
    Ok(ByColour { red: parse(red.trim())?, yellow: parse(yellow.trim())? })
}

fn write_for_each_colour<T: Display + PartialEq>(
    f: &mut fmt::Formatter<'_>,
    ByColour { red, yellow }: ByColour<T>,
) -> fmt::Result {
    if red == yellow { write!(f, "{red}") } else { write!(f, "{red}/{yellow}") }
}

fn name(text: &str) -> Result<Option<Name>, NameError> {
    if text.is_empty() { Ok(None) } else { text.parse().map(Some) }
}

fn switch(word: &str) -> Option<bool> {
    match word {
        "on" | "true" | "yes" => Some(true),
        "off" | "false" | "no" => Some(false),
        _ => None,
    }
}

fn colour(word: &str) -> Option<Disc> {
    Disc::ALL.into_iter().find(|colour| colour.name().eq_ignore_ascii_case(word))
}

fn warned(word: &str) -> Option<ByColour<bool>> {
    match WARNED.iter().find(|(known, _)| *known == word) {
        Some(&(_, is_warned)) => Some(is_warned),
        None => switch(word).map(ByColour::both),
    }
}

fn best_of(word: &str) -> Result<u8, ChoiceError> {
    match word.parse() {
        Ok(games @ ..=MAX_BEST_OF) if games % 2 == 1 => Ok(games),
        _ => Err(ChoiceError::BestOf),
    }
}

fn hint_limit(word: &str) -> Result<Option<u8>, ChoiceError> {
    match word.parse() {
        Ok(limit @ ..=MAX_HINTS) => Ok(Some(limit)),
        _ if word == "unlimited" => Ok(None),
        _ => Err(ChoiceError::HintLimit),
    }
}

fn number(word: &str, range: RangeInclusive<usize>) -> Result<usize, ChoiceError> {
    match word.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(ChoiceError::OutOfRange(range)),
    }
}

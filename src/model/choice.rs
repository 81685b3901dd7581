//! One choice of the terms, and its text. The options, the settings and the saved match all write
//! it this way.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use connect4::rules::Disc;
use connect4::rules::variant::Rules;
use strum::{EnumString, VariantArray};

use super::{Level, Name, Opening, Preset, Starter, Terms, ThemeName, TimeControl};
use crate::support::display::listed;

const MAX_BEST_OF: u8 = 99;
const MAX_HINTS: u8 = 99;

/// Named as its option and its setting are.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, EnumString, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Term {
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
    OwnKeys,
    Bell,
    Board,
    Columns,
    Rows,
    Connect,
    PopOut,
    Theme,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    Person(Disc, Option<Name>),
    Opponent(Option<Level>),
    ComputerPlays(Disc),
    Starter(Starter),
    BestOf(Option<u8>),
    Clocks(Option<[TimeControl; 2]>),
    Warned([bool; 2]),
    HintLimits([Option<u8>; 2]),
    Opening(Opening),
    OwnKeys(bool),
    Bell(bool),
    Board(Rules),
    Columns(usize),
    Rows(usize),
    Connect(usize),
    PopOut(bool),
    Theme(ThemeName),
}

const WARNED: [(&str, [bool; 2]); 4] =
    [("off", [false; 2]), ("red", [true, false]), ("yellow", [false, true]), ("both", [true; 2])];

impl Term {
    /// The words that it takes, if it takes only those.
    pub fn words(self) -> Vec<String> {
        fn all<T: VariantArray + Display>() -> Vec<String> {
            T::VARIANTS.iter().map(T::to_string).collect()
        }
        match self {
            Self::Vs => [all::<Level>(), vec!["off".into()]].concat(),
            Self::Computer => vec!["red".into(), "yellow".into()],
            Self::Starter => all::<Starter>(),
            Self::Warn => WARNED.map(|(word, _)| word.into()).into(),
            Self::Start => all::<Opening>(),
            Self::OwnKeys | Self::Bell | Self::PopOut => vec!["true".into(), "false".into()],
            Self::Board => all::<Preset>(),
            Self::Theme => all::<ThemeName>(),
            Self::Red | Self::Yellow | Self::BestOf | Self::Clock | Self::Hints => Vec::new(),
            Self::Columns | Self::Rows | Self::Connect => Vec::new(),
        }
    }

    /// The error says what to write instead.
    pub fn parse(self, text: &str) -> Result<Choice, String> {
        let word = text.trim().to_lowercase();
        let is_off = matches!(&*word, "off" | "false" | "no");
        let switch = (is_off || matches!(&*word, "on" | "true" | "yes")).then_some(!is_off);
        let person = |player| {
            let name = Some(text).filter(|text| !text.is_empty()).map(str::parse).transpose();
            name.map(|name| Choice::Person(player, name)).map_err(|error| error.to_string())
        };
        let choice = match self {
            Self::Red => return person(Disc::Red),
            Self::Yellow => return person(Disc::Yellow),
            Self::BestOf => return unless(is_off, || best_of(&word)).map(Choice::BestOf),
            Self::Clock => {
                let one =
                    |text: &str| TimeControl::from_str(text).map_err(|error| error.to_string());
                return unless(is_off, || each(&word, one)).map(Choice::Clocks);
            }
            Self::Hints => return each(&word, hint_limit).map(Choice::HintLimits),
            Self::Columns => return number(&word, Rules::COLUMNS).map(Choice::Columns),
            Self::Rows => return number(&word, Rules::ROWS).map(Choice::Rows),
            Self::Connect => return number(&word, Rules::CONNECT).map(Choice::Connect),
            Self::Vs => unless(is_off, || word.parse()).ok().map(Choice::Opponent),
            Self::Computer => {
                let is_named = |colour: &Disc| colour.name().eq_ignore_ascii_case(&word);
                Disc::ALL.into_iter().find(is_named).map(Choice::ComputerPlays)
            }
            Self::Starter => word.parse().ok().map(Choice::Starter),
            Self::Warn => {
                let named =
                    WARNED.iter().find(|(name, _)| *name == word).map(|&(_, warned)| warned);
                named.or(switch.map(|is_on| [is_on; 2])).map(Choice::Warned)
            }
            Self::Start => word.parse().ok().map(Choice::Opening),
            Self::OwnKeys => switch.map(Choice::OwnKeys),
            Self::Bell => switch.map(Choice::Bell),
            Self::PopOut => switch.map(Choice::PopOut),
            Self::Board => {
                let word = word.replace("popout", "pop-out").replace(' ', "-");
                word.parse().ok().map(Preset::rules).map(Choice::Board)
            }
            Self::Theme => {
                let word = word.replace("colour", "color").replace("color-", "color");
                word.parse().ok().map(Choice::Theme)
            }
        };
        choice.ok_or_else(|| format!("write {}", listed(self.words(), "or")))
    }

    /// What these terms say, as [`Self::parse`] reads it. A preset is left to its four parts.
    pub fn text(self, terms: &Terms) -> Option<String> {
        fn or(value: Option<impl Display>, otherwise: &str) -> String {
            value.map_or_else(|| otherwise.into(), |value| value.to_string())
        }
        let both = |[red, yellow]: [String; 2]| {
            if red == yellow { red } else { format!("{red}/{yellow}") }
        };
        Some(match self {
            Self::Red => or(terms.people[0].as_ref(), ""),
            Self::Yellow => or(terms.people[1].as_ref(), ""),
            Self::Vs => or(terms.opponent, "off"),
            Self::Computer => terms.computer_plays.name().to_lowercase(),
            Self::Starter => terms.starter.to_string(),
            Self::BestOf => or(terms.best_of, "off"),
            Self::Clock => or(terms.clocks.map(|all| both(all.map(|one| one.to_string()))), "off"),
            Self::Warn => WARNED.iter().find(|(_, warned)| *warned == terms.warned)?.0.into(),
            Self::Hints => both(terms.hint_limits.map(|limit| or(limit, "unlimited"))),
            Self::Start => terms.opening.to_string(),
            Self::OwnKeys => terms.own_keys.to_string(),
            Self::Bell => terms.bell.to_string(),
            Self::Board => return None,
            Self::Columns => terms.rules.columns().to_string(),
            Self::Rows => terms.rules.rows().to_string(),
            Self::Connect => terms.rules.connect().to_string(),
            Self::PopOut => terms.rules.pop_out().to_string(),
            Self::Theme => terms.theme.to_string(),
        })
    }

    /// What holds when nobody has chosen.
    pub fn default_choice(self) -> Choice {
        let text = self.text(&Terms::default());
        text.and_then(|text| self.parse(&text).ok()).unwrap_or(Choice::Board(Rules::CLASSIC))
    }
}

fn unless<T, E>(is_off: bool, parse: impl FnOnce() -> Result<T, E>) -> Result<Option<T>, E> {
    (!is_off).then(parse).transpose()
}

/// One value for both players, or Red's and Yellow's with a slash between them.
fn each<T>(text: &str, parse: impl Fn(&str) -> Result<T, String>) -> Result<[T; 2], String> {
    let (red, yellow) = text.split_once('/').unwrap_or((text, text));
    Ok([parse(red.trim())?, parse(yellow.trim())?])
}

fn best_of(text: &str) -> Result<u8, String> {
    let games = text.parse().ok().filter(|games| games % 2 == 1 && *games <= MAX_BEST_OF);
    games.ok_or_else(|| format!("write an odd number up to {MAX_BEST_OF}, or off"))
}

fn hint_limit(text: &str) -> Result<Option<u8>, String> {
    let limit = || text.parse().ok().filter(|&limit| limit <= MAX_HINTS);
    let advice = || format!("write 0 to {MAX_HINTS} or unlimited, or Red's and Yellow's as in 3/0");
    unless(text == "unlimited", || limit().ok_or_else(advice))
}

fn number(text: &str, range: RangeInclusive<usize>) -> Result<usize, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("write a number from {} to {}", range.start(), range.end()))
}

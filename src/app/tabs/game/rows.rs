//! The rows of the set-up, and the values that the arrows turn them through.

use std::ops::RangeInclusive;

use connect4::rules::variant::Rules;
use connect4::rules::{ByColour, Disc};
use strum::VariantArray;

use crate::app::ring::{cycled, cycled_or_none};
use crate::model::{Choice, Level, Opening, Preset, Starter, Terms, TimeControl};

const CLOCKS: [&str; 8] = ["0.5+2", "1+0", "2+1", "3+2", "5+0", "5+3", "10+5", "15+10"];
const MATCH_LENGTHS: [u8; 6] = [1, 3, 5, 7, 9, 11];
const HINT_LIMITS: [u8; 5] = [0, 1, 2, 3, 5];
const WARNED: [[bool; 2]; 4] = [[false, false], [true, false], [false, true], [true, true]];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Row {
    Person(Disc),
    Colours,
    Opponent,
    Starter,
    BestOf,
    /// Red's is Yellow's too, until they are given different ones.
    Clock(Disc),
    Warnings,
    Hints(Disc),
    Opening,
    OwnKeys,
    Bell,
    Board,
    Columns,
    Rows,
    Connect,
    PopOut,
}

impl Row {
    pub const ALL: [Self; 19] = [
        Self::Person(Disc::Red),
        Self::Person(Disc::Yellow),
        Self::Colours,
        Self::Opponent,
        Self::Starter,
        Self::BestOf,
        Self::Clock(Disc::Red),
        Self::Clock(Disc::Yellow),
        Self::Warnings,
        Self::Hints(Disc::Red),
        Self::Hints(Disc::Yellow),
        Self::Opening,
        Self::OwnKeys,
        Self::Bell,
        Self::Board,
        Self::Columns,
        Self::Rows,
        Self::Connect,
        Self::PopOut,
    ];

    pub fn place(self) -> usize {
        Self::ALL.iter().position(|&row| row == self).unwrap_or(0)
    }

    /// The row's next value. `None` for the rows that need more than the terms to turn.
    pub(super) fn turned(self, terms: &Terms, by: isize) -> Option<Choice> {
        let rules = terms.rules;
        Some(match self {
            Self::Colours | Self::Bell => return None,
            Self::Person(player) if terms.computer_on(player).is_none() => return None,
            Self::Person(_) | Self::Opponent => {
                Choice::Opponent(cycled_or_none(Level::VARIANTS, &terms.opponent(), by))
            }
            Self::Starter => Choice::Starter(cycled(Starter::VARIANTS, &terms.starter, by)),
            Self::BestOf => Choice::BestOf(cycled_or_none(&MATCH_LENGTHS, &terms.best_of, by)),
            Self::Clock(player) => clock_choice(terms, player, next_clock(terms, player, by)),
            Self::Warnings => {
                let now = terms.seats.as_ref().map(|seat| seat.is_warned);
                Choice::Warned(cycled(&WARNED.map(ByColour::from), &now, by))
            }
            Self::Hints(player) => {
                let mut limits = terms.seats.as_ref().map(|seat| seat.hint_limit);
                limits[player] = cycled_or_none(&HINT_LIMITS, &limits[player], by);
                Choice::HintLimits(limits)
            }
            Self::Opening => Choice::Opening(cycled(Opening::VARIANTS, &terms.opening, by)),
            Self::OwnKeys => Choice::OwnKeys(!terms.own_keys),
            Self::Board => match Preset::of(rules) {
                Some(preset) => Choice::Board(cycled(Preset::VARIANTS, &preset, by).rules()),
                None => Choice::Board(Rules::CLASSIC),
            },
            Self::Columns => Choice::Columns(next_number(Rules::COLUMNS, rules.columns(), by)),
            Self::Rows => Choice::Rows(next_number(Rules::ROWS, rules.rows(), by)),
            Self::Connect => {
                let longest = rules.columns().max(rules.rows()).min(*Rules::CONNECT.end());
                Choice::Connect(next_number(*Rules::CONNECT.start()..=longest, rules.connect(), by))
            }
            Self::PopOut => Choice::PopOut(!rules.pop_out()),
        })
    }
}

/// Gives one player this clock. The other gets it too, unless they have one of their own.
pub(super) fn clock_choice(terms: &Terms, player: Disc, control: Option<TimeControl>) -> Choice {
    let Some(control) = control else { return Choice::Clocks(None) };
    let mut clocks = match terms.clocks {
        Some(clocks) if player == Disc::Yellow || clocks.red != clocks.yellow => clocks,
        _ => ByColour::both(control),
    };
    clocks[player] = control;
    Choice::Clocks(Some(clocks))
}

fn next_clock(terms: &Terms, player: Disc, by: isize) -> Option<TimeControl> {
    let controls: Vec<TimeControl> = CLOCKS.iter().filter_map(|text| text.parse().ok()).collect();
    match terms.clocks {
        // Turning Yellow's past its ends must not take Red's clock away.
        Some(clocks) if player == Disc::Yellow => Some(cycled(&controls, &clocks.yellow, by)),
        clocks => cycled_or_none(&controls, &clocks.map(|clocks| clocks[player]), by),
    }
}

fn next_number(range: RangeInclusive<usize>, now: usize, by: isize) -> usize {
    cycled(&range.collect::<Vec<_>>(), &now, by)
}

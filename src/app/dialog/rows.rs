//! The rows of the set-up, and the values that the arrows turn them through.

use std::ops::RangeInclusive;

use connect4::rules::{ByColour, Disc, Rules};
use strum::VariantArray;

use crate::app::cycle::{cycled, cycled_or_none};
use crate::model::{Choice, Handicap, Level, Opening, Starter, Terms, TimeControl};

const CLOCKS: [&str; 8] = ["0.5+2", "1+0", "2+1", "3+2", "5+0", "5+3", "10+5", "15+10"];
const MATCH_LENGTHS: [u8; 6] = [1, 3, 5, 7, 9, 11];
const HINT_LIMITS: [u8; 5] = [0, 1, 2, 3, 5];
const WARNED: [[bool; 2]; 4] = [[false, false], [true, false], [false, true], [true, true]];

/// One is in view at a time. Going down from its last row leads to the next.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum FormSection {
    Main,
    More,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Row {
    Person(Disc),
    Opponent,
    BestOf,
    Clock,
    Board,
    Columns,
    Rows,
    Connect,
    PopOut,
    EvenOut,

    Colours,
    Starter,
    Opening,
    OwnKeys,
    Outcomes,
    Bell,
    HeadStart,
    Warnings,
    Hints(Disc),
    OwnClock(Disc),
}

impl FormSection {
    pub fn rows(self, has_custom_board: bool, is_by_hand: bool) -> Vec<Row> {
        use Disc::{Red, Yellow};
        use Row::*;

        match self {
            Self::Main => {
                let mut rows = vec![Person(Red), Person(Yellow), Opponent, BestOf, Clock, Board];
                if has_custom_board {
                    rows.extend([Columns, Rows, Connect, PopOut]);
                }
                rows.push(EvenOut);
                if is_by_hand {
                    rows.extend([
                        HeadStart,
                        Warnings,
                        Hints(Red),
                        Hints(Yellow),
                        OwnClock(Red),
                        OwnClock(Yellow),
                    ]);
                }
                rows
            }
            Self::More => vec![Colours, Starter, Opening, OwnKeys, Outcomes, Bell],
        }
    }

    pub fn next(self) -> Option<Self> {
        Self::VARIANTS.get(self as usize + 1).copied()
    }
}

impl Row {
    pub fn section(self) -> FormSection {
        let holder =
            FormSection::VARIANTS.iter().find(|section| section.rows(true, true).contains(&self));
        holder.copied().unwrap_or(FormSection::Main)
    }

    /// What the row's next value chooses. It is empty for the rows that need more than the terms.
    pub(super) fn turned(self, terms: &Terms, by: isize) -> Vec<Choice> {
        let rules = terms.rules;
        let choice = match self {
            Self::Colours | Self::Bell | Self::Board | Self::EvenOut => return Vec::new(),
            Self::Person(player) if terms.computer_on(player).is_none() => return Vec::new(),
            Self::HeadStart => Choice::HeadStart(
                cycled_or_none(&Disc::ALL, &terms.head_start.map(|it| it.helped), by),
                None,
            ),
            Self::Person(_) | Self::Opponent => {
                Choice::Opponent(cycled_or_none(Level::VARIANTS, &terms.opponent, by))
            }
            Self::Starter => Choice::Starter(cycled(Starter::VARIANTS, &terms.starter, by)),
            Self::BestOf => Choice::BestOf(cycled_or_none(&MATCH_LENGTHS, &terms.best_of, by)),
            Self::Clock => {
                self.clock_choice(terms, cycled_or_none(&controls(), &terms.shorter_clock(), by))
            }
            Self::OwnClock(player) => {
                let own = terms.clocks.map(|clocks| clocks[player]);
                // Turning one past its ends must not take the other's away.
                let all: Vec<_> = controls().into_iter().map(Some).collect();
                self.clock_choice(terms, cycled(&all, &own, by))
            }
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
            Self::Outcomes => Choice::Outcomes(!terms.shows_outcomes),
            Self::Columns => Choice::Columns(next_number(Rules::COLUMNS, rules.columns(), by)),
            Self::Rows => Choice::Rows(next_number(Rules::ROWS, rules.rows(), by)),
            Self::Connect => {
                let longest = rules.columns().max(rules.rows()).min(*Rules::CONNECT.end());
                Choice::Connect(next_number(*Rules::CONNECT.start()..=longest, rules.connect(), by))
            }
            Self::PopOut => Choice::PopOut(!rules.pop_out()),
        };
        vec![choice]
    }

    /// One player's own clock leaves the other's alone. The clock of both keeps a named handicap.
    pub(super) fn clock_choice(self, terms: &Terms, control: Option<TimeControl>) -> Choice {
        let Some(control) = control else { return Choice::Clocks(None) };
        if let Self::OwnClock(player) = self
            && let Some(mut clocks) = terms.clocks
        {
            clocks[player] = control;
            return Choice::Clocks(Some(clocks));
        }
        Choice::Clocks(Some(Handicap::of(terms).unwrap_or(Handicap::Off).clocks(control)))
    }
}

fn controls() -> Vec<TimeControl> {
    CLOCKS.iter().filter_map(|text| text.parse().ok()).collect()
}

fn next_number(range: RangeInclusive<usize>, now: usize, by: isize) -> usize {
    cycled(&range.collect::<Vec<_>>(), &now, by)
}

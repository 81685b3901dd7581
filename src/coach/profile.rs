//! How one player is getting on, from the findings in their games.

use std::collections::BTreeMap;

use connect4::rules::{ByColour, Disc};
use jiff::ToSpan;
use jiff::civil::Date;

use super::threat::{can_win, loses_at_once, winning_moves};
use super::{Story, after};
use crate::model::{AllFindings, Findings, Finish, History, Lesson, PackedRecord, Player, careers};

/// The trend compares the older half of the latest games with the newer.
const GAMES_FOR_A_TREND: std::ops::RangeInclusive<usize> = 20..=100;
/// In standard errors. Chance alone gives so much in 1 case of 20.
const LEAST_CHANGE: f64 = 1.96;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    pub losses: BTreeMap<Finish, u32>,
    pub wins: BTreeMap<Finish, u32>,
    /// By their Monday. A game with no date is under `None`.
    pub weeks: BTreeMap<Option<Date>, Week>,
    /// The chances and the misses of each game, the oldest first.
    games: Vec<(u32, u32)>,
    /// The places in the history of the games that have no findings yet.
    pub unanalysed: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Week {
    pub games: u32,
    pub chances: u32,
    pub misses: u32,
    /// At its end.
    pub rating: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trend {
    NeedsGames(usize),
    FewerMisses,
    MoreMisses,
    Unclear,
}

/// It needs no search. A game whose moves are damaged has nothing to find.
pub fn findings(record: &PackedRecord) -> Findings {
    let mut found =
        Findings { finish: Finish::Unknown, chances: ByColour::both(0), misses: ByColour::both(0) };
    let Some(record) = record.replayed() else { return found };
    found.finish = Story::outline(&record).map_or(Finish::Unfinished, |story| story.finale.finish);
    let mut game = record.game.truncated(record.origin.known_from());
    for &step in &record.game.moves()[game.moves().len()..] {
        let mover = game.turn();
        let board = game.board();
        let must_block = can_win(&board, mover.other());
        if can_win(&board, mover) {
            found.chances[mover] += 1;
            found.misses[mover] += u32::from(winning_moves(&board, mover).all(|win| win != step));
        } else if must_block && game.legal_moves().any(|it| !loses_at_once(&game, it)) {
            found.chances[mover] += 1;
            found.misses[mover] += u32::from(loses_at_once(&game, step));
        }
        game = after(&game, step);
    }
    found
}

pub fn all_findings<'a>(records: impl IntoIterator<Item = &'a PackedRecord>) -> AllFindings {
    records.into_iter().map(|record| (record.findings_key(), findings(record))).collect()
}

fn monday_of(record: &PackedRecord) -> Option<Date> {
    let day = record.date?.date();
    day.checked_sub(day.weekday().to_monday_zero_offset().days()).ok()
}

impl Profile {
    pub fn of(player: &Player, history: &History, known: &AllFindings) -> Self {
        let mut profile = Self::default();
        careers(history, &mut |record, career| {
            if career.player.is(player) {
                profile.weeks.entry(monday_of(record)).or_default().rating = career.rating();
            }
        });
        for (place, record) in history.records.iter().enumerate().rev() {
            let Some((players, ending)) = record.result() else { continue };
            let Some(colour) = Disc::ALL.into_iter().find(|&it| players[it].is(player)) else {
                continue;
            };
            let week = profile.weeks.entry(monday_of(record)).or_default();
            week.games += 1;
            let Some(found) = known.get(&record.findings_key()) else {
                profile.unanalysed.push(place);
                continue;
            };
            week.chances += found.chances[colour];
            week.misses += found.misses[colour];
            profile.games.push((found.chances[colour], found.misses[colour]));
            if let Some(winner) = ending.winner() {
                let counts = if winner == colour { &mut profile.wins } else { &mut profile.losses };
                *counts.entry(found.finish).or_default() += 1;
            }
        }
        profile
    }

    /// The commonest way to lose that has a lesson. Of equals, the one that the course has first.
    pub fn weakness(&self) -> Option<(Finish, Lesson)> {
        let lessons = [
            (Finish::Unblocked, Lesson::WinOrBlock),
            (Finish::PlayedUnder, Lesson::UnderAThreat),
            (Finish::DoubleThreat, Lesson::DoubleThreat),
            (Finish::StackedThreat, Lesson::StackedThreat),
            (Finish::Zugzwang, Lesson::RunningOut),
        ];
        let suffered = lessons.into_iter().filter(|(finish, _)| self.losses.contains_key(finish));
        suffered.rev().max_by_key(|(finish, _)| self.losses[finish])
    }

    pub fn trend(&self) -> Trend {
        if self.games.len() < *GAMES_FOR_A_TREND.start() {
            return Trend::NeedsGames(GAMES_FOR_A_TREND.start() - self.games.len());
        }
        let latest = &self.games[self.games.len().saturating_sub(*GAMES_FOR_A_TREND.end())..];
        let chances =
            |games: &[(u32, u32)]| f64::from(games.iter().map(|game| game.0).sum::<u32>().max(1));
        let rate = |games: &[(u32, u32)]| {
            f64::from(games.iter().map(|game| game.1).sum::<u32>()) / chances(games)
        };
        let (older, newer) = latest.split_at(latest.len() / 2);
        let variance =
            rate(latest) * (1.0 - rate(latest)) * (1.0 / chances(older) + 1.0 / chances(newer));
        let change = rate(newer) - rate(older);
        if change.abs() <= LEAST_CHANGE * variance.sqrt() {
            Trend::Unclear
        } else if change < 0.0 {
            Trend::FewerMisses
        } else {
            Trend::MoreMisses
        }
    }
}

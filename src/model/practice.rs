//! What each player has done with puzzles, and what follows from it.

use std::ops::RangeInclusive;

use connect4::rules::Disc;
use connect4::rules::variant::{Game, Move};
use rustc_hash::FxHashMap;
use strum::{Display, EnumString, VariantArray};

use super::Name;

pub const LEVELS: RangeInclusive<u8> = 1..=5;
/// So many right in a row lead a level up, and so many missed a level down.
const RUN: i32 = 2;
/// A missed puzzle returns after this many others. Each further miss doubles that, up to 16 times.
const FIRST_INTERVAL: usize = 3;
/// How many tries at an idea show its trend.
const RECENT: usize = 20;

/// The named reason behind a puzzle's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Idea {
    Four,
    DoubleThreat,
    StackedThreat,
    Forcing,
    Plan,
}

impl Idea {
    /// The levels at which it occurs.
    pub fn levels(self) -> RangeInclusive<u8> {
        match self {
            Self::Four => 1..=2,
            Self::DoubleThreat | Self::StackedThreat => 2..=3,
            Self::Forcing => 3..=5,
            Self::Plan => 4..=5,
        }
    }
}

/// A classic position that may be a puzzle.
#[derive(Clone, Debug, PartialEq)]
pub struct Situation {
    pub game: Game,
    /// The player's mistake, if it is from a game of theirs.
    pub played: Option<Move>,
}

/// The same for all move orders, for either colour and for the mirror image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(u128);

impl Situation {
    pub fn mirrored(&self) -> Self {
        let across = |step: Move| Move::drop(self.game.rules().columns() - 1 - step.column());
        let mut game = self.game.truncated(0);
        self.game.moves().iter().for_each(|&step| _ = game.play(across(step)));
        Self { game, played: self.played.map(across) }
    }

    /// With the colours exchanged, if that gives this one the move.
    pub fn with_mover(&self, mover: Disc) -> Self {
        let first = self.game.first();
        let first = if self.game.turn() == mover { first } else { first.other() };
        let mut game = Game::new(self.game.rules(), first);
        self.game.moves().iter().for_each(|&step| _ = game.play(step));
        Self { game, played: self.played }
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let (board, mover) = (self.game.board(), self.game.turn());
        let number = |column: fn(usize) -> usize| {
            let digits = board.occupied().iter().map(|at| {
                let digit = 1 + u128::from(board.get(at) == Some(mover));
                digit << (2 * (6 * column(at.column()) + at.height()))
            });
            digits.sum::<u128>()
        };
        Fingerprint(number(|column| column).min(number(|column| 6 - column)))
    }
}

/// The first try at a puzzle that was put to a player.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub player: Name,
    pub situation: Situation,
    pub idea: Idea,
    pub level: u8,
    /// With no wrong move and no hint.
    pub solved: bool,
}

/// One line of the puzzles' file.
#[derive(Clone, Debug, PartialEq)]
pub enum Practice {
    Attempt(Attempt),
    Rename { from: Name, to: Name },
}

/// One player's attempts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Learner {
    /// The oldest first.
    attempts: Vec<Attempt>,
    /// For each puzzle, its latest attempt and how many there were.
    latest: FxHashMap<Fingerprint, (usize, u32)>,
    /// The level of the latest new, made-up puzzle, and the run of results there: misses negative.
    form: Option<(u8, i32)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Showing {
    pub idea: Idea,
    pub missed: usize,
    pub tried: usize,
    /// The later half of the recent tries against the earlier; `None` with fewer than four.
    pub trend: Option<std::cmp::Ordering>,
}

impl Learner {
    pub fn add(&mut self, attempt: Attempt) {
        let (index, tries) = self.latest.entry(attempt.situation.fingerprint()).or_default();
        (*index, *tries) = (self.attempts.len(), *tries + 1);
        if *tries == 1 && attempt.situation.played.is_none() {
            let step = if attempt.solved { 1 } else { -1 };
            let run = self.form.filter(|&(level, run)| level == attempt.level && run * step > 0);
            self.form = Some((attempt.level, run.map_or(0, |(_, run)| run) + step));
        }
        self.attempts.push(attempt);
    }

    pub fn level(&self) -> u8 {
        let (level, run) = self.form.unwrap_or((*LEVELS.start(), 0));
        let step = (run / RUN).signum() as i8;
        level.saturating_add_signed(step).clamp(*LEVELS.start(), *LEVELS.end())
    }

    pub fn has_tried(&self, situation: &Situation) -> bool {
        self.latest.contains_key(&situation.fingerprint())
    }

    /// The missed puzzles that are due after `ahead` more attempts, the longest due first.
    pub fn due(&self, ahead: usize) -> impl Iterator<Item = &Attempt> {
        let unsolved = self.latest.values().filter(|&&(index, _)| !self.attempts[index].solved);
        let mut due: Vec<_> = unsolved
            .map(|&(index, tries)| (index + (FIRST_INTERVAL << (tries - 1).min(4)), index))
            .filter(|&(after, _)| after < self.attempts.len() + ahead)
            .collect();
        due.sort_unstable();
        due.into_iter().map(|(_, index)| &self.attempts[index])
    }

    /// The ideas tried so far, with the greatest share of misses first.
    pub fn showings(&self) -> Vec<Showing> {
        let showing = |&idea: &Idea| {
            let own = self.attempts.iter().filter(|attempt| attempt.idea == idea);
            let results: Vec<_> = own.map(|attempt| attempt.solved).collect();
            let right = |results: &[bool]| results.iter().filter(|&&solved| solved).count();
            let (tried, half) = (results.len(), results.len().min(RECENT) / 2);
            let (earlier, later) = results[tried - 2 * half..].split_at(half);
            let trend = (half >= 2).then(|| right(later).cmp(&right(earlier)));
            (tried > 0).then(|| Showing { idea, missed: tried - right(&results), tried, trend })
        };
        let mut all: Vec<_> = Idea::VARIANTS.iter().filter_map(showing).collect();
        all.sort_by(|one, other| (other.missed * one.tried).cmp(&(one.missed * other.tried)));
        all
    }
}

/// Every player's, by identity.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    learners: FxHashMap<String, Learner>,
    nobody: Learner,
}

impl Progress {
    /// A renaming holds for the attempts before it.
    pub fn of(lines: Vec<Practice>) -> Self {
        let (mut today, mut attempts) = (FxHashMap::<String, Name>::default(), Vec::new());
        for line in lines.into_iter().rev() {
            let now_called = |name: Name| today.get(name.identity()).cloned().unwrap_or(name);
            match line {
                Practice::Attempt(attempt) => {
                    attempts.push(Attempt { player: now_called(attempt.player), ..attempt })
                }
                Practice::Rename { from, to } => {
                    let to = now_called(to);
                    today.insert(from.identity().into(), to);
                }
            }
        }
        let mut progress = Self::default();
        attempts.into_iter().rev().for_each(|attempt| progress.add(attempt));
        progress
    }

    pub fn add(&mut self, attempt: Attempt) {
        self.learners.entry(attempt.player.identity().into()).or_default().add(attempt);
    }

    pub fn learner(&self, player: &Name) -> &Learner {
        self.learners.get(player.identity()).unwrap_or(&self.nobody)
    }
}

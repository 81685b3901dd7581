//! What each player has done with puzzles, and what follows from it.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use strum::{Display, EnumString, VariantArray};

use super::history::LatestNames;
use super::{Fingerprint, Name, Situation};

pub const LEVELS: RangeInclusive<u8> = 1..=5;
/// So many right in a row lead a level up, and so many missed a level down.
const RUN: u32 = 2;
/// A missed puzzle returns after this many others. Each further miss doubles that, a few times.
const FIRST_INTERVAL: usize = 3;
const MAX_DOUBLINGS: u32 = 4;
/// How many tries at an idea show its trend.
const RECENT: usize = 20;
const MIN_TRIES_FOR_A_TREND: usize = 4;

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
    puzzles: FxHashMap<Fingerprint, Tries>,
    /// Only new, made-up puzzles count for it.
    run: Option<Run>,
}

/// How often one puzzle was tried.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Tries {
    count: u32,
    /// The place of the latest among the attempts.
    latest: usize,
}

/// The latest results, as far back as they are alike and at one level.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Run {
    level: u8,
    solved: bool,
    length: u32,
}

/// How a player has fared with one idea.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IdeaRecord {
    pub idea: Idea,
    pub missed: usize,
    pub tried: usize,
    /// The later half of the recent tries against the earlier, once there are enough.
    pub trend: Option<Ordering>,
}

impl Learner {
    fn add(&mut self, attempt: Attempt) {
        let tries = self.puzzles.entry(attempt.situation.fingerprint()).or_default();
        tries.count += 1;
        tries.latest = self.attempts.len();
        if tries.count == 1 && attempt.situation.played.is_none() {
            let so_far = match self.run {
                Some(run) if run.level == attempt.level && run.solved == attempt.solved => {
                    run.length
                }
                _ => 0,
            };
            self.run =
                Some(Run { level: attempt.level, solved: attempt.solved, length: so_far + 1 });
        }
        self.attempts.push(attempt);
    }

    pub fn level(&self) -> u8 {
        let level = match self.run {
            None => *LEVELS.start(),
            Some(run) if run.length < RUN => run.level,
            Some(run) if run.solved => run.level + 1,
            Some(run) => run.level - 1,
        };
        level.clamp(*LEVELS.start(), *LEVELS.end())
    }

    pub fn has_tried(&self, situation: &Situation) -> bool {
        self.puzzles.contains_key(&situation.fingerprint())
    }

    /// The missed puzzles that are due after `ahead` more attempts, the longest due first.
    pub fn due(&self, ahead: usize) -> impl Iterator<Item = &Attempt> {
        let mut due = Vec::new();
        for tries in self.puzzles.values() {
            let interval = FIRST_INTERVAL << (tries.count - 1).min(MAX_DOUBLINGS);
            let due_after = tries.latest + interval;
            if !self.attempts[tries.latest].solved && due_after < self.attempts.len() + ahead {
                due.push((due_after, tries.latest));
            }
        }
        due.sort_unstable();
        due.into_iter().map(|(_, latest)| &self.attempts[latest])
    }

    /// The ideas tried so far, with the greatest share of misses first.
    pub fn idea_records(&self) -> Vec<IdeaRecord> {
        let mut records: Vec<_> = Idea::VARIANTS.iter().map(|&idea| self.record_of(idea)).collect();
        records.retain(|record| record.tried > 0);
        records.sort_by(|one, other| (other.missed * one.tried).cmp(&(one.missed * other.tried)));
        records
    }

    fn record_of(&self, idea: Idea) -> IdeaRecord {
        let count_solved = |results: &[bool]| results.iter().filter(|&&solved| solved).count();
        let own = self.attempts.iter().filter(|attempt| attempt.idea == idea);
        let results: Vec<_> = own.map(|attempt| attempt.solved).collect();
        let tried = results.len();
        let mut trend = None;
        if tried >= MIN_TRIES_FOR_A_TREND {
            let half = tried.min(RECENT) / 2;
            let (earlier, later) = results[tried - 2 * half..].split_at(half);
            trend = Some(count_solved(later).cmp(&count_solved(earlier)));
        }
        IdeaRecord { idea, missed: tried - count_solved(&results), tried, trend }
    }
}

/// Every player's attempts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    by_identity: FxHashMap<String, Learner>,
    /// Stands for anyone who has tried no puzzle.
    newcomer: Learner,
}

impl Progress {
    /// A renaming holds for the attempts before it.
    pub fn of(lines: Vec<Practice>) -> Self {
        let mut names = LatestNames::default();
        let mut newest_first = Vec::new();
        for line in lines.into_iter().rev() {
            match line {
                Practice::Rename { from, to } => names.rename(&from, &to),
                Practice::Attempt(attempt) => {
                    newest_first.push(Attempt { player: names.today(&attempt.player), ..attempt });
                }
            }
        }
        let mut progress = Self::default();
        for attempt in newest_first.into_iter().rev() {
            progress.add(attempt);
        }
        progress
    }

    pub fn add(&mut self, attempt: Attempt) {
        self.by_identity.entry(attempt.player.identity().into()).or_default().add(attempt);
    }

    pub fn learner(&self, player: &Name) -> &Learner {
        self.by_identity.get(player.identity()).unwrap_or(&self.newcomer)
    }
}

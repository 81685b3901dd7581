//! What each player has done with puzzles and lessons, and what follows from it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use jiff::civil::Date;
use rustc_hash::FxHashMap;
use strum::{Display, EnumString, VariantArray};

use super::{Fingerprint, Lesson, LessonRecord, Name, Situation};

pub const LEVELS: RangeInclusive<u8> = 1..=5;
/// From these ratings on, the puzzles start at level 2, 3 and 4.
const LEVEL_RATINGS: [i32; 3] = [1250, 1650, 2000];
/// So many right in a row lead a level up, and so many missed a level down.
const RUN_UP: u32 = 3;
const RUN_DOWN: u32 = 2;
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
    fn lesson(self) -> Lesson {
        match self {
            Self::Four => Lesson::WinOrBlock,
            Self::DoubleThreat => Lesson::DoubleThreat,
            Self::StackedThreat => Lesson::StackedThreat,
            Self::Forcing => Lesson::Forcing,
            Self::Plan => Lesson::OnTop,
        }
    }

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
    /// `None` in a file of version 1.
    pub day: Option<Date>,
}

/// The first try at an exercise of the course.
#[derive(Clone, Debug, PartialEq)]
pub struct LessonAttempt {
    pub player: Name,
    pub lesson: Lesson,
    /// Among the lesson's exercises, from 0.
    pub place: usize,
    pub solved: bool,
    pub day: Date,
}

/// A first try, as the store keeps it.
#[derive(Clone, Debug, PartialEq)]
pub enum Practice {
    Attempt(Attempt),
    Lesson(LessonAttempt),
}

impl Practice {
    pub fn player(&self) -> &Name {
        match self {
            Self::Attempt(Attempt { player, .. }) | Self::Lesson(LessonAttempt { player, .. }) => {
                player
            }
        }
    }

    pub fn player_mut(&mut self) -> &mut Name {
        match self {
            Self::Attempt(Attempt { player, .. }) | Self::Lesson(LessonAttempt { player, .. }) => {
                player
            }
        }
    }
}

/// One player's attempts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Learner {
    /// The oldest first.
    attempts: Vec<Attempt>,
    puzzles: FxHashMap<Fingerprint, Tries>,
    /// Only new, made-up puzzles add to it. A miss at any other puzzle ends a run of right ones,
    /// unless that has earned the next level already.
    run: Option<Streak>,
    lessons: BTreeMap<Lesson, LessonRecord>,
    /// Those with a puzzle or an exercise.
    days: BTreeSet<Date>,
    /// Unless a puzzle has come since.
    latest_lesson: Option<Lesson>,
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
struct Streak {
    level: u8,
    solved: bool,
    length: u32,
}

/// How a player has fared with one idea.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IdeaRecord {
    pub idea: Idea,
    pub solved: usize,
    pub tried: usize,
    /// The latest try was right, and the later half of the recent ones beats the earlier.
    pub is_improving: bool,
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
                Some(Streak { level: attempt.level, solved: attempt.solved, length: so_far + 1 });
        } else if let Some(run) = &mut self.run
            && run.solved
            && !attempt.solved
            && run.length < RUN_UP
        {
            run.length = 0;
        }
        self.days.extend(attempt.day);
        self.attempts.push(attempt);
        self.latest_lesson = None;
    }

    /// The lesson that they broke off, if that is the last thing they did.
    pub fn begun_lesson(&self) -> Option<Lesson> {
        self.latest_lesson.filter(|&lesson| !self.lesson(lesson).begun.is_empty())
    }

    /// Before their first puzzle, it goes by their rating.
    pub fn level(&self, rating: Option<i32>) -> u8 {
        let level = match self.run {
            None => 1 + LEVEL_RATINGS.iter().filter(|&&least| rating >= Some(least)).count() as u8,
            Some(run) if run.solved && run.length >= RUN_UP => run.level + 1,
            Some(run) if !run.solved && run.length >= RUN_DOWN => run.level - 1,
            Some(run) => run.level,
        };
        level.clamp(*LEVELS.start(), *LEVELS.end())
    }

    pub fn is_new(&self) -> bool {
        self.attempts.is_empty() && self.lessons.is_empty()
    }

    pub fn lesson(&self, lesson: Lesson) -> LessonRecord {
        self.lessons.get(&lesson).cloned().unwrap_or_default()
    }

    /// The first that is not finished, or else the one on the idea that is missed most.
    pub fn next_lesson(&self) -> Option<Lesson> {
        let unfinished =
            Lesson::VARIANTS.iter().find(|&&lesson| self.lesson(lesson).best.is_none());
        let weakest = self.idea_records().into_iter().find(|record| record.solved < record.tried);
        unfinished.copied().or(weakest.map(|record| record.idea.lesson()))
    }

    /// Whether each of that day's puzzles was solved, in order.
    pub fn results_on(&self, day: Date) -> Vec<bool> {
        self.attempts.iter().filter(|it| it.day == Some(day)).map(|it| it.solved).collect()
    }

    pub fn solved_in_all(&self) -> usize {
        self.attempts.iter().filter(|attempt| attempt.solved).count()
    }

    /// Up to this day.
    pub fn days_in_a_row(&self, today: Date) -> usize {
        let backwards = std::iter::successors(Some(today), |day| day.yesterday().ok());
        backwards.take_while(|day| self.days.contains(day)).count()
    }

    /// Of those that were tried on this day, the latest that is improving.
    pub fn improved_idea(&self, today: Date) -> Option<Idea> {
        let latest_first = self.attempts.iter().rev().take_while(|it| it.day == Some(today));
        latest_first.map(|attempt| attempt.idea).find(|&idea| self.record_of(idea).is_improving)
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
        records.sort_by(|one, other| (one.solved * other.tried).cmp(&(other.solved * one.tried)));
        records
    }

    fn record_of(&self, idea: Idea) -> IdeaRecord {
        let count_solved = |results: &[bool]| results.iter().filter(|&&solved| solved).count();
        let own = self.attempts.iter().filter(|attempt| attempt.idea == idea);
        let results: Vec<_> = own.map(|attempt| attempt.solved).collect();
        let tried = results.len();
        let mut is_improving = false;
        if tried >= MIN_TRIES_FOR_A_TREND && results[tried - 1] {
            let half = tried.min(RECENT) / 2;
            let (earlier, later) = results[tried - 2 * half..].split_at(half);
            is_improving = count_solved(later) > count_solved(earlier);
        }
        IdeaRecord { idea, solved: count_solved(&results), tried, is_improving }
    }
}

/// Every player's attempts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    by_identity: FxHashMap<String, Learner>,
    /// Stands for anyone who has tried no puzzle.
    newcomer: Learner,
    /// Who practised last.
    pub latest: Option<Name>,
}

impl Progress {
    /// The oldest first.
    pub fn of(lines: Vec<Practice>) -> Self {
        let mut progress = Self::default();
        for line in lines {
            progress.add(line);
        }
        progress
    }

    pub fn add(&mut self, line: Practice) {
        self.latest = Some(line.player().clone());
        match line {
            Practice::Attempt(attempt) => self.learner_mut(&attempt.player).add(attempt),
            Practice::Lesson(LessonAttempt { player, lesson, place, solved, day }) => {
                let learner = self.learner_mut(&player);
                learner.lessons.entry(lesson).or_default().add(place, solved);
                learner.days.insert(day);
                learner.latest_lesson = Some(lesson);
            }
        }
    }

    fn learner_mut(&mut self, player: &Name) -> &mut Learner {
        self.by_identity.entry(player.identity().into()).or_default()
    }

    pub fn learner(&self, player: &Name) -> &Learner {
        self.by_identity.get(player.identity()).unwrap_or(&self.newcomer)
    }
}

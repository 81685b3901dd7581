//! Keeps puzzles ready, so that nobody waits for the next one.

use connect4::rules::{Disc, Rules};
use rustc_hash::FxHashSet;

use crate::app::Job;
use crate::coach::{Puzzle, PuzzleFilter};
use crate::model::{Fingerprint, Idea, Learner, Name, PackedRecord, Situation};

/// Mining rests once this many of the player's own puzzles are ready.
const ENOUGH: usize = 3;
/// The first puzzle waits for so many of the player's games to be mined, and no more.
const FIRST_LOOK: usize = 4;
/// Mining also rests once this many are mined, even if all of them are still too hard.
const MAX_HELD_BACK: usize = 30;
const MAX_LEVELS_ABOVE: u8 = 1;

/// Made-up puzzles, for whoever needs one.
#[derive(Default)]
pub struct SparePuzzles(Vec<Puzzle>);

impl SparePuzzles {
    fn find(&self, filter: PuzzleFilter) -> Option<usize> {
        self.0.iter().position(|puzzle| filter.is_met_by(puzzle))
    }

    pub fn take(&mut self, filter: PuzzleFilter) -> Option<Puzzle> {
        Some(self.0.remove(self.find(filter)?))
    }

    pub fn add(&mut self, puzzle: Puzzle) {
        self.0.push(puzzle);
    }

    /// `None` if such a puzzle is ready.
    pub fn job(&self, filter: PuzzleFilter, seed: u64) -> Option<Job> {
        if self.find(filter).is_some() { None } else { Some(Job::MakePuzzle { filter, seed }) }
    }
}

/// One player's own puzzles: those that return, and those mined from their games. It holds a place
/// in the history, so it must be made anew when that is read again.
#[derive(Default)]
pub struct OwnPuzzles {
    returning: Vec<Puzzle>,
    /// From the newest game first.
    mined: Vec<Puzzle>,
    /// The record of the history that is to be mined next.
    next_record: usize,
    games_mined: usize,
    /// Put aside for now: skipped, or no puzzle after all.
    passed: FxHashSet<Fingerprint>,
}

/// Whose puzzles are wanted, and of which idea.
#[derive(Clone, Copy)]
pub struct LearnerContext<'a> {
    pub name: &'a Name,
    pub learner: &'a Learner,
    pub idea: Option<Idea>,
    pub records: &'a [PackedRecord],
}

impl LearnerContext<'_> {
    /// One that is too hard waits until they have climbed.
    fn wants(&self, idea: Idea, level: u8) -> bool {
        self.idea.is_none_or(|wanted| wanted == idea)
            && level <= self.learner.level(None) + MAX_LEVELS_ABOVE
    }

    /// `None` unless it is a classic game of theirs.
    fn colour_in(&self, record: &PackedRecord) -> Option<Disc> {
        let colour = record.colour_of(self.name)?;
        if record.game.rules == Rules::CLASSIC && record.replayed().is_some() {
            Some(colour)
        } else {
            None
        }
    }
}

pub enum Pick {
    Returning(Puzzle),
    Mined(Puzzle),
    /// One of the player's own is about to be ready.
    Wait,
    Nothing,
}

impl OwnPuzzles {
    fn due<'a>(
        &self,
        context: LearnerContext<'a>,
        ahead: usize,
    ) -> impl Iterator<Item = &'a Situation> {
        let due = context
            .learner
            .due(ahead)
            .filter(move |attempt| context.wants(attempt.idea, attempt.level));
        due.map(|attempt| &attempt.situation).filter(|it| !self.passed.contains(&it.fingerprint()))
    }

    fn ready(&self, situation: &Situation) -> Option<usize> {
        let wanted = situation.fingerprint();
        self.returning.iter().position(|puzzle| puzzle.situation.fingerprint() == wanted)
    }

    pub fn pick(&mut self, context: LearnerContext) -> Pick {
        let due = self.due(context, 0).next();
        if let Some(due) = due {
            return match self.ready(due) {
                Some(index) => Pick::Returning(self.returning.remove(index)),
                None => Pick::Wait,
            };
        }
        if let Some(index) =
            self.mined.iter().position(|puzzle| context.wants(puzzle.idea, puzzle.level))
        {
            return Pick::Mined(self.mined.remove(index));
        }
        let has_games_to_mine = self.next_record < context.records.len();
        if has_games_to_mine && self.games_mined < FIRST_LOOK && self.mined.len() < MAX_HELD_BACK {
            Pick::Wait
        } else {
            Pick::Nothing
        }
    }

    pub fn pass(&mut self, situation: &Situation) {
        self.passed.insert(situation.fingerprint());
    }

    /// Moves on to a game of the player's.
    pub fn skip_foreign_games(&mut self, context: LearnerContext) {
        while let Some(record) = context.records.get(self.next_record)
            && context.colour_in(record).is_none()
        {
            self.next_record += 1;
        }
    }

    /// For the puzzle that is due now, and the one that is due after the next attempt.
    pub fn recall_job(&self, context: LearnerContext, seed: u64) -> Option<Job> {
        let situation = self.due(context, 1).take(2).find(|due| self.ready(due).is_none())?.clone();
        Some(Job::RecallPuzzle { situation, seed })
    }

    pub fn mining_job(&self, context: LearnerContext, seed: u64) -> Option<Job> {
        if self.mined.iter().filter(|puzzle| context.wants(puzzle.idea, puzzle.level)).count()
            >= ENOUGH
            || self.mined.len() >= MAX_HELD_BACK
        {
            return None;
        }
        let record = context.records.get(self.next_record)?;
        let player = context.colour_in(record)?;
        Some(Job::MinePuzzles { record: Box::new(record.replayed()?), player, seed })
    }

    pub fn take_recalled(&mut self, situation: &Situation, puzzle: Option<Puzzle>) {
        match puzzle {
            Some(puzzle) => self.returning.push(puzzle),
            None => self.pass(situation),
        }
    }

    /// `in_view` is the puzzle on the board, which has no attempt yet.
    pub fn take_mined(&mut self, found: Vec<Puzzle>, learner: &Learner, in_view: Option<&Puzzle>) {
        self.next_record += 1;
        self.games_mined += 1;
        for puzzle in found {
            let mark = puzzle.situation.fingerprint();
            let is_at_hand =
                self.mined.iter().chain(in_view).any(|other| other.situation.fingerprint() == mark);
            if !is_at_hand && !self.passed.contains(&mark) && !learner.has_tried(&puzzle.situation)
            {
                self.mined.push(puzzle);
            }
        }
    }
}

//! Keeps puzzles ready, so that nobody waits for the next one.

use connect4::rules::Disc;
use connect4::rules::variant::Rules;
use rustc_hash::FxHashSet;

use crate::app::Job;
use crate::coach::{Puzzle, Wish};
use crate::model::{Fingerprint, Idea, Learner, Name, Record, Situation};

/// Mining rests once this many of the player's own puzzles are ready.
const ENOUGH: usize = 3;
/// The first puzzle waits for so many of the player's games to be mined, and no more.
const FIRST_LOOK: usize = 4;

/// Made-up puzzles, for whoever needs one.
#[derive(Default)]
pub struct Spares(Vec<Puzzle>);

impl Spares {
    fn find(&self, wish: Wish) -> Option<usize> {
        self.0.iter().position(|puzzle| wish.is_met_by(puzzle))
    }

    pub fn take(&mut self, wish: Wish) -> Option<Puzzle> {
        Some(self.0.remove(self.find(wish)?))
    }

    pub fn add(&mut self, puzzle: Puzzle) {
        self.0.push(puzzle);
    }

    pub fn job(&self, wish: Wish, seed: u64) -> Option<Job> {
        self.find(wish).is_none().then_some(Job::Generate { wish, seed })
    }
}

/// One player's own puzzles: those that return, and those mined from their games.
#[derive(Default)]
pub struct Shelf {
    returning: Vec<Puzzle>,
    /// From the newest game first.
    mined: Vec<Puzzle>,
    /// The record of the history that is to be mined next.
    cursor: usize,
    games_mined: usize,
    /// Put aside for now: skipped, or no puzzle after all.
    passed: FxHashSet<Fingerprint>,
}

/// Whose puzzles are wanted, and of which idea.
#[derive(Clone, Copy)]
pub struct Pupil<'a> {
    pub name: &'a Name,
    pub learner: &'a Learner,
    pub idea: Option<Idea>,
    pub records: &'a [Record],
}

impl Pupil<'_> {
    fn wants(&self, idea: Idea) -> bool {
        self.idea.is_none_or(|wanted| wanted == idea)
    }

    fn colour_in(&self, record: &Record) -> Option<Disc> {
        let is_own = |player: &Disc| record.players[player.index()].is(self.name);
        Disc::ALL.into_iter().find(is_own).filter(|_| record.game.rules() == Rules::CLASSIC)
    }
}

pub enum Pick {
    Returning(Puzzle),
    Mined(Puzzle),
    /// One of the player's own is about to be ready.
    Wait,
    Nothing,
}

impl Shelf {
    fn due<'a>(&self, pupil: Pupil<'a>, ahead: usize) -> impl Iterator<Item = &'a Situation> {
        let due = pupil.learner.due(ahead).filter(move |attempt| pupil.wants(attempt.idea));
        due.map(|attempt| &attempt.situation).filter(|it| !self.passed.contains(&it.fingerprint()))
    }

    fn ready(&self, situation: &Situation) -> Option<usize> {
        let wanted = situation.fingerprint();
        self.returning.iter().position(|puzzle| puzzle.situation.fingerprint() == wanted)
    }

    pub fn pick(&mut self, pupil: Pupil) -> Pick {
        let due = self.due(pupil, 0).next();
        if let Some(due) = due {
            let ready = self.ready(due).map(|index| self.returning.remove(index));
            return ready.map_or(Pick::Wait, Pick::Returning);
        }
        match self.mined.iter().position(|puzzle| pupil.wants(puzzle.idea)) {
            Some(index) => Pick::Mined(self.mined.remove(index)),
            None if self.games_mined < FIRST_LOOK && self.cursor < pupil.records.len() => {
                Pick::Wait
            }
            None => Pick::Nothing,
        }
    }

    pub fn pass(&mut self, situation: &Situation) {
        self.passed.insert(situation.fingerprint());
    }

    /// Moves on to a game of the player's.
    pub fn skip_foreign_games(&mut self, pupil: Pupil) {
        let rest = pupil.records.iter().skip(self.cursor);
        self.cursor += rest.take_while(|record| pupil.colour_in(record).is_none()).count();
    }

    /// For the puzzle that is due now, and the one that is due after the next attempt.
    pub fn recall_job(&self, pupil: Pupil, seed: u64) -> Option<Job> {
        let situation = self.due(pupil, 1).take(2).find(|due| self.ready(due).is_none())?.clone();
        Some(Job::Recall { situation, seed })
    }

    pub fn mining_job(&self, pupil: Pupil, seed: u64) -> Option<Job> {
        let ready = self.mined.iter().filter(|puzzle| pupil.wants(puzzle.idea)).count();
        let record = pupil.records.get(self.cursor).filter(|_| ready < ENOUGH)?;
        Some(Job::Mine { player: pupil.colour_in(record)?, record: record.clone().into(), seed })
    }

    pub fn take_recalled(&mut self, situation: &Situation, puzzle: Option<Puzzle>) {
        match puzzle {
            Some(puzzle) => self.returning.push(puzzle),
            None => self.pass(situation),
        }
    }

    /// `in_view` is the puzzle on the board, which has no attempt yet.
    pub fn take_mined(
        &mut self,
        puzzles: Vec<Puzzle>,
        learner: &Learner,
        in_view: Option<&Puzzle>,
    ) {
        (self.cursor, self.games_mined) = (self.cursor + 1, self.games_mined + 1);
        for puzzle in puzzles {
            let mark = puzzle.situation.fingerprint();
            let mut known = self.mined.iter().chain(in_view);
            if !learner.has_tried(&puzzle.situation)
                && !self.passed.contains(&mark)
                && known.all(|other| other.situation.fingerprint() != mark)
            {
                self.mined.push(puzzle);
            }
        }
    }
}

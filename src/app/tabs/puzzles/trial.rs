//! One puzzle on the board.

use std::collections::VecDeque;

use connect4::rules::variant::{Game, Move};

use crate::app::{Aim, Job};
use crate::coach::{Assessment, Puzzle};

pub struct Trial {
    pub puzzle: Puzzle,
    /// The player has missed it before.
    pub is_repeat: bool,
    pub game: Game,
    pub aim: Aim,
    pub help: Help,
    /// A right move in `game`.
    pub answer: Move,
    pub end: Option<End>,
    /// Whether the first try was right, without help. Later tries are only practice.
    pub result: Option<bool>,
    /// The first is being judged.
    waiting: VecDeque<Move>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Help {
    None,
    Idea,
    Square,
}

#[derive(Clone, PartialEq)]
pub enum End {
    /// The game's last move got this.
    Ruled(Assessment),
    AnswerShown,
}

impl Trial {
    pub(super) fn new(puzzle: Puzzle, is_repeat: bool) -> Self {
        let game = puzzle.situation.game.clone();
        let (aim, answer) = (Aim::centre(game.rules()), puzzle.solution.step);
        let (help, end, result, waiting) = (Help::None, None, None, VecDeque::new());
        Self { puzzle, is_repeat, game, aim, help, answer, end, result, waiting }
    }

    pub fn is_wrong(&self) -> bool {
        matches!(self.end, Some(End::Ruled(Assessment::Wrong { .. })))
    }

    pub fn has_begun(&self) -> bool {
        self.game != self.puzzle.situation.game
    }

    /// The move that waits for its ruling.
    pub fn pending(&self) -> Option<Move> {
        self.waiting.front().copied()
    }

    pub(super) fn restart(&mut self) {
        *self = Self { result: self.result, ..Self::new(self.puzzle.clone(), self.is_repeat) };
    }

    pub(super) fn take(&mut self, step: Move) {
        if self.waiting.len() < self.game.board().empty().len() {
            self.waiting.push_back(step);
        }
    }

    /// Drops a waiting move that cannot be played, and those behind it. Returns why.
    pub(super) fn refuse_illegal(&mut self) -> Option<String> {
        let error = self.game.after(self.pending()?).err()?;
        self.waiting.clear();
        Some(error.to_string())
    }

    pub(super) fn give_hint(&mut self) {
        self.help = if self.help == Help::None { Help::Idea } else { Help::Square };
        if self.help == Help::Square {
            self.aim.column = self.answer.column();
        }
    }

    pub(super) fn finish(&mut self, end: End) {
        self.waiting.clear();
        self.end = Some(end);
        let is_right = !self.is_wrong() && self.end != Some(End::AnswerShown);
        self.result.get_or_insert(is_right && self.help == Help::None);
    }

    pub(super) fn job(&self) -> Option<Job> {
        Some(Job::Rule { game: self.game.clone(), step: self.pending()?, goal: self.puzzle.goal })
    }

    pub(super) fn take_assessment(&mut self, assessment: Assessment) {
        self.waiting.pop_front().into_iter().for_each(|step| _ = self.game.play(step));
        match assessment {
            Assessment::GoesOn { reply, next } => {
                let _ = self.game.play(reply);
                (self.answer, self.help) = (next, self.help.min(Help::Idea));
            }
            last => self.finish(End::Ruled(last)),
        }
    }
}

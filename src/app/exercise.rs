//! A position that a person plays on from, against an examiner: a drill, the guess in a story, or a
//! try in a review.

use connect4::rules::{Disc, Game, Move};

use super::aim::AimCommand;
use super::move_queue::MoveQueue;
use super::{Aim, Analysis, Gesture, Job};
use crate::app::Output;

/// Judges the person's moves, and plays the other side.
pub trait Examiner {
    /// The ways in which the exercise can end.
    type End;

    /// It is asked whenever the person cannot move: after their move, and once the game is over.
    fn respond(&mut self, game: &Game, analysis: &Analysis) -> Response<Self::End>;
}

pub enum Response<End> {
    /// It is asked again once the solver has done this.
    Needs(Job),
    Replies(Move),
    Ends(End),
}

/// `game` always begins with the moves of `start`, in which the person is to move.
pub struct Exercise<E: Examiner> {
    pub examiner: E,
    pub aim: Aim,
    start: Game,
    game: Game,
    queue: MoveQueue,
    job: Option<Job>,
    end: Option<E::End>,
}

impl<E: Examiner> Exercise<E> {
    pub(super) fn new(start: Game, examiner: E) -> Self {
        Self {
            examiner,
            aim: Aim::at_open_column(&start),
            game: start.clone(),
            start,
            queue: MoveQueue::default(),
            job: None,
            end: None,
        }
    }

    pub fn player(&self) -> Disc {
        self.start.turn()
    }

    pub fn start(&self) -> &Game {
        &self.start
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Both sides' moves since the start.
    pub fn moves(&self) -> &[Move] {
        &self.game.moves()[self.start.moves().len()..]
    }

    pub fn end(&self) -> Option<&E::End> {
        self.end.as_ref()
    }

    pub fn is_players_turn(&self) -> bool {
        self.end.is_none() && self.game.next_player() == Some(self.player())
    }

    /// What the examiner waits for.
    pub(super) fn job(&self) -> Option<Job> {
        self.job.clone()
    }

    /// A move that it makes is played by [`Self::advance`], in its turn.
    pub(super) fn steer(&mut self, command: AimCommand, gesture: &Gesture) {
        if let Some(step) = self.aim.apply(command, gesture, self.game.rules())
            && self.end.is_none()
        {
            self.queue.push(step);
        }
    }

    /// Plays on as far as is known. A move that fails takes those behind it along.
    pub(super) fn advance(&mut self, analysis: &Analysis, out: &mut Output) {
        self.job = None;
        while let Some(step) = self.next_move(analysis) {
            if let Err(error) = self.game.play(step) {
                self.queue.clear();
                return out.tell(error);
            }
        }
    }

    fn next_move(&mut self, analysis: &Analysis) -> Option<Move> {
        if self.end.is_some() {
            return None;
        }
        if self.is_players_turn() {
            return self.queue.take_first();
        }
        match self.examiner.respond(&self.game, analysis) {
            Response::Replies(step) => return Some(step),
            Response::Needs(job) => self.job = Some(job),
            Response::Ends(end) => self.finish(end),
        }
        None
    }

    pub(super) fn finish(&mut self, end: E::End) {
        self.queue.clear();
        self.end = Some(end);
    }

    /// Back to the person's last turn. Returns whether there was one.
    pub(super) fn take_back(&mut self) -> bool {
        self.queue.clear();
        self.end = None;
        if self.moves().is_empty() {
            return false;
        }
        self.game.undo();
        if self.game.turn() != self.player() {
            self.game.undo();
        }
        true
    }
}

//! The solver's thread. It starts with the first job.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Sender};
use std::thread;

use connect4::solver::{Cancel, SolveError};

use super::inbox::Outbox;
use crate::app::{Action, Job, Reply, Tag};
use crate::coach::{self, Engine, Puzzle};

type Perform = fn(&Job, &mut Engine, &dyn Fn(Reply)) -> Result<(), SolveError>;

pub struct Worker {
    replies: Outbox,
    jobs: Option<Sender<(Tag, Job, Cancel)>>,
    cancel: Cancel,
    perform: Perform,
}

impl Worker {
    pub fn new(replies: Outbox) -> Self {
        Self { replies, jobs: None, cancel: Cancel::new(), perform }
    }

    pub fn cancel(&self) {
        self.cancel.cancel();
    }

    pub fn start(&mut self, tag: Tag, job: Job) {
        std::mem::take(&mut self.cancel).cancel();
        let sent = self.jobs.take().map_or_else(|| self.spawn(), Ok).and_then(|jobs| {
            jobs.send((tag, job, self.cancel.clone()))
                .map_err(|_| io::Error::other("its thread is gone"))?;
            Ok(jobs)
        });
        match sent {
            Ok(jobs) => self.jobs = Some(jobs),
            Err(error) => self.replies.send(Action::Solver(tag, Reply::Failed(error.to_string()))),
        }
    }

    fn spawn(&self) -> io::Result<Sender<(Tag, Job, Cancel)>> {
        let (sender, jobs) = mpsc::channel();
        let (replies, perform) = (self.replies.clone(), self.perform);
        thread::Builder::new().name("solver".into()).spawn(move || {
            let mut engine = Engine::default();
            for (tag, job, cancel) in jobs {
                engine.cancel = cancel;
                let send = |reply| replies.send(Action::Solver(tag, reply));
                match panic::catch_unwind(AssertUnwindSafe(|| perform(&job, &mut engine, &send))) {
                    Ok(Ok(()) | Err(SolveError::Cancelled)) => {}
                    Ok(Err(error)) => send(Reply::Failed(error.to_string())),
                    Err(_) => {
                        engine = Engine::default();
                        send(Reply::Failed("an internal error".into()));
                    }
                }
            }
        })?;
        Ok(sender)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.cancel();
    }
}

pub fn perform(job: &Job, engine: &mut Engine, send: &dyn Fn(Reply)) -> Result<(), SolveError> {
    let reply = match job {
        Job::Scores(game) => {
            return engine
                .report_scores(game, |step, evaluation| send(Reply::Evaluation(step, evaluation)))
                .map(drop);
        }
        Job::Explain(game) => Some(Reply::Explanation(coach::explain(game, engine)?)),
        Job::Hint(game) => coach::hint(game, engine)?.map(Reply::Hint),
        Job::Move { game, level, seed } => {
            coach::choose_move(game, *level, *seed, engine)?.map(Reply::Move)
        }
        Job::Generate { wish, seed } => {
            Some(Reply::Puzzles(vec![Puzzle::generate(*wish, *seed, engine)?]))
        }
        Job::Recall { situation, seed } => {
            Some(Reply::Puzzles(Vec::from_iter(Puzzle::recall(situation, *seed, engine)?)))
        }
        Job::Mine { record, player, seed } => {
            Some(Reply::Puzzles(Puzzle::mine(record, *player, *seed, engine)?))
        }
        Job::Rule { game, step, goal } => {
            Some(Reply::Assessment(coach::assess(game, *step, *goal, engine)?))
        }
        Job::Opening { empty, seed } => {
            Some(Reply::Opening(coach::even_opening(empty, *seed, engine)?))
        }
    };
    send(reply.unwrap_or(Reply::Failed("the game is over".into())));
    Ok(())
}

#[cfg(test)]
mod tests {
    use connect4::rules::Disc;
    use connect4::rules::variant::{Game, Rules};

    use super::*;
    use crate::runtime::inbox::{Inbox, Message};

    #[test]
    fn a_job_that_panics_is_reported_and_the_next_one_is_served() {
        let mut inbox = Inbox::new().unwrap();
        let mut worker = Worker::new(inbox.outbox.clone());
        worker.perform = |job, engine, send| match job {
            Job::Scores(game) if game.first() == Disc::Yellow => panic!("on purpose"),
            _ => perform(job, engine, send),
        };
        let mut ask = |tag, first| {
            worker.start(Tag(tag), Job::Scores(Game::new(Rules::CLASSIC, first)));
            loop {
                if let Some(Message::Action(action)) = inbox.next(None) {
                    break action;
                }
            }
        };
        assert!(matches!(ask(1, Disc::Yellow), Action::Solver(Tag(1), Reply::Failed(_))));
        assert!(matches!(ask(2, Disc::Red), Action::Solver(Tag(2), Reply::Evaluation(..))));
    }
}

//! The solver's thread.

use std::io;
use std::panic::{self, AssertUnwindSafe};

use connect4::solver::Cancel;

use super::inbox::Outbox;
use super::worker::Worker;
use crate::app::{Action, Job, JobFailure, Reply, Tag};
use crate::coach::Engine;

type Run = fn(Job, &mut Engine, &dyn Fn(Reply)) -> Result<(), JobFailure>;

/// Every job but the latest has been cancelled. Nobody waits for the thread at the end.
pub struct SolverThread {
    worker: Worker<(Tag, Job, Cancel), ()>,
    cancel: Cancel,
}

impl SolverThread {
    pub fn new(replies: Outbox) -> Self {
        Self::running(Job::run, replies)
    }

    fn running(run: Run, replies: Outbox) -> Self {
        let worker = Worker::new("solver", move |jobs| {
            let mut engine = Engine::default();
            for (tag, job, cancel) in jobs {
                engine.cancel = cancel;
                let send = |reply| replies.send(Action::JobReply(tag, Box::new(reply)));
                match panic::catch_unwind(AssertUnwindSafe(|| run(job, &mut engine, &send))) {
                    Ok(Ok(()) | Err(JobFailure::Cancelled)) => {}
                    Ok(Err(failure)) => replies.send(Action::JobFailed(tag, failure)),
                    Err(_) => {
                        engine = Engine::default();
                        replies.send(Action::JobFailed(tag, JobFailure::Panic));
                    }
                }
            }
        });
        Self { worker, cancel: Cancel::new() }
    }

    pub fn cancel(&self) {
        self.cancel.cancel();
    }

    pub fn start(&mut self, tag: Tag, job: Job) -> io::Result<()> {
        self.cancel();
        self.cancel = Cancel::new();
        self.worker.send((tag, job, self.cancel.clone())).map_err(|(_, error)| error)
    }
}

#[cfg(test)]
mod tests {
    use connect4::rules::Disc;
    use connect4::rules::Game;

    use super::*;
    use crate::runtime::inbox::{Inbox, Message};

    #[test]
    fn a_job_that_panics_is_reported_and_the_next_one_is_served() {
        let mut inbox = Inbox::new().unwrap();
        let run: Run = |job, engine, send| match job {
            Job::ScoreMoves(ref game) if game.first() == Disc::Yellow => {
                panic!("on purpose")
            }
            _ => job.run(engine, send),
        };
        let mut solver = SolverThread::running(run, inbox.outbox.clone());
        let mut ask = |tag, first| {
            solver.start(Tag(tag), Job::ScoreMoves(Game::new(first))).unwrap();
            loop {
                if let Some(Message::Action(action)) = inbox.next(None) {
                    break action;
                }
            }
        };
        assert_eq!(ask(1, Disc::Yellow), Action::JobFailed(Tag(1), JobFailure::Panic));
        assert!(matches!(ask(2, Disc::Red), Action::JobReply(Tag(2), _)));
    }
}

//! The solver's thread. It starts with the first job.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Sender};
use std::thread;

use connect4::solver::{Cancel, SolveError, Solver};

use super::inbox::Outbox;
use crate::app::{Action, Job, Reply, Tag};
use crate::coach;

type Perform = fn(&Job, &mut Solver, &Cancel, &dyn Fn(Reply)) -> Result<(), SolveError>;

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
            let mut solver = Solver::default();
            for (tag, job, cancel) in jobs {
                let send = |reply| replies.send(Action::Solver(tag, reply));
                match panic::catch_unwind(AssertUnwindSafe(|| {
                    perform(&job, &mut solver, &cancel, &send)
                })) {
                    Ok(Ok(()) | Err(SolveError::Cancelled)) => {}
                    Ok(Err(error)) => send(Reply::Failed(error.to_string())),
                    Err(_) => {
                        solver = Solver::default();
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

pub fn perform(
    job: &Job,
    solver: &mut Solver,
    cancel: &Cancel,
    send: &dyn Fn(Reply),
) -> Result<(), SolveError> {
    match job {
        Job::Columns(game) => solver
            .columns(game, cancel, |column, score| send(Reply::Column(column, score)))
            .map(drop),
        Job::Move { game, level, seed } => {
            coach::choose_move(game, *level, *seed, solver, cancel)?
                .map(Reply::Move)
                .into_iter()
                .for_each(send);
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use connect4::rules::{Disc, Game};

    use super::*;
    use crate::terminal::inbox::{Inbox, Message};

    #[test]
    fn a_job_that_panics_is_reported_and_the_next_one_is_served() {
        let mut inbox = Inbox::new().unwrap();
        let mut worker = Worker::new(inbox.outbox.clone());
        worker.perform = |job, solver, cancel, send| match job {
            Job::Columns(game) if game.first() == Disc::Yellow => panic!("on purpose"),
            _ => perform(job, solver, cancel, send),
        };
        let mut ask = |tag, first| {
            worker.start(Tag(tag), Job::Columns(Game::new(first)));
            loop {
                if let Some(Message::Action(action)) = inbox.next(None) {
                    break action;
                }
            }
        };
        assert!(matches!(ask(1, Disc::Yellow), Action::Solver(Tag(1), Reply::Failed(_))));
        assert!(matches!(ask(2, Disc::Red), Action::Solver(Tag(2), Reply::Column(..))));
    }
}

//! The work for the solver's thread. Each job's type names the type of its reply.

use connect4::rules::{Disc, Game, Move};
use connect4::solver::SolveError;

use super::Effect;
use crate::coach::{
    self, Assessment, Engine, Evaluation, Explanation, Hint, MoveGoal, Puzzle, PuzzleFilter, Story,
    Task,
};
use crate::model::{AllFindings, HeadStart, Lesson, Level, PackedRecord, Record, Situation};

pub trait Job {
    type Reply;

    /// Unless it fails, it sends one reply, or one for each part of the work.
    fn run(&self, engine: &mut Engine, send: impl Fn(Self::Reply)) -> Result<(), JobFailure>;
}

/// Lists the jobs, and makes the two enums in which they and their replies cross threads.
macro_rules! jobs {
    ($($job:ident),*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum AnyJob {
            $($job($job),)*
        }

        /// A reply, with the job that it answers.
        #[derive(Clone, Debug, PartialEq)]
        pub enum AnyReply {
            $($job($job, <$job as Job>::Reply),)*
        }

        $(impl From<$job> for AnyJob {
            fn from(job: $job) -> Self {
                Self::$job(job)
            }
        })*

        impl AnyJob {
            pub fn run(&self, engine: &mut Engine, send: &dyn Fn(AnyReply)) -> Result<(), JobFailure> {
                match self {
                    $(Self::$job(job) => job.run(engine, |it| send(AnyReply::$job(job.clone(), it))),)*
                }
            }
        }
    };
}

jobs!(
    AnalyseGames,
    ScoreMoves,
    Explain,
    TellStory,
    FindHint,
    ChooseMove,
    FindOpening,
    MakePuzzle,
    MakeTask,
    RecallPuzzle,
    MinePuzzles,
    AssessMove
);

#[derive(Clone, Debug, PartialEq)]
pub struct AnalyseGames(pub Vec<PackedRecord>);

impl Job for AnalyseGames {
    type Reply = AllFindings;

    fn run(&self, _: &mut Engine, send: impl Fn(Self::Reply)) -> Result<(), JobFailure> {
        send(
            self.0.iter().map(|record| (record.findings_key(), coach::findings(record))).collect(),
        );
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ScoreMoves(pub Game);

impl Job for ScoreMoves {
    /// One for each move, as soon as it is known.
    type Reply = (Move, Evaluation);

    fn run(&self, engine: &mut Engine, send: impl Fn(Self::Reply)) -> Result<(), JobFailure> {
        engine.report_scores(&self.0, |step, evaluation| send((step, evaluation)))?;
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Explain(pub Game);

impl Job for Explain {
    type Reply = Explanation;

    fn run(&self, engine: &mut Engine, send: impl Fn(Self::Reply)) -> Result<(), JobFailure> {
        send(coach::explain(&self.0, engine)?);
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TellStory(pub Box<Record>);

impl Job for TellStory {
    type Reply = Box<Story>;

    fn run(&self, engine: &mut Engine, send: impl Fn(Self::Reply)) -> Result<(), JobFailure> {
        send(Box::new(Story::of(&self.0, engine)?.ok_or(JobFailure::Cancelled)?));
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct FindHint(pub Game);

impl Job for FindHint {
    /// A provisional one may come first.
    type Reply = Hint;

    fn run(&self, engine: &mut Engine, send: impl Fn(Self::Reply)) -> Result<(), JobFailure> {
        if let Some(provisional) = coach::first_hint(&self.0, engine)? {
            send(provisional);
        }
        send(coach::hint(&self.0, engine)?.ok_or(JobFailure::GameOver)?);
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChooseMove {
    pub game: Game,
    pub level: Level,
    pub seed: u64,
}

impl Job for ChooseMove {
    type Reply = Move;

    fn run(&self, engine: &mut Engine, send: impl Fn(Self::Reply)) -> Result<(), JobFailure> {
        let step = coach::choose_move(&self.game, self.level, self.seed, engine)?;
        send(step.ok_or(JobFailure::GameOver)?);
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct FindOpening {
    pub empty: Game,
    /// With none, an even one is wanted.
    pub head_start: Option<HeadStart>,
    pub seed: u64,
}

impl Job for FindOpening {
    /// `None` if none could be proved.
    type Reply = Option<Game>;

    fn run(&self, engine: &mut Engine, send: impl Fn(Self::Reply)) -> Result<(), JobFailure> {
        send(match self.head_start {
            Some(start) => coach::head_start(&self.empty, start, self.seed, engine)?,
            None => coach::even_opening(&self.empty, self.seed, engine)?,
        });
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct MakePuzzle {
    pub filter: PuzzleFilter,
    pub seed: u64,
}

impl Job for MakePuzzle {
    type Reply = Puzzle;

    fn run(&self, engine: &mut Engine, send: impl Fn(Self::Reply)) -> Result<(), JobFailure> {
        send(Puzzle::generate(self.filter, self.seed, engine)?);
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct MakeTask {
    pub lesson: Lesson,
    pub place: usize,
    pub seed: u64,
}

impl Job for MakeTask {
    type Reply = Task;

    fn run(&self, engine: &mut Engine, send: impl Fn(Self::Reply)) -> Result<(), JobFailure> {
        send(Task::generate(self.lesson, self.place, self.seed, engine)?);
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct RecallPuzzle {
    pub situation: Situation,
    pub seed: u64,
}

impl Job for RecallPuzzle {
    /// `None` if the situation is no puzzle after all.
    type Reply = Option<Puzzle>;

    fn run(&self, engine: &mut Engine, send: impl Fn(Self::Reply)) -> Result<(), JobFailure> {
        send(Puzzle::recall(&self.situation, self.seed, engine)?);
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct MinePuzzles {
    pub record: Box<Record>,
    pub player: Disc,
    pub seed: u64,
}

impl Job for MinePuzzles {
    type Reply = Vec<Puzzle>;

    fn run(&self, engine: &mut Engine, send: impl Fn(Self::Reply)) -> Result<(), JobFailure> {
        send(Puzzle::mine(&self.record, self.player, self.seed, engine)?);
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct AssessMove {
    pub game: Game,
    pub step: Move,
    pub challenge: MoveGoal,
}

impl Job for AssessMove {
    type Reply = Assessment;

    fn run(&self, engine: &mut Engine, send: impl Fn(Self::Reply)) -> Result<(), JobFailure> {
        send(coach::assess(&self.game, self.step, self.challenge, engine)?);
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum JobFailure {
    Cancelled,
    GameOver,
    Panic,
    /// In the words of the solver, or of the system.
    Error(String),
}

impl From<SolveError> for JobFailure {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Cancelled => Self::Cancelled,
            other => Self::Error(other.to_string()),
        }
    }
}

/// Tells the replies to one job from those to an earlier one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tag(pub u64);

/// The one job that the solver has been given. Replies to any other are stale.
#[derive(Default)]
pub struct SolverState {
    tag: Tag,
    job: Option<AnyJob>,
    /// The job is not tried again until something else has been wanted.
    has_failed: bool,
}

impl SolverState {
    pub fn is_busy(&self) -> bool {
        self.job.is_some() && !self.has_failed
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub(super) fn is_idle(&self) -> bool {
        self.job.is_none()
    }

    pub(super) fn is_current(&self, tag: Tag) -> bool {
        tag == self.tag
    }

    /// Returns the job that has failed, unless it is stale.
    pub(super) fn fail(&mut self, tag: Tag) -> Option<AnyJob> {
        if !self.is_current(tag) {
            return None;
        }
        self.has_failed = true;
        self.job.clone()
    }

    /// Makes `wanted` the current job, and returns what it takes to tell the solver.
    pub(super) fn pursue(&mut self, wanted: Option<AnyJob>) -> Option<Effect> {
        if wanted == self.job {
            return None;
        }
        self.tag.0 += 1;
        self.job = wanted.clone();
        self.has_failed = false;
        match wanted {
            Some(job) => Some(Effect::Solve(self.tag, job)),
            None => Some(Effect::CancelSolving),
        }
    }
}

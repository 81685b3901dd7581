//! The work for the solver's thread. A reply carries what is needed to file it.

use connect4::rules::{Disc, Game, Move};
use connect4::solver::SolveError;

use super::Effect;
use crate::coach::{
    self, Assessment, Engine, Evaluation, Explanation, Hint, MoveGoal, Puzzle, PuzzleFilter, Story,
    Task,
};
use crate::model::{AllFindings, HeadStart, Lesson, Level, PackedRecord, Record, Situation};

#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    AnalyseGames(Vec<PackedRecord>),
    ScoreMoves(Game),
    Explain(Game),
    TellStory(Box<Record>),
    FindHint(Game),
    ChooseMove { game: Game, level: Level, seed: u64 },
    FindEvenOpening { empty: Game, seed: u64 },
    FindHeadStart { empty: Game, start: HeadStart, max_discs: usize, seed: u64 },
    MakePuzzle { filter: PuzzleFilter, seed: u64 },
    MakeTask { lesson: Lesson, place: usize, seed: u64 },
    RecallPuzzle { situation: Situation, seed: u64 },
    MinePuzzles { record: Box<Record>, player: Disc, seed: u64 },
    AssessMove(TriedMove),
}

#[derive(Clone, Debug, PartialEq)]
pub struct TriedMove {
    pub game: Game,
    pub step: Move,
    pub challenge: MoveGoal,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Findings(AllFindings),
    /// One for each move, as soon as it is known.
    Score(Game, Move, Evaluation),
    Explanation(Game, Explanation),
    Story(Box<Story>),
    /// A provisional one may come first.
    Hint(Hint),
    Move(Move),
    /// `None` if none could be proved.
    Opening(Option<Game>),
    Puzzle(Puzzle),
    Task(Task),
    /// `None` if the situation is no puzzle after all.
    Recalled(Situation, Option<Puzzle>),
    Mined(Vec<Puzzle>),
    Assessment(TriedMove, Assessment),
}

impl Job {
    /// Unless it fails, it sends one reply, or one for each part of the work.
    pub fn run(self, engine: &mut Engine, send: &dyn Fn(Reply)) -> Result<(), JobFailure> {
        let last = match self {
            Self::AnalyseGames(records) => Reply::Findings(coach::all_findings(&records)),
            Self::ScoreMoves(game) => {
                engine
                    .report_scores(&game, |step, it| send(Reply::Score(game.clone(), step, it)))?;
                return Ok(());
            }
            Self::Explain(game) => Reply::Explanation(game.clone(), coach::explain(&game, engine)?),
            Self::TellStory(record) => {
                Reply::Story(Box::new(Story::of(&record, engine)?.ok_or(JobFailure::Cancelled)?))
            }
            Self::FindHint(game) => {
                if let Some(provisional) = coach::first_hint(&game, engine)? {
                    send(Reply::Hint(provisional));
                }
                Reply::Hint(coach::hint(&game, engine)?.ok_or(JobFailure::GameOver)?)
            }
            Self::ChooseMove { game, level, seed } => {
                let step = coach::choose_move(&game, level, seed, engine)?;
                Reply::Move(step.ok_or(JobFailure::GameOver)?)
            }
            Self::FindHeadStart { empty, start, max_discs, seed } => {
                Reply::Opening(coach::head_start(&empty, start, max_discs, seed, engine)?)
            }
            Self::FindEvenOpening { empty, seed } => {
                Reply::Opening(coach::even_opening(&empty, seed, engine)?)
            }
            Self::MakePuzzle { filter, seed } => {
                Reply::Puzzle(Puzzle::generate(filter, seed, engine)?)
            }
            Self::MakeTask { lesson, place, seed } => {
                Reply::Task(Task::generate(lesson, place, seed, engine)?)
            }
            Self::RecallPuzzle { situation, seed } => {
                let puzzle = Puzzle::recall(&situation, seed, engine)?;
                Reply::Recalled(situation, puzzle)
            }
            Self::MinePuzzles { record, player, seed } => {
                Reply::Mined(Puzzle::mine(&record, player, seed, engine)?)
            }
            Self::AssessMove(tried) => {
                let assessment = coach::assess(&tried.game, tried.step, tried.challenge, engine)?;
                Reply::Assessment(tried, assessment)
            }
        };
        send(last);
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum JobFailure {
    #[error("it was cancelled")]
    Cancelled,
    #[error("the game is over")]
    GameOver,
    #[error("an internal error")]
    Panic,
    /// In the words of the solver, or of the system.
    #[error("{0}")]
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
    job: Option<Job>,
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
    pub(super) fn fail(&mut self, tag: Tag) -> Option<Job> {
        if !self.is_current(tag) {
            return None;
        }
        self.has_failed = true;
        self.job.clone()
    }

    /// Makes `wanted` the current job, and returns what it takes to tell the solver.
    pub(super) fn pursue(&mut self, wanted: Option<Job>) -> Option<Effect> {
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

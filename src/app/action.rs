//! What goes into the app, and what comes out.

use connect4::checkerboard::View;
use connect4::rules::Disc;
use connect4::rules::variant::{Game, Move};

use super::{Tab, Viewport};
use crate::coach::{Assessment, Evaluation, Explanation, Goal, Hint, Puzzle, Wish};
use crate::keymap::{CommandName, Key};
use crate::model::{
    Event, History, Level, Match, OwnGallery, Palette, Pattern, PatternFormat, Practice, Progress,
    Record, Situation, Work,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Gesture(Gesture),
    Resize(Viewport),
    /// Only time has passed.
    Tick,
    Quit,
    Solver(Tag, Reply),
    HistoryLoaded(History),
    ProgressLoaded(Progress),
    PatternsLoaded(Option<Work>, OwnGallery),
    Exported(Export, ExportResult),
    Tell(String),
    Warn(String),
}

/// Something that a person does.
#[derive(Clone, Debug, PartialEq)]
pub enum Gesture {
    Key(Key),
    /// A key that is being held down.
    Repeat(Key),
    /// A command by its name, as from the key bar.
    Command(CommandName),
    Paste(String),
    Point(Target),
    Click(Target),
    /// Lines down.
    Wheel(isize),
}

/// What the mouse can point at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Tab(Tab),
    Command(CommandName),
    Move(Move),
    Card(Disc),
    /// An answer, or a row of the list in front.
    Item(usize),
    /// An arrow that turns the value of a row.
    Turn {
        row: usize,
        by: isize,
    },
    /// A step of the checkerboard's recipe.
    Step(usize),
    /// The position after this many moves of the reviewed game.
    Ply(usize),
    /// A move of the review's tree.
    Node(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Save(Box<Match>),
    Record(Box<Event>),
    LoadHistory,
    Practise(Box<Practice>),
    LoadProgress,
    /// The reply comes before the next gesture.
    LoadPatterns,
    SaveWork(Work),
    KeepPattern(Pattern),
    Export(Export),
    /// Replaces whatever the solver is doing.
    Solve(Tag, Job),
    CancelSolving,
    Signal(Signal),
    Quit,
}

/// What only the terminal can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Signal {
    Copy(String),
    Bell,
}

/// Tells the replies to one job from those to an earlier one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tag(pub u64);

#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    Scores(Game),
    Explain(Game),
    Hint(Game),
    Move { game: Game, level: Level, seed: u64 },
    Opening { empty: Game, seed: u64 },
    Generate { wish: Wish, seed: u64 },
    Recall { situation: Situation, seed: u64 },
    Mine { record: Box<Record>, player: Disc, seed: u64 },
    Rule { game: Game, step: Move, goal: Goal },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Evaluation(Move, Evaluation),
    Explanation(Explanation),
    Hint(Hint),
    Move(Move),
    /// `None` if no draw could be proved.
    Opening(Option<Game>),
    Puzzles(Vec<Puzzle>),
    Assessment(Assessment),
    Failed(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Export {
    pub path: String,
    pub view: View,
    pub format: PatternFormat,
    pub palette: Palette,
    pub overwrite: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExportResult {
    Saved,
    Exists,
    Failed(String),
}

impl ExportResult {
    pub fn warning(&self, Export { path, .. }: &Export) -> Option<String> {
        match self {
            Self::Saved => None,
            Self::Exists => Some(format!("Not saved: {path} already exists.")),
            Self::Failed(cause) => Some(format!("Could not save {path}: {cause}")),
        }
    }
}

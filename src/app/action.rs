//! What goes into the app, and what comes out.

use std::sync::Arc;

use connect4::checkerboard::Checkerboard;
use connect4::rules::{Column, Game};
use connect4::solver::Score;

use super::Tab;
use crate::level::Level;
use crate::store::{History, Match, Record};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// What a key asks for.
    Command(Command),
    Type(char),
    Paste(String),
    Hover(Column),
    ShowTab(Tab),
    Resize(Viewport),
    /// Only time has passed.
    Tick,
    Solver(Tag, Reply),
    HistoryLoaded(History),
    Exported(Export, ExportResult),
    Warn(String),
}

/// Each tab and dialog gives these its own meaning, and ignores those that have none there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Quit,
    NextTab,
    PreviousTab,
    Help,
    Theme,
    Left,
    Right,
    Up,
    Down,
    PageUp,
    PageDown,
    First,
    Last,
    Accept,
    Cancel,
    Erase,
    EraseAll,
    Drop(Column),
    Undo,
    Redo,
    Next,
    Previous,
    NewMatch,
    EditNames,
    ChooseOpponent,
    Hint,
    Pause,
    Copy,
    Review,
    Symbol,
    Size,
    Grow,
    Shrink,
    Diagonal,
    DoubleWidth,
    Overlay,
    ShiftDown,
    Reset,
    Save,
    TryAgain,
    ShowAnswer,
    ShowLine,
    PlayOn,
    Games,
}

/// Which keys apply just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Context {
    Playing,
    GameOver,
    Workshop,
    ReviewAsks,
    ReviewEmpty,
    Review,
    Practice,
    Answer,
    Games,
    Help,
    Question,
    Field,
    Opponent,
}

/// How much of the app can be seen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewport {
    /// False while the window is too small, or the program is suspended.
    pub is_shown: bool,
    /// The room for the checkerboard, in characters.
    pub canvas_width: usize,
    pub canvas_height: usize,
    /// How far the open help can scroll.
    pub help_overflow: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Save(Box<Match>),
    Record(Box<Record>),
    LoadHistory,
    /// Replaces whatever the solver is doing.
    Solve(Tag, Job),
    CancelSolving,
    Copy(String),
    Export(Export),
    Quit,
}

/// Tells the replies to one job from those to an earlier one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tag(pub u64);

#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    Columns(Game),
    Move { game: Game, level: Level, seed: u64 },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Column(Column, Score),
    Move(Column),
    Failed(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Export {
    pub path: String,
    pub board: Arc<Checkerboard>,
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

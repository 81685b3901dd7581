//! What goes into the app, and what comes out.

use connect4::rules::{ByColour, Disc, Move};
use jiff::civil::Date;

use super::{Job, JobFailure, Reply, Request, Tab, Tag, Viewport};
use crate::app::{Export, ExportError};
use crate::keymap::{CommandName, Key};
use crate::model::{
    AllFindings, History, Match, Name, Pattern, Player, Progress, Session, SessionId, StyledPattern,
};
use crate::remote::{Input, LinkSetup, Order, SavedLink};
use crate::store::{Change, Claim, OwnGallery, Problem, Renaming};
use std::net::SocketAddr;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Gesture(Gesture),
    /// From a front end that has no pages.
    Request(Request),
    Resize(Viewport),
    /// Only time has passed.
    Tick,
    Quit,
    JobReply(Tag, Box<Reply>),
    JobFailed(Tag, JobFailure),
    Disk(DiskReply),
    Link(Input),
}

/// Something that a person does.
#[derive(Clone, Debug, PartialEq)]
pub enum Gesture {
    Key(Key),
    /// A key that is being held down.
    Repeat(Key),
    Paste(String),
    Point(Target),
    /// With a click, or in a line game by its word.
    Select(Target),
    /// Lines down.
    Wheel(isize),
}

impl Gesture {
    pub fn is_repeat(&self) -> bool {
        matches!(self, Self::Repeat(_))
    }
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
    /// An arrow that turns the value of the chosen row.
    Turn(isize),
    /// A step of the checkerboard's recipe.
    Step(usize),
    /// The position after this many moves of the reviewed game.
    Ply(usize),
    /// A move of the review's tree.
    Node(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Disk(DiskRequest),
    Export(Export),
    /// Replaces whatever the solver is doing.
    Solve(Tag, Job),
    CancelSolving,
    Network(Order),
    Signal(Signal),
    Quit,
}

/// A load sees all that was to be written before it.
#[derive(Clone, Debug, PartialEq)]
pub enum DiskRequest {
    /// All that one action has changed. `link_awaits` is the number of a remote match's save.
    Save {
        changes: Vec<Change>,
        link_awaits: Option<u64>,
    },
    /// The pair or the party with this session, or else the one that a start would resume.
    Resume(Option<SessionId>),
    ClaimMatch(ByColour<Player>),
    ClaimRemote(Box<LinkSetup>),
    LoadWaiting,
    LoadHistory,
    LoadFindings,
    LoadProgress,
    LoadPatterns,
    LoadFlags,
    KeepPattern(Pattern),
}

#[derive(Clone, Debug, PartialEq)]
pub enum DiskReply {
    Resumed(Box<Claim<Session>>),
    Match(Box<Claim<Match>>),
    /// With where the latest hosted match listened.
    Remote(Box<LinkSetup>, Box<Claim<Vec<SavedLink>>>, Option<SocketAddr>),
    Waiting(Vec<Match>),
    History(History),
    Findings(AllFindings),
    /// With the local date, since the app has no clock.
    Progress(Progress, Date),
    Patterns(Option<StyledPattern>, OwnGallery),
    Flags(Vec<(Name, StyledPattern)>),
    Renamed(Renaming),
    /// With its name.
    PatternKept(String),
    /// With the file's whole path.
    Exported(Box<Export>, Result<PathBuf, ExportError>),
    Problem(Problem),
}

/// What only the terminal can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Signal {
    Copy(String),
    Bell,
}

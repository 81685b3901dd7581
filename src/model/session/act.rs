//! What can be done to a match, by whom, and why it may be refused.

use std::time::Duration;

use connect4::rules::{ByColour, Disc, Game, Move, MoveError};

use super::Proposal;
use crate::model::party::{Guest, PartyError, PartyFormat, Presence};
use crate::model::remote::RemoteRefusal;
use crate::model::{Choice, Event, Name, Origin, Player, Tally, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    /// Whoever has this colour, for themselves alone.
    Seat(Disc),
    /// The two together: people who share a keyboard, or a person and the computer, which agrees.
    Both,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    Move(Move),
    Resign,
    /// All the help of one turn counts as one hint.
    TakeHint,
    /// Looks at the review of this game. Unless the game is over, that is a hint.
    Review,
    /// Nothing. In a remote match's log it carries the clock's reading.
    Time,
    /// An even opening for the empty board, unless none could be proved.
    Deal(Option<Box<Game>>),
    /// From one seat it waits for an answer. From both it is accepted at once.
    Offer(Offer),
    /// Each answer names the offer, so that it cannot be taken for the answer to another.
    Accept(Offer),
    Decline(Offer),
    Local(LocalAct),
}

/// What needs both players.
#[derive(Clone, Debug, PartialEq)]
pub enum Offer {
    /// Against the computer, it takes back the pair of moves.
    TakeBack,
    Redo,
    Pause,
    Resume,
    /// After a match has been won, that is the rematch.
    NextGame,
    /// An empty board, and a score of 0.
    NewMatch,
    /// The same two people play on under these terms, whatever they are called in them.
    Terms {
        terms: Box<Terms>,
        swaps_seats: bool,
    },
    /// Plays on from this game. If it is the game in play and one move more, it is that move.
    Position(Game, Origin),
}

/// What is never sent to another machine.
#[derive(Clone, Debug, PartialEq)]
pub enum LocalAct {
    SpendTime(Duration),
    /// The computer cannot go on. A person makes its moves, and the game is not scored.
    StepAside,
    /// An empty board, at the same score.
    FreshBoard {
        first: Disc,
    },
    /// They may seat other people.
    ChangeTerms(Box<Proposal>),
    Rename {
        from: Name,
        to: Name,
    },
    /// It ends any party that is on. The terms give the board, the clock and the meetings' length.
    StartParty {
        format: PartyFormat,
        players: Vec<Player>,
        terms: Box<Terms>,
    },
    InParty(PartyAct),
    /// The two who were at the board before it find their game as it was.
    EndParty,
}

impl From<Offer> for Act {
    fn from(offer: Offer) -> Self {
        Self::Offer(offer)
    }
}

impl From<LocalAct> for Act {
    fn from(act: LocalAct) -> Self {
        Self::Local(act)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum PartyAct {
    /// For the first time, or again.
    Arrive(Player),
    /// A meeting that the guest leaves before its end is called off, and owed still.
    Move(Guest, Presence),
    PlayOff,
    /// A new party, of those who have not left.
    Again,
    /// Sets everyone's warnings, hints or time. Red and Yellow stand for these two.
    Allow(ByColour<Player>, Vec<Choice>),
}

/// Why an act was not applied. A refused act changes nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// One seat asked for what needs both, or both for what only one can do.
    WrongActor,
    GameOver,
    OutOfTurn,
    Illegal(MoveError),
    NothingToUndo,
    NothingToRedo,
    NoHintsLeft,
    /// To play on after the review would cost this player a hint, and they have none left.
    SeenTheReview(Disc),
    NoClock,
    /// That player's clock is not running.
    ClockStands,
    /// The board is not waiting for an opening, or not for this one.
    NoOpeningWanted,
    AlreadyInPlay,
    /// The renaming would seat one person twice.
    PlayingEachOther,
    Party(PartyError),
    NoParty,
    /// The party decides who plays.
    PartyIsOn,
    /// The party is complete, or waits for somebody.
    NoMeeting,
    /// Another game would take the place of its result.
    MeetingIsOver,
    NoTie,
    HeadStartIsForTwo,
    Remote(RemoteRefusal),
}

/// What an act brought about, beyond what the match now shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub events: Vec<Event>,
    pub agreed: Option<Offer>,
    /// By a move, a result or an agreed change.
    pub ends_turn: bool,
    /// A game under way has gone into the history, unfinished.
    pub abandons_game: bool,
    /// The score of a match that was not over, and has been given up.
    pub lost_score: Option<Tally>,
}

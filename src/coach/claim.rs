//! What may be said about a game, as data. Each fact becomes one sentence, and the tests replay
//! each on a plain board.

use connect4::rules::{Disc, Game, Move, Outcome, Square, Squares};

use super::{Evaluation, Figure, Plan, TacticKind, Trap};
use crate::coach::Gain;

/// A picture, and what is said of it, the most needed first.
#[derive(Clone, Debug, PartialEq)]
pub struct AnnotatedFigure {
    pub figure: Figure,
    pub claims: Vec<Claim>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    /// The position in which the fact holds. Its player to move is "the mover" below.
    pub at: Game,
    pub fact: Fact,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Ending(EndingFact),
    /// About the mover's move.
    Choice(Move, ChoiceFact),
    /// After this many imagined discs, which its sentence mentions unless there are none.
    Reason(usize, ReasonFact),
}

/// How a game really ended. "The other" is the mover's opponent.
#[derive(Clone, Debug, PartialEq)]
pub enum EndingFact {
    /// The mover could win at once with these, and did not.
    MissedFour(Vec<Move>),
    /// The other could win on this square. A block would have held, and the mover did not block.
    DidNotBlock(Square),
    /// The mover had a safe move, but played right under this winning square of the other's.
    PlayedUnder(Square),
    /// The same, where every move let the other win.
    RanOut(Square),
    /// The other had this, and no move of the mover's could stop it.
    WasTrapped(Trap, Defence),
    /// The mover made this move, after which the other could win.
    OpenedUp(Move),
    /// The mover popped this column, and that made a line for this player.
    Popped(Move, Disc),
    /// The last disc landed here.
    WonOn(Square),
    /// Over the whole game, this player had so many winning squares, and the other that many.
    CameNearest(Disc, usize, usize),
    /// The mover took this winning square of the other's.
    Blocked(Square),
    /// This player had this winning square, in a game that was drawn.
    CameToNothing(Disc, Square),
    /// The mover made this move.
    Played(Move),
    /// The mover's disc landed right under this square, and the other took that next.
    Lifted(Square),
    /// A line of this player's holds the square.
    RanThrough { winner: Disc, square: Square, fate: LineFate },
    /// That of the board.
    Outcome(Option<Outcome>),
    /// The last move has made this a winning square of this player's.
    Threatened(Disc, Square),
    /// That square cannot be played yet.
    OutOfReach(Disc, Square),
    /// It is on an odd row and its owner started, or on an even one and they did not.
    OnOwnRow(Disc, Square),
    /// The other can win, whatever the mover does.
    TooLate,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineFate {
    Won,
    /// It lacks only the square of the other's last disc, and another line has won.
    Blocked,
    /// It lacks only an empty square, in a game that did not end on the board.
    Open,
}

/// What the loser's last move did about a trap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Defence {
    Blocked,
    Ignored,
    /// It blocked nothing, and went under yet another winning square, on which the game ended.
    OpenedAnother,
}

/// What a move did, and what others would have done. A count is of the winner's own moves.
#[derive(Clone, Debug, PartialEq)]
pub enum ChoiceFact {
    /// The mover could win in `missed`, and after the move the other can win in `gave`.
    Erred {
        missed: Option<u8>,
        gave: Option<u8>,
    },
    /// The mover could win in this many moves. The move wins too, but later.
    Delayed(u8),
    /// It wins, in this many moves if that is known.
    Wins(Option<u8>),
    /// Its disc lands in this line, which so far has only discs of the other's.
    Breaks(Squares),
    /// This square is two above the discs of its column, and stays so.
    KeepsAway(Square),
    Gains(Gain),
    /// Each of these would have gained that.
    OthersGain(Vec<Move>, Gain),
    /// Each of these wins, in this many moves if that can be foreseen.
    OthersWin(Vec<Move>, Option<u8>),
    /// At these moves too, the same player should have taken this square, and did not.
    MissedAgain(Square, Vec<usize>),
    /// It takes a square on which the other could win, and leaves them no win at once.
    Blocks,
    /// Another move would allow a tactic of this kind. After this one, the other has none at all.
    Stops(TacticKind),
    /// Its square is in this many fours, and no other that could be played is in as many.
    InMostFours(usize),
    /// It makes this a winning square of the mover's, on a row that tends to go to them.
    ThreatensOwnRow(Square),
    /// It makes this a winning square of the mover's, right under one of the other's.
    Undercuts(Square),
}

/// Why a position is won or drawn.
#[derive(Clone, Debug, PartialEq)]
pub enum ReasonFact {
    /// The mover wins with this.
    MakesFour(Move),
    /// With this move the mover gets this trap, which no reply stops.
    SetsTrap(Move, Trap),
    /// In these moves of both players, each of the mover's is a threat, and each reply the only
    /// defence. They end with this trap.
    Forces(Vec<Move>, Trap),
    /// The other has this trap, and the mover cannot stop it.
    IsTrapped(Trap),
    /// The mover's attempt would be a threat, and after the block they would have no tactic.
    IsParried { attempt: Move, block: Move },
    /// The other cannot win yet, but can after any move.
    MustGiveWay,
    /// The other has this winning square, which cannot be played yet.
    Waits(Square),
    /// The other wins by this plan. Against the longest defence, the mover is left with no safe
    /// move, and plays under this square.
    RunsOut(Plan, Square),
    /// The other wins by this plan, and the mover never gets any of these squares, which complete
    /// a line of the other's.
    Keeps(Plan, Squares),
    /// The other answers every move by this plan, and wins, or cannot lose, as the plan says.
    Answers(Plan),
    /// The same, with its rules in the order in which they apply.
    Rules(Plan),
    /// Only what the search knows of the mover's prospects.
    Stands(Evaluation),
    /// This player can force a win, though no reason is shown.
    Wins(Disc),
    /// The game is over.
    IsOver,
}

impl Claim {
    pub(super) fn ending(at: &Game, fact: EndingFact) -> Self {
        Self { at: at.clone(), fact: Fact::Ending(fact) }
    }

    pub(super) fn choice(at: &Game, step: Move, fact: ChoiceFact) -> Self {
        Self { at: at.clone(), fact: Fact::Choice(step, fact) }
    }

    pub(super) fn reason(at: &Game, imagined_discs: usize, fact: ReasonFact) -> Self {
        Self { at: at.clone(), fact: Fact::Reason(imagined_discs, fact) }
    }
}

impl AnnotatedFigure {
    /// A board with no signs, of which nothing is said.
    pub fn silent(game: &Game) -> Self {
        Self { figure: Figure::plain(game), claims: Vec::new() }
    }
}

//! What to look out for next time, and the lesson that practises it.

use super::{Cause, EndingKind, Moment, Rows, Story};
use crate::coach::course::fours_through;
use crate::coach::threat::landing;
use crate::coach::{Reason, Tactic, TacticKind, Trap, after, can_win};
use crate::model::{Forfeit, Lesson};
use connect4::rules::Squares;

/// A run of more threats than this is not seen coming.
const SHORT_RUN: usize = 3;

/// Each names a thing to look for, which is on the board at the story's moment. None names a move,
/// except to make a four, or else to block one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tip {
    /// The reader's own.
    OwnTactic(TacticKind),
    OwnWin,
    OwnStandingThreat,
    /// The one that the move allowed.
    TheirTactic(TacticKind),
    /// The move allowed three in a row with both ends open.
    OpenTwo,
    /// A line that has two discs, and is still open.
    GrowingLine,
    /// The same, where it would end on one of the other player's own rows.
    LineToTheirRows(Rows),
    /// The line had no more than one disc, and the better square is central, and in more lines than the one played.
    Middle,
    /// The same, where it is not.
    ShortLine,
    SquareAbove,
    StandingThreat,
    TheirPop,
    OwnPop,
    PlayOn,
    ShortOfTime,
}

impl Story {
    pub fn tip(&self) -> Tip {
        use EndingKind::*;
        match (&self.moment, self.finale.kind) {
            (Some(moment), _) if moment.cause != Cause::Pop => self.tip_at(moment),
            (_, StackedThreat) if self.is_of_a_win => Tip::OwnTactic(TacticKind::StackedThreat),
            (_, NoSafeMove | PlayedUnder) if self.is_of_a_win => Tip::OwnStandingThreat,
            _ if self.is_of_a_win => Tip::OwnTactic(TacticKind::DoubleThreat),
            (_, Draw) => Tip::OwnTactic(TacticKind::DoubleThreat),
            (_, MissedFour) => Tip::OwnTactic(TacticKind::Four),
            (_, OwnPop) => Tip::OwnPop,
            (_, Pop) => Tip::TheirPop,
            (_, Forfeit(_)) if self.has_missed_four_at_the_end() => {
                Tip::OwnTactic(TacticKind::Four)
            }
            (_, Forfeit(self::Forfeit::Resignation)) => Tip::PlayOn,
            (_, Forfeit(self::Forfeit::Time)) => Tip::ShortOfTime,
            (_, DoubleThreat) => Tip::TheirTactic(TacticKind::DoubleThreat),
            (_, StackedThreat) => Tip::TheirTactic(TacticKind::StackedThreat),
            (_, NoSafeMove | PlayedUnder) => Tip::StandingThreat,
            (_, NoBlock) if self.too_late.is_some() => Tip::TheirTactic(TacticKind::Forcing),
            (_, NoBlock | UnknownOrder) => Tip::TheirTactic(TacticKind::Four),
        }
    }

    fn has_missed_four_at_the_end(&self) -> bool {
        self.winner == Some(self.game.turn().other())
            && can_win(&self.game.board(), self.game.turn())
    }

    fn tip_at(&self, moment: &Moment) -> Tip {
        if let Some(why) = &moment.missed {
            return match &why.reason {
                Some(Reason::Tactic(tactic)) if why.line.is_empty() => Tip::OwnTactic(tactic.kind),
                _ => Tip::OwnWin,
            };
        }
        let next = after(&moment.before, moment.played);
        let winner = next.turn();
        if moment.cause == Cause::Lifted {
            return Tip::SquareAbove;
        }
        if let Some(tactic) = Tactic::within(&next, SHORT_RUN) {
            let trap = Trap::on(&after(&next, tactic.moves[0]).board(), winner);
            let opens_both_ends = tactic.kind == TacticKind::DoubleThreat && trap == Trap::OpenEnds;
            return if opens_both_ends { Tip::OpenTwo } else { Tip::TheirTactic(tactic.kind) };
        }
        if !moment.is_plain() {
            let board = moment.before.board();
            let lines_through =
                |step| landing(&board, step).map(|square| fours_through(square, &board));
            let better = moment.plainest();
            let is_central =
                board.rules().center_first().take(3).any(|column| column == better.column());
            return if is_central && lines_through(better) > lines_through(moment.played) {
                Tip::Middle
            } else {
                Tip::ShortLine
            };
        }
        let line = moment.key_square(moment.plainest()).map_or(Squares::NONE, |(_, line)| line);
        match (self.finale.square, Rows::favouring(winner, &next)) {
            (Some(last), Some(rows))
                if self.finale.kind == EndingKind::NoSafeMove
                    && line.contains(last.square)
                    && Rows::of(last.square) == rows =>
            {
                Tip::LineToTheirRows(rows)
            }
            _ => Tip::GrowingLine,
        }
    }
}

impl Tip {
    pub fn lesson(self) -> Option<Lesson> {
        Some(match self {
            Self::OwnTactic(kind) | Self::TheirTactic(kind) => match kind {
                TacticKind::Four => Lesson::WinOrBlock,
                TacticKind::DoubleThreat => Lesson::DoubleThreat,
                TacticKind::StackedThreat => Lesson::StackedThreat,
                TacticKind::Forcing => Lesson::Forcing,
            },
            Self::OwnWin => Lesson::DoubleThreat,
            Self::OpenTwo | Self::GrowingLine | Self::ShortLine => Lesson::OpenTwo,
            Self::LineToTheirRows(_) => Lesson::OddAndEven,
            Self::Middle => Lesson::Centre,
            Self::SquareAbove => Lesson::UnderAThreat,
            Self::StandingThreat | Self::OwnStandingThreat => Lesson::RunningOut,
            Self::ShortOfTime => Lesson::WinOrBlock,
            Self::TheirPop | Self::OwnPop | Self::PlayOn => return None,
        })
    }
}

//! What went wrong at the loser's last turn.

use connect4::rules::{Board, Disc, Game, Move, Square, Squares};

use super::{Cause, Finish, Rows, boards_of};
use crate::coach::claim::EndingFact::{self, *};
use crate::coach::tactic::TRAP_MOVES;
use crate::coach::threat::{landing, lines_through, loses_at_once};
use crate::coach::threat::{winning_drops, winning_moves, winning_squares};
use crate::coach::{Defence, Direction, Figure, Sign, Slope, Tactic, Trap, after};

/// The loser's last turn, in a game that a drop has won.
pub struct LastTurn {
    pub before: Game,
    played: Move,
    pub winner: Disc,
    /// Where the winner's last disc then landed.
    square: Square,
    had_safe_move: bool,
}

impl LastTurn {
    /// The game has at least two moves.
    pub fn of(game: &Game, square: Square) -> Self {
        let ply = game.moves().len() - 2;
        let before = game.truncated(ply);
        let had_safe_move = before.legal_moves().any(|step| !loses_at_once(&before, step));
        Self {
            played: game.moves()[ply],
            winner: before.turn().other(),
            before,
            square,
            had_safe_move,
        }
    }

    pub fn finish(&self) -> Finish {
        match (self.had_safe_move, winning_drops(&self.before.board(), self.winner).len()) {
            (true, 0) => Finish::PlayedUnder,
            (true, _) => Finish::Unblocked,
            (false, 0) => Finish::Zugzwang,
            (false, 1) => Finish::StackedThreat,
            (false, _) => Finish::DoubleThreat,
        }
    }

    pub fn what_went_wrong(&self) -> EndingFact {
        let board = self.before.board();
        let own_wins: Vec<_> = winning_moves(&board, self.before.turn()).collect();
        if !own_wins.is_empty() {
            return MissedFour(own_wins);
        }
        let open = winning_drops(&board, self.winner);
        let is_under =
            landing(&board, self.played).is_some() && self.played.column() == self.square.column();
        let could_block = !loses_at_once(&self.before, Move::drop(self.square.column()));
        match (self.had_safe_move, open.is_empty()) {
            (true, _) if open.contains(self.square) && could_block => {
                DidNotBlock(self.square, direction(&board, self.winner, self.square))
            }
            (true, _) if is_under => PlayedUnder(self.square),
            (true, _) => OpenedUp(self.played),
            (false, true) if is_under => RanOut(self.square),
            (false, _) => {
                let block = landing(&board, self.played).filter(|&it| open.contains(it));
                // Whatever else the winner had, what won was the square above the block.
                let trap = match block {
                    Some(lower) if is_under => Trap::Stacked(lower),
                    _ => Trap::on(&board, self.winner),
                };
                let defence = match block {
                    Some(_) => Defence::Blocked,
                    None if is_under => Defence::OpenedAnother,
                    None => Defence::Ignored,
                };
                WasTrapped { trap, defence }
            }
        }
    }

    pub fn cause(&self, fact: &EndingFact) -> Cause {
        match fact {
            MissedFour(_) => Cause::MissedFour,
            DidNotBlock(..) => Cause::NoBlock,
            PlayedUnder(_) => Cause::PlayedUnder,
            WasTrapped { trap: Trap::OpenEnds, .. } => Cause::OpenEnds,
            WasTrapped { trap: Trap::Double(_), .. } if self.could_take_first() => {
                Cause::DoubleThreat
            }
            WasTrapped { trap: Trap::Double(_), .. } => Cause::CrossingLines,
            WasTrapped { trap: Trap::Stacked(_), .. } => Cause::StackedThreat,
            RanOut(square) => {
                let own_rows = Rows::favouring(self.winner, &self.before);
                Cause::OutOfSafeMoves(own_rows.filter(|&rows| rows == Rows::of(*square)))
            }
            // The rest arise only where discs can be popped.
            _ if self.played.is_pop() => Cause::OwnPop,
            _ => Cause::Pop,
        }
    }

    /// Whether the square of the winner's move before last was open and safe a turn earlier.
    fn could_take_first(&self) -> bool {
        let Some(square) = self.before.last_square() else { return false };
        let earlier = self.before.truncated(self.before.moves().len().saturating_sub(2));
        earlier.board().playable().contains(square)
            && !loses_at_once(&earlier, Move::drop(square.column()))
    }

    /// The last board, with one line that won, and what the loser's last disc did.
    pub fn picture(&self, game: &Game, fact: &EndingFact) -> Figure {
        let loser = self.winner.other();
        let before = self.before.board();
        let mut figure = Figure::plain(game);
        figure.light(self.winning_line(game));
        match *fact {
            WasTrapped { trap: Trap::Stacked(lower), .. } => {
                let both = Squares::from(lower) | Squares::from(lower).above();
                self.mark_other_wins(&mut figure, game, both, self.winner);
            }
            WasTrapped { .. } => {
                let wins = winning_squares(&before, self.winner);
                self.mark_other_wins(&mut figure, game, wins, self.winner);
            }
            MissedFour(_) => {
                self.mark_other_wins(&mut figure, game, winning_drops(&before, loser), loser)
            }
            RanOut(_) => {
                let threats = game.board().threats(self.winner);
                for under in (before.playable() & game.board().empty() & threats.below()).iter() {
                    figure.mark(under, loser, Sign::Avoid);
                }
                for square in (before.playable().above() & threats).iter() {
                    figure.mark_winning_square(square, self.winner);
                }
            }
            _ => {}
        }
        let sign = match fact {
            WasTrapped { defence: Defence::Blocked, .. } => Some(Sign::Blocked),
            WasTrapped { defence: Defence::OpenedAnother, .. } | RanOut(_) => Some(Sign::GaveWay),
            WasTrapped { defence: Defence::Ignored, .. } => None,
            _ => Some(Sign::Mistake),
        };
        if let Some(sign) = sign
            && let Some(disc) = landing(&before, self.played)
        {
            figure.mark(disc, loser, sign);
        }
        figure.mark(self.square, self.winner, Sign::Won);
        figure
    }

    /// The squares and pops with which `owner` could have won at that turn.
    fn mark_other_wins(&self, figure: &mut Figure, game: &Game, squares: Squares, owner: Disc) {
        let before = self.before.board();
        // After a pop, the discs have moved.
        if !self.played.is_pop() {
            for square in (squares - Squares::from(self.square)).iter() {
                figure.trace_line_through(square, &before, owner);
            }
        }
        for pop in winning_moves(&before, owner).filter(|step| step.is_pop()) {
            figure.mark_pop(pop, owner, Sign::Pop);
        }
        for square in (squares & game.board().threats(owner)).iter() {
            figure.mark(square, owner, Sign::Wins);
        }
    }

    /// Of the lines that the last disc completed, the one that was first to lack nothing else.
    fn winning_line(&self, game: &Game) -> Squares {
        let boards = boards_of(game);
        let ready_at = |line: &Squares| {
            boards.iter().position(|board| (*line - board.discs(self.winner)) == self.square.into())
        };
        let lines = lines_through(&game.board(), self.winner, self.square);
        lines.min_by_key(ready_at).unwrap_or(Squares::NONE)
    }

    /// The position in which the advice would have helped.
    pub fn advice(&self, game: &Game, fact: &EndingFact, made_up: usize) -> Option<Figure> {
        let loser = self.winner.other();
        let mut figure = Figure::plain(&self.before);
        match fact {
            MissedFour(_) => figure.mark_wins(loser),
            DidNotBlock(square, _) => {
                figure.mark_winning_square(*square, self.winner);
                figure.mark(*square, loser, Sign::Better);
            }
            PlayedUnder(square) => figure.mark_waiting_square(*square, self.winner),
            _ => return self.early_block(game, made_up),
        }
        Some(figure)
    }

    /// The latest turn at which the loser could have spoiled the winning line, and come to no harm
    /// that a beginner could see.
    fn early_block(&self, game: &Game, made_up: usize) -> Option<Figure> {
        if game.rules().pop_out() {
            return None;
        }
        let line = self.winning_line(game);
        let mut position = self.before.clone();
        while position.moves().len() >= made_up + 2 {
            position.undo();
            position.undo();
            let board = position.board();
            let is_harmless = |square: &Square| {
                Tactic::within(&after(&position, Move::drop(square.column())), TRAP_MOVES).is_none()
            };
            if let Some(square) = (line & board.playable()).iter().find(is_harmless) {
                let mut figure = Figure::plain(&position);
                figure.light(line & board.occupied());
                figure.mark(square, position.turn(), Sign::Better);
                return Some(figure);
            }
        }
        None
    }
}

/// Of a line that this winning square completes.
fn direction(board: &Board, player: Disc, square: Square) -> Direction {
    match lines_through(board, player, square).next().and_then(Slope::of) {
        Some(Slope::Upright) => Direction::Up,
        Some(Slope::Level) => Direction::Across,
        Some(Slope::Rising | Slope::Falling) | None => Direction::Diagonal,
    }
}

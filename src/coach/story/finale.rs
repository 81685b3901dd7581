//! How a game ended, told with the discs that were really played. It needs no search.

use connect4::rules::{Board, Disc, Game, Move, Outcome, Square, Squares};

use super::{boards_of, draw};
use crate::coach::EndingFact::{self, *};
use crate::coach::threat::{
    landing, lines_through, loses_at_once, threats_one_up, winning_drops, winning_moves,
    winning_squares,
};
use crate::coach::{AnnotatedFigure, Claim, Defence, Figure, Sign, Stroke, Trap};
use crate::model::{Ending, Finish, Forfeit, Record};

/// The ending as players get it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EndingKind {
    MissedFour,
    NoBlock,
    PlayedUnder,
    DoubleThreat,
    StackedThreat,
    NoSafeMove,
    Pop,
    /// The loser's pop made the winner's line, or opened it.
    OwnPop,
    Draw,
    Forfeit(Forfeit),
    UnknownOrder,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finale {
    pub finish: Finish,
    pub kind: EndingKind,
    /// Where the last disc landed, or in a draw the square that came nearest to winning.
    pub square: Option<WinningSquare>,
    /// Of the squares that the loser faced at the end, the one that had stood longest.
    pub standing: Option<WinningSquare>,
    /// The winner's lines that decided it: those that won, and any that the last disc blocked.
    pub lines: Vec<Squares>,
    pub annotated: AnnotatedFigure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WinningSquare {
    pub square: Square,
    pub owner: Disc,
    /// The move after which it first was one, unless that move's place in the order is made up.
    pub made_at: Option<usize>,
}

impl WinningSquare {
    pub(super) fn among(boards: &[Board], made_up: usize, square: Square, owner: Disc) -> Self {
        let first = boards.iter().position(|board| board.threats(owner).contains(square));
        Self { square, owner, made_at: first.filter(|&ply| ply > made_up) }
    }
}

impl Finale {
    pub(super) fn of(record: &Record) -> Option<Self> {
        let game = &record.game;
        let made_up = record.origin.made_up();
        let last = *game.moves().last()?;
        Some(match (record.ending?, game.last_square()) {
            (Ending::Forfeit { loser, by }, _) => Self::of_forfeit(game, loser.other(), by),
            (Ending::Board(Outcome::Draw), _) => draw::finale(game, made_up),
            (Ending::Board(Outcome::Win(_)), _) if game.moves().len() < made_up + 2 => {
                Self::silent(game, Finish::Unknown, EndingKind::UnknownOrder)
            }
            (Ending::Board(Outcome::Win(_)), Some(square)) => Self::of_drop(game, made_up, square),
            (Ending::Board(Outcome::Win(winner)), None) => Self::of_pop(game, last, winner),
        })
    }

    /// The last board with its winning lines, of which nothing is said yet.
    pub(super) fn silent(game: &Game, finish: Finish, kind: EndingKind) -> Self {
        let mut annotated = AnnotatedFigure::silent(game);
        if let Some(Outcome::Win(winner)) = game.outcome() {
            annotated.figure.end.strokes = Stroke::of_lines(&game.board(), winner);
        }
        Self { finish, kind, square: None, standing: None, lines: Vec::new(), annotated }
    }

    fn of_forfeit(game: &Game, winner: Disc, by: Forfeit) -> Self {
        let mut finale = Self::silent(game, Finish::Unfinished, EndingKind::Forfeit(by));
        for square in winning_squares(&game.board(), winner).iter() {
            finale.lines.extend(lines_through(&game.board(), winner, square));
        }
        for &line in &finale.lines {
            finale.annotated.figure.stroke(line, winner);
        }
        let own_wins: Vec<_> = winning_moves(&game.board(), winner.other()).collect();
        if game.turn() != winner && !own_wins.is_empty() {
            finale.annotated.figure = Figure::of_wins(game, winner.other());
            finale.annotated.claims.push(Claim::ending(game, MissedFour(own_wins)));
        }
        finale
    }

    fn of_pop(game: &Game, pop: Move, winner: Disc) -> Self {
        let before = game.truncated(game.moves().len() - 1);
        let kind = if before.turn() == winner { EndingKind::Pop } else { EndingKind::OwnPop };
        let mut finale = Self::silent(game, Finish::Pop, kind);
        finale.annotated.claims.push(Claim::ending(&before, Popped(pop, winner)));
        finale
    }

    fn of_drop(game: &Game, made_up: usize, square: Square) -> Self {
        let turn = LastTurn::of(game, square);
        let winner = turn.winner;
        let fact = turn.what_went_wrong();
        let mut finale = Self::silent(game, turn.finish(), turn.kind(&fact));
        let boards = boards_of(game);
        let won_on = WinningSquare::among(&boards, made_up, square, winner);
        finale.square = Some(won_on);
        finale.standing = Some(won_on);
        finale.lines.extend(game.board().lines(winner));
        if let Some(block) = turn.block() {
            finale.lines.extend(lines_through(&game.board(), winner, block));
            let blocked = WinningSquare::among(&boards, made_up, block, winner);
            if blocked.made_at < won_on.made_at {
                finale.standing = Some(blocked);
            }
        }
        turn.mark(&mut finale.annotated.figure, &fact);
        finale.annotated.claims =
            vec![Claim::ending(&turn.before, fact), Claim::ending(game, WonOn(square))];
        finale
    }
}

/// The loser's last turn, in a game that a drop has won.
struct LastTurn {
    before: Game,
    played: Move,
    winner: Disc,
    /// Where the winner's last disc then landed.
    square: Square,
    had_safe_move: bool,
}

impl LastTurn {
    fn of(game: &Game, square: Square) -> Self {
        let ply = game.moves().len() - 2;
        let before = game.truncated(ply);
        let had_safe_move = before.legal_moves().any(|step| !loses_at_once(&before, step));
        let winner = before.turn().other();
        Self { played: game.moves()[ply], winner, before, square, had_safe_move }
    }

    /// The winning square that the loser's disc took, if it took one.
    fn block(&self) -> Option<Square> {
        let board = self.before.board();
        landing(&board, self.played).filter(|&it| board.threats(self.winner).contains(it))
    }

    fn finish(&self) -> Finish {
        match (self.had_safe_move, winning_drops(&self.before.board(), self.winner).len()) {
            (true, 0) => Finish::PlayedUnder,
            (true, _) => Finish::Unblocked,
            (false, 0) => Finish::Zugzwang,
            (false, 1) => Finish::StackedThreat,
            (false, _) => Finish::DoubleThreat,
        }
    }

    fn what_went_wrong(&self) -> EndingFact {
        let board = self.before.board();
        let own_wins: Vec<_> = winning_moves(&board, self.before.turn()).collect();
        if !own_wins.is_empty() {
            return MissedFour(own_wins);
        }
        let open = winning_drops(&board, self.winner);
        let is_under = !self.played.is_pop() && self.played.column() == self.square.column();
        let could_block = !loses_at_once(&self.before, Move::drop(self.square.column()));
        match (self.had_safe_move, self.block()) {
            (true, _) if open.contains(self.square) && could_block => DidNotBlock(self.square),
            (true, _) if is_under => PlayedUnder(self.square),
            (true, _) => OpenedUp(self.played),
            (false, _) if is_under && open.is_empty() => RanOut(self.square),
            // Whatever else the winner had, what won was the square above the block.
            (false, Some(lower)) if is_under => WasTrapped(Trap::Stacked(lower), Defence::Blocked),
            (false, Some(_)) => WasTrapped(Trap::on(&board, self.winner), Defence::Blocked),
            (false, None) if is_under => {
                WasTrapped(Trap::on(&board, self.winner), Defence::OpenedAnother)
            }
            (false, None) => WasTrapped(Trap::on(&board, self.winner), Defence::Ignored),
        }
    }

    fn kind(&self, fact: &EndingFact) -> EndingKind {
        match fact {
            MissedFour(_) => EndingKind::MissedFour,
            DidNotBlock(_) => EndingKind::NoBlock,
            PlayedUnder(_) => EndingKind::PlayedUnder,
            WasTrapped(Trap::OpenEnds | Trap::Double(_), _) => EndingKind::DoubleThreat,
            WasTrapped(Trap::Stacked(_), _) => EndingKind::StackedThreat,
            RanOut(_) => EndingKind::NoSafeMove,
            // The rest arise only where discs can be popped.
            _ if self.played.is_pop() => EndingKind::OwnPop,
            _ => EndingKind::Pop,
        }
    }

    /// On the last board: the squares that the fact speaks of, and the loser's last disc.
    fn mark(&self, figure: &mut Figure, fact: &EndingFact) {
        let before = self.before.board();
        let loser = self.winner.other();
        let (squares, owner) = match *fact {
            MissedFour(_) => (winning_drops(&before, loser), loser),
            WasTrapped(Trap::Stacked(lower), _) => {
                (Squares::from(lower).above() | lower, self.winner)
            }
            WasTrapped(..) => (winning_squares(&before, self.winner), self.winner),
            RanOut(_) => (threats_one_up(&before, self.winner), self.winner),
            _ => (self.square.into(), self.winner),
        };
        // After a pop, the discs have moved.
        if self.played.is_pop() {
            return;
        }
        for square in squares.iter() {
            if let Some(line) = lines_through(&before, owner, square).next() {
                figure.stroke(line, owner);
            }
            figure.mark(square, owner, Sign::Key);
        }
        if !matches!(fact, MissedFour(_) | WasTrapped(_, Defence::Blocked | Defence::Ignored))
            && let Some(disc) = landing(&before, self.played)
        {
            figure.mark(disc, loser, Sign::Bad);
        }
    }
}

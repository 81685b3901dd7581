//! How a game ended, told with the discs that were really played. It needs no search.

mod last_turn;

use connect4::rules::{Board, ByColour, Disc, Game, Move, Outcome, Square, Squares};

use super::claim::EndingFact::*;
use super::threat::{landing, lines_through, winning_drops, winning_moves};
use super::{AnnotatedFigure, Claim, Figure, Sign};
use crate::model::{Ending, Forfeit, Record};
use last_turn::LastTurn;

/// The ending as scripts get it. It follows from two things alone: whether the loser had a safe
/// move at their last turn, and how many squares the winner could then win on.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Finish {
    Unblocked,
    PlayedUnder,
    DoubleThreat,
    StackedThreat,
    Zugzwang,
    Pop,
    Draw,
    Unfinished,
    /// The last discs came as a board, in no known order.
    Unknown,
}

/// The ending as players get it. Each has a name, and one thing to do next time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    MissedFour,
    NoBlock,
    PlayedUnder,
    OpenEnds,
    DoubleThreat,
    /// A double threat whose square the loser could not safely have taken first.
    CrossingLines,
    StackedThreat,
    /// With the winner's kind of row, if the square was on one.
    OutOfSafeMoves(Option<Rows>),
    Pop,
    /// The loser's pop made the winner's line, or opened it.
    OwnPop,
    Draw,
    Forfeit(Forfeit),
    UnknownOrder,
}

/// Counted from the bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rows {
    Odd,
    Even,
}

impl Rows {
    pub fn of(square: Square) -> Self {
        if square.height().is_multiple_of(2) { Self::Odd } else { Self::Even }
    }

    /// Those that tend to go to this player as the board fills up, where that can be said.
    pub fn favouring(player: Disc, game: &Game) -> Option<Self> {
        if !game.rules().rows().is_multiple_of(2) || game.rules().pop_out() {
            return None;
        }
        Some(if player == game.first() { Self::Odd } else { Self::Even })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Story {
    pub finish: Finish,
    pub cause: Cause,
    /// Where the last disc landed, or in a draw the square that came nearest to winning.
    pub square: Option<WinningSquare>,
    pub ending: AnnotatedFigure,
    /// The moves that are on the board in the ending's picture.
    pub ply: usize,
    /// What to look out for next time.
    pub advice: Figure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WinningSquare {
    pub square: Square,
    pub owner: Disc,
    /// The move after which it first was one, unless that move's place in the order is made up.
    pub made_at: Option<usize>,
}

impl Story {
    /// `None` for a game that is not over, or has no move.
    pub fn of(record: &Record) -> Option<Self> {
        let game = &record.game;
        let made_up = record.origin.made_up();
        let last = *game.moves().last()?;
        Some(match record.ending? {
            Ending::Forfeit { loser, by } => {
                let figure = Figure::of_wins(game, loser.other());
                Self::of_last_board(game, Finish::Unfinished, Cause::Forfeit(by), figure)
            }
            Ending::Board(Outcome::Draw) => Self::of_draw(game, made_up),
            Ending::Board(Outcome::Win(winner)) if game.moves().len() < made_up + 2 => {
                let figure = with_lines_lit(game, winner);
                Self::of_last_board(game, Finish::Unknown, Cause::UnknownOrder, figure)
            }
            Ending::Board(Outcome::Win(winner)) => match game.last_square() {
                Some(square) => Self::of_drop(game, made_up, square),
                None => Self::of_pop(game, last, winner),
            },
        })
    }

    /// With nothing said yet.
    fn of_last_board(game: &Game, finish: Finish, cause: Cause, figure: Figure) -> Self {
        let ending = AnnotatedFigure { figure: figure.clone(), claims: Vec::new() };
        Self { finish, cause, square: None, ending, ply: game.moves().len(), advice: figure }
    }

    fn of_pop(game: &Game, pop: Move, winner: Disc) -> Self {
        let before = game.truncated(game.moves().len() - 1);
        let mut figure = with_lines_lit(game, winner);
        for square in figure.whole().lit.in_column(pop.column()).iter() {
            figure.mark(square, winner, Sign::Fell);
        }
        let cause = if before.turn() == winner { Cause::Pop } else { Cause::OwnPop };
        let mut story = Self::of_last_board(game, Finish::Pop, cause, figure);
        story.ending.claims.push(Claim::ending(&before, Popped(pop, winner)));
        story.advice = Figure::plain(&before);
        if cause == Cause::Pop {
            story.advice.mark_winning_pop(pop, &before.board(), winner);
        } else {
            story.advice.mark_pop(pop, before.turn(), Sign::Mistake);
        }
        story
    }

    fn of_drop(game: &Game, made_up: usize, square: Square) -> Self {
        let turn = LastTurn::of(game, square);
        let fact = turn.what_went_wrong();
        let mut figure = turn.picture(game, &fact);
        let won_on = WinningSquare::in_game(game, made_up, square, turn.winner);
        won_on.mark_maker(game, &mut figure);
        let claims = vec![
            Claim::ending(&turn.before, fact.clone()),
            Claim::ending(game, WonOn(square, won_on.made_at)),
        ];
        Self {
            finish: turn.finish(),
            cause: turn.cause(&fact),
            square: Some(won_on),
            ply: game.moves().len(),
            advice: turn.advice(game, &fact, made_up).unwrap_or(figure.clone()),
            ending: AnnotatedFigure { figure, claims },
        }
    }

    /// A four that was overlooked is as near as it gets. Otherwise the winning squares are counted.
    fn of_draw(game: &Game, made_up: usize) -> Self {
        let mut story = Self::of_last_board(game, Finish::Draw, Cause::Draw, Figure::plain(game));
        let boards = boards_of(game);
        let mut plies = made_up..game.moves().len();
        let could_win = |ply: usize| winning_moves(&boards[ply], game.player_of(ply));
        if let Some(ply) = plies.rfind(|&ply| could_win(ply).next().is_some()) {
            let before = game.truncated(ply);
            let owner = before.turn();
            let first_win = winning_drops(&boards[ply], owner).first();
            story.square = first_win.map(|it| WinningSquare::in_game(game, made_up, it, owner));
            story.cause = Cause::MissedFour;
            story.ending.claims.push(Claim::ending(&before, MissedFour(could_win(ply).collect())));
            story.show(ply, Figure::of_wins(&before, owner));
        } else if made_up == game.moves().len() {
            story.cause = Cause::UnknownOrder;
        } else {
            story.tell_who_came_nearest(game, made_up, &boards);
        }
        story
    }

    fn tell_who_came_nearest(&mut self, game: &Game, made_up: usize, boards: &[Board]) {
        let mut ever = ByColour::both(Squares::NONE);
        let mut latest = ByColour::both(None);
        for (ply, board) in boards.iter().enumerate().skip(made_up) {
            for player in Disc::ALL {
                ever[player] |= board.threats(player);
                if let Some(square) = board.threats(player).first() {
                    latest[player] = Some((ply, square));
                }
            }
        }
        let nearness = |player: Disc| (ever[player].len(), latest[player]);
        let owner =
            if nearness(Disc::Red) > nearness(Disc::Yellow) { Disc::Red } else { Disc::Yellow };
        let Some((ply, square)) = latest[owner] else {
            if made_up == 0 {
                self.ending.claims.push(Claim::ending(game, NoWinningSquares));
            }
            return;
        };
        let before = game.truncated(ply);
        let is_taken =
            game.moves().get(ply).is_some_and(|&it| landing(&boards[ply], it) == Some(square));
        let stop = if is_taken { Blocked(square) } else { CameToNothing(owner, square) };
        if made_up == 0 {
            self.ending.claims.push(Claim::ending(
                game,
                CameNearest(owner, ever[owner].len(), ever[owner.other()].len()),
            ));
        }
        self.ending.claims.push(Claim::ending(&before, stop));
        self.square = Some(WinningSquare::in_game(game, made_up, square, owner));
        let mut figure = Figure::plain(&before);
        figure.mark_winning_square(square, owner);
        self.show(ply, figure);
        // Where discs never move, the last board shows the same, and is the one that is remembered.
        if is_taken && !game.rules().pop_out() {
            self.ply = game.moves().len();
            self.ending.figure = Figure::plain(game);
            self.ending.figure.light(
                lines_through(&boards[ply], owner, square).next().unwrap_or(Squares::NONE) - square,
            );
            self.ending.figure.mark(square, owner.other(), Sign::Blocked);
        }
    }

    fn show(&mut self, ply: usize, figure: Figure) {
        self.ply = ply;
        self.advice = figure.clone();
        self.ending.figure = figure;
    }
}

impl WinningSquare {
    fn in_game(game: &Game, made_up: usize, square: Square, owner: Disc) -> Self {
        let first = boards_of(game).iter().position(|board| board.threats(owner).contains(square));
        Self { square, owner, made_at: first.filter(|&ply| ply > made_up) }
    }

    /// Not if a pop has moved that disc since.
    fn mark_maker(&self, game: &Game, figure: &mut Figure) {
        if let Some(ply) = self.made_at
            && let Some(disc) = game.truncated(ply).last_square()
            && !game.moves()[ply..].contains(&Move::pop(disc.column()))
        {
            figure.mark_maker(disc, self.owner, ply);
        }
    }
}

/// The board after no move, after one, and so on to the end.
fn boards_of(game: &Game) -> Vec<Board> {
    let mut board = Board::new(game.rules());
    let mut boards = vec![board];
    for (index, &step) in game.moves().iter().enumerate() {
        board = board.after(game.player_of(index), step).unwrap_or(board);
        boards.push(board);
    }
    boards
}

fn with_lines_lit(game: &Game, winner: Disc) -> Figure {
    let mut figure = Figure::plain(game);
    for line in game.board().lines(winner) {
        figure.light(line);
    }
    figure
}

//! A picture of a position: a few signs, strokes through its lines, and the moves that lead to it.

use std::time::Duration;

use connect4::rules::{Board, Disc, Game, Move, Square, Squares};

use super::threat::{landing, lines_through, winning_moves, winning_squares};

/// How long a board stays before the next disc has landed.
const FIRST_PAUSE: Duration = Duration::from_millis(300);
const PAUSE: Duration = Duration::from_millis(700);
/// Many discs fall faster, so as to take no longer than this in all.
const LONGEST_RUN: Duration = Duration::from_secs(5);
const REWIND: Duration = Duration::from_millis(600);

/// Each has one meaning, wherever it is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    /// A disc that was never played, and its place in the line, from 1.
    Imagined(usize),
    /// An empty square that this player is proved to get.
    Claimed,
    /// A square that a line of this player's needs, or needed until it was taken.
    Key,
    /// A threat of both players.
    Contested,
    /// A disc whose pop completes a line.
    Pop,
    /// The move to make.
    Good,
    /// The move not to make.
    Bad,
    /// How many lines of four hold the square.
    Fours(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub square: Square,
    pub player: Disc,
    pub sign: Sign,
}

/// A line of this player's, whole or in the making. A disc of the other's breaks it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub squares: Squares,
    pub player: Disc,
}

/// No square has two marks.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub board: Board,
    pub strokes: Vec<Stroke>,
    pub marks: Vec<Mark>,
    /// The square of the latest disc.
    pub landed: Option<Square>,
}

/// A still picture is `end` alone. Signs are added to that.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// What is seen first, each with the time for which it stays.
    pub earlier: Vec<(Frame, Duration)>,
    pub end: Frame,
    /// The imagined moves, with the square on which each disc lands.
    pub line: Vec<(Disc, Move, Option<Square>)>,
}

impl Stroke {
    /// Those that have won on this board.
    pub fn of_lines(board: &Board, player: Disc) -> Vec<Self> {
        board.lines(player).map(|squares| Self { squares, player }).collect()
    }

    pub fn shows_on(self, square: Square, board: &Board) -> bool {
        self.squares.contains(square) && board.get(square) != Some(self.player.other())
    }

    /// The columns and the rows from one of its squares to the next.
    pub fn direction(self) -> (i8, i8) {
        let (Some(from), Some(to)) = (self.squares.first(), self.squares.iter().last()) else {
            return (0, 0);
        };
        (to.column().cmp(&from.column()) as i8, to.height().cmp(&from.height()) as i8)
    }
}

impl Frame {
    fn of(board: Board) -> Self {
        Self { board, strokes: Vec::new(), marks: Vec::new(), landed: None }
    }

    fn mark(&mut self, square: Square, player: Disc, sign: Sign) {
        self.marks.retain(|mark| mark.square != square);
        self.marks.push(Mark { square, player, sign });
    }

    /// The marks fall with their discs, and the lowest leaves the board.
    fn let_marks_fall(&mut self, column: usize) {
        self.marks.retain(|mark| mark.square.column() != column || mark.square.height() > 0);
        for mark in &mut self.marks {
            if mark.square.column() == column
                && let Some(lower) = Square::new(column, mark.square.height() - 1)
            {
                mark.square = lower;
            }
        }
    }
}

impl Figure {
    pub fn plain(game: &Game) -> Self {
        let end = Frame { landed: game.last_square(), ..Frame::of(game.board()) };
        Self { earlier: Vec::new(), end, line: Vec::new() }
    }

    /// The discs are numbered. The moves must be legal.
    pub fn imagining(game: &Game, moves: &[Move]) -> Self {
        let mut figure = Self::plain(game);
        let mut player = game.turn();
        for &step in moves {
            figure.play(player, &[step]);
            figure.line.push((player, step, figure.end.landed));
            if let Some(square) = figure.end.landed {
                figure.mark(square, player, Sign::Imagined(figure.line.len()));
            }
            player = player.other();
        }
        figure
    }

    /// With the ways in which this player can win.
    pub fn of_wins(game: &Game, winner: Disc) -> Self {
        let mut figure = Self::plain(game);
        figure.mark_wins(winner);
        figure
    }

    /// Lets the discs fall one by one, starting with this player's.
    pub(super) fn play(&mut self, mut player: Disc, moves: &[Move]) {
        for &step in moves {
            let pause = PAUSE.min(LONGEST_RUN / moves.len() as u32);
            let pause = if self.earlier.is_empty() { FIRST_PAUSE } else { pause };
            self.earlier.push((self.end.clone(), pause));
            if step.is_pop() {
                self.end.let_marks_fall(step.column());
            }
            self.end.landed = landing(&self.end.board, step);
            self.end.board = self.end.board.after(player, step).unwrap_or(self.end.board);
            player = player.other();
        }
    }

    /// It begins with these boards, the last one first, and rests before it goes on.
    pub(super) fn rewind(&mut self, boards: &[Board]) {
        if let Some((_, pause)) = self.earlier.first_mut() {
            *pause = PAUSE + FIRST_PAUSE;
        }
        for &board in boards {
            self.earlier.insert(0, (Frame::of(board), REWIND / boards.len() as u32));
        }
    }

    pub fn has_signs(&self) -> bool {
        !self.end.marks.is_empty() || !self.line.is_empty()
    }

    pub fn mark(&mut self, square: Square, player: Disc, sign: Sign) {
        self.end.mark(square, player, sign);
    }

    /// The disc that has just landed, if one has.
    pub(super) fn mark_landed(&mut self, player: Disc, sign: Sign) {
        if let Some(square) = self.end.landed {
            self.mark(square, player, sign);
        }
    }

    /// Marks the last disc of the game that it starts from, unless the line pops that column.
    pub fn mark_last_move(&mut self, game: &Game, sign: Sign) {
        let Some(square) = game.last_square() else { return };
        if self.line.iter().any(|&(_, step, _)| step == Move::pop(square.column())) {
            return;
        }
        for (frame, _) in &mut self.earlier {
            frame.mark(square, game.turn().other(), sign);
        }
        self.mark(square, game.turn().other(), sign);
    }

    pub(super) fn stroke(&mut self, squares: Squares, player: Disc) {
        if !self.end.strokes.contains(&Stroke { squares, player }) {
            self.end.strokes.push(Stroke { squares, player });
        }
    }

    /// With a line that it completes, or did before it was taken.
    pub(super) fn mark_winning_square(&mut self, square: Square, winner: Disc) {
        if let Some(line) = lines_through(&self.end.board, winner, square).next() {
            self.stroke(line, winner);
        }
        self.mark(square, winner, Sign::Key);
    }

    /// With the square under it crossed out, while that is empty.
    pub(super) fn mark_waiting_square(&mut self, square: Square, winner: Disc) {
        self.mark_winning_square(square, winner);
        if let Some(under) = (Squares::from(square).below() & self.end.board.empty()).first() {
            self.mark(under, winner.other(), Sign::Bad);
        }
    }

    /// The squares and pops with which this player wins now, or right after a block.
    pub(super) fn mark_wins(&mut self, winner: Disc) {
        let board = self.end.board;
        for square in winning_squares(&board, winner).iter() {
            self.mark_winning_square(square, winner);
        }
        for pop in winning_moves(&board, winner).filter(|step| step.is_pop()) {
            if let Some(bottom) = Square::new(pop.column(), 0) {
                self.mark(bottom, winner, Sign::Pop);
            }
        }
    }

    /// Every threat of both players, with no strokes.
    pub fn of_threats(game: &Game) -> Self {
        let mut figure = Self::plain(game);
        let board = game.board();
        for owner in Disc::ALL {
            for square in board.threats(owner).iter() {
                let is_shared = board.threats(owner.other()).contains(square);
                figure.mark(square, owner, if is_shared { Sign::Contested } else { Sign::Key });
            }
        }
        figure
    }
}

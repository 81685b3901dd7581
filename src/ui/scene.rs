//! What stands on each square of a board, and above it.

use std::ops::{Index, IndexMut};

use connect4::rules::{Board, Disc, Game, Move, Rules, Square, Squares};

use super::discs::{Emphasis, SquareLook};
use crate::app::Shared;
use crate::app::tabs::game::winning_squares;
use crate::coach::{self, Evaluation, Figure, Frame, Mark, Scores, Sign};

const MAX_COLUMNS: usize = *Rules::COLUMNS.end();
const MAX_ROWS: usize = *Rules::ROWS.end();

/// A square indexes it.
pub struct Scene {
    pub board: Board,
    looks: [[SquareLook; MAX_ROWS]; MAX_COLUMNS],
    pub hover: Option<Hover>,
    /// The moves whose columns' numbers are picked out.
    pub suggested: Vec<Move>,
    /// The column that the last move popped, and who did. No disc is left to carry the mark.
    pub last_pop: Option<(usize, Disc)>,
    pub row_labels: RowLabels,
    pub outcomes: Option<Outcomes>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum RowLabels {
    None,
    Numbers,
    NumbersAndParity,
}

/// The disc that is being aimed.
#[derive(Clone, Copy)]
pub struct Hover {
    pub column: usize,
    pub player: Disc,
    /// The column's lowest disc is theirs to pop.
    pub can_pop: bool,
}

pub struct Outcomes {
    pub mover: Disc,
    /// Every legal move, with what it leads to once that is known.
    pub moves: Vec<(Move, Option<Evaluation>)>,
}

impl Index<Square> for Scene {
    type Output = SquareLook;

    fn index(&self, square: Square) -> &SquareLook {
        &self.looks[square.column()][square.height()]
    }
}

impl IndexMut<Square> for Scene {
    fn index_mut(&mut self, square: Square) -> &mut SquareLook {
        &mut self.looks[square.column()][square.height()]
    }
}

impl Scene {
    pub fn of_board(board: Board) -> Self {
        let mut scene = Self {
            board,
            looks: [[SquareLook::Empty; MAX_ROWS]; MAX_COLUMNS],
            hover: None,
            suggested: Vec::new(),
            last_pop: None,
            row_labels: RowLabels::None,
            outcomes: None,
        };
        for square in board.occupied().iter() {
            scene[square] = SquareLook::plain(board.get(square));
        }
        scene
    }

    /// With the last move marked, and every winning line lit.
    pub fn of(game: &Game) -> Self {
        let mut scene = Self::of_board(game.board());
        if let Some(last) = game.last_square() {
            scene.emphasise(last.into(), Emphasis::Last);
        }
        if let Some(last) = game.moves().last()
            && last.is_pop()
        {
            scene.last_pop = Some((last.column(), game.turn().other()));
        }
        scene.light(winning_squares(game));
        scene
    }

    /// As far as its line has played out.
    pub fn of_figure(figure: &Figure, shared: &Shared) -> Self {
        let frame = figure.frame(shared.line_playback.moves_shown(figure, shared.now));
        let mut scene = Self::of_board(frame.board);
        scene.show_marks(&frame);
        scene
    }

    /// The frame's board must be this one.
    pub fn show_marks(&mut self, frame: &Frame) {
        // The others are not faded, since they would look imagined.
        self.emphasise(frame.lit, Emphasis::Winning);
        for &mark in &frame.marks {
            self.mark(mark);
        }
    }

    /// The discs that play no part in the frame step back.
    pub fn spotlight(&mut self, frame: &Frame) {
        let marked: Squares = frame.marks.iter().map(|mark| mark.square).collect();
        if !frame.lit.is_empty() {
            self.emphasise(self.board.occupied() - frame.lit - marked, Emphasis::Faded);
        }
    }

    /// The other discs step back.
    pub fn light(&mut self, squares: Squares) {
        if !squares.is_empty() {
            self.emphasise(self.board.occupied(), Emphasis::Faded);
            self.emphasise(squares, Emphasis::Winning);
        }
    }

    fn emphasise(&mut self, squares: Squares, new: Emphasis) {
        for square in squares.iter() {
            if let SquareLook::Disc(_, emphasis, _) = &mut self[square] {
                *emphasis = new;
            }
        }
    }

    /// Only a disc that was really played stays solid under its sign.
    pub fn mark(&mut self, Mark { square, player, sign }: Mark) {
        match &mut self[square] {
            SquareLook::Disc(_, _, old) if sign.is_on_real_disc() => *old = Some(sign),
            look => *look = SquareLook::Ghost(player, Some(sign)),
        }
    }

    /// Hovers the mover's disc over a column, with a ghost where it would land.
    pub fn aim(&mut self, game: &Game, column: usize) {
        let Some(player) = game.next_player() else { return };
        let can_pop = !game.board().poppable(player).in_column(column).is_empty();
        self.hover = Some(Hover { column, player, can_pop });
        if let Some(landing) = game.board().landing(column)
            && self[landing] == SquareLook::Empty
        {
            self[landing] = SquareLook::Ghost(player, None);
        }
    }

    pub fn show_threats(&mut self) {
        self.row_labels = RowLabels::NumbersAndParity;
        let threats = coach::threats(&self.board);
        for on_square in threats.chunk_by(|one, next| one.square == next.square) {
            let coach::Threat { square, player, .. } = on_square[0];
            let sign = if on_square.len() > 1 {
                Sign::Contested
            } else {
                Sign::Threat(square.height() + 1)
            };
            self.mark(Mark { square, player, sign });
        }
    }

    /// `scores` are those that have arrived.
    pub fn show_outcomes(&mut self, game: &Game, scores: Option<&Scores>) {
        let moves = game.legal_moves().map(|step| (step, scores.and_then(|it| it.get(step))));
        self.outcomes = Some(Outcomes { mover: game.turn(), moves: moves.collect() });
    }
}

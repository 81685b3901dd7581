//! What stands on each square of a board, and above it.

use std::ops::{Index, IndexMut};

use connect4::rules::{Board, Disc, Game, Move, Outcome, Rules, Square, Squares};

use super::discs::{Emphasis, SquareLook};
use crate::app::Shared;
use crate::coach::{Evaluation, Figure, Mark, Scores, Sign, Stroke};
use crate::model::Origin;

const MAX_COLUMNS: usize = *Rules::COLUMNS.end();
const MAX_ROWS: usize = *Rules::ROWS.end();

/// A square indexes it.
pub struct Scene {
    pub board: Board,
    looks: [[SquareLook; MAX_ROWS]; MAX_COLUMNS],
    pub strokes: Vec<Stroke>,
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
            strokes: Vec::new(),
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

    /// With the last move marked if somebody played it, and a stroke through every winning line.
    pub fn of(game: &Game, origin: Origin) -> Self {
        let mut scene = Self::of_board(game.board());
        if let Some(last) = game.last_square()
            && game.moves().len() > origin.known_from()
        {
            scene.emphasise(last.into(), Emphasis::Last);
        }
        if let Some(last) = game.moves().last()
            && last.is_pop()
        {
            scene.last_pop = Some((last.column(), game.turn().other()));
        }
        if let Some(Outcome::Win(winner)) = game.outcome() {
            scene.strokes = Stroke::of_lines(&game.board(), winner);
            scene.spotlight();
        }
        scene
    }

    /// As far as it has played out.
    pub fn of_figure(figure: &Figure, shared: &Shared) -> Self {
        let (frame, falling) = shared.line_playback.shown(figure, shared.now);
        let mut scene = Self::of_board(frame.board);
        scene.strokes.clone_from(&frame.strokes);
        for &mark in &frame.marks {
            scene.mark(mark);
        }
        // Among signs, the dot would be one more to explain.
        if let Some(last) = frame.landed
            && frame.marks.is_empty()
            && frame.strokes.is_empty()
        {
            scene.emphasise(last.into(), Emphasis::Last);
        }
        if let Some((square, player)) = falling {
            scene[square] = SquareLook::plain(Some(player));
        }
        scene
    }

    /// The discs with neither a stroke nor a sign step back, unless they might pass for imagined ones.
    pub fn spotlight(&mut self) {
        let mut others = self.board.occupied();
        for square in others.iter() {
            match self[square] {
                SquareLook::Ghost(..) => return,
                SquareLook::Disc(_, _, None) if self.strokes_on(square).is_empty() => {}
                _ => others = others - square,
            }
        }
        if !self.strokes.is_empty() {
            self.emphasise(others, Emphasis::Faded);
        }
    }

    pub fn strokes_on(&self, square: Square) -> Vec<Stroke> {
        self.strokes.iter().copied().filter(|stroke| stroke.shows_on(square, &self.board)).collect()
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
            SquareLook::Disc(_, _, old) if !matches!(sign, Sign::Imagined(_)) => *old = Some(sign),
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

    pub fn show_threats(&mut self, game: &Game) {
        self.row_labels = RowLabels::NumbersAndParity;
        for mark in Figure::of_threats(game).end.marks {
            self.mark(mark);
        }
    }

    /// `scores` are those that have arrived.
    pub fn show_outcomes(&mut self, game: &Game, scores: Option<&Scores>) {
        let moves = game.legal_moves().map(|step| (step, scores.and_then(|it| it.get(step))));
        self.outcomes = Some(Outcomes { mover: game.turn(), moves: moves.collect() });
    }
}

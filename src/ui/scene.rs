//! What stands on each square of a board, and above it.

use connect4::rules::Disc;
use connect4::rules::variant::{Board, Game, Move, Square, Squares};

use super::discs::{Emphasis, Label, Piece};
use super::words::{Figure, Sign};
use crate::app::Aim;
use crate::app::tabs::game::winning_squares;
use crate::coach::{self, Scores};

pub struct Scene {
    pub board: Board,
    pieces: [[Piece; 8]; 10],
    pub hovering: Option<(usize, Disc)>,
    /// The columns whose numbers are picked out.
    pub suggested: Vec<Move>,
    /// The column whose lowest disc can be popped at the aim.
    pub poppable: Option<usize>,
    pub has_row_numbers: bool,
    /// For the mover, and for each of these moves.
    pub outcomes: Option<(Disc, Vec<Move>, Scores)>,
}

impl Scene {
    pub fn of_board(board: Board) -> Self {
        let (hovering, poppable, outcomes) = (None, None, None);
        let pieces = [[Piece::Empty; 8]; 10];
        let mut scene = Self {
            board,
            pieces,
            hovering,
            suggested: Vec::new(),
            poppable,
            has_row_numbers: false,
            outcomes,
        };
        for player in Disc::ALL {
            board
                .discs(player)
                .iter()
                .for_each(|square| *scene.piece(square) = Piece::plain(player));
        }
        scene
    }

    /// With the last move marked, and every winning line lit.
    pub fn of(game: &Game) -> Self {
        let mut scene = Self::of_board(game.board());
        scene.emphasise(game.last_square().into_iter().collect(), Emphasis::Last);
        scene.light(winning_squares(game));
        scene
    }

    pub fn of_figure(figure: &Figure) -> Self {
        let mut scene = Self::of_board(figure.board);
        // Faded discs would look like the ghosts.
        scene.emphasise(figure.lit, Emphasis::Winning);
        for &(square, player, sign) in &figure.signs {
            let (label, is_lit) = (Label::Sign(sign), figure.lit.contains(square));
            *scene.piece(square) = match figure.board.get(square) {
                Some(player) => Piece::Disc(
                    player,
                    if is_lit { Emphasis::Winning } else { Emphasis::None },
                    label,
                ),
                None => Piece::Ghost(player, label),
            };
        }
        scene
    }

    pub fn piece(&mut self, square: Square) -> &mut Piece {
        &mut self.pieces[square.column()][square.height()]
    }

    /// The other discs step back.
    pub fn light(&mut self, squares: Squares) {
        if !squares.is_empty() {
            self.emphasise(self.board.occupied(), Emphasis::Faded);
            self.emphasise(squares, Emphasis::Winning);
        }
    }

    fn emphasise(&mut self, squares: Squares, emphasis: Emphasis) {
        for square in squares.iter() {
            if let Piece::Disc(_, old, _) = self.piece(square) {
                *old = emphasis;
            }
        }
    }

    /// Puts a sign on a disc, or on an empty square in this player's colour.
    pub fn sign(&mut self, square: Square, player: Disc, sign: Sign) {
        match self.piece(square) {
            Piece::Disc(_, _, label) => *label = Label::Sign(sign),
            piece => *piece = Piece::Ghost(player, Label::Sign(sign)),
        }
    }

    /// Hovers the mover's disc over a column, with a ghost where it would land.
    pub fn aim(&mut self, game: &Game, aim: Aim) {
        let Some(mover) = game.next_player() else { return };
        self.hovering = Some((aim.column, mover));
        self.poppable =
            game.board().poppable(mover).in_column(aim.column).first().map(Square::column);
        if let Some(piece @ Piece::Empty) =
            game.board().landing(aim.column).map(|square| self.piece(square))
        {
            *piece = Piece::Ghost(mover, Label::None);
        }
    }

    pub fn show_threats(&mut self) {
        self.has_row_numbers = true;
        let threats = coach::threats(&self.board);
        for shared in threats.chunk_by(|one, next| one.square == next.square) {
            let coach::Threat { square, player, .. } = shared[0];
            let sign =
                if shared.len() > 1 { Sign::Contested } else { Sign::Threat(square.height() + 1) };
            self.sign(square, player, sign);
        }
    }

    pub fn show_outcomes(&mut self, game: &Game, scores: Option<&Scores>) {
        self.outcomes =
            Some((game.turn(), game.legal_moves().collect(), scores.cloned().unwrap_or_default()));
    }
}

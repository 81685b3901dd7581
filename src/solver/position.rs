use super::bounds::Bounds;
use super::patterns;
use crate::rules::{COLUMNS, Column, Game, ROWS, bits};

pub const SQUARES: i32 = (ROWS * COLUMNS) as i32;

/// The points for making a four with the next disc, when `discs` are on the board.
pub const fn win_now(discs: i32) -> i32 {
    (SQUARES + 1 - discs) / 2
}

/// A board without a four, from the side of the player to move.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub mine: u64,
    pub occupied: u64,
    pub their_threats: u64,
    /// The moves that do not lose at once.
    pub safe_moves: u64,
    pub discs: i32,
}

impl Position {
    pub fn of(game: &Game) -> Self {
        let board = game.board();
        Self::new(board.bits(game.turn()), board.occupied())
    }

    fn new(mine: u64, occupied: u64) -> Self {
        let their_threats = patterns::threats(mine ^ occupied, occupied);
        Self {
            mine,
            occupied,
            their_threats,
            safe_moves: patterns::safe_moves(occupied, their_threats),
            discs: occupied.count_ones() as i32,
        }
    }

    /// The square that a move in this column takes, or 0 if it is full.
    pub fn landing(&self, column: Column) -> u64 {
        patterns::playable(self.occupied) & bits::column(column.index())
    }

    /// Each safe move as a single bit.
    #[inline(always)]
    pub fn safe_squares(&self) -> impl Iterator<Item = u64> + use<> {
        let mut rest = self.safe_moves;
        std::iter::from_fn(move || {
            let square = rest & rest.wrapping_neg();
            rest ^= square;
            (square != 0).then_some(square)
        })
    }

    pub fn winning_moves(&self) -> u64 {
        patterns::threats(self.mine, self.occupied) & patterns::playable(self.occupied)
    }

    /// The positions after each move that does not win, the central ones first.
    pub fn successors(self) -> impl Iterator<Item = Self> {
        let squares =
            Column::CENTER_FIRST.map(|column| self.landing(column) & !self.winning_moves());
        squares.into_iter().filter(|&square| square != 0).map(move |square| self.after(square))
    }

    pub fn after(&self, square: u64) -> Self {
        Self::new(self.mine ^ self.occupied, self.occupied | square)
    }

    pub fn key(&self) -> u64 {
        patterns::key(self.mine ^ self.occupied, self.occupied)
    }

    /// What the number of discs and the immediate threats say about the score.
    pub fn bounds(&self) -> Bounds {
        if self.winning_moves() != 0 {
            Bounds::exactly(win_now(self.discs))
        } else if self.safe_moves == 0 {
            Bounds::exactly(-win_now(self.discs + 1))
        } else {
            Bounds { lower: -win_now(self.discs + 3), upper: win_now(self.discs + 2) }
        }
    }
}

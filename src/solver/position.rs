use super::bounds::Bounds;
use super::geometry::{Classic, Geometry};
use super::patterns;
use super::word::Word;
use crate::rules::{Game, ROWS, Rules};

/// The points for making a line with the next disc, when this many squares are empty.
pub const fn win_now(empty: i32) -> i32 {
    (empty + 1) / 2
}

/// A board without a line, from the side of the player to move.
#[derive(Clone, Copy, Debug)]
pub struct Position<G: Geometry = Classic> {
    pub mine: G::Word,
    pub occupied: G::Word,
    pub their_threats: G::Word,
    /// The moves that do not lose at once.
    pub safe_moves: G::Word,
    pub mirror: G::Mirror,
    pub discs: i32,
}

impl<G: Geometry> Position<G> {
    fn new(g: G, [mine, occupied]: [G::Word; 2], mirror: G::Mirror) -> Self {
        let their_threats = patterns::threats(g, mine ^ occupied, occupied);
        let safe_moves = patterns::safe_moves(g, occupied, their_threats);
        let discs = occupied.to_bits().count_ones() as i32;
        Self { mine, occupied, their_threats, safe_moves, mirror, discs }
    }

    /// The game must have no pops.
    pub fn replay(g: G, game: &Game) -> Self {
        let mut position = Self::new(g, Default::default(), g.empty_mirror());
        let mut heights = vec![0; game.rules().columns()];
        for column in game.moves().iter().map(|step| step.column()) {
            position = position.after(g, g.shape().square(column, heights[column]));
            heights[column] += 1;
        }
        position
    }

    pub fn after(&self, g: G, square: G::Word) -> Self {
        let boards = [self.mine ^ self.occupied, self.occupied | square];
        Self::new(g, boards, g.mirror_after(self, square))
    }

    pub fn winning_moves(&self, g: G) -> G::Word {
        patterns::threats(g, self.mine, self.occupied) & patterns::playable(g, self.occupied)
    }

    /// What the number of discs and the immediate threats say about the score.
    pub fn bounds(&self, g: G) -> Bounds {
        let empty = g.shape().squares - self.discs;
        if !self.winning_moves(g).is_empty() {
            Bounds::exactly(win_now(empty))
        } else if self.safe_moves.is_empty() {
            Bounds::exactly(-win_now(empty - 1))
        } else {
            Bounds { lower: -win_now(empty - 3), upper: win_now(empty - 2) }
        }
    }
}

impl Position {
    pub fn of(game: &Game) -> Self {
        Self::replay(Classic, game)
    }

    pub fn key(&self) -> u64 {
        Classic.key(self)
    }

    /// The square that a move in this column takes, or 0 if it is full.
    pub fn landing(&self, column: usize) -> u64 {
        let squares: u64 = (0..ROWS).map(|height| Classic.shape().square(column, height)).sum();
        patterns::playable(Classic, self.occupied) & squares
    }

    /// The positions after each move that does not win, the central ones first.
    pub fn successors(self) -> impl Iterator<Item = Self> {
        let wins = self.winning_moves(Classic);
        let squares = Rules::CLASSIC.center_first().map(move |column| self.landing(column) & !wins);
        let squares = squares.filter(|&square| square != 0);
        squares.map(move |square| self.after(Classic, square))
    }
}

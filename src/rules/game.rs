use std::fmt;

use super::{Board, COLUMNS, Column, Disc, Grid, Invalid, ROWS, Square, validity};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player made a line.
    Win(Disc),
    /// Nobody has a line, and there is no move left, or in PopOut a position has stood three times.
    Draw,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(winner) => write!(f, "{winner} wins"),
            Self::Draw => f.write_str("Draw"),
        }
    }
}

/// Why a disc cannot be dropped. The game is unchanged and the turn is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    /// The column holds six discs.
    #[error("column {0} is full")]
    ColumnFull(Column),
    /// The game has ended.
    #[error("the game is already over")]
    GameOver,
}

/// A legal game: its first player and its moves.
///
/// ```
/// use connect4::rules::{Column, Disc, Game};
///
/// let mut game = Game::new(Disc::Yellow);
/// game.play(Column::CENTER)?;
/// assert_eq!(game.next_player(), Some(Disc::Red));
/// assert_eq!(game.undo(), Some(Column::CENTER));
/// # Ok::<(), connect4::rules::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    first: Disc,
    moves: Vec<Column>,
    /// Always what `moves` produce. No move follows a four.
    board: Board,
}

impl Game {
    /// An empty board, with `first` to move.
    pub fn new(first: Disc) -> Self {
        Self { first, moves: Vec::new(), board: Board::default() }
    }

    /// Finds a game that produces the grid, or the reason why there is none.
    ///
    /// ```
    /// use connect4::rules::{Disc, Game};
    ///
    /// let mut grid = [['.'; 7]; 6];
    /// grid[4][3] = 'R';
    /// assert_eq!(Game::from_grid(&grid, Disc::Red).unwrap_err().cause(), "floating");
    /// grid[5][3] = 'Y';
    /// assert_eq!(Game::from_grid(&grid, Disc::Yellow).unwrap().moves().len(), 2);
    /// ```
    pub fn from_grid(grid: &Grid, first: Disc) -> Result<Self, Invalid> {
        let (board, moves) = validity::validate(grid, first)?;
        Ok(Self { first, moves, board })
    }

    /// Who made, or will make, the first move.
    pub fn first(&self) -> Disc {
        self.first
    }

    /// The moves so far, in order.
    pub fn moves(&self) -> &[Column] {
        &self.moves
    }

    /// The discs as they stand.
    pub fn board(&self) -> Board {
        self.board
    }

    /// Who makes the move with this index, counted from 0.
    pub fn player_of(&self, index: usize) -> Disc {
        if index.is_multiple_of(2) { self.first } else { self.first.other() }
    }

    /// Whose turn it is by the count of moves, even if the game is over.
    pub fn turn(&self) -> Disc {
        self.player_of(self.moves.len())
    }

    /// Who moves next, unless the game is over.
    pub fn next_player(&self) -> Option<Disc> {
        if self.outcome().is_some() { None } else { Some(self.turn()) }
    }

    /// The result, once there is one.
    pub fn outcome(&self) -> Option<Outcome> {
        if let Some(winner) = self.board.winner() {
            Some(Outcome::Win(winner))
        } else if self.board.is_full() {
            Some(Outcome::Draw)
        } else {
            None
        }
    }

    /// The columns that can be played, ascending. A finished game has none.
    pub fn playable(&self) -> impl Iterator<Item = Column> + use<> {
        let board = self.board;
        let in_progress = self.outcome().is_none();
        Column::ALL.into_iter().filter(move |&column| in_progress && board.height(column) < ROWS)
    }

    /// Where the latest disc landed.
    pub fn last_square(&self) -> Option<Square> {
        self.board.top(*self.moves.last()?)
    }

    /// Drops the next player's disc, and returns where it lands.
    pub fn play(&mut self, column: Column) -> Result<Square, MoveError> {
        let player = self.next_player().ok_or(MoveError::GameOver)?;
        let square = self.board.landing(column).ok_or(MoveError::ColumnFull(column))?;
        self.board.put(square, player);
        // One allocation serves the whole game.
        self.moves.reserve_exact(ROWS * COLUMNS - self.moves.len());
        self.moves.push(column);
        Ok(square)
    }

    /// Takes back the latest move, if there is one.
    pub fn undo(&mut self) -> Option<Column> {
        self.board = self.board.without(self.last_square()?);
        self.moves.pop()
    }

    /// The game as it stood after its first `moves` moves.
    #[must_use]
    pub fn truncated(&self, moves: usize) -> Self {
        let mut earlier = self.clone();
        while earlier.moves.len() > moves {
            earlier.undo();
        }
        earlier
    }
}

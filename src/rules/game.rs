use std::fmt;

use super::repetitions::PositionCounts;
use super::{Board, Disc, Invalid, Move, MoveError, Rules, Square, validity};

/// Room for this many moves is allocated at once, which serves most games.
const USUAL_MOVES: usize = 40;
const REPETITIONS_TO_DRAW: usize = 3;
/// In a game of PopOut up to this long, to look through all its positions is quicker than a table.
const SHORT_GAME: usize = 100;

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

/// A legal game under any [`Rules`]: its first player and its moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    first: Disc,
    moves: Vec<Move>,
    /// Always what `moves` produce.
    board: Board,
    /// Always what [`Self::judge`] would say. No move follows an outcome.
    outcome: Option<Outcome>,
    /// Every position of the game if it is longer than [`SHORT_GAME`], and otherwise none.
    position_counts: PositionCounts,
}

impl Game {
    /// The empty classic board, with `first` to move.
    pub fn new(first: Disc) -> Self {
        Self::with_rules(Rules::CLASSIC, first)
    }

    /// An empty board, with `first` to move.
    pub fn with_rules(rules: Rules, first: Disc) -> Self {
        Self {
            first,
            moves: Vec::new(),
            board: Board::new(rules),
            outcome: None,
            position_counts: PositionCounts::default(),
        }
    }

    /// Finds a game that produces these rows of `R`, `Y` and `.`, the top one first, or the reason
    /// why there is none. It gives up after two seconds, which only the largest boards can need.
    ///
    /// ```
    /// use connect4::rules::{Disc, Game, Rules};
    ///
    /// let rows = [['.'; 4], ['.'; 4], ['R', '.', '.', '.'], ['Y', '.', '.', '.']];
    /// let rules = Rules::new(4, 4, 4)?;
    /// assert_eq!(Game::from_rows(rules, &rows, Disc::Red).unwrap_err().cause(), "no-move-order");
    /// assert_eq!(Game::from_rows(rules, &rows, Disc::Yellow)?.moves().len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_rows(
        rules: Rules,
        rows: &[impl AsRef<[char]>],
        first: Disc,
    ) -> Result<Self, Invalid> {
        let (board, moves) = validity::validate(rules, rows, first)?;
        let mut game =
            Self { first, moves, board, outcome: None, position_counts: PositionCounts::default() };
        game.outcome = game.judge();
        Ok(game)
    }

    /// The size of the board, and what wins on it.
    pub fn rules(&self) -> Rules {
        self.board.rules()
    }

    /// Who made, or will make, the first move.
    pub fn first(&self) -> Disc {
        self.first
    }

    /// The moves so far, in order.
    pub fn moves(&self) -> &[Move] {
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
        if self.outcome.is_some() { None } else { Some(self.turn()) }
    }

    /// The result, once there is one.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The drops from left to right, and then the pops. A finished game has none.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + Clone + use<> {
        let moves = self.board.moves(self.turn());
        // Both cases must have one type, so a finished game takes none of the board's moves.
        let most = if self.outcome.is_some() { 0 } else { usize::MAX };
        moves.take(most)
    }

    /// Where the latest disc landed, unless the latest move was a pop.
    pub fn last_square(&self) -> Option<Square> {
        let last = self.moves.last()?;
        if last.is_pop() {
            return None;
        }
        self.board.tops().in_column(last.column()).first()
    }

    /// Makes the next player's move. A [`Column`](super::Column) stands for a drop into it.
    pub fn play(&mut self, step: impl Into<Move>) -> Result<(), MoveError> {
        self.make(step.into())
    }

    fn make(&mut self, step: Move) -> Result<(), MoveError> {
        let player = self.next_player().ok_or(MoveError::GameOver)?;
        self.board = self.board.after(player, step)?;
        if self.moves.capacity() == 0 {
            self.moves.reserve(USUAL_MOVES);
        }
        self.moves.push(step);
        if self.moves.len() > SHORT_GAME {
            self.note_position();
        }
        self.outcome = self.judge();
        Ok(())
    }

    /// The game one move later.
    pub fn after(&self, step: Move) -> Result<Self, MoveError> {
        let mut next = self.clone();
        next.play(step)?;
        Ok(next)
    }

    /// Takes back the latest move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        if self.moves.len() > SHORT_GAME + 1 {
            self.position_counts.remove((self.board, self.turn()));
        } else {
            self.position_counts = PositionCounts::default();
        }
        let step = self.moves.pop()?;
        self.board = self.board.before(self.turn(), step);
        self.outcome = None;
        Some(step)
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

    /// How often this board has stood with this player to move, now included. The third time draws.
    pub fn repetitions(&self) -> usize {
        if !self.rules().pop_out() {
            return 1;
        }
        let now = (self.board, self.turn());
        self.positions().filter(|&position| position == now).count()
    }

    /// Each board with its player to move, from the latest back to the empty one.
    pub(crate) fn positions(&self) -> impl Iterator<Item = (Board, Disc)> {
        let mut moves = self.moves.iter().rev();
        std::iter::successors(Some((self.board, self.turn())), move |&(board, turn)| {
            Some((board.before(turn.other(), *moves.next()?), turn.other()))
        })
    }

    #[cold]
    fn note_position(&mut self) {
        let is_first_time = self.moves.len() == SHORT_GAME + 1;
        let new: Vec<_> =
            self.positions().take(if is_first_time { usize::MAX } else { 1 }).collect();
        for position in new {
            self.position_counts.add(position);
        }
    }

    #[inline]
    fn judge(&self) -> Option<Outcome> {
        let rules = self.rules();
        if rules.pop_out() {
            return self.judge_pop_out();
        }
        // Without pops only the mover can have made a line, and no board comes back.
        let mover = self.turn().other();
        if self.board.has_line(mover) {
            Some(Outcome::Win(mover))
        } else if self.moves.len() == rules.columns() * rules.rows() {
            Some(Outcome::Draw)
        } else {
            None
        }
    }

    fn judge_pop_out(&self) -> Option<Outcome> {
        if let Some(winner) = self.board.winner(self.turn().other()) {
            return Some(Outcome::Win(winner));
        }
        let is_stuck = self.board.empty().is_empty() && self.board.poppable(self.turn()).is_empty();
        let count = self.position_counts.count((self.board, self.turn()));
        let may_be_repeated = count.is_none_or(|count| count >= REPETITIONS_TO_DRAW);
        if is_stuck || (may_be_repeated && self.repetitions() >= REPETITIONS_TO_DRAW) {
            return Some(Outcome::Draw);
        }
        None
    }
}

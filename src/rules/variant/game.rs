use super::{Board, Invalid, Move, MoveError, Rules, Square, validity};
use crate::rules::{self, Column, Disc, Outcome};

/// A legal game under any [`Rules`]: its first player and its moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    first: Disc,
    moves: Vec<Move>,
    board: Board,
    outcome: Option<Outcome>,
}

impl Game {
    /// An empty board, with `first` to move.
    pub fn new(rules: Rules, first: Disc) -> Self {
        Self { first, moves: Vec::new(), board: Board::new(rules), outcome: None }
    }

    /// Finds a game that produces these rows of `R`, `Y` and `.`, the top one first, or the reason
    /// why there is none. It gives up after two seconds, which only the largest boards can need.
    ///
    /// ```
    /// use connect4::rules::Disc;
    /// use connect4::rules::variant::{Game, Rules};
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
        Ok(Self { first, moves, board, outcome: None }.judged())
    }

    /// The same game in the classic types, if it is played under the classic rules.
    pub fn to_classic(&self) -> Option<rules::Game> {
        let mut game = (self.rules() == Rules::CLASSIC).then(|| rules::Game::new(self.first))?;
        for step in &self.moves {
            game.play(Column::new(step.column())?).ok()?;
        }
        Some(game)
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
        self.outcome.is_none().then(|| self.turn())
    }

    /// The result, once there is one.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The drops from left to right, and then the pops. A finished game has none.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + Clone + use<> {
        let is_open = self.outcome.is_none();
        self.board.moves(self.turn()).filter(move |_| is_open)
    }

    /// Where the latest disc landed, unless the latest move was a pop.
    pub fn last_square(&self) -> Option<Square> {
        let last = self.moves.last().filter(|last| !last.is_pop())?;
        self.board.tops().in_column(last.column()).first()
    }

    /// Makes the next player's move.
    pub fn play(&mut self, step: Move) -> Result<(), MoveError> {
        let player = self.next_player().ok_or(MoveError::GameOver)?;
        self.board = self.board.after(player, step)?;
        if self.moves.capacity() == 0 {
            // One allocation serves most games.
            self.moves.reserve(40);
        }
        self.moves.push(step);
        self.outcome = self.judge();
        Ok(())
    }

    /// The game one move later.
    pub fn after(&self, step: Move) -> Result<Self, MoveError> {
        let mut next = self.clone();
        next.play(step).map(|()| next)
    }

    /// Takes back the latest move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let step = self.moves.pop()?;
        (self.board, self.outcome) = (self.board.before(self.turn(), step), None);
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
        let (mut board, mut count) = (self.board, 1);
        if self.rules().pop_out() {
            for (index, &step) in self.moves.iter().enumerate().rev() {
                board = board.before(self.player_of(index), step);
                count += usize::from(self.player_of(index) == self.turn() && board == self.board);
            }
        }
        count
    }

    fn judged(self) -> Self {
        Self { outcome: self.judge(), ..self }
    }

    fn judge(&self) -> Option<Outcome> {
        let mover = self.turn().other();
        // Without pops only the mover can have made a line, and no board comes back.
        if !self.rules().pop_out() {
            let has_won = self.board.discs(mover).has_line(self.rules().connect());
            let is_full = self.moves.len() == self.rules().columns() * self.rules().rows();
            return has_won.then_some(Outcome::Win(mover)).or(is_full.then_some(Outcome::Draw));
        }
        let is_stuck = self.board.empty().is_empty() && self.board.poppable(self.turn()).is_empty();
        let draw = || (is_stuck || self.repetitions() >= 3).then_some(Outcome::Draw);
        self.board.winner(mover).map(Outcome::Win).or_else(draw)
    }
}

impl From<&rules::Game> for Game {
    fn from(classic: &rules::Game) -> Self {
        let moves = classic.moves().iter().map(|column| Move::drop(column.index())).collect();
        let columns = Disc::ALL.map(|disc| classic.board().bits(disc).to_le_bytes());
        let board = Board::of_columns(Rules::CLASSIC, columns);
        Self { first: classic.first(), moves, board, outcome: classic.outcome() }
    }
}

//! Where nothing can be proved: the move that does best in many quick games, played by lot to the
//! end. The more promising a line, the more of them it gets (Kocsis and Szepesvári's UCT).
//!
//! The games are played to the end, so they feel who will run out of moves, which no count of lines
//! does. There are no pops in them.

use connect4::rules::{Board, Disc, Game, Move, Squares};
use fastrand::Rng;

use super::threat::can_drop_to_win;

/// About a twentieth of a second.
const GAMES: u32 = 20_000;
/// After so many games from a position, each move from it gets its own tally.
const GAMES_BEFORE_BRANCHING: u32 = 8;
/// How much a move is favoured for having been tried less.
const CURIOSITY: f64 = 0.7;

/// A move, and how the games after it went for its player.
struct Branch {
    step: Move,
    games: u32,
    /// 1 for each win, and a half for each draw.
    points: f64,
    replies: Vec<Branch>,
}

/// One of `moves`, which are drops that do not end the game.
pub fn most_promising(game: &Game, moves: &[Move], rng: &mut Rng) -> Option<Move> {
    let mut branches: Vec<_> = moves.iter().map(|&step| Branch::new(step)).collect();
    for played in 0..GAMES {
        most_worth_trying(&mut branches, played)?.play(&game.board(), game.turn(), rng);
    }
    branches.iter().max_by_key(|branch| branch.games).map(|branch| branch.step)
}

fn most_worth_trying(branches: &mut [Branch], games: u32) -> Option<&mut Branch> {
    let doubt = f64::from(games + 1).ln();
    branches.iter_mut().max_by(|one, other| one.worth(doubt).total_cmp(&other.worth(doubt)))
}

impl Branch {
    fn new(step: Move) -> Self {
        Self { step, games: 0, points: 0.0, replies: Vec::new() }
    }

    fn worth(&self, doubt: f64) -> f64 {
        if self.games == 0 {
            return f64::INFINITY;
        }
        let games = f64::from(self.games);
        self.points / games + CURIOSITY * (doubt / games).sqrt()
    }

    /// Plays one game that starts with this move, and returns its winner.
    fn play(&mut self, before: &Board, mover: Disc, rng: &mut Rng) -> Option<Disc> {
        let board = before.after(mover, self.step).ok()?;
        let other = mover.other();
        if self.games == GAMES_BEFORE_BRANCHING && !can_drop_to_win(&board, other) {
            let squares = sensible_squares(&board, board.threats(mover));
            self.replies = squares.iter().map(|it| Self::new(Move::drop(it.column()))).collect();
        }
        let winner = match most_worth_trying(&mut self.replies, self.games) {
            Some(reply) => reply.play(&board, other, rng),
            None => play_by_lot(board, other, rng),
        };
        self.games += 1;
        if winner == Some(mover) {
            self.points += 1.0;
        } else if winner.is_none() {
            self.points += 0.5;
        }
        winner
    }
}

/// Both players make a four when they can, and keep out from under every threat while they can.
fn play_by_lot(mut board: Board, mut mover: Disc, rng: &mut Rng) -> Option<Disc> {
    let mut own_threats = board.threats(mover);
    while (own_threats & board.playable()).is_empty() {
        let their_threats = board.threats(mover.other());
        let squares = avoiding(sensible_squares(&board, their_threats), own_threats.below());
        let square = squares.iter().nth(rng.usize(..squares.len().max(1)))?;
        board = board.after(mover, Move::drop(square.column())).ok()?;
        own_threats = their_threats - square;
        mover = mover.other();
    }
    Some(mover)
}

/// The blocks, if one is needed, and otherwise the squares that open no threat of theirs.
pub(super) fn sensible_squares(board: &Board, their_threats: Squares) -> Squares {
    let blocks = board.playable() & their_threats;
    if blocks.is_empty() { avoiding(board.playable(), their_threats.below()) } else { blocks }
}

/// All of the squares, if none is left otherwise.
fn avoiding(squares: Squares, unwanted: Squares) -> Squares {
    let rest = squares - unwanted;
    if rest.is_empty() { squares } else { rest }
}

//! A look ahead as a person would take it: the wins within reach, and nothing beyond. It follows
//! any rules, PopOut's repetitions included.

use connect4::rules::Disc;
use connect4::rules::variant::{Board, Game, Move};
use connect4::solver::Cancel;
use rustc_hash::FxHashMap;

use super::threat::{can_drop_to_win, winning_drops};
use super::{Evaluation, Scores};

/// A PopOut game need never end, so its search has to stop somewhere.
const MAX_POP_OUT_PLIES: u8 = 60;
const NODES_BETWEEN_CANCEL_CHECKS: u64 = 1024;
/// A position that has stood this often before is a draw.
const REPEATS_THAT_DRAW: usize = 2;

/// The values of a move, for its player and within the plies that are left. How soon does not
/// matter: anything quicker was found in an earlier round.
const WIN: i32 = 1;
const UNDECIDED: i32 = 0;
const LOSS: i32 = -1;

/// The budget is spent, or the search was cancelled.
struct Stopped;

/// The values that can still change the result: alpha and beta.
#[derive(Clone, Copy)]
struct Window {
    floor: i32,
    ceiling: i32,
}

impl Window {
    const FULL: Self = Self { floor: LOSS, ceiling: WIN };

    fn for_opponent(self) -> Self {
        Self { floor: -self.ceiling, ceiling: -self.floor }
    }
}

pub struct Lookahead<'a> {
    mover: Disc,
    /// The boards of the line being searched, from the game's own on. The last is the current one.
    boards: Vec<Board>,
    /// In PopOut, how often each board stood earlier in the game, with this player to move.
    earlier: FxHashMap<(Board, Disc), usize>,
    /// Every move that the rules know, legal or not, from the middle outwards.
    order: Vec<Move>,
    nodes: u64,
    budget: u64,
    cancel: &'a Cancel,
}

impl<'a> Lookahead<'a> {
    pub fn new(game: &Game, budget: u64, cancel: &'a Cancel) -> Self {
        let columns = game.rules().center_first();
        let mut order: Vec<_> = columns.clone().map(Move::drop).collect();
        let mut earlier = FxHashMap::default();
        if game.rules().pop_out() {
            order.extend(columns.map(Move::pop));
            let mut past = game.clone();
            while past.undo().is_some() {
                *earlier.entry((past.board(), past.turn())).or_default() += 1;
            }
        }
        let boards = vec![game.board()];
        Self { mover: game.turn(), boards, earlier, order, nodes: 0, budget, cancel }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Looks further and further, up to `max_plies` moves, and returns the last whole result.
    pub fn deepen(&mut self, moves: &[Move], max_plies: u8) -> Scores {
        let unseen = Evaluation::Open { plies: 0 };
        let mut scores = Scores(moves.iter().map(|&step| (step, unseen)).collect());
        let deepest = self.plies_to_the_end().unwrap_or(MAX_POP_OUT_PLIES).min(max_plies);
        for plies in 1..=deepest {
            match self.rescore(&scores, plies) {
                Ok(deeper) => scores = deeper,
                Err(Stopped) => break,
            }
        }
        scores
    }

    fn board(&self) -> Board {
        self.boards[self.boards.len() - 1]
    }

    fn plies_to_the_end(&self) -> Option<u8> {
        let board = self.board();
        if board.rules().pop_out() { None } else { Some(board.empty().len() as u8) }
    }

    /// Looks again at the moves that are still open after one ply less.
    fn rescore(&mut self, scores: &Scores, plies: u8) -> Result<Scores, Stopped> {
        let mut deeper = scores.clone();
        for (step, evaluation) in &mut deeper.0 {
            if evaluation.verdict().is_none() {
                *evaluation = self.evaluate(*step, plies)?;
            }
        }
        Ok(deeper)
    }

    fn evaluate(&mut self, step: Move, plies: u8) -> Result<Evaluation, Stopped> {
        let board = self.board();
        let sees_the_end = Some(plies) == self.plies_to_the_end();
        Ok(match self.try_move(&board, self.mover, step, plies, Window::FULL)? {
            WIN => Evaluation::Win(plies.div_ceil(2)),
            LOSS => Evaluation::Loss(plies / 2),
            _ if sees_the_end || self.draws_at_once(&board, step) => Evaluation::Draw,
            _ => Evaluation::Open { plies },
        })
    }

    fn draws_at_once(&self, board: &Board, step: Move) -> bool {
        board.after(self.mover, step).is_ok_and(|next| self.is_drawn(&next, self.mover.other()))
    }

    fn is_drawn(&self, next: &Board, to_move: Disc) -> bool {
        if next.empty().is_empty() && next.poppable(to_move).is_empty() {
            return true;
        }
        if !next.rules().pop_out() {
            return false;
        }
        let with_same_turn = self.boards.iter().rev().skip(1).step_by(2);
        let in_line = with_same_turn.filter(|&board| board == next).count();
        in_line + self.earlier.get(&(*next, to_move)).unwrap_or(&0) >= REPEATS_THAT_DRAW
    }

    fn count_node(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        let is_time_to_check = self.nodes.is_multiple_of(NODES_BETWEEN_CANCEL_CHECKS);
        if self.nodes > self.budget || (is_time_to_check && self.cancel.is_cancelled()) {
            return Err(Stopped);
        }
        Ok(())
    }

    /// The move's value within `plies`. A move that is not legal counts as a loss.
    fn try_move(
        &mut self,
        board: &Board,
        mover: Disc,
        step: Move,
        plies: u8,
        window: Window,
    ) -> Result<i32, Stopped> {
        let Ok(next) = board.after(mover, step) else { return Ok(LOSS) };
        self.count_node()?;
        if let Some(winner) = next.winner(mover) {
            return Ok(if winner == mover { WIN } else { LOSS });
        }
        if plies <= 1 || self.is_drawn(&next, mover.other()) {
            return Ok(UNDECIDED);
        }
        self.boards.push(next);
        let reply = self.best_reply(&next, mover.other(), plies - 1, window.for_opponent());
        self.boards.pop();
        Ok(-reply?)
    }

    /// The value of the mover's best move within `plies`.
    fn best_reply(
        &mut self,
        board: &Board,
        mover: Disc,
        plies: u8,
        mut window: Window,
    ) -> Result<i32, Stopped> {
        if can_drop_to_win(board, mover) {
            return Ok(WIN);
        }
        // Without pops, nothing else wins at once, and nothing but a block defends.
        if !board.rules().pop_out() {
            if plies == 1 {
                return Ok(UNDECIDED);
            }
            if let Some(block) = winning_drops(board, mover.other()).first() {
                return self.try_move(board, mover, Move::drop(block.column()), plies, window);
            }
        }
        for index in 0..self.order.len() {
            let value = self.try_move(board, mover, self.order[index], plies, window)?;
            window.floor = window.floor.max(value);
            if window.floor >= window.ceiling {
                break;
            }
        }
        Ok(window.floor)
    }
}

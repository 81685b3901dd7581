//! A look ahead as a person would take it: the wins within reach, and nothing beyond. It follows
//! any rules, PopOut's repetitions included.

use connect4::rules::Disc;
use connect4::rules::variant::{Board, Game, Move};
use connect4::solver::Cancel;

use super::{Evaluation, Scores};

struct Stopped;

pub struct Lookahead<'a> {
    mover: Disc,
    /// Every board of the game and of the line being searched. Only PopOut needs the earlier ones.
    boards: Vec<Board>,
    order: Vec<Move>,
    nodes: u64,
    budget: u64,
    cancel: &'a Cancel,
}

impl<'a> Lookahead<'a> {
    pub fn new(game: &Game, budget: u64, cancel: &'a Cancel) -> Self {
        let mut earlier = game.clone();
        let mut boards = vec![game.board()];
        while game.rules().pop_out() && earlier.undo().is_some() {
            boards.push(earlier.board());
        }
        boards.reverse();
        let columns = game.rules().center_first();
        let pops = columns.clone().map(Move::pop).filter(|_| game.rules().pop_out());
        let order = columns.map(Move::drop).chain(pops).collect();
        Self { mover: game.turn(), boards, order, nodes: 0, budget, cancel }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Looks further and further, up to `most` moves, and returns the last whole result.
    pub fn deepen(&mut self, moves: &[Move], most: u8) -> Scores {
        let board = self.boards[self.boards.len() - 1];
        let to_the_end = (!board.rules().pop_out()).then(|| board.empty().len() as u8);
        let mut scores =
            Scores(moves.iter().map(|&step| (step, Evaluation::Open { plies: 0 })).collect());
        for plies in 1..=most.min(to_the_end.unwrap_or(60)) {
            let mut deeper = scores.clone();
            for (step, evaluation) in
                deeper.0.iter_mut().filter(|(_, evaluation)| evaluation.verdict().is_none())
            {
                let depth = i32::from(plies);
                // Only the sign matters: anything quicker was found in an earlier round.
                let Ok(value) = self.try_move(&board, self.mover, *step, depth, (-1, 1)) else {
                    return scores;
                };
                *evaluation = match value {
                    1.. => Evaluation::Win(plies.div_ceil(2)),
                    ..0 => Evaluation::Loss(plies / 2),
                    0 if Some(plies) == to_the_end || self.draws_at_once(&board, *step) => {
                        Evaluation::Draw
                    }
                    0 => Evaluation::Open { plies },
                };
            }
            scores = deeper;
        }
        scores
    }

    fn draws_at_once(&self, board: &Board, step: Move) -> bool {
        board.after(self.mover, step).is_ok_and(|next| self.is_drawn(&next, self.mover.other()))
    }

    fn is_drawn(&self, next: &Board, to_move: Disc) -> bool {
        let same_turn = self.boards.iter().rev().skip(1).step_by(2);
        (next.empty().is_empty() && next.poppable(to_move).is_empty())
            || (next.rules().pop_out() && same_turn.filter(|&earlier| earlier == next).count() >= 2)
    }

    /// 1 if the move wins within `plies`, -1 if it loses within them, and 0 otherwise. A move that
    /// is not legal counts as a loss.
    fn try_move(
        &mut self,
        board: &Board,
        mover: Disc,
        step: Move,
        plies: i32,
        (floor, ceiling): (i32, i32),
    ) -> Result<i32, Stopped> {
        let Ok(next) = board.after(mover, step) else { return Ok(-1) };
        self.nodes += 1;
        if self.nodes > self.budget
            || (self.nodes.is_multiple_of(1024) && self.cancel.is_cancelled())
        {
            return Err(Stopped);
        }
        if let Some(winner) = next.winner(mover) {
            return Ok(if winner == mover { 1 } else { -1 });
        }
        if plies <= 1 || self.is_drawn(&next, mover.other()) {
            return Ok(0);
        }
        self.boards.push(next);
        let reply = self.best_reply(&next, mover.other(), plies - 1, (-ceiling, -floor));
        self.boards.pop();
        reply.map(|value| -value)
    }

    fn best_reply(
        &mut self,
        board: &Board,
        mover: Disc,
        plies: i32,
        (mut floor, ceiling): (i32, i32),
    ) -> Result<i32, Stopped> {
        if !(board.threats(mover) & board.playable()).is_empty() {
            return Ok(1);
        }
        if !board.rules().pop_out() {
            if plies == 1 {
                return Ok(0);
            }
            if let Some(block) = (board.threats(mover.other()) & board.playable()).first() {
                return self.try_move(
                    board,
                    mover,
                    Move::drop(block.column()),
                    plies,
                    (floor, ceiling),
                );
            }
        }
        for index in 0..self.order.len() {
            floor = floor.max(self.try_move(
                board,
                mover,
                self.order[index],
                plies,
                (floor, ceiling),
            )?);
            if floor >= ceiling {
                break;
            }
        }
        Ok(floor)
    }
}

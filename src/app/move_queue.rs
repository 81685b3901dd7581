use std::collections::VecDeque;

use connect4::rules::Move;

/// More moves than any board has squares are not meant.
const MAX_MOVES: usize = 80;

/// A person's moves, made before the other side had answered. They are played in their order.
#[derive(Default)]
pub struct MoveQueue(VecDeque<Move>);

impl MoveQueue {
    pub fn push(&mut self, step: Move) {
        if self.0.len() < MAX_MOVES {
            self.0.push_back(step);
        }
    }

    pub fn take_first(&mut self) -> Option<Move> {
        self.0.pop_front()
    }

    pub fn take_last(&mut self) -> Option<Move> {
        self.0.pop_back()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

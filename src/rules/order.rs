//! Finds an order in which the discs of a board can be dropped in turns, ignoring fours.
//!
//! The state of the search is how many discs are left in each column, so a memo of dead ends bounds
//! it at 7^7 states. An obstacle near the bottom is found at once from the bottom, but from the top
//! only after most of those states, and the reverse. So a search from each end takes turns.

use std::cmp::Reverse;

use super::{Board, COLUMNS, Column, Disc, ROWS};

const FIRST_BUDGET: u32 = 64;

/// `board` must respect gravity, and have disc counts that fit `first`.
pub(super) fn move_order(board: Board, first: Disc) -> Option<Vec<Column>> {
    let heights = Column::ALL.map(|column| board.height(column) as u8);
    let stacks = Column::ALL.map(|column| (board.bits(first) >> (8 * column.index())) as u8);
    let upturned = std::array::from_fn(|i| stacks[i].reverse_bits() >> 1 >> (7 - heights[i]));
    let first_moved_last = board.occupied().count_ones() % 2 == 1;

    let mut from_top = Unstacker::new(stacks, heights);
    let mut from_bottom = Unstacker::new(upturned, heights);
    let mut budget = FIRST_BUDGET;
    loop {
        if let Ok(found) = from_top.run(first_moved_last, budget) {
            return found.then_some(from_top.order);
        }
        if let Ok(found) = from_bottom.run(true, budget) {
            return found.then(|| from_bottom.order.into_iter().rev().collect());
        }
        budget *= 2;
    }
}

struct OutOfBudget;

/// Takes discs off the tops of the stacks in alternating colours.
struct Unstacker {
    /// A set bit is a disc of the first player.
    stacks: [u8; COLUMNS],
    heights: [u8; COLUMNS],
    /// The heights are the digits of a state's number; these are their place values.
    places: [usize; COLUMNS],
    start: usize,
    tallest_first: [Column; COLUMNS],
    /// One bit a state, allocated at the first dead end.
    dead_ends: Vec<u64>,
    budget: u32,
    /// The disc taken off last comes first.
    order: Vec<Column>,
}

impl Unstacker {
    fn new(stacks: [u8; COLUMNS], heights: [u8; COLUMNS]) -> Self {
        let mut states = 1;
        let places = heights.map(|height| {
            let place = states;
            states *= usize::from(height) + 1;
            place
        });
        let mut tallest_first = Column::ALL;
        tallest_first.sort_by_key(|column| Reverse(heights[column.index()]));
        Self {
            stacks,
            heights,
            places,
            start: states - 1,
            tallest_first,
            dead_ends: Vec::new(),
            budget: 0,
            order: Vec::new(),
        }
    }

    fn run(&mut self, first_player: bool, budget: u32) -> Result<bool, OutOfBudget> {
        self.budget = budget;
        self.take(self.start, first_player)
    }

    fn take(&mut self, state: usize, first_player: bool) -> Result<bool, OutOfBudget> {
        if state == 0 {
            self.order.reserve(ROWS * COLUMNS);
            return Ok(true);
        }
        self.budget = self.budget.checked_sub(1).ok_or(OutOfBudget)?;

        // Emptying the columns evenly keeps the most choices open.
        let mut choices = 0u64;
        for (rank, column) in self.tallest_first.into_iter().enumerate() {
            let height = self.heights[column.index()];
            let top = self.stacks[column.index()] << 1 >> height & 1 == 1;
            let fits = height > 0 && top == first_player;
            choices |= u64::from(fits) << (8 * (ROWS - usize::from(height)) + rank);
        }
        while choices != 0 {
            let column = self.tallest_first[choices.trailing_zeros() as usize % 8];
            choices &= choices - 1;
            let next = state - self.places[column.index()];
            if self.dead_ends.get(next / 64).is_some_and(|word| word >> (next % 64) & 1 == 1) {
                continue;
            }
            self.heights[column.index()] -= 1;
            let found = self.take(next, !first_player);
            self.heights[column.index()] += 1;
            if found? {
                self.order.push(column);
                return Ok(true);
            }
        }

        if self.dead_ends.is_empty() {
            self.dead_ends = vec![0; self.start / 64 + 1];
        }
        self.dead_ends[state / 64] |= 1 << (state % 64);
        Ok(false)
    }
}

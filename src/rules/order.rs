//! Finds an order in which the discs of a board can be dropped in turns, ignoring lines.
//!
//! The state of the search is how many discs are left in each column, so a memo of dead ends bounds
//! it: at 7^7 states on the classic board. An obstacle near the bottom is found at once from the
//! bottom, but from the top only after most of those states, and the reverse. So a search from each
//! end takes turns.

use std::cmp::Reverse;
use std::time::Instant;

use super::Rules;

const FIRST_BUDGET: u32 = 64;
/// A few hundredths of a second, so that a deadline is not missed by much.
const MAX_BUDGET: u32 = 1 << 18;
const MAX_COLUMNS: usize = *Rules::COLUMNS.end();
const MAX_ROWS: usize = *Rules::ROWS.end();
/// The memo is allocated in pages, since the largest board has 9^10 states.
const PAGE_WORDS: usize = 256;
const WORD_BITS: usize = u64::BITS as usize;
const PAGE_BITS: usize = PAGE_WORDS * WORD_BITS;

/// The discs of one column.
#[derive(Clone, Copy, Default)]
pub(super) struct Stack {
    /// A bit for each disc of the first player, the lowest first.
    pub first_player: u8,
    pub height: u8,
}

impl Stack {
    /// The same discs, with the top one at the bottom.
    fn upturned(self) -> Self {
        let reversed = u16::from(self.first_player.reverse_bits()) << self.height >> u8::BITS;
        Self { first_player: reversed as u8, ..self }
    }

    /// False for an empty stack.
    fn has_first_player_on_top(self) -> bool {
        (u16::from(self.first_player) << 1 >> self.height) & 1 == 1
    }
}

pub(super) struct TimeIsUp;

/// The columns in playing order, if there is one. The disc counts must fit taking turns.
pub(super) fn find(
    stacks: &[Stack],
    deadline: Option<Instant>,
) -> Result<Option<Vec<u8>>, TimeIsUp> {
    let discs: u8 = stacks.iter().map(|stack| stack.height).sum();
    let first_player_moved_last = discs % 2 == 1;
    let mut from_top = Unstacker::new(stacks.iter().copied());
    let mut from_bottom = Unstacker::new(stacks.iter().copied().map(Stack::upturned));
    let mut budget = FIRST_BUDGET;
    while deadline.is_none_or(|deadline| Instant::now() < deadline) {
        match from_top.run(first_player_moved_last, budget) {
            Ok(true) => return Ok(Some(from_top.order)),
            Ok(false) => return Ok(None),
            Err(OutOfBudget) => {}
        }
        match from_bottom.run(true, budget) {
            Ok(true) => {
                from_bottom.order.reverse();
                return Ok(Some(from_bottom.order));
            }
            Ok(false) => return Ok(None),
            Err(OutOfBudget) => {}
        }
        budget = MAX_BUDGET.min(budget * 2);
    }
    Err(TimeIsUp)
}

struct OutOfBudget;

/// Takes discs off the tops of the stacks in alternating colours.
///
/// Between runs the stacks are whole again, and the dead ends stay true, so a run resumes the last.
#[derive(Default)]
struct Unstacker {
    stacks: [Stack; MAX_COLUMNS],
    columns: usize,
    /// The heights are the digits of a state's number; these are their place values.
    places: [usize; MAX_COLUMNS],
    /// The state in which no disc has been taken, and so the greatest.
    start: usize,
    tallest_first: [u8; MAX_COLUMNS],
    /// One bit a state.
    dead_ends: Vec<Option<Box<[u64; PAGE_WORDS]>>>,
    budget: u32,
    /// The disc taken off last comes first.
    order: Vec<u8>,
}

impl Unstacker {
    fn new(stacks: impl Iterator<Item = Stack>) -> Self {
        let mut new = Self::default();
        for (column, stack) in stacks.enumerate() {
            new.stacks[column] = stack;
            new.tallest_first[column] = column as u8;
            new.places[column] = new.start + 1;
            new.start += new.places[column] * usize::from(stack.height);
            new.columns += 1;
        }
        let height = |&column: &u8| Reverse(new.stacks[usize::from(column)].height);
        new.tallest_first[..new.columns].sort_by_key(height);
        new
    }

    fn run(&mut self, first_player: bool, budget: u32) -> Result<bool, OutOfBudget> {
        self.budget = budget;
        self.take(self.start, first_player)
    }

    fn take(&mut self, state: usize, first_player: bool) -> Result<bool, OutOfBudget> {
        if state == 0 {
            self.order.reserve(MAX_ROWS * MAX_COLUMNS);
            return Ok(true);
        }
        self.budget = self.budget.checked_sub(1).ok_or(OutOfBudget)?;

        // Emptying the columns evenly keeps the most choices open. So each column that fits sets a
        // bit, the lower the taller it is now, which sorts them without a branch.
        let mut choices = 0u128;
        for (rank, &column) in self.tallest_first[..self.columns].iter().enumerate() {
            let stack = self.stacks[usize::from(column)];
            let fits = stack.height > 0 && stack.has_first_player_on_top() == first_player;
            let room = MAX_ROWS - usize::from(stack.height);
            choices |= u128::from(fits) << (MAX_COLUMNS * room + rank);
        }
        while choices != 0 {
            let column = self.tallest_first[choices.trailing_zeros() as usize % MAX_COLUMNS];
            choices &= choices - 1;
            let next = state - self.places[usize::from(column)];
            if self.is_dead_end(next) {
                continue;
            }
            self.stacks[usize::from(column)].height -= 1;
            let found = self.take(next, !first_player);
            self.stacks[usize::from(column)].height += 1;
            if found? {
                self.order.push(column);
                return Ok(true);
            }
        }

        self.mark_dead_end(state);
        Ok(false)
    }

    fn mark_dead_end(&mut self, state: usize) {
        if self.dead_ends.is_empty() {
            self.dead_ends = vec![None; self.start / PAGE_BITS + 1];
        }
        let page = &mut self.dead_ends[state / PAGE_BITS];
        let words = page.get_or_insert_with(|| Box::new([0; PAGE_WORDS]));
        words[state % PAGE_BITS / WORD_BITS] |= 1 << (state % WORD_BITS);
    }

    fn is_dead_end(&self, state: usize) -> bool {
        let Some(Some(words)) = self.dead_ends.get(state / PAGE_BITS) else { return false };
        words[state % PAGE_BITS / WORD_BITS] & (1 << (state % WORD_BITS)) != 0
    }
}

//! Finds an order in which the discs of a board can be dropped in turns, ignoring lines.
//!
//! The state of the search is how many discs are left in each column, so a memo of dead ends bounds
//! it: at 7^7 states on the classic board. An obstacle near the bottom is found at once from the
//! bottom, but from the top only after most of those states, and the reverse. So a search from each
//! end takes turns.

use std::cmp::Reverse;
use std::time::Instant;

use super::variant::Rules;

const FIRST_BUDGET: u32 = 64;
/// A few hundredths of a second, so that a deadline is not missed by much.
const MAX_BUDGET: u32 = 1 << 18;
const MAX_COLUMNS: usize = *Rules::COLUMNS.end();
const MAX_ROWS: usize = *Rules::ROWS.end();
/// The memo is allocated in pages, since the largest board has 9^10 states.
const PAGE_WORDS: usize = 256;

/// The discs of one column.
#[derive(Clone, Copy, Default)]
pub(super) struct Stack {
    /// A bit for each disc of the first player, the lowest first.
    pub first_player: u8,
    pub height: u8,
}

pub(super) struct TimeIsUp;

/// The columns in playing order, if there is one. The disc counts must fit taking turns.
pub(super) fn find(
    stacks: &[Stack],
    deadline: Option<Instant>,
) -> Result<Option<Vec<u8>>, TimeIsUp> {
    let discs: u8 = stacks.iter().map(|stack| stack.height).sum();
    let upturned = |stack: Stack| {
        let reversed = u16::from(stack.first_player.reverse_bits()) << stack.height >> 8;
        Stack { first_player: reversed as u8, ..stack }
    };
    let mut from_top = Unstacker::new(stacks.iter().copied());
    let mut from_bottom = Unstacker::new(stacks.iter().copied().map(upturned));
    let mut budget = FIRST_BUDGET;
    while deadline.is_none_or(|deadline| Instant::now() < deadline) {
        if let Ok(found) = from_top.run(discs % 2 == 1, budget) {
            return Ok(found.then_some(from_top.order));
        }
        if let Ok(found) = from_bottom.run(true, budget) {
            from_bottom.order.reverse();
            return Ok(found.then_some(from_bottom.order));
        }
        budget = MAX_BUDGET.min(budget * 2);
    }
    Err(TimeIsUp)
}

struct OutOfBudget;

/// Takes discs off the tops of the stacks in alternating colours.
#[derive(Default)]
struct Unstacker {
    stacks: [Stack; MAX_COLUMNS],
    columns: usize,
    /// The heights are the digits of a state's number; these are their place values.
    places: [usize; MAX_COLUMNS],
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
            (new.stacks[column], new.tallest_first[column]) = (stack, column as u8);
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

        // Emptying the columns evenly keeps the most choices open.
        let mut choices = 0u128;
        for (rank, &column) in self.tallest_first[..self.columns].iter().enumerate() {
            let Stack { first_player: discs, height } = self.stacks[usize::from(column)];
            let top = u16::from(discs) << 1 >> height & 1 == 1;
            let fits = height > 0 && top == first_player;
            choices |= u128::from(fits) << (MAX_COLUMNS * (MAX_ROWS - usize::from(height)) + rank);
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

        if self.dead_ends.is_empty() {
            self.dead_ends = vec![None; self.start / 64 / PAGE_WORDS + 1];
        }
        let page = &mut self.dead_ends[state / 64 / PAGE_WORDS];
        page.get_or_insert_with(|| Box::new([0; PAGE_WORDS]))[state / 64 % PAGE_WORDS] |=
            1 << (state % 64);
        Ok(false)
    }

    fn is_dead_end(&self, state: usize) -> bool {
        let page = self.dead_ends.get(state / 64 / PAGE_WORDS).and_then(Option::as_ref);
        page.is_some_and(|page| page[state / 64 % PAGE_WORDS] >> (state % 64) & 1 == 1)
    }
}

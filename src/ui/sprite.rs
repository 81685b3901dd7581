//! Circles made of block characters: each cell gets the block that best matches its part of the
//! circle, so discs are round at any size.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

/// A smaller circle is a dot on a disc.
const LARGEST_DOT_PERCENT: u16 = 50;

/// A block character, and whether the circle is its background rather than its ink.
#[derive(Clone, Copy, PartialEq)]
pub struct Block {
    pub glyph: char,
    pub is_reversed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Circle {
    pub columns: u16,
    pub lines: u16,
    /// The diameter, in hundredths of the height.
    pub percent: u16,
    /// Only the blocks that every console font has.
    pub halves_only: bool,
    /// It has two lines, and the middle of the lower one is to be written on.
    pub is_marked: bool,
}

type Blocks = Rc<[Option<Block>]>;

/// A cell as 8 x 8 samples: one byte a row from the top, and the low bit on the left.
type Samples = u64;

const LEFT: Samples = 0x0f0f_0f0f_0f0f_0f0f;
const UPPER: Samples = 0xffff_ffff;

const HALVES: [(char, Samples); 6] =
    [(' ', 0), ('█', !0), ('▀', UPPER), ('▄', !UPPER), ('▌', LEFT), ('▐', !LEFT)];

/// Each of these is also tried reversed.
const FINE: [(char, Samples); 15] = [
    (' ', 0),
    ('▁', !0 << 56),
    ('▂', !0 << 48),
    ('▃', !0 << 40),
    ('▄', !0 << 32),
    ('▅', !0 << 24),
    ('▆', !0 << 16),
    ('▇', !0 << 8),
    ('▎', 0x0303_0303_0303_0303),
    ('▌', LEFT),
    ('▊', 0x3f3f_3f3f_3f3f_3f3f),
    ('▖', LEFT & !UPPER),
    ('▗', !LEFT & !UPPER),
    ('▘', LEFT & UPPER),
    ('▝', !LEFT & UPPER),
];

const TWO_LINES: [[(char, bool); 5]; 2] = [
    [('▗', false), ('▆', false), ('▇', false), ('▆', false), ('▖', false)],
    [('▝', false), ('▂', true), ('▁', true), ('▂', true), ('▘', false)],
];

/// Writing takes whole cells, so the disc reaches a little lower.
const TWO_LINES_MARKED: [[(char, bool); 5]; 2] = [
    [('▗', false), ('▆', false), ('▇', false), ('▆', false), ('▖', false)],
    [('▝', false), ('▁', true), (' ', true), ('▁', true), ('▘', false)],
];

impl Circle {
    /// The cells in reading order, with `None` outside the circle.
    pub fn blocks(self) -> Blocks {
        thread_local! {
            /// Every square of every frame draws one of the same few circles.
            static KNOWN: RefCell<FxHashMap<Circle, Blocks>> = RefCell::default();
        }
        KNOWN.with_borrow_mut(|known| known.entry(self).or_insert_with(|| self.work_out()).clone())
    }

    fn work_out(self) -> Blocks {
        // Two lines are too few for the best match to be both round and clear of its neighbours.
        let is_drawn_by_hand =
            self.lines == 2 && self.percent > LARGEST_DOT_PERCENT && !self.halves_only;
        let mut blocks = Vec::new();
        for line in 0..self.lines {
            for column in 0..self.columns {
                blocks.push(if is_drawn_by_hand {
                    self.block_of_two_lines(line, column)
                } else {
                    self.best_match(line, column)
                });
            }
        }
        blocks.into()
    }

    fn block_of_two_lines(self, line: u16, column: u16) -> Option<Block> {
        let shape = if self.is_marked { TWO_LINES_MARKED } else { TWO_LINES };
        let row = shape[usize::from(line)];
        let index = (usize::from(column) + row.len() / 2).checked_sub((self.columns / 2).into())?;
        let &(glyph, is_reversed) = row.get(index)?;
        Some(Block { glyph, is_reversed })
    }

    fn best_match(self, line: u16, column: u16) -> Option<Block> {
        let depths: [f32; 64] =
            std::array::from_fn(|sample| self.depth(line, column, sample as u16));
        if depths.iter().all(|&depth| depth < 0.0) {
            return None;
        }
        // A wrong sample costs more the further it is from the edge.
        let gains = depths.map(|depth| (depth.signum() * depth.abs().sqrt() * 1024.0) as i32);
        let fit = |covered: Samples| -> i32 {
            (0..gains.len()).filter(|sample| covered >> sample & 1 == 1).map(|at| gains[at]).sum()
        };
        let (block, covered) = self.candidates().into_iter().max_by_key(|&(_, it)| fit(it))?;
        if covered == 0 { None } else { Some(block) }
    }

    /// How far inside the circle one of a cell's samples is, in columns. A line is two of them tall.
    fn depth(self, line: u16, column: u16, sample: u16) -> f32 {
        let radius = f32::from(self.lines) * f32::from(self.percent) / 100.0;
        let x = f32::from(column * 8 + sample % 8) + 0.5 - f32::from(self.columns * 4);
        let y = f32::from(line * 8 + sample / 8) + 0.5 - f32::from(self.lines * 4);
        radius - ((x / 8.0).powi(2) + (y / 4.0).powi(2)).sqrt()
    }

    /// Each block that may be used, with the samples that it gives the circle.
    fn candidates(self) -> Vec<(Block, Samples)> {
        let shapes: &[_] = if self.halves_only { &HALVES } else { &FINE };
        let mut candidates = Vec::new();
        for &(glyph, ink) in shapes {
            candidates.push((Block { glyph, is_reversed: false }, ink));
            if !self.halves_only {
                candidates.push((Block { glyph, is_reversed: true }, !ink));
            }
        }
        candidates
    }
}

//! Circles and lines made of block characters: each cell gets the block that best matches its part
//! of the shape, so discs are round and signs are sharp at any size.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

/// A smaller circle is a dot on a disc.
const LARGEST_DOT_PERCENT: u16 = 50;
/// Half the width of a drawn line, in columns: for each line of the sprite, and at least.
const LINE_FOR_A_LINE: f32 = 0.09;
const LEAST_LINE: f32 = 0.36;
const LEAST_COARSE_LINE: f32 = 0.55;

/// A block character, and whether the shape is its background rather than its ink.
#[derive(Clone, Copy, PartialEq)]
pub struct Block {
    pub glyph: char,
    pub is_reversed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sprite {
    pub columns: u16,
    pub lines: u16,
    pub shape: Shape,
    /// Only the blocks that every console font has.
    pub halves_only: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    Circle {
        /// The diameter, in hundredths of the height.
        percent: u16,
        /// It has two lines, and the middle of the lower one is to be written on.
        is_marked: bool,
    },
    Lines([Segment; 2]),
}

/// Its two ends, to the right and down from the middle, in hundredths of the way to the edge.
pub type Segment = [(i8, i8); 2];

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

/// Through the middle of a cell, where no block has a line.
const THIN: [(char, Samples); 2] = [('━', 0xffff << 24), ('┃', 0x3c3c_3c3c_3c3c_3c3c)];

impl Sprite {
    /// The cells in reading order, with `None` outside the shape.
    pub fn blocks(self) -> Blocks {
        thread_local! {
            /// Every square of every frame draws one of the same few shapes.
            static KNOWN: RefCell<FxHashMap<Sprite, Blocks>> = RefCell::default();
        }
        KNOWN.with_borrow_mut(|known| known.entry(self).or_insert_with(|| self.work_out()).clone())
    }

    fn work_out(self) -> Blocks {
        // Two lines are too few for the best match to be both round and clear of its neighbours.
        let is_disc =
            matches!(self.shape, Shape::Circle { percent, .. } if percent > LARGEST_DOT_PERCENT);
        let is_drawn_by_hand = self.lines == 2 && is_disc && !self.halves_only;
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
        let shape = if matches!(self.shape, Shape::Circle { is_marked: true, .. }) {
            TWO_LINES_MARKED
        } else {
            TWO_LINES
        };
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

    /// How far inside the shape one of a cell's samples is, in columns. A line is two of them tall.
    fn depth(self, line: u16, column: u16, sample: u16) -> f32 {
        let x = (f32::from(column * 8 + sample % 8) + 0.5 - f32::from(self.columns * 4)) / 8.0;
        let y = (f32::from(line * 8 + sample / 8) + 0.5 - f32::from(self.lines * 4)) / 4.0;
        match self.shape {
            Shape::Circle { percent, .. } => f32::from(self.lines * percent) / 100.0 - x.hypot(y),
            Shape::Lines([one, other]) => {
                let least = if self.halves_only { LEAST_COARSE_LINE } else { LEAST_LINE };
                let radius = (f32::from(self.lines) * LINE_FOR_A_LINE).max(least);
                radius - self.distance(one, x, y).min(self.distance(other, x, y))
            }
        }
    }

    fn distance(self, segment: Segment, x: f32, y: f32) -> f32 {
        let scaled = |(x, y): (i8, i8)| {
            (
                f32::from(x) * f32::from(self.columns) / 200.0,
                f32::from(y) * f32::from(self.lines) / 100.0,
            )
        };
        let [(from_x, from_y), (to_x, to_y)] = segment.map(scaled);
        let (across, down) = (to_x - from_x, to_y - from_y);
        let along = ((x - from_x) * across + (y - from_y) * down)
            / (across * across + down * down).max(f32::EPSILON);
        let along = along.clamp(0.0, 1.0);
        (x - from_x - along * across).hypot(y - from_y - along * down)
    }

    fn is_slanted(self) -> bool {
        let Shape::Lines(segments) = self.shape else { return false };
        segments.iter().any(|[from, to]| from.0 != to.0 && from.1 != to.1)
    }

    /// Each block that may be used, with the samples that it gives the shape.
    fn candidates(self) -> Vec<(Block, Samples)> {
        let shapes = match self.shape {
            _ if self.halves_only => HALVES.to_vec(),
            Shape::Circle { .. } => FINE.to_vec(),
            // Steps of one height look straighter than the best match.
            Shape::Lines(_) if self.is_slanted() => HALVES[..4].to_vec(),
            Shape::Lines(_) => [&FINE[..], &THIN].concat(),
        };
        let mut candidates = Vec::new();
        for &(glyph, ink) in &shapes {
            candidates.push((Block { glyph, is_reversed: false }, ink));
            if !self.halves_only {
                candidates.push((Block { glyph, is_reversed: true }, !ink));
            }
        }
        candidates
    }
}

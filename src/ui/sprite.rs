//! Circles made of block characters: each cell gets the block that best matches its part of the
//! circle, so discs are round at any size.

use std::cell::RefCell;
use std::rc::Rc;

/// A block character, and whether the circle is its background rather than its ink.
#[derive(Clone, Copy, PartialEq)]
pub struct Block {
    pub glyph: char,
    pub is_reversed: bool,
}

#[derive(Clone, Copy, PartialEq)]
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
            /// A window needs only a few circles, and a list is quicker to search than a map.
            static KNOWN: RefCell<Vec<(Circle, Blocks)>> = RefCell::default();
        }
        KNOWN.with_borrow_mut(|known| {
            let index = known.iter().position(|(circle, _)| *circle == self).unwrap_or_else(|| {
                let cells = (0..self.lines)
                    .flat_map(|line| (0..self.columns).map(move |column| (line, column)));
                known.push((self, cells.map(|(line, column)| self.block(line, column)).collect()));
                known.len() - 1
            });
            known[index].1.clone()
        })
    }

    fn block(self, line: u16, column: u16) -> Option<Block> {
        // Two lines are too few for the best match to be both round and clear of its neighbours.
        if self.lines == 2 && self.percent > 50 && !self.halves_only {
            let index = (column + 2).checked_sub(self.columns / 2)?;
            let shape = if self.is_marked { TWO_LINES_MARKED } else { TWO_LINES };
            return shape[usize::from(line)]
                .get(usize::from(index))
                .map(|&(glyph, is_reversed)| Block { glyph, is_reversed });
        }
        // In columns; a line is two of them tall.
        let radius = f32::from(self.lines) * f32::from(self.percent) / 100.0;
        let depths: [f32; 64] = std::array::from_fn(|sample| {
            let x = f32::from(column * 8 + sample as u16 % 8) + 0.5 - f32::from(self.columns * 4);
            let y = f32::from(line * 8 + sample as u16 / 8) + 0.5 - f32::from(self.lines * 4);
            radius - ((x / 8.0).powi(2) + (y / 4.0).powi(2)).sqrt()
        });
        if depths.iter().all(|&depth| depth < 0.0) {
            return None;
        }
        // A wrong sample costs more the further it is from the edge.
        let gains = depths.map(|depth| (depth.signum() * depth.abs().sqrt() * 1024.0) as i32);
        let fit = |covered: Samples| {
            gains
                .iter()
                .zip(0..)
                .map(|(gain, sample)| gain * (covered >> sample & 1) as i32)
                .sum::<i32>()
        };
        let (shapes, ways): (&[_], &[_]) =
            if self.halves_only { (&HALVES, &[false]) } else { (&FINE, &[false, true]) };
        let candidates = shapes.iter().flat_map(|&(glyph, ink)| {
            ways.iter().map(move |&is_reversed| {
                (Block { glyph, is_reversed }, if is_reversed { !ink } else { ink })
            })
        });
        let (block, covered) = candidates.max_by_key(|&(_, covered)| fit(covered))?;
        (covered != 0).then_some(block)
    }
}

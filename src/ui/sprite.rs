//! Circles made of block characters: each cell gets the block that best matches its part of the
//! circle, so discs are round at any size.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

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
}

/// A cell as 8 x 8 samples: one byte a row from the top, and the low bit on the left.
type Samples = u64;

const LEFT: Samples = 0x0f0f_0f0f_0f0f_0f0f;
const UPPER: Samples = 0xffff_ffff;

const HALVES: [(char, Samples); 6] =
    [(' ', 0), ('█', !0), ('▀', UPPER), ('▄', !UPPER), ('▌', LEFT), ('▐', !LEFT)];

/// Each of these is also tried reversed.
const FINE: [(char, Samples); 16] = [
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
    ('▏', 0x0101_0101_0101_0101),
];

impl Circle {
    /// The cells in reading order, with `None` outside the circle.
    pub fn blocks(self) -> Rc<[Option<Block>]> {
        thread_local! {
            static KNOWN: RefCell<HashMap<Circle, Rc<[Option<Block>]>>> = RefCell::default();
        }
        let cells =
            (0..self.lines).flat_map(|line| (0..self.columns).map(move |column| (line, column)));
        let compute =
            || cells.map(|(line, column)| self.block(self.samples(line, column))).collect();
        KNOWN.with_borrow_mut(|known| known.entry(self).or_insert_with(compute).clone())
    }

    fn samples(self, line: u16, column: u16) -> Samples {
        // In columns; a line is two of them tall.
        let radius = f32::from(self.lines) * f32::from(self.percent) / 100.0;
        let is_inside = |&sample: &u16| {
            let x = f32::from(column * 8 + sample % 8) + 0.5 - f32::from(self.columns * 4);
            let y = f32::from(line * 8 + sample / 8) + 0.5 - f32::from(self.lines * 4);
            (x / 8.0).hypot(y / 4.0) <= radius
        };
        (0..64).filter(is_inside).map(|sample| 1 << sample).sum()
    }

    fn block(self, samples: Samples) -> Option<Block> {
        let (shapes, ways): (&[_], &[_]) =
            if self.halves_only { (&HALVES, &[false]) } else { (&FINE, &[false, true]) };
        let candidates = shapes.iter().flat_map(|&(glyph, ink)| {
            ways.iter().map(move |&is_reversed| {
                (Block { glyph, is_reversed }, if is_reversed { !ink } else { ink })
            })
        });
        let (block, covered) =
            candidates.min_by_key(|(_, covered)| (covered ^ samples).count_ones())?;
        (covered != 0).then_some(block)
    }
}

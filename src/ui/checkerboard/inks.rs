//! The colours of a pattern, on screen and in files.

use connect4::checkerboard::View;
use ratatui::style::Color;

use crate::model::Palette;
use crate::ui::Colours;

/// The place of the blank among a view's symbols.
pub const BLANK: usize = 0;
/// The first symbol makes the dark squares.
const FIRST_SYMBOL: usize = 1;
/// The tile of a symbol that needs a pale one.
const CARD: Rgb = Rgb(0xfbf8f0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rgb(pub u32);

/// The colours of one symbol's cells.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    pub tile: Rgb,
    pub symbol: Rgb,
    /// Where a cell is too small for its symbol.
    pub dot: Rgb,
}

struct Colouring {
    light: u32,
    dark: u32,
    symbols: [u32; 8],
}

fn colouring(palette: Palette) -> Colouring {
    let (light, dark, symbols) = match palette {
        Palette::Arcade => (
            0x2a6be8,
            0x0d1430,
            [0xffd21e, 0xff5a5f, 0x5cd6ff, 0x6ee78a, 0xd58cff, 0xffa04d, 0xff9cc8, 0xe6e9f2],
        ),
        Palette::Wood => (
            0xe8cfa4,
            0x5a3820,
            [0xfff1d6, 0xffb347, 0xb9d98a, 0xff8f6b, 0x9fd3d0, 0xe6b8e0, 0xf2e26b, 0xc9a27a],
        ),
        Palette::Tournament => (
            0xeeeed2,
            0x2f5d3a,
            [0xffffff, 0xffe066, 0xa8e6ff, 0xffb3a7, 0xc8f59b, 0xe0c3ff, 0xffc98a, 0x9be8d8],
        ),
        Palette::Sunset => (
            0xff9e6b,
            0x32164a,
            [0xffe29a, 0xff6fa3, 0xc79bff, 0xffb454, 0x7fe0e6, 0xff8a70, 0xfff3e0, 0x9fb2ff],
        ),
        Palette::Ink => (
            0xf2efe6,
            0x1a1a1f,
            [0xf2efe6, 0xe0b050, 0x8fb8de, 0xd9776b, 0x9cc49a, 0xb9a3d6, 0xa8a8b0, 0xe6c9a8],
        ),
    };
    Colouring { light, dark, symbols }
}

/// The colour that a symbol has in the world, and whether it needs a pale tile to be seen.
fn natural(symbol: &str) -> Option<(u32, bool)> {
    Some(match symbol.chars().next()? {
        '♥' | '♦' | '♡' | '♢' | '❤' => (0xd81e2c, true),
        '♠' | '♣' | '♤' | '♧' => (0x14141c, true),
        '🔴' | '🍎' | '🍓' | '🌹' | '🍒' => (0xff4545, false),
        '★' | '☆' | '☼' | '☀' | '☾' | '🟡' | '🍋' | '🐝' | '🌻' | '⭐' => {
            (0xffd21e, false)
        }
        '🌳' | '🌲' | '🌿' | '☘' | '🍀' | '🟢' | '山' | '木' => (0x5ed17a, false),
        '≈' | '~' | '🌊' | '💧' | '🔵' | '水' | '川' => (0x4fc3ff, false),
        '🔥' | '🍊' | '🟠' | '火' => (0xff8c2e, false),
        '❄' | '☁' | '雲' => (0xe8f4ff, false),
        '✿' | '❀' | '🌸' => (0xff9cc8, false),
        _ => return None,
    })
}

/// One for each of the view's symbols, the blank first.
pub fn inks(view: &View, palette: Palette) -> Vec<Ink> {
    let Colouring { light, dark, symbols } = colouring(palette);
    let light = Rgb(light);
    let dark = Rgb(dark);
    let mut inks = vec![Ink { tile: light, symbol: dark, dot: light }];
    let mut used = 0;
    for (index, symbol) in view.symbols().iter().enumerate().skip(FIRST_SYMBOL) {
        let (colour, is_on_card) = match natural(symbol) {
            Some(natural) => natural,
            None => {
                used += 1;
                (symbols[(used - 1) % symbols.len()], false)
            }
        };
        let colour = Rgb(colour);
        inks.push(if is_on_card {
            Ink { tile: CARD.mixed(colour, 10), symbol: colour, dot: colour }
        } else if index == FIRST_SYMBOL {
            Ink { tile: dark, symbol: colour, dot: dark }
        } else {
            // The later symbols tint their tiles, to stand out.
            Ink { tile: dark.mixed(colour, 30), symbol: colour, dot: colour }
        });
    }
    inks
}

impl Rgb {
    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    pub fn darkened(self, percent: u32) -> Self {
        self.mixed(Self(0), percent)
    }

    fn mixed(self, other: Self, percent: u32) -> Self {
        let mut mixed = 0;
        for (own, other) in self.channels().into_iter().zip(other.channels()) {
            let channel = (u32::from(own) * (100 - percent) + u32::from(other) * percent) / 100;
            mixed = mixed << 8 | channel;
        }
        Self(mixed)
    }

    /// The nearest colour that the terminal has.
    pub fn shown(self, colours: Colours) -> Color {
        match colours {
            Colours::None => Color::Reset,
            Colours::Sixteen => self.nearest_basic(),
            Colours::Palette => Color::Indexed(self.nearest_in_palette()),
            Colours::True => Color::from_u32(self.0),
        }
    }

    fn nearest_basic(self) -> Color {
        use Color::*;
        const BASIC: [(Color, u32); 14] = [
            (Black, 0x000000),
            (Red, 0xaa0000),
            (Green, 0x00aa00),
            (Yellow, 0xaa7700),
            (Blue, 0x1030c0),
            (Magenta, 0xaa00aa),
            (Cyan, 0x00aaaa),
            (Gray, 0xcccccc),
            (LightRed, 0xff5555),
            (LightGreen, 0x55ff55),
            (LightYellow, 0xffee55),
            (LightMagenta, 0xff77ff),
            (LightCyan, 0x55eeff),
            (White, 0xffffff),
        ];
        let nearest = BASIC.into_iter().min_by_key(|&(_, rgb)| self.distance(Self(rgb).channels()));
        nearest.map_or(Reset, |(basic, _)| basic)
    }

    /// The palette has a cube of 6 x 6 x 6 colours from 16 on, and 24 greys from 232 on.
    fn nearest_in_palette(self) -> u8 {
        let step_of = |channel: u8| if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 };
        let level_of = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        let steps = self.channels().map(step_of);
        let mean = self.channels().into_iter().map(u16::from).sum::<u16>() / 3;
        let grey = (mean.saturating_sub(3) / 10).min(23) as u8;
        if self.distance([8 + 10 * grey; 3]) < self.distance(steps.map(level_of)) {
            return 232 + grey;
        }
        let [red, green, blue] = steps;
        16 + 36 * red + 6 * green + blue
    }

    fn distance(self, other: [u8; 3]) -> u32 {
        let differences = self.channels().into_iter().zip(other).map(|(a, b)| a.abs_diff(b));
        differences.map(|difference| u32::from(difference).pow(2)).sum()
    }
}

//! The colours of a pattern, on screen and in files.

use connect4::checkerboard::View;
use ratatui::style::Color;

use crate::model::Palette;
use crate::ui::Colours;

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
    let (light, dark, mut unused) =
        (Rgb(light), Rgb(dark), (0..).map(|index| symbols[index % symbols.len()]));
    let ink = |(index, symbol): (usize, &String)| {
        let (colour, is_on_card) = natural(symbol)
            .unwrap_or_else(|| (if index > 0 { unused.next().unwrap_or(0) } else { 0 }, false));
        let symbol = Rgb(colour);
        match index {
            0 => Ink { tile: light, symbol: dark, dot: light },
            _ if is_on_card => Ink { tile: Rgb(0xfbf8f0).mixed(symbol, 10), symbol, dot: symbol },
            // The first symbol makes the dark squares. The later ones tint theirs, to stand out.
            1 => Ink { tile: dark, symbol, dot: dark },
            _ => Ink { tile: dark.mixed(symbol, 30), symbol, dot: symbol },
        }
    };
    view.symbols().iter().enumerate().map(ink).collect()
}

impl Rgb {
    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    pub fn mixed(self, other: Self, percent: u32) -> Self {
        let mix = |(own, other): (u8, u8)| {
            (u32::from(own) * (100 - percent) + u32::from(other) * percent) / 100
        };
        Self(
            self.channels()
                .into_iter()
                .zip(other.channels())
                .map(mix)
                .fold(0, |all, channel| all << 8 | channel),
        )
    }

    /// The nearest colour that the terminal has.
    pub fn shown(self, colours: Colours) -> Color {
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
        let distance = |other: [u8; 3]| {
            self.channels()
                .into_iter()
                .zip(other)
                .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
                .sum::<u32>()
        };
        match colours {
            Colours::None => Reset,
            Colours::True => Color::from_u32(self.0),
            Colours::Sixteen => BASIC
                .into_iter()
                .min_by_key(|&(_, rgb)| distance(Self(rgb).channels()))
                .map_or(Reset, |(basic, _)| basic),
            Colours::Palette => {
                let steps = self
                    .channels()
                    .map(|channel| if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 });
                let grey = (self.channels().into_iter().map(u16::from).sum::<u16>() / 3)
                    .saturating_sub(3)
                    .min(235) as u8
                    / 10;
                let is_grey = distance([8 + 10 * grey; 3])
                    < distance(steps.map(|step| if step == 0 { 0 } else { 55 + 40 * step }));
                Indexed(if is_grey {
                    232 + grey
                } else {
                    16 + 36 * steps[0] + 6 * steps[1] + steps[2]
                })
            }
        }
    }
}

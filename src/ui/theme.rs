//! Every colour, named for its meaning. A style sets foreground and background together or neither.

use connect4::rules::{ByColour, Disc};
use ratatui::style::{Color, Modifier, Style};

use crate::model::ThemeName;
use crate::words::Alphabet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    None,
    Sixteen,
    Palette,
    True,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyphs {
    All,
    /// Of the blocks, the Linux console's fonts have only the full one and the shaded one.
    Console,
    /// Names stay as they are.
    Ascii,
    /// The terminal would take anything else for control codes.
    OnlyAscii,
}

/// What the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub colours: Colours,
    pub glyphs: Glyphs,
}

/// One colour in true colour, in the 256-colour palette, and among the basic sixteen.
#[derive(Clone, Copy)]
struct Shade(u32, u8, Color);

struct Palette {
    page: Shade,
    panel: Shade,
    text: Shade,
    muted: Shade,
    accent: Shade,
    warning: Shade,
    frame: Shade,
    stand: Shade,
    discs: ByColour<Shade>,
    /// Writing on a disc.
    on_discs: ByColour<Shade>,
    /// A player's colour as writing on the page.
    players: ByColour<Shade>,
    ghosts: ByColour<Shade>,
    faded: ByColour<Shade>,
}

const WHITE: Shade = Shade(0xffffff, 231, Color::White);
const BLACK: Shade = Shade(0x14141c, 16, Color::Black);

const DARK: Palette = Palette {
    page: Shade(0x090b14, 233, Color::Black),
    panel: Shade(0x1c2233, 235, Color::Black),
    text: Shade(0xe6e9f2, 254, Color::White),
    muted: Shade(0x939cb5, 246, Color::Gray),
    accent: Shade(0x7fb2ff, 111, Color::LightCyan),
    warning: Shade(0xffab70, 215, Color::LightMagenta),
    frame: Shade(0x1858d6, 26, Color::Blue),
    stand: Shade(0x103c9c, 19, Color::Blue),
    discs: ByColour {
        red: Shade(0xee3038, 196, Color::LightRed),
        yellow: Shade(0xffd21e, 220, Color::LightYellow),
    },
    on_discs: ByColour { red: WHITE, yellow: BLACK },
    players: ByColour {
        red: Shade(0xff6b6b, 203, Color::LightRed),
        yellow: Shade(0xffd21e, 220, Color::LightYellow),
    },
    ghosts: ByColour {
        red: Shade(0x5c1c24, 52, Color::Red),
        yellow: Shade(0x5e5218, 58, Color::Yellow),
    },
    faded: ByColour {
        red: Shade(0x9c2028, 124, Color::Red),
        yellow: Shade(0xa88c14, 136, Color::Yellow),
    },
};

const LIGHT: Palette = Palette {
    page: Shade(0xfaf8f2, 231, Color::White),
    panel: Shade(0xe6e6ea, 254, Color::White),
    text: Shade(0x1c2030, 234, Color::Black),
    muted: Shade(0x5c6378, 241, Color::DarkGray),
    accent: Shade(0x1248b8, 25, Color::Blue),
    warning: Shade(0xa83c00, 130, Color::Magenta),
    players: ByColour {
        red: Shade(0xc4161f, 160, Color::Red),
        yellow: Shade(0x8a6a00, 94, Color::Yellow),
    },
    ghosts: ByColour {
        red: Shade(0xf7b9b9, 217, Color::Red),
        yellow: Shade(0xf5e9a8, 229, Color::Yellow),
    },
    faded: ByColour {
        red: Shade(0xf08c8c, 210, Color::Red),
        yellow: Shade(0xf2e08c, 229, Color::Yellow),
    },
    ..DARK
};

/// The discs differ in brightness as well as hue, and each carries its letter.
const COLORBLIND: Palette = Palette {
    discs: ByColour {
        red: Shade(0xd55e00, 166, Color::Red),
        yellow: Shade(0xfff9a8, 229, Color::LightYellow),
    },
    players: ByColour {
        red: Shade(0xf07f28, 208, Color::LightRed),
        yellow: Shade(0xfff9a8, 229, Color::LightYellow),
    },
    ghosts: ByColour {
        red: Shade(0x542a08, 52, Color::Red),
        yellow: Shade(0x5c5c48, 240, Color::Yellow),
    },
    faded: ByColour {
        red: Shade(0x99460a, 130, Color::Red),
        yellow: Shade(0xc2be88, 144, Color::Yellow),
    },
    frame: Shade(0x14489c, 25, Color::Blue),
    stand: Shade(0x0e3270, 18, Color::Blue),
    ..DARK
};

const COLORBLIND_LIGHT: Palette = Palette {
    discs: ByColour {
        red: Shade(0xb04a00, 130, Color::Red),
        yellow: Shade(0xffe14d, 221, Color::LightYellow),
    },
    players: ByColour {
        red: Shade(0xa84400, 130, Color::Red),
        yellow: Shade(0x6b5c00, 58, Color::Black),
    },
    ghosts: ByColour {
        red: Shade(0xf0c4a0, 223, Color::Red),
        yellow: Shade(0xf7efc0, 230, Color::Yellow),
    },
    faded: ByColour {
        red: Shade(0xc8895a, 173, Color::Red),
        yellow: Shade(0xf5ecb4, 230, Color::Yellow),
    },
    frame: COLORBLIND.frame,
    stand: COLORBLIND.stand,
    ..LIGHT
};

#[derive(Clone, Copy)]
pub struct PlayerStyles {
    pub disc: Color,
    pub on_disc: Color,
    pub ghost: Color,
    pub faded: Color,
    pub text: Style,
    /// Writing on the player's colour.
    pub badge: Style,
}

pub struct Theme {
    pub look: Look,
    /// Whether every disc carries its letter.
    pub letters: bool,
    pub is_light: bool,
    pub page: Style,
    pub panel: Style,
    pub muted: Style,
    pub heading: Style,
    pub warning: Style,
    pub selected: Style,
    pub stand: Style,
    /// Stands out on either player's colour.
    pub alarm: Style,
    pub hole: Color,
    pub frame: Color,
    players: ByColour<PlayerStyles>,
}

impl Look {
    fn colour(self, Shade(rgb, index, basic): Shade) -> Color {
        match self.colours {
            Colours::None => Color::Reset,
            Colours::Sixteen => basic,
            Colours::Palette => Color::Indexed(index),
            Colours::True => Color::from_u32(rgb),
        }
    }
}

impl Theme {
    pub fn new(name: ThemeName, look: Look) -> Self {
        let palette = match name {
            ThemeName::Dark => &DARK,
            ThemeName::Light => &LIGHT,
            ThemeName::Colorblind => &COLORBLIND,
            ThemeName::ColorblindLight => &COLORBLIND_LIGHT,
        };
        let pair = |text, behind| Style::new().fg(look.colour(text)).bg(look.colour(behind));
        let on_page = |text| pair(text, palette.page);
        let block = |text, behind| match look.colours {
            Colours::None => Style::new().add_modifier(Modifier::REVERSED | Modifier::BOLD),
            // Many terminals brighten bold text, which would turn black into grey.
            Colours::Sixteen => pair(text, behind),
            _ => pair(text, behind).add_modifier(Modifier::BOLD),
        };
        Self {
            look,
            letters: matches!(name, ThemeName::Colorblind | ThemeName::ColorblindLight),
            is_light: matches!(name, ThemeName::Light | ThemeName::ColorblindLight),
            page: on_page(palette.text),
            panel: pair(palette.text, palette.panel),
            muted: on_page(palette.muted),
            heading: on_page(palette.accent).add_modifier(Modifier::BOLD),
            warning: on_page(palette.warning).add_modifier(Modifier::BOLD),
            selected: block(WHITE, palette.frame),
            alarm: block(palette.page, palette.text),
            stand: pair(WHITE, palette.stand),
            hole: look.colour(palette.page),
            frame: look.colour(palette.frame),
            players: ByColour::from_fn(|player| PlayerStyles {
                disc: look.colour(palette.discs[player]),
                on_disc: look.colour(palette.on_discs[player]),
                ghost: look.colour(palette.ghosts[player]),
                faded: look.colour(palette.faded[player]),
                text: on_page(palette.players[player]),
                badge: block(palette.on_discs[player], palette.discs[player]),
            }),
        }
    }

    pub fn player(&self, player: Disc) -> PlayerStyles {
        self.players[player]
    }

    /// Whether shapes are painted in blocks of colour, rather than drawn with characters.
    pub fn is_painted(&self) -> bool {
        self.look.colours != Colours::None
            && matches!(self.look.glyphs, Glyphs::All | Glyphs::Console)
    }

    pub fn glyph<T>(&self, unicode: T, ascii: T) -> T {
        if self.is_ascii() { ascii } else { unicode }
    }

    /// With sixteen colours the font is likely to lack ticks, and tokens are always ASCII.
    pub fn alphabet(&self) -> Alphabet {
        let has_tokens = self.letters || !self.is_painted();
        if self.has_sixteen_colours() || self.is_ascii() || has_tokens {
            Alphabet::Ascii
        } else {
            Alphabet::Fine
        }
    }

    pub fn has_sixteen_colours(&self) -> bool {
        self.look.colours == Colours::Sixteen
    }

    pub fn is_ascii(&self) -> bool {
        self.look.glyphs != Glyphs::All
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In degrees from red, and as the share of its brightest channel that is not grey.
    fn hue_and_saturation(Shade(rgb, ..): Shade) -> (f32, f32) {
        let [_, red, green, blue] = rgb.to_be_bytes().map(f32::from);
        let hue = (3f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees();
        (hue, 1.0 - blue.min(green) / red)
    }

    #[test]
    fn a_dimmed_disc_keeps_its_colour_in_every_theme() {
        for palette in [DARK, LIGHT, COLORBLIND, COLORBLIND_LIGHT] {
            for player in Disc::ALL {
                let (hue, _) = hue_and_saturation(palette.discs[player]);
                let (dimmed_hue, saturation) = hue_and_saturation(palette.faded[player]);
                assert!((hue - dimmed_hue).abs() < 6.0 && saturation > 0.25, "{player}");
            }
        }
    }
}

//! The checkerboard pattern in work.

use connect4::checkerboard::Recipe;
use strum::{Display, EnumString, VariantArray};

#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    pub name: String,
    pub recipe: Recipe,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Palette {
    #[default]
    Arcade,
    Wood,
    Tournament,
    Sunset,
    Ink,
}

/// What the Checkerboard tab opens on.
#[derive(Clone, Debug, PartialEq)]
pub struct Work {
    /// Its name is that of the gallery's pattern that it started from.
    pub pattern: Pattern,
    pub palette: Palette,
    pub shows_text: bool,
}

/// The user's own patterns, and what is wrong with the lines that are none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OwnGallery {
    pub patterns: Vec<Pattern>,
    pub mistakes: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum PatternFormat {
    #[default]
    Text,
    Aligned,
    Ansi,
    Svg,
}

impl PatternFormat {
    /// Beyond this, an SVG is too large for a viewer to open.
    pub const MAX_SVG_CELLS: usize = 1 << 18;

    pub fn extension(self) -> &'static str {
        match self {
            Self::Text | Self::Aligned => "txt",
            Self::Ansi => "ans",
            Self::Svg => "svg",
        }
    }

    pub fn check_size(self, cells: usize) -> Result<(), String> {
        match self == Self::Svg && cells > Self::MAX_SVG_CELLS {
            true => Err(format!(
                "an SVG holds at most {} cells, and this pattern has {cells}",
                Self::MAX_SVG_CELLS
            )),
            false => Ok(()),
        }
    }
}

impl Pattern {
    /// The patterns that come with the program, from the plain board on.
    pub fn built_in() -> Vec<Self> {
        let mut all = connect4::checkerboard::gallery();
        let plain = all.iter().position(|pattern| pattern.name == "Draughts").unwrap_or(0);
        all.rotate_left(plain);
        all.into_iter()
            .map(|pattern| Self { name: pattern.name.into(), recipe: pattern.recipe })
            .collect()
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.trim().to_lowercase()
    }

    /// A name must read back from a line of the gallery.
    pub fn check_name(name: &str) -> Result<(), &'static str> {
        use crate::support::{display, text};

        if !text::leaves_a_mark(name) || name.chars().any(text::is_control) {
            Err("a pattern's name must be visible, and hold no control character")
        } else if name.contains(':') || name.starts_with('#') {
            Err("a pattern's name cannot hold a colon, or start with #")
        } else if display::width(name) > 40 || name.len() > 200 {
            Err("a pattern's name can be at most 40 columns wide")
        } else {
            Ok(())
        }
    }
}

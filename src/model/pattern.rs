//! The checkerboard pattern in work.

use connect4::checkerboard::{Recipe, Step};
use strum::{Display, EnumString, VariantArray};

use crate::support::{display, text};

/// They need no emoji font.
const FAVOURITES: [&str; 12] = [
    "Draughts",
    "Knight's move",
    "Rainbow road",
    "Twill",
    "Russian dolls",
    "Nested corners",
    "Staircase",
    "Meteor shower",
    "Snowfall",
    "Valentine",
    "Night sky",
    "Shoreline",
];
/// They stand first in the gallery's file.
const EXERCISES: usize = 7;
const MAX_NAME_WIDTH: u16 = 40;
const MAX_NAME_BYTES: usize = 200;
/// Beyond this, an SVG is too large for a viewer to open.
const MAX_SVG_CELLS: usize = 1 << 18;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PatternError {
    #[error("a pattern's name must be visible, and hold no control character")]
    InvisibleName,
    #[error("a pattern's name cannot hold a colon, or start with #")]
    ReservedCharacter,
    #[error("a pattern's name can be at most {MAX_NAME_WIDTH} columns wide")]
    LongName,
    #[error("an SVG holds at most {MAX_SVG_CELLS} cells, and this pattern has {0}")]
    TooLargeForSvg(usize),
}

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
pub struct StyledPattern {
    /// Its name is that of the gallery's pattern that it started from.
    pub pattern: Pattern,
    pub palette: Palette,
    pub shows_text: bool,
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
    pub fn check_size(self, cells: usize) -> Result<(), PatternError> {
        if self == Self::Svg && cells > MAX_SVG_CELLS {
            return Err(PatternError::TooLargeForSvg(cells));
        }
        Ok(())
    }
}

impl Pattern {
    /// Where the exercises start among the built-in patterns, and where the rest do.
    pub const SECTIONS: [usize; 2] = [FAVOURITES.len(), FAVOURITES.len() + EXERCISES];

    /// The patterns that come with the program: the favourites, the exercises, and the rest.
    pub fn built_in() -> Vec<Self> {
        let mut all = connect4::checkerboard::gallery();
        all.sort_by_key(|pattern| {
            FAVOURITES.iter().position(|&name| name == pattern.name).unwrap_or(usize::MAX)
        });
        all.into_iter()
            .map(|pattern| Self { name: pattern.name.into(), recipe: pattern.recipe })
            .collect()
    }

    /// Stripes and corners in a few colours.
    pub fn by_chance(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let symbols: Vec<_> = "abcdefg".chars().map(String::from).collect();
        let side = 2 * rng.usize(4..=5);
        let mut steps = Vec::new();
        let mut corner = side;
        for symbol in &symbols[1..rng.usize(3..=symbols.len())] {
            if corner > 4 && rng.bool() {
                corner -= rng.usize(2..=3);
                steps.push(Step::Overlay(symbol.clone(), corner));
            } else {
                steps.push(Step::Diagonal(symbol.clone()));
            }
            steps.extend(vec![Step::ShiftDown; rng.usize(1..=2)]);
        }
        steps.push(Step::DoubleWidth);
        Self { name: "Surprise".into(), recipe: Recipe { symbol: symbols[0].clone(), side, steps } }
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.trim().to_lowercase()
    }

    /// A name must read back from a line of the gallery.
    pub fn check_name(name: &str) -> Result<(), PatternError> {
        if !text::leaves_a_mark(name) || name.chars().any(text::is_control) {
            Err(PatternError::InvisibleName)
        } else if name.contains(':') || name.starts_with('#') {
            Err(PatternError::ReservedCharacter)
        } else if display::width(name) > MAX_NAME_WIDTH || name.len() > MAX_NAME_BYTES {
            Err(PatternError::LongName)
        } else {
            Ok(())
        }
    }
}

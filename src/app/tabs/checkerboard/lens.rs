//! How large the cells are drawn, and which of them are in view.

use connect4::checkerboard::View;

use crate::support::display::width;

/// Lines, for the largest tile.
const MAX_TILE: u16 = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    Text,
    /// Two cells to a character, one above the other.
    HalfBlock,
    Tile {
        columns: u16,
        lines: u16,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lens {
    /// The lines of a tile, or 0 for half blocks. Without it, the pattern fills the room.
    zoom: Option<u16>,
    /// The first row and column in view.
    pub scroll: (usize, usize),
}

/// What a lens shows of a pattern.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    pub scale: Scale,
    pub rows: usize,
    pub columns: usize,
}

fn widest(view: &View) -> u16 {
    view.symbols().iter().map(|symbol| width(symbol)).fold(1, u16::max)
}

fn scale(view: &View, lines: u16) -> Scale {
    // Characters are twice as tall as wide. A column more gives a narrow symbol a middle.
    let symbol = widest(view);
    let columns = (2 * lines + u16::from(lines > 1) * (symbol % 2)).max(symbol);
    if lines == 0 { Scale::HalfBlock } else { Scale::Tile { columns, lines } }
}

fn sight(view: &View, scale: Scale, (width, height): (u16, u16)) -> Sight {
    let (rows, columns) = match scale {
        Scale::Text => (height, (width + 1) / (widest(view) + 1)),
        Scale::HalfBlock => (2 * height, width),
        Scale::Tile { columns, lines } => (height / lines, width / columns),
    };
    Sight {
        scale,
        rows: usize::from(rows).clamp(1, view.rows()),
        columns: usize::from(columns).clamp(1, view.columns()),
    }
}

fn fitting_zoom(view: &View, room: (u16, u16)) -> u16 {
    let fits = |&lines: &u16| {
        matches!(scale(view, lines), Scale::Tile { columns, lines }
            if usize::from(room.0 / columns) >= view.columns() && usize::from(room.1 / lines) >= view.rows())
    };
    (1..=MAX_TILE).rfind(fits).unwrap_or(0)
}

impl Sight {
    pub fn is_whole(self, view: &View) -> bool {
        (self.rows, self.columns) == (view.rows(), view.columns())
    }
}

impl Lens {
    pub fn sight(self, view: &View, shows_text: bool, room: (u16, u16)) -> Sight {
        let tiles = || scale(view, self.zoom.unwrap_or_else(|| fitting_zoom(view, room)));
        sight(view, if shows_text { Scale::Text } else { tiles() }, room)
    }

    /// Returns whether there was further to go.
    pub fn zoom_by(&mut self, by: i16, view: &View, room: (u16, u16)) -> bool {
        let fitting = fitting_zoom(view, room);
        let now = self.zoom.unwrap_or(fitting);
        let next = now.saturating_add_signed(by).min(MAX_TILE.min(room.1));
        self.zoom = Some(next).filter(|&next| next != fitting);
        next != now
    }

    pub fn scroll_by(&mut self, (down, right): (isize, isize), view: &View, sight: Sight) {
        self.scroll = (
            self.scroll.0.saturating_add_signed(down).min(view.rows() - sight.rows),
            self.scroll.1.saturating_add_signed(right).min(view.columns() - sight.columns),
        );
    }
}

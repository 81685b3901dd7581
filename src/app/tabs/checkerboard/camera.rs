//! How large the cells are drawn, and which of them are in view.

use connect4::checkerboard::View;

use crate::support::display::width;

/// The zoom's steps are half blocks, tiles as narrow as their symbols, and then square tiles of
/// one line and more.
const HALF_BLOCKS: u16 = 0;
const NARROW_TILES: u16 = 1;
const SQUARE_TILES: u16 = 2;
const MAX_ZOOM: u16 = NARROW_TILES + 24;
/// A pattern with more cells opens as half blocks, since its symbols would show only a corner.
const MAX_CELLS_FOR_SYMBOLS: usize = 64 * 64;
/// A taller tile has an edge, which takes a whole line.
const MAX_ODD_HALF_LINES: u16 = 5;

/// It is drawn as a disc, of any size.
pub const DISC: &str = "●";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    Text,
    /// Two cells to a character, one above the other.
    HalfBlock,
    Tile {
        columns: u16,
        half_lines: u16,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    /// Without it, the pattern is as large as the room allows.
    zoom: Option<u16>,
    pub first_row: usize,
    pub first_column: usize,
}

/// How much of a pattern is in view: at least one cell, and no more than there are.
#[derive(Clone, Copy, Debug)]
pub struct Visible {
    pub scale: Scale,
    pub rows: usize,
    pub columns: usize,
}

impl Visible {
    pub fn is_whole(self, view: &View) -> bool {
        self.rows == view.rows() && self.columns == view.columns()
    }
}

impl Camera {
    pub fn visible(self, view: &View, shows_text: bool, room: (u16, u16)) -> Visible {
        let scale = match self.zoom {
            _ if shows_text => Scale::Text,
            Some(zoom) => scale_at(zoom, view),
            None => filling(view, room).unwrap_or_else(|| scale_at(fitting_zoom(view, room), view)),
        };
        let (rows, columns) = cells_with_room(scale, view, room);
        Visible {
            scale,
            rows: rows.clamp(1, view.rows()),
            columns: columns.clamp(1, view.columns()),
        }
    }

    /// Returns whether there was further to go.
    pub fn zoom_by(&mut self, by: i16, view: &View, room: (u16, u16)) -> bool {
        let (_, height) = room;
        let fitting = fitting_zoom(view, room);
        let now = self.zoom.unwrap_or(fitting);
        let mut next = now.saturating_add_signed(by).min(MAX_ZOOM).min(NARROW_TILES + height);
        // For wide symbols, the narrow tiles are square already.
        if next != now && scale_at(next, view) == scale_at(now, view) {
            next = next.saturating_add_signed(by);
        }
        self.zoom = if next == fitting { None } else { Some(next) };
        next != now
    }

    pub fn scroll_by(&mut self, down: isize, right: isize, view: &View, visible: Visible) {
        let last_first_row = view.rows() - visible.rows;
        let last_first_column = view.columns() - visible.columns;
        self.first_row = self.first_row.saturating_add_signed(down).min(last_first_row);
        self.first_column = self.first_column.saturating_add_signed(right).min(last_first_column);
    }
}

/// The columns that the widest symbol takes.
pub fn widest_symbol(view: &View) -> u16 {
    view.symbols().iter().map(|symbol| width(symbol)).fold(1, u16::max)
}

fn scale_at(zoom: u16, view: &View) -> Scale {
    let symbol = widest_symbol(view);
    match zoom {
        HALF_BLOCKS => Scale::HalfBlock,
        NARROW_TILES => Scale::Tile { columns: symbol, half_lines: 2 },
        _ => {
            let lines = zoom - NARROW_TILES;
            // Characters are twice as tall as wide. A column more gives a narrow symbol a middle.
            let middle = if lines > 1 { symbol % 2 } else { 0 };
            Scale::Tile { columns: (2 * lines + middle).max(symbol), half_lines: 2 * lines }
        }
    }
}

/// Rows and columns.
fn cells_with_room(scale: Scale, view: &View, (width, height): (u16, u16)) -> (usize, usize) {
    let (rows, columns) = match scale {
        Scale::Text => (height, (width + 1) / (widest_symbol(view) + 1)),
        Scale::HalfBlock => (2 * height, width),
        Scale::Tile { columns, half_lines } => (2 * height / half_lines, width / columns),
    };
    (rows.into(), columns.into())
}

/// The largest tiles with which all of it fits. They may be somewhat wider or taller than square.
fn filling(view: &View, (width, height): (u16, u16)) -> Option<Scale> {
    let across = (usize::from(width) / view.columns()) as u16;
    let down = (2 * usize::from(height) / view.rows()) as u16;
    let mut half_lines = down.min(2 * (2 * across).div_ceil(3));
    if half_lines > MAX_ODD_HALF_LINES {
        half_lines -= half_lines % 2;
    }
    let columns = across.min((5 * half_lines).div_ceil(4).max(widest_symbol(view)));
    if half_lines < 2 || columns < widest_symbol(view) {
        return None;
    }
    Some(Scale::Tile { columns, half_lines })
}

fn fitting_zoom(view: &View, room: (u16, u16)) -> u16 {
    let fits = |&zoom: &u16| {
        let (rows, columns) = cells_with_room(scale_at(zoom, view), view, room);
        rows >= view.rows() && columns >= view.columns()
    };
    match (NARROW_TILES..=MAX_ZOOM).rfind(fits) {
        Some(zoom) => zoom,
        None if view.rows() * view.columns() > MAX_CELLS_FOR_SYMBOLS => HALF_BLOCKS,
        None if cells_with_room(scale_at(SQUARE_TILES, view), view, room).1 >= view.columns() => {
            SQUARE_TILES
        }
        None => NARROW_TILES,
    }
}

//! The cells in view: as tiles, as half blocks, or as text.

use connect4::checkerboard::View;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::inks::{BLANK, Ink, Rgb, inks};
use crate::app::tabs::checkerboard::{Camera, DISC, Scale, Visible};
use crate::model::Palette;
use crate::support::display::width;
use crate::ui::areas::{above, after, below, centered, last_line, left, top};
use crate::ui::canvas::Canvas;
use crate::ui::theme::Theme;
use crate::ui::{Colours, discs};

const STAND_INS: &str = "O#@*+%x=&$";
/// From this many lines on, a tile has an edge.
const LINES_FOR_AN_EDGE: u16 = 3;
/// The size of a `●` that is drawn as a disc, in hundredths of its tile.
const DISC_PERCENT: u16 = 72;

/// In ASCII, a symbol that is not gets a stand-in, by its place among the pattern's symbols.
pub fn shown(symbol: &str, view: &View, theme: &Theme) -> String {
    if !theme.is_ascii() || symbol.is_ascii() {
        return symbol.into();
    }
    let mut foreign = view.symbols().iter().filter(|known| !known.is_ascii());
    let place = foreign.position(|known| known == symbol).unwrap_or(0);
    let is_free = |&stand_in: &char| view.symbols().iter().all(|it| !it.starts_with(stand_in));
    let stand_in = STAND_INS.chars().filter(is_free).cycle().nth(place).unwrap_or('?');
    stand_in.to_string().repeat(width(symbol).into())
}

/// How each of a pattern's symbols is drawn.
pub struct Tiles {
    symbols: Vec<String>,
    inks: Vec<Ink>,
    are_only_colours: bool,
}

impl Tiles {
    pub fn of(view: &View, palette: Palette, theme: &Theme) -> Self {
        let is_letter = |symbol: &&String| matches!(symbol.as_bytes(), [b'a'..=b'z']);
        // The board under them may have any symbol.
        let letters = view.symbols().iter().filter(is_letter).count();
        let are_only_colours = letters > 1
            && view.symbols().iter().skip(2).all(|it| is_letter(&it))
            && theme.look.colours != Colours::None;
        Self {
            symbols: view.symbols().iter().map(|it| shown(it, view, theme)).collect(),
            inks: inks(view, palette),
            are_only_colours,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, tile: Rect, index: usize) {
        if self.are_only_colours {
            let colour = self.paper(index, canvas.theme);
            canvas.fill(tile, Style::new().fg(colour).bg(colour));
        } else {
            draw_tile(canvas, tile, &self.symbols[index], self.inks[index], index == BLANK);
        }
    }

    /// Where the tiles show no symbols, what is said of one has its colour.
    pub fn style_for(&self, symbol: &str, theme: &Theme) -> Style {
        match self.symbols.iter().position(|known| known == symbol) {
            Some(index) if self.are_only_colours => {
                theme.page.fg(readable(self.inks[index].symbol, theme))
            }
            _ => theme.page,
        }
    }

    fn paper(&self, index: usize, theme: &Theme) -> Color {
        let ink = match (self.are_only_colours, index) {
            (false, _) => self.inks[index].tile,
            // The blanks are dark, so that the colours stand out.
            (true, BLANK) => self.inks[1].dot.darkened(30),
            (true, _) => self.inks[index].symbol,
        };
        ink.shown(theme.look.colours)
    }
}

pub struct Cells<'a> {
    /// The whole pattern, which decides the colours.
    pub whole: &'a View,
    /// As much of it as has been played.
    pub view: &'a View,
    pub visible: Visible,
    pub camera: Camera,
    pub palette: Palette,
}

impl Cells<'_> {
    pub fn draw(&self, canvas: &mut Canvas, room: Rect) {
        let tiles = Tiles::of(self.whole, self.palette, canvas.theme);
        match self.visible.scale {
            Scale::Text => self.draw_text(canvas, room, &tiles.symbols, &tiles.inks),
            Scale::HalfBlock => self.draw_half_blocks(canvas, room, &tiles.inks),
            Scale::Tile { columns, half_lines } => {
                self.draw_tiles(canvas, room, &tiles, columns, half_lines)
            }
        }
    }

    /// Where a tile ends in the middle of a line, it shares that with the tile below.
    fn draw_tiles(
        &self,
        canvas: &mut Canvas,
        room: Rect,
        tiles: &Tiles,
        across: u16,
        half_lines: u16,
    ) {
        let theme = canvas.theme;
        let start_of = |row: u16| (row * half_lines).div_ceil(2);
        let area = centered(room, self.columns() * across, start_of(self.rows()));
        for row in 0..self.rows() {
            let strip = below(top(area, start_of(row + 1)), start_of(row));
            let shares_a_line =
                (row + 1) * half_lines % 2 == 1 && theme.is_painted() && !theme.is_ascii();
            for (index, column) in self.row(row).into_iter().zip(0..) {
                let tile = left(after(strip, column * across), across);
                tiles.draw(canvas, above(tile, shares_a_line.into()), index);
                if shares_a_line {
                    let lower = self
                        .symbol_at(row + 1, column)
                        .map_or(theme.hole, |it| tiles.paper(it, theme));
                    canvas.tile(
                        last_line(tile),
                        '▀',
                        Style::new().fg(tiles.paper(index, theme)).bg(lower),
                    );
                }
            }
        }
    }

    fn rows(&self) -> u16 {
        self.visible.rows as u16
    }

    fn columns(&self) -> u16 {
        self.visible.columns as u16
    }

    /// The place among the symbols of the one at this row and column of what is in view.
    fn symbol_at(&self, row: u16, column: u16) -> Option<usize> {
        let row = self.camera.first_row + usize::from(row);
        self.view.symbol_at(row, self.camera.first_column + usize::from(column))
    }

    /// A row's symbols, as far as it has been played.
    fn row(&self, row: u16) -> Vec<usize> {
        (0..self.columns()).map_while(|column| self.symbol_at(row, column)).collect()
    }

    fn draw_text(&self, canvas: &mut Canvas, room: Rect, symbols: &[String], inks: &[Ink]) {
        let theme = canvas.theme;
        let rows: Vec<_> = (0..self.rows()).map(|row| self.row(row)).collect();
        let width_of =
            |row: &Vec<usize>| row.iter().map(|&at| width(&symbols[at]) + 1).sum::<u16>();
        let longest = rows.iter().map(width_of).max().unwrap_or(0);
        let area = centered(room, longest.saturating_sub(1), self.rows());
        for (mut rest, row) in area.rows().zip(rows) {
            for index in row {
                let style = theme.page.fg(readable(inks[index].symbol, theme));
                rest = after(canvas.text(rest, &symbols[index], style), 1);
            }
        }
    }

    fn draw_half_blocks(&self, canvas: &mut Canvas, room: Rect, inks: &[Ink]) {
        let theme = canvas.theme;
        let area = centered(room, self.columns(), self.rows().div_ceil(2));
        let dots: Vec<_> = inks.iter().map(|ink| ink.dot.shown(theme.look.colours)).collect();
        let dot = |symbol: Option<usize>| symbol.map_or(theme.hole, |index| dots[index]);
        for at in area.positions() {
            let row = 2 * (at.y - area.y);
            let upper = self.symbol_at(row, at.x - area.x);
            let lower = self.symbol_at(row + 1, at.x - area.x);
            if theme.look.colours == Colours::None || theme.is_ascii() {
                let (shape, style) = plain_half_blocks(upper, lower, inks, theme);
                canvas.put(at, shape, style);
            } else {
                canvas.put(at, '▀', Style::new().fg(dot(upper)).bg(dot(lower)));
            }
        }
    }
}

/// Two cells in one character of one colour, which shows only which of them are not blank.
fn plain_half_blocks(
    upper: Option<usize>,
    lower: Option<usize>,
    inks: &[Ink],
    theme: &Theme,
) -> (char, Style) {
    let upper = upper.unwrap_or(BLANK);
    let lower = lower.unwrap_or(BLANK);
    let shape = match (upper, lower) {
        (BLANK, BLANK) => return (' ', theme.page.fg(theme.hole)),
        (_, BLANK) => theme.glyph('▀', '"'),
        (BLANK, _) => theme.glyph('▄', 'o'),
        (_, _) => theme.glyph('█', '8'),
    };
    (shape, theme.page.fg(readable(inks[upper.max(lower)].symbol, theme)))
}

/// A symbol's colour as writing on the page, which may be dark or light.
fn readable(colour: Rgb, theme: &Theme) -> Color {
    const TOO_BRIGHT: u8 = 0xe0;
    const TOO_DARK: u8 = 0x60;
    const PALE: Rgb = Rgb(0xe6e9f2);

    let brightness = colour.channels().into_iter().max().unwrap_or(0);
    let adjusted = if theme.is_light && brightness > TOO_BRIGHT {
        colour.darkened(45)
    } else if !theme.is_light && brightness < TOO_DARK {
        PALE
    } else {
        colour
    };
    let shown = adjusted.shown(theme.look.colours);
    if shown == theme.hole { theme.page.fg.unwrap_or_default() } else { shown }
}

fn draw_tile(canvas: &mut Canvas, tile: Rect, symbol: &str, ink: Ink, is_blank: bool) {
    let theme = canvas.theme;
    let colours = theme.look.colours;
    let paper = ink.tile.shown(colours);
    let pen = ink.symbol.shown(colours);
    let style = match colours {
        Colours::None if is_blank => theme.page,
        Colours::None => theme.page.reversed(),
        _ if pen == paper => Style::new().fg(Color::White).bg(paper),
        _ => Style::new().fg(pen).bg(paper),
    };
    canvas.fill(tile, style);
    // A thin lower edge gives large tiles some depth.
    if colours == Colours::True && !theme.is_ascii() && tile.height >= LINES_FOR_AN_EDGE {
        canvas.tile(last_line(tile), '▁', style.fg(ink.tile.darkened(22).shown(colours)));
    }
    if symbol == DISC && tile.height >= 2 && colours != Colours::None {
        discs::circle(canvas, tile, DISC_PERCENT, false, style);
    } else if !is_blank {
        let style = if colours == Colours::Sixteen { style } else { style.bold() };
        // In a large tile, one character would be a speck.
        let lines = if tile.height > LINES_FOR_AN_EDGE { tile.height - 1 } else { 1 };
        let count = if lines > 1 { (tile.width - 1) / (width(symbol) + 1) } else { 1 };
        for row in top(below(tile, (tile.height - lines) / 2), lines).rows() {
            canvas.centered_text(row, &vec![symbol; count.max(1).into()].join(" "), style);
        }
    }
}

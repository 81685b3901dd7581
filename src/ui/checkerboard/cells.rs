//! The cells in view: as tiles, as half blocks, or as text.

use std::borrow::Cow;

use connect4::checkerboard::View;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::inks::{Ink, Rgb, inks};
use crate::app::tabs::checkerboard::{Scale, Sight};
use crate::model::Palette;
use crate::support::display::width;
use crate::ui::Colours;
use crate::ui::canvas::{Canvas, after, centered, line};
use crate::ui::theme::Theme;

/// In ASCII, a symbol that is not gets a stand-in, by its place among the pattern's symbols.
pub fn shown<'a>(symbol: &'a str, view: &View, theme: &Theme) -> Cow<'a, str> {
    if !theme.is_ascii() || symbol.is_ascii() {
        return symbol.into();
    }
    let place =
        view.symbols().iter().filter(|known| !known.is_ascii()).position(|known| known == symbol);
    let free = "O#@*+%x=&$"
        .chars()
        .filter(|stand_in| view.symbols().iter().all(|known| !known.starts_with(*stand_in)));
    free.cycle()
        .nth(place.unwrap_or(0))
        .unwrap_or('?')
        .to_string()
        .repeat(width(symbol).into())
        .into()
}

pub struct Cells<'a> {
    /// The whole pattern, which decides the colours, and as much of it as has been played.
    pub whole: &'a View,
    pub view: &'a View,
    pub sight: Sight,
    pub scroll: (usize, usize),
    pub palette: Palette,
}

impl Cells<'_> {
    pub fn draw(&self, canvas: &mut Canvas, room: Rect) {
        let (rows, columns) = (self.sight.rows as u16, self.sight.columns as u16);
        let inks = inks(self.whole, self.palette);
        let symbols: Vec<_> = self
            .whole
            .symbols()
            .iter()
            .map(|symbol| shown(symbol, self.whole, canvas.theme))
            .collect();
        match self.sight.scale {
            Scale::Text => self.draw_text(canvas, room, &symbols, &inks),
            Scale::HalfBlock => {
                self.draw_half_blocks(canvas, centered(room, columns, rows.div_ceil(2)), &inks)
            }
            Scale::Tile { columns: across, lines } => {
                let area = centered(room, columns * across, rows * lines);
                for (row, column) in
                    (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
                {
                    let tile =
                        Rect::new(area.x + column * across, area.y + row * lines, across, lines)
                            .intersection(room);
                    self.symbol_at(row, column).into_iter().for_each(|index| {
                        draw_tile(canvas, tile, &symbols[index], inks[index], index == 0)
                    });
                }
            }
        }
    }

    fn symbol_at(&self, row: u16, column: u16) -> Option<usize> {
        self.view.symbol_at(self.scroll.0 + usize::from(row), self.scroll.1 + usize::from(column))
    }

    fn draw_text(&self, canvas: &mut Canvas, room: Rect, symbols: &[Cow<str>], inks: &[Ink]) {
        let (theme, widths) =
            (canvas.theme, symbols.iter().map(|symbol| width(symbol) + 1).collect::<Vec<_>>());
        let row = |row| {
            (0..self.sight.columns as u16)
                .map_while(|column| self.symbol_at(row, column))
                .collect::<Vec<_>>()
        };
        let rows: Vec<_> = (0..self.sight.rows as u16).map(row).collect();
        let longest = rows
            .iter()
            .map(|row| row.iter().map(|&index| widths[index]).sum::<u16>())
            .max()
            .unwrap_or(1);
        let area = centered(room, longest.saturating_sub(1), rows.len() as u16);
        for (row, y) in rows.iter().zip(0..) {
            let mut rest = line(area, y);
            for &index in row {
                let style = theme.page.fg(readable(inks[index].symbol, theme));
                rest = after(canvas.text(rest, &symbols[index], style), 1);
            }
        }
    }

    fn draw_half_blocks(&self, canvas: &mut Canvas, area: Rect, inks: &[Ink]) {
        let (theme, colours) = (canvas.theme, canvas.theme.look.colours);
        let dots: Vec<_> = inks.iter().map(|ink| ink.dot.shown(colours)).collect();
        for at in area.positions() {
            let [upper, lower] =
                [0, 1].map(|half| self.symbol_at(2 * (at.y - area.y) + half, at.x - area.x));
            if colours != Colours::None && !theme.is_ascii() {
                let [ink, paper] =
                    [upper, lower].map(|index| index.map_or(theme.hole, |index| dots[index]));
                canvas.put(at.x, at.y, '▀', Style::new().fg(ink).bg(paper));
            } else {
                let filled = [upper, lower].map(|index| index.filter(|&index| index > 0));
                let shape = usize::from(filled[0].is_some()) + 2 * usize::from(filled[1].is_some());
                let ink = filled
                    .into_iter()
                    .flatten()
                    .max()
                    .map_or(theme.hole, |index| readable(inks[index].symbol, theme));
                canvas.put(
                    at.x,
                    at.y,
                    theme.glyph([' ', '▀', '▄', '█'], [' ', '"', 'o', '8'])[shape],
                    theme.page.fg(ink),
                );
            }
        }
    }
}

/// A symbol's colour as writing on the page, which may be dark or light.
fn readable(colour: Rgb, theme: &Theme) -> Color {
    let brightness = colour.channels().into_iter().max().unwrap_or(0);
    let adjusted = match theme.is_light {
        true if brightness > 0xe0 => colour.mixed(Rgb(0), 45),
        false if brightness < 0x60 => Rgb(0xe6e9f2),
        _ => colour,
    };
    Some(adjusted.shown(theme.look.colours))
        .filter(|&shown| shown != theme.hole)
        .or(theme.page.fg)
        .unwrap_or_default()
}

fn draw_tile(canvas: &mut Canvas, tile: Rect, symbol: &str, ink: Ink, is_blank: bool) {
    let (theme, colours) = (canvas.theme, canvas.theme.look.colours);
    let (paper, pen) = (ink.tile.shown(colours), ink.symbol.shown(colours));
    let style = match colours {
        Colours::None if is_blank => theme.page,
        Colours::None => theme.page.reversed(),
        _ => Style::new().fg(if pen == paper { Color::White } else { pen }).bg(paper),
    };
    canvas.fill(tile, style);
    // A thin lower edge gives large tiles some depth.
    if colours == Colours::True && !theme.is_ascii() && tile.height >= 3 {
        let edge = style.fg(ink.tile.mixed(Rgb(0), 22).shown(colours));
        line(tile, tile.height - 1).positions().for_each(|at| canvas.put(at.x, at.y, '▁', edge));
    }
    match Some(symbol)
        .filter(|&symbol| symbol == "●" && tile.height >= 2 && colours != Colours::None)
    {
        Some(_) => crate::ui::discs::circle(canvas, tile, 72, false, style),
        None if is_blank => {}
        None => canvas.centered_text(
            line(tile, tile.height.saturating_sub(1) / 2),
            symbol,
            if colours == Colours::Sixteen { style } else { style.bold() },
        ),
    }
}

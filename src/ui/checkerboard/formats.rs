//! A pattern as a file.

use std::io::{self, Write};

use connect4::checkerboard::View;

use super::inks::{BLANK, Ink, Rgb, inks};
use crate::app::tabs::checkerboard::widest_symbol;
use crate::model::{Palette, PatternFormat};
use crate::support::display::width;

/// In an SVG: the height of a tile, the size of the font, and the width of one of its columns.
const TILE: usize = 40;
const FONT_SIZE: usize = 24;
const COLUMN_WIDTH: usize = 15;
const TILE_PADDING: usize = 8;

pub fn write_pattern(
    out: &mut dyn Write,
    view: &View,
    format: PatternFormat,
    palette: Palette,
) -> io::Result<()> {
    let widest = widest_symbol(view);
    let inks = inks(view, palette);
    let mut cells = Vec::new();
    for (symbol, ink) in view.symbols().iter().zip(&inks) {
        let padding = " ".repeat((widest - width(symbol)).into());
        cells.push(match format {
            PatternFormat::Text => format!("{symbol} "),
            PatternFormat::Aligned => format!("{symbol}{padding} "),
            PatternFormat::Ansi => {
                format!("\x1b[38;2;{};48;2;{}m{symbol}{padding} ", ansi(ink.symbol), ansi(ink.tile))
            }
            PatternFormat::Svg => xml(symbol),
        });
    }
    match format {
        PatternFormat::Text | PatternFormat::Aligned => write_rows(out, view, &cells, "\n"),
        PatternFormat::Ansi => write_rows(out, view, &cells, "\x1b[0m\n"),
        PatternFormat::Svg => write_svg(out, view, &cells, &inks),
    }
}

/// `cells` has the text for each of the view's symbols.
fn write_rows(out: &mut dyn Write, view: &View, cells: &[String], end: &str) -> io::Result<()> {
    // A row may have millions of cells, so it goes out in parts.
    const CELLS_AT_ONCE: usize = 4096;

    let mut row = Vec::new();
    for index in 0..view.rows() {
        view.fill_row(index, &mut row);
        for part in row.chunks(CELLS_AT_ONCE) {
            let text: String = part.iter().map(|&symbol| &*cells[usize::from(symbol)]).collect();
            out.write_all(text.as_bytes())?;
        }
        out.write_all(end.as_bytes())?;
    }
    Ok(())
}

fn write_svg(out: &mut dyn Write, view: &View, cells: &[String], inks: &[Ink]) -> io::Result<()> {
    let across = TILE.max(usize::from(widest_symbol(view)) * COLUMN_WIDTH + TILE_PADDING);
    let width = across * view.columns();
    let height = TILE * view.rows();
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}""#
    )?;
    writeln!(
        out,
        r#" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="{FONT_SIZE}" text-anchor="middle" xml:space="preserve">"#
    )?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(inks[BLANK].tile))?;
    for row in 0..view.rows() {
        for column in 0..view.columns() {
            let symbol = view.symbol_at(row, column).unwrap_or(BLANK);
            if symbol == BLANK {
                continue;
            }
            let x = column * across;
            let y = row * TILE;
            let tile = hex(inks[symbol].tile);
            write!(
                out,
                r#"<rect x="{x}" y="{y}" width="{across}" height="{TILE}" fill="{tile}"/>"#
            )?;

            let middle = x + across / 2;
            let baseline = y + TILE / 2 + FONT_SIZE / 3;
            let pen = hex(inks[symbol].symbol);
            writeln!(
                out,
                r#"<text x="{middle}" y="{baseline}" fill="{pen}">{}</text>"#,
                cells[symbol]
            )?;
        }
    }
    writeln!(out, "</svg>")
}

fn ansi(colour: Rgb) -> String {
    let [red, green, blue] = colour.channels();
    format!("{red};{green};{blue}")
}

fn hex(colour: Rgb) -> String {
    format!("#{:06x}", colour.0)
}

fn xml(symbol: &str) -> String {
    let escaped = symbol.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    // No XML document may hold these two.
    escaped.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

//! A pattern as a file.

use std::io::{self, Write};

use connect4::checkerboard::View;

use super::inks::{Ink, Rgb, inks};
use crate::model::{Palette, PatternFormat};
use crate::support::display::width;

/// The height of a tile in an SVG.
const TILE: usize = 40;

pub fn write_pattern(
    out: &mut dyn Write,
    view: &View,
    format: PatternFormat,
    palette: Palette,
) -> io::Result<()> {
    let widest = view.symbols().iter().map(|symbol| width(symbol)).fold(1, u16::max);
    let padded = |symbol: &str| format!("{symbol}{} ", " ".repeat((widest - width(symbol)).into()));
    let cell = |(symbol, ink): (&String, Ink)| match format {
        PatternFormat::Text => format!("{symbol} "),
        PatternFormat::Aligned | PatternFormat::Svg => padded(symbol),
        PatternFormat::Ansi => {
            format!("\x1b[{};{}m{}", code(38, ink.symbol), code(48, ink.tile), padded(symbol))
        }
    };
    if format == PatternFormat::Svg {
        return write_svg(out, view, &inks(view, palette), widest.into());
    }
    let cells: Vec<_> = view.symbols().iter().zip(inks(view, palette)).map(cell).collect();
    let (mut row, mut text) = (Vec::new(), Vec::new());
    for index in 0..view.rows() {
        view.fill_row(index, &mut row);
        for part in row.chunks(4096) {
            text.clear();
            part.iter()
                .for_each(|&symbol| text.extend_from_slice(cells[usize::from(symbol)].as_bytes()));
            out.write_all(&text)?;
        }
        out.write_all(if format == PatternFormat::Ansi { b"\x1b[0m\n" } else { b"\n" })?;
    }
    Ok(())
}

fn code(layer: u8, colour: Rgb) -> String {
    let [red, green, blue] = colour.channels();
    format!("{layer};2;{red};{green};{blue}")
}

fn write_svg(out: &mut dyn Write, view: &View, inks: &[Ink], widest: usize) -> io::Result<()> {
    // A monospace character is about three fifths of its size wide.
    let (across, size) = (TILE.max(widest * 15 + 8), 24);
    let (width, height) = (across * view.columns(), TILE * view.rows());
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}""#
    )?;
    writeln!(
        out,
        r#" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="{size}" text-anchor="middle" xml:space="preserve">"#
    )?;
    writeln!(out, r##"<rect width="{width}" height="{height}" fill="#{:06x}"/>"##, inks[0].tile.0)?;
    let (symbols, mut row): (Vec<_>, _) =
        (view.symbols().iter().map(|symbol| xml(symbol)).collect(), Vec::new());
    for index in 0..view.rows() {
        view.fill_row(index, &mut row);
        for (column, symbol) in row
            .iter()
            .map(|&symbol| usize::from(symbol))
            .enumerate()
            .filter(|&(_, symbol)| symbol > 0)
        {
            let (x, y, Ink { tile, symbol: pen, .. }) =
                (column * across, index * TILE, inks[symbol]);
            write!(
                out,
                r##"<rect x="{x}" y="{y}" width="{across}" height="{TILE}" fill="#{:06x}"/>"##,
                tile.0
            )?;
            writeln!(
                out,
                r##"<text x="{}" y="{}" fill="#{:06x}">{}</text>"##,
                x + across / 2,
                y + TILE / 2 + size / 3,
                pen.0,
                symbols[symbol]
            )?;
        }
    }
    writeln!(out, "</svg>")
}

fn xml(symbol: &str) -> String {
    let escaped = symbol.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    // No XML document may hold these two.
    escaped.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

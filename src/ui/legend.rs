//! What a figure's imagined discs do, and what its signs mean.

use ratatui::layout::Rect;

use super::areas::{after, below, line};
use super::canvas::Canvas;
use super::discs;
use super::words::{Names, figure as words};
use crate::coach::{Figure, Mark, Sign};
use crate::support::display::width;

const GAP: u16 = 2;

/// As far as the line has played out, and as far as there is room.
pub fn draw(canvas: &mut Canvas, area: Rect, figure: &Figure, square_lines: u16, names: Names) {
    let shown = canvas.shared.playout.moves_shown(figure, canvas.shared.now);
    let mut rest = area;
    if shown > 0 {
        let mut row = after(canvas.text(line(rest, 0), words::IMAGINED, canvas.theme.muted), 1);
        for (&imagined, number) in figure.line()[..shown].iter().zip(1..) {
            let sign = Sign::Imagined(number, imagined.role);
            let word = words::imagined_move(imagined);
            let (sample, style) = discs::sample(canvas.theme, sign, imagined.player, square_lines);
            if width(&sample) + 1 + width(&word) > row.width {
                rest = below(rest, 1);
                row = line(rest, 0);
            }
            row = after(canvas.text(row, &sample, style), 1);
            row = after(canvas.text(row, &word, canvas.theme.muted), GAP);
        }
        rest = below(rest, 1);
    }
    for (Mark { sign, player, .. }, meaning) in words::legend(&figure.frame(shown), names) {
        let (sample, style) = discs::sample(canvas.theme, sign, player, square_lines);
        let row = after(canvas.text(line(rest, 0), &sample, style), 1);
        canvas.text(row, &meaning, canvas.theme.muted);
        rest = below(rest, 1);
    }
}

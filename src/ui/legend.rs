//! What a figure's imagined discs do, and what its signs mean.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::areas::after;
use super::canvas::Canvas;
use super::discs;
use crate::coach::{Figure, Mark, Sign};
use crate::support::display::width;
use crate::words::{Names, figure as words};

const GAP: u16 = 2;

/// A sign as it looks on the board, and what it means.
struct LegendItem {
    sample: String,
    style: Style,
    meaning: String,
}

impl LegendItem {
    fn width(&self) -> u16 {
        width(&self.sample) + 1 + width(&self.meaning)
    }
}

/// As far as the line has played out. Where the room runs out, dots say so.
pub fn draw(canvas: &mut Canvas, area: Rect, figure: &Figure, square_lines: u16, names: Names) {
    let theme = canvas.theme;
    let shown = canvas.shared.line_playback.moves_shown(figure, canvas.shared.now);
    let entry = |sign, player, meaning| {
        let (sample, style) = discs::sample(theme, sign, player, square_lines);
        LegendItem { sample, style, meaning }
    };
    let mut rows: Vec<Vec<LegendItem>> = Vec::new();
    if shown > 0 {
        let title =
            LegendItem { sample: words::IMAGINED.into(), style: theme.muted, meaning: "".into() };
        rows.push(vec![title]);
    }
    for (&imagined, number) in figure.line()[..shown].iter().zip(1..) {
        let sign = Sign::Imagined(number, imagined.role);
        let new = entry(sign, imagined.player, words::imagined_move(imagined));
        let taken = |row: &[LegendItem]| row.iter().map(|old| old.width() + GAP).sum::<u16>();
        match rows.last_mut() {
            Some(row) if taken(row) + new.width() <= area.width => row.push(new),
            _ => rows.push(vec![new]),
        }
    }
    for (Mark { sign, player, .. }, meaning) in words::legend(&figure.frame(shown), names) {
        rows.push(vec![entry(sign, player, meaning)]);
    }

    let room = usize::from(area.height);
    join_short_rows(&mut rows, room, area.width);
    if (1..rows.len()).contains(&room)
        && let Some(last) = rows[room - 1].last_mut()
    {
        last.meaning += theme.glyph(" …", " ~");
    }
    // It is the first thing to go where there is no room.
    let glossary = words::glossary(&figure.line()[..shown]);
    for (row, entry) in area.rows().skip(rows.len()).zip(glossary) {
        canvas.text(row, &entry, theme.muted);
    }
    for (mut rest, row) in area.rows().zip(rows) {
        for LegendItem { sample, style, meaning } in row {
            rest = after(canvas.text(rest, &sample, style), 1);
            let gap = if meaning.is_empty() { 0 } else { GAP };
            rest = after(canvas.text(rest, &meaning, theme.muted), gap);
        }
    }
}

/// Until there are no more than `room`, the shortest row joins the next shortest, if they fit.
fn join_short_rows(rows: &mut Vec<Vec<LegendItem>>, room: usize, columns: u16) {
    while rows.len() > room {
        let mut singles: Vec<_> = (0..rows.len()).filter(|&index| rows[index].len() == 1).collect();
        singles.sort_by_key(|&index| rows[index][0].width());
        let [one, other, ..] = singles[..] else { return };
        if rows[one][0].width() + GAP + rows[other][0].width() > columns {
            return;
        }
        let later = rows.remove(one.max(other));
        rows[one.min(other)].extend(later);
    }
}

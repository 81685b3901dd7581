//! The set-up dialog.

use ratatui::layout::Rect;

use crate::app::Target;
use crate::app::dialog::{Form, Row};
use crate::ui::areas::after;
use crate::ui::canvas::Canvas;
use crate::ui::dialog;
use crate::ui::list::List;
use crate::words::set_up as words;

/// At 80 columns it stands between the cards.
const WIDTH: u16 = 51;
/// From this many columns inside the box on, the rows have their full labels.
const WIDE: u16 = 44;
const LABEL_WIDTH: u16 = 15;
const SHORT_LABEL_WIDTH: u16 = 10;

/// Every section has room for so many, so that the box keeps its size.
const ROW_LINES: u16 = 8;
const MAX_NOTE_LINES: u16 = 5;

pub fn draw_form(canvas: &mut Canvas, area: Rect, form: &Form) {
    let section = form.row.section();
    let rows = form.rows_of(section);
    let count = rows.len() + usize::from(section.next().is_some());
    let lines = (count as u16).max(ROW_LINES) + 1 + dialog::NOTE_LINES;
    let inside = dialog::open(canvas, area, words::title(section), WIDTH, lines);

    let list = List { count, chosen: rows.iter().position(|&row| row == form.row).unwrap_or(0) };
    let note = words::note(form, canvas.shared);
    dialog::Rows { list, note, error: form.error.as_ref(), max_note_lines: MAX_NOTE_LINES }.draw(
        canvas,
        inside,
        |canvas, line, index| match rows.get(index) {
            Some(&row) => draw_row(canvas, line, row, form),
            None => draw_way_on(canvas, line, form, rows[index - 1]),
        },
    );
}

fn parts(line: Rect) -> [Rect; 4] {
    if line.width >= WIDE {
        dialog::row_parts(after(line, 1), LABEL_WIDTH)
    } else {
        dialog::row_parts(line, SHORT_LABEL_WIDTH)
    }
}

/// It cannot be chosen, or Enter would have a second meaning there.
fn draw_way_on(canvas: &mut Canvas, line: Rect, form: &Form, last_row: Row) {
    let theme = canvas.theme;
    let [label, arrow, value, end] = parts(line);
    canvas.offer(line, Target::Item(form.place_of(last_row) + 1));
    canvas.text(label, words::MORE, theme.muted);
    canvas.text(arrow, theme.glyph("↓", "v"), theme.heading);
    let contents = words::what_follows(line.width >= WIDE);
    canvas.text(value.union(end), contents, theme.muted);
}

fn draw_row(canvas: &mut Canvas, line: Rect, row: Row, form: &Form) {
    let theme = canvas.theme;
    let is_wide = line.width >= WIDE;
    let is_chosen = row == form.row;
    let style = if is_chosen { theme.selected } else { theme.page };
    let label_style = match row {
        _ if is_chosen => theme.selected,
        Row::Person(player) | Row::OwnClock(player) | Row::Hints(player) => {
            theme.player(player).text
        }
        _ => theme.muted,
    };
    let [label, back, value, forward] = parts(line);

    canvas.fill(line, style);
    canvas.offer(line, Target::Item(form.place_of(row)));
    canvas.text(label, &words::label(row), label_style);
    match &form.draft {
        Some(draft) if is_chosen => dialog::draw_draft(canvas, value, draft),
        _ => {
            let room = if is_chosen { value } else { value.union(forward) };
            canvas.text(room, &words::value(row, form, is_wide), style);
        }
    }
    if is_chosen {
        dialog::draw_arrows(canvas, back, forward);
    }
}

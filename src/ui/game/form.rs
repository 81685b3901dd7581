//! The set-up dialog.

use ratatui::layout::{Constraint, Layout, Rect};

use crate::app::Target;
use crate::app::tabs::game::{Form, Row};
use crate::support::display::line_count;
use crate::ui::areas::{after, below, first_in_view};
use crate::ui::canvas::Canvas;
use crate::ui::dialog;
use crate::ui::words::{prompt, set_up as words};

const WIDTH: u16 = 64;
/// From this many columns inside the box on, the rows have their full labels.
const WIDE: u16 = 44;
const LABEL_WIDTH: u16 = 18;
const SHORT_LABEL_WIDTH: u16 = 12;
const ARROW_WIDTH: u16 = 2;
const NOTE_LINES: u16 = 2;
const MAX_ERROR_LINES: u16 = 5;

pub fn draw_form(canvas: &mut Canvas, area: Rect, form: &Form) {
    let inside =
        dialog::open(canvas, area, "Set-up", WIDTH, Row::ALL.len() as u16 + 1 + NOTE_LINES);
    let (note, note_style, max_lines) = match &form.error {
        Some(error) => (prompt::field_error(error), canvas.theme.warning, MAX_ERROR_LINES),
        None => (words::note(form, canvas.shared), canvas.theme.muted, NOTE_LINES),
    };
    let note_lines = line_count(&note, inside.width).min(max_lines);
    let shown = usize::from(inside.height - note_lines.max(NOTE_LINES)).min(Row::ALL.len());
    let first = first_in_view(form.row.place(), Row::ALL.len(), shown);

    for (line, &row) in inside.rows().zip(&Row::ALL[first..first + shown]) {
        draw_row(canvas, line, row, form);
    }
    canvas.paragraph(below(inside, inside.height - note_lines), &note, note_style);
    if first + shown < Row::ALL.len() {
        dialog::draw_more(canvas, inside);
    }
}

fn draw_row(canvas: &mut Canvas, line: Rect, row: Row, form: &Form) {
    let theme = canvas.theme;
    let is_wide = line.width >= WIDE;
    let is_chosen = row == form.row;
    let style = if is_chosen { theme.selected } else { theme.page };
    let label_style = match row {
        _ if is_chosen => theme.selected,
        Row::Person(player) => theme.player(player).text,
        Row::Clock(player) | Row::Hints(player) if is_wide => theme.player(player).text,
        _ => theme.muted,
    };
    let [label, back, value, forward] = Layout::horizontal([
        Constraint::Length(if is_wide { LABEL_WIDTH } else { SHORT_LABEL_WIDTH }),
        Constraint::Length(ARROW_WIDTH),
        Constraint::Fill(1),
        Constraint::Length(ARROW_WIDTH),
    ])
    .areas(after(line, 1));

    canvas.fill(line, style);
    canvas.offer(line, Target::Item(row.place()));
    canvas.text(label, &words::label(row, is_wide), label_style);
    match &form.draft {
        Some(draft) if is_chosen => dialog::draw_draft(canvas, value, draft),
        _ => {
            canvas.text(value, &words::value(row, form, is_wide), style);
        }
    }
    if is_chosen {
        canvas.button(back, "< ", style, Target::Turn { row: row.place(), by: -1 });
        canvas.button(forward, "> ", style, Target::Turn { row: row.place(), by: 1 });
    }
}

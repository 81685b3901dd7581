//! The boxes that open on top of a page.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Offset, Rect};
use ratatui::widgets::Widget;
use unicode_truncate::UnicodeTruncateStr;

use super::areas::{after, below, centered, last_line, line, top};
use super::canvas::Canvas;
use super::{DrawContext, checkerboard, game, help};
use crate::app::{Choices, Dialog, Draft, Field, FieldError, QuestionBox, Target};
use crate::keymap::CommandName;
use crate::support::display::{line_count, sentence, width};
use crate::ui::list::List;
use crate::words::prompt as words;
use ratatui::style::Style;

const WIDTH: u16 = 51;
/// The border, and beside the text a space as well.
const MARGIN: Margin = Margin::new(2, 1);
const ANSWER_GAP: u16 = 2;
/// A field's text, with a blank line on either side.
const DRAFT_LINES: u16 = 3;
/// What a list keeps free for the note under it.
pub const NOTE_LINES: u16 = 2;
const MAX_SYMBOL_PITCH: u16 = 5;

/// Its area is everything but the key bar, which shows the dialog's keys.
pub struct DialogView<'a>(pub &'a DrawContext<'a>);

impl Widget for DialogView<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let canvas = &mut Canvas::new(buffer, self.0);
        match self.0.app.dialog() {
            Some(Dialog::Help(help)) => help::draw(canvas, area, help),
            Some(Dialog::Question(question)) => draw_question(canvas, area, question),
            Some(Dialog::Field(field)) => draw_field(canvas, area, field, ""),
            Some(Dialog::SetUp(form)) => game::draw_form(canvas, area, form),
            Some(Dialog::Guests(list)) => game::draw_guest_list(canvas, area, list),
            Some(Dialog::Winners(party)) => game::draw_winners(canvas, area, party),
            Some(Dialog::Lobby(lobby)) => game::draw_lobby(canvas, area, lobby),
            Some(Dialog::Steps(chosen)) => checkerboard::draw_step_menu(canvas, area, *chosen),
            None => {}
        }
    }
}

/// A list that fills the box down to a note, which an error takes the place of.
pub struct Rows<'a> {
    pub list: List,
    pub note: String,
    pub error: Option<&'a FieldError>,
    pub max_note_lines: u16,
}

impl Rows<'_> {
    pub fn draw(
        self,
        canvas: &mut Canvas,
        inside: Rect,
        draw_row: impl Fn(&mut Canvas, Rect, usize),
    ) {
        let (note, style) = note_or_error(canvas, &self.note, self.error);
        let room =
            inside.height - line_count(&note, inside.width).clamp(NOTE_LINES, self.max_note_lines);
        canvas.paragraph(below(inside, room), &note, style);
        for (line, index) in self.list.rows(top(inside, room)) {
            draw_row(canvas, line, index);
        }
        if self.list.in_view(room.into()).end < self.list.count {
            draw_more(canvas, inside);
        }
    }
}

fn note_or_error(canvas: &Canvas, note: &str, error: Option<&FieldError>) -> (String, Style) {
    match error {
        Some(error) => (sentence(error), canvas.theme.warning),
        None => (note.into(), canvas.theme.muted),
    }
}

/// A label, an arrow, a value, and an arrow.
pub fn row_parts(line: Rect, label_width: u16) -> [Rect; 4] {
    let arrow = Constraint::Length(2);
    Layout::horizontal([Constraint::Length(label_width), arrow, Constraint::Fill(1), arrow])
        .areas(line)
}

/// Those that turn the chosen row's value.
pub fn draw_arrows(canvas: &mut Canvas, back: Rect, forward: Rect) {
    canvas.button(back, "< ", canvas.theme.selected, Target::Turn(-1));
    canvas.button(forward, " >", canvas.theme.selected, Target::Turn(1));
}

/// The columns inside a box that would like to be this wide.
pub fn inner_width(area: Rect, wanted: u16) -> u16 {
    wanted.min(area.width).saturating_sub(2 * MARGIN.horizontal)
}

/// Draws a box with room for so many lines, as far as the area has it, and returns its inside.
pub fn open(canvas: &mut Canvas, area: Rect, title: &str, wanted: u16, lines: u16) -> Rect {
    let theme = canvas.theme;
    let outline = centered(area, wanted, lines.saturating_add(2 * MARGIN.vertical));
    // A margin sets the box off from the board behind it.
    canvas.cover(outline.outer(Margin::new(1, 0)));
    canvas.border(outline, theme.heading);
    let title = format!(" {} ", canvas.shortened(title, inner_width(area, wanted)));
    let place = centered(line(outline, 0), width(&title), 1);
    canvas.cover(place);
    canvas.text(place, &title, theme.heading);
    outline.inner(MARGIN)
}

/// On the lower border of a box that has more below.
pub fn draw_more(canvas: &mut Canvas, inside: Rect) {
    let text = canvas.theme.glyph(" ↓ more ", " v more ");
    let border = last_line(inside).offset(Offset::new(0, 1));
    let place = after(border, border.width.saturating_sub(width(text)));
    canvas.cover(place);
    canvas.button(place, text, canvas.theme.heading, Target::Command(CommandName::Down));
}

fn draw_question(canvas: &mut Canvas, area: Rect, question: &QuestionBox) {
    let theme = canvas.theme;
    let asked = words::question(&question.question, canvas.shared.state().names());
    let lines = line_count(&asked.text, inner_width(area, WIDTH));
    let inside = open(canvas, area, &asked.title, WIDTH, lines + 2);
    canvas.paragraph(inside, &asked.text, theme.page);

    let answers: Vec<_> =
        question.answers.iter().map(|&answer| format!("[ {} ]", words::answer(answer))).collect();
    let total = answers.iter().map(|answer| width(answer) + ANSWER_GAP).sum::<u16>() - ANSWER_GAP;
    let mut room = centered(last_line(inside), total, 1);
    for (index, answer) in answers.iter().enumerate() {
        let style = if index == question.chosen { theme.selected } else { theme.page };
        room = after(canvas.button(room, answer, style, Target::Item(index)), ANSWER_GAP);
    }
}

/// The end of a long text is where the typing goes on.
pub fn draw_draft(canvas: &mut Canvas, area: Rect, draft: &Draft) {
    let theme = canvas.theme;
    let (visible, _) = draft.text.unicode_truncate_start(area.width.saturating_sub(1).into());
    let style = if draft.is_selected { theme.selected } else { theme.panel };
    canvas.fill(area, theme.panel);
    let cursor = canvas.text(area, visible, style);
    canvas.text(cursor, "_", theme.panel.bold());
    canvas.context.cursor.set(Some(cursor.as_position()));
}

/// An error takes the place of the note.
pub fn draw_field(canvas: &mut Canvas, area: Rect, field: &Field, note: &str) {
    let (note, note_style) = note_or_error(canvas, note, field.error.as_ref());
    let choice_lines = match field.choices {
        Choices::None => 0,
        Choices::Symbols(symbols) => symbols.len().div_ceil(Choices::GRID_COLUMNS),
        Choices::Formats(formats) => formats.len(),
    };
    let lines = DRAFT_LINES + line_count(&note, inner_width(area, WIDTH)) + choice_lines as u16;
    let inside = open(canvas, area, &words::field_title(&field.purpose), WIDTH, lines);
    draw_draft(canvas, line(inside, 1), &field.draft);
    let list = canvas.paragraph(below(inside, DRAFT_LINES), &note, note_style);
    for (index, (place, text)) in choices(field.choices, list).into_iter().enumerate() {
        let is_chosen = field.chosen == Some(index);
        let style = if is_chosen { canvas.theme.selected } else { canvas.theme.page };
        canvas.button(place, &text, style, Target::Item(index));
    }
}

/// Each with its place in the list's area.
fn choices(choices: Choices, list: Rect) -> Vec<(Rect, String)> {
    let mut placed = Vec::new();
    match choices {
        Choices::None => {}
        Choices::Symbols(symbols) => {
            let across = Choices::GRID_COLUMNS as u16;
            let pitch = (list.width / across).min(MAX_SYMBOL_PITCH);
            let grid = centered(list, pitch * across, list.height);
            for (symbol, index) in symbols.iter().zip(0..) {
                let place = after(line(grid, index / across), index % across * pitch);
                let padding = if width(symbol) + 2 <= pitch { " " } else { "" };
                placed.push((place, format!(" {symbol}{padding}")));
            }
        }
        Choices::Formats(formats) => {
            for (row, &format) in list.rows().zip(formats) {
                placed.push((
                    row,
                    format!(" .{}  {} ", format.extension(), words::format_name(format)),
                ));
            }
        }
    }
    placed
}

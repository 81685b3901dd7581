//! The boxes that open on top of a page.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;
use unicode_segmentation::UnicodeSegmentation;

use super::canvas::{Canvas, after, below, centered, line};
use super::{Stage, game};
use crate::app::{Choices, Draft, Field, Front, Prompt, Question, Target};
use crate::keymap::{self, CommandName};
use crate::support::display::{width, wrap};

const WIDTH: u16 = 51;
const HELP_WIDTH: u16 = 78;
/// The border and a space, on both sides.
const MARGINS: u16 = 4;

/// Its area is everything but the key bar, which shows the dialog's keys.
pub struct DialogView<'a>(pub &'a Stage<'a>);

impl Widget for DialogView<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (canvas, app) = (&mut Canvas::new(buffer, self.0), self.0.app);
        match (app.help(), app.page().prompt(), app.front()) {
            (Some(scroll), ..) => draw_help(canvas, area, scroll),
            (_, Some(Prompt::Question(question)), _) => draw_question(canvas, area, question),
            (_, Some(Prompt::Field(field)), _) => draw_field(canvas, area, field),
            (_, None, Front::Game(tab)) => {
                tab.form().into_iter().for_each(|form| game::draw_form(canvas, area, form))
            }
            (_, None, _) => {}
        }
    }
}

pub fn inner_width(area: Rect, wanted: u16) -> u16 {
    wanted.min(area.width).saturating_sub(MARGINS)
}

/// Draws a box, and returns its inside.
pub fn open(canvas: &mut Canvas, area: Rect, title: &str, wanted: u16, lines: u16) -> Rect {
    let theme = canvas.theme;
    let outline = centered(area, wanted, lines.saturating_add(2));
    // A margin sets the box off from the board behind it.
    let margin = Rect { x: outline.x.saturating_sub(1), width: outline.width + 2, ..outline };
    canvas.fill(margin, theme.page);
    canvas.border(outline, theme.heading);
    canvas.centered_text(outline, &format!(" {title} "), theme.heading);
    centered(outline, outline.width - MARGINS, outline.height - 2)
}

/// On the lower border of a box that has more below.
pub fn draw_more(canvas: &mut Canvas, inside: Rect) {
    let edge =
        Rect { x: inside.right().saturating_sub(8), y: inside.bottom(), width: 8, height: 1 };
    canvas.button(
        edge,
        canvas.theme.glyph(" ↓ more ", " v more "),
        canvas.theme.heading,
        Target::Command(CommandName::Down),
    );
}

pub fn help_room(area: Rect) -> (u16, u16) {
    (inner_width(area, HELP_WIDTH), area.height - 2)
}

fn draw_help(canvas: &mut Canvas, area: Rect, scroll: usize) {
    let (theme, app) = (canvas.theme, canvas.stage.app);
    let (legend, (columns, room)) = (app.page_legend(), help_room(area));
    let lines = keymap::help_lines(&legend, app.page().guide(), columns);
    let hidden = lines.len().saturating_sub(room.into());
    let inside = open(canvas, area, "Keys", HELP_WIDTH, lines.len() as u16);
    for (help, index) in lines.into_iter().skip(scroll.min(hidden)).zip(0..inside.height) {
        if let Some(keys) = help.keys {
            canvas.text(
                line(inside, index),
                &app.shared().keymap.help_label(keys, theme.is_ascii()),
                theme.heading,
            );
        }
        canvas.text(after(line(inside, index), help.indent), help.text, theme.page);
    }
    if scroll < hidden {
        draw_more(canvas, inside);
    }
}

fn draw_question(canvas: &mut Canvas, area: Rect, question: &Question) {
    let theme = canvas.theme;
    let lines = wrap(&question.text, inner_width(area, WIDTH)).len() as u16;
    let inside = open(canvas, area, &question.title, WIDTH, lines + 2);
    canvas.paragraph(inside, &question.text, theme.page);
    let answers: Vec<_> = question.answers.iter().map(|answer| format!("[ {answer} ]")).collect();
    let total = answers.iter().map(|answer| width(answer) + 2).sum::<u16>() - 2;
    let mut room = centered(line(inside, inside.height - 1), total, 1);
    for (index, answer) in answers.iter().enumerate() {
        let style = if index == question.chosen { theme.selected } else { theme.page };
        room = after(canvas.button(room, answer, style, Target::Item(index)), 2);
    }
}

/// The end of a long text is where the typing goes on.
pub fn draw_draft(canvas: &mut Canvas, area: Rect, draft: &Draft) {
    let theme = canvas.theme;
    let mut used = 0;
    let visible = draft.text.grapheme_indices(true).rev().take_while(|(_, grapheme)| {
        used += width(grapheme);
        used < area.width
    });
    let start = visible.last().map_or(draft.text.len(), |(start, _)| start);
    canvas.fill(area, theme.panel);
    let cursor = canvas.text(
        area,
        &draft.text[start..],
        if draft.is_selected { theme.selected } else { theme.panel },
    );
    canvas.text(cursor, "_", theme.panel.bold());
}

fn draw_field(canvas: &mut Canvas, area: Rect, field: &Field) {
    let theme = canvas.theme;
    let error = field.error.as_deref().unwrap_or_default();
    let error_lines = wrap(error, inner_width(area, WIDTH)).len() as u16;
    let choice_lines = match &field.choices {
        Choices::None => 0,
        Choices::Symbols(symbols) => symbols.len().div_ceil(Choices::GRID) as u16,
        Choices::Formats(formats) => formats.len() as u16,
    };
    let inside = open(canvas, area, &field.title, WIDTH, 3 + error_lines + choice_lines);
    draw_draft(canvas, line(inside, 1), &field.draft);
    let list = canvas.paragraph(below(inside, 3), error, theme.warning);
    let mut choice = |index: usize, place: Rect, text: &str| {
        canvas.button(
            place,
            text,
            if field.chosen == Some(index) { theme.selected } else { theme.page },
            Target::Item(index),
        );
    };
    match &field.choices {
        Choices::None => {}
        Choices::Symbols(symbols) => {
            let pitch = (list.width / Choices::GRID as u16).min(5);
            let grid = centered(list, pitch * Choices::GRID as u16, list.height);
            for (index, symbol) in symbols.iter().enumerate() {
                let place = after(
                    line(grid, (index / Choices::GRID) as u16),
                    (index % Choices::GRID) as u16 * pitch,
                );
                choice(
                    index,
                    place,
                    &format!(" {symbol}{}", if width(symbol) + 2 <= pitch { " " } else { "" }),
                );
            }
        }
        Choices::Formats(formats) => {
            for (index, (label, extension)) in formats.iter().enumerate() {
                choice(index, line(list, index as u16), &format!(" .{extension}  {label} "));
            }
        }
    }
}

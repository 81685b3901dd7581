//! The boxes that open on top of a tab.

use connect4::rules::Disc;
use ratatui::layout::Rect;
use unicode_segmentation::UnicodeSegmentation;

use super::KeyHelp;
use super::canvas::{Canvas, after, below, centered, line, width, wrap};
use super::chrome::key_name;
use crate::app::{Dialog, Field, OPPONENTS};
use crate::level::Level;

const WIDTH: u16 = 51;
const HELP_WIDTH: u16 = 78;
const KEYS_WIDTH: u16 = 22;
/// The border and a space, on both sides.
const MARGINS: u16 = 4;

pub fn draw(canvas: &mut Canvas, dialog: &Dialog, legend: &[KeyHelp]) {
    match dialog {
        Dialog::Help { scroll } => draw_help(canvas, legend, *scroll),
        Dialog::Question(question) => {
            let (title, text) = question.words();
            let lines = wrap(&text, inner_width(canvas.area(), WIDTH)).len() as u16;
            let inside = open(canvas, title, WIDTH, lines + 2);
            let rest = canvas.paragraph(inside, &text, canvas.theme.page);
            canvas.text(below(rest, 1), "y yes, n no", canvas.theme.heading);
        }
        Dialog::Field(field) => draw_field(canvas, field),
        Dialog::Opponent { level, plays } => draw_opponents(canvas, *level, *plays),
    }
}

/// Everything but the footer, which shows the dialog's keys.
fn room(area: Rect) -> Rect {
    Rect { height: area.height.saturating_sub(1), ..area }
}

fn inner_width(area: Rect, wanted: u16) -> u16 {
    wanted.min(area.width).saturating_sub(MARGINS)
}

fn open(canvas: &mut Canvas, title: &str, wanted: u16, lines: u16) -> Rect {
    let theme = canvas.theme;
    let outline = centered(room(canvas.area()), wanted, lines.saturating_add(2));
    // A margin sets the box off from the board behind it.
    let margin = Rect { x: outline.x.saturating_sub(1), width: outline.width + 2, ..outline };
    canvas.fill(margin, theme.page);
    canvas.border(outline, theme.heading);
    canvas.centered_text(outline, &format!(" {title} "), theme.heading);
    centered(outline, outline.width - MARGINS, outline.height - 2)
}

/// Keys and their meaning: side by side if there is room, else one under the other.
fn help_lines(area: Rect, legend: &[KeyHelp]) -> Vec<(&'static str, &'static str)> {
    let room = inner_width(area, HELP_WIDTH);
    let mut lines = Vec::new();
    for key in legend {
        let is_wide = room >= 2 * KEYS_WIDTH;
        let text = wrap(key.help, room - if is_wide { KEYS_WIDTH } else { 2 });
        lines.extend((!is_wide).then_some((key.keys, "")));
        let keys = |index| if is_wide && index == 0 { key.keys } else { "" };
        lines.extend(text.into_iter().enumerate().map(|(index, text)| (keys(index), text)));
    }
    lines
}

pub fn help_overflow(area: Rect, legend: &[KeyHelp]) -> usize {
    help_lines(area, legend).len().saturating_sub(usize::from(room(area).height) - 2)
}

fn draw_help(canvas: &mut Canvas, legend: &[KeyHelp], scroll: usize) {
    let theme = canvas.theme;
    let lines = help_lines(canvas.area(), legend);
    let overflow = help_overflow(canvas.area(), legend);
    let inside = open(canvas, "Keys", HELP_WIDTH, lines.len() as u16);
    let indent = if inside.width >= 2 * KEYS_WIDTH { KEYS_WIDTH } else { 2 };
    for ((keys, text), index) in lines.into_iter().skip(scroll.min(overflow)).zip(0..inside.height)
    {
        canvas.text(line(inside, index), &key_name(theme, keys), theme.heading);
        canvas.text(after(line(inside, index), indent), text, theme.page);
    }
    if scroll < overflow {
        let edge = Rect { y: inside.bottom(), height: 1, ..inside };
        canvas.right_text(edge, &key_name(theme, " ↓ more "), theme.heading);
    }
}

fn draw_field(canvas: &mut Canvas, field: &Field) {
    let theme = canvas.theme;
    let error = field.error.as_deref().unwrap_or_default();
    let error_lines = wrap(error, inner_width(canvas.area(), WIDTH)).len() as u16;
    let inside = open(canvas, &field.title(), WIDTH, 3 + error_lines);
    // The end of a long text is where the typing goes on.
    let mut used = 0;
    let visible = field.text.grapheme_indices(true).rev().take_while(|(_, grapheme)| {
        used += width(grapheme);
        used < inside.width
    });
    let start = visible.last().map_or(field.text.len(), |(start, _)| start);
    canvas.fill(line(inside, 1), theme.panel);
    let style = if field.is_selected { theme.selected } else { theme.panel };
    let cursor = canvas.text(line(inside, 1), &field.text[start..], style);
    canvas.text(cursor, "_", theme.panel.bold());
    canvas.paragraph(below(inside, 3), error, theme.warning);
}

fn draw_opponents(canvas: &mut Canvas, chosen: Option<Level>, plays: Disc) {
    let theme = canvas.theme;
    let inside = open(canvas, "Opponent", WIDTH, OPPONENTS.len() as u16 + 2);
    for (level, index) in OPPONENTS.into_iter().zip(0..) {
        let (name, note) = match level {
            None => ("A second person", "at this keyboard"),
            Some(Level::Easy) => ("Computer, easy", "sees a four, mostly"),
            Some(Level::Medium) => ("Computer, medium", "sees two moves ahead"),
            Some(Level::Hard) => ("Computer, hard", "sees five moves ahead"),
            Some(Level::Perfect) => ("Computer, perfect", "never errs"),
        };
        let row = line(inside, index);
        let [style, note_style] =
            if level == chosen { [theme.selected; 2] } else { [theme.page, theme.muted] };
        canvas.fill(row, style);
        canvas.text(after(row, 1), name, style);
        if row.width > 44 {
            canvas.text(after(row, 22), note, note_style);
        }
    }
    if chosen.is_some() {
        let rest = canvas.text(after(line(inside, inside.height - 1), 1), "It plays ", theme.page);
        canvas.text(rest, &format!(" {plays} "), theme.player(plays).badge);
    }
}

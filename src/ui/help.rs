//! The help: the keys of the page in front, and the ideas behind the reasons.

use ratatui::layout::Rect;

use super::areas::after;
use super::canvas::Canvas;
use super::dialog;
use super::words::keys::help_label;
use super::words::topics::{GUIDE, help_text};
use crate::app::{Front, HelpBox};
use crate::support::display::wrap;

const WIDTH: u16 = 78;
/// The room for the keys, where they stand beside their meaning.
const KEYS_WIDTH: u16 = 22;
/// For the meaning, where it stands under the keys.
const NARROW_INDENT: u16 = 2;

#[derive(Default)]
struct HelpLine {
    keys: String,
    text: &'static str,
    indent: u16,
}

pub fn draw(canvas: &mut Canvas, area: Rect, help: &HelpBox) {
    let lines = help_lines(canvas, dialog::inner_width(area, WIDTH));
    let inside = dialog::open(canvas, area, "Keys", WIDTH, lines.len() as u16);
    let hidden = lines.len().saturating_sub(inside.height.into());
    let scroll = help.scroll_within(hidden);
    for (row, line) in inside.rows().zip(&lines[scroll..]) {
        canvas.text(row, &line.keys, canvas.theme.heading);
        canvas.text(after(row, line.indent), line.text, canvas.theme.page);
    }
    if scroll < hidden {
        dialog::draw_more(canvas, inside);
    }
}

fn help_lines(canvas: &Canvas, columns: u16) -> Vec<HelpLine> {
    let app = canvas.stage.app;
    let is_wide = columns >= 2 * KEYS_WIDTH;
    let indent = if is_wide { KEYS_WIDTH } else { NARROW_INDENT };
    let mut lines = Vec::new();
    for entry in app.page_legend() {
        let start = lines.len();
        if !is_wide {
            lines.push(HelpLine::default());
        }
        for text in wrap(help_text(entry.topic), columns.saturating_sub(indent).max(1)) {
            lines.push(HelpLine { text, indent, ..HelpLine::default() });
        }
        if let Some(first) = lines.get_mut(start) {
            first.keys = help_label(&canvas.shared.keymap, &entry, canvas.theme.is_ascii());
        }
    }
    let guide = match app.front() {
        Front::Game(_) | Front::Review(_) | Front::Puzzles(_) => GUIDE,
        Front::Checkerboard(_) | Front::Browser(_) => &[],
    };
    for paragraph in guide {
        lines.push(HelpLine::default());
        for text in wrap(paragraph, columns) {
            lines.push(HelpLine { text, ..HelpLine::default() });
        }
    }
    lines
}

//! Drawing that is always clipped, and measures text by its width on screen.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::symbols::border;
use ratatui::widgets::{Block, Widget};
use unicode_width::UnicodeWidthStr;

use super::DrawContext;
use super::areas::{after, before, below, left, top};
use super::theme::{Glyphs, Theme};
use crate::app::{Shared, Target};
use crate::support::display::{escaped, line_count, prefix, width, wrap};

const ASCII_BORDER: border::Set = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

/// Whatever it draws replaces the cell's whole style, and no control character gets through.
pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub context: &'a DrawContext<'a>,
    pub theme: &'a Theme,
    pub shared: &'a Shared,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, context: &'a DrawContext<'a>) -> Self {
        Self { buffer, context, theme: &context.theme, shared: context.shared }
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        self.context.audit.check_free(area);
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    /// The least rectangle around all that has been drawn in the area.
    pub fn used_part(&self, area: Rect) -> Option<Rect> {
        let is_used = |at: &Position| {
            let cell = &self.buffer[*at];
            cell.symbol() != " "
                || cell.bg != self.theme.page.bg.unwrap_or_default()
                || !cell.modifier.is_empty()
        };
        let cells = area.intersection(self.buffer.area).positions().filter(is_used);
        cells.map(|at| Rect::new(at.x, at.y, 1, 1)).reduce(Rect::union)
    }

    /// Lets the mouse point at something. A later offer covers an earlier one.
    pub fn offer(&mut self, area: Rect, target: Target) {
        self.context.targets.borrow_mut().0.push((area, target));
    }

    /// Writes a text that can be clicked, and returns the room that is left beside it.
    pub fn button(&mut self, area: Rect, text: &str, style: Style, target: Target) -> Rect {
        let rest = self.text(area, text, style);
        self.offer(top(before(area, rest.width), 1), target);
        rest
    }

    /// One line of a list, which has its style from edge to edge.
    pub fn list_item(&mut self, row: Rect, text: &str, style: Style, target: Target) {
        self.fill(row, style);
        self.text(row, text, style);
        self.offer(row, target);
    }

    /// Clears an area for something that is meant to hide what is there.
    pub fn cover(&mut self, area: Rect) {
        self.context.audit.release(area);
        self.fill(area, self.theme.page);
    }

    /// Says that the area holds a picture, which nothing else may draw over.
    pub fn claim(&mut self, area: Rect, what: &str) {
        self.context.audit.claim(area, what);
    }

    pub fn fill(&mut self, area: Rect, style: Style) {
        let area = area.intersection(self.buffer.area);
        self.context.audit.check_free(area);
        for start in left(area, 1).positions() {
            self.uncover(start);
        }
        for position in area.positions() {
            self.buffer[position].reset();
        }
        self.buffer.set_style(area, style);
    }

    /// Removes a wide character that would reach into this cell from the left.
    fn uncover(&mut self, Position { x, y }: Position) {
        if x > 0
            && let Some(neighbour) = self.buffer.cell_mut((x - 1, y))
            && neighbour.symbol().width() > 1
        {
            neighbour.set_char(' ');
        }
    }

    /// Puts one character that is one column wide.
    pub fn put(&mut self, position: impl Into<Position>, character: char, style: Style) {
        let position = position.into();
        self.context.audit.check_free(Rect::new(position.x, position.y, 1, 1));
        if let Some(cell) = self.buffer.cell_mut(position) {
            cell.reset();
            cell.set_char(character).set_style(style);
        }
    }

    /// Fills the area with one such character.
    pub fn tile(&mut self, area: Rect, character: char, style: Style) {
        for position in area.positions() {
            self.put(position, character, style);
        }
    }

    /// Writes on the area's first line, cut to fit, and returns the room that is left beside it.
    pub fn text(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        let area = area.intersection(self.buffer.area);
        if area.is_empty() {
            self.context.audit.lose(text);
            return area;
        }
        let text = self.shortened(text, area.width);
        let used = top(left(area, width(&text)), 1);
        self.fill(used, style);
        self.buffer.set_stringn(area.x, area.y, &text, area.width.into(), style);
        self.claim(used, &text);
        after(area, used.width)
    }

    /// Harmless, and with a mark if it had to be cut.
    pub fn shortened(&self, text: &str, columns: u16) -> String {
        let text = escaped(text);
        if width(&text) <= columns {
            return text;
        }
        format!("{}{}", prefix(&text, columns.saturating_sub(1)), self.theme.glyph("…", "~"))
    }

    pub fn centered_text(&mut self, area: Rect, text: &str, style: Style) {
        self.text(after(area, area.width.saturating_sub(width(text)) / 2), text, style);
    }

    pub fn right_text(&mut self, area: Rect, text: &str, style: Style) {
        self.text(after(area, area.width.saturating_sub(width(text))), text, style);
    }

    /// The figures at the right end, and as much of the name as is left room for.
    pub fn name_and_figures(&mut self, row: Rect, name: &str, figures: &str, style: Style) {
        self.text(super::areas::before(row, width(figures)), name, style);
        self.right_text(row, figures, style);
    }

    /// Writes wrapped text, and returns the room that is left below it.
    pub fn paragraph(&mut self, mut area: Rect, text: &str, style: Style) -> Rect {
        for line in lines_within(text, area) {
            self.text(area, &line, style);
            area = below(area, 1);
        }
        area
    }

    pub fn centered_paragraph(&mut self, mut area: Rect, text: &str, style: Style) -> Rect {
        for line in lines_within(text, area) {
            self.centered_text(area, &line, style);
            area = below(area, 1);
        }
        area
    }

    pub fn border(&mut self, area: Rect, style: Style) {
        let set = match self.theme.look.glyphs {
            Glyphs::All if !self.theme.has_sixteen_colours() => border::ROUNDED,
            // The Linux console's font has no round corners.
            Glyphs::All | Glyphs::Console => border::PLAIN,
            Glyphs::Ascii | Glyphs::OnlyAscii => ASCII_BORDER,
        };
        self.render(Block::bordered().border_set(set).border_style(style), area);
        self.claim(area, "a border");
        self.context.audit.release(area.inner(Margin::new(1, 1)));
    }
}

/// As many of the sentences as fit, from the first on. The first is given even if it does not.
pub fn fitting(sentences: &[String], columns: u16, lines: u16) -> String {
    for count in (2..=sentences.len()).rev() {
        let text = sentences[..count].join(" ");
        if columns > 0 && line_count(&text, columns) <= lines {
            return text;
        }
    }
    sentences.first().cloned().unwrap_or_default()
}

/// Where the lines run out, the last one gets all the rest, so that it shows that it was cut.
fn lines_within(text: &str, area: Rect) -> Vec<String> {
    let mut lines: Vec<_> = wrap(text, area.width).into_iter().map(String::from).collect();
    let last = usize::from(area.height.saturating_sub(1));
    if lines.len() > last {
        let rest = lines.split_off(last);
        lines.push(rest.join(" "));
    }
    lines
}

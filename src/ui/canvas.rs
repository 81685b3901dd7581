//! Drawing that is always clipped, and measures text by its width on screen.

use std::num::NonZeroU16;

use ratatui::buffer::{Buffer, Cell, CellDiffOption};
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::symbols::border;
use ratatui::widgets::{Block, Widget};
use unicode_width::UnicodeWidthStr;

use super::theme::{Colours, Glyphs, Theme};
use super::{Stage, sprite};
use crate::app::Target;
use crate::support::display::{escaped, is_narrow, prefix, width, wrap};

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

/// Measuring each block character anew would be a tenth of a frame's work.
const ONE_COLUMN: CellDiffOption = CellDiffOption::ForcedWidth(NonZeroU16::MIN);

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    pub stage: &'a Stage<'a>,
}

/// Line `index` of an area; empty if there is no such line.
pub fn line(area: Rect, index: u16) -> Rect {
    Rect { y: area.y.saturating_add(index), height: u16::from(index < area.height), ..area }
}

/// The area without its first lines.
pub fn below(area: Rect, lines: u16) -> Rect {
    let lines = lines.min(area.height);
    Rect { y: area.y + lines, height: area.height - lines, ..area }
}

/// The area without its first columns.
pub fn after(area: Rect, columns: u16) -> Rect {
    let columns = columns.min(area.width);
    Rect { x: area.x + columns, width: area.width - columns, ..area }
}

/// As many of the sentences as fit, from the first on. The first is given even if it does not.
pub fn fitting(sentences: &[String], columns: u16, lines: u16) -> String {
    let joined = |count: usize| sentences[..count].join(" ");
    let fits = |&count: &usize| columns > 0 && wrap(&joined(count), columns).len() <= lines.into();
    joined((1..=sentences.len()).rfind(fits).unwrap_or(sentences.len().min(1)))
}

/// Where the lines run out, the last one gets all the rest, so that it shows that it was cut.
fn lines_for(text: &str, area: Rect) -> Vec<String> {
    let mut lines = wrap(text, area.width);
    let rest = lines.split_off(lines.len().min(area.height.saturating_sub(1).into()));
    let last = (!rest.is_empty()).then(|| rest.join(" "));
    lines.into_iter().map(String::from).chain(last).collect()
}

/// Unlike `Rect::centered` it runs no constraint solver, and it leans up and to the left.
pub fn centered(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// In place: a whole `Cell` is slow to copy, and setting a character is slower than a reset.
#[inline(always)]
fn set_narrow(cell: &mut Cell, character: char) {
    if character == ' ' {
        cell.reset();
    } else {
        cell.set_char(character).diff_option = ONE_COLUMN;
    }
}

/// Gives a cell the style. Unlike `Cell::set_style`, it keeps nothing of the old one.
fn brush(style: Style) -> impl Fn(&mut Cell) + Copy {
    let (fg, bg) = (style.fg.unwrap_or_default(), style.bg.unwrap_or_default());
    move |cell| (cell.fg, cell.bg, cell.modifier) = (fg, bg, style.add_modifier)
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, stage: &'a Stage<'a>) -> Self {
        Self { buffer, theme: &stage.theme, stage }
    }

    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    /// Lets the mouse point at something. A later offer covers an earlier one.
    pub fn offer(&mut self, area: Rect, target: Target) {
        self.stage.targets.borrow_mut().0.push((area, target));
    }

    /// Writes a text that can be clicked, and returns the room that is left beside it.
    pub fn button(&mut self, area: Rect, text: &str, style: Style, target: Target) -> Rect {
        let rest = self.text(area, text, style);
        self.offer(
            Rect {
                width: area.width.saturating_sub(rest.width),
                height: area.height.min(1),
                ..area
            },
            target,
        );
        rest
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    pub fn fill(&mut self, area: Rect, style: Style) {
        let (area, paint) = (area.intersection(self.buffer.area), brush(style));
        if area.is_empty() {
            return;
        }
        for y in area.top()..area.bottom() {
            self.uncover(area.x, y);
            for cell in self.cells(area, y) {
                cell.reset();
                paint(cell);
            }
        }
    }

    /// Removes a wide character that would reach into this cell from the left.
    fn uncover(&mut self, x: u16, y: u16) {
        let neighbour = x.checked_sub(1).and_then(|x| self.buffer.cell_mut((x, y)));
        let is_wide = |symbol: &str| !is_narrow(symbol) && symbol.width() > 1;
        if let Some(cell) = neighbour.filter(|cell| is_wide(cell.symbol())) {
            cell.set_char(' ');
        }
    }

    /// Fills a whole frame, whose cells start blank.
    pub fn prime(&mut self, style: Style) {
        self.buffer.content.iter_mut().for_each(brush(style));
    }

    /// The part of an area's line that is on screen.
    fn cells(&mut self, area: Rect, y: u16) -> &mut [Cell] {
        let all = self.buffer.area;
        if !all.contains((area.x, y).into()) {
            return &mut [];
        }
        let start = usize::from(y - all.y) * usize::from(all.width) + usize::from(area.x - all.x);
        &mut self.buffer.content[start..][..area.width.min(all.right() - area.x).into()]
    }

    /// The area's blocks come in reading order, and `None` leaves a cell as it is.
    pub fn stamp(&mut self, area: Rect, blocks: &[Option<sprite::Block>], style: Style) {
        let paint = brush(style);
        for (y, line) in (area.top()..area.bottom()).zip(blocks.chunks(area.width.max(1).into())) {
            for (cell, block) in self.cells(area, y).iter_mut().zip(line) {
                if let Some(block) = block {
                    set_narrow(cell, block.glyph);
                    paint(cell);
                    if block.is_reversed {
                        cell.modifier |= Modifier::REVERSED;
                    }
                }
            }
        }
    }

    /// Puts one character that is one column wide.
    pub fn put(&mut self, x: u16, y: u16, character: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            set_narrow(cell, character);
            brush(style)(cell);
        }
    }

    /// Writes on the area's first line, cut to fit, and returns the room that is left beside it.
    pub fn text(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        let area = area.intersection(self.buffer.area);
        if area.is_empty() {
            return area;
        }
        let (count, paint) = (text.chars().count(), brush(style));
        if is_narrow(text) && (1..=area.width.into()).contains(&count) {
            self.uncover(area.x, area.y);
            for (cell, character) in self.cells(area, area.y).iter_mut().zip(text.chars()) {
                set_narrow(cell, character);
                paint(cell);
            }
            return after(area, count as u16);
        }
        let mut text = escaped(text);
        if width(&text) > area.width {
            text =
                format!("{}{}", prefix(&text, area.width - 1), self.theme.glyph("…", "~")).into();
        }
        let used = Rect { width: width(&text).min(area.width), height: 1, ..area };
        self.fill(used, style);
        self.buffer.set_stringn(area.x, area.y, &text, area.width.into(), style);
        after(area, used.width)
    }

    pub fn centered_text(&mut self, area: Rect, text: &str, style: Style) {
        self.text(after(area, area.width.saturating_sub(width(text)) / 2), text, style);
    }

    pub fn right_text(&mut self, area: Rect, text: &str, style: Style) {
        self.text(after(area, area.width.saturating_sub(width(text))), text, style);
    }

    /// Writes wrapped text, and returns the room that is left below it.
    pub fn paragraph(&mut self, mut area: Rect, text: &str, style: Style) -> Rect {
        for text in lines_for(text, area) {
            self.text(area, &text, style);
            area = below(area, 1);
        }
        area
    }

    pub fn centered_paragraph(&mut self, mut area: Rect, text: &str, style: Style) -> Rect {
        for text in lines_for(text, area) {
            self.centered_text(area, &text, style);
            area = below(area, 1);
        }
        area
    }

    pub fn border(&mut self, area: Rect, style: Style) {
        // The Linux console's font has no round corners.
        let is_basic = self.theme.look.colours == Colours::Sixteen;
        let set = match self.theme.look.glyphs {
            Glyphs::All if !is_basic => border::ROUNDED,
            Glyphs::All | Glyphs::Console => border::PLAIN,
            Glyphs::Ascii | Glyphs::OnlyAscii => ASCII_BORDER,
        };
        self.render(Block::bordered().border_set(set).border_style(style), area);
    }
}

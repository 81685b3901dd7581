//! What every page has: the tabs, the status line and the key bar.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::{Tabs, Widget};
use strum::VariantArray;

use super::Stage;
use super::canvas::{Canvas, after, below, fitting, line};
use crate::app::{Tab, Target, Viewport};
use crate::support::display::{width, wrap};

/// The tabs, the page with its status line, and the key bar, unless the window is too small.
pub fn split(area: Rect) -> Option<[Rect; 3]> {
    let (width, height) = Viewport::SMALLEST;
    // A `Layout` would start its constraint solver before the first frame.
    let page = || Rect { height: area.height - 2, ..below(area, 1) };
    (area.width >= width && area.height >= height)
        .then(|| [line(area, 0), page(), line(area, area.height - 1)])
}

/// A page's area without its status line.
pub fn body(page: Rect) -> Rect {
    Rect { height: page.height - 1, ..page }
}

pub fn draw_too_small(canvas: &mut Canvas, area: Rect, (width, height): (u16, u16)) {
    canvas.paragraph(
        area,
        &format!("Window too small. Make it {width}x{height} or more."),
        canvas.theme.page,
    );
}

fn tab_titles(room: u16) -> Vec<String> {
    let padding = if room >= 80 { "  " } else { " " };
    let title = |tab: &Tab| match tab {
        Tab::Checkerboard if room < 50 => " Board ".into(),
        _ => [padding, tab.into(), padding].concat(),
    };
    Tab::VARIANTS.iter().map(title).collect()
}

pub struct TabBar<'a>(pub &'a Stage<'a>);

impl Widget for TabBar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (canvas, theme) = (&mut Canvas::new(buffer, self.0), &self.0.theme);
        let (titles, mut rest) = (tab_titles(area.width), area);
        for (&tab, title) in Tab::VARIANTS.iter().zip(&titles) {
            canvas.offer(Rect { width: width(title), ..rest }, Target::Tab(tab));
            rest = after(rest, width(title));
        }
        let tabs = Tabs::new(titles).select(self.0.app.tab() as usize).padding("", "").divider("");
        canvas.render(tabs.style(theme.panel).highlight_style(theme.selected), area);
    }
}

/// The first of these notes that fits, at the right end of the tabs' line.
pub fn draw_corner(canvas: &mut Canvas, notes: &[String]) {
    let tabs_end = tab_titles(canvas.area().width).iter().map(|title| width(title)).sum();
    let room = after(line(canvas.area(), 0), tabs_end);
    if let Some(note) = notes.iter().find(|note| width(note) + 2 <= room.width) {
        canvas.right_text(room, &[note, " "].concat(), canvas.theme.panel);
    }
}

pub struct KeyBar<'a>(pub &'a Stage<'a>);

impl Widget for KeyBar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (canvas, theme) = (&mut Canvas::new(buffer, self.0), &self.0.theme);
        let mut items = Vec::new();
        for line in self.0.app.legend() {
            let Some(word) = line.word else { continue };
            let parts = self.0.shared.keymap.bar_label(&line, theme.is_ascii());
            let columns =
                parts.iter().map(|(label, _)| width(label)).sum::<u16>() + 1 + width(word);
            items.extend((!parts.is_empty()).then_some((parts, word, columns)));
        }
        let gap = if area.width >= 60 { 2 } else { 1 };
        let mut total =
            items.iter().map(|(.., columns)| columns + gap).sum::<u16>().saturating_sub(gap);
        // The last key leads to all the others, so it stays longest.
        while total > area.width && items.len() > 1 {
            total -= items.remove(items.len() - 2).2 + gap;
        }
        let mut room = after(area, area.width.saturating_sub(total) / 2);
        for (parts, word, _) in items {
            for (label, name) in &parts {
                room = canvas.button(room, label, theme.heading, Target::Command(*name));
            }
            let last = Target::Command(parts[parts.len() - 1].1);
            room = after(canvas.button(room, &[" ", word].concat(), theme.muted, last), gap);
        }
    }
}

/// What a page has to say: a few words that stand out, and sentences as far as there is room.
#[derive(Default)]
pub struct Status {
    pub badge: Option<(String, Style)>,
    pub sentences: Vec<String>,
    /// How many lines above its own it may cover.
    pub extra_lines: u16,
}

impl Status {
    /// On the page's last line. The key bar below it is never covered.
    pub fn draw(mut self, canvas: &mut Canvas, page: Rect) {
        let theme = canvas.theme;
        let mut style = theme.page;
        if let Some(notice) = &canvas.stage.shared.notice {
            self.sentences = vec![notice.text.clone()];
            self.extra_lines =
                if notice.is_warning { page.height - 1 } else { self.extra_lines.max(2) };
            style = if notice.is_warning { theme.warning } else { style };
        }
        let last = line(page, page.height - 1);
        let badge = self.badge.map(|(text, style)| ([" ", &text, " "].concat(), style));
        let badge_width = badge.as_ref().map_or(0, |(text, _)| width(text));
        let (lines, gap) = (self.extra_lines + 1, if badge.is_some() { 2 } else { 0 });
        let beside = if lines == 1 { badge_width + gap } else { 0 };
        let text = fitting(&self.sentences, page.width.saturating_sub(beside), lines);
        let gap = if text.is_empty() { 0 } else { gap };
        let together = width(&text).saturating_add(badge_width + gap);

        if together <= page.width {
            let mut room = after(last, (page.width - together) / 2);
            if let Some((text, style)) = &badge {
                room = after(canvas.text(room, text, *style), gap);
            }
            canvas.text(room, &text, style);
        } else if let Some((text, style)) = badge.as_ref().filter(|_| lines == 1) {
            canvas.centered_text(last, text, *style);
        } else {
            let wrapped = wrap(&text, page.width);
            let shown = (wrapped.len() as u16).min(lines);
            for (text, index) in wrapped.into_iter().zip(page.height - shown..page.height) {
                canvas.fill(line(page, index), theme.page);
                canvas.centered_text(line(page, index), text, style);
            }
        }
    }
}

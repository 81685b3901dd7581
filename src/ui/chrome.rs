//! What every page has: the tabs, the status line and the key bar.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Tabs, Widget};
use strum::VariantArray;

use super::DrawContext;
use super::areas::{above, after, below, last_line, left, line};
use super::canvas::{Canvas, fitting};
use crate::app::{Notice, Tab, Target, Viewport};
use crate::keymap::CommandName;
use crate::support::display::{line_count, width};
use crate::words;

/// From these widths on, the tabs have their full names, the keys two spaces between them, and the
/// tabs wide margins.
const FULL_TAB_NAMES: u16 = 50;
const ROOMY_KEY_BAR: u16 = 60;
const ROOMY_TABS: u16 = 80;
/// Between a badge and the sentences.
const BADGE_GAP: u16 = 2;
/// A notice that is no warning may cover so many lines above the status line.
const NOTICE_EXTRA_LINES: u16 = 2;

pub struct Window {
    pub tabs: Rect,
    /// With its status line.
    pub page: Rect,
    pub key_bar: Rect,
}

impl Window {
    /// `None` if it is too small.
    pub fn split(area: Rect) -> Option<Self> {
        let (least_width, least_height) = Viewport::SMALLEST;
        if area.width < least_width || area.height < least_height {
            return None;
        }
        let lines = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)];
        let [tabs, page, key_bar] = Layout::vertical(lines).areas(area);
        Some(Self { tabs, page, key_bar })
    }
}

/// A page's area without its status line.
pub fn body(page: Rect) -> Rect {
    above(page, 1)
}

pub fn draw_too_small(canvas: &mut Canvas, area: Rect, needed: (u16, u16)) {
    canvas.paragraph(area, &words::window_too_small(needed), canvas.theme.page);
}

fn tab_titles(room: u16) -> Vec<String> {
    let padding = if room >= ROOMY_TABS { "  " } else { " " };
    let title = |tab: &Tab| match tab {
        Tab::Checkerboard if room < FULL_TAB_NAMES => " Board ".into(),
        _ => [padding, tab.into(), padding].concat(),
    };
    Tab::VARIANTS.iter().map(title).collect()
}

pub struct TabBar<'a>(pub &'a DrawContext<'a>);

impl Widget for TabBar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let canvas = &mut Canvas::new(buffer, self.0);
        let titles = tab_titles(area.width);
        let mut rest = area;
        for (&tab, title) in Tab::VARIANTS.iter().zip(&titles) {
            canvas.offer(left(rest, width(title)), Target::Tab(tab));
            rest = after(rest, width(title));
        }
        let tabs = Tabs::new(titles).select(self.0.app.tab() as usize).padding("", "").divider("");
        canvas.render(tabs.style(canvas.theme.panel).highlight_style(canvas.theme.selected), area);
    }
}

/// The first of these notes that fits, at the right end of the tabs' line.
pub fn draw_corner(canvas: &mut Canvas, notes: &[String]) {
    let tabs_end = tab_titles(canvas.area().width).iter().map(|title| width(title)).sum();
    let room = after(line(canvas.area(), 0), tabs_end);
    if let Some(note) = notes.iter().find(|note| width(note) + 2 <= room.width) {
        canvas.right_text(room, &format!("{note} "), canvas.theme.panel);
    }
}

pub struct KeyBar<'a>(pub &'a DrawContext<'a>);

/// Some keys, of which there is at least one, and the word for them.
struct BarItem {
    keys: Vec<(String, CommandName)>,
    word: String,
}

impl BarItem {
    fn width(&self) -> u16 {
        self.keys.iter().map(|(label, _)| width(label)).sum::<u16>() + width(&self.word)
    }
}

impl KeyBar<'_> {
    fn items(&self) -> Vec<BarItem> {
        let mut items = Vec::new();
        for line in self.0.app.legend().iter().filter(|line| line.is_in_bar) {
            let keys = words::keys::bar_label(&self.0.shared.keymap, line, self.0.theme.is_ascii());
            if !keys.is_empty() {
                items.push(BarItem { keys, word: format!(" {}", line.label.row().bar) });
            }
        }
        items
    }
}

impl Widget for KeyBar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let canvas = &mut Canvas::new(buffer, self.0);
        let mut items = self.items();
        let gap = if area.width >= ROOMY_KEY_BAR { 2 } else { 1 };
        let mut total =
            items.iter().map(|item| item.width() + gap).sum::<u16>().saturating_sub(gap);
        while total > area.width && items.len() > 1 {
            total -= items.remove(least_needed(&items)).width() + gap;
        }
        let mut room = after(area, area.width.saturating_sub(total) / 2);
        for BarItem { keys, word } in items {
            for (label, name) in &keys {
                room = canvas.button(room, label, canvas.theme.heading, Target::Command(*name));
            }
            let (_, last) = keys[keys.len() - 1];
            room =
                after(canvas.button(room, &word, canvas.theme.muted, Target::Command(last)), gap);
        }
    }
}

/// The last key leads to all the others, so it stays longest. Before it come the page's two
/// commonest, and then the way out.
fn least_needed(items: &[BarItem]) -> usize {
    const COMMONEST: usize = 2;

    let last_but_one = items.len() - 2;
    let is_quit = items[last_but_one].keys[0].1 == CommandName::Quit;
    if is_quit && last_but_one > COMMONEST { last_but_one - 1 } else { last_but_one }
}

/// A few words that stand out.
pub struct Badge {
    pub text: String,
    pub style: Style,
}

/// What a page has to say: its badge, and sentences as far as there is room.
#[derive(Default)]
pub struct Status {
    pub badge: Option<Badge>,
    pub sentences: Vec<String>,
    /// How many lines above its own it may cover.
    pub extra_lines: u16,
    /// A question must not be hidden while its keys apply.
    pub stays_beside_notices: bool,
}

impl Status {
    pub fn new(text: String, style: Style, sentences: Vec<String>) -> Self {
        Self { badge: Some(Badge { text, style }), sentences, ..Self::default() }
    }

    /// On the page's last line. The app's notices take the place of the sentences.
    pub fn draw(mut self, canvas: &mut Canvas, page: Rect) {
        let notices = canvas.context.app.notices();
        let mut style = canvas.theme.page;
        if !notices.is_empty() {
            if !self.stays_beside_notices {
                self.sentences.clear();
            }
            self.sentences.push(words::notices(notices, canvas.shared));
            self.extra_lines = self.extra_lines.max(NOTICE_EXTRA_LINES);
        }
        if notices.iter().any(Notice::is_warning) {
            self.extra_lines = page.height - 1;
            style = canvas.theme.warning;
        }

        let badge = self.badge.map(|it| Badge { text: format!(" {} ", it.text), ..it });
        let badge_room = badge.as_ref().map_or(0, |badge| width(&badge.text) + BADGE_GAP);
        let lines = self.extra_lines + 1;
        let columns = if lines == 1 { page.width.saturating_sub(badge_room) } else { page.width };
        let text = fitting(&self.sentences, columns, lines);
        let together = width(&text).saturating_add(badge_room);

        let status_line = last_line(page);
        match badge {
            Some(badge) if text.is_empty() || (together > page.width && lines == 1) => {
                canvas.centered_text(status_line, &badge.text, badge.style);
            }
            Some(badge) if together <= page.width => {
                let room = after(status_line, (page.width - together) / 2);
                let rest = canvas.text(room, &badge.text, badge.style);
                canvas.text(after(rest, BADGE_GAP), &text, style);
            }
            None if together <= page.width => canvas.centered_text(status_line, &text, style),
            Some(_) | None => {
                draw_wrapped(canvas, below(page, page.height.saturating_sub(lines)), &text, style)
            }
        }
    }
}

/// It covers only as many of the area's last lines as it needs.
fn draw_wrapped(canvas: &mut Canvas, area: Rect, text: &str, style: Style) {
    let used = below(area, area.height.saturating_sub(line_count(text, area.width)));
    canvas.cover(used);
    canvas.centered_paragraph(used, text, style);
}

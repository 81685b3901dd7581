//! What every tab has: the tabs, the status line and the footer.

use ratatui::layout::Rect;
use ratatui::style::Style;
use strum::VariantArray;

use super::KeyHelp;
use super::canvas::{Canvas, after, line, width, wrap};
use super::theme::Theme;
use crate::app::{App, Tab};

/// What a tab has to say: a few words that stand out, and a sentence.
#[derive(Default)]
pub struct Status {
    pub badge: Option<(String, Style)>,
    pub text: String,
    /// How many more lines it may take. The first replaces the footer, and the rest cover the tab.
    pub extra_lines: u16,
    /// The badge stays even if the words must be cut.
    pub keeps_badge: bool,
}

pub fn tab_areas(area: Rect) -> impl Iterator<Item = (Tab, Rect)> {
    let padding = if area.width >= 60 { 4 } else { 2 };
    let mut rest = line(area, 0);
    Tab::VARIANTS.iter().map(move |&tab| {
        let place = Rect { width: width(&tab.to_string()) + padding, ..rest };
        rest = after(rest, place.width);
        (tab, place)
    })
}

pub fn draw_tabs(canvas: &mut Canvas, current: Tab) {
    let theme = canvas.theme;
    canvas.fill(line(canvas.area(), 0), theme.panel);
    for (tab, place) in tab_areas(canvas.area()) {
        let style = if tab == current { theme.selected } else { theme.panel };
        canvas.fill(place, style);
        canvas.centered_text(place, &tab.to_string(), style);
    }
}

/// A note at the right end of the tabs' line, if it fits.
pub fn draw_corner(canvas: &mut Canvas, text: &str) {
    let tabs_end = tab_areas(canvas.area()).last().map_or(0, |(_, place)| place.right());
    let room = after(line(canvas.area(), 0), tabs_end);
    if width(text) + 2 <= room.width {
        canvas.right_text(room, &format!("{text} "), canvas.theme.panel);
    }
}

pub fn key_name(theme: &Theme, keys: &str) -> String {
    let spelled = [
        ("← →", "Left Right"),
        ("↑ ↓", "Up Down"),
        ("←→", "<>"),
        ("↑↓", "^v"),
        ("↓", "Down"),
        ("↑", "Up"),
    ];
    let spelled = spelled.iter().filter(|_| theme.look.ascii);
    spelled.fold(keys.into(), |keys, (arrows, words)| keys.replace(arrows, words))
}

pub fn draw_footer(canvas: &mut Canvas, legend: &[KeyHelp]) {
    let (theme, area) = (canvas.theme, canvas.area());
    let footer = line(area, area.height - 1);
    let mut items: Vec<_> = legend
        .iter()
        .filter_map(|key| key.footer)
        .map(|(keys, word)| (key_name(theme, keys), word))
        .collect();
    let gap = if area.width >= 60 { 2 } else { 1 };
    let total = |items: &[(String, &str)]| {
        items
            .iter()
            .map(|(keys, word)| width(keys) + 1 + width(word) + gap)
            .sum::<u16>()
            .saturating_sub(gap)
    };
    // The last key leads to all the others, so it stays longest.
    while total(&items) > footer.width && items.len() > 1 {
        items.remove(items.len() - 2);
    }
    let mut room = after(footer, footer.width.saturating_sub(total(&items)) / 2);
    for (keys, word) in items {
        room = canvas.text(room, &keys, theme.heading);
        room = after(canvas.text(after(room, 1), word, theme.muted), gap);
    }
}

pub fn draw_status(canvas: &mut Canvas, mut status: Status, app: &App) {
    let (theme, area) = (canvas.theme, canvas.area());
    let mut style = theme.page;
    if let Some(notice) = &app.notice {
        status.text.clone_from(&notice.text);
        status.keeps_badge = false;
        status.extra_lines =
            if notice.is_warning { area.height - 4 } else { status.extra_lines.max(1) };
        style = if notice.is_warning { theme.warning } else { style };
    }
    let first = line(area, area.height - 2);
    let badge = status.badge.map(|(text, style)| (format!(" {text} "), style));
    let badge_width = badge.as_ref().map_or(0, |(text, _)| width(text));
    let gap = if badge.is_some() && !status.text.is_empty() { 2 } else { 0 };
    let together = width(&status.text).saturating_add(badge_width + gap);

    if together <= area.width {
        let mut room = after(first, (area.width - together) / 2);
        if let Some((text, style)) = &badge {
            room = after(canvas.text(room, text, *style), gap);
        }
        canvas.text(room, &status.text, style);
        return;
    }

    let most = usize::from(status.extra_lines) + 1;
    let mut lines: Vec<_> =
        wrap(&status.text, area.width).into_iter().map(|text| (text, style)).collect();
    // A third line would cover the column numbers, so the badge gives way to the words.
    if let Some((text, style)) = &badge
        && (lines.len() == 1 || status.keeps_badge)
    {
        lines.insert(0, (text, *style));
    }
    lines.truncate(most);
    for (&(text, style), y) in lines.iter().zip(area.height - lines.len().max(2) as u16..) {
        canvas.fill(line(area, y), theme.page);
        canvas.centered_text(line(area, y), text, style);
    }
}

//! The Checkerboard tab.

mod cells;
mod formats;
mod inks;

use connect4::checkerboard::Step;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{List, ListItem, Widget};

pub use formats::write_pattern;

use super::Stage;
use super::canvas::{Canvas, after, below, line};
use super::chrome::{self, Status};
use crate::app::Target;
use crate::app::tabs::checkerboard::CheckerboardTab;
use crate::keymap::CommandName;
use cells::{Cells, shown};

const PANEL_WIDTH: u16 = 23;

/// Where a narrow window has no room for the lists, it has one line that stands for them.
pub struct Areas {
    pub pattern: Rect,
    lists: Option<Rect>,
}

impl Areas {
    pub fn new(page: Rect) -> Self {
        let body = chrome::body(page);
        if body.width < 64 {
            return Self { pattern: below(body, 1), lists: None };
        }
        let margin = u16::from(body.height >= 30);
        let inside =
            Rect { height: body.height - 2 * margin, width: body.width - 1, ..below(body, margin) };
        let lists = Rect {
            width: PANEL_WIDTH - 2,
            ..after(below(inside, u16::from(body.height >= 16) - margin), 1)
        };
        Self { pattern: after(inside, PANEL_WIDTH), lists: Some(lists) }
    }
}

pub struct CheckerboardView<'a> {
    pub stage: &'a Stage<'a>,
    pub tab: &'a CheckerboardTab,
}

impl Widget for CheckerboardView<'_> {
    fn render(self, page: Rect, buffer: &mut Buffer) {
        let (canvas, tab, theme) =
            (&mut Canvas::new(buffer, self.stage), self.tab, &self.stage.theme);
        let (areas, sight) = (Areas::new(page), tab.sight(self.stage.shared));
        let view = tab.playback.as_ref().map_or(&tab.view, |playback| &playback.view);
        Cells { whole: &tab.view, view, sight, scroll: tab.lens.scroll, palette: tab.work.palette }
            .draw(canvas, areas.pattern);

        let title =
            format!("{}{}", tab.work.pattern.name, if tab.is_edited() { ", edited" } else { "" });
        let steps = self.steps();
        let marked = tab.playback.as_ref().map(|playback| playback.steps).or(tab.chosen_step);
        match (areas.lists, marked) {
            (Some(area), _) => {
                let gallery_lines =
                    (area.height - area.height / 2 - 1).min(tab.gallery.len() as u16);
                self.draw_gallery(canvas, Rect { height: gallery_lines + 1, ..area });
                draw_steps(canvas, below(area, gallery_lines + 2), &steps, marked);
                chrome::draw_corner(canvas, &[title]);
            }
            (None, Some(marked)) => {
                let text = format!("{} of {}: {}", marked + 1, steps.len(), steps[marked]);
                canvas.centered_text(page, &text, theme.selected);
            }
            (None, None) => {
                canvas.centered_text(
                    Rect { width: page.width - 6, ..after(page, 3) },
                    &title,
                    theme.heading,
                );
                canvas.button(page, " < ", theme.muted, Target::Command(CommandName::Previous));
                canvas.button(
                    after(page, page.width - 3),
                    " > ",
                    theme.muted,
                    Target::Command(CommandName::Next),
                );
            }
        }

        let in_view = |noun, first: usize, shown: usize, all| {
            (shown < all).then(|| format!("{noun} {}-{}", first + 1, first + shown))
        };
        let (top, left) = tab.lens.scroll;
        let parts = [
            in_view("rows", top, sight.rows, tab.view.rows()),
            in_view(
                if page.width < 60 { "cols" } else { "columns" },
                left,
                sight.columns,
                tab.view.columns(),
            ),
        ];
        let parts = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let sentences = match page.width < 60 {
            _ if parts.is_empty() => Vec::new(),
            true => vec![parts],
            false => vec![format!("Showing {parts}."), "The arrows scroll.".into()],
        };
        let size = format!("{} x {}", view.rows(), view.columns());
        Status { badge: Some((size, theme.selected)), sentences, extra_lines: 0 }
            .draw(canvas, page);
    }
}

impl CheckerboardView<'_> {
    /// The board itself, and then each step.
    fn steps(&self) -> Vec<String> {
        let recipe = &self.tab.work.pattern.recipe;
        let shown = |symbol: &str| shown(symbol, &self.tab.view, &self.stage.theme).into_owned();
        let step = |step: &Step| match step {
            Step::Diagonal(symbol) => Step::Diagonal(shown(symbol)).to_string(),
            Step::Overlay(symbol, side) => Step::Overlay(shown(symbol), *side).to_string(),
            other => other.to_string(),
        };
        [format!("board {} at {}", shown(&recipe.symbol), recipe.side)]
            .into_iter()
            .chain(recipe.steps.iter().map(step))
            .collect()
    }

    fn draw_gallery(&self, canvas: &mut Canvas, area: Rect) {
        let (theme, tab) = (canvas.theme, self.tab);
        let rest = canvas.text(area, "Gallery", theme.heading);
        let count = tab.place().map(|place| format!("{} of {}", place + 1, tab.gallery.len()));
        canvas.right_text(rest, &count.unwrap_or_default(), theme.muted);
        let item = |(index, pattern): (usize, &crate::model::Pattern)| {
            let own = if index >= tab.built_in { theme.heading.not_bold() } else { theme.page };
            ListItem::new(format!(" {}", pattern.name)).style(if tab.place() == Some(index) {
                theme.selected
            } else {
                own
            })
        };
        draw_list(
            canvas,
            below(area, 1),
            tab.gallery.iter().enumerate().map(item),
            tab.place().unwrap_or(0),
            Target::Item,
        );
    }
}

fn draw_steps(canvas: &mut Canvas, area: Rect, steps: &[String], marked: Option<usize>) {
    let theme = canvas.theme;
    canvas.text(area, "Steps", theme.heading);
    let item = |(index, step): (usize, &String)| {
        ListItem::new(format!("{:>2} {step}", index + 1)).style(if marked == Some(index) {
            theme.selected
        } else {
            theme.page
        })
    };
    draw_list(
        canvas,
        below(area, 1),
        steps.iter().enumerate().map(item),
        marked.unwrap_or(steps.len()),
        Target::Step,
    );
}

/// The items around the one at `middle`, each of which can be clicked.
fn draw_list<'a>(
    canvas: &mut Canvas,
    area: Rect,
    items: impl ExactSizeIterator<Item = ListItem<'a>>,
    middle: usize,
    target: fn(usize) -> Target,
) {
    let (count, lines) = (items.len(), usize::from(area.height));
    let first = middle.saturating_sub(lines / 2).min(count.saturating_sub(lines));
    canvas.render(List::new(items.skip(first).take(lines)), area);
    (first..count)
        .zip(0..area.height)
        .for_each(|(index, row)| canvas.offer(line(area, row), target(index)));
}

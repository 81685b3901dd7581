//! The Checkerboard tab.

mod cells;
pub mod flag;
mod formats;
mod inks;

use connect4::checkerboard::{Step, View};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::widgets::Widget;
use strum::VariantArray;

pub use formats::write_pattern;

use super::areas::above;
use super::areas::{after, before, below, line, top};
use super::canvas::Canvas;
use super::chrome::{self, Status};
use super::{DrawContext, dialog};
use crate::app::tabs::checkerboard::Camera;
use crate::app::tabs::checkerboard::{CheckerboardTab, Focus, StepKind, Visible};
use crate::app::{Front, Target};
use crate::keymap::CommandName;
use crate::model::{Pattern, StyledPattern};
use crate::support::display::width;
use crate::ui::list::List;
use crate::words::pattern as words;
use cells::{Cells, Tiles, shown};

/// Those of the tallest dialog for a step.
const DIALOG_LINES: u16 = 10;
const PANEL_WIDTH: u16 = 23;
/// From these widths on, the status line has whole sentences, and the page its lists.
const WIDTH_FOR_SENTENCES: u16 = 60;
const WIDTH_FOR_LISTS: u16 = 64;
/// From these heights on, the lists have a blank line above them, and then everything a margin.
const HEIGHT_FOR_GAP: u16 = 16;
const HEIGHT_FOR_MARGINS: u16 = 30;

/// Where a narrow window has no room for the lists, it has one line that stands for them.
pub struct Areas {
    pub pattern: Rect,
    lists: Option<Rect>,
}

impl Areas {
    pub fn new(page: Rect) -> Self {
        let body = chrome::body(page);
        if body.width < WIDTH_FOR_LISTS {
            return Self { pattern: below(body, 1), lists: None };
        }
        let has_margins = body.height >= HEIGHT_FOR_MARGINS;
        let inside = if has_margins { body.inner(Margin::new(0, 1)) } else { body };
        let columns = [Constraint::Length(PANEL_WIDTH), Constraint::Fill(1)];
        let [panel, pattern] = Layout::horizontal(columns).areas(before(inside, 1));
        let mut lists = panel.inner(Margin::new(1, 0));
        if body.height >= HEIGHT_FOR_GAP && !has_margins {
            lists = below(lists, 1);
        }
        Self { pattern, lists: Some(lists) }
    }
}

/// The pattern with the step that is being chosen, if the page has room for it above the dialog.
fn preview(context: &DrawContext, page: Rect) -> Option<View> {
    let Front::Checkerboard(tab) = context.app.front() else { return None };
    if page.height < 2 * DIALOG_LINES {
        return None;
    }
    tab.preview(context.app.dialog()?)
}

/// Where a dialog must stay, so as not to hide its own effect.
pub fn dialog_area(context: &DrawContext, page: Rect) -> Option<Rect> {
    preview(context, page)?;
    Some(below(page, page.height - DIALOG_LINES))
}

pub struct CheckerboardView<'a> {
    pub context: &'a DrawContext<'a>,
    pub tab: &'a CheckerboardTab,
}

impl Widget for CheckerboardView<'_> {
    fn render(self, page: Rect, buffer: &mut Buffer) {
        let canvas = &mut Canvas::new(buffer, self.context);
        let tab = self.tab;
        if !tab.has_work() {
            return;
        }
        let areas = Areas::new(page);
        let visible = tab.visible(canvas.shared);
        let (view, marked_line) = match &tab.playback {
            Some(playback) => (&playback.view, Some(playback.steps)),
            None => (&tab.view, tab.chosen_line()),
        };
        let cells = Cells {
            whole: &tab.view,
            view,
            visible,
            camera: tab.camera,
            palette: tab.work.palette,
        };
        match preview(self.context, page) {
            Some(view) => {
                let room = above(areas.pattern, DIALOG_LINES - 1);
                let visible = Camera::default().visible(
                    &view,
                    tab.work.shows_text,
                    (room.width, room.height),
                );
                Cells { whole: &view, view: &view, visible, camera: Camera::default(), ..cells }
                    .draw(canvas, room);
            }
            None => cells.draw(canvas, areas.pattern),
        }

        let steps = self.steps();
        let runs = tab.runs();
        let marked = marked_line.and_then(|line| runs.iter().position(|run| run.contains(&line)));
        if let Some(area) = areas.lists {
            let gallery_lines = (area.height * 3 / 5).min(tab.gallery.len() as u16);
            self.draw_gallery(canvas, top(area, gallery_lines + 1));
            self.draw_steps(canvas, below(area, gallery_lines + 2), &steps, marked);
            chrome::draw_corner(
                canvas,
                &[format!("{}, {} x {}", self.title(), view.rows(), view.columns()), self.title()],
            );
        } else if let Some(marked) = marked {
            let text = format!("{} of {}: {}", marked + 1, steps.len(), steps[marked]);
            canvas.centered_text(page, &text, canvas.theme.selected);
        } else {
            self.draw_title(canvas, line(page, 0));
        }
        self.status(view, visible, page.width).draw(canvas, page);
    }
}

impl CheckerboardView<'_> {
    fn title(&self) -> String {
        let name = &self.tab.work.pattern.name;
        if self.tab.is_edited() && self.tab.place().is_some() {
            format!("{name}, edited")
        } else {
            name.clone()
        }
    }

    /// Between the arrows that browse the gallery.
    fn draw_title(&self, canvas: &mut Canvas, row: Rect) {
        let theme = canvas.theme;
        let arrow = Constraint::Length(3);
        let [back, title, forward] =
            Layout::horizontal([arrow, Constraint::Fill(1), arrow]).areas(row);
        canvas.button(back, " < ", theme.muted, Target::Command(CommandName::Previous));
        canvas.centered_text(title, &self.title(), theme.heading);
        canvas.button(forward, " > ", theme.muted, Target::Command(CommandName::Next));
    }

    /// The size, and which part is in view unless all is.
    fn status(&self, view: &View, visible: Visible, columns: u16) -> Status {
        let is_wide = columns >= WIDTH_FOR_SENTENCES;
        let mut sentences = Vec::new();
        sentences.extend(words::part_in_view(&self.tab.view, self.tab.camera, visible, is_wide));
        if self.tab.focus == Focus::Pattern {
            sentences.push(words::ARROWS_SCROLL.into());
        }
        if sentences.is_empty() && !self.context.app.has_dialog() {
            return Status {
                sentences: vec![words::flags(self.tab, self.context.shared, is_wide)],
                ..Status::default()
            };
        }
        Status::new(
            format!("{} x {}", view.rows(), view.columns()),
            self.context.theme.selected,
            sentences,
        )
    }

    /// The board itself, and then each run of equal steps.
    fn steps(&self) -> Vec<String> {
        let recipe = &self.tab.work.pattern.recipe;
        let shown = |symbol: &str| shown(symbol, &self.tab.view, &self.context.theme);
        let mut lines = vec![format!("board {}, {1} x {1}", shown(&recipe.symbol), recipe.side)];
        for run in &self.tab.runs()[1..] {
            let mut line = match &recipe.steps[run.start() - 1] {
                Step::Diagonal(symbol) => Step::Diagonal(shown(symbol)).to_string(),
                Step::Overlay(symbol, side) => {
                    format!("overlay {}, {side} x {side}", shown(symbol))
                }
                other => other.to_string(),
            };
            if run.end() > run.start() {
                line += &format!(" x{}", run.clone().count());
            }
            lines.push(line);
        }
        lines
    }

    fn draw_gallery(&self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let gallery = &self.tab.gallery;
        let place = self.tab.place();
        let rest = canvas.text(area, "Gallery", theme.heading);
        if let Some(place) = place {
            canvas.right_text(rest, &format!("{} of {}", place + 1, gallery.len()), theme.muted);
        }
        let [exercises, more] = Pattern::SECTIONS;
        let headings = [(exercises, "Exercises"), (more, "More"), (self.tab.built_in, "Your own")];
        let mut lines = Vec::new();
        for index in 0..gallery.len() {
            lines.extend(
                headings
                    .iter()
                    .filter(|(first, _)| *first == index)
                    .map(|&(_, heading)| (index, Some(heading))),
            );
            lines.push((index, None));
        }
        let item = |line: usize| {
            let (index, heading) = lines[line];
            if let Some(heading) = heading {
                return (heading.into(), theme.heading, Target::Item(index));
            }
            let style = if place == Some(index) && self.tab.focus == Focus::Gallery {
                theme.selected
            } else if place == Some(index) {
                theme.panel.underlined()
            } else {
                theme.page
            };
            (format!(" {}", gallery[index].name), style, Target::Item(index))
        };
        List {
            count: lines.len(),
            chosen: lines.iter().rposition(|&(index, _)| Some(index) == place).unwrap_or(0),
        }
        .draw(canvas, below(area, 1), item);
    }

    fn draw_steps(&self, canvas: &mut Canvas, area: Rect, steps: &[String], marked: Option<usize>) {
        let theme = canvas.theme;
        let runs = self.tab.runs();
        let rest = canvas.text(area, "Steps", theme.heading);
        canvas.right_text(rest, &format!("{} in all", steps.len()), theme.muted);
        let StyledPattern { pattern: Pattern { recipe, .. }, palette, .. } = &self.tab.work;
        let tiles = Tiles::of(&self.tab.view, *palette, theme);
        let item = |index: usize| {
            let style = match recipe.steps[..*runs[index].end()].last() {
                _ if marked == Some(index) => theme.selected,
                None => tiles.style_for(&recipe.symbol, theme),
                Some(Step::Diagonal(symbol) | Step::Overlay(symbol, _)) => {
                    tiles.style_for(symbol, theme)
                }
                Some(_) => theme.page,
            };
            (format!("{:>2} {}", index + 1, steps[index]), style, Target::Step(*runs[index].end()))
        };
        List {
            count: steps.len(),
            chosen: marked.unwrap_or(if self.tab.is_edited() { steps.len() } else { 0 }),
        }
        .draw(canvas, below(area, 1), item);
    }
}

/// The dialog that offers the four kinds of step, each with its own key.
pub fn draw_step_menu(canvas: &mut Canvas, area: Rect, chosen: StepKind) {
    const WIDTH: u16 = 54;

    let theme = canvas.theme;
    let inside =
        dialog::open(canvas, area, words::ADD_A_STEP, WIDTH, StepKind::VARIANTS.len() as u16);
    for (index, (row, &kind)) in inside.rows().zip(StepKind::VARIANTS).enumerate() {
        let (name, effect) = words::step_kind(kind);
        let is_chosen = kind == chosen;
        let style = if is_chosen { theme.selected } else { theme.page };
        let text = format!(" {}  {name:14}", canvas.context.key_for(kind.command()));
        canvas.list_item(row, &text, style, Target::Item(index));
        let rest = after(row, width(&text));
        if width(effect) <= rest.width && area.width >= WIDTH {
            canvas.text(rest, effect, if is_chosen { style } else { theme.muted });
        }
    }
}

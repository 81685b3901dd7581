//! Draws the app: one widget a page, and what surrounds it.

mod areas;
mod audit;
mod board;
mod board_page;
mod browser;
mod canvas;
mod careers;
mod checkerboard;
mod chrome;
mod dialog;
mod discs;
mod game;
mod geometry;
mod help;
mod lettering;
mod list;
mod party_table;
mod profile;
mod puzzles;
mod review;
mod scene;
mod sprite;
mod theme;

use std::cell::{Cell, RefCell};

use ratatui::Frame;
use ratatui::layout::{Position, Rect};

pub use audit::Audit;
pub use checkerboard::write_pattern;
pub use theme::{Colours, Glyphs, Look};

use crate::app::{App, Front, Shared, Target, Viewport};
use crate::keymap::CommandName;
use crate::words;
use browser::BrowserView;
use canvas::Canvas;
use checkerboard::CheckerboardView;
use chrome::{KeyBar, TabBar, Window};
use dialog::DialogView;
use game::GameView;
use puzzles::PuzzlesView;
use review::ReviewView;
use theme::Theme;

/// What the mouse can point at in a frame.
#[derive(Default)]
pub struct Targets(Vec<(Rect, Target)>);

impl Targets {
    pub fn at(&self, position: Position) -> Option<Target> {
        self.0.iter().rfind(|(area, _)| area.contains(position)).map(|&(_, target)| target)
    }
}

/// What every widget draws from.
pub struct DrawContext<'a> {
    app: &'a App,
    shared: &'a Shared,
    theme: Theme,
    targets: RefCell<Targets>,
    cursor: Cell<Option<Position>>,
    audit: &'a Audit,
}

impl DrawContext<'_> {
    fn key_for(&self, name: CommandName) -> String {
        words::keys::key_for(&self.shared.keymap, name)
    }
}

pub fn draw(frame: &mut Frame, app: &App, look: Look) -> Targets {
    draw_audited(frame, app, look, &Audit::default())
}

pub fn draw_audited(frame: &mut Frame, app: &App, look: Look, audit: &Audit) -> Targets {
    let area = frame.area();
    let theme = Theme::new(app.theme(), look);
    let context = &DrawContext {
        app,
        shared: app.shared(),
        theme,
        targets: RefCell::default(),
        cursor: Cell::default(),
        audit,
    };
    frame.buffer_mut().set_style(area, context.theme.page);
    match Window::split(area) {
        Some(window) => draw_window(frame, window, context),
        None => {
            let canvas = &mut Canvas::new(frame.buffer_mut(), context);
            chrome::draw_too_small(canvas, area, Viewport::SMALLEST);
        }
    }
    if look.glyphs == Glyphs::OnlyAscii {
        for cell in &mut frame.buffer_mut().content {
            if !cell.symbol().is_ascii() {
                cell.set_char('?');
            }
        }
    }
    // An input method shows its choices there.
    if let Some(place) = context.cursor.get() {
        frame.set_cursor_position(place);
    }
    context.targets.take()
}

fn draw_window(frame: &mut Frame, Window { tabs, page, key_bar }: Window, context: &DrawContext) {
    frame.render_widget(TabBar(context), tabs);
    let tab_targets = context.targets.borrow().0.len();
    match context.app.front() {
        Front::Game(tab) => frame.render_widget(GameView { context, tab }, page),
        Front::Checkerboard(tab) => frame.render_widget(CheckerboardView { context, tab }, page),
        Front::Review(tab) => frame.render_widget(ReviewView { context, tab }, page),
        Front::Puzzles(tab) => frame.render_widget(PuzzlesView { context, tab }, page),
        Front::Browser(browser) => frame.render_widget(BrowserView { context, browser }, page),
    }
    if context.app.has_dialog() {
        // Under a dialog, only the tabs can still be clicked.
        context.targets.borrow_mut().0.truncate(tab_targets);
        frame.render_widget(
            DialogView(context),
            checkerboard::dialog_area(context, page).unwrap_or(tabs.union(page)),
        );
    }
    frame.render_widget(KeyBar(context), key_bar);
}

/// What the app needs to know about a window of this size.
pub fn viewport(area: Rect) -> Viewport {
    let pattern = match Window::split(area) {
        Some(window) => checkerboard::Areas::new(window.page).pattern,
        None => Rect::ZERO,
    };
    Viewport { window: (area.width, area.height), pattern: (pattern.width, pattern.height) }
}

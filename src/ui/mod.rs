//! Draws the app: one widget a page, and what surrounds it. Nothing here changes state.

mod board;
mod browser;
mod canvas;
mod checkerboard;
mod chrome;
mod dialog;
mod discs;
mod game;
mod geometry;
mod lettering;
mod puzzles;
mod review;
mod scene;
mod spread;
mod sprite;
mod theme;
pub mod words;

use std::cell::RefCell;

use ratatui::Frame;
use ratatui::layout::{Position, Rect};

pub use checkerboard::write_pattern;
pub use theme::{Colours, Glyphs, Look};

use crate::app::{App, Front, Shared, Target, Viewport};
use canvas::Canvas;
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
pub struct Stage<'a> {
    app: &'a App,
    shared: &'a Shared,
    theme: Theme,
    targets: RefCell<Targets>,
}

pub fn draw(frame: &mut Frame, app: &App, look: Look) -> Targets {
    let (area, theme) = (frame.area(), Theme::new(app.theme(), look));
    let stage = &Stage { app, shared: app.shared(), theme, targets: RefCell::default() };
    Canvas::new(frame.buffer_mut(), stage).prime(stage.theme.page);
    match chrome::split(area) {
        None => chrome::draw_too_small(
            &mut Canvas::new(frame.buffer_mut(), stage),
            area,
            Viewport::SMALLEST,
        ),
        Some([tabs, page, key_bar]) => {
            frame.render_widget(chrome::TabBar(stage), tabs);
            let tab_targets = stage.targets.borrow().0.len();
            match app.front() {
                Front::Game(tab) => frame.render_widget(game::GameView { stage, tab }, page),
                Front::Checkerboard(tab) => {
                    frame.render_widget(checkerboard::CheckerboardView { stage, tab }, page)
                }
                Front::Review(tab) => frame.render_widget(review::ReviewView { stage, tab }, page),
                Front::Puzzles(tab) => {
                    frame.render_widget(puzzles::PuzzlesView { stage, tab }, page)
                }
                Front::Browser(browser) => {
                    frame.render_widget(browser::BrowserView { stage, browser }, page)
                }
            }
            if app.has_dialog() {
                stage.targets.borrow_mut().0.truncate(tab_targets);
                frame.render_widget(dialog::DialogView(stage), tabs.union(page));
            }
            frame.render_widget(chrome::KeyBar(stage), key_bar);
        }
    }
    if look.glyphs == Glyphs::OnlyAscii {
        let foreign =
            frame.buffer_mut().content.iter_mut().filter(|cell| !cell.symbol().is_ascii());
        foreign.for_each(|cell| _ = cell.set_char('?'));
    }
    stage.targets.take()
}

/// What the app needs to know about a window of this size.
pub fn viewport(area: Rect) -> Viewport {
    let size = |area: Rect| (area.width, area.height);
    let Some([tabs, page, _]) = chrome::split(area) else {
        return Viewport { window: size(area), ..Viewport::default() };
    };
    Viewport {
        window: size(area),
        pattern: size(checkerboard::Areas::new(page).pattern),
        help: dialog::help_room(tabs.union(page)),
    }
}

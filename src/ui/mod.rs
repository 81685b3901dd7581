//! Draws the app. Nothing here changes state.

mod board;
mod canvas;
mod cards;
mod chart;
mod chrome;
mod dialog;
mod discs;
mod findings;
mod games;
mod geometry;
mod play;
mod review;
mod sprite;
mod theme;
mod workshop;

use connect4::rules::Column;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

pub use theme::{Colours, Look};

use crate::app::{App, Context, Tab, Viewport};
use canvas::Canvas;
use geometry::{MIN_HEIGHT, MIN_WIDTH};
use theme::Theme;

/// One line of the help, which may also stand in the footer.
#[derive(Clone, Copy)]
pub struct KeyHelp {
    pub keys: &'static str,
    pub help: &'static str,
    /// The key's short name, and a word for what it does.
    pub footer: Option<(&'static str, &'static str)>,
}

/// The keys that apply in a context.
pub type Legend = fn(Context) -> Vec<KeyHelp>;

/// What the mouse can point at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Tab(Tab),
    Column(Column),
}

pub fn draw(buffer: &mut Buffer, app: &App, look: Look, legend: Legend) {
    let area = buffer.area;
    let theme = Theme::new(app.theme(), look);
    let canvas = &mut Canvas::new(buffer, &theme);
    canvas.fill(area, theme.page);
    let Some(body) = geometry::body(area) else {
        let text = format!("Window too small. Make it {MIN_WIDTH}x{MIN_HEIGHT} or more.");
        canvas.paragraph(area, &text, theme.page);
        return;
    };
    chrome::draw_tabs(canvas, app.tab);
    let status = match (app.tab, &app.workshop) {
        (Tab::Checkerboard, Some(workshop)) => workshop::draw(canvas, body, workshop),
        (Tab::Review, _) => review::draw(canvas, body, app),
        _ => play::draw(canvas, body, app),
    };
    chrome::draw_footer(canvas, &legend(app.context()));
    chrome::draw_status(canvas, status, app);
    if let Some(open) = &app.dialog {
        dialog::draw(canvas, open, &legend(app.tab_context()));
    }
}

/// What the app needs to know about a window of this size.
pub fn viewport(area: Rect, app: &App, legend: Legend) -> Viewport {
    let Some(body) = geometry::body(area) else { return Viewport::default() };
    let canvas = workshop::canvas_area(body);
    Viewport {
        is_shown: true,
        canvas_width: canvas.width.into(),
        canvas_height: canvas.height.into(),
        help_overflow: match app.context() {
            Context::Help => dialog::help_overflow(area, &legend(app.tab_context())),
            _ => 0,
        },
    }
}

pub fn target_at(area: Rect, app: &App, position: Position) -> Option<Target> {
    let body = geometry::body(area)?;
    if let Some((tab, _)) = chrome::tab_areas(area).find(|(_, tab)| tab.contains(position)) {
        return Some(Target::Tab(tab));
    }
    let board = match app.context() {
        Context::Playing => play::Layout::new(body).board,
        Context::Practice => review::Layout::new(body).board,
        _ => return None,
    };
    board.column_at(position).map(Target::Column)
}

//! A board and the words about it: side by side where there is room, or else one above the other.

use std::ops::RangeInclusive;

use connect4::rules::Rules;
use ratatui::layout::{Constraint, Layout, Margin, Rect};

use super::areas::{above, after, below, centered, left, line, top};
use super::canvas::{Canvas, fitting};
use super::chrome::Status;
use super::geometry::{BoardGeometry, STAND_OVERHANG};
use super::scene::{RowLabels, Scene};
use super::{board, puzzles};
use crate::app::Viewport;
use crate::support::display::line_count;
use crate::words::page::BoardPage;

const MAX_WIDTH: u16 = 180;
const PANEL_WIDTHS: RangeInclusive<u16> = 26..=76;
/// A longer line of text is hard to read.
const MAX_TEXT_WIDTH: u16 = 56;
/// The panel starts level with the board's top, unless that leaves it fewer lines than this.
const PANEL_LINES: u16 = 20;

/// Where the board goes, and what is left for the words.
pub struct Arrangement {
    pub geometry: BoardGeometry,
    /// `None` if the words stand under the board.
    pub panel: Option<Rect>,
    pub under_board: Rect,
}

/// The board's room and the panel, if the panel gets at least the least of its widths.
pub fn side_by_side(
    body: Rect,
    board_width: u16,
    panel_widths: RangeInclusive<u16>,
) -> Option<[Rect; 2]> {
    if body.width < board_width + panel_widths.start() {
        return None;
    }
    let [board, rest] =
        Layout::horizontal([Constraint::Length(board_width), Constraint::Fill(1)]).areas(body);
    Some([board, left(rest.inner(Margin::new(1, 0)), *panel_widths.end())])
}

/// Beside a panel, the board would like so many columns, and leaves `lines_under` free if its discs stay round.
pub fn arrange(
    body: Rect,
    rules: Rules,
    needs_hover: bool,
    columns: u16,
    lines_under: u16,
) -> Arrangement {
    let (disc_columns, disc_lines) = BoardGeometry::least_size_for_discs(rules);
    let has_discs = disc_columns + STAND_OVERHANG + PANEL_WIDTHS.start() <= body.width;
    let least_width = if has_discs { disc_columns } else { Viewport::board_width(rules) };
    let board_width = columns
        .min(body.width.saturating_sub(*PANEL_WIDTHS.start()))
        .max(least_width + STAND_OVERHANG);
    let Some([room, panel]) = side_by_side(body, board_width, PANEL_WIDTHS) else {
        let least_lines = rules.rows() as u16 + if needs_hover { 2 } else { 1 };
        let room = top(body, (body.height * 2 / 3).max(least_lines));
        let geometry = if needs_hover {
            BoardGeometry::fit(room, rules)
        } else {
            BoardGeometry::fit_bare(room, rules)
        };
        return Arrangement {
            geometry,
            panel: None,
            under_board: below(body, geometry.area.bottom() - body.y),
        };
    };
    let lines_under = lines_under.min(body.height.checked_sub(disc_lines).unwrap_or(lines_under));
    let geometry = BoardGeometry::fit(above(room, lines_under), rules);
    let under_board =
        after(below(room, geometry.area.bottom() - room.y + 1), geometry.area.x - room.x);
    let blank_lines = (geometry.frame().y - body.y).min(body.height.saturating_sub(PANEL_LINES));
    Arrangement { geometry, panel: Some(below(panel, blank_lines)), under_board }
}

/// A step of a story or a lesson, or a puzzle. Returns what is left for the status line.
pub fn draw(canvas: &mut Canvas, body: Rect, page: &BoardPage) -> Status {
    let body = centered(body, MAX_WIDTH, body.height);
    let Arrangement { geometry, panel, under_board } =
        arrange(body, page.game.rules(), page.aim.is_some(), body.width * 2 / 3, 0);
    let mut scene = Scene::of_figure(&page.diagram.figure, canvas.shared);
    scene.row_labels = RowLabels::Numbers;
    if page.practice.is_none() {
        scene.spotlight();
    }
    if let Some(column) = page.aim {
        scene.aim(&page.game, column);
    }
    board::draw(canvas, geometry, &scene);
    board::offer_moves(canvas, geometry);
    let mut sentences = page.diagram.sentences(canvas.theme.alphabet());
    if let Some(panel) = panel {
        draw_panel(canvas, left(panel, MAX_TEXT_WIDTH), page, &sentences);
        return Status::default();
    }
    if let Some(facts) = &page.practice
        && facts.drill.is_some_and(|drill| drill.end().is_some() || facts.duel.is_some())
    {
        sentences[0].insert_str(0, &format!("{}. ", facts.headline));
    }
    // The first sentence is told whole, even if it must cover some of the board.
    let extra_lines = under_board.height.max(line_count(&sentences[0], body.width) - 1);
    Status { sentences, extra_lines, ..Status::default() }
}

fn draw_panel(canvas: &mut Canvas, panel: Rect, page: &BoardPage, sentences: &[String]) {
    let theme = canvas.theme;
    let mut rest = canvas.paragraph(panel, &page.title, theme.heading);
    let beside = after(canvas.text(line(rest, 0), &page.place, theme.muted), 2);
    if let Some((results, count)) = page.practice.as_ref().map(|facts| &facts.results) {
        canvas.text(beside, &puzzles::ticks(results, *count, theme), theme.page);
    }
    rest = below(rest, 1);
    let Some((first, others)) = sentences.split_first() else { return };
    let lines_of = |text: &str| line_count(text, panel.width);
    // The note and the blank lines go first.
    let gap = u16::from(
        lines_of(&page.note) + lines_of(first) + lines_of(&others.join(" ")) + 2 <= rest.height,
    );
    if gap > 0 {
        rest = below(canvas.paragraph(rest, &page.note, theme.muted), gap);
    }
    rest = below(canvas.paragraph(rest, first, theme.page.bold()), gap);
    let others = fitting(others, rest.width, rest.height);
    if lines_of(&others) <= rest.height {
        rest = canvas.paragraph(rest, &others, theme.page);
    }
    if let Some(duel) = page.practice.as_ref().and_then(|facts| facts.duel) {
        puzzles::draw_duel(canvas, below(rest, 1), duel);
    }
}

//! The Puzzles tab.

mod lists;

use std::ops::RangeInclusive;

use connect4::rules::Rules;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::areas::{after, below, centered, line};
use super::canvas::{Canvas, fitting};
use super::chrome::{self, Status};
use super::geometry::BoardGeometry;
use super::scene::{RowLabels, Scene};
use super::{DrawContext, board, board_and_text, legend};
use crate::app::tabs::puzzles::PuzzlesTab;
use crate::app::{Shared, Target};
use crate::keymap::CommandName;
use crate::support::display::line_count;
use crate::words::page::{BoardPage, Page, PracticeFacts};
use crate::words::{COLOURS, practice, puzzle as words, thinking_dots};

const MAX_WIDTH: u16 = 170;
const BOARD_MIN_WIDTH: u16 = 25;
const PANEL_WIDTHS: RangeInclusive<u16> = 30..=52;
/// The panel starts level with the board's top, unless that leaves it fewer lines than this.
const PANEL_LINES: u16 = 17;
/// A taller panel has its note, and a blank line under its heading.
const TIGHT_PANEL_LINES: u16 = 12;

pub struct PuzzlesView<'a> {
    pub context: &'a DrawContext<'a>,
    pub tab: &'a PuzzlesTab,
}

impl Widget for PuzzlesView<'_> {
    fn render(self, page: Rect, buffer: &mut Buffer) {
        let canvas = &mut Canvas::new(buffer, self.context);
        let body = chrome::body(page);
        let mut status = Status::default();
        match (&self.tab.duel, practice::page(self.tab)) {
            (Some(duel), _) if duel.is_over() => lists::draw_duel_result(canvas, body, duel),

            (_, Page::Lessons(player, learner, chosen)) => {
                lists::draw_lessons(canvas, body, player, learner, chosen)
            }
            (_, Page::Text(heading, lines)) => lists::draw_text(canvas, body, &heading, &lines),
            (_, Page::Board(shown)) => {
                let Some(facts) = &shown.practice else { return };
                status =
                    self.draw_board(canvas, centered(body, MAX_WIDTH, body.height), &shown, facts);
            }
            (_, Page::Waiting) => {
                let text =
                    format!("{}{}", words::FINDING, thinking_dots(canvas.shared.thinking_frame()));
                canvas.centered_text(centered(body, body.width, 1), &text, canvas.theme.muted);
            }
        }
        status.draw(canvas, page);
    }
}

impl PuzzlesView<'_> {
    fn draw_board(
        &self,
        canvas: &mut Canvas,
        body: Rect,
        shown: &BoardPage,
        facts: &PracticeFacts,
    ) -> Status {
        let theme = canvas.theme;
        let is_being_solved = facts.drill.is_some_and(|drill| drill.end().is_none());
        let board_width = (body.width * 11 / 20).max(BOARD_MIN_WIDTH);
        let (geometry, status) = match board_and_text::side_by_side(body, board_width, PANEL_WIDTHS)
        {
            Some([board_room, panel]) => {
                let geometry = BoardGeometry::fit(board_room, Rules::CLASSIC);
                let top =
                    (geometry.frame().y - body.y).min(body.height.saturating_sub(PANEL_LINES));
                self.draw_panel(canvas, below(panel, top), geometry, shown, facts);
                let style = match facts.drill {
                    Some(drill) if is_being_solved => theme.player(drill.exercise.player()).badge,
                    Some(drill) if drill.is_wrong() => theme.alarm,
                    _ => theme.selected,
                };
                (geometry, Status::new(facts.headline.clone(), style, Vec::new()))
            }
            None => {
                let (geometry, spare_lines) =
                    board_and_text::stacked(body, Rules::CLASSIC, is_being_solved);
                let mut sentences = shown.diagram.sentences.clone();
                if facts.drill.is_some() && (!is_being_solved || self.tab.duel.is_some()) {
                    sentences[0].insert_str(0, &format!("{}. ", facts.headline));
                }
                // The first sentence is told whole, even if it must cover some of the board.
                let extra_lines = spare_lines.max(line_count(&sentences[0], body.width) - 1);
                (geometry, Status { sentences, extra_lines, ..Status::default() })
            }
        };
        board::draw(canvas, geometry, &scene(shown, facts, canvas.shared));
        board::offer_moves(canvas, geometry);
        status
    }

    fn draw_panel(
        &self,
        canvas: &mut Canvas,
        panel: Rect,
        geometry: BoardGeometry,
        shown: &BoardPage,
        facts: &PracticeFacts,
    ) {
        let theme = canvas.theme;
        let is_tight = panel.height <= TIGHT_PANEL_LINES;
        canvas.button(
            line(panel, 0),
            &shown.title,
            theme.heading,
            Target::Command(CommandName::Names),
        );
        let beside = after(canvas.text(line(panel, 1), &facts.place, theme.muted), 2);
        let (results, count) = &facts.results;
        canvas.text(beside, &lists::ticks(results, *count, theme), theme.page);
        let mut rest = below(panel, 2);
        if !is_tight {
            canvas.text(line(rest, 0), &facts.note, theme.muted);
            rest = below(rest, if facts.note.is_empty() { 1 } else { 2 });
        }

        if let Some((first, others)) = shown.diagram.sentences.split_first() {
            rest = canvas.paragraph(rest, first, theme.page.bold());
            if !rest.is_empty() {
                rest =
                    canvas.paragraph(rest, &fitting(others, rest.width, rest.height), theme.page);
            }
        }
        rest = below(rest, 1);
        match facts.duel {
            Some(duel) => lists::draw_duel(canvas, rest, duel),
            None => {
                legend::draw(canvas, rest, &shown.diagram.figure, geometry.square_lines(), COLOURS)
            }
        }
    }
}

fn scene(shown: &BoardPage, facts: &PracticeFacts, shared: &Shared) -> Scene {
    let figure = &shown.diagram.figure;
    let is_real_board = figure.whole().board == shown.game.board() && figure.line().is_empty();
    let mut scene = if is_real_board {
        // The last disc keeps its dot.
        let mut scene = Scene::of(&shown.game);
        scene.show_marks(figure.whole());
        scene
    } else {
        Scene::of_figure(figure, shared)
    };
    scene.row_labels = RowLabels::Numbers;
    if let Some(drill) = facts.drill
        && drill.exercise.is_players_turn()
    {
        scene.aim(&shown.game, drill.exercise.aim.column);
    }
    scene
}

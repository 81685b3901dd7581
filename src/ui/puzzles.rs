//! The Puzzles tab.

use std::ops::RangeInclusive;

use connect4::rules::Disc;
use connect4::rules::variant::Rules;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::areas::{before, below, centered, left, line};
use super::canvas::{Canvas, fitting};
use super::chrome::{self, Status};
use super::geometry::BoardGeometry;
use super::scene::Scene;
use super::words::{COLOURS, puzzle as words, thinking_dots};
use super::{Stage, board, board_and_text, legend};
use crate::app::tabs::puzzles::{Duel, OpenPuzzle, PuzzleHelp, PuzzlesTab};
use crate::app::{Shared, Target};
use crate::coach::{Mark, Sign};
use crate::keymap::CommandName;
use crate::model::{LEVELS, Learner, Name};
use crate::support::display::width;

const MAX_WIDTH: u16 = 170;
const BOARD_MIN_WIDTH: u16 = 25;
const PANEL_WIDTHS: RangeInclusive<u16> = 30..=52;
/// The panel starts level with the board's top, unless that leaves it fewer lines than this.
const PANEL_LINES: u16 = 17;
/// A taller panel has a blank line under its heading.
const TIGHT_PANEL_LINES: u16 = 12;
/// So many lines are kept for the sentences, so that the table stays in place from move to move.
const SENTENCE_LINES: u16 = 7;
const TABLE_WIDTH: u16 = 36;
/// A heading, and a line for each idea.
const TABLE_LINES: u16 = 6;
const TREND_WIDTH: u16 = 7;

pub struct PuzzlesView<'a> {
    pub stage: &'a Stage<'a>,
    pub tab: &'a PuzzlesTab,
}

impl Widget for PuzzlesView<'_> {
    fn render(self, page: Rect, buffer: &mut Buffer) {
        let canvas = &mut Canvas::new(buffer, self.stage);
        let theme = canvas.theme;
        let body = chrome::body(page);
        let mut status = Status::default();
        if let Some(duel) = self.tab.duel.as_ref().filter(|duel| duel.is_over()) {
            let area = centered(body, TABLE_WIDTH, 4);
            canvas.centered_text(area, &format!(" {} ", words::duel_result(duel)), theme.selected);
            draw_duel(canvas, below(area, 2), duel);
        } else if self.tab.shows_progress {
            let area = centered(body, TABLE_WIDTH, TABLE_LINES + 2);
            let heading = format!("{}, level {}", self.player_name(), self.tab.level());
            canvas.text(area, &heading, theme.heading);
            self.draw_progress(canvas, below(area, 2));
        } else if let Some(open) = &self.tab.open {
            status = self.draw_puzzle(canvas, centered(body, MAX_WIDTH, body.height), open);
        } else {
            let text =
                format!("{}{}", words::FINDING, thinking_dots(canvas.shared.thinking_frame()));
            canvas.centered_text(centered(body, body.width, 1), &text, theme.muted);
        }
        status.draw(canvas, page);
    }
}

impl PuzzlesView<'_> {
    fn player_name(&self) -> &str {
        self.tab.player().map_or("", Name::as_str)
    }

    fn draw_puzzle(&self, canvas: &mut Canvas, body: Rect, open: &OpenPuzzle) -> Status {
        let is_duel = self.tab.duel.is_some();
        let named_player = self.tab.player().filter(|name| name.is_chosen() || is_duel);
        let headline = words::headline(open, named_player);
        let (scene, mut sentences) = scene_and_sentences(open, canvas.shared);

        let board_width = (body.width * 11 / 20).max(BOARD_MIN_WIDTH);
        let (geometry, status) = match board_and_text::side_by_side(body, board_width, PANEL_WIDTHS)
        {
            Some([board_room, panel]) => {
                let geometry = BoardGeometry::fit(board_room, Rules::CLASSIC);
                let top =
                    (geometry.frame().y - body.y).min(body.height.saturating_sub(PANEL_LINES));
                self.draw_panel(canvas, below(panel, top), geometry, open, &sentences);
                let style = match open.end() {
                    None => canvas.theme.player(open.exercise.player()).badge,
                    Some(_) if open.is_wrong() => canvas.theme.alarm,
                    Some(_) => canvas.theme.selected,
                };
                (geometry, Status::new(headline, style, Vec::new()))
            }
            None => {
                let is_being_solved = open.end().is_none();
                let (geometry, extra_lines) =
                    board_and_text::stacked(body, Rules::CLASSIC, is_being_solved);
                if !is_being_solved || is_duel {
                    sentences.insert(0, format!("{headline}."));
                }
                (geometry, Status { badge: None, sentences, extra_lines })
            }
        };
        board::draw(canvas, geometry, &scene);
        board::offer_moves(canvas, geometry);
        status
    }

    fn draw_panel(
        &self,
        canvas: &mut Canvas,
        panel: Rect,
        geometry: BoardGeometry,
        open: &OpenPuzzle,
        sentences: &[String],
    ) {
        let theme = canvas.theme;
        self.draw_heading(canvas, panel, open);
        let area = below(panel, if panel.height > TIGHT_PANEL_LINES { 3 } else { 2 });
        let mut rest = area;
        if let Some((first, others)) = sentences.split_first() {
            rest = canvas.paragraph(rest, first, theme.page.bold());
            rest = canvas.paragraph(rest, &fitting(others, rest.width, rest.height), theme.page);
        }
        rest = below(rest, 1);
        if let Some(telling) = open.telling()
            && telling.figure.has_signs()
            && self.tab.duel.is_none()
        {
            legend::draw(canvas, rest, &telling.figure, geometry.square_lines(), COLOURS);
            return;
        }

        let unused_lines = SENTENCE_LINES.saturating_sub(rest.y - area.y);
        let table = below(rest, unused_lines.min(rest.height.saturating_sub(TABLE_LINES)));
        match &self.tab.duel {
            Some(duel) => draw_duel(canvas, table, duel),
            None if table.height >= TABLE_LINES / 2 => self.draw_progress(canvas, table),
            None => {}
        }
    }

    /// The player and the level, and under them where the puzzle is from, or else its idea.
    fn draw_heading(&self, canvas: &mut Canvas, area: Rect, open: &OpenPuzzle) {
        let theme = canvas.theme;
        let level = open.puzzle.level;
        let target = Target::Command(CommandName::Names);
        let pips: String = LEVELS
            .map(|pip| if pip <= level { theme.glyph('■', '#') } else { theme.glyph('·', '.') })
            .collect();
        let level = format!(" Level {level} {pips}");
        canvas.button(before(area, width(&level)), self.player_name(), theme.heading, target);
        canvas.right_text(area, &level, theme.muted);

        let is_solved = open.end().is_some() && !open.is_wrong();
        let is_idea_known = is_solved || self.tab.practice.idea.is_some();
        let note =
            if is_idea_known { words::idea_name(open.puzzle.idea) } else { words::source(open) };
        canvas.text(line(area, 1), note, theme.muted);
    }

    fn draw_progress(&self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let area = left(area, TABLE_WIDTH);
        let records = self.tab.learner().map(Learner::idea_records).unwrap_or_default();
        if records.is_empty() {
            canvas.paragraph(area, words::NO_PROGRESS_YET, theme.muted);
            return;
        }
        canvas.right_text(before(area, TREND_WIDTH), "Missed", theme.muted);
        canvas.right_text(area, "Lately", theme.muted);
        for (index, (row, record)) in below(area, 1).rows().zip(&records).enumerate() {
            let is_most_missed = index == 0 && record.missed > 0;
            let style = if is_most_missed { theme.heading } else { theme.page };
            let counts = before(row, TREND_WIDTH);
            canvas.text(counts, words::idea_name(record.idea), style);
            canvas.right_text(counts, &format!(" {}/{}", record.missed, record.tried), style);
            canvas.right_text(row, words::trend(record), theme.muted);
        }
    }
}

fn draw_duel(canvas: &mut Canvas, area: Rect, duel: &Duel) {
    for (row, player) in left(area, TABLE_WIDTH).rows().zip(Disc::ALL) {
        let mut tally = String::new();
        for index in 0..Duel::EACH {
            tally += match duel.results[player].get(index) {
                Some(true) => " +",
                Some(false) => " x",
                None => " .",
            };
        }
        tally += &format!("  {}", duel.points(player));
        let name = format!("{}, level {}", duel.players[player], duel.levels[player]);
        canvas.text(before(row, width(&tally)), &name, canvas.theme.player(player).text);
        canvas.right_text(row, &tally, canvas.theme.heading);
    }
}

fn scene_and_sentences(open: &OpenPuzzle, shared: &Shared) -> (Scene, Vec<String>) {
    let Some(telling) = open.telling() else { return while_solving(open) };
    let scene = if telling.figure.has_signs() {
        Scene::of_figure(&telling.figure, shared)
    } else {
        Scene::of(open.exercise.game())
    };
    (scene, words::verdict(open, &telling))
}

fn while_solving(open: &OpenPuzzle) -> (Scene, Vec<String>) {
    let exercise = &open.exercise;
    let game = exercise.game();
    let mut scene = Scene::of(game);
    let mut hinted = None;
    if exercise.is_players_turn() {
        scene.aim(game, exercise.aim);
        if exercise.examiner.help == PuzzleHelp::Square {
            hinted = game.board().landing(exercise.examiner.answer.column());
        }
    }
    if let Some(square) = hinted {
        scene.mark(Mark { square, player: exercise.player(), sign: Sign::Better });
    }
    (scene, words::instructions(open, hinted))
}

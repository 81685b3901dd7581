//! The Review tab.

mod chart;
mod moves;

use std::ops::RangeInclusive;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::areas::{after, below, centered, line, top};
use super::canvas::{Canvas, fitting};
use super::chrome::{self, Badge, Status};
use super::scene::Scene;
use super::{DrawContext, board, board_page};
use crate::app::tabs::review::{ReviewTab, Study};
use crate::app::{Target, Viewport};
use crate::coach::Figure;
use crate::keymap::CommandName;
use crate::support::display::line_count;
use crate::ui::board_page::Arrangement;
use crate::words::page::Page;
use crate::words::study::{Commentary, commentary};
use crate::words::{self, review};

const MESSAGE_WIDTH: u16 = 44;
/// From this height on, the moves stand under the board.
const TALL: u16 = 20;
const MOVE_LINES: u16 = 5;
const CHART_LINES: RangeInclusive<u16> = 5..=16;

pub struct ReviewView<'a> {
    pub context: &'a DrawContext<'a>,
    pub tab: &'a ReviewTab,
}

impl Widget for ReviewView<'_> {
    fn render(self, page: Rect, buffer: &mut Buffer) {
        let canvas = &mut Canvas::new(buffer, self.context);
        let Some(study) = &self.tab.study else {
            return draw_message(canvas, page, review::NO_GAME, review::PLAY_ONE);
        };
        let rules = study.record.game.rules();
        if self.tab.awaits_consent {
            let text = review::consent(&self.context.key_for(CommandName::Yes));
            draw_message(canvas, page, review::UNDER_WAY, &text);
        } else if canvas.shared.viewport.shows(rules) {
            match words::study::story_page(study) {
                Some(Page::Board(step)) => {
                    board_page::draw(canvas, chrome::body(page), &step).draw(canvas, page)
                }
                Some(_) => draw_message(canvas, page, &review::waiting(canvas.shared), ""),
                None => self.draw_study(canvas, page, study),
            }
            let result = words::result(study.record.ending, study.record.names());
            let dated = format!("{}: {result}", words::standings::date(&study.record));
            chrome::draw_corner(canvas, &[dated, result]);
        } else {
            chrome::draw_too_small(canvas, page, Viewport::needed(rules));
        }
    }
}

impl ReviewView<'_> {
    fn draw_study(&self, canvas: &mut Canvas, page: Rect, study: &Study) {
        let body = chrome::body(page);
        let Commentary { headline, figure, mut paragraphs } = commentary(
            self.tab,
            study,
            canvas.shared,
            Some(&canvas.shared.keymap),
            canvas.theme.alphabet(),
        );
        let scene = self.scene(study, figure.as_ref());
        let badge = Badge { text: headline, style: self.badge_style(study) };
        let mut status = Status { badge: Some(badge), ..Status::default() };
        let is_being_tried = study.exercise.as_ref().is_some_and(|it| it.end().is_none());
        let needs_hover = is_being_tried || scene.outcomes.is_some();
        let lines_under = if body.height >= TALL { (body.height / 6).max(MOVE_LINES) } else { 0 };
        let Arrangement { geometry, panel, under_board } = board_page::arrange(
            body,
            study.record.game.rules(),
            needs_hover,
            body.width / 2,
            lines_under,
        );
        if self.tab.shows_scores
            && board::shows_outcome_letters(geometry)
            && let Some(scores) = canvas.shared.analysis.scores(study.tree.position())
        {
            paragraphs.insert(paragraphs.len().min(1), words::outcome_legend(scores));
        }
        if let Some(panel) = panel {
            moves::draw(canvas, under_board, study);
            draw_panel(canvas, panel, study, &paragraphs);
        } else {
            status.extra_lines = under_board.height;
            status.sentences = paragraphs.concat();
        }
        board::draw(canvas, geometry, &scene);
        board::offer_moves(canvas, geometry);
        status.draw(canvas, page);
    }

    fn scene(&self, study: &Study, figure: Option<&Figure>) -> Scene {
        let shared = self.context.shared;
        let position = study.tree.position();
        let mut scene = match figure {
            Some(figure) => Scene::of_figure(figure, shared),
            None => Scene::of(position, study.record.origin),
        };
        if let Some(exercise) = &study.exercise
            && exercise.is_players_turn()
        {
            scene.aim(position, exercise.aim.column);
        }
        if let Some(moment) = study.moment()
            && !study.hides_answer()
        {
            scene.suggested = moment.judged.better_moves();
        }
        if self.tab.shows_threats {
            scene.show_threats(position);
        }
        if self.tab.shows_scores {
            scene.show_outcomes(position, shared.analysis.partial(position));
        }
        scene
    }

    /// In the colour of the person who tries, or else of the last move.
    fn badge_style(&self, study: &Study) -> Style {
        let theme = &self.context.theme;
        let position = study.tree.position();
        match &study.exercise {
            Some(exercise) => theme.player(exercise.player()).badge,
            None if position.moves().is_empty() => theme.selected,
            None => theme.player(position.turn().other()).badge,
        }
    }
}

fn draw_message(canvas: &mut Canvas, page: Rect, title: &str, text: &str) {
    let columns = MESSAGE_WIDTH.min(page.width - 2);
    let area = centered(chrome::body(page), columns, line_count(text, columns) + 2);
    canvas.centered_text(area, title, canvas.theme.heading);
    canvas.centered_paragraph(below(area, 2), text, canvas.theme.page);
    Status::default().draw(canvas, page);
}

/// The sentences come first. The chart above them and the facts below get what is left.
fn draw_panel(canvas: &mut Canvas, mut area: Rect, study: &Study, paragraphs: &[Vec<String>]) {
    // Each with the heading or the blank line above it.
    let needed: u16 = paragraphs.iter().map(|it| line_count(&it.join(" "), area.width) + 1).sum();
    let spare_lines = area.height.saturating_sub(needed + 1);
    // It keeps its height from move to move, unless the sentences need the room.
    let chart_lines = (area.height / 4 + 2).min(*CHART_LINES.end()).min(spare_lines);
    if CHART_LINES.contains(&chart_lines) {
        chart::draw(canvas, top(area, chart_lines), study);
        area = below(area, (chart_lines + 1).min(spare_lines));
    }
    draw_moments(canvas, line(area, 0), study);
    area = below(area, 1);

    let gap = if needed > area.height + 1 { 0 } else { 1 };
    for (index, sentences) in paragraphs.iter().enumerate() {
        let style = if index == 0 { canvas.theme.page.bold() } else { canvas.theme.page };
        let text = fitting(sentences, area.width, area.height);
        if line_count(&text, area.width) <= area.height {
            area = below(canvas.paragraph(area, &text, style), gap);
        }
    }
    if study.exercise.is_none() {
        draw_facts(canvas, area, study);
    }
}

fn draw_moments(canvas: &mut Canvas, row: Rect, study: &Study) {
    let theme = canvas.theme;
    let mut rest = after(canvas.text(row, &review::heading(study), theme.heading), 1);
    if study.exercise.is_some() {
        return;
    }
    if !study.review.is_complete() {
        canvas.text(rest, &review::waiting(canvas.shared), theme.muted);
        return;
    }
    for moment in &study.moments {
        let ply = moment.judged.ply;
        let style = if study.tree.ply() == Some(ply) { theme.selected } else { theme.panel };
        rest = after(canvas.button(rest, &format!(" {ply} "), style, Target::Ply(ply)), 1);
    }
}

fn draw_facts(canvas: &mut Canvas, mut area: Rect, study: &Study) {
    let record = &study.record;
    let mut facts = Vec::new();
    // The board may call a remote player by a colour, which in the standings is somebody else.
    let at_the_board = canvas.shared.play.record();
    let credited = if at_the_board.id == record.id { &at_the_board } else { record };
    if let Some(players) = &credited.players
        && let Some(tally) = canvas.shared.standings().and_then(|all| all.between(players))
    {
        facts.push(words::standings::head_to_head(&tally, record.names()));
    }

    facts.extend(words::hints_taken(record.names(), record.hints));
    for fact in facts {
        if line_count(&fact, area.width) <= area.height {
            area = canvas.paragraph(area, &fact, canvas.theme.muted);
        }
    }
}

//! The Review tab.

mod chart;
mod moves;
mod story;

use std::ops::RangeInclusive;

use connect4::rules::Rules;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::areas::{above, after, below, centered, line, top};
use super::canvas::{Canvas, fitting};
use super::chrome::{self, Badge, Status};
use super::geometry::{BoardGeometry, STAND_OVERHANG};
use super::scene::Scene;
use super::{DrawContext, board, board_and_text, legend};
use crate::app::tabs::review::{ReviewTab, Study};
use crate::app::{Target, Viewport};
use crate::coach::Figure;
use crate::keymap::CommandName;
use crate::support::display::line_count;
use crate::words::study::{Account, account};
use crate::words::{self, review};

const PANEL_WIDTHS: RangeInclusive<u16> = 26..=76;
const MESSAGE_WIDTH: u16 = 44;
/// From this height on, a legend or the moves stand under the board.
const TALL: u16 = 20;
const LEGEND_LINES: u16 = 5;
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
            match study.story_in_view() {
                Some((narration, step)) => {
                    story::draw(canvas, page, &study.record, narration, step)
                }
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
        let Account { headline, figure, mut paragraphs } =
            account(self.tab, study, canvas.shared, Some(&canvas.shared.keymap));
        let scene = self.scene(study, figure.as_ref());
        let badge = Badge { text: headline, style: self.badge_style(study) };
        let mut status = Status { badge: Some(badge), ..Status::default() };
        let is_being_tried = study.exercise.as_ref().is_some_and(|it| it.end().is_none());
        let needs_hover = is_being_tried || scene.outcomes.is_some();
        let arrangement = arrange(body, study.record.game.rules(), needs_hover);
        let (Arrangement::Beside { geometry, .. } | Arrangement::Stacked { geometry, .. }) =
            arrangement;
        if self.tab.shows_scores
            && board::shows_outcome_letters(geometry)
            && let Some(scores) = canvas.shared.analysis.scores(study.tree.position())
        {
            paragraphs.insert(paragraphs.len().min(1), words::outcome_legend(scores));
        }
        match arrangement {
            Arrangement::Beside { under_board, panel, .. } => {
                match figure.filter(Figure::has_signs) {
                    Some(figure) => legend::draw(
                        canvas,
                        under_board,
                        &figure,
                        geometry.square_lines(),
                        study.record.names(),
                    ),
                    None => moves::draw(canvas, under_board, study),
                }
                draw_panel(canvas, panel, study, &paragraphs);
            }
            Arrangement::Stacked { spare_lines, .. } => {
                status.extra_lines = spare_lines;
                status.sentences = paragraphs.concat();
            }
        }
        board::draw(canvas, geometry, &scene);
        board::offer_moves(canvas, geometry);
        status.draw(canvas, page);
    }

    fn scene(&self, study: &Study, figure: Option<&Figure>) -> Scene {
        let shared = self.context.shared;
        let position = study.tree.position();
        let mut scene =
            figure.map_or_else(|| Scene::of(position), |it| Scene::of_figure(it, shared));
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
            scene.show_threats();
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

/// Where the board goes, and what is left for the words.
#[derive(Clone, Copy)]
enum Arrangement {
    Beside { geometry: BoardGeometry, under_board: Rect, panel: Rect },
    Stacked { geometry: BoardGeometry, spare_lines: u16 },
}

fn arrange(body: Rect, rules: Rules, needs_hover: bool) -> Arrangement {
    let (disc_columns, disc_lines) = BoardGeometry::least_size_for_discs(rules);
    let has_discs = disc_columns + STAND_OVERHANG + PANEL_WIDTHS.start() <= body.width;
    let least_width = if has_discs { disc_columns } else { Viewport::board_width(rules) };
    let board_width = (body.width / 2).max(least_width + STAND_OVERHANG);
    let Some([board_room, panel]) = board_and_text::side_by_side(body, board_width, PANEL_WIDTHS)
    else {
        let (geometry, spare_lines) = board_and_text::stacked(body, rules, needs_hover);
        return Arrangement::Stacked { geometry, spare_lines };
    };
    let is_tall = body.height >= TALL;
    let wanted_lines = if is_tall { (body.height / 6).max(LEGEND_LINES) } else { 0 };
    let lines_under = wanted_lines.min(body.height.checked_sub(disc_lines).unwrap_or(wanted_lines));
    let geometry = BoardGeometry::fit(above(board_room, lines_under), rules);
    let under = below(board_room, geometry.area.bottom() - board_room.y + 1);
    let under_board = after(under, geometry.area.x - under.x);
    let blank_lines = if is_tall { geometry.frame().y - body.y - 1 } else { 0 };
    Arrangement::Beside { geometry, under_board, panel: below(panel, blank_lines) }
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
    let mut rest = after(canvas.text(row, &review::heading(study), theme.heading), 2);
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
    if study.review.is_complete() {
        facts.extend(review::accuracy(&study.review, record.names()));
    }
    facts.extend(words::hints_taken(record.names(), record.hints));
    for fact in facts {
        if line_count(&fact, area.width) <= area.height {
            area = canvas.paragraph(area, &fact, canvas.theme.muted);
        }
    }
}

//! The Review tab.

mod account;
mod chart;
mod moves;

use connect4::rules::Disc;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::canvas::{Canvas, after, below, centered, fitting, line};
use super::chrome::{self, Status};
use super::geometry::BoardGeometry;
use super::{Stage, board, spread, words};
use crate::app::tabs::review::{ReviewTab, Study};
use crate::app::{Target, Viewport};
use crate::keymap::CommandName;
use crate::support::display::wrap;
use account::Account;

const PANEL_WIDTHS: [u16; 2] = [26, 76];

pub struct ReviewView<'a> {
    pub stage: &'a Stage<'a>,
    pub tab: &'a ReviewTab,
}

impl Widget for ReviewView<'_> {
    fn render(self, page: Rect, buffer: &mut Buffer) {
        let (canvas, shared) = (&mut Canvas::new(buffer, self.stage), self.stage.shared);
        let (title, text) = match &self.tab.study {
            None => ("No game to review yet.", "Play one, and see here where it turned.".into()),
            Some(_) if self.tab.awaits_consent => {
                let key = shared.keymap.say(CommandName::Yes);
                (
                    "This game is still under way.",
                    format!(
                        "A review shows who is winning, and how. It counts as a hint. Press {key} to see it anyway."
                    ),
                )
            }
            Some(study) if shared.viewport.shows(study.record.game.rules()) => {
                return self.draw_study(canvas, page, study);
            }
            Some(study) => {
                return chrome::draw_too_small(
                    canvas,
                    page,
                    Viewport::needed(study.record.game.rules()),
                );
            }
        };
        let width = (page.width - 2).min(44);
        let area = centered(chrome::body(page), width, wrap(&text, width).len() as u16 + 2);
        canvas.centered_text(area, title, canvas.theme.heading);
        canvas.centered_paragraph(below(area, 2), &text, canvas.theme.page);
        Status::default().draw(canvas, page);
    }
}

impl ReviewView<'_> {
    fn draw_study(&self, canvas: &mut Canvas, page: Rect, study: &Study) {
        let (body, record) = (chrome::body(page), &study.record);
        let rules = record.game.rules();
        let Account { scene, badge, heading, paragraphs } =
            Account::of(self.stage, self.tab, study);
        let mut status = Status { badge: Some(badge), ..Status::default() };
        let board_width = (body.width / 2).max(3 * rules.columns() as u16 + 4);
        let geometry =
            if let Some([left, panel]) = spread::side_by_side(body, board_width, PANEL_WIDTHS) {
                let list_lines = if body.height >= 20 { (body.height / 6).max(5) } else { 0 };
                let geometry =
                    BoardGeometry::fit(Rect { height: left.height - list_lines, ..left }, rules);
                let under = below(left, geometry.area.bottom() - left.y + 1);
                moves::draw(
                    canvas,
                    Rect { x: geometry.area.x, width: geometry.area.width, ..under },
                    study,
                );
                let top = if body.height >= 20 { geometry.frame().y - body.y - 1 } else { 0 };
                self.draw_panel(canvas, below(panel, top), study, heading, &paragraphs);
                geometry
            } else {
                let needs_hover = scene.hovering.is_some() || scene.outcomes.is_some();
                let (geometry, lines) = spread::stacked(body, rules, needs_hover);
                (status.extra_lines, status.sentences) = (lines, paragraphs.concat());
                geometry
            };
        board::draw(canvas, geometry, scene);
        board::offer_moves(canvas, geometry);
        let (result, date) =
            (words::result(record.ending, record.names()), super::browser::date(record));
        chrome::draw_corner(canvas, &[format!("{date}: {result}"), result]);
        status.draw(canvas, page);
    }

    /// The sentences come first. The chart above them and the facts below get what is left.
    fn draw_panel(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        study: &Study,
        heading: String,
        paragraphs: &[Vec<String>],
    ) {
        let theme = canvas.theme;
        let lines_of =
            |sentences: &[String]| wrap(&sentences.join(" "), area.width).len() as u16 + 1;
        let needed: u16 = paragraphs.iter().map(|sentences| lines_of(sentences)).sum();
        // It keeps its height from move to move, unless the sentences need the room.
        let chart_lines = (area.height / 4 + 2).min(16).min(area.height.saturating_sub(needed + 1));
        if chart_lines >= 5 {
            chart::draw(canvas, Rect { height: chart_lines, ..area }, study);
            area = below(area, chart_lines + u16::from(area.height > chart_lines + needed + 1));
        }
        let mut rest = after(canvas.text(area, &heading, theme.heading), 2);
        for moment in study.moments.iter().filter(|_| study.drill.is_none()) {
            let ply = moment.judged.ply;
            let style = if study.tree.ply() == Some(ply) { theme.selected } else { theme.panel };
            rest = after(
                canvas.button(line(rest, 0), &format!(" {ply} "), style, Target::Ply(ply)),
                1,
            );
        }
        area = below(area, 1);
        let is_tight = needed > area.height + 1;
        for (sentences, style) in
            paragraphs.iter().zip([theme.page.bold()].into_iter().chain([theme.page; 9]))
        {
            let text = fitting(sentences, area.width, area.height);
            if wrap(&text, area.width).len() <= area.height.into() {
                area = below(canvas.paragraph(area, &text, style), u16::from(!is_tight));
            }
        }
        self.draw_facts(canvas, area, study);
    }

    fn draw_facts(&self, canvas: &mut Canvas, area: Rect, study: &Study) {
        let (record, names) = (&study.record, study.record.names());
        let is_judged = study.review.is_complete() && study.review.judged().next().is_some();
        let accuracy = Disc::ALL
            .into_iter()
            .filter(|_| is_judged)
            .map(|player| words::accuracy(&study.review, player, names));
        let tally = self
            .stage
            .shared
            .records
            .as_ref()
            .and_then(|records| records.standings.between(&record.players));
        let head_to_head = tally.map(|tally| {
            let draws = words::and_draws(tally.draws);
            format!(
                "Head to head: {} {}, {} {}{}.",
                names[0], tally.wins[0], names[1], tally.wins[1], draws
            )
        });
        let mut area = area;
        for fact in
            head_to_head.into_iter().chain(accuracy).chain(words::hints_taken(names, record.hints))
        {
            if wrap(&fact, area.width).len() <= area.height.into() && study.drill.is_none() {
                area = canvas.paragraph(area, &fact, canvas.theme.muted);
            }
        }
    }
}

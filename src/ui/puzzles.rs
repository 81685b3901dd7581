//! The Puzzles tab.

use connect4::rules::Disc;
use connect4::rules::variant::Rules;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::canvas::{Canvas, below, centered, fitting, line};
use super::chrome::{self, Status};
use super::geometry::BoardGeometry;
use super::scene::Scene;
use super::words::{Lesson, Sign, puzzle as words};
use super::{Stage, board, spread};
use crate::app::Target;
use crate::app::tabs::puzzles::{Duel, End, Help, PuzzlesTab, Trial};
use crate::keymap::CommandName;
use crate::model::LEVELS;
use crate::support::display::width;

const PANEL_WIDTHS: [u16; 2] = [30, 52];
const MAX_WIDTH: u16 = 170;
const TABLE_WIDTH: u16 = 36;

pub struct PuzzlesView<'a> {
    pub stage: &'a Stage<'a>,
    pub tab: &'a PuzzlesTab,
}

impl Widget for PuzzlesView<'_> {
    fn render(self, page: Rect, buffer: &mut Buffer) {
        let (canvas, body) = (&mut Canvas::new(buffer, self.stage), chrome::body(page));
        let (player, mut status) =
            (self.tab.player().map_or("", |it| it.as_str()), Status::default());
        match (&self.tab.duel, &self.tab.trial) {
            (Some(duel), _) if duel.is_over() => {
                let area = centered(body, TABLE_WIDTH, 4);
                let [one, other] = duel.points();
                let result = duel.leader().map_or(format!("A tie, {one} all"), |side| {
                    format!("{} wins, {} to {}", duel.players[side], one.max(other), one.min(other))
                });
                canvas.centered_text(area, &format!(" {result} "), canvas.theme.selected);
                draw_duel(canvas, below(area, 2), duel);
            }
            _ if self.tab.shows_progress => {
                let area = centered(body, TABLE_WIDTH, 8);
                let heading = format!("{player}, level {}", self.tab.level());
                canvas.text(area, &heading, canvas.theme.heading);
                self.draw_progress(canvas, below(area, 2));
            }
            (_, Some(trial)) => status = self.draw_trial(canvas, body, trial),
            (_, None) => {
                let text = format!("Finding a puzzle{}", self.stage.shared.thinking_dots());
                canvas.centered_text(centered(body, body.width, 1), &text, canvas.theme.muted);
            }
        }
        status.draw(canvas, page);
    }
}

impl PuzzlesView<'_> {
    fn draw_trial(&self, canvas: &mut Canvas, body: Rect, trial: &Trial) -> Status {
        let (scene, sentences) = scene_and_sentences(trial);
        let mut status = Status { badge: Some(self.badge(trial)), ..Status::default() };
        let body = centered(body, body.width.min(MAX_WIDTH), body.height);
        let board_width = (body.width * 11 / 20).max(25);
        let geometry = if let Some([left, panel]) =
            spread::side_by_side(body, board_width, PANEL_WIDTHS)
        {
            let geometry = BoardGeometry::fit(left, Rules::CLASSIC);
            let top = (geometry.frame().y - body.y).min(body.height.saturating_sub(17));
            self.draw_panel(canvas, below(panel, top), trial, &sentences);
            geometry
        } else {
            let (geometry, lines) = spread::stacked(body, Rules::CLASSIC, trial.end.is_none());
            status.extra_lines = lines;
            status.sentences = sentences;
            let verdict =
                status.badge.as_ref().filter(|_| trial.end.is_some() || self.tab.duel.is_some());
            status.sentences.splice(..0, verdict.map(|(text, _)| format!("{text}.")));
            status.badge = None;
            geometry
        };
        board::draw(canvas, geometry, scene);
        board::offer_moves(canvas, geometry);
        status
    }

    fn badge(&self, trial: &Trial) -> (String, Style) {
        let (theme, mover) = (&self.stage.theme, trial.puzzle.situation.game.turn());
        let player = self.tab.player().filter(|name| name.is_chosen() || self.tab.duel.is_some());
        match &trial.end {
            None => {
                let text =
                    player.map_or(format!("{mover} to move"), |name| format!("{name}'s turn"));
                (text, theme.player(mover).badge)
            }
            Some(_) if trial.is_wrong() => ("Not quite".into(), theme.alarm),
            Some(End::AnswerShown) => ("The answer".into(), theme.selected),
            Some(_) if trial.result == Some(true) => ("Solved".into(), theme.selected),
            Some(_) => ("Right. It will come back".into(), theme.selected),
        }
    }

    fn draw_panel(&self, canvas: &mut Canvas, mut area: Rect, trial: &Trial, sentences: &[String]) {
        let (theme, puzzle) = (canvas.theme, &trial.puzzle);
        let player = self.tab.player().map_or("", |name| name.as_str());
        let rest = canvas.button(area, player, theme.heading, Target::Command(CommandName::Names));
        let [full, empty] = theme.glyph(["■", "·"], ["#", "."]);
        let pips =
            full.repeat(puzzle.level.into()) + &empty.repeat((LEVELS.end() - puzzle.level).into());
        canvas.right_text(line(rest, 0), &format!("Level {} {pips}", puzzle.level), theme.muted);
        let source = match (puzzle.situation.played, trial.is_repeat) {
            (_, true) => "You missed this one before",
            (Some(_), _) => "From one of your games",
            (None, _) => "",
        };
        let is_named = trial.end.is_some() && !trial.is_wrong() || self.tab.idea.is_some();
        let note = if is_named { words::idea_name(puzzle.idea) } else { source };
        canvas.text(line(area, 1), note, theme.muted);
        area = below(area, if area.height > 12 { 3 } else { 2 });

        let (first, others) = sentences.split_at(1.min(sentences.len()));
        let mut rest = canvas.paragraph(area, &first.concat(), theme.page.bold());
        rest =
            below(canvas.paragraph(rest, &fitting(others, rest.width, rest.height), theme.page), 1);
        // The table keeps its place from move to move, unless the sentences need the room.
        let rest =
            below(rest, 7u16.saturating_sub(rest.y - area.y).min(rest.height.saturating_sub(6)));
        match &self.tab.duel {
            Some(duel) => draw_duel(canvas, rest, duel),
            None if rest.height >= 3 => self.draw_progress(canvas, rest),
            None => {}
        }
    }

    fn draw_progress(&self, canvas: &mut Canvas, area: Rect) {
        let (theme, area) = (canvas.theme, Rect { width: area.width.min(TABLE_WIDTH), ..area });
        let showings = self.tab.learner().map(|learner| learner.showings()).unwrap_or_default();
        if showings.is_empty() {
            let text =
                "Puzzles come from your own games first. The ideas that you miss will show here.";
            canvas.paragraph(area, text, theme.muted);
            return;
        }
        let counts = Rect { width: area.width.saturating_sub(7), ..area };
        canvas.right_text(line(counts, 0), "Missed", theme.muted);
        canvas.right_text(line(area, 0), "Lately", theme.muted);
        for (showing, index) in showings.iter().zip(1..area.height) {
            let count = format!(" {}/{}", showing.missed, showing.tried);
            let style = if index == 1 && showing.missed > 0 { theme.heading } else { theme.page };
            canvas.text(line(counts, index), words::idea_name(showing.idea), style);
            canvas.right_text(line(counts, index), &count, style);
            canvas.right_text(line(area, index), words::trend(showing), theme.muted);
        }
    }
}

fn draw_duel(canvas: &mut Canvas, area: Rect, duel: &Duel) {
    let (theme, area) = (canvas.theme, Rect { width: area.width.min(TABLE_WIDTH), ..area });
    for (side, colour) in Disc::ALL.into_iter().enumerate().take(area.height.into()) {
        let results = duel.results(side).map(|solved| if solved { " +" } else { " x" });
        let marks: String = results.chain([" ."; Duel::EACH]).take(Duel::EACH).collect();
        let (row, tally) = (line(area, side as u16), format!("{marks}  {}", duel.points()[side]));
        let name = format!("{}, level {}", duel.players[side], duel.levels[side]);
        let room = Rect { width: row.width.saturating_sub(width(&tally)), ..row };
        canvas.text(room, &name, theme.player(colour).text);
        canvas.right_text(row, &tally, theme.heading);
    }
}

fn scene_and_sentences(trial: &Trial) -> (Scene, Vec<String>) {
    let (puzzle, game) = (&trial.puzzle, &trial.game);
    let Lesson { figure, sentences } = match &trial.end {
        Some(End::AnswerShown) => words::solution(puzzle),
        Some(End::Ruled(assessment)) => words::assessment(puzzle, game, assessment),
        None => {
            let dropped = trial.pending().and_then(|step| game.after(step).ok());
            let mut scene = Scene::of(dropped.as_ref().unwrap_or(game));
            if dropped.is_none() {
                scene.aim(game, trial.aim);
            }
            let square = game.board().landing(trial.answer.column());
            let square = square.filter(|_| trial.help == Help::Square && dropped.is_none());
            square.into_iter().for_each(|square| scene.sign(square, game.turn(), Sign::Hole));
            let lead = match (square, trial.help, trial.has_begun()) {
                (Some(square), ..) => format!("Play at {}.", super::words::place(square)),
                (_, _, true) => format!("Good. {} blocks. Go on.", game.turn().other()),
                (_, Help::None, _) => words::task(puzzle),
                (_, _, false) => words::idea_hint(puzzle),
            };
            let idea = (trial.help != Help::None).then(|| words::idea_hint(puzzle));
            let idea = idea.filter(|idea| *idea != lead);
            return (scene, [lead].into_iter().chain(idea).collect());
        }
    };
    let is_final = figure.signs.is_empty();
    (if is_final { Scene::of(game) } else { Scene::of_figure(&figure) }, sentences)
}

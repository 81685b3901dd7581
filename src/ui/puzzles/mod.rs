//! The Puzzles tab.

mod lists;

pub use lists::{draw_duel, ticks};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::areas::centered;
use super::canvas::Canvas;
use super::chrome::{self, Status};
use super::{DrawContext, board_page};
use crate::app::tabs::puzzles::PuzzlesTab;
use crate::words::page::Page;
use crate::words::{practice, puzzle as words, thinking_dots};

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
                status = board_page::draw(canvas, body, &shown);
                if let Some(facts) = &shown.practice
                    && status.sentences.is_empty()
                {
                    let style = match facts.drill {
                        Some(drill) if drill.end().is_none() => {
                            canvas.theme.player(drill.exercise.player()).badge
                        }
                        Some(drill) if drill.is_wrong() => canvas.theme.alarm,
                        _ => canvas.theme.selected,
                    };
                    status = Status::new(facts.headline.clone(), style, Vec::new());
                }
            }
            (_, Page::Waiting) => {
                let text =
                    format!("{}{}", words::FINDING, thinking_dots(canvas.shared.thinking_frame()));
                canvas.centered_text(centered(body, body.width, 1), &text, canvas.theme.muted);
            }
        }
        if let Some(player) = self.tab.player()
            && player.is_chosen()
        {
            chrome::draw_corner(canvas, &[player.to_string()]);
        }
        status.draw(canvas, page);
    }
}

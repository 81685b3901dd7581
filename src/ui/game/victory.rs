//! The banner that names a game's winner, and the screen of a match's.

use connect4::rules::Disc;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::panels::draw_strip;
use crate::app::Target;
use crate::app::tabs::game::GameTab;
use crate::keymap::CommandName;
use crate::model::Ending;
use crate::support::display::{line_count, width};
use crate::ui::areas::{after, below, centered, last_line, line, top};
use crate::ui::canvas::Canvas;
use crate::ui::geometry::BoardGeometry;
use crate::ui::theme::Theme;
use crate::ui::{dialog, lettering};
use crate::words;

const TALL_BANNER_LINES: u16 = 3;
const BOX_WIDTH: u16 = 38;
/// From this height on, the box has the score in large digits.
const HEIGHT_FOR_LARGE_SCORE: u16 = 16;
/// Those digits, and the blank lines around the headline.
const LARGE_SCORE_LINES: u16 = 6;
/// The score in words, the results, a blank line and the buttons.
const FIXED_LINES: u16 = 4;

fn style_of(ending: Ending, theme: &Theme) -> Style {
    ending.winner().map_or(theme.selected, |winner| theme.player(winner).badge)
}

pub fn draw(canvas: &mut Canvas, body: Rect, geometry: BoardGeometry, tab: &GameTab) {
    let state = canvas.shared.state();
    let Some(ending) = state.round().ending() else { return };
    if let Some(winner) = state.winner()
        && canvas.shared.play.session().party().is_none()
        && tab.is_still()
        && !tab.hides_result
    {
        draw_match_result(canvas, body, winner);
    } else if tab.picture(canvas.shared.now).falling.is_empty() {
        // A long name may need more than the board's width.
        draw_banner(canvas, Rect { x: body.x, width: body.width, ..geometry.above() }, ending);
    }
}

pub fn draw_banner(canvas: &mut Canvas, area: Rect, ending: Ending) {
    let mut text = words::result_at_the_board(canvas.shared.state());
    if ending.winner().is_some() {
        text.push('!');
    }
    let lines = if area.height > TALL_BANNER_LINES { TALL_BANNER_LINES } else { 1 };
    let padding = 4 * (lines + 1);
    // It keeps a line away from the board, if there is one to spare.
    let room = top(area, area.height.saturating_sub(1).max(1));
    let banner = centered(room, width(&text) + 2 * padding, lines);
    let style = style_of(ending, canvas.theme);
    canvas.fill(banner, style);
    canvas.centered_text(line(banner, lines / 2), &text, style);
}

fn draw_match_result(canvas: &mut Canvas, body: Rect, winner: Disc) {
    let state = canvas.shared.state();
    let tally = state.tally();
    let colours = canvas.theme.player(winner);
    let headline = words::game::match_winner(state, winner);
    let headline_lines = line_count(&headline, dialog::inner_width(body, BOX_WIDTH));
    let is_large = body.height >= HEIGHT_FOR_LARGE_SCORE;
    let lines = headline_lines + FIXED_LINES + if is_large { LARGE_SCORE_LINES } else { 0 };
    let inside = dialog::open(canvas, body, "Match", BOX_WIDTH, lines);

    let mut rest = if is_large { below(inside, 1) } else { inside };
    canvas.fill(top(rest, headline_lines), colours.badge);
    rest = canvas.centered_paragraph(rest, &headline, colours.badge);
    if is_large {
        rest = below(rest, 1);
        let score = format!("{}-{}", tally.wins.red, tally.wins.yellow);
        for text in lettering::large(&score, canvas.theme).unwrap_or_default() {
            canvas.centered_text(rest, &text, canvas.theme.page);
            rest = below(rest, 1);
        }
    }
    canvas.centered_text(rest, &words::game::match_score(state, rest.width), canvas.theme.page);
    draw_strip(canvas, line(rest, 1), &tally.results);
    draw_buttons(canvas, last_line(inside));
}

fn draw_buttons(canvas: &mut Canvas, area: Rect) {
    const GAP: u16 = 2;

    let rematch = format!("[{} rematch]", canvas.context.key_for(CommandName::Next));
    let board = format!("[{} board]", canvas.context.key_for(CommandName::Cancel));
    let style = canvas.theme.heading;
    let room = centered(area, width(&rematch) + GAP + width(&board), 1);
    let rest = canvas.button(room, &rematch, style, Target::Command(CommandName::Next));
    canvas.button(after(rest, GAP), &board, style, Target::Command(CommandName::Cancel));
}

//! Who stood to win after each move: Red above the line, Yellow below, and taller when nearer.

use connect4::rules::Disc;
use ratatui::layout::Rect;

use crate::app::Target;
use crate::app::tabs::review::Study;
use crate::ui::areas::{after, before, below, left, line};
use crate::ui::canvas::Canvas;
use crate::ui::list::List;

/// From this width on, the chart has its full title.
const WIDE: u16 = 33;
/// The most columns for one move.
const MAX_PITCH: usize = 4;
/// A win this far off has the shortest bar.
const FARTHEST_WIN: u16 = 21;

/// The first line of the area says what it shows.
pub fn draw(canvas: &mut Canvas, area: Rect, study: &Study) {
    draw_title(canvas, area, study);
    let area = below(area, 1);
    let moves = study.record.game.moves().len();
    let pitch = (usize::from(area.width) / moves.max(1)).clamp(1, MAX_PITCH) as u16;
    let shown = moves.min((area.width / pitch).into());
    let first = List { count: moves, chosen: study.tree.branch_ply() }.in_view(shown).start;
    let mut rest = area;
    for ply in first + 1..=first + shown {
        draw_move(canvas, left(rest, pitch), ply, study);
        rest = after(rest, pitch);
    }
}

fn draw_title(canvas: &mut Canvas, area: Rect, study: &Study) {
    let theme = canvas.theme;
    let names = study.record.names();
    let title = if area.width >= WIDE { "Who stood to win  " } else { "Ahead " };
    let rest = canvas.text(area, title, theme.heading);
    let red = format!("{} {}", theme.glyph("▲", "^"), names.red);
    let yellow = format!("{} {}", theme.glyph("▼", "v"), names.yellow);
    let half = left(rest, rest.width / 2);
    let unused = canvas.text(half, &red, theme.player(Disc::Red).text);
    let rest = after(rest, half.width - unused.width + 1);
    canvas.text(rest, &yellow, theme.player(Disc::Yellow).text);
}

/// One move's part of the axis, and its bar.
fn draw_move(canvas: &mut Canvas, strip: Rect, ply: usize, study: &Study) {
    let theme = canvas.theme;
    // The lines on either side of the axis.
    let reach = (strip.height - 1) / 2;
    let bar = if strip.width > 2 { before(strip, 1) } else { strip };
    let judged = study.review.get(ply);
    canvas.offer(strip, Target::Ply(ply));

    let is_proved = judged.is_some_and(|judged| judged.evaluation.verdict().is_some());
    let axis = if is_proved { theme.glyph('─', '-') } else { '.' };
    canvas.tile(line(strip, reach), axis, theme.muted);
    if ply == study.tree.branch_ply() {
        canvas.tile(line(bar, reach), theme.glyph('═', '='), theme.selected);
    }
    if let Some((winner, moves)) = judged.and_then(|it| it.evaluation.winner(it.player)) {
        draw_bar(canvas, bar, reach, winner, moves);
    }
}

fn draw_bar(canvas: &mut Canvas, bar: Rect, reach: u16, winner: Disc, moves: u8) {
    let theme = canvas.theme;
    let nearness = FARTHEST_WIN - u16::from(moves).clamp(1, FARTHEST_WIN);
    let half_lines = 1 + (2 * reach - 1) * nearness / (FARTHEST_WIN - 1);
    let ascii = if theme.is_painted() { '█' } else { winner.to_char() };
    for distance in 1..=half_lines.div_ceil(2) {
        let (index, tip) = match winner {
            Disc::Red => (reach - distance, '▄'),
            Disc::Yellow => (reach + distance, '▀'),
        };
        let block = if 2 * distance > half_lines { tip } else { '█' };
        let style = theme.page.fg(theme.player(winner).disc);
        canvas.tile(line(bar, index), theme.glyph(block, ascii), style);
    }
}

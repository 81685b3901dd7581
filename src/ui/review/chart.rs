//! Who stood to win after each move: Red above the line, Yellow below, and taller when nearer.

use connect4::rules::Disc;
use ratatui::layout::Rect;

use crate::app::Target;
use crate::app::tabs::review::Study;
use crate::ui::canvas::{Canvas, after, below};

/// The first line of the area says what it shows, and the last marks the moments.
pub fn draw(canvas: &mut Canvas, area: Rect, study: &Study) {
    let (theme, names) = (canvas.theme, study.record.names());
    let mut rest = canvas.text(
        area,
        if area.width >= 33 { "Who stood to win  " } else { "Ahead " },
        theme.heading,
    );
    for (player, arrow) in
        [(Disc::Red, theme.glyph("▲", "^")), (Disc::Yellow, theme.glyph("▼", "v"))]
    {
        let place = Rect { width: rest.width / (2 - player.index() as u16), ..rest };
        let left = canvas.text(
            place,
            &format!("{arrow} {}", names[player.index()]),
            theme.player(player).text,
        );
        rest = after(rest, place.width - left.width + 1);
    }

    let (area, moves, here) =
        (below(area, 1), study.record.game.moves().len(), study.tree.branch_ply());
    let reach = (area.height - 2) / 2;
    let (axis, marks) = (area.y + reach, area.y + 2 * reach + 1);
    let pitch = (usize::from(area.width) / moves.max(1)).clamp(1, 4) as u16;
    let shown = moves.min((area.width / pitch).into());
    let first = here.saturating_sub(shown / 2).min(moves - shown);

    for (ply, left) in (first + 1..=first + shown).zip((area.x..).step_by(pitch.into())) {
        let judged = study.review.get(ply);
        let columns = left..left + pitch - u16::from(pitch > 2);
        let is_proved = judged.is_some_and(|judged| judged.evaluation.verdict().is_some());
        (left..left + pitch).for_each(|x| {
            canvas.put(x, axis, if is_proved { theme.glyph('─', '-') } else { '.' }, theme.muted)
        });
        canvas.offer(Rect { x: left, width: pitch, ..area }, Target::Ply(ply));
        if let Some((winner, moves)) =
            judged.and_then(|judged| judged.evaluation.winner(judged.player))
        {
            // In half lines: a win in 21 is the shortest bar, and a win now the tallest.
            let halves = 1 + (2 * reach - 1) * (21 - u16::from(moves.clamp(1, 21))) / 20;
            for step in 1..=halves.div_ceil(2) {
                let (y, tip) =
                    if winner == Disc::Red { (axis - step, '▄') } else { (axis + step, '▀') };
                let whole = if theme.is_painted() { '█' } else { winner.to_char() };
                let block = theme.glyph(if 2 * step > halves { tip } else { '█' }, whole);
                columns.clone().for_each(|x| {
                    canvas.put(x, y, block, theme.page.fg(theme.player(winner).disc))
                });
            }
        }
        // Signs, since the numbers of neighbouring moments would read as one.
        if let Some(moment) = study.moments.iter().find(|moment| moment.judged.ply == ply) {
            let sign = if moment.is_decisive { '!' } else { '?' };
            canvas.put(
                left + (pitch - 1) / 2,
                marks,
                sign,
                theme.player(moment.judged.player).text.bold(),
            );
        }
        if ply == here {
            columns.for_each(|x| canvas.put(x, axis, theme.glyph('═', '='), theme.selected));
        }
    }
}

//! Who stood to win after each move: Red above the line, Yellow below, and taller when nearer.

use connect4::rules::Disc;
use ratatui::layout::Rect;

use super::canvas::Canvas;
use crate::coach::{Moment, Review};

pub struct Chart<'a> {
    pub review: &'a Review,
    pub moments: &'a [Moment],
    pub moves: usize,
    pub ply: usize,
}

/// The last line of the area marks the key moments and the move in view.
pub fn draw(canvas: &mut Canvas, area: Rect, chart: &Chart) {
    if area.height < 4 || area.width == 0 || chart.moves == 0 {
        return;
    }
    let theme = canvas.theme;
    let reach = (area.height - 2) / 2;
    let (axis, marks) = (area.y + reach, area.y + 2 * reach + 1);
    let pitch = (area.width / chart.moves as u16).clamp(1, 4);
    let shown = chart.moves.min((area.width / pitch).into());
    let first = chart.ply.saturating_sub(shown / 2).min(chart.moves - shown);

    for (ply, left) in (first + 1..=first + shown).zip((area.x..).step_by(pitch.into())) {
        let score = chart.review.get(ply).map(|judged| judged.score);
        let columns = left..left + pitch - u16::from(pitch > 2);
        for x in left..left + pitch {
            canvas.put(
                x,
                axis,
                if score.is_some() { theme.glyph('─', '-') } else { '.' },
                theme.muted,
            );
        }
        if let Some((winner, moves)) =
            score.and_then(|score| score.winner().zip(score.moves_to_win()))
        {
            // In half lines: a win in 21 is the shortest bar, and a win now the tallest.
            let halves = 1 + (2 * reach - 1) * (21 - moves.clamp(1, 21) as u16) / 20;
            for step in 1..=halves.div_ceil(2) {
                let (y, tip) =
                    if winner == Disc::Red { (axis - step, '▄') } else { (axis + step, '▀') };
                let block =
                    theme.glyph(if 2 * step > halves { tip } else { '█' }, winner.to_char());
                let style = theme.page.fg(theme.player(winner).disc);
                columns.clone().for_each(|x| canvas.put(x, y, block, style));
            }
        }
        let moment = chart.moments.iter().position(|moment| moment.judged.ply == ply);
        let number = moment.and_then(|index| char::from_digit(index as u32 + 1, 10));
        let style = if ply == chart.ply { theme.selected } else { theme.heading };
        if let Some(mark) = number.or((ply == chart.ply).then_some(theme.glyph('▲', '^'))) {
            canvas.put(left, marks, mark, style);
        }
        if ply == chart.ply {
            columns.for_each(|x| canvas.put(x, axis, theme.glyph('═', '='), theme.selected));
        }
    }
}

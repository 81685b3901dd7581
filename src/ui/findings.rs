//! What a review has found: the chart, the key moments and each player's figures.

use connect4::rules::Disc;
use ratatui::layout::Rect;

use super::canvas::{Canvas, after, below};
use super::chart::{self, Chart};
use crate::app::App;
use crate::coach::{Moment, Review};
use crate::store::Record;
use crate::support::text::counted;
use crate::words::hints_taken;

/// A panel this tall, and this wide, lists the key moments under the chart.
pub const LIST_LINES: u16 = 18;
const LIST_WIDTH: u16 = 36;

pub fn lists_moments(panel: Rect) -> bool {
    panel.height >= LIST_LINES && panel.width >= LIST_WIDTH
}

pub fn draw_facts(
    canvas: &mut Canvas,
    mut area: Rect,
    app: &App,
    subject: &Record,
    review: &Review,
) {
    let (theme, names) = (canvas.theme, subject.names());
    if review.is_complete() && area.height >= 3 {
        let heading = if area.width >= 32 {
            "Moves that kept the best outcome"
        } else {
            "Kept the best outcome"
        };
        canvas.text(area, heading, theme.heading);
        for player in Disc::ALL {
            area = below(area, 1);
            let (kept, all) = review.accuracy(player);
            canvas.text(area, names[player.index()], theme.player(player).text);
            canvas.right_text(
                Rect { width: area.width.min(32), ..area },
                &format!(" {kept} of {all}"),
                theme.page,
            );
        }
        area = below(area, 1);
    }
    if let Some(tally) = app.review.head_to_head.filter(|tally| tally.games() > 0) {
        let [red, yellow] = tally.wins;
        let draws = if tally.draws > 0 {
            format!(", {}", counted(tally.draws, "draw"))
        } else {
            String::new()
        };
        let text = format!("Head to head: {} {red}, {} {yellow}{draws}", names[0], names[1]);
        area = canvas.paragraph(area, &text, theme.muted);
    }
    canvas.paragraph(area, &hints_taken(names, subject.hints).unwrap_or_default(), theme.muted);
}

/// The chart and the key moments. Returns the room that is left.
pub fn draw_panel(
    canvas: &mut Canvas,
    mut area: Rect,
    app: &App,
    subject: &Record,
    review: &Review,
    moments: &[Moment],
) -> Rect {
    let (theme, names) = (canvas.theme, subject.names());
    let has_list = lists_moments(area);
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
    let height = (area.height / 6 * 2)
        .clamp(if area.height >= 14 { 6 } else { 4 }, 16)
        .min(area.height.saturating_sub(1));
    let chart = Chart { review, moments, moves: subject.game.moves().len(), ply: app.review.ply };
    chart::draw(canvas, Rect { height, ..below(area, 1) }, &chart);
    let is_roomy = area.height >= 24;
    area = below(area, height + 1 + u16::from(area.height >= 19));
    if !has_list {
        return area;
    }

    canvas.text(area, "Key moments", theme.heading);
    area = below(area, 1);
    if !review.is_complete() {
        let text = if app.review.is_stalled {
            "The solver stopped.".into()
        } else {
            format!("Thinking{}", app.thinking_dots())
        };
        area = canvas.paragraph(area, &text, theme.muted);
    }
    for (moment, number) in moments.iter().zip(1..) {
        let ply = moment.judged.ply;
        let is_current = ply == app.review.ply;
        canvas.text(
            area,
            &number.to_string(),
            if is_current { theme.selected } else { theme.heading },
        );
        let text = moment.sentences(names, is_current && app.review.answered.contains(&ply));
        let style = if is_current { theme.page.bold() } else { theme.page };
        let rest = canvas.paragraph(after(area, 2), &text, style);
        area = below(area, area.height - rest.height + u16::from(is_roomy));
    }
    below(canvas.paragraph(area, &review.remark(names).unwrap_or_default(), theme.page), 1)
}

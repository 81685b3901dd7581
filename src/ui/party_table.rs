//! A party's table, with the notes on how it was made.

use ratatui::layout::Rect;

use super::areas::{below, left, line};
use super::canvas::{Canvas, fitting};
use crate::model::party::{Guest, Party, Presence};
use crate::support::display::line_count;
use crate::ui::list::List;
use crate::words::party as words;

pub const WIDTH: u16 = 38;
/// A narrower table has only the meetings played and the points.
const WIDTH_FOR_RESULTS: u16 = 34;

/// With the heading, a blank line and the notes.
pub fn lines_needed(party: &Party, columns: u16) -> u16 {
    let notes = line_count(&words::table_notes(party).join(" "), columns);
    1 + party.guests().len() as u16 + if notes > 0 { notes + 1 } else { 0 }
}

/// `marked` stand out, and stay in view. Rows that do not fit are counted instead.
pub fn draw(canvas: &mut Canvas, area: Rect, party: &Party, marked: &[Guest]) {
    let theme = canvas.theme;
    let area = left(area, WIDTH);
    let has_results = area.width >= WIDTH_FOR_RESULTS;
    let figures = |[played, won, drawn, lost, points]: [String; 5]| {
        if has_results {
            format!(" {played:>6}{won:>3}{drawn:>3}{lost:>3}{points:>7}")
        } else {
            format!(" {played:>6}{points:>7}")
        }
    };
    canvas.right_text(
        line(area, 0),
        &figures(["Played", "W", "D", "L", "Points"].map(String::from)),
        theme.muted,
    );

    let table = party.table();
    let room = usize::from(area.height.saturating_sub(1));
    let shown = if table.len() > room { room.saturating_sub(1) } else { table.len() };
    let first_marked = table.iter().position(|row| marked.contains(&row.guest)).unwrap_or(0);
    let list =
        List { count: table.len(), chosen: if first_marked < shown { 0 } else { first_marked } };
    let mut rest = below(area, 1);
    for row in &table[list.in_view(shown)] {
        let style = if party.presence(row.guest) != Presence::Here {
            theme.muted
        } else if marked.contains(&row.guest) {
            theme.heading
        } else {
            theme.page
        };
        let [played, won, drawn, lost] =
            [row.played(), row.wins, row.draws, row.losses].map(|it| it.to_string());
        let points =
            if row.place.is_some() { words::points(row.half_points()) } else { "-".into() };
        let text = figures([played, won, drawn, lost, points]);
        let text = format!(" {}", text.trim_start());
        let place = row.place.map_or("-".into(), |place| place.to_string());
        let name = format!("{place:>2} {}", party.guests()[row.guest]);
        canvas.name_and_figures(line(rest, 0), &name, &text, style);
        rest = below(rest, 1);
    }
    if shown < table.len() {
        canvas.text(rest, &format!("   and {} more", table.len() - shown), theme.muted);
    } else if rest.height > 1 {
        let notes = below(rest, 1);
        canvas.paragraph(
            notes,
            &fitting(&words::table_notes(party), notes.width, notes.height),
            theme.muted,
        );
    }
}

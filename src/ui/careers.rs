//! The table of people.

use ratatui::layout::Rect;

use super::areas::{before, below, first_in_view, line};
use super::canvas::Canvas;
use super::words::standings as words;
use crate::model::{Career, Player};
use crate::support::display::width;

/// A narrower table leaves out the games played and the matches won.
const WIDTH_FOR_ALL: u16 = 56;

/// The chosen player stays in view. Returns the room that is left below.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    careers: &[Career],
    chosen: Option<&Player>,
    max_rows: u16,
) -> Rect {
    let theme = canvas.theme;
    let columns = words::CareerColumns::fitting(careers, area.width >= WIDTH_FOR_ALL);
    let shown = careers.len().min(max_rows.max(1).into());
    let place =
        careers.iter().position(|career| chosen.is_some_and(|player| player.is(&career.player)));
    let first = first_in_view(place.unwrap_or(0), careers.len(), shown);

    let heading = columns.heading();
    let title = if shown < careers.len() {
        format!("{shown} of {}", careers.len())
    } else {
        "Player".into()
    };
    let mut rows = vec![(title, heading, theme.muted)];
    for (index, career) in careers.iter().enumerate().skip(first).take(shown) {
        let style = if Some(index) == place { theme.panel.bold() } else { theme.page };
        rows.push((career.player.to_string(), columns.figures(career), style));
    }
    let count = rows.len() as u16;
    for ((name, figures, style), index) in rows.into_iter().zip(0..) {
        let row = line(area, index);
        canvas.fill(row, style);
        canvas.text(before(row, width(&figures)), &name, style);
        canvas.right_text(row, &figures, style);
    }
    below(area, count)
}

//! The table of people.

use ratatui::layout::Rect;

use super::areas::{below, line, top};
use super::canvas::Canvas;
use crate::model::{Career, Player};
use crate::ui::list::List;
use crate::words::standings as words;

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
    let title = if shown < careers.len() {
        format!("{shown} of {}", careers.len())
    } else {
        "Player".into()
    };
    canvas.fill(line(area, 0), theme.muted);
    canvas.name_and_figures(line(area, 0), &title, &columns.heading(), theme.muted);
    let list = List { count: careers.len(), chosen: place.unwrap_or(0) };
    for (row, index) in list.rows(top(below(area, 1), shown as u16)) {
        let career = &careers[index];
        let style = if Some(index) == place { theme.panel.bold() } else { theme.page };
        canvas.fill(row, style);
        canvas.name_and_figures(row, career.player.label(), &columns.figures(career), style);
    }
    below(area, 1 + shown as u16)
}

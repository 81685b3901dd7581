//! The Checkerboard tab.

use ratatui::layout::Rect;

use super::canvas::{Canvas, after, below, centered, line, wrap};
use super::chrome::Status;
use crate::app::Workshop;

const PANEL_WIDTH: u16 = 26;
const PANEL_LINES: u16 = 4;

/// The board's box, and the room for the gallery and the steps: beside it, below it, or none.
fn split(body: Rect) -> (Rect, Rect) {
    if body.width >= 100 {
        let panel =
            Rect { x: body.x + 1, y: body.y + 1, width: PANEL_WIDTH - 2, height: body.height - 1 };
        return (after(body, PANEL_WIDTH), panel);
    }
    let lines = if body.height >= 18 { PANEL_LINES } else { 1 };
    let height = body.height - lines;
    (Rect { height, ..body }, centered(below(body, height), body.width - 2, lines))
}

pub fn canvas_area(body: Rect) -> Rect {
    let (outline, _) = split(body);
    centered(outline, outline.width - 4, outline.height - 2)
}

pub fn draw(canvas: &mut Canvas, body: Rect, workshop: &Workshop) -> Status {
    let theme = canvas.theme;
    let (outline, panel) = split(body);
    let name = workshop.gallery[workshop.design.pattern].name;
    canvas.border(outline, theme.muted);
    let title = format!(" {name}{} ", if workshop.is_edited() { ", edited" } else { "" });
    canvas.text(after(Rect { width: outline.width - 1, ..outline }, 2), &title, theme.heading);
    let (rows, columns) = draw_cells(canvas, canvas_area(body), workshop);

    if panel.x < outline.x {
        let rest = draw_gallery_list(canvas, panel, workshop);
        canvas.text(below(rest, 1), "Steps", theme.heading);
        draw_step_list(canvas, below(rest, 2), &steps(workshop));
    } else {
        draw_summary(canvas, panel, workshop);
    }

    let board = &workshop.board;
    let in_view = |noun, first: usize, shown: usize, all| {
        (shown < all).then(|| format!("{noun} {}-{}", first + 1, first + shown))
    };
    let parts = [
        in_view("rows", workshop.scroll.0, rows, board.rows()),
        in_view("columns", workshop.scroll.1, columns, board.columns()),
    ];
    let mut text = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    if body.width < 60 {
        text = text.replace("columns", "cols");
    } else if !text.is_empty() {
        text = format!("Showing {text}. The arrows scroll.");
    }
    let size = format!("{} x {}", board.rows(), board.columns());
    Status { badge: Some((size, theme.selected)), text, extra_lines: 0, keeps_badge: true }
}

/// Draws the cells in view, and returns how many rows and columns that is.
fn draw_cells(canvas: &mut Canvas, room: Rect, workshop: &Workshop) -> (usize, usize) {
    let cell_width = workshop.cell_width();
    let (rows, columns) = workshop.cells_in(room.height.into(), room.width.into());
    let area = centered(room, (columns * cell_width - 1) as u16, rows as u16);
    for row in 0..rows {
        for column in 0..columns {
            let symbol =
                workshop.board.element(workshop.scroll.0 + row, workshop.scroll.1 + column);
            if let Some(index) =
                workshop.symbols.iter().position(|known| Some(known.as_str()) == symbol)
            {
                let place = after(line(area, row as u16), (column * cell_width) as u16);
                canvas.text(place, &workshop.symbols[index], canvas.theme.symbol(index));
            }
        }
    }
    (rows, columns)
}

/// The recipe in words, with repeated steps counted.
fn steps(workshop: &Workshop) -> Vec<String> {
    let recipe = &workshop.design.recipe;
    let runs = recipe.steps.chunk_by(|a, b| a == b).map(|run| match run.len() {
        1 => run[0].to_string(),
        times => format!("{} x{times}", run[0]),
    });
    [format!("{} at {}", recipe.symbol, recipe.side)].into_iter().chain(runs).collect()
}

fn draw_gallery_list(canvas: &mut Canvas, panel: Rect, workshop: &Workshop) -> Rect {
    let theme = canvas.theme;
    canvas.text(panel, "Gallery", theme.heading);
    let current = workshop.design.pattern;
    let shown = workshop.gallery.len().min(usize::from(panel.height) / 2);
    let first = (current + 1).saturating_sub(shown);
    for ((index, pattern), row) in
        workshop.gallery.iter().enumerate().skip(first).take(shown).zip(1..)
    {
        let style = if index == current { theme.selected } else { theme.page };
        canvas.fill(line(panel, row), style);
        canvas.text(after(line(panel, row), 1), pattern.name, style);
    }
    below(panel, shown as u16 + 1)
}

fn draw_step_list(canvas: &mut Canvas, area: Rect, steps: &[String]) {
    let first = steps.len().saturating_sub(area.height.into());
    for ((index, step), row) in steps.iter().enumerate().skip(first).zip(0..) {
        let rest = canvas.text(line(area, row), &format!("{:>2} ", index + 1), canvas.theme.muted);
        canvas.text(rest, step, canvas.theme.page);
    }
}

fn draw_summary(canvas: &mut Canvas, mut panel: Rect, workshop: &Workshop) {
    const LABEL_WIDTH: u16 = 9;
    let theme = canvas.theme;
    if panel.height > 1 {
        let (current, gallery) = (workshop.design.pattern, &workshop.gallery);
        canvas.text(panel, "Gallery", theme.heading);
        let mut room = after(line(panel, 0), LABEL_WIDTH);
        room =
            canvas.text(room, &format!(" {} of {} ", current + 1, gallery.len()), theme.selected);
        let next = gallery[(current + 1) % gallery.len()].name;
        canvas.text(room, &format!("  next: {next}"), theme.muted);
        canvas.text(below(panel, 1), "Steps", theme.heading);
        panel = after(below(panel, 1), LABEL_WIDTH);
    }
    // The latest steps matter most, so the earliest give way.
    let steps = steps(workshop);
    let room = usize::from(panel.width) * usize::from(panel.height);
    let text_from =
        |first: usize| if first == 0 { "" } else { "... " }.to_owned() + &steps[first..].join(", ");
    let fits = |text: &String| wrap(text, panel.width).len() <= panel.height.into();
    let text = (steps.len().saturating_sub(room / 8)..steps.len()).map(text_from).find(fits);
    canvas.paragraph(panel, &text.unwrap_or_else(|| text_from(steps.len() - 1)), theme.page);
}

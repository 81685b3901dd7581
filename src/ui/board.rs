//! The board: frame, discs, column numbers, and the outcome of each column.

use connect4::rules::variant::{Move, Square};
use ratatui::layout::Rect;

use super::canvas::{Canvas, below, line};
use super::discs::{self, Piece};
use super::geometry::BoardGeometry;
use super::scene::Scene;
use super::words::outcome_parts;
use crate::app::Target;
use crate::coach::Evaluation;

pub fn draw(canvas: &mut Canvas, geometry: BoardGeometry, mut scene: Scene) {
    let (theme, rules) = (canvas.theme, geometry.rules);
    draw_frame(canvas, geometry, scene.has_row_numbers);
    for square in rules.squares().iter() {
        discs::draw(canvas, geometry.square(square), *scene.piece(square));
    }
    if let Some((column, player)) =
        scene.hovering.filter(|_| scene.outcomes.is_none() && !geometry.above().is_empty())
    {
        discs::draw(canvas, geometry.hover(column), Piece::Hovering(player));
    }
    for column in 0..rules.columns() {
        let (place, digit) = (
            Rect { y: geometry.stand().y, height: 1, ..geometry.hover(column) },
            Move::drop(column),
        );
        let is_popped = |step: &Move| step.is_pop() && step.column() == column;
        let [left, right] =
            if scene.suggested.iter().any(is_popped) { ["v", "v"] } else { [">", "<"] };
        if scene.suggested.iter().any(|step| step.column() == column) {
            canvas.centered_text(place, &format!("{left}{digit}{right}"), theme.heading.reversed());
        } else if let Some((_, player)) = scene.hovering.filter(|_| scene.poppable == Some(column))
        {
            canvas.centered_text(
                place,
                if place.width >= 5 { " pop " } else { "pop" },
                theme.player(player).badge,
            );
        } else {
            canvas.centered_text(
                place,
                &format!(" {digit} "),
                if theme.is_painted() { theme.stand } else { theme.page },
            );
        }
    }
    draw_outcomes(canvas, geometry, &scene);
}

/// Lets the mouse aim and drop, and pop where the stand says so.
pub fn offer_moves(canvas: &mut Canvas, geometry: BoardGeometry) {
    for column in 0..geometry.rules.columns() {
        let strip = Rect { height: geometry.area.height, ..geometry.hover(column) };
        canvas.offer(strip, Target::Move(Move::drop(column)));
        if geometry.rules.pop_out() {
            canvas.offer(line(strip, strip.height - 1), Target::Move(Move::pop(column)));
        }
    }
}

fn draw_frame(canvas: &mut Canvas, geometry: BoardGeometry, has_row_numbers: bool) {
    let theme = canvas.theme;
    let (frame, stand) = (geometry.frame(), geometry.stand());
    let mut on_edge = theme.page.bold();
    if theme.is_painted() {
        canvas.fill(frame, theme.page.bg(theme.frame));
        canvas.fill(
            Rect { x: stand.x.saturating_sub(1), width: stand.width + 2, ..stand },
            theme.stand,
        );
        on_edge = theme.stand.bg(theme.frame).bold();
    } else {
        let edge = theme.page.fg(theme.frame);
        for y in frame.top()..frame.bottom() {
            for x in [frame.left(), frame.right() - 1] {
                canvas.put(x, y, theme.glyph('║', '|'), edge);
            }
        }
        let base = theme.glyph("═", "=").repeat(usize::from(stand.width) - 2);
        let [left, right] = theme.glyph(["╚", "╝"], ["+", "+"]);
        canvas.text(stand, &[left, &base, right].concat(), edge);
    }
    for square in (0..geometry.rules.rows())
        .filter(|_| has_row_numbers)
        .filter_map(|height| Square::new(0, height))
    {
        let (place, number) = (geometry.square(square), square.height() as u8 + 1);
        let y =
            place.y + if theme.is_painted() { place.height / 2 } else { (place.height - 1) / 2 };
        canvas.put(frame.left(), y, char::from(b'0' + number), on_edge);
        canvas.put(frame.right() - 1, y, if number % 2 == 1 { 'o' } else { 'e' }, on_edge);
    }
}

/// Those of the drops stand above the board, and those of the pops in the stand.
fn draw_outcomes(canvas: &mut Canvas, geometry: BoardGeometry, scene: &Scene) {
    let theme = canvas.theme;
    let Some((mover, moves, scores)) = &scene.outcomes else { return };
    for &step in moves {
        let mut area = geometry.hover(step.column());
        if step.is_pop() {
            area = Rect { y: geometry.stand().y, height: 1, ..area };
        }
        let last_line = line(area, area.height.saturating_sub(1));
        let Some(evaluation) = scores.get(step) else {
            canvas.centered_text(last_line, canvas.stage.shared.thinking_dots(), theme.muted);
            continue;
        };
        let style = match evaluation {
            Evaluation::Win(_) => theme.player(*mover).badge,
            Evaluation::Loss(_) => theme.muted,
            Evaluation::Draw | Evaluation::Open { .. } => theme.heading,
        };
        // In five columns, neighbours would run together.
        let (letter, verb, count) = outcome_parts(evaluation, area.width == 5);
        if area.height <= 1 || area.width < 5 {
            let count = count.map(|count| count.to_string()).unwrap_or_default();
            canvas.centered_text(last_line, &format!("{letter}{count}"), style);
        } else {
            let gap = |count| if area.width == 5 && count > 9 { "" } else { " " };
            canvas.fill(
                Rect { x: area.x + 1, width: area.width - 2, ..below(area, area.height - 2) },
                style,
            );
            canvas.centered_text(line(area, area.height - 2), verb, style);
            canvas.centered_text(
                last_line,
                &count.map(|count| format!("in{}{count}", gap(count))).unwrap_or_default(),
                style,
            );
        }
    }
}

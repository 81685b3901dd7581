//! The board: frame, discs, column numbers, and the outcome of each column.

use connect4::rules::{Disc, Move, Square};
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

use super::areas::{after, below, last_line, left};
use super::canvas::Canvas;
use super::discs::{self, SquareLook};
use super::geometry::BoardGeometry;
use super::scene::{Outcomes, RowLabels, Scene};
use crate::app::Target;
use crate::coach::Evaluation;
use crate::ui::discs::Crossing;
use crate::words::{self, OutcomeParts};

/// The columns of the smallest square that has room for a word.
const WORD_COLUMNS: u16 = 5;

pub fn draw(canvas: &mut Canvas, geometry: BoardGeometry, scene: &Scene) {
    draw_frame(canvas, geometry);
    if scene.row_labels != RowLabels::None {
        draw_row_labels(canvas, geometry, scene.row_labels);
    }
    for square in geometry.rules.squares().iter() {
        let crossings: Vec<_> = scene
            .strokes_on(square)
            .into_iter()
            .map(|stroke| Crossing { stroke, square })
            .collect();
        discs::draw(canvas, geometry.square(square), scene[square], &crossings);
    }
    for column in 0..geometry.rules.columns() {
        let mut outcomes = scene.outcomes.iter().flat_map(|outcomes| &outcomes.moves);
        if outcomes.all(|&(step, _)| step != Move::pop(column)) {
            draw_foot(canvas, geometry.foot(column), column, scene);
        }
    }
    if let Some(outcomes) = &scene.outcomes {
        draw_outcomes(canvas, geometry, outcomes);
    } else if let Some(hover) = scene.hover
        && !geometry.above().is_empty()
    {
        discs::draw(canvas, geometry.hover(hover.column), SquareLook::Hovering(hover.player), &[]);
    }
    canvas.claim(geometry.frame().union(geometry.stand()), "the board");
}

/// Lets the mouse aim and drop, and pop where the stand says so.
pub fn offer_moves(canvas: &mut Canvas, geometry: BoardGeometry) {
    for column in 0..geometry.rules.columns() {
        canvas.offer(geometry.strip(column), Target::Move(Move::drop(column)));
        if geometry.rules.pop_out() {
            canvas.offer(geometry.foot(column), Target::Move(Move::pop(column)));
        }
    }
}

fn draw_frame(canvas: &mut Canvas, geometry: BoardGeometry) {
    let theme = canvas.theme;
    let frame = geometry.frame();
    let stand = geometry.stand();
    if theme.is_painted() {
        canvas.fill(frame, theme.page.bg(theme.frame));
        canvas.fill(stand.outer(Margin::new(1, 0)), theme.stand);
        return;
    }
    let style = theme.page.fg(theme.frame);
    let side = theme.glyph('║', '|');
    canvas.tile(left(frame, 1), side, style);
    canvas.tile(after(frame, frame.width - 1), side, style);
    canvas.tile(stand, theme.glyph('═', '='), style);
    canvas.tile(left(stand, 1), theme.glyph('╚', '+'), style);
    canvas.tile(after(stand, stand.width - 1), theme.glyph('╝', '+'), style);
}

/// On the frame: each row's number to the left, and whether it is odd or even to the right.
fn draw_row_labels(canvas: &mut Canvas, geometry: BoardGeometry, labels: RowLabels) {
    let theme = canvas.theme;
    let frame = geometry.frame();
    let style = if theme.is_painted() { theme.stand.bg(theme.frame) } else { theme.page }.bold();
    for (height, digit) in (0..geometry.rules.rows()).zip('1'..) {
        let Some(square) = Square::new(0, height) else { continue };
        let y = discs::writing_line(theme, geometry.square(square)).y;
        let parity = if height.is_multiple_of(2) { 'o' } else { 'e' };
        canvas.put((frame.left(), y), digit, style);
        if labels == RowLabels::NumbersAndParity {
            canvas.put((frame.right() - 1, y), parity, style);
        }
    }
}

/// The column's number, or what can be done there.
fn draw_foot(canvas: &mut Canvas, foot: Rect, column: usize, scene: &Scene) {
    let theme = canvas.theme;
    let digit = Move::drop(column);
    if scene.suggested.contains(&Move::pop(column)) {
        canvas.centered_text(foot, &format!("v{digit}v"), theme.heading.reversed());
    } else if scene.suggested.contains(&Move::drop(column)) {
        canvas.centered_text(foot, &format!(">{digit}<"), theme.heading.reversed());
    } else if let Some(hover) = scene.hover
        && hover.column == column
        && hover.can_pop
    {
        let word = if foot.width >= WORD_COLUMNS { " pop " } else { "pop" };
        canvas.centered_text(foot, word, theme.player(hover.player).badge);
    } else if let Some((popped, player)) = scene.last_pop
        && popped == column
    {
        let dot = theme.glyph("•", "o");
        canvas.centered_text(foot, &format!("{dot}{digit}{dot}"), theme.player(player).badge);
    } else {
        let style = if theme.is_painted() { theme.stand } else { theme.page };
        canvas.centered_text(foot, &format!(" {digit} "), style);
    }
}

/// Those of the drops stand above the board, and those of the pops in the stand.
fn draw_outcomes(canvas: &mut Canvas, geometry: BoardGeometry, outcomes: &Outcomes) {
    for &(step, evaluation) in &outcomes.moves {
        let column = step.column();
        let area = if step.is_pop() { geometry.foot(column) } else { geometry.hover(column) };
        match evaluation {
            Some(evaluation) => draw_outcome(canvas, area, evaluation, outcomes.mover),
            None => {
                let dots = words::thinking_dots(canvas.shared.thinking_frame());
                canvas.centered_text(last_line(area), dots, canvas.theme.muted);
            }
        }
    }
}

fn draw_outcome(canvas: &mut Canvas, area: Rect, evaluation: Evaluation, mover: Disc) {
    let style: Style = match evaluation {
        Evaluation::Win(_) => canvas.theme.player(mover).badge,
        Evaluation::Loss(_) => canvas.theme.muted,
        Evaluation::Draw | Evaluation::Open { .. } => canvas.theme.heading,
    };
    if !has_room_for_words(area) {
        return canvas.centered_text(last_line(area), &words::outcome_letters(evaluation), style);
    }
    let OutcomeParts { verb, short_verb, link, count, .. } = words::outcome_parts(evaluation);
    // In the narrowest squares, neighbours would run together.
    let is_tight = area.width == WORD_COLUMNS;
    let two_lines = below(area, area.height - 2);
    canvas.fill(two_lines.inner(Margin::new(1, 0)), style);
    canvas.centered_text(two_lines, if is_tight { short_verb } else { verb }, style);
    if let Some(count) = count {
        let mut text = format!("{link} {count}");
        if text.len() >= area.width.into() {
            text = count.to_string();
        }
        canvas.centered_text(last_line(area), &text, style);
    }
}

fn has_room_for_words(area: Rect) -> bool {
    area.height >= 2 && area.width >= WORD_COLUMNS
}

/// Whether any outcome is cut down to a letter, which then needs explaining.
pub fn shows_outcome_letters(geometry: BoardGeometry) -> bool {
    geometry.rules.pop_out() || !has_room_for_words(geometry.hover(0))
}

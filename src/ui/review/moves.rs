//! The moves of the line in view.

use ratatui::layout::Rect;

use crate::app::Target;
use crate::app::tabs::review::Study;
use crate::keymap::CommandName;
use crate::ui::areas::{after, below, line};
use crate::ui::canvas::Canvas;
use crate::ui::list::List;

/// The columns for one move.
const PITCH: u16 = 3;

/// A side line's moves are underlined, and a `+` marks a move that has others beside it.
pub fn draw(canvas: &mut Canvas, area: Rect, study: &Study) {
    if area.height < 2 {
        return;
    }
    draw_heading(canvas, area, study);
    let list = below(area, 1);
    let tree = &study.tree;
    let moves = tree.line();
    // An even number across keeps each player's moves under each other.
    let across = usize::from((list.width / PITCH / 2 * 2).max(2));
    let lines = usize::from(list.height);
    let cursor_row = tree.position().moves().len().saturating_sub(1) / across;
    let first_row =
        List { count: moves.len().div_ceil(across), chosen: cursor_row }.in_view(lines).start;

    let in_view = moves.iter().enumerate().skip(first_row * across).take(lines * across);
    for (index, &(node, step)) in in_view {
        let row = line(list, (index / across - first_row) as u16);
        let place = after(row, (index % across) as u16 * PITCH);
        let colours = canvas.theme.player(study.record.game.player_of(index));
        let style = if node == tree.cursor() {
            colours.badge
        } else if tree.is_recorded(node) {
            colours.text
        } else {
            colours.text.underlined()
        };
        let is_made_up = tree.is_recorded(node) && index < study.record.origin.made_up();
        let text = if is_made_up { "-".into() } else { step.to_string() };
        let rest = canvas.button(place, &format!("{text:>2}"), style, Target::Node(node));
        if tree.has_branches(node) {
            canvas.text(rest, "+", canvas.theme.muted);
        }
    }
}

fn draw_heading(canvas: &mut Canvas, area: Rect, study: &Study) {
    let side_lines = study.tree.side_lines();
    let heading = match side_lines.iter().position(|&end| end == study.tree.end_of_line()) {
        Some(index) => format!("Side line {} of {}", index + 1, side_lines.len()),
        None => study
            .tree
            .ply()
            .and_then(|ply| crate::words::review::move_time(&study.record, ply))
            .unwrap_or("Moves".into()),
    };
    let rest = canvas.text(area, &heading, canvas.theme.heading);
    if !side_lines.is_empty() {
        let text = format!("  {} next side line", canvas.context.key_for(CommandName::SideLine));
        canvas.button(rest, &text, canvas.theme.muted, Target::Command(CommandName::SideLine));
    }
}

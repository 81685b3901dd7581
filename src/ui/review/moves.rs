//! The moves of the line in view.

use ratatui::layout::Rect;

use crate::app::Target;
use crate::app::tabs::review::Study;
use crate::keymap::CommandName;
use crate::ui::canvas::{Canvas, after, line};

/// A side line's moves are underlined, and a `+` marks a move that has others beside it.
pub fn draw(canvas: &mut Canvas, area: Rect, study: &Study) {
    const PITCH: u16 = 3;

    let (theme, tree) = (canvas.theme, &study.tree);
    if area.height < 2 {
        return;
    }
    let (moves, ends) = (tree.line(), tree.side_lines());
    let side_line = moves.last().and_then(|(last, _)| ends.iter().position(|end| end == last));
    let rest = canvas.text(
        area,
        &side_line
            .map_or("Moves".into(), |index| format!("Side line {} of {}", index + 1, ends.len())),
        theme.heading,
    );
    if !ends.is_empty() {
        let key = canvas.stage.shared.keymap.say(CommandName::SideLine);
        canvas.button(
            rest,
            &format!("  {key} next side line"),
            theme.muted,
            Target::Command(CommandName::SideLine),
        );
    }

    // An even number across keeps each player's moves under each other.
    let (across, lines) =
        (usize::from((area.width / PITCH / 2 * 2).max(2)), usize::from(area.height - 1));
    let cursor_row = tree.position().moves().len().saturating_sub(1) / across;
    let first_row = cursor_row
        .saturating_sub(lines / 2)
        .min(moves.len().div_ceil(across).saturating_sub(lines));
    for (index, &(node, step)) in
        moves.iter().enumerate().skip(first_row * across).take(lines * across)
    {
        let place = after(
            line(area, (index / across - first_row + 1) as u16),
            (index % across) as u16 * PITCH,
        );
        let colours = theme.player(study.record.game.player_of(index));
        let style = match tree.is_recorded(node) {
            _ if node == tree.cursor() => colours.badge,
            true => colours.text,
            false => colours.text.underlined(),
        };
        let text = if index < study.record.origin.unknown() && tree.is_recorded(node) {
            "?".into()
        } else {
            step.to_string()
        };
        let rest = canvas.button(place, &format!("{text:>2}"), style, Target::Node(node));
        canvas.text(rest, if tree.has_branches(node) { "+" } else { "" }, theme.muted);
    }
}

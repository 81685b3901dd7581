//! Under the cards: the moves and the match's results.

use connect4::rules::Disc;
use ratatui::layout::Rect;

use crate::ui::areas::{after, below, centered};
use crate::ui::canvas::Canvas;

/// Narrower cards leave the moves out, and show the results only in a match that has a target.
const WIDE: u16 = 20;
/// A number and two moves.
const MOVE_LIST_WIDTH: u16 = 13;

/// The moves stand on Red's side, and the results on Yellow's.
pub fn draw(canvas: &mut Canvas, area: Rect, side: Disc) {
    let state = canvas.shared.state();
    if area.height < 2 {
        return;
    }
    match side {
        Disc::Red if area.width >= WIDE && state.round().move_count() > 0 => {
            draw_moves(canvas, area)
        }
        Disc::Yellow if area.width >= WIDE || state.terms().best_of.is_some() => {
            draw_results(canvas, area, &state.tally().results);
        }
        Disc::Red | Disc::Yellow => {}
    }
}

/// The latest that fit, two a line. Those in a made-up order are left out.
fn draw_moves(canvas: &mut Canvas, area: Rect) {
    let theme = canvas.theme;
    let round = canvas.shared.state().round();
    let made_up = round.origin().made_up();
    let list = centered(below(area, 1), MOVE_LIST_WIDTH, area.height);
    let turns = round.move_count().div_ceil(2);
    let first_turn = turns.saturating_sub(list.height.into()).max(made_up / 2);
    canvas.centered_text(area, "Moves", theme.heading);
    for (row, turn) in list.rows().zip(first_turn..turns) {
        let mut rest = canvas.text(row, &format!("{:>3}.", 2 * turn + 1), theme.muted);
        for index in [2 * turn, 2 * turn + 1] {
            let step = match round.game.moves().get(index) {
                Some(step) if index >= made_up => step.to_string(),
                _ => String::new(),
            };
            let style = theme.player(round.game.player_of(index)).text.bold();
            rest = canvas.text(rest, &format!("{step:>4}"), style);
        }
    }
}

fn draw_results(canvas: &mut Canvas, area: Rect, results: &[Option<Disc>]) {
    if results.is_empty() {
        return;
    }
    canvas.centered_text(area, "Results", canvas.theme.heading);
    let list = below(area, 1);
    let across = usize::from(list.width / 2).max(1);
    let latest = last(results, across * usize::from(list.height));
    for (row, results) in list.rows().zip(latest.chunks(across)) {
        draw_strip(canvas, row, results);
    }
}

/// One sign a game, the oldest first, in the middle of a line.
pub fn draw_strip(canvas: &mut Canvas, area: Rect, results: &[Option<Disc>]) {
    let theme = canvas.theme;
    let has_dots = theme.is_painted() && !theme.is_ascii() && !theme.letters;
    let results = last(results, area.width.div_ceil(2).into());
    let mut room = centered(area, (2 * results.len() as u16).saturating_sub(1), 1);
    for &winner in results {
        let (sign, style) = match winner {
            Some(winner) if has_dots => ('●', theme.player(winner).text),
            Some(winner) => (winner.to_char(), theme.player(winner).text),
            None => ('=', theme.muted),
        };
        room = after(canvas.text(room, &sign.to_string(), style), 1);
    }
}

fn last<T>(items: &[T], count: usize) -> &[T] {
    &items[items.len().saturating_sub(count)..]
}

//! Under the cards: the moves and the match's results.

use connect4::rules::Disc;
use ratatui::layout::Rect;

use crate::model::Tally;
use crate::ui::canvas::{Canvas, after, below, centered, line};

/// Narrower cards leave the moves out, and show the results only in a match that has a target.
const WIDE: u16 = 20;

/// The moves stand on Red's side, and the results on Yellow's.
pub fn draw(canvas: &mut Canvas, area: Rect, side: Disc) {
    let state = &canvas.stage.shared.state;
    match side {
        _ if area.height < 2 => {}
        Disc::Red if area.width >= WIDE && !state.round.game.moves().is_empty() => {
            draw_moves(canvas, area)
        }
        Disc::Yellow if area.width >= WIDE || state.terms.best_of.is_some() => {
            draw_results(canvas, area, &state.tally())
        }
        Disc::Red | Disc::Yellow => {}
    }
}

fn draw_moves(canvas: &mut Canvas, area: Rect) {
    let (theme, round) = (canvas.theme, &canvas.stage.shared.state.round);
    canvas.centered_text(area, "Moves", theme.heading);
    let (list, known_from) = (centered(below(area, 1), 13, area.height), round.origin.unknown());
    let turns = round.game.moves().len().div_ceil(2);
    for (turn, row) in
        ((known_from / 2).max(turns.saturating_sub(list.height.into()))..turns).zip(0..)
    {
        let mut rest = canvas.text(line(list, row), &format!("{:>3}.", 2 * turn + 1), theme.muted);
        for index in [2 * turn, 2 * turn + 1] {
            let step = round
                .game
                .moves()
                .get(index)
                .filter(|_| index >= known_from)
                .map(ToString::to_string);
            let style = theme.player(round.game.player_of(index)).text;
            rest = canvas.text(rest, &format!("{:>4}", step.unwrap_or_default()), style.bold());
        }
    }
}

fn draw_results(canvas: &mut Canvas, area: Rect, tally: &Tally) {
    if tally.results.is_empty() {
        return;
    }
    canvas.centered_text(area, "Results", canvas.theme.heading);
    let (across, lines) = (usize::from(area.width / 2).max(1), usize::from(area.height - 1));
    let latest = &tally.results[tally.results.len().saturating_sub(across * lines)..];
    for (results, row) in latest.chunks(across).zip(1..) {
        draw_strip(canvas, line(area, row), results);
    }
}

/// One sign a game, the oldest first, in the middle of a line.
pub fn draw_strip(canvas: &mut Canvas, area: Rect, results: &[Option<usize>]) {
    let theme = canvas.theme;
    let results = &results[results.len().saturating_sub(usize::from(area.width + 1) / 2)..];
    let mut room = centered(area, (2 * results.len() as u16).saturating_sub(1), 1);
    for winner in results.iter().map(|winner| winner.map(|side| Disc::ALL[side])) {
        let (sign, style) = match winner {
            Some(winner) if theme.is_painted() && !theme.is_ascii() && !theme.letters => {
                ('●', theme.player(winner).text)
            }
            Some(winner) => (winner.to_char(), theme.player(winner).text),
            None => ('=', theme.muted),
        };
        room = after(canvas.text(room, &sign.to_string(), style), 1);
    }
}

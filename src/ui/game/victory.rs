//! The banner that names a game's winner, and the screen of a match's.

use ratatui::layout::Rect;

use super::panels::draw_strip;
use crate::app::Target;
use crate::app::tabs::game::GameTab;
use crate::keymap::CommandName;
use crate::support::display::{width, wrap};
use crate::ui::canvas::{Canvas, after, below, centered, line};
use crate::ui::geometry::BoardGeometry;
use crate::ui::{dialog, lettering, words};

pub fn draw(canvas: &mut Canvas, body: Rect, geometry: BoardGeometry, tab: &GameTab) {
    let (theme, shared) = (canvas.theme, canvas.stage.shared);
    let round = &shared.state.round;
    let Some(ending) = round.ending().filter(|_| tab.picture(shared.now).falling.is_empty()) else {
        return;
    };
    let style = ending.winner().map_or(theme.selected, |winner| theme.player(winner).badge);
    let text = words::result(Some(ending), round.names())
        + if ending.winner().is_some() { "!" } else { "" };
    let above = geometry.above();
    let lines = if above.height >= 4 { 3 } else { 1 };
    let banner = centered(
        Rect { height: above.height.saturating_sub(1).max(1), ..above },
        above.width.min(width(&text) + 8 * lines + 8),
        lines,
    );
    canvas.fill(banner, style);
    canvas.centered_text(line(banner, lines / 2), &text, style);
    if tab.is_still() && !tab.hides_result {
        draw_match_result(canvas, body);
    }
}

fn draw_match_result(canvas: &mut Canvas, body: Rect) {
    const WIDTH: u16 = 38;

    let (theme, shared) = (canvas.theme, canvas.stage.shared);
    let (state, tally) = (&shared.state, shared.state.tally());
    let Some(winner) = state.winner() else { return };
    let (colours, [won, lost]) =
        (theme.player(winner), [winner, winner.other()].map(|player| tally.wins[player.index()]));
    let headline = format!("{} wins the match", state.round.names()[winner.index()]);
    let headline_lines = wrap(&headline, dialog::inner_width(body, WIDTH)).len() as u16;
    let large =
        lettering::large(&format!("{won}:{lost}"), true, theme).filter(|_| body.height >= 16);
    let gap = u16::from(large.is_some());
    let inside =
        dialog::open(canvas, body, "Match", WIDTH, headline_lines + 3 + 7 * gap + (1 - gap));

    canvas.fill(Rect { height: headline_lines, ..below(inside, gap) }, colours.badge);
    let mut rest =
        below(canvas.centered_paragraph(below(inside, gap), &headline, colours.badge), gap);
    for row in large.iter().flatten() {
        canvas.centered_text(rest, row, colours.text);
        rest = below(rest, 1);
    }
    let draws = words::and_draws(tally.draws);
    let loser = state.round.names()[winner.other().index()];
    canvas.centered_text(rest, &format!("{won}-{lost} against {loser}{draws}"), theme.page);
    draw_strip(canvas, line(rest, 1), &tally.results);

    let buttons = [(CommandName::Next, "rematch"), (CommandName::Cancel, "board")]
        .map(|(name, word)| (name, format!("[{} {word}]", shared.keymap.say(name))));
    let mut room = centered(
        line(inside, inside.height - 1),
        buttons.iter().map(|(_, text)| width(text) + 1).sum(),
        1,
    );
    for (name, text) in buttons {
        room = after(canvas.button(room, &text, theme.heading, Target::Command(name)), 2);
    }
}

//! The winner's flag, in the room that is left on both sides of the board.

use connect4::checkerboard::{Recipe, Step};
use connect4::rules::Disc;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;

use super::cells::Tiles;
use crate::app::tabs::checkerboard::widest_symbol;
use crate::model::{Name, StyledPattern};
use crate::ui::Colours;
use crate::ui::areas::{after, left, top};
use crate::ui::canvas::Canvas;

/// A narrower side stays empty.
const LEAST_WIDTH: u16 = 10;
/// A tile is a line taller for every so many of the page.
const LINES_A_TILE_LINE: u16 = 18;

/// It comes last, and keeps clear of all that is there. `unrolled` is `None` once all of it is.
pub fn draw(canvas: &mut Canvas, body: Rect, board: Rect, unrolled: Option<f32>) {
    let Some((colour, owner)) = winner(canvas) else { return };
    let share = unrolled.unwrap_or(1.0);
    let flag = owner.and_then(|owner| canvas.shared.flag_of(&owner));
    let views = flag.and_then(|StyledPattern { pattern, .. }| {
        pattern.recipe.view().ok().zip(so_far(&pattern.recipe, share).view().ok())
    });
    let tiles = views
        .as_ref()
        .zip(flag)
        .map(|((whole, _), flag)| Tiles::of(whole, flag.palette, canvas.theme));
    let lines = (body.height / LINES_A_TILE_LINE).max(1);
    let columns = (2 * lines).max(views.as_ref().map_or(0, |(whole, _)| widest_symbol(whole)));
    // It is down after half of the time, so that the later steps are seen below the cards too.
    let shown = top(body, (f32::from(body.height) * 2.0 * share) as u16);
    for side in [
        left(shown, (board.x - body.x).saturating_sub(1)),
        after(shown, board.right() - body.x + 1),
    ] {
        if side.width < LEAST_WIDTH {
            continue;
        }
        let taken = canvas
            .used_part(Rect { height: body.height, ..side })
            .map(|used| used.outer(Margin::new(1, 1)));
        for Position { x, y } in
            Rect::new(0, 0, side.width / columns, side.height / lines).positions()
        {
            // The odd columns are left over beside the board.
            let start = if side.x == body.x { side.x } else { side.x + side.width % columns };
            let tile = Rect::new(start + x * columns, side.y + y * lines, columns, lines);
            if taken.is_some_and(|taken| taken.intersects(tile)) {
                continue;
            }
            match (&tiles, &views) {
                (Some(tiles), Some((_, view))) => {
                    let symbol = view
                        .symbol_at(usize::from(y) % view.rows(), usize::from(x) % view.columns());
                    tiles.draw(canvas, tile, symbol.unwrap_or_default());
                }
                _ => draw_plain(canvas, tile, colour, (x + y) % 2 == 0),
            }
        }
    }
}

/// Their colour, and their name if they are at this keyboard. A party's winner comes before that of its last game.
fn winner(canvas: &Canvas) -> Option<(Disc, Option<Name>)> {
    let shared = canvas.shared;
    let round = shared.state().round();
    if shared.flags.is_none() || !shared.shows_flags || !round.is_scored() {
        return None;
    }
    let colour = round.ending()?.winner()?;
    if let Some(party) = shared.play.session().party().map(|in_play| in_play.party())
        && party.is_complete()
    {
        let [leader] = party.leaders()[..] else { return None };
        let winner = &party.guests()[leader];
        let seat = Disc::ALL.into_iter().find(|&it| shared.state().players()[it].is(winner));
        return Some((seat.unwrap_or(colour), winner.person().cloned()));
    }
    Some((colour, shared.person_here(colour)))
}

/// Its first steps, with every shift that is still to come: cells are then only added, and nothing flashes.
fn so_far(recipe: &Recipe, share: f32) -> Recipe {
    let (done, to_come) = recipe.steps.split_at((recipe.steps.len() as f32 * share) as usize);
    let shifts = to_come.iter().filter(|&step| *step == Step::ShiftDown);
    Recipe { steps: done.iter().chain(shifts).cloned().collect(), ..recipe.clone() }
}

fn draw_plain(canvas: &mut Canvas, tile: Rect, colour: Disc, is_bright: bool) {
    let theme = canvas.theme;
    let ink = theme.player(colour);
    if theme.look.colours != Colours::None && !theme.is_ascii() {
        canvas.fill(
            tile,
            Style::new().fg(ink.on_disc).bg(if is_bright { ink.disc } else { ink.ghost }),
        );
    } else if is_bright {
        canvas.tile(tile, theme.glyph('▒', ':'), ink.text);
    }
}

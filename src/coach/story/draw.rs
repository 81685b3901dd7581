//! How a drawn game came nearest to a win.

use connect4::rules::{ByColour, Disc, Game, Squares};

use super::finale::{EndingKind, Finale, WinningSquare};
use super::{Finish, boards_of};
use crate::coach::EndingFact::*;
use crate::coach::threat::{landing, winning_drops, winning_moves};
use crate::coach::{Claim, Figure};

/// A four that was overlooked is as near as it gets. Otherwise the winning squares are counted.
pub fn finale(game: &Game, made_up: usize) -> Finale {
    let mut finale = Finale::silent(game, Finish::Draw, EndingKind::Draw);
    let boards = boards_of(game);
    let could_win = |ply: usize| winning_moves(&boards[ply], game.player_of(ply));
    if let Some(ply) = (made_up..game.moves().len()).rfind(|&ply| could_win(ply).count() > 0) {
        let before = game.truncated(ply);
        let owner = before.turn();
        let first_win = winning_drops(&boards[ply], owner).first();
        finale.square = first_win.map(|it| WinningSquare::among(&boards, made_up, it, owner));
        finale.kind = EndingKind::MissedFour;
        finale.annotated.claims.push(Claim::ending(&before, MissedFour(could_win(ply).collect())));
        finale.annotated.figure = Figure::of_wins(&before, owner);
        return finale;
    }
    if made_up == game.moves().len() {
        finale.kind = EndingKind::UnknownOrder;
        return finale;
    }
    let mut ever = ByColour::both(Squares::NONE);
    let mut latest = ByColour::both(None);
    for (ply, board) in boards.iter().enumerate().skip(made_up) {
        for player in Disc::ALL {
            ever[player] |= board.threats(player);
            if let Some(square) = board.threats(player).first() {
                latest[player] = Some((ply, square));
            }
        }
    }
    let nearness = |player: Disc| (ever[player].len(), latest[player]);
    let owner = if nearness(Disc::Red) > nearness(Disc::Yellow) { Disc::Red } else { Disc::Yellow };
    if made_up == 0 {
        let fact = CameNearest(owner, ever[owner].len(), ever[owner.other()].len());
        finale.annotated.claims.push(Claim::ending(game, fact));
    }
    let Some((ply, square)) = latest[owner] else { return finale };
    let before = game.truncated(ply);
    let is_taken =
        game.moves().get(ply).is_some_and(|&it| landing(&boards[ply], it) == Some(square));
    let stop = if is_taken { Blocked(square) } else { CameToNothing(owner, square) };
    finale.annotated.claims.push(Claim::ending(&before, stop));
    finale.square = Some(WinningSquare::among(&boards, made_up, square, owner));
    // Where discs never move, the last board shows the same, and is the one that is remembered.
    if game.rules().pop_out() {
        finale.annotated.figure = Figure::plain(&before);
    }
    finale.annotated.figure.mark_winning_square(square, owner);
    finale
}

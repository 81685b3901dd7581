//! Threats: the empty squares that would complete a line.

use connect4::rules::variant::{Board, Game, Move, Square};
use connect4::rules::{Disc, Outcome};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threat {
    pub square: Square,
    pub player: Disc,
    pub is_playable: bool,
    /// It stands right above a threat of the other player, which would be taken first.
    pub is_undercut: bool,
}

/// Every threat of both players, column by column from the bottom.
pub fn threats(board: &Board) -> Vec<Threat> {
    let of = |player: Disc| {
        let undercut = board.threats(player.other()).above();
        board.threats(player).iter().map(move |square| Threat {
            square,
            player,
            is_playable: board.playable().contains(square),
            is_undercut: undercut.contains(square),
        })
    };
    let mut all: Vec<_> = Disc::ALL.into_iter().flat_map(of).collect();
    all.sort_by_key(|threat| threat.square);
    all
}

/// The moves with which this player would win right now.
pub fn winning_moves(board: &Board, player: Disc) -> impl Iterator<Item = Move> + use<> {
    let board = *board;
    let drops = (board.threats(player) & board.playable()).iter();
    let pops = board.poppable(player).iter().map(|square| Move::pop(square.column()));
    let wins = move |&pop: &Move| {
        board.after(player, pop).is_ok_and(|next| next.winner(player) == Some(player))
    };
    drops.map(|square| Move::drop(square.column())).chain(pops.filter(wins))
}

/// What a beginner is asked about before a move is made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Danger {
    /// This other move wins at once.
    MissesWin(Move),
    /// The opponent then wins with this move, on this square unless it is a pop.
    AllowsWin(Move, Option<Square>),
    /// The pop completes a line of the opponent's.
    Loses,
}

/// There is no warning where every move is as bad.
pub fn danger(game: &Game, step: Move) -> Option<Danger> {
    let mover = game.turn();
    let allows = |step| {
        let next = game.after(step).ok()?;
        if let Some(outcome) = next.outcome() {
            return (outcome == Outcome::Win(mover.other())).then_some(Danger::Loses);
        }
        let reply = winning_moves(&next.board(), mover.other()).next()?;
        Some(Danger::AllowsWin(
            reply,
            next.board().landing(reply.column()).filter(|_| !reply.is_pop()),
        ))
    };
    let wins: Vec<_> = winning_moves(&game.board(), mover).collect();
    game.after(step).ok()?;
    match wins.first() {
        Some(&win) => (!wins.contains(&step)).then_some(Danger::MissesWin(win)),
        None => allows(step).filter(|_| game.legal_moves().any(|other| allows(other).is_none())),
    }
}

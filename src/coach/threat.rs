//! Threats: the empty squares that would complete a line.

use connect4::rules::variant::{Board, Game, Move, Square, Squares};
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
    let mut all = Vec::new();
    for player in Disc::ALL {
        let undercut = board.threats(player.other()).above();
        for square in board.threats(player).iter() {
            all.push(Threat {
                square,
                player,
                is_playable: board.playable().contains(square),
                is_undercut: undercut.contains(square),
            });
        }
    }
    all.sort_by_key(|threat| threat.square);
    all
}

/// The squares on which this player's next disc would complete a line.
pub fn winning_drops(board: &Board, player: Disc) -> Squares {
    board.threats(player) & board.playable()
}

pub fn can_drop_to_win(board: &Board, player: Disc) -> bool {
    !winning_drops(board, player).is_empty()
}

/// The moves with which this player would win right now.
pub fn winning_moves(board: &Board, player: Disc) -> impl Iterator<Item = Move> + use<> {
    let board = *board;
    let drops = winning_drops(&board, player).iter().map(|square| Move::drop(square.column()));
    let pops = board.poppable(player).iter().map(|square| Move::pop(square.column()));
    drops.chain(pops.filter(move |&pop| wins_at_once(&board, player, pop)))
}

fn wins_at_once(board: &Board, player: Disc, step: Move) -> bool {
    board.after(player, step).is_ok_and(|next| next.winner(player) == Some(player))
}

/// Where the move's disc lands, unless it is a pop.
pub fn landing(board: &Board, step: Move) -> Option<Square> {
    if step.is_pop() { None } else { board.landing(step.column()) }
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
    if game.after(step).is_err() {
        return None;
    }
    let wins: Vec<_> = winning_moves(&game.board(), game.turn()).collect();
    if wins.contains(&step) {
        return None;
    }
    if let Some(&win) = wins.first() {
        return Some(Danger::MissesWin(win));
    }
    let has_safe_move = game.legal_moves().any(|other| loss_after(game, other).is_none());
    if has_safe_move { loss_after(game, step) } else { None }
}

/// How the move loses, at once or to the reply.
fn loss_after(game: &Game, step: Move) -> Option<Danger> {
    let opponent = game.turn().other();
    let next = game.after(step).ok()?;
    match next.outcome() {
        Some(Outcome::Win(winner)) if winner == opponent => Some(Danger::Loses),
        Some(_) => None,
        None => {
            let reply = winning_moves(&next.board(), opponent).next()?;
            Some(Danger::AllowsWin(reply, landing(&next.board(), reply)))
        }
    }
}

//! Threats: the empty squares that would complete a line.

use connect4::rules::{Board, Disc, Game, Move, Outcome, Square, Squares};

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

pub fn can_win(board: &Board, player: Disc) -> bool {
    winning_moves(board, player).next().is_some()
}

/// Whether the opponent has won after this move, or can with the reply. A move that is not legal
/// saves nothing either.
pub fn loses_at_once(game: &Game, step: Move) -> bool {
    let opponent = game.turn().other();
    let Ok(next) = game.after(step) else { return true };
    match next.outcome() {
        Some(outcome) => outcome == Outcome::Win(opponent),
        None => can_win(&next.board(), opponent),
    }
}

/// The squares on which this player wins now, or right after the block of the only such square.
pub fn winning_squares(board: &Board, player: Disc) -> Squares {
    let now = winning_drops(board, player);
    if now.len() == 1 { now | (board.threats(player) & now.above()) } else { now }
}

/// The lines that this player's disc on this square would complete.
pub fn lines_through(
    board: &Board,
    player: Disc,
    square: Square,
) -> impl Iterator<Item = Squares> + use<> {
    let lines = (board.discs(player) | square).lines(board.rules().connect());
    lines.filter(move |line| line.contains(square))
}

/// What a player has on the board that no move can stop.
#[derive(Clone, Debug, PartialEq)]
pub enum Trap {
    /// The same discs make a line with either of two squares that can be played now.
    OpenEnds,
    /// Each of these moves wins, and there are at least two.
    Double(Vec<Move>),
    /// This square wins now, and so does the one above it.
    Stacked(Square),
    /// Only in PopOut: none of those, but every defence opens another way.
    Other,
}

impl Trap {
    pub(super) fn on(board: &Board, player: Disc) -> Self {
        let wins: Vec<_> = winning_moves(board, player).collect();
        let squares = winning_squares(board, player);
        let mut long_lines = (board.discs(player) | squares).lines(board.rules().connect() + 1);
        let are_ends = |line: Squares| {
            let ends = line.first().into_iter().chain(line.iter().last());
            Squares::from_iter(ends) == winning_drops(board, player)
        };
        match (wins.len(), squares.first()) {
            (2, _) if long_lines.any(are_ends) => Self::OpenEnds,
            (2.., _) => Self::Double(wins),
            (1, Some(lower)) if squares.len() == 2 => Self::Stacked(lower),
            _ => Self::Other,
        }
    }
}

/// The player's winning squares that a disc in their column would open.
pub fn threats_one_up(board: &Board, player: Disc) -> Squares {
    board.threats(player) & board.playable().above()
}

//! What a beginner is asked about before a move is made.

use connect4::rules::{Game, Move};

use super::tactic::TRAP_MOVES;
use super::threat::{loses_at_once, winning_moves};
use super::{Figure, Tactic, Trap, after};

#[derive(Clone, Debug, PartialEq)]
pub enum Danger {
    /// This other move wins at once.
    MissesWin(Move),
    /// The opponent then wins with this move.
    AllowsWin(Move),
    /// The opponent then sets this trap, with this move.
    AllowsTrap(Move, Trap),
    /// The pop completes a line of the opponent's.
    Loses,
}

impl Danger {
    /// There is none where every move is as bad.
    pub fn of(game: &Game, step: Move) -> Option<Self> {
        let next = game.after(step).ok()?;
        let wins: Vec<_> = winning_moves(&game.board(), game.turn()).collect();
        if let Some(&win) = wins.first() {
            return if wins.contains(&step) { None } else { Some(Self::MissesWin(win)) };
        }
        let safe_moves: Vec<_> =
            game.legal_moves().filter(|&other| !loses_at_once(game, other)).collect();
        if safe_moves.is_empty() {
            return None;
        }
        if loses_at_once(game, step) {
            return match winning_moves(&next.board(), next.turn()).next() {
                Some(win) if next.outcome().is_none() => Some(Self::AllowsWin(win)),
                _ => Some(Self::Loses),
            };
        }
        let setter = Tactic::within(&next, TRAP_MOVES)?.moves[0];
        if safe_moves.iter().all(|&other| Tactic::within(&after(game, other), TRAP_MOVES).is_some())
        {
            return None;
        }
        Some(Self::AllowsTrap(setter, Trap::on(&after(&next, setter).board(), next.turn())))
    }

    /// What the move would lead to, or what it would miss.
    pub fn figure(&self, game: &Game, step: Move) -> Figure {
        let line = match *self {
            Self::MissesWin(_) => return Figure::of_wins(game, game.turn()),
            Self::Loses => return Figure::plain(game),
            Self::AllowsWin(_) => vec![step],
            Self::AllowsTrap(setter, _) => vec![step, setter],
        };
        let mut figure = Figure::imagining(game, &line);
        figure.mark_wins(game.turn().other());
        figure
    }
}

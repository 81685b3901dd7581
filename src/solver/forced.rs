//! Wins within a number of moves, under any rules.

use super::bounds::Bounds;
use super::position::win_now;
use super::{Cancel, SolveError, Solver};
use crate::rules::{Disc, Game, Move, Outcome};

/// No search in PopOut looks more moves ahead.
pub const MAX_PLIES: u32 = 60;

/// The quickest win that either player can force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ForcedWin {
    /// Who wins.
    pub winner: Disc,
    /// The moves up to the end, both players' counted, when the loser holds out longest.
    pub plies: u32,
    /// For the player to move: one that wins as quickly, or else one that holds out as long.
    pub best_move: Move,
}

pub(super) struct Proof {
    /// The attacker's, where the search has it at hand.
    pub first_move: Option<Move>,
}

impl Solver {
    /// Whether `player` can force a win within `plies` moves, both players' counted, or has won.
    ///
    /// In PopOut it respects the repetitions that the game has had, takes one thread, and looks no
    /// further than [`MAX_PLIES`].
    pub fn can_force_win(
        &mut self,
        game: &Game,
        player: Disc,
        plies: u32,
        cancel: &Cancel,
    ) -> Result<bool, SolveError> {
        Ok(self.prove_win(game, player, plies, cancel)?.is_some())
    }

    /// The quickest win for either player within `plies` moves, if there is one and the game is not
    /// over. It is searched for as in [`Self::can_force_win`].
    ///
    /// ```
    /// use connect4::notation::parse_moves;
    /// use connect4::rules::{Disc, Rules};
    /// use connect4::solver::{Cancel, Solver};
    ///
    /// let game = parse_moves("4455 (7 columns, 6 rows, PopOut)", Disc::Red)?;
    /// let win = Solver::default().quickest_win(&game, 21, &Cancel::new())?.unwrap();
    /// assert_eq!((win.winner, win.plies), (Disc::Red, 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn quickest_win(
        &mut self,
        game: &Game,
        plies: u32,
        cancel: &Cancel,
    ) -> Result<Option<ForcedWin>, SolveError> {
        let Some(mover) = game.next_player() else { return Ok(None) };
        let empty = game.board().empty().len() as u32;
        for plies in 1..=plies.min(if game.rules().pop_out() { MAX_PLIES } else { empty }) {
            for winner in [mover, mover.other()] {
                let Some(proof) = self.prove_win(game, winner, plies, cancel)? else { continue };
                let best_move = match proof.first_move {
                    Some(step) => Some(step),
                    None => self.move_on_best_line(game, winner, plies, cancel)?,
                };
                return Ok(best_move.map(|best_move| ForcedWin { winner, plies, best_move }));
            }
        }
        Ok(None)
    }

    /// The quickest win takes exactly `plies`, so there is such a move.
    fn move_on_best_line(
        &mut self,
        game: &Game,
        winner: Disc,
        plies: u32,
        cancel: &Cancel,
    ) -> Result<Option<Move>, SolveError> {
        let columns = game.rules().center_first();
        for step in columns.clone().map(Move::drop).chain(columns.map(Move::pop)) {
            let Ok(next) = game.after(step) else { continue };
            let is_best = if game.turn() == winner {
                self.can_force_win(&next, winner, plies - 1, cancel)?
            } else {
                plies == 1 || !self.can_force_win(&next, winner, plies - 2, cancel)?
            };
            if is_best {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    fn prove_win(
        &mut self,
        game: &Game,
        player: Disc,
        plies: u32,
        cancel: &Cancel,
    ) -> Result<Option<Proof>, SolveError> {
        if cancel.is_cancelled() {
            return Err(SolveError::Cancelled);
        }
        let is_won = match game.outcome() {
            Some(outcome) => outcome == Outcome::Win(player),
            None if game.rules().pop_out() => {
                let (workspace, question) = self.pose(game, cancel);
                return workspace.attacks[player].prove(&question, player, plies.min(MAX_PLIES));
            }
            None => self.scores_a_win(game, player, plies, cancel)?,
        };
        Ok(is_won.then_some(Proof { first_move: None }))
    }

    /// Without pops, a win within so many moves is a score of at least so much.
    fn scores_a_win(
        &mut self,
        game: &Game,
        player: Disc,
        plies: u32,
        cancel: &Cancel,
    ) -> Result<bool, SolveError> {
        let empty = game.board().empty().len() as i32;
        let is_mover = player == game.turn();
        let mut last_ply = plies.min(empty as u32) as i32;
        if (last_ply % 2 == 1) != is_mover {
            last_ply -= 1;
        }
        if last_ply < 1 {
            return Ok(false);
        }
        let points = win_now(empty - (last_ply - 1));
        let needed = if is_mover { points } else { -points };
        let lower = if is_mover { needed - 1 } else { needed };
        Ok(self.points(game, Bounds { lower, upper: lower + 1 }, cancel)? == needed)
    }
}

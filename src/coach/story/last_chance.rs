//! For scripts: the loser's latest losing move at which another would not have lost, or only much later.

use connect4::rules::{Disc, Game, Move};

use crate::coach::evaluation::MUCH_LONGER;
use crate::coach::{Engine, Result, Review, after};
use crate::model::Record;

#[derive(Clone, Debug, PartialEq)]
pub struct LastChance {
    /// Counted from 1.
    pub ply: usize,
    pub played: Move,
    /// From left to right, and never empty.
    pub better: Vec<Move>,
    /// Otherwise the search saw no loss after some of them, but did not look far enough to be sure.
    pub is_proved: bool,
}

impl LastChance {
    pub fn of(record: &Record, winner: Disc, engine: &mut Engine) -> Result<Option<Self>> {
        for (before, played) in turns_backwards(record) {
            if before.turn() == winner {
                continue;
            }
            let Some(moves) = engine.moves_to_win(&after(&before, played), winner)? else {
                continue;
            };
            let ply = before.moves().len() + 1;
            let mut chance = Self { ply, played, better: Vec::new(), is_proved: true };
            for step in before.legal_moves() {
                let within = Some(moves + MUCH_LONGER - 1);
                let loses_soon = engine.can_win(&after(&before, step), winner, within)?;
                if loses_soon != Some(true) {
                    chance.better.push(step);
                    chance.is_proved &= loses_soon.is_some();
                }
            }
            if !chance.better.is_empty() {
                return Ok(Some(chance));
            }
        }
        Ok(None)
    }
}

/// Each position that a review judges, with the move that was made in it, from the last one back.
pub(super) fn turns_backwards(record: &Record) -> impl Iterator<Item = (Game, Move)> {
    let plies = Review::unjudged_in(record)..record.game.moves().len();
    plies.rev().map(|ply| (record.game.truncated(ply), record.game.moves()[ply]))
}

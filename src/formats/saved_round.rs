//! The game at the board, with its undone moves and its clock.

use connect4::notation::format_moves;
use connect4::rules::{ByColour, Move};
use serde::{Deserialize, Serialize};

use super::{Colour, Damaged, damaged, is_default};
use crate::model::{Clock, GameId, Round, TimeControl};

#[derive(Serialize, Deserialize)]
pub struct SavedRound {
    pub id: u64,
    pub rules: Option<String>,
    pub first: Colour,
    pub moves: String,
    pub known_from: usize,
    pub dealt: Option<u8>,
    /// Columns from 1, and negative for a pop.
    pub undone: Vec<i8>,
    pub resigned: Option<Colour>,
    pub hints: [u32; 2],
    pub hinted: bool,
    pub scored: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stand_in: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reviewed: bool,
    pub clock: Option<SavedClock>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedClock {
    pub start_ms: [u32; 2],
    pub increment_ms: [u32; 2],
    pub left_ms: [u32; 2],
    pub set_at: usize,
    pub after_move_ms: Vec<[u32; 2]>,
}

impl SavedRound {
    pub fn of(round: &Round) -> Self {
        Self {
            id: round.id.0,
            rules: super::rules_field(round.game.rules()),
            first: round.game.first().into(),
            moves: format_moves(&round.game),
            known_from: round.whole_origin.known_from(),
            dealt: super::dealt_field(round.whole_origin),
            undone: round.undone.iter().map(|&step| signed_number(step)).collect(),
            resigned: round.resigned.map(Colour::from),
            hints: round.hints.into_array(),
            hinted: round.is_hinted,
            scored: round.is_earned,
            stand_in: round.has_stand_in,
            reviewed: round.is_reviewed,
            clock: round.clock.as_ref().map(SavedClock::of),
        }
    }

    pub fn into_model(self) -> Result<Round, Damaged> {
        let game = super::game(self.rules.as_deref(), self.first, &self.moves)?;
        let undone =
            self.undone.iter().map(|&number| numbered_move(number, game.rules().columns()));
        Ok(Round {
            id: GameId(self.id),
            undone: undone.collect::<Result<_, _>>()?,
            game,
            whole_origin: super::origin(self.known_from, self.dealt),
            resigned: self.resigned.map(Colour::into),
            hints: self.hints.into(),
            is_hinted: self.hinted,
            is_earned: self.scored,
            has_stand_in: self.stand_in,
            is_reviewed: self.reviewed,
            clock: self.clock.map(SavedClock::into_model),
        })
    }
}

impl SavedClock {
    fn of(clock: &Clock) -> Self {
        Self {
            start_ms: clock.controls.map(|control| control.start_ms).into_array(),
            increment_ms: clock.controls.map(|control| control.increment_ms).into_array(),
            left_ms: clock.left_ms.into_array(),
            set_at: clock.set_at,
            after_move_ms: clock.after_move_ms.iter().map(|times| times.into_array()).collect(),
        }
    }

    fn into_model(self) -> Clock {
        let start_ms = ByColour::from(self.start_ms);
        let increment_ms = ByColour::from(self.increment_ms);
        Clock {
            controls: ByColour::from_fn(|colour| TimeControl {
                start_ms: start_ms[colour],
                increment_ms: increment_ms[colour],
            }),
            left_ms: self.left_ms.into(),
            set_at: self.set_at,
            after_move_ms: self.after_move_ms.into_iter().map(ByColour::from).collect(),
        }
    }
}

pub fn signed_number(step: Move) -> i8 {
    let number = step.number() as i8;
    if step.is_pop() { -number } else { number }
}

pub fn numbered_move(signed: i8, columns: usize) -> Result<Move, Damaged> {
    let number = usize::from(signed.unsigned_abs());
    if !(1..=columns).contains(&number) {
        return Err(damaged(format_args!("{signed} is no column")));
    }
    Ok(if signed < 0 { Move::pop(number - 1) } else { Move::drop(number - 1) })
}

//! One game of a match, with what surrounds it: undone moves, hints and the clock.

use std::time::Duration;

use connect4::rules::{ByColour, Disc, Game, Move, Rules};

use super::{Clock, Ending, Forfeit, GameId, Origin, Refusal, TimeControl, id};
use crate::model::HeadStart;

/// Only [`super::Session::apply`] changes a match's. Its ending follows from the rest, and is not kept.
#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    pub id: GameId,
    pub game: Game,
    /// It may reach into the undone moves.
    pub whole_origin: Origin,
    /// The next move to redo is the last.
    pub undone: Vec<Move>,
    pub resigned: Option<Disc>,
    pub hints: ByColour<u32>,
    /// This turn's help has been paid for.
    pub is_hinted: bool,
    /// False for a game that was loaded already finished: these players did not earn its result.
    pub is_earned: bool,
    /// The computer has failed, and a person makes its moves.
    pub has_stand_in: bool,
    /// The players have seen the review of the result that stands.
    pub is_reviewed: bool,
    pub clock: Option<Clock>,
}

impl Round {
    pub fn empty(rules: Rules, first: Disc) -> Self {
        Self::new(Game::with_rules(rules, first), Origin::Empty)
    }

    pub fn new(game: Game, origin: Origin) -> Self {
        Self {
            id: GameId(id::random()),
            is_earned: game.outcome().is_none(),
            game,
            whole_origin: origin,
            undone: Vec::new(),
            resigned: None,
            hints: ByColour::both(0),
            is_hinted: false,
            has_stand_in: false,
            is_reviewed: false,
            clock: None,
        }
    }

    /// Of the moves that are on the board.
    pub fn origin(&self) -> Origin {
        self.whole_origin.within(self.move_count())
    }

    /// Whether its result counts for its players.
    pub fn is_scored(&self) -> bool {
        self.is_earned && !self.has_stand_in
    }

    pub fn move_count(&self) -> usize {
        self.game.moves().len()
    }

    pub fn ending(&self) -> Option<Ending> {
        let turn = self.game.turn();
        let is_out_of_time = self.clock.as_ref().is_some_and(|clock| clock.left(turn).is_zero());
        Ending::of(&self.game, self.resigned, is_out_of_time)
    }

    pub fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    pub fn mover(&self) -> Option<Disc> {
        if self.is_over() { None } else { Some(self.game.turn()) }
    }

    /// Whether it is unfinished, with a move of the players' on the board.
    pub fn is_under_way(&self) -> bool {
        !self.is_over() && self.move_count() > self.whole_origin.dealt()
    }

    /// Whether it is unfinished, with a move of the players' on the board or ready to be redone.
    pub fn is_begun(&self) -> bool {
        self.is_under_way() || self.can_redo()
    }

    /// The player whose time it is. The clock starts with the first move after it was set.
    pub fn clock_runs_for(&self) -> Option<Disc> {
        if self.move_count() > self.clock.as_ref()?.set_at { self.mover() } else { None }
    }

    pub(super) fn play(&mut self, step: Move) -> Result<(), Refusal> {
        let mover = self.mover().ok_or(Refusal::GameOver)?;
        let earlier = self.move_count();
        self.game.play(step).map_err(Refusal::Illegal)?;
        if let Some(clock) = &mut self.clock {
            clock.press(mover, earlier);
        }
        self.whole_origin = self.whole_origin.within(earlier);
        self.undone.clear();
        self.is_earned = true;
        self.is_hinted = false;
        Ok(())
    }

    pub(super) fn resign(&mut self, loser: Disc) -> Result<(), Refusal> {
        if self.is_over() {
            return Err(Refusal::GameOver);
        }
        self.resigned = Some(loser);
        Ok(())
    }

    pub(super) fn spend_time(&mut self, player: Disc, time: Duration) -> Result<(), Refusal> {
        let is_running = self.clock_runs_for() == Some(player);
        match &mut self.clock {
            Some(clock) if is_running => clock.spend(player, time),
            _ => return Err(Refusal::ClockStands),
        }
        Ok(())
    }

    /// Takes back a resignation or a loss on time, or else the last move.
    pub(super) fn undo(&mut self) -> Result<(), Refusal> {
        match self.ending() {
            // The time that was spent before resigning stays spent.
            Some(Ending::Forfeit { by: Forfeit::Resignation, .. }) => self.resigned = None,
            Some(Ending::Forfeit { by: Forfeit::Time, .. }) => self.begin_turn_again(),
            Some(Ending::Board(_)) | None => {
                if self.move_count() <= self.whole_origin.dealt() {
                    return Err(Refusal::NothingToUndo);
                }
                let step = self.game.undo().ok_or(Refusal::NothingToUndo)?;
                self.undone.push(step);
                self.begin_turn_again();
            }
        }
        self.is_reviewed = false;
        Ok(())
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.is_over() && !self.undone.is_empty()
    }

    pub(super) fn redo(&mut self) -> Result<(), Refusal> {
        if !self.can_redo() {
            return Err(Refusal::NothingToRedo);
        }
        let step = *self.undone.last().ok_or(Refusal::NothingToRedo)?;
        self.game.play(step).map_err(Refusal::Illegal)?;
        self.undone.pop();
        self.begin_turn_again();
        Ok(())
    }

    fn begin_turn_again(&mut self) {
        self.is_hinted = false;
        if let Some(clock) = &mut self.clock {
            clock.wind_to(self.game.moves().len());
        }
    }

    /// Counts a hint for the turn's person, unless this turn has had one.
    pub(super) fn pay_for_turn(&mut self, payer: Disc, limit: Option<u8>) -> Result<(), Refusal> {
        if !self.is_hinted {
            self.pay_hint(payer, limit)?;
            self.is_hinted = true;
        }
        Ok(())
    }

    pub(super) fn pay_hint(&mut self, payer: Disc, limit: Option<u8>) -> Result<(), Refusal> {
        let taken = &mut self.hints[payer];
        if limit.is_some_and(|limit| *taken >= limit.into()) {
            return Err(Refusal::NoHintsLeft);
        }
        *taken = taken.saturating_add(1);
        Ok(())
    }

    /// Puts an opening on the empty board. The clock starts with the move after it.
    pub(super) fn deal(&mut self, opening: Game, helped: Option<Disc>) {
        let discs = opening.moves().len();
        self.game = opening;
        self.whole_origin = match helped {
            Some(helped) => Origin::HeadStart(HeadStart { helped, discs }),
            None => Origin::Dealt { discs, is_second_use: false },
        };
        if let Some(clock) = &mut self.clock {
            clock.set_at = discs;
        }
    }

    /// A clock that has these controls already runs on. A loss on time keeps its clock.
    pub(super) fn set_clocks(&mut self, controls: Option<ByColour<TimeControl>>) {
        let is_changed = controls != self.clock.as_ref().map(|clock| clock.controls);
        if is_changed && !self.is_over() {
            self.clock = controls.map(|controls| Clock::new(controls, self.move_count()));
        }
    }

    /// The two change colours, and so do their discs, which stay with whoever dropped them.
    pub(super) fn swap_colours(&mut self) {
        let is_untouched =
            self.game.moves().is_empty() && self.undone.is_empty() && self.resigned.is_none();
        // On an untouched board, the colour that was to start still does.
        if !is_untouched {
            self.game = with_other_starter(&self.game);
        }
        self.resigned = self.resigned.map(Disc::other);
        self.hints = self.hints.swapped();
        if let Origin::HeadStart(start) = &mut self.whole_origin {
            start.helped = start.helped.other();
        }
        if let Some(clock) = &mut self.clock {
            clock.swap_colours();
        }
    }
}

/// The same moves, with the colours exchanged.
pub(super) fn with_other_starter(game: &Game) -> Game {
    let mut exchanged = Game::with_rules(game.rules(), game.first().other());
    for &step in game.moves() {
        exchanged.play(step).expect("the rules treat both colours alike");
    }
    exchanged
}

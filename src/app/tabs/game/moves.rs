//! Making moves and taking them back.

use std::time::Duration;

use connect4::rules::Disc;
use connect4::rules::variant::{Game, Move, MoveError};

use super::{GameTab, Help, OWN_KEYS};
use crate::app::aim::AimCommand;
use crate::app::{Effect, Gesture, Shared, Signal};
use crate::coach;
use crate::support::display::sentence;

/// More moves than any board has squares are not meant.
const MAX_WAITING: usize = 80;

impl GameTab {
    pub(super) fn steer(
        &mut self,
        owner: Option<Disc>,
        command: AimCommand,
        gesture: &Gesture,
        shared: &mut Shared,
    ) {
        let round = &shared.state.round;
        let mover = round.game.turn();
        // Nobody can mean a move on a board that they cannot see.
        if !shared.viewport.shows(round.game.rules()) {
            return;
        }
        if owner.is_some_and(|owner| owner != mover) {
            if !matches!(gesture, Gesture::Repeat(_)) {
                let [left, right, drop, _] =
                    OWN_KEYS[mover.index()].map(|name| shared.keymap.say(name));
                shared.tell(format!(
                    "It is {}'s turn: {left}, {right} and {drop}.",
                    round.names()[mover.index()]
                ));
            }
            return;
        }
        let step = self.aim.apply(command, gesture, round.game.rules());
        self.warning.take_if(|(held, _)| held.column() != self.aim.column);
        let Some(step) = step else { return };
        self.is_paused = false;
        if round.computer_to_move().is_none() && !self.awaits_opening(shared) {
            self.try_move(step, shared.now, shared);
        } else if self.waiting.len() < MAX_WAITING {
            self.waiting.push_back(step);
        }
    }

    /// A person's move. If they are to be warned of it, it is held back once.
    fn try_move(&mut self, step: Move, seen_from: Duration, shared: &mut Shared) {
        let game = &shared.state.round.game;
        let is_confirmed = self.warning.take().is_some_and(|(held, _)| held == step);
        let is_warned = shared.state.terms.warned[game.turn().index()] && !is_confirmed;
        match is_warned.then(|| coach::danger(game, step)).flatten() {
            Some(danger) => {
                (self.warning, self.help, self.aim.column) =
                    (Some((step, danger)), Help::Hidden, step.column());
                self.waiting.clear();
            }
            None => self.make_move(step, seen_from, shared),
        }
    }

    /// The one path of every move, a person's or the computer's.
    fn make_move(&mut self, step: Move, seen_from: Duration, shared: &mut Shared) {
        match shared.state.round.play(step) {
            Ok(()) => self.show_move(seen_from, shared),
            Err(MoveError::GameOver) => {}
            Err(MoveError::NothingToPop(column)) => {
                shared.warn(format!(
                    "You can pop only your own disc, and column {column} has none at the bottom."
                ));
            }
            Err(error) => shared.warn(sentence(error)),
        }
    }

    fn show_move(&mut self, seen_from: Duration, shared: &mut Shared) {
        (self.help, self.warning) = (Help::Hidden, None);
        if shared.animates {
            self.motion.show_move(&shared.state.round.game, seen_from);
        }
        Self::ring_for_a_win(shared);
    }

    pub(super) fn ring_for_a_win(shared: &mut Shared) {
        if shared.state.terms.bell
            && shared.state.round.ending().is_some_and(|end| end.winner().is_some())
        {
            shared.effects.push(Effect::Signal(Signal::Bell));
        }
    }

    /// Two discs that fall at once are hard to follow.
    fn after_the_last(&self, shared: &Shared) -> Duration {
        self.motion.end().unwrap_or(shared.now)
    }

    pub(super) fn take_computer_move(&mut self, step: Move, shared: &mut Shared) {
        self.make_move(step, self.after_the_last(shared), shared);
        self.play_waiting(shared);
    }

    pub(super) fn take_opening(&mut self, opening: Option<Game>, shared: &mut Shared) {
        match opening {
            Some(game) => shared.state.deal(game),
            None => {
                self.starts_empty = true;
                shared.tell("No opening could be proved a draw here, so the board starts empty.");
            }
        }
        self.play_waiting(shared);
    }

    fn play_waiting(&mut self, shared: &mut Shared) {
        while shared.state.round.computer_to_move().is_none()
            && let Some(step) = self.waiting.pop_front()
        {
            self.try_move(step, self.after_the_last(shared), shared);
        }
    }

    /// Drops what belonged to a turn that will not be finished.
    pub(super) fn forget_turn(&mut self) {
        self.motion.clear();
        self.waiting.clear();
        (self.help, self.warning, self.hides_result) = (Help::Hidden, None, false);
    }

    pub(super) fn undo(&mut self, shared: &mut Shared) {
        if self.waiting.pop_back().is_some() {
            return;
        }
        let round = &mut shared.state.round;
        let dealt = round.dealt();
        let only_the_computer_moved = round.game.moves().len() == dealt + 1
            && round.ending().is_none()
            && round.computer_on(round.game.player_of(dealt)).is_some();
        if only_the_computer_moved || !round.undo() {
            return shared.tell("There is nothing to undo.");
        }
        if round.computer_to_move().is_some() {
            round.undo();
        }
        self.forget_turn();
    }

    pub(super) fn redo(&mut self, shared: &mut Shared) {
        if shared.state.round.redo().is_none() {
            return shared.tell("There is nothing to redo.");
        }
        self.show_move(shared.now, shared);
        if shared.state.round.computer_to_move().is_some() && shared.state.round.redo().is_some() {
            self.show_move(shared.now, shared);
        }
    }
}

//! The Game tab.

use std::collections::VecDeque;
use std::time::Duration;

use connect4::notation::{self, MAX_LINE_BYTES};
use connect4::rules::{COLUMNS, Column, Disc, Game, MoveError, ROWS, Square};

use super::dialog::Purpose;
use super::fall::Fall;
use super::{App, Command, Dialog, Effect, Job, Question, Tab, sentence, setup, steer};
use crate::coach::Hint;
use crate::level::Level;
use crate::store::{Computer, Tally};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HintStage {
    Hidden,
    Suggestion,
    Outcomes,
}

pub struct Play {
    pub aim: Column,
    pub falls: Vec<Fall>,
    pub hint: HintStage,
    pub is_paused: bool,
    hint_is_counted: bool,
    /// Drops made while the computer was thinking, to be played after its move.
    waiting: VecDeque<Column>,
    animation: bool,
    seed: u64,
}

impl Play {
    pub(super) fn new(animation: bool, seed: u64) -> Self {
        Self {
            aim: Column::CENTER,
            falls: Vec::new(),
            hint: HintStage::Hidden,
            is_paused: false,
            hint_is_counted: false,
            waiting: VecDeque::new(),
            animation,
            seed,
        }
    }

    /// Drops what belonged to a turn that will not be finished.
    pub(super) fn forget_turn(&mut self) {
        self.falls.clear();
        self.waiting.clear();
        self.hide_hint();
    }

    fn hide_hint(&mut self) {
        (self.hint, self.hint_is_counted) = (HintStage::Hidden, false);
    }

    fn show_fall(&mut self, to: Square, start: Duration) {
        if self.animation {
            self.falls.push(Fall { to, start });
        }
        self.hide_hint();
    }
}

impl App {
    /// The computer's level, while it is the computer's turn.
    pub fn computer_to_move(&self) -> Option<Level> {
        self.state.computer_on(self.state.round.mover()?)
    }

    /// The hint that was asked for, once it is known.
    pub fn hint(&self) -> Option<Hint> {
        let game = self.state.round.game();
        Hint::new(game, self.analysis.complete(game).as_ref())
            .filter(|_| self.play.hint != HintStage::Hidden)
    }

    pub(super) fn play_job(&self) -> Option<Job> {
        let game = self.state.round.game();
        if let Some(level) = self.computer_to_move() {
            return Some(Job::Move { game: game.clone(), level, seed: self.play.seed });
        }
        let needs_scores = match self.play.hint {
            HintStage::Hidden => false,
            HintStage::Suggestion => self.hint().is_none(),
            HintStage::Outcomes => self.analysis.complete(game).is_none(),
        };
        needs_scores.then(|| Job::Columns(game.clone()))
    }

    pub(super) fn play_command(&mut self, command: Command) {
        match command {
            Command::Left | Command::Right => self.play.aim = steer(self.play.aim, command),
            Command::Accept => self.drop_disc(self.play.aim),
            Command::Drop(column) => self.drop_disc(column),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Next if self.state.round.is_under_way() => self.ask(Question::NextGame),
            Command::Next => self.next_game(),
            Command::NewMatch => self.ask(Question::NewMatch),
            Command::EditNames => self.edit_name_from(Disc::Red),
            Command::ChooseOpponent => {
                let computer = self.state.computer;
                self.dialog = Some(Dialog::Opponent {
                    level: computer.map(|computer| computer.level),
                    plays: computer.map_or(Disc::Yellow, |computer| computer.plays),
                });
            }
            Command::Hint => self.next_hint_stage(),
            Command::Cancel => self.play.hint = HintStage::Hidden,
            Command::Pause if self.state.round.clock.is_some() => self.play.is_paused ^= true,
            Command::Pause => self.tell("There is no clock. Start with --clock 3+2 to have one."),
            Command::Review => self.show_tab(Tab::Review),
            Command::Copy => self.copy_moves(&self.state.round.game().clone()),
            _ => {}
        }
    }

    fn drop_disc(&mut self, column: Column) {
        self.play.aim = column;
        self.play.is_paused = false;
        if self.computer_to_move().is_none() {
            self.make_move(column, self.now);
        } else if self.play.waiting.len() < ROWS * COLUMNS {
            self.play.waiting.push_back(column);
        }
    }

    /// The one path of every move, a person's or the computer's.
    fn make_move(&mut self, column: Column, seen_from: Duration) {
        match self.state.round.play(column) {
            Ok(square) => self.play.show_fall(square, seen_from),
            Err(MoveError::GameOver) => {}
            Err(error) => self.warn(sentence(error)),
        }
    }

    pub(super) fn take_computer_move(&mut self, column: Column) {
        // Two discs that fall at once are hard to follow.
        let after_the_last = |app: &Self| app.play.falls.last().map_or(app.now, |fall| fall.end());
        self.make_move(column, after_the_last(self));
        while self.computer_to_move().is_none()
            && let Some(column) = self.play.waiting.pop_front()
        {
            self.make_move(column, after_the_last(self));
        }
    }

    fn undo(&mut self) {
        if self.play.waiting.pop_back().is_some() {
            return;
        }
        let game = self.state.round.game();
        let only_the_computer_moved = game.moves().len() == 1
            && self.state.round.ending().is_none()
            && self.state.computer_on(game.first()).is_some();
        if only_the_computer_moved || !self.state.round.undo() {
            return self.tell("There is nothing to undo.");
        }
        if self.computer_to_move().is_some() {
            self.state.round.undo();
        }
        self.play.forget_turn();
    }

    fn redo(&mut self) {
        let Some(square) = self.state.round.redo() else {
            return self.tell("There is nothing to redo.");
        };
        self.play.show_fall(square, self.now);
        if self.computer_to_move().is_some()
            && let Some(square) = self.state.round.redo()
        {
            self.play.show_fall(square, self.now);
        }
    }

    fn next_hint_stage(&mut self) {
        let Some(mover) = self.state.round.mover().filter(|_| self.computer_to_move().is_none())
        else {
            return;
        };
        if !std::mem::replace(&mut self.play.hint_is_counted, true) {
            let hints = &mut self.state.round.hints[mover.index()];
            *hints = hints.saturating_add(1);
        }
        self.play.hint = match self.play.hint {
            HintStage::Hidden => HintStage::Suggestion,
            HintStage::Suggestion => HintStage::Outcomes,
            HintStage::Outcomes => HintStage::Hidden,
        };
    }

    pub(super) fn start_round(&mut self, game: Game) {
        self.state.start_round(setup::new_id(&mut self.ids), game);
        let seed = fastrand::Rng::with_seed(self.play.seed).u64(..);
        self.play = Play::new(self.play.animation, seed);
    }

    pub(super) fn next_game(&mut self) {
        self.start_round(Game::new(self.state.round.game().first().other()));
    }

    pub(super) fn new_match(&mut self) {
        self.start_round(Game::new(Disc::Red));
        self.state.set_earlier(Tally::default());
        self.tell("A new match begins.");
    }

    pub(super) fn choose_opponent(&mut self, opponent: Option<(Level, Disc)>) {
        // A result belongs to those who played it.
        if self.state.round.ending().is_some() && opponent != self.opponent() {
            self.next_game();
        }
        self.seat_computer(opponent);
    }

    pub(super) fn seat_computer(&mut self, opponent: Option<(Level, Disc)>) {
        if opponent != self.opponent() {
            let seat = |(level, plays)| Computer { level, plays, earlier: Tally::default() };
            self.state.computer = opponent.map(seat);
            self.play.forget_turn();
        }
    }

    fn opponent(&self) -> Option<(Level, Disc)> {
        self.state.computer.map(|computer| (computer.level, computer.plays))
    }

    /// Opens the name field of this player, or of the next one who is not the computer.
    pub(super) fn edit_name_from(&mut self, player: Disc) {
        let is_person = |&player: &Disc| self.state.computer_on(player).is_none();
        if let Some(player) = Disc::ALL[player.index()..].iter().copied().find(is_person) {
            let name = self.state.names()[player.index()].to_owned();
            self.open_field(Purpose::Name(player), name);
        }
    }

    pub(super) fn paste(&mut self, text: &str) {
        if text.len() > MAX_LINE_BYTES {
            return self.warn(format!(
                "Paste refused: it is over the limit of {} KB.",
                MAX_LINE_BYTES / 1024
            ));
        }
        match notation::read_game(text.as_bytes(), self.dialect) {
            Ok(game) => {
                self.tell(format!("Pasted. {}", notation::moves_line(&game)));
                self.start_round(game);
            }
            Err(error) => self.warn(sentence(format_args!("paste refused: {error}"))),
        }
    }

    pub(super) fn copy_moves(&mut self, game: &Game) {
        if game.moves().is_empty() {
            return self.tell("There are no moves to copy yet.");
        }
        let line = notation::moves_line(game);
        self.effects.push(Effect::Copy(line.trim_start_matches("Moves: ").into()));
        self.tell(format!("Copied. {line}"));
    }
}

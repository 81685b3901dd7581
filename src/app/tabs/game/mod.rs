//! The Game tab: its state, and what each command does. `moves` has the moves themselves, `dialogs`
//! all that asks first, and `timing` the clock.

mod dialogs;
mod form;
mod keys;
mod motion;
mod moves;
mod timing;

use std::collections::VecDeque;
use std::time::Duration;

use connect4::notation::Dialect;
use connect4::rules::Disc;
use connect4::rules::variant::{Move, Rules};

pub use form::{Form, Row};
pub use keys::OWN_KEYS;
pub use motion::{Picture, winning_squares};

use crate::app::aim::AimCommand;
use crate::app::shared::Route;
use crate::app::{Aim, Capture, Gesture, Job, Page, Prompt, Reply, Shared, Target};
use crate::coach::{Danger, Hint};
use crate::keymap::{CommandName, Key, Line};
use crate::model::Terms;
use dialogs::{Dialog, Request};
use keys::{Command, Mode};
use motion::Motion;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Help {
    #[default]
    Hidden,
    Suggestion,
    Outcomes,
    Threats,
}

pub struct GameTab {
    pub aim: Aim,
    pub help: Help,
    pub is_paused: bool,
    /// The move that was held back, and why. Asking for it again plays it.
    pub warning: Option<(Move, Danger)>,
    /// The winner's screen has been closed, to see the board.
    pub hides_result: bool,
    motion: Motion,
    dialog: Option<Dialog>,
    /// Moves made while the computer was thinking, to be played after its own.
    waiting: VecDeque<Move>,
    /// No even opening could be proved for this round.
    starts_empty: bool,
    seed: u64,
    dialect: Dialect,
}

impl GameTab {
    pub(in crate::app) fn new(
        seed: u64,
        dialect: Dialect,
        is_resumed: bool,
        shared: &mut Shared,
    ) -> Self {
        let round = &shared.state.round;
        let has_run =
            round.clock.as_ref().is_some_and(|clock| clock.has_started(round.game.moves().len()));
        let tab = Self {
            aim: Aim::centre(round.game.rules()),
            help: Help::Hidden,
            is_paused: is_resumed && has_run,
            warning: None,
            hides_result: false,
            motion: Motion::default(),
            dialog: None,
            waiting: VecDeque::new(),
            starts_empty: false,
            seed,
            dialect,
        };
        if shared.notice.is_none() {
            explain_pop_out(shared);
        }
        tab
    }

    pub(in crate::app) fn screens() -> Vec<Vec<CommandName>> {
        Mode::all().map(|mode| mode.keys().names()).collect()
    }

    pub fn form(&self) -> Option<&Form> {
        if let Some(Dialog::Form(form)) = &self.dialog { Some(form) } else { None }
    }

    pub fn picture(&self, now: Duration) -> Picture {
        self.motion.picture(now)
    }

    pub fn is_still(&self) -> bool {
        self.motion.is_still()
    }

    /// The hint that was asked for, once it is known.
    pub fn hint<'a>(&self, shared: &'a Shared) -> Option<&'a Hint> {
        let is_asked = matches!(self.help, Help::Suggestion | Help::Outcomes);
        shared.analysis.hint(&shared.state.round.game).filter(|_| is_asked)
    }

    pub fn awaits_opening(&self, shared: &Shared) -> bool {
        shared.state.awaits_opening() && !self.starts_empty
    }

    fn obey(&mut self, command: Command, gesture: &Gesture, shared: &mut Shared) {
        let terms = &shared.state.terms;
        match command {
            Command::Aim(owner, command) => self.steer(owner, command, gesture, shared),
            Command::Undo => self.undo(shared),
            Command::Redo => self.redo(shared),
            Command::Next => self.request(Request::NextGame, shared),
            Command::NewMatch => self.request(Request::NewMatch, shared),
            Command::Resign => self.request(Request::Resign, shared),
            Command::Classic => {
                self.request(
                    Request::Terms(Terms { rules: Rules::CLASSIC, ..terms.clone() }),
                    shared,
                );
            }
            Command::SetUp => self.open_form(Row::Person(Disc::Red), false, shared),
            Command::Opponent => self.open_form(Row::Opponent, false, shared),
            Command::Names => self.open_form(Row::Person(Disc::Red), true, shared),
            Command::Review => shared.route = Some(Route::Review(None)),
            Command::Games => shared.route = Some(Route::Browser),
            Command::Hint => self.show_help(
                match self.help {
                    Help::Hidden | Help::Threats => Help::Suggestion,
                    Help::Suggestion => Help::Outcomes,
                    Help::Outcomes => Help::Hidden,
                },
                shared,
            ),
            Command::Threats if self.help == Help::Threats => self.help = Help::Hidden,
            Command::Threats => self.show_help(Help::Threats, shared),
            Command::Hide => {
                (self.help, self.warning, self.aim.pops_next) = (Help::Hidden, None, false);
                self.hides_result = shared.state.winner().is_some();
            }
            Command::Pause if shared.state.round.clock.is_some() => self.is_paused ^= true,
            Command::Pause => {
                shared.tell(format!(
                    "There is no clock. Press {} to set one.",
                    shared.keymap.say(CommandName::SetUp)
                ));
            }
            Command::Copy => shared.copy_moves(&shared.state.round.game.clone()),
        }
    }

    fn show_help(&mut self, help: Help, shared: &mut Shared) {
        if shared.state.round.computer_to_move().is_some() || self.awaits_opening(shared) {
            shared.tell("Wait for your turn.");
        } else if shared.take_hint() {
            (self.help, self.warning) = (help, None);
            self.aim_at_hint(shared);
        }
    }

    fn aim_at_hint(&mut self, shared: &Shared) {
        if let Some(hint) = self.hint(shared).filter(|_| self.help == Help::Suggestion) {
            self.aim.column = hint.step.column();
        }
    }

    fn explain_idle_key(key: Key, shared: &mut Shared) {
        let (state, say) = (&shared.state, |name| shared.keymap.say(name));
        let is_column =
            CommandName::COLUMNS.iter().any(|&name| shared.keymap.keys(name).contains(&key));
        let is_drop = is_column || shared.keymap.keys(CommandName::Drop).contains(&key);
        shared.tell(if state.round.ending().is_some() && is_drop {
            format!(
                "Press {} to see where the game turned, or {} to play again.",
                say(CommandName::Review),
                say(CommandName::Next)
            )
        } else if is_drop && state.terms.has_own_keys() {
            format!("{key} is nobody's key. Each player's keys are on their card.")
        } else if is_column {
            format!("The board has only {} columns.", state.round.game.rules().columns())
        } else {
            format!("{key} does nothing here. Press {} for the keys.", say(CommandName::Help))
        });
    }
}

fn explain_pop_out(shared: &mut Shared) {
    if shared.state.round.game.rules().pop_out() {
        let key = if shared.state.terms.has_own_keys() {
            "".into()
        } else {
            format!(" with {}", shared.keymap.say(CommandName::Pop))
        };
        shared.tell(format!("PopOut: drop, or pop your own bottom disc out{key}."));
    }
}

impl Page for GameTab {
    fn legend(&self, shared: &Shared) -> Vec<Line> {
        match &self.dialog {
            None => Mode::of(&shared.state).keys().lines,
            Some(Dialog::Form(form)) => form.legend(),
            Some(Dialog::Question(prompt, _)) => prompt.legend(),
        }
    }

    fn handle(&mut self, gesture: &Gesture, shared: &mut Shared) {
        if let Some(dialog) = self.dialog.take() {
            return self.handle_dialog(dialog, gesture, shared);
        }
        let mode = Mode::of(&shared.state);
        let mouse = AimCommand::of_mouse(gesture)
            .filter(|_| !mode.is_over)
            .map(|command| Command::Aim(None, command));
        match (shared.command(mode.keys(), gesture).or(mouse), gesture) {
            (Some(command), _) => self.obey(command, gesture, shared),
            (None, Gesture::Paste(text)) => {
                self.paste(text, self.dialect.rules(mode.rules), shared)
            }
            (None, &Gesture::Click(Target::Card(player))) => {
                self.open_form(Row::Person(player), false, shared)
            }
            (None, &Gesture::Key(key)) => Self::explain_idle_key(key, shared),
            (None, _) => {}
        }
    }

    fn prompt(&self) -> Option<&Prompt> {
        if let Some(Dialog::Question(prompt, _)) = &self.dialog { Some(prompt) } else { None }
    }

    fn close_dialog(&mut self) {
        self.dialog = None;
    }

    fn capture(&self) -> Capture {
        match &self.dialog {
            None => Capture::Nothing,
            Some(Dialog::Form(form)) => form.capture(),
            Some(Dialog::Question(prompt, _)) => prompt.capture(),
        }
    }

    fn guide(&self) -> &'static [&'static str] {
        super::GUIDE
    }

    fn job(&self, shared: &Shared) -> Option<Job> {
        let (game, seed) = (&shared.state.round.game, self.seed);
        if self.awaits_opening(shared) {
            return Some(Job::Opening { empty: game.clone(), seed });
        }
        if let Some(level) = shared.state.round.computer_to_move() {
            return Some(Job::Move { game: game.clone(), level, seed });
        }
        let hint = || self.hint(shared).is_none().then(|| Job::Hint(game.clone()));
        match self.help {
            Help::Hidden | Help::Threats => None,
            Help::Suggestion => hint(),
            Help::Outcomes => shared.analysis.need_scores(game).or_else(hint),
        }
    }

    fn take_reply(&mut self, job: &Job, reply: Reply, shared: &mut Shared) {
        match (reply, job) {
            (Reply::Move(step), _) => self.take_computer_move(step, shared),
            (Reply::Opening(game), _) => self.take_opening(game, shared),
            (Reply::Hint(_), _) => self.aim_at_hint(shared),
            (Reply::Failed(_), Job::Opening { .. }) => self.take_opening(None, shared),
            (Reply::Failed(cause), Job::Move { .. }) => {
                let terms = Terms { opponent: None, ..shared.state.terms.clone() };
                (shared.state.round.seats, shared.state.terms) = (terms.seats(), terms);
                self.forget_turn();
                shared.warn(format!(
                    "The solver stopped: {cause}. The game goes on with both sides played by hand."
                ));
            }
            (Reply::Failed(_), _) => self.help = Help::Hidden,
            (
                Reply::Evaluation(..)
                | Reply::Explanation(_)
                | Reply::Puzzles(_)
                | Reply::Assessment(_),
                _,
            ) => {}
        }
    }

    fn next_tick(&self, shared: &Shared) -> Option<Duration> {
        self.motion.next_change(shared.now)
    }
}

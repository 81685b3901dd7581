//! The Game tab: the aim, what is in motion, and the set-up. The match is the app's, and every key
//! that would change it becomes a request.

mod form;
mod guest_list;
mod keys;
mod lobby;
mod motion;
mod rows;

use std::time::Duration;

use connect4::rules::{Disc, Rules};

pub use form::{Company, Form};
pub use guest_list::{GuestList, GuestRow};
pub use lobby::Lobby;
pub use motion::{Picture, winning_squares};
pub use rows::{Row, Sheet};

use crate::app::aim::AimCommand;
use crate::app::page::Capture;
use crate::app::play::BoardChange;
use crate::app::{
    Aim, AnyJob, Gesture, HelpKind, IdleKey, Notice, Output, Page, RemoteRequest, Request, Shared,
    Target,
};
use crate::coach::Figure;
use crate::keymap::{CommandName, Key, Label, Line};
use crate::link::Wish;
use crate::model::party::Party;
use crate::model::{Name, Refusal};
use form::Outcome;
use keys::{Command, Mode};
use motion::Motion;

pub struct GameTab {
    pub aim: Aim,
    /// The winner's screen has been closed, to see the board.
    pub hides_result: bool,
    /// A party that has just been ended, until its winner's screen is closed.
    pub farewell: Option<Party>,
    pub lobby: Lobby,
    motion: Motion,
    form: Option<Form>,
    guest_list: Option<GuestList>,
}

impl GameTab {
    pub(in crate::app) fn new(rules: Rules) -> Self {
        Self {
            aim: Aim::centre(rules),
            hides_result: false,
            motion: Motion::default(),
            farewell: None,
            lobby: Lobby::default(),
            form: None,
            guest_list: None,
        }
    }

    pub(in crate::app) fn screens() -> Vec<Vec<CommandName>> {
        Mode::all().into_iter().map(|mode| mode.keys().names()).collect()
    }

    pub fn form(&self) -> Option<&Form> {
        self.form.as_ref()
    }

    pub fn guest_list(&self) -> Option<&GuestList> {
        self.guest_list.as_ref()
    }

    pub(in crate::app) fn rename(&mut self, from: &Name, to: &Name) {
        if let Some(form) = &mut self.form {
            form.proposal.rename(from, to);
        }
    }

    pub(in crate::app) fn close_party(&mut self) {
        self.guest_list = None;
    }

    pub fn picture(&self, now: Duration) -> Picture {
        self.motion.picture(now)
    }

    pub fn is_still(&self) -> bool {
        self.motion.is_still()
    }

    pub(in crate::app) fn pass_time(&mut self, now: Duration) {
        self.motion.pass(now);
    }

    pub(in crate::app) fn show(&mut self, change: BoardChange, shared: &Shared, out: &mut Output) {
        match change {
            BoardChange::AimAt { column } => self.aim.column = column,
            BoardChange::Moved { .. } if !shared.animates => {}
            BoardChange::Moved { game, has_waited } => {
                // Two discs that fall at once are hard to follow.
                let start = match self.motion.end() {
                    Some(end) if has_waited => end,
                    _ => shared.now,
                };
                self.motion.show_move(&game, start);
            }
            BoardChange::Reset => {
                self.motion.clear();
                self.hides_result = false;
            }
            BoardChange::NewGame { old } => {
                let rules = shared.state().terms().rules;
                self.motion.clear();
                self.hides_result = false;
                self.aim = Aim::centre(rules);
                if old.rules() == rules && shared.animates {
                    self.motion.empty(old, shared.now);
                }
                if old.rules() != rules && rules.pop_out() && out.notices.is_empty() {
                    out.tell(Notice::PopOutRules);
                }
            }
        }
    }

    fn obey(&mut self, command: Command, gesture: &Gesture, shared: &Shared, out: &mut Output) {
        let state = shared.state();
        let help = shared.play.help().shown();
        match command {
            Command::Aim(owner, command) => self.steer(owner, command, gesture, shared, out),
            Command::Send(request) => out.request(request),
            Command::Review => out.request(Request::ShowReview(Box::new(state.record()))),
            Command::SetUp => self.open(Form::at(Row::Person(Disc::Red), shared), out),
            Command::Opponent => self.open(Form::at(Row::Opponent, shared), out),
            Command::Names => self.open(Form::for_names(shared), out),
            Command::Guests => {
                self.guest_list = Some(GuestList::running());
                out.request(Request::LoadRecords);
            }
            Command::Hint => out.request(match help {
                None | Some(HelpKind::Threats) => Request::ShowHelp(HelpKind::Suggestion),
                Some(HelpKind::Suggestion) => Request::ShowHelp(HelpKind::Outcomes),
                Some(HelpKind::Outcomes) => Request::HideHelp,
            }),
            Command::Threats if help == Some(HelpKind::Threats) => out.request(Request::HideHelp),
            Command::Threats => out.request(Request::ShowHelp(HelpKind::Threats)),
            Command::Hide => {
                self.aim.pops_next = false;
                self.hides_result = state.round().is_over();
                out.request(Request::HideHelp);
            }
            Command::Copy => out.copy_moves(state.game(), state.round().origin().made_up()),
        }
    }

    /// `owner` is the player whose key it is, where each has their own.
    fn steer(
        &mut self,
        owner: Option<Disc>,
        command: AimCommand,
        gesture: &Gesture,
        shared: &Shared,
        out: &mut Output,
    ) {
        let game = shared.state().game();
        // Nobody can mean a move on a board that they cannot see.
        if !shared.viewport.shows(game.rules()) {
            return;
        }
        if shared.play.is_remote_turn() && shared.play.wait().is_none() {
            if matches!(gesture, Gesture::Key(_) | Gesture::Click(_)) {
                out.tell(Refusal::OutOfTurn);
            }
            return;
        }
        if owner == Some(game.turn().other()) {
            if !gesture.is_repeat() {
                out.tell(Notice::OthersTurn(game.turn()));
            }
            return;
        }
        let step = self.aim.apply(command, gesture, game.rules());
        out.request(Request::Aim(self.aim.column));
        if let Some(step) = step {
            out.request(Request::Move(step));
        }
    }

    fn open(&mut self, form: Form, out: &mut Output) {
        self.form = Some(form);
        // It offers the names of earlier players.
        out.request(Request::LoadRecords);
    }

    fn fill_in(&mut self, mut form: Form, gesture: &Gesture, shared: &Shared, out: &mut Output) {
        match form.handle(gesture, shared) {
            Outcome::StillOpen => self.form = Some(form),
            Outcome::Cancelled => {}
            Outcome::Agreed => self.agree_to(form, out),
        }
    }

    fn agree_to(&mut self, form: Form, out: &mut Output) {
        out.request(Request::SetPreferences(form.preferences));
        let begin = |wish| RemoteRequest::Begin(Box::new(wish)).into();
        match form.company {
            Company::Two | Company::Party | Company::Remote => {
                out.request(Request::ChangeTerms(Box::new(form.proposal)));
            }
            Company::WantsParty => {
                self.guest_list = Some(GuestList::planning(form.terms().clone()));
            }
            Company::WantsToHost => {
                if let Some(plan) = form.plan() {
                    out.request(begin(Wish::Host { plan, listen: None, is_new: false }));
                }
            }
            Company::WantsToJoin => {
                self.lobby.ask_for_name(form.terms().seats.red.name.as_ref());
                out.request(begin(Wish::Join { name: None, address: None, is_new: false }));
            }
            Company::WantsToLeave => out.request(RemoteRequest::Leave.into()),
        }
    }
}

/// The game's keys, behind those of a remote match that waits or asks.
fn board_legend(shared: &Shared) -> Vec<Line> {
    let urgent = lobby::urgent_keys(shared);
    let taken: Vec<Key> =
        urgent.names().into_iter().flat_map(|name| shared.keymap.keys(name).to_vec()).collect();
    let is_taken =
        |&name: &CommandName| shared.keymap.keys(name).iter().any(|key| taken.contains(key));
    let mut legend = urgent.lines;
    for mut line in Mode::of(shared.play.matches()).keys().lines {
        let is_idle = shared.play.wait().is_some() && !works_alone(line.label);
        if is_idle || (shared.play.is_remote_turn() && needs_the_turn(line.label)) {
            line.is_in_bar = false;
        }
        if !line.names.iter().any(is_taken) {
            legend.push(line);
        }
    }
    legend
}

/// Whether it is of use while the other player of a remote match is away.
fn works_alone(label: Label) -> bool {
    matches!(label, Label::Review | Label::SetUp | Label::Standings)
}

fn needs_the_turn(label: Label) -> bool {
    matches!(label, Label::Aim | Label::Drop | Label::Pop | Label::Hint)
}

fn why_idle(key: Key, shared: &Shared) -> IdleKey {
    let stands_for = |name| shared.keymap.stands_for(key, name);
    let is_column = CommandName::COLUMNS.into_iter().any(stands_for);
    let is_drop = is_column || stands_for(CommandName::Drop);
    if is_drop && shared.state().round().is_over() {
        IdleKey::GameIsOver
    } else if is_drop && shared.state().terms().has_own_keys() {
        IdleKey::NobodysOwn
    } else if is_column {
        IdleKey::NoSuchColumn
    } else {
        IdleKey::NoCommand
    }
}

impl Page for GameTab {
    fn legend(&self, shared: &Shared) -> Vec<Line> {
        if self.lobby.wait.is_some() {
            self.lobby.legend()
        } else if self.form.is_some() {
            Form::legend()
        } else if let Some(list) = &self.guest_list {
            list.legend(shared)
        } else if self.farewell.is_some() {
            keys::farewell_keys().lines
        } else {
            board_legend(shared)
        }
    }

    fn handle(&mut self, gesture: &Gesture, shared: &Shared, out: &mut Output) {
        if self.lobby.wait.is_some() {
            return self.lobby.handle(gesture, shared, out);
        }
        if let Some(form) = self.form.take() {
            return self.fill_in(form, gesture, shared, out);
        }
        if let Some(list) = &mut self.guest_list {
            if !list.handle(gesture, shared, out) {
                self.guest_list = None;
            }
            return;
        }
        if self.farewell.is_some() {
            if shared.command(keys::farewell_keys(), gesture).is_some() && !gesture.is_repeat() {
                self.farewell = None;
            }
            return;
        }
        if let Some(request) = shared.command(lobby::urgent_keys(shared), gesture) {
            // A key that was held before the question came must not answer it.
            if !gesture.is_repeat() {
                out.request(request.into());
            }
            return;
        }
        let mode = Mode::of(shared.play.matches());
        if let Some(command) = shared.command(mode.keys(), gesture) {
            return self.obey(command, gesture, shared, out);
        }
        if let Some(command) = AimCommand::of_mouse(gesture)
            && !mode.is_over
        {
            return self.steer(None, command, gesture, shared, out);
        }
        match *gesture {
            Gesture::Paste(ref text) => out.request(Request::Paste(text.clone())),
            Gesture::Click(Target::Card(player)) => {
                self.open(Form::at(Row::Person(player), shared), out);
            }
            Gesture::Key(key) => out.tell(Notice::IdleKey(key, why_idle(key, shared))),
            Gesture::Repeat(_) | Gesture::Point(_) | Gesture::Click(_) | Gesture::Wheel(_) => {}
        }
    }

    fn close_dialog(&mut self) {
        self.form = None;
        self.guest_list = None;
        self.farewell = None;
    }

    fn capture(&self) -> Capture {
        let adds_guest = self.guest_list.as_ref().is_some_and(|list| list.row == GuestRow::Add);
        if self.lobby.wait.is_some() {
            self.lobby.capture()
        } else if adds_guest || self.form.as_ref().is_some_and(Form::takes_text) {
            Capture::Typing
        } else if self.form.is_some() || self.guest_list.is_some() || self.farewell.is_some() {
            Capture::Dialog
        } else {
            Capture::Nothing
        }
    }

    fn job(&self, shared: &Shared) -> Option<AnyJob> {
        shared.play.help().job(shared.state().game(), &shared.analysis)
    }

    fn settle(&mut self, shared: &Shared, out: &mut Output) {
        self.lobby.follow(shared);
        // Its terms would undo whatever the two have agreed on since.
        if self.lobby.wait.is_some() || self.form.as_ref().is_some_and(|it| it.is_outdated(shared))
        {
            self.form = None;
        }
        if shared.play.owes_outcomes() {
            out.request(Request::OfferOutcomes);
        }
    }

    fn figure(&self, shared: &Shared) -> Option<Figure> {
        shared.play.figure()
    }

    fn next_tick(&self, shared: &Shared) -> Option<Duration> {
        self.motion.next_change(shared.now)
    }
}

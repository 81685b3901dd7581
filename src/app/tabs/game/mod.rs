//! The Game tab: the aim, and what is in motion. The match is the app's, and every key
//! that would change it becomes a request.

mod keys;
mod motion;

use std::time::Duration;

use connect4::rules::{Disc, Rules};

pub use motion::{MotionFrame, winning_squares};

use crate::app::aim::AimCommand;
use crate::app::dialog::{Form, GuestList, Row};
use crate::app::play::BoardChange;
use crate::app::{
    Aim, Dialog, Gesture, HelpKind, Job, Notice, Output, Page, Request, Shared, Target, UnboundKey,
};
use crate::coach::Figure;
use crate::keymap::{CommandName, Key, Label, Line};
use crate::model::Refusal;
use keys::{Command, Mode};
use motion::Motion;

const FLAG_TIME: Duration = Duration::from_secs(1);
/// For a match, or a party.
const LONG_FLAG_TIME: Duration = Duration::from_millis(2500);

pub struct GameTab {
    pub aim: Aim,
    /// The winner's screen has been closed, to see the board.
    pub hides_result: bool,
    motion: Motion,
}

impl GameTab {
    pub(in crate::app) fn new(rules: Rules) -> Self {
        Self { aim: Aim::centre(rules), hides_result: false, motion: Motion::default() }
    }

    pub(in crate::app) fn screens() -> Vec<Vec<CommandName>> {
        Mode::all().into_iter().map(|mode| mode.keys().names()).collect()
    }

    pub fn picture(&self, now: Duration) -> MotionFrame {
        self.motion.picture(now)
    }

    pub fn is_still(&self) -> bool {
        self.motion.is_still()
    }

    pub(in crate::app) fn unroll_flag(&mut self, shared: &Shared) {
        let state = shared.state();
        let ends_party = shared.play.session().party().is_some_and(|it| it.party().is_complete());
        let length =
            if ends_party || state.winner().is_some() { LONG_FLAG_TIME } else { FLAG_TIME };
        if shared.animates && state.round().ending().is_some_and(|ending| ending.winner().is_some())
        {
            self.motion.unroll_flag(length, shared.now);
        }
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

    fn mode(&self, shared: &Shared) -> Mode {
        let play = &shared.play;
        let shows_result = shared.state().winner().is_some() && !self.hides_result;
        let shows_help = play.help().shown().is_some() || play.held().is_some();
        let mut mode = Mode::of(play.session());
        mode.may_leave =
            play.synced().is_some() && !shows_result && !shows_help && !self.aim.pops_next;
        mode
    }

    fn obey(&mut self, command: Command, gesture: &Gesture, shared: &Shared, out: &mut Output) {
        let state = shared.state();
        let help = shared.play.help().shown();
        match command {
            Command::Aim(owner, command) => self.steer(owner, command, gesture, shared, out),
            Command::Send(request) => out.request(request),
            Command::Review => out.request(Request::ShowReview(Box::new(state.record()))),
            Command::SetUp => set_up(Form::at(Row::Person(Disc::Red), shared), out),
            Command::Opponent => set_up(Form::at(Row::Opponent, shared), out),
            Command::Names => set_up(Form::for_names(shared), out),
            Command::Guests => {
                out.open(Dialog::Guests(GuestList::running()));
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
            if matches!(gesture, Gesture::Key(_) | Gesture::Select(_)) {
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
}

fn set_up(form: Form, out: &mut Output) {
    out.open(Dialog::SetUp(Box::new(form)));
    // It offers the names of earlier players.
    out.request(Request::LoadRecords);
}

/// The game's keys, behind those of a remote match that waits or asks.
fn board_legend(mode: Mode, shared: &Shared) -> Vec<Line> {
    let urgent = keys::urgent_keys(shared);
    let taken: Vec<Key> =
        urgent.names().into_iter().flat_map(|name| shared.keymap.keys(name).to_vec()).collect();
    let is_taken =
        |&name: &CommandName| shared.keymap.keys(name).iter().any(|key| taken.contains(key));
    let mut legend = urgent.lines;
    for mut line in mode.keys().lines {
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
    matches!(label, Label::Review | Label::SetUp | Label::Standings | Label::LeaveRemote)
}

fn needs_the_turn(label: Label) -> bool {
    matches!(label, Label::Aim | Label::Drop | Label::Pop | Label::Hint)
}

fn why_unbound(key: Key, shared: &Shared) -> UnboundKey {
    let stands_for = |name| shared.keymap.stands_for(key, name);
    let is_column = CommandName::COLUMNS.into_iter().any(stands_for);
    let is_drop = is_column || stands_for(CommandName::Drop);
    if is_drop && shared.state().round().is_over() {
        UnboundKey::GameIsOver
    } else if is_drop && shared.state().terms().has_own_keys() {
        UnboundKey::NobodysOwn
    } else if is_column {
        UnboundKey::NoSuchColumn
    } else {
        UnboundKey::NoCommand
    }
}

impl Page for GameTab {
    fn legend(&self, shared: &Shared) -> Vec<Line> {
        board_legend(self.mode(shared), shared)
    }

    fn handle(&mut self, gesture: &Gesture, shared: &Shared, out: &mut Output) {
        if matches!(gesture, Gesture::Key(_) | Gesture::Select(_)) {
            self.motion.finish_flag();
        }
        if let Some(request) = shared.command(keys::urgent_keys(shared), gesture) {
            // A key that was held before the question came must not answer it.
            if !gesture.is_repeat() {
                out.request(request.into());
            }
            return;
        }
        let mode = self.mode(shared);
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
            Gesture::Select(Target::Card(player)) => {
                set_up(Form::at(Row::Person(player), shared), out);
            }
            Gesture::Key(key) => out.tell(Notice::UnboundKey(key, why_unbound(key, shared))),
            Gesture::Repeat(_) | Gesture::Point(_) | Gesture::Select(_) | Gesture::Wheel(_) => {}
        }
    }

    fn job(&self, shared: &Shared) -> Option<Job> {
        shared.play.help().job(shared.state().game(), &shared.analysis)
    }

    fn settle(&mut self, shared: &Shared, out: &mut Output) {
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

//! The state of the program, and how each action changes it. There is no I/O and no clock here:
//! the time comes in with each action, and what should be done goes out as effects.

mod action;
mod analysis;
mod dialog;
mod fall;
mod play;
mod review;
mod setup;

mod timing;
mod workshop;

use std::time::Duration;

use connect4::notation::Dialect;
use connect4::rules::Column;
use strum::VariantArray;

pub use action::*;
pub use analysis::Analysis;
pub use dialog::{Dialog, Field, OPPONENTS, Question};
pub use play::{HintStage, Play};
pub use review::{Mode, ReviewTab, moves_shown};
pub use setup::Setup;
pub use workshop::Workshop;

use crate::store::{Match, ThemeName};

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::Display)]
pub enum Tab {
    Game,
    Checkerboard,
    Review,
}

/// A line for the players, which stays until their next key.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    pub is_warning: bool,
}

pub struct App {
    pub tab: Tab,
    pub state: Match,
    pub play: Play,
    /// Built when its tab is first shown.
    pub workshop: Option<Workshop>,
    pub review: ReviewTab,
    pub analysis: Analysis,
    pub dialog: Option<Dialog>,
    pub notice: Option<Notice>,
    /// The time since the start, as of the latest action.
    pub now: Duration,
    viewport: Viewport,
    /// From the options: it holds for this run, until the players switch themes.
    theme_override: Option<ThemeName>,
    dialect: Dialect,
    ids: fastrand::Rng,
    effects: Vec<Effect>,
}

impl App {
    pub fn update(&mut self, action: Action, now: Duration) -> Vec<Effect> {
        let earlier = self.state.clone();
        self.pass_time(now);
        // Time that merely passes is not worth a write; a loss on time is.
        if self.state.round.ending() != earlier.round.ending() {
            self.play.forget_turn();
            self.keep_changes(&earlier);
        }
        let before = self.state.clone();
        self.handle(action);
        self.conclude(&before)
    }

    pub fn theme(&self) -> ThemeName {
        self.theme_override.or(self.state.preferences.theme).unwrap_or_default()
    }

    pub fn context(&self) -> Context {
        self.dialog.as_ref().map_or(self.tab_context(), Dialog::context)
    }

    /// The context underneath any dialog.
    pub fn tab_context(&self) -> Context {
        match self.tab {
            Tab::Game if self.state.round.ending().is_some() => Context::GameOver,
            Tab::Game => Context::Playing,
            Tab::Checkerboard => Context::Workshop,
            Tab::Review => self.review.context(),
        }
    }

    /// Saving, recording and solving follow from the state, so no action can forget them.
    fn conclude(&mut self, before: &Match) -> Vec<Effect> {
        self.keep_changes(before);
        let wanted = match self.tab {
            Tab::Game => self.play_job(),
            Tab::Checkerboard => None,
            Tab::Review => self.review.job(&self.analysis),
        };
        self.effects.extend(self.analysis.pursue(wanted));
        std::mem::take(&mut self.effects)
    }

    fn keep_changes(&mut self, before: &Match) {
        let (old, new) = (&before.round, &self.state.round);
        let is_replaced = old.id != new.id;
        if is_replaced && old.is_under_way() {
            self.effects.push(Effect::Record(before.record().into()));
        }
        let has_news =
            if is_replaced { new.ending().is_some() } else { old.ending() != new.ending() };
        if has_news {
            self.effects.push(Effect::Record(self.state.record().into()));
        }
        if *before != self.state {
            self.effects.push(Effect::Save(self.state.clone().into()));
        }
    }

    fn handle(&mut self, action: Action) {
        match action {
            Action::Command(Command::Quit) => self.quit(),
            Action::Resize(viewport) => self.resize(viewport),
            Action::Tick => {}
            Action::Solver(tag, reply) => self.take_reply(tag, reply),
            Action::HistoryLoaded(history) => self.take_history(history),
            Action::Exported(export, result) => self.take_export_result(export, result),
            Action::Warn(text) => self.warn(text),
            // Nobody can mean a move on a board that they cannot see.
            _ if !self.viewport.is_shown => {}
            Action::Command(command) => {
                self.notice = None;
                self.command(command);
            }
            Action::Type(character) => self.type_text(&character.to_string()),
            Action::Paste(text) if self.dialog.is_some() => self.type_text(text.trim()),
            Action::Paste(text) if self.tab == Tab::Game => self.paste(&text),
            Action::Paste(_) => {
                self.tell("To play from a board or a move list, paste it in the Game tab.")
            }
            Action::Hover(column) => match self.context() {
                Context::Playing => self.play.aim = column,
                Context::Practice => self.review.aim = column,
                _ => {}
            },
            Action::ShowTab(tab) => self.show_tab(tab),
        }
    }

    fn command(&mut self, command: Command) {
        if let Some(dialog) = self.dialog.take() {
            return self.dialog_command(dialog, command);
        }
        match (command, self.tab) {
            (Command::NextTab, tab) => self.show_tab(cycle(Tab::VARIANTS, tab, 1)),
            (Command::PreviousTab, tab) => self.show_tab(cycle(Tab::VARIANTS, tab, -1)),
            (Command::Help, _) => self.dialog = Some(Dialog::Help { scroll: 0 }),
            (Command::Theme, _) => {
                let theme = cycle(ThemeName::VARIANTS, self.theme(), 1);
                (self.theme_override, self.state.preferences.theme) = (None, Some(theme));
                self.tell(format!("Theme: {theme}"));
            }
            (_, Tab::Game) => self.play_command(command),
            (_, Tab::Checkerboard) => self.workshop_command(command),
            (_, Tab::Review) => self.review_command(command),
        }
    }

    fn show_tab(&mut self, tab: Tab) {
        (self.tab, self.dialog, self.notice) = (tab, None, None);
        match tab {
            Tab::Game => {}
            Tab::Checkerboard => _ = self.workshop.get_or_insert_with(Workshop::new),
            Tab::Review => self.enter_review(),
        }
    }

    fn resize(&mut self, viewport: Viewport) {
        self.viewport = viewport;
        if let Some(workshop) = &mut self.workshop {
            workshop.scroll_by(0, 0, viewport);
        }
    }

    fn quit(&mut self) {
        // The clock has run since the last save.
        if self.state.round.clock.is_some() {
            self.effects.push(Effect::Save(self.state.clone().into()));
        }
        self.effects.push(Effect::Quit);
    }

    fn take_reply(&mut self, tag: Tag, reply: Reply) {
        let Some(job) = self.analysis.job(tag) else { return };
        match reply {
            Reply::Column(column, score) => self.analysis.take_score(column, score),
            Reply::Move(column) => self.take_computer_move(column),
            Reply::Failed(cause) => {
                let mut way_on = "The game goes on.";
                if matches!(job, Job::Move { .. }) {
                    self.state.computer = None;
                    way_on = "The game goes on with both sides played by hand.";
                }
                self.play.forget_turn();
                self.review.is_stalled = true;
                self.warn(format!("The solver stopped: {cause}. {way_on}"));
            }
        }
    }

    fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: false });
    }

    fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: true });
    }
}

fn cycle<T: Copy + PartialEq>(all: &[T], current: T, step: isize) -> T {
    let index = all.iter().position(|&item| item == current).unwrap_or(0);
    all[(index as isize + step).rem_euclid(all.len() as isize) as usize]
}

/// The aim after Left or Right. It stops at the edges.
fn steer(aim: Column, command: Command) -> Column {
    let step = if command == Command::Left { -1 } else { 1 };
    aim.index().checked_add_signed(step).and_then(Column::new).unwrap_or(aim)
}

/// An error as a sentence.
fn sentence(error: impl std::fmt::Display) -> String {
    let mut text = error.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if text.ends_with('.') { text } else { text + "." }
}

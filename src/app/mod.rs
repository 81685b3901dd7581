//! The state of the program, and how each action changes it. There is no I/O and no clock here:
//! the time comes in with each action, and what should be done goes out as effects.
//!
//! This file routes each gesture to the page in front. The pages are in `tabs` and `browser`.

mod action;
mod aim;
mod analysis;
pub mod browser;
mod page;
mod prompt;
mod shared;
mod start;
pub mod tabs;
mod viewport;

use std::time::Duration;

use strum::VariantArray;

pub use action::*;
pub use aim::Aim;
pub use analysis::Analysis;
pub use page::{Capture, Page};
pub use prompt::{Choices, Draft, Field, Prompt, Question};
pub use shared::Shared;
pub use start::{Setup, Started};
pub use viewport::Viewport;

use crate::keymap::{self, CommandName, Line, Screen, Table};
use crate::model::{Event, History, Match, Standings, ThemeName};
use browser::Browser;
use shared::{Records, Route};
use tabs::checkerboard::CheckerboardTab;
use tabs::game::GameTab;
use tabs::puzzles::PuzzlesTab;
use tabs::review::ReviewTab;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::IntoStaticStr)]
pub enum Tab {
    Game,
    Checkerboard,
    Review,
    Puzzles,
}

/// What is in front.
#[derive(Clone, Copy)]
pub enum Front<'a> {
    Game(&'a GameTab),
    Checkerboard(&'a CheckerboardTab),
    Review(&'a ReviewTab),
    Puzzles(&'a PuzzlesTab),
    Browser(&'a Browser),
}

/// The commands that work on every page.
#[derive(Clone, Copy)]
enum Command {
    Quit,
    Help,
    Theme,
    TurnTab(isize),
    Scroll(isize),
    CloseHelp,
}

pub struct App {
    shared: Shared,
    tab: Tab,
    game: GameTab,
    checkerboard: CheckerboardTab,
    review: ReviewTab,
    puzzles: PuzzlesTab,
    /// It covers the tab from which it was opened.
    browser: Option<Browser>,
    /// How far the help is scrolled, while it is open.
    help: Option<usize>,
    /// From the options: it holds for this run, until the players switch themes.
    theme_override: Option<ThemeName>,
}

impl App {
    pub fn update(&mut self, action: Action, now: Duration) -> Vec<Effect> {
        // Time that merely passes is not worth a write; a loss on time is.
        if let Some(earlier) = self.game.pass_time(now, self.is_board_watched(), &mut self.shared) {
            self.keep_changes(&earlier);
        }
        let before = self.shared.state.clone();
        self.handle(action);
        self.conclude(&before)
    }

    pub fn shared(&self) -> &Shared {
        &self.shared
    }

    pub fn tab(&self) -> Tab {
        self.tab
    }

    pub fn front(&self) -> Front<'_> {
        match (&self.browser, self.tab) {
            (Some(browser), _) => Front::Browser(browser),
            (None, Tab::Game) => Front::Game(&self.game),
            (None, Tab::Checkerboard) => Front::Checkerboard(&self.checkerboard),
            (None, Tab::Review) => Front::Review(&self.review),
            (None, Tab::Puzzles) => Front::Puzzles(&self.puzzles),
        }
    }

    pub fn page(&self) -> &dyn Page {
        match self.front() {
            Front::Game(page) => page,
            Front::Checkerboard(page) => page,
            Front::Review(page) => page,
            Front::Puzzles(page) => page,
            Front::Browser(page) => page,
        }
    }

    fn page_mut(&mut self) -> (&mut dyn Page, &mut Shared) {
        let page: &mut dyn Page = match (&mut self.browser, self.tab) {
            (Some(browser), _) => browser,
            (None, Tab::Game) => &mut self.game,
            (None, Tab::Checkerboard) => &mut self.checkerboard,
            (None, Tab::Review) => &mut self.review,
            (None, Tab::Puzzles) => &mut self.puzzles,
        };
        (page, &mut self.shared)
    }

    /// For a front end that prints each notice once.
    pub fn take_notice(&mut self) -> Option<String> {
        self.shared.notice.take().map(|notice| notice.text)
    }

    pub fn help(&self) -> Option<usize> {
        self.help
    }

    pub fn theme(&self) -> ThemeName {
        self.theme_override.unwrap_or(self.shared.state.terms.theme)
    }

    pub fn has_dialog(&self) -> bool {
        self.help.is_some() || self.page().capture() != Capture::Nothing
    }

    /// The keys of the page, which is what the help lists.
    pub fn page_legend(&self) -> Vec<Line> {
        let mut legend = self.page().legend(&self.shared);
        legend.extend(common_keys(self.page().capture()).lines);
        legend
    }

    /// The keys that apply just now.
    pub fn legend(&self) -> Vec<Line> {
        if self.help.is_some() { help_keys().lines } else { self.page_legend() }
    }

    /// When the screen next changes with no action; `None` while all is still.
    pub fn next_tick(&self) -> Option<Duration> {
        let clock = self.game.next_clock_change(&self.shared).filter(|_| self.is_board_watched());
        [clock, self.page().next_tick(&self.shared), self.shared.next_thinking_frame()]
            .into_iter()
            .flatten()
            .min()
    }

    pub fn is_board_watched(&self) -> bool {
        let is_shown = self.shared.viewport.shows(self.shared.state.round.game.rules());
        matches!(self.front(), Front::Game(_)) && !self.has_dialog() && is_shown
    }

    /// Every set of commands that can apply together, within which no key may have two meanings.
    pub fn screens() -> Vec<Screen> {
        let pages = [
            GameTab::screens(),
            CheckerboardTab::screens(),
            ReviewTab::screens(),
            PuzzlesTab::screens(),
            Browser::screens(),
        ];
        let with_common =
            |names: Vec<CommandName>| [names, common_keys(Capture::Nothing).names()].concat();
        let untyped = pages.concat().into_iter().map(with_common).chain([help_keys().names()]);
        let untyped = untyped.map(|names| Screen { names, is_typing: false });
        untyped.chain(Prompt::screens()).chain([tabs::game::Form::screen()]).collect()
    }

    fn handle(&mut self, action: Action) {
        match action {
            // Nobody can mean a key on a screen that they cannot see.
            Action::Gesture(gesture) if !self.shared.viewport.holds(Viewport::SMALLEST) => {
                if let Some(Command::Quit) =
                    self.shared.command(common_keys(self.page().capture()), &gesture)
                {
                    self.quit();
                }
            }
            Action::Gesture(gesture) => self.route_gesture(gesture),
            Action::Resize(viewport) => self.shared.viewport = viewport,
            Action::Tick => {}
            Action::Quit => self.quit(),
            Action::Solver(tag, reply) => {
                let (page, shared) = self.page_mut();
                let Some(job) = shared.analysis.take(tag, &reply) else { return };
                if let Reply::Failed(cause) = &reply {
                    shared.warn(format!("The solver stopped: {cause}. The game goes on."));
                }
                page.take_reply(&job, reply, shared);
            }
            Action::HistoryLoaded(history) => self.take_history(history),
            Action::ProgressLoaded(progress) => self.puzzles.load(progress),
            Action::PatternsLoaded(work, own) => {
                self.checkerboard.load(work, own, &mut self.shared)
            }
            Action::Exported(export, result) => {
                let is_in_front =
                    matches!(self.front(), Front::Checkerboard(_)) && !self.has_dialog();
                self.checkerboard.take_export_result(
                    export,
                    &result,
                    is_in_front,
                    &mut self.shared,
                );
            }
            Action::Tell(text) => self.shared.tell(text),
            Action::Warn(text) => self.shared.warn(text),
        }
    }

    fn route_gesture(&mut self, gesture: Gesture) {
        if !matches!(gesture, Gesture::Point(_) | Gesture::Repeat(_)) {
            self.shared.notice = None;
        }
        let table =
            if self.help.is_some() { help_keys() } else { common_keys(self.page().capture()) };
        match (self.shared.command(table, &gesture), gesture) {
            (Some(command), _) => self.obey(command),
            (_, Gesture::Click(Target::Command(name))) => {
                self.route_gesture(Gesture::Command(name))
            }
            (_, Gesture::Click(Target::Tab(tab))) => self.show_tab(tab),
            (_, Gesture::Wheel(lines)) if self.help.is_some() => self.obey(Command::Scroll(lines)),
            (_, _) if self.help.is_some() => {}
            (None, gesture) => {
                let (page, shared) = self.page_mut();
                page.handle(&gesture, shared);
            }
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Quit => self.quit(),
            Command::Help => self.help = Some(0),
            Command::CloseHelp => self.help = None,
            Command::Scroll(lines) => {
                let (legend, (width, height)) = (self.page_legend(), self.shared.viewport.help);
                let hidden = keymap::help_lines(&legend, self.page().guide(), width)
                    .len()
                    .saturating_sub(height.into());
                self.help = self.help.map(|scroll| scroll.saturating_add_signed(lines).min(hidden));
            }
            Command::TurnTab(by) => self.show_tab(cycled(Tab::VARIANTS, &self.tab, by)),
            Command::Theme => {
                let theme = cycled(ThemeName::VARIANTS, &self.theme(), 1);
                (self.theme_override, self.shared.state.terms.theme) = (None, theme);
                self.shared.tell(format!("Theme: {theme}"));
            }
        }
    }

    fn show_tab(&mut self, tab: Tab) {
        self.page_mut().0.close_dialog();
        (self.tab, self.help, self.browser) = (tab, None, None);
        match tab {
            Tab::Game => {}
            Tab::Checkerboard => self.shared.effects.push(Effect::LoadPatterns),
            Tab::Review => self.review.enter(&mut self.shared),
            Tab::Puzzles => self.puzzles.enter(&mut self.shared),
        }
    }

    fn take_history(&mut self, history: History) {
        if history.damaged_lines > 0 && !matches!(self.front(), Front::Game(_)) {
            let lines = history.damaged_lines;
            self.shared.warn(format!(
                "Damaged lines in the history: {lines}. They are skipped, and left in the file."
            ));
        }
        self.shared.records = Some(Records { standings: Standings::of(&history), history });
        self.browser.iter_mut().for_each(|browser| browser.list_games(&self.shared));
    }

    fn quit(&mut self) {
        // The clock has run since the last save.
        if self.shared.state.round.clock.is_some() {
            self.shared.effects.push(Effect::Save(self.shared.state.clone().into()));
        }
        self.shared.effects.push(Effect::Quit);
    }

    /// Saving, recording and solving follow from the state, so no action can forget them.
    fn conclude(&mut self, before: &Match) -> Vec<Effect> {
        match self.shared.route.take() {
            None => {}
            Some(Route::Game) => self.show_tab(Tab::Game),
            Some(Route::Back) => self.browser = None,
            Some(Route::Browser) => self.browser = Some(Browser::open(&mut self.shared)),
            Some(Route::Review(record)) => {
                self.show_tab(Tab::Review);
                self.review
                    .open(record.unwrap_or_else(|| self.shared.state.round.record()), &self.shared);
            }
        }
        let (page, shared) = self.page_mut();
        page.settle(shared);
        let wanted = page.job(shared);
        shared.effects.extend(shared.analysis.pursue(wanted));
        self.keep_changes(before);
        std::mem::take(&mut self.shared.effects)
    }

    fn keep_changes(&mut self, before: &Match) {
        let Shared { state, effects, are_records_current, .. } = &mut self.shared;
        let (old, new) = (&before.round, &state.round);
        let is_replaced = old.id != new.id;
        let has_news =
            if is_replaced { new.ending().is_some() } else { old.ending() != new.ending() };
        for round in [(is_replaced && old.is_under_way()).then_some(old), has_news.then_some(new)]
            .into_iter()
            .flatten()
        {
            effects.push(Effect::Record(Event::Game(round.record()).into()));
            *are_records_current = false;
        }
        if before != state {
            effects.push(Effect::Save(state.clone().into()));
        }
    }
}

fn common_keys(capture: Capture) -> Table<Command> {
    use Command::*;

    match capture {
        Capture::Typing => Table::new(),
        Capture::Dialog => Table::new().key([(CommandName::Quit, Quit)], ""),
        Capture::Nothing => Table::new()
            .key([(CommandName::Theme, Theme)], "Theme: dark, light, or for colour-blind players")
            .bar(
                [(CommandName::NextTab, TurnTab(1)), (CommandName::PreviousTab, TurnTab(-1))],
                "tabs",
                "Next or previous tab",
            )
            .bar([(CommandName::Quit, Quit)], "quit", "Quit. The game is kept for next time")
            .bar([(CommandName::Help, Help)], "help", "This help"),
    }
}

fn help_keys() -> Table<Command> {
    use Command::*;

    Table::new()
        .bar([(CommandName::Up, Scroll(-1)), (CommandName::Down, Scroll(1))], "scroll", "")
        .key([(CommandName::PageUp, Scroll(-10)), (CommandName::PageDown, Scroll(10))], "")
        .key(
            [
                (CommandName::Accept, CloseHelp),
                (CommandName::Help, CloseHelp),
                (CommandName::Quit, Quit),
            ],
            "",
        )
        .bar([(CommandName::Cancel, CloseHelp)], "close", "")
}

/// An index moved round a ring of `count`.
fn turned(index: usize, by: isize, count: usize) -> usize {
    (index as isize + by).rem_euclid(count as isize) as usize
}

/// From a value that is not among them, the way leads to the first or the last.
fn cycled<T: Clone + PartialEq>(all: &[T], current: &T, by: isize) -> T {
    let index = all.iter().position(|item| item == current);
    all[index.map_or(turned(0, by.min(0), all.len()), |index| turned(index, by, all.len()))].clone()
}

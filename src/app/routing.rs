//! Who gets a gesture: the commands that work everywhere, the help, a question, or the page.

use std::cell::Cell;

use strum::VariantArray;

use super::browser::Browser;
use super::page::Capture;
use super::ring::cycled;
use super::tabs::checkerboard::CheckerboardTab;
use super::tabs::game::{Form, GameTab, GuestList};
use super::tabs::puzzles::PuzzlesTab;
use super::tabs::review::ReviewTab;
use super::{App, Front, Gesture, Notice, Prompt, Tab, Target, Viewport};
use crate::keymap::{CommandName, Key, Label, Line, Screen, Table};
use crate::model::ThemeName;

const HELP_PAGE_LINES: isize = 10;
/// Nobody types more than this in the moment that a small file takes to read.
const MAX_HELD_GESTURES: usize = 4096;

#[derive(Clone, Copy)]
enum Command {
    Quit,
    Help,
    Theme,
    TurnTab(isize),
    Scroll(isize),
    CloseHelp,
}

/// The list of keys, while it is open.
#[derive(Default)]
pub struct HelpBox {
    /// In lines. Only the drawing knows how many there are, so it sets the bound.
    scroll: Cell<usize>,
}

impl HelpBox {
    pub fn scroll_within(&self, hidden_lines: usize) -> usize {
        self.scroll.set(self.scroll.get().min(hidden_lines));
        self.scroll.get()
    }
}

impl App {
    /// Every set of commands that can apply together, within which no key may have two meanings.
    pub fn screens() -> Vec<Screen> {
        let pages = [
            GameTab::screens(),
            CheckerboardTab::screens(),
            ReviewTab::screens(),
            PuzzlesTab::screens(),
            Browser::screens(),
        ];
        let mut screens = Vec::new();
        for mut names in pages.concat() {
            names.extend(common_keys(Capture::Nothing).names());
            screens.push(Screen { names, is_typing: false });
        }
        screens.push(Screen { names: help_keys().names(), is_typing: false });
        screens.extend(Prompt::screens());
        screens.push(Form::screen());
        screens.push(GuestList::screen());
        screens
    }

    /// Whether it would be typed into a field, or the settings have given it a command.
    pub fn has_use_for(&self, key: Key) -> bool {
        self.capture() == Capture::Typing || self.shared.keymap.is_rebound(key)
    }

    pub fn has_dialog(&self) -> bool {
        self.help.is_some() || self.capture() != Capture::Nothing
    }

    /// The keys under the help, which is what it lists.
    pub fn page_legend(&self) -> Vec<Line> {
        let mut legend = match &self.asking {
            Some(asking) => asking.prompt.legend(),
            None => self.pages.page().legend(&self.shared),
        };
        legend.extend(common_keys(self.capture()).lines);
        legend
    }

    /// The keys that apply just now.
    pub fn legend(&self) -> Vec<Line> {
        if self.help.is_some() { help_keys().lines } else { self.page_legend() }
    }

    fn capture(&self) -> Capture {
        if self.asking.is_some() { Capture::Dialog } else { self.pages.page().capture() }
    }

    pub(super) fn route(&mut self, gesture: Gesture) {
        if !self.held_gestures.is_empty() {
            return self.hold(gesture);
        }
        let keys = if self.help.is_some() { help_keys() } else { common_keys(self.capture()) };
        let command = self.shared.command(keys, &gesture);
        // Nobody can mean a key on a screen that they cannot see.
        if !self.shared.viewport.holds(Viewport::SMALLEST) {
            if let Some(Command::Quit) = command {
                self.quit();
            }
            return;
        }
        if !matches!(gesture, Gesture::Point(_) | Gesture::Repeat(_)) {
            self.out.notices.clear();
        }

        if let Some(command) = command {
            self.obey(command);
        } else if let Gesture::Click(Target::Tab(tab)) = gesture {
            self.show_tab(tab);
        } else if self.help.is_some() {
            if let Gesture::Wheel(lines) = gesture {
                self.obey(Command::Scroll(lines));
            }
        } else if self.asking.is_some() {
            self.handle_answer(&gesture);
        } else if self.is_loading() {
            self.hold(gesture);
        } else {
            self.pages.page_mut().handle(&gesture, &self.shared, &mut self.out);
        }
    }

    fn is_loading(&self) -> bool {
        self.awaits_store() || matches!(self.front(), Front::Checkerboard(tab) if tab.is_loading())
    }

    fn hold(&mut self, gesture: Gesture) {
        if !matches!(gesture, Gesture::Point(_)) && self.held_gestures.len() < MAX_HELD_GESTURES {
            self.held_gestures.push(gesture);
        }
    }

    pub(super) fn route_held_gestures(&mut self) {
        for gesture in std::mem::take(&mut self.held_gestures) {
            self.route(gesture);
            self.settle();
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Quit => self.quit(),
            Command::Help => self.help = Some(HelpBox::default()),
            Command::CloseHelp => self.help = None,
            Command::Scroll(lines) => {
                if let Some(help) = &self.help {
                    help.scroll.set(help.scroll.get().saturating_add_signed(lines));
                }
            }
            Command::TurnTab(by) => self.show_tab(cycled(Tab::VARIANTS, &self.tab(), by)),
            Command::Theme => {
                let theme = cycled(ThemeName::VARIANTS, &self.theme(), 1);
                self.theme_override = None;
                self.shared.preferences.theme = theme;
                self.out.tell(Notice::Theme(theme));
            }
        }
    }

    pub(super) fn show_tab(&mut self, tab: Tab) {
        self.pages.page_mut().close_dialog();
        self.asking = None;
        self.help = None;
        self.pages.browser = None;
        self.pages.tab = tab;
        match tab {
            Tab::Game => {}
            Tab::Checkerboard => self.pages.checkerboard.reload(&mut self.out),
            Tab::Review => {
                self.load_records();
                self.pages.review.enter(self.shared.state());
            }
            Tab::Puzzles => {
                self.load_records();
                self.pages.puzzles.enter(&mut self.out);
            }
        }
    }
}

fn common_keys(capture: Capture) -> Table<Command> {
    use Command::*;

    let mut keys = Table::new();
    match capture {
        Capture::Typing => {}
        Capture::Dialog => keys.unlisted([(CommandName::Quit, Quit)]),
        Capture::Nothing => {
            keys.help(Label::Theme, [Theme]);
            keys.bar(Label::Tabs, [TurnTab(1), TurnTab(-1)]);
            keys.bar(Label::Quit, [Quit]);
            keys.bar(Label::Help, [Help]);
        }
    }
    keys
}

fn help_keys() -> Table<Command> {
    use Command::*;

    let mut keys = Table::new();
    keys.bar(Label::ScrollHelp, [Scroll(-1), Scroll(1)]);
    keys.unlisted([
        (CommandName::PageUp, Scroll(-HELP_PAGE_LINES)),
        (CommandName::PageDown, Scroll(HELP_PAGE_LINES)),
        (CommandName::Accept, CloseHelp),
        (CommandName::Help, CloseHelp),
        (CommandName::Quit, Quit),
    ]);
    keys.bar(Label::Close, [CloseHelp]);
    keys
}

//! Who gets a gesture: the commands that work everywhere, a dialog, or the page.

use strum::VariantArray;

use super::browser::Browser;
use super::cycle::cycled;
use super::tabs::checkerboard::CheckerboardTab;
use super::tabs::game::GameTab;
use super::tabs::puzzles::PuzzlesTab;
use super::tabs::review::ReviewTab;
use super::{App, Front, Gesture, Notice, Tab, Target, Viewport};
use crate::app::Dialog;
use crate::app::dialog::HelpBox;
use crate::keymap::{CommandName, Key, Label, Line, Screen, ScreenKind, Table};
use crate::model::ThemeName;

/// Nobody types more than this in the moment that a small file takes to read.
const MAX_HELD_GESTURES: usize = 4096;

#[derive(Clone, Copy)]
enum Command {
    Quit,
    Help,
    Theme,
    TurnTab(isize),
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
            names.extend(common_keys(None).names());
            screens.push(Screen { names, kind: ScreenKind::Page });
        }
        screens.extend(Dialog::screens());
        screens
    }

    /// Whether it would be typed into a field, or the settings have given it a command.
    pub fn has_use_for(&self, key: Key) -> bool {
        self.dialog().is_some_and(Dialog::is_typing) || self.shared.keymap.is_rebound(key)
    }

    pub fn has_dialog(&self) -> bool {
        self.dialog().is_some()
    }

    /// The keys under the help, which is what it lists.
    pub fn page_legend(&self) -> Vec<Line> {
        let mut legend = self.pages.page().legend(&self.shared);
        for line in &mut legend {
            if line.label == Label::PlayNext && self.shared.state().round().is_under_way() {
                line.label = Label::BackToPlay;
            }
        }
        legend.extend(common_keys(None).lines);
        legend
    }

    /// The keys that apply just now.
    pub fn legend(&self) -> Vec<Line> {
        self.dialog().map_or_else(|| self.page_legend(), |dialog| dialog.legend(&self.shared))
    }

    /// Which defaults give way to the user's keys depends on the screen.
    pub(super) fn settle_keys(&mut self) {
        if self.shared.keymap.has_only_defaults() {
            return;
        }
        let names =
            |lines: Vec<Line>| Vec::from_iter(lines.into_iter().flat_map(|line| line.names));
        // A remote match's question takes its keys from the page, so it must have them first.
        self.shared.keymap.yield_keys(&[], &[]);
        let page = names(self.page_legend());
        let mut dialog = Vec::new();
        if self.has_dialog() {
            dialog = names([self.legend(), common_keys(self.dialog()).lines].concat());
        }
        self.shared.keymap.yield_keys(&page, &dialog);
    }

    pub(super) fn route(&mut self, gesture: Gesture) {
        if !self.held_gestures.is_empty() {
            return self.hold(gesture);
        }
        let command = self.shared.command(common_keys(self.dialog()), &gesture);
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
        } else if let Gesture::Select(Target::Tab(tab)) = gesture {
            self.show_tab(tab);
        } else if self.is_loading() {
            self.hold(gesture);
        } else if self.has_dialog() {
            self.handle_in_dialog(&gesture);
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
            self.settle_keys();
            self.route(gesture);
            self.settle();
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Quit => self.quit(),
            Command::Help => self.dialogs.push(Dialog::Help(HelpBox::default())),
            Command::TurnTab(by) => self.show_tab(cycled(Tab::VARIANTS, &self.tab(), by)),
            Command::Theme => {
                let theme = cycled(ThemeName::VARIANTS, &self.theme(), 1);
                self.theme_override = None;
                self.shared.local.preferences.theme = theme;
                self.out.tell(Notice::Theme(theme));
            }
        }
    }

    pub(super) fn show_tab(&mut self, tab: Tab) {
        self.dialogs.retain(|dialog| matches!(dialog, Dialog::Lobby(_)));
        self.pages.browser = None;
        self.pages.suspended_browser = None;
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

fn common_keys(dialog: Option<&Dialog>) -> Table<Command> {
    use Command::*;

    let mut keys = Table::new();
    match dialog {
        Some(dialog) if dialog.is_typing() => {}
        Some(_) => keys.unlisted([(CommandName::Quit, Quit)]),
        None => {
            keys.help(Label::Theme, [Theme]);
            keys.bar(Label::Tabs, [TurnTab(1), TurnTab(-1)]);
            keys.bar(Label::Quit, [Quit]);
            keys.bar(Label::Help, [Help]);
        }
    }
    keys
}

//! The state of the program, and how each action changes it. There is no I/O, no clock and no
//! sentence here: the time comes in with each action, and effects and notices go out as data.
//!
//! `routing` hands a gesture to the page in front. A page changes only itself, and sends requests
//! for the rest, which `requests` serves. `play` drives the seats, and `replies` takes in what the
//! solver and the disk send. `stored` saves each change.

mod action;
mod aim;
mod analysis;
mod asking;
mod auto_level;
pub mod browser;
mod cycle;
pub mod dialog;
mod drill;
mod edited_settings;
mod exercise;
mod export;
pub mod job;
mod line_playback;
mod move_queue;
mod notice;
mod output;
mod page;
mod party;
mod paste;
mod play;
mod remote;
mod replies;
mod requests;
mod routing;
mod shared;
mod sharing;
mod start;
mod stored;
mod suggestions;
pub mod tabs;
mod viewport;

use std::time::Duration;

use connect4::notation::Dialect;
use strum::VariantArray;

pub use action::*;
pub use aim::Aim;
pub use analysis::Analysis;
pub use dialog::{
    Answer, Choices, Dialog, Draft, Field, FieldError, FieldPurpose, Question, QuestionBox,
};
pub use drill::{Drill, PuzzleEnd, PuzzleHelp, Source};
pub use exercise::Exercise;
pub use export::{Export, ExportContents, ExportError, FileFormat};
pub use job::{Job, JobFailure, Reply, Tag};
pub use notice::{Notice, PatternNotice, UnboundKey};
pub use page::Page;
pub use paste::PasteDoubt;
pub use play::HelpKind;
pub use remote::{RemoteOptions, RemoteRequest};
pub use requests::Request;
pub use shared::Shared;
pub use start::{PartyOption, Setup, Started};
pub use suggestions::Suggestion;
pub use viewport::Viewport;

use crate::model::{GameId, Level, LocalChoices, ThemeName};
use browser::Browser;
use jiff::civil::Date;
use output::Output;
use play::FollowUp;
use start::Starting;
use stored::Awaited;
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

/// Between two updates, every request has been served and every effect handed out.
pub struct App {
    shared: Shared,
    out: Output,
    pages: Pages,
    /// The top one is last.
    dialogs: Vec<Dialog>,
    /// Gestures for a page that is still being read from the disk.
    held_gestures: Vec<Gesture>,
    /// From the options: it holds for this run, until the players switch themes.
    theme_override: Option<ThemeName>,

    /// As the store has them.
    saved_choices: LocalChoices,
    /// Where the level follows the results: a game, and its person's level before it.
    level_before: Option<(GameId, Level)>,
    awaited: Option<Awaited>,
    /// Until the first screen is ready.
    starting: Option<Starting>,
    /// How a paste is read.
    dialect: Dialect,
    /// The history in `shared`, or the one on its way there, has every game.
    are_records_current: bool,
    remote_options: RemoteOptions,
}

struct Pages {
    tab: Tab,
    game: GameTab,
    checkerboard: CheckerboardTab,
    review: ReviewTab,
    puzzles: PuzzlesTab,
    /// It covers the tab from which it was opened.
    browser: Option<Browser>,
    suspended_browser: Option<SuspendedBrowser>,
}

/// The list or the player's page that has led to a tab, and to which the way back leads.
struct SuspendedBrowser {
    browser: Browser,
    over: Tab,
    led_to: Tab,
}

impl Pages {
    fn front(&self) -> Front<'_> {
        match (&self.browser, self.tab) {
            (Some(browser), _) => Front::Browser(browser),
            (None, Tab::Game) => Front::Game(&self.game),
            (None, Tab::Checkerboard) => Front::Checkerboard(&self.checkerboard),
            (None, Tab::Review) => Front::Review(&self.review),
            (None, Tab::Puzzles) => Front::Puzzles(&self.puzzles),
        }
    }

    fn page(&self) -> &dyn Page {
        match self.front() {
            Front::Game(page) => page,
            Front::Checkerboard(page) => page,
            Front::Review(page) => page,
            Front::Puzzles(page) => page,
            Front::Browser(page) => page,
        }
    }

    fn page_mut(&mut self) -> &mut dyn Page {
        match (&mut self.browser, self.tab) {
            (Some(browser), _) => browser,
            (None, Tab::Game) => &mut self.game,
            (None, Tab::Checkerboard) => &mut self.checkerboard,
            (None, Tab::Review) => &mut self.review,
            (None, Tab::Puzzles) => &mut self.puzzles,
        }
    }
}

impl App {
    pub fn update(&mut self, action: Action, now: Duration) -> Vec<Effect> {
        self.pass_time(now);
        match action {
            Action::Gesture(gesture) => self.route(gesture),
            Action::Request(request) => self.out.request(request),
            Action::Resize(viewport) => self.shared.viewport = viewport,
            Action::Tick => {}
            Action::Quit => self.quit(),
            Action::JobReply(tag, reply) => self.take_job_reply(tag, *reply),
            Action::JobFailed(tag, failure) => self.take_job_failure(tag, failure),
            Action::Disk(reply) => self.take_disk_reply(reply),
            Action::Link(input) => self.take_link_input(input),
        }
        self.conclude()
    }

    pub fn shared(&self) -> &Shared {
        &self.shared
    }

    pub fn tab(&self) -> Tab {
        self.pages.tab
    }

    pub fn front(&self) -> Front<'_> {
        self.pages.front()
    }

    /// Practice is dated by it.
    pub fn set_today(&mut self, today: Date) {
        self.pages.puzzles.set_today(today);
    }

    /// They stay until the next key.
    pub fn notices(&self) -> &[Notice] {
        &self.out.notices
    }

    /// For a front end that prints each notice once.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.out.notices)
    }

    pub fn theme(&self) -> ThemeName {
        self.theme_override.unwrap_or(self.shared.local.preferences.theme)
    }

    /// When the screen next changes with no action; `None` while all is still.
    pub fn next_tick(&self) -> Option<Duration> {
        let mut ticks = vec![self.pages.page().next_tick(&self.shared)];
        ticks.push(self.shared.next_thinking_frame());
        ticks.push(self.shared.line_playback.next_change(self.shared.now));
        if self.is_board_watched() || self.shared.play.synced().is_some() {
            ticks.push(self.shared.play.next_clock_change(self.shared.now));
        }
        ticks.into_iter().flatten().min()
    }

    /// At one keyboard, the clock runs only while it is.
    fn is_board_watched(&self) -> bool {
        let fits = self.shared.viewport.shows(self.shared.state().terms().rules);
        matches!(self.front(), Front::Game(_)) && !self.has_dialog() && fits && !self.awaits_store()
    }

    fn pass_time(&mut self, now: Duration) {
        // Whole milliseconds, so that many small steps lose nothing to rounding.
        let now = Duration::from_millis(now.as_millis() as u64).max(self.shared.now);
        if self.is_board_watched() {
            self.shared.play.spend_time(now - self.shared.now, &mut self.out);
        }
        self.shared.play.pass_remote_time(now, &mut self.out);
        self.shared.now = now;
        self.pages.game.pass_time(now);
    }

    fn quit(&mut self) {
        self.save_clock();
        self.out.effect(Effect::Quit);
    }

    /// Solving and saving follow from the state, so no action can forget them.
    fn conclude(&mut self) -> Vec<Effect> {
        self.settle();
        self.settle_keys();
        self.share_aim();
        self.note_level();
        if self.shared.animates {
            let figure = self.pages.page().figure(&self.shared);
            self.shared.line_playback.follow(figure, self.shared.now);
        }
        let seat_job = if self.awaits_store() { None } else { self.shared.play.seat_job() };
        let wanted = seat_job.or_else(|| self.pages.page().job(&self.shared));
        if self.shared.solver.is_idle() {
            self.shared.analysis.forget_if_full();
        }
        if let Some(effect) = self.shared.solver.pursue(wanted) {
            self.out.effect(effect);
        }
        self.save();
        std::mem::take(&mut self.out.effects)
    }

    /// Serves the requests, and lets the page in front catch up, until it asks for nothing more.
    fn settle(&mut self) {
        loop {
            while let Some(request) = self.out.requests.pop_front() {
                self.serve(request);
            }
            for follow_up in std::mem::take(&mut self.out.follow_ups) {
                self.follow(follow_up);
            }
            if self.awaited.is_some() {
                return;
            }
            self.settle_dialogs();
            self.pages.page_mut().settle(&self.shared, &mut self.out);
            if self.out.requests.is_empty() {
                return;
            }
        }
    }

    fn follow(&mut self, follow_up: FollowUp) {
        match follow_up {
            FollowUp::Recorded => self.are_records_current = false,
            FollowUp::GameEnded => {
                self.suggest();
                if self.shared.shows_flags {
                    self.shared.flags = None;
                    self.out.disk(DiskRequest::LoadFlags);
                    self.pages.game.unroll_flag(&self.shared);
                }
            }
            FollowUp::Alarm if self.shared.local.preferences.bell => {
                self.out.effect(Effect::Signal(Signal::Bell));
            }
            FollowUp::Alarm => {}
            FollowUp::Open(dialog) => self.dialogs.push(*dialog),
            FollowUp::Remote(news) => self.follow_news(news),
            FollowUp::Board(change) => self.pages.game.show(change, &self.shared, &mut self.out),
        }
    }
}

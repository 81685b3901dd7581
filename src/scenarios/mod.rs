//! Tests that type bytes at the whole program, short of the terminal and the threads.

mod boards;
mod coaching;
mod copies;
mod evening;
mod fair_play;
mod friends;
mod input;
mod keys;
mod ledger;
mod lessons;
mod matches;
mod party;
mod patterns;
mod play;
mod puzzles;
mod remote;
mod reviewing;
mod screens;
mod sharing;
mod story;
mod sweep;

use std::cell::RefCell;
use std::time::Duration;

use connect4::notation::format_moves;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use crate::app::{Action, App, DiskReply, DiskRequest, Effect, Front, Job, Setup, Tag};
use crate::coach::Engine;
use crate::model::{History, Match, Player, Practice, Record, Session, Setting, Standings, Tally};
use crate::runtime::Disk;
use crate::store::{OwnGallery, Store};
use crate::terminal::controls::{Controls, Input};
use crate::terminal::decoder::Decoder;
use crate::terminal::painter::Painter;
use crate::ui::{self, Colours, Glyphs, Look, Targets};

const UP: &str = "\x1b[A";
const LEFT: &str = "\x1b[D";
const RIGHT: &str = "\x1b[C";
const DOWN: &str = "\x1b[B";
const ESC: &str = "\x1b";
const BACK_TAB: &str = "\x1b[Z";
const PAST_THE_STORY: &str = "w";
const TO_REVIEW: &str = "\t\t";
const RED_WINS: &str = "4455667";
const DRAW: &str = "547125662261271266215743771576315353334444";

fn pasted(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

fn click(x: u16, y: u16) -> String {
    format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")
}

/// Options, written as `best-of=3 red=Ann`.
fn choosing(options: &str) -> Setup {
    let mut choices = Vec::new();
    for option in options.split_whitespace() {
        let (setting, text) = option.split_once('=').unwrap();
        choices.push(setting.parse::<Setting>().unwrap().parse(text).unwrap());
    }
    Setup { choices, ..Setup::default() }
}

struct Table {
    app: App,
    area: Rect,
    controls: Controls,
    decoder: Decoder,
    look: Look,
    now: Duration,
    today: jiff::civil::Date,
    job: Option<(Tag, Job)>,
    disk: Disk,
    gallery: OwnGallery,
    unanswered_save: Option<u64>,
    /// Effects that the table does not act on.
    others: Vec<Effect>,
}

impl Table {
    fn new() -> Self {
        Self::with(Setup::default())
    }

    fn choosing(options: &str) -> Self {
        Self::with(choosing(options))
    }

    fn with(setup: Setup) -> Self {
        Self::on(Store::in_memory(), setup)
    }

    fn on(mut store: Store, setup: Setup) -> Self {
        let (saved_choices, saved) = store.start(setup.remote.is_none()).unwrap();
        let started =
            App::start(Setup { saved, saved_choices, tells_warnings: true, ..setup }).unwrap();
        let mut table = Self {
            app: started.app,
            area: Rect::ZERO,
            controls: Controls::default(),
            decoder: Decoder::default(),
            look: Look { colours: Colours::None, glyphs: Glyphs::Ascii },
            now: Duration::ZERO,
            today: jiff::civil::date(2026, 12, 31),
            job: None,
            disk: Disk { store, config_folder: None },
            gallery: OwnGallery::default(),
            unanswered_save: None,
            others: Vec::new(),
        };
        table.perform(started.effects);
        table.resize(80, 24);
        table
    }

    /// A new start on this table's files.
    fn restarted(&self, setup: Setup) -> Self {
        let entropy = 1 + self.history().records.len() as u64;
        let table = Self::on(self.disk.store.duplicate(), Setup { entropy, ..setup });
        Self { gallery: self.gallery.clone(), ..table }
    }

    fn perform(&mut self, effects: Vec<Effect>) {
        let mut requests = Vec::new();
        for effect in effects {
            match effect {
                Effect::Disk(DiskRequest::KeepPattern(pattern)) => {
                    self.gallery.patterns.push(pattern)
                }
                Effect::Disk(request) => requests.push(request),
                Effect::Solve(tag, job) => self.job = Some((tag, job)),
                Effect::CancelSolving => self.job = None,
                other => self.others.push(other),
            }
        }
        let mut replies = Vec::new();
        self.disk.serve(requests, &mut |reply| match reply {
            Action::Link(crate::remote::Input::Saved(number)) => {
                self.unanswered_save = Some(number)
            }
            Action::Disk(DiskReply::Progress(progress, _)) => {
                replies.push(Action::Disk(DiskReply::Progress(progress, self.today)));
            }
            Action::Disk(DiskReply::Patterns(work, _)) => {
                replies.push(Action::Disk(DiskReply::Patterns(work, self.gallery.clone())));
            }
            other => replies.push(other),
        });
        self.deliver(replies);
    }

    /// What a start would resume.
    fn saved(&self) -> Session {
        self.disk.store.duplicate().start(true).unwrap().1.found.unwrap()
    }

    fn practice(&self) -> Vec<Practice> {
        self.disk.store.duplicate().practice().unwrap()
    }

    fn deliver(&mut self, actions: impl IntoIterator<Item = Action>) {
        for action in actions {
            self.act(action);
        }
    }

    /// Without the games that are still being played.
    fn history(&self) -> History {
        let mut history = self.disk.store.duplicate().history().unwrap();
        history
            .records
            .retain(|it| it.ending.is_some() || !self.app.shared().play.is_unfinished(it.id));
        history
    }

    fn records(&self) -> Vec<Record> {
        self.history().records.iter().map(|record| record.replayed().unwrap()).collect()
    }

    /// The wins of two people against each other, over the whole history.
    fn wins_between(&self, one: &str, other: &str) -> [u32; 2] {
        let players = [one, other].map(|name| Player::Person(name.parse().unwrap()));
        let tally = Standings::of(&self.history()).between(&players.into());
        tally.unwrap_or_default().wins.into_array()
    }

    fn state(&self) -> &Match {
        self.app.shared().state()
    }

    fn names(&self) -> [&str; 2] {
        self.state().names().into_array()
    }

    fn wins(&self) -> [u32; 2] {
        self.state().tally().wins.into_array()
    }

    fn hints(&self) -> [u32; 2] {
        self.state().round().hints.into_array()
    }

    fn act(&mut self, action: Action) {
        let effects = self.app.update(action, self.now);
        self.perform(effects);
        self.check_words();
    }

    /// Whatever the game, the review and practice offer can be typed in the line games.
    fn check_words(&self) {
        use crate::keymap::Label::{self, *};

        if self.app.has_dialog()
            || matches!(self.app.front(), Front::Checkerboard(_) | Front::Browser(_))
        {
            return;
        }
        let mut needs_none = vec![Theme, Tabs, Unlisted];
        // A move is typed as its column.
        needs_none.extend([Aim, Drop, Pop, DropInColumn, PopColumn, Guess, StartSideLine]);
        needs_none.extend(connect4::rules::Disc::ALL.into_iter().flat_map(Label::own_keys));
        for line in self.app.legend() {
            let has_words = line.label.row().words.len() == line.names.len();
            assert!(has_words || needs_none.contains(&line.label), "{:?} has no word", line.label);
        }
    }

    fn input(&mut self, input: Input) {
        let targets =
            if matches!(input, Input::Mouse(..)) { self.frame().1 } else { Targets::default() };
        for gesture in self.controls.gestures(input, &targets, &self.app, self.now) {
            self.act(Action::Gesture(gesture));
        }
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.area = Rect::new(0, 0, width, height);
        self.act(Action::Resize(ui::viewport(self.area)));
        self
    }

    fn keys(&mut self, keys: impl AsRef<[u8]>) -> &mut Self {
        for input in self.decoder.feed(keys.as_ref(), self.now) {
            self.input(input);
        }
        if let Some(deadline) = self.decoder.deadline() {
            self.now = deadline;
            if let Some(escape) = self.decoder.expire(deadline) {
                self.input(escape);
            }
        }
        self
    }

    /// On the first character of the last place where the screen has this text.
    #[track_caller]
    fn click_on(&mut self, text: &str) -> &mut Self {
        let screen = self.shows(text).screen();
        let place = screen
            .lines()
            .zip(1..)
            .filter_map(|(line, y)| Some((line[..line.rfind(text)?].width() as u16 + 1, y)))
            .last();
        self.keys(click(place.unwrap().0, place.unwrap().1))
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        let end = self.now + Duration::from_millis(milliseconds);
        loop {
            self.now = end.min(self.now + Duration::from_secs(2));
            self.act(Action::Tick);
            if self.now == end {
                return self;
            }
        }
    }

    /// Does the current job, and returns the replies without delivering them.
    fn replies(&mut self) -> Vec<Action> {
        thread_local! {
            static ENGINE: RefCell<Engine> = RefCell::default();
        }
        let Some((tag, job)) = self.job.take() else { return Vec::new() };
        let replies = RefCell::new(Vec::new());
        let keep = |reply| replies.borrow_mut().push(Action::JobReply(tag, Box::new(reply)));
        ENGINE.with_borrow_mut(|engine| job.run(engine, &keep)).unwrap();
        replies.into_inner()
    }

    /// Lets the solver work until nothing more is asked of it.
    fn think(&mut self) -> &mut Self {
        while self.job.is_some() {
            let replies = self.replies();
            self.deliver(replies);
        }
        self
    }

    fn moves(&self) -> String {
        format_moves(self.state().game())
    }

    fn frame(&self) -> (Buffer, Targets) {
        let mut terminal =
            Terminal::new(TestBackend::new(self.area.width, self.area.height)).unwrap();
        let mut frame = terminal.get_frame();
        let targets = ui::draw(&mut frame, &self.app, self.look);
        (std::mem::take(frame.buffer_mut()), targets)
    }

    fn buffer(&self) -> Buffer {
        self.frame().0
    }

    /// The bytes that the painter sends for this frame.
    fn paint(&self, terminal: &mut Terminal<Painter<Vec<u8>>>) -> Vec<u8> {
        terminal.backend_mut().set_area(self.area);
        terminal.draw(|frame| _ = ui::draw(frame, &self.app, self.look)).unwrap();
        std::mem::take(terminal.backend_mut().out())
    }

    /// Whether the sentence is on screen, however it is wrapped within the columns from `left` on.
    #[track_caller]
    fn says(&mut self, left: usize, sentence: &str) -> &mut Self {
        let screen = self.screen();
        let words: Vec<_> = screen
            .lines()
            .flat_map(|line| line.get(left..).unwrap_or("").split_whitespace())
            .collect();
        assert!(words.join(" ").contains(sentence), "no {sentence:?} in\n{screen}");
        self
    }

    fn screen(&self) -> String {
        let buffer = self.buffer();
        let line = |y| {
            let mut text = String::new();
            let mut x = 0;
            while x < buffer.area.width {
                let symbol = buffer[(x, y)].symbol();
                text += symbol;
                x += symbol.width().max(1) as u16;
            }
            text.trim_end().to_owned() + "\n"
        };
        (0..buffer.area.height).map(line).collect()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "no {text:?} in\n{}", self.screen());
        self
    }

    #[track_caller]
    fn hides(&mut self, text: &str) -> &mut Self {
        assert!(!self.screen().contains(text), "{text:?} in\n{}", self.screen());
        self
    }
}

fn painter() -> Terminal<Painter<Vec<u8>>> {
    Terminal::new(Painter::new(Vec::new())).unwrap()
}

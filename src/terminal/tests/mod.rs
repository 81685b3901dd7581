//! Tests that type bytes at the whole program, short of the terminal and the threads.

mod coaching;
mod input;
mod play;
mod screens;
mod workshop;

use std::cell::RefCell;
use std::time::Duration;

use connect4::notation::format_moves;
use connect4::solver::{Cancel, Solver};
use crossterm::event::Event;
use ratatui::buffer::Buffer;
use unicode_width::UnicodeWidthStr;

use super::controls::Controls;
use super::decoder::Decoder;
use super::{bindings, worker};
use crate::app::{Action, App, Effect, Job, Reply, Setup, Tag};
use crate::store::{History, Match, Record};
use crate::ui::{self, Colours, Look};

const LEFT: &str = "\x1b[D";
const RIGHT: &str = "\x1b[C";
const DOWN: &str = "\x1b[B";
const ESC: &str = "\x1b";
const BACK_TAB: &str = "\x1b[Z";
const RED_WINS: &str = "4455667";
const DRAW: &str = "547125662261271266215743771576315353334444";

fn pasted(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

struct Table {
    app: App,
    controls: Controls,
    decoder: Decoder,
    look: Look,
    now: Duration,
    job: Option<(Tag, Job)>,
    saved: Option<Match>,
    records: Vec<Record>,
    /// Effects that the table does not act on.
    others: Vec<Effect>,
}

impl Table {
    fn new() -> Self {
        Self::with(Setup::default())
    }

    fn with(setup: Setup) -> Self {
        let (app, effects) = App::start(setup);
        let mut table = Self {
            app,
            controls: Controls::default(),
            decoder: Decoder::default(),
            look: Look { colours: Colours::None, ascii: true },
            now: Duration::ZERO,
            job: None,
            saved: None,
            records: Vec::new(),
            others: Vec::new(),
        };
        table.perform(effects);
        table.resize(80, 24);
        table
    }

    fn perform(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Save(state) => self.saved = Some(*state),
                Effect::Record(record) => self.records.push(*record),
                Effect::LoadHistory => self.act(Action::HistoryLoaded(self.history())),
                Effect::Solve(tag, job) => self.job = Some((tag, job)),
                Effect::CancelSolving => self.job = None,
                other => self.others.push(other),
            }
        }
    }

    fn history(&self) -> History {
        History::default().followed_by(&self.records)
    }

    fn act(&mut self, action: Action) {
        let effects = self.app.update(action, self.now);
        self.perform(effects);
    }

    fn event(&mut self, event: Event) {
        let effects = self.controls.handle(&mut self.app, event, self.now);
        self.perform(effects);
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.event(Event::Resize(width, height));
        self
    }

    fn keys(&mut self, keys: impl AsRef<[u8]>) -> &mut Self {
        for event in self.decoder.feed(keys.as_ref(), self.now) {
            self.event(event);
        }
        if let Some(deadline) = self.decoder.deadline() {
            self.now = deadline;
            self.decoder.expire(deadline).into_iter().for_each(|event| self.event(event));
        }
        self
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.now += Duration::from_millis(milliseconds);
        self.act(Action::Tick);
        self
    }

    /// Does the current job, and returns the replies without delivering them.
    fn replies(&mut self, solver: &mut Solver) -> Vec<Action> {
        let Some((tag, job)) = self.job.take() else { return Vec::new() };
        let replies = RefCell::new(Vec::new());
        let keep = |reply: Reply| replies.borrow_mut().push(Action::Solver(tag, reply));
        worker::perform(&job, solver, &Cancel::new(), &keep).unwrap();
        replies.into_inner()
    }

    /// Lets the solver work until nothing more is asked of it.
    fn think(&mut self) -> &mut Self {
        let mut solver = Solver::default();
        while self.job.is_some() {
            self.replies(&mut solver).into_iter().for_each(|reply| self.act(reply));
        }
        self
    }

    fn moves(&self) -> String {
        format_moves(self.app.state.round.game())
    }

    fn buffer(&self) -> Buffer {
        let mut buffer = Buffer::empty(self.controls.area);
        ui::draw(&mut buffer, &self.app, self.look, bindings::legend);
        buffer
    }

    fn screen(&self) -> String {
        let buffer = self.buffer();
        let line = |y| {
            let mut text = String::new();
            while text.width() < buffer.area.width.into() {
                text += buffer[(text.width() as u16, y)].symbol();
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

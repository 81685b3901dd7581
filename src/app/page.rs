use std::time::Duration;

use super::{Gesture, Job, Prompt, Reply, Shared};
use crate::keymap::Line;

/// How much of the keyboard a page takes for itself just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capture {
    /// The keys that work everywhere come first.
    Nothing,
    /// A dialog is open, and only quitting gets past it.
    Dialog,
    /// Every character is text.
    Typing,
}

/// A tab, or the browser. It changes its own state and what is shared, and can reach nothing else.
pub trait Page {
    /// Its keys just now.
    fn legend(&self, shared: &Shared) -> Vec<Line>;

    fn handle(&mut self, gesture: &Gesture, shared: &mut Shared);

    /// The question or the text field that is open.
    fn prompt(&self) -> Option<&Prompt> {
        None
    }

    fn close_dialog(&mut self) {}

    fn capture(&self) -> Capture {
        self.prompt().map_or(Capture::Nothing, Prompt::capture)
    }

    /// What the help says after the keys.
    fn guide(&self) -> &'static [&'static str] {
        &[]
    }

    /// What the solver should be doing for it.
    fn job(&self, _: &Shared) -> Option<Job> {
        None
    }

    /// Comes after the analysis has kept what it can of the reply.
    fn take_reply(&mut self, _: &Job, _: Reply, _: &mut Shared) {}

    /// Brings what follows from the state up to date. It comes after every action.
    fn settle(&mut self, _: &mut Shared) {}

    /// When it next changes with no action.
    fn next_tick(&self, _: &Shared) -> Option<Duration> {
        None
    }
}

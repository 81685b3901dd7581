use std::time::Duration;

use super::{Gesture, Job, Output, Shared};
use crate::coach::Figure;
use crate::keymap::Line;

/// A tab, or the browser. It reads what is shared, and changes only itself.
pub trait Page {
    /// Its keys just now.
    fn legend(&self, shared: &Shared) -> Vec<Line>;

    fn handle(&mut self, gesture: &Gesture, shared: &Shared, out: &mut Output);

    /// What the solver should be doing for it, while no seat needs the solver.
    fn job(&self, _: &Shared) -> Option<Job> {
        None
    }

    /// Brings what follows from the state up to date. It comes after every action.
    fn settle(&mut self, _: &Shared, _: &mut Output) {}

    /// The picture on its board, if that has a line to play out.
    fn figure(&self, _: &Shared) -> Option<Figure> {
        None
    }

    /// When it next changes with no action.
    fn next_tick(&self, _: &Shared) -> Option<Duration> {
        None
    }
}

use std::cell::Cell;

use crate::app::{Gesture, Shared};
use crate::keymap::{CommandName, Label, Table};

const PAGE_LINES: isize = 10;

/// The list of keys.
#[derive(Default)]
pub struct HelpBox {
    /// In lines. Only the drawing knows how many there are, so it sets the bound.
    scroll: Cell<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Command {
    Scroll(isize),
    Close,
}

pub(super) fn keys() -> Table<Command> {
    use Command::*;

    let mut keys = Table::new();
    keys.bar(Label::ScrollHelp, [Scroll(-1), Scroll(1)]);
    keys.unlisted([
        (CommandName::PageUp, Scroll(-PAGE_LINES)),
        (CommandName::PageDown, Scroll(PAGE_LINES)),
        (CommandName::Accept, Close),
        (CommandName::Help, Close),
    ]);
    keys.bar(Label::Close, [Close]);
    keys
}

impl HelpBox {
    pub fn scroll_within(&self, hidden_lines: usize) -> usize {
        self.scroll.set(self.scroll.get().min(hidden_lines));
        self.scroll.get()
    }

    /// Returns whether it stays open.
    pub(super) fn handle(&self, gesture: &Gesture, shared: &Shared) -> bool {
        match (shared.command(keys(), gesture), gesture) {
            (Some(Command::Close), _) => return false,
            (Some(Command::Scroll(lines)), _) | (None, &Gesture::Wheel(lines)) => {
                self.scroll.set(self.scroll.get().saturating_add_signed(lines));
            }
            (None, _) => {}
        }
        true
    }
}

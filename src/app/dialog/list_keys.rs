//! The keys of a dialog whose rows each hold a value: the set-up, and the party's list.

use crate::app::{Gesture, Shared, Target};
use crate::keymap::{CommandName, Label, Table};

#[derive(Clone, Copy)]
pub enum Command {
    Go(isize),
    Turn(isize),
    Erase { all: bool },
    Accept,
    Cancel,
}

/// The labels say what Enter and Esc do.
pub fn keys(enter: Label, escape: Label) -> Table<Command> {
    use Command::*;
    let mut keys = Table::new();
    keys.bar(enter, [Accept]);
    keys.bar(Label::Choose, [Go(-1), Go(1)]);
    keys.bar(Label::Change, [Turn(-1), Turn(1)]);
    keys.unlisted([(CommandName::NextField, Go(1)), (CommandName::PreviousField, Go(-1))]);
    keys.unlisted([(CommandName::Erase, Erase { all: false })]);
    keys.unlisted([(CommandName::EraseAll, Erase { all: true })]);
    keys.bar(escape, [Cancel]);
    keys
}

/// `place` is that of the chosen row. A click on that row is `Go(0)`.
pub fn command(gesture: &Gesture, place: usize, shared: &Shared) -> Option<Command> {
    match *gesture {
        Gesture::Select(Target::Item(row)) => Some(Command::Go(row as isize - place as isize)),
        Gesture::Select(Target::Turn(by)) => Some(Command::Turn(by)),
        Gesture::Wheel(lines) => Some(Command::Go(lines)),
        _ => match shared.command(keys(Label::Done, Label::Cancel), gesture) {
            // It may have been held since before the dialog opened.
            Some(Command::Accept) if gesture.is_repeat() => None,
            command => command,
        },
    }
}

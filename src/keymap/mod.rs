//! Which key stands for which command: the defaults, and the user's changes to them.

mod key;
mod labels;
mod names;
mod table;

pub use key::Key;
pub use labels::help_lines;
pub use names::CommandName;
pub use table::{Line, Table};

use crate::store::{KeySetting, Mistake};

#[derive(Clone, Debug, Default)]
pub struct Keymap {
    /// Each with its line in the settings.
    overrides: Vec<(CommandName, Vec<Key>, usize)>,
}

/// The commands that apply together.
pub struct Screen {
    pub names: Vec<CommandName>,
    /// Characters are text there, so they can be no command.
    pub is_typing: bool,
}

impl Keymap {
    /// A setting that is wrong, or that gives a key two meanings on some screen, is left out.
    pub fn new(
        settings: &[KeySetting],
        screens: impl FnOnce() -> Vec<Screen>,
    ) -> (Self, Vec<Mistake>) {
        let (mut keymap, mut mistakes) = (Self::default(), Vec::new());
        for KeySetting { line, command, keys } in settings {
            let name = command.to_lowercase().replace('_', "-").parse();
            let name = name
                .map_err(|_| format!("there is no command {command:?}. connect4 keys lists them"));
            match name.and_then(|name| {
                Ok((name, keys.iter().map(|key| key.parse()).collect::<Result<Vec<_>, _>>()?))
            }) {
                Ok((CommandName::Quit, keys)) if keys.contains(&Key::Esc) => {
                    mistakes.push(Mistake { line: Some(*line), cause: "Esc never quits".into() });
                }
                Ok((name, keys)) => keymap.overrides.push((name, keys, *line)),
                Err(cause) => mistakes.push(Mistake { line: Some(*line), cause }),
            }
        }
        let screens = if keymap.overrides.is_empty() { Vec::new() } else { screens() };
        // Taking one out brings its default keys back, which may clash in turn.
        while let Some((index, cause)) = keymap.last_clash(&screens) {
            mistakes.push(Mistake { line: Some(keymap.overrides.remove(index).2), cause });
        }
        (keymap, mistakes)
    }

    fn last_clash(&self, screens: &[Screen]) -> Option<(usize, String)> {
        self.overrides.iter().enumerate().rev().find_map(|(index, (name, keys, _))| {
            let mut own = screens.iter().filter(|screen| screen.names.contains(name));
            let cause = own.find_map(|screen| {
                let typed = keys.iter().all(|key| matches!(key, Key::Char(_))) && screen.is_typing;
                let taken = |other: &CommandName| {
                    let key =
                        keys.iter().find(|key| other != name && self.keys(*other).contains(key))?;
                    Some(format!("{key} for {name} clashes with {other}, which has that key too"))
                };
                let needs_more =
                    || format!("{name} needs a key that is no character, for text fields");
                screen.names.iter().find_map(taken).or(typed.then(needs_more))
            });
            Some((index, cause?))
        })
    }

    pub fn keys(&self, name: CommandName) -> &[Key] {
        let own = self.overrides.iter().rfind(|(overridden, ..)| *overridden == name);
        own.map_or(name.default_keys(), |(_, keys, _)| keys)
    }

    pub fn find<C>(&self, table: Table<C>, key: Key) -> Option<C> {
        let key = key.lower_case();
        table
            .commands
            .into_iter()
            .find(|&(name, _)| self.keys(name).contains(&key))
            .map(|(_, command)| command)
    }
}

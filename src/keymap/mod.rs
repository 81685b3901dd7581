//! Which key stands for which command: the defaults, and the user's changes to them.

mod key;
mod labels;
mod names;
mod table;

pub use key::Key;
pub use labels::Label;
pub use names::CommandName;
pub use table::{Line, Table};

use crate::store::{KeySetting, Mistake};

/// No key has two meanings on any one screen.
#[derive(Clone, Debug, Default)]
pub struct Keymap {
    overrides: Vec<Override>,
    /// A user's key beats a default. On the page in front, these have lost one, and keep these.
    yielded: Vec<(CommandName, Vec<Key>)>,
}

#[derive(Clone, Debug)]
struct Override {
    name: CommandName,
    keys: Vec<Key>,
    /// In the settings file.
    line: usize,
}

/// The commands that apply together.
pub struct Screen {
    pub names: Vec<CommandName>,
    pub kind: ScreenKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ScreenKind {
    Page,
    /// Its commands give up no key, or it could not be answered or left.
    Dialog,
    /// A dialog in which characters are text, so they can be no command.
    Typing,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum KeyError {
    #[error("there is no command {0:?}. connect4 keys lists them")]
    NoCommand(String),
    #[error(
        "{0:?} is no key. Write one character, or a name such as enter, space, left, f2 or ctrl-x"
    )]
    NoKey(String),
    #[error("{0} always quits, suspends or repaints")]
    Reserved(String),
    #[error("terminals send {0} as another key")]
    SentAsAnother(String),
    #[error("Esc never quits")]
    EscQuits,
    #[error("{key} for {name} clashes with {other}, which has that key too")]
    Clash { key: Key, name: CommandName, other: CommandName },
    #[error("{0} needs a key that is no character, for text fields")]
    OnlyCharacters(CommandName),
}

impl Keymap {
    /// A setting that is wrong, or that gives a key two meanings on some screen, is left out.
    pub fn new(settings: &[KeySetting], screens: &[Screen]) -> (Self, Vec<Mistake<KeyError>>) {
        let mut keymap = Self::default();
        let mut mistakes = Vec::new();
        for setting in settings {
            match Override::of(setting) {
                // All that `connect4 keys` prints may have been pasted, and only what differs is meant.
                Ok(new) if new.keys == new.name.default_keys() => {}
                Ok(new) => keymap.overrides.push(new),
                Err(cause) => mistakes.push(Mistake { line: Some(setting.line), cause }),
            }
        }
        while let Some((index, cause)) = keymap.last_fault(screens) {
            let dropped = keymap.overrides.remove(index);
            mistakes.push(Mistake { line: Some(dropped.line), cause });
        }
        (keymap, mistakes)
    }

    pub fn keys(&self, name: CommandName) -> &[Key] {
        if let Some(own) = self.overrides.iter().rfind(|own| own.name == name) {
            return &own.keys;
        }
        match self.yielded.iter().find(|(yielding, _)| *yielding == name) {
            Some((_, keys)) => keys,
            None => name.default_keys(),
        }
    }

    pub fn is_rebound(&self, key: Key) -> bool {
        self.overrides.iter().any(|own| own.keys.contains(&key.lower_case()))
    }

    pub fn stands_for(&self, key: Key, name: CommandName) -> bool {
        self.keys(name).contains(&key.lower_case())
    }

    pub fn find<C>(&self, table: Table<C>, key: Key) -> Option<C> {
        table.find(|name| self.stands_for(key, name))
    }

    pub fn has_only_defaults(&self) -> bool {
        self.overrides.is_empty()
    }

    /// From now on this page's defaults give way to the user's keys, unless the dialog needs them.
    pub fn yield_keys(&mut self, page: &[CommandName], dialog: &[CommandName]) {
        self.yielded.clear();
        for &name in page.iter().filter(|name| !dialog.contains(name)) {
            let mut keys = name.default_keys().to_vec();
            for own in self.overrides.iter().filter(|own| page.contains(&own.name)) {
                keys.retain(|key| !own.keys.contains(key));
            }
            if keys != name.default_keys() {
                self.yielded.push((name, keys));
            }
        }
    }

    /// The last override that does not work on some screen.
    fn last_fault(&self, screens: &[Screen]) -> Option<(usize, KeyError)> {
        for (index, own) in self.overrides.iter().enumerate().rev() {
            for screen in screens.iter().filter(|screen| screen.names.contains(&own.name)) {
                if let Err(fault) = self.check(own, screen) {
                    return Some((index, fault));
                }
            }
        }
        None
    }

    fn check(&self, own: &Override, screen: &Screen) -> Result<(), KeyError> {
        for &other in screen.names.iter().filter(|&&other| other != own.name) {
            let gives_way =
                screen.kind == ScreenKind::Page && self.overrides.iter().all(|it| it.name != other);
            if !gives_way
                && let Some(&key) = own.keys.iter().find(|key| self.keys(other).contains(key))
            {
                return Err(KeyError::Clash { key, name: own.name, other });
            }
        }
        if screen.kind == ScreenKind::Typing
            && own.keys.iter().all(|key| matches!(key, Key::Char(_)))
        {
            return Err(KeyError::OnlyCharacters(own.name));
        }
        Ok(())
    }
}

impl Override {
    fn of(setting: &KeySetting) -> Result<Self, KeyError> {
        let Ok(name) = setting.command.to_lowercase().replace('_', "-").parse() else {
            return Err(KeyError::NoCommand(setting.command.clone()));
        };
        let keys: Vec<Key> =
            setting.keys.iter().map(|key| key.parse()).collect::<Result<_, _>>()?;
        if name == CommandName::Quit && keys.contains(&Key::Esc) {
            return Err(KeyError::EscQuits);
        }
        Ok(Self { name, keys, line: setting.line })
    }
}

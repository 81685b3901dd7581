//! The keys in writing: for sentences, the key bar and the help.

use crate::keymap::{CommandName, Key, Keymap, Line};

/// The command's first key, as a sentence names it.
pub fn key_for(keymap: &Keymap, name: CommandName) -> String {
    match keymap.keys(name).first() {
        Some(key) => key.to_string(),
        None => format!("the key for {name} (it has none here)"),
    }
}

/// The command's first key, with an arrow as a sign. It is empty if there is no key.
pub fn short_label(keymap: &Keymap, name: CommandName, is_ascii: bool) -> String {
    let Some(&key) = keymap.keys(name).first() else { return String::new() };
    match arrow(key) {
        Some((_, ascii)) if is_ascii => ascii.into(),
        Some((unicode, _)) => unicode.into(),
        None => key.to_string(),
    }
}

/// The short form of a line's keys, such as `←→`, with the command that each part stands for.
pub fn bar_label(keymap: &Keymap, line: &Line, is_ascii: bool) -> Vec<(String, CommandName)> {
    let mut parts: Vec<_> =
        line.names.iter().map(|&name| (short_label(keymap, name, is_ascii), name)).collect();
    parts.retain(|(label, _)| !label.is_empty());
    let are_signs = parts.iter().all(|(label, _)| label.chars().count() == 1);
    if !are_signs {
        parts.truncate(1);
    }
    // "ad" would read as a word.
    for (label, _) in parts.iter_mut().rev().skip(1) {
        if label.contains(char::is_alphanumeric) {
            label.push(' ');
        }
    }
    parts
}

/// All of a line's keys, such as `← →, a d, h l`.
pub fn help_label(keymap: &Keymap, line: &Line, is_ascii: bool) -> String {
    let all: Vec<_> = line.names.iter().map(|&name| keymap.keys(name)).collect();
    let are_defaults = line.names.iter().all(|&name| keymap.keys(name) == name.default_keys());
    match (&line.names[..], &all[..]) {
        ([CommandName::Column1, ..], [[first], .., [last]]) if are_defaults => {
            format!("{first} to {last}")
        }
        (&[name], [keys]) => {
            let mut shown = keys.to_vec();
            if are_defaults {
                // F1 is for those who try it unprompted.
                shown.retain(|key| !matches!(key, Key::Function(_)));
            }
            if name == CommandName::Quit {
                shown.push(Key::Control('c'));
            }
            joined(shown, ", ", is_ascii)
        }
        _ => sets_of_keys(&all, is_ascii),
    }
}

/// Each command's first key, then each one's second, as far as all have one.
fn sets_of_keys(all: &[&[Key]], is_ascii: bool) -> String {
    let set_count = all.iter().map(|keys| keys.len()).min().unwrap_or(0).max(1);
    let are_arrows = all.iter().all(|keys| keys.first().is_some_and(|&key| arrow(key).is_some()));
    let between = if set_count > 1 || are_arrows { " " } else { ", " };
    let mut sets = Vec::new();
    for index in 0..set_count {
        let set = all.iter().filter_map(|keys| keys.get(index).copied());
        sets.push(joined(set, between, is_ascii));
    }
    sets.join(", ")
}

fn joined(keys: impl IntoIterator<Item = Key>, between: &str, is_ascii: bool) -> String {
    let written = |key: Key| match arrow(key) {
        Some((unicode, _)) if !is_ascii => unicode.into(),
        _ => key.to_string(),
    };
    keys.into_iter().map(written).collect::<Vec<_>>().join(between)
}

/// The arrow on an arrow key, and what stands for it in ASCII.
fn arrow(key: Key) -> Option<(&'static str, &'static str)> {
    match key {
        Key::Left => Some(("←", "<")),
        Key::Right => Some(("→", ">")),
        Key::Up => Some(("↑", "^")),
        Key::Down => Some(("↓", "v")),
        _ => None,
    }
}

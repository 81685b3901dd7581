//! The keys in writing: for sentences, the key bar and the help.

use super::{CommandName, Key, Keymap, Line};
use crate::support::display::wrap;

/// The room for the keys, where they stand beside their meaning.
pub const KEYS_WIDTH: u16 = 22;

/// One line of the help as it is shown.
#[derive(Debug, Default, PartialEq)]
pub struct HelpLine<'a> {
    pub keys: Option<&'a Line>,
    pub text: &'a str,
    pub indent: u16,
}

impl Keymap {
    /// The command's first key, as a sentence names it.
    pub fn say(&self, name: CommandName) -> String {
        self.keys(name).first().map_or_else(|| format!("the key for {name}"), Key::to_string)
    }

    /// The command's first key, with an arrow as a sign. It is empty if there is no key.
    pub fn short_label(&self, name: CommandName, ascii: bool) -> String {
        let label = |key: &Key| {
            key.arrow().map_or_else(|| key.to_string(), |arrow| arrow[usize::from(ascii)].into())
        };
        self.keys(name).first().map(label).unwrap_or_default()
    }

    /// The short form of a line's keys, such as `←→`, with the command that each part stands for.
    pub fn bar_label(&self, line: &Line, ascii: bool) -> Vec<(String, CommandName)> {
        let first = |&name: &CommandName| {
            Some((self.short_label(name, ascii), name)).filter(|(label, _)| !label.is_empty())
        };
        let mut parts: Vec<_> = line.names.iter().filter_map(first).collect();
        let is_sign = |(label, _): &(String, CommandName)| label.chars().count() == 1;
        let is_run = parts.iter().all(is_sign)
            && parts.first().is_some_and(|(label, name)| {
                !matches!(name, CommandName::Next | CommandName::Column1)
                    || !label.contains(char::is_alphanumeric)
            });
        parts.truncate(if is_run { parts.len() } else { 1 });
        parts
    }

    /// All of a line's keys, such as `← →, a d, h l`.
    pub fn help_label(&self, line: &Line, ascii: bool) -> String {
        let written = |key: &Key| {
            key.arrow()
                .filter(|_| !ascii)
                .map_or_else(|| key.to_string(), |[arrow, _]| arrow.into())
        };
        let all: Vec<_> = line.names.iter().map(|&name| self.keys(name)).collect();
        let is_default = line.names.iter().all(|&name| self.keys(name) == name.default_keys());
        match (&line.names[..], &all[..]) {
            ([CommandName::Column1, ..], [[first], .., [last]]) if is_default => {
                format!("{first} to {last}")
            }
            (names, [keys]) => {
                // F1 is for those who try it unprompted.
                let shown =
                    keys.iter().filter(|key| !is_default || !matches!(key, Key::Function(_)));
                let always = (names == [CommandName::Quit]).then_some(Key::Control('c'));
                shown.chain(&always).map(written).collect::<Vec<_>>().join(", ")
            }
            _ => {
                let ways = all.iter().map(|keys| keys.len()).min().unwrap_or(0).max(1);
                let are_arrows =
                    all.iter().all(|keys| keys.first().is_some_and(|key| key.arrow().is_some()));
                let between = if ways > 1 || are_arrows { " " } else { ", " };
                let way = |index| {
                    all.iter()
                        .filter_map(|keys| keys.get(index))
                        .map(written)
                        .collect::<Vec<_>>()
                        .join(between)
                };
                (0..ways).map(way).collect::<Vec<_>>().join(", ")
            }
        }
    }
}

/// Keys and their meaning, side by side if there is room, and then the paragraphs of a guide.
pub fn help_lines<'a>(legend: &'a [Line], guide: &[&'a str], room: u16) -> Vec<HelpLine<'a>> {
    let is_wide = room >= 2 * KEYS_WIDTH;
    let indent = if is_wide { KEYS_WIDTH } else { 2 };
    let mut lines = Vec::new();
    for line in legend.iter().filter(|line| !line.help.is_empty()) {
        let start = lines.len();
        lines.extend((!is_wide).then(HelpLine::default));
        let text = wrap(line.help, room.saturating_sub(indent).max(1));
        lines.extend(text.into_iter().map(|text| HelpLine { keys: None, text, indent }));
        lines[start].keys = Some(line);
    }
    for paragraph in guide {
        let text = [""].into_iter().chain(wrap(paragraph, room));
        lines.extend(text.map(|text| HelpLine { keys: None, text, indent: 0 }));
    }
    lines
}

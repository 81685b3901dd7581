//! Text on its way to a terminal: made harmless, measured in columns, and wrapped.

use std::borrow::Cow;
use std::fmt::Display;

use textwrap::{Options, WordSplitter};
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use super::text::is_control;

/// The text with each control character written out, so that none can reach the terminal.
pub fn escaped(text: &str) -> String {
    let mut harmless = String::with_capacity(text.len());
    for character in text.chars() {
        if is_control(character) {
            harmless.extend(character.escape_default());
        } else {
            harmless.push(character);
        }
    }
    harmless
}

/// The columns that the text takes once it is escaped.
pub fn width(text: &str) -> u16 {
    escaped(text).width().try_into().unwrap_or(u16::MAX)
}

/// The longest start of the text that fits.
pub fn prefix(text: &str, room: u16) -> &str {
    text.unicode_truncate(room.into()).0
}

/// Breaks text into lines at spaces, and inside words that are longer than a line.
pub fn wrap(text: &str, room: u16) -> Vec<Cow<'_, str>> {
    if text.is_empty() || room == 0 {
        return Vec::new();
    }
    textwrap::wrap(text, Options::new(room.into()).word_splitter(WordSplitter::NoHyphenation))
}

/// How many lines the text takes when it is wrapped.
pub fn line_count(text: &str, room: u16) -> u16 {
    wrap(text, room).len().try_into().unwrap_or(u16::MAX)
}

/// A phrase or an error as a sentence.
pub fn sentence(phrase: impl Display) -> String {
    let mut text = phrase.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if text.ends_with(['.', '?']) { text } else { text + "." }
}

/// "3", "3 or 6", "2, 3 or 6".
pub fn listed(items: impl IntoIterator<Item: ToString>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

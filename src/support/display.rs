//! Text on its way to a terminal: made harmless, measured in columns, and wrapped.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::text::is_control;

/// The text with each control character written out, so that none can reach the terminal.
pub fn escaped(text: &str) -> Cow<'_, str> {
    if !text.chars().any(is_control) {
        return text.into();
    }
    let spell =
        |c: char| if is_control(c) { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(spell).collect()
}

/// Whether every terminal gives each character exactly one column.
#[inline]
pub fn is_narrow(text: &str) -> bool {
    text.chars().all(|character| {
        matches!(character, ' '..='~' | '®'..'\u{300}' | '•' | '…' | '←'..='↓' | '─'..='●' | '★')
    })
}

pub fn width(text: &str) -> u16 {
    let columns = match text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        true => text.len(),
        false if is_narrow(text) => text.chars().count(),
        false => escaped(text).width(),
    };
    columns.try_into().unwrap_or(u16::MAX)
}

/// The longest start of the text that fits.
pub fn prefix(text: &str, room: u16) -> &str {
    let mut used = 0u16;
    let too_far = text.grapheme_indices(true).find(|(_, grapheme)| {
        used = used.saturating_add(width(grapheme));
        used > room
    });
    &text[..too_far.map_or(text.len(), |(start, _)| start)]
}

/// Breaks text into lines at spaces, and inside words that are longer than a line.
pub fn wrap(text: &str, room: u16) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let fitting = prefix(rest, room);
        let ends_a_word = rest[fitting.len()..].chars().next().is_none_or(|next| next == ' ');
        let end =
            fitting.rfind(' ').filter(|&space| space > 0 && !ends_a_word).unwrap_or(fitting.len());
        if end == 0 {
            break;
        }
        lines.push(&rest[..end]);
        rest = rest[end..].trim_start_matches(' ');
    }
    lines
}

/// A phrase or an error as a sentence.
pub fn sentence(phrase: impl std::fmt::Display) -> String {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_character_is_harmless_and_takes_one_column_after_any_other() {
        let narrow: String = ('\0'..=char::MAX).filter(|c| is_narrow(&c.to_string())).collect();
        assert!(narrow.contains("abc") && narrow.contains('█'));
        assert_eq!(escaped(&narrow), narrow);
        assert!(narrow.graphemes(true).map(str::width).eq(narrow.chars().map(|_| 1)));
    }
}

//! Small helpers for text. The library and the binary each compile this file privately.

use unicode_width::UnicodeWidthChar;

/// Whether a character steers the terminal, the line or the writing direction.
pub fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether the text leaves any mark on the screen.
pub fn leaves_a_mark(text: &str) -> bool {
    // The blank Braille pattern and the Hangul fillers take room, and show nothing.
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{2800}' | '\u{115f}' | '\u{3164}');
    text.chars().any(|c| !is_blank(c) && c.width().is_some_and(|width| width > 0))
}

/// "1 win", "2 wins".
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

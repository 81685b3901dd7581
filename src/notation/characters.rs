//! Which characters separate cells and words, and which stand for plainer ones.

use std::borrow::Cow;

/// A cell with nothing in it.
pub const BLANK: char = ' ';
/// DOS ends a text file with it.
const END_OF_FILE: char = '\x1a';
/// The strongest first. The weaker ones may also pad or indent cells that a stronger one separates.
pub const SEPARATORS: [char; 4] = ['|', ';', ',', '\t'];
const QUOTES: [char; 3] = ['"', '\'', '`'];
pub const BRACKETS: [char; 6] = ['[', ']', '{', '}', '(', ')'];

#[inline]
pub fn is_punctuation(character: char) -> bool {
    !character.is_ascii_alphanumeric()
        && (is_padding(character) || BRACKETS.contains(&character) || character == '/')
}

/// Whether a character may stand between or around the cells of a row.
pub fn is_padding(character: char) -> bool {
    character.is_whitespace() || SEPARATORS.contains(&character) || QUOTES.contains(&character)
}

pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c| c != '/' && is_punctuation(c)).filter(|word| !word.is_empty())
}

/// Undoes what word processors, chat programs and input methods do to plain text.
pub fn normalize(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains(END_OF_FILE) {
        return text.into();
    }
    let mut plain = String::new();
    for character in text.chars() {
        match character {
            // These show nothing.
            END_OF_FILE
            | '\u{ad}'
            | '\u{200b}'..='\u{200f}'
            | '\u{2060}'
            | '\u{fe0e}'
            | '\u{fe0f}'
            | '\u{feff}' => {}
            '…' => plain.push_str("..."),
            '‘' | '’' | '‚' | '“' | '”' | '„' => plain.push('"'),
            '│' | '┃' | '║' | '¦' => plain.push('|'),
            // The full-width forms stand in the order of ASCII.
            '！'..='～' => {
                plain.extend(char::from_u32(character as u32 - '！' as u32 + '!' as u32))
            }
            _ => plain.push(character),
        }
    }
    plain.into()
}

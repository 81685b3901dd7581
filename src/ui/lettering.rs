//! Digits and a few letters, three lines tall.

use super::theme::Theme;

const CHARACTERS: &str = "0123456789RY";
#[rustfmt::skip]
const BLOCKS: [[&str; 12]; 3] = [
    ["█▀█", "▄█ ", "▀▀█", "▀▀█", "█ █", "█▀▀", "█▀▀", "▀▀█", "█▀█", "█▀█", "█▀▄", "█ █"],
    ["█ █", " █ ", "█▀▀", " ▀█", "▀▀█", "▀▀█", "█▀█", "  █", "█▀█", "▀▀█", "█▀▄", "▀█▀"],
    ["▀▀▀", "▀▀▀", "▀▀▀", "▀▀▀", "  ▀", "▀▀▀", "▀▀▀", "  ▀", "▀▀▀", "▀▀▀", "▀ ▀", " ▀ "],
];
#[rustfmt::skip]
const STROKES: [[&str; 12]; 3] = [
    [" _ ", "   ", " _ ", " _ ", "   ", " _ ", " _ ", " _ ", " _ ", " _ ", " _ ", "   "],
    ["| |", "  |", " _|", " _|", "|_|", "|_ ", "|_ ", "  |", "|_|", "|_|", "|_)", "\\ /"],
    ["|_|", "  |", "|_ ", " _|", "  |", " _|", "|_|", "  |", "|_|", " _|", "| \\", " | "],
];

/// `None` if it has another character.
pub fn large(text: &str, theme: &Theme) -> Option<[String; 3]> {
    let mut lines = [const { String::new() }; 3];
    for (index, character) in text.chars().enumerate() {
        for (line, part) in lines.iter_mut().zip(glyph(character, theme)?) {
            if index > 0 {
                line.push(' ');
            }
            line.push_str(part);
        }
    }
    Some(lines)
}

fn glyph(character: char, theme: &Theme) -> Option<[&'static str; 3]> {
    if character == '-' {
        return Some(theme.glyph(["   ", "▀▀▀", "   "], ["   ", "---", "   "]));
    }
    if character == ':' {
        return Some(theme.glyph(["▄", "▄", " "], [" ", ".", "."]));
    }
    let index = CHARACTERS.find(character)?;
    Some(theme.glyph(BLOCKS, STROKES).map(|row| row[index]))
}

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

/// `None` if it has another character. A colon is as tight as it can be unless `is_roomy`.
pub fn large(text: &str, is_roomy: bool, theme: &Theme) -> Option<[String; 3]> {
    let mut lines = [const { String::new() }; 3];
    let mut previous = None;
    for character in text.chars() {
        let is_at_colon = character == ':' || previous == Some(':');
        let is_spaced = previous.is_some() && (is_roomy || !is_at_colon);
        for (line, part) in lines.iter_mut().zip(glyph(character, is_roomy, theme)?) {
            if is_spaced {
                line.push(' ');
            }
            line.push_str(part);
        }
        previous = Some(character);
    }
    Some(lines)
}

fn glyph(character: char, is_roomy: bool, theme: &Theme) -> Option<[&'static str; 3]> {
    if character == ':' {
        let blocks = if is_roomy { ["▄", "▄", " "] } else { ["▗▖", "▗▖", "  "] };
        return Some(theme.glyph(blocks, [" ", ".", "."]));
    }
    let index = CHARACTERS.find(character)?;
    Some(theme.glyph(BLOCKS, STROKES).map(|row| row[index]))
}

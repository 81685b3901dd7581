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
        let is_spaced =
            previous.is_some_and(|previous| is_roomy || ![previous, character].contains(&':'));
        for (row, line) in lines.iter_mut().enumerate() {
            line.extend(is_spaced.then_some(' '));
            *line += match character {
                ':' => theme.glyph(
                    if is_roomy { ["▄", "▄", " "] } else { ["▗▖", "▗▖", "  "] },
                    [" ", ".", "."],
                )[row],
                _ => theme.glyph(BLOCKS, STROKES)[row][CHARACTERS.find(character)?],
            };
        }
        previous = Some(character);
    }
    Some(lines)
}

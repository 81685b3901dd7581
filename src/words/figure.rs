//! The signs on a board, and a figure as lines of text.

use connect4::rules::{Disc, Square};

use super::Names;
use crate::coach::{Figure, Frame, Mark, Sign, Stroke};

/// A picture, and its sentences with the most needed first. They name its signs in brackets.
pub struct Diagram {
    pub figure: Figure,
    pub(super) sentences: Vec<String>,
    /// So many of the first sentences make sense without the picture.
    pub(super) headlines: usize,
}

/// How a diagram is printed.
#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    Pictures,
    Speech,
}

/// The characters in which signs are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Alphabet {
    Fine,
    Ascii,
}

/// Those that sentences name.
const NAMED_SIGNS: [Sign; 4] = [Sign::Key, Sign::Good, Sign::Bad, Sign::Pop];

/// Where a colour shows the owner.
pub fn symbol(sign: Sign, alphabet: Alphabet) -> String {
    let either =
        |fine: &str, ascii: &str| if alphabet == Alphabet::Fine { fine } else { ascii }.into();
    match sign {
        Sign::Imagined(number) | Sign::Fours(number) => number.to_string(),
        Sign::Claimed => String::new(),
        Sign::Key => "!".into(),
        Sign::Contested => "!!".into(),
        Sign::Pop => either("▼", "v"),
        Sign::Good => either("✓", "+"),
        Sign::Bad => either("✕", "x"),
    }
}

/// A square in at most three characters, which need no colour. `owner` is that of its disc, or
/// else of its sign. Only a real disc's is in upper case.
pub fn token(
    owner: Option<Disc>,
    is_real: bool,
    sign: Option<Sign>,
    stroke: Option<Stroke>,
) -> String {
    let slant = stroke.map(|stroke| match stroke.direction() {
        (0, _) => "|",
        (_, 0) => "-",
        (_, 1) => "/",
        _ => "\\",
    });
    let Some(owner) = owner else { return slant.unwrap_or(".").into() };
    let letter = if is_real { owner.to_char() } else { owner.to_char().to_ascii_lowercase() };
    match sign {
        Some(Sign::Imagined(number)) => format!("{}{number}", letter.to_ascii_lowercase()),
        Some(Sign::Fours(count)) if is_real => format!("{letter}{count}"),
        Some(Sign::Fours(count)) => count.to_string(),
        Some(Sign::Contested) => "r!y".into(),
        Some(Sign::Bad) if !is_real => "x".into(),
        Some(Sign::Claimed) | None if !is_real => format!(":{letter}:"),
        Some(sign) => format!("{0}{letter}{0}", symbol(sign, Alphabet::Ascii)),
        None => format!("{0}{letter}{0}", slant.unwrap_or("")),
    }
}

/// For a sentence that is told with no picture.
pub fn without_signs(sentence: &str) -> String {
    name_signs(sentence, &[], Alphabet::Ascii)
}

/// A sign that is not among those shown is left out.
pub(super) fn name_signs(sentence: &str, shown: &[Mark], alphabet: Alphabet) -> String {
    let mut text = sentence.to_owned();
    for sign in NAMED_SIGNS {
        let name = |alphabet| format!(" ({})", symbol(sign, alphabet));
        let new =
            if shown.iter().any(|mark| mark.sign == sign) { name(alphabet) } else { String::new() };
        text = text.replace(&name(Alphabet::Fine), &new);
    }
    text
}

impl Diagram {
    pub fn new(figure: Figure, mut sentences: Vec<String>) -> Self {
        // A pop leaves no disc to carry its number.
        for (&(_, step, _), number) in figure.line.iter().zip(1..) {
            if step.is_pop() {
                sentences.push(format!("Move {number} pops column {}.", step.number()));
            }
        }
        Self { figure, sentences, headlines: 0 }
    }

    pub fn sentences(&self, alphabet: Alphabet) -> Vec<String> {
        self.sentences
            .iter()
            .map(|sentence| name_signs(sentence, &self.figure.end.marks, alphabet))
            .collect()
    }

    /// It ends with a line break.
    pub fn told(&self, medium: Medium, names: Names) -> String {
        match medium {
            Medium::Pictures => self.to_text(),
            Medium::Speech => self.to_words(names) + "\n",
        }
    }

    pub fn headed(mut self, headline: String) -> Self {
        self.sentences.insert(0, headline);
        self.headlines += 1;
        self
    }

    /// The marked board, and the sentences.
    pub fn to_text(&self) -> String {
        format!("{}\n{}\n", frame_text(&self.figure.end), self.sentences(Alphabet::Ascii).join(" "))
    }

    /// With the board only where the sentences need it.
    pub fn to_brief_text(&self) -> String {
        let needs_board = self.figure.end.marks.iter().any(|mark| mark.sign != Sign::Key);
        if needs_board { self.to_text() } else { without_signs(&self.sentences.join(" ")) }
    }
}

/// The rows from the top with their numbers, and then the columns' numbers.
fn frame_text(frame: &Frame) -> String {
    let rules = frame.board.rules();
    let mut text = String::new();
    for height in (0..rules.rows()).rev() {
        let cells = rules.squares().at_height(height).iter().map(|square| cell(frame, square));
        text += &text_line(&(height + 1).to_string(), cells);
    }
    text + &text_line("", (1..=rules.columns()).map(|number| number.to_string()))
}

fn cell(frame: &Frame, square: Square) -> String {
    let mark = frame.marks.iter().find(|mark| mark.square == square);
    let disc = frame.board.get(square);
    let stroke = frame.strokes.iter().copied().find(|it| it.shows_on(square, &frame.board));
    token(disc.or(mark.map(|it| it.player)), disc.is_some(), mark.map(|it| it.sign), stroke)
}

/// Each cell takes three columns, and a short one starts in the middle.
fn text_line(label: &str, cells: impl Iterator<Item = String>) -> String {
    let mut line = format!("{label:1} ");
    for cell in cells {
        line += &if cell.len() < 3 { format!("  {cell:2}") } else { format!(" {cell}") };
    }
    line.trim_end().to_owned() + "\n"
}

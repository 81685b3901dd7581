//! The signs on a board, what they mean, and a figure as lines of text.

use connect4::rules::{Disc, Square};

use super::{Names, line_length};
use crate::coach::{Figure, Frame, ImaginedMove, Mark, MoveRole, Sign, Slope};

/// A picture, and its sentences with the most needed first.
pub struct Diagram {
    pub figure: Figure,
    pub sentences: Vec<String>,
    /// So many of the first sentences make sense without the picture.
    pub(super) headlines: usize,
}

/// How a diagram is printed.
#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    Pictures,
    Speech,
}

/// With its owner, in at most three characters. Only a real disc's owner is in upper case.
pub fn token(sign: Sign, player: Disc) -> String {
    let capital = player.to_char();
    let small = capital.to_ascii_lowercase();
    match sign {
        Sign::Imagined(number, _) => format!("{small}{number}"),
        Sign::Wins => format!("!{small}!"),
        Sign::Won => format!("!{capital}!"),
        Sign::GaveWay => format!("x{capital}x"),
        Sign::Blocked | Sign::Defended => format!(">{capital}<"),
        Sign::OtherLine(slope) => format!("{0}{capital}{0}", stroke(slope)),
        Sign::Pop => format!("v{capital}v"),
        Sign::Fell => format!("\\{capital}/"),
        Sign::Avoid => "x".into(),
        Sign::Better => format!(">{small}<"),
        Sign::Mistake => format!("?{capital}?"),
        Sign::Maker(..) => format!("<{capital}>"),
        Sign::BothLines(slope) => format!("*{capital}{}", stroke(slope)),
        Sign::InLine { is_filled: true } => format!("*{capital}*"),
        Sign::InLine { is_filled: false } => format!("*{small}*"),
        Sign::Exception { pair: Some(letter), is_spare: true } => format!("{letter},S"),
        Sign::Exception { pair, .. } => format!("({})", pair.unwrap_or('S')),
        Sign::Threat(row) => format!("{small}{row}{}", parity_letter(row)),
        Sign::Contested => "r+y".into(),
        Sign::Fours { count, is_filled: true } => format!("{capital}{count}"),
        Sign::Fours { count, is_filled: false } => count.to_string(),
    }
}

/// Where a colour shows the owner.
pub fn symbol(sign: Sign, player: Disc, has_few_symbols: bool) -> String {
    let either = |fine: &str, basic: &str| if has_few_symbols { basic.into() } else { fine.into() };
    match sign {
        Sign::Imagined(number, _) => number.to_string(),
        Sign::Wins => "(!)".into(),
        Sign::Won => "!".into(),
        Sign::Pop => either("▼", "v"),
        Sign::Fell => either("↓", "\\/"),
        Sign::Avoid | Sign::GaveWay => either("✕", "x"),
        Sign::OtherLine(Slope::Level) => either("━", "-"),
        Sign::OtherLine(slope) => stroke(slope).into(),
        Sign::Better => either("(✓)", "> <"),
        Sign::Blocked | Sign::Defended => either("✓", "><"),
        Sign::Mistake => "?".into(),
        Sign::Maker(_, None) => either("◆", "<>"),
        Sign::Maker(_, Some(slope)) => {
            either("◆", "<>") + &symbol(Sign::OtherLine(slope), player, has_few_symbols)
        }
        Sign::BothLines(slope) => {
            either("★", "*") + &symbol(Sign::OtherLine(slope), player, has_few_symbols)
        }
        Sign::InLine { is_filled: true } => either("★", "*"),
        Sign::InLine { is_filled: false } => either("(★)", "(*)"),
        Sign::Exception { .. } => token(sign, player).replace(['(', ')'], ""),
        Sign::Threat(row) => format!("{}{row}", player.to_char()),
        Sign::Contested => "R+Y".into(),
        Sign::Fours { count, .. } => count.to_string(),
    }
}

fn stroke(slope: Slope) -> char {
    match slope {
        Slope::Level => '-',
        Slope::Upright => '|',
        Slope::Rising => '/',
        Slope::Falling => '\\',
    }
}

pub fn role(role: MoveRole) -> &'static str {
    match role {
        MoveRole::Threat => "threat",
        MoveRole::Forced => "forced",
        MoveRole::Waiting => "waiting",
    }
}

/// What the words on a line's discs mean, the least obvious first.
pub fn glossary(line: &[ImaginedMove]) -> Vec<String> {
    let meanings = [
        (MoveRole::Forced, "any other move loses"),
        (MoveRole::Threat, "makes a way to win"),
        (MoveRole::Waiting, "nothing is urgent"),
    ];
    let mut entries = Vec::new();
    for (what, meaning) in meanings {
        if line.iter().any(|imagined| imagined.role == what) {
            entries.push(format!("{}: {meaning}", role(what)));
        }
    }
    entries
}

/// A pop leaves no disc to stand for it, so it is named.
pub fn imagined_move(ImaginedMove { step, role: what, .. }: ImaginedMove) -> String {
    if step.is_pop() { format!("pop {}, {}", step.number(), role(what)) } else { role(what).into() }
}

/// One mark of each kind that the frame has, with its meaning. Imagined discs are not among them.
pub fn legend(frame: &Frame, names: Names) -> Vec<(Mark, String)> {
    let four = line_length(frame.board.rules());
    let mut entries: Vec<(Mark, String)> = Vec::new();
    let mut marks = frame.marks.clone();
    let is_unmarked = |square: &Square| frame.marks.iter().all(|mark| mark.square != *square);
    for player in Disc::ALL {
        if let Some(square) = (frame.lit & frame.board.discs(player)).iter().find(is_unmarked) {
            marks.push(Mark { square, player, sign: Sign::InLine { is_filled: true } });
        }
    }
    // Where the room runs out, what was really played matters most.
    marks.sort_by_key(|mark| {
        (
            matches!(mark.sign, Sign::InLine { .. } | Sign::OtherLine(_)),
            !mark.sign.is_on_real_disc(),
        )
    });
    for mark in marks {
        let name = names[mark.player];
        let meaning = match mark.sign {
            Sign::Imagined(..) | Sign::BothLines(_) => continue,
            Sign::Wins => format!("winning square for {name}"),
            Sign::Pop => format!("a winning pop for {name}"),
            Sign::Fell => "fell into the line".into(),
            Sign::Won => format!("{name} won here"),
            Sign::Avoid => format!("{name} loses here"),
            Sign::GaveWay => format!("{name} had no safe move"),
            Sign::Blocked => format!("{name} blocked here"),
            Sign::Defended => format!("{name}'s defence"),
            Sign::OtherLine(_) => format!("{name}'s other line"),
            Sign::Better => format!("where {name} should play"),
            Sign::Mistake => format!("{name}'s mistake"),
            Sign::Maker(ply, _) => format!("move {ply}, which set it up"),
            Sign::InLine { is_filled: true } => format!("{name}'s line"),
            Sign::InLine { is_filled: false } => format!("{name} gets this square"),
            Sign::Exception { pair: Some(_), is_spare: true } => {
                "a twin, and a spare square".into()
            }
            Sign::Exception { pair: Some(_), .. } => "twins have the same letter".into(),
            Sign::Exception { pair: None, .. } => "a spare square".into(),
            Sign::Threat(_) => "a threat".into(),
            Sign::Contested => "winning square for both".into(),
            Sign::Fours { .. } => format!("{four}s through this square"),
        };
        let mark = match mark.sign {
            Sign::Maker(ply, _) => Mark { sign: Sign::Maker(ply, None), ..mark },
            _ => mark,
        };
        if entries.iter().all(|(_, known)| *known != meaning) {
            entries.push((mark, meaning));
        }
    }
    entries
}

pub const IMAGINED: &str = "Possible next moves:";

impl Diagram {
    pub(super) fn new(figure: Figure, sentences: Vec<String>) -> Self {
        Self { figure, sentences, headlines: 0 }
    }

    /// It ends with a line break.
    pub fn told(&self, medium: Medium, names: Names) -> String {
        match medium {
            Medium::Pictures => self.to_text(names),
            Medium::Speech => self.to_words(names) + "\n",
        }
    }

    pub fn headed(mut self, headline: String) -> Self {
        self.sentences.insert(0, headline);
        self.headlines += 1;
        self
    }

    /// The marked board, the sentences, and what the marks mean.
    pub fn to_text(&self, names: Names) -> String {
        let frame = self.figure.whole();
        let mut text = format!("{}\n{}\n", frame_text(frame), self.sentences.join(" "));
        let mut parts = Vec::new();
        for (&imagined, number) in self.figure.line().iter().zip(1..) {
            let disc = token(Sign::Imagined(number, imagined.role), imagined.player);
            parts.push(format!("{disc} {}", imagined_move(imagined)));
        }
        if !parts.is_empty() {
            text += &format!("({IMAGINED} {})\n", parts.join("; "));
        }
        parts.clear();
        for (Mark { sign, player, .. }, meaning) in legend(frame, names) {
            parts.push(format!("{} {meaning}", token(sign, player)));
        }
        if !parts.is_empty() {
            text += &format!("({})\n", parts.join("; "));
        }
        text
    }

    /// With the board only where the sentences need it.
    pub fn to_brief_text(&self, names: Names) -> String {
        let needs_board = self.figure.whole().marks.iter().any(|mark| mark.sign != Sign::Wins);
        if needs_board { self.to_text(names) } else { self.sentences.join(" ") }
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
    match (mark, frame.board.get(square)) {
        (Some(mark), _) => token(mark.sign, mark.player),
        (None, Some(disc)) if frame.lit.contains(square) => format!("*{}*", disc.to_char()),
        (None, Some(disc)) => disc.to_char().into(),
        (None, None) => ".".into(),
    }
}

/// Each cell takes three columns, and a short one starts in the middle.
fn text_line(label: &str, cells: impl Iterator<Item = String>) -> String {
    let mut line = format!("{label:1} ");
    for cell in cells {
        line += &if cell.len() < 3 { format!("  {cell:2}") } else { format!(" {cell}") };
    }
    line.trim_end().to_owned() + "\n"
}

/// Odd or even. `row` counts from 1 at the bottom.
pub fn parity_letter(row: usize) -> char {
    if row % 2 == 1 { 'o' } else { 'e' }
}

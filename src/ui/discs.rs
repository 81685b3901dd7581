//! One square's picture: painted in colour, or drawn with characters where there is no colour or
//! no Unicode.

use connect4::rules::Disc;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use super::canvas::{Canvas, centered, line};
use super::lettering;
use super::sprite::Circle;
use super::theme::{Colours, Glyphs};
use super::words::Sign;
use crate::support::display::width;

const DOT_PERCENT: u16 = 27;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece {
    Empty,
    /// Where a disc would land, or an empty square that matters to this player.
    Ghost(Disc, Label),
    Disc(Disc, Emphasis, Label),
    /// Above the board.
    Hovering(Disc),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Label {
    None,
    Sign(Sign),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Emphasis {
    None,
    /// Steps back behind a winning line.
    Faded,
    Last,
    Winning,
}

impl Piece {
    pub fn plain(player: Disc) -> Self {
        Self::Disc(player, Emphasis::None, Label::None)
    }

    /// As three characters or so, which need no colour.
    fn token(self) -> String {
        match self {
            Self::Empty => ".".into(),
            Self::Ghost(player, Label::None) => Sign::Kept.token(player, false),
            Self::Ghost(player, Label::Sign(sign)) => sign.token(player, false),
            Self::Disc(player, _, Label::Sign(sign)) => sign.token(player, true),
            Self::Disc(player, Emphasis::Winning, _) => format!("*{}*", player.to_char()),
            Self::Disc(player, Emphasis::Last, _) => format!("[{}]", player.to_char()),
            Self::Disc(player, ..) | Self::Hovering(player) => player.to_char().into(),
        }
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, piece: Piece) {
    match (canvas.theme.is_painted(), area.height) {
        (true, 1) => paint_small(canvas, area, piece),
        (true, _) => paint(canvas, area, piece),
        (false, _) => sketch(canvas, area, piece),
    }
}

/// `is_marked` makes room for writing on it, which would otherwise stick out of a small disc.
pub fn circle(canvas: &mut Canvas, area: Rect, percent: u16, is_marked: bool, style: Style) {
    if canvas.theme.look.glyphs == Glyphs::Console {
        // Whole cells make no circle, so the discs are blocks with the frame between them.
        let block =
            Rect { x: area.x + 1, width: area.width - 2, height: area.height - 1, y: area.y + 1 };
        return block.positions().for_each(|at| canvas.put(at.x, at.y, '█', style));
    }
    let halves_only = canvas.theme.look.colours == Colours::Sixteen;
    let is_marked = is_marked && area.height == 2;
    let circle =
        Circle { columns: area.width, lines: area.height, percent, halves_only, is_marked };
    canvas.stamp(area, &circle.blocks(), style);
}

/// What is written on a painted disc or ghost.
fn writing(canvas: &Canvas, piece: Piece, lines: u16) -> Option<String> {
    let theme = canvas.theme;
    let is_basic = theme.look.colours == Colours::Sixteen || theme.is_ascii();
    let star = if is_basic { "*" } else { "★" };
    match piece {
        Piece::Disc(..) | Piece::Hovering(_) | Piece::Ghost(_, Label::Sign(_)) if theme.letters => {
            Some(piece.token())
        }
        Piece::Ghost(_, Label::Sign(Sign::Kept)) if !is_basic => None,
        Piece::Ghost(_, Label::Sign(Sign::Four)) => Some(star.into()),
        Piece::Ghost(player, Label::Sign(sign)) | Piece::Disc(player, _, Label::Sign(sign)) => {
            Some(sign.short(player))
        }
        Piece::Disc(_, Emphasis::Winning, _) if lines <= 3 || is_basic => Some(star.into()),
        Piece::Disc(_, Emphasis::Last, _) if lines <= 3 || is_basic => {
            Some(theme.glyph("•", "o").into())
        }
        _ => None,
    }
}

fn paint(canvas: &mut Canvas, area: Rect, piece: Piece) {
    let theme = canvas.theme;
    let is_basic = theme.look.colours == Colours::Sixteen;
    let (ink, around, pen): (Color, Color, Color) = match piece {
        Piece::Empty => (theme.hole, theme.frame, theme.hole),
        // Sixteen colours have no faint ones, so there a ghost is written into the hole.
        Piece::Ghost(player, _) => {
            let colours = theme.player(player);
            (
                if is_basic { theme.hole } else { colours.ghost },
                theme.frame,
                colours.text.fg.unwrap_or_default(),
            )
        }
        Piece::Hovering(player) => {
            (theme.player(player).disc, theme.hole, theme.player(player).on_disc)
        }
        Piece::Disc(player, emphasis, _) => {
            let colours = theme.player(player);
            (
                if emphasis == Emphasis::Faded { colours.faded } else { colours.disc },
                theme.frame,
                colours.on_disc,
            )
        }
    };
    // The sizes that come out roundest in so few blocks.
    let percent = match area.height {
        2 if is_basic && area.width > 5 => 115,
        ..=3 => 83,
        _ => 86,
    };
    let shade = (is_basic
        && matches!(piece, Piece::Ghost(_, Label::None | Label::Sign(Sign::Kept))))
    .then(|| "▒▒▒".into());
    let text = shade.or_else(|| writing(canvas, piece, area.height));
    circle(canvas, area, percent, text.is_some(), Style::new().fg(ink).bg(around));

    let on_disc = Style::new().fg(pen).bg(ink);
    let middle = line(area, area.height / 2);
    let is_marked =
        matches!(piece, Piece::Disc(_, Emphasis::Last | Emphasis::Winning, Label::None));
    let large = |text: &String| {
        let core = if theme.letters && is_marked { &text[1..2] } else { text };
        lettering::large(core, false, theme)
            .filter(|lines| area.height >= 5 && width(&lines[0]) + 4 <= area.width)
    };
    match (text.as_ref().and_then(large), text) {
        (Some(lines), text) => {
            for (row, index) in lines.iter().zip((area.height - 2) / 2..) {
                canvas.centered_text(line(area, index), row, on_disc);
            }
            // What stood on both sides of the letter still does.
            for (sign, by) in text
                .iter()
                .filter(|_| is_marked)
                .flat_map(|text| text.chars().step_by(2))
                .zip([-3, 3])
            {
                canvas.put(
                    (middle.x + middle.width / 2).saturating_add_signed(by),
                    middle.y,
                    sign,
                    on_disc,
                );
            }
        }
        (None, Some(text)) => {
            canvas.centered_text(middle, &text, if is_basic { on_disc } else { on_disc.bold() })
        }
        (None, None) if is_marked => circle(canvas, area, DOT_PERCENT, false, on_disc),
        (None, None) => {}
    }
}

/// A one-character disc would be lost on the frame's blue, so here the squares are open.
fn paint_small(canvas: &mut Canvas, area: Rect, piece: Piece) {
    let theme = canvas.theme;
    let needs_token = theme.letters || theme.is_ascii();
    let text = match piece {
        Piece::Empty => theme.glyph("·", ".").into(),
        Piece::Ghost(_, Label::None | Label::Sign(Sign::Kept)) if !theme.is_ascii() => "○".into(),
        Piece::Disc(_, Emphasis::Last, Label::None) if !needs_token => "[●]".into(),
        Piece::Disc(_, _, Label::None) | Piece::Hovering(_) if !needs_token => "●".into(),
        _ => piece.token(),
    };
    let style = match piece {
        Piece::Empty => theme.muted,
        Piece::Disc(player, Emphasis::Winning, _) => theme.player(player).badge,
        Piece::Ghost(player, _) | Piece::Disc(player, ..) | Piece::Hovering(player) => {
            theme.player(player).text
        }
    };
    canvas.fill(area, style);
    canvas.centered_text(area, &text, style);
}

/// Red is solid and Yellow is a ring, and each carries its letter.
fn sketch(canvas: &mut Canvas, area: Rect, piece: Piece) {
    let theme = canvas.theme;
    let (middle, label) = (line(area, area.height.saturating_sub(1) / 2), piece.token());
    let (player, style) = match piece {
        Piece::Empty => return canvas.centered_text(middle, theme.glyph("·", "."), theme.muted),
        Piece::Ghost(player, Label::None | Label::Sign(Sign::Kept)) => {
            return canvas.centered_text(middle, &label, theme.player(player).text);
        }
        Piece::Ghost(player, _) => {
            return canvas.centered_text(middle, &label, theme.player(player).badge);
        }
        Piece::Disc(player, Emphasis::Winning, _) => {
            canvas.fill(area, theme.player(player).badge);
            (player, theme.player(player).badge)
        }
        Piece::Hovering(player) | Piece::Disc(player, ..) => (player, theme.player(player).text),
    };
    // The corners and edges of the top line, the middle lines and the bottom line.
    let [top, sides, bottom] = match player {
        Disc::Red => theme.glyph(["▄█▄", "███", "▀█▀"], [".#.", "###", "'#'"]),
        Disc::Yellow => theme.glyph(["╭─╮", "│ │", "╰─╯"], [".-.", "| |", "'-'"]),
    };
    if area.height >= 3 {
        let shape = centered(area, area.width - 2, area.height - u16::from(area.height > 3));
        for position in shape.positions() {
            let edge = |at: u16, first: u16, end: u16| {
                usize::from(at > first) + usize::from(at + 1 == end)
            };
            let row = [top, sides, bottom][edge(position.y, shape.y, shape.bottom())];
            let character =
                row.chars().nth(edge(position.x, shape.x, shape.right())).unwrap_or(' ');
            canvas.put(position.x, position.y, character, style);
        }
    } else if area.height == 2 {
        let under =
            if matches!(piece, Piece::Hovering(_)) { theme.glyph("▼", "v") } else { bottom };
        canvas.centered_text(line(area, 1), under, style);
    }
    let [left, right] = [0, 2].map(|index| sides.chars().nth(index).unwrap_or(' '));
    let label = match area.height {
        lines if lines == 1 || label.len() > 1 => label,
        2 => format!("{left}{label}{right}"),
        _ if player == Disc::Red && !theme.is_ascii() => {
            return canvas.centered_text(middle, &label, style.add_modifier(Modifier::REVERSED));
        }
        _ => format!(" {label} "),
    };
    canvas.centered_text(middle, &label, style.add_modifier(Modifier::BOLD));
}

//! One square's picture: painted in colour, or drawn with characters where there is no colour or
//! no Unicode.

use connect4::rules::Disc;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use super::canvas::{Canvas, centered, line};
use super::sprite::Circle;
use super::theme::Colours;

const DOT_PERCENT: u16 = 27;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece {
    Empty,
    /// Where a disc would land.
    Ghost(Disc),
    Disc(Disc, Mark),
    /// Above the board.
    Hovering(Disc),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mark {
    pub emphasis: Emphasis,
    /// Its place in a continuation.
    pub number: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Emphasis {
    #[default]
    None,
    /// Steps back behind a winning line.
    Faded,
    Last,
    Winning,
}

pub fn draw(canvas: &mut Canvas, area: Rect, piece: Piece) {
    match (canvas.theme.is_painted(), area.height) {
        (true, 1) => paint_small(canvas, area, piece),
        (true, _) => paint(canvas, area, piece),
        (false, _) => sketch(canvas, area, piece),
    }
}

/// The colours of the circle and of what surrounds it.
fn colours(canvas: &Canvas, piece: Piece) -> (Color, Color) {
    let theme = canvas.theme;
    match piece {
        Piece::Empty => (theme.hole, theme.frame),
        Piece::Ghost(player) => (theme.player(player).ghost, theme.frame),
        Piece::Hovering(player) => (theme.player(player).disc, theme.hole),
        Piece::Disc(player, mark) => match mark.emphasis {
            Emphasis::Faded => (theme.player(player).faded, theme.frame),
            Emphasis::Winning => (theme.player(player).disc, theme.glow),
            Emphasis::None | Emphasis::Last => (theme.player(player).disc, theme.frame),
        },
    }
}

/// A disc as three characters or so, which need no colour.
fn token(player: Disc, mark: Mark) -> String {
    let letter = player.to_char();
    match (mark.number, mark.emphasis) {
        (Some(number), _) => format!("{letter}{number}"),
        (None, Emphasis::Winning) => format!("*{letter}*"),
        (None, Emphasis::Last) => format!("[{letter}]"),
        (None, Emphasis::None | Emphasis::Faded) => letter.into(),
    }
}

fn circle(canvas: &mut Canvas, area: Rect, percent: u16, style: Style) {
    let halves_only = canvas.theme.look.colours == Colours::Sixteen;
    let blocks = Circle { columns: area.width, lines: area.height, percent, halves_only }.blocks();
    for (position, block) in area.positions().zip(blocks.iter()) {
        if let Some(block) = block {
            let reversed = if block.is_reversed { Modifier::REVERSED } else { Modifier::empty() };
            canvas.put(position.x, position.y, block.glyph, style.add_modifier(reversed));
        }
    }
}

fn paint(canvas: &mut Canvas, area: Rect, piece: Piece) {
    let theme = canvas.theme;
    let is_basic = theme.look.colours == Colours::Sixteen;
    let (ink, around) = colours(canvas, piece);
    if around == theme.glow && matches!(piece, Piece::Disc(..)) {
        canvas.fill(area, theme.page.bg(around));
    }
    let middle = line(area, area.height / 2);
    // The sizes that come out roundest in so few blocks.
    let percent = match area.height {
        2 if is_basic && area.width > 5 => 115,
        ..=3 => 83,
        _ => 86,
    };
    let (player, mark) = match piece {
        // Sixteen colours have no faint ones, so there the ghost is a small disc.
        Piece::Ghost(player) if is_basic => {
            circle(canvas, area, percent, Style::new().fg(theme.hole).bg(around));
            return canvas.centered_text(middle, "▒▒▒", theme.page.fg(theme.player(player).disc));
        }
        Piece::Empty | Piece::Ghost(_) => {
            return circle(canvas, area, percent, Style::new().fg(ink).bg(around));
        }
        Piece::Hovering(player) => (player, Mark::default()),
        Piece::Disc(player, mark) => (player, mark),
    };
    circle(canvas, area, percent, Style::new().fg(ink).bg(around));

    let on_disc = Style::new().fg(theme.player(player).on_disc).bg(ink);
    match (mark.number, mark.emphasis) {
        _ if theme.letters => canvas.centered_text(middle, &token(player, mark), on_disc),
        (Some(number), _) => canvas.centered_text(middle, &number.to_string(), on_disc),
        (None, Emphasis::None | Emphasis::Faded) => {}
        (None, Emphasis::Winning) if area.height == 3 => {
            canvas.centered_text(middle, if is_basic { "*" } else { "★" }, on_disc);
        }
        _ if is_basic || area.height == 3 => canvas.centered_text(middle, "•", on_disc),
        _ => circle(canvas, area, DOT_PERCENT, on_disc),
    }
}

/// A one-character disc would be lost on the frame's blue, so here the squares are open.
fn paint_small(canvas: &mut Canvas, area: Rect, piece: Piece) {
    let theme = canvas.theme;
    let disc = |player, mark: Mark| match mark.emphasis {
        _ if theme.letters || mark.number.is_some() => token(player, mark),
        Emphasis::Last => "[●]".into(),
        _ => "●".to_owned(),
    };
    let (text, style) = match piece {
        Piece::Empty => ("·".into(), theme.muted),
        Piece::Ghost(player) => ("○".into(), theme.player(player).text),
        Piece::Hovering(player) => (disc(player, Mark::default()), theme.player(player).text),
        Piece::Disc(player, mark) if mark.emphasis == Emphasis::Winning => {
            (disc(player, mark), theme.player(player).badge)
        }
        Piece::Disc(player, mark) => (disc(player, mark), theme.player(player).text),
    };
    canvas.fill(area, style);
    canvas.centered_text(area, &text, style);
}

/// Red is solid and Yellow is a ring, and each carries its letter.
fn sketch(canvas: &mut Canvas, area: Rect, piece: Piece) {
    let theme = canvas.theme;
    let middle = line(area, area.height.saturating_sub(1) / 2);
    let (player, mark) = match piece {
        Piece::Empty => return canvas.centered_text(middle, theme.glyph("·", "."), theme.muted),
        Piece::Ghost(player) => {
            let ghost = player.to_char().to_ascii_lowercase();
            return canvas.centered_text(middle, &format!(":{ghost}:"), theme.player(player).text);
        }
        Piece::Hovering(player) => (player, Mark::default()),
        Piece::Disc(player, mark) => (player, mark),
    };
    let style = match mark.emphasis {
        Emphasis::Winning => theme.player(player).badge,
        _ => theme.player(player).text,
    };
    if mark.emphasis == Emphasis::Winning {
        canvas.fill(area, style);
    }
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
    let (label, [left, right]) =
        (token(player, mark), [0, 2].map(|i| sides.chars().nth(i).unwrap_or(' ')));
    let label = match area.height {
        lines if lines == 1 || label.len() > 1 => label,
        2 => format!("{left}{label}{right}"),
        _ if player == Disc::Red && !theme.look.ascii => {
            return canvas.centered_text(middle, &label, style.add_modifier(Modifier::REVERSED));
        }
        _ => format!(" {label} "),
    };
    canvas.centered_text(middle, &label, style.add_modifier(Modifier::BOLD));
}

//! One square's picture: painted in colour, or drawn with characters where there is no colour or
//! no Unicode.

use connect4::rules::Disc;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};

use super::areas::{above, below, last_line, line};
use super::canvas::Canvas;
use super::lettering;
use super::sprite::Circle;
use super::theme::{Glyphs, Theme};
use crate::coach::Sign;
use crate::support::display::width;
use crate::words::figure as words;

/// The size of the dot that marks a large disc, in hundredths of the square.
const DOT_PERCENT: u16 = 27;
/// From this many lines on, a disc has room for a dot, and from that many for large letters.
const DOT_LINES: u16 = 4;
const LETTERING_LINES: u16 = 5;
/// From this many lines on, an imagined disc has room for its word.
const ROLE_LINES: u16 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SquareLook {
    Empty,
    /// No real disc: one that is aimed or imagined, or an empty square that matters to this player.
    Ghost(Disc, Option<Sign>),
    Disc(Disc, Emphasis, Option<Sign>),
    /// Above the board.
    Hovering(Disc),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Emphasis {
    None,
    /// Steps back behind a winning line.
    Faded,
    Last,
    Winning,
}

impl SquareLook {
    pub fn plain(disc: Option<Disc>) -> Self {
        match disc {
            Some(player) => Self::Disc(player, Emphasis::None, None),
            None => Self::Empty,
        }
    }

    /// As three characters or so, which need no colour.
    fn token(self) -> String {
        match self {
            Self::Empty => ".".into(),
            Self::Ghost(player, None) => format!(":{}:", player.to_char().to_ascii_lowercase()),
            Self::Ghost(player, Some(sign)) | Self::Disc(player, _, Some(sign)) => {
                words::token(sign, player)
            }
            Self::Disc(player, Emphasis::Winning, None) => format!("*{}*", player.to_char()),
            Self::Disc(player, Emphasis::Last, None) => format!("[{}]", player.to_char()),
            Self::Disc(player, ..) | Self::Hovering(player) => player.to_char().into(),
        }
    }

    /// A ghost whose colour says it all.
    fn is_faint_ghost(self) -> bool {
        matches!(self, Self::Ghost(_, None))
    }

    /// A disc that stands out, and has no sign.
    fn is_emphasised(self) -> bool {
        matches!(self, Self::Disc(_, Emphasis::Last | Emphasis::Winning, None))
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, look: SquareLook) {
    if !canvas.theme.is_painted() {
        sketch(canvas, area, look);
    } else if area.height == 1 {
        paint_small(canvas, area, look);
    } else {
        paint(canvas, area, look);
    }
    if let SquareLook::Ghost(player, Some(Sign::Imagined(_, role))) = look
        && area.height >= ROLE_LINES
    {
        canvas.centered_text(last_line(area), words::role(role), canvas.theme.player(player).text);
    }
}

/// A sign as it looks on squares of so many lines, for a legend.
pub fn sample(theme: &Theme, sign: Sign, player: Disc, lines: u16) -> (String, Style) {
    if !theme.is_painted() || theme.letters || lines == 1 {
        return (words::token(sign, player), theme.player(player).text.bold());
    }
    let look = if sign.is_on_real_disc() {
        SquareLook::Disc(player, Emphasis::None, Some(sign))
    } else {
        SquareLook::Ghost(player, Some(sign))
    };
    let (ink, pen) = colours(theme, look);
    (
        format!("{:^3}", words::symbol(sign, player, theme.has_few_symbols())),
        Style::new().fg(pen).bg(ink).bold(),
    )
}

/// The line of a square that is written on. Of two in the middle, a painted one takes the lower.
pub fn writing_line(theme: &Theme, square: Rect) -> Rect {
    let lines = if theme.is_painted() { square.height } else { square.height.saturating_sub(1) };
    line(square, lines / 2)
}

/// `is_marked` makes room for writing on it, which would otherwise stick out of a small disc.
pub fn circle(canvas: &mut Canvas, area: Rect, percent: u16, is_marked: bool, style: Style) {
    if canvas.theme.look.glyphs == Glyphs::Console {
        // Whole cells make no circle, so the discs are blocks with the frame between them.
        return canvas.tile(below(area.inner(Margin::new(1, 0)), 1), '█', style);
    }
    let circle = Circle {
        columns: area.width,
        lines: area.height,
        percent,
        halves_only: canvas.theme.has_sixteen_colours(),
        is_marked: is_marked && area.height == 2,
    };
    for (position, block) in area.positions().zip(circle.blocks().iter()) {
        if let Some(block) = block {
            canvas.put(
                position,
                block.glyph,
                if block.is_reversed { style.reversed() } else { style },
            );
        }
    }
}

/// Of a painted disc, and of the writing on it.
fn colours(theme: &Theme, look: SquareLook) -> (Color, Color) {
    let has_few_colours = theme.has_sixteen_colours();
    match look {
        SquareLook::Empty => (theme.hole, theme.hole),
        SquareLook::Ghost(
            _,
            Some(Sign::Avoid | Sign::Contested | Sign::Exception { .. } | Sign::Fours { .. }),
        ) => (theme.hole, theme.page.fg.unwrap_or_default()),
        SquareLook::Ghost(player, sign) => {
            // An empty square stays a hole. Sixteen colours have no faint ones, even for a disc.
            let is_disc = matches!(sign, None | Some(Sign::Imagined(..)));
            let ink =
                if is_disc && !has_few_colours { theme.player(player).ghost } else { theme.hole };
            (ink, theme.player(player).text.fg.unwrap_or_default())
        }
        SquareLook::Disc(player, Emphasis::Faded, _) => {
            (theme.player(player).faded, theme.player(player).on_disc)
        }
        SquareLook::Disc(player, ..) | SquareLook::Hovering(player) => {
            (theme.player(player).disc, theme.player(player).on_disc)
        }
    }
}

fn paint(canvas: &mut Canvas, area: Rect, look: SquareLook) {
    let theme = canvas.theme;
    let has_few_colours = theme.has_sixteen_colours();
    let (ink, pen) = colours(theme, look);
    let around = if matches!(look, SquareLook::Hovering(_)) { theme.hole } else { theme.frame };
    // The sizes that come out roundest in so few blocks.
    let percent = match area.height {
        2 if has_few_colours && area.width > 5 => 115,
        ..=3 => 83,
        _ => 86,
    };
    let text = writing(theme, look, area.height);
    circle(canvas, area, percent, text.is_some(), Style::new().fg(ink).bg(around));

    let on_disc = Style::new().fg(pen).bg(ink);
    match text {
        Some(text) => write_on_disc(canvas, area, &text, look, on_disc),
        None if look.is_emphasised() => circle(canvas, area, DOT_PERCENT, false, on_disc),
        None => {}
    }
}

/// What is written on a painted disc or ghost.
fn writing(theme: &Theme, look: SquareLook, lines: u16) -> Option<String> {
    if theme.has_sixteen_colours() && look.is_faint_ghost() {
        return Some("▒▒▒".into());
    }
    let has_few_symbols = theme.has_few_symbols();
    let star = if has_few_symbols { "*" } else { "★" };
    let has_no_dot = lines < DOT_LINES || has_few_symbols;
    match look {
        SquareLook::Empty | SquareLook::Ghost(_, None) => None,
        _ if theme.letters => Some(look.token()),
        SquareLook::Ghost(player, Some(sign)) | SquareLook::Disc(player, _, Some(sign)) => {
            Some(words::symbol(sign, player, has_few_symbols))
        }
        SquareLook::Disc(_, Emphasis::Winning, None) if has_no_dot => Some(star.into()),
        SquareLook::Disc(_, Emphasis::Last, None) if has_no_dot => {
            Some(theme.glyph("•", "o").into())
        }
        SquareLook::Disc(..) | SquareLook::Hovering(_) => None,
    }
}

fn write_on_disc(canvas: &mut Canvas, area: Rect, text: &str, look: SquareLook, style: Style) {
    let theme = canvas.theme;
    let middle = writing_line(theme, area);
    // Of `[R]` or `*R*`, only the letter is made large.
    let has_sides = theme.letters && look.is_emphasised();
    let core = if has_sides { &text[1..2] } else { text };
    let large = lettering::large(core, theme)
        .filter(|lines| area.height >= LETTERING_LINES && width(&lines[0]) + 4 <= area.width);
    let Some(lines) = large else {
        let has_few_colours = theme.has_sixteen_colours();
        return canvas.centered_text(
            middle,
            text,
            if has_few_colours { style } else { style.bold() },
        );
    };
    for (row, text) in below(area, (area.height - 2) / 2).rows().zip(&lines) {
        canvas.centered_text(row, text, style);
    }
    if has_sides && let [left, _, right] = text.chars().collect::<Vec<_>>()[..] {
        let centre = middle.x + middle.width / 2;
        canvas.put((centre - 3, middle.y), left, style);
        canvas.put((centre + 3, middle.y), right, style);
    }
}

/// A one-character disc would be lost on the frame's blue, so here the squares are open.
fn paint_small(canvas: &mut Canvas, area: Rect, look: SquareLook) {
    let theme = canvas.theme;
    let needs_token = theme.letters || theme.is_ascii();
    let text = match look {
        SquareLook::Empty => theme.glyph("·", ".").into(),
        _ if look.is_faint_ghost() && !theme.is_ascii() => "○".into(),
        SquareLook::Disc(_, Emphasis::Last, None) if !needs_token => "[●]".into(),
        SquareLook::Disc(_, Emphasis::Winning, None) => look.token(),
        SquareLook::Disc(_, _, None) | SquareLook::Hovering(_) if !needs_token => "●".into(),
        _ => look.token(),
    };
    let style = match look {
        SquareLook::Empty => theme.muted,
        SquareLook::Disc(player, Emphasis::Winning, _) => theme.player(player).badge,
        SquareLook::Ghost(player, _)
        | SquareLook::Disc(player, ..)
        | SquareLook::Hovering(player) => theme.player(player).text,
    };
    canvas.fill(area, style);
    canvas.centered_text(area, &text, style);
}

fn sketch(canvas: &mut Canvas, area: Rect, look: SquareLook) {
    let theme = canvas.theme;
    let middle = writing_line(theme, area);
    match look {
        SquareLook::Empty => canvas.centered_text(middle, theme.glyph("·", "."), theme.muted),
        SquareLook::Ghost(player, _) => {
            let styles = theme.player(player);
            let style = if look.is_faint_ghost() { styles.text } else { styles.badge };
            canvas.centered_text(middle, &look.token(), style);
        }
        SquareLook::Disc(player, Emphasis::Winning, _) => {
            canvas.fill(area, theme.player(player).badge);
            sketch_disc(canvas, area, look, player, theme.player(player).badge);
        }
        SquareLook::Disc(player, ..) | SquareLook::Hovering(player) => {
            sketch_disc(canvas, area, look, player, theme.player(player).text);
        }
    }
}

/// Red is solid and Yellow is a ring, and each carries its letter.
fn sketch_disc(canvas: &mut Canvas, area: Rect, look: SquareLook, player: Disc, style: Style) {
    let theme = canvas.theme;
    // The left end, the middle and the right end of the top line, the sides and the bottom line.
    let outline = match player {
        Disc::Red => theme.glyph(["▄█▄", "███", "▀█▀"], [".#.", "###", "'#'"]),
        Disc::Yellow => theme.glyph(["╭─╮", "│ │", "╰─╯"], [".-.", "| |", "'-'"]),
    };
    let [_, sides, bottom] = outline;
    if area.height >= 3 {
        let gap_lines = if area.height > 3 { 1 } else { 0 };
        stretch(canvas, above(area.inner(Margin::new(1, 0)), gap_lines), outline, style);
    } else if area.height == 2 {
        let is_hovering = matches!(look, SquareLook::Hovering(_));
        let under = if is_hovering { theme.glyph("▼", "v") } else { bottom };
        canvas.centered_text(line(area, 1), under, style);
    }

    let middle = writing_line(theme, area);
    let token = look.token();
    if area.height == 1 || token.len() > 1 {
        canvas.centered_text(middle, &token, style.bold());
    } else if area.height == 2 {
        let side = character_at(sides, 0);
        canvas.centered_text(middle, &format!("{side}{token}{side}"), style.bold());
    } else if player == Disc::Red && !theme.is_ascii() {
        canvas.centered_text(middle, &token, style.reversed());
    } else {
        canvas.centered_text(middle, &format!(" {token} "), style.bold());
    }
}

/// Fills the area with a picture of three by three, whose middle parts repeat.
fn stretch(canvas: &mut Canvas, area: Rect, picture: [&str; 3], style: Style) {
    let part = |at: u16, first: u16, end: u16| match at {
        _ if at == first => 0,
        _ if at + 1 < end => 1,
        _ => 2,
    };
    for at in area.positions() {
        let row = picture[part(at.y, area.top(), area.bottom())];
        canvas.put(at, character_at(row, part(at.x, area.left(), area.right())), style);
    }
}

fn character_at(text: &str, index: usize) -> char {
    text.chars().nth(index).unwrap_or(' ')
}

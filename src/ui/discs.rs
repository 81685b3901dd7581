//! One square's picture: painted in colour, or drawn with characters where there is no colour or
//! no Unicode.

use connect4::rules::{Disc, Square};
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Style};

use super::areas::{above, below, line};
use super::canvas::Canvas;
use super::lettering;
use super::sprite::{Segment, Shape, Sprite};
use super::theme::{Glyphs, Theme};
use crate::coach::{Sign, Stroke};
use crate::support::display::width;
use crate::words::figure as words;

/// The size of the dot that marks a large disc, in hundredths of the square.
const DOT_PERCENT: u16 = 27;
/// From this many lines on, a disc has room for a dot or a drawn sign, and from that many for large letters.
const DRAWING_LINES: u16 = 4;
const LETTERING_LINES: u16 = 5;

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
}

/// A stroke, on one of its squares.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub stroke: Stroke,
    pub square: Square,
}

impl Crossing {
    /// From the middle of the square towards the stroke's next square on either side.
    fn shape(self) -> Shape {
        let (right, up) = self.stroke.direction();
        let arm = |is_there: bool, way: i8| {
            [(0, 0), if is_there { (way * right, -way * up) } else { (0, 0) }]
        };
        let squares = self.stroke.squares;
        Shape::Lines([
            arm(squares.first() != Some(self.square), -110),
            arm(squares.iter().last() != Some(self.square), 110),
        ])
    }
}

impl SquareLook {
    pub fn plain(disc: Option<Disc>) -> Self {
        match disc {
            Some(player) => Self::Disc(player, Emphasis::None, None),
            None => Self::Empty,
        }
    }

    /// As three characters or so, which need no colour.
    fn token(self, crossings: &[Crossing]) -> String {
        let stroke = crossings.first().map(|crossing| crossing.stroke);
        match self {
            Self::Empty => words::token(None, false, None, stroke),
            Self::Ghost(player, sign) => words::token(Some(player), false, sign, stroke),
            Self::Disc(player, Emphasis::Last, None) if stroke.is_none() => {
                format!("[{}]", player.to_char())
            }
            Self::Disc(player, _, sign) => words::token(Some(player), true, sign, stroke),
            Self::Hovering(player) => player.to_char().into(),
        }
    }

    /// A ghost whose colour says it all.
    fn is_faint_ghost(self) -> bool {
        matches!(self, Self::Ghost(_, None | Some(Sign::Claimed)))
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, look: SquareLook, crossings: &[Crossing]) {
    if !canvas.theme.is_painted() {
        sketch(canvas, area, look, crossings);
    } else if area.height == 1 {
        paint_small(canvas, area, look, crossings);
    } else {
        paint(canvas, area, look, crossings);
    }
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
    let shape = Shape::Circle { percent, is_marked: is_marked && area.height == 2 };
    draw_shape(canvas, area, shape, |_| Some(style));
}

/// `style_at` has the style for each cell, or `None` to leave it alone.
fn draw_shape(
    canvas: &mut Canvas,
    area: Rect,
    shape: Shape,
    style_at: impl Fn(Position) -> Option<Style>,
) {
    let halves_only = canvas.theme.has_sixteen_colours();
    let sprite = Sprite { columns: area.width, lines: area.height, shape, halves_only };
    for (position, block) in area.positions().zip(sprite.blocks().iter()) {
        if let (Some(block), Some(style)) = (block, style_at(position)) {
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
        SquareLook::Ghost(_, Some(Sign::Bad | Sign::Contested | Sign::Fours(_))) => {
            (theme.hole, theme.page.fg.unwrap_or_default())
        }
        SquareLook::Ghost(player, sign) => {
            // An empty square stays a hole. Sixteen colours have no faint ones, even for a disc.
            let is_disc = matches!(sign, None | Some(Sign::Imagined(_) | Sign::Claimed));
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

fn paint(canvas: &mut Canvas, area: Rect, look: SquareLook, crossings: &[Crossing]) {
    let theme = canvas.theme;
    let (ink, pen) = colours(theme, look);
    let around = if matches!(look, SquareLook::Hovering(_)) { theme.hole } else { theme.frame };
    // The sizes that come out roundest in so few blocks.
    let percent = match area.height {
        2 if theme.has_sixteen_colours() && area.width > 5 => 115,
        ..=3 => 83,
        _ => 86,
    };
    let can_draw = area.height >= DRAWING_LINES && !theme.is_ascii();
    let text = writing(theme, look, crossings, can_draw);
    circle(canvas, area, percent, text.is_some(), Style::new().fg(ink).bg(around));
    if !theme.is_ascii() {
        for &crossing in crossings {
            draw_stroke(canvas, area, look, crossing, percent, text.is_some());
        }
    }
    let on_disc = Style::new().fg(pen).bg(ink);
    if let SquareLook::Disc(_, _, Some(sign)) | SquareLook::Ghost(_, Some(sign)) = look
        && let Some(segments) = drawn(sign)
        && can_draw
        && !theme.letters
    {
        return draw_shape(canvas, area, Shape::Lines(segments), |_| Some(on_disc));
    }
    match (text, look) {
        (Some(text), _) => write_on_disc(canvas, area, &text, on_disc),
        (None, SquareLook::Disc(_, Emphasis::Last, _)) if crossings.is_empty() => {
            circle(canvas, area, DOT_PERCENT, false, on_disc);
        }
        (None, _) => {}
    }
}

/// Over a circle of this size. It keeps clear of any writing, where there is room to.
fn draw_stroke(
    canvas: &mut Canvas,
    area: Rect,
    look: SquareLook,
    crossing: Crossing,
    percent: u16,
    has_writing: bool,
) {
    let theme = canvas.theme;
    let player = crossing.stroke.player;
    let (ink, pen) = colours(theme, look);
    // A dark stroke would get lost between the holes.
    let between = if player == Disc::Yellow {
        theme.player(player).disc
    } else {
        theme.player(player).on_disc
    };
    let mut inside = match look {
        _ if has_writing && area.height > 2 => None,
        SquareLook::Disc(..) => Some(Style::new().fg(pen).bg(ink)),
        _ => Some(theme.player(player).text.bg(ink)),
    };
    let (right, up) = crossing.stroke.direction();
    // On a small disc, the steps of a diagonal would look like a face.
    if right * up != 0
        && area.height < DRAWING_LINES
        && matches!(look, SquareLook::Disc(..))
        && let Some(style) = inside.take()
    {
        let middle = writing_line(theme, area);
        canvas.put((middle.x + middle.width / 2, middle.y), if up > 0 { '╱' } else { '╲' }, style);
    }
    let style_at = |at: Position| {
        let x = (at.x - area.x).abs_diff(area.width / 2);
        let y = (2 * (at.y - area.y) + 1).abs_diff(area.height);
        let is_inside = f32::from(x).hypot(y.into()) * 100.0 <= f32::from(area.height * percent);
        if is_inside { inside } else { Some(Style::new().fg(between).bg(theme.frame)) }
    };
    // Of two lines, a level stroke takes the one that is written on.
    let room = if area.height == 2 && up == 0 { line(area, 1) } else { area };
    draw_shape(canvas, room, crossing.shape(), style_at);
}

/// A sign on a large disc.
fn drawn(sign: Sign) -> Option<[Segment; 2]> {
    Some(match sign {
        Sign::Key => [[(0, -50), (0, 8)], [(0, 45), (0, 48)]],
        Sign::Good => [[(-36, 5), (-12, 35)], [(-12, 35), (36, -35)]],
        Sign::Bad => [[(-30, -34), (30, 34)], [(-30, 34), (30, -34)]],
        Sign::Pop => [[(-32, -25), (0, 35)], [(32, -25), (0, 35)]],
        Sign::Imagined(_) | Sign::Claimed | Sign::Contested | Sign::Fours(_) => return None,
    })
}

/// What is written on a painted disc or ghost.
fn writing(
    theme: &Theme,
    look: SquareLook,
    crossings: &[Crossing],
    can_draw: bool,
) -> Option<String> {
    let needs_token = theme.letters || (theme.is_ascii() && !crossings.is_empty());
    match look {
        _ if look.is_faint_ghost() && theme.has_sixteen_colours() => Some("▒▒▒".into()),
        SquareLook::Empty if theme.is_ascii() && !crossings.is_empty() => {
            Some(look.token(crossings))
        }
        SquareLook::Empty | SquareLook::Ghost(_, None) => None,
        _ if needs_token => Some(look.token(crossings)),
        _ if look.is_faint_ghost() => None,
        SquareLook::Ghost(_, Some(sign)) | SquareLook::Disc(_, _, Some(sign)) => {
            Some(words::symbol(sign, theme.alphabet()))
        }
        SquareLook::Disc(_, Emphasis::Last, None)
            if crossings.is_empty() && (!can_draw || theme.has_sixteen_colours()) =>
        {
            Some(theme.glyph("•", "o").into())
        }
        SquareLook::Disc(..) | SquareLook::Hovering(_) => None,
    }
}

fn write_on_disc(canvas: &mut Canvas, area: Rect, text: &str, style: Style) {
    let theme = canvas.theme;
    let middle = writing_line(theme, area);
    // Of a token such as `[R]` or `!R!`, only the letter is made large.
    let has_sides = theme.letters && text.len() == 3 && !text.ends_with(char::is_numeric);
    let core = if has_sides { &text[1..2] } else { text };
    let large = lettering::large(core, theme)
        .filter(|lines| area.height >= LETTERING_LINES && width(&lines[0]) + 4 <= area.width);
    let Some(lines) = large else {
        return canvas.centered_text(
            middle,
            text,
            if theme.has_sixteen_colours() { style } else { style.bold() },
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
fn paint_small(canvas: &mut Canvas, area: Rect, look: SquareLook, crossings: &[Crossing]) {
    let theme = canvas.theme;
    let needs_token = theme.letters || theme.is_ascii();
    let text = match look {
        SquareLook::Disc(_, _, Some(sign)) if !needs_token => {
            format!("●{}", words::symbol(sign, theme.alphabet()))
        }
        SquareLook::Ghost(_, Some(sign)) if !needs_token && drawn(sign).is_some() => {
            words::symbol(sign, theme.alphabet())
        }
        _ if !crossings.is_empty() => look.token(crossings),
        SquareLook::Empty => theme.glyph("·", ".").into(),
        _ if look.is_faint_ghost() && !theme.is_ascii() => "○".into(),
        SquareLook::Disc(_, Emphasis::Last, None) if !needs_token => "[●]".into(),
        SquareLook::Disc(..) | SquareLook::Hovering(_) if !needs_token => "●".into(),
        _ => look.token(crossings),
    };
    let style = match look {
        SquareLook::Empty => theme.muted,
        SquareLook::Disc(player, ..) if !crossings.is_empty() => theme.player(player).badge,
        SquareLook::Ghost(player, _)
        | SquareLook::Disc(player, ..)
        | SquareLook::Hovering(player) => theme.player(player).text,
    };
    canvas.fill(area, style);
    canvas.centered_text(area, &text, style);
}

fn sketch(canvas: &mut Canvas, area: Rect, look: SquareLook, crossings: &[Crossing]) {
    let theme = canvas.theme;
    let middle = writing_line(theme, area);
    let token = look.token(crossings);
    match look {
        SquareLook::Empty if crossings.is_empty() => {
            canvas.centered_text(middle, theme.glyph("·", "."), theme.muted)
        }
        SquareLook::Empty => canvas.centered_text(middle, &token, theme.page),
        SquareLook::Ghost(player, _) => {
            let styles = theme.player(player);
            canvas.centered_text(
                middle,
                &token,
                if look.is_faint_ghost() { styles.text } else { styles.badge },
            );
        }
        SquareLook::Disc(player, ..) if !crossings.is_empty() => {
            canvas.fill(area, theme.player(player).badge);
            sketch_disc(canvas, area, look, &token, player, theme.player(player).badge);
        }
        SquareLook::Disc(player, ..) | SquareLook::Hovering(player) => {
            sketch_disc(canvas, area, look, &token, player, theme.player(player).text);
        }
    }
}

/// Red is solid and Yellow is a ring, and each carries its letter.
fn sketch_disc(
    canvas: &mut Canvas,
    area: Rect,
    look: SquareLook,
    token: &str,
    player: Disc,
    style: Style,
) {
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
    if area.height == 1 || token.len() > 1 {
        canvas.centered_text(middle, token, style.bold());
    } else if area.height == 2 {
        let solid = character_at(sides, 0);
        // Straight sides would pass for a stroke.
        let (left, right) = if player == Disc::Red { (solid, solid) } else { ('(', ')') };
        canvas.centered_text(middle, &format!("{left}{token}{right}"), style.bold());
    } else if player == Disc::Red && !theme.is_ascii() {
        canvas.centered_text(middle, token, style.reversed());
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

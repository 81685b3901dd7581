//! A game as an animated GIF: its discs fall, and its winning lines are drawn.

use std::io::{self, Write};

use connect4::rules::{Board, Disc, Game, Outcome, Square};
use gif::{Encoder, Frame, Repeat};

/// In pixels.
const CELL: f32 = 48.0;
const MARGIN: f32 = 8.0;
const RADIUS: f32 = 20.0;
const STROKE_RADIUS: f32 = 4.0;
/// In hundredths of a second.
const FRAME_TIME: u16 = 4;
const MOVE_TIME: u16 = 45;
const END_TIME: u16 = 300;
const STROKE_FRAMES: u16 = 6;
/// In rows a frame, added with each frame.
const GRAVITY: f32 = 0.45;
/// In a longer game the discs land at once.
const MAX_ANIMATED_MOVES: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum Ink {
    Hole,
    Frame,
    Red,
    Yellow,
    Stroke,
}

const INKS: [[u8; 3]; 5] =
    [[12, 15, 26], [26, 86, 219], [240, 48, 56], [255, 208, 30], [255, 255, 255]];
/// A pixel mixes two inks, in so many steps, so that edges are smooth.
const SHADES: usize = 5;

type Point = (f32, f32);

struct Animation<'a> {
    encoder: Encoder<&'a mut dyn Write>,
    width: usize,
    rows: usize,
    shown: Vec<u8>,
}

pub fn write(game: &Game, out: &mut dyn Write) -> io::Result<()> {
    let rules = game.rules();
    let pixels = |squares: usize| (squares as f32 * CELL + 2.0 * MARGIN) as u16;
    let [width, height] = [rules.columns(), rules.rows()].map(pixels);
    let mut encoder = Encoder::new(out, width, height, &palette()).map_err(io::Error::other)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
    let shown = vec![u8::MAX; usize::from(width) * usize::from(height)];
    let mut animation = Animation { encoder, width: width.into(), rows: rules.rows(), shown };
    let mut board = Board::new(rules);
    animation.show(None, &animation.discs(&board), &[], MOVE_TIME)?;
    for (ply, &step) in game.moves().iter().enumerate() {
        let before = board;
        board = board.after(game.player_of(ply), step).map_err(io::Error::other)?;
        let column = step.column();
        let mut discs = animation.discs(&board);
        discs.retain(|&((x, _), _)| x == centre(column));
        discs.sort_by(|one, other| one.0.1.total_cmp(&other.0.1));
        // After a pop the whole column falls, and otherwise its top disc.
        let (count, mut rows_to_fall) = if step.is_pop() {
            (discs.len(), 1.0)
        } else {
            (1, before.empty().iter().filter(|it| it.column() == column).count() as f32)
        };
        let mut speed = GRAVITY;
        while rows_to_fall > speed && game.moves().len() <= MAX_ANIMATED_MOVES {
            rows_to_fall -= speed;
            speed += GRAVITY;
            let mut falling = discs.clone();
            for ((_, y), _) in &mut falling[..count] {
                *y -= rows_to_fall * CELL;
            }
            animation.show(Some(column), &falling, &[], FRAME_TIME)?;
        }
        animation.show(Some(column), &discs, &[], MOVE_TIME)?;
    }
    let mut strokes = Vec::new();
    if let Some(Outcome::Win(winner)) = game.outcome() {
        for frame in 1..=STROKE_FRAMES {
            strokes =
                animation.strokes(&board, winner, f32::from(frame) / f32::from(STROKE_FRAMES));
            animation.show(None, &animation.discs(&board), &strokes, FRAME_TIME)?;
        }
    }
    animation.show(None, &animation.discs(&board), &strokes, END_TIME)?;
    animation.encoder.into_inner().map_err(io::Error::other)?;
    Ok(())
}

fn palette() -> Vec<u8> {
    let mut palette = Vec::new();
    for under in INKS {
        for over in INKS {
            for shade in 0..SHADES {
                let mix = |channel: usize| {
                    usize::from(under[channel]) * (SHADES - 1 - shade)
                        + usize::from(over[channel]) * shade
                };
                palette.extend([0, 1, 2].map(|channel| (mix(channel) / (SHADES - 1)) as u8));
            }
        }
    }
    palette
}

fn centre(index: usize) -> f32 {
    MARGIN + (index as f32 + 0.5) * CELL
}

fn distance(one: Point, other: Point) -> f32 {
    (one.0 - other.0).hypot(one.1 - other.1)
}

fn distance_to_stroke(point: Point, (from, to): (Point, Point)) -> f32 {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let along =
        (((point.0 - from.0) * dx + (point.1 - from.1) * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
    distance(point, (from.0 + along * dx, from.1 + along * dy))
}

impl Animation<'_> {
    fn place(&self, square: Square) -> Point {
        (centre(square.column()), centre(self.rows - 1 - square.height()))
    }

    fn discs(&self, board: &Board) -> Vec<(Point, Ink)> {
        let of =
            |player, ink| board.discs(player).iter().map(move |square| (self.place(square), ink));
        of(Disc::Red, Ink::Red).chain(of(Disc::Yellow, Ink::Yellow)).collect()
    }

    /// So much of each winning line.
    fn strokes(&self, board: &Board, winner: Disc, share: f32) -> Vec<(Point, Point)> {
        let ends =
            board.lines(winner).filter_map(|line| line.iter().next().zip(line.iter().last()));
        let part = |(from, to): (Point, Point)| {
            (from, (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share))
        };
        ends.map(|(first, last)| part((self.place(first), self.place(last)))).collect()
    }

    /// The discs are behind the frame, and the strokes before it.
    fn pixel(&self, point: Point, discs: &[(Point, Ink)], strokes: &[(Point, Point)]) -> u8 {
        let nearest =
            |at: f32, size: usize| centre((((at - MARGIN) / CELL) as usize).min(size - 1));
        let hole =
            (nearest(point.0, (self.width as f32 / CELL) as usize), nearest(point.1, self.rows));
        // Each with how far inside it the point is.
        let is_near = |(at, _): &&(Point, Ink)| {
            (at.0 - point.0).abs().max((at.1 - point.1).abs()) < CELL / 2.0
        };
        let disc =
            discs.iter().find(is_near).map(|&(at, ink)| (ink, RADIUS + 1.0 - distance(point, at)));
        let frame = (Ink::Frame, distance(point, hole) - RADIUS);
        let strokes =
            strokes.iter().map(|&it| (Ink::Stroke, STROKE_RADIUS - distance_to_stroke(point, it)));
        let (mut under, mut over, mut shade) = (Ink::Hole, Ink::Hole, 0);
        for (ink, depth) in disc.into_iter().chain([frame]).chain(strokes) {
            let cover = ((depth + 0.5).clamp(0.0, 1.0) * (SHADES - 1) as f32).round() as usize;
            if cover > 0 {
                under = if 2 * shade >= SHADES { over } else { under };
                under = if cover == SHADES - 1 { ink } else { under };
                over = ink;
                shade = cover;
            }
        }
        ((under as usize * INKS.len() + over as usize) * SHADES + shade) as u8
    }

    /// Writes the lines that have changed, of one column or of all.
    fn show(
        &mut self,
        column: Option<usize>,
        discs: &[(Point, Ink)],
        strokes: &[(Point, Point)],
        delay: u16,
    ) -> io::Result<()> {
        let (left, width) = column
            .map_or((0, self.width), |it| ((centre(it) - CELL / 2.0) as usize, CELL as usize));
        let mut changed = Vec::new();
        for y in 0..self.shown.len() / self.width {
            let line: Vec<_> = (left..left + width)
                .map(|x| self.pixel((x as f32 + 0.5, y as f32 + 0.5), discs, strokes))
                .collect();
            let shown = &mut self.shown[y * self.width + left..][..width];
            if *shown != *line {
                shown.copy_from_slice(&line);
                changed.push(y);
            }
        }
        let lines = changed.first().map_or(0, |&it| it)..changed.last().map_or(1, |it| it + 1);
        let buffer = lines
            .clone()
            .flat_map(|y| &self.shown[y * self.width + left..][..width])
            .copied()
            .collect();
        let frame = Frame {
            left: left as u16,
            top: lines.start as u16,
            width: width as u16,
            height: lines.len() as u16,
            delay,
            buffer,
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }
}

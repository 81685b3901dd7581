//! What moves on the board. It is only a picture: every move has already been made.

use std::time::Duration;

use connect4::rules::{Board, Game, Outcome, Square, Squares};

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// When a falling disc has passed each number of rows, as under gravity.
const ARRIVALS: [Duration; 9] =
    [ms(0), ms(50), ms(90), ms(122), ms(148), ms(170), ms(190), ms(208), ms(224)];
/// How long a popped column hangs before it falls.
const HANG: Duration = ms(130);
/// In all, for the discs of a winning line.
const LIGHTING: Duration = ms(440);
const FLAG_FRAMES: u32 = 20;

#[derive(Clone, Copy, Debug)]
enum Part {
    Fall {
        to: Square,
        rows: usize,
    },
    Pop {
        column: usize,
    },
    Lighting {
        discs: usize,
    },
    /// The last game's discs drop out of the board.
    Emptying(Board),
    /// The winner's, in so much time.
    Flag(Duration),
}

/// Each part with the time at which it starts. A part is dropped once it has ended.
#[derive(Default)]
pub struct Motion {
    parts: Vec<(Duration, Part)>,
}

/// What is not where the rules have it.
#[derive(Default)]
pub struct MotionFrame {
    /// Each disc that is on its way to a square, and where it is seen once it has started.
    pub falling: Vec<(Square, Option<Square>)>,
    pub hanging: Option<usize>,
    /// How many discs of the winning lines are lit, while not all are.
    pub lit: Option<usize>,
    /// The old board, and how many rows it has sunk.
    pub emptying: Option<(Board, usize)>,
    /// How much of the winner's flag has unrolled, while not all has.
    pub flag: Option<f32>,
}

impl Part {
    /// When its picture changes, from its start to its end.
    fn frames(self) -> Vec<Duration> {
        match self {
            Self::Fall { rows, .. } => ARRIVALS[..=rows].into(),
            Self::Pop { .. } => vec![ms(0), HANG],
            Self::Flag(length) => {
                (0..=FLAG_FRAMES).map(|frame| length * frame / FLAG_FRAMES).collect()
            }
            Self::Lighting { discs } => {
                (0..=discs as u32).map(|lit| LIGHTING * lit / discs as u32).collect()
            }
            Self::Emptying(board) => {
                ARRIVALS[..=board.rules().rows()].iter().map(|&time| time * 3 / 2).collect()
            }
        }
    }

    fn length(self) -> Duration {
        self.frames().last().copied().unwrap_or_default()
    }
}

impl Motion {
    pub fn clear(&mut self) {
        self.parts.clear();
    }

    /// On the board, that is.
    pub fn is_still(&self) -> bool {
        self.parts.iter().all(|(_, part)| matches!(part, Part::Flag(_)))
    }

    pub fn unroll_flag(&mut self, length: Duration, now: Duration) {
        self.parts.push((self.end().unwrap_or(now), Part::Flag(length)));
    }

    pub fn finish_flag(&mut self) {
        self.parts.retain(|(_, part)| !matches!(part, Part::Flag(_)));
    }

    /// When everything has landed.
    pub fn end(&self) -> Option<Duration> {
        self.parts.iter().map(|&(start, part)| start + part.length()).max()
    }

    /// Shows the game's last move, and then its winning line if it made one.
    pub fn show_move(&mut self, game: &Game, start: Duration) {
        let Some(&step) = game.moves().last() else { return };
        if step.is_pop() {
            // It moves the squares for which other discs are bound.
            self.parts.clear();
        } else {
            self.parts.retain(|(_, part)| matches!(part, Part::Fall { .. }));
        }
        let part = match game.last_square() {
            Some(to) => Part::Fall { to, rows: game.rules().rows() - 1 - to.height() },
            None => Part::Pop { column: step.column() },
        };
        self.parts.push((start, part));

        let discs = winning_squares(game).len();
        if let Some(landed) = self.end()
            && discs > 0
        {
            self.parts.push((landed, Part::Lighting { discs }));
        }
    }

    pub fn empty(&mut self, board: Board, start: Duration) {
        if !board.occupied().is_empty() {
            self.parts.push((start, Part::Emptying(board)));
        }
    }

    pub fn pass(&mut self, now: Duration) {
        self.parts.retain(|&(start, part)| start + part.length() > now);
    }

    pub fn next_change(&self, now: Duration) -> Option<Duration> {
        let mut changes = Vec::new();
        for &(start, part) in &self.parts {
            changes.extend(part.frames().into_iter().map(|time| start + time));
        }
        changes.into_iter().filter(|&time| time > now).min()
    }

    pub fn picture(&self, now: Duration) -> MotionFrame {
        let mut picture = MotionFrame::default();
        for &(start, part) in &self.parts {
            let frame = part.frames().iter().rposition(|&time| start + time <= now);
            match part {
                Part::Fall { to, rows } => {
                    let seen = frame
                        .and_then(|frame| Square::new(to.column(), to.height() + rows - frame));
                    picture.falling.push((to, seen));
                }
                Part::Flag(_) => {
                    picture.flag = Some(frame.unwrap_or(0) as f32 / FLAG_FRAMES as f32)
                }
                Part::Pop { column } => picture.hanging = Some(column),
                Part::Lighting { .. } => picture.lit = Some(frame.map_or(0, |frame| frame + 1)),
                Part::Emptying(board) => picture.emptying = Some((board, frame.unwrap_or(0))),
            }
        }
        picture
    }
}

/// The discs of the winner's lines.
pub fn winning_squares(game: &Game) -> Squares {
    match game.outcome() {
        Some(Outcome::Win(winner)) => {
            game.board().lines(winner).fold(Squares::NONE, |all, line| all | line)
        }
        _ => Squares::NONE,
    }
}

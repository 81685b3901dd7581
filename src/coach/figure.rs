//! A picture of a position: a line of play to imagine on it, and signs.

use std::cmp::Ordering;

use connect4::rules::{Board, Disc, Game, Move, Square, Squares};

use super::threat::{can_win, lines_through, loses_at_once, winning_moves, winning_squares};
use super::{Plan, after};

/// Each has one meaning, wherever it is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    /// A disc that was never played, and its place in the line, from 1.
    Imagined(usize, MoveRole),
    /// An empty square that would complete a line.
    Wins,
    /// The disc that then did.
    Won,
    /// A disc whose pop completes a line.
    Pop,
    /// A disc that a pop moved into the winning line.
    Fell,
    /// The square under a winning square, which the other player must leave alone.
    Avoid,
    /// The disc that had to go there all the same.
    GaveWay,
    /// The square to take.
    Better,
    /// The disc that took a winning square of the other player's.
    Blocked,
    /// The disc that stopped a trap, or kept clear of one.
    Defended,
    /// A disc of a line that one more disc would have completed, beside the one that won.
    OtherLine(Slope),
    Mistake,
    /// A disc of both that line and the one that won.
    BothLines(Slope),
    /// The disc that made a winning square, the number of its move, and any other line through it.
    Maker(usize, Option<Slope>),
    /// A square of the winning line, which has its disc or is still empty.
    InLine {
        is_filled: bool,
    },
    /// A square of a plan's proof: one of the pair with this letter, a spare one, or both.
    Exception {
        pair: Option<char>,
        is_spare: bool,
    },
    /// On the map of threats, with its row from the bottom.
    Threat(usize),
    /// A threat of both players.
    Contested,
    /// How many lines of four hold the square, which has its disc or is still empty.
    Fours {
        count: usize,
        is_filled: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slope {
    Level,
    Upright,
    Rising,
    Falling,
}

impl Slope {
    pub(super) fn of(line: Squares) -> Option<Self> {
        let (left, right) = (line.first()?, line.iter().last()?);
        Some(match right.height().cmp(&left.height()) {
            _ if left.column() == right.column() => Self::Upright,
            Ordering::Equal => Self::Level,
            Ordering::Greater => Self::Rising,
            Ordering::Less => Self::Falling,
        })
    }
}

/// What an imagined move does. The first that applies names it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MoveRole {
    /// Its player could win with their next move.
    Threat,
    /// Every other move loses at once.
    Forced,
    Waiting,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub square: Square,
    pub player: Disc,
    pub sign: Sign,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImaginedMove {
    pub player: Disc,
    pub step: Move,
    pub role: MoveRole,
}

/// What is on the board at one point of a figure's line. No square has two marks.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub board: Board,
    /// The discs of the lines that win.
    pub lit: Squares,
    pub marks: Vec<Mark>,
}

/// `end` is `start` after `line`, with the signs that show only then.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    start: Frame,
    line: Vec<ImaginedMove>,
    end: Frame,
}

impl Sign {
    pub fn is_on_real_disc(self) -> bool {
        use Sign::*;

        match self {
            Won | Pop | Fell | GaveWay | Blocked | Defended | OtherLine(_) | Mistake
            | BothLines(_) | Maker(..) => true,
            InLine { is_filled } | Fours { is_filled, .. } => is_filled,
            Imagined(..) | Wins | Avoid | Better | Exception { .. } | Threat(_) | Contested => {
                false
            }
        }
    }
}

impl Frame {
    fn mark(&mut self, square: Square, player: Disc, sign: Sign) {
        self.marks.retain(|mark| mark.square != square);
        self.marks.push(Mark { square, player, sign });
    }

    fn imagine(&mut self, number: usize, ImaginedMove { player, step, role }: ImaginedMove) {
        if step.is_pop() {
            self.let_marks_fall(step.column());
        } else if let Some(square) = self.board.landing(step.column()) {
            self.mark(square, player, Sign::Imagined(number, role));
        }
        self.board = self.board.after(player, step).unwrap_or(self.board);
    }

    /// The marks fall with their discs, and the lowest leaves the board.
    fn let_marks_fall(&mut self, column: usize) {
        self.marks.retain(|mark| mark.square.column() != column || mark.square.height() > 0);
        for mark in &mut self.marks {
            if mark.square.column() == column
                && let Some(lower) = Square::new(column, mark.square.height() - 1)
            {
                mark.square = lower;
            }
        }
    }
}

impl Figure {
    pub fn plain(game: &Game) -> Self {
        let start = Frame { board: game.board(), lit: Squares::NONE, marks: Vec::new() };
        Self { end: start.clone(), start, line: Vec::new() }
    }

    /// The moves must be legal.
    pub fn imagining(game: &Game, moves: &[Move]) -> Self {
        let mut figure = Self::plain(game);
        let mut position = game.clone();
        for &step in moves {
            let imagined =
                ImaginedMove { player: position.turn(), step, role: role(&position, step) };
            figure.line.push(imagined);
            figure.end.imagine(figure.line.len(), imagined);
            position = after(&position, step);
        }
        figure
    }

    /// With the ways in which this player can win.
    pub fn of_wins(game: &Game, winner: Disc) -> Self {
        let mut figure = Self::plain(game);
        figure.mark_wins(winner);
        figure
    }

    pub fn line(&self) -> &[ImaginedMove] {
        &self.line
    }

    pub fn whole(&self) -> &Frame {
        &self.end
    }

    /// After this many moves of the line.
    pub fn frame(&self, moves: usize) -> Frame {
        if moves >= self.line.len() {
            return self.end.clone();
        }
        let mut frame = self.start.clone();
        for (&imagined, number) in self.line[..moves].iter().zip(1..) {
            frame.imagine(number, imagined);
        }
        frame
    }

    /// Whether only their last signs differ.
    pub fn plays_like(&self, other: &Self) -> bool {
        self.start == other.start && self.line == other.line
    }

    pub fn has_signs(&self) -> bool {
        !self.end.marks.is_empty() || !self.line.is_empty()
    }

    pub fn mark(&mut self, square: Square, player: Disc, sign: Sign) {
        self.end.mark(square, player, sign);
    }

    pub(super) fn light(&mut self, squares: Squares) {
        self.end.lit |= squares;
    }

    /// Marks the last disc of the game that it starts from, unless the line pops that column.
    pub fn blame(&mut self, game: &Game) {
        let Some(square) = game.last_square() else { return };
        let player = game.turn().other();
        self.start.mark(square, player, Sign::Mistake);
        if self.line.iter().all(|imagined| imagined.step != Move::pop(square.column())) {
            self.end.mark(square, player, Sign::Mistake);
        }
    }

    /// With the discs that it would complete.
    pub(super) fn mark_winning_square(&mut self, square: Square, winner: Disc) {
        for line in lines_through(&self.end.board, winner, square) {
            self.light(line);
        }
        self.mark(square, winner, Sign::Wins);
    }

    /// The disc that has blocked it, and the discs that it would have completed on `before`.
    pub(super) fn mark_winning_square_taken(
        &mut self,
        square: Square,
        before: &Board,
        loser: Disc,
    ) {
        for line in lines_through(before, loser, square) {
            self.light(line - Squares::from(square));
        }
        self.mark(square, loser.other(), Sign::Blocked);
    }

    /// One line that this square would have completed on `before`.
    pub(super) fn trace_line_through(&mut self, square: Square, before: &Board, owner: Disc) {
        let unlit = |line: Squares| line - self.end.lit - Squares::from(square);
        let Some(line) = lines_through(before, owner, square).min_by_key(|&line| unlit(line).len())
        else {
            return;
        };
        let Some(slope) = Slope::of(line) else { return };
        // Three with both ends open are one line.
        if unlit(line).is_empty() {
            return;
        }
        let lit = self.end.lit;
        for disc in (line - Squares::from(square)).iter() {
            let sign =
                if lit.contains(disc) { Sign::BothLines(slope) } else { Sign::OtherLine(slope) };
            self.mark(disc, owner, sign);
        }
    }

    pub(super) fn mark_maker(&mut self, square: Square, player: Disc, ply: usize) {
        let crossing = self.end.marks.iter().find_map(|mark| match mark.sign {
            Sign::OtherLine(slope) | Sign::BothLines(slope) if mark.square == square => Some(slope),
            _ => None,
        });
        self.mark(square, player, Sign::Maker(ply, crossing));
    }

    /// It shows before the line has played out, too.
    pub(super) fn mark_from_the_start(&mut self, square: Square, player: Disc, sign: Sign) {
        self.start.mark(square, player, sign);
        self.end.mark(square, player, sign);
    }

    /// With the square under it crossed out, while that is empty.
    pub(super) fn mark_waiting_square(&mut self, square: Square, winner: Disc) {
        self.mark_winning_square(square, winner);
        if let Some(under) = (Squares::from(square).below() & self.end.board.empty()).first() {
            self.mark(under, winner.other(), Sign::Avoid);
        }
    }

    /// The squares and pops with which this player wins now, or right after a block.
    pub(super) fn mark_wins(&mut self, winner: Disc) {
        let board = self.end.board;
        for square in winning_squares(&board, winner).iter() {
            self.mark_winning_square(square, winner);
        }
        for pop in winning_moves(&board, winner).filter(|step| step.is_pop()) {
            self.mark_winning_pop(pop, &board, winner);
        }
    }

    /// The disc to pop on `before`, and the discs that would then make the line.
    pub(super) fn mark_winning_pop(&mut self, pop: Move, before: &Board, winner: Disc) {
        let fallen = before.after(winner, pop).unwrap_or(*before);
        if let Some(line) = fallen.lines(winner).next() {
            let falling = line.in_column(pop.column());
            self.light((line - falling) | falling.above());
        }
        self.mark_pop(pop, winner, Sign::Pop);
    }

    pub(super) fn mark_pop(&mut self, pop: Move, player: Disc, sign: Sign) {
        if let Some(bottom) = Square::new(pop.column(), 0) {
            self.mark(bottom, player, sign);
        }
    }

    pub(super) fn mark_exceptions(&mut self, plan: &Plan) {
        for &square in &plan.spare {
            self.mark(square, plan.owner, Sign::Exception { pair: None, is_spare: true });
        }
        for (pair, letter) in plan.pairs.iter().zip('A'..) {
            for square in pair {
                let is_spare = plan.spare.contains(square);
                self.mark(*square, plan.owner, Sign::Exception { pair: Some(letter), is_spare });
            }
        }
    }
}

fn role(game: &Game, step: Move) -> MoveRole {
    let next = after(game, step);
    if !loses_at_once(game, step) && can_win(&next.board(), game.turn()) {
        MoveRole::Threat
    } else if game.legal_moves().all(|other| other == step || loses_at_once(game, other)) {
        MoveRole::Forced
    } else {
        MoveRole::Waiting
    }
}

//! What moves lead to, counted in moves as a person counts them.

use connect4::rules::{Disc, Game, Move};
use connect4::solver::Verdict;

/// More than any count of moves, so every win ranks above a draw and every loss below.
const WIN_RANK: i32 = 1000;

/// A loss that comes this many moves later is much better.
pub const MUCH_LONGER: u8 = 4;

/// What a move leads to for the player who makes it. A count is the winner's own moves, this one
/// included if it is theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    Win(u8),
    Draw,
    Loss(u8),
    /// Nothing is proved, except that neither side can force a win within this many moves in all.
    Open {
        plies: u8,
    },
}

impl Evaluation {
    /// From the solver's points for a move in this position.
    pub fn of_points(points: i32, game: &Game) -> Self {
        let left = game.board().empty().len() as i32;
        match points {
            0 => Self::Draw,
            1.. => Self::Win(((left + 1) / 2 - points + 1) as u8),
            ..0 => Self::Loss((left / 2 + points + 1) as u8),
        }
    }

    /// The solver's points, where the game has any.
    pub fn points(self, game: &Game) -> Option<i32> {
        if game.rules().pop_out() {
            return None;
        }
        let left = game.board().empty().len() as i32;
        match self {
            Self::Win(moves) => Some((left + 1) / 2 + 1 - i32::from(moves)),
            Self::Draw => Some(0),
            Self::Loss(moves) => Some(i32::from(moves) - 1 - left / 2),
            Self::Open { .. } => None,
        }
    }

    /// Higher is better. A sure draw comes just before the unknown.
    pub fn rank(self) -> i32 {
        match self {
            Self::Win(moves) => WIN_RANK - i32::from(moves),
            Self::Draw => 1,
            Self::Open { .. } => 0,
            Self::Loss(moves) => i32::from(moves) - WIN_RANK,
        }
    }

    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Self::Win(_) => Some(Verdict::Win),
            Self::Draw => Some(Verdict::Draw),
            Self::Loss(_) => Some(Verdict::Loss),
            Self::Open { .. } => None,
        }
    }

    /// How far the search looked, if it proved nothing.
    pub(super) fn horizon(self) -> Option<u8> {
        match self {
            Self::Open { plies } => Some(plies),
            Self::Win(_) | Self::Draw | Self::Loss(_) => None,
        }
    }

    pub fn is_win(self) -> bool {
        matches!(self, Self::Win(_))
    }

    pub fn is_loss(self) -> bool {
        matches!(self, Self::Loss(_))
    }

    /// Whether it is as good as `best`, speed aside, for all that is known.
    pub fn keeps(self, best: Self) -> bool {
        self.is_win() == best.is_win() && self.is_loss() == best.is_loss()
    }

    /// Who wins after `mover`'s move, and in how many more moves of their own.
    pub fn winner(self, mover: Disc) -> Option<(Disc, u8)> {
        match self {
            Self::Win(moves) => Some((mover, moves.saturating_sub(1))),
            Self::Loss(moves) => Some((mover.other(), moves)),
            Self::Draw | Self::Open { .. } => None,
        }
    }
}

/// Each legal move of a position once, with its evaluation. They run from the middle outwards, which
/// is how ties are broken.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scores(pub Vec<(Move, Evaluation)>);

impl Scores {
    pub fn get(&self, step: Move) -> Option<Evaluation> {
        self.0.iter().find(|(scored, _)| *scored == step).map(|&(_, evaluation)| evaluation)
    }

    /// The most central of the best moves.
    pub fn best(&self) -> Option<(Move, Evaluation)> {
        // Of equals, `max_by_key` takes the last.
        self.0.iter().copied().rev().max_by_key(|(_, evaluation)| evaluation.rank())
    }

    pub fn best_moves(&self) -> Vec<Move> {
        let Some((_, best)) = self.best() else { return Vec::new() };
        self.moves_where(|evaluation| evaluation.rank() == best.rank())
    }

    /// The moves that keep the best outcome.
    pub fn keeping(&self) -> Vec<Move> {
        let Some((_, best)) = self.best() else { return Vec::new() };
        self.moves_where(|evaluation| evaluation.keeps(best))
    }

    /// How far the search looked, if it left any move unproved.
    pub fn horizon(&self) -> Option<u8> {
        self.0.iter().filter_map(|(_, evaluation)| evaluation.horizon()).min()
    }

    /// Without what was seen only by looking further after some moves than after others. Beside
    /// moves that are open, a far loss would pass for a mistake, though all may lose as soon.
    pub(super) fn levelled(mut self) -> Self {
        let Some(plies) = self.horizon() else { return self };
        for (_, evaluation) in &mut self.0 {
            let is_in_sight = match *evaluation {
                Evaluation::Win(moves) => moves <= plies.div_ceil(2),
                Evaluation::Loss(moves) => moves <= plies / 2,
                Evaluation::Draw => true,
                Evaluation::Open { .. } => false,
            };
            if !is_in_sight {
                *evaluation = Evaluation::Open { plies };
            }
        }
        self
    }

    /// The evaluation of the position for the mover.
    pub fn evaluation(&self) -> Option<Evaluation> {
        let (_, best) = self.best()?;
        match self.horizon() {
            // An unproved move may yet be better than anything but a win.
            Some(plies) if !best.is_win() => Some(Evaluation::Open { plies }),
            _ => Some(best),
        }
    }

    pub(super) fn moves_where(&self, holds: impl Fn(Evaluation) -> bool) -> Vec<Move> {
        self.0.iter().filter(|&&(_, evaluation)| holds(evaluation)).map(|&(step, _)| step).collect()
    }
}

//! A whole game, judged move by move, and the few moments to learn from.

use connect4::rules::{Disc, Game, Move, Outcome, Square};

use super::key_moment::Kind;
use super::threat::landing;
use super::{Evaluation, FORESEEABLE, KeyMoment, Scores};
use crate::model::{Ending, Player, Record};

const MAX_MOMENTS: usize = 3;
/// Only a game of PopOut can be longer. To judge all of it could take an hour.
pub const MAX_JUDGED: usize = 200;

/// One move beside the best that could have been played.
#[derive(Clone, Debug, PartialEq)]
pub struct Judged {
    /// Counted from 1.
    pub ply: usize,
    pub player: Disc,
    pub step: Move,
    pub evaluation: Evaluation,
    pub best: Evaluation,
    /// From the middle outwards, and never empty.
    pub best_moves: Vec<Move>,
    /// All that keep the best outcome.
    pub keeping: Vec<Move>,
    /// How far the search looked, if it left any move unproved.
    pub horizon: Option<u8>,
    /// Where the first of the best moves lands, unless it is a pop.
    pub best_square: Option<Square>,
}

impl Judged {
    pub fn new(before: &Game, step: Move, scores: &Scores) -> Option<Self> {
        let (best_move, best) = scores.best()?;
        Some(Self {
            ply: before.moves().len() + 1,
            player: before.turn(),
            step,
            evaluation: scores.get(step)?,
            best,
            best_moves: scores.best_moves(),
            keeping: scores.keeping(),
            horizon: scores.horizon(),
            best_square: landing(&before.board(), best_move),
        })
    }

    /// Whether a won game is still won, or a drawn one still drawn.
    pub fn kept_outcome(&self) -> bool {
        self.evaluation.keeps(self.best)
    }

    /// In how many moves the player could have won, if that could be foreseen.
    pub(super) fn foreseeable_win(&self) -> Option<u8> {
        if let Evaluation::Win(moves @ ..=FORESEEABLE) = self.best { Some(moves) } else { None }
    }

    /// In how many moves the other player can win after it.
    pub(super) fn allowed_win(&self) -> Option<u8> {
        if let Evaluation::Loss(moves) = self.evaluation { Some(moves) } else { None }
    }

    /// The moves that would have been better, from left to right.
    pub fn better_moves(&self) -> Vec<Move> {
        let mut moves = if self.kept_outcome() || self.foreseeable_win().is_some() {
            self.best_moves.clone()
        } else {
            self.keeping.clone()
        };
        moves.sort_unstable();
        moves
    }
}

/// The players' own moves, judged as far as the scores are known.
#[derive(Debug, Default)]
pub struct Review {
    /// So many of the first moves are not judged.
    unjudged: usize,
    /// One for each later move, in the order played; `None` until its scores are known.
    moves: Vec<Option<Judged>>,
    /// Once every move is judged: at most three, in the order played.
    pub moments: Vec<KeyMoment>,
}

impl Review {
    /// How many of the first moves a review passes over: those that the players did not make, and
    /// the start of a very long game.
    pub fn unjudged_in(record: &Record) -> usize {
        record.origin.known_from().max(record.game.moves().len().saturating_sub(MAX_JUDGED))
    }

    /// Asks for the scores of each position from the last to the first. Late positions are quick
    /// to solve, and fill the table with what the earlier ones need.
    pub fn new(
        record: &Record,
        unjudged: usize,
        mut scores_of: impl FnMut(&Game) -> Option<Scores>,
    ) -> Self {
        let mut position = record.game.clone();
        let mut moves = Vec::new();
        while position.moves().len() > unjudged
            && let Some(step) = position.undo()
        {
            let scores = scores_of(&position);
            moves.push(scores.and_then(|scores| Judged::new(&position, step, &scores)));
        }
        moves.reverse();
        let mut review = Self { unjudged, moves, moments: Vec::new() };
        if review.is_complete() {
            review.moments = review.choose_moments(record);
        }
        review
    }

    /// The move with this number, from 1.
    pub fn get(&self, ply: usize) -> Option<&Judged> {
        let index = ply.checked_sub(self.unjudged + 1)?;
        self.moves.get(index)?.as_ref()
    }

    pub fn judged(&self) -> impl DoubleEndedIterator<Item = &Judged> + Clone {
        self.moves.iter().flatten()
    }

    /// Whether it passes over moves that the players did make.
    pub fn is_cut_short(&self, record: &Record) -> bool {
        self.unjudged > record.origin.known_from()
    }

    pub fn is_complete(&self) -> bool {
        self.moves.iter().all(Option::is_some)
    }

    /// The least that the search looked ahead, if it left anything unproved.
    pub fn horizon(&self) -> Option<u8> {
        let evaluations = self.judged().flat_map(|judged| [judged.evaluation, judged.best]);
        evaluations.filter_map(Evaluation::horizon).min()
    }

    /// All of one player's errors, in the order played.
    pub fn errors(&self, player: Disc) -> Vec<KeyMoment> {
        let own = self.judged().filter(|judged| judged.player == player);
        own.filter_map(|judged| self.moment_at(judged)).collect()
    }

    /// A key moment knows more than its move does: its repeats, and whether it was decisive.
    fn moment_at(&self, judged: &Judged) -> Option<KeyMoment> {
        match self.moments.iter().find(|moment| moment.judged.ply == judged.ply) {
            Some(key_moment) => Some(key_moment.clone()),
            None => KeyMoment::new(judged),
        }
    }

    /// Where the game turned: the decisive moment, or else the last.
    pub fn turning_point(&self) -> Option<&KeyMoment> {
        self.moments.iter().find(|moment| moment.is_decisive).or(self.moments.last())
    }

    /// The last move that changed the outcome, if the game then stayed won.
    pub fn decisive(&self) -> Option<&Judged> {
        let last_change = self.judged().rfind(|judged| !judged.kept_outcome())?;
        if last_change.evaluation.is_loss() { Some(last_change) } else { None }
    }

    /// The decisive move, and the errors whose consequence was nearest, people's first.
    fn choose_moments(&self, record: &Record) -> Vec<KeyMoment> {
        let decisive_ply = self.decisive().map(|judged| judged.ply);
        let mut errors: Vec<_> = self.judged().filter_map(KeyMoment::new).collect();
        // The sort is stable, so of two alike the earlier stands for both.
        errors.sort_by_key(|moment| {
            let is_decisive = Some(moment.judged.ply) == decisive_ply;
            let is_remote = moment.distance() > FORESEEABLE;
            let by_computer = record.player(moment.judged.player).is_some_and(Player::is_computer);
            (!is_decisive, is_remote, by_computer, moment.distance())
        });
        let mut moments = first_distinct(errors);
        if let Some(Ending::Board(Outcome::Win(winner))) = record.ending {
            for moment in &mut moments {
                moment.is_decisive = Some(moment.judged.ply) == decisive_ply;
            }
            // The loser should have something to learn too.
            if moments.iter().all(|moment| moment.judged.player == winner) {
                moments.truncate(MAX_MOMENTS - 1);
                moments.extend(self.biggest_collapse(winner.other()));
            }
        }
        moments.sort_by_key(|moment| moment.judged.ply);
        moments
    }

    /// The move that brought a lost game's end nearest, if any did.
    fn biggest_collapse(&self, player: Disc) -> Option<KeyMoment> {
        let lost = self.judged().filter(|judged| judged.player == player && judged.best.is_loss());
        let fall = |judged: &&Judged| judged.best.rank() - judged.evaluation.rank();
        let worst = lost.filter(|judged| fall(judged) > 0).max_by_key(fall)?;
        Some(KeyMoment::of_kind(worst, Kind::Collapse))
    }
}

/// The first error, and the next few that could be foreseen. One in which a player overlooks the
/// same square as in an error before it becomes a repeat of that.
fn first_distinct(errors: Vec<KeyMoment>) -> Vec<KeyMoment> {
    let mut kept: Vec<KeyMoment> = Vec::new();
    for error in errors {
        if error.overlooked().is_some()
            && let Some(same) = kept.iter_mut().find(|it| it.overlooked() == error.overlooked())
        {
            same.repeats.push(error.judged.ply);
            same.repeats.sort_unstable();
        } else if kept.is_empty() || (kept.len() < MAX_MOMENTS && error.distance() <= FORESEEABLE) {
            kept.push(error);
        }
    }
    kept
}

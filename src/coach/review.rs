use connect4::rules::Disc;
use connect4::rules::variant::{Game, Move, Square};

use super::{Evaluation, FORESEEABLE, Kind, Moment, Scores};
use crate::model::{Ending, Record};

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
            best_square: before.board().landing(best_move.column()).filter(|_| !best_move.is_pop()),
        })
    }

    /// Whether a won game is still won, or a drawn one still drawn.
    pub fn kept_outcome(&self) -> bool {
        self.evaluation.keeps(self.best)
    }

    /// The moves that would have been better, from left to right.
    pub fn better_moves(&self) -> Vec<Move> {
        let is_near = matches!(self.best, Evaluation::Win(moves) if moves <= FORESEEABLE);
        let mut moves =
            if self.kept_outcome() || is_near { &self.best_moves } else { &self.keeping }.clone();
        moves.sort_unstable();
        moves
    }
}

/// The players' own moves, judged as far as the scores are known.
#[derive(Debug, Default)]
pub struct Review {
    known_from: usize,
    moves: Vec<Option<Judged>>,
    /// Once every move is judged: at most three, in the order played.
    pub moments: Vec<Moment>,
}

impl Review {
    /// Asks for the scores of each position from the last to the first. Late positions are quick
    /// to solve, and fill the table with what the earlier ones need.
    pub fn new(record: &Record, mut scores_of: impl FnMut(&Game) -> Option<Scores>) -> Self {
        let (mut position, known_from) = (record.game.clone(), record.origin.known_from());
        let mut moves = Vec::new();
        while position.moves().len() > known_from
            && let Some(step) = position.undo()
        {
            moves.push(
                scores_of(&position).and_then(|scores| Judged::new(&position, step, &scores)),
            );
        }
        moves.reverse();
        let mut review = Self { known_from, moves, moments: Vec::new() };
        if review.is_complete() {
            review.moments = review.choose_moments(record);
        }
        review
    }

    /// The move with this number, from 1.
    pub fn get(&self, ply: usize) -> Option<&Judged> {
        self.moves.get(ply.checked_sub(self.known_from + 1)?)?.as_ref()
    }

    pub fn judged(&self) -> impl DoubleEndedIterator<Item = &Judged> + Clone {
        self.moves.iter().flatten()
    }

    pub fn is_complete(&self) -> bool {
        self.moves.iter().all(Option::is_some)
    }

    /// The least that the search looked ahead, if it left anything unproved.
    pub fn horizon(&self) -> Option<u8> {
        let evaluations = self.judged().flat_map(|judged| [judged.evaluation, judged.best]);
        evaluations
            .filter_map(|evaluation| {
                if let Evaluation::Open { plies } = evaluation { Some(plies) } else { None }
            })
            .min()
    }

    /// How many of a player's moves kept the best outcome, and of how many. In a lost position
    /// there is nothing to keep.
    pub fn accuracy(&self, player: Disc) -> (usize, usize) {
        let own = self.judged().filter(|judged| judged.player == player && !judged.best.is_loss());
        (own.clone().filter(|judged| judged.kept_outcome()).count(), own.count())
    }

    /// All of one player's errors, in the order played.
    pub fn errors(&self, player: Disc) -> Vec<Moment> {
        let own = self.judged().filter(|judged| judged.player == player);
        let moment = |judged: &Judged| {
            let key = self.moments.iter().find(|moment| moment.judged.ply == judged.ply);
            key.cloned().or_else(|| Moment::new(judged))
        };
        own.filter_map(moment).collect()
    }

    /// Where the game turned: the decisive moment, or else the last.
    pub fn turning_point(&self) -> Option<&Moment> {
        self.moments.iter().find(|moment| moment.is_decisive).or(self.moments.last())
    }

    /// The last move that changed the outcome, if the game then stayed won.
    pub fn decisive(&self) -> Option<&Judged> {
        self.judged()
            .rfind(|judged| !judged.kept_outcome())
            .filter(|judged| judged.evaluation.is_loss())
    }

    /// The decisive move, and the errors whose consequence was nearest, people's first.
    fn choose_moments(&self, record: &Record) -> Vec<Moment> {
        const MOST: usize = 3;

        let decisive = self.decisive().map(|judged| judged.ply);
        let mut all: Vec<_> = self.judged().filter_map(Moment::new).collect();
        // Of two alike the earlier stands for both, except that the decisive one always stays.
        all.sort_by_key(|moment| {
            let by_computer = record.players[moment.judged.player.index()].is_computer();
            let is_remote = moment.distance() > FORESEEABLE;
            (Some(moment.judged.ply) != decisive, is_remote, by_computer, moment.distance())
        });
        let mut moments: Vec<Moment> = Vec::new();
        for moment in all {
            let is_same = |kept: &Moment| {
                kept.overlooked().is_some() && kept.overlooked() == moment.overlooked()
            };
            if let Some(kept) = moments.iter_mut().find(|kept| is_same(kept)) {
                kept.repeats.push(moment.judged.ply);
                kept.repeats.sort_unstable();
            } else if moments.is_empty()
                || (moments.len() < MOST && moment.distance() <= FORESEEABLE)
            {
                moments.push(moment);
            }
        }
        if let Some(Ending::Board(connect4::rules::Outcome::Win(winner))) = record.ending {
            moments
                .iter_mut()
                .for_each(|moment| moment.is_decisive = Some(moment.judged.ply) == decisive);
            if moments.iter().all(|moment| moment.judged.player == winner) {
                moments.truncate(MOST - 1);
                moments.extend(self.biggest_collapse(winner.other()));
            }
        }
        moments.sort_by_key(|moment| moment.judged.ply);
        moments
    }

    /// The move that brought a lost game's end nearest, if any did.
    fn biggest_collapse(&self, player: Disc) -> Option<Moment> {
        let lost = self.judged().filter(|judged| judged.player == player && judged.best.is_loss());
        let fall = |judged: &&Judged| judged.best.rank() - judged.evaluation.rank();
        let worst = lost.filter(|judged| fall(judged) > 0).max_by_key(fall)?;
        Some(Moment::of_kind(worst, Kind::Collapse))
    }
}

//! A lesson's exercises: positions in which its rule and the solver name the same columns.

use std::ops::RangeInclusive;

use connect4::rules::{Disc, Game, Move};
use connect4::solver::Verdict;
use fastrand::Rng;

use super::rule::{self, fours_through, new_threats, on_rows_of_mover, undercuts};
use crate::coach::threat::{can_drop_to_win, landing, winning_drops};
use crate::coach::{
    AnnotatedFigure, Blunder, ChoiceFact, Claim, Continuation, Engine, Figure, LeastOutcome,
    MoveGoal, RefutationDepth, Result, Sign, after, defence,
};
use crate::model::Lesson;

/// How much people like each column.
const LIKING: [u32; 7] = [20, 40, 60, 80, 60, 40, 20];
/// In the games for the lesson on that, one reply in this many is not on top.
const ODDS_OF_NOT_ON_TOP: u8 = 4;

/// Between two exercises of one sitting.
const MIN_DIFFERENT_SQUARES: usize = 3;

/// `answers` are exactly the moves that keep the best outcome, and some other move does not.
#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    pub lesson: Lesson,
    pub game: Game,
    /// From the left.
    pub answers: Vec<Move>,
    needed: LeastOutcome,
}

impl Task {
    /// `place` counts the lesson's exercises from 0.
    pub fn generate(lesson: Lesson, place: usize, seed: u64, engine: &mut Engine) -> Result<Self> {
        let mut rng = Rng::with_seed(seed);
        let discs = discs_for(lesson);
        loop {
            engine.check_cancelled()?;

            let fewest = rng.usize(discs.clone());
            let mut game = Game::new(Disc::Red);
            while game.moves().len() <= *discs.end() {
                if game.moves().len() >= fewest
                    && let Some(task) = Self::of(lesson, place, &game, engine)?
                {
                    return Ok(task);
                }
                let Some(step) = casual_move(lesson, &game, &mut rng) else { break };
                if game.play(step).is_err() || game.outcome().is_some() {
                    break;
                }
            }
        }
    }

    fn of(lesson: Lesson, place: usize, game: &Game, engine: &mut Engine) -> Result<Option<Self>> {
        let answers = rule::moves(lesson, game);
        if answers.is_empty()
            || answers.len() == game.legal_moves().count()
            || !suits_place(lesson, place, game, answers[0])
        {
            return Ok(None);
        }
        let outcome = engine.verdict_of(game, answers[0])?;
        let must_win = !matches!(
            lesson,
            Lesson::WinOrBlock | Lesson::UnderAThreat | Lesson::OpenTwo | Lesson::Undercut
        );
        if outcome == Verdict::Loss || (must_win && outcome != Verdict::Win) {
            return Ok(None);
        }
        for step in game.legal_moves().filter(|&step| step != answers[0]) {
            let verdict = engine.verdict_of(game, step)?;
            let agrees =
                if answers.contains(&step) { verdict == outcome } else { verdict < outcome };
            if !agrees {
                return Ok(None);
            }
        }
        let needed =
            if outcome == Verdict::Win { LeastOutcome::Win } else { LeastOutcome::NoLoss(None) };
        Ok(Some(Self { lesson, game: game.clone(), answers, needed }))
    }

    /// Whether a learner would take the one for the other.
    pub fn resembles(&self, other: &Self) -> bool {
        let (own, others) = (self.game.board().occupied(), other.game.board().occupied());
        (own - others).len() + (others - own).len() < MIN_DIFFERENT_SQUARES
    }

    pub fn challenge(&self) -> MoveGoal {
        let continuation = match self.lesson {
            Lesson::DoubleThreat | Lesson::StackedThreat | Lesson::Forcing => Continuation::Attack,
            Lesson::RunningOut | Lesson::OnTop => Continuation::ToTheEnd,
            _ => Continuation::None,
        };
        let refutation = if self.lesson == Lesson::Centre {
            RefutationDepth::Reply
        } else {
            RefutationDepth::Trap
        };
        MoveGoal { needed: self.needed, continuation, refutation }
    }

    /// What the learner must see to apply the rule, beyond the discs.
    pub fn aid(&self, game: &Game) -> Figure {
        match self.lesson {
            Lesson::RunningOut | Lesson::OddAndEven | Lesson::Undercut => Figure::of_threats(game),
            _ => Figure::plain(game),
        }
    }

    /// Why this answer is right, on the board after it.
    pub fn point(&self, step: Move) -> AnnotatedFigure {
        let game = &self.game;
        let mover = game.turn();
        let next = after(game, step);
        let mut figure = Figure::plain(&next);
        let fact = match self.lesson {
            _ if next.outcome().is_some() => None,
            Lesson::WinOrBlock | Lesson::UnderAThreat | Lesson::OpenTwo => {
                let mut careless = game.legal_moves().filter(|other| !self.answers.contains(other));
                match careless.find_map(|other| Blunder::behind(game, other)) {
                    Some(blunder) => return defence::tell(game, step, &blunder),
                    None => None,
                }
            }
            Lesson::Centre => {
                figure = self.counted_squares(step);
                landing(&game.board(), step)
                    .map(|square| ChoiceFact::InMostFours(fours_through(square, &game.board())))
            }
            Lesson::OddAndEven => {
                let threat = on_rows_of_mover(new_threats(game, step), game).first();
                figure = self.aid(&next);
                if let Some(square) = threat {
                    figure.mark_waiting_square(square, mover);
                }
                threat.map(ChoiceFact::ThreatensOwnRow)
            }
            Lesson::Undercut => {
                figure = self.aid(&next);
                let squares = undercuts(game, step);
                for square in squares.iter() {
                    figure.mark_winning_square(square, mover);
                }
                squares.first().map(ChoiceFact::Undercuts)
            }
            Lesson::DoubleThreat | Lesson::StackedThreat | Lesson::Forcing => None,
            Lesson::RunningOut | Lesson::OnTop => None,
        };
        AnnotatedFigure {
            figure,
            claims: Vec::from_iter(fact.map(|fact| Claim::choice(game, step, fact))),
        }
    }

    /// The board after this move, with the number of fours on each square that was to be had.
    pub fn counted_squares(&self, step: Move) -> Figure {
        let board = self.game.board();
        let mut figure = Figure::plain(&after(&self.game, step));
        for square in board.playable().iter() {
            let sign = Sign::Fours(fours_through(square, &board));
            figure.mark(square, self.game.turn(), sign);
        }
        figure
    }
}

/// Few enough to read, and enough for the solver to be quick.
fn discs_for(lesson: Lesson) -> RangeInclusive<usize> {
    match lesson {
        Lesson::WinOrBlock => 12..=18,
        Lesson::UnderAThreat => 22..=30,
        Lesson::OpenTwo => 3..=7,
        Lesson::Centre => 1..=8,
        Lesson::DoubleThreat | Lesson::StackedThreat | Lesson::Forcing => 16..=24,
        Lesson::RunningOut => 29..=34,
        Lesson::OddAndEven | Lesson::Undercut => 20..=28,
        Lesson::OnTop => 21..=29,
    }
}

/// Only the first exercise may have the answer that a learner would give by habit.
fn suits_place(lesson: Lesson, place: usize, game: &Game, answer: Move) -> bool {
    let place = place % Lesson::EXERCISES;
    let own = winning_drops(&game.board(), game.turn());
    let theirs = winning_drops(&game.board(), game.turn().other());
    match lesson {
        // This lesson has two halves, and its middle exercise is the block.
        Lesson::WinOrBlock if place == 1 => own.is_empty(),
        // A move that wins and blocks at once would leave nothing to choose.
        Lesson::WinOrBlock => !own.is_empty() && (own & theirs).is_empty(),
        Lesson::Centre => place == 0 || answer.column() != LIKING.len() / 2,
        Lesson::OnTop => place == 0 || game.moves().last() != Some(&answer),
        _ => true,
    }
}

/// It blocks a four and opens none, and otherwise moves by lot. `None` if the game is decided.
fn casual_move(lesson: Lesson, game: &Game, rng: &mut Rng) -> Option<Move> {
    let board = game.board();
    let mover = game.turn();
    let theirs = board.threats(mover.other());
    let mut squares = board.playable() - theirs.below();
    // Only the first lesson needs players who overlook a three.
    let overlooks = lesson == Lesson::WinOrBlock;
    if !overlooks && can_drop_to_win(&board, mover) {
        return None;
    } else if !overlooks && can_drop_to_win(&board, mover.other()) {
        squares = squares & theirs;
    }
    if lesson == Lesson::OnTop
        && mover != game.first()
        && rng.u8(..ODDS_OF_NOT_ON_TOP) > 0
        && let Some(&last) = game.moves().last()
        && !squares.in_column(last.column()).is_empty()
    {
        return Some(last);
    }
    let total: u32 = squares.iter().map(|square| LIKING[square.column()]).sum();
    let mut lot = rng.u32(..total.max(1));
    for square in squares.iter() {
        match lot.checked_sub(LIKING[square.column()]) {
            Some(rest) => lot = rest,
            None => return Some(Move::drop(square.column())),
        }
    }
    None
}

//! The move to try next, with the plainest reason for it.

use std::cmp::Reverse;

use connect4::rules::{Game, Move, Rules};
use connect4::solver::Verdict;

use super::threat::winning_moves;
use super::{
    AnnotatedFigure, Blunder, Engine, Evaluation, Explanation, FORESEEABLE, Figure, Reason, Result,
    Scores, Tactic, after, explain,
};

/// A move to try, and the plainest reason for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub step: Move,
    pub advice: Advice,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Advice {
    /// The explanation starts with this move. It has a reason only if that is near enough to show.
    Wins(Explanation),
    /// The opponent threatens to win with the same move.
    Blocks,
    /// Whatever is played, the opponent wins with one of these.
    TooLate(Vec<Move>),
    /// It allows no tactic, where at least half of the moves allow one like this.
    Prevents(Blunder),
    /// It draws, as these moves do in all. After it the mover may have a plan that cannot lose.
    Draws { moves: Vec<Move>, plan: Option<Reason> },
    /// It does not lose within this many moves, and nothing more is proved.
    LooksSafe { plies: u8 },
    /// The game is lost against best play. The count is given once it is near.
    Tests { loses_in: Option<u8> },
    /// It keeps this outcome. A better move, or a reason, may follow.
    Provisional(Verdict),
}

/// A longer line would bury the board.
const MAX_LINE: usize = 9;
/// With fewer discs, a win that nobody can foresee never has a reason within reach.
const MIN_DISCS_FOR_REASONS: usize = 4;

/// About a fiftieth of a second. A hint that takes no longer needs no forerunner.
const PROMPT_NODES: u64 = 200_000;
/// A provisional hint is no move that loses within so many, if there is another.
const PROVISIONAL_PLIES: u8 = 8;

/// A sound move to show meanwhile, if the real hint will take a while. On other boards than the
/// classic one, the search has a limit anyway.
pub fn first_hint(game: &Game, engine: &mut Engine) -> Result<Option<Hint>> {
    let may_be_slow = game.rules() == Rules::CLASSIC && urgent(game).is_none();
    if !may_be_slow || engine.has_scores_within(game, PROMPT_NODES)? {
        return Ok(None);
    }
    let candidates = engine.glance(game, PROVISIONAL_PLIES)?.best_moves();
    let keeper = engine.quickest_keeper(game, &candidates)?;
    Ok(keeper.map(|(step, verdict)| Hint { step, advice: Advice::Provisional(verdict) }))
}

/// `None` if the game is over.
pub fn hint(game: &Game, engine: &mut Engine) -> Result<Option<Hint>> {
    if let Some(hint) = urgent(game) {
        return Ok(Some(hint));
    }
    let scores = engine.scores(game)?;
    let Some((step, best)) = scores.best() else { return Ok(None) };
    let must_block = winning_moves(&game.board(), game.turn().other()).any(|win| win == step);
    let mut hint = match best {
        Evaluation::Win(moves) => winning(game, step, moves, engine)?,
        Evaluation::Loss(moves) => {
            let step = most_testing(game, &scores, engine)?.unwrap_or(step);
            let loses_in = if moves <= FORESEEABLE { Some(moves) } else { None };
            Hint { step, advice: Advice::Tests { loses_in } }
        }
        Evaluation::Draw | Evaluation::Open { .. } if must_block => {
            return Ok(Some(Hint { step, advice: Advice::Blocks }));
        }
        Evaluation::Draw => {
            let plan = explain(&after(game, step), engine)?.reason;
            Hint { step, advice: Advice::Draws { moves: scores.keeping(), plan } }
        }
        Evaluation::Open { plies } => Hint { step, advice: Advice::LooksSafe { plies } },
    };
    // A trap that is near says more than a result that is far.
    let is_end_in_sight =
        matches!(best, Evaluation::Win(..=FORESEEABLE) | Evaluation::Loss(..=FORESEEABLE));
    if !is_end_in_sight
        && Blunder::behind(game, hint.step).is_none()
        && let Some(blunder) = Blunder::typical(game, |tactic| tactic.kind)
    {
        hint.advice = Advice::Prevents(blunder);
    }
    Ok(Some(hint))
}

impl Hint {
    pub fn is_final(&self) -> bool {
        !matches!(self.advice, Advice::Provisional(_))
    }

    /// The picture, and what there is to say beyond the advice itself.
    pub fn tell(&self, game: &Game) -> AnnotatedFigure {
        let threats = Figure::of_wins(game, game.turn().other());
        match &self.advice {
            Advice::Wins(why) if why.reason.is_some() => why.tell(game),
            Advice::Blocks | Advice::TooLate(_) => {
                AnnotatedFigure { figure: threats, claims: Vec::new() }
            }
            Advice::Prevents(Blunder { careless, tactic }) => tactic.tell(game, &[*careless]),
            Advice::Draws { plan: plan @ Some(_), .. } => {
                let line = vec![self.step];
                let why =
                    Explanation { evaluation: None, winner: None, line, reason: plan.clone() };
                why.tell(game)
            }
            Advice::Wins(_)
            | Advice::Draws { .. }
            | Advice::LooksSafe { .. }
            | Advice::Provisional(_)
            | Advice::Tests { .. } => AnnotatedFigure::silent(game),
        }
    }
}

/// What needs no search.
fn urgent(game: &Game) -> Option<Hint> {
    let mover = game.next_player()?;
    if let Some(step) = winning_moves(&game.board(), mover).next() {
        let why = Explanation {
            evaluation: Some(Evaluation::Win(1)),
            winner: Some(mover),
            line: Vec::new(),
            reason: Tactic::find(game).map(Reason::Tactic),
        };
        return Some(Hint { step, advice: Advice::Wins(why) });
    }
    // A pop may defend as well as a block, and only a search can tell.
    if game.rules().pop_out() {
        return None;
    }
    let mut their_wins: Vec<_> = winning_moves(&game.board(), mover.other()).collect();
    let block = *their_wins.first()?;
    let Some(next_win) = winning_moves(&after(game, block).board(), mover.other()).next() else {
        return Some(Hint { step: block, advice: Advice::Blocks });
    };
    if their_wins.len() == 1 {
        their_wins.push(next_win);
    }
    Some(Hint { step: block, advice: Advice::TooLate(their_wins) })
}

/// A win with a reason that can be shown, or else the quickest, which takes this many moves.
fn winning(game: &Game, quickest: Move, moves: u8, engine: &mut Engine) -> Result<Hint> {
    let may_have_reason = game.moves().len() >= MIN_DISCS_FOR_REASONS || moves <= FORESEEABLE;
    if may_have_reason {
        let why = explain(game, engine)?;
        if why.reason.is_some() && why.line.len() <= MAX_LINE {
            let step = why.first_move().unwrap_or(quickest);
            return Ok(Hint { step, advice: Advice::Wins(why) });
        }
    }
    let why = Explanation {
        evaluation: Some(Evaluation::Win(moves)),
        winner: Some(game.turn()),
        line: vec![quickest],
        reason: None,
    };
    Ok(Hint { step: quickest, advice: Advice::Wins(why) })
}

/// Of the moves that hold out for long, the one with the fewest winning replies, and then the one
/// that holds out longest.
fn most_testing(game: &Game, scores: &Scores, engine: &mut Engine) -> Result<Option<Move>> {
    let Some((_, best)) = scores.best() else { return Ok(None) };
    let long_enough = best.rank().min(Evaluation::Loss(FORESEEABLE + 1).rank());
    let moves = scores.moves_where(|evaluation| evaluation.rank() >= long_enough);
    let refutations = engine.refutations(game, &moves)?;
    let hardest = moves.into_iter().zip(refutations).min_by_key(|&(step, refutations)| {
        (refutations, Reverse(scores.get(step).map(Evaluation::rank)))
    });
    Ok(hardest.map(|(step, _)| step))
}

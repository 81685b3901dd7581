use std::cmp::Reverse;

use connect4::rules::variant::{Game, Move};
use connect4::solver::SolveError;

use super::threat::winning_moves;
use super::{Engine, Evaluation, Explanation, FORESEEABLE, Reason, Scores, Tactic, after, explain};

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
    /// It keeps the game open, where this other move would allow this tactic.
    Prevents { careless: Move, tactic: Tactic },
    /// It draws, as these moves do in all. After it the mover may have a plan that cannot lose.
    Draws { moves: Vec<Move>, plan: Option<Reason> },
    /// It does not lose within this many moves, and nothing more is proved.
    LooksSafe { plies: u8 },
    /// The game is lost against best play. The count is given once it is near.
    Tests { loses_in: Option<u8> },
}

/// A longer line would bury the board.
const MAX_LINE: usize = 9;

/// `None` if the game is over.
pub fn hint(game: &Game, engine: &mut Engine) -> Result<Option<Hint>, SolveError> {
    if let Some(hint) = urgent(game) {
        return Ok(Some(hint));
    }
    let scores = engine.scores(game)?;
    let Some((step, best)) = scores.best() else { return Ok(None) };
    let advice = match best {
        Evaluation::Win(_) => {
            // In the first moves there is never a reason within reach.
            let is_early =
                game.moves().len() < 4 && best.rank() < Evaluation::Win(FORESEEABLE).rank();
            let found = (!is_early).then(|| explain(game, engine)).transpose()?;
            let found = found.filter(|why| why.reason.is_some() && why.line.len() <= MAX_LINE);
            let why = found.unwrap_or(Explanation {
                evaluation: Some(best),
                winner: Some(game.turn()),
                line: vec![step],
                reason: None,
            });
            return Ok(Some(Hint {
                step: why.first_move().unwrap_or(step),
                advice: Advice::Wins(why),
            }));
        }
        Evaluation::Loss(moves) => {
            let advice =
                Advice::Tests { loses_in: Some(moves).filter(|&moves| moves <= FORESEEABLE) };
            return Ok(Some(Hint {
                step: most_testing(game, &scores, engine)?.unwrap_or(step),
                advice,
            }));
        }
        _ if winning_moves(&game.board(), game.turn().other()).any(|win| win == step) => {
            Advice::Blocks
        }
        Evaluation::Draw => prevented(game, &scores).map_or_else(
            || {
                let plan = explain(&after(game, step), engine)?.reason;
                Ok(Advice::Draws { moves: scores.keeping(), plan })
            },
            Ok,
        )?,
        Evaluation::Open { plies } => {
            prevented(game, &scores).unwrap_or(Advice::LooksSafe { plies })
        }
    };
    Ok(Some(Hint { step, advice }))
}

/// What needs no search.
fn urgent(game: &Game) -> Option<Hint> {
    let mover = game.next_player()?;
    if let Some(step) = winning_moves(&game.board(), mover).next() {
        let (evaluation, reason) =
            (Some(Evaluation::Win(1)), Tactic::find(game).map(Reason::Tactic));
        let why = Explanation { evaluation, winner: Some(mover), line: Vec::new(), reason };
        return Some(Hint { step, advice: Advice::Wins(why) });
    }
    let mut wins: Vec<_> = winning_moves(&game.board(), mover.other()).collect();
    let step = *wins.first().filter(|_| !game.rules().pop_out())?;
    let next = after(game, step);
    match winning_moves(&next.board(), mover.other()).next() {
        Some(win) => wins.extend((wins.len() == 1).then_some(win)),
        None => return Some(Hint { step, advice: Advice::Blocks }),
    }
    Some(Hint { step, advice: Advice::TooLate(wins) })
}

/// The tactic that most other moves would allow, if they do.
fn prevented(game: &Game, scores: &Scores) -> Option<Advice> {
    let allowed = |&(careless, evaluation): &(Move, Evaluation)| {
        let tactic = evaluation.is_loss().then(|| Tactic::find(&after(game, careless)))??;
        Some((careless, tactic))
    };
    let all: Vec<_> = scores.0.iter().filter_map(allowed).collect();
    let is_common = all.len() * 2 >= scores.0.len();
    // The outermost move is the least in the way of the picture.
    let (careless, tactic) = all.into_iter().next_back().filter(|_| is_common)?;
    Some(Advice::Prevents { careless, tactic })
}

/// Of the moves that hold out for long, the one with the fewest winning replies.
pub(super) fn most_testing(
    game: &Game,
    scores: &Scores,
    engine: &mut Engine,
) -> Result<Option<Move>, SolveError> {
    let Some((_, best)) = scores.best() else { return Ok(None) };
    let enough = best.rank().min(Evaluation::Loss(FORESEEABLE + 1).rank());
    let candidates = scores.0.iter().filter(|(_, evaluation)| evaluation.rank() >= enough);
    let (moves, ranks): (Vec<_>, Vec<_>) =
        candidates.map(|&(step, evaluation)| (step, Reverse(evaluation.rank()))).unzip();
    let tests = engine.refutations(game, &moves)?.into_iter().zip(ranks).zip(moves);
    Ok(tests.min_by_key(|&(ease, _)| ease).map(|(_, step)| step))
}

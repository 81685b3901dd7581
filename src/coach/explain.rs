//! Why a position is won: the nearest place from which a tactic or a plan is proved.

use connect4::rules::variant::{Board, Game, Move};
use connect4::rules::{Disc, Outcome};
use connect4::solver::SolveError;
use rustc_hash::FxHashSet;

use super::planner::Planner;
use super::{Engine, Evaluation, Plan, Prospect, Tactic, after};

/// A win this near is shown as it is, with no plan.
const NEAR: u8 = 4;
/// How many positions of one depth are followed, while the effort allows it.
const BREADTH: usize = 48;
/// In the solver's nodes. Past the first only one line is followed, and past the second none.
const WIDE_EFFORT: u64 = 2_500_000;
const MAX_EFFORT: u64 = 5_000_000;
/// The positions that the search for one plan may look at.
const PLAN_BUDGET: u64 = 30_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// The winner is to move.
    Tactic(Tactic),
    /// The owner's opponent is to move.
    Plan(Plan, Prospect),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// For the player to move, unless the game is over.
    pub evaluation: Option<Evaluation>,
    pub winner: Option<Disc>,
    /// The moves up to the reason. The winner's keep the win, and the loser's hold out longest.
    pub line: Vec<Move>,
    pub reason: Option<Reason>,
}

impl Explanation {
    /// The winner's first move, if they are to move.
    pub fn first_move(&self) -> Option<Move> {
        match (&self.line[..], &self.reason) {
            ([first, ..], _) => Some(*first),
            ([], Some(Reason::Tactic(tactic))) => tactic.moves.first().copied(),
            ([], _) => None,
        }
    }

    /// The position in which the reason applies.
    pub fn end_of_line(&self, game: &Game) -> Game {
        self.line.iter().fold(game.clone(), |game, &step| after(&game, step))
    }
}

pub fn explain(game: &Game, engine: &mut Engine) -> Result<Explanation, SolveError> {
    let (evaluation, mover) = (engine.evaluation(game)?, game.turn());
    let mut search = Search { start: engine.effort(), engine, planner: Planner::default() };
    let (winner, found) = match (evaluation, game.outcome()) {
        (Some(Evaluation::Win(moves)), _) => {
            (Some(mover), search.nearest(game, mover, moves <= NEAR)?)
        }
        (Some(Evaluation::Loss(moves)), _) => {
            (Some(mover.other()), search.nearest(game, mover.other(), moves <= NEAR)?)
        }
        (Some(Evaluation::Draw), _) => {
            (None, search.plan(game, false).map(|plan| (game.clone(), plan)))
        }
        (None, Some(Outcome::Win(winner))) => (Some(winner), None),
        // Where the look ahead ends, a long run of threats or a plan may still be a proof.
        (Some(Evaluation::Open { .. }), _) => match Tactic::find(game) {
            Some(tactic) => (Some(mover), Some((game.clone(), Reason::Tactic(tactic)))),
            None => {
                let plan = search.plan(game, true).map(|plan| (game.clone(), plan));
                (plan.as_ref().map(|_| mover.other()), plan)
            }
        },
        (None, _) => (None, None),
    };
    let line =
        found.as_ref().map_or(&[][..], |(end, _)| &end.moves()[game.moves().len()..]).to_vec();
    Ok(Explanation { evaluation, winner, line, reason: found.map(|(_, reason)| reason) })
}

struct Search<'a> {
    engine: &'a mut Engine,
    planner: Planner,
    start: u64,
}

impl Search<'_> {
    fn effort(&self) -> u64 {
        self.engine.effort() - self.start + self.planner.effort
    }

    /// A plan for the player who has just moved.
    fn plan(&mut self, game: &Game, wins: bool) -> Option<Reason> {
        let plan = self.planner.find(&game.board(), game.turn().other(), wins, PLAN_BUDGET)?;
        let prospect = plan.prospect(&game.board());
        Some(Reason::Plan(plan, prospect))
    }

    /// Breadth first, so the first reason is a nearest one.
    fn nearest(
        &mut self,
        game: &Game,
        winner: Disc,
        is_near: bool,
    ) -> Result<Option<(Game, Reason)>, SolveError> {
        let mut seen = FxHashSet::<Board>::default();
        let mut level = vec![game.clone()];
        if let Some(reason) = self.reason_in(game, winner, is_near) {
            return Ok(Some((game.clone(), reason)));
        }
        while !level.is_empty() && self.effort() < MAX_EFFORT {
            let mut deeper = Vec::new();
            for game in level {
                let is_wide = self.effort() < WIDE_EFFORT && deeper.len() < BREADTH;
                if !is_wide && !deeper.is_empty() {
                    break;
                }
                let moves = match game.turn() == winner && is_wide && !is_near {
                    true => self.engine.winning_moves(&game)?,
                    false => self.best_moves(&game, winner)?,
                };
                for next in moves.into_iter().map(|step| after(&game, step)) {
                    self.engine.check_cancelled()?;
                    if next.outcome().is_none() && seen.insert(next.board()) {
                        if let Some(reason) = self.reason_in(&next, winner, is_near) {
                            return Ok(Some((next, reason)));
                        }
                        deeper.push(next);
                    }
                }
            }
            level = deeper;
        }
        Ok(None)
    }

    /// None, if the search can no longer prove the win.
    fn best_moves(&mut self, game: &Game, winner: Disc) -> Result<Vec<Move>, SolveError> {
        let scores = self.engine.scores(game)?;
        let proved = scores.evaluation().and_then(|evaluation| evaluation.winner(game.turn()));
        Ok(if proved.is_some_and(|(who, _)| who == winner) {
            scores.best_moves()
        } else {
            Vec::new()
        })
    }

    fn reason_in(&mut self, game: &Game, winner: Disc, is_near: bool) -> Option<Reason> {
        if game.turn() == winner {
            return Tactic::find(game).map(Reason::Tactic);
        }
        // With a four to block, the next moves say more than a plan would.
        let board = game.board();
        let is_forced = !(board.threats(winner) & board.playable()).is_empty();
        if is_near || is_forced { None } else { self.plan(game, true) }
    }
}

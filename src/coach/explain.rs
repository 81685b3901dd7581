//! Why a position is won: the nearest place from which a tactic or a plan is proved.

use connect4::rules::{Board, Disc, Game, Move, Outcome};
use rustc_hash::FxHashSet;

use super::planner::{PLAN_BUDGET, Planner};
use super::threat::can_drop_to_win;
use super::{Engine, Evaluation, Plan, Prospect, Result, Tactic, after};

/// A win this near is shown as it is, with no plan.
pub const NEAR: u8 = 4;
/// How many positions of one depth are followed, while the effort allows it.
const BREADTH: usize = 48;
/// In the planner's positions. Past the first only one line is followed, and past the second none.
const WIDE_EFFORT: u64 = 800_000;
const MAX_EFFORT: u64 = 2_000_000;
/// So many of the solver's nodes take about as long as one of those.
const NODES_FOR_A_POSITION: u64 = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// The winner is to move.
    Tactic(Tactic),
    /// The owner's opponent is to move.
    Plan(Plan, Prospect),
}

impl Reason {
    /// The plan must be proved in this position.
    pub(super) fn of_plan(plan: Plan, game: &Game) -> Self {
        let prospect = plan.prospect(&game.board());
        Self::Plan(plan, prospect)
    }
}

/// All that it claims is proved. Without a winner, the only reason is a plan that cannot lose.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// For the player to move. `None` if the game is over, or the reason was found without a score.
    pub evaluation: Option<Evaluation>,
    pub winner: Option<Disc>,
    /// The moves up to the reason. The winner's keep the win, and the loser's hold out longest.
    pub line: Vec<Move>,
    pub reason: Option<Reason>,
}

impl Explanation {
    /// Those of the player to move, if they win.
    pub(super) fn moves_to_win(&self) -> Option<u8> {
        if let Some(Evaluation::Win(moves)) = self.evaluation { Some(moves) } else { None }
    }

    /// The winner's first move, if they are to move.
    pub fn first_move(&self) -> Option<Move> {
        if let Some(&first) = self.line.first() {
            return Some(first);
        }
        match &self.reason {
            Some(Reason::Tactic(tactic)) => tactic.moves.first().copied(),
            Some(Reason::Plan(..)) | None => None,
        }
    }
}

pub fn explain(game: &Game, engine: &mut Engine) -> Result<Explanation> {
    let evaluation = engine.evaluation(game)?;
    let mover = game.turn();
    let mut search = Search::new(engine);
    let mut why = Explanation { evaluation, winner: None, line: Vec::new(), reason: None };
    match evaluation {
        Some(decided @ (Evaluation::Win(moves) | Evaluation::Loss(moves))) => {
            let winner = if decided.is_win() { mover } else { mover.other() };
            why.winner = Some(winner);
            if let Some(found) = search.nearest(game, Win { winner, is_near: moves <= NEAR })? {
                why.line = found.position.moves()[game.moves().len()..].to_vec();
                why.reason = Some(found.reason);
            }
        }
        Some(Evaluation::Draw) => why.reason = search.plan(game, false),
        // Where the look ahead ends, a long run of threats or a plan may still be a proof.
        Some(Evaluation::Open { .. }) => {
            if let Some(tactic) = Tactic::find(game) {
                why.winner = Some(mover);
                why.reason = Some(Reason::Tactic(tactic));
            } else if let Some(plan) = search.plan(game, true) {
                why.winner = Some(mover.other());
                why.reason = Some(plan);
            }
        }
        None => {
            if let Some(Outcome::Win(winner)) = game.outcome() {
                why.winner = Some(winner);
            }
        }
    }
    Ok(why)
}

/// The win that is being explained.
#[derive(Clone, Copy)]
struct Win {
    winner: Disc,
    /// Within [`NEAR`] moves.
    is_near: bool,
}

/// A reason, and where it applies.
struct Found {
    position: Game,
    reason: Reason,
}

struct Search<'a> {
    engine: &'a mut Engine,
    planner: Planner,
    effort_at_start: u64,
}

impl<'a> Search<'a> {
    fn new(engine: &'a mut Engine) -> Self {
        Self { effort_at_start: engine.effort(), engine, planner: Planner::default() }
    }

    fn effort(&self) -> u64 {
        (self.engine.effort() - self.effort_at_start) / NODES_FOR_A_POSITION + self.planner.effort
    }

    /// A plan for the player who has just moved.
    fn plan(&mut self, game: &Game, wins: bool) -> Option<Reason> {
        let plan = self.planner.find(&game.board(), game.turn().other(), wins, PLAN_BUDGET)?;
        Some(Reason::of_plan(plan, game))
    }

    /// Breadth first, so the first reason is a nearest one.
    fn nearest(&mut self, start: &Game, win: Win) -> Result<Option<Found>> {
        if let Some(reason) = self.reason_in(start, win) {
            return Ok(Some(Found { position: start.clone(), reason }));
        }
        let mut seen = FxHashSet::<Board>::default();
        let mut frontier = vec![start.clone()];
        while !frontier.is_empty() && self.effort() < MAX_EFFORT {
            let mut deeper = Vec::new();
            for game in frontier {
                let is_wide = self.effort() < WIDE_EFFORT && deeper.len() < BREADTH;
                if !is_wide && !deeper.is_empty() {
                    break;
                }
                for step in self.moves_to_follow(&game, win, is_wide)? {
                    self.engine.check_cancelled()?;
                    let next = after(&game, step);
                    if next.outcome().is_some() || !seen.insert(next.board()) {
                        continue;
                    }
                    if let Some(reason) = self.reason_in(&next, win) {
                        return Ok(Some(Found { position: next, reason }));
                    }
                    deeper.push(next);
                }
            }
            frontier = deeper;
        }
        Ok(None)
    }

    /// There are none if the search can no longer prove the win.
    fn moves_to_follow(&mut self, game: &Game, win: Win, is_wide: bool) -> Result<Vec<Move>> {
        // In PopOut, one best move costs far less than all of them.
        if game.rules().pop_out() {
            let quickest = self.engine.quickest_win(game)?.filter(|it| it.winner == win.winner);
            return Ok(Vec::from_iter(quickest.map(|it| it.best_move)));
        }
        // A slower win may have a nearer reason.
        if game.turn() == win.winner && is_wide && !win.is_near {
            return self.engine.winning_moves(game);
        }
        let scores = self.engine.scores(game)?;
        let proved = scores.evaluation().and_then(|evaluation| evaluation.winner(game.turn()));
        match proved {
            Some((winner, _)) if winner == win.winner => Ok(scores.best_moves()),
            _ => Ok(Vec::new()),
        }
    }

    fn reason_in(&mut self, game: &Game, win: Win) -> Option<Reason> {
        if game.turn() == win.winner {
            return Tactic::find(game).map(Reason::Tactic);
        }
        // With a four to block, the next moves say more than a plan would.
        if win.is_near || can_drop_to_win(&game.board(), win.winner) {
            return None;
        }
        self.plan(game, true)
    }
}

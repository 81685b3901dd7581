//! Evaluates moves: exactly wherever the solver can tell, and by a bounded look ahead elsewhere.

use connect4::rules::{Disc, Game, Move, Rules};
use connect4::solver::{Cancel, ForcedWin, Options, SolveError, Solver, Verdict};

use super::explain::NEAR;
use super::lookahead::{self, Limits};
use super::{Evaluation, Result, Scores, after, ordered_moves};
use crate::coach::FORESEEABLE;

/// In PopOut, every win within so many moves is looked for. The empty classic board's takes as many.
pub const POP_OUT_PLIES: u8 = 21;
/// The moves of a position that has no proof get this much less than the search for one did.
const LOOKAHEAD_DIVISOR: u64 = 50;
/// The same, for the computer's own move.
const FAR_LOOKAHEAD_DIVISOR: u64 = 2;
/// In the search for a move that keeps the outcome, each round has twice the nodes of the last.
const KEEPER_NODE_BITS: std::ops::Range<u32> = 10..40;
/// The lower levels look only a few moves ahead, which must not cost them the solver's table.
const GLANCE_TABLE_BYTES: usize = 1 << 20;
const GLANCE_NODES: u64 = 1_000_000;
/// The most cores that raise the solver's limit.
const MAX_CORES: usize = 8;
/// Up to this many squares, the solver gets through more nodes in its time.
const SMALL_BOARD: usize = 45;
/// After a position without a proof, the earlier ones of that game are tried only this briefly.
const BRIEF_TRY_DIVISOR: u64 = 200;
/// A story asks many small questions, so each gets this much less than the scores of a position.
const QUESTION_DIVISOR: u64 = 8;

/// About a third of a second for the solver, on the boards where it might take for ever.
fn node_limit(rules: Rules) -> Option<u64> {
    if rules == Rules::CLASSIC {
        return None;
    }
    let is_small = rules.columns() * rules.rows() <= SMALL_BOARD;
    // Its search has one thread.
    if rules.pop_out() {
        return Some(if is_small { 1_500_000 } else { 500_000 });
    }
    let nodes_per_core = match rules.connect() {
        4 if is_small => 3_000_000,
        4 => 2_000_000,
        _ => 1_500_000,
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    Some(nodes_per_core * cores.min(MAX_CORES) as u64)
}

/// As far as the nodes last.
fn full_limits(game: &Game, nodes: u64) -> Limits {
    let plies = if game.rules().pop_out() { POP_OUT_PLIES } else { u8::MAX };
    Limits { plies, nodes }
}

fn lookahead_nodes(game: &Game) -> u64 {
    node_limit(game.rules()).unwrap_or(0) / LOOKAHEAD_DIVISOR
}

/// The solver, with the look ahead to fall back on. On the classic board the solver has no limit,
/// so every answer there is proved.
#[derive(Default)]
pub struct Engine {
    solver: Solver,
    glancer: Option<Solver>,
    pub cancel: Cancel,
    /// The latest position that had no proof, until another has one.
    failure: Option<Game>,
}

impl Engine {
    /// The positions searched so far, as a measure of effort.
    pub fn effort(&self) -> u64 {
        self.solver.nodes()
    }

    pub fn check_cancelled(&self) -> Result<()> {
        if self.cancel.is_cancelled() { Err(SolveError::Cancelled) } else { Ok(()) }
    }

    /// What `ask` gets from the solver, or `None` if there is no proof within the limit.
    fn prove<T>(
        &mut self,
        rules: Rules,
        ask: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.prove_within(node_limit(rules), ask)
    }

    fn prove_within<T>(
        &mut self,
        nodes: Option<u64>,
        ask: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.solver.limit_nodes(nodes);
        match ask(self) {
            Err(SolveError::NodeLimit | SolveError::PopOut) => Ok(None),
            answer => answer.map(Some),
        }
    }

    /// A review goes backwards, and each position is harder than the last. Once its proofs have
    /// ended, it would fail at every one in turn.
    fn prove_unless_hopeless<T>(
        &mut self,
        game: &Game,
        ask: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let is_hopeless = self.failure.as_ref().is_some_and(|later| leads_to(game, later));
        let divisor = if is_hopeless { BRIEF_TRY_DIVISOR } else { 1 };
        let proof =
            self.prove_within(node_limit(game.rules()).map(|nodes| nodes / divisor), ask)?;
        if proof.is_some() {
            self.failure = None;
        } else if !is_hopeless {
            self.failure = Some(game.clone());
        }
        Ok(proof)
    }

    pub fn scores(&mut self, game: &Game) -> Result<Scores> {
        self.report_scores(game, |_, _| ())
    }

    /// Lets `walk` ask for scores, and fails if any of its searches did.
    pub fn with_scores<T>(
        &mut self,
        walk: impl FnOnce(&mut dyn FnMut(&Game) -> Option<Scores>) -> T,
    ) -> Result<T> {
        let mut failure = None;
        let walked = walk(&mut |position| match self.scores(position) {
            Ok(scores) => Some(scores),
            Err(error) => {
                failure = Some(error);
                None
            }
        });
        match failure {
            Some(error) => Err(error),
            None => Ok(walked),
        }
    }

    /// `report` gets each evaluation as soon as it is final.
    pub fn report_scores(
        &mut self,
        game: &Game,
        mut report: impl FnMut(Move, Evaluation),
    ) -> Result<Scores> {
        if game.rules() == Rules::CLASSIC {
            self.solver.limit_nodes(None);
            return self.exact_scores(game, report);
        }
        let scores = self.scores_looking(game, lookahead_nodes(game))?;
        for &(step, evaluation) in &scores.0 {
            report(step, evaluation);
        }
        Ok(scores)
    }

    /// For the computer's own move, which may take longer than one position of a review.
    pub fn far_scores(&mut self, game: &Game) -> Result<Scores> {
        self.scores_looking(game, node_limit(game.rules()).unwrap_or(0) / FAR_LOOKAHEAD_DIVISOR)
    }

    /// Where there is no proof, the look ahead gets so many nodes.
    fn scores_looking(&mut self, game: &Game, nodes: u64) -> Result<Scores> {
        if game.rules().pop_out() {
            return self.pop_out_scores(game, nodes);
        }
        match self.prove_unless_hopeless(game, |engine| engine.exact_scores(game, |_, _| ()))? {
            Some(scores) => Ok(scores),
            None => Ok(self.look_ahead(game, full_limits(game, nodes))?.levelled()),
        }
    }

    /// The position's own result costs far less than those of all its moves, so it comes first.
    fn pop_out_scores(&mut self, game: &Game, nodes: u64) -> Result<Scores> {
        let limits = full_limits(game, nodes);
        let Some(quickest) = self.prove_unless_hopeless(game, |engine| engine.pop_out_win(game))?
        else {
            return Ok(self.look_ahead(game, limits)?.levelled());
        };
        let Some(win) = quickest else { return self.look_ahead(game, limits) };
        let plies = win.plies as u8;
        if win.winner != game.turn() {
            // Every move loses, and none may pass for safe.
            return self.look_ahead(game, Limits { plies, nodes: u64::MAX });
        }
        let mut scores = self.look_ahead(game, limits)?;
        for (step, evaluation) in &mut scores.0 {
            if *step == win.best_move {
                *evaluation = Evaluation::Win(plies.div_ceil(2));
            }
        }
        Ok(scores)
    }

    fn look_ahead(&mut self, game: &Game, limits: Limits) -> Result<Scores> {
        lookahead::look_ahead(game, limits, &mut self.solver, &self.cancel)
    }

    /// What can be seen within a few moves.
    pub fn glance(&mut self, game: &Game, plies: u8) -> Result<Scores> {
        let options = || Options::default().threads(1).book(false).table_bytes(GLANCE_TABLE_BYTES);
        let solver = self.glancer.get_or_insert_with(|| Solver::new(options()));
        let limits = Limits { plies, nodes: GLANCE_NODES };
        Ok(lookahead::look_ahead(game, limits, solver, &self.cancel)?.levelled())
    }

    /// Whether the scores of a classic position are found within so many nodes.
    pub fn has_scores_within(&mut self, game: &Game, nodes: u64) -> Result<bool> {
        Ok(self.prove_within(Some(nodes), |engine| engine.exact_scores(game, |_, _| ()))?.is_some())
    }

    /// In a classic game: its verdict, and of these moves the one that is soonest proved to keep it.
    pub fn quickest_keeper(
        &mut self,
        game: &Game,
        moves: &[Move],
    ) -> Result<Option<(Move, Verdict)>> {
        self.solver.limit_nodes(None);
        let verdict = self.solver.verdict(game, &self.cancel)?;
        if verdict == Verdict::Loss {
            return Ok(moves.first().map(|&step| (step, verdict)));
        }
        for bits in KEEPER_NODE_BITS {
            let nodes = 1 << bits;
            for &step in moves {
                let ask = |engine: &mut Self| engine.verdict_after(game, step);
                if self.prove_within(Some(nodes), ask)? == Some(verdict) {
                    return Ok(Some((step, verdict)));
                }
            }
        }
        Ok(None)
    }

    /// The moves that are proved to win, which is quicker to find than how soon they do.
    pub fn winning_moves(&mut self, game: &Game) -> Result<Vec<Move>> {
        match self.prove(game.rules(), |engine| engine.wins(game))? {
            Some(moves) => Ok(moves),
            None => Ok(self.scores_in_reach(game)?.moves_where(Evaluation::is_win)),
        }
    }

    /// The quickest win for either player in PopOut, if it is proved in time.
    pub fn quickest_win(&mut self, game: &Game) -> Result<Option<ForcedWin>> {
        Ok(self.prove(game.rules(), |engine| engine.pop_out_win(game))?.flatten())
    }

    /// For each of these moves, how many replies win; 0 for all if that is not proved in time.
    pub fn refutations(&mut self, game: &Game, moves: &[Move]) -> Result<Vec<usize>> {
        let counts = self.prove(game.rules(), |engine| {
            moves.iter().map(|&step| Ok(engine.wins(&after(game, step))?.len())).collect()
        })?;
        Ok(counts.unwrap_or_else(|| vec![0; moves.len()]))
    }

    /// Each move's verdict for the mover, in a classic game.
    pub fn verdicts(&mut self, game: &Game) -> Result<Vec<(Move, Verdict)>> {
        ordered_moves(game)
            .into_iter()
            .map(|step| Ok((step, self.verdict_of(game, step)?)))
            .collect()
    }

    /// The same for one move.
    pub fn verdict_of(&mut self, game: &Game, step: Move) -> Result<Verdict> {
        self.prove(game.rules(), |engine| engine.verdict_after(game, step))?
            .ok_or(SolveError::NodeLimit)
    }

    /// Whether this player can force a win, within so many moves of their own or at all. `None` if
    /// neither is proved in time.
    pub fn can_win(
        &mut self,
        game: &Game,
        player: Disc,
        within: Option<u8>,
    ) -> Result<Option<bool>> {
        let nodes = node_limit(game.rules()).map(|nodes| nodes / QUESTION_DIVISOR);
        // Under a limit, a search to the very end may miss a win that is near.
        if within.is_none() && nodes.is_some() {
            let farthest = if game.rules().pop_out() { FORESEEABLE } else { NEAR };
            for moves in 0..=farthest {
                match self.can_win(game, player, Some(moves))? {
                    Some(false) => {}
                    Some(true) => return Ok(Some(true)),
                    None => break,
                }
            }
            if game.rules().pop_out() {
                return Ok(None);
            }
        }
        let plies = within.map_or(u32::MAX, |moves| 2 * u32::from(moves));
        self.prove_within(nodes, |it| it.solver.can_force_win(game, player, plies, &it.cancel))
    }

    /// How many moves of their own this player's quickest forced win takes, if one is proved.
    pub fn moves_to_win(&mut self, game: &Game, player: Disc) -> Result<Option<u8>> {
        if self.can_win(game, player, None)? == Some(true) {
            for moves in 0..u8::MAX {
                match self.can_win(game, player, Some(moves))? {
                    Some(false) => {}
                    Some(true) => return Ok(Some(moves)),
                    None => break,
                }
            }
        }
        Ok(None)
    }

    pub fn is_proved_draw(&mut self, game: &Game) -> Result<bool> {
        let verdict = self.prove(game.rules(), |it| it.solver.verdict(game, &it.cancel))?;
        Ok(verdict == Some(Verdict::Draw))
    }

    /// The evaluation of the position for the mover, unless the game is over.
    pub fn evaluation(&mut self, game: &Game) -> Result<Option<Evaluation>> {
        if game.outcome().is_some() {
            return Ok(None);
        }
        if game.rules().pop_out() {
            return Ok(self.scores(game)?.evaluation());
        }
        match self.prove_unless_hopeless(game, |it| it.solver.score(game, &it.cancel))? {
            Some(score) => Ok(Some(Evaluation::of_points(score.points(), game))),
            None => Ok(self.scores_in_reach(game)?.evaluation()),
        }
    }

    fn exact_scores(
        &mut self,
        game: &Game,
        mut report: impl FnMut(Move, Evaluation),
    ) -> Result<Scores> {
        let mut scores = Vec::new();
        for step in ordered_moves(game) {
            let points = -self.solver.score(&after(game, step), &self.cancel)?.points();
            let evaluation = Evaluation::of_points(points, game);
            report(step, evaluation);
            scores.push((step, evaluation));
        }
        Ok(Scores(scores))
    }

    fn pop_out_win(&mut self, game: &Game) -> Result<Option<ForcedWin>> {
        self.solver.quickest_win(game, POP_OUT_PLIES.into(), &self.cancel)
    }

    fn verdict_after(&mut self, game: &Game, step: Move) -> Result<Verdict> {
        Ok(match self.solver.verdict(&after(game, step), &self.cancel)? {
            Verdict::Win => Verdict::Loss,
            Verdict::Draw => Verdict::Draw,
            Verdict::Loss => Verdict::Win,
        })
    }

    /// Not for PopOut, where a search without a limit to its moves need not end.
    fn wins(&mut self, game: &Game) -> Result<Vec<Move>> {
        if game.rules().pop_out() {
            return Err(SolveError::PopOut);
        }
        let mut wins = Vec::new();
        for step in ordered_moves(game) {
            if self.solver.can_force_win(&after(game, step), game.turn(), u32::MAX, &self.cancel)? {
                wins.push(step);
            }
        }
        Ok(wins)
    }

    fn scores_in_reach(&mut self, game: &Game) -> Result<Scores> {
        self.look_ahead(game, full_limits(game, lookahead_nodes(game)))
    }
}

/// Whether `later` is `game` with more moves.
fn leads_to(game: &Game, later: &Game) -> bool {
    later.moves().len() > game.moves().len() && later.truncated(game.moves().len()) == *game
}

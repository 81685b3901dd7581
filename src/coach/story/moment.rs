//! Finds the one losing move whose cause a beginner sees best.

use connect4::rules::{Game, Move, Square, Squares};

use super::finale::Finale;
use super::last_chance::turns_backwards;
use crate::coach::evaluation::MUCH_LONGER;
use crate::coach::threat::{landing, loses_at_once};
use crate::coach::{
    Continuation, Engine, Evaluation, Explanation, LeastOutcome, MoveGoal, RefutationDepth, Result,
    after, explain,
};
use crate::model::{Ending, Record};
use std::cmp::Reverse;

/// A win within three moves of one's own can be seen.
const PLIES_IN_SIGHT: u8 = 5;
/// A moment that saves the game is taken over one that does not, if it is no more moves earlier.
const REACH: usize = 8;
/// With so many discs, a line can be seen coming.
const DISCS_OF_A_LINE: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Cause {
    /// The better moves win within three moves.
    MissedWin,
    /// The better moves land on a deciding line.
    Block,
    /// The disc landed right under a square of a deciding line, which the winner took next.
    Lifted,
    /// Only in PopOut: it is the loser's last move, and the better ones do not lose at once.
    Pop,
}

/// What the better moves are proved to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gain {
    /// The other player has no forced win after them.
    Saves,
    /// Every move loses, and these not within so many moves.
    Delays(u8),
    /// They do not lose within so many moves, and nothing more is known.
    Unproved(u8),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub before: Game,
    pub played: Move,
    pub cause: Cause,
    /// From left to right, and never empty.
    pub better: Vec<Move>,
    pub gain: Gain,
    /// How the missed win would have gone.
    pub(super) missed: Option<Explanation>,
    /// The deciding lines: first those that the ending's picture has, and of those the fullest.
    lines: Vec<Squares>,
}

impl Moment {
    /// The latest one that saves the game, if that is in reach of the latest of all. One on a line
    /// that could not be seen coming is the last resort. In a draw it is the latest missed win.
    pub(super) fn find(
        record: &Record,
        finale: &Finale,
        engine: &mut Engine,
    ) -> Result<Option<Self>> {
        let mut leads = Vec::new();
        for (before, _) in turns_backwards(record) {
            leads.extend(Self::possible_at(&before, record, finale, engine)?);
        }
        leads.sort_by_key(|lead| !lead.is_plain());
        let is_draw = record.ending.and_then(Ending::winner).is_none();
        let merit = |moment: &Self| (moment.is_plain(), !matches!(moment.gain, Gain::Delays(_)));
        let mut best: Option<Self> = None;
        // Where one proof fails, those of all earlier moves would fail too.
        let mut unproved_up_to = 0;
        for mut lead in leads {
            let could_be_better = best.as_ref().is_none_or(|best| {
                merit(&lead) > merit(best)
                    && (best.ply() <= lead.ply() + REACH || lead.is_plain() != best.is_plain())
            });
            if !could_be_better || lead.ply() <= unproved_up_to {
                continue;
            }
            let next = after(&lead.before, lead.played);
            let is_a_fault = if is_draw {
                Some(lead.cause == Cause::MissedWin)
            } else {
                engine.can_win(&next, next.turn(), None)?
            };
            if is_a_fault.is_none() {
                unproved_up_to = lead.ply();
            } else if is_a_fault == Some(true)
                && lead.prove(engine)?
                && Some(merit(&lead)) > best.as_ref().map(merit)
            {
                best = Some(lead);
            }
        }
        Ok(best)
    }

    /// Those that the board suggests, the plainest first. Their moves have yet to be proved better.
    fn possible_at(
        before: &Game,
        record: &Record,
        finale: &Finale,
        engine: &mut Engine,
    ) -> Result<Vec<Self>> {
        let winner = before.turn().other();
        if record.ending.and_then(Ending::winner) == Some(before.turn()) {
            return Ok(Vec::new());
        }
        let board = before.board();
        let rest = &record.game.moves()[before.moves().len()..];
        let played = rest[0];
        let mut lines = finale.lines.clone();
        // A later pop would put other discs on a line's squares.
        lines.retain(|line| {
            rest.iter().all(|it| !it.is_pop() || line.in_column(it.column()).is_empty())
        });
        let is_drawn =
            |line| finale.annotated.figure.end.strokes.iter().any(|it| it.squares == line);
        lines.sort_by_key(|&line| (!is_drawn(line), (line - board.discs(winner)).len()));
        let is_deciding = |square| lines.iter().any(|line| line.contains(square));
        let others: Vec<_> =
            before.legal_moves().filter(|&it| it != played && !loses_at_once(before, it)).collect();

        let mut wins = engine.glance(before, PLIES_IN_SIGHT)?.moves_where(Evaluation::is_win);
        wins.sort_unstable();
        let mut causes = Vec::new();
        if !wins.contains(&played) {
            causes.push((Cause::MissedWin, wins));
        }
        let mut blocks = others.clone();
        blocks.retain(|&step| landing(&board, step).is_some_and(is_deciding));
        causes.push((Cause::Block, blocks));
        if let Some(above) = square_above(before, played)
            && is_deciding(above)
            && rest.get(1) == Some(&played)
        {
            // To open a winning square is a plainer fault than not to block early.
            let place = causes.len() - usize::from(board.threats(winner).contains(above));
            causes.insert(place, (Cause::Lifted, others.clone()));
        }
        if board.rules().pop_out() && rest.len() <= 2 && record.game.outcome().is_some() {
            causes.push((Cause::Pop, others));
        }
        causes.retain(|(_, better)| !better.is_empty());
        let moment = |(cause, better)| Self {
            before: before.clone(),
            played,
            cause,
            better,
            gain: Gain::Saves,
            missed: None,
            lines: lines.clone(),
        };
        Ok(causes.into_iter().map(moment).collect())
    }

    /// Keeps the moves that are better than the one played, which loses. Returns whether there are any.
    fn prove(&mut self, engine: &mut Engine) -> Result<bool> {
        let winner = self.before.turn().other();
        let next = after(&self.before, self.played);
        if self.cause == Cause::MissedWin {
            let why = explain(&self.before, engine)?;
            let is_shown = why.first_move().is_some_and(|step| self.better.contains(&step));
            self.missed = Some(why);
            return Ok(is_shown);
        }

        let mut saving = Vec::new();
        let mut unproved = Vec::new();
        for &step in &self.better {
            match engine.can_win(&after(&self.before, step), winner, None)? {
                Some(false) => saving.push(step),
                None => unproved.push(step),
                Some(true) => {}
            }
        }
        if !saving.is_empty() {
            self.better = saving;
            return Ok(true);
        }
        let all_lose = unproved.is_empty();
        if all_lose && engine.can_win(&self.before, winner, None)? != Some(true) {
            return Ok(false);
        }
        let Some(moves) = engine.moves_to_win(&next, winner)? else { return Ok(false) };
        let within = moves + MUCH_LONGER - 1;
        let candidates = if all_lose { self.better.clone() } else { unproved };
        self.gain = if all_lose { Gain::Delays(within) } else { Gain::Unproved(within) };
        self.better.clear();
        for step in candidates {
            if engine.can_win(&after(&self.before, step), winner, Some(within))? == Some(false) {
                self.better.push(step);
            }
        }
        Ok(!self.better.is_empty())
    }

    /// Counted from 1.
    pub fn ply(&self) -> usize {
        self.before.moves().len() + 1
    }

    /// The square that matters if this better move is made, and the first line through it.
    pub(super) fn key_square(&self, better: Move) -> Option<(Square, Squares)> {
        let square = match self.cause {
            Cause::Block => landing(&self.before.board(), better)?,
            Cause::Lifted => square_above(&self.before, self.played)?,
            Cause::MissedWin | Cause::Pop => return None,
        };
        Some((square, *self.lines.iter().find(|line| line.contains(square))?))
    }

    /// The winner's discs on that line so far.
    pub fn discs_on_line(&self, better: Move) -> Option<usize> {
        let (_, line) = self.key_square(better)?;
        Some((line & self.before.board().discs(self.before.turn().other())).len())
    }

    /// Whether it would be a step too, which would make a poor example of not giving one.
    fn lifts(&self, better: Move) -> bool {
        let above = square_above(&self.before, better);
        self.cause == Cause::Lifted
            && self.lines.iter().any(|line| above.is_some_and(|it| line.contains(it)))
    }

    /// The better move that is easiest to see: on the fullest line, or else nearest the middle.
    pub fn plainest(&self) -> Move {
        if let Some(step) = self.missed.as_ref().and_then(Explanation::first_move) {
            return step;
        }
        let plainness = |step: &&Move| {
            let from_middle = (2 * step.column() + 1).abs_diff(self.before.rules().columns());
            (!self.lifts(**step), self.discs_on_line(**step), Reverse(from_middle))
        };
        *self.better.iter().max_by_key(plainness).unwrap_or(&self.played)
    }

    pub(super) fn is_plain(&self) -> bool {
        let needed = DISCS_OF_A_LINE.min(self.before.rules().connect() - 2);
        let step = self.plainest();
        self.discs_on_line(step).is_none_or(|discs| discs >= needed) && !self.lifts(step)
    }

    /// Whether a person could find a better move. Not to lift is enough only if most moves will do.
    pub(super) fn can_be_asked(&self) -> bool {
        let is_luck = self.cause == Cause::Lifted
            && 2 * self.better.len() + 1 < self.before.legal_moves().count();
        self.is_plain() && !is_luck
    }

    /// What a try must do to count as better.
    pub fn goal(&self) -> MoveGoal {
        let needed = match self.gain {
            Gain::Saves => LeastOutcome::NoLoss(None),
            Gain::Delays(within) | Gain::Unproved(within) => LeastOutcome::NoLoss(Some(within)),
        };
        MoveGoal { needed, continuation: Continuation::None, refutation: RefutationDepth::Tactics }
    }
}

fn square_above(game: &Game, step: Move) -> Option<Square> {
    let board = game.board();
    (Squares::from(landing(&board, step)?).above() & board.empty()).first()
}

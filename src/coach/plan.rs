//! Plans: a few rules by which the owner answers every move, and their proof.

use connect4::rules::Disc;
use connect4::rules::variant::{Board, Move, Square, Squares};
use rustc_hash::{FxHashMap, FxHashSet};

/// What a person can hold in mind.
pub const MAX_PAIRS: usize = 3;
pub const MAX_SPARE: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Plan {
    pub owner: Disc,
    /// Otherwise it only cannot lose.
    pub wins: bool,
    pub pairs: Vec<[Square; 2]>,
    pub spare: Vec<Square>,
}

/// What a proved plan brings about.
#[derive(Clone, Debug, PartialEq)]
pub struct Prospect {
    /// The owner takes each of these in some line of play, and the opponent in none.
    pub kept: Squares,
    /// A line that the owner completes, against the longest defence if it is not all kept.
    pub line: Squares,
}

/// One of the opponent's moves on the way to beating a plan.
#[derive(Clone, Copy)]
pub struct Step {
    pub taken: Square,
    /// The board with that disc on it.
    pub board: Board,
}

pub enum Failure {
    /// The opponent's moves, the last one first. After it, no rule applies.
    NoRule(Vec<Step>),
    /// The same, where the opponent then wins, or draws against a plan that should win.
    Beaten(Vec<Step>),
    OutOfBudget,
}

/// The memo of a proof, kept from plan to plan for its memory.
#[derive(Default)]
pub struct Prover {
    proved: FxHashSet<[Squares; 2]>,
    pub budget: u64,
}

impl Plan {
    /// The owner's answer, by the first rule that applies, once the opponent has taken a square.
    pub fn answer(&self, board: &Board, taken: Square) -> Option<Square> {
        let win = (board.threats(self.owner) & board.playable()).first();
        win.or_else(|| self.quiet_answer(board, taken, board.threats(self.owner.other())))
    }

    fn quiet_answer(&self, board: &Board, taken: Square, their_threats: Squares) -> Option<Square> {
        let playable = board.playable();
        let is_open = |&square: &Square| playable.contains(square);
        ((their_threats & playable).first())
            .or_else(|| self.partner(taken).filter(is_open))
            .or_else(|| playable.in_column(taken.column()).first())
            .or_else(|| self.spare.iter().copied().find(is_open))
    }

    pub fn partner(&self, square: Square) -> Option<Square> {
        let place = |pair: &[Square; 2]| pair.iter().position(|&member| member == square);
        self.pairs.iter().find_map(|pair| Some(pair[1 - place(pair)?]))
    }

    /// Plays out every line of a plan that is proved. The opponent is to move.
    pub fn prospect(&self, board: &Board) -> Prospect {
        let (mut seen, mut waiting) = (FxHashSet::default(), vec![*board]);
        let mut ever = [Squares::NONE; 2];
        // For each winning line: the most discs with which it ends a game, and how many it ends.
        let mut endings = FxHashMap::<Squares, (usize, usize)>::default();
        while let Some(board) = waiting.pop() {
            for taken in board.playable().iter() {
                let next = put(&board, self.owner.other(), taken);
                ever[1] |= taken;
                let Some(answer) = self.answer(&next, taken) else { continue };
                let next = put(&next, self.owner, answer);
                ever[0] |= answer;
                if next.winner(self.owner).is_none() && seen.insert(next) {
                    waiting.push(next);
                }
                for line in next.lines(self.owner) {
                    let (discs, count) = endings.entry(line).or_default();
                    (*discs, *count) = (next.occupied().len().max(*discs), *count + 1);
                }
            }
        }
        let kept = ever[0] - ever[1];
        let merit = |&(line, (discs, count)): &(Squares, (usize, usize))| {
            ((line & ever[1]).is_empty(), discs, count, line.iter().collect::<Vec<_>>())
        };
        let line = endings.into_iter().filter(|_| self.wins).max_by_key(merit);
        Prospect { kept, line: line.map_or(Squares::NONE, |(line, _)| line) }
    }
}

/// The square must be playable.
pub fn put(board: &Board, player: Disc, square: Square) -> Board {
    board.after(player, Move::drop(square.column())).unwrap_or(*board)
}

impl Prover {
    /// Tries every sequence of opposing moves. The opponent is to move.
    pub fn prove(&mut self, plan: &Plan, board: &Board) -> Result<(), Failure> {
        self.proved.clear();
        self.holds(plan, board, board.threats(plan.owner.other()))
    }

    fn holds(&mut self, plan: &Plan, board: &Board, their_threats: Squares) -> Result<(), Failure> {
        let (playable, opponent) = (board.playable(), plan.owner.other());
        if !(their_threats & playable).is_empty() || (playable.is_empty() && plan.wins) {
            return Err(Failure::Beaten(Vec::new()));
        }
        // Failure ends the proof, so a board that was entered before is one that holds.
        if !self.proved.insert(Disc::ALL.map(|disc| board.discs(disc))) {
            return Ok(());
        }
        self.budget = self.budget.checked_sub(1).ok_or(Failure::OutOfBudget)?;
        let own_threats = board.threats(plan.owner);
        for taken in playable.iter() {
            let next = put(board, opponent, taken);
            if !(own_threats & next.playable()).is_empty()
                || (next.empty().is_empty() && !plan.wins)
            {
                continue;
            }
            let their_threats = next.threats(opponent);
            let held = match plan.quiet_answer(&next, taken, their_threats) {
                Some(answer) => self.holds(plan, &put(&next, plan.owner, answer), their_threats),
                None if next.empty().is_empty() => Err(Failure::Beaten(Vec::new())),
                None => Err(Failure::NoRule(Vec::new())),
            };
            if let Err(mut failure) = held {
                if let Failure::NoRule(steps) | Failure::Beaten(steps) = &mut failure {
                    steps.push(Step { taken, board: next });
                }
                return Err(failure);
            }
        }
        Ok(())
    }
}

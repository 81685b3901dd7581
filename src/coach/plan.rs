//! Plans: a few rules by which the owner answers every move, and their proof.

use connect4::rules::{Board, ByColour, Disc, Move, Square, Squares};
use rustc_hash::{FxHashMap, FxHashSet};

use super::threat::{can_drop_to_win, threats_one_up, winning_drops};

/// What a person can hold in mind.
pub const MAX_PAIRS: usize = 3;
pub const MAX_SPARE: usize = 2;

/// The owner answers by the first rule that applies: win, block, take the other square of a pair,
/// play on top, take a spare square.
///
/// No square is in two pairs. The pairs are sorted, as is each of them, so that plans with the same
/// rules are equal. The spare squares are in order of preference.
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
    /// The winning squares under which a longest defence must play, for want of any safe move.
    pub last_resorts: Squares,
}

/// One of the opponent's moves on the way to beating a plan.
#[derive(Clone, Copy)]
pub struct Step {
    pub taken: Square,
    /// The board with that disc on it.
    pub board: Board,
}

pub enum Failure {
    /// The opponent's moves, the last one first. After it no rule applies, or the opponent wins, or
    /// draws against a plan that should win.
    Beaten(Vec<Step>),
    OutOfBudget,
}

/// The games that end in one winning line.
#[derive(Default)]
struct Endings {
    most_discs: usize,
    count: usize,
}

impl Plan {
    /// The owner's answer, by the first rule that applies, once the opponent has taken a square.
    pub fn answer(&self, board: &Board, taken: Square) -> Option<Square> {
        if let Some(win) = winning_drops(board, self.owner).first() {
            return Some(win);
        }
        self.quiet_answer(board, taken, board.threats(self.owner.other()))
    }

    /// The answer where the owner cannot win at once.
    fn quiet_answer(&self, board: &Board, taken: Square, their_threats: Squares) -> Option<Square> {
        let playable = board.playable();
        if let Some(block) = (their_threats & playable).first() {
            return Some(block);
        }
        if let Some(partner) = self.partner(taken)
            && playable.contains(partner)
        {
            return Some(partner);
        }
        if let Some(on_top) = playable.in_column(taken.column()).first() {
            return Some(on_top);
        }
        self.spare.iter().copied().find(|&spare| playable.contains(spare))
    }

    pub fn partner(&self, square: Square) -> Option<Square> {
        let &[first, second] = self.pairs.iter().find(|pair| pair.contains(&square))?;
        Some(if square == first { second } else { first })
    }

    /// Plays out every line of a plan that is proved. The opponent is to move.
    pub fn prospect(&self, board: &Board) -> Prospect {
        let opponent = self.owner.other();
        let mut ever_taken = ByColour::both(Squares::NONE);
        let mut endings = FxHashMap::<Squares, Endings>::default();
        let mut dead_ends = Vec::new();
        let mut seen = FxHashSet::default();
        let mut waiting = vec![*board];
        while let Some(board) = waiting.pop() {
            let opened = threats_one_up(&board, self.owner);
            if opened.len() == board.playable().len() && !can_drop_to_win(&board, self.owner) {
                dead_ends.push((board.occupied().len(), opened));
            }
            for taken in board.playable().iter() {
                let next = put(&board, opponent, taken);
                ever_taken[opponent] |= taken;
                let Some(answer) = self.answer(&next, taken) else { continue };
                let answered = put(&next, self.owner, answer);
                ever_taken[self.owner] |= answer;
                if answered.winner(self.owner).is_none() && seen.insert(answered) {
                    waiting.push(answered);
                }
                for line in answered.lines(self.owner) {
                    let endings = endings.entry(line).or_default();
                    endings.most_discs = endings.most_discs.max(answered.occupied().len());
                    endings.count += 1;
                }
            }
        }
        let kept = ever_taken[self.owner] - ever_taken[opponent];
        let line =
            if self.wins { line_to_show(&endings, ever_taken[opponent]) } else { Squares::NONE };
        let longest = endings.values().map(|endings| endings.most_discs).max();
        let mut last_resorts = Squares::NONE;
        for (discs, opened) in dead_ends {
            // The opponent's move and the winning one follow.
            if self.wins && Some(discs + 2) == longest {
                last_resorts |= opened;
            }
        }
        Prospect { kept, line, last_resorts }
    }
}

/// A line that the opponent can never touch, or else the one that ends the longest defence.
fn line_to_show(endings: &FxHashMap<Squares, Endings>, contested: Squares) -> Squares {
    let best = endings.iter().max_by_key(|&(&line, endings)| {
        let is_safe = (line & contested).is_empty();
        // The squares break ties, which the map's order must not.
        let squares: Vec<_> = line.iter().collect();
        (is_safe, endings.most_discs, endings.count, squares)
    });
    best.map_or(Squares::NONE, |(&line, _)| line)
}

/// The square must be playable.
#[inline]
fn put(board: &Board, player: Disc, square: Square) -> Board {
    board.after(player, Move::drop(square.column())).unwrap_or(*board)
}

/// Proves plans, one after another.
#[derive(Default)]
pub struct Prover {
    /// The boards that this proof has entered. Failure ends a proof, so all of them hold.
    entered: FxHashSet<ByColour<Squares>>,
    /// How many more boards it may enter.
    pub budget: u64,
    /// The opponent's squares in the line that beat the last plan. They mostly beat the next too.
    suspects: Squares,
}

impl Prover {
    /// Tries every sequence of opposing moves. The opponent is to move.
    pub fn prove(&mut self, plan: &Plan, board: &Board) -> Result<(), Failure> {
        self.entered.clear();
        let result = self.holds(plan, board, board.threats(plan.owner.other()));
        if let Err(Failure::Beaten(steps)) = &result {
            self.suspects = steps.iter().map(|step| step.taken).collect();
        }
        result
    }

    fn holds(&mut self, plan: &Plan, board: &Board, their_threats: Squares) -> Result<(), Failure> {
        let playable = board.playable();
        let opponent_wins = !(their_threats & playable).is_empty();
        let is_only_drawn = plan.wins && playable.is_empty();
        if opponent_wins || is_only_drawn {
            return Err(Failure::Beaten(Vec::new()));
        }
        if !self.entered.insert(ByColour::from_fn(|disc| board.discs(disc))) {
            return Ok(());
        }
        self.budget = self.budget.checked_sub(1).ok_or(Failure::OutOfBudget)?;

        let opponent = plan.owner.other();
        let own_threats = board.threats(plan.owner);
        for taken in (playable & self.suspects).iter().chain((playable - self.suspects).iter()) {
            let next = put(board, opponent, taken);
            let owner_wins = !(own_threats & next.playable()).is_empty();
            let is_safely_drawn = !plan.wins && next.empty().is_empty();
            if owner_wins || is_safely_drawn {
                continue;
            }
            let their_threats = next.threats(opponent);
            let held = match plan.quiet_answer(&next, taken, their_threats) {
                Some(answer) => self.holds(plan, &put(&next, plan.owner, answer), their_threats),
                None => Err(Failure::Beaten(Vec::new())),
            };
            if let Err(mut failure) = held {
                if let Failure::Beaten(steps) = &mut failure {
                    steps.push(Step { taken, board: next });
                }
                return Err(failure);
            }
        }
        Ok(())
    }
}

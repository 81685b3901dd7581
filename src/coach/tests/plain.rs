//! The game on plain lists, sharing no code with the coach or the rules. It knows no repetitions.

use std::collections::HashSet;

use connect4::rules::{Disc, Game, Move, Rules, Square};

use crate::coach::Plan;

pub const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// A column and a height.
pub type Place = (isize, isize);

pub fn place(square: Square) -> Place {
    (square.column() as isize, square.height() as isize)
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Plain {
    /// Each from the bottom up.
    columns: Vec<Vec<Disc>>,
    rules: Rules,
    pub turn: Disc,
    pub winner: Option<Disc>,
}

/// How all games against a plan go.
#[derive(Default)]
pub struct Outcomes {
    pub taken_by_opponent: Vec<Place>,
    /// For each game that ends with no safe move: its discs, and the winning square.
    pub dead_ends: Vec<(usize, Place)>,
    pub most_discs: usize,
}

impl Plain {
    pub fn of(game: &Game) -> Self {
        Self::after_moves(game, game.moves().len())
    }

    pub fn after_moves(game: &Game, count: usize) -> Self {
        let rules = game.rules();
        let columns = vec![Vec::new(); rules.columns()];
        let mut plain = Self { columns, rules, turn: game.first(), winner: None };
        for &step in &game.moves()[..count] {
            plain = plain.after(step);
        }
        plain
    }

    pub fn get(&self, (column, height): Place) -> Option<Disc> {
        let discs = self.columns.get(usize::try_from(column).ok()?)?;
        discs.get(usize::try_from(height).ok()?).copied()
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let rows = self.rules.rows() as isize;
        (0..self.columns.len() as isize).flat_map(move |x| (0..rows).map(move |y| (x, y)))
    }

    pub fn landing(&self, step: Move) -> Option<Place> {
        let height = self.columns[step.column()].len();
        let lands = !step.is_pop() && height < self.rules.rows();
        lands.then_some((step.column() as isize, height as isize))
    }

    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for (column, discs) in self.columns.iter().enumerate() {
            if discs.len() < self.rules.rows() {
                moves.push(Move::drop(column));
            }
            if self.rules.pop_out() && discs.first() == Some(&self.turn) {
                moves.push(Move::pop(column));
            }
        }
        if self.winner.is_some() { Vec::new() } else { moves }
    }

    pub fn after(&self, step: Move) -> Self {
        assert!(self.moves().contains(&step), "{step} is not legal");
        let mut next = self.clone();
        next.turn = self.turn.other();
        if let Some(place) = self.landing(step) {
            next.columns[step.column()].push(self.turn);
            if self.completes(self.turn, place) {
                next.winner = Some(self.turn);
            }
            return next;
        }
        next.columns[step.column()].remove(0);
        let has_line = |player| {
            next.places()
                .any(|place| next.get(place) == Some(player) && next.completes(player, place))
        };
        next.winner = [self.turn, self.turn.other()].into_iter().find(|&player| has_line(player));
        next
    }

    /// With the other player to move.
    pub fn passed(&self) -> Self {
        Self { turn: self.turn.other(), ..self.clone() }
    }

    /// The player's discs in a row beside this place, on both sides.
    pub fn neighbours(&self, player: Disc, (x, y): Place, (right, up): (isize, isize)) -> usize {
        let run = |sign: isize| {
            (1..)
                .take_while(|n| self.get((x + sign * n * right, y + sign * n * up)) == Some(player))
                .count()
        };
        run(1) + run(-1)
    }

    pub fn completes(&self, player: Disc, place: Place) -> bool {
        DIRECTIONS
            .iter()
            .any(|&way| self.neighbours(player, place, way) + 1 >= self.rules.connect())
    }

    pub fn is_threat(&self, player: Disc, place: Place) -> bool {
        self.get(place).is_none() && self.completes(player, place)
    }

    /// The mover's.
    pub fn wins(&self) -> Vec<Move> {
        let mut moves = self.moves();
        moves.retain(|&step| self.after(step).winner == Some(self.turn));
        moves
    }

    pub fn is_safe(&self, step: Move) -> bool {
        !self.after(step).is_won_by(self.turn.other(), 1)
    }

    pub fn has_safe_move(&self) -> bool {
        self.moves().into_iter().any(|step| self.is_safe(step))
    }

    /// Whether this player can force a win within so many more moves of their own.
    pub fn is_won_by(&self, player: Disc, own_moves: u8) -> bool {
        let moves = self.moves();
        if moves.is_empty() || (own_moves == 0 && !self.rules.pop_out()) {
            return self.winner == Some(player);
        }
        if self.turn != player {
            return moves.into_iter().all(|step| self.after(step).is_won_by(player, own_moves));
        }
        own_moves > 0
            && moves.into_iter().any(|step| self.after(step).is_won_by(player, own_moves - 1))
    }

    /// Follows the plan's rules to the letter against every move, and panics if they fail.
    pub fn against(&self, plan: &Plan) -> Outcomes {
        let mut outcomes = Outcomes::default();
        self.play_out(plan, &mut outcomes, &mut HashSet::new());
        outcomes
    }

    fn play_out(&self, plan: &Plan, outcomes: &mut Outcomes, seen: &mut HashSet<Self>) {
        assert!(!(plan.wins && self.moves().is_empty()), "the plan only draws");
        if !seen.insert(self.clone()) {
            return;
        }
        for step in self.moves() {
            let taken = self.landing(step).unwrap();
            let next = self.after(step);
            outcomes.taken_by_opponent.push(taken);
            assert_eq!(next.winner, None, "the plan loses");
            if next.moves().is_empty() && !plan.wins {
                continue;
            }
            let answer = next.answer(plan, taken).expect("no rule applies");
            let answered = next.after(answer);
            if answered.winner.is_none() {
                answered.play_out(plan, outcomes, seen);
                continue;
            }
            let discs = answered.columns.iter().map(Vec::len).sum();
            outcomes.most_discs = outcomes.most_discs.max(discs);
            if self.passed().wins().is_empty() && !self.has_safe_move() {
                outcomes.dead_ends.push((discs, next.landing(answer).unwrap()));
            }
        }
    }

    fn answer(&self, plan: &Plan, taken: Place) -> Option<Move> {
        let mut wanted: Vec<Place> = Vec::new();
        for pair in plan.pairs.iter().map(|pair| pair.map(place)) {
            if pair.contains(&taken) {
                wanted.extend(pair);
            }
        }
        wanted.push((taken.0, taken.1 + 1));
        wanted.extend(plan.spare.iter().copied().map(place));
        let on = |place| self.moves().into_iter().find(|&step| self.landing(step) == Some(place));
        let urgent = [self.wins(), self.passed().wins()].concat();
        urgent.first().copied().or_else(|| wanted.into_iter().find_map(on))
    }
}

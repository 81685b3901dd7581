//! One question: can the attacker force a win within so many moves?
//!
//! Along a quickest win the distance falls with every move, so no board comes twice. The search can
//! therefore ignore repetition, but for the boards that the game has had twice already.

use super::Repeated;
use super::ordering::{ATTACKING, DEFENDING, Weights, promise};
use super::position::{Position, Step};
use crate::rules::Rules;
use crate::solver::bounds::Bounds;
use crate::solver::geometry::Geometry;
use crate::solver::lanes::Boards;
use crate::solver::search::Stopped;
use crate::solver::table::{MAX_WORK, Memory, TableEntry};
use crate::solver::word::Word;
use crate::solver::{Cancel, MAX_PLIES};

const MAX_MOVES: usize = 2 * *Rules::COLUMNS.end();
/// A shorter question is answered sooner than the table would answer it.
const MIN_STORED_PLIES: u32 = 4;
/// For a longer one, it pays to look for the mirror image too.
const MIN_MIRRORED_PLIES: u32 = 10;

/// The table has the attacker's turns, with scores as the other search has them: the sooner the
/// win, the higher.
fn score_of(plies: u32) -> i32 {
    MAX_PLIES as i32 / 2 - plies as i32
}

pub struct Search<'a, G: Geometry> {
    pub geometry: G,
    pub table: &'a G::Table,
    pub repeated: &'a Repeated,
    pub cancel: &'a Cancel,
    pub nodes: u64,
    pub node_limit: u64,
}

#[derive(Clone, Copy, Default)]
struct Child<W> {
    step: Step<W>,
    position: Position<W>,
    promise: i32,
}

/// The moves that do not lose at once.
struct Children<W> {
    all: [Child<W>; MAX_MOVES],
    count: usize,
}

impl<W: Word> Children<W> {
    #[cfg_attr(optimised, inline(always))]
    fn of<G: Geometry<Word = W>>(g: G, parent: &Position<W>) -> Self {
        let mut children = Self { all: [Child::default(); MAX_MOVES], count: 0 };
        for square in parent.safe_drops(g).squares() {
            children.push(Step { square, is_pop: false }, parent.after_drop(g, square));
        }
        for square in parent.pops(g).squares() {
            let position = parent.after_pop(g, square);
            if position.win(g).is_none() {
                children.push(Step { square, is_pop: true }, position);
            }
        }
        children
    }

    #[cfg_attr(optimised, inline(always))]
    fn push(&mut self, step: Step<W>, position: Position<W>) {
        self.all[self.count] = Child { step, position, promise: 0 };
        self.count += 1;
    }

    #[cfg_attr(optimised, inline(always))]
    fn retain(&mut self, mut is_kept: impl FnMut(&Position<W>) -> bool) {
        for place in (0..self.count).rev() {
            if !is_kept(&self.all[place].position) {
                self.remove(place);
            }
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn remove(&mut self, place: usize) -> Child<W> {
        self.count -= 1;
        self.all.swap(place, self.count);
        self.all[self.count]
    }

    fn rank<G: Geometry<Word = W>>(&mut self, g: G, weights: &Weights) {
        if self.count > 1 {
            for child in &mut self.all[..self.count] {
                child.promise = promise(g, child.step, &child.position, weights);
            }
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn take_best(&mut self) -> Option<Child<W>> {
        let best = (0..self.count).max_by_key(|&place| self.all[place].promise)?;
        Some(self.remove(best))
    }
}

impl<G: Geometry> Search<'_, G> {
    /// The attacker is to move. Returns a move that wins within `plies`, this one included.
    pub fn winning_step(
        &mut self,
        position: &Position<G::Word>,
        plies: u32,
    ) -> Result<Option<Step<G::Word>>, Stopped> {
        match position.win(self.geometry) {
            _ if plies == 0 => Ok(None),
            Some(step) => Ok(Some(step)),
            None => self.attack(position, plies),
        }
    }

    /// The defender is to move.
    pub fn is_lost(&mut self, position: &Position<G::Word>, plies: u32) -> Result<bool, Stopped> {
        if position.win(self.geometry).is_some() || self.can_repeat(position) {
            return Ok(false);
        }
        match position.loses_with(self.geometry) {
            Some(ply) => Ok(ply <= plies),
            None => self.defence_fails(position, plies),
        }
    }

    /// The attacker has no line to make at once.
    fn attack(
        &mut self,
        position: &Position<G::Word>,
        plies: u32,
    ) -> Result<Option<Step<G::Word>>, Stopped> {
        let g = self.geometry;
        let plies = self.plies_that_count(position, plies);
        let start = self.nodes;
        self.nodes += 1;
        let trap = self.trap(position, plies);
        if trap.is_some() || plies < MIN_STORED_PLIES {
            return Ok(trap);
        }

        let mut children = Children::of(g, position);
        if !self.repeated.is_empty() {
            children.retain(|child| !self.is_drawn(child));
        }
        children.rank(g, &ATTACKING);
        let mut found = None;
        while found.is_none()
            && let Some(child) = children.take_best()
        {
            if self.defence_fails(&child.position, plies - 1)? {
                found = Some(child.step);
            }
        }
        let target = score_of(plies);
        let bounds = Bounds::from_search(if found.is_some() { target } else { target - 1 }, target);
        let work = (self.nodes - start).ilog2().min(MAX_WORK);
        self.table.put(TableEntry { key: self.key(position, plies), bounds, work });
        Ok(found)
    }

    /// A move that leaves the defender no safe one. Most nodes ask no more than this.
    #[cfg_attr(optimised, inline(always))]
    fn trap(&self, position: &Position<G::Word>, plies: u32) -> Option<Step<G::Word>> {
        let g = self.geometry;
        let is_trapped = |next: &Position<G::Word>| {
            next.loses_with(g).is_some_and(|ply| ply < plies) && !self.is_drawn(next)
        };
        for square in position.safe_drops(g).squares() {
            if is_trapped(&position.after_drop(g, square)) {
                return Some(Step { square, is_pop: false });
            }
        }
        for square in position.pops(g).squares() {
            let next = position.after_pop(g, square);
            if is_trapped(&next) && next.win(g).is_none() {
                return Some(Step { square, is_pop: true });
            }
        }
        None
    }

    /// The defender has no line to make at once, no repetition, and a safe move if any move at all.
    fn defence_fails(&mut self, position: &Position<G::Word>, plies: u32) -> Result<bool, Stopped> {
        let g = self.geometry;
        self.count_node()?;
        let is_stuck = (position.drops(g) | position.pops(g)).is_empty();
        if is_stuck || plies < 3 {
            return Ok(false);
        }
        if plies <= MIN_STORED_PLIES {
            return Ok(self.cannot_avoid_trap(position, plies));
        }

        let mut children = Children::of(g, position);
        for child in &children.all[..children.count] {
            self.table.prefetch(self.key(&child.position, plies - 1));
        }
        for place in (0..children.count).rev() {
            match self.known(&children.all[place].position, plies - 1) {
                Some(false) => return Ok(false),
                Some(true) => _ = children.remove(place),
                None => {}
            }
        }
        children.rank(g, &DEFENDING);
        while let Some(child) = children.take_best() {
            if self.attack(&child.position, plies - 1)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// So near the end, the first move that is tried mostly defends, and a ranking would not pay.
    #[cfg_attr(optimised, inline(always))]
    fn cannot_avoid_trap(&self, position: &Position<G::Word>, plies: u32) -> bool {
        let g = self.geometry;
        let drops = position.safe_drops(g);
        let central = drops & g.shape().central;
        for square in central.squares().chain((drops ^ central).squares()) {
            if self.trap(&position.after_drop(g, square), plies - 1).is_none() {
                return false;
            }
        }
        for foot in position.pops(g).squares() {
            let next = position.after_pop(g, foot);
            if next.win(g).is_none() && self.trap(&next, plies - 1).is_none() {
                return false;
            }
        }
        true
    }

    /// Whether the attacker, who is to move, wins within `plies`, if the table can tell.
    #[cfg_attr(optimised, inline(always))]
    fn known(&self, position: &Position<G::Word>, plies: u32) -> Option<bool> {
        let plies = self.plies_that_count(position, plies);
        let score = self.table.get(self.key(position, plies)).settles(score_of(plies))?;
        Some(score >= score_of(plies))
    }

    /// The attacker wins with a move of their own, unless a full board forces the defender to pop.
    #[cfg_attr(optimised, inline(always))]
    fn plies_that_count(&self, position: &Position<G::Word>, plies: u32) -> u32 {
        if plies % 2 == 1 {
            return plies;
        }
        let empty = self.geometry.shape().board ^ position.occupied();
        if empty.count_ones() < plies.into() { plies } else { plies.saturating_sub(1) }
    }

    #[cfg_attr(optimised, inline(always))]
    fn key(&self, position: &Position<G::Word>, plies: u32) -> G::Word {
        let key = position.key(self.geometry);
        if plies < MIN_MIRRORED_PLIES || !self.repeated.is_empty() {
            return key;
        }
        Word::from_bits(key.to_bits().min(self.geometry.shape().mirrored(key).to_bits()))
    }

    /// Whether the attacker's last move has drawn, or lets the defender draw at once.
    fn is_drawn(&self, position: &Position<G::Word>) -> bool {
        self.repeated.has_defenders_turn(position.key(self.geometry)) || self.can_repeat(position)
    }

    /// Whether the defender, who is to move, can draw at once.
    fn can_repeat(&self, position: &Position<G::Word>) -> bool {
        let g = self.geometry;
        let after_drops = position.drops(g).squares().map(|square| position.after_drop(g, square));
        let after_pops = position.pops(g).squares().map(|foot| position.after_pop(g, foot));
        after_drops.chain(after_pops).any(|next| self.repeated.has_attackers_turn(next.key(g)))
    }

    #[cfg_attr(optimised, inline(always))]
    fn count_node(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        if self.nodes > self.node_limit || self.cancel.is_cancelled() {
            Err(Stopped)
        } else {
            Ok(())
        }
    }
}

//! One thread's search.
//!
//! Every search asks one question: is the score at least `target`? An answer of `target` or more is
//! a lower bound on the score, and a smaller one is an upper bound. Only finished answers reach the
//! table, so a search can stop anywhere.

use super::book::Book;
use super::bounds::Bounds;
use super::children::{Children, Outlook};
use super::cpu::{Cpu, Instructions, Portable};
use super::geometry::Geometry;
use super::lanes::{Boards, MAX_LANES};
use super::local_table::LocalTable;
use super::near::{self, ShallowSearch, Turn};
use super::position::{Position, win_now};
use super::table::Memory;
use super::tables::{Tables, is_shared};
use super::team::Team;
use super::weights::StageWeights;
use super::word::Word;
use super::{Cancel, Progress};

/// Nodes between two looks at the outside world: well under a millisecond.
const POLL_INTERVAL: u64 = 256;
const REPORT_INTERVAL: u64 = 1 << 16;

/// The search was cancelled, ran out of nodes, or was overtaken by another thread.
pub struct Stopped;

/// What the threads of one search have in common.
pub struct Context<'a, G: Geometry> {
    pub geometry: G,
    pub table: &'a G::Table,
    pub book: Option<Book<'a>>,
    pub schedule: &'a StageWeights,
    pub instructions: Instructions,
    pub cancel: &'a Cancel,
    pub progress: &'a Progress,
}

impl<G: Geometry> Clone for Context<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Geometry> Copy for Context<'_, G> {}

pub struct Search<'a, G: Geometry> {
    context: Context<'a, G>,
    tables: Tables<'a, G>,
    team: Option<&'a Team>,
    nodes: u64,
    reported_nodes: u64,
    node_limit: u64,
    next_poll: u64,
    /// The key and the target of each shared position that is being searched, outermost first.
    path: Vec<(G::Word, i32)>,
    /// Set while unwinding to a place in `path` for which another thread found this answer.
    overtaken: Option<(usize, i32)>,
}

impl<G: Geometry> Drop for Search<'_, G> {
    fn drop(&mut self) {
        self.report();
    }
}

impl<'a, G: Geometry> Search<'a, G> {
    pub fn new(
        context: Context<'a, G>,
        local_table: &'a mut LocalTable,
        team: Option<&'a Team>,
        node_limit: u64,
    ) -> Self {
        Self {
            context,
            tables: Tables { shared: context.table, local: local_table, book: context.book },
            team,
            nodes: 0,
            reported_nodes: 0,
            node_limit,
            next_poll: 0,
            path: Vec::new(),
            overtaken: None,
        }
    }

    /// The score, clamped to `window`, which must lie within [`Position::bounds`].
    pub fn solve(&mut self, position: &Position<G>, mut window: Bounds) -> Result<i32, Stopped> {
        let key = self.context.geometry.key(position);
        let stack = &mut vec![Children::default(); self.empty(position) as usize];
        while window.lower < window.upper {
            let target = next_target(window);
            let answer = match self.tables.get_from_both(key, position.discs).settles(target) {
                Some(answer) => answer,
                None => self.search_root(stack, position, key, target)?,
            };
            let answer = answer.clamp(window.lower, window.upper);
            window = window.and(Bounds::from_search(answer, target));
        }
        Ok(window.lower)
    }

    /// However short the question, its answer goes to the shared table: callers ask again later,
    /// and by then a local table may have lost it.
    fn search_root(
        &mut self,
        stack: &mut [Children<G::Word>],
        position: &Position<G>,
        key: G::Word,
        target: i32,
    ) -> Result<i32, Stopped> {
        let start = self.nodes;
        let answer = match self.context.instructions {
            Instructions::Portable => self.descend(Portable, stack, position, key, target),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(cpu) => self.descend(cpu, stack, position, key, target),
        }?;
        self.tables.share(key, Bounds::from_search(answer, target), self.nodes - start);
        Ok(answer)
    }

    #[inline(always)]
    fn empty(&self, position: &Position<G>) -> i32 {
        self.context.geometry.shape().squares - position.discs
    }

    /// How many more moves can bear on the question. After any move it is one fewer.
    #[inline(always)]
    fn plies(&self, position: &Position<G>, target: i32) -> i32 {
        near::plies_that_matter(self.empty(position), target)
    }

    /// The team, if the answer to a question of so many plies goes to the shared table.
    #[inline(always)]
    fn team_for(&self, plies: i32) -> Option<&'a Team> {
        if is_shared(plies) { self.team } else { None }
    }

    /// Searches a position and records the answer.
    #[inline(always)]
    fn descend(
        &mut self,
        cpu: impl Cpu,
        stack: &mut [Children<G::Word>],
        position: &Position<G>,
        key: G::Word,
        target: i32,
    ) -> Result<i32, Stopped> {
        let start = self.nodes;
        let plies = self.plies(position, target);
        let answer = match self.team_for(plies) {
            Some(team) => {
                let _claim = team.claim(key);
                self.path.push((key, target));
                let answer = cpu.node(self, stack, position, target);
                self.path.pop();
                match self.overtaken.take_if(|(depth, _)| *depth == self.path.len()) {
                    Some((_, answer)) => answer,
                    None => answer?,
                }
            }
            None => cpu.node(self, stack, position, target)?,
        };
        self.tables.put(key, plies, Bounds::from_search(answer, target), self.nodes - start);
        Ok(answer)
    }

    fn report(&mut self) {
        self.context.progress.add(self.nodes - self.reported_nodes);
        self.reported_nodes = self.nodes;
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        let team_is_done = self.team.is_some_and(Team::is_done);
        if team_is_done || self.context.cancel.is_cancelled() || self.nodes >= self.node_limit {
            return Err(Stopped);
        }
        // In a new table, each of the first nodes may wait for the system to hand over a page.
        self.next_poll = self.nodes + if self.nodes < POLL_INTERVAL { 1 } else { POLL_INTERVAL };
        if self.nodes - self.reported_nodes >= REPORT_INTERVAL {
            self.report();
        }
        self.overtaken = None;
        for (depth, &(key, target)) in self.path.iter().enumerate() {
            if let Some(answer) = self.tables.shared.get(key).settles(target) {
                self.overtaken = Some((depth, answer));
                return Err(Stopped);
            }
        }
        Ok(())
    }

    /// The mover must have a safe move, and no winning one, and [`Position::bounds`] must leave the
    /// question open. `stack` has room for each move to come.
    #[inline(always)]
    pub fn node<C: Cpu>(
        &mut self,
        cpu: C,
        stack: &mut [Children<G::Word>],
        position: &Position<G>,
        target: i32,
    ) -> Result<i32, Stopped> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        let g = self.context.geometry;
        let empty = self.empty(position);
        let plies = self.plies(position, target);
        if plies <= near::MAX_PLIES {
            return Ok(if self.succeeds_soon(cpu, position, plies) { target } else { target - 1 });
        }
        self.nodes += 1;
        let (children, stack) = stack.split_at_mut(1);
        let children = &mut children[0];

        // The book may know the position after a forced move; the table hardly ever does.
        let passes_through =
            position.safe_moves.without_lowest().is_empty() && position.discs >= Book::MAX_DISCS;
        if !passes_through {
            for (lane, square) in position.safe_moves.squares().enumerate() {
                children.keys[lane % MAX_LANES] = g.key_after(position, square);
                self.tables.prefetch(children.keys[lane % MAX_LANES], plies - 1);
            }
        }
        match children.fill::<G, C::Lanes>(g, position, target) {
            Outlook::LeavesNoSafeReply => return Ok(win_now(empty - 2)),
            Outlook::ReachesTarget => return Ok(target.max(0)),
            Outlook::Open if passes_through => {
                let child = children.position(g, position, 0);
                return Ok(-cpu.node(self, stack, &child, 1 - target)?);
            }
            Outlook::Open => {}
        }
        children.rank::<G, C::Lanes>(g, position, self.context.schedule.at(empty, target > 0));

        let floor = -win_now(empty - 3);
        let mut best = floor;
        for lane in 0..children.count.min(G::MAX_MOVES) {
            let known = self.tables.get(children.keys[lane], position.discs + 1, plies - 1);
            if -known.upper >= target {
                return Ok(-known.upper);
            }
            let fails = -known.lower < target;
            best = best.max(if fails { -known.lower } else { floor });
            children.ranks[lane] = if fails { 0 } else { children.ranks[lane] };
        }
        self.search_children(cpu, stack, position, children, target, best)
    }

    #[inline(always)]
    fn succeeds_soon(&mut self, cpu: impl Cpu, position: &Position<G>, plies: i32) -> bool {
        let &Position { mine, occupied, safe_moves, .. } = position;
        let mut near = ShallowSearch { geometry: self.context.geometry, nodes: 0 };
        let succeeds = cpu.succeeds(&mut near, Turn { mine, occupied, safe_moves }, plies);
        self.nodes += near.nodes;
        succeeds
    }

    #[inline(always)]
    fn search_children(
        &mut self,
        cpu: impl Cpu,
        stack: &mut [Children<G::Word>],
        position: &Position<G>,
        children: &mut Children<G::Word>,
        target: i32,
        mut best: i32,
    ) -> Result<i32, Stopped> {
        /// Below every real rank.
        const DEFERRED: u64 = MAX_LANES as u64;

        let g = self.context.geometry;
        let team = self.team_for(self.plies(position, target) - 1);
        let mut next = children.best::<G>();
        let mut is_eldest = true;
        while let Some(lane) = next {
            let key = children.keys[lane];
            let rank = std::mem::take(&mut children.ranks[lane]);
            let mut answer = None;
            // All threads search the eldest together, since it most often decides.
            if let Some(team) = team
                && !is_eldest
            {
                answer = self.tables.shared.get(key).settles(1 - target);
                if answer.is_none() && rank >= 2 * DEFERRED && team.is_claimed(key) {
                    children.ranks[lane] = DEFERRED | lane as u64;
                    next = children.best::<G>();
                    continue;
                }
            }
            is_eldest = false;
            next = children.best::<G>();
            let child = children.position(g, position, lane);
            let score = -match answer {
                Some(answer) => answer,
                None => self.descend(cpu, stack, &child, key, 1 - target)?,
            };
            if score >= target {
                return Ok(score);
            }
            best = best.max(score);
        }
        Ok(best)
    }
}

/// Questions about quick wins are cheap, so they come first. Near 0 they are all costly, and the
/// cheapest way to the score is to walk outwards from a draw.
fn next_target(Bounds { lower, upper }: Bounds) -> i32 {
    const NEAR: i32 = 9;
    if upper > NEAR && upper / 2 > lower && upper >= -lower {
        upper / 2 + 1
    } else if lower < -NEAR && lower / 2 < upper {
        lower / 2
    } else if lower > 0 && upper > NEAR || upper < 0 && lower < -NEAR {
        (lower + upper).div_euclid(2) + 1
    } else {
        1.clamp(lower + 1, upper)
    }
}

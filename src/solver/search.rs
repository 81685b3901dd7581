//! One thread's search.
//!
//! Every search asks one question: is the score at least `target`? An answer of `target` or more is
//! a lower bound on the score, and a smaller one is an upper bound. Only finished answers reach the
//! table, so a search can stop anywhere.

use super::Cancel;
use super::book::Book;
use super::bounds::Bounds;
use super::children::{Children, Expand, PROVEN, UNSTOPPABLE, lane_of};
use super::patterns;
use super::position::{Position, SQUARES, win_now};
use super::table::{Entry, MAX_WORK, Table};
use super::team::Team;

/// Nodes between two looks at the outside world: well under a millisecond.
const POLL_INTERVAL: u64 = 256;
/// Below positions with more discs than this there is too little work to share.
const MAX_SHARED_DISCS: i32 = 22;

/// The search was cancelled, ran out of nodes, or was overtaken by another thread.
pub struct Stopped;

/// What the threads of one search have in common.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub table: &'a Table,
    pub book: Option<Book<'a>>,
    pub expand: Expand,
    pub cancel: &'a Cancel,
}

pub struct Search<'a> {
    context: Context<'a>,
    team: Option<&'a Team>,
    pub nodes: u64,
    pub node_limit: u64,
    /// The key and the target of each shared position that is being searched, outermost first.
    path: Vec<(u64, i32)>,
    /// Set while unwinding to a place in `path` for which another thread found this answer.
    overtaken: Option<(usize, i32)>,
}

impl<'a> Search<'a> {
    pub fn new(context: Context<'a>, team: Option<&'a Team>) -> Self {
        Self { context, team, nodes: 0, node_limit: u64::MAX, path: Vec::new(), overtaken: None }
    }

    /// The score, clamped to `window`, which must lie within [`Position::bounds`].
    pub fn solve(&mut self, position: &Position, mut window: Bounds) -> Result<i32, Stopped> {
        let key = position.key();
        while window.lower < window.upper {
            let target = next_target(window);
            let answer = match self.known(key, position.discs).settles(target) {
                Some(answer) => answer,
                None => self.descend(position, key, target)?,
            };
            let answer = answer.clamp(window.lower, window.upper);
            window = window.and(Bounds::from_search(answer, target));
        }
        Ok(window.lower)
    }

    #[inline(always)]
    fn known(&self, key: u64, discs: i32) -> Bounds {
        let bounds = self.context.table.get(key);
        match self.context.book {
            Some(book) if discs <= Book::MAX_DISCS => bounds.and(book.get(key)),
            _ => bounds,
        }
    }

    #[inline(always)]
    fn prefetch_children(&self, position: &Position) {
        for square in position.safe_squares() {
            let key = patterns::key(position.mine | square, position.occupied | square);
            self.context.table.prefetch(key);
        }
    }

    /// The team, if this position is worth sharing with it.
    #[inline(always)]
    fn team_for(&self, discs: i32) -> Option<&'a Team> {
        self.team.filter(|_| discs <= MAX_SHARED_DISCS)
    }

    /// Searches a position and records the answer.
    #[inline(always)]
    fn descend(&mut self, position: &Position, key: u64, target: i32) -> Result<i32, Stopped> {
        let start = self.nodes;
        let answer = match self.team_for(position.discs) {
            Some(team) => self.search_shared(team, position, key, target)?,
            None => self.search(position, target)?,
        };
        let work = (self.nodes - start).ilog2().min(MAX_WORK);
        self.context.table.put(Entry { key, bounds: Bounds::from_search(answer, target), work });
        Ok(answer)
    }

    fn search_shared(
        &mut self,
        team: &Team,
        position: &Position,
        key: u64,
        target: i32,
    ) -> Result<i32, Stopped> {
        let _claim = team.claim(key);
        self.path.push((key, target));
        let answer = self.search(position, target);
        self.path.pop();
        match self.overtaken.take_if(|(depth, _)| *depth == self.path.len()) {
            Some((_, answer)) => Ok(answer),
            None => answer,
        }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        let team_is_done = self.team.is_some_and(Team::is_done);
        if team_is_done || self.context.cancel.is_cancelled() || self.nodes >= self.node_limit {
            return Err(Stopped);
        }
        self.overtaken = self.path.iter().enumerate().find_map(|(depth, &(key, target))| {
            Some((depth, self.context.table.get(key).settles(target)?))
        });
        if self.overtaken.is_some() { Err(Stopped) } else { Ok(()) }
    }

    /// The mover must have a safe move, and no winning one.
    fn search(&mut self, position: &Position, target: i32) -> Result<i32, Stopped> {
        self.nodes += 1;
        // In a new table, each of the first nodes may wait for the system to hand over a page.
        if self.nodes < POLL_INTERVAL || self.nodes.is_multiple_of(POLL_INTERVAL) {
            self.poll()?;
        }
        let discs = position.discs;
        if discs >= SQUARES - 2 {
            return Ok(0);
        }
        let floor = -win_now(discs + 3);
        if floor >= target {
            return Ok(floor);
        }

        let forced = position.safe_moves.is_power_of_two();
        if !forced {
            self.prefetch_children(position);
        }
        let mut children = Children::default();
        (self.context.expand)(position, target, &mut children);
        let best_rank = children.best_rank();
        if best_rank >= UNSTOPPABLE {
            return Ok(win_now(discs + 2));
        }
        let ceiling = win_now(discs + 4);
        if ceiling < target {
            return Ok(ceiling);
        }
        if best_rank >= PROVEN {
            return Ok(target.max(0));
        }
        let likely = children.position(position, best_rank as usize % 8);
        if forced && discs >= Book::MAX_DISCS {
            return Ok(-self.search(&likely, 1 - target)?);
        }

        // Memory is the bottleneck, so always fetch one step ahead.
        self.prefetch_children(&likely);
        let mut best = floor;
        for lane in position.safe_squares().map(lane_of) {
            let known = self.known(children.keys[lane], discs + 1);
            if -known.upper >= target {
                return Ok(-known.upper);
            }
            let fails = -known.lower < target;
            best = best.max(if fails { -known.lower } else { floor });
            children.ranks[lane] = if fails { 0 } else { children.ranks[lane] };
        }
        self.search_children(position, &mut children, target, best)
    }

    #[inline(always)]
    fn search_children(
        &mut self,
        position: &Position,
        children: &mut Children,
        target: i32,
        mut best: i32,
    ) -> Result<i32, Stopped> {
        /// Below every real rank.
        const DEFERRED: u64 = 8;

        let team = self.team_for(position.discs + 1);
        let mut next = children.best();
        let mut is_eldest = true;
        while let Some(lane) = next {
            let key = children.keys[lane];
            let rank = std::mem::take(&mut children.ranks[lane]);
            let mut answer = None;
            // All threads search the eldest together, since it most often decides.
            if let Some(team) = team.filter(|_| !is_eldest) {
                answer = self.context.table.get(key).settles(1 - target);
                if answer.is_none() && rank >= 2 * DEFERRED && team.is_claimed(key) {
                    children.ranks[lane] = DEFERRED | lane as u64;
                    next = children.best();
                    continue;
                }
            }
            is_eldest = false;
            next = children.best();
            if let Some(sibling) = next {
                self.prefetch_children(&children.position(position, sibling));
            }
            let score = -match answer {
                Some(answer) => answer,
                None => self.descend(&children.position(position, lane), key, 1 - target)?,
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

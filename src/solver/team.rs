//! Threads that search one position together.
//!
//! They all run the same search over the shared table. A thread that finds a move claimed by
//! another tries its siblings first (Weill's ABDADA), and leaves a subtree as soon as that table has
//! its answer.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use super::bounds::Bounds;
use super::geometry::Geometry;
use super::local_table::LocalTable;
use super::near::plies_that_matter;
use super::position::Position;
use super::search::{Context, Search, Stopped};
use super::table::WIDE_MULTIPLIER;
use super::tables::is_shared;
use super::word::Word;

const SLOT_BITS: u32 = 12;
/// Starting threads costs more than a search of this many nodes would gain from them.
const SOLO_NODES: u64 = 2048;

pub struct Team {
    /// The keys being searched. A claim lost in a collision only costs some work done twice.
    claims: Box<[AtomicU64]>,
    done: AtomicBool,
}

pub struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

impl Team {
    /// The key's slot, and what stands there when it is claimed.
    fn slot(&self, key: impl Word) -> (&AtomicU64, u64) {
        let mark = key.to_bits() as u64 ^ (key.to_bits() >> 64) as u64;
        let index = mark.wrapping_mul(WIDE_MULTIPLIER) >> (u64::BITS - SLOT_BITS);
        (&self.claims[index as usize], mark)
    }

    pub fn claim(&self, key: impl Word) -> Option<Claim<'_>> {
        let (slot, mark) = self.slot(key);
        (slot.load(Relaxed) != mark).then(|| {
            slot.store(mark, Relaxed);
            Claim(slot)
        })
    }

    pub fn is_claimed(&self, key: impl Word) -> bool {
        let (slot, mark) = self.slot(key);
        slot.load(Relaxed) == mark
    }

    pub fn is_done(&self) -> bool {
        self.done.load(Relaxed)
    }
}

/// The score clamped to `window`, unless it takes the threads more than about `budget` nodes.
pub fn solve<G: Geometry>(
    context: Context<G>,
    local_table: &mut LocalTable,
    threads: usize,
    budget: u64,
    position: &Position<G>,
    window: Bounds,
) -> Result<i32, Stopped> {
    // The question nearest to a draw is the longest. If the answers after a move are not shared,
    // helpers could only repeat each other.
    let empty = context.geometry.shape().squares - position.discs;
    let plies = plies_that_matter(empty, 1.clamp(window.lower + 1, window.upper));
    let can_share = threads > 1 && is_shared(plies - 1);
    let alone = if can_share { budget.min(SOLO_NODES) } else { budget };
    let score = Search::new(context, local_table, None, alone).solve(position, window);
    if score.is_ok() || alone == budget || context.cancel.is_cancelled() {
        return score;
    }

    let claims = (0..1 << SLOT_BITS).map(|_| AtomicU64::new(0)).collect();
    let team = Team { claims, done: AtomicBool::new(false) };
    let work = |local_table: &mut LocalTable| {
        let share = (budget - alone) / threads as u64;
        let score = Search::new(context, local_table, Some(&team), share).solve(position, window);
        team.done.store(true, Relaxed);
        score
    };
    let help = || work(&mut LocalTable::new());
    thread::scope(|scope| {
        // A thread that the system refuses is only a helper less.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
        let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
        let mut score = work(local_table);
        for helper in helpers {
            match helper.join() {
                Ok(its_score) => score = score.or(its_score),
                Err(panic) => std::panic::resume_unwind(panic),
            }
        }
        score
    })
}

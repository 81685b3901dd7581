//! Threads that search one position together.
//!
//! They all run the same search over one table. A thread that finds a move claimed by another tries
//! its siblings first (Weill's ABDADA), and leaves a subtree as soon as the table has its answer.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use super::bounds::Bounds;
use super::position::Position;
use super::search::{Context, Search, Stopped};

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
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.claims[(key.wrapping_mul(0xd6e8_feb8_6659_fd93) >> (64 - SLOT_BITS)) as usize]
    }

    pub fn claim(&self, key: u64) -> Option<Claim<'_>> {
        let slot = self.slot(key);
        (slot.load(Relaxed) != key).then(|| {
            slot.store(key, Relaxed);
            Claim(slot)
        })
    }

    pub fn is_claimed(&self, key: u64) -> bool {
        self.slot(key).load(Relaxed) == key
    }

    pub fn is_done(&self) -> bool {
        self.done.load(Relaxed)
    }
}

/// The score clamped to `window`, and the nodes that all threads searched.
pub fn solve(
    context: Context,
    threads: usize,
    position: &Position,
    window: Bounds,
) -> (Result<i32, Stopped>, u64) {
    let mut solo = Search::new(context, None);
    if threads > 1 {
        solo.node_limit = SOLO_NODES;
    }
    let score = solo.solve(position, window);
    if score.is_ok() || context.cancel.is_cancelled() {
        return (score, solo.nodes);
    }

    let claims = (0..1 << SLOT_BITS).map(|_| AtomicU64::new(0)).collect();
    let team = Team { claims, done: AtomicBool::new(false) };
    let work = || {
        let mut search = Search::new(context, Some(&team));
        let score = search.solve(position, window);
        team.done.store(true, Relaxed);
        (score, search.nodes)
    };
    thread::scope(|scope| {
        // A thread that the system refuses is only a helper less.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
        let (mut score, mut nodes) = work();
        for helper in helpers {
            let (theirs, more) =
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            score = score.or(theirs);
            nodes += more;
        }
        (score, solo.nodes + nodes)
    })
}

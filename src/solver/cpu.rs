//! The instruction sets for which the search is compiled. All give the same results.

use super::children::Children;
use super::geometry::Geometry;
use super::lanes::Lanes;
use super::near::{ShallowSearch, Turn};
use super::position::Position;
use super::search::{Search, Stopped};

/// Having a value of such a type shows that this CPU can run it.
pub trait Cpu: Copy {
    type Lanes: Lanes;

    /// [`Search::node`], compiled with these instructions.
    fn node<G: Geometry>(
        self,
        search: &mut Search<G>,
        stack: &mut [Children<G::Word>],
        position: &Position<G>,
        target: i32,
    ) -> Result<i32, Stopped>;

    /// [`ShallowSearch::succeeds`], likewise.
    fn succeeds<G: Geometry>(
        self,
        near: &mut ShallowSearch<G>,
        turn: Turn<G::Word>,
        plies: i32,
    ) -> bool;
}

#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    type Lanes = u64;

    #[inline(never)]
    fn node<G: Geometry>(
        self,
        search: &mut Search<G>,
        stack: &mut [Children<G::Word>],
        position: &Position<G>,
        target: i32,
    ) -> Result<i32, Stopped> {
        search.node(self, stack, position, target)
    }

    #[inline(never)]
    fn succeeds<G: Geometry>(
        self,
        near: &mut ShallowSearch<G>,
        turn: Turn<G::Word>,
        plies: i32,
    ) -> bool {
        near.succeeds(self, turn, plies)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(super::x86::HasAvx2),
}

impl Instructions {
    /// Of those that this CPU has.
    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = super::x86::HasAvx2::detect() {
            return Self::Avx2(cpu);
        }
        Self::Portable
    }
}

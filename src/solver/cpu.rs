//! The instruction sets for which the search is compiled. All give the same results.

use super::children::Children;
use super::geometry::Geometry;
use super::lanes::Lanes;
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
}

#[derive(Clone, Copy, Debug)]
pub enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(super::x86::HasAvx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(super::x86::HasAvx512),
}

impl Instructions {
    /// Those that this CPU has, the fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let vector = [
            super::x86::HasAvx512::detect().map(Self::Avx512),
            super::x86::HasAvx2::detect().map(Self::Avx2),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let vector: [Option<Self>; 0] = [];
        vector.into_iter().flatten().chain([Self::Portable])
    }
}

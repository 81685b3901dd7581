use super::cpu::Instructions;
use super::weights::Weights;

const DEFAULT_TABLE_BYTES: usize = 64 << 20;
const MAX_DEFAULT_THREADS: usize = 8;

/// How a [`Solver`](super::Solver) works. No option changes a result.
///
/// ```
/// use connect4::solver::{Options, Solver};
///
/// let solver = Solver::new(Options::default().threads(1).book(false).table_bytes(8 << 20));
/// assert_eq!(solver.nodes(), 0);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Options {
    pub(super) table_bytes: usize,
    /// 1 to [`Self::MAX_THREADS`].
    pub(super) threads: usize,
    pub(super) book: bool,
    /// Always ones that this CPU has.
    pub(super) instructions: Instructions,
    pub(super) weights: Option<Weights>,
}

impl Default for Options {
    /// A table of 64 MB, a thread for each core up to 8, the book, and vector instructions.
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            table_bytes: DEFAULT_TABLE_BYTES,
            threads: cores.min(MAX_DEFAULT_THREADS),
            book: true,
            instructions: Instructions::fastest(),
            weights: None,
        }
    }
}

impl Options {
    /// The most threads that a solver uses.
    pub const MAX_THREADS: usize = 256;

    /// The size of the table, rounded down to a power of two, and at least 128 KB. A board whose
    /// columns times (rows + 1) exceed 56 takes at least 4 MB. No more than 4 MB are taken until a
    /// position with over 34 empty squares needs a search. In PopOut, each player's attacks take half.
    /// Each thread has another 512 KB of its own.
    pub fn table_bytes(self, table_bytes: usize) -> Self {
        Self { table_bytes, ..self }
    }

    /// The number of threads, brought within 1 to [`Self::MAX_THREADS`].
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, Self::MAX_THREADS), ..self }
    }

    /// Whether to consult the opening book.
    pub fn book(self, book: bool) -> Self {
        Self { book, ..self }
    }

    /// Whether to use the vector instructions that the CPU has, or only the portable path.
    pub fn vectors(self, vectors: bool) -> Self {
        let instructions = if vectors { Instructions::fastest() } else { Instructions::Portable };
        Self { instructions, ..self }
    }

    /// Other weights for move ordering, on every board.
    #[doc(hidden)]
    pub fn weights(self, weights: Weights) -> Self {
        Self { weights: Some(weights), ..self }
    }
}

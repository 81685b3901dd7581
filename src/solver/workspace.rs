//! What a solver keeps between searches under one set of rules, and which compiled search it takes.

use super::book::Book;
use super::bounds::Bounds;
use super::geometry::{ANY_LENGTH, AnySize, Classic, Geometry, Layout};
use super::local_table::LocalTable;
use super::pop_out::Attacks;
use super::position::Position;
use super::search::{Context, Stopped};
use super::table::{Memory, Table};
use super::weights::{StageWeights, Weights};
use super::wide_table::WideTable;
use super::word::{Pair, Word};
use super::{Cancel, Options, Progress, SolveError, team};
use crate::rules::{ByColour, Game, Rules};

/// Positions with so few empty squares take no longer with a table this small, and a large one
/// costs more to get from the system than most of them take.
const SMALL_EMPTY: usize = 34;
const SMALL_TABLE_BYTES: usize = 4 << 20;

/// One search to be made.
pub struct Question<'a> {
    /// It must not be over.
    pub game: &'a Game,
    pub options: &'a Options,
    pub cancel: &'a Cancel,
    pub progress: &'a Progress,
    /// How many nodes it may take.
    pub budget: u64,
}

impl Question<'_> {
    pub fn why_stopped(&self) -> SolveError {
        if self.cancel.is_cancelled() { SolveError::Cancelled } else { SolveError::NodeLimit }
    }
}

#[derive(Debug)]
pub struct Workspace {
    pub rules: Rules,
    tools: Tools,
    pub table: Option<Table>,
    wide_table: Option<WideTable>,
    /// In PopOut, these take the place of the tables.
    pub attacks: ByColour<Attacks>,
}

/// The parts of a workspace that a search needs, and that have the same type on every board.
#[derive(Debug)]
struct Tools {
    schedule: StageWeights,
    /// The calling thread's. Its helpers make their own.
    local_table: LocalTable,
}

impl Workspace {
    pub fn new(rules: Rules, options: &Options) -> Self {
        let weights = options.weights.unwrap_or(Weights::tuned_for(rules));
        let schedule = weights.schedule(rules.columns() * rules.rows());
        let tools = Tools { schedule, local_table: LocalTable::new() };
        Self { rules, tools, table: None, wide_table: None, attacks: ByColour::default() }
    }

    pub fn clear(&mut self) {
        if let Some(table) = &mut self.table {
            table.pages().clear();
        }
        if let Some(table) = &mut self.wide_table {
            Memory::<u64>::pages(table).clear();
        }
        self.tools.local_table.clear();
        self.attacks = ByColour::default();
    }

    /// The score, clamped to the window.
    pub fn answer(&mut self, question: &Question, window: Bounds) -> Result<i32, SolveError> {
        let Self { rules, tools, table, wide_table, .. } = self;
        if *rules == Rules::CLASSIC {
            let book = if question.options.book { Book::embedded() } else { None };
            return answer(Classic, table, tools, book, question, window);
        }
        match (rules.columns() * (rules.rows() + 1), rules.connect()) {
            (..=Table::KEY_BITS, 4) => any_size::<u64, _, 4>(table, tools, question, window),
            (..=Table::KEY_BITS, _) => {
                any_size::<u64, _, ANY_LENGTH>(table, tools, question, window)
            }
            (..=64, 4) => any_size::<u64, _, 4>(wide_table, tools, question, window),
            (..=64, 5) => any_size::<u64, _, 5>(wide_table, tools, question, window),
            (_, 4) => any_size::<Pair, _, 4>(wide_table, tools, question, window),
            (_, _) => any_size::<Pair, _, ANY_LENGTH>(wide_table, tools, question, window),
        }
    }
}

fn any_size<W: Word, T: Memory<W>, const CONNECT: u32>(
    table: &mut Option<T>,
    tools: &mut Tools,
    question: &Question,
    window: Bounds,
) -> Result<i32, SolveError> {
    let layout = Layout::new(question.game.rules());
    answer(AnySize::<W, T, CONNECT>::new(&layout), table, tools, None, question, window)
}

fn answer<G: Geometry>(
    geometry: G,
    table: &mut Option<G::Table>,
    tools: &mut Tools,
    book: Option<Book>,
    question: &Question,
    window: Bounds,
) -> Result<i32, SolveError> {
    let &Question { game, options, cancel, progress, budget } = question;
    let position = Position::replay(geometry, game);
    let mut known = position.bounds(geometry);
    if let Some(book) = book
        && position.discs <= Book::MAX_DISCS
    {
        known = known.and(book.get(geometry.key(&position).to_bits() as u64));
    }
    let [lower, upper] = [known.lower, known.upper].map(|n| n.clamp(window.lower, window.upper));
    if lower == upper {
        return Ok(lower);
    }

    let mut bytes = options.table_bytes;
    if game.board().empty().len() <= SMALL_EMPTY {
        bytes = bytes.min(SMALL_TABLE_BYTES);
    }
    // A table gives way to one that is at least twice as large.
    if let Some(old) = table
        && size_of_val(&**old.pages()) <= bytes / 2
    {
        *table = None;
    }
    let table = match table {
        Some(table) => table,
        none => none.insert(Memory::new(bytes).map_err(SolveError::OutOfMemory)?),
    };
    table.pages().grow_older();
    let Tools { schedule, local_table } = tools;
    let instructions = options.instructions;
    let context = Context { geometry, table, book, schedule, instructions, cancel, progress };
    team::solve(context, local_table, options.threads, budget, &position, Bounds { lower, upper })
        .map_err(|Stopped| question.why_stopped())
}

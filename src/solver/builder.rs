//! Computes the opening book.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::book::{self, Book};
use super::bounds::Bounds;
use super::geometry::Classic;
use super::local_table::LocalTable;
use super::position::Position;
use super::search::{Context, Search};
use super::table::{MAX_WORK, Memory, Table, TableEntry};
use super::{Cancel, Options, Progress, Weights, checkpoint};
use crate::rules::{COLUMNS, Disc, Game, ROWS, Rules};
use crate::support::atomic;

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(120);
/// Entries of the shared table that cost at least 2^12 nodes survive an interruption, and may
/// enter the book.
const MIN_KEPT_WORK: u32 = 12;
/// With one disc more, the positions would exceed [`Book::CAPACITY`].
const MAX_SOLVED_DISCS: u8 = 9;

/// The exact scores of the positions that are solved, by their keys.
type Scores = HashMap<u64, i32>;

/// Computes an opening book: about an hour of CPU time, whose result is saved every two minutes.
///
/// ```no_run
/// use connect4::solver::{BookBuilder, Cancel, Options};
///
/// let builder = BookBuilder::new("book.checkpoint", 8, Options::default().table_bytes(8 << 30));
/// builder.build("book.bin", &Cancel::new(), |done, total| eprintln!("{done} of {total}"))?;
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct BookBuilder {
    checkpoint: PathBuf,
    root: Game,
    discs: i32,
    options: Options,
}

impl BookBuilder {
    /// A builder for every position with up to `discs` discs (at most 9 fit), which resumes from
    /// the checkpoint if that file exists. It never consults the embedded book.
    pub fn new(checkpoint: impl Into<PathBuf>, discs: u8, options: Options) -> Self {
        let discs = discs.min(MAX_SOLVED_DISCS).into();
        Self { checkpoint: checkpoint.into(), root: Game::new(Disc::Red), discs, options }
    }

    /// Solves the positions, reporting how many are done of how many, and writes the book.
    ///
    /// When cancelled it saves its progress and fails with [`io::ErrorKind::Interrupted`].
    pub fn build(
        &self,
        output: impl Into<PathBuf>,
        cancel: &Cancel,
        mut progress: impl FnMut(usize, usize),
    ) -> io::Result<()> {
        let table = Table::new(self.options.table_bytes)?;
        let mut scores = self.resume(&table)?;
        // Fails now, not an hour later, if there is nowhere to write.
        self.save(&scores, &table)?;

        let mut pending = Vec::new();
        self.collect(Position::of(&self.root), &mut HashSet::new(), &mut pending);
        let total = pending.len();
        pending.retain(|position| !scores.contains_key(&position.key()));
        let mut done = total - pending.len();
        progress(done, total);

        let weights = self.options.weights.unwrap_or(Weights::tuned_for(Rules::CLASSIC));
        let context = Context {
            geometry: Classic,
            table: &table,
            book: None,
            schedule: &weights.schedule(ROWS * COLUMNS),
            instructions: self.options.instructions,
            cancel,
            progress: &Progress::default(),
        };
        let next = AtomicUsize::new(0);
        thread::scope(|scope| {
            let (sender, solved) = mpsc::channel();
            for _ in 0..self.options.threads {
                let sender = sender.clone();
                let pending = &pending;
                let next = &next;
                thread::Builder::new().spawn_scoped(scope, move || {
                    let mut local_table = LocalTable::new();
                    let mut search = Search::new(context, &mut local_table, None, u64::MAX);
                    while let Some(position) = pending.get(next.fetch_add(1, Relaxed)) {
                        let Ok(score) = search.solve(position, position.bounds(Classic)) else {
                            break;
                        };
                        if sender.send((position.key(), score)).is_err() {
                            break;
                        }
                    }
                })?;
            }
            drop(sender);
            let mut saved_at = Instant::now();
            for (key, score) in solved {
                scores.insert(key, score);
                done += 1;
                progress(done, total);
                if saved_at.elapsed() >= CHECKPOINT_INTERVAL {
                    self.save(&scores, &table)?;
                    saved_at = Instant::now();
                }
            }
            self.save(&scores, &table)
        })?;
        if done < total {
            return Err(io::ErrorKind::Interrupted.into());
        }

        let bytes = book_bytes(&scores, &table);
        atomic::replace(&output.into(), |file| file.write_all(&bytes))
    }

    /// Fills the table from the checkpoint, and returns the scores among its entries.
    fn resume(&self, table: &Table) -> io::Result<Scores> {
        let mut scores = Scores::new();
        for entry in checkpoint::read(&self.checkpoint)? {
            table.put(entry);
            if entry.work == MAX_WORK
                && let Some(score) = entry.bounds.exact()
            {
                scores.insert(entry.key, score);
            }
        }
        Ok(scores)
    }

    fn save(&self, scores: &Scores, table: &Table) -> io::Result<()> {
        checkpoint::write(&self.checkpoint, results(scores, table))
    }

    /// Lists each position after its successors. Neighbours in this order share most of their
    /// work, and a position whose successors are in the table costs next to nothing.
    fn collect(&self, position: Position, seen: &mut HashSet<u64>, list: &mut Vec<Position>) {
        if position.discs <= self.discs && seen.insert(position.key()) {
            for successor in position.successors() {
                self.collect(successor, seen, list);
            }
            list.push(position);
        }
    }
}

/// A book of as many results as fit, the costliest first.
fn book_bytes(scores: &Scores, table: &Table) -> Vec<u8> {
    let mut entries: Vec<_> = results(scores, table)
        .filter(|entry| book::discs_in(entry.key) <= Book::MAX_DISCS)
        .collect();
    entries
        .sort_unstable_by_key(|entry| (Reverse(entry.work), book::discs_in(entry.key), entry.key));
    // Two threads may have stored one position side by side.
    let mut seen = HashSet::new();
    entries.retain(|entry| seen.insert(entry.key));
    entries.truncate(Book::CAPACITY);
    Book::write(entries.iter().map(|entry| (entry.key, entry.bounds)))
}

/// The scores, marked by the greatest work, and then the table's other costly entries.
fn results(scores: &Scores, table: &Table) -> impl Iterator<Item = TableEntry> {
    let exact = |(&key, &score)| TableEntry { key, bounds: Bounds::exactly(score), work: MAX_WORK };
    let costly = table.entries(MIN_KEPT_WORK).filter(|entry| !scores.contains_key(&entry.key));
    scores.iter().map(exact).chain(costly)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::Solver;

    #[test]
    fn an_interrupted_build_resumes_and_agrees_with_the_solver() {
        let folder = tempfile::tempdir().unwrap();
        let output = folder.path().join("book");
        let root = crate::notation::parse_moves("444444333333", Disc::Red).unwrap();
        let options = Options::default().book(false).threads(1);
        let builder = BookBuilder {
            checkpoint: folder.path().join("saved"),
            root: root.clone(),
            discs: 14,
            options,
        };

        let cancel = Cancel::new();
        let stop_early = |done, _| {
            if done == 3 {
                cancel.cancel()
            }
        };
        let error = builder.build(&output, &cancel, stop_early).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::Interrupted);
        assert!(!output.exists());

        let mut reports = Vec::new();
        builder.build(&output, &Cancel::new(), |done, _| reports.push(done)).unwrap();
        assert!(reports[0] >= 3);

        let bytes = std::fs::read(output).unwrap();
        let mut solver = Solver::new(options);
        for column in root.legal_moves() {
            let mut game = root.clone();
            game.play(column).unwrap();
            let score = solver.score(&game, &Cancel::new()).unwrap().points();
            let entry = Book::read(&bytes).unwrap().get(Position::of(&game).key());
            assert_eq!(entry.exact(), Some(score));
        }
    }

    #[test]
    fn another_file_is_not_taken_for_a_checkpoint_or_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("notes");
        std::fs::write(&path, "my notes").unwrap();
        let builder = BookBuilder::new(&path, 8, Options::default());
        let error =
            builder.build(folder.path().join("book"), &Cancel::new(), |_, _| ()).unwrap_err();
        assert!(error.to_string().contains("not a whole checkpoint"));
        assert_eq!(std::fs::read_to_string(path).unwrap(), "my notes");
    }
}

//! The store as the program uses it. Changes wait in a queue until one transaction has written them
//! all, and every read sees them meanwhile.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use jiff::civil::DateTime;
use rusqlite::{Connection, TransactionBehavior};

use super::database::{self, Database};
use super::locks::{self, Locks};
use super::migrations::OldFiles;
use super::problem::{DatabaseError, Result, at};
use super::tables::{RunningCopy, Tables};
use super::{Added, Change, Claim, FileError, Lines, Problem, Renaming};
use crate::model::{
    AllFindings, History, LocalChoices, Match, Name, Player, Practice, Session, SessionId,
    StyledPattern,
};
use crate::remote::{LinkSetup, SavedLink};
use connect4::rules::ByColour;

pub struct Store {
    location: Location,
    unwritten: Unwritten,
    locks: Locks,
    copy: RunningCopy,
    /// The latest of the other copies' renamings that has been handed out.
    renamings_told: i64,
    has_written: bool,
    /// Why the last write failed, while that still holds.
    failure: Option<FileError>,
    has_told_of_damaged_rows: bool,
    /// What the players have yet to be told.
    problems: Vec<Problem>,
}

enum Location {
    File(Database),
    /// It lasts as long as the run. `None` until it is first used.
    Memory(Option<Connection>),
}

#[derive(Default)]
struct Unwritten {
    old_files: Option<OldFiles>,
    /// Each with the time at which it was made.
    changes: Vec<(DateTime, Change)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    /// What is unwritten is tried out on a copy, and not written.
    Read,
    /// What is unwritten is written too.
    Write,
}

/// What a transaction is for. After a repair it is run again.
type Task<'a> = dyn FnMut(&mut Tables) -> Result<()> + 'a;

impl Unwritten {
    fn is_empty(&self) -> bool {
        self.old_files.is_none() && self.changes.is_empty()
    }

    fn apply(&self, tables: &mut Tables) -> Result<()> {
        if let Some(old_files) = &self.old_files {
            old_files.take_in(tables)?;
        }
        for (time, change) in &self.changes {
            tables.now = *time;
            tables.apply(change)?;
        }
        Ok(())
    }
}

impl Store {
    /// For a run that keeps nothing.
    pub fn in_memory() -> Self {
        Self::new(Location::Memory(None), Locks::new(None))
    }

    /// It takes in the files of release 1, and tells `show_progress` what share of that is done.
    pub fn open(folder: &Path, show_progress: impl Fn(f64) + Send + 'static) -> Self {
        let mut store = Self::new(Location::File(Database::new(folder)), Locks::new(Some(folder)));
        if OldFiles::are_in(folder) {
            let _lock = locks::for_upkeep(folder, "migration");
            let taken = store.read(|tables| tables.migrated_files());
            if let (Ok(taken), Location::File(_)) = (taken, &store.location) {
                let problems = &mut store.problems;
                store.unwritten.old_files =
                    OldFiles::read(folder, &taken, Box::new(show_progress), problems);
                store.flush();
            }
        }
        store
    }

    fn new(location: Location, locks: Locks) -> Self {
        Self {
            location,
            unwritten: Unwritten::default(),
            locks,
            copy: RunningCopy::new(),
            renamings_told: 0,
            has_written: false,
            failure: None,
            has_told_of_damaged_rows: false,
            problems: Vec::new(),
        }
    }

    pub fn take_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.problems)
    }

    /// They are written together or not at all, with the next [`Self::flush`].
    pub fn queue(&mut self, changes: Vec<Change>) {
        let now = local_time();
        for change in changes {
            self.unwritten.changes.pop_if(|(_, earlier)| change.supersedes(earlier));
            self.unwritten.changes.push((now, change));
        }
    }

    /// Writes all that is unwritten. A failure is a problem once, for as long as it lasts.
    pub fn flush(&mut self) {
        if self.unwritten.is_empty() {
            return;
        }
        if let Err(error) = self.write(&mut |_| Ok(()))
            && self.failure.replace(error.clone()).is_none()
        {
            self.problems.push(Problem::CannotSave(error));
        }
    }

    /// Tries once more, and renews the backup. Returns the problems that have yet to be told.
    pub fn close(mut self) -> Vec<Problem> {
        self.note_failure(false);
        self.flush();
        self.problems.retain(|problem| !matches!(problem, Problem::CannotSave(_)));
        // Old files that could not be taken in are still where they were.
        if let Some(error) = self.failure.take()
            && !self.unwritten.changes.is_empty()
        {
            self.problems.push(Problem::NotSaved(error));
        } else if self.has_written
            && let Location::File(database) = &mut self.location
            && let Err(error) = database.renew_backup()
        {
            let is_repaired =
                error.is_damage() && database.recover_from(&error, &mut self.problems);
            if !is_repaired {
                self.problems.push(Problem::CannotBackUp(at(&database.path())(error)));
            }
        }
        self.problems
    }

    /// All that the first screen needs, in one transaction.
    pub fn start(&mut self, resumes: bool) -> Result<(LocalChoices, Claim<Session>), FileError> {
        self.read(|tables| {
            let resumed = if resumes { tables.resume(None)? } else { Claim::default() };
            Ok((tables.choices()?, resumed))
        })
    }

    /// Holds the pair or the party that has this session, or else the one that a start resumes.
    pub fn resume(&mut self, session_id: Option<SessionId>) -> Result<Claim<Session>, FileError> {
        self.read(|tables| tables.resume(session_id))
    }

    /// Holds these two players' match, beside the one at the board.
    pub fn claim_match(&mut self, players: &ByColour<Player>) -> Result<Claim<Match>, FileError> {
        self.read(|tables| tables.claim_pair(players))
    }

    /// The remote matches that may be meant. It holds the first, in place of any other.
    pub fn claim_remote(&mut self, setup: &LinkSetup) -> Result<Claim<Vec<SavedLink>>, FileError> {
        if self.unwritten.is_empty() {
            self.locks.keep_only(None);
        }
        self.read(|tables| tables.claim_remote(setup))
    }

    /// Where the latest hosted match waited for its guest.
    pub fn last_listen(&mut self) -> Result<Option<SocketAddr>, FileError> {
        self.read(|tables| tables.last_listen())
    }

    pub fn findings(&mut self) -> Result<AllFindings, FileError> {
        self.read(|tables| tables.findings())
    }

    /// The match that each pair would return to. None of them is held.
    pub fn waiting(&mut self) -> Result<Vec<Match>, FileError> {
        self.read(|tables| tables.waiting())
    }

    pub fn history(&mut self) -> Result<History, FileError> {
        self.read(|tables| {
            Ok(History {
                records: tables.games()?,
                parties: tables.past_parties()?,
                lengths: tables.match_lengths()?,
                today: Some(jiff::ZonedDateTime::now().date()),
            })
        })
    }

    /// The oldest first.
    pub fn practice(&mut self) -> Result<Vec<Practice>, FileError> {
        self.read(|tables| tables.practice())
    }

    pub fn flags(&mut self) -> Result<Vec<(Name, StyledPattern)>, FileError> {
        self.read(|tables| tables.flags())
    }

    pub fn work(&mut self) -> Result<Option<StyledPattern>, FileError> {
        self.read(|tables| tables.work())
    }

    /// Those that other copies have made, each once. [`Change::HeardOfRenaming`] answers one.
    pub fn new_renamings(&mut self) -> Vec<Renaming> {
        let mut news = std::mem::take(&mut self.copy.unheard);
        news.retain(|renaming| renaming.id > self.renamings_told);
        if let Some(latest) = news.last() {
            self.renamings_told = latest.id;
        }
        news
    }

    /// Adds what is not there yet.
    pub fn import(&mut self, lines: &Lines) -> Result<Added, FileError> {
        let mut added = Added::default();
        self.write(&mut |tables| {
            added = tables.import(lines, true, &|_| {})?;
            Ok(())
        })?;
        Ok(added)
    }

    fn write(&mut self, work: &mut Task) -> Result<(), FileError> {
        let written = self.transact(Access::Write, work);
        self.note_failure(written.is_err());
        written?;
        self.has_written = true;
        self.failure = None;
        let Unwritten { old_files, changes } = std::mem::take(&mut self.unwritten);
        if let (Some(old_files), Location::File(_)) = (old_files, &self.location) {
            old_files.move_away();
        }
        let mut sessions = changes.iter().filter_map(|(_, change)| change.session_at_the_board());
        if let Some(latest) = sessions.next_back() {
            self.locks.keep_only(Some(latest));
        }
        Ok(())
    }

    /// With no database, and nothing unwritten, the answer is the default.
    fn read<T: Default>(
        &mut self,
        work: impl Fn(&mut Tables) -> Result<T>,
    ) -> Result<T, FileError> {
        self.flush();
        let mut answer = T::default();
        self.transact(Access::Read, &mut |tables| {
            answer = work(tables)?;
            Ok(())
        })?;
        Ok(answer)
    }

    fn transact(&mut self, access: Access, work: &mut Task) -> Result<(), FileError> {
        let mut result = self.attempt(access, work);
        if let Err(error) = &result
            && self.recover_from(error)
        {
            result = self.attempt(access, work);
        }
        result.map_err(|error| at(&self.path())(error))
    }

    /// Returns whether to try again.
    fn recover_from(&mut self, error: &DatabaseError) -> bool {
        let Location::File(database) = &mut self.location else { return false };
        if !matches!(error, DatabaseError::Newer) {
            return database.recover_from(error, &mut self.problems);
        }
        self.problems.push(Problem::NewerDatabase(database.path()));
        self.location = Location::Memory(None);
        self.locks = Locks::new(None);
        true
    }

    fn attempt(&mut self, access: Access, work: &mut Task) -> Result<()> {
        let is_only_reading = access == Access::Read && self.unwritten.is_empty();
        let mut opened;
        let connection = match &mut self.location {
            Location::Memory(None) if is_only_reading => None,
            Location::Memory(kept @ None) => Some(kept.insert(Connection::open_in_memory()?)),
            Location::Memory(kept) => kept.as_mut(),
            Location::File(database) => {
                opened = match access {
                    Access::Write => Some(database.open_or_create()?),
                    Access::Read if is_only_reading => database.open()?,
                    Access::Read => Some(database.scratch_copy()?),
                };
                opened.as_mut()
            }
        };
        let Some(connection) = connection else {
            self.copy.heard = 0;
            return Ok(());
        };
        let behavior = if is_only_reading {
            TransactionBehavior::Deferred
        } else {
            TransactionBehavior::Immediate
        };
        let transaction = connection.transaction_with_behavior(behavior)?;
        if !database::has_schema(&transaction)? {
            if is_only_reading {
                self.copy.heard = 0;
                return Ok(());
            }
            database::create_schema(&transaction)?;
        }

        let mut tables = Tables::begin(&transaction, &mut self.locks, &self.copy)?;
        self.unwritten.apply(&mut tables)?;
        work(&mut tables)?;
        let (copy, damaged_rows) = tables.finish()?;
        if access == Access::Write {
            transaction.commit()?;
        }
        if access == Access::Write || is_only_reading {
            self.copy = copy;
        }
        if damaged_rows > 0 && !self.has_told_of_damaged_rows {
            self.has_told_of_damaged_rows = true;
            self.problems.push(Problem::DamagedRows(damaged_rows));
        }
        Ok(())
    }

    fn note_failure(&mut self, has_failed: bool) {
        if let Location::File(database) = &mut self.location {
            database.has_failed = has_failed;
        }
    }

    fn path(&self) -> PathBuf {
        match &self.location {
            Location::File(database) => database.path(),
            Location::Memory(_) => ":memory:".into(),
        }
    }
}

/// To the second.
pub(super) fn local_time() -> DateTime {
    let now = jiff::ZonedDateTime::now().datetime();
    now.round(jiff::Unit::Second).unwrap_or(now)
}

#[cfg(test)]
impl Store {
    /// The same rows, as another run would find them.
    pub fn duplicate(&self) -> Self {
        let Location::Memory(kept) = &self.location else {
            panic!("open the folder again instead")
        };
        let copy = kept.as_ref().map(|kept| database::copy_into_memory(kept).unwrap());
        Self::new(Location::Memory(copy), Locks::new(None))
    }

    pub fn hurried(mut self) -> Self {
        if let Location::File(database) = &mut self.location {
            database.hurry();
        }
        self
    }

    pub fn has_written_all(&self) -> bool {
        self.unwritten.is_empty()
    }
}

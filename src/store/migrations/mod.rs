//! Takes in the files of release 1. One transaction adds them all and notes their digests, and only
//! then do they move, so a kill at any point loses nothing and doubles nothing.

mod files;
mod match_v1;
mod match_v2;
mod match_v3;

use std::hash::BuildHasher;
use std::path::Path;

use rustc_hash::FxBuildHasher;
use serde::Deserialize;
use serde_json::Value;

pub use files::OLD_FOLDER;

use super::lines::LineReader;
use super::locks::Lock;
use super::problem::{Result, Unusable};
use super::tables::{Tables, Writer};
use super::{Lines, Problem};
use crate::formats::damaged;
use crate::formats::work::SavedPattern;
use crate::model::remote::Side;
use crate::model::{Name, StyledPattern};
use crate::remote::SavedLink;
use files::{Kind, OldFile};
use match_v3::MatchFile;

/// Turns a document into that of the next version.
type Migration = fn(&str) -> serde_json::Result<String>;

const MATCH_MIGRATIONS: [Migration; 2] = [match_v1::migrate, match_v2::migrate];
/// Of the time that a long history takes. The rest goes to writing it.
const SHARE_OF_READING: f64 = 0.25;

/// All that they hold.
pub struct OldFiles {
    /// Each with its digest, unless an earlier run has taken it in.
    files: Vec<(OldFile, Option<i64>)>,
    _locks: Vec<Lock>,
    history: Lines,
    puzzles: Lines,
    documents: Vec<Document>,
    show_progress: Box<dyn Fn(f64) + Send>,
}

enum Document {
    Match { file: Box<MatchFile>, is_first_copys: bool },
    Pattern(StyledPattern),
    Remote(Side, Box<SavedLink>),
}

/// `hosted.json` or `joined.json`.
#[derive(Deserialize)]
struct RemoteFile {
    link: SavedLink,
    #[serde(default)]
    unrecorded: Vec<Value>,
}

#[derive(Default)]
struct Reader {
    history: LineReader,
    puzzles: LineReader,
    documents: Vec<Document>,
}

impl OldFiles {
    pub fn are_in(folder: &Path) -> bool {
        !OldFile::all_in(folder).is_empty()
    }

    /// `taken` has the digests of those that need only be moved. `None` if there is nothing to do.
    pub fn read(
        folder: &Path,
        taken: &[i64],
        show_progress: Box<dyn Fn(f64) + Send>,
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        let mut reader = Reader::default();
        let mut files = Vec::new();
        let mut locks = Vec::new();
        let found = OldFile::all_in(folder);
        for file in &found {
            // While one runs, a later line of the history may still correct an earlier one.
            let Some(own_locks) = file.lock() else {
                problems.push(Problem::OldCopyRuns);
                return None;
            };
            locks.extend(own_locks);
        }
        for file in found {
            let bytes = match file.read() {
                Ok(bytes) => bytes,
                Err(error) => {
                    problems.push(Problem::OldFileUnusable(
                        file.name,
                        Unusable::Unreadable(error.to_string()),
                    ));
                    continue;
                }
            };
            let digest = FxBuildHasher.hash_one((&file.name, &bytes)).cast_signed();
            if taken.contains(&digest) {
                files.push((file, None));
                continue;
            }
            match reader.add(&file, &bytes, &|share| show_progress(share * SHARE_OF_READING)) {
                Ok(0) => {}
                Ok(count) => problems.push(Problem::OldLinesDamaged(file.name.clone(), count)),
                Err(why) => problems.push(Problem::OldFileUnusable(file.name.clone(), why)),
            }
            files.push((file, Some(digest)));
        }
        if files.is_empty() {
            return None;
        }
        let Reader { history, puzzles, mut documents } = reader;
        let history = history.finish(true);
        for (from, to) in &history.disused_names {
            for document in &mut documents {
                document.rename(from, to);
            }
        }
        let puzzles = puzzles.finish(true);
        Some(Self { files, _locks: locks, history, puzzles, documents, show_progress })
    }

    pub fn take_in(&self, tables: &mut Tables) -> Result<()> {
        let taken = tables.migrated_files()?;
        for (file, digest) in &self.files {
            match digest {
                // While this copy could not write, another has done it.
                Some(digest) if taken.contains(digest) => return Ok(()),
                Some(digest) => tables.note_migrated_file(*digest, &file.name)?,
                None => {}
            }
        }
        tables.now = super::queue::local_time();
        let games = &self.history.games;
        let count_game = |done: usize| {
            let share = done as f64 / games.len() as f64;
            (self.show_progress)(SHARE_OF_READING + share * (1.0 - SHARE_OF_READING));
        };
        tables.import(&self.history, false, &count_game)?;
        tables.import(&self.puzzles, false, &|_| {})?;
        for document in &self.documents {
            match document {
                Document::Match { file, is_first_copys } => {
                    file.take_in(tables, games, *is_first_copys)?
                }
                Document::Pattern(work) => tables.put_work(work)?,
                Document::Remote(side, saved) => {
                    tables.take_over_game(
                        &saved.remote.record(),
                        Writer::Remote(saved.session_id()),
                    )?;
                    tables.put_remote(*side, saved)?;
                }
            }
        }
        Ok(())
    }

    /// One that cannot be moved stays where it is, and is known by its digest.
    pub fn move_away(self) {
        for (file, _) in &self.files {
            let _ = file.move_away();
        }
    }
}

impl Document {
    /// Release 1 renamed a player in the history, and in one copy's file only. In a match with no
    /// game yet, the name may be a new person's.
    fn rename(&mut self, from: &Name, to: &Name) {
        match self {
            Self::Match { file, .. } => file.rename(from, to),
            Self::Remote(_, saved) if saved.remote.state().tally().games() > 0 => {
                saved.remote.rename(from, to);
            }
            Self::Remote(..) | Self::Pattern(_) => {}
        }
    }
}

impl Reader {
    /// Returns how many of its lines are damaged.
    fn add(
        &mut self,
        file: &OldFile,
        bytes: &[u8],
        show_progress: &dyn Fn(f64),
    ) -> Result<usize, Unusable> {
        match (file.kind, file.side()) {
            (Kind::History, _) => self.history.add_file(bytes, show_progress),
            (Kind::Puzzles, _) => self.puzzles.add_file(bytes, &|_| {}),
            (Kind::Match, _) => {
                let (document, version) = upgraded(bytes, &MATCH_MIGRATIONS)?;
                let mut saved: match_v3::Saved = serde_json::from_str(&document)?;
                let damaged_lines =
                    self.add_unrecorded(&std::mem::take(&mut saved.unrecorded), version);
                let is_first_copys = file.is_first_copys();
                self.documents.push(Document::Match {
                    file: Box::new(MatchFile::of(saved)?),
                    is_first_copys,
                });
                Ok(damaged_lines)
            }
            (_, Some(side)) => {
                let saved: RemoteFile = serde_json::from_str(&upgraded(bytes, &[])?.0)?;
                self.documents.push(Document::Remote(side, Box::new(saved.link)));
                // A remote match has no computer, so a name that reads like one is a person's.
                Ok(self.add_unrecorded(&saved.unrecorded, MATCH_MIGRATIONS.len() as u64 + 1))
            }
            (_, None) => {
                let saved: SavedPattern = serde_json::from_str(&upgraded(bytes, &[])?.0)?;
                self.documents.push(Document::Pattern(saved.into_model()?));
                Ok(0)
            }
        }
    }

    /// They follow the history's own lines. Returns how many are damaged.
    fn add_unrecorded(&mut self, lines: &[Value], version: u64) -> usize {
        self.history.version = Some(version);
        lines.iter().filter(|line| self.history.add_line(&line.to_string()).is_err()).count()
    }
}

/// The document as of its last version, and the version that it had.
fn upgraded(bytes: &[u8], migrations: &[Migration]) -> Result<(String, u64), Unusable> {
    let mut document = encoding_rs::UTF_8.decode(bytes).0.into_owned();
    let version = match serde_json::from_str::<Value>(&document)?["version"].as_u64() {
        None | Some(0) => return Err(damaged("it has no version").into()),
        Some(version) => version,
    };
    for migrate in migrations.get(version as usize - 1..).ok_or(Unusable::Newer(version))? {
        document = migrate(&document)?;
    }
    Ok((document, version))
}

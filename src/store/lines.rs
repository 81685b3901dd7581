//! Reads PGN, and JSON lines: what `export` prints, and the `history.jsonl` and `puzzles.jsonl` of release 1.

use crate::formats::pgn;
use connect4::notation::{Dialect, Reader};
use connect4::rules::Disc;
use rustc_hash::{FxHashMap, FxHashSet};

use super::problem::{Obstacle, Unusable};
use crate::formats::history_line::{HistoryLine, Names};
use crate::formats::practice_line::PracticeLine;
use crate::formats::{Damaged, damaged};
use crate::model::{Name, PackedRecord, PartyRecord, Player, Practice};

/// Enough to tell PGN from JSON.
const SNIFFED_BYTES: usize = 1024;
const LAST_VERSION: u64 = 3;
const FIRST_VERSION_WITH_COMPUTERS: u64 = 3;

/// Each in the file's order, and under the name that the file's last line leaves.
#[derive(Default)]
pub struct Lines {
    pub(super) games: Vec<PackedRecord>,
    pub(super) parties: Vec<PartyRecord>,
    pub(super) practice: Vec<Practice>,
    /// It was appended to as play went on, so the last line with an id is the one that counts.
    pub(super) is_journal: bool,
    /// Those that no line has after their renaming, each with the name that took its place.
    pub(super) disused_names: Vec<(Name, Name)>,
    /// Each with its number.
    pub bad_lines: Vec<(usize, Damaged)>,
}

enum Line {
    /// With the line's own id, which for a replayed game is not the record's.
    Game(u64, PackedRecord),
    Party(PartyRecord),
    Practice(Box<Practice>),
    /// It holds for the lines before it.
    Rename(Name, Name),
}

#[derive(Default)]
pub(super) struct LineReader {
    /// Of the header, if there has been one.
    pub version: Option<u64>,
    names: Names,
    lines: Vec<Line>,
    bad_lines: Vec<(usize, Damaged)>,
}

impl Lines {
    pub fn read(bytes: &[u8]) -> Result<Self, Unusable> {
        if encoding_rs::UTF_8
            .decode(&bytes[..bytes.len().min(SNIFFED_BYTES)])
            .0
            .trim_start()
            .starts_with('[')
        {
            return Ok(Self::read_pgn(bytes));
        }
        let mut reader = LineReader::default();
        reader.add_file(bytes, &|_| {})?;
        let has_header = reader.version.is_some();
        Ok(reader.finish(has_header))
    }

    fn read_pgn(bytes: &[u8]) -> Self {
        let mut all = Self::default();
        let mut used = FxHashSet::default();
        for entry in Reader::new(bytes, Dialect::default()) {
            let (line, reading) = match entry {
                Ok(entry) => (entry.line, entry.reading.map_err(damaged)),
                Err(error) => (0, Err(damaged(error))),
            };
            match reading.and_then(|it| {
                if it.tags.is_empty() {
                    Err(damaged("it is no game in PGN"))
                } else {
                    Ok((pgn::credited(&it)?, it))
                }
            }) {
                Ok((mut record, reading)) => {
                    // Another program's games may be alike in every tag.
                    while !reading.tags.contains_key("GameId") && !used.insert(record.id) {
                        record.id.0 += 1;
                    }
                    all.games.push(record.packed());
                }
                Err(cause) => all.bad_lines.push((line, cause)),
            }
        }
        all
    }

    /// How many games, parties and tries it has.
    pub fn len(&self) -> usize {
        self.games.len() + self.parties.len() + self.practice.len()
    }
}

impl LineReader {
    /// Returns how many of its lines are bad. `show_progress` hears what share is done.
    pub fn add_file(
        &mut self,
        bytes: &[u8],
        show_progress: &dyn Fn(f64),
    ) -> Result<usize, Unusable> {
        let (text, _, has_stray_bytes) = encoding_rs::UTF_8.decode(bytes);
        let bad_before = self.bad_lines.len();
        let mut bytes_read = 0;
        for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
            bytes_read += line.len();
            show_progress(bytes_read as f64 / text.len() as f64);
            // Files that were joined bring their marks along, and DOS ends one with Ctrl-Z.
            let line =
                line.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\x1a'));
            if has_stray_bytes && line.contains(char::REPLACEMENT_CHARACTER) {
                self.bad_lines.push((number, damaged(Obstacle::NotUtf8)));
            } else if !line.is_empty()
                && let Err(cause) = self.add_line(line)
            {
                self.bad_lines.push((number, cause));
            }
            if let Some(version) = self.version
                && version > LAST_VERSION
            {
                return Err(Unusable::Newer(version));
            }
        }
        Ok(self.bad_lines.len() - bad_before)
    }

    pub fn add_line(&mut self, text: &str) -> Result<(), Damaged> {
        let mut line: HistoryLine = serde_json::from_str(text).map_err(without_place)?;
        if line.version.is_some() {
            self.version = line.version;
            return Ok(());
        }
        let read = if let Some([from, to]) = &line.rename {
            Line::Rename(self.names.get(from)?, self.names.get(to)?)
        } else if let Some(party) = line.party {
            Line::Party(PartyRecord { date: line.date, party: party.into_model()? })
        } else if line.solved.is_some() {
            let line: PracticeLine = serde_json::from_str(text).map_err(without_place)?;
            Line::Practice(Box::new(line.into_model()?))
        } else {
            if self.version.is_none_or(|version| version < FIRST_VERSION_WITH_COMPUTERS) {
                line.infer_computers();
            }
            Line::Game(line.id.unwrap_or_default(), line.into_game(&mut self.names)?.packed())
        };
        self.lines.push(read);
        Ok(())
    }

    pub fn finish(self, is_journal: bool) -> Lines {
        let mut all = Lines { is_journal, bad_lines: self.bad_lines, ..Lines::default() };
        let mut names = LatestNames::default();
        let mut seen = FxHashSet::default();
        for line in self.lines.into_iter().rev() {
            match line {
                Line::Rename(from, to) => {
                    if !names.by_identity.contains_key(from.identity()) {
                        all.disused_names.push((from.clone(), names.today(&to)));
                    }
                    names.rename(&from, &to);
                }
                Line::Game(id, _) if is_journal && !seen.insert(id) => {}
                Line::Game(_, mut record) => {
                    if let Some(players) = &mut record.players {
                        for colour in Disc::ALL {
                            players[colour] = names.of_player(&players[colour]);
                        }
                    }
                    all.games.push(record);
                }
                Line::Party(PartyRecord { date, party }) => {
                    let party = party.with_guests_as(|guest| names.of_player(guest));
                    all.parties.push(PartyRecord { date, party });
                }
                Line::Practice(mut practice) => {
                    *practice.player_mut() = names.today(practice.player());
                    all.practice.push(*practice);
                }
            }
        }
        all.games.reverse();
        all.parties.reverse();
        all.practice.reverse();
        all.disused_names.reverse();
        all
    }
}

/// The parser sees one line at a time, so its own count of lines would mislead.
fn without_place(error: serde_json::Error) -> Damaged {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
    if error.is_data() {
        damaged(cause)
    } else {
        damaged(format_args!("it is not one object of JSON ({cause})"))
    }
}

/// What people are called at the end of a file. It must see the lines from the last to the first.
#[derive(Default)]
struct LatestNames {
    by_identity: FxHashMap<String, Name>,
}

impl LatestNames {
    fn today(&mut self, name: &Name) -> Name {
        if let Some(known) = self.by_identity.get(name.identity()) {
            return known.clone();
        }
        self.by_identity.insert(name.identity().into(), name.clone());
        name.clone()
    }

    fn of_player(&mut self, player: &Player) -> Player {
        match player {
            Player::Person(name) => Player::Person(self.today(name)),
            Player::Computer(_) => player.clone(),
        }
    }

    fn rename(&mut self, from: &Name, to: &Name) {
        let today = self.today(to);
        self.by_identity.insert(from.identity().into(), today);
    }
}

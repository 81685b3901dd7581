//! The games. Each row is changed only by whoever wrote it, so nobody else can undo its result.

use connect4::rules::{ByColour, Disc, Outcome, Rules};
use rusqlite::types::Assign;
use rusqlite::{Row, ToSql, params};
use rustc_hash::FxHashMap;

use super::players::{PlayerId, Roster};
use super::{Tables, date, json_or_null, text};
use crate::formats::{self, Colour, damaged};
use crate::model::{
    Ending, FindingsKey, Forfeit, GameId, MatchId, MatchKey, Name, Notes, PackedGame, PackedRecord,
    Record, Round, SessionId,
};
use crate::store::problem::Result;

#[derive(Clone, Copy)]
pub enum Writer {
    Keyboard,
    Remote(SessionId),
}

impl ToSql for Writer {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        match self {
            Self::Keyboard => 0.to_sql(column),
            Self::Remote(session_id) => session_id.to_sql(column),
        }
    }
}

/// A game with all that its row needs besides.
pub(super) struct GameRow<'a> {
    pub record: &'a PackedRecord,
    pub players: Option<ByColour<PlayerId>>,
    pub writer: Option<Writer>,
    pub position: i64,
    pub is_imported: bool,
}

#[derive(Clone, Copy)]
pub(super) struct ResultRow {
    id: i64,
    is_sealed: bool,
}

impl Tables<'_> {
    /// As the latest game, in place of what this writer had of it.
    pub fn put_game(&mut self, record: &Record, writer: Writer) -> Result<()> {
        self.add_match_of(record)?;
        let mut players = None;
        if let Some(ByColour { red, yellow }) = &record.players {
            players = Some(ByColour { red: self.enter(red)?, yellow: self.enter(yellow)? });
        }
        self.write_game(&GameRow {
            record: &PackedRecord { date: Some(self.now), ..record.packed() },
            players,
            writer: Some(writer),
            position: self.next_position("SELECT max(position) FROM games")?,
            is_imported: false,
        })
    }

    /// For the game at a board. Its result has come as an event, and stays as it was then.
    pub(super) fn follow_round(
        &mut self,
        round: &Round,
        record: &Record,
        writer: Writer,
    ) -> Result<()> {
        if round.is_under_way() {
            self.put_game(record, writer)?;
        } else if !round.is_over() {
            self.execute(
                "DELETE FROM games WHERE public_id = ?1 AND writer = ?2 AND ending IS NULL",
                params![record.id, writer],
            )?;
        }
        Ok(())
    }

    /// From now on nobody changes the games that this writer has written.
    pub fn seal_games(&self, writer: Writer) -> Result<()> {
        self.execute("UPDATE games SET writer = NULL WHERE writer = ?1", [writer])?;
        Ok(())
    }

    /// For a game that comes to the board, and may have a row already. Another result of it stays.
    pub fn take_over_game(&mut self, record: &Record, writer: Writer) -> Result<()> {
        let same_result =
            self.rows_with_result(&record.packed())?.into_iter().find(|row| row.is_sealed);
        let row = match same_result {
            Some(ResultRow { id, .. }) => Some(id),
            None => self.value(
                "SELECT id FROM games WHERE public_id = ?1 AND ending IS NULL AND writer IS NULL",
                [record.id],
            )?,
        };
        self.add_match_of(record)?;
        self.execute(
            "UPDATE OR IGNORE games SET writer = ?2, match_id = ?3, is_swapped = ?4 WHERE id = ?1",
            params![row, writer, record.in_match.map(|key| key.id), is_swapped(record)],
        )?;
        if record.ending.is_some() && same_result.is_none() {
            self.put_game(record, writer)?;
        }
        Ok(())
    }

    /// Those that have this very game, finished.
    pub(super) fn rows_with_result(&mut self, record: &PackedRecord) -> Result<Vec<ResultRow>> {
        self.rows(
            "SELECT id, writer IS NULL FROM games WHERE public_id = ?1 AND moves = ?2 AND ending = ?3 AND winner IS ?4",
            params![record.id, record.game.moves, record.ending.map(ending_word), winner(record)],
            |_, row| Ok(ResultRow { id: row.get(0)?, is_sealed: row.get(1)? }),
        )
    }

    fn add_match_of(&self, record: &Record) -> Result<()> {
        if let Some(key) = record.in_match {
            self.execute("INSERT OR IGNORE INTO matches (id) VALUES (?1)", [key.id])?;
        }
        Ok(())
    }

    pub(super) fn write_game(&self, row: &GameRow) -> Result<()> {
        let record = row.record;
        let has_times = !record.move_times_ms.is_empty();
        self.execute(
            "INSERT INTO games (public_id, writer, is_imported, position, played_at, match_id, is_swapped, red, yellow,
                rules, first, moves, known_from, dealt, ending, winner, red_hints, yellow_hints, move_times_ms,
                is_scored, wins_match)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20, ?21)
             ON CONFLICT DO UPDATE SET was_reopened = was_reopened OR (ending IS NOT NULL AND ?15 IS NULL),
                (position, played_at, match_id, is_swapped, red, yellow,
                rules, first, moves, known_from, dealt, ending, winner, red_hints, yellow_hints, move_times_ms,
                is_scored, wins_match)
                = (?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20, ?21)",
            params![
                record.id,
                row.writer,
                row.is_imported,
                row.position,
                record.date.map(|date| date.to_string()),
                record.in_match.map(|key| key.id),
                is_swapped(record),
                row.players.map(|ids| ids.red),
                row.players.map(|ids| ids.yellow),
                formats::rules_field(record.game.rules),
                Colour::from(record.game.first),
                record.game.moves,
                record.origin.known_from() as i64,
                formats::dealt_field(record.origin),
                record.ending.map(ending_word),
                winner(record),
                record.hints.red,
                record.hints.yellow,
                if has_times { Some(formats::json(&record.move_times_ms)) } else { None },
                record.scored,
                record.wins_match,
            ],
        )?;
        if let Some(notes) = &record.notes {
            self.put_notes(&record.findings_key(), notes)?;
        }
        Ok(())
    }

    pub fn put_notes(&self, (id, moves): &FindingsKey, notes: &Notes) -> Result<()> {
        let [red, yellow] =
            notes.labels.as_ref().map(|label| label.as_ref().map(Name::as_str)).into_array();
        self.execute(
        "UPDATE games SET (is_starred, title, red_label, yellow_label) = (?3, ?4, ?5, ?6) WHERE public_id = ?1 AND moves = ?2",
        params![id, moves, notes.is_starred, notes.title, red, yellow],
    )?;
        Ok(())
    }

    pub fn match_lengths(&mut self) -> Result<FxHashMap<MatchId, u8>> {
        let sql = "SELECT id, best_of FROM matches WHERE best_of IS NOT NULL";
        Ok(self.rows(sql, [], |_, row| Ok((row.get(0)?, row.get(1)?)))?.into_iter().collect())
    }

    /// Each once, and the newest first.
    pub fn games(&mut self) -> Result<Vec<PackedRecord>> {
        let roster = self.roster()?;
        let rows = self.rows(
            "SELECT public_id, played_at, match_id, is_swapped, red, yellow, rules, first, moves, known_from, dealt,
                ending, winner, red_hints, yellow_hints, move_times_ms, is_scored, wins_match,
                is_starred, title, red_label, yellow_label FROM games ORDER BY position, id",
            [],
            |_, row| read_game(row, &roster),
        )?;
        let mut records = without_doubles(rows);
        records.reverse();
        Ok(records)
    }
}

fn read_game(row: &Row, roster: &Roster) -> Result<PackedRecord> {
    let first: Colour = row.get(7)?;
    let rules = match text(row, 6)? {
        None => Rules::CLASSIC,
        written => formats::game(written, first, "")?.rules(),
    };
    let mut players = None;
    if let (Some(red), Some(yellow)) = (row.get(4)?, row.get(5)?) {
        players = Some(ByColour { red: roster.get(red)?, yellow: roster.get(yellow)? });
    }
    let is_swapped = row.get(3)?;
    let labels = [text(row, 20)?, text(row, 21)?].map(|label| label.and_then(|it| it.parse().ok()));
    let notes = Notes {
        is_starred: row.get(18)?,
        title: text(row, 19)?.map(String::from),
        labels: labels.into(),
    };
    Ok(Record {
        id: row.get(0)?,
        date: date(row, 1)?,
        players,
        in_match: row.get::<_, Option<_>>(2)?.map(|id| MatchKey { id, is_swapped }),
        origin: formats::origin(row.get::<_, u32>(9)? as usize, row.get(10)?),
        ending: ending(text(row, 11)?, row.get::<_, Option<Colour>>(12)?.map(Disc::from))?,
        game: PackedGame {
            rules,
            first: first.into(),
            moves: text(row, 8)?.unwrap_or_default().into(),
        },
        hints: ByColour { red: row.get(13)?, yellow: row.get(14)? },
        move_times_ms: json_or_null(row, 15)?.unwrap_or_default(),
        scored: row.get(16)?,
        wins_match: row.get(17)?,
        notes: notes.boxed(),
    })
}

/// Both sides of a remote match may be in one folder, and a game may be imported before it ends and
/// again after. Of the rows of one game, each different result stays, or else the longest.
fn without_doubles(mut records: Vec<PackedRecord>) -> Vec<PackedRecord> {
    let mut first_places = FxHashMap::with_capacity_and_hasher(records.len(), Default::default());
    let mut places_of_doubled: FxHashMap<GameId, Vec<usize>> = FxHashMap::default();
    for (place, record) in records.iter().enumerate() {
        let first = *first_places.entry(record.id).or_insert(place);
        if first != place {
            places_of_doubled.entry(record.id).or_insert(vec![first]).push(place);
        }
    }
    let mut is_double = vec![false; records.len()];
    for places in places_of_doubled.values() {
        // From the last, so that of two equal rows the first stays.
        for &place in places.iter().rev() {
            let covers_it = |&other: &usize| {
                other != place && !is_double[other] && covers(&records[other], &records[place])
            };
            is_double[place] = places.iter().any(covers_it);
        }
    }
    let mut is_double = is_double.into_iter();
    records.retain(|_| is_double.next() == Some(false));
    records
}

/// Whether one row of a game leaves nothing for the other to say.
fn covers(one: &PackedRecord, other: &PackedRecord) -> bool {
    if other.ending.is_some() {
        one.ending == other.ending && one.game == other.game
    } else {
        one.ending.is_some() || one.game.moves.len() >= other.game.moves.len()
    }
}

fn ending(word: Option<&str>, winner: Option<Disc>) -> Result<Option<Ending>> {
    Ok(Some(match (word, winner) {
        (None, None) => return Ok(None),
        (Some("line"), Some(winner)) => Ending::Board(Outcome::Win(winner)),
        (Some("draw"), None) => Ending::Board(Outcome::Draw),
        (Some("time"), Some(winner)) => {
            Ending::Forfeit { loser: winner.other(), by: Forfeit::Time }
        }
        (Some("resignation"), Some(winner)) => {
            Ending::Forfeit { loser: winner.other(), by: Forfeit::Resignation }
        }
        _ => return Err(damaged("its ending and its winner do not fit").into()),
    }))
}

fn ending_word(ending: Ending) -> &'static str {
    match ending {
        Ending::Board(Outcome::Win(_)) => "line",
        Ending::Board(Outcome::Draw) => "draw",
        Ending::Forfeit { by: Forfeit::Time, .. } => "time",
        Ending::Forfeit { by: Forfeit::Resignation, .. } => "resignation",
    }
}

fn winner(record: &PackedRecord) -> Option<Colour> {
    record.ending?.winner().map(Colour::from)
}

fn is_swapped<G>(record: &Record<G>) -> bool {
    record.in_match.is_some_and(|key| key.is_swapped)
}

//! A line of `export`, or of the `history.jsonl` of release 1.

use std::borrow::Cow;

use connect4::rules::{ByColour, Disc};
use jiff::civil::DateTime;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::party::SavedParty;
use super::{Colour, Damaged, damaged, is_default, level_named, required, word};
use crate::model::{
    Ending, Forfeit, GameId, Name, Notes, PackedRecord, PartyRecord, Player, Record,
};

/// The level in each of Red's and Yellow's seats, or `None` for a person.
type Computers = [Option<String>; 2];

/// A game, or else a header, a party or a renaming. It is one flat struct because serde reads those
/// fastest.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HistoryLine<'a> {
    #[serde(skip_serializing)]
    pub version: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub id: Option<u64>,
    /// The id of the game, where an earlier line with another result has taken that.
    #[serde(skip_serializing_if = "is_default")]
    pub replays: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub date: Option<DateTime>,
    #[serde(borrow, skip_serializing_if = "is_default")]
    red: Cow<'a, str>,
    #[serde(borrow, skip_serializing_if = "is_default")]
    yellow: Cow<'a, str>,
    #[serde(skip_serializing_if = "is_default")]
    computers: Option<Computers>,
    #[serde(skip_serializing_if = "is_default")]
    first: Option<Colour>,
    #[serde(skip_serializing_if = "is_default")]
    moves: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    rules: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    known_from: usize,
    #[serde(skip_serializing_if = "is_default")]
    dealt: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    resigned: Option<Colour>,
    /// In the lines that version 1 could read.
    #[serde(skip_serializing_if = "is_default")]
    out_of_time: Option<bool>,
    /// Stands for it in the others.
    #[serde(skip_serializing_if = "is_default")]
    lost_on_time: bool,
    #[serde(skip_serializing_if = "is_default")]
    hints: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    scored: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    wins_match: bool,
    #[serde(skip_serializing_if = "is_default")]
    move_times_ms: Box<[u32]>,
    #[serde(skip_serializing_if = "is_default")]
    starred: bool,
    #[serde(skip_serializing_if = "is_default")]
    title: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub party: Option<SavedParty>,
    #[serde(skip_serializing)]
    pub rename: Option<[String; 2]>,
    /// Only a line of practice has it.
    #[serde(skip_serializing)]
    pub solved: Option<bool>,
}

/// Each name is checked once, however many games it is in.
#[derive(Default)]
pub struct Names(FxHashMap<String, Name>);

impl Names {
    pub fn get(&mut self, written: &str) -> Result<Name, Damaged> {
        if let Some(known) = self.0.get(written) {
            return Ok(known.clone());
        }
        let name: Name = written.parse().map_err(damaged)?;
        self.0.insert(written.into(), name.clone());
        Ok(name)
    }

    fn player(&mut self, name: &str, level: Option<&str>) -> Result<Player, Damaged> {
        match level {
            Some(level) => word(level, "level").map(Player::Computer),
            None => self.get(name).map(Player::Person),
        }
    }
}

impl HistoryLine<'_> {
    pub fn of_party(PartyRecord { date, party }: &PartyRecord) -> Self {
        Self { date: *date, party: Some(SavedParty::of(party)), ..Self::default() }
    }

    pub fn of_game(record: &PackedRecord) -> Self {
        let name = |colour| match record.player(colour) {
            Some(Player::Person(name)) => name.to_string(),
            Some(Player::Computer(level)) => level.player_name().into(),
            None => record.names()[colour].into(),
        };
        let level = |colour| match record.player(colour)? {
            Player::Person(_) => None,
            Player::Computer(level) => Some(level.to_string()),
        };
        let mut line = Self {
            id: Some(record.id.0),
            date: record.date,
            red: name(Disc::Red).into(),
            yellow: name(Disc::Yellow).into(),
            first: Some(record.game.first.into()),
            moves: Some(record.game.moves.to_string()),
            rules: super::rules_field(record.game.rules),
            known_from: record.origin.known_from(),
            dealt: super::dealt_field(record.origin),
            hints: Some(record.hints.into_array()),
            scored: Some(record.scored),
            wins_match: record.wins_match,
            move_times_ms: record.move_times_ms.clone(),
            starred: record.notes().is_starred,
            title: record.notes().title,
            ..Self::default()
        };
        // It is spelled out for a person with the computer's name too.
        let computers = Disc::ALL.map(level);
        if !is_default(&computers) || !is_default(&line.computers_by_name()) {
            line.computers = Some(computers);
        }
        if let Some(Ending::Forfeit { loser, by: Forfeit::Resignation }) = record.ending {
            line.resigned = Some(loser.into());
        }
        let is_out_of_time =
            matches!(record.ending, Some(Ending::Forfeit { by: Forfeit::Time, .. }));
        if line.rules.is_none() && line.resigned.is_none() && line.known_from == 0 {
            line.out_of_time = Some(is_out_of_time);
        } else {
            line.lost_on_time = is_out_of_time;
        }
        line
    }

    /// For a line from before version 3.
    pub fn infer_computers(&mut self) {
        if self.computers.is_none() {
            self.computers = Some(self.computers_by_name());
        }
    }

    fn computers_by_name(&self) -> Computers {
        [&self.red, &self.yellow].map(|name| level_named(name).map(|level| level.to_string()))
    }

    pub fn into_game(self, names: &mut Names) -> Result<Record, Damaged> {
        let moves = required(self.moves, "moves")?;
        let game = super::game(self.rules.as_deref(), required(self.first, "first")?, &moves)?;
        let is_out_of_time = self.lost_on_time || self.out_of_time == Some(true);
        let scored = required(self.scored, "scored")?;
        let [red_level, yellow_level] = self.computers.unwrap_or_default();
        let players = ByColour {
            red: names.player(&self.red, red_level.as_deref())?,
            yellow: names.player(&self.yellow, yellow_level.as_deref())?,
        };
        // Between two people, only a game that came already finished is not scored.
        let is_theirs = scored || players.red.is_computer() || players.yellow.is_computer();
        let mut notes = Notes {
            is_starred: self.starred,
            title: self.title.as_deref().map(super::title).transpose()?,
            ..Notes::default()
        };
        if !is_theirs {
            notes.labels =
                players.as_ref().map(|player| player.person().cloned().filter(Name::is_chosen));
        }
        Ok(Record {
            notes: notes.boxed(),
            id: GameId(required(self.replays.or(self.id), "id")?),
            date: self.date,
            players: if is_theirs { Some(players) } else { None },
            in_match: None,
            origin: super::origin(self.known_from, self.dealt).within(game.moves().len()),
            ending: Ending::of(&game, self.resigned.map(Colour::into), is_out_of_time),
            game,
            hints: required(self.hints, "hints")?.into(),
            move_times_ms: self.move_times_ms,
            scored,
            wins_match: self.wins_match,
        })
    }
}

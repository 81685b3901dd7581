//! A line of `history.jsonl`.

use std::borrow::Cow;

use connect4::notation::variant::format_moves;
use connect4::rules::ByColour;
use jiff::civil::DateTime;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::party::SavedParty;
use super::{Colour, damaged, is_default, level_named};
use crate::model::{Ending, Event, Forfeit, GameId, Name, PartyRecord, Player, Record};
use crate::store::problem::Unusable;
use crate::store::versioned::Format;

/// Every line of version 1 is one of version 2, so that migration changes only the header.
pub const FORMAT: Format = Format(&[Ok, add_computers]);
const FIRST_VERSION_WITH_COMPUTERS: u64 = 3;

/// The level in each of Red's and Yellow's seats, or `None` for a person.
type Computers = [Option<String>; 2];

/// A game, or else a renaming or a party. It is one flat struct because serde reads those fastest.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Line<'a> {
    #[serde(skip_serializing_if = "is_default")]
    id: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    date: Option<DateTime>,
    #[serde(borrow, skip_serializing_if = "is_default")]
    red: Cow<'a, str>,
    #[serde(borrow, skip_serializing_if = "is_default")]
    yellow: Cow<'a, str>,
    #[serde(skip_serializing_if = "is_default")]
    computers: Computers,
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
    /// Version 1 needs it in every line. Since it is left out of those with a newer field, an
    /// older copy that is still running skips them instead of misreading them.
    #[serde(skip_serializing_if = "is_default")]
    out_of_time: Option<bool>,
    /// Stands for it in those lines.
    #[serde(skip_serializing_if = "is_default")]
    lost_on_time: bool,
    #[serde(skip_serializing_if = "is_default")]
    hints: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    scored: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    wins_match: bool,
    #[serde(skip_serializing_if = "is_default")]
    party: Option<SavedParty>,
    #[serde(skip_serializing_if = "is_default")]
    rename: Option<[String; 2]>,
}

/// Each name is checked once, however many games it is in.
#[derive(Default)]
pub struct Names(FxHashMap<String, Name>);

impl Names {
    fn get(&mut self, written: &str) -> Option<Name> {
        if let Some(known) = self.0.get(written) {
            return Some(known.clone());
        }
        let name: Name = written.parse().ok()?;
        self.0.insert(written.into(), name.clone());
        Some(name)
    }

    fn player(&mut self, name: &str, level: Option<&str>) -> Option<Player> {
        match level {
            Some(level) => level.parse().ok().map(Player::Computer),
            None => self.get(name).map(Player::Person),
        }
    }
}

/// `None` for a line that is damaged.
pub fn parse(line: &[u8], version: u64, names: &mut Names) -> Option<Event> {
    let mut line: Line = serde_json::from_slice(line).ok()?;
    if version < FIRST_VERSION_WITH_COMPUTERS {
        line.computers = line.computers_by_name();
    }
    line.into_event(names)
}

pub fn written(event: &Event) -> String {
    serde_json::to_string(&Line::of(event)).unwrap_or_default() + "\n"
}

pub(super) fn add_computers(mut line: Value) -> serde_json::Result<Value> {
    let computers = Line::deserialize(&line)?.computers_by_name();
    if let Some(fields) = line.as_object_mut()
        && !is_default(&computers)
    {
        fields.insert("computers".into(), serde_json::to_value(computers)?);
    }
    Ok(line)
}

impl Line<'_> {
    pub fn of(event: &Event) -> Line<'static> {
        match event {
            Event::Game(record) => Line::of_game(record),
            Event::Party(PartyRecord { date, party }) => {
                Line { date: *date, party: Some(SavedParty::of(party)), ..Line::default() }
            }
            Event::Rename { from, to } => {
                Line { rename: Some([from.to_string(), to.to_string()]), ..Line::default() }
            }
        }
    }

    fn of_game(record: &Record) -> Line<'static> {
        let name =
            |player: &Player| player.person().map_or(player.label(), Name::as_str).to_owned();
        let level = |player: &Player| match player {
            Player::Person(_) => None,
            Player::Computer(level) => Some(level.to_string()),
        };
        let mut line = Line {
            id: Some(record.id.0),
            date: record.date,
            red: name(&record.players.red).into(),
            yellow: name(&record.players.yellow).into(),
            computers: record.players.as_ref().map(level).into_array(),
            first: Some(record.game.first().into()),
            moves: Some(format_moves(&record.game)),
            rules: super::rules_field(&record.game),
            known_from: record.origin.known_from(),
            dealt: super::dealt_field(record.origin),
            hints: Some(record.hints.into_array()),
            scored: Some(record.scored),
            wins_match: record.wins_match,
            ..Line::default()
        };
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

    fn computers_by_name(&self) -> Computers {
        [&self.red, &self.yellow].map(|name| level_named(name).map(|level| level.to_string()))
    }

    /// `None` if a field is missing or wrong.
    pub fn into_event(self, names: &mut Names) -> Option<Event> {
        if let Some([from, to]) = &self.rename {
            return Some(Event::Rename { from: names.get(from)?, to: names.get(to)? });
        }
        if let Some(party) = self.party {
            return Some(Event::Party(PartyRecord { date: self.date, party: party.into_model()? }));
        }
        let game = super::game(self.rules.as_deref(), self.first?, &self.moves?).ok()?;
        let is_out_of_time = self.lost_on_time || self.out_of_time == Some(true);
        let [red_level, yellow_level] = self.computers;
        Some(Event::Game(Record {
            id: GameId(self.id?),
            date: self.date,
            players: ByColour {
                red: names.player(&self.red, red_level.as_deref())?,
                yellow: names.player(&self.yellow, yellow_level.as_deref())?,
            },
            origin: super::origin(self.known_from, self.dealt).within(game.moves().len()),
            ending: Ending::of(&game, self.resigned.map(Colour::into), is_out_of_time),
            game,
            hints: self.hints?.into(),
            scored: self.scored?,
            wins_match: self.wins_match,
        }))
    }
}

/// The lines that wait in a match's file, as that holds them.
pub fn values_of(events: &[Event]) -> Vec<Value> {
    events.iter().filter_map(|event| serde_json::to_value(Line::of(event)).ok()).collect()
}

pub fn events_of(lines: &[Value]) -> Result<Vec<Event>, Unusable> {
    let mut events = Vec::new();
    for line in lines {
        let event = Line::deserialize(line)?.into_event(&mut Names::default());
        events.push(event.ok_or_else(|| damaged("a line for the history is wrong"))?);
    }
    Ok(events)
}

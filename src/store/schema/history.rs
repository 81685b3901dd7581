//! A line of `history.jsonl`.

use std::borrow::Cow;

use connect4::notation::variant::format_moves;
use jiff::civil::DateTime;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Colour, is_default, text};
use crate::model::{Ending, Event, Forfeit, Name, Record};
use crate::store::versioned::Format;

/// Every line of version 1 is one of version 2, so that migration changes only the header.
pub const FORMAT: Format = Format(&[Ok]);

/// A game, or else a renaming. It is one flat struct because serde reads those fastest.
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
    rename: Option<[String; 2]>,
}

/// Each name is checked once, however many games it is in.
#[derive(Default)]
pub struct Names(FxHashMap<String, Name>);

impl Names {
    fn get(&mut self, written: &str) -> Result<Name, String> {
        if let Some(known) = self.0.get(written) {
            return Ok(known.clone());
        }
        Ok(self.0.entry(written.into()).or_insert(written.parse().map_err(text)?).clone())
    }
}

impl Line<'_> {
    pub fn of(event: &Event) -> Line<'static> {
        let record = match event {
            Event::Rename { from, to } => {
                return Line { rename: Some([from, to].map(text)), ..Line::default() };
            }
            Event::Game(record) => record,
        };
        let loser_by = |way| match record.ending {
            Some(Ending::Forfeit { loser, by }) if by == way => Some(Colour::from(loser)),
            _ => None,
        };
        let (known_from, dealt) = super::origin_fields(record.origin);
        let (rules, resigned) = (super::rules_text(&record.game), loser_by(Forfeit::Resignation));
        let is_version_1 = rules.is_none() && resigned.is_none() && known_from == 0;
        Line {
            id: Some(record.id),
            date: record.date,
            red: record.players[0].to_string().into(),
            yellow: record.players[1].to_string().into(),
            first: Some(record.game.first().into()),
            moves: Some(format_moves(&record.game)),
            rules,
            known_from,
            dealt,
            resigned,
            out_of_time: is_version_1.then_some(loser_by(Forfeit::Time).is_some()),
            lost_on_time: !is_version_1 && loser_by(Forfeit::Time).is_some(),
            hints: Some(record.hints),
            scored: Some(record.scored),
            rename: None,
        }
    }

    pub fn into_event(self, names: &mut Names) -> Result<Event, String> {
        if let Some([from, to]) = &self.rename {
            return Ok(Event::Rename { from: names.get(from)?, to: names.get(to)? });
        }
        let (Some(id), Some(first), Some(moves), Some(hints), Some(scored)) =
            (self.id, self.first, &self.moves, self.hints, self.scored)
        else {
            return Err("a game lacks a field".into());
        };
        let game = super::game(self.rules.as_deref(), first, moves)?;
        let is_flagged = self.lost_on_time || self.out_of_time == Some(true);
        let ending = Ending::of(&game, self.resigned.map(Colour::into), is_flagged);
        let (players, origin) = (
            [names.get(&self.red)?, names.get(&self.yellow)?],
            super::origin(self.known_from, self.dealt),
        );
        Ok(Event::Game(Record {
            id,
            date: self.date,
            players,
            game,
            origin,
            ending,
            hints,
            scored,
        }))
    }
}

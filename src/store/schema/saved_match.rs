//! `match.json`.

use std::collections::BTreeMap;

use connect4::notation::variant::format_moves;
use connect4::rules::variant::Move;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::VariantArray;

use super::history::{Line, Names};
use super::{Colour, is_default, match_v1, text};
use crate::model::{self, Event, Match, Term, Terms, TimeControl};
use crate::store::versioned::Format;

pub const FORMAT: Format = Format(&[match_v1::migrate]);

#[derive(Serialize, Deserialize)]
pub struct Saved {
    /// As the options write them. One that is left out has its default.
    pub(super) terms: BTreeMap<String, String>,
    pub(super) settings_seen: BTreeMap<String, String>,
    pub(super) series: Vec<Series>,
    pub(super) game: Round,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) unrecorded: Vec<Value>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Series {
    pub players: [String; 2],
    pub wins: [u32; 2],
    pub draws: u32,
    /// `1` or `2` for that player's win, and `=` for a draw.
    pub results: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Seat {
    Person(String),
    Computer(String),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Round {
    pub id: u64,
    pub seats: [Seat; 2],
    pub rules: Option<String>,
    pub first: Colour,
    pub moves: String,
    pub known_from: usize,
    pub dealt: Option<u8>,
    /// Columns from 1, and negative for a pop.
    pub undone: Vec<i8>,
    pub resigned: Option<Colour>,
    pub hints: [u32; 2],
    pub hinted: bool,
    pub scored: bool,
    pub was_decided: bool,
    pub clock: Option<Clock>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Clock {
    pub start_ms: [u32; 2],
    pub increment_ms: [u32; 2],
    pub left_ms: [u32; 2],
    pub set_at: usize,
    pub after_move_ms: Vec<[u32; 2]>,
}

impl Saved {
    pub fn of(state: &Match, unrecorded: &[Event]) -> Self {
        let chosen = |&term: &Term| {
            let own = term
                .text(&state.terms)
                .filter(|own| Some(own) != term.text(&Terms::default()).as_ref());
            Some((term.to_string(), own?))
        };
        let series = |model::Series { players, tally }: &model::Series| Series {
            players: players.each_ref().map(text),
            wins: tally.wins,
            draws: tally.draws,
            results: tally
                .results
                .iter()
                .map(|winner| winner.map_or('=', |side| ['1', '2'][side]))
                .collect(),
        };
        Self {
            terms: Term::VARIANTS.iter().filter_map(chosen).collect(),
            settings_seen: state
                .settings_seen
                .iter()
                .map(|(term, seen)| (text(term), seen.clone()))
                .collect(),
            series: state.series.iter().map(series).collect(),
            game: Round::of(&state.round),
            unrecorded: unrecorded
                .iter()
                .filter_map(|event| serde_json::to_value(Line::of(event)).ok())
                .collect(),
        }
    }

    pub fn into_model(self) -> Result<(Match, Vec<Event>), String> {
        let term =
            |name: &String| name.parse::<Term>().map_err(|_| format!("{name:?} is no setting"));
        let choices = self.terms.iter().map(|(name, value)| term(name)?.parse(value));
        let seen = self.settings_seen.iter().map(|(name, value)| Ok((term(name)?, value.clone())));
        let series = |Series { players: [one, other], wins, draws, results }| {
            let results =
                results.chars().map(|winner| ['1', '2'].iter().position(|&side| side == winner));
            let tally = model::Tally { wins, draws, results: results.collect() };
            Ok(model::Series {
                players: [one.parse().map_err(text)?, other.parse().map_err(text)?],
                tally,
            })
        };
        let state = Match {
            terms: Terms::default().with(&choices.collect::<Result<Vec<_>, _>>()?).map_err(text)?,
            settings_seen: seen.collect::<Result<_, String>>()?,
            series: self.series.into_iter().map(series).collect::<Result<_, String>>()?,
            round: self.game.into_model()?,
        };
        let event =
            |line: &Value| Line::deserialize(line).map_err(text)?.into_event(&mut Names::default());
        Ok((state, self.unrecorded.iter().map(event).collect::<Result<_, _>>()?))
    }
}

impl Round {
    fn of(round: &model::Round) -> Self {
        let (known_from, dealt) = super::origin_fields(round.origin);
        Self {
            id: round.id,
            seats: round.seats.each_ref().map(|seat| match seat {
                model::Seat::Person(name) => Seat::Person(text(name)),
                model::Seat::Computer(level) => Seat::Computer(text(level)),
            }),
            rules: super::rules_text(&round.game),
            first: round.game.first().into(),
            moves: format_moves(&round.game),
            known_from,
            dealt,
            undone: round
                .undone
                .iter()
                .map(|step| step.number() as i8 * if step.is_pop() { -1 } else { 1 })
                .collect(),
            resigned: round.resigned.map(Colour::from),
            hints: round.hints,
            hinted: round.is_hinted,
            scored: round.scored,
            was_decided: round.was_decided,
            clock: round.clock.clone().map(|clock| Clock {
                start_ms: clock.controls.map(|control| control.start_ms),
                increment_ms: clock.controls.map(|control| control.increment_ms),
                left_ms: clock.left_ms,
                set_at: clock.set_at,
                after_move_ms: clock.after_move_ms,
            }),
        }
    }

    fn into_model(self) -> Result<model::Round, String> {
        let [red, yellow] = self.seats.map(|seat| match seat {
            Seat::Person(name) => name.parse().map(model::Seat::Person).map_err(text),
            Seat::Computer(level) => level.parse().map(model::Seat::Computer).map_err(text),
        });
        let game = super::game(self.rules.as_deref(), self.first, &self.moves)?;
        let step = |&number: &i8| match usize::from(number.unsigned_abs()).checked_sub(1) {
            Some(column) if column < game.rules().columns() => {
                Ok(if number < 0 { Move::pop(column) } else { Move::drop(column) })
            }
            _ => Err(format!("{number} is no column")),
        };
        Ok(model::Round {
            id: self.id,
            seats: [red?, yellow?],
            origin: super::origin(self.known_from, self.dealt),
            undone: self.undone.iter().map(step).collect::<Result<_, _>>()?,
            resigned: self.resigned.map(Colour::into),
            hints: self.hints,
            is_hinted: self.hinted,
            scored: self.scored,
            was_decided: self.was_decided,
            clock: self.clock.map(|clock| model::Clock {
                controls: [0, 1].map(|side| TimeControl {
                    start_ms: clock.start_ms[side],
                    increment_ms: clock.increment_ms[side],
                }),
                left_ms: clock.left_ms,
                set_at: clock.set_at,
                after_move_ms: clock.after_move_ms,
            }),
            game,
        })
    }
}

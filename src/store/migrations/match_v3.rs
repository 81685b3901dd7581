//! Version 3 of `match.json`, its last.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::formats::Damaged;
use crate::formats::party::{SavedParty, SavedSeating};
use crate::formats::saved_match::{SavedChoices, SavedMatch};
use crate::model::{
    Ending, Forfeit, LocalChoices, Match, Name, PackedRecord, PartyInPlay, Record, Round,
};
use crate::store::problem::Result;
use crate::store::tables::{Tables, Writer};

#[derive(Serialize, Deserialize)]
pub struct Saved {
    #[serde(flatten)]
    pub current: SavedMatch,
    /// The pair that left last comes first.
    pub waiting: Vec<SavedMatch>,
    #[serde(default)]
    pub party: Option<SavedPartyInPlay>,
    #[serde(flatten)]
    pub choices: SavedChoices,
    /// Lines that the history would not take.
    #[serde(default)]
    pub unrecorded: Vec<Value>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedPartyInPlay {
    #[serde(flatten)]
    party: SavedParty,
    #[serde(flatten)]
    seating: SavedSeating,
    meeting: SavedMatch,
}

/// What one copy's `match.json` holds.
pub struct MatchFile {
    /// The one at the board first.
    pairs: Vec<Match>,
    party: Option<PartyInPlay>,
    choices: LocalChoices,
}

impl MatchFile {
    /// Version 2 leaves several matches of one pair, which become one.
    pub fn of(saved: Saved) -> Result<Self, Damaged> {
        let mut pairs = vec![saved.current.into_model()?];
        for older in saved.waiting {
            let older = older.into_model()?;
            match pairs.iter_mut().find(|newer| newer.is_between(&older.players())) {
                Some(newer) => _ = newer.absorb(older),
                None => pairs.push(older),
            }
        }
        let mut party = None;
        if let Some(SavedPartyInPlay { party: logged, seating, meeting }) = saved.party {
            party = Some(seating.into_model(logged.into_model()?, meeting.into_model()?)?);
        }
        Ok(Self { pairs, party, choices: saved.choices.into_model()? })
    }

    pub fn rename(&mut self, from: &Name, to: &Name) {
        for pair in &mut self.pairs {
            let seats_new_name = pair.players().into_array().iter().any(|it| it.is_person(to));
            if pair.tally().games() > 0 && !seats_new_name {
                pair.rename(from, to);
            }
        }
        if let Some(party) = &mut self.party
            && party.logged().has_begun()
        {
            // Two guests who have been merged stay two.
            let _ = party.rename(from, to);
        }
    }

    /// `games` are the history's, which are in the tables already.
    pub fn take_in(
        &self,
        tables: &mut Tables,
        games: &[PackedRecord],
        is_first_copys: bool,
    ) -> Result<()> {
        for pair in self.pairs.iter().rev() {
            if is_first_copys || pair.is_worth_keeping() {
                let state = take_in_score(tables, pair, games)?;
                tables.put_pair(&state)?;
            }
        }
        if let Some(party) = &self.party {
            let meeting = take_in_score(tables, party.meeting(), games)?;
            let seating = SavedSeating::of(party);
            tables.put_party(&seating.into_model(party.logged().clone(), meeting)?)?;
        }
        if is_first_copys {
            tables.put_choices(&self.choices)?;
        }
        Ok(())
    }
}

/// Returns the match, with the history's result if the file was behind that.
fn take_in_score(tables: &mut Tables, state: &Match, games: &[PackedRecord]) -> Result<Match> {
    let mut state = state.clone();
    if let Some(recorded) = games.iter().rfind(|game| game.id == state.round().id)
        && recorded.ending.is_some()
        && recorded.ending != state.round().ending()
        && let Some(recorded) = recorded.replayed()
    {
        state = ended_as(&state, recorded);
    }
    tables.carry(state.key(), state.earlier())?;
    tables.take_over_game(&state.record(), Writer::Keyboard)?;
    Ok(state)
}

fn ended_as(state: &Match, recorded: Record) -> Match {
    let mut state = state.clone();
    if let Some(players) = &recorded.players
        && state.is_between(players)
    {
        state.seat_as(players);
    }
    let mut round = Round {
        game: recorded.game,
        whole_origin: recorded.origin,
        undone: Vec::new(),
        resigned: None,
        hints: recorded.hints,
        is_earned: recorded.players.is_some(),
        ..state.round().clone()
    };
    if let Some(Ending::Forfeit { loser, by }) = recorded.ending {
        match (by, &mut round.clock) {
            (Forfeit::Time, Some(clock)) => clock.left_ms[loser] = 0,
            _ => round.resigned = Some(loser),
        }
    }
    state.with(state.terms().clone(), round)
}

//! Who the two sides of a remote match are on this machine. The names in its terms must stay those
//! of the other machine's copy, so a renaming here holds beside them.

use connect4::rules::{ByColour, Disc};

use super::{BySide, RemoteMatch, Side};
use crate::model::{Event, GameId, Match, Name, Player, Record, Session, Terms};

const SIDES: [Side; 2] = [Side::Host, Side::Guest];
/// The games of a match are numbered one after the other, so they differ only below these bits.
const TAG_SHIFT: u32 = 32;

pub(super) fn first_known_as(state: &Match, host_plays: Disc) -> BySide<Name> {
    let known_as = |side, colour: Disc| match &state.terms().seats[colour].name {
        Some(name) => name.clone(),
        None => placeholder(side, state.round().id).parse().expect("it is short, and visible"),
    };
    BySide {
        host: known_as(Side::Host, host_plays),
        guest: known_as(Side::Guest, host_plays.other()),
    }
}

/// Someone who gave no name is neither this keyboard's Red or Yellow, nor a stranger from another
/// match. Both machines make up the same name, such as "Guest 7F3A9".
fn placeholder(side: Side, game: GameId) -> String {
    let tag = game.0 >> TAG_SHIFT;
    let role = match side {
        Side::Host => "Host",
        Side::Guest => "Guest",
    };
    format!("{role} {tag:05X}")
}

impl RemoteMatch {
    pub fn people(&self) -> &BySide<Name> {
        &self.people
    }

    pub fn players(&self) -> ByColour<Player> {
        ByColour::from_fn(|colour| Player::Person(self.people[self.side_of(colour)].clone()))
    }

    /// What the board calls this side: its person's name, unless that is made up.
    pub fn shown_name(&self, side: Side) -> Name {
        let person = &self.people[side];
        if self.is_made_up(side) { self.name_of(side) } else { person.clone() }
    }

    /// The match under the names that the board shows.
    pub fn shown_session(&self) -> Session {
        let state = self.state();
        let mut terms = state.terms().clone();
        for side in SIDES {
            terms.name_seat(self.colour_of(side), Some(self.shown_name(side)));
        }
        self.session_with(state.with(terms, state.round().clone()))
    }

    /// For terms that were chosen at the board, and are to be offered. A name that was left as the
    /// board shows it becomes the one that both machines know.
    pub fn use_agreed_names(&self, terms: &mut Terms, swaps_seats: bool) {
        for side in SIDES {
            let old_seat = self.colour_of(side);
            let new_seat = if swaps_seats { old_seat.other() } else { old_seat };
            if terms.seats[new_seat].name == Some(self.shown_name(side)) {
                terms.name_seat(new_seat, self.state().terms().seats[old_seat].name.clone());
            }
        }
    }

    /// The game at the board, as this machine's history has it.
    pub fn record(&self) -> Record {
        let mut record = self.state().record();
        self.credit_game(&mut record);
        record
    }

    /// Whether the two would still be two.
    pub fn allows_renaming(&self, from: &Name, to: &Name) -> bool {
        !SIDES.iter().any(|&side| self.people[side].is(from) && self.people[side.other()].is(to))
    }

    pub fn rename(&mut self, from: &Name, to: &Name) {
        for side in SIDES {
            if self.people[side].is(from) && self.allows_renaming(from, to) {
                self.people[side] = to.clone();
            }
        }
    }

    pub(super) fn credit(&self, events: &mut [Event]) {
        for event in events {
            if let Event::Game(record) = event {
                self.credit_game(record);
            }
        }
    }

    fn credit_game(&self, record: &mut Record) {
        if let Some(players) = &mut record.players {
            *players = self.players();
        }
    }

    /// A side that has agreed on another name is credited under that one from now on. Someone who
    /// had none takes their earlier games along.
    pub(super) fn follow_names(&mut self, before: &Self, events: &mut Vec<Event>) {
        let mut people = self.people.clone();
        let mut renamings = Vec::new();
        for side in SIDES {
            let name = self.name_of(side);
            if name == before.name_of(side) || !name.is_chosen() {
                continue;
            }
            if before.is_made_up(side) {
                renamings.push(Event::Rename { from: people[side].clone(), to: name.clone() });
            }
            people[side] = name;
        }
        // The new name may be what this machine calls the other player.
        if !people.host.is(&people.guest) {
            self.people = people;
            events.extend(renamings);
        }
    }

    fn is_made_up(&self, side: Side) -> bool {
        !self.name_of(side).is_chosen()
            && self.people[side].as_str() == placeholder(side, self.turn().game)
    }
}

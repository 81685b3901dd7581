//! What is said of a party.

use super::keys::key_for;
use crate::app::Shared;
use crate::app::dialog::{GuestList, GuestRow};
use crate::keymap::{CommandName, Keymap};
use crate::model::party::{Guest, MIN_GUESTS, Party, PartyFormat, Presence, Tiebreak};
use crate::model::{Ending, Match, PartyInPlay, PartyRecord, Player};
use crate::support::display::listed;
use crate::support::text::counted;

pub const TITLE: &str = "Party";
pub const PLAIN_HELP: &str = "In a party: table, add and a name, sit out and a name, back and a name, \
                              leave and a name, play-off, end party.";
pub const HOW_TO_START: &str = "Type party, round-robin or winner-stays, and the names with commas \
    between them. For the computer, write vs and its level in place of a name.";
pub const END_IT_FIRST: &str = "A party is on. Type end party first.";
/// The note offers no more of the known players than this.
const MAX_OFFERED: usize = 3;
const HOW_TO_RETURN: &str = "When they come back, they take up their games again.";
const BEFORE_THE_START: &str = "It takes three to twelve. Others can still join later.";
pub const AFTER_THE_END: &str = "The table is kept, and the two-player game comes back.";
pub const NO_PARTIES: &str = "No party has ended yet.";

pub fn format_name(format: PartyFormat) -> &'static str {
    match format {
        PartyFormat::RoundRobin => "Round robin",
        PartyFormat::WinnerStays => "Winner stays on",
    }
}

pub fn format_rule(format: PartyFormat) -> &'static str {
    match format {
        PartyFormat::RoundRobin => "Everyone plays everyone once.",
        PartyFormat::WinnerStays => "The winner plays the next in line, up to three times.",
    }
}

pub fn presence(presence: Presence) -> &'static str {
    match presence {
        Presence::Here => "here",
        Presence::SittingOut => "sits out",
        Presence::Left => "has left",
    }
}

pub fn guest_is(player: &Player, now: Presence) -> String {
    match now {
        Presence::Here => format!("{player} is in."),
        Presence::SittingOut => format!("{player} sits out, until they come back."),
        Presence::Left => format!("{player} has left."),
    }
}

/// `offers` are those whom the arrows lead to, and may be empty.
fn how_to_add(offers: &str, keymap: &Keymap) -> String {
    if offers.is_empty() {
        "Type a name.".into()
    } else {
        format!("Type a name, or press {} for {offers}.", key_for(keymap, CommandName::Forward))
    }
}

pub fn no_such_guest(name: &str) -> String {
    format!("Nobody in the party is called {name:?}.")
}

fn names(party: &Party, guests: &[Guest]) -> String {
    listed(guests.iter().map(|&guest| &party.guests()[guest]), "and")
}

/// Who plays after those at the board, or why nobody does.
pub fn next_up(in_play: &PartyInPlay) -> String {
    let party = in_play.party();
    let playing = if in_play.is_between_meetings() { None } else { in_play.pairing() };
    let next = match (playing, party.next_pairing()) {
        (Some(pairing), _) => party.next_after(pairing),
        (None, Some(next)) => vec![next.starter, next.other],
        (None, None) => return standstill(&party),
    };
    match (&next[..], party.format()) {
        ([], PartyFormat::WinnerStays) => "Nobody else is waiting.".into(),
        ([], PartyFormat::RoundRobin) if party.those_who_are(Presence::SittingOut).is_empty() => {
            "This is the last pair.".into()
        }
        ([], PartyFormat::RoundRobin) => "Nobody else is ready to play.".into(),
        (guests, _) => format!("Next: {}.", names(&party, guests)),
    }
}

/// Which of the party's games is at the board. Where each pair plays a match, it counts those.
pub fn title(in_play: &PartyInPlay) -> String {
    let party = in_play.logged();
    let unit = if in_play.meeting().terms().best_of.is_some() { "Match" } else { "Game" };
    let number = party.meetings().count() + 1;
    match party.meeting_count() {
        _ if in_play.pairing().is_some_and(|it| it.play_off > 0) => "Play-off".into(),
        Some(count) => format!("{unit} {} of {count}", number.min(count)),
        None => format!("{unit} {number}"),
    }
}

/// Who is at the board, and who is next.
pub fn introduction(in_play: &PartyInPlay) -> String {
    let players = in_play.meeting().players();
    format!("{} plays {}. {}", players.red, players.yellow, next_up(in_play))
}

/// For a party that has no next meeting.
pub fn standstill(party: &Party) -> String {
    let away = party.those_who_are(Presence::SittingOut);
    if party.tied_leaders().is_some() {
        "A play-off would break the tie.".into()
    } else if party.is_complete() {
        "Everyone has played everyone.".into()
    } else if away.is_empty() {
        "Waiting for more players.".into()
    } else {
        format!("Waiting for {}.", names(party, &away))
    }
}

pub fn last_result(state: &Match) -> String {
    let result = super::result_at_the_board(state);
    // The colours change from pair to pair, and the cards are not in view.
    match state.round().ending().and_then(Ending::winner) {
        Some(winner) => format!("Last game: {result} as {}.", winner.name()),
        None => format!("Last game: {result}."),
    }
}

/// For a party that is complete or has been ended.
pub fn winners(party: &Party) -> String {
    let leaders = party.leaders();
    let is_cut_short = party.format() == PartyFormat::RoundRobin && !party.is_complete();
    match (leaders.len(), is_cut_short) {
        (0, _) => "No result counts".into(),
        (1, false) => format!("{} wins the party", names(party, &leaders)),
        (1, true) => format!("{} was ahead at the end", names(party, &leaders)),
        (2..=3, _) => format!("{} share first place", names(party, &leaders)),
        (count, _) => format!("{count} players share first place"),
    }
}

/// "2", "2.5" or "0.5".
pub fn points(half_points: u32) -> String {
    (f64::from(half_points) / 2.0).to_string()
}

/// How the table has been kept fair.
pub fn table_notes(party: &Party) -> Vec<String> {
    let table = party.table();
    let mut notes = Vec::new();
    let struck = table.iter().filter(|row| row.place.is_none());
    let struck: Vec<_> = struck.map(|row| row.guest).collect();
    if !struck.is_empty() {
        notes.push(format!(
            "{} left early, so those games count for nobody.",
            names(party, &struck)
        ));
    }
    let away = party.those_who_are(Presence::SittingOut);
    if !away.is_empty() && party.format() == PartyFormat::RoundRobin {
        notes.push(format!("Sitting out, with games unplayed: {}.", names(party, &away)));
    }
    for pair in table.windows(2) {
        let how = match pair[0].tiebreak {
            Some(Tiebreak::BetweenThem) => "the results among those tied",
            Some(Tiebreak::PlayOff) => "the play-off",
            None => continue,
        };
        let [ahead, behind] = [&pair[0], &pair[1]].map(|row| &party.guests()[row.guest]);
        notes.push(format!("{ahead} is ahead of {behind} by {how}."));
    }
    notes
}

/// A sentence a player, and then the notes.
pub fn table_in_words(party: &Party) -> Vec<String> {
    let mut lines = Vec::new();
    for row in party.table() {
        let Some(place) = row.place else { continue };
        lines.push(format!(
            "Place {place}: {}, {} from {}.",
            party.guests()[row.guest],
            counted(points(row.half_points()), "point"),
            counted(row.played(), "result")
        ));
    }
    lines.extend(table_notes(party));
    lines
}

pub fn summary(record: &PartyRecord) -> String {
    let day = record.date.map_or("Today".into(), |date| date.strftime("%Y-%m-%d").to_string());
    format!("{day}: {}", winners(&record.party))
}

/// What the line-by-line game asks for while nobody is playing.
pub fn what_next(party: &Party) -> &'static str {
    if party.next_pairing().is_some() {
        "Type next for that pair, or table, review, undo or quit."
    } else if party.tied_leaders().is_some() {
        "Type play-off to break the tie, or end party."
    } else if party.is_complete() {
        "Type play again or end party, or table, review or undo."
    } else {
        "Type back or add, and a name. Or type end party."
    }
}

/// On the chosen row of the dialog.
pub fn note(list: &GuestList, shared: &Shared) -> String {
    let presence_of =
        |guest: usize| list.guests(shared).get(guest).and_then(|&(_, presence)| presence);
    match (list.row, &list.plan) {
        (GuestRow::Format, Some(plan)) => format_rule(plan.format).into(),
        (GuestRow::Add, _) => {
            let candidates = list.candidates(shared);
            let people = candidates.iter().filter(|player| !player.is_computer()).take(MAX_OFFERED);
            let mut offers: Vec<_> = people.map(ToString::to_string).collect();
            if candidates.iter().any(|player| player.is_computer()) {
                offers.push("the computer".into());
            }
            let accept = key_for(&shared.keymap, CommandName::Accept);
            let more = match &list.plan {
                Some(plan) if plan.players.len() < MIN_GUESTS => BEFORE_THE_START.into(),
                Some(_) => format!("{accept} on a player removes them."),
                None => format!("{accept} on a player sits them out, or back in."),
            };
            format!("{} {more}", how_to_add(&listed(offers, "or"), &shared.keymap))
        }
        (GuestRow::Guest(guest), None) if presence_of(guest) == Some(Presence::Here) => {
            how_to_go(&shared.keymap)
        }
        (GuestRow::Guest(_), None) => HOW_TO_RETURN.into(),
        (GuestRow::Guest(_), Some(_)) => {
            format!("{} removes this player.", key_for(&shared.keymap, CommandName::Accept))
        }
        (GuestRow::Start, _) => BEFORE_THE_START.into(),
        (GuestRow::End | GuestRow::Format, _) => AFTER_THE_END.into(),
    }
}

fn how_to_go(keymap: &Keymap) -> String {
    let [out, leave] = [CommandName::Forward, CommandName::Back].map(|name| key_for(keymap, name));
    format!("{out} sits them out, and {leave} has them leave. They can come back from either.")
}

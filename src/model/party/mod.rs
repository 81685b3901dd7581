//! A party: three to twelve players take turns at the board. Who plays next, and how they stand,
//! follows from its log alone.

mod round_robin;
mod table;
mod winner_stays;

use strum::{Display, EnumString, VariantArray};

pub use table::{TableRow, Tiebreak};

use super::{Name, Player};

pub const MIN_GUESTS: usize = 3;
pub const MAX_GUESTS: usize = 12;
/// With those who have left. It bounds the saved party.
const MAX_EVER: usize = 3 * MAX_GUESTS;
/// The `play_off` of a meeting that is in none.
const MAIN_ROUND: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum PartyFormat {
    RoundRobin,
    WinnerStays,
}

/// A place in [`Party::guests`].
pub type Guest = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Presence {
    Here,
    SittingOut,
    Left,
}

/// Two different guests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    pub starter: Guest,
    pub other: Guest,
    /// 0, or else the number of the play-off.
    pub play_off: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meeting {
    pub pairing: Pairing,
    /// One of the two, or `None` for a draw.
    pub winner: Option<Guest>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PartyEvent {
    /// A guest's first such entry is their arrival.
    Is(Guest, Presence),
    Met(Meeting),
    /// These guests are to meet each other once more.
    PlayOff(Vec<Guest>),
}

/// The log names only guests. While it is on, no player is a guest twice, and at most one is the
/// computer.
#[derive(Clone, Debug, PartialEq)]
pub struct Party {
    format: PartyFormat,
    /// In the order of their arrival.
    guests: Vec<Player>,
    log: Vec<PartyEvent>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PartyError {
    #[error("a party needs at least {MIN_GUESTS} players, and this one has {0}")]
    TooFew(usize),
    #[error("a party has room for {MAX_GUESTS} players")]
    Full,
    #[error("{0} is in the party already. Give each player a name of their own")]
    Twice(Player),
    #[error("only one level of the computer can take part")]
    TwoComputers,
    #[error("the party's log names somebody who is not in it")]
    NoSuchGuest,
}

impl Pairing {
    pub fn has(self, guest: Guest) -> bool {
        self.starter == guest || self.other == guest
    }

    fn is_of(self, one: Guest, other: Guest) -> bool {
        self.has(one) && self.has(other)
    }
}

impl Party {
    pub fn new(format: PartyFormat, players: &[Player]) -> Result<Self, PartyError> {
        let mut party = Self { format, guests: Vec::new(), log: Vec::new() };
        for player in players {
            party.welcome(player.clone())?;
        }
        if players.len() < MIN_GUESTS { Err(PartyError::TooFew(players.len())) } else { Ok(party) }
    }

    /// As the store has it. Two guests who were merged later stand under one name.
    pub fn restore(
        format: PartyFormat,
        guests: Vec<Player>,
        log: Vec<PartyEvent>,
    ) -> Result<Self, PartyError> {
        if guests.len() > MAX_EVER {
            return Err(PartyError::Full);
        }
        let party = Self { format, guests, log };
        let is_sound = |entry: &PartyEvent| match entry {
            PartyEvent::Is(guest, _) => *guest < party.guests.len(),
            PartyEvent::Met(Meeting { pairing, winner }) => {
                party.holds(*pairing) && winner.is_none_or(|winner| pairing.has(winner))
            }
            PartyEvent::PlayOff(guests) => guests.iter().all(|&guest| guest < party.guests.len()),
        };
        if party.log.iter().all(is_sound) { Ok(party) } else { Err(PartyError::NoSuchGuest) }
    }

    /// Whether they are two of its guests.
    pub fn holds(&self, Pairing { starter, other, .. }: Pairing) -> bool {
        starter != other && starter.max(other) < self.guests.len()
    }

    pub fn format(&self) -> PartyFormat {
        self.format
    }

    pub fn guests(&self) -> &[Player] {
        &self.guests
    }

    pub fn log(&self) -> &[PartyEvent] {
        &self.log
    }

    pub fn find(&self, player: &Player) -> Option<Guest> {
        self.guests.iter().position(|guest| guest.is(player))
    }

    pub fn presence(&self, guest: Guest) -> Presence {
        let latest = self.log.iter().rev().find_map(|entry| match *entry {
            PartyEvent::Is(who, presence) if who == guest => Some(presence),
            _ => None,
        });
        latest.unwrap_or(Presence::Left)
    }

    pub fn those_who_are(&self, presence: Presence) -> Vec<Guest> {
        (0..self.guests.len()).filter(|&guest| self.presence(guest) == presence).collect()
    }

    /// Whether anybody has met. Only then is it worth keeping once it has ended.
    pub fn has_begun(&self) -> bool {
        self.meetings().next().is_some()
    }

    pub fn meetings(&self) -> impl DoubleEndedIterator<Item = Meeting> + Clone {
        self.log.iter().filter_map(|entry| {
            if let PartyEvent::Met(meeting) = entry { Some(*meeting) } else { None }
        })
    }

    /// `None` if the party is complete, or has to wait for somebody.
    pub fn next_pairing(&self) -> Option<Pairing> {
        match self.format {
            PartyFormat::RoundRobin => round_robin::next(self),
            PartyFormat::WinnerStays => winner_stays::next(self),
        }
    }

    /// Who comes after these two, whatever their result. In the line of winner stays on, that is one
    /// guest, and otherwise it is two.
    pub fn next_after(&self, pairing: Pairing) -> Vec<Guest> {
        if self.format == PartyFormat::WinnerStays {
            let line = winner_stays::line(self).into_iter();
            return line.filter(|&guest| !pairing.has(guest)).take(1).collect();
        }
        let mut later = self.clone();
        later.record(Meeting { pairing, winner: None });
        later.next_pairing().map_or(Vec::new(), |next| vec![next.starter, next.other])
    }

    /// Whether everyone who has not left has met everyone else. Winner stays on never is.
    pub fn is_complete(&self) -> bool {
        self.format == PartyFormat::RoundRobin && round_robin::pending(self).is_empty()
    }

    /// Those of a round robin, played or still owed, without the play-offs.
    pub fn meeting_count(&self) -> Option<usize> {
        if self.format != PartyFormat::RoundRobin {
            return None;
        }
        let played = self.meetings().map(|meeting| meeting.pairing);
        Some(
            played.chain(round_robin::pending(self)).filter(|it| it.play_off == MAIN_ROUND).count(),
        )
    }

    /// The best first.
    pub fn table(&self) -> Vec<TableRow> {
        table::rows(self)
    }

    /// Those in first place. Before any meeting counts, there are none.
    pub fn leaders(&self) -> Vec<Guest> {
        let table = self.table();
        let has_begun = table.iter().any(|row| row.place.is_some() && row.played() > 0);
        let first = table.iter().filter(|row| has_begun && row.place == Some(1));
        first.map(|row| row.guest).collect()
    }

    /// The leaders who could play it off, if the party is complete and at least two are left.
    pub fn tied_leaders(&self) -> Option<Vec<Guest>> {
        let mut leaders = self.leaders();
        leaders.retain(|&guest| self.presence(guest) != Presence::Left);
        if self.is_complete() && leaders.len() > 1 { Some(leaders) } else { None }
    }

    /// A newcomer arrives, or a guest comes back.
    pub(super) fn welcome(&mut self, player: Player) -> Result<(), PartyError> {
        let guest = match self.find(&player) {
            Some(known) if self.presence(known) == Presence::Here => {
                return Err(PartyError::Twice(player));
            }
            Some(known) => known,
            None => {
                self.check_newcomer(&player)?;
                self.check_room()?;
                self.guests.push(player);
                self.guests.len() - 1
            }
        };
        self.set_presence(guest, Presence::Here)
    }

    pub(super) fn set_presence(
        &mut self,
        guest: Guest,
        presence: Presence,
    ) -> Result<(), PartyError> {
        if guest >= self.guests.len() {
            return Err(PartyError::NoSuchGuest);
        }
        if self.presence(guest) == Presence::Left && presence != Presence::Left {
            self.check_room()?;
        }
        if self.presence(guest) != presence {
            self.log.push(PartyEvent::Is(guest, presence));
        }
        Ok(())
    }

    pub(super) fn record(&mut self, meeting: Meeting) {
        self.log.push(PartyEvent::Met(meeting));
    }

    pub(super) fn call_play_off(&mut self, guests: Vec<Guest>) {
        self.log.push(PartyEvent::PlayOff(guests));
    }

    pub fn with_guests_as(self, today: impl FnMut(&Player) -> Player) -> Self {
        Self { guests: self.guests.iter().map(today).collect(), ..self }
    }

    pub(super) fn rename(&mut self, from: &Name, to: &Name) {
        for guest in &mut self.guests {
            if guest.is_person(from) {
                *guest = Player::Person(to.clone());
            }
        }
    }

    /// The guests of each, in order.
    fn play_offs(&self) -> Vec<&[Guest]> {
        let mut all = Vec::new();
        for entry in &self.log {
            if let PartyEvent::PlayOff(guests) = entry {
                all.push(&guests[..]);
            }
        }
        all
    }

    fn have_met(&self, one: Guest, other: Guest, play_off: usize) -> bool {
        self.meetings().any(|it| it.pairing.play_off == play_off && it.pairing.is_of(one, other))
    }

    fn check_newcomer(&self, player: &Player) -> Result<(), PartyError> {
        if self.find(player).is_some() {
            Err(PartyError::Twice(player.clone()))
        } else if player.is_computer() && self.guests.iter().any(Player::is_computer) {
            Err(PartyError::TwoComputers)
        } else if self.guests.len() == MAX_EVER {
            Err(PartyError::Full)
        } else {
            Ok(())
        }
    }

    fn check_room(&self) -> Result<(), PartyError> {
        let staying = self.guests.len() - self.those_who_are(Presence::Left).len();
        if staying >= MAX_GUESTS { Err(PartyError::Full) } else { Ok(()) }
    }
}

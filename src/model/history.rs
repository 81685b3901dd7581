use connect4::rules::variant::Game;
use connect4::rules::{ByColour, Disc};
use jiff::civil::DateTime;
use rustc_hash::{FxHashMap, FxHashSet};

use super::packed_game::PackedGame;
use super::party::Party;
use super::{Ending, GameId, Name, Origin, Player, Round, Terms};

/// A game as the history has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Record<G = Game> {
    /// A later record with the same id replaces this one, as after an undone result.
    pub id: GameId,
    /// Local time. The store adds it.
    pub date: Option<DateTime>,
    pub players: ByColour<Player>,
    pub game: G,
    pub origin: Origin,
    pub ending: Option<Ending>,
    pub hints: ByColour<u32>,
    pub scored: bool,
    /// Its winner won a match of a set length with it.
    pub wins_match: bool,
}

/// A party that has ended.
#[derive(Clone, Debug, PartialEq)]
pub struct PartyRecord {
    /// Local time. The store adds it.
    pub date: Option<DateTime>,
    pub party: Party,
}

impl Record {
    pub(super) fn of(round: &Round, players: ByColour<Player>) -> Self {
        Self {
            id: round.id(),
            date: None,
            players,
            game: round.game().clone(),
            origin: round.origin(),
            ending: round.ending(),
            hints: round.hints(),
            scored: round.is_scored(),
            wins_match: false,
        }
    }

    /// A game that belongs to no match, between two players who go by their colours.
    pub fn unnamed(game: Game, origin: Origin) -> Self {
        Self::of(&Round::new(game, origin), Terms::default().players())
    }
}

pub type PackedRecord = Record<PackedGame>;

impl PackedRecord {
    pub fn replayed(&self) -> Record {
        self.clone().with_game(self.game.replayed())
    }
}

impl<G> Record<G> {
    fn with_game<New>(self, game: New) -> Record<New> {
        let Self { id, date, players, game: _, origin, ending, hints, scored, wins_match } = self;
        Record { id, date, players, game, origin, ending, hints, scored, wins_match }
    }

    /// Its ending, if that counts in the standings. Two who were merged leave games that do not.
    pub fn result(&self) -> Option<Ending> {
        if self.scored && !self.players.red.is(&self.players.yellow) { self.ending } else { None }
    }

    pub fn names(&self) -> ByColour<&str> {
        self.players.as_ref().map(Player::label)
    }

    pub fn has(&self, player: &Player) -> bool {
        self.players.red.is(player) || self.players.yellow.is(player)
    }

    pub fn colour_of(&self, person: &Name) -> Option<Disc> {
        Disc::ALL.into_iter().find(|&colour| self.players[colour].is_person(person))
    }

    pub fn rename(&mut self, from: &Name, to: &Name) {
        if let Some(colour) = self.colour_of(from) {
            self.players[colour] = Player::Person(to.clone());
        }
    }
}

/// One line of the history.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Game(Record),
    Party(PartyRecord),
    /// It holds for the games before it. A later player may take the old name.
    Rename {
        from: Name,
        to: Name,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    /// The newest first.
    pub records: Vec<PackedRecord>,
    /// The newest first.
    pub parties: Vec<PartyRecord>,
    /// Lines that could not be read. They stay in the file.
    pub damaged_lines: usize,
}

impl History {
    pub fn of(events: impl IntoIterator<Item = Event>) -> Self {
        let mut chronicle = Chronicle::default();
        for event in events {
            chronicle.add(event);
        }
        chronicle.into_history(0)
    }
}

/// A history that is being read, from its oldest line on.
#[derive(Default)]
pub struct Chronicle {
    records: Vec<PackedRecord>,
    parties: Vec<PartyRecord>,
    renamings: Vec<Renaming>,
}

struct Renaming {
    games_before: usize,
    from: Name,
    to: Name,
}

impl Chronicle {
    pub fn add(&mut self, event: Event) {
        match event {
            Event::Game(record) => {
                let packed = PackedGame::of(&record.game);
                self.records.push(record.with_game(packed));
            }
            Event::Party(record) => self.parties.push(record),
            Event::Rename { from, to } => {
                for PartyRecord { party, .. } in &mut self.parties {
                    party.rename(&from, &to);
                }
                self.renamings.push(Renaming { games_before: self.records.len(), from, to });
            }
        }
    }

    /// The latest record of each game, with each person under their latest name and spelling.
    pub fn into_history(self, damaged_lines: usize) -> History {
        let Self { mut records, mut parties, mut renamings } = self;
        let mut names = LatestNames::default();
        for (place, record) in records.iter_mut().enumerate().rev() {
            while let Some(later) = renamings.pop_if(|it| it.games_before > place) {
                names.rename(&later.from, &later.to);
            }
            for colour in Disc::ALL {
                if let Player::Person(name) = &mut record.players[colour] {
                    *name = names.today(name);
                }
            }
        }
        records.reverse();
        let mut seen = FxHashSet::with_capacity_and_hasher(records.len(), Default::default());
        records.retain(|record| seen.insert(record.id));
        parties.reverse();
        History { records, parties, damaged_lines }
    }
}

/// What people are called today. It must see the lines of a file from the newest to the oldest.
#[derive(Default)]
pub(super) struct LatestNames {
    by_identity: FxHashMap<String, Name>,
}

impl LatestNames {
    pub fn today(&mut self, name: &Name) -> Name {
        if let Some(known) = self.by_identity.get(name.identity()) {
            return known.clone();
        }
        self.by_identity.insert(name.identity().into(), name.clone());
        name.clone()
    }

    pub fn rename(&mut self, from: &Name, to: &Name) {
        let today = self.today(to);
        self.by_identity.insert(from.identity().into(), today);
    }
}

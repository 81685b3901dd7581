use connect4::rules::{ByColour, Disc, Game};
use jiff::civil::Date;
use jiff::civil::DateTime;

use super::party::Party;
use super::{Ending, GameId, Match, MatchKey, Name, Origin, PackedGame, Player, Round, SessionId};

/// A game as the history has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Record<G = Game> {
    pub id: GameId,
    /// Local time. The store adds it.
    pub date: Option<DateTime>,
    /// `None` for a game that came already finished: it belongs to nobody.
    pub players: Option<ByColour<Player>>,
    /// `None` for a game that was imported.
    pub in_match: Option<MatchKey>,
    pub game: G,
    pub origin: Origin,
    pub ending: Option<Ending>,
    pub hints: ByColour<u32>,
    /// Of the last moves, as far back as a clock ran.
    pub move_times_ms: Box<[u32]>,
    pub scored: bool,
    /// Its winner won a match of a set length with it.
    pub wins_match: bool,
    /// Few games have any.
    pub notes: Option<Box<Notes>>,
}

/// What people have said of a game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    pub is_starred: bool,
    pub title: Option<String>,
    /// The names that came with a game of nobody's.
    pub labels: ByColour<Option<Name>>,
}

impl Notes {
    pub const MAX_TITLE_BYTES: usize = 120;

    pub fn boxed(self) -> Option<Box<Self>> {
        if self == Self::default() { None } else { Some(Box::new(self)) }
    }
}

/// A party that has ended.
#[derive(Clone, Debug, PartialEq)]
pub struct PartyRecord {
    /// Local time.
    pub date: Option<DateTime>,
    pub party: Party,
}

impl Record {
    /// With no players and no match yet.
    pub(super) fn of(round: &Round) -> Self {
        let move_times_ms = round.clock.as_ref().map(|clock| clock.move_times_ms(&round.game));
        Self {
            id: round.id,
            date: None,
            players: None,
            in_match: None,
            game: round.game.clone(),
            origin: round.origin(),
            ending: round.ending(),
            hints: round.hints,
            move_times_ms: move_times_ms.unwrap_or_default().into(),
            scored: round.is_scored(),
            wins_match: false,
            notes: None,
        }
    }

    /// A game that belongs to nobody.
    pub fn unnamed(game: Game, origin: Origin) -> Self {
        Self::of(&Round::new(game, origin))
    }

    pub fn packed(&self) -> PackedRecord {
        self.with_game(PackedGame::of(&self.game))
    }
}

pub type PackedRecord = Record<PackedGame>;

impl PackedRecord {
    /// `None` if its moves are damaged, and do not lead to its ending.
    pub fn replayed(&self) -> Option<Record> {
        let game = self.game.replayed()?;
        let outcome =
            if let Some(Ending::Board(outcome)) = self.ending { Some(outcome) } else { None };
        if game.outcome() != outcome {
            return None;
        }
        Some(Record { origin: self.origin.within(game.moves().len()), ..self.with_game(game) })
    }
}

impl<G> Record<G> {
    fn with_game<New>(&self, game: New) -> Record<New> {
        let &Self { id, date, in_match, origin, ending, hints, scored, wins_match, .. } = self;
        let players = self.players.clone();
        let move_times_ms = self.move_times_ms.clone();
        Record {
            id,
            date,
            players,
            in_match,
            game,
            origin,
            ending,
            hints,
            move_times_ms,
            scored,
            wins_match,
            notes: self.notes.clone(),
        }
    }

    pub fn notes(&self) -> Notes {
        self.notes.as_deref().cloned().unwrap_or_default()
    }

    /// Its players and its ending, if it counts in the standings. Two who were merged leave games
    /// that do not.
    pub fn result(&self) -> Option<(&ByColour<Player>, Ending)> {
        let players = self.players.as_ref()?;
        if self.scored && !players.red.is(&players.yellow) {
            Some((players, self.ending?))
        } else {
            None
        }
    }

    pub fn player(&self, colour: Disc) -> Option<&Player> {
        self.players.as_ref().map(|players| &players[colour])
    }

    /// Where it has no players, the names that came with it, or the colours.
    pub fn names(&self) -> ByColour<&str> {
        let label = |colour: Disc| self.notes.as_ref()?.labels[colour].as_ref().map(Name::label);
        ByColour::from_fn(|colour| {
            self.player(colour).map(Player::label).or(label(colour)).unwrap_or(colour.name())
        })
    }

    pub fn has(&self, player: &Player) -> bool {
        self.players.as_ref().is_some_and(|own| own.red.is(player) || own.yellow.is(player))
    }

    pub fn colour_of(&self, person: &Name) -> Option<Disc> {
        let players = self.players.as_ref()?;
        Disc::ALL.into_iter().find(|&colour| players[colour].is_person(person))
    }

    pub fn rename(&mut self, from: &Name, to: &Name) {
        if let Some(colour) = self.colour_of(from)
            && let Some(players) = &mut self.players
        {
            players[colour] = Player::Person(to.clone());
        }
    }
}

/// What the store must hear of, since the match at the board no longer shows it.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// It has ended, has had its result taken back, or has left the board unfinished.
    Game(Record),
    /// The match has left the board, and waits for its players.
    Waits(Box<Match>),
    /// The match has left the board with nothing in it to keep.
    Dropped(SessionId),
    PartyEnded(SessionId, Party),
    /// If somebody is called `to` already, the two become one. A later player may take the old name.
    Rename {
        from: Name,
        to: Name,
    },
    /// A remote match has gone back in time. Its results stay, and what is played again is new.
    Rewound(Record),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    /// The newest first.
    pub records: Vec<PackedRecord>,
    /// The newest first.
    pub parties: Vec<PartyRecord>,
    /// Of the matches that have one.
    pub lengths: rustc_hash::FxHashMap<super::MatchId, u8>,
    /// When it was read.
    pub today: Option<Date>,
}

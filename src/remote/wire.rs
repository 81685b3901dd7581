//! How the model's values are written in messages, and in a stored remote match. Reading one
//! checks it as typed input is checked.

use std::time::Duration;

use connect4::notation::format_moves;
use connect4::rules::{ByColour, Disc, Game, Rules};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Address;
use crate::formats::saved_match::{SavedMatch, SavedTerms};
use crate::formats::saved_round::{numbered_move, signed_number};
use crate::formats::{self, Colour, Damaged, damaged};
use crate::model::remote::{BySide, LogEntry, RemoteMatch, Side, Turn};
use crate::model::{Act, Agreements, GameId, Name, Offer, Origin, PlayerOffers, Session, Terms};

/// Has serde write a model's type as this form, with these two conversions.
macro_rules! written_as {
    ($model:ty, $form:ty, $write:expr, $read:expr) => {
        impl Serialize for $model {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                let form: $form = $write(self);
                form.serialize(to)
            }
        }

        impl<'de> Deserialize<'de> for $model {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                $read(<$form>::deserialize(from)?).map_err(D::Error::custom)
            }
        }
    };
}

written_as!(Name, String, Name::to_string, |text: String| text.parse::<Name>());
written_as!(Address, String, Address::to_string, |text: String| text.parse::<Address>());
written_as!(Terms, SavedTerms, SavedTerms::of, SavedTerms::into_model);
written_as!(LogEntry, LogEntryForm, LogEntryForm::of, LogEntryForm::into_model);
written_as!(Offer, OfferForm, OfferForm::of, OfferForm::into_model);
written_as!(RemoteMatch, MatchForm, MatchForm::of, MatchForm::into_model);

pub mod colour {
    use super::*;

    pub fn serialize<S: Serializer>(colour: &Disc, to: S) -> Result<S::Ok, S::Error> {
        Colour::from(*colour).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Disc, D::Error> {
        Colour::deserialize(from).map(Disc::from)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Side", rename_all = "snake_case")]
enum SideForm {
    Host,
    Guest,
}

#[derive(Serialize, Deserialize)]
struct LogEntryForm {
    #[serde(with = "SideForm")]
    by: Side,
    game: u64,
    moves: usize,
    /// The host's, then the guest's.
    changes: [u32; 2],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    left_ms: Option<u32>,
    deed: ActForm,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ActForm {
    /// A column from 1, and negative for a pop.
    Move(i8),
    Resign,
    Hint,
    Review,
    Time,
    Deal(Option<GameForm>),
    Offer(Offer),
    Accept(Offer),
    Decline(Offer),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum OfferForm {
    TakeBack,
    Redo,
    Pause,
    Resume,
    NextGame,
    NewMatch,
    Terms { terms: Box<Terms>, swaps_seats: bool },
    Position { game: GameForm, known_from: usize },
}

#[derive(Serialize, Deserialize)]
struct GameForm {
    rules: Option<String>,
    first: Colour,
    moves: String,
}

#[derive(Serialize, Deserialize)]
struct MatchForm {
    #[serde(flatten)]
    state: SavedMatch,
    host_plays: Colour,
    changes: [u32; 2],
    paused: bool,
    starts_empty: bool,
    offers: [PlayerOffersForm; 2],
}

#[derive(Serialize, Deserialize)]
struct PlayerOffersForm {
    open: Option<Offer>,
    declined: Vec<Offer>,
    noes: u8,
}

impl LogEntryForm {
    fn of(entry: &LogEntry) -> Self {
        let deed = match &entry.act {
            Act::Move(step) => ActForm::Move(signed_number(*step)),
            Act::Resign => ActForm::Resign,
            Act::TakeHint => ActForm::Hint,
            Act::Review => ActForm::Review,
            Act::Time => ActForm::Time,
            Act::Deal(opening) => ActForm::Deal(opening.as_deref().map(GameForm::of)),
            Act::Offer(offer) => ActForm::Offer(offer.clone()),
            Act::Accept(offer) => ActForm::Accept(offer.clone()),
            Act::Decline(offer) => ActForm::Decline(offer.clone()),
            Act::Local(_) => unreachable!("a remote match refuses it before it is logged"),
        };
        let Turn { game, moves, changes } = entry.turn;
        Self {
            by: entry.side,
            game: game.0,
            moves,
            changes: [changes.host, changes.guest],
            left_ms: entry.left.map(|left| left.as_millis().try_into().unwrap_or(u32::MAX)),
            deed,
        }
    }

    fn into_model(self) -> Result<LogEntry, Damaged> {
        let act = match self.deed {
            ActForm::Move(number) => Act::Move(numbered_move(number, *Rules::COLUMNS.end())?),
            ActForm::Resign => Act::Resign,
            ActForm::Hint => Act::TakeHint,
            ActForm::Review => Act::Review,
            ActForm::Time => Act::Time,
            ActForm::Deal(opening) => Act::Deal(opening.map(GameForm::into_model).transpose()?),
            ActForm::Offer(offer) => Act::Offer(offer),
            ActForm::Accept(offer) => Act::Accept(offer),
            ActForm::Decline(offer) => Act::Decline(offer),
        };
        let changes = by_side(self.changes);
        Ok(LogEntry {
            side: self.by,
            turn: Turn { game: GameId(self.game), moves: self.moves, changes },
            left: self.left_ms.map(|left| Duration::from_millis(left.into())),
            act,
        })
    }
}

impl OfferForm {
    fn of(offer: &Offer) -> Self {
        match offer {
            Offer::TakeBack => Self::TakeBack,
            Offer::Redo => Self::Redo,
            Offer::Pause => Self::Pause,
            Offer::Resume => Self::Resume,
            Offer::NextGame => Self::NextGame,
            Offer::NewMatch => Self::NewMatch,
            Offer::Terms { terms, swaps_seats } => {
                Self::Terms { terms: terms.clone(), swaps_seats: *swaps_seats }
            }
            Offer::Position(game, origin) => {
                Self::Position { game: GameForm::of(game), known_from: origin.made_up() }
            }
        }
    }

    fn into_model(self) -> Result<Offer, Damaged> {
        Ok(match self {
            Self::TakeBack => Offer::TakeBack,
            Self::Redo => Offer::Redo,
            Self::Pause => Offer::Pause,
            Self::Resume => Offer::Resume,
            Self::NextGame => Offer::NextGame,
            Self::NewMatch => Offer::NewMatch,
            Self::Terms { terms, swaps_seats } => Offer::Terms { terms, swaps_seats },
            Self::Position { game, known_from } => {
                let game = game.into_model()?;
                let origin = Origin::of_reading(known_from.min(game.moves().len()));
                Offer::Position(*game, origin)
            }
        })
    }
}

impl GameForm {
    fn of(game: &Game) -> Self {
        let rules = formats::rules_field(game.rules());
        Self { rules, first: game.first().into(), moves: format_moves(game) }
    }

    fn into_model(self) -> Result<Box<Game>, Damaged> {
        formats::game(self.rules.as_deref(), self.first, &self.moves).map(Box::new)
    }
}

impl MatchForm {
    fn of(remote: &RemoteMatch) -> Self {
        let Agreements { is_paused, starts_empty, offers } = remote.session().agreements().clone();
        let host_plays = remote.colour_of(Side::Host);
        let changes = remote.turn().changes;
        let own = |PlayerOffers { open, declined, noes }| PlayerOffersForm { open, declined, noes };
        Self {
            state: SavedMatch::of(remote.state()),
            host_plays: host_plays.into(),
            changes: [changes.host, changes.guest],
            paused: is_paused,
            starts_empty,
            offers: [host_plays, host_plays.other()].map(|colour| own(offers[colour].clone())),
        }
    }

    fn into_model(self) -> Result<RemoteMatch, Damaged> {
        let own = |PlayerOffersForm { open, declined, noes }| PlayerOffers { open, declined, noes };
        let host_plays = Disc::from(self.host_plays);
        let mut offers = ByColour::from(self.offers.map(own));
        if host_plays != Disc::Red {
            offers = offers.swapped();
        }
        let agreements =
            Agreements { is_paused: self.paused, starts_empty: self.starts_empty, offers };
        let session = Session::only(self.state.into_model()?).under(agreements);
        RemoteMatch::restore(session, host_plays, by_side(self.changes))
            .or(Err(damaged("its seats are not two people's")))
    }
}

fn by_side<T>([host, guest]: [T; 2]) -> BySide<T> {
    BySide { host, guest }
}

//! What the app asks the store to write.

use super::problem::Result;
use super::tables::{Tables, Writer};
use crate::model::remote::Side;
use crate::model::{
    AllFindings, Event, FindingsKey, LocalChoices, Name, Notes, PackedRecord, Practice, Session,
    SessionId, StyledPattern,
};
use crate::remote::SavedLink;

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// At this keyboard.
    Event(Event),
    /// The pair or the party that is at the board. This copy holds it from now on, and no other.
    Board(Box<Session>),
    /// A remote match, after these events. It is held likewise.
    Remote(Side, Box<SavedLink>, Vec<Event>),
    Practice(Box<Practice>),
    Choices(LocalChoices),
    Pattern(StyledPattern),
    /// One that came as PGN, unless it is there already.
    ForeignGame(Box<PackedRecord>),
    Flag(Name, Option<StyledPattern>),
    Notes(FindingsKey, Notes),
    Findings(AllFindings),
    /// The changes after this one go by the names that another copy's renaming has left.
    HeardOfRenaming(i64),
}

impl Change {
    pub(super) fn session_at_the_board(&self) -> Option<SessionId> {
        match self {
            Self::Board(session) => Some(session.current().session_id()),
            Self::Remote(_, saved, _) => Some(saved.session_id()),
            _ => None,
        }
    }

    /// Whether the change just before it need not be written any more.
    pub(super) fn supersedes(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Board(new), Self::Board(old)) => {
                new.current().round().id == old.current().round().id
            }
            (Self::Remote(_, new, _), Self::Remote(_, old, events)) => {
                events.is_empty() && new.remote.turn().game == old.remote.turn().game
            }
            (Self::Choices(_), Self::Choices(_)) | (Self::Pattern(_), Self::Pattern(_)) => true,
            _ => false,
        }
    }
}

impl Tables<'_> {
    pub(super) fn apply(&mut self, change: &Change) -> Result<()> {
        match change {
            Change::Event(event) => self.apply_event(event, Writer::Keyboard),
            Change::Board(session) => match session.party() {
                Some(party) => self.put_party(party),
                None => self.put_pair(session.current()),
            },
            Change::Remote(side, saved, events) => {
                for event in events {
                    self.apply_event(event, Writer::Remote(saved.session_id()))?;
                }
                self.put_remote(*side, saved)
            }
            Change::Practice(practice) => self.add_practice(practice),
            Change::Choices(choices) => self.put_choices(choices),
            Change::Notes(game, notes) => self.put_notes(game, notes),
            Change::Findings(all) => self.put_findings(all),
            Change::Flag(owner, flag) => self.put_flag(owner, flag.as_ref()),
            Change::ForeignGame(record) => self.add_foreign_game(record),
            Change::Pattern(work) => self.put_work(work),
            Change::HeardOfRenaming(id) => {
                self.copy.heard = *id;
                Ok(())
            }
        }
    }

    fn apply_event(&mut self, event: &Event, writer: Writer) -> Result<()> {
        match event {
            Event::Game(record) => self.put_game(record, writer),
            Event::Waits(state) => self.put_pair(state),
            Event::Dropped(session_id) => self.end_session(*session_id),
            Event::PartyEnded(session_id, party) => self.end_party(*session_id, party),
            Event::Rename { from, to } => self.rename(from, to),
            Event::Rewound(record) => {
                self.seal_games(writer)?;
                self.take_over_game(record, writer)
            }
        }
    }
}

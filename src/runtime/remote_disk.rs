//! The disk thread's part in a remote match.

use std::time::Duration;

use super::inbox::Outbox;
use crate::app::Action;
use crate::link::{Input, Memory, Save};
use crate::model::Event;
use crate::model::remote::Side;
use crate::store::{self, Contents, FileError, LOCK_PATIENCE, Problem, RemoteFile};

#[derive(Default)]
pub struct RemoteDisk {
    file: Option<RemoteFile>,
    memory: Option<Memory>,
    is_saved: bool,
    /// The latest save that the link has had no answer to.
    unanswered: Option<u64>,
    history_failed: bool,
}

impl RemoteDisk {
    /// In place of the file that was open.
    pub fn open(&mut self, side: Side) -> Result<Option<Memory>, Problem> {
        *self = Self::default();
        let folder = store::state_folder().ok_or(FileError::NoHome);
        let claimed = folder.and_then(|folder| RemoteFile::claim(&folder, side));
        let file = claimed.map_err(|error| Problem::CannotWrite(Contents::Match, error))?;
        self.memory = self.file.insert(file).load()?;
        self.is_saved = true;
        Ok(self.memory.clone())
    }

    pub fn take(&mut self, save: Save) {
        self.memory = Some(save.memory);
        self.is_saved = false;
        self.unanswered = Some(save.number);
        if let Some(file) = &mut self.file {
            file.unrecorded.extend(save.events.into_iter().map(store::dated));
        }
    }

    pub fn unrecorded(&self) -> &[Event] {
        self.file.as_ref().map_or(&[], |file| &file.unrecorded)
    }

    /// The link is answered even if the save fails: the players are told, and can still play.
    pub fn write(&mut self, replies: &Outbox) -> Option<Problem> {
        let mut saved = self.save();
        if let Some(number) = self.unanswered.take() {
            replies.send(Action::Link(Input::Saved(number)));
        }
        let mut recorded = Ok(());
        if let Some(file) = &mut self.file
            && !file.unrecorded.is_empty()
        {
            // Waiting again at every move would hold up the match.
            recorded =
                file.record(if self.history_failed { Duration::ZERO } else { LOCK_PATIENCE });
            self.history_failed = recorded.is_err();
            if recorded.is_ok() {
                self.is_saved = false;
                saved = self.save();
            }
        }
        match saved {
            Ok(()) => recorded.err().map(Problem::ResultWaits),
            Err(error) => Some(Problem::CannotWrite(Contents::Match, error)),
        }
    }

    fn save(&mut self) -> Result<(), FileError> {
        if let (Some(file), Some(memory), false) = (&self.file, &self.memory, self.is_saved) {
            file.save(memory)?;
            self.is_saved = true;
        }
        Ok(())
    }
}

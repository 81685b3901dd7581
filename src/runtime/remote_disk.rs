//! The disk thread's part in a remote match.

use super::inbox::Outbox;
use crate::app::Action;
use crate::link::{Input, Memory, Save, Wish};
use crate::model::Event;
use crate::store::{self, Contents, FileError, Problem, RemoteFile};

#[derive(Default)]
pub struct RemoteDisk {
    file: Option<RemoteFile>,
    memory: Option<Memory>,
    is_saved: bool,
    /// The latest save that the link has had no answer to.
    unanswered: Option<u64>,
}

impl RemoteDisk {
    /// In place of the file that was open. Copies that ran side by side have left one each: it takes
    /// the one with the wish's address, or else the latest.
    pub fn open(&mut self, wish: &Wish, problems: &mut Vec<Problem>) -> Option<Memory> {
        *self = Self { is_saved: true, ..Self::default() };
        let folder = store::state_folder().ok_or(FileError::NoHome);
        let files = match folder.and_then(|folder| RemoteFile::claim_free(&folder, wish.side())) {
            Ok(files) => files,
            Err(error) => {
                problems.push(Problem::CannotWrite(Contents::Match, error));
                return None;
            }
        };
        let mut found = Vec::new();
        for mut file in files {
            match file.load::<Memory>() {
                Ok(memory) => found.push((file, memory)),
                Err(problem) => {
                    problems.push(problem);
                    found.push((file, None));
                }
            }
        }
        // Of equals, `max_by_key` takes the last.
        let (file, memory) = found.into_iter().rev().max_by_key(|(file, memory)| {
            (memory.as_ref().is_some_and(|memory| wish.has_address_of(memory)), file.last_saved())
        })?;
        self.file = Some(file);
        self.memory.clone_from(&memory);
        memory
    }

    pub fn take(&mut self, save: Save) {
        self.memory = Some(save.memory);
        self.is_saved = false;
        self.unanswered = Some(save.number);
        if let Some(file) = &mut self.file {
            file.unrecorded.events.extend(save.events.into_iter().map(store::dated));
        }
    }

    pub fn unrecorded(&self) -> &[Event] {
        self.file.as_ref().map_or(&[], |file| &file.unrecorded.events)
    }

    /// The link is answered even if the save fails: the players are told, and can still play.
    pub fn write(&mut self, replies: &Outbox) -> Option<Problem> {
        let mut saved = self.save();
        if let Some(number) = self.unanswered.take() {
            replies.send(Action::Link(Input::Saved(number)));
        }
        let mut recorded = Ok(());
        if let Some(file) = &mut self.file
            && !file.unrecorded.events.is_empty()
        {
            recorded = file.record();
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
        if !self.is_saved
            && let Some(file) = &self.file
            && let Some(memory) = &self.memory
        {
            file.save(memory)?;
            self.is_saved = true;
        }
        Ok(())
    }
}

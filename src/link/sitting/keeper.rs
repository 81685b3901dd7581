//! The host's part: it decides the order of the log.

use std::time::Duration;

use super::{Sitting, changes_anything};
use crate::link::Message;
use crate::link::message::{Request, Update};
use crate::link::post::Post;
use crate::model::remote::{Entry, Side};
use crate::model::{Act, Event, Refusal};

impl Sitting {
    pub(super) fn write_own(&mut self, entry: Entry, post: &mut Post) -> Result<(), Refusal> {
        let from = self.memory.entries;
        let events = self.write(entry, post)?;
        post.save(&self.memory, events);
        post.send(Message::Update(self.update_from(from)));
        Ok(())
    }

    /// The guest has come, with so many entries.
    pub(in crate::link) fn greet(&mut self, entries: u64, post: &mut Post) {
        self.go_live(post);
        let whole = Box::new(self.memory.remote.clone());
        post.send(Message::CatchUp { update: self.update_from(entries), whole });
    }

    pub(in crate::link) fn answer(&mut self, requests: Vec<Request>, post: &mut Post) {
        let from = self.memory.entries;
        let mut events = Vec::new();
        for Request { number, entry } in requests {
            if number <= self.memory.last_request {
                continue;
            }
            self.memory.last_request = number;
            if let Some(entry) = self.judged(entry) {
                events.extend(self.write(entry, post).unwrap_or_default());
            }
        }
        // A refusal needs no save, so a flood of them costs the disk nothing.
        if self.memory.entries != from {
            post.save(&self.memory, events);
        }
        post.send(Message::Update(self.update_from(from)));
    }

    /// The entry that a request leads to, with the host's word on the time.
    fn judged(&self, wanted: Entry) -> Option<Entry> {
        let remote = &self.memory.remote;
        if wanted.side != Side::Guest || !remote.is_timely(&wanted) {
            return None;
        }
        let is_guests_time = remote.running_clock().is_some_and(|(side, _)| side == Side::Guest);
        let mut left = self.clock_reading();
        if is_guests_time && wanted.turn == remote.turn() {
            left = left.map(|at_most| wanted.left.unwrap_or(at_most).min(at_most));
        }
        if left == Some(Duration::ZERO) {
            let side = if wanted.act == Act::Time { Side::Guest } else { Side::Host };
            Some(Entry { side, turn: remote.turn(), left, act: Act::Time })
        } else if changes_anything(remote, &wanted) == Ok(true) {
            Some(Entry { left, ..wanted })
        } else {
            None
        }
    }

    fn write(&mut self, entry: Entry, post: &mut Post) -> Result<Vec<Event>, Refusal> {
        let applied = self.memory.remote.apply(&entry)?;
        if let Some(news) = self.news_of(&entry, &applied) {
            post.tell(news);
        }
        self.memory.log(entry);
        self.refresh();
        Ok(applied.events)
    }

    fn update_from(&self, count: u64) -> Update {
        let entries = self.memory.entries_after(count);
        let from = self.memory.entries.saturating_sub(entries.len() as u64);
        Update { from, entries, answered: self.memory.last_request }
    }
}

//! The host's part: it decides the order of the log.

use std::time::Duration;

use super::{SyncedMatch, changes_anything};
use crate::model::remote::{LogEntry, Side};
use crate::model::{Act, Event, Refusal};
use crate::remote::Message;
use crate::remote::message::{Request, Update};
use crate::remote::send_queue::SendQueue;

impl SyncedMatch {
    pub(super) fn write_own(
        &mut self,
        entry: LogEntry,
        queue: &mut SendQueue,
    ) -> Result<(), Refusal> {
        let from = self.saved.entries;
        let events = self.write(entry, queue)?;
        queue.save(&self.saved, events);
        queue.send(Message::Update(self.update_from(from)));
        Ok(())
    }

    /// The guest has come, with so many entries.
    pub(in crate::remote) fn greet(&mut self, entries: u64, queue: &mut SendQueue) {
        self.go_live(queue);
        let whole = Box::new(self.saved.remote.clone());
        queue.send(Message::CatchUp { update: self.update_from(entries), whole });
    }

    pub(in crate::remote) fn answer(&mut self, requests: Vec<Request>, queue: &mut SendQueue) {
        let from = self.saved.entries;
        let mut events = Vec::new();
        for Request { number, entry } in requests {
            if number <= self.saved.last_request {
                continue;
            }
            self.saved.last_request = number;
            if let Some(entry) = self.judged(entry) {
                events.extend(self.write(entry, queue).unwrap_or_default());
            }
        }
        // A refusal needs no save, so a flood of them costs the disk nothing.
        if self.saved.entries != from {
            queue.save(&self.saved, events);
        }
        queue.send(Message::Update(self.update_from(from)));
    }

    /// The entry that a request leads to, with the host's word on the time.
    fn judged(&self, wanted: LogEntry) -> Option<LogEntry> {
        let remote = &self.saved.remote;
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
            Some(LogEntry { side, turn: remote.turn(), left, act: Act::Time })
        } else if changes_anything(remote, &wanted) == Ok(true) {
            Some(LogEntry { left, ..wanted })
        } else {
            None
        }
    }

    fn write(&mut self, entry: LogEntry, queue: &mut SendQueue) -> Result<Vec<Event>, Refusal> {
        let (events, all_news) = super::apply_entry(self.side, &mut self.saved.remote, &entry)?;
        for news in all_news {
            queue.tell(news);
        }
        self.saved.log(entry);
        self.refresh();
        Ok(events)
    }

    fn update_from(&self, count: u64) -> Update {
        let entries = self.saved.entries_after(count);
        let from = self.saved.entries.saturating_sub(entries.len() as u64);
        Update { from, entries, answered: self.saved.last_request }
    }
}

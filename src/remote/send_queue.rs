//! The link's way out. Nothing about the match is sent before it is saved, so whichever side is
//! killed, the other has never been told more than it will remember.

use std::collections::VecDeque;

use super::{ConnectionId, Message, News, Order, Output, Save, SavedLink};
use crate::model::Event;

/// More than this can wait only if the peer floods, or the disk hangs.
const MAX_HELD: usize = 256;

#[derive(Default)]
pub struct SendQueue {
    connection: Option<ConnectionId>,
    /// Each with the number of the save that it waits for.
    held: VecDeque<(u64, Message)>,
    saves_begun: u64,
    saves_done: u64,
    outputs: Vec<Output>,
}

impl SendQueue {
    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outputs)
    }

    pub fn order(&mut self, order: Order) {
        self.outputs.push(Output::Order(order));
    }

    pub fn tell(&mut self, news: News) {
        self.outputs.push(Output::News(news));
    }

    pub fn is_on(&self, connection: ConnectionId) -> bool {
        self.connection == Some(connection)
    }

    pub fn connect(&mut self, connection: ConnectionId) {
        self.hang_up();
        self.connection = Some(connection);
    }

    pub fn hang_up(&mut self) {
        self.held.clear();
        if let Some(connection) = self.connection.take() {
            self.order(Order::Close(connection));
        }
    }

    pub fn save(&mut self, saved: &SavedLink, events: Vec<Event>) {
        self.saves_begun += 1;
        let save = Save { number: self.saves_begun, saved: saved.clone(), events };
        self.outputs.push(Output::Save(Box::new(save)));
    }

    pub fn take_saved(&mut self, number: u64) {
        self.saves_done = self.saves_done.max(number.min(self.saves_begun));
        self.release();
    }

    /// Once all that has been saved so far is on the disk.
    pub fn send(&mut self, message: Message) {
        self.held.push_back((self.saves_begun, message));
        self.release();
    }

    /// For what promises nothing.
    pub fn send_at_once(&mut self, message: Message) {
        if let Some(connection) = self.connection {
            self.order(Order::Send(connection, message));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    pub fn is_jammed(&self) -> bool {
        self.held.len() > MAX_HELD
    }

    fn release(&mut self) {
        let due = self.held.iter().take_while(|(save, _)| *save <= self.saves_done).count();
        let messages: Vec<_> = self.held.drain(..due).collect();
        for (_, message) in messages {
            self.send_at_once(message);
        }
    }
}

//! The sockets of a remote match. It carries out a link's orders, and its threads report to the
//! inbox. Until the first order there is no socket and no thread.

mod admission;
mod call;
mod channel;
mod door;
mod handshake;
mod switchboard;

use std::sync::Arc;

use super::inbox::Outbox;
use crate::app::Action;
use crate::link::{CallFailure, Input, ListenFailure, Order};
use admission::Admission;
use call::Call;
use door::Door;
use switchboard::Switchboard;

pub struct Network {
    replies: Outbox,
    switchboard: Arc<Switchboard>,
    admission: Arc<Admission>,
    door: Option<Door>,
    call: Option<Call>,
}

impl Network {
    pub fn new(replies: Outbox) -> Self {
        Self {
            switchboard: Arc::new(Switchboard::new(replies.clone())),
            admission: Arc::default(),
            replies,
            door: None,
            call: None,
        }
    }

    pub fn carry_out(&mut self, order: Order) {
        match order {
            Order::Listen(address) => {
                self.door = None;
                match Door::open(address, self.admission.clone(), self.switchboard.clone()) {
                    Ok(door) => {
                        self.reply(Input::Listening(door.address, door.ways_in()));
                        self.door = Some(door);
                    }
                    Err(error) => self.reply(Input::CannotListen(door::failure_of(&error))),
                }
            }
            Order::Invite(given) => self.reply(match self.admission.invite(given) {
                Ok(code) => Input::NewCode(code),
                Err(error) => Input::CannotListen(ListenFailure::Other(error.to_string())),
            }),
            Order::StopInviting => self.admission.stop_inviting(),
            Order::Expect(key) => self.admission.expect(key),
            Order::Call { address, secret, after } => {
                self.call = None;
                match Call::start(address, secret, after, self.switchboard.clone()) {
                    Ok(call) => self.call = Some(call),
                    Err(error) => {
                        self.reply(Input::CallFailed(CallFailure::Other(error.to_string())));
                    }
                }
            }
            Order::Send(connection, message) => self.switchboard.send(connection, message),
            Order::Close(connection) => self.switchboard.close(connection),
            Order::Stop => self.stop(),
        }
    }

    fn stop(&mut self) {
        self.admission.stop_inviting();
        self.admission.expect(None);
        self.door = None;
        self.call = None;
        self.switchboard.close_all();
    }

    /// Gives the last words a moment to leave.
    pub fn finish(mut self) {
        self.stop();
        self.switchboard.await_writers();
    }

    fn reply(&self, input: Input) {
        self.replies.send(Action::Link(input));
    }
}

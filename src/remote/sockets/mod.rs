//! The sockets of a remote match. It carries out a link's orders, and its threads report to the
//! inbox. Until the first order there is no socket and no thread.

mod admission;
mod call;
mod channel;
mod connections;
mod handshake;
mod listener;

use std::sync::Arc;

use crate::remote::{CallFailure, Input, ListenFailure, Order};
use admission::Admission;
use call::Call;
use connections::Connections;
use listener::Listener;

/// Where the network's events go.
pub trait Replies: Send + Sync {
    fn reply(&self, input: Input);

    /// Waits until it has been dealt with.
    fn hand_over(&self, input: Input);
}

pub struct Network {
    replies: Arc<dyn Replies>,
    connections: Arc<Connections>,
    admission: Arc<Admission>,
    listener: Option<Listener>,
    call: Option<Call>,
}

impl Network {
    pub fn new(replies: Arc<dyn Replies>) -> Self {
        Self {
            connections: Arc::new(Connections::new(replies.clone())),
            admission: Arc::default(),
            replies,
            listener: None,
            call: None,
        }
    }

    pub fn carry_out(&mut self, order: Order) {
        match order {
            Order::Listen(address) => {
                self.listener = None;
                match Listener::open(address, self.admission.clone(), self.connections.clone()) {
                    Ok(listener) => {
                        self.replies.reply(Input::Listening(listener.address, listener.ways_in()));
                        self.listener = Some(listener);
                    }
                    Err(error) => {
                        self.replies.reply(Input::CannotListen(listener::failure_of(&error)))
                    }
                }
            }
            Order::Invite(given) => self.replies.reply(match self.admission.invite(given) {
                Ok(code) => Input::NewCode(code),
                Err(error) => Input::CannotListen(ListenFailure::Other(error.to_string())),
            }),
            Order::StopInviting => self.admission.stop_inviting(),
            Order::Expect(key) => self.admission.expect(key),
            Order::Call { address, secret, after } => {
                self.call = None;
                match Call::start(address, secret, after, self.connections.clone()) {
                    Ok(call) => self.call = Some(call),
                    Err(error) => {
                        self.replies
                            .reply(Input::CallFailed(CallFailure::Other(error.to_string())));
                    }
                }
            }
            Order::Send(connection, message) => self.connections.send(connection, message),
            Order::Close(connection) => self.connections.close(connection),
            Order::Stop => self.stop(),
        }
    }

    fn stop(&mut self) {
        self.admission.stop_inviting();
        self.admission.expect(None);
        self.listener = None;
        self.call = None;
        self.connections.close_all();
    }

    /// Gives the last words a moment to leave.
    pub fn finish(mut self) {
        self.stop();
        self.connections.await_writers();
    }
}

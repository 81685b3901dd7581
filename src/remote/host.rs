//! How the host meets its guest, and takes them back.

use std::net::SocketAddr;

use connect4::rules::Disc;

use super::message::{Dismissal, Welcome};
use super::{
    Address, Code, ConnectionId, Core, Credential, Disconnection, Input, ListenFailure,
    MAX_WRONG_CODES, Message, News, Order, RejoinKey, SavedLink,
};
use crate::model::remote::{RemoteMatch, Side};
use crate::model::{Choice, GameId, Name, Terms};

/// The match that a new guest is invited to.
#[derive(Clone, Debug, PartialEq)]
pub struct Invitation {
    pub terms: Terms,
    pub host_plays: Disc,
    pub first: Disc,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Listening {
    Opening,
    /// With the addresses that a guest may try.
    Open(Vec<Address>),
    Shut(ListenFailure),
}

pub struct Host {
    plan: Invitation,
    pub listen: SocketAddr,
    pub listening: Listening,
    /// It holds until a guest is known to have the key, or until it is retired.
    pub code: Option<Code>,
    pub tries_left: u8,
    /// What the one who is connected has still to say.
    awaited: Awaited,
}

#[derive(Clone, Copy)]
enum Awaited {
    Hello { first_game: GameId, fresh_key: RejoinKey },
    Here,
    Requests,
}

impl Host {
    pub(super) fn start(
        plan: Invitation,
        listen: SocketAddr,
        code: Option<Code>,
        core: &mut Core,
    ) -> Self {
        let mut host = Self {
            plan,
            listen,
            listening: Listening::Opening,
            code: None,
            tries_left: MAX_WRONG_CODES,
            awaited: Awaited::Here,
        };
        core.queue.order(Order::Expect(core.key_in_play()));
        host.start_listening(code, core);
        host
    }

    fn start_listening(&mut self, code: Option<Code>, core: &mut Core) {
        self.listening = Listening::Opening;
        if !core.is_met() {
            core.queue.order(Order::Invite(code));
        }
        core.queue.order(Order::Listen(self.listen));
    }

    /// With the next port after one that is in use, or a new code after one that is retired.
    pub(super) fn try_again(&mut self, core: &mut Core) {
        match &self.listening {
            Listening::Shut(failure) => {
                if *failure == ListenFailure::PortInUse {
                    self.listen.set_port(self.listen.port().wrapping_add(1));
                }
                self.start_listening(self.code, core);
            }
            _ if self.tries_left == 0 && !core.is_met() => core.queue.order(Order::Invite(None)),
            _ => {}
        }
    }

    /// Invites a new guest. The match stays in the store.
    pub(super) fn start_afresh(&mut self, core: &mut Core) {
        core.queue.hang_up();
        core.set_match_aside();
        core.queue.order(Order::Expect(None));
        core.queue.order(Order::Invite(None));
    }

    pub(super) fn take(&mut self, input: Input, core: &mut Core) {
        match input {
            Input::Listening(listen, addresses) => {
                self.listen = listen;
                self.listening = Listening::Open(addresses);
                if let Some(synced) = &mut core.synced {
                    synced.saved.listen = Some(listen);
                }
            }
            Input::CannotListen(failure) => self.listening = Listening::Shut(failure),
            Input::NewCode(code) => {
                self.code = Some(code);
                self.tries_left = MAX_WRONG_CODES;
            }
            Input::WrongCode { tries_left } => {
                // Two reports may overtake each other.
                self.tries_left = self.tries_left.min(tries_left);
                if tries_left == 0 {
                    self.code = None;
                }
            }
            Input::OtherVersion(version) => core.queue.tell(News::OtherVersion(version)),
            Input::Opened(connection, proof) => self.admit(connection, proof, core),
            Input::Received(_, message) => self.receive(message, core),
            Input::Closed(_, loss) => core.lose(loss),
            Input::CodeWanted | Input::CallFailed(_) | Input::Saved(_) => {}
        }
    }

    /// The newer connection wins: the older one may be dead, and not known to be.
    fn admit(&mut self, connection: ConnectionId, proof: Credential, core: &mut Core) {
        let own_key = core.key_in_play();
        self.awaited = match proof {
            Credential::Key(key) if Some(key) == own_key => Awaited::Here,
            Credential::Code { first_game, fresh_key } if !core.is_met() => {
                Awaited::Hello { first_game, fresh_key }
            }
            Credential::Key(_) | Credential::Code { .. } => {
                core.queue.order(Order::Send(connection, Message::Dismissed(Dismissal::HasGuest)));
                return core.queue.order(Order::Close(connection));
            }
        };
        // Whoever was connected until now is told why they go.
        let why = if core.is_met() { Dismissal::Replaced } else { Dismissal::HasGuest };
        core.queue.send_at_once(Message::Dismissed(why));
        core.lose(Disconnection::Dropped);
        core.queue.connect(connection);
    }

    fn receive(&mut self, message: Message, core: &mut Core) {
        match (self.awaited, message, &mut core.synced) {
            (_, Message::Beat, _) => {}
            (_, Message::Bye, _) => core.lose(Disconnection::Left),
            (_, Message::Disputes, _) => core.lose(Disconnection::Disputed),
            (Awaited::Hello { first_game, fresh_key }, Message::Hello { name }, _) => {
                self.welcome(name, first_game, fresh_key, core);
            }
            (Awaited::Here, Message::Here { entries }, Some(synced)) => {
                self.awaited = Awaited::Requests;
                self.code = None;
                core.queue.order(Order::StopInviting);
                synced.greet(entries, &mut core.queue);
            }
            (Awaited::Requests, Message::Requests(requests), Some(synced)) => {
                synced.answer(requests, &mut core.queue);
            }
            (Awaited::Requests, Message::Aim(column), Some(synced)) => synced.take_aim(column),
            _ => core.lose(Disconnection::Misbehaved),
        }
    }

    fn welcome(&mut self, name: Option<Name>, id: GameId, key: RejoinKey, core: &mut Core) {
        let Invitation { host_plays, first, .. } = self.plan;
        let naming = name.map(|name| Choice::Person(host_plays.other(), Some(name)));
        let terms = self.plan.terms.with(naming.as_slice()).ok();
        let remote = terms.and_then(|terms| RemoteMatch::new(terms, host_plays, first, id).ok());
        let Some(remote) = remote else {
            core.queue.send_at_once(Message::Dismissed(Dismissal::SameName));
            core.queue.tell(News::SameName);
            return core.queue.hang_up();
        };
        let terms = remote.state().terms().clone();
        core.seat(
            Side::Host,
            SavedLink { listen: Some(self.listen), ..SavedLink::new(key, remote) },
        );
        core.queue.order(Order::Expect(Some(key)));
        core.queue.send(Message::Welcome(Box::new(Welcome { key, terms, host_plays, first })));
        self.awaited = Awaited::Here;
    }
}

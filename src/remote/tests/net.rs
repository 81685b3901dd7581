//! A pretend network between one host and one guest. It delays, and can be cut.

use std::time::Duration;

use crate::model::GameId;
use crate::model::remote::{BySide, Side};
use crate::remote::*;

pub const CODE: &str = "271828";

pub struct Net {
    pub now: Duration,
    pub max_delay: Duration,
    /// Calls find nobody.
    pub is_down: bool,
    rng: fastrand::Rng,
    is_listening: bool,
    code: Option<Code>,
    key: Option<RejoinKey>,
    call: Option<(Duration, Option<Secret>)>,
    /// The connection that still carries messages.
    connection: Option<ConnectionId>,
    ever_opened: u64,
    next_beat: Duration,
    messages_sent: usize,
    /// It arrives in place of the message with this number.
    swap: Option<(usize, Message)>,
    /// In the order in which they arrive.
    under_way: BySide<Vec<(Duration, Input)>>,
}

impl Net {
    pub fn new(seed: u64) -> Self {
        Self {
            now: Duration::ZERO,
            max_delay: Duration::ZERO,
            is_down: false,
            rng: fastrand::Rng::with_seed(seed),
            is_listening: false,
            code: None,
            key: None,
            call: None,
            connection: None,
            ever_opened: 0,
            next_beat: Duration::ZERO,
            messages_sent: 0,
            swap: None,
            under_way: BySide::default(),
        }
    }

    /// The messages are numbered from 0, and the heartbeat is not counted.
    pub fn swap_message(&mut self, number: usize, message: Message) {
        self.swap = Some((number, message));
    }

    pub fn carry_out(&mut self, side: Side, mut order: Order) {
        if let Order::Send(_, message) = &mut order
            && *message != Message::Beat
        {
            if let Some((_, other)) = self.swap.take_if(|(number, _)| *number == self.messages_sent)
            {
                *message = other;
            }
            self.messages_sent += 1;
        }
        match order {
            Order::Listen(address) => {
                self.is_listening = true;
                let lan = Address { machine: "192.168.1.20".into(), port: address.port() };
                self.post(side, Duration::ZERO, Input::Listening(address, vec![lan]));
            }
            Order::Invite(given) => {
                let code = given.unwrap_or(CODE.parse().unwrap());
                self.code = Some(code);
                self.post(side, Duration::ZERO, Input::NewCode(code));
            }
            Order::StopInviting => self.code = None,
            Order::Expect(key) => self.key = key,
            Order::Call { secret, after, .. } => self.call = Some((self.now + after, secret)),
            Order::Send(on, message) if Some(on) == self.connection => {
                let arrived =
                    Message::decode(&message.encode()).expect("a message that reads back");
                self.post(side.other(), self.max_delay, Input::Received(on, arrived));
            }
            Order::Close(on) if Some(on) == self.connection => {
                self.connection = None;
                self.post(side.other(), self.max_delay, Input::Closed(on, Disconnection::Dropped));
            }
            Order::Send(..) | Order::Close(_) => {}
            Order::Stop if side == Side::Host => self.is_listening = false,
            Order::Stop => self.call = None,
        }
    }

    /// Some of what is under way is lost, and each side learns of it in its own time.
    pub fn cut(&mut self, patience: Duration) {
        let Some(connection) = self.connection.take() else { return };
        for side in [Side::Host, Side::Guest] {
            let queue = &mut self.under_way[side];
            let mut arriving = self.rng.usize(..=queue.len());
            queue.retain(|(_, input)| {
                arriving = arriving.saturating_sub(1);
                arriving > 0 || !matches!(input, Input::Received(on, _) if *on == connection)
            });
            self.post(side, patience, Input::Closed(connection, Disconnection::Dropped));
        }
    }

    pub fn kill(&mut self, side: Side) {
        self.cut(self.max_delay);
        self.carry_out(side, Order::Stop);
        self.under_way[side].clear();
        if side == Side::Host {
            self.code = None;
            self.key = None;
        }
    }

    pub fn is_quiet(&self) -> bool {
        let is_beat = |(_, input): &(_, Input)| matches!(input, Input::Received(_, Message::Beat));
        self.under_way.host.iter().chain(&self.under_way.guest).all(is_beat)
    }

    /// The next input that is due.
    pub fn arrival(&mut self) -> Option<(Side, Input)> {
        if let Some((_, secret)) = self.call.take_if(|(due, _)| *due <= self.now) {
            self.put_through(secret);
        }
        if let Some(connection) = self.connection
            && self.next_beat <= self.now
        {
            self.next_beat = self.now + HEARTBEAT;
            for side in [Side::Host, Side::Guest] {
                self.carry_out(side, Order::Send(connection, Message::Beat));
            }
        }
        for side in [Side::Host, Side::Guest] {
            if self.under_way[side].first().is_some_and(|(due, _)| *due <= self.now) {
                return Some((side, self.under_way[side].remove(0).1));
            }
        }
        None
    }

    fn put_through(&mut self, secret: Option<Secret>) {
        let proof = match secret {
            _ if self.is_down || !self.is_listening => Err(CallFailure::NobodyThere),
            Some(Secret::Key(key)) if Some(key) == self.key => Ok(Credential::Key(key)),
            _ if self.code.is_none() => Err(CallFailure::HasGuest),
            Some(Secret::Code(code)) if Some(code) == self.code => Ok(Credential::Code {
                first_game: GameId(self.rng.u64(..1 << 52)),
                fresh_key: RejoinKey(std::array::from_fn(|_| self.rng.u8(..))),
            }),
            Some(Secret::Code(_)) => Err(CallFailure::WrongCode { tries_left: 2 }),
            Some(Secret::Key(_)) | None => {
                return self.post(Side::Guest, self.max_delay, Input::CodeWanted);
            }
        };
        match proof {
            Ok(proof) => {
                self.ever_opened += 1;
                let connection = ConnectionId(self.ever_opened);
                self.connection = Some(connection);
                // The guest may be back before the host has noticed that it was gone.
                self.under_way.host.retain(|(_, input)| !matches!(input, Input::Closed(..)));
                for side in [Side::Host, Side::Guest] {
                    self.post(side, self.max_delay, Input::Opened(connection, proof));
                }
            }
            Err(failure) => self.post(Side::Guest, self.max_delay, Input::CallFailed(failure)),
        }
    }

    pub fn post(&mut self, to: Side, max_delay: Duration, input: Input) {
        let delay = Duration::from_millis(self.rng.u64(..=max_delay.as_millis() as u64));
        let last = self.under_way[to].last().map_or(Duration::ZERO, |(due, _)| *due);
        self.under_way[to].push(((self.now + delay).max(last), input));
    }
}

//! The open connections. Each has a thread that reads, and one that writes and keeps the heartbeat.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::Replies;
use super::channel::{Channel, Reader, Writer};
use crate::remote::{ConnectionId, Credential, Disconnection, HEARTBEAT, Input, Message};

/// A peer that leaves so many messages unread has gone, or is not playing.
const MAX_UNSENT: usize = 256;
const LAST_WORDS_PATIENCE: Duration = Duration::from_secs(1);

pub struct Connections {
    replies: Arc<dyn Replies>,
    lines: Mutex<OpenConnections>,
    writer_ended: Condvar,
}

#[derive(Default)]
struct OpenConnections {
    /// A writer sends what it has been given, and then ends, once its queue is dropped.
    queues: HashMap<ConnectionId, SyncSender<Message>>,
    ever_opened: u64,
    writers: usize,
}

/// A connection that the link knows of.
pub struct Connection {
    id: ConnectionId,
    reader: Reader,
}

impl Connections {
    pub fn new(replies: Arc<dyn Replies>) -> Self {
        Self { replies, lines: Mutex::default(), writer_ended: Condvar::new() }
    }

    /// For the network's threads. It waits for the loop, so no peer can fill the inbox.
    pub fn report(&self, input: Input) {
        self.replies.hand_over(input);
    }

    pub fn open(self: &Arc<Self>, channel: Channel, proof: Credential) -> Connection {
        let (queue, unsent) = mpsc::sync_channel(MAX_UNSENT);
        let mut lines = self.lines();
        lines.ever_opened += 1;
        let id = ConnectionId(lines.ever_opened);
        lines.queues.insert(id, queue);

        let connections = self.clone();
        let writing = thread::Builder::new().name("send".into()).spawn(move || {
            write(channel.writer, &unsent);
            connections.lines().writers -= 1;
            connections.writer_ended.notify_all();
        });
        // Without its thread the writer is dropped, and the reader finds the connection ended.
        if writing.is_ok() {
            lines.writers += 1;
        }
        drop(lines);
        self.report(Input::Opened(id, proof));
        Connection { id, reader: channel.reader }
    }

    /// Reports each message, until the connection ends.
    pub fn listen_to(&self, mut line: Connection) {
        let loss = loop {
            let bytes = line.reader.receive();
            match bytes.and_then(|bytes| Message::decode(&bytes).or(Err(Disconnection::Misbehaved)))
            {
                Ok(message) => self.report(Input::Received(line.id, message)),
                Err(loss) => break loss,
            }
            if !self.lines().queues.contains_key(&line.id) {
                break Disconnection::Dropped;
            }
        };
        self.close(line.id);
        self.report(Input::Closed(line.id, loss));
    }

    pub fn send(&self, connection: ConnectionId, message: Message) {
        let queues = &mut self.lines().queues;
        if queues.get(&connection).is_some_and(|queue| queue.try_send(message).is_err()) {
            queues.remove(&connection);
        }
    }

    pub fn close(&self, connection: ConnectionId) {
        self.lines().queues.remove(&connection);
    }

    pub fn close_all(&self) {
        self.lines().queues.clear();
    }

    pub fn await_writers(&self) {
        let is_writing = |lines: &mut OpenConnections| lines.writers > 0;
        drop(self.writer_ended.wait_timeout_while(self.lines(), LAST_WORDS_PATIENCE, is_writing));
    }

    fn lines(&self) -> MutexGuard<'_, OpenConnections> {
        self.lines.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn write(mut writer: Writer, unsent: &Receiver<Message>) {
    loop {
        let message = match unsent.recv_timeout(HEARTBEAT) {
            Ok(message) => message,
            Err(RecvTimeoutError::Timeout) => Message::Beat,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        if writer.send(&message.encode()).is_err() {
            return;
        }
    }
}

//! The loop's own thread waits for the terminal. A reader thread would add a second wake-up to
//! every key, which takes as long as drawing the frame.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use filedescriptor::{POLLIN, poll, pollfd};
use signal_hook::consts::*;
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;

use super::{Message, Outbox};

const SIGNALS: [i32; 8] = [SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH, SIGXFSZ];

#[derive(Clone)]
pub struct Bell(Arc<UnixStream>);

impl Bell {
    pub fn ring(&self) {
        // A full socket is already ringing.
        let _ = (&*self.0).write(&[0]);
    }
}

pub struct Waiter {
    /// Threads and signal handlers both ring into this socket.
    signals: SignalDelivery<UnixStream, SignalOnly>,
    terminal: Option<File>,
}

impl Waiter {
    pub fn new() -> io::Result<(Self, Bell)> {
        let (ear, bell) = UnixStream::pair()?;
        bell.set_nonblocking(true)?;
        let signals = SignalDelivery::with_pipe(ear, bell.try_clone()?, SignalOnly, [0; 0])?;
        Ok((Self { signals, terminal: None }, Bell(bell.into())))
    }

    pub fn attach_terminal(&mut self, _: &Outbox) -> io::Result<()> {
        self.terminal = Some(match io::stdin() {
            stdin if stdin.is_terminal() => stdin.as_fd().try_clone_to_owned()?.into(),
            _ => File::open("/dev/tty")?,
        });
        SIGNALS.into_iter().try_for_each(|signal| self.signals.handle().add_signal(signal))
    }

    pub fn wait(
        &mut self,
        queue: &Receiver<Message>,
        outbox: &Outbox,
        timeout: Option<Duration>,
    ) -> Option<Message> {
        let ear = self.signals.get_read().as_raw_fd();
        let line = self.terminal.as_ref().map_or(ear, File::as_raw_fd);
        let mut watched = [ear, line].map(|fd| pollfd { fd, events: POLLIN, revents: 0 });
        // Rounded up, or the last millisecond before a deadline would be spent spinning.
        let timeout =
            timeout.map(|time| Duration::from_millis(time.as_micros().div_ceil(1000) as u64));
        // An error is an interruption by a signal, whose handler has rung.
        poll(&mut watched, timeout).ok()?;

        if watched[0].revents != 0 {
            for message in self.signals.pending().filter_map(message_for) {
                outbox.queue.send(message).ok()?;
            }
            return queue.try_recv().ok();
        }
        let mut bytes = [0; 4096];
        match self.terminal.as_mut().filter(|_| watched[1].revents != 0)?.read(&mut bytes) {
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::Interrupted | io::ErrorKind::WouldBlock
                ) =>
            {
                None
            }
            Ok(0) | Err(_) => Some(Message::End),
            Ok(length) => Some(Message::Bytes(bytes[..length].to_vec())),
        }
    }
}

fn message_for(signal: i32) -> Option<Message> {
    match signal {
        SIGTSTP => Some(Message::Suspend),
        SIGCONT => Some(Message::Continue),
        SIGWINCH => Some(Message::Resize),
        // A file over its limit then fails like any other write, and play goes on.
        SIGXFSZ => None,
        _ => Some(Message::Signal(signal as u8)),
    }
}

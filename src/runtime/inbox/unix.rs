//! The loop's own thread waits for the input. A reader thread would add a second wake-up to
//! every key, which takes as long as drawing the frame.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use filedescriptor::{POLLIN, poll, pollfd};
use signal_hook::consts::*;
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;

use super::{Message, Outbox};

const ENDING: [i32; 5] = [SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGXFSZ];
const JOB_CONTROL: [i32; 3] = [SIGTSTP, SIGCONT, SIGWINCH];
const READ_BYTES: usize = 4096;

#[derive(Clone)]
pub struct Waker(Arc<UnixStream>);

impl Waker {
    pub fn ring(&self) {
        // A full socket is already ringing.
        let _ = (&*self.0).write(&[0]);
    }
}

pub struct Waiter {
    /// Threads and signal handlers both ring into this socket.
    signals: SignalDelivery<UnixStream, SignalOnly>,
    pub input: Option<File>,
}

impl Waiter {
    pub fn new() -> io::Result<(Self, Waker)> {
        let (ear, waker) = UnixStream::pair()?;
        waker.set_nonblocking(true)?;
        let none_yet: [i32; 0] = [];
        let signals = SignalDelivery::with_pipe(ear, waker.try_clone()?, SignalOnly, none_yet)?;
        Ok((Self { signals, input: None }, Waker(waker.into())))
    }

    pub fn catch_signals(&mut self, with_job_control: bool) -> io::Result<()> {
        let mut wanted = ENDING.to_vec();
        // With no terminal to give back, a hang-up stays as `nohup` may have set it.
        if !io::IsTerminal::is_terminal(&io::stdout()) {
            wanted.retain(|&signal| signal != SIGHUP);
        }
        if with_job_control {
            wanted.extend(JOB_CONTROL);
        }
        for signal in wanted {
            self.signals.handle().add_signal(signal)?;
        }
        Ok(())
    }

    /// Those that end the program come first: once it takes the terminal back, it may be stopped.
    pub fn signals(&mut self) -> Vec<Message> {
        let mut messages: Vec<_> = self.signals.pending().filter_map(message_for).collect();
        messages.sort_by_key(|message| !matches!(message, Message::Signal(_)));
        messages
    }

    pub fn wait(
        &mut self,
        queue: &Receiver<Message>,
        outbox: &Outbox,
        timeout: Option<Duration>,
    ) -> Option<Message> {
        let ear = self.signals.get_read().as_raw_fd();
        // With no input, the ear is watched twice.
        let line = self.input.as_ref().map_or(ear, File::as_raw_fd);
        let mut watched = [ear, line].map(|fd| pollfd { fd, events: POLLIN, revents: 0 });
        // Rounded up, or the last millisecond before a deadline would be spent spinning.
        let timeout =
            timeout.map(|time| Duration::from_millis(time.as_micros().div_ceil(1000) as u64));
        // An error is an interruption by a signal, whose handler has rung.
        poll(&mut watched, timeout).ok()?;

        if watched[0].revents != 0 {
            for message in self.signals() {
                outbox.queue.send(message).ok()?;
            }
            return queue.try_recv().ok();
        }
        if watched[1].revents == 0 {
            return None;
        }
        let mut bytes = [0; READ_BYTES];
        match self.input.as_mut()?.read(&mut bytes).map_err(|error| error.kind()) {
            Err(io::ErrorKind::Interrupted | io::ErrorKind::WouldBlock) => None,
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

//! The threads that wait for input and signals. Nobody joins them: they may block for ever.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;

use super::Message;

#[cfg(unix)]
pub fn listen_to_input(sender: Sender<Message>) -> io::Result<()> {
    use std::fs::File;
    use std::io::{IsTerminal, Read};
    use std::os::fd::AsFd;

    let mut terminal = match io::stdin() {
        stdin if stdin.is_terminal() => File::from(stdin.as_fd().try_clone_to_owned()?),
        _ => File::open("/dev/tty")?,
    };
    let listen = move || {
        let mut buffer = [0; 4096];
        loop {
            let message = match terminal.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok(0) | Err(_) => break sender.send(Message::End),
                Ok(length) => Message::Bytes(buffer[..length].to_vec()),
            };
            sender.send(message)?;
        }
    };
    thread::Builder::new().name("input".into()).spawn(listen).map(drop)
}

#[cfg(not(unix))]
pub fn listen_to_input(sender: Sender<Message>) -> io::Result<()> {
    let listen = move || {
        while let Ok(event) = crossterm::event::read() {
            sender.send(Message::Event(event))?;
        }
        sender.send(Message::End)
    };
    thread::Builder::new().name("input".into()).spawn(listen).map(drop)
}

#[cfg(unix)]
pub fn listen_to_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::*;

    let mut signals = signal_hook::iterator::Signals::new([
        SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH, SIGXFSZ,
    ])?;
    let listen = move || {
        signals.forever().try_for_each(|signal| match signal {
            SIGTSTP => sender.send(Message::Suspend),
            SIGCONT => sender.send(Message::Continue),
            SIGWINCH => sender.send(Message::Resize),
            // A file over its limit then fails like any other write, and play goes on.
            SIGXFSZ => Ok(()),
            _ => sender.send(Message::Signal(signal as u8)),
        })
    };
    thread::Builder::new().name("signals".into()).spawn(listen).map(drop)
}

#[cfg(not(unix))]
pub fn listen_to_signals(_: Sender<Message>) -> io::Result<()> {
    Ok(())
}

/// Stops the process until it is continued. Ctrl-Z stops the whole job, as it does in a shell.
#[cfg(unix)]
pub fn stop(whole_job: bool) {
    use rustix::process::{self, Signal};

    let _ = match whole_job {
        true => process::kill_current_process_group(Signal::STOP),
        false => process::kill_process(process::getpid(), Signal::STOP),
    };
}

#[cfg(not(unix))]
pub fn stop(_: bool) {}

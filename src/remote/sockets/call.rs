//! The guest's try to reach its host.

use std::io::{self, ErrorKind};
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::channel::{Channel, Socket};
use super::connections::Connections;
use super::handshake::{self, Stop};
use crate::remote::{Address, CallFailure, Credential, Input, Secret};

const CONNECTING_PATIENCE: Duration = Duration::from_secs(5);

/// Dropping it ends the try, but not a connection that has come of it.
pub struct Call {
    _still_wanted: Sender<()>,
}

impl Call {
    pub fn start(
        address: Address,
        secret: Option<Secret>,
        after: Duration,
        connections: Arc<Connections>,
    ) -> io::Result<Self> {
        let (still_wanted, wanted) = mpsc::channel();
        thread::Builder::new().name("call".into()).spawn(move || {
            if !is_wanted_after(after, &wanted) {
                return;
            }
            let outcome = reach(&address, secret);
            if !is_wanted_after(Duration::ZERO, &wanted) {
                return;
            }
            match outcome {
                Ok((mut channel, proof)) => {
                    // If this fails, the reader finds the connection ended.
                    let _ = channel.writer.send(&[]);
                    connections.listen_to(connections.open(channel, proof));
                }
                Err(failure) => connections.report(failure),
            }
        })?;
        Ok(Self { _still_wanted: still_wanted })
    }
}

fn is_wanted_after(pause: Duration, wanted: &Receiver<()>) -> bool {
    wanted.recv_timeout(pause) == Err(RecvTimeoutError::Timeout)
}

fn reach(address: &Address, secret: Option<Secret>) -> Result<(Channel, Credential), Input> {
    let stream = connect(address).map_err(Input::CallFailed)?;
    let socket = Socket::new(Arc::new(stream), handshake::PATIENCE).map_err(Stop::Broken);
    socket.and_then(|socket| handshake::call(socket, secret)).map_err(Stop::into_input)
}

fn connect(address: &Address) -> Result<TcpStream, CallFailure> {
    let candidates = (address.machine.as_str(), address.port).to_socket_addrs();
    let mut failure = CallFailure::UnknownName;
    for candidate in candidates.or(Err(CallFailure::UnknownName))? {
        match TcpStream::connect_timeout(&candidate, CONNECTING_PATIENCE) {
            // A call to a free port of this machine can, rarely, be put through to itself.
            Ok(stream) if stream.local_addr().ok() == Some(candidate) => {
                failure = CallFailure::NobodyThere;
            }
            Ok(stream) => return Ok(stream),
            // That the machine has answered says more than what its other addresses did.
            Err(_) if failure == CallFailure::NobodyThere => {}
            Err(error) => failure = failure_of(&error),
        }
    }
    Err(failure)
}

fn failure_of(error: &io::Error) -> CallFailure {
    match error.kind() {
        ErrorKind::ConnectionRefused => CallFailure::NobodyThere,
        ErrorKind::TimedOut | ErrorKind::PermissionDenied => CallFailure::NoAnswer,
        ErrorKind::HostUnreachable | ErrorKind::NetworkUnreachable | ErrorKind::NetworkDown => {
            CallFailure::NoRoute
        }
        _ => CallFailure::Other(error.to_string()),
    }
}

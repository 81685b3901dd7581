//! The host's listening socket. Each caller gets a thread, so a slow one holds up nobody.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::admission::{Admission, Rejection};
use super::channel::Socket;
use super::connections::{Connection, Connections};
use super::handshake::{self, Stop};
use crate::remote::{Address, Input, ListenFailure};

/// So many can be in their handshake at once.
const MAX_CALLERS: usize = 64;
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);
const WAKING_PATIENCE: Duration = Duration::from_millis(200);

/// It listens until it is dropped.
pub struct Listener {
    pub address: SocketAddr,
    handshakes: Arc<Handshakes>,
    thread: Option<JoinHandle<()>>,
}

struct Handshakes {
    admission: Arc<Admission>,
    connections: Arc<Connections>,
    /// The oldest first.
    callers: Mutex<Vec<Caller>>,
    is_closed: AtomicBool,
}

struct Caller {
    machine: IpAddr,
    stream: Arc<TcpStream>,
}

impl Listener {
    pub fn open(
        address: SocketAddr,
        admission: Arc<Admission>,
        connections: Arc<Connections>,
    ) -> io::Result<Self> {
        let listener = TcpListener::bind(address)?;
        let address = listener.local_addr()?;
        let handshakes = Arc::new(Handshakes {
            admission,
            connections,
            callers: Mutex::default(),
            is_closed: AtomicBool::new(false),
        });
        let watched = handshakes.clone();
        let thread =
            thread::Builder::new().name("listen".into()).spawn(move || watched.watch(&listener))?;
        Ok(Self { address, handshakes, thread: Some(thread) })
    }

    /// The addresses that a guest may try, as the system lists them. Nothing is sent to learn them.
    pub fn ways_in(&self) -> Vec<Address> {
        let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        interfaces.retain(|it| !it.is_loopback() && !it.is_link_local());
        let mut machines =
            heard_on(self.address.ip(), interfaces.iter().map(|it| (it.ip(), it.is_oper_up())));
        if machines.is_empty() {
            machines.push(self.address_from_here().ip());
        }
        let port = self.address.port();
        machines.into_iter().map(|machine| SocketAddr::new(machine, port).into()).collect()
    }

    fn address_from_here(&self) -> SocketAddr {
        let machine = match self.address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            machine => machine,
        };
        SocketAddr::new(machine, self.address.port())
    }
}

/// Only a caller wakes the listening thread. The port is free once that has ended.
impl Drop for Listener {
    fn drop(&mut self) {
        self.handshakes.is_closed.store(true, Ordering::SeqCst);
        if TcpStream::connect_timeout(&self.address_from_here(), WAKING_PATIENCE).is_ok()
            && let Some(thread) = self.thread.take()
        {
            let _ = thread.join();
        }
        self.handshakes.callers().clear();
    }
}

impl Handshakes {
    fn watch(self: &Arc<Self>, listener: &TcpListener) {
        loop {
            let accepted = listener.accept();
            if self.is_closed.load(Ordering::SeqCst) {
                return;
            }
            match accepted {
                Ok((stream, from)) => self.receive(Arc::new(stream), from.ip()),
                // There may be no file descriptor left, for now.
                Err(_) => thread::sleep(PAUSE_AFTER_ERROR),
            }
        }
    }

    fn receive(self: &Arc<Self>, stream: Arc<TcpStream>, machine: IpAddr) {
        self.make_room();
        self.callers().push(Caller { machine, stream: stream.clone() });
        let handshakes = self.clone();
        // A caller who gets no thread waits until others push it out, or until it gives up.
        let _ = thread::Builder::new().name("receive".into()).spawn(move || {
            let line = handshakes.examine(stream.clone());
            handshakes.callers().retain(|caller| !Arc::ptr_eq(&caller.stream, &stream));
            drop(stream);
            if let Some(line) = line {
                handshakes.connections.listen_to(line);
            }
        });
    }

    /// The oldest caller of the machine with the most goes, so a crowd only pushes out its own.
    fn make_room(&self) {
        let mut callers = self.callers();
        if callers.len() < MAX_CALLERS {
            return;
        }
        let crowd_of = |&place: &usize| {
            callers.iter().filter(|other| other.machine == callers[place].machine).count()
        };
        if let Some(place) = (0..callers.len()).rev().max_by_key(crowd_of) {
            let _ = callers.remove(place).stream.shutdown(Shutdown::Both);
        }
    }

    fn examine(&self, stream: Arc<TcpStream>) -> Option<Connection> {
        let socket = Socket::new(stream, handshake::PATIENCE).ok()?;
        let outcome = handshake::answer(socket, &self.admission);
        if self.is_closed.load(Ordering::SeqCst) {
            return None;
        }
        match outcome {
            Ok((channel, proof)) => return Some(self.connections.open(channel, proof)),
            Err(Stop::Rejected(Rejection::WrongCode { tries_left })) => {
                self.connections.report(Input::WrongCode { tries_left });
            }
            Err(Stop::OtherVersion(version)) => {
                let is_news = self.admission.note_other_version();
                if is_news {
                    self.connections.report(Input::OtherVersion(version));
                }
            }
            Err(_) => {}
        }
        None
    }

    fn callers(&self) -> MutexGuard<'_, Vec<Caller>> {
        self.callers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Those of the interfaces whose calls reach a socket on every address. Each says whether it is up.
fn heard_on(listen: IpAddr, interfaces: impl Iterator<Item = (IpAddr, bool)>) -> Vec<IpAddr> {
    // On Unix, `[::]` takes calls over IPv4 too.
    let is_dual = cfg!(unix) && listen.is_ipv6();
    let mut machines = Vec::new();
    for (machine, is_up) in interfaces {
        let is_heard =
            listen.is_unspecified() && (is_dual || machine.is_ipv4() == listen.is_ipv4());
        if is_up && is_heard && !machines.contains(&machine) {
            machines.push(machine);
        }
    }
    machines
}

pub fn failure_of(error: &io::Error) -> ListenFailure {
    match error.kind() {
        ErrorKind::AddrInUse => ListenFailure::PortInUse,
        ErrorKind::PermissionDenied => ListenFailure::NotAllowed,
        ErrorKind::AddrNotAvailable => ListenFailure::NotThisMachine,
        _ => ListenFailure::Other(error.to_string()),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_interfaces_that_are_up_and_heard_are_listed() {
        let listed = |listen: &str| {
            let all = [
                ("192.0.2.1", true),
                ("192.0.2.2", false),
                ("2001:db8::1", true),
                ("192.0.2.1", true),
            ];
            let all = all.into_iter().map(|(address, is_up)| (address.parse().unwrap(), is_up));
            format!("{:?}", super::heard_on(listen.parse().unwrap(), all))
        };
        assert_eq!(listed("0.0.0.0"), "[192.0.2.1]");
        assert_eq!(
            listed("::"),
            if cfg!(unix) { "[192.0.2.1, 2001:db8::1]" } else { "[2001:db8::1]" }
        );
        assert_eq!(listed("127.0.0.1"), "[]");
    }
}

//! Passes a guest's connections on to a host, on loopback, until the test cuts them.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;

pub struct Relay {
    pub address: SocketAddr,
    state: Arc<State>,
}

#[derive(Default)]
struct State {
    is_cut: AtomicBool,
    has_ended: AtomicBool,
    /// A connection carries bytes only while this is as it was at its start.
    cuts: AtomicUsize,
    streams: Mutex<Vec<TcpStream>>,
    seen: Mutex<Vec<u8>>,
}

impl Relay {
    pub fn to(host: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Self { address: listener.local_addr().unwrap(), state: Arc::default() };
        let state = relay.state.clone();
        thread::spawn(move || {
            for guest in listener.incoming().flatten() {
                if state.has_ended.load(SeqCst) {
                    return;
                }
                if !state.is_cut.load(SeqCst)
                    && let Ok(host) = TcpStream::connect(host)
                {
                    state.carry(&guest, &host);
                    state.carry(&host, &guest);
                }
            }
        });
        relay
    }

    /// As when a cable is pulled: nothing arrives, and nobody is told.
    pub fn cut(&self) {
        self.state.is_cut.store(true, SeqCst);
        self.state.cuts.fetch_add(1, SeqCst);
    }

    pub fn mend(&self) {
        self.state.is_cut.store(false, SeqCst);
    }

    /// All that has passed, in either direction.
    pub fn has_seen(&self, text: &str) -> bool {
        self.state.seen.lock().unwrap().windows(text.len()).any(|part| part == text.as_bytes())
    }
}

impl State {
    fn carry(self: &Arc<Self>, from: &TcpStream, to: &TcpStream) {
        self.streams.lock().unwrap().push(from.try_clone().unwrap());
        let mut from = from.try_clone().unwrap();
        let mut to = to.try_clone().unwrap();
        let state = self.clone();
        let cuts = state.cuts.load(SeqCst);
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = from.read(&mut buffer) {
                if state.cuts.load(SeqCst) == cuts {
                    state.seen.lock().unwrap().extend(&buffer[..length]);
                    let _ = to.write_all(&buffer[..length]);
                }
            }
            if state.cuts.load(SeqCst) == cuts {
                let _ = to.shutdown(Shutdown::Write);
            }
        });
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.state.has_ended.store(true, SeqCst);
        let _ = TcpStream::connect(self.address);
        for stream in self.state.streams.lock().unwrap().iter() {
            let _ = stream.shutdown(Shutdown::Both);
        }
    }
}

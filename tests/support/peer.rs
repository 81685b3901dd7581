//! A guest that is written from `docs/protocol.md` alone, and sends whatever a test tells it to.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use serde_json::{Value, json};
use spake2::{Ed25519Group, Identity, Password, Spake2};

const PIECE: usize = 65_519;
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Peer {
    stream: TcpStream,
    noise: snow::TransportState,
}

/// The host's two bytes, if they are not the go-ahead.
pub type Rebuff = [u8; 2];

pub fn connect(host: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(host).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.set_write_timeout(Some(PATIENCE)).unwrap();
    stream
}

pub fn take<const BYTES: usize>(stream: &mut TcpStream) -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    stream.read_exact(&mut bytes).unwrap();
    bytes
}

fn go_ahead(stream: &mut TcpStream) -> Result<(), Rebuff> {
    match take(stream) {
        [0, 0] => Ok(()),
        rebuff => Err(rebuff),
    }
}

/// A handshake that lacks only the guest's proof.
pub struct Pending {
    stream: TcpStream,
    greeting: Vec<u8>,
    key: Vec<u8>,
}

impl Pending {
    fn greet(host: SocketAddr, secret: u8) -> Result<Self, Rebuff> {
        let mut stream = connect(host);
        let greeting = [b"connect4\0\x01".as_slice(), &[secret]].concat();
        stream.write_all(&greeting).unwrap();
        assert_eq!(&take(&mut stream), b"connect4\0\x01");
        go_ahead(&mut stream)?;
        Ok(Self { stream, greeting, key: Vec::new() })
    }

    pub fn with_code(host: SocketAddr, code: &str) -> Result<Self, Rebuff> {
        let mut pending = Self::greet(host, 1)?;
        let (spake, share) = Spake2::<Ed25519Group>::start_a(
            &Password::new(code),
            &Identity::new(b"connect4 guest"),
            &Identity::new(b"connect4 host"),
        );
        pending.stream.write_all(&share).unwrap();
        pending.key = spake.finish(&take::<33>(&mut pending.stream)).unwrap();
        Ok(pending)
    }

    pub fn with_key(host: SocketAddr, key: &[u8]) -> Result<Self, Rebuff> {
        Ok(Self { key: key.into(), ..Self::greet(host, 2)? })
    }

    pub fn prove(self) -> Result<Peer, Rebuff> {
        let Self { mut stream, greeting, key } = self;
        let key = key.try_into().unwrap();
        let builder = snow::Builder::new("Noise_NNpsk0_25519_ChaChaPoly_SHA256".parse().unwrap());
        let builder = builder.prologue(&greeting).unwrap().psk(0, &key).unwrap();
        let mut noise = builder.build_initiator().unwrap();
        let mut proof = [0; 48];
        noise.write_message(&[], &mut proof).unwrap();
        stream.write_all(&proof).unwrap();
        go_ahead(&mut stream)?;
        noise.read_message(&take::<48>(&mut stream), &mut []).unwrap();
        let mut peer = Peer { stream, noise: noise.into_transport_mode().unwrap() };
        peer.send_bytes(b"").unwrap();
        Ok(peer)
    }
}

impl Peer {
    /// Returns the key for returning too.
    pub fn join(host: SocketAddr, code: &str, name: &str) -> (Self, Vec<u8>) {
        let mut peer = Pending::with_code(host, code).unwrap().prove().unwrap();
        peer.send(&json!({"hello": {"name": name}})).unwrap();
        let key = serde_json::from_value(peer.await_a("welcome")["key"].take()).unwrap();
        (peer, key)
    }

    /// Returns the whole match.
    pub fn catch_up(&mut self) -> Value {
        self.send(&json!({"here": {"entries": 0}})).unwrap();
        self.await_a("catch_up")["whole"].take()
    }

    pub fn send(&mut self, message: &Value) -> io::Result<()> {
        self.send_bytes(message.to_string().as_bytes())
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.announce(bytes.len() as u32)?;
        for piece in bytes.chunks(PIECE) {
            self.send_piece(piece)?;
        }
        Ok(())
    }

    pub fn announce(&mut self, length: u32) -> io::Result<()> {
        self.send_piece(&length.to_be_bytes())
    }

    fn send_piece(&mut self, piece: &[u8]) -> io::Result<()> {
        let mut sealed = vec![0; piece.len() + 16];
        self.noise.write_message(piece, &mut sealed).unwrap();
        self.stream.write_all(&sealed)
    }

    /// `None` once the host has hung up.
    pub fn receive(&mut self) -> Option<Value> {
        let length = u32::from_be_bytes(self.receive_piece(4)?.try_into().unwrap()) as usize;
        let mut bytes = Vec::new();
        while bytes.len() < length {
            bytes.extend(self.receive_piece(PIECE.min(length - bytes.len()))?);
        }
        Some(serde_json::from_slice(&bytes).unwrap())
    }

    fn receive_piece(&mut self, length: usize) -> Option<Vec<u8>> {
        let mut sealed = vec![0; length + 16];
        self.stream.read_exact(&mut sealed).ok()?;
        let mut piece = vec![0; length];
        self.noise.read_message(&sealed, &mut piece).unwrap();
        Some(piece)
    }

    /// The content of the next message of this kind.
    pub fn await_a(&mut self, kind: &str) -> Value {
        loop {
            let message = self.receive().unwrap_or_else(|| panic!("no {kind} came"));
            if let Some(content) = message.get(kind) {
                return content.clone();
            }
        }
    }
}

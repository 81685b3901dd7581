//! Encrypted messages over a socket. Each is its length, sealed, and then its bytes, sealed in
//! pieces. So no length is believed before it has been authenticated.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use snow::StatelessTransportState;

use crate::remote::{Disconnection, MAX_MESSAGE_BYTES, MAX_SILENCE};

const TAG_BYTES: usize = 16;
/// The most that one Noise message holds.
const PIECE_BYTES: usize = u16::MAX as usize - TAG_BYTES;

/// A socket whose reads end at a deadline, however slowly the bytes trickle in.
pub struct Socket {
    stream: Arc<TcpStream>,
    deadline: Instant,
}

impl Socket {
    pub fn new(stream: Arc<TcpStream>, patience: Duration) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(MAX_SILENCE))?;
        Ok(Self { stream, deadline: Instant::now() + patience })
    }

    pub fn send(&self, bytes: &[u8]) -> io::Result<()> {
        self.stream.as_ref().write_all(bytes)
    }

    pub fn receive<const BYTES: usize>(&mut self) -> io::Result<[u8; BYTES]> {
        let mut bytes = [0; BYTES];
        self.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

impl Read for Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(Some(left))?;
        self.stream.as_ref().read(buffer)
    }
}

pub struct Channel {
    pub reader: Reader,
    pub writer: Writer,
}

pub struct Reader {
    socket: Socket,
    keys: Arc<StatelessTransportState>,
    nonce: u64,
}

pub struct Writer {
    stream: Arc<TcpStream>,
    keys: Arc<StatelessTransportState>,
    nonce: u64,
}

impl Channel {
    pub fn new(socket: Socket, keys: StatelessTransportState) -> Self {
        let keys = Arc::new(keys);
        let writer = Writer { stream: socket.stream.clone(), keys: keys.clone(), nonce: 0 };
        Self { reader: Reader { socket, keys, nonce: 0 }, writer }
    }
}

impl Reader {
    /// Within the deadline that the socket has.
    pub fn receive_length(&mut self) -> Result<usize, Disconnection> {
        let header = self.open(size_of::<u32>())?.try_into().or(Err(Disconnection::Dropped))?;
        Ok(u32::from_be_bytes(header) as usize)
    }

    pub fn receive(&mut self) -> Result<Vec<u8>, Disconnection> {
        self.socket.deadline = Instant::now() + MAX_SILENCE;
        let length = self.receive_length()?;
        if length > MAX_MESSAGE_BYTES {
            return Err(Disconnection::Misbehaved);
        }
        let mut message = Vec::new();
        while message.len() < length {
            self.socket.deadline = Instant::now() + MAX_SILENCE;
            message.extend(self.open(PIECE_BYTES.min(length - message.len()))?);
        }
        Ok(message)
    }

    /// Anyone on the path can garble a piece, so that is a drop, and not the peer's fault.
    fn open(&mut self, length: usize) -> Result<Vec<u8>, Disconnection> {
        let mut sealed = vec![0; length + TAG_BYTES];
        self.socket.read_exact(&mut sealed).or(Err(Disconnection::Dropped))?;
        let mut piece = vec![0; length];
        self.keys.read_message(self.nonce, &sealed, &mut piece).or(Err(Disconnection::Dropped))?;
        self.nonce += 1;
        Ok(piece)
    }
}

impl Writer {
    pub fn send(&mut self, message: &[u8]) -> io::Result<()> {
        let length = u32::try_from(message.len()).map_err(io::Error::other)?;
        let mut sealed = self.seal(&length.to_be_bytes())?;
        for piece in message.chunks(PIECE_BYTES) {
            sealed.extend(self.seal(piece)?);
        }
        self.stream.as_ref().write_all(&sealed)
    }

    fn seal(&mut self, piece: &[u8]) -> io::Result<Vec<u8>> {
        let mut sealed = vec![0; piece.len() + TAG_BYTES];
        self.keys.write_message(self.nonce, piece, &mut sealed).map_err(io::Error::other)?;
        self.nonce += 1;
        Ok(sealed)
    }
}

/// The reader ends with the writer.
impl Drop for Writer {
    fn drop(&mut self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn the_last_word_of_a_handshake_gets_no_time_of_its_own() {
        let noise = || snow::Builder::new("Noise_NN_25519_ChaChaPoly_SHA256".parse().unwrap());
        let mut sides = [noise().build_initiator().unwrap(), noise().build_responder().unwrap()];
        for from in 0..2 {
            let mut message = [0; 64];
            let length = sides[from].write_message(&[], &mut message).unwrap();
            sides[1 - from].read_message(&message[..length], &mut []).unwrap();
        }
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let out_of_time = |stream, keys: snow::HandshakeState| {
            let socket = Socket::new(Arc::new(stream), Duration::ZERO).unwrap();
            Channel::new(socket, keys.into_stateless_transport_mode().unwrap())
        };
        let [guests_keys, hosts_keys] = sides;
        let mut guest =
            out_of_time(TcpStream::connect(listener.local_addr().unwrap()).unwrap(), guests_keys);
        let mut host = out_of_time(listener.accept().unwrap().0, hosts_keys);
        guest.writer.send(&[]).unwrap();
        assert_eq!(host.reader.receive_length(), Err(Disconnection::Dropped));
        assert_eq!(host.reader.receive(), Ok(Vec::new()));
    }
}

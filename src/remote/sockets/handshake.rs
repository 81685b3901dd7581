//! Both halves of the handshake, which `docs/protocol.md` lays out byte by byte. SPAKE2 turns the code
//! into a key, and Noise proves that both sides have that key, the guest first.

use std::io::{self, ErrorKind};
use std::time::Duration;

use snow::HandshakeState;
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::admission::{Admission, Rejection};
use super::channel::{Channel, Socket};
use crate::model::GameId;
use crate::remote::{CallFailure, Code, Credential, Input, RejoinKey, Secret, VERSION};

pub const PATIENCE: Duration = Duration::from_secs(10);

const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
const PROGRAM: [u8; 8] = *b"connect4";
const GUEST: &[u8] = b"connect4 guest";
const HOST: &[u8] = b"connect4 host";
const SPAKE_BYTES: usize = 33;
const NOISE_BYTES: usize = 48;

// What the guest comes with.
const NOTHING: u8 = 0;
const CODE: u8 = 1;
const KEY: u8 = 2;

// The host's answers.
const GO_ON: [u8; 2] = [0, 0];
const CODE_WANTED: [u8; 2] = [1, 0];
const HAS_GUEST: [u8; 2] = [2, 0];
const CODE_RETIRED: [u8; 2] = [3, 0];
/// The second byte has the tries that are left.
const WRONG_CODE: u8 = 4;

/// So that a program that reads JSON numbers as floats keeps the id whole.
const GAME_ID_BITS: u32 = 52;

type SharedKey = [u8; 32];

/// How a handshake ends without a channel.
#[derive(Debug)]
pub enum Stop {
    Rejected(Rejection),
    OtherVersion(u16),
    /// The bytes are not those of this protocol, or of one who has the secret.
    Junk,
    Broken(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Broken(error)
    }
}

impl From<snow::Error> for Stop {
    fn from(_: snow::Error) -> Self {
        Self::Junk
    }
}

impl From<Rejection> for Stop {
    fn from(rejection: Rejection) -> Self {
        Self::Rejected(rejection)
    }
}

impl Stop {
    /// What the guest makes of it.
    pub fn into_input(self) -> Input {
        Input::CallFailed(match self {
            Self::Rejected(Rejection::CodeWanted) => return Input::CodeWanted,
            Self::Rejected(Rejection::HasGuest) => CallFailure::HasGuest,
            Self::Rejected(Rejection::CodeRetired) => CallFailure::CodeRetired,
            Self::Rejected(Rejection::WrongCode { tries_left }) => {
                CallFailure::WrongCode { tries_left }
            }
            Self::OtherVersion(version) => CallFailure::OtherVersion(version),
            Self::Junk => CallFailure::OtherProgram,
            Self::Broken(error) => match error.kind() {
                ErrorKind::TimedOut | ErrorKind::WouldBlock => CallFailure::Silent,
                _ => CallFailure::HungUp,
            },
        })
    }
}

/// The guest's half. The host lets it in once it has sent an empty message on the channel.
pub fn call(mut socket: Socket, secret: Option<Secret>) -> Result<(Channel, Credential), Stop> {
    let offered = match secret {
        None => NOTHING,
        Some(Secret::Code(_)) => CODE,
        Some(Secret::Key(_)) => KEY,
    };
    socket.send(&greeting(offered))?;
    check_version(receive_version(&mut socket)?)?;
    receive_answer(&mut socket)?;

    // No host lets a guest with no secret go on.
    let secret = secret.ok_or(Stop::Junk)?;
    let key = match secret {
        Secret::Key(key) => key.0,
        Secret::Code(code) => {
            let password = Password::new(code.digits());
            let (spake, share) =
                Spake2::start_a(&password, &Identity::new(GUEST), &Identity::new(HOST));
            socket.send(&share)?;
            shared_key(spake, &socket.receive()?)?
        }
    };
    let mut noise = builder(&greeting(offered), &key)?.build_initiator()?;
    socket.send(&next_message(&mut noise)?)?;
    receive_answer(&mut socket)?;
    noise.read_message(&socket.receive::<NOISE_BYTES>()?, &mut [])?;
    finish(socket, noise, secret)
}

/// The host's half.
pub fn answer(mut socket: Socket, admission: &Admission) -> Result<(Channel, Credential), Stop> {
    let version = receive_version(&mut socket)?;
    let [offered] = socket.receive()?;
    socket.send(&banner())?;
    check_version(version)?;

    let examined = match offered {
        NOTHING => Err(admission.rejection().into()),
        CODE => examine_code(&mut socket, admission),
        KEY => examine_key(&mut socket, admission),
        _ => Err(Stop::Junk),
    };
    if let Err(Stop::Rejected(rejection)) = examined {
        // A wrong code counts even if its sender has not waited for the answer.
        let _ = socket.send(&bytes_of(rejection));
    }
    let (mut noise, secret) = examined?;
    socket.send(&GO_ON)?;
    socket.send(&next_message(&mut noise)?)?;
    let (mut channel, proof) = finish(socket, noise, secret)?;
    // All that came before could be a recording.
    if channel.reader.receive_length() != Ok(0) {
        return Err(Stop::Junk);
    }
    Ok((channel, proof))
}

fn examine_code(
    socket: &mut Socket,
    admission: &Admission,
) -> Result<(HandshakeState, Secret), Stop> {
    let code: Code = admission.code()?;
    socket.send(&GO_ON)?;
    let theirs = socket.receive()?;
    let password = Password::new(code.digits());
    let (spake, share) = Spake2::start_b(&password, &Identity::new(GUEST), &Identity::new(HOST));
    let key = shared_key(spake, &theirs)?;
    socket.send(&share)?;

    let mut noise = builder(&greeting(CODE), &key)?.build_responder()?;
    let is_right = noise.read_message(&socket.receive::<NOISE_BYTES>()?, &mut []).is_ok();
    admission.judge(code, is_right)?;
    Ok((noise, Secret::Code(code)))
}

fn examine_key(
    socket: &mut Socket,
    admission: &Admission,
) -> Result<(HandshakeState, Secret), Stop> {
    let key = admission.key().ok_or_else(|| admission.rejection())?;
    socket.send(&GO_ON)?;
    let mut noise = builder(&greeting(KEY), &key.0)?.build_responder()?;
    match noise.read_message(&socket.receive::<NOISE_BYTES>()?, &mut []) {
        Ok(_) => Ok((noise, Secret::Key(key))),
        Err(_) => Err(admission.rejection().into()),
    }
}

fn finish(
    socket: Socket,
    noise: HandshakeState,
    secret: Secret,
) -> Result<(Channel, Credential), Stop> {
    let proof = if let Secret::Key(key) = secret {
        Credential::Key(key)
    } else {
        let bits = noise.get_handshake_hash().first_chunk().ok_or(Stop::Junk)?;
        let mut fresh_key = RejoinKey([0; 32]);
        getrandom::fill(&mut fresh_key.0).map_err(io::Error::other)?;
        let first_game = GameId(u64::from_be_bytes(*bits) >> (u64::BITS - GAME_ID_BITS));
        Credential::Code { first_game, fresh_key }
    };
    Ok((Channel::new(socket, noise.into_stateless_transport_mode()?), proof))
}

fn shared_key(spake: Spake2<Ed25519Group>, theirs: &[u8; SPAKE_BYTES]) -> Result<SharedKey, Stop> {
    spake.finish(theirs).or(Err(Stop::Junk))?.try_into().or(Err(Stop::Junk))
}

/// The greeting is the prologue, so nobody on the path can change the version.
fn builder<'a>(greeting: &'a [u8], key: &'a SharedKey) -> Result<snow::Builder<'a>, snow::Error> {
    snow::Builder::new(NOISE.parse()?).prologue(greeting)?.psk(0, key)
}

fn next_message(noise: &mut HandshakeState) -> Result<[u8; NOISE_BYTES], snow::Error> {
    let mut message = [0; NOISE_BYTES];
    noise.write_message(&[], &mut message)?;
    Ok(message)
}

/// Every version starts with this, in both directions.
fn banner() -> Vec<u8> {
    [PROGRAM.as_slice(), &VERSION.to_be_bytes()].concat()
}

fn greeting(offered: u8) -> Vec<u8> {
    [banner(), vec![offered]].concat()
}

fn receive_version(socket: &mut Socket) -> Result<u16, Stop> {
    if socket.receive()? != PROGRAM {
        return Err(Stop::Junk);
    }
    Ok(u16::from_be_bytes(socket.receive()?))
}

fn check_version(version: u16) -> Result<(), Stop> {
    if version == VERSION { Ok(()) } else { Err(Stop::OtherVersion(version)) }
}

fn bytes_of(rejection: Rejection) -> [u8; 2] {
    match rejection {
        Rejection::CodeWanted => CODE_WANTED,
        Rejection::HasGuest => HAS_GUEST,
        Rejection::CodeRetired => CODE_RETIRED,
        Rejection::WrongCode { tries_left } => [WRONG_CODE, tries_left],
    }
}

fn receive_answer(socket: &mut Socket) -> Result<(), Stop> {
    match socket.receive()? {
        GO_ON => Ok(()),
        CODE_WANTED => Err(Rejection::CodeWanted.into()),
        HAS_GUEST => Err(Rejection::HasGuest.into()),
        CODE_RETIRED => Err(Rejection::CodeRetired.into()),
        [WRONG_CODE, tries_left] => Err(Rejection::WrongCode { tries_left }.into()),
        _ => Err(Stop::Junk),
    }
}

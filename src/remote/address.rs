//! Addresses as people type them.

use std::fmt;
use std::net::Ipv6Addr;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

pub const DEFAULT_PORT: u16 = 7644;
/// The longest name that DNS has.
const MAX_NAME_BYTES: usize = 253;

/// Where a host is: a machine's name or number, and a port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub machine: String,
    pub port: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum AddressError {
    #[error("write the address that the host's screen shows, such as 192.168.1.20")]
    NoAddress,
    #[error("a port is a number from 1 to 65535")]
    Port,
    #[error("write one of this machine's addresses and a port, as in 0.0.0.0:{DEFAULT_PORT}")]
    NoPlaceToListen,
}

impl Address {
    /// On every IPv4 address of this machine.
    pub const DEFAULT_LISTEN: SocketAddr =
        SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), DEFAULT_PORT);

    /// An address, a port, or both. Port 0 leaves the choice to the system.
    pub fn parse_listen(text: &str) -> Result<SocketAddr, AddressError> {
        let text = text.trim().replace("localhost", "127.0.0.1");
        if let Ok(port) = text.strip_prefix(':').unwrap_or(&text).parse() {
            Ok(SocketAddr::new(Self::DEFAULT_LISTEN.ip(), port))
        } else if let Some(number) = machine_number(&text) {
            Ok(SocketAddr::new(number, DEFAULT_PORT))
        } else {
            text.parse().or(Err(AddressError::NoPlaceToListen))
        }
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        Self { machine: address.ip().to_string(), port: address.port() }
    }
}

impl FromStr for Address {
    type Err = AddressError;

    /// The whole line from the host's screen will do too.
    fn from_str(text: &str) -> Result<Self, AddressError> {
        let text: String = text.nfkc().collect();
        let text = text.trim().trim_start_matches("connect4 join ").trim().trim_matches('"');
        let (machine, port) = match text.rsplit_once(':') {
            Some((machine, port)) if number_with_zone(text).is_none() => {
                (machine, port.parse().ok().filter(|&port| port > 0).ok_or(AddressError::Port)?)
            }
            _ => (text, DEFAULT_PORT),
        };
        match number_with_zone(machine) {
            Some(machine) => Ok(Self { machine, port }),
            None if is_machine_name(machine) => Ok(Self { machine: machine.to_lowercase(), port }),
            None => Err(AddressError::NoAddress),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { machine, port } = self;
        if *port == DEFAULT_PORT {
            f.write_str(machine)
        } else if machine.contains(':') {
            write!(f, "[{machine}]:{port}")
        } else {
            write!(f, "{machine}:{port}")
        }
    }
}

fn machine_number(text: &str) -> Option<IpAddr> {
    let bracketed = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    bracketed.unwrap_or(text).parse().ok()
}

/// An IPv6 number may name its interface, as `fe80::1%eth0` does.
fn number_with_zone(text: &str) -> Option<String> {
    let Some((number, zone)) = text.trim_matches(['[', ']']).split_once('%') else {
        return machine_number(text).map(|number| number.to_string());
    };
    let is_zone =
        !zone.is_empty() && zone.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
    if is_zone { Some(format!("{}%{zone}", number.parse::<Ipv6Addr>().ok()?)) } else { None }
}

/// The system would read digits alone, such as a code or half an address, as some machine's number.
fn is_machine_name(text: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '_');
    let has_letter = text.chars().any(|c| c.is_ascii_alphabetic());
    text.len() <= MAX_NAME_BYTES && text.chars().all(is_allowed) && has_letter
}

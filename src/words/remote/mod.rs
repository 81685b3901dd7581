//! What is said about meeting a friend at another machine, and about their offers.

mod in_play;

pub use in_play::*;

use std::net::IpAddr;
use std::net::SocketAddr;

use crate::model::Name;
use crate::model::remote::Side;
use crate::remote::{
    Address, CallFailure, Code, Disconnection, Dispute, ListenFailure, MAX_WRONG_CODES,
    SyncedMatch, VERSION, Wait,
};
use crate::support::display::listed;

pub const YOUR_MOVE: &str = "Your move";
pub const YOU: &str = "(you)";
pub const QUESTION: &str = "Question";
pub const TELL_YOUR_FRIEND: &str = "Your friend types this line:";
pub const TELL_ONE_OF_THESE: &str = "Your friend types one of these lines:";
pub const AND_THIS_CODE: &str = "and then this code:";
pub const ASK_ADDRESS: &str = "Type the address that the host's screen shows.";
pub const ASK_NAME: &str = "The host will see it. Leave it empty to go by your colour.";

pub fn join_line(address: &Address) -> String {
    let text = address.to_string();
    // Some shells take brackets for a pattern.
    if text.contains('[') {
        format!("connect4 join \"{text}\"")
    } else {
        format!("connect4 join {text}")
    }
}

/// In two groups, as people read it out.
pub fn code(code: Code) -> String {
    let digits = code.digits();
    let (first, second) = digits.split_at(digits.len() / 2);
    format!("{first} {second}")
}

pub fn lobby_title(wait: &Wait) -> &'static str {
    match wait {
        Wait::Starting => "One moment",
        Wait::Inviting { .. } | Wait::ForGuest { .. } => "Waiting for your friend",
        Wait::NewNames(_) => "The same person?",
        Wait::CodeRetired => "The code has stopped working",
        Wait::CannotListen(..) => "Cannot host",
        Wait::NeedsAddress | Wait::Calling { .. } | Wait::NeedsCode { .. } => "Join a friend",
        Wait::Failed(..) | Wait::Disputes(_) => "Cannot join",
    }
}

/// For the status line, at the board.
pub fn away_badge(wait: &Wait, synced: &SyncedMatch) -> String {
    if wait.is_stuck() { "Stopped".into() } else { format!("Waiting for {}", synced.their_name()) }
}

/// What has happened, and the way out. The front ends add their own keys.
pub fn wait(wait: &Wait, synced: Option<&SyncedMatch>) -> Vec<String> {
    let them = synced.map_or("The host".into(), |synced| synced.their_name().to_string());
    match wait {
        Wait::Starting => Vec::new(),
        Wait::NewNames(new_names) => vec![
            other_names(new_names),
            format!(
                "Is {}? If so, the match goes on, and all their earlier games here get the new name. If not, a new match begins, and the old match is kept.",
                listed(
                    new_names.iter().map(|(old, new)| format!("{new} another name for {old}")),
                    "and"
                )
            ),
        ],
        Wait::CannotListen(address, failure) => vec![listen_failure(*address, failure)],
        Wait::Inviting { listen, tries_left, .. } => invitation_notes(listen.ip(), *tries_left),
        Wait::CodeRetired => {
            vec!["Somebody typed three wrong codes, so this one no longer lets anyone in.".into()]
        }
        Wait::ForGuest { loss: Some(loss), .. } => {
            vec![
                lost(*loss, &them),
                "The game is saved, and connect4 join brings them back.".into(),
            ]
        }
        Wait::ForGuest { addresses, loss: None } => {
            let lines = listed(addresses.iter().map(join_line), "or");
            vec![format!("{them} returns to this match with {lines}, and needs no code.")]
        }
        Wait::NeedsAddress => vec![ASK_ADDRESS.into()],
        Wait::Calling { loss: Some(loss), .. } => {
            vec![lost(*loss, &them), "The game is saved. Calling again.".into()]
        }
        Wait::Calling { failure: Some(CallFailure::NobodyThere), .. } if synced.is_some() => {
            vec![
                format!("{them} has yet to run connect4 host."),
                "The game is saved, and goes on by itself when they do.".into(),
            ]
        }
        Wait::Calling { address, failure: Some(failure), .. } => {
            vec![call_failure(address, failure), "Calling again.".into()]
        }
        Wait::Calling { address, .. } => vec![format!("Calling {address}.")],
        Wait::NeedsCode { tries_left: None, has_lost_place: true } => vec![
            "The host has begun a new match. To join it, type the six digits on their screen."
                .into(),
        ],
        Wait::NeedsCode { tries_left: None, .. } => {
            vec!["Type the six digits that the host's screen shows.".into()]
        }
        Wait::NeedsCode { tries_left: Some(left), .. } => {
            vec![format!("That code is wrong. Ask the host to read it again: {}.", tries(*left))]
        }
        Wait::Failed(address, failure) => vec![call_failure(address, failure)],
        Wait::Disputes(why) => vec![
            format!("The two machines disagree: {}.", dispute(*why)),
            "Your copy is kept until you choose the host's.".into(),
        ],
    }
}

/// Without what a running game would do next.
pub fn cause(failure: &Wait) -> String {
    match failure {
        Wait::NewNames(new_names) => format!(
            "{} To return to it, leave the name out. For a new match, give host --new, or give join an address and CONNECT4_CODE.",
            other_names(new_names)
        ),
        Wait::NeedsAddress => "No address was given, and there is no match to return to.".into(),
        Wait::NeedsCode { tries_left: None, .. } => {
            "No code was given. Set CONNECT4_CODE, or give it as the first line.".into()
        }
        _ => wait(failure, None).into_iter().next().unwrap_or_default(),
    }
}

fn other_names(new_names: &[(Name, Name)]) -> String {
    let old = listed(new_names.iter().map(|(old, _)| old), "and");
    let new = listed(new_names.iter().map(|(_, new)| new), "and");
    format!("The saved match is played by {old}, not {new}.")
}

fn tries(left: u8) -> String {
    if left == 1 { "one try is left".into() } else { format!("{left} tries are left") }
}

fn invitation_notes(listen: IpAddr, tries_left: u8) -> Vec<String> {
    let mut notes = Vec::new();
    if tries_left < MAX_WRONG_CODES {
        notes.push(format!("Somebody typed a wrong code: {}.", tries(tries_left)));
    }
    if listen.is_loopback() {
        notes.push(
            "Only this machine can reach that address. A friend elsewhere needs an ssh tunnel to it.".into(),
        );
    } else {
        let who = if listen.is_ipv6() {
            "your network, and perhaps the internet,"
        } else {
            "your network"
        };
        notes.push(format!("Anyone on {who} can reach the port, but only the code lets them in."));
        notes.push("You must both be on one network, or use a VPN or a tunnel.".into());
    }
    notes
}

/// For a front end that prints lines.
pub fn invitation(addresses: &[Address], secret: Code, is_spoken: bool) -> Vec<String> {
    let heading = if addresses.len() == 1 { TELL_YOUR_FRIEND } else { TELL_ONE_OF_THESE };
    let mut lines = vec![heading.to_owned()];
    lines.extend(addresses.iter().map(|address| format!("  {}", join_line(address))));
    let mut digits = secret.digits();
    // A voice would read one large number.
    if is_spoken {
        digits = digits.chars().map(String::from).collect::<Vec<_>>().join(" ");
    }
    lines.push(format!("{AND_THIS_CODE} {digits}"));
    lines
}

fn lost(loss: Disconnection, them: &str) -> String {
    match loss {
        Disconnection::Left => format!("{them} has left."),
        Disconnection::Dropped => format!("The connection to {them} has dropped."),
        Disconnection::Misbehaved => {
            format!("{them}'s program broke the protocol, and was cut off.")
        }
        Disconnection::Disputed => format!("{them}'s copy of the match disagrees with this one."),
    }
}

fn listen_failure(address: SocketAddr, failure: &ListenFailure) -> String {
    let port = address.port();
    match failure {
        ListenFailure::PortInUse => format!(
            "Port {port} is in use, perhaps by another connect4 host. End that, or take another \
             port, as with --listen {}.",
            SocketAddr::new(address.ip(), port.wrapping_add(1))
        ),
        ListenFailure::NotAllowed => {
            format!("This user may not listen on port {port}. Give --listen a port above 1023.")
        }
        ListenFailure::NotThisMachine => format!(
            "{} is not an address of this machine. Listen on all of them with --listen 0.0.0.0:{port}.",
            address.ip()
        ),
        ListenFailure::Other(cause) => format!("Cannot listen on {address}: {cause}."),
    }
}

fn call_failure(address: &Address, failure: &CallFailure) -> String {
    let Address { machine, port } = address;
    match failure {
        CallFailure::UnknownName => {
            format!("No machine is called {machine}. Use the address on the host's screen.")
        }
        CallFailure::NobodyThere => format!(
            "Nobody is hosting at {address}. Ask your friend to run connect4 host, and check the address."
        ),
        CallFailure::NoAnswer => format!(
            "{address} does not answer. A firewall may be in the way: the host must let TCP port \
             {port} in. From another home, you need a VPN or a tunnel."
        ),
        CallFailure::NoRoute => format!(
            "There is no way from here to {machine}. Check the address, that you are on one \
             network, and that the host's firewall lets TCP port {port} in."
        ),
        CallFailure::Silent => format!(
            "{address} took the call, and said nothing. The host may be suspended, or it is another program."
        ),
        CallFailure::HungUp => format!(
            "{address} hung up. If it is a tunnel, check that connect4 host runs at its far end."
        ),
        CallFailure::OtherProgram => {
            format!("What answers at {address} is not connect4. Check the address and the port.")
        }
        CallFailure::OtherVersion(theirs) => other_version("The host", *theirs),
        CallFailure::WrongCode { .. } => {
            "That was the third try. Ask the host for a new code.".into()
        }
        CallFailure::CodeRetired => {
            "Three wrong codes have retired the host's. Ask the host for a new one.".into()
        }
        CallFailure::HasGuest => {
            "That match already has its guest. To invite you instead, the host presses n while waiting, or starts with --new.".into()
        }
        CallFailure::SameName => {
            "The host has that name, so the standings could not tell you apart. Choose another.".into()
        }
        CallFailure::Replaced => "You have joined this match from another copy of connect4.".into(),
        CallFailure::Misbehaves => "The host's program broke the protocol, and was cut off.".into(),
        CallFailure::Other(cause) => format!("Cannot reach {address}: {cause}."),
    }
}

fn other_version(who: &str, theirs: u16) -> String {
    let older = if theirs < VERSION { "They need" } else { "You need" };
    format!(
        "{who} has version {theirs} of the protocol, and you have version {VERSION}. {older} a newer connect4."
    )
}

fn dispute(dispute: Dispute) -> &'static str {
    match dispute {
        Dispute::AgainstTheRules => "the host did something that the rules do not allow",
        Dispute::ActsForGuest => "the host acted in your name",
        Dispute::TakesGuestsTime => "the host took more of your time than you used",
        Dispute::CopiesDiffer => "their copies of the match differ, as after a file was restored",
    }
}

pub fn how_to_return(side: Side) -> &'static str {
    match side {
        Side::Host => "The remote match is saved. To go on with it, run \"connect4 host\".",
        Side::Guest => "The remote match is saved. To go on with it, run \"connect4 join\".",
    }
}

/// What a yes to finding someone else would mean.
pub fn someone_else(side: Side, them: &str) -> String {
    let next = match side {
        Side::Host => "You get a new code",
        Side::Guest => "You type an address",
    };
    format!("{next}. The match with {them} is kept, and you can return to it.")
}

/// What to type, in the plain game.
pub fn typed_way_out(wait: &Wait, has_match: bool) -> Option<&'static str> {
    Some(match wait {
        Wait::NewNames(_) => "Type y for the same person, n for a new match, or q to quit.",
        Wait::CodeRetired => "Press Enter for a new code, or type q to quit.",
        Wait::Disputes(_) => "Type y to go on with the host's copy, or q to quit.",
        Wait::Failed(_, CallFailure::SameName) => "Type another name, or q to quit.",
        Wait::Failed(..) => "Press Enter to try again, type n for another address, or q to quit.",
        Wait::ForGuest { .. } | Wait::Calling { .. } if has_match => {
            "Wait, or type n to play someone else, or q to quit."
        }
        _ => return None,
    })
}

pub fn their_turn(synced: &SyncedMatch) -> String {
    format!("Waiting for {}.", synced.their_name())
}

pub const TYPE_YES_OR_NO: &str = "Type y or n.";
pub const PLAIN_HELP: &str =
    "With a friend: y and n answer their question, and p asks to pause the clock.";

#[cfg(test)]
mod tests {
    #[test]
    fn an_invitation_says_who_can_reach_the_port() {
        let said = |listen: &str| super::invitation_notes(listen.parse().unwrap(), 3).remove(0);
        assert!(said("::1").starts_with("Only this machine"));
        assert!(said("0.0.0.0").starts_with("Anyone on your network can"));
        assert!(said("::").contains("perhaps the internet"));
    }
}

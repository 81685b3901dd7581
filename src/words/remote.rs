//! What is said about meeting a friend at another machine, and about their offers.

use std::net::SocketAddr;

use connect4::notation::format_moves;
use connect4::rules::Game;

use super::keys::key_for;
use super::{hints_taken, played, plays, spoken};
use crate::keymap::{CommandName, Keymap};
use crate::model::remote::{RemoteMatch, RemoteRefusal, Side};
use crate::model::{Act, Actor, Choice, Ending, Name, Offer, Origin, Terms};
use crate::remote::{
    Address, CallFailure, Code, Disconnection, Dispute, ListenFailure, MAX_WRONG_CODES, News,
    SyncedMatch, VERSION, Wait,
};
use crate::support::display::{listed, sentence};
use crate::support::text::counted;

pub const YOUR_MOVE: &str = "Your move";
pub const YOU: &str = "(you)";
pub const QUESTION: &str = "Question";
pub const TELL_YOUR_FRIEND: &str = "Your friend types this line:";
pub const TELL_ONE_OF_THESE: &str = "Your friend types one of these lines:";
pub const AND_THIS_CODE: &str = "and then this code:";
pub const ASK_ADDRESS: &str = "Type the address that the host's screen shows.";
pub const ASK_NAME: &str = "The host will see it. Leave it empty to go by your colour.";

/// A position with more is named by its length alone.
const MAX_QUOTED_MOVES: usize = 42;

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
        Wait::Inviting { .. } | Wait::ForGuest { .. } => "Invite a friend",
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
                "Is {}? If so, the match goes on, and the earlier games get the new name too. If not, a new match begins, and that one is kept.",
                listed(
                    new_names.iter().map(|(old, new)| format!("{new} another name for {old}")),
                    "and"
                )
            ),
        ],
        Wait::CannotListen(address, failure) => vec![listen_failure(*address, failure)],
        Wait::Inviting { addresses, tries_left, .. } => invitation_notes(addresses, *tries_left),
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

fn invitation_notes(addresses: &[Address], tries_left: u8) -> Vec<String> {
    let mut notes = Vec::new();
    if tries_left < MAX_WRONG_CODES {
        notes.push(format!("Somebody typed a wrong code: {}.", tries(tries_left)));
    }
    if addresses.iter().all(Address::is_this_machine) {
        notes.push(
            "That address works only on this machine. A friend elsewhere needs an ssh tunnel to it."
                .into(),
        );
    } else {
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
            "That was the third wrong code. Ask the host for a new one.".into()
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

/// The other player's offer, with all that a yes would cost.
pub fn question(offer: &Offer, synced: &SyncedMatch) -> String {
    let remote = synced.shown();
    let mut text = format!("{} asks to {}.", synced.their_name(), proposal_in_words(offer, remote));
    let cost = remote.session().preview(Actor::Both, offer.clone()).unwrap_or_default();
    if cost.abandons_game && *offer != Offer::NextGame {
        text += " This game would end with no result.";
    }
    if cost.lost_score.is_some() && *offer != Offer::NewMatch {
        text += " The score would start again.";
    }
    text
}

pub fn question_waits(synced: &SyncedMatch) -> String {
    format!("Close the box to see what {} asks.", synced.their_name())
}

pub fn answer_keys(keymap: &Keymap) -> String {
    let [yes, no] = [CommandName::Yes, CommandName::No].map(|name| key_for(keymap, name));
    format!("Press {yes} or {no}.")
}

/// What is open between the two, apart from a question that waits here.
pub fn pending(synced: &SyncedMatch) -> Option<String> {
    let remote = synced.shown();
    let them = synced.their_name();
    if let Some(offer) = remote.session().question_from(synced.colour()) {
        Some(format!("You asked {them} to {}.", proposal_in_words(offer, remote)))
    } else if remote.session().is_ready(synced.colour()) {
        Some(format!("You are ready for the next game. Waiting for {them}."))
    } else if remote.session().is_ready(synced.colour().other()) {
        Some(format!("{them} is ready for the next game."))
    } else {
        None
    }
}

/// The same, with the key to press.
pub fn pending_on_screen(synced: &SyncedMatch, keymap: &Keymap) -> Option<String> {
    if synced.shown().session().is_ready(synced.colour().other()) {
        let key = key_for(keymap, CommandName::Next);
        return Some(format!("{} is ready for the next game: press {key}.", synced.their_name()));
    }
    pending(synced)
}

fn proposal_in_words(offer: &Offer, remote: &RemoteMatch) -> String {
    let state = remote.state();
    match offer {
        Offer::TakeBack => match (state.round().ending(), state.game().moves().last()) {
            (Some(Ending::Forfeit { .. }), _) | (_, None) => {
                "take back the result, and play on".into()
            }
            (_, Some(step)) => format!("take back the last move, in column {}", step.number()),
        },
        Offer::Redo => "redo what was taken back".into(),
        Offer::Pause => "pause the clock".into(),
        Offer::Resume => "start the clock again".into(),
        Offer::NextGame => "drop this game with no result, and start another".into(),
        Offer::NewMatch => "start a new match, from a score of 0".into(),
        Offer::Terms { terms, swaps_seats } => new_terms(terms, *swaps_seats, remote),
        Offer::Position(game, origin) => position(game, *origin, remote),
    }
}

fn new_terms(terms: &Terms, swaps_seats: bool, remote: &RemoteMatch) -> String {
    let session = remote.session();
    let mut before = session.proposal();
    let mut wishes = Vec::new();
    if swaps_seats {
        before = session.swap_seats(&before).unwrap_or(before);
        wishes.push("swap colours".to_owned());
    }
    let old = before.terms().choices();
    let mut changes = Vec::new();
    for choice in terms.choices().iter().filter(|choice| !old.contains(choice)) {
        changes.push(match choice {
            Choice::Person(colour, _) => format!("{colour}'s name to {}", terms.person(*colour)),
            _ => format!("{} to {}", choice.setting(), spoken::value_of(choice)),
        });
    }
    if !changes.is_empty() {
        wishes.push(format!("set {}", listed(changes, "and")));
    }
    wishes.join(", and ")
}

fn position(game: &Game, origin: Origin, remote: &RemoteMatch) -> String {
    let state = remote.state();
    if let Some(step) = state.move_leading_to(game, origin) {
        let mover = state.names()[state.game().turn()];
        return format!("paste one more move: {mover} {}", plays(step));
    }
    let mut text =
        format!("play on from a pasted position of {}", counted(game.moves().len(), "move"));
    if game.moves().len() <= MAX_QUOTED_MOVES && !game.moves().is_empty() {
        text += &format!(" ({})", format_moves(game));
    }
    if game.rules() != state.terms().rules {
        text += &format!(", on {}", game.rules());
    }
    text
}

pub fn news(news: &News, synced: Option<&SyncedMatch>) -> String {
    match (news, synced) {
        (News::OtherVersion(theirs), _) => other_version("Somebody who tried to join", *theirs),
        (News::SameName, _) => "Your friend gave your name, and was asked for another.".into(),
        (_, None) => String::new(),
        (news, Some(synced)) => news_of_match(news, synced),
    }
}

fn news_of_match(news: &News, synced: &SyncedMatch) -> String {
    let them = synced.their_name();
    let colour = synced.colour();
    let own = synced.shown().shown_name(synced.side());
    let you = if own.is_chosen() { format!("You are {own}, and play") } else { "You play".into() };
    match news {
        News::Met if them.is_chosen() => format!("{you} {colour}, against {them}."),
        News::Met => format!("{you} {colour}, against your friend."),
        News::Returned => format!("Back with {them}. {you} {colour}."),
        News::Lost(loss) => lost(*loss, them.as_str()),
        News::Agreed(offer) => agreed(offer, synced),
        News::Crossed(Act::Move(_)) => "Your move came too late, and did not count.".into(),
        News::Crossed(_) => "The match changed just then, so your last key did not count.".into(),
        News::Their(act) => their_act(act, synced),
        News::OtherVersion(_) | News::SameName => String::new(),
    }
}

fn agreed(offer: &Offer, synced: &SyncedMatch) -> String {
    match offer {
        Offer::TakeBack => {
            let state = synced.at_the_board().current();
            let hints = hints_taken(state.names(), state.round().hints());
            // To play on after the review costs one.
            format!("Agreed: it is taken back. {}", hints.unwrap_or_default()).trim_end().into()
        }
        Offer::Redo => "Agreed: it is redone.".into(),
        Offer::Pause => "Agreed: the clock is paused.".into(),
        Offer::Resume => "The clock runs again.".into(),
        Offer::NextGame => "The next game has begun.".into(),
        Offer::NewMatch => "Agreed: a new match begins.".into(),
        Offer::Terms { .. } => format!("The new set-up is agreed. You play {}.", synced.colour()),
        Offer::Position(..) => "Agreed: you play on from the pasted position.".into(),
    }
}

fn their_act(act: &Act, synced: &SyncedMatch) -> String {
    let them = synced.their_name();
    match act {
        Act::Move(step) => format!("{them} {}. See the Game tab.", played(*step)),
        Act::Resign => format!("{them} has resigned."),
        Act::TakeHint => format!("{them} took a hint."),
        Act::Deal(_) => super::notice::NO_EVEN_OPENING.into(),
        Act::Offer(_) if synced.question().is_none() => pending(synced).unwrap_or_default(),
        Act::Offer(_) => format!("{them} has a question for you in the Game tab."),
        Act::Decline(_) => format!("{them} said no."),
        Act::Accept(_) | Act::Review | Act::Time | Act::Local(_) => String::new(),
    }
}

pub fn refusal(refusal: RemoteRefusal, synced: Option<&SyncedMatch>) -> String {
    let them = synced.map_or("Your friend".into(), |synced| synced.their_name().to_string());
    match refusal {
        RemoteRefusal::Late => "That was meant for a turn that has ended.".into(),
        RemoteRefusal::Away => format!("{them} is not connected. The game is saved, and waits."),
        RemoteRefusal::OpeningIsDue => "The opening is still being dealt.".into(),
        RemoteRefusal::OfferIsOpen => format!("{them} has yet to answer your last question."),
        RemoteRefusal::AlreadyDeclined => format!("{them} has said no to that in this turn."),
        RemoteRefusal::TooManyThisTurn => "You can ask again after the next move.".into(),
        RemoteRefusal::TooManyThisGame => "You can ask again in the next game.".into(),
        RemoteRefusal::NoSuchOffer => "No question waits for your answer.".into(),
        RemoteRefusal::ChangesNothing => "That would change nothing.".into(),
        RemoteRefusal::NeedsOneKeyboard => {
            "The computer, own keys and a party need one keyboard.".into()
        }
        RemoteRefusal::TakesOthersName => {
            "That is the other player's name. To change places, swap the colours.".into()
        }
        RemoteRefusal::GameTooLong { max_moves } => {
            sentence(format_args!("a pasted game may have up to {max_moves} moves here"))
        }
    }
}

pub fn how_to_return(side: Side) -> &'static str {
    match side {
        Side::Host => "The remote match is saved. connect4 host returns to it.",
        Side::Guest => "The remote match is saved. connect4 join returns to it.",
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

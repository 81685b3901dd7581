//! The offers, the news and the refusals of a remote match that is being played.

use super::{lost, other_version};
use crate::keymap::{CommandName, Keymap};
use crate::model::remote::{RemoteMatch, RemoteRefusal};
use crate::model::{Act, Actor, Choice, Ending, Offer, Origin, Terms};
use crate::remote::{News, SyncedMatch};
use crate::support::display::{listed, sentence};
use crate::support::text::counted;
use crate::words::keys::key_for;
use crate::words::notice::NO_EVEN_OPENING;
use crate::words::{hints_taken, played, plays, spoken};
use connect4::notation::format_moves;
use connect4::rules::Game;

/// A position with more is named by its length alone.
const MAX_QUOTED_MOVES: usize = 42;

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
        News::Lapsed => format!("The game has moved on, so your question to {them} has lapsed."),
        News::Their(act) => their_act(act, synced),
        News::OtherVersion(_) | News::SameName => String::new(),
    }
}

fn agreed(offer: &Offer, synced: &SyncedMatch) -> String {
    match offer {
        Offer::TakeBack => {
            let state = synced.at_the_board().current();
            let hints = hints_taken(state.names(), state.round().hints);
            // To play on after the review costs one.
            format!("Agreed: it is taken back. {}", hints.unwrap_or_default()).trim_end().into()
        }
        Offer::Redo => "Agreed: it is redone.".into(),
        Offer::Pause => "Agreed: the clock is paused.".into(),
        Offer::Resume => "The clock runs again.".into(),
        Offer::NextGame => "The next game has begun.".into(),
        Offer::NewMatch => "Agreed: a new match begins.".into(),
        Offer::Terms { .. } => format!(
            "The new set-up holds. You play {}, against {}.",
            synced.colour(),
            synced.their_name()
        ),
        Offer::Position(..) => "Agreed: you play on from the pasted position.".into(),
    }
}

fn their_act(act: &Act, synced: &SyncedMatch) -> String {
    let them = synced.their_name();
    match act {
        Act::Move(step) => format!("{them} {}. See the Game tab.", played(*step)),
        Act::Resign => format!("{them} has resigned."),
        Act::TakeHint => format!("{them} took a hint."),
        Act::Deal(_) => NO_EVEN_OPENING.into(),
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

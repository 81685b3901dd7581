use connect4::rules::{Disc, Rules};

use crate::app::aim::{AimCommand, widest_rules};
use crate::app::dialog::ways_out;
use crate::app::{Aim, RemoteRequest, Request, Shared};
use crate::keymap::{CommandName, Label, Table};
use crate::model::{Offer, PartyAct, PartyInPlay, Session};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// With own keys, it says whose key it is.
    Aim(Option<Disc>, AimCommand),
    Send(Request),
    Review,
    Hint,
    Threats,
    Hide,
    SetUp,
    Opponent,
    Names,
    Copy,
    Guests,
}

fn offer(offer: Offer) -> Command {
    Command::Send(Request::Offer(offer))
}

/// All that decides which keys apply.
#[derive(Clone, Copy)]
pub struct Mode {
    pub is_over: bool,
    is_match_over: bool,
    rules: Rules,
    turn: Disc,
    has_own_keys: bool,
    has_clock: bool,
    party: Option<PartyStage>,
    /// It is a remote match, and nothing is shown that the same key would hide.
    pub may_leave: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum PartyStage {
    Playing,
    Between,
    Waiting,
    Complete { is_tied: bool },
}

impl PartyStage {
    fn of(in_play: &PartyInPlay) -> Self {
        if !in_play.is_between_meetings() {
            return Self::Playing;
        }
        let party = in_play.party();
        if party.is_complete() {
            Self::Complete { is_tied: party.tied_leaders().is_some() }
        } else if party.next_pairing().is_some() {
            Self::Between
        } else {
            Self::Waiting
        }
    }
}

impl Mode {
    pub fn of(session: &Session) -> Self {
        let state = session.current();
        Self {
            party: session.party().map(PartyStage::of),
            is_over: state.round().is_over()
                || session.party().is_some_and(PartyInPlay::is_between_meetings),
            is_match_over: state.winner().is_some(),
            rules: state.terms().rules,
            turn: state.game().turn(),
            has_own_keys: state.terms().has_own_keys(),
            has_clock: state.round().clock.is_some(),
            may_leave: false,
        }
    }

    /// Between them they have every two commands that can apply together.
    pub fn all() -> [Self; 5] {
        let plain = Self {
            is_over: false,
            is_match_over: false,
            rules: widest_rules(),
            turn: Disc::Red,
            has_own_keys: false,
            has_clock: false,
            party: None,
            may_leave: false,
        };
        [
            plain,
            Self { has_clock: true, ..plain },
            Self { has_own_keys: true, ..plain },
            Self { is_over: true, ..plain },
            Self { is_over: true, party: Some(PartyStage::Complete { is_tied: true }), ..plain },
        ]
    }

    /// The commonest come first, since a narrow key bar keeps those.
    pub fn keys(self) -> Table<Command> {
        use Command::*;

        let mut keys = Table::new();
        if self.is_over {
            self.add_way_on(&mut keys);
            keys.bar(Label::Review, [Review]);
        } else if self.has_own_keys {
            self.add_own_keys(&mut keys);
        } else {
            keys.include(self::Aim::keys(self.rules), |command| Command::Aim(None, command));
        }
        let is_party_over = matches!(self.party, Some(PartyStage::Complete { .. }));
        if self.party.is_some_and(|stage| stage != PartyStage::Waiting) {
            keys.add(Label::Guests, [Guests], !is_party_over);
        }
        keys.bar(Label::Undo, [offer(Offer::TakeBack)]);
        keys.help(Label::Redo, [offer(Offer::Redo)]);
        if !self.is_over {
            keys.bar(Label::Hint, [Hint]);
            keys.help(Label::Threats, [Threats]);
            keys.help(Label::NextGame, [offer(Offer::NextGame)]);
        }
        if self.may_leave {
            keys.bar(Label::LeaveRemote, [Send(RemoteRequest::AskToLeave.into())]);
        } else {
            keys.unlisted([(CommandName::Cancel, Hide)]);
        }
        keys.bar(Label::SetUp, [SetUp]);
        if self.rules != Rules::CLASSIC {
            keys.bar(Label::Classic, [Send(Request::ClassicBoard)]);
        }
        if self.party.is_none() {
            keys.unlisted([(CommandName::Names, Names), (CommandName::Opponent, Opponent)]);
        }
        keys.add(Label::Standings, [Send(Request::OpenBrowser)], self.is_over);
        if !self.is_over {
            keys.help(Label::Resign, [Send(Request::Resign)]);
        }
        if matches!(self.party, None | Some(PartyStage::Playing)) {
            keys.help(Label::NewMatch, [offer(Offer::NewMatch)]);
        }
        if !self.is_over {
            self.add_pop_or_pause(&mut keys);
        }
        let copy = if cfg!(unix) { Label::CopyOrPasteMoves } else { Label::CopyMoves };
        keys.help(copy, [Copy]);
        keys
    }

    fn add_way_on(self, keys: &mut Table<Command>) {
        let next = [offer(Offer::NextGame)];
        match self.party {
            Some(PartyStage::Complete { is_tied }) => {
                if is_tied {
                    keys.bar(Label::PlayOff, [Command::Send(Request::Party(PartyAct::PlayOff))]);
                }
                keys.bar(Label::PartyAgain, [Command::Send(Request::Party(PartyAct::Again))]);
            }
            Some(PartyStage::Waiting) => {
                keys.bar(Label::Guests, [Command::Guests]);
                keys.unlisted([(CommandName::Next, offer(Offer::NextGame))]);
            }
            Some(PartyStage::Between) => keys.bar(Label::NextPair, next),
            _ if self.is_match_over => keys.bar(Label::Rematch, next),
            _ => keys.bar(Label::NextGame, next),
        }
        if self.party.is_some_and(|stage| stage != PartyStage::Playing) {
            keys.bar(Label::EndParty, [Command::Send(Request::EndParty)]);
        }
    }

    /// The key bar has only the mover's.
    fn add_own_keys(self, keys: &mut Table<Command>) {
        for player in Disc::ALL {
            let [aim, drop, pop] = Label::own_keys(player);
            let command = |command| Command::Aim(Some(player), command);
            let is_in_bar = player == self.turn;
            keys.add(aim, [AimCommand::Left, AimCommand::Right].map(command), is_in_bar);
            keys.add(drop, [command(AimCommand::Drop)], is_in_bar);
            if self.rules.pop_out() {
                keys.add(pop, [command(AimCommand::Pop)], is_in_bar);
            }
        }
    }

    /// With no clock to pause, p and a digit pop, as in the notation.
    fn add_pop_or_pause(self, keys: &mut Table<Command>) {
        if self.rules.pop_out() && !self.has_clock && !self.has_own_keys {
            let pop_next = Command::Aim(None, AimCommand::PopNext);
            keys.help(Label::PopColumn, [pop_next]);
        } else {
            keys.help(Label::Pause, [Command::Send(Request::TogglePause)]);
        }
    }
}

/// In a remote match that waits or asks, these come before the game's keys.
pub fn urgent_keys(shared: &Shared) -> Table<RemoteRequest> {
    let mut keys = Table::new();
    if let Some(wait) = shared.play.wait() {
        keys = ways_out(&wait);
        keys.bar(Label::SomeoneElse, [RemoteRequest::FindSomeoneElse]);
    } else if shared.play.synced().is_some_and(|synced| synced.question().is_some()) {
        keys.bar(Label::Yes, [RemoteRequest::Answer { agrees: true }]);
        keys.bar(Label::No, [RemoteRequest::Answer { agrees: false }]);
    }
    keys
}

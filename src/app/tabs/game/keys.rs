use connect4::rules::{Disc, Rules};

use crate::app::Aim;
use crate::app::aim::{AimCommand, widest_rules};
use crate::keymap::{CommandName, Table, Topic};
use crate::model::{Gathering, Matches};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// With own keys, it says whose key it is.
    Aim(Option<Disc>, AimCommand),
    Undo,
    Redo,
    Next,
    Review,
    Hint,
    Threats,
    Hide,
    SetUp,
    Opponent,
    Names,
    NewMatch,
    Resign,
    Pause,
    Classic,
    Copy,
    Games,
    Guests,
    PlayOff,
    EndParty,
}

/// One player's commands, where each has their own keys.
#[derive(Clone, Copy)]
pub struct OwnKeys {
    pub left: CommandName,
    pub right: CommandName,
    pub drop: CommandName,
    pub pop: CommandName,
}

impl OwnKeys {
    pub fn of(player: Disc) -> Self {
        use CommandName::*;

        match player {
            Disc::Red => Self { left: RedLeft, right: RedRight, drop: RedDrop, pop: RedPop },
            Disc::Yellow => {
                Self { left: YellowLeft, right: YellowRight, drop: YellowDrop, pop: YellowPop }
            }
        }
    }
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
}

#[derive(Clone, Copy, PartialEq)]
enum PartyStage {
    Playing,
    Between,
    Waiting,
    Complete { is_tied: bool },
}

impl PartyStage {
    fn of(gathering: &Gathering) -> Self {
        if !gathering.is_between_meetings() {
            return Self::Playing;
        }
        let party = gathering.party();
        if party.is_complete() {
            Self::Complete { is_tied: party.tied_leaders().is_some() }
        } else if party.next_pairing().is_some() {
            Self::Between
        } else {
            Self::Waiting
        }
    }
}

pub fn farewell_keys() -> Table<()> {
    let mut keys = Table::new();
    keys.unlisted([(CommandName::Cancel, ())]);
    keys.bar(Topic::Close, [(CommandName::Accept, ())]);
    keys
}

impl Mode {
    pub fn of(matches: &Matches) -> Self {
        let state = matches.current();
        Self {
            party: matches.party().map(PartyStage::of),
            is_over: state.round().is_over()
                || matches.party().is_some_and(Gathering::is_between_meetings),
            is_match_over: state.winner().is_some(),
            rules: state.terms().rules,
            turn: state.game().turn(),
            has_own_keys: state.terms().has_own_keys(),
            has_clock: state.round().clock().is_some(),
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
        let next = [(CommandName::Next, Next)];
        if self.is_over {
            self.add_way_on(&mut keys);
            keys.bar(Topic::Review, [(CommandName::Review, Review)]);
        } else if self.has_own_keys {
            self.add_own_keys(&mut keys);
        } else {
            keys.include(self::Aim::keys(self.rules), |command| Command::Aim(None, command));
        }
        if self.party.is_some_and(|stage| stage != PartyStage::Waiting) {
            keys.bar(Topic::Guests, [(CommandName::Names, Guests)]);
        }
        keys.bar(Topic::Undo, [(CommandName::Undo, Undo)]);
        keys.help(Topic::Redo, [(CommandName::Redo, Redo)]);
        keys.unlisted([(CommandName::Cancel, Hide)]);
        if !self.is_over {
            keys.bar(Topic::Hint, [(CommandName::Hint, Hint)]);
            keys.help(Topic::Threats, [(CommandName::Threats, Threats)]);
            keys.help(Topic::NextGame, next);
        }
        keys.bar(Topic::SetUp, [(CommandName::SetUp, SetUp)]);
        if self.rules != Rules::CLASSIC {
            keys.bar(Topic::Classic, [(CommandName::Classic, Classic)]);
        }
        if self.party.is_none() {
            keys.help(Topic::Names, [(CommandName::Names, Names)]);
            keys.help(Topic::Opponent, [(CommandName::Opponent, Opponent)]);
        }
        if self.is_over {
            keys.bar(Topic::Standings, [(CommandName::Games, Games)]);
        } else {
            keys.help(Topic::Standings, [(CommandName::Games, Games)]);
            keys.help(Topic::Resign, [(CommandName::Resign, Resign)]);
        }
        keys.help(Topic::NewMatch, [(CommandName::NewMatch, NewMatch)]);
        if !self.is_over {
            self.add_pop_or_pause(&mut keys);
        }
        let copy = if cfg!(unix) { Topic::CopyOrPasteMoves } else { Topic::CopyMoves };
        keys.help(copy, [(CommandName::Copy, Copy)]);
        keys
    }

    fn add_way_on(self, keys: &mut Table<Command>) {
        let next = [(CommandName::Next, Command::Next)];
        match self.party {
            Some(PartyStage::Complete { is_tied }) => {
                keys.bar(Topic::EndParty, [(CommandName::Next, Command::EndParty)]);
                if is_tied {
                    keys.bar(Topic::PlayOff, [(CommandName::PlayOff, Command::PlayOff)]);
                }
            }
            Some(PartyStage::Waiting) => {
                keys.bar(Topic::Guests, [(CommandName::Names, Command::Guests)]);
                keys.unlisted(next);
            }
            Some(PartyStage::Between) => keys.bar(Topic::NextMeeting, next),
            _ if self.is_match_over => keys.bar(Topic::Rematch, next),
            _ => keys.bar(Topic::NextGame, next),
        }
    }

    /// The key bar has only the mover's.
    fn add_own_keys(self, keys: &mut Table<Command>) {
        for player in Disc::ALL {
            let own = OwnKeys::of(player);
            let command = |command| Command::Aim(Some(player), command);
            let is_in_bar = player == self.turn;
            let aim =
                [(own.left, command(AimCommand::Left)), (own.right, command(AimCommand::Right))];
            keys.add(Topic::OwnAim(player), aim, is_in_bar);
            keys.add(Topic::OwnDrop(player), [(own.drop, command(AimCommand::Drop))], is_in_bar);
            if self.rules.pop_out() {
                keys.add(Topic::OwnPop(player), [(own.pop, command(AimCommand::Pop))], is_in_bar);
            }
        }
    }

    /// With no clock to pause, p and a digit pop, as in the notation.
    fn add_pop_or_pause(self, keys: &mut Table<Command>) {
        if self.rules.pop_out() && !self.has_clock && !self.has_own_keys {
            let pop_next = Command::Aim(None, AimCommand::PopNext);
            keys.help(Topic::PopColumn, [(CommandName::PopColumn, pop_next)]);
        } else {
            keys.help(Topic::Pause, [(CommandName::Pause, Command::Pause)]);
        }
    }
}

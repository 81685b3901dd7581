use connect4::rules::Disc;
use connect4::rules::variant::Rules;

use crate::app::Aim;
use crate::app::aim::AimCommand;
use crate::keymap::{CommandName, Table};
use crate::model::Match;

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
}

/// All that decides which keys apply.
#[derive(Clone, Copy)]
pub struct Mode {
    pub rules: Rules,
    pub is_over: bool,
    pub is_match_over: bool,
    /// The player to move, where each has their own keys.
    pub own_keys: Option<Disc>,
    pub has_clock: bool,
}

/// Left, right, drop and pop, for Red and for Yellow.
pub const OWN_KEYS: [[CommandName; 4]; 2] = [
    [CommandName::RedLeft, CommandName::RedRight, CommandName::RedDrop, CommandName::RedPop],
    [
        CommandName::YellowLeft,
        CommandName::YellowRight,
        CommandName::YellowDrop,
        CommandName::YellowPop,
    ],
];

impl Mode {
    pub fn of(state: &Match) -> Self {
        let round = &state.round;
        Self {
            rules: round.game.rules(),
            is_over: round.ending().is_some(),
            is_match_over: state.winner().is_some(),
            own_keys: Some(round.game.turn()).filter(|_| state.terms.has_own_keys()),
            has_clock: round.clock.is_some(),
        }
    }

    /// One of each kind, on the widest board.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..16).map(|bits| Self {
            rules: Rules::new(10, 8, 4).unwrap_or_default().with_pop_out(bits & 1 != 0),
            is_over: bits & 2 != 0,
            is_match_over: false,
            own_keys: (bits & 4 != 0).then_some(Disc::Red),
            has_clock: bits & 8 != 0,
        })
    }

    /// A narrow key bar keeps its first keys and its last.
    #[rustfmt::skip]
    pub fn keys(self) -> Table<Command> {
        use Command::*;

        let next = [(CommandName::Next, Next)];
        // With no clock to pause, p and a digit pop, as in the notation.
        let has_pop_prefix = self.rules.pop_out() && !self.has_clock && self.own_keys.is_none();
        let table = match self.is_over {
            true if self.is_match_over => Table::new().bar(next, "rematch", "Start the next match"),
            true => Table::new().bar(next, "next game", "Next game"),
            false => self.aiming(),
        };
        table
            .when(self.is_over, |table| table.bar([(CommandName::Review, Review)], "review", "See where the game turned, and why"))
            .when(self.rules != Rules::CLASSIC, |table| table.bar([(CommandName::Classic, Classic)], "classic", "Back to the classic board"))
            .bar([(CommandName::Undo, Undo)], "undo", "Undo")
            .key([(CommandName::Redo, Redo)], "Redo")
            .key([(CommandName::Cancel, Hide)], "")
            .when(!self.is_over, |table| table
                .bar([(CommandName::Hint, Hint)], "hint", "Hint; again for the outcome of each column")
                .key([(CommandName::Threats, Threats)], "Show the threats. It counts as a hint")
                .key(next, "Next game"))
            .bar([(CommandName::SetUp, SetUp)], "set-up", "Players, match, clock, handicaps and board")
            .key([(CommandName::Names, Names), (CommandName::Opponent, Opponent)], "The same, at the names or at the opponent")
            .when(self.is_over, |table| table.bar([(CommandName::Games, Games)], "games", "Standings and past games"))
            .when(!self.is_over, |table| table
                .key([(CommandName::Games, Games)], "Standings and past games")
                .key([(CommandName::Resign, Resign)], "Resign"))
            .key([(CommandName::NewMatch, NewMatch)], "New match, from a score of 0")
            .when(!self.is_over && has_pop_prefix, |table| table.key([(CommandName::PopColumn, Aim(None, AimCommand::PopNext))], "Then a digit: pop that column"))
            .when(!self.is_over && !has_pop_prefix, |table| table.key([(CommandName::Pause, Pause)], "Pause the clock"))
            .key([(CommandName::Copy, Copy)], if cfg!(unix) { "Copy the moves. Paste a game to play from it" } else { "Copy the moves" })
    }

    fn aiming(self) -> Table<Command> {
        let Some(mover) = self.own_keys else {
            return Table::new().and(Aim::keys(self.rules), |command| Command::Aim(None, command));
        };
        let mut table = Table::new();
        for player in Disc::ALL {
            let [left, right, drop, pop] = OWN_KEYS[player.index()];
            let own = |name, command| (name, Command::Aim(Some(player), command));
            let lines = [
                (
                    vec![own(left, AimCommand::Left), own(right, AimCommand::Right)],
                    "aim",
                    ["Red aims", "Yellow aims"],
                ),
                (vec![own(drop, AimCommand::Drop)], "drop", ["Red drops", "Yellow drops"]),
                (vec![own(pop, AimCommand::Pop)], "pop", ["Red pops", "Yellow pops"]),
            ];
            for (commands, word, help) in
                lines.into_iter().take(2 + usize::from(self.rules.pop_out()))
            {
                let help = help[player.index()];
                table = if player == mover {
                    table.bar(commands, word, help)
                } else {
                    table.key(commands, help)
                };
            }
        }
        table
    }
}

//! What two players agree on. It lasts from game to game, and across restarts.

use connect4::rules::{ByColour, Disc, Rules, RulesError};
use strum::{Display, EnumString, VariantArray};

use super::{Choice, Level, Name, Player, TimeControl};
use crate::model::HeadStart;

/// Who makes the first move of the next game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Starter {
    #[default]
    Alternate,
    /// After a draw, the turn to start passes.
    Loser,
    Red,
    Yellow,
}

impl Starter {
    /// The colour that starts a match's first game.
    pub fn of_first_game(self) -> Disc {
        self.fixed().unwrap_or(Disc::Red)
    }

    /// The colour that starts every game, if one does.
    pub fn fixed(self) -> Option<Disc> {
        match self {
            Self::Red => Some(Disc::Red),
            Self::Yellow => Some(Disc::Yellow),
            Self::Alternate | Self::Loser => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Opening {
    #[default]
    Empty,
    /// A few discs that are proved a draw.
    Even,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Preset {
    Classic,
    Small,
    Large,
    FiveInARow,
    PopOut,
}

impl Preset {
    pub fn rules(self) -> Rules {
        let rules = match self {
            Self::Classic => Ok(Rules::CLASSIC),
            Self::Small => Rules::new(6, 5, 4),
            Self::Large => Rules::new(8, 7, 4),
            Self::FiveInARow => Rules::new(9, 6, 5),
            Self::PopOut => Ok(Rules::CLASSIC.with_pop_out(true)),
        };
        rules.unwrap_or_default()
    }

    pub fn of(rules: Rules) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|preset| preset.rules() == rules)
    }
}

/// One colour's place at the board, with the handicaps that go with it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seat {
    /// The person's, which stays while the computer has their seat. `None` goes by the colour.
    pub name: Option<Name>,
    pub is_warned: bool,
    /// For each game.
    pub hint_limit: Option<u8>,
}

/// Terms from [`Terms::with`] seat two different players.
#[derive(Clone, Debug, PartialEq)]
pub struct Terms {
    pub seats: ByColour<Seat>,
    /// The computer's level, if it plays.
    pub opponent: Option<Level>,
    /// Where the computer sits down when it is called.
    pub computer_plays: Disc,
    pub starter: Starter,
    pub best_of: Option<u8>,
    pub clocks: Option<ByColour<TimeControl>>,
    pub opening: Opening,
    /// While it has discs, it takes the place of an even opening.
    pub head_start: Option<HeadStart>,
    pub own_keys: bool,
    /// Those of the columns, at every turn of a person who has a hint left.
    pub shows_outcomes: bool,
    pub rules: Rules,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TermsError {
    #[error("both players would be called {0}. Give them different names")]
    SameName(Name),
    #[error(transparent)]
    Rules(#[from] RulesError),
}

impl Default for Terms {
    fn default() -> Self {
        Self {
            seats: ByColour::default(),
            opponent: None,
            computer_plays: Disc::Yellow,
            starter: Starter::default(),
            best_of: None,
            clocks: None,
            opening: Opening::default(),
            head_start: None,
            own_keys: false,
            shows_outcomes: false,
            rules: Rules::CLASSIC,
        }
    }
}

impl Terms {
    /// The person whose seat it is, even while the computer has it.
    pub fn person(&self, colour: Disc) -> Name {
        self.seats[colour].name.clone().unwrap_or_else(|| colour.into())
    }

    pub fn players(&self) -> ByColour<Player> {
        ByColour::from_fn(|colour| match self.computer_on(colour) {
            None => Player::Person(self.person(colour)),
            Some(level) => Player::Computer(level),
        })
    }

    /// Red, unless the computer has that seat.
    pub fn first_persons_seat(&self) -> Disc {
        if self.computer_on(Disc::Red).is_some() { Disc::Yellow } else { Disc::Red }
    }

    /// The person who plays the computer, or would.
    pub fn computers_opponent(&self) -> Name {
        self.person(self.computer_plays.other())
    }

    pub fn computer_on(&self, colour: Disc) -> Option<Level> {
        if colour == self.computer_plays { self.opponent } else { None }
    }

    /// Against the computer, the person has all the keys.
    pub fn has_own_keys(&self) -> bool {
        self.own_keys && self.opponent.is_none()
    }

    pub fn shorter_clock(&self) -> Option<TimeControl> {
        self.clocks.map(|clocks| clocks.red.min(clocks.yellow))
    }

    /// The head start, unless it has shrunk to nothing.
    pub fn due_head_start(&self) -> Option<HeadStart> {
        self.head_start.filter(|start| start.discs > 0)
    }

    /// The wins that decide the match.
    pub fn target(&self) -> Option<u32> {
        self.best_of.map(|games| u32::from(games) / 2 + 1)
    }

    /// The two change colours, and each takes their handicaps along.
    pub(super) fn swap_colours(&mut self) {
        if self.opponent.is_some() {
            self.computer_plays = self.computer_plays.other();
        }
        self.seats = self.seats.clone().swapped();
        self.clocks = self.clocks.map(ByColour::swapped);
        if let Some(start) = &mut self.head_start {
            start.helped = start.helped.other();
        }
    }

    /// The terms after these choices, which are judged together. Preferences are passed over.
    pub fn with(&self, choices: &[Choice]) -> Result<Self, TermsError> {
        let mut terms = self.clone();
        // A board's measures need to fit each other only once all are chosen.
        let measures = |it: Rules| (it.columns(), it.rows(), it.connect(), it.pop_out());
        let (mut columns, mut rows, mut connect, mut pop_out) = measures(self.rules);
        for choice in choices {
            match *choice {
                Choice::Person(colour, ref name) => terms.name_seat(colour, name.clone()),
                Choice::Opponent(level) => terms.opponent = level,
                Choice::AutoLevel => terms.opponent = terms.opponent.or(Some(Level::Easy)),
                Choice::HeadStart(helped, discs) => {
                    let so_far = terms
                        .head_start
                        .filter(|start| Some(start.helped) == helped)
                        .map(|start| start.discs);
                    let discs = discs.or(so_far).unwrap_or(HeadStart::FIRST_DISCS);
                    terms.head_start = helped.map(|helped| HeadStart { helped, discs });
                }
                Choice::ComputerPlays(colour) => terms.computer_plays = colour,
                Choice::Starter(starter) => terms.starter = starter,
                Choice::BestOf(games) => terms.best_of = games,
                Choice::Clocks(clocks) => terms.clocks = clocks,
                Choice::Warned(is_warned) => {
                    terms.seats.red.is_warned = is_warned.red;
                    terms.seats.yellow.is_warned = is_warned.yellow;
                }
                Choice::HintLimits(limits) => {
                    terms.seats.red.hint_limit = limits.red;
                    terms.seats.yellow.hint_limit = limits.yellow;
                }
                Choice::Opening(opening) => terms.opening = opening,
                Choice::OwnKeys(is_on) => terms.own_keys = is_on,
                Choice::Outcomes(is_on) => terms.shows_outcomes = is_on,
                Choice::Board(rules) => (columns, rows, connect, pop_out) = measures(rules),
                Choice::Columns(count) => columns = count,
                Choice::Rows(count) => rows = count,
                Choice::Connect(count) => connect = count,
                Choice::PopOut(is_on) => pop_out = is_on,
                Choice::Bell(_) | Choice::Theme(_) => {}
            }
        }
        terms.rules = Rules::new(columns, rows, connect)?.with_pop_out(pop_out);
        if terms.seats_one_person_twice() {
            return Err(TermsError::SameName(terms.person(Disc::Red)));
        }
        Ok(terms)
    }

    /// The choices that make these terms out of any others.
    pub fn choices(&self) -> Vec<Choice> {
        vec![
            Choice::Person(Disc::Red, self.seats.red.name.clone()),
            Choice::Person(Disc::Yellow, self.seats.yellow.name.clone()),
            Choice::Opponent(self.opponent),
            Choice::ComputerPlays(self.computer_plays),
            Choice::Starter(self.starter),
            Choice::BestOf(self.best_of),
            Choice::Clocks(self.clocks),
            Choice::Warned(self.seats.as_ref().map(|seat| seat.is_warned)),
            Choice::HintLimits(self.seats.as_ref().map(|seat| seat.hint_limit)),
            Choice::Opening(self.opening),
            Choice::HeadStart(
                self.head_start.map(|it| it.helped),
                self.head_start.map(|it| it.discs),
            ),
            Choice::OwnKeys(self.own_keys),
            Choice::Outcomes(self.shows_outcomes),
            Choice::Columns(self.rules.columns()),
            Choice::Rows(self.rules.rows()),
            Choice::Connect(self.rules.connect()),
            Choice::PopOut(self.rules.pop_out()),
        ]
    }

    /// A seat that is given its colour's name has none.
    pub fn name_seat(&mut self, colour: Disc, name: Option<Name>) {
        self.seats[colour].name = name.filter(|name| name.as_str() != colour.name());
    }

    pub(super) fn rename(&mut self, from: &Name, to: &Name) {
        for colour in Disc::ALL {
            if self.person(colour).is(from) {
                self.name_seat(colour, Some(to.clone()));
            }
        }
    }

    pub fn seats_one_person_twice(&self) -> bool {
        let players = self.players();
        players.red.is(&players.yellow)
    }
}

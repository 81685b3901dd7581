//! The set-up dialog. It works on a copy of the terms.

use connect4::rules::Disc;
use connect4::rules::variant::Rules;
use strum::VariantArray;

use crate::app::{Capture, Draft, Gesture, Shared, Target, cycled, turned};
use crate::keymap::{CommandName, Line, Screen, Table};
use crate::model::{Choice, Level, Name, Opening, Preset, Starter, Term, Terms, TimeControl};
use crate::support::display::sentence;

const CLOCKS: [&str; 8] = ["0.5+2", "1+0", "2+1", "3+2", "5+0", "5+3", "10+5", "15+10"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Row {
    Person(Disc),
    Colours,
    Opponent,
    Starter,
    BestOf,
    /// Red's is Yellow's too, until they are given different ones.
    Clock(Disc),
    Warnings,
    Hints(Disc),
    Opening,
    OwnKeys,
    Bell,
    Board,
    Columns,
    Rows,
    Connect,
    PopOut,
}

impl Row {
    pub const ALL: [Self; 19] = [
        Self::Person(Disc::Red),
        Self::Person(Disc::Yellow),
        Self::Colours,
        Self::Opponent,
        Self::Starter,
        Self::BestOf,
        Self::Clock(Disc::Red),
        Self::Clock(Disc::Yellow),
        Self::Warnings,
        Self::Hints(Disc::Red),
        Self::Hints(Disc::Yellow),
        Self::Opening,
        Self::OwnKeys,
        Self::Bell,
        Self::Board,
        Self::Columns,
        Self::Rows,
        Self::Connect,
        Self::PopOut,
    ];
}

pub struct Form {
    pub terms: Terms,
    pub row: Row,
    /// What is being typed into the row. It counts once the row is left.
    pub draft: Option<Draft>,
    pub error: Option<String>,
    /// Enter leads from the first name to the second.
    only_names: bool,
    typed_name: Option<(Disc, Name)>,
}

pub enum Outcome {
    StillOpen,
    Cancelled,
    Agreed,
}

#[derive(Clone, Copy)]
enum Command {
    Go(isize),
    Turn(isize),
    Erase { all: bool },
    Accept,
    Cancel,
}

fn keys() -> Table<Command> {
    use Command::*;

    Table::new()
        .bar([(CommandName::Up, Go(-1)), (CommandName::Down, Go(1))], "choose", "")
        .bar([(CommandName::Back, Turn(-1)), (CommandName::Forward, Turn(1))], "change", "")
        .key([(CommandName::NextField, Go(1)), (CommandName::PreviousField, Go(-1))], "")
        .key(
            [
                (CommandName::Erase, Erase { all: false }),
                (CommandName::EraseAll, Erase { all: true }),
            ],
            "",
        )
        .bar([(CommandName::Cancel, Cancel)], "cancel", "")
        .bar([(CommandName::Accept, Accept)], "ok", "")
}

impl Form {
    pub(super) fn new(terms: Terms, row: Row, only_names: bool) -> Self {
        let mut form = Self { terms, row, draft: None, error: None, only_names, typed_name: None };
        if only_names && !form.takes_text() {
            form.row = Row::Person(Disc::Yellow);
        }
        form
    }

    pub(in crate::app) fn screen() -> Screen {
        Screen { names: keys().names(), is_typing: true }
    }

    pub(super) fn legend(&self) -> Vec<Line> {
        keys().lines
    }

    pub(super) fn capture(&self) -> Capture {
        if self.takes_text() { Capture::Typing } else { Capture::Dialog }
    }

    pub fn takes_text(&self) -> bool {
        match self.row {
            Row::Person(player) => self.terms.seats()[player.index()].level().is_none(),
            row => matches!(row, Row::Clock(_)),
        }
    }

    /// The people in the history who could take this seat, the latest first.
    pub fn known_players(&self, player: Disc, shared: &Shared) -> Vec<Name> {
        let recorded = shared.records.iter().flat_map(|records| &records.standings.players);
        let lately = shared.state.series.iter().flat_map(|series| &series.players);
        let mut known: Vec<Name> = Vec::new();
        for name in
            shared.state.terms.people.iter().flatten().chain(lately).chain(recorded.take(200))
        {
            if name.is_chosen()
                && !name.is(&self.terms.person(player.other()))
                && !known.iter().any(|other| other.is(name))
            {
                known.push(name.clone());
            }
        }
        known
    }

    pub(super) fn handle(&mut self, gesture: &Gesture, shared: &Shared) -> Outcome {
        let mut draft = self.draft.clone().unwrap_or_default();
        if let Some(typed) = self.takes_text().then(|| draft.take(gesture)).flatten() {
            self.draft = typed.is_ok().then_some(draft).or(self.draft.take());
            self.error = typed.err();
            return Outcome::StillOpen;
        }
        let place = Row::ALL.iter().position(|&row| row == self.row).unwrap_or(0);
        let (go_to, turn_by) = match (shared.command(keys(), gesture), gesture) {
            (Some(Command::Cancel), _) => return Outcome::Cancelled,
            (Some(Command::Accept), Gesture::Repeat(_)) => return Outcome::StillOpen,
            (Some(Command::Accept), _) => return self.accept(),
            (Some(Command::Erase { all }), _) => {
                draft.erase(all);
                (self.draft, self.error) = (Some(draft).filter(|_| self.takes_text()), None);
                return Outcome::StillOpen;
            }
            (Some(Command::Go(by)), _) => (turned(place, by, Row::ALL.len()), 0),
            (Some(Command::Turn(by)), _) => (place, by),
            (_, &Gesture::Wheel(lines)) => {
                (place.saturating_add_signed(lines).min(Row::ALL.len() - 1), 0)
            }
            (_, &Gesture::Click(Target::Item(row))) => (row, isize::from(row == place)),
            (_, &Gesture::Click(Target::Turn { row, by })) => (row, by),
            (None, _) => return Outcome::StillOpen,
        };
        if self.commit_draft() {
            self.row = Row::ALL[go_to % Row::ALL.len()];
            if turn_by != 0 {
                self.turn(turn_by, shared);
            }
        }
        Outcome::StillOpen
    }

    fn accept(&mut self) -> Outcome {
        if !self.commit_draft() {
            return Outcome::StillOpen;
        }
        let is_first_name = self.only_names && self.row == Row::Person(Disc::Red);
        self.row = Row::Person(Disc::Yellow);
        if is_first_name && self.takes_text() { Outcome::StillOpen } else { Outcome::Agreed }
    }

    /// Returns whether the row can be left.
    fn commit_draft(&mut self) -> bool {
        self.error = None;
        let Some(Draft { text, .. }) = &self.draft else { return true };
        let choice = match self.row {
            Row::Person(player) => [Term::Red, Term::Yellow][player.index()].parse(text.trim()),
            _ => Term::Clock.parse(if text.trim().is_empty() { "off" } else { text }),
        };
        let choices = choice.map(|choice| match (choice, self.row) {
            (Choice::Clocks(Some([red, yellow])), Row::Clock(player)) if red == yellow => {
                vec![self.clock(player, Some(red))]
            }
            // The other name, typed a moment ago, is meant to stay.
            (choice @ Choice::Person(player, _), _) => {
                let other = self.typed_name.clone().filter(|&(other, _)| other != player);
                other
                    .map(|(other, name)| Choice::Person(other, Some(name)))
                    .into_iter()
                    .chain([choice])
                    .collect()
            }
            (choice, _) => vec![choice],
        });
        match choices
            .and_then(|choices| self.terms.with(&choices).map_err(|error| error.to_string()))
        {
            Ok(terms) => {
                if let Row::Person(player) = self.row {
                    self.typed_name = Some((player, terms.person(player)));
                }
                (self.terms, self.draft) = (terms, None);
            }
            Err(error) => {
                (self.error, self.draft) = (Some(sentence(error)), Some(Draft::suggesting(text)))
            }
        }
        self.error.is_none()
    }

    fn clock(&self, player: Disc, control: Option<TimeControl>) -> Choice {
        Choice::Clocks(control.map(|control| match self.terms.clocks {
            Some([red, _]) if player == Disc::Yellow => [red, control],
            Some([red, yellow]) if red != yellow => [control, yellow],
            _ => [control; 2],
        }))
    }

    fn turn(&mut self, by: isize, shared: &Shared) {
        let (terms, rules) = (&self.terms, self.terms.rules);
        let number = |range: std::ops::RangeInclusive<usize>, now| {
            cycled(&range.collect::<Vec<_>>(), &now, by)
        };
        let levels: Vec<_> =
            [None].into_iter().chain(Level::VARIANTS.iter().copied().map(Some)).collect();
        self.typed_name = None;
        let choice = match self.row {
            Row::Colours => {
                self.terms.swap_colours();
                // Someone with no name goes by whichever colour they have.
                return self.terms =
                    self.terms.with(&[]).unwrap_or_else(|_| shared.state.terms.clone());
            }
            Row::Person(player) if self.takes_text() => {
                let known: Vec<_> = [None]
                    .into_iter()
                    .chain(self.known_players(player, shared).into_iter().map(Some))
                    .collect();
                Choice::Person(player, cycled(&known, &terms.people[player.index()], by))
            }
            Row::Person(_) | Row::Opponent => {
                Choice::Opponent(cycled(&levels, &terms.opponent, by))
            }
            Row::Starter => Choice::Starter(cycled(Starter::VARIANTS, &terms.starter, by)),
            Row::BestOf => {
                let lengths: Vec<_> =
                    [None].into_iter().chain([1, 3, 5, 7, 9, 11].map(Some)).collect();
                Choice::BestOf(cycled(&lengths, &terms.best_of, by))
            }
            Row::Clock(player) => {
                let all: Vec<_> =
                    [None].into_iter().chain(CLOCKS.map(|text| text.parse().ok())).collect();
                // Turning Yellow's past its ends must not take Red's clock away.
                let all = &all[usize::from(player == Disc::Yellow && terms.clocks.is_some())..];
                self.clock(
                    player,
                    cycled(all, &terms.clocks.map(|clocks| clocks[player.index()]), by),
                )
            }
            Row::Warnings => Choice::Warned(cycled(
                &[[false; 2], [true, false], [false, true], [true; 2]],
                &terms.warned,
                by,
            )),
            Row::Hints(player) => {
                let mut limits = terms.hint_limits;
                limits[player.index()] = cycled(
                    &[None, Some(0), Some(1), Some(2), Some(3), Some(5)],
                    &limits[player.index()],
                    by,
                );
                Choice::HintLimits(limits)
            }
            Row::Opening => Choice::Opening(cycled(Opening::VARIANTS, &terms.opening, by)),
            Row::OwnKeys => Choice::OwnKeys(!terms.own_keys),
            Row::Bell => Choice::Bell(!terms.bell),
            Row::Board => {
                let presets: Vec<_> =
                    Preset::VARIANTS.iter().map(|preset| preset.rules()).collect();
                Choice::Board(if presets.contains(&rules) {
                    cycled(&presets, &rules, by)
                } else {
                    Rules::CLASSIC
                })
            }
            Row::Columns => Choice::Columns(number(Rules::COLUMNS, rules.columns())),
            Row::Rows => Choice::Rows(number(Rules::ROWS, rules.rows())),
            Row::Connect => Choice::Connect(number(
                3..=rules.columns().max(rules.rows()).min(6),
                rules.connect(),
            )),
            Row::PopOut => Choice::PopOut(!rules.pop_out()),
        };
        match terms.with(&[choice]) {
            Ok(terms) => self.terms = terms,
            Err(error) => self.error = Some(sentence(error)),
        }
    }
}

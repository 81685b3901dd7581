//! The standings and the past games. It opens over the Game tab or the Review tab.

use super::cycle::cycled_or_none;
use super::{Field, FieldError, FieldPurpose, Gesture, Notice, Output, Page};
use super::{Question, QuestionBox, Request, Shared, Target};
use crate::keymap::{CommandName, Label, Line, Table};
use crate::model::{Name, PackedRecord, Pair, PartyRecord, Player};
use crate::store::Problem;

/// How far Page Up and Page Down move.
const PAGE: isize = 10;

/// `choice` counts the game under way, if it is listed, and then those at `places`.
pub struct Browser {
    pub view: View,
    /// Among the past parties.
    pub chosen_party: usize,
    /// Only this player's games and pairs are shown.
    pub filter: Option<Player>,
    pub choice: usize,
    /// The game under way, if it passes the filter.
    current: Option<PackedRecord>,
    /// The places in the history of the games that pass.
    places: Vec<usize>,
}

/// The people and the pairs stand above the list of games.
#[derive(Clone, Copy, PartialEq)]
pub enum View {
    People,
    Pairs,
    Parties,
}

#[derive(Clone, Copy)]
enum Command {
    Go(isize),
    Filter(isize),
    Review,
    Rename,
    Show(View),
    Close,
}

#[rustfmt::skip]
fn keys(view: View, has_parties: bool) -> Table<Command> {
    use Command::*;

    let mut keys = Table::new();
    if view == View::Parties {
        keys.bar(Label::ChooseParty, [Go(-1), Go(1)]);
        keys.bar(Label::CloseStandings, [Show(View::People)]);
        keys.unlisted([(CommandName::Parties, Show(View::People)), (CommandName::Games, Close)]);
        return keys;
    }
    keys.bar(Label::ChooseGame, [Go(-1), Go(1)]);
    keys.bar(Label::ReviewChosen, [Review]);
    let (label, other) = if view == View::People { (Label::Pairs, View::Pairs) } else { (Label::People, View::People) };
    keys.bar(label, [Show(other)]);
    keys.add(Label::Parties, [Show(View::Parties)], has_parties);
    keys.bar(Label::FilterPlayer, [Filter(-1), Filter(1)]);
    keys.bar(Label::CloseStandings, [Close]);
    keys.bar(Label::Rename, [Rename]);
    keys.help(Label::Page, [Go(-PAGE), Go(PAGE)]);
    keys.help(Label::NewestOrOldest, [Go(isize::MIN), Go(isize::MAX)]);
    keys.unlisted([(CommandName::Games, Close)]);
    keys
}

impl Browser {
    pub(super) fn open(shared: &Shared) -> Self {
        let mut browser = Self {
            view: View::People,
            chosen_party: 0,
            filter: None,
            choice: 0,
            current: None,
            places: Vec::new(),
        };
        browser.list_games(shared);
        browser
    }

    pub(super) fn screens() -> Vec<Vec<CommandName>> {
        vec![keys(View::People, true).names()]
    }

    fn keys(&self, shared: &Shared) -> Table<Command> {
        keys(self.view, !parties(shared).is_empty())
    }

    pub fn len(&self) -> usize {
        self.places.len() + usize::from(self.current.is_some())
    }

    pub fn game<'a>(&'a self, index: usize, shared: &'a Shared) -> Option<&'a PackedRecord> {
        let Some(index) = index.checked_sub(usize::from(self.current.is_some())) else {
            return self.current.as_ref();
        };
        shared.records.as_ref()?.history.records.get(*self.places.get(index)?)
    }

    pub fn pairs<'a>(&self, shared: &'a Shared) -> Vec<&'a Pair> {
        let Some(standings) = shared.standings() else { return Vec::new() };
        let passes = |pair: &&Pair| self.filter.as_ref().is_none_or(|player| pair.has(player));
        standings.pairs.iter().filter(passes).collect()
    }

    /// It stays on the player, under their new name.
    pub(super) fn rename(&mut self, from: &Name, to: &Name) {
        if self.filter.as_ref().is_some_and(|player| player.is_person(from)) {
            self.filter = Some(Player::Person(to.clone()));
        }
    }

    pub(super) fn list_games(&mut self, shared: &Shared) {
        let current = shared.play.record().packed();
        self.current = None;
        if shared.state().round().is_under_way() && self.passes(&current) {
            self.current = Some(current);
        }
        let all = shared.records.as_ref().map_or(&[][..], |records| &records.history.records);
        self.places = (0..all.len()).filter(|&place| self.passes(&all[place])).collect();
        self.go(0);
    }

    fn passes(&self, record: &PackedRecord) -> bool {
        self.filter.as_ref().is_none_or(|player| record.has(player))
    }

    fn go(&mut self, by: isize) {
        self.choice = self.choice.saturating_add_signed(by).min(self.len().saturating_sub(1));
    }

    fn obey(&mut self, command: Command, shared: &Shared, out: &mut Output) {
        match command {
            Command::Go(by) if self.view == View::Parties => {
                let last = parties(shared).len().saturating_sub(1);
                self.chosen_party = self.chosen_party.saturating_add_signed(by).min(last);
            }
            Command::Go(by) => self.go(by),
            Command::Show(view) => self.view = view,
            Command::Filter(by) => {
                self.filter = cycled_or_none(&known_players(shared), &self.filter, by);
                self.choice = 0;
                self.list_games(shared);
            }
            Command::Review => match self.game(self.choice, shared).map(PackedRecord::replayed) {
                Some(Some(record)) => out.request(Request::ShowReview(Box::new(record))),
                Some(None) => out.tell(Notice::File(Problem::DamagedRows(1))),
                None => {}
            },
            Command::Rename => match &self.filter {
                None => out.tell(Notice::ChoosePlayerFirst),
                Some(Player::Computer(_)) => out.tell(Notice::ComputerKeepsName),
                Some(Player::Person(name)) => {
                    out.open(Field::new(FieldPurpose::NewName(name.clone()), name.as_str()));
                }
            },
            Command::Close => out.request(Request::CloseBrowser),
        }
    }
}

pub(super) fn take_new_name(
    from: &Name,
    text: &str,
    shared: &Shared,
    out: &mut Output,
) -> Result<(), FieldError> {
    let from = from.clone();
    let to: Name = text.parse().map_err(FieldError::Name)?;
    if shared.play.check_renaming(&from, &to).is_err() {
        return Err(FieldError::PlayingEachOther { from, to });
    }
    let known = known_players(shared);
    match known.iter().filter_map(Player::person).find(|other| other.is(&to) && !other.is(&from)) {
        None => out.request(Request::Rename { from, to }),
        Some(other) => {
            out.open(QuestionBox::confirm_loss(Question::Merge { from, to: other.clone() }))
        }
    }
    Ok(())
}

/// The newest first.
pub fn parties(shared: &Shared) -> &[PartyRecord] {
    shared.records.as_ref().map_or(&[], |records| &records.history.parties)
}

/// Everyone in the history, and then those whose only game is not finished.
fn known_players(shared: &Shared) -> Vec<Player> {
    let mut players = shared.standings().map(|it| it.players.clone()).unwrap_or_default();
    for state in shared.play.session().all().filter(|state| state.round().is_under_way()) {
        let is_at_the_board = state.session_id() == shared.state().session_id();
        let seated = if is_at_the_board { shared.play.credited_players() } else { state.players() };
        for player in seated.into_array() {
            if !players.iter().any(|known| known.is(&player)) {
                players.push(player);
            }
        }
    }
    players
}

impl Page for Browser {
    fn legend(&self, shared: &Shared) -> Vec<Line> {
        self.keys(shared).lines
    }

    fn handle(&mut self, gesture: &Gesture, shared: &Shared, out: &mut Output) {
        let command = match *gesture {
            Gesture::Wheel(lines) => Some(Command::Go(lines)),
            Gesture::Select(Target::Item(index)) if self.view == View::Parties => {
                Some(Command::Go(index as isize - self.chosen_party as isize))
            }
            Gesture::Select(Target::Item(index)) if index == self.choice => Some(Command::Review),
            Gesture::Select(Target::Item(index)) => {
                Some(Command::Go(index as isize - self.choice as isize))
            }
            _ => shared.command(self.keys(shared), gesture),
        };
        if let Some(command) = command {
            self.obey(command, shared, out);
        }
    }

    /// The computer, or a player elsewhere, plays on behind it.
    fn settle(&mut self, shared: &Shared, out: &mut Output) {
        if self.current.as_ref().is_some_and(|listed| *listed != shared.play.record().packed()) {
            self.list_games(shared);
            out.request(Request::LoadRecords);
        }
    }
}

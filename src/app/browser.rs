//! The standings and the past games. It opens over the Game tab or the Review tab.

use super::cycle::cycled_or_none;
use super::{
    DiskRequest, Field, FieldError, FieldPurpose, Gesture, Job, Notice, Output, Page, Question,
    QuestionBox, Request, Shared, Target,
};
use crate::app::dialog::invalid;
use crate::coach::Profile;
use crate::keymap::{CommandName, Label, Line, Table};
use crate::model::{
    AllFindings, Lesson, MatchId, MatchKey, Name, Notes, PackedRecord, Pair, PartyRecord, Player,
};
use crate::store::Problem;
use connect4::rules::ByColour;
use rustc_hash::FxHashMap;

/// How far Page Up and Page Down move.
const PAGE: isize = 10;

/// So many games are analysed between two pictures of a player's page.
const BATCH: usize = 2000;
pub const SECTIONS: usize = 5;

/// `choice` counts the game under way, if it is listed, and then those at `places`.
#[derive(Default)]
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
    pub shows_only_starred: bool,
    /// The wins in each match, by the colours that it began with.
    scores: FxHashMap<MatchId, ByColour<u32>>,
    /// Whether the first view has been chosen to suit the history.
    has_first_view: bool,
    /// The filter's page covers the view.
    pub shows_profile: bool,
    /// `None` until the history and the findings have been read.
    pub profile: Option<Profile>,
    pub first_section: usize,
    findings: Option<AllFindings>,
    has_asked_for_findings: bool,
}

/// The people and the pairs stand above the list of games.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum View {
    #[default]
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
    Games,
    Lesson,
    Share,
    Star,
    Title,
    OnlyStarred,
    Close,
}

/// With no view, those of a player's page.
fn keys(view: Option<View>, has_parties: bool) -> Table<Command> {
    use Command::*;

    let mut keys = Table::new();
    let Some(view) = view else {
        keys.bar(Label::TheirLesson, [Command::Lesson]);
        keys.bar(Label::TheirGames, [Games]);
        keys.bar(Label::FilterPlayer, [Filter(-1), Filter(1)]);
        keys.bar(Label::CloseStandings, [Close]);
        keys.bar(Label::Rename, [Rename]);
        keys.help(Label::ScrollProfile, [Go(-1), Go(1)]);
        keys.unlisted([(CommandName::Games, Close)]);
        return keys;
    };
    if view == View::Parties {
        keys.bar(Label::ChooseParty, [Go(-1), Go(1)]);
        keys.bar(Label::CloseStandings, [Show(View::People)]);
        keys.unlisted([(CommandName::Parties, Show(View::People)), (CommandName::Games, Close)]);
        return keys;
    }
    keys.bar(Label::ReviewChosen, [Review]);
    keys.bar(Label::FilterPlayer, [Filter(-1), Filter(1)]);
    keys.bar(Label::Share, [Share]);
    keys.bar(Label::CloseStandings, [Close]);
    keys.bar(Label::Star, [Star]);
    let (label, other) = if view == View::People {
        (Label::Pairs, View::Pairs)
    } else {
        (Label::People, View::People)
    };
    keys.bar(label, [Show(other)]);
    keys.add(Label::Parties, [Show(View::Parties)], has_parties);
    keys.bar(Label::ChooseGame, [Go(-1), Go(1)]);
    keys.bar(Label::GiveTitle, [Title]);
    keys.bar(Label::OnlyStarred, [OnlyStarred]);
    keys.bar(Label::Rename, [Rename]);
    keys.help(Label::Page, [Go(-PAGE), Go(PAGE)]);
    keys.help(Label::NewestOrOldest, [Go(isize::MIN), Go(isize::MAX)]);
    keys.unlisted([(CommandName::Games, Close)]);
    keys
}

impl Browser {
    pub(super) fn open(shared: &Shared) -> Self {
        let mut browser = Self::default();
        browser.list_games(shared);
        browser
    }

    pub(super) fn screens() -> Vec<Vec<CommandName>> {
        vec![keys(Some(View::People), true).names(), keys(None, true).names()]
    }

    fn keys(&self, shared: &Shared) -> Table<Command> {
        keys(if self.shows_profile { None } else { Some(self.view) }, !parties(shared).is_empty())
    }

    pub fn len(&self) -> usize {
        self.places.len() + usize::from(self.current.is_some())
    }

    pub fn game<'a>(&'a self, index: usize, shared: &'a Shared) -> Option<&'a PackedRecord> {
        let Some(index) = index.checked_sub(usize::from(self.current.is_some())) else {
            return self.current.as_ref();
        };
        shared.past_games().get(*self.places.get(index)?)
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
        let all = shared.past_games();
        self.places = (0..all.len()).filter(|&place| self.passes(&all[place])).collect();
        self.go(0);
        self.scores.clear();
        for record in all {
            if let (Some(key), Some(winner)) =
                (record.in_match, record.result().and_then(|(_, ending)| ending.winner()))
            {
                self.scores.entry(key.id).or_default()
                    [if key.is_swapped { winner.other() } else { winner }] += 1;
            }
        }
        if let Some(standings) = shared.standings()
            && !std::mem::replace(&mut self.has_first_view, true)
            && standings.pairs.len() == 1
            && self.view == View::People
        {
            self.view = View::Pairs;
        }
        self.sum_up(shared);
    }

    /// Of the whole match, by the colours of this game.
    pub fn score_of(&self, key: MatchKey) -> ByColour<u32> {
        let wins = self.scores.get(&key.id).copied().unwrap_or_default();
        if key.is_swapped { wins.swapped() } else { wins }
    }

    pub(super) fn choose_player(&mut self, player: Option<Player>, shared: &Shared) {
        self.shows_profile = player.as_ref().is_some_and(|player| !player.is_computer());
        self.filter = player;
        self.choice = 0;
        self.first_section = 0;
        self.list_games(shared);
    }

    pub(super) fn take_findings(&mut self, found: AllFindings, shared: &Shared) {
        self.findings.get_or_insert_default().extend(found);
        self.sum_up(shared);
    }

    fn sum_up(&mut self, shared: &Shared) {
        self.profile = match (&self.filter, &shared.records, &self.findings) {
            (Some(player), Some(records), Some(known)) => {
                Some(Profile::of(player, &records.history, known))
            }
            _ => None,
        };
    }

    fn obey_for_game(command: Command, record: &PackedRecord, out: &mut Output) {
        let notes = record.notes();
        match (command, record.replayed()) {
            (_, None) => out.tell(Notice::File(Problem::DamagedRows(1))),
            (Command::Share, Some(record)) => super::sharing::ask_for_file(&record, out),
            (Command::Review, Some(record)) => out.request(Request::ShowReview(Box::new(record))),
            _ if record.date.is_none() && record.ending.is_none() => {
                out.tell(Notice::FinishGameFirst)
            }
            (Command::Star, _) => out.request(Request::Annotate(
                Box::new(record.clone()),
                Notes { is_starred: !notes.is_starred, ..notes },
            )),
            _ => out.open(Field::new(
                FieldPurpose::GameTitle(Box::new(record.clone())),
                notes.title.unwrap_or_default(),
            )),
        }
    }

    fn passes(&self, record: &PackedRecord) -> bool {
        let is_kept =
            record.notes.as_ref().is_some_and(|notes| notes.is_starred || notes.title.is_some());
        self.filter.as_ref().is_none_or(|player| record.has(player))
            && (is_kept || !self.shows_only_starred)
    }

    fn go(&mut self, by: isize) {
        self.choice = self.choice.saturating_add_signed(by).min(self.len().saturating_sub(1));
    }

    fn obey(&mut self, command: Command, shared: &Shared, out: &mut Output) {
        match command {
            Command::Go(by) if self.shows_profile => {
                self.first_section = self.first_section.saturating_add_signed(by).min(SECTIONS - 1)
            }
            Command::Games => self.shows_profile = false,
            Command::Close
                if !self.shows_profile
                    && self.filter.as_ref().is_some_and(|it| !it.is_computer()) =>
            {
                self.shows_profile = true
            }
            Command::Lesson => {
                let learner = self.filter.as_ref().and_then(Player::person).cloned();
                let lesson = self
                    .profile
                    .as_ref()
                    .and_then(Profile::weakness)
                    .map_or(Lesson::WinOrBlock, |(_, lesson)| lesson);
                out.request(Request::ShowLesson(lesson, learner));
            }
            Command::OnlyStarred => {
                self.shows_only_starred = !self.shows_only_starred;
                self.choice = 0;
                self.list_games(shared);
            }
            Command::Go(by) if self.view == View::Parties => {
                let last = parties(shared).len().saturating_sub(1);
                self.chosen_party = self.chosen_party.saturating_add_signed(by).min(last);
            }
            Command::Go(by) => self.go(by),
            Command::Show(view) => self.view = view,
            Command::Filter(by) => {
                self.choose_player(cycled_or_none(&known_players(shared), &self.filter, by), shared)
            }
            Command::Review | Command::Share | Command::Star | Command::Title => {
                if let Some(record) = self.game(self.choice, shared) {
                    Self::obey_for_game(command, record, out);
                }
            }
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
    let to: Name = text.parse().map_err(invalid)?;
    if shared.play.check_renaming(&from, &to).is_err() {
        return Err(FieldError::PlayingEachOther);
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

    fn job(&self, shared: &Shared) -> Option<Job> {
        let records = shared.past_games();
        let places = self.profile.as_ref()?.unanalysed.iter().rev().take(BATCH);
        let games: Vec<_> = places.map(|&place| records[place].clone()).collect();
        if self.shows_profile && !games.is_empty() { Some(Job::AnalyseGames(games)) } else { None }
    }

    /// The computer, or a player elsewhere, plays on behind it.
    fn settle(&mut self, shared: &Shared, out: &mut Output) {
        if self.shows_profile && !std::mem::replace(&mut self.has_asked_for_findings, true) {
            out.disk(DiskRequest::LoadFindings);
        }
        if self.current.as_ref().is_some_and(|listed| *listed != shared.play.record().packed()) {
            self.list_games(shared);
            out.request(Request::LoadRecords);
        }
    }
}

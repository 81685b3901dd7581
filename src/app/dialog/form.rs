//! The set-up dialog. It works on a proposal, so it shows a returning pair their own terms.

use super::list_keys::{self, Command};
use connect4::rules::Disc;
use strum::VariantArray;

use super::{Dialog, FormSection, GuestList, Lobby, Row};
use crate::app::cycle::{cycled, cycled_or_none};
use crate::app::dialog::invalid;
use crate::app::{Draft, FieldError, Gesture, Output, RemoteRequest, Request, Shared};
use crate::model::{
    Choice, Handicap, Level, Name, Preferences, Preset, Proposal, Setting, Terms, TermsError,
};
use crate::remote::{Invitation, LinkSetup};

/// The arrows go through no more of the history's players than this.
const MAX_RECORDED_NAMES: usize = 200;

pub struct Form {
    pub(in crate::app) proposal: Proposal,
    pub preferences: Preferences,
    pub row: Row,
    /// What is being typed into the row. It counts once the row is left.
    pub draft: Option<Draft>,
    pub error: Option<FieldError>,
    pub opponent_kind: OpponentKind,
    /// The colour that is left for the friend, if a remote match is to be hosted.
    guest_plays: Disc,
    /// The remote match's terms when the form was opened.
    remote_terms: Option<Terms>,
    /// The free sizes stay in view even while they are those of a named board.
    wants_custom_board: bool,
    wants_help_by_hand: bool,
    /// The name that was typed last, which is meant to stay where it is.
    typed_name: Option<(Disc, Name)>,
}

/// Who plays, beyond what the terms say.
#[derive(Clone, Copy, PartialEq)]
pub enum OpponentKind {
    Two,
    /// The list of guests follows the set-up.
    WantsParty,
    /// It decides who plays.
    Party,
    WantsToHost,
    WantsToJoin,
    /// A friend at another machine, who is asked before anything changes.
    Remote,
}

impl Form {
    pub(in crate::app) fn at(row: Row, shared: &Shared) -> Self {
        Self {
            proposal: shared.play.session().proposal(),
            preferences: shared.local.preferences,
            row,
            draft: None,
            error: None,
            opponent_kind: if shared.play.synced().is_some() {
                OpponentKind::Remote
            } else if shared.play.session().party().is_some() {
                OpponentKind::Party
            } else {
                OpponentKind::Two
            },
            guest_plays: Disc::Yellow,
            remote_terms: remote_terms(shared).cloned(),
            wants_custom_board: false,
            wants_help_by_hand: false,
            typed_name: None,
        }
    }

    pub(in crate::app) fn for_names(shared: &Shared) -> Self {
        if let Some(synced) = shared.play.synced() {
            return Self::at(Row::Person(synced.colour()), shared);
        }
        Self::at(Row::Person(shared.state().terms().first_persons_seat()), shared)
    }

    pub fn terms(&self) -> &Terms {
        self.proposal.terms()
    }

    pub fn swaps_seats(&self) -> bool {
        self.proposal.swaps_seats()
    }

    pub(super) fn is_outdated(&self, shared: &Shared) -> bool {
        self.remote_terms.as_ref() != remote_terms(shared)
    }

    /// Whether this seat is kept for a friend who is still to come, with a name of their own.
    pub fn is_kept_for_friend(&self, player: Disc) -> bool {
        match self.opponent_kind {
            OpponentKind::WantsToHost => player == self.guest_plays,
            OpponentKind::WantsToJoin => player == Disc::Yellow,
            _ => false,
        }
    }

    fn plan(&self) -> Option<Invitation> {
        let choices = [
            Choice::Person(self.guest_plays, None),
            Choice::OwnKeys(false),
            Choice::HeadStart(None, None),
        ];
        let terms = self.terms().with(&choices).ok()?;
        let first = terms.starter.of_first_game();
        Some(Invitation { terms, host_plays: self.guest_plays.other(), first })
    }

    /// `None` for a custom board.
    pub fn preset(&self) -> Option<Preset> {
        if self.wants_custom_board { None } else { Preset::of(self.terms().rules) }
    }

    /// `None` for help that is set by hand.
    pub fn handicap(&self) -> Option<Handicap> {
        if self.wants_help_by_hand { None } else { Handicap::of(self.terms()) }
    }

    pub fn rows_of(&self, section: FormSection) -> Vec<Row> {
        section.rows(self.preset().is_none(), self.handicap().is_none())
    }

    fn all_rows(&self) -> Vec<Row> {
        FormSection::VARIANTS.iter().flat_map(|&section| self.rows_of(section)).collect()
    }

    /// Among the rows of all sections.
    pub fn place_of(&self, row: Row) -> usize {
        self.all_rows().iter().position(|&other| other == row).unwrap_or(0)
    }

    pub fn takes_text(&self) -> bool {
        match self.row {
            Row::Person(_) if self.opponent_kind == OpponentKind::Party => false,
            Row::Person(player) if self.is_kept_for_friend(player) => false,
            Row::Person(player) => self.terms().computer_on(player).is_none(),
            row => matches!(row, Row::Clock | Row::OwnClock(_)),
        }
    }

    /// The people who could take this seat, the latest first.
    pub fn known_players(&self, player: Disc, shared: &Shared) -> Vec<Name> {
        let opponent = self.terms().person(player.other());
        let mut known = known_people(shared);
        known.retain(|name| !name.is(&opponent));
        known
    }

    /// Returns whether it stays open.
    pub(super) fn handle(&mut self, gesture: &Gesture, shared: &Shared, out: &mut Output) -> bool {
        if self.takes_text()
            && let Some(typed) = Draft::text_of(gesture)
        {
            self.type_in(&typed);
            return true;
        }
        let place = self.place_of(self.row);
        match list_keys::command(gesture, place, shared) {
            Some(Command::Cancel) => return false,

            Some(Command::Accept) if self.has_second_name_to_come() => {
                self.go_and_turn(place + 1, 0, shared)
            }
            Some(Command::Accept) if self.commit_draft(shared) => {
                self.agree(shared, out);
                return false;
            }
            Some(Command::Erase { all }) => {
                if self.takes_text() {
                    self.draft.get_or_insert_default().erase(all);
                }
                self.error = None;
            }
            Some(Command::Go(0)) => self.go_and_turn(place, 1, shared),
            Some(Command::Go(by)) => self.go_and_turn(place.saturating_add_signed(by), 0, shared),
            Some(Command::Turn(by)) => self.go_and_turn(place, by, shared),
            Some(Command::Accept) | None => {}
        }
        true
    }

    pub(super) fn has_second_name_to_come(&self) -> bool {
        self.row == Row::Person(Disc::Red)
            && self.draft.is_some()
            && self.opponent_kind == OpponentKind::Two
            && self.terms().opponent.is_none()
    }

    fn agree(&self, shared: &Shared, out: &mut Output) {
        let mut preferences = self.preferences;
        // The match at this keyboard waits, and keeps its opponent.
        if self.opponent_kind != OpponentKind::Two {
            preferences.auto_level = shared.local.preferences.auto_level;
        }
        out.request(Request::SetPreferences(preferences));
        let begin = |setup| RemoteRequest::Begin(Box::new(setup)).into();
        match self.opponent_kind {
            OpponentKind::Two | OpponentKind::Party | OpponentKind::Remote => {
                out.request(Request::ChangeTerms(Box::new(self.proposal.clone())));
            }
            OpponentKind::WantsParty => {
                out.open(Dialog::Guests(GuestList::planning(self.terms().clone())))
            }
            OpponentKind::WantsToHost => {
                if let Some(plan) = self.plan() {
                    out.request(begin(LinkSetup::Host { plan, listen: None, is_new: false }));
                }
            }
            OpponentKind::WantsToJoin => {
                out.open(Dialog::Lobby(Lobby::asking_for_name(
                    self.terms().seats.red.name.as_ref(),
                )));
                out.request(begin(LinkSetup::Join { name: None, address: None, is_new: false }));
            }
        }
    }

    fn type_in(&mut self, typed: &str) {
        let mut draft = self.draft.clone().unwrap_or_default();
        self.error = draft.add(typed).err();
        if self.error.is_none() {
            self.draft = Some(draft);
        }
    }

    fn go_and_turn(&mut self, place: usize, by: isize, shared: &Shared) {
        // A name may bring its pair's board along, and with that other rows.
        let rows = self.all_rows();
        if !self.commit_draft(shared) {
            return;
        }
        self.row = rows[place.min(rows.len() - 1)];
        if matches!(self.row, Row::Columns | Row::Rows | Row::Connect | Row::PopOut) {
            self.wants_custom_board = true;
        }
        if matches!(self.row, Row::HeadStart | Row::Warnings | Row::Hints(_) | Row::OwnClock(_)) {
            self.wants_help_by_hand = true;
        }
        if by != 0 {
            self.typed_name = None;
            self.error = self.turn(by, shared).err().map(invalid);
        }
    }

    /// Returns whether the row can be left.
    fn commit_draft(&mut self, shared: &Shared) -> bool {
        self.error = None;
        let Some(draft) = self.draft.take() else { return true };
        if let Err(error) = self.take_text(draft.text.trim(), shared) {
            self.error = Some(error);
            self.draft = Some(Draft::suggesting(draft.text));
        }
        self.error.is_none()
    }

    fn take_text(&mut self, text: &str, shared: &Shared) -> Result<(), FieldError> {
        match self.row {
            Row::Person(player) => {
                let mut choices = Vec::new();
                if let Some((other, name)) = self.typed_name.clone()
                    && other != player
                {
                    choices.push(Choice::Person(other, Some(name)));
                }
                choices.push(Setting::name_of(player).parse(text).map_err(invalid)?);
                self.choose(&choices, shared).map_err(invalid)?;
                self.typed_name = Some((player, self.terms().person(player)));
            }
            Row::Clock | Row::OwnClock(_) => {
                let text = if text.is_empty() { "off" } else { text };
                let choice = match Setting::Clock.parse(text).map_err(invalid)? {
                    Choice::Clocks(Some(clocks)) if clocks.red == clocks.yellow => {
                        self.row.clock_choice(self.terms(), Some(clocks.red))
                    }
                    for_both => for_both,
                };
                self.choose(&[choice], shared).map_err(invalid)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn turn(&mut self, by: isize, shared: &Shared) -> Result<(), TermsError> {
        match (self.row, self.opponent_kind) {
            (Row::Person(_) | Row::Opponent, OpponentKind::Party)
            | (Row::Opponent, OpponentKind::Remote) => {
                return Ok(());
            }
            (Row::Person(player), _) if self.is_kept_for_friend(player) => return Ok(()),
            (Row::Colours, OpponentKind::WantsToHost) => {
                self.guest_plays = self.guest_plays.other()
            }
            (Row::Opponent, _) => return self.turn_opponent(by, shared),
            _ => {}
        }
        let choices = self.row.turned(self.terms(), by);
        if !choices.is_empty() {
            return self.choose(&choices, shared);
        }
        match self.row {
            Row::Board => {
                let next = cycled_or_none(Preset::VARIANTS, &self.preset(), by);
                self.wants_custom_board = next.is_none();
                if let Some(preset) = next {
                    self.choose(&[Choice::Board(preset.rules())], shared)?;
                }
            }
            Row::EvenOut => self.turn_handicap(by, shared)?,
            Row::Colours => self.proposal = shared.play.session().swap_seats(&self.proposal)?,
            Row::Bell => self.preferences.bell = !self.preferences.bell,
            Row::Person(player) => {
                let known = self.known_players(player, shared);
                let next = cycled_or_none(&known, &self.terms().seats[player].name, by);
                self.choose(&[Choice::Person(player, next)], shared)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn turn_handicap(&mut self, by: isize, shared: &Shared) -> Result<(), TermsError> {
        let mut offered = Handicap::ALL.to_vec();
        offered.retain(|it| {
            it.weaker().is_none_or(|weaker| self.terms().computer_on(weaker).is_none())
        });
        offered.retain(|it| {
            self.opponent_kind == OpponentKind::Two || !matches!(it, Handicap::HeadStart(_))
        });
        let next = cycled_or_none(&offered, &self.handicap(), by);
        self.wants_help_by_hand = next.is_none();
        self.choose(&next.map_or(Vec::new(), |handicap| handicap.choices(self.terms())), shared)
    }

    /// The remote match and the party come after the computer's levels.
    fn turn_opponent(&mut self, by: isize, shared: &Shared) -> Result<(), TermsError> {
        let mut all = vec![
            (OpponentKind::Two, Choice::Opponent(None)),
            (OpponentKind::Two, Choice::AutoLevel),
        ];
        all.extend(
            Level::VARIANTS.iter().map(|&level| (OpponentKind::Two, Choice::Opponent(Some(level)))),
        );
        all.extend(
            [OpponentKind::WantsToHost, OpponentKind::WantsToJoin, OpponentKind::WantsParty]
                .map(|it| (it, Choice::Opponent(None))),
        );
        let now = if self.is_auto() {
            Choice::AutoLevel
        } else {
            Choice::Opponent(self.terms().opponent)
        };
        let (opponent_kind, choice) = cycled(&all, &(self.opponent_kind, now), by);
        self.opponent_kind = opponent_kind;
        self.preferences.auto_level = choice == Choice::AutoLevel;
        if self.preferences.auto_level {
            let level = shared.local.own_level(self.terms());
            return self.choose(&[Choice::Opponent(Some(level))], shared);
        }
        self.choose(&[choice], shared)
    }

    pub fn is_auto(&self) -> bool {
        self.preferences.auto_level && self.terms().opponent.is_some()
    }

    fn choose(&mut self, choices: &[Choice], shared: &Shared) -> Result<(), TermsError> {
        self.proposal = shared.play.session().amend(&self.proposal, choices)?;
        Ok(())
    }
}

fn remote_terms(shared: &Shared) -> Option<&Terms> {
    shared.play.synced().map(|synced| synced.shown().state().terms())
}

/// The latest first.
pub(super) fn known_people(shared: &Shared) -> Vec<Name> {
    let mut candidates = Vec::new();
    for state in shared.play.session().all() {
        candidates.extend(Disc::ALL.map(|colour| state.terms().person(colour)));
    }
    if let Some(standings) = shared.standings() {
        candidates.extend(standings.people().take(MAX_RECORDED_NAMES).cloned());
    }
    let mut known: Vec<Name> = Vec::new();
    for name in candidates {
        if name.is_chosen() && known.iter().all(|other| !other.is(&name)) {
            known.push(name);
        }
    }
    known
}

//! Builds the first state from the saved matches, the settings and the options.

use std::time::Duration;

use connect4::notation::Dialect;
use connect4::rules::{ByColour, Disc, Game};

use super::asking::TermsChange;
use super::edited_settings::{follow_settings, follow_settings_in_party};
use super::play::Play;
use super::tabs::game::GameTab;
use super::tabs::puzzles::PuzzlesTab;
use super::{
    Aim, App, Effect, Notice, Output, Pages, RemoteOptions, RemoteRequest, Shared, Tab, Viewport,
};
use crate::keymap::Keymap;
use crate::model::party::PartyFormat;
use crate::model::{
    Actor, Choice, Handicap, LocalAct, LocalChoices, Offer, Origin, PartyAct, Player, Proposal,
    Record, Session, Setting, Terms, TermsError, ThemeName,
};
use crate::remote::{Code, LinkSetup};
use crate::store::{Claim, Settings};

#[derive(Default)]
pub struct Setup {
    pub saved: Claim<Session>,
    pub saved_choices: LocalChoices,
    pub settings: Settings,
    /// What the options choose, which lasts.
    pub choices: Vec<Choice>,
    /// For this run only.
    pub theme: Option<ThemeName>,
    /// A game to play on from.
    pub game: Option<(Game, Origin)>,
    /// A finished one in PGN, to review instead.
    pub foreign_game: Option<Record>,
    /// Do not resume.
    pub is_new: bool,
    pub first: Option<Disc>,
    pub party: Option<PartyOption>,
    /// A remote match, in place of the saved one.
    pub remote: Option<LinkSetup>,
    pub code: Option<Code>,
    pub dialect: Dialect,
    pub animates: bool,
    /// For the computer's choices.
    pub seed: u64,
    /// For the puzzles, which must differ between runs even with one `seed`.
    pub entropy: u64,
    pub warnings: Vec<Notice>,
    /// Whether the first screen shows them.
    pub tells_warnings: bool,
}

pub enum PartyOption {
    Start(PartyFormat, Vec<Player>),
    End,
}

pub struct Started {
    pub app: App,
    pub effects: Vec<Effect>,
    /// What is wrong with the files.
    pub warnings: Vec<Notice>,
}

/// What waits for the first screen.
pub struct Starting {
    seed: u64,
    warnings: Vec<Notice>,
}

/// What the options say about the first game. It waits for any question about the terms.
pub struct StartOptions {
    game: Option<(Game, Origin)>,
    is_new: bool,
    first: Option<Disc>,
}

impl App {
    /// Fails if the options contradict each other.
    pub fn start(mut setup: Setup) -> Result<Started, TermsError> {
        let saved = setup.saved.found.take().unwrap_or_else(Session::new);
        let (keymap, key_mistakes) = Keymap::new(&setup.settings.keys, &Self::screens());
        let mut app = Self::of(saved.clone(), keymap, &setup);
        match setup.remote.take() {
            Some(link_setup) => app.start_remote(link_setup, &setup),
            None => app.start_at_keyboard(&mut setup)?,
        }
        if let Some(record) = setup.foreign_game.take() {
            app.review_foreign_game(record);
        }
        // A party's save lets go of the match that follows it.
        let session = app.shared.play.local_session();
        app.out.needs_save = *session != saved || session.party().is_some();

        let mut mistakes = Vec::new();
        mistakes.extend(
            setup.settings.mistakes.into_iter().map(|it| (it.line, Notice::BadSetting(it))),
        );
        mistakes.extend(key_mistakes.into_iter().map(|it| (it.line, Notice::BadKeySetting(it))));
        mistakes.sort_by_key(|&(line, _)| line);
        let mut warnings: Vec<_> = mistakes.into_iter().map(|(_, notice)| notice).collect();
        warnings.extend(setup.warnings);
        if setup.tells_warnings
            && let Some(starting) = &mut app.starting
        {
            starting.warnings.clone_from(&warnings);
        }
        app.show_first_screen();
        Ok(Started { effects: app.conclude(), app, warnings })
    }

    /// The match at this keyboard stays as it is, and follows the settings at its own next start.
    fn start_remote(&mut self, link_setup: LinkSetup, setup: &Setup) {
        self.shared.local.preferences.choose(&setup.choices);
        self.remote_options.choices = setup.choices.clone();
        self.remote_options.is_purpose = true;
        self.serve_remote(RemoteRequest::Begin(Box::new(link_setup)));
    }

    fn start_at_keyboard(&mut self, setup: &mut Setup) -> Result<(), TermsError> {
        if let Some(PartyOption::End) = setup.party
            && self.shared.play.session().party().is_some()
        {
            self.end_party();
        }
        let session = self.shared.play.session();
        // A pair that gives way to a party moves on when it returns.
        let gives_way =
            matches!(setup.party, Some(PartyOption::Start(..))) && session.party().is_none();
        // A party that has no next meeting stays at its last result.
        if session.current().round().is_over()
            && !gives_way
            && session.preview(Actor::Both, Offer::NextGame).is_ok()
        {
            self.shared.play.act(Offer::NextGame, &mut self.out);
        }

        let session = self.shared.play.session();
        let party = match setup.party.take() {
            Some(PartyOption::Start(format, players)) => Some((format, players)),
            _ => None,
        };
        let local = &mut self.shared.local;
        if session.party().is_none() {
            local.settings_seen_in_party = None;
        }
        let is_for_party = party.is_some() || session.party().is_some();
        let (mut proposal, mut edited) = if is_for_party {
            let seen = local.settings_seen_in_party.get_or_insert(local.settings_seen.clone());
            follow_settings_in_party(session, seen, &mut setup.settings)
        } else {
            follow_settings(session, &mut local.settings_seen, &mut setup.settings)
        };
        if let Some((game, _)) = &setup.game {
            setup.choices.push(Choice::Board(game.rules()));
        }
        let mut chosen = [&edited[..], &setup.choices].concat();
        // A party's computer is not the opponent of whoever played before.
        chosen.retain(|choice| !is_for_party || choice.setting() != Setting::Vs);
        let was_auto = self.shared.local.preferences.auto_level;
        self.shared.local.preferences.choose(&chosen);
        let options =
            StartOptions { game: setup.game.take(), is_new: setup.is_new, first: setup.first };
        match party {
            Some((format, players)) if options.is_new || !self.is_party_on(format, &players) => {
                let terms = terms_for_party(proposal.terms(), &players, &setup.choices)?;
                self.start_party(format, players, terms);
                if setup.saved.is_taken {
                    self.out.tell_too(Notice::MatchIsTaken);
                }
            }
            _ => {
                if let Some(in_play) = self.shared.play.session().party() {
                    // The same command resumes a party, in whichever seats its players are by now.
                    let mut players = in_play.logged().guests().to_vec();
                    if let Some((_, listed)) = party {
                        players = listed;
                        edited.append(&mut setup.choices);
                    }
                    proposal = self.amend_party(&players, edited)?;
                }
                let (session, local) = (self.shared.play.session(), &self.shared.local);
                proposal = session.amend(&proposal, &setup.choices)?;
                if local.preferences.auto_level && !was_auto {
                    let level = local.own_level(proposal.terms());
                    proposal = session.amend(&proposal, &[Choice::Opponent(Some(level))])?;
                }
                self.change_terms(TermsChange::at_start(proposal, options, setup.saved.is_taken));
            }
        }
        Ok(())
    }

    /// Gives the handicaps at once, and returns the proposal for the rest.
    fn amend_party(
        &mut self,
        players: &[Player],
        mut choices: Vec<Choice>,
    ) -> Result<Proposal, TermsError> {
        let mut people = players.iter().filter(|player| !player.is_computer()).cloned();
        if let (Some(red), Some(yellow)) = (people.next(), people.next()) {
            let act = PartyAct::Allow(ByColour { red, yellow }, choices.clone());
            self.shared.play.act(LocalAct::InParty(act), &mut self.out);
        }
        let of_players = [Setting::Warn, Setting::Hints, Setting::Clock, Setting::HeadStart];
        choices.retain(|it| {
            !of_players.contains(&it.setting()) && !Setting::LINE_UP.contains(&it.setting())
        });
        let session = self.shared.play.session();
        session.amend(&session.proposal(), &choices)
    }

    /// However many games were set up on the way, the first one on screen is the first.
    pub(super) fn show_first_screen(&mut self) {
        if self.starting.is_some() {
            self.out.follow_ups.clear();
        }
        if self.awaited.is_some() {
            return;
        }
        let Some(Starting { seed, warnings }) = self.starting.take() else { return };
        self.shared.play.set_seed(seed);
        let rules = self.shared.state().terms().rules;
        self.pages.game.aim = Aim::centre(rules);
        if rules.pop_out() && self.out.notices.is_empty() {
            self.out.tell(Notice::PopOutRules);
        }
        self.out.notices.splice(..0, warnings);
    }

    fn of(saved: Session, keymap: Keymap, setup: &Setup) -> Self {
        let pages = Pages {
            tab: Tab::Game,
            game: GameTab::new(saved.current().terms().rules),
            checkerboard: Default::default(),
            review: Default::default(),
            puzzles: PuzzlesTab::new(setup.entropy),
            browser: None,
            suspended_browser: None,
        };
        let shared = Shared {
            play: Play::new(saved, setup.seed),
            local: setup.saved_choices.clone(),
            solver: Default::default(),
            analysis: Default::default(),
            records: None,
            keymap,
            now: Duration::ZERO,
            viewport: Viewport::UNBOUNDED,
            animates: setup.animates,
            shows_flags: setup.settings.flags,
            flags: None,
            line_playback: Default::default(),
        };
        Self {
            shared,
            out: Output::default(),
            pages,
            dialogs: Vec::new(),
            held_gestures: Vec::new(),
            theme_override: setup.theme,

            saved_choices: setup.saved_choices.clone(),
            level_before: None,
            awaited: None,
            starting: Some(Starting { seed: setup.seed, warnings: Vec::new() }),
            dialect: setup.dialect,
            are_records_current: false,

            remote_options: RemoteOptions { code: setup.code, ..RemoteOptions::default() },
        }
    }

    /// The terms are settled, which may have cost the game that was under way.
    pub(super) fn finish_start(&mut self, options: StartOptions, has_abandoned_game: bool) {
        let state = self.shared.state();
        let first = match options.first {
            Some(first) => first,
            None if options.is_new => state.terms().starter.of_first_game(),
            None => state.game().first(),
        };
        let has_other_starter = first != state.game().first();
        let needs_fresh_board = if state.round().is_under_way() {
            options.is_new
        } else {
            has_other_starter && options.game.is_none()
        };
        let was_under_way = state.round().is_under_way();
        let old_id = state.round().id;

        let play = &mut self.shared.play;
        if needs_fresh_board {
            play.act(LocalAct::FreshBoard { first }, &mut self.out);
        }
        if let Some((game, origin)) = options.game
            && !play.session().current().is_in_play(&game, origin)
        {
            play.act(Offer::Position(game, origin), &mut self.out);
        }

        let state = self.shared.state();
        if self.shared.play.session().party().is_some() {
            self.out.tell_too(Notice::ResumedParty);
        } else if was_under_way && state.round().id == old_id {
            if !state.round().is_over() {
                let next_move = state.round().move_count() + 1;
                let ignores_first_option = has_other_starter;
                self.out.tell(Notice::ResumedGame { next_move, ignores_first_option });
            }
        } else if has_abandoned_game && !options.is_new {
            self.out.tell(Notice::GameAbandoned);
        } else if state.earlier().games() > 0 {
            self.out.tell(Notice::ResumedMatch);
        }
    }
}

/// In the options, Red is the first person who is named, and Yellow the second.
fn terms_for_party(
    terms: &Terms,
    players: &[Player],
    choices: &[Choice],
) -> Result<Terms, TermsError> {
    let mut line_up = vec![Choice::Opponent(None)];
    for (colour, name) in Disc::ALL.into_iter().zip(players.iter().filter_map(Player::person)) {
        line_up.push(Choice::Person(colour, Some(name.clone())));
    }
    let seated = terms.with(&line_up)?;
    // Those who sat there before take their handicaps with them.
    let is_same_pair = seated.players() == terms.players();
    let mut all = if is_same_pair || Handicap::of(terms) == Some(Handicap::Off) {
        Vec::new()
    } else {
        Handicap::Off.choices(terms)
    };
    all.extend_from_slice(choices);
    all.extend(line_up);
    seated.with(&all)
}

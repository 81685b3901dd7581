//! Builds the first state from the saved match, the settings and the options.

use std::time::Duration;

use connect4::notation::Dialect;
use connect4::rules::Disc;
use connect4::rules::variant::Game;
use strum::VariantArray;

use super::tabs::game::GameTab;
use super::{Analysis, App, Effect, Shared, Tab, Viewport};
use crate::keymap::Keymap;
use crate::model::{Choice, Match, Origin, Starter, Term, Terms, ThemeName};
use crate::store::{Mistake, Settings};

#[derive(Default)]
pub struct Setup {
    pub saved: Option<Match>,
    /// The files need a save even if nothing changes.
    pub is_behind: bool,
    pub settings: Settings,
    /// The terms that the options choose.
    pub options: Vec<Choice>,
    pub theme: Option<ThemeName>,
    /// A game to play on from, instead of resuming.
    pub game: Option<(Game, Origin)>,
    /// Do not resume.
    pub is_new: bool,
    pub first: Option<Disc>,
    pub dialect: Dialect,
    pub animates: bool,
    /// For the computer's choices.
    pub seed: u64,
    /// For the games' ids, which must differ between runs even with one `seed`.
    pub entropy: u64,
    pub warnings: Vec<String>,
    /// Whether the first screen shows them.
    pub tells_warnings: bool,
}

pub struct Started {
    pub app: App,
    pub effects: Vec<Effect>,
    /// What is wrong with the files.
    pub warnings: Vec<String>,
}

impl App {
    /// Fails if the options contradict each other.
    pub fn start(mut setup: Setup) -> Result<Started, String> {
        let (keymap, mut mistakes) = Keymap::new(&setup.settings.keys, Self::screens);
        let mut shared = Shared {
            state: Match::new(0),
            analysis: Analysis::default(),
            records: None,
            keymap,
            notice: None,
            now: Duration::ZERO,
            viewport: Viewport::UNBOUNDED,
            animates: setup.animates,
            are_records_current: false,
            route: None,
            effects: Vec::new(),
            ids: fastrand::Rng::with_seed(setup.entropy),
        };
        shared.state = setup.saved.take().unwrap_or_else(|| Match::new(shared.new_id()));
        let before = shared.state.clone();
        let terms = follow_settings(&mut shared.state, &setup.settings, &mut mistakes);
        let terms = terms.with(&setup.options).map_err(|error| error.to_string())?;
        let is_resumed = choose_round(&mut shared, terms, &mut setup);

        mistakes.append(&mut setup.settings.mistakes);
        mistakes.sort_by_key(|mistake| mistake.line);
        let warnings: Vec<_> =
            mistakes.iter().map(Mistake::to_string).chain(setup.warnings).collect();
        let game = GameTab::new(setup.seed, setup.dialect, is_resumed, &mut shared);
        if setup.tells_warnings && !warnings.is_empty() {
            let notice = shared.notice.take().map(|notice| notice.text);
            let sentences = warnings.iter().map(|text| text.trim_end_matches('.').to_owned() + ".");
            shared.warn(sentences.chain(notice).collect::<Vec<_>>().join(" "));
        }
        if setup.is_behind {
            shared.effects.push(Effect::Save(shared.state.clone().into()));
        }
        let mut app = Self {
            shared,
            tab: Tab::Game,
            game,
            checkerboard: Default::default(),
            review: Default::default(),
            puzzles: Default::default(),
            browser: None,
            help: None,
            theme_override: setup.theme,
        };
        Ok(Started { effects: app.conclude(&before), app, warnings })
    }
}

/// Takes over each setting that was edited since it was last seen: the latest choice wins.
fn follow_settings(state: &mut Match, settings: &Settings, mistakes: &mut Vec<Mistake>) -> Terms {
    let (mut removed, mut edited) = (Vec::new(), Vec::new());
    for &term in Term::VARIANTS {
        match (settings.choices.get(&term), state.settings_seen.get(&term)) {
            (Some((_, text, _)), Some(seen)) if text == seen => {}
            (Some(setting), _) => edited.push((term, setting)),
            // A line that is missing may only be one that could not be read.
            (None, Some(_)) if settings.mistakes.is_empty() => {
                removed.push(term.default_choice());
                state.settings_seen.remove(&term);
            }
            (None, _) => {}
        }
    }
    let mut terms = state.terms.with(&removed).unwrap_or_else(|_| state.terms.clone());
    // Some are right only together, such as two names that change places.
    let together =
        terms.with(&edited.iter().map(|(_, (.., choice))| choice.clone()).collect::<Vec<_>>());
    for (term, (line, text, choice)) in edited {
        match together.as_ref().cloned().or_else(|_| terms.with(std::slice::from_ref(choice))) {
            Ok(changed) if together.is_ok() || !is_name_twice(term, settings) => {
                terms = changed;
                state.settings_seen.insert(term, text.clone());
            }
            alone => {
                let cause =
                    alone.as_ref().err().or(together.as_ref().err()).map(ToString::to_string);
                mistakes.push(Mistake { line: Some(*line), cause: cause.unwrap_or_default() });
            }
        }
    }
    terms
}

/// Taken alone, the second of two equal names would only move the first to the other colour.
fn is_name_twice(term: Term, settings: &Settings) -> bool {
    let name = |term| settings.choices.get(&term).map(|(_, text, _)| text.to_lowercase());
    term == Term::Yellow && name(Term::Red) == name(Term::Yellow)
}

/// Returns whether a game is resumed.
fn choose_round(shared: &mut Shared, mut terms: Terms, setup: &mut Setup) -> bool {
    if let Some((game, _)) = &setup.game {
        terms.rules = game.rules();
    }
    let ids = [shared.new_id(), shared.new_id()];
    let state = &mut shared.state;
    let was_under_way = state.round.is_under_way();
    if state.round.ending().is_some() {
        let (game, origin) = state.next_game();
        state.start_round(ids[0], game, origin);
    }
    state.set_terms(terms, ids[0]);
    let is_resumed = state.round.is_under_way() && setup.game.is_none() && !setup.is_new;

    let first = setup.first.unwrap_or(match state.terms.starter {
        Starter::Yellow if setup.is_new => Disc::Yellow,
        _ if setup.is_new => Disc::Red,
        _ => state.round.game.first(),
    });
    if let Some((game, origin)) = setup.game.take() {
        state.start_round(ids[1], game, origin);
    } else if !is_resumed && (state.round.is_under_way() || first != state.round.game.first()) {
        state.start_round(ids[1], Game::new(state.terms.rules, first), Origin::Empty);
    }

    if is_resumed {
        let note = if first == state.round.game.first() { "" } else { " --first needs --new." };
        let text =
            format!("Resumed your game at move {}.{note}", state.round.game.moves().len() + 1);
        shared.tell(text);
    } else if was_under_way && state.round.id == ids[0] && !setup.is_new {
        shared.tell("The unfinished game is in the history, and a new one begins.");
    } else if state.tally().games() > 0 {
        shared.tell("Resumed your match with its next game.");
    }
    is_resumed
}

//! Builds the first state from the saved match, the settings and the options.

use std::time::Duration;

use connect4::notation::Dialect;
use connect4::rules::{Disc, Game};

use super::{Analysis, App, Effect, Notice, Play, ReviewTab, Tab, Viewport};
use crate::level::Level;
use crate::store::{Match, Preferences, TimeControl};

#[derive(Default)]
pub struct Setup {
    pub saved: Option<Match>,
    /// `None` if the settings could not be read.
    pub settings: Option<Preferences>,
    pub options: Preferences,
    /// A game to start instead of resuming.
    pub game: Option<Game>,
    pub first: Option<Disc>,
    /// The inner `None` turns the clock off.
    pub clock: Option<Option<TimeControl>>,
    /// The inner `None` sends the computer away.
    pub opponent: Option<Option<(Level, Disc)>>,
    pub dialect: Dialect,
    pub animation: bool,
    /// For the computer's choices.
    pub seed: u64,
    /// For the games' ids, which must differ between runs even with one `seed`.
    pub entropy: u64,
    pub warnings: Vec<String>,
}

impl App {
    pub fn start(mut setup: Setup) -> (Self, Vec<Effect>) {
        let mut ids = fastrand::Rng::with_seed(setup.entropy);
        let state = setup.saved.take().unwrap_or_else(|| Match::new(new_id(&mut ids)));
        let before = state.clone();
        let mut app = Self {
            tab: Tab::Game,
            state,
            play: Play::new(setup.animation, setup.seed),
            workshop: None,
            review: ReviewTab::default(),
            analysis: Analysis::default(),
            dialog: None,
            notice: None,
            now: Duration::ZERO,
            viewport: Viewport { is_shown: true, ..Viewport::default() },
            theme_override: setup.options.theme,
            dialect: setup.dialect,
            ids,
            effects: Vec::new(),
        };
        app.apply_preferences(&setup);
        app.choose_round(&mut setup);
        if !setup.warnings.is_empty() {
            setup.warnings.extend(app.notice.take().map(|notice| notice.text));
            let sentences: Vec<_> =
                setup.warnings.iter().map(|text| text.trim_end_matches('.')).collect();
            app.notice = Some(Notice { text: sentences.join(". ") + ".", is_warning: true });
        }
        let effects = app.conclude(&before);
        (app, effects)
    }

    fn apply_preferences(&mut self, setup: &Setup) {
        let state = &mut self.state;
        if let Some(settings) = &setup.settings {
            state.preferences.follow_edits(&state.settings_seen, settings);
            state.settings_seen = settings.clone();
        }
        for player in Disc::ALL {
            if let Some(name) = setup.options.name(player) {
                state.preferences.set_name(player, Some(name.clone()));
            }
        }
    }

    fn choose_round(&mut self, setup: &mut Setup) {
        let round = &self.state.round;
        let resumes = setup.game.is_none() && round.is_under_way();
        if !resumes {
            let (first, is_over) = (round.game().first(), round.ending().is_some());
            let starter = setup.first.unwrap_or(if is_over { first.other() } else { first });
            let game = setup.game.take().unwrap_or(Game::new(starter));
            if game != *round.game() || !game.moves().is_empty() {
                self.start_round(game);
            }
            // The clock and the computer last only as long as their game: a start is for two people.
            setup.clock.get_or_insert(None);
            setup.opponent.get_or_insert(None);
        }
        if let Some(control) = setup.clock {
            self.state.round.set_time_control(control);
        }
        if let Some(opponent) = setup.opponent {
            self.seat_computer(opponent);
        }

        let moves = self.state.round.game().moves().len();
        if resumes {
            self.play.is_paused =
                self.state.round.clock.as_ref().is_some_and(|clock| clock.has_started(moves));
            let overruled =
                setup.first.is_some_and(|first| first != self.state.round.game().first());
            let note = if overruled { " --first needs --new." } else { "" };
            self.tell(format!("Resumed your game at move {}.{note}", moves + 1));
        } else if self.state.tally().games() > 0 {
            self.tell("Resumed your match with its next game.");
        }
    }
}

/// Small enough to be exact in every JSON reader.
pub(super) fn new_id(ids: &mut fastrand::Rng) -> u64 {
    ids.u64(..1 << 53)
}

//! What is suggested after a game, each thing once.

use connect4::rules::Disc;

use super::{App, Notice};
use crate::model::{Level, Player};

/// So many results alike are no chance.
const RUN: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Suggestion {
    Names,
    /// In a remote match.
    OwnName,
    HeadStart(Player),
    Level {
        level: Level,
        is_higher: bool,
    },
}

impl App {
    /// For a game that has just ended.
    pub(super) fn suggest(&mut self) {
        if let Some(suggestion) = self.suggestion() {
            self.suggest_once(suggestion);
        }
    }

    pub(super) fn suggest_once(&mut self, suggestion: Suggestion) {
        let state = self.shared.state();
        let mut pair = state.players().map(|player| player.label().to_lowercase()).into_array();
        pair.sort();
        let topic = match suggestion {
            Suggestion::Names => "names".into(),
            Suggestion::OwnName => "own name".into(),
            Suggestion::HeadStart(_) => format!("head start {pair:?}"),
            Suggestion::Level { level, .. } => format!("level {level} {pair:?}"),
        };
        if self.shared.local.suggestions_made.insert(topic) {
            self.out.tell_too(Notice::Suggestion(suggestion));
        }
    }

    fn suggestion(&self) -> Option<Suggestion> {
        let play = &self.shared.play;
        let state = self.shared.state();
        let terms = state.terms();
        if play.synced().is_some() || play.session().party().is_some() || !state.round().is_scored()
        {
            return None;
        }
        if terms.opponent.is_none()
            && Disc::ALL.iter().all(|&it| terms.seats[it].name.is_none())
            && state.tally().games() == 1
        {
            return Some(Suggestion::Names);
        }
        let run = *state.tally().results.last_chunk::<RUN>()?;
        let winner = run[0]?;
        if run != [Some(winner); RUN] || terms.head_start.is_some() {
            return None;
        }
        let Some(now) = terms.opponent else {
            return Some(Suggestion::HeadStart(state.players()[winner.other()].clone()));
        };
        let level = now.after(winner != terms.computer_plays);
        if level == now || self.shared.local.preferences.auto_level {
            return None;
        }
        Some(Suggestion::Level { level, is_higher: level > now })
    }
}

//! What each line does at the game.

use anyhow::Result;
use connect4::notation::format_board;
use connect4::rules::{Game, Move};

use super::LineGame;
use super::typed::{Typed, parse_move, words_of};
use crate::app::{Action, Gesture, RemoteRequest, Request, Target};
use crate::keymap::Label;
use crate::model::party::Presence;
use crate::model::{Offer, PartyAct};
use crate::words::{self, Medium, Names, plain, spoken};

/// They ask about whatever position is being spoken of.
pub const QUERIES: [Label; 4] = [Label::Board, Label::LastMove, Label::ReadColumn, Label::ReadRow];

/// These get an answer also when the screen would not offer them.
const AT_THE_GAME: &[Label] = {
    use Label::*;
    &[
        NextGame,
        Review,
        Hint,
        AskOutcome,
        Threats,
        Resign,
        Pause,
        Classic,
        Score,
        Time,
        SwapColours,
        EvenOut,
        Guests,
        OpenReview,
        OpenPuzzles,
        OpenLessons,
        Undo,
        Redo,
        SetUp,
        NewMatch,
        Standings,
        Help,
        Quit,
    ]
};
const IN_A_PARTY: [Label; 7] = [
    Label::PartyAgain,
    Label::AddGuest,
    Label::SitOut,
    Label::ComeBack,
    Label::LeaveParty,
    Label::PlayOff,
    Label::EndParty,
];

impl LineGame<'_> {
    /// Those of the screen that the full game would show now.
    pub(super) fn offered(&self) -> Vec<Label> {
        self.app.legend().iter().map(|line| line.label).collect()
    }

    pub(super) fn understand(&self, line: &str) -> Typed {
        let mut labels = [&self.offered(), AT_THE_GAME, &QUERIES].concat();
        if self.fitting_lesson.as_ref().is_some_and(|(game, _)| *game == self.state().round().id) {
            labels.insert(0, Label::FittingLesson);
        }
        if self.in_play().is_some() {
            labels.extend(IN_A_PARTY);
        }
        if self.is_remote() {
            labels.extend([Label::Yes, Label::No, Label::LeaveRemote]);
        }
        match Typed::parse(line, self.state().terms().rules, &labels) {
            // Here a remote match is the whole run.
            Typed::Word(Label::LeaveRemote, _, rest) => Typed::Word(Label::Quit, None, rest),
            typed => typed,
        }
    }

    pub(super) fn obey(&mut self, line: &str) -> Result<()> {
        match self.understand(line) {
            _ if line.contains(char::REPLACEMENT_CHARACTER) => self.say(plain::NOT_UTF_8)?,
            Typed::Move(_) | Typed::Word(Label::Hint | Label::AskOutcome | Label::Threats, ..)
                if self.state().round().is_over() =>
            {
                self.say(plain::GAME_IS_OVER)?;
            }
            Typed::Move(step) => self.make_move(step)?,
            Typed::Word(label, _, rest) if QUERIES.contains(&label) => {
                self.tell_position(label, &rest)?
            }
            Typed::Word(label, name, rest) if rest.is_empty() => {
                if !self.obey_word(label)?
                    && let Some(name) = name
                {
                    self.choose(Target::Command(name));
                }
            }
            Typed::Word(label, _, rest) => self.obey_word_with(label, &rest)?,
            Typed::Unknown => self.say_not_understood()?,
        }
        self.answer_questions()
    }

    /// Returns false for one that does here just what its key does.
    fn obey_word(&mut self, label: Label) -> Result<bool> {
        let is_over = self.state().round().is_over();
        match label {
            Label::NextGame => self.request(Request::Offer(Offer::NextGame)),
            Label::Resign => self.request(Request::Resign),
            Label::Pause => self.toggle_pause()?,
            Label::Classic => self.request(Request::ClassicBoard),
            Label::PlayOff => self.request(Request::Party(PartyAct::PlayOff)),
            Label::PartyAgain => self.request(Request::Party(PartyAct::Again)),
            Label::Yes | Label::No => {
                self.request(RemoteRequest::Answer { agrees: label == Label::Yes }.into())
            }
            Label::Hint => self.tell_hint()?,
            Label::Threats => self.tell_threats()?,
            Label::Review if !is_over => self.say(plain::REVIEW_COMES_LATER)?,
            Label::OpenReview if self.state().round().is_under_way() => {
                self.say(plain::REVIEW_COMES_LATER)?
            }
            Label::Review => self.review()?,
            Label::OpenReview | Label::OpenPuzzles | Label::OpenLessons | Label::FittingLesson => {
                self.visit(label)?
            }
            Label::Score => self.say(plain::score(self.state()))?,
            Label::Time => self.say(spoken::time_left(self.state()))?,
            Label::SetUp => self.tell_set_up()?,
            Label::SwapColours => self.swap_colours()?,
            Label::Guests if self.in_play().is_some() => self.tell_table()?,
            Label::EndParty => self.end_party()?,
            Label::Help => self.tell_help()?,
            Label::Quit => self.runtime.wants_to_quit = true,
            Label::Standings | Label::EvenOut | Label::Guests | Label::AskOutcome => {
                self.obey_word_with(label, "")?
            }
            _ if IN_A_PARTY.contains(&label) => self.obey_word_with(label, "")?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn obey_word_with(&mut self, label: Label, rest: &str) -> Result<()> {
        match (label, parse_move(rest, self.state().terms().rules)) {
            (Label::Hint | Label::AskOutcome | Label::Help, Some(step)) => self.tell_outcome(step),
            (Label::AskOutcome, None) => self.say(plain::HOW_TO_ASK),
            (Label::SetUp, _) => self.set(rest),
            (Label::EvenOut, _) => self.even_out(&rest.to_lowercase()),
            (Label::Standings, _) => self.tell_standings(rest),
            (Label::Guests, _) => self.start_party(rest),
            (Label::AddGuest, _) => self.add_guest(rest),
            (Label::SitOut, _) => self.move_guest(rest, Presence::SittingOut),
            (Label::ComeBack, _) => self.move_guest(rest, Presence::Here),
            (Label::LeaveParty, _) => self.move_guest(rest, Presence::Left),
            _ => self.say_not_understood(),
        }
    }

    pub(super) fn choose(&mut self, target: Target) {
        self.runtime.dispatch(self.app, Action::Gesture(Gesture::Select(target)));
        self.runtime.await_store(self.app);
    }

    fn make_move(&mut self, step: Move) -> Result<()> {
        self.request(Request::Move(step));
        if let Some((held, danger)) = self.app.shared().play.held() {
            self.say(plain::careful(self.state(), *held, danger))?;
        }
        Ok(())
    }

    fn toggle_pause(&mut self) -> Result<()> {
        if self.state().round().clock.is_none() {
            return self.say(plain::NO_CLOCK);
        }
        self.request(Request::TogglePause);
        if self.app.shared().play.is_paused() && !self.is_remote() {
            self.say(plain::PAUSED)?;
        }
        Ok(())
    }

    fn tell_position(&mut self, query: Label, number: &str) -> Result<()> {
        let state = self.state();
        let moves = state.round().move_count();
        if query == Label::LastMove && (1..=state.round().origin().made_up()).contains(&moves) {
            return self.say(spoken::LAST_IS_UNKNOWN);
        }
        self.say(self.answer_to(query, number, state.game(), state.names()))
    }

    pub(super) fn answer_to(
        &self,
        query: Label,
        number: &str,
        game: &Game,
        names: Names,
    ) -> String {
        // No board has a column or a row 0, so the answer then says which there are.
        let number = number.parse().unwrap_or(0);
        match (query, self.medium) {
            (Label::LastMove, _) => spoken::last_move(game, names),
            (Label::ReadColumn, _) => spoken::column(&game.board(), number, names),
            (Label::ReadRow, _) => spoken::row(&game.board(), number, names),
            (_, Medium::Speech) => spoken::board(&game.board(), names),
            (_, Medium::Pictures) => format_board(game.board()),
        }
    }

    fn tell_help(&mut self) -> Result<()> {
        let mut lines = vec![if self.is_spoken() { spoken::HELP } else { plain::HELP }.to_owned()];
        if self.in_play().is_some() {
            lines.push(words::party::PLAIN_HELP.into());
        }
        if self.is_remote() {
            lines.push(words::remote::PLAIN_HELP.into());
        }
        let mut others = words_of([&self.offered(), AT_THE_GAME].concat());
        others.retain(|word| !lines.iter().any(|line| line.contains(word)));
        if !self.is_spoken() {
            others.extend(["last", "column and a number", "row and a number"]);
        }
        lines.push(format!("And: {}.", others.join(", ")));
        self.say_all(lines)
    }

    fn say_not_understood(&mut self) -> Result<()> {
        self.say_either(plain::not_understood(), spoken::NOT_UNDERSTOOD)
    }
}

//! What replaces the game or changes its terms, and the questions that come first.

use connect4::notation::{Dialect, Reading};
use connect4::rules::Game;

use super::paste::{self, Pasted};
use super::start::StartOptions;
use super::{Answer, App, Notice, Question, QuestionBox};
use crate::app::{Dialog, Effect, Export, RemoteRequest, Request};
use crate::model::{
    Act, Actor, GameId, LocalAct, Match, Offer, Origin, PartyAct, Proposal, Refusal,
};
use crate::remote::Link;

/// A change of terms on its way past the questions.
pub struct TermsChange {
    pub proposal: Proposal,
    /// Another copy is playing the match of its players.
    pub is_taken: bool,
    are_names_settled: bool,
    may_lose_score: bool,
    may_abandon_game: bool,
    /// What follows, if it is the change that a start makes.
    start: Option<StartOptions>,
}

impl TermsChange {
    pub fn new(proposal: Proposal) -> Self {
        Self {
            proposal,
            is_taken: false,
            are_names_settled: false,
            may_lose_score: false,
            may_abandon_game: false,
            start: None,
        }
    }

    /// Whoever names another board in the options means to play on it.
    pub fn at_start(proposal: Proposal, start: StartOptions, is_taken: bool) -> Self {
        Self { is_taken, may_abandon_game: true, start: Some(start), ..Self::new(proposal) }
    }
}

impl App {
    pub(super) fn ask_to_resign(&mut self) {
        if self.shared.state().round().is_over() {
            return self.out.tell(Refusal::GameOver);
        }
        let loser = self.shared.play.own_seat();
        self.ask(QuestionBox::demand_yes(Question::Resign(loser)));
    }

    pub(super) fn ask_to_change_party(&mut self, act: PartyAct) {
        let cost = self.shared.play.session().preview(Actor::Both, LocalAct::InParty(act.clone()));
        if cost.is_ok_and(|cost| cost.abandons_game || cost.lost_score.is_some()) {
            self.ask(QuestionBox::demand_yes(Question::CallOffMeeting(act)));
        } else {
            self.change_party(act);
        }
    }

    pub(super) fn ask_to_end_party(&mut self) {
        let party = self.shared.play.session().party().map(|in_play| in_play.party());
        if party.is_some_and(|party| !party.is_complete()) {
            self.ask(QuestionBox::demand_yes(Question::EndParty));
        } else {
            self.end_party();
        }
    }

    pub(super) fn ask_to_leave_remote(&mut self) {
        if let Some(synced) = self.shared.play.synced() {
            let question = Question::LeaveRemote(synced.side());
            self.dialogs.push(QuestionBox::demand_yes(question).into());
        }
    }

    pub(super) fn ask_to_find_someone_else(&mut self) {
        match self.shared.play.synced() {
            Some(synced) => {
                let question = Question::SomeoneElse(synced.side(), synced.their_name());
                self.ask(QuestionBox::demand_yes(question));
            }
            None => self.change_link(Link::start_afresh),
        }
    }

    /// A remote player is asked anyway, so only the next game needs a question there: the same key
    /// says no to theirs, and that may have lapsed a moment ago.
    pub(super) fn offer(&mut self, offer: Offer) {
        let play = &mut self.shared.play;
        match offer {
            Offer::NextGame if play.session().current().round().is_under_way() => {
                self.ask(self.confirm(Question::NextGame));
            }
            Offer::NewMatch if play.synced().is_none() => {
                self.ask(self.confirm(Question::NewMatch));
            }
            Offer::NextGame => self.begin_at_own_level(offer),
            Offer::TakeBack => play.take_back(&mut self.out),
            _ => _ = play.act(offer, &mut self.out),
        }
    }

    /// Other players' match is claimed anew after each question, since none is held while it is open.
    pub(super) fn change_terms(&mut self, change: TermsChange) {
        let session = self.shared.play.session();
        if session.party().is_none()
            && !session.current().is_between(&change.proposal.terms().players())
        {
            self.claim_match(change);
        } else {
            self.change_claimed_terms(change);
        }
    }

    /// Asks the next question that the change raises, or else makes it.
    pub(super) fn change_claimed_terms(&mut self, change: TermsChange) {
        let session = self.shared.play.session();
        let corrections = session.possible_corrections(&change.proposal);
        if !corrections.is_empty() && !change.are_names_settled {
            return self
                .ask(QuestionBox::confirm(Question::SamePeople(Box::new(change), corrections)));
        }

        if let Some(proposal) = self.at_own_level(&change.proposal) {
            return self.change_terms(TermsChange { proposal, ..change });
        }
        let act = LocalAct::ChangeTerms(Box::new(change.proposal.clone()));
        let cost = session.preview(Actor::Both, act.clone()).unwrap_or_default();
        if let Some(score) = cost.lost_score
            && !change.may_lose_score
        {
            return self.ask(QuestionBox::demand_yes(Question::EndMatch(Box::new(change), score)));
        }
        if cost.abandons_game && !change.may_abandon_game {
            return self.ask(self.confirm(Question::NewGame(Box::new(change))));
        }

        let before = self.shared.state().clone();
        if !self.shared.play.act(act, &mut self.out) {
            return;
        }
        match change.start {
            Some(options) => self.finish_start(options, cost.abandons_game),
            None => self.tell_new_terms(&before),
        }
        match (self.shared.state().terms().opponent, before.terms().opponent) {
            (Some(level), Some(old))
                if level != old && self.shared.local.preferences.auto_level =>
            {
                self.out.tell(Notice::NewLevel(level))
            }
            _ => self.tell_who_waits(&before),
        }
        if change.is_taken {
            self.out.tell_too(Notice::MatchIsTaken);
        }
    }

    fn tell_new_terms(&mut self, before: &Match) {
        let state = self.shared.state();
        let round = state.round();
        if round.id != before.round().id && round.is_under_way() {
            let next_move = round.move_count() + 1;
            self.out.tell(Notice::ResumedGame { next_move, ignores_first_option: false });
        } else if let Some(target) = state.terms().target()
            && state.terms().best_of != before.terms().best_of
        {
            self.out.tell(Notice::NewTarget(target));
        }
    }

    /// Those who have left the board should know that nothing of theirs is gone.
    fn tell_who_waits(&mut self, before: &Match) {
        if self.shared.play.session().party().is_some() {
            return;
        }
        let (players, state) = (before.players(), self.shared.state());
        if state.key().id == before.key().id
            && state.earlier().games() > 0
            && !state.is_between(&players)
        {
            return self.out.tell_too(Notice::EarlierGamesStay(players));
        }
        let mut waiting = self.shared.play.session().waiting().iter();
        let Some(theirs) = waiting.find(|waiting| waiting.is_between(&players)) else { return };
        if theirs.round().is_under_way() {
            self.out.tell_too(Notice::GameWaits(players));
        } else if theirs.tally().games() > 0 {
            self.out.tell_too(Notice::ScoreWaits(players));
        }
    }

    pub(super) fn paste(&mut self, text: String, dialect: Dialect) {
        match paste::read(&text, dialect, self.shared.state()) {
            Pasted::Game(reading) => match crate::formats::pgn::unnamed(&reading) {
                Ok(record) if !reading.tags.is_empty() && record.ending.is_some() => {
                    self.review_foreign_game(record)
                }
                Ok(_) => self.load_pasted(reading),
                Err(why) => self.out.tell(Notice::PasteRefused(why.to_string())),
            },
            Pasted::Doubt(question) => self.ask(question),
            Pasted::Refused(notice) => self.out.tell(notice),
        }
    }

    fn load_pasted(&mut self, Reading { game, known_from, notes, .. }: Reading) {
        let origin = Origin::of_reading(known_from);
        if self.shared.play.synced().is_some() {
            self.offer(Offer::Position(game, origin));
        } else {
            self.load(game, origin);
        }
        for note in notes {
            self.out.tell_too(Notice::ReadingNote(note));
        }
    }

    fn load(&mut self, game: Game, origin: Origin) {
        let state = self.shared.state();
        let notice = match state.move_leading_to(&game, origin) {
            Some(step) => Notice::PastedMove(state.game().turn(), step),
            None => Notice::PastedGame { game: game.clone(), made_up: origin.made_up() },
        };
        if self.shared.play.act(Offer::Position(game, origin), &mut self.out) {
            self.out.tell(notice);
        }
    }

    /// With own keys, Enter is Yellow's drop, so it must agree to nothing. Nor may it where a
    /// remote player's move can make it look like one's turn to drop.
    fn confirm(&self, question: Question) -> QuestionBox {
        if self.shared.state().terms().has_own_keys() || self.shared.play.synced().is_some() {
            QuestionBox::demand_yes(question)
        } else {
            QuestionBox::confirm(question)
        }
    }

    fn ask(&mut self, mut question: QuestionBox) {
        question.asked_in = Some(self.game_in_question());
        self.dialogs.push(question.into());
    }

    fn game_in_question(&self) -> (GameId, bool) {
        let round = self.shared.state().round();
        (round.id, round.is_over())
    }

    /// The computer may end the game under a question, whose answer would then mean something else.
    pub(super) fn renew_outdated_question(&mut self) {
        let Some(Dialog::Question(open)) = self.dialogs.last() else { return };
        let has_lapsed = open.asked_in.is_some_and(|game| game != self.game_in_question());
        let is_friend_back =
            matches!(open.question, Question::SomeoneElse(..)) && self.shared.play.wait().is_none();
        if !has_lapsed && !is_friend_back {
            return;
        }
        match self.close_question() {
            Some(Question::NewMatch) => self.offer(Offer::NewMatch),
            Some(
                Question::SamePeople(change, _)
                | Question::EndMatch(change, _)
                | Question::NewGame(change),
            ) => {
                self.change_terms(*change);
            }
            Some(Question::CallOffMeeting(act)) => self.ask_to_change_party(act),
            Some(Question::EndParty) => self.ask_to_end_party(),
            Some(Question::Paste(_, text, _)) => self.serve(Request::Paste(text)),
            _ => {}
        }
    }

    fn close_question(&mut self) -> Option<Question> {
        match self.dialogs.pop_if(|dialog| matches!(dialog, Dialog::Question(_)))? {
            Dialog::Question(open) => Some(open.question),
            _ => None,
        }
    }

    pub(super) fn take_answer(&mut self, answer: Answer) {
        let Some(question) = self.close_question() else { return };
        let (play, out) = (&mut self.shared.play, &mut self.out);
        let is_yes = answer == Answer::Yes;
        match question {
            _ if answer == Answer::Cancel => {}
            Question::SamePeople(mut change, _) => {
                if is_yes {
                    change.proposal = change.proposal.correcting_names();
                }
                change.are_names_settled = true;
                self.change_terms(*change);
            }
            Question::EndMatch(mut change, _) => {
                if is_yes {
                    change.may_lose_score = true;
                } else {
                    change.proposal = play.session().keep_length(&change.proposal);
                }
                self.change_terms(*change);
            }
            Question::Paste(_, text, ways) => {
                if let Some(&(_, dialect)) = ways.iter().find(|(way, _)| *way == answer) {
                    self.paste(text, dialect);
                }
            }
            _ if !is_yes => {}
            Question::Resign(_) => _ = play.act(Act::Resign, out),
            Question::NextGame => self.begin_at_own_level(Offer::NextGame),
            Question::NewMatch => {
                // A refusal, or another level, takes its place.
                out.tell(Notice::NewMatch);
                self.begin_at_own_level(Offer::NewMatch);
            }
            Question::NewGame(change) => {
                self.change_terms(TermsChange { may_abandon_game: true, ..*change })
            }
            Question::CallOffMeeting(act) => self.change_party(act),
            Question::EndParty => self.end_party(),
            Question::LeaveRemote(_) => out.request(RemoteRequest::Leave.into()),
            Question::SomeoneElse(..) => self.change_link(Link::start_afresh),
            Question::Merge { from, to } => self.rename(from, to),
            Question::Overwrite(export) => {
                out.effect(Effect::Export(Export { overwrite: true, ..*export }))
            }
            Question::ReplacePattern { name } => self.pages.checkerboard.keep(name, out),
        }
    }
}

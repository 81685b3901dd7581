//! What a page, or the plain game, may ask the app for.

use connect4::rules::{Move, Rules};

use super::asking::TermsChange;
use super::browser::Browser;
use super::{Answer, App, DiskRequest, HelpKind, RemoteRequest, SuspendedBrowser, Tab};
use crate::model::party::PartyFormat;
use crate::model::{
    Act, Actor, Choice, Lesson, Name, Notes, Offer, PackedRecord, PartyAct, Player, Preferences,
    Proposal, Record, Terms,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    // At the board.
    Move(Move),
    /// The aim is now at this column.
    Aim(usize),
    ShowHelp(HelpKind),
    /// For terms that keep them on.
    OfferOutcomes,
    HideHelp,
    TogglePause,
    /// Before the review of the game at the board is shown.
    Review,

    // The players are asked first, where there is something to lose.
    Resign,
    Offer(Offer),
    ChangeTerms(Box<Proposal>),
    ClassicBoard,
    Paste(String),
    StartParty(PartyFormat, Vec<Player>, Box<Terms>),
    Party(PartyAct),
    EndParty,
    /// To the question that is open.
    Answer(Answer),

    Remote(RemoteRequest),

    SetPreferences(Preferences),
    Rename {
        from: Name,
        to: Name,
    },
    LoadRecords,
    Annotate(Box<PackedRecord>, Notes), // Where to go.
    ShowGame,
    /// To the board, and to the next game if the one there is over.
    PlayNext,
    /// At the list of lessons, or else at the puzzles.
    ShowPractice {
        lessons: bool,
    },
    /// For whoever is named, from the story of a game.
    ShowLesson(Lesson, Option<Name>),
    /// To the standings, if they have led here, and else to this tab.
    BackTo(Tab),
    ShowReview(Box<Record>),
    OpenBrowser,
    ShowProfile(Player),
    CloseBrowser,
}

impl App {
    pub(super) fn serve(&mut self, request: Request) {
        let play = &mut self.shared.play;
        let out = &mut self.out;
        match request {
            Request::Move(step) => play.take_move(step, out),
            Request::Aim(column) => play.take_aim(column),
            Request::ShowHelp(kind) => play.show_help(kind, out),
            Request::OfferOutcomes => play.offer_outcomes(out),
            Request::HideHelp => play.hide_help(),
            Request::TogglePause => play.toggle_pause(out),
            Request::Review => {
                if play.act(Act::Review, out) {
                    self.pages.review.reveal();
                }
            }

            Request::Resign => self.ask_to_resign(),
            Request::Offer(offer) => self.offer(offer),
            Request::ChangeTerms(proposal) if play.synced().is_some() => {
                self.offer_terms(&proposal)
            }
            Request::ChangeTerms(proposal) => self.change_terms(TermsChange::new(*proposal)),
            Request::ClassicBoard => {
                let choices = [Choice::Board(Rules::CLASSIC)];
                if let Ok(proposal) = play.session().amend(&play.session().proposal(), &choices) {
                    out.request(Request::ChangeTerms(Box::new(proposal)));
                }
            }
            Request::Paste(text) => {
                self.paste(text, self.dialect.rules(self.shared.state().terms().rules))
            }
            Request::StartParty(format, players, terms) => {
                self.start_party(format, players, *terms)
            }
            Request::Party(act) => self.ask_to_change_party(act),
            Request::EndParty => self.ask_to_end_party(),
            Request::Answer(answer) => self.take_answer(answer),

            Request::Remote(request) => self.serve_remote(request),

            Request::SetPreferences(preferences) => self.shared.local.preferences = preferences,
            Request::Rename { from, to } => self.rename(from, to),
            Request::Annotate(record, notes) => self.annotate(&record, notes),
            Request::ShowProfile(player) => {
                self.serve(Request::OpenBrowser);
                if let Some(browser) = &mut self.pages.browser {
                    browser.choose_player(Some(player), &self.shared);
                }
            }
            Request::LoadRecords => self.load_records(),

            Request::ShowGame => self.show_tab(Tab::Game),
            Request::PlayNext => {
                if play.session().current().round().is_over()
                    && play.session().preview(Actor::Both, Offer::NextGame).is_ok()
                {
                    out.request(Request::Offer(Offer::NextGame));
                }
                self.show_tab(Tab::Game);
            }
            Request::ShowPractice { lessons } => {
                self.show_tab(Tab::Puzzles);
                self.pages.puzzles.turn_to(lessons);
            }
            Request::ShowLesson(lesson, learner) => {
                self.go_on_to(Tab::Puzzles);
                self.pages.puzzles.open_from_review(lesson, learner);
            }
            Request::BackTo(tab) => {
                match self.pages.suspended_browser.take_if(|it| it.led_to == self.pages.tab) {
                    Some(SuspendedBrowser { mut browser, over, .. }) => {
                        self.show_tab(over);
                        browser.list_games(&self.shared);
                        self.pages.browser = Some(browser);
                    }
                    None => self.go_on_to(tab),
                }
            }
            Request::ShowReview(record) => {
                self.go_on_to(Tab::Review);
                self.pages.review.open(*record, self.shared.state());
            }
            Request::OpenBrowser => {
                // Another copy may have played since.
                self.are_records_current = false;
                self.load_records();
                self.pages.browser = Some(Browser::open(&self.shared));
            }
            Request::CloseBrowser => self.pages.browser = None,
        }
    }

    fn go_on_to(&mut self, tab: Tab) {
        let over = self.pages.tab;
        let open = self.pages.browser.take().map(|browser| SuspendedBrowser {
            browser,
            over,
            led_to: tab,
        });
        let left = open.or(self.pages.suspended_browser.take());
        self.show_tab(tab);
        if tab != Tab::Game {
            self.pages.suspended_browser = left;
        }
    }

    pub(super) fn load_records(&mut self) {
        self.out.disk(DiskRequest::LoadWaiting);
        if !self.are_records_current {
            self.are_records_current = true;
            // A long history is too large to hold twice.
            self.shared.records = None;
            if let Some(browser) = &mut self.pages.browser {
                browser.list_games(&self.shared);
            }
            self.out.disk(DiskRequest::LoadHistory);
        }
    }
}

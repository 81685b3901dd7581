use connect4::notation::Dialect;
use connect4::rules::Disc;

use crate::app::asking::TermsChange;
use crate::app::cycle::turned;
use crate::app::{Export, Gesture, PasteDoubt, Shared, Target};
use crate::keymap::{CommandName, Label, Table};
use crate::model::remote::Side;
use crate::model::{GameId, Name, PartyAct, Tally};

/// Each has all that its answer needs.
pub enum Question {
    NewMatch,
    /// During a game.
    NextGame,
    /// New terms do not fit the game under way.
    NewGame(Box<TermsChange>),
    /// A new length does not fit this score.
    EndMatch(Box<TermsChange>, Tally),
    /// With each old name and the new one.
    SamePeople(Box<TermsChange>, Vec<(Name, Name)>),
    Resign(Disc),
    CallOffMeeting(PartyAct),
    EndParty,
    LeaveRemote(Side),
    /// This side would stop waiting for the player with this name.
    SomeoneElse(Side, Name),
    /// With the text, and how each answer would have it read.
    Paste(PasteDoubt, String, Vec<(Answer, Dialect)>),
    Merge {
        from: Name,
        to: Name,
    },
    Overwrite(Box<Export>),
    ReplacePattern {
        name: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Yes,
    No,
    Symbol(char),
    Cancel,
}

/// `chosen` is a place in `answers`.
pub struct QuestionBox {
    pub question: Question,
    pub answers: Vec<Answer>,
    pub chosen: usize,
    /// No key that aims or drops can lead to a yes.
    needs_yes_key: bool,
    /// For a question about the match: the game that it was asked in, and whether that was over.
    pub(in crate::app) asked_in: Option<(GameId, bool)>,
}

#[derive(Clone, Copy)]
pub(super) enum Command {
    Give(Answer),
    Choose(isize),
}

impl QuestionBox {
    /// Enter says yes.
    pub(in crate::app) fn confirm(question: Question) -> Self {
        Self::choose(question, vec![Answer::Yes, Answer::No])
    }

    /// For what cannot be taken back, so Enter says no.
    pub(in crate::app) fn confirm_loss(question: Question) -> Self {
        Self { chosen: 1, ..Self::confirm(question) }
    }

    /// For what a stray key of the game must never bring about.
    pub(in crate::app) fn demand_yes(question: Question) -> Self {
        Self { needs_yes_key: true, ..Self::confirm_loss(question) }
    }

    pub(in crate::app) fn choose(question: Question, answers: Vec<Answer>) -> Self {
        Self { question, answers, chosen: 0, needs_yes_key: false, asked_in: None }
    }

    pub(super) fn keys(&self) -> Table<Command> {
        use Command::*;

        let chosen = self.answers[self.chosen];
        let onwards =
            [(CommandName::NextField, Choose(1)), (CommandName::PreviousField, Choose(-1))];
        let mut keys = Table::new();
        if self.answers.contains(&Answer::Yes) {
            keys.bar(Label::Yes, [Give(Answer::Yes)]);
            keys.bar(Label::No, [Give(Answer::No)]);
            if !self.needs_yes_key {
                keys.unlisted([(CommandName::Back, Choose(-1)), (CommandName::Forward, Choose(1))]);
                keys.unlisted(onwards);
            }
            keys.bar(
                if chosen == Answer::Yes { Label::DefaultYes } else { Label::DefaultNo },
                [Give(chosen)],
            );
            // To these, a no changes something too.
            let needs_way_back =
                matches!(self.question, Question::SamePeople(..) | Question::EndMatch(..));
            keys.add(Label::Cancel, [Give(Answer::Cancel)], needs_way_back);
        } else {
            keys.bar(Label::ChooseAnswer, [Choose(-1), Choose(1)]);
            keys.unlisted(onwards);
            keys.bar(Label::Accept, [Give(chosen)]);
            keys.bar(Label::Cancel, [Give(Answer::Cancel)]);
        }
        keys
    }

    pub(super) fn handle(&mut self, gesture: &Gesture, shared: &Shared) -> Option<Answer> {
        let command = match *gesture {
            Gesture::Select(Target::Item(index)) => {
                self.answers.get(index).copied().map(Command::Give)
            }
            _ => shared.command(self.keys(), gesture),
        };
        match command? {
            // A key that was held before the question opened must not answer it.
            Command::Give(_) if gesture.is_repeat() => {}
            Command::Give(answer) => return Some(answer),
            Command::Choose(by) => self.chosen = turned(self.chosen, by, self.answers.len()),
        }
        None
    }
}

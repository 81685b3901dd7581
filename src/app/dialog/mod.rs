//! The dialogs, in one stack over whichever page is in front. The top one has the keys.

mod field;
mod form;
mod guest_list;
mod help;
mod list_keys;
mod lobby;
mod question;
mod rows;

pub use field::{Choices, Draft, Field, FieldError, FieldPurpose, invalid};
pub use form::{Form, OpponentKind};
pub use guest_list::{GuestList, GuestRow};
pub use help::HelpBox;
pub use lobby::{Lobby, ways_out};
pub use question::{Answer, Question, QuestionBox};
pub use rows::{FormSection, Row};

use super::tabs::checkerboard::{StepKind, menu_keys};
use super::{App, Front, Gesture, Shared};
use crate::keymap::{CommandName, Label, Line, Screen, ScreenKind, Table};
use crate::model::party::Party;
use field::Typing;

pub enum Dialog {
    Help(HelpBox),
    Question(QuestionBox),
    Field(Field),
    SetUp(Box<Form>),
    Guests(GuestList),
    /// Of a party that has just been ended.
    Winners(Party),
    /// It is open for as long as the two players have not met, and shows only over the Game tab.
    Lobby(Lobby),
    /// The steps that can be added to a pattern, with the chosen one.
    Steps(StepKind),
}

impl Dialog {
    pub(super) fn screens() -> Vec<Screen> {
        let field = Field::new(FieldPurpose::File, "").with_choices(Choices::Symbols(&[""]), None);
        let mut screens = Vec::new();
        for mut names in
            [help::keys().names(), QuestionBox::confirm(Question::NewMatch).keys().names()]
        {
            names.push(CommandName::Quit);
            screens.push(Screen { names, kind: ScreenKind::Dialog });
        }
        for names in [field.keys().names(), list_keys::keys(Label::Done, Label::Cancel).names()] {
            screens.push(Screen { names, kind: ScreenKind::Typing });
        }
        screens
    }

    pub(super) fn legend(&self, shared: &Shared) -> Vec<Line> {
        match self {
            Self::Help(_) => help::keys().lines,
            Self::Question(question) => question.keys().lines,
            Self::Field(field) | Self::Lobby(Lobby { field: Some(field), .. }) => {
                field.keys().lines
            }
            Self::SetUp(form) if form.has_second_name_to_come() => {
                list_keys::keys(Label::NextName, Label::Cancel).lines
            }
            Self::SetUp(_) => list_keys::keys(Label::Done, Label::Cancel).lines,
            Self::Guests(list) => list.legend(shared),
            Self::Winners(_) => winners_keys().lines,
            Self::Lobby(lobby) => lobby.keys().lines,
            Self::Steps(chosen) => menu_keys(*chosen).lines,
        }
    }

    /// Whether every character is text, so that not even the key to quit gets past it.
    pub(super) fn is_typing(&self) -> bool {
        match self {
            Self::Field(_) => true,
            Self::SetUp(form) => form.takes_text(),
            Self::Guests(list) => list.row == GuestRow::Add,
            Self::Lobby(lobby) => lobby.field.is_some(),
            Self::Help(_) | Self::Question(_) | Self::Winners(_) | Self::Steps(_) => false,
        }
    }
}

impl From<QuestionBox> for Dialog {
    fn from(question: QuestionBox) -> Self {
        Self::Question(question)
    }
}

impl From<Field> for Dialog {
    fn from(field: Field) -> Self {
        Self::Field(field)
    }
}

fn winners_keys() -> Table<()> {
    let mut keys = Table::new();
    keys.unlisted([(CommandName::Cancel, ())]);
    keys.bar(Label::Dismiss, [()]);
    keys
}

impl App {
    /// The top one.
    pub fn dialog(&self) -> Option<&Dialog> {
        match self.dialogs.last()? {
            Dialog::Lobby(_) if !matches!(self.front(), Front::Game(_)) => None,
            dialog => Some(dialog),
        }
    }

    pub(super) fn handle_in_dialog(&mut self, gesture: &Gesture) {
        let Some(mut dialog) = self.dialogs.pop() else { return };
        let (shared, out) = (&self.shared, &mut self.out);
        let stays_open = match &mut dialog {
            Dialog::Help(help) => help.handle(gesture, shared),
            Dialog::Question(question) => {
                let answer = question.handle(gesture, shared);
                self.dialogs.push(dialog);
                if let Some(answer) = answer {
                    self.take_answer(answer);
                }
                return;
            }
            Dialog::Field(field) => match field.handle(gesture, shared) {
                Typing::GoesOn => true,
                Typing::Cancelled => false,
                Typing::Done => {
                    let taken = self.take_text(field);
                    field.refuse_if(taken)
                }
            },
            Dialog::SetUp(form) => form.handle(gesture, shared, out),
            Dialog::Guests(list) => list.handle(gesture, shared, out),
            Dialog::Winners(_) => {
                shared.command(winners_keys(), gesture).is_none() || gesture.is_repeat()
            }
            Dialog::Lobby(lobby) => {
                lobby.handle(gesture, shared, out);
                true
            }
            Dialog::Steps(chosen) => {
                self.pages.checkerboard.pick_step(chosen, gesture, shared, out)
            }
        };
        if stays_open {
            self.dialogs.push(dialog);
        }
    }

    fn take_text(&mut self, field: &Field) -> Result<(), FieldError> {
        match &field.purpose {
            FieldPurpose::NewName(from) => {
                super::browser::take_new_name(from, &field.draft.text, &self.shared, &mut self.out)
            }
            FieldPurpose::GameFile(record) => super::sharing::save(record, field, &mut self.out),
            FieldPurpose::GameTitle(record) => self.give_title(record, field.draft.text.trim()),
            _ => self.pages.checkerboard.take_text(field, &mut self.out),
        }
    }

    /// Closes what no longer fits the state, and opens the lobby.
    pub(super) fn settle_dialogs(&mut self) {
        let play = &self.shared.play;
        self.dialogs.retain(|dialog| match dialog {
            // Its terms would undo whatever the two have agreed on since.
            Dialog::SetUp(form) => !play.is_in_lobby() && !form.is_outdated(&self.shared),
            Dialog::Lobby(_) => play.is_in_lobby(),
            _ => true,
        });
        if play.is_in_lobby() && !matches!(self.dialogs.first(), Some(Dialog::Lobby(_))) {
            self.dialogs.insert(0, Dialog::Lobby(Lobby::default()));
        }
        if let Some(Dialog::Lobby(lobby)) = self.dialogs.first_mut() {
            lobby.follow(&self.shared);
        }
        self.renew_outdated_question();
    }
}

//! The question and the text field, which any page can open. `ui::words` has their sentences.

mod field;
mod question;

pub use field::{Choices, Draft, Field, FieldError, FieldTitle};
pub use question::{Answer, Question, QuestionBox};

use super::page::Capture;
use super::{Gesture, Shared};
use crate::keymap::{CommandName, Line, Screen};

#[derive(Clone, Debug, PartialEq)]
pub enum Prompt {
    Question(QuestionBox),
    Field(Field),
}

/// What a gesture has done to a prompt.
pub enum Response {
    StillOpen,
    Cancelled,
    Answer(Answer),
    /// The text, and the choice that was marked.
    Text(String, Option<usize>),
}

impl Prompt {
    pub(super) fn screens() -> Vec<Screen> {
        let mut question = QuestionBox::confirm(Question::NewMatch).keys().names();
        question.push(CommandName::Quit);
        let field = Field::new(FieldTitle::Symbol, "").with_choices(Choices::Symbols(&[""]), None);
        vec![
            Screen { names: question, is_typing: false },
            Screen { names: field.keys().names(), is_typing: true },
        ]
    }

    pub(in crate::app) fn capture(&self) -> Capture {
        match self {
            Self::Question(_) => Capture::Dialog,
            Self::Field(_) => Capture::Typing,
        }
    }

    pub(super) fn legend(&self) -> Vec<Line> {
        match self {
            Self::Question(question) => question.keys().lines,
            Self::Field(field) => field.keys().lines,
        }
    }

    pub(super) fn handle(&mut self, gesture: &Gesture, shared: &Shared) -> Response {
        match self {
            Self::Question(question) => question.handle(gesture, shared),
            Self::Field(field) => field.handle(gesture, shared),
        }
    }

    /// Keeps a field open, with the reason why its text will not do.
    pub(super) fn refuse(&mut self, error: FieldError) {
        if let Self::Field(field) = self {
            field.error = Some(error);
            field.draft.is_selected = true;
        }
    }
}

impl From<QuestionBox> for Prompt {
    fn from(question: QuestionBox) -> Self {
        Self::Question(question)
    }
}

impl From<Field> for Prompt {
    fn from(field: Field) -> Self {
        Self::Field(field)
    }
}

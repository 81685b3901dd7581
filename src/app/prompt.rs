//! The question and the text field, which any page can open.

use unicode_segmentation::UnicodeSegmentation;

use super::{Capture, Gesture, Shared, Target, turned};
use crate::keymap::{CommandName, Key, Line, Screen, Table};
use crate::support::display::sentence;
use crate::support::text;

const MAX_TEXT_BYTES: usize = 1024;

#[derive(Clone, Debug, PartialEq)]
pub enum Prompt {
    Question(Question),
    Field(Field),
}

/// What a gesture has done to a prompt.
pub enum Response {
    StillOpen,
    Cancelled,
    /// An answer other than the last, which is the way out.
    Answer(usize),
    /// The text, and the choice that was marked.
    Text(String, Option<usize>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub title: String,
    pub text: String,
    pub answers: Vec<String>,
    pub chosen: usize,
}

/// A line of text that is being typed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    pub text: String,
    /// The text is still the suggestion, which typing replaces.
    pub is_selected: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub title: String,
    pub draft: Draft,
    pub error: Option<String>,
    pub choices: Choices,
    pub chosen: Option<usize>,
}

/// What can be picked under a field.
#[derive(Clone, Debug, PartialEq)]
pub enum Choices {
    None,
    /// Each replaces the text. They stand in rows of [`Choices::GRID`].
    Symbols(&'static [&'static str]),
    /// A label, and the extension that it gives the text.
    Formats(Vec<(&'static str, &'static str)>),
}

impl Choices {
    pub const GRID: usize = 8;

    fn len(&self) -> usize {
        match self {
            Self::None => 0,
            Self::Symbols(symbols) => symbols.len(),
            Self::Formats(formats) => formats.len(),
        }
    }
}

#[derive(Clone, Copy)]
enum Command {
    Accept,
    Cancel,
    Yes,
    Sideways(isize),
    Upright(isize),
    Next(isize),
    Erase { all: bool },
}

impl Draft {
    pub fn suggesting(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_selected: true }
    }

    /// `None` unless the gesture types or pastes.
    pub fn take(&mut self, gesture: &Gesture) -> Option<Result<(), String>> {
        let new = match gesture {
            Gesture::Key(Key::Char(typed)) | Gesture::Repeat(Key::Char(typed)) => typed.to_string(),
            Gesture::Paste(pasted) => pasted.trim().into(),
            _ => return None,
        };
        let kept = if self.is_selected { 0 } else { self.text.len() };
        Some(if new.chars().any(text::is_control) {
            Err("That holds a line break or a control character.".into())
        } else if kept + new.len() > MAX_TEXT_BYTES {
            Err(format!("That is over the limit of {MAX_TEXT_BYTES} bytes."))
        } else {
            self.text.replace_range(kept.., &new);
            self.is_selected = false;
            Ok(())
        })
    }

    pub fn erase(&mut self, all: bool) {
        let last = self.text.grapheme_indices(true).next_back().map_or(0, |(start, _)| start);
        self.text.truncate(if all || self.is_selected { 0 } else { last });
        self.is_selected = false;
    }
}

impl Prompt {
    /// Enter says yes.
    pub fn confirm(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self::ask(title, text, ["Yes".into(), "No".into()], 0)
    }

    /// For what cannot be taken back, so Enter says no.
    pub fn confirm_loss(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self::ask(title, text, ["Yes".into(), "No".into()], 1)
    }

    pub fn ask(
        title: impl Into<String>,
        text: impl Into<String>,
        answers: impl Into<Vec<String>>,
        chosen: usize,
    ) -> Self {
        Self::Question(Question {
            title: title.into(),
            text: text.into(),
            answers: answers.into(),
            chosen,
        })
    }

    pub fn field(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self::field_with(title, text, Choices::None, None)
    }

    pub fn field_with(
        title: impl Into<String>,
        text: impl Into<String>,
        choices: Choices,
        chosen: Option<usize>,
    ) -> Self {
        Self::Field(Field {
            title: title.into(),
            draft: Draft::suggesting(text),
            error: None,
            choices,
            chosen,
        })
    }

    /// Keeps a field open, with the reason why its text will not do.
    pub fn refuse(&mut self, error: impl std::fmt::Display) {
        if let Self::Field(field) = self {
            (field.error, field.draft.is_selected) = (Some(sentence(error)), true);
        }
    }

    pub fn capture(&self) -> Capture {
        match self {
            Self::Question(_) => Capture::Dialog,
            Self::Field(_) => Capture::Typing,
        }
    }

    pub fn legend(&self) -> Vec<Line> {
        self.keys().lines
    }

    pub fn screens() -> Vec<Screen> {
        let field = Self::field_with("", "", Choices::Symbols(&[""]), None);
        let screen = |prompt: Self| Screen {
            names: prompt.keys().names(),
            is_typing: prompt.capture() == Capture::Typing,
        };
        let mut question = screen(Self::confirm("", ""));
        question.names.push(CommandName::Quit);
        vec![question, screen(field)]
    }

    fn keys(&self) -> Table<Command> {
        use Command::*;

        let sideways = [(CommandName::Back, Sideways(-1)), (CommandName::Forward, Sideways(1))];
        let next = [(CommandName::NextField, Next(1)), (CommandName::PreviousField, Next(-1))];
        match self {
            Self::Question(question) if question.answers.len() == 2 => Table::new()
                .bar([(CommandName::Yes, Yes)], "yes", "")
                .bar([(CommandName::No, Cancel)], "no", "")
                .key(sideways.into_iter().chain(next).chain([(CommandName::Cancel, Cancel)]), "")
                .bar([(CommandName::Accept, Accept)], ["yes", "no"][question.chosen], ""),
            Self::Question(_) => Table::new()
                .bar(sideways, "choose", "")
                .key(next, "")
                .bar([(CommandName::Accept, Accept)], "ok", "")
                .bar([(CommandName::Cancel, Cancel)], "cancel", ""),
            Self::Field(field) => Table::new()
                .when(field.choices != Choices::None, |table| {
                    table
                        .bar(
                            [(CommandName::Up, Upright(-1)), (CommandName::Down, Upright(1))],
                            "pick",
                            "",
                        )
                        .key(next, "")
                })
                .key(sideways, "")
                .key(
                    [
                        (CommandName::Erase, Erase { all: false }),
                        (CommandName::EraseAll, Erase { all: true }),
                    ],
                    "",
                )
                .bar([(CommandName::Accept, Accept)], "ok", "")
                .bar([(CommandName::Cancel, Cancel)], "cancel", ""),
        }
    }

    pub fn handle(&mut self, gesture: &Gesture, shared: &Shared) -> Response {
        // A key that was held before the prompt opened must not answer it.
        let is_held = matches!(gesture, Gesture::Repeat(_));
        let command = shared.command(self.keys(), gesture);
        let command = command
            .filter(|command| !is_held || !matches!(command, Command::Accept | Command::Yes));
        match self {
            Self::Question(question) => question.handle(command, gesture),
            Self::Field(field) => field.handle(command, gesture),
        }
    }
}

impl Question {
    fn handle(&mut self, command: Option<Command>, gesture: &Gesture) -> Response {
        let count = self.answers.len();
        let answer =
            |index| if index + 1 < count { Response::Answer(index) } else { Response::Cancelled };
        match (command, gesture) {
            (_, &Gesture::Click(Target::Item(index))) => return answer(index),
            (Some(Command::Accept), _) => return answer(self.chosen),
            (Some(Command::Yes), _) => return answer(0),
            (Some(Command::Cancel), _) => return Response::Cancelled,
            (Some(Command::Sideways(by) | Command::Upright(by) | Command::Next(by)), _) => {
                self.chosen = turned(self.chosen, by, count);
            }
            (Some(Command::Erase { .. }) | None, _) => {}
        }
        Response::StillOpen
    }
}

impl Field {
    fn handle(&mut self, command: Option<Command>, gesture: &Gesture) -> Response {
        let is_grid = matches!(self.choices, Choices::Symbols(_));
        if let Some(typed) = self.draft.take(gesture) {
            self.error = typed.err();
            self.chosen = self.chosen.filter(|_| !is_grid);
            return Response::StillOpen;
        }
        let count = self.choices.len().max(1);
        let after = |by: isize| self.chosen.map_or(0, |chosen| turned(chosen, by, count));
        match (command, gesture) {
            (_, &Gesture::Click(Target::Item(index))) => self.pick(index),
            (Some(Command::Accept | Command::Yes), _) => {
                return Response::Text(self.draft.text.clone(), self.chosen);
            }
            (Some(Command::Cancel), _) => return Response::Cancelled,
            (Some(Command::Erase { all }), _) => {
                self.draft.erase(all);
                self.error = None;
            }
            (Some(Command::Upright(by)), _) if is_grid => {
                self.pick(after(by * Choices::GRID as isize))
            }
            (Some(Command::Sideways(by)), _) if is_grid && self.chosen.is_some() => {
                self.pick(after(by))
            }
            (Some(Command::Upright(by) | Command::Next(by)), _) => self.pick(after(by)),
            (Some(Command::Sideways(_)), _) => self.draft.is_selected = false,
            (None, _) => {}
        }
        Response::StillOpen
    }

    fn pick(&mut self, index: usize) {
        match &self.choices {
            Choices::Symbols(symbols) if index < symbols.len() => {
                self.draft = Draft::suggesting(symbols[index])
            }
            Choices::Formats(formats) if index < formats.len() => {
                let path = std::path::Path::new(&self.draft.text).with_extension(formats[index].1);
                self.draft.text = path.to_string_lossy().into();
            }
            _ => return,
        }
        (self.chosen, self.error) = (Some(index), None);
    }
}

//! What can open on top of a tab: the help, a question, a text field, the choice of opponent.

use connect4::rules::Disc;
use unicode_segmentation::UnicodeSegmentation;

use super::{App, Command, Context, Effect, Export, cycle, sentence};
use crate::level::Level;
use crate::support::text;

const MAX_FIELD_BYTES: usize = 1024;

/// The choices of opponent. `None` is a second person.
pub const OPPONENTS: [Option<Level>; 5] =
    [None, Some(Level::Easy), Some(Level::Medium), Some(Level::Hard), Some(Level::Perfect)];

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Help { scroll: usize },
    Question(Question),
    Field(Field),
    Opponent { level: Option<Level>, plays: Disc },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    NextGame,
    NewMatch,
    Overwrite(Export),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    purpose: Purpose,
    pub text: String,
    /// The text is still the suggestion, which typing replaces.
    pub is_selected: bool,
    pub error: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Purpose {
    Name(Disc),
    Symbol,
    Size,
    Diagonal,
    OverlaySymbol,
    OverlaySize(String),
    File,
}

impl Dialog {
    pub fn context(&self) -> Context {
        match self {
            Self::Help { .. } => Context::Help,
            Self::Question(_) => Context::Question,
            Self::Field(_) => Context::Field,
            Self::Opponent { .. } => Context::Opponent,
        }
    }
}

impl Question {
    /// The question, and what a yes would do.
    pub fn words(&self) -> (&'static str, String) {
        match self {
            Self::NextGame => {
                ("Start the next game?", "This one goes into the history, unfinished.".into())
            }
            Self::NewMatch => {
                ("Start a new match?", "The score goes back to 0. The history is kept.".into())
            }
            Self::Overwrite(export) => {
                ("Overwrite the file?", format!("{} already exists.", export.path))
            }
        }
    }
}

impl Field {
    pub fn title(&self) -> String {
        match &self.purpose {
            Purpose::Name(player) => format!("{player}'s name"),
            Purpose::Symbol => "Symbol".into(),
            Purpose::Size => "Size".into(),
            Purpose::Diagonal => "Symbol of the diagonal".into(),
            Purpose::OverlaySymbol => "Symbol of the overlay".into(),
            Purpose::OverlaySize(_) => "Size of the overlay".into(),
            Purpose::File => "Save to the file".into(),
        }
    }

    fn erase(&mut self, all: bool) {
        let last = self.text.grapheme_indices(true).next_back().map_or(0, |(start, _)| start);
        self.text.truncate(if all || self.is_selected { 0 } else { last });
        (self.is_selected, self.error) = (false, None);
    }
}

impl App {
    pub(super) fn ask(&mut self, question: Question) {
        self.dialog = Some(Dialog::Question(question));
    }

    pub(super) fn open_field(&mut self, purpose: Purpose, text: String) {
        self.dialog = Some(Dialog::Field(Field { purpose, text, is_selected: true, error: None }));
    }

    pub(super) fn type_text(&mut self, text: &str) {
        let Some(Dialog::Field(field)) = &mut self.dialog else { return };
        let kept = if field.is_selected { 0 } else { field.text.len() };
        if text.chars().any(text::is_control) {
            field.error = Some("That holds a line break or a control character.".into());
        } else if kept + text.len() > MAX_FIELD_BYTES {
            field.error = Some(format!("That is over the limit of {MAX_FIELD_BYTES} bytes."));
        } else {
            field.text.replace_range(kept.., text);
            (field.is_selected, field.error) = (false, None);
        }
    }

    /// The dialog has been taken out of the app, and closes unless it is put back.
    pub(super) fn dialog_command(&mut self, mut dialog: Dialog, command: Command) {
        match (&mut dialog, command) {
            (_, Command::Cancel) => return,
            (Dialog::Help { scroll }, Command::Up) => *scroll = scroll.saturating_sub(1),
            (Dialog::Help { scroll }, Command::Down) => {
                *scroll = self.viewport.help_overflow.min(*scroll + 1)
            }
            (Dialog::Question(question), Command::Accept) => return self.confirm(question),
            (Dialog::Field(field), Command::Erase) => field.erase(false),
            (Dialog::Field(field), Command::EraseAll) => field.erase(true),
            (Dialog::Field(field), Command::Right) => field.is_selected = false,
            (Dialog::Field(field), Command::Accept) => {
                match self.submit(&field.purpose, &field.text) {
                    Ok(()) => return,
                    Err(error) => (field.error, field.is_selected) = (Some(sentence(error)), true),
                }
            }
            (Dialog::Opponent { level, .. }, Command::Up) => *level = cycle(&OPPONENTS, *level, -1),
            (Dialog::Opponent { level, .. }, Command::Down) => {
                *level = cycle(&OPPONENTS, *level, 1)
            }
            (Dialog::Opponent { plays, .. }, Command::Left | Command::Right) => {
                *plays = plays.other()
            }
            (&mut Dialog::Opponent { level, plays }, Command::Accept) => {
                return self.choose_opponent(level.map(|level| (level, plays)));
            }
            _ => {}
        }
        self.dialog = Some(dialog);
    }

    fn confirm(&mut self, question: &Question) {
        match question {
            Question::NextGame => self.next_game(),
            Question::NewMatch => self.new_match(),
            Question::Overwrite(export) => {
                self.effects.push(Effect::Export(Export { overwrite: true, ..export.clone() }));
            }
        }
    }

    fn submit(&mut self, purpose: &Purpose, text: &str) -> Result<(), String> {
        let &Purpose::Name(player) = purpose else { return self.submit_to_workshop(purpose, text) };
        let name = Some(text).filter(|text| !text.trim().is_empty()).map(str::parse).transpose();
        self.state.preferences.set_name(player, name.map_err(sentence)?);
        if player == Disc::Red {
            self.edit_name_from(Disc::Yellow);
        }
        Ok(())
    }
}

//! The Review tab and the Puzzles tab. Each page is printed as it changes, and takes the words of
//! the commands that it offers on screen.

use anyhow::Result;
use connect4::rules::Rules;
use strum::VariantArray;

use super::LineGame;
use super::commands::QUERIES;
use super::typed::{Typed, words_of};
use crate::app::{Action, App, Dialog, DiskReply, Field, Front, Gesture, Request, Tab, Target};
use crate::keymap::{CommandName, Label};
use crate::model::Lesson;
use crate::runtime::Message;
use crate::support::display::sentence;
use crate::words::page::Page;
use crate::words::{practice, spoken, study};

/// They work on every page.
const WAYS_OUT: [Label; 3] = [Label::OpenLessons, Label::OpenPuzzles, Label::LeaveTab];

/// `None` at the game.
fn page(app: &App) -> Option<Page<'_>> {
    match app.front() {
        Front::Review(tab) => Some(study::page(tab, app.shared())),
        Front::Puzzles(tab) => Some(practice::page(tab)),
        Front::Game(_) | Front::Checkerboard(_) | Front::Browser(_) => None,
    }
}

impl LineGame<'_> {
    pub(super) fn visit(&mut self, way_in: Label) -> Result<()> {
        self.open(way_in);
        self.wait_until(|app| app.shared().records.is_some())?;
        let mut said = Vec::new();
        while let Some(is_new) = self.tell_page(&mut said)? {
            if is_new {
                self.tell_choices_in_bar()?;
            }
            let Some(line) = self.read_line()? else { break };
            // A listener must hear something, also where the command has changed nothing.
            if self.obey_on_page(&line)? {
                said.pop();
            }
        }
        self.request(Request::ShowGame);
        if self.runtime.wants_to_quit { Ok(()) } else { self.say(spoken::BACK_AT_THE_GAME) }
    }

    /// Says what the page has beyond what was `said`, and returns whether it has changed. `None` at the game.
    pub(super) fn tell_page(&mut self, said: &mut Vec<String>) -> Result<Option<bool>> {
        let medium = self.medium;
        self.wait_until(|app| page(app).is_none_or(|page| page.lines(medium).is_some()))?;
        let Some(lines) = page(self.app).and_then(|page| page.lines(medium)) else {
            return Ok(None);
        };
        let same = lines.iter().zip(&*said).take_while(|(new, old)| new == old).count();
        self.say_all(lines[same..].to_vec())?;
        let is_new = lines != *said;
        *said = lines;
        Ok(Some(is_new))
    }

    pub(super) fn open(&mut self, way_in: Label) {
        self.request(match (way_in, &self.fitting_lesson) {
            (Label::FittingLesson, Some((_, request))) => request.clone(),
            (Label::OpenReview, _) if self.state().round().is_over() => {
                Request::ShowReview(Box::new(self.state().record()))
            }
            (Label::OpenReview, _) => return self.choose(Target::Tab(Tab::Review)),
            (Label::LeaveTab, _) => Request::ShowGame,
            _ => Request::ShowPractice { lessons: way_in == Label::OpenLessons },
        });
    }

    /// Fills in the dialog that is open: with the file's name, unless its suggestion will do.
    fn share(&mut self, file: &str) -> Result<()> {
        if !file.is_empty() {
            self.runtime.dispatch(self.app, Action::Gesture(Gesture::Paste(file.into())));
        }
        self.choose(Target::Command(CommandName::Accept));
        if let Some(Dialog::Field(Field { error: Some(error), .. })) = self.app.dialog() {
            self.say(sentence(error))?;
            self.choose(Target::Command(CommandName::Cancel));
            return Ok(());
        }
        // Each file ends in a notice or a question.
        while !self.app.has_dialog() && !self.runtime.wants_to_quit {
            let message = self.runtime.wait(None);
            let is_done = matches!(message, Message::Action(Action::Disk(DiskReply::Exported(..))));
            self.handle(message)?;
            if is_done {
                break;
            }
        }
        self.answer_questions()
    }

    fn takes_a_move(&self) -> bool {
        self.offered()
            .iter()
            .any(|label| matches!(label, Label::DropInColumn | Label::StartSideLine))
    }

    fn tell_choices_in_bar(&mut self) -> Result<()> {
        let in_bar = self.app.legend().into_iter().filter(|line| {
            line.is_in_bar && !matches!(line.label, Label::Quit | Label::ToGame | Label::CloseStory)
        });
        let labels = in_bar.map(|line| line.label).chain([Label::LeaveTab]);
        self.say(spoken::choices(self.takes_a_move(), &words_of(labels)))
    }

    /// Returns whether it was a command, and not a question.
    pub(super) fn obey_on_page(&mut self, line: &str) -> Result<bool> {
        let labels = [&self.offered()[..], &QUERIES, &WAYS_OUT].concat();
        let page = page(self.app);
        let rules =
            if let Some(Page::Board(page)) = &page { page.game.rules() } else { Rules::CLASSIC };
        if let (Some(Page::Lessons(..)), Ok(number)) = (&page, line.trim().parse::<usize>())
            && (1..=Lesson::VARIANTS.len()).contains(&number)
        {
            self.choose(Target::Item(number - 1));
            return Ok(true);
        }
        match (Typed::parse(line, rules, &labels), page) {
            (Typed::Move(step), _) if step.is_pop() => self.choose(Target::Move(step)),
            (Typed::Move(step), _) if self.takes_a_move() => {
                self.choose(Target::Command(CommandName::COLUMNS[step.column()]))
            }
            (Typed::Word(label, _, rest), Some(Page::Board(page))) if QUERIES.contains(&label) => {
                self.say(self.answer_to(label, &rest, &page.game, page.names))?;
                return Ok(false);
            }
            (Typed::Word(Label::PastGames, _, name), _) => {
                self.tell_standings(&name)?;
                return Ok(false);
            }
            (Typed::Word(Label::Share, name, file), _) => {
                self.choose(Target::Command(name.unwrap_or(CommandName::Share)));
                self.share(&file)?;
                return Ok(false);
            }
            (Typed::Word(label, ..), _) if WAYS_OUT.contains(&label) => self.open(label),
            (Typed::Word(label, Some(name), rest), _)
                if label != Label::Help && rest.is_empty() =>
            {
                self.choose(Target::Command(name));
            }
            _ => {
                self.say(spoken::choices(self.takes_a_move(), &words_of(labels)))?;
                return Ok(false);
            }
        }
        Ok(true)
    }
}

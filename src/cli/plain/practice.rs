//! The Puzzles tab, for someone who listens. Each word stands for one of the tab's own commands.

use std::io::Write;

use anyhow::Result;
use connect4::rules::Rules;
use strum::VariantArray;

use super::Plain;
use super::line::Typed;
use super::spoken::Query;
use crate::app::tabs::puzzles::{Course, PuzzlesTab};
use crate::app::{Action, App, Front, Gesture, Request, Target};
use crate::keymap::CommandName;
use crate::model::Lesson;
use crate::ui::words::{COLOURS, spoken as words, spoken_puzzle};

const BACK: &str = "back";
const COMMANDS: [(&str, CommandName); 10] = [
    ("hint", CommandName::Hint),
    ("answer", CommandName::Answer),
    ("retry", CommandName::Retry),
    ("next", CommandName::Accept),
    ("next", CommandName::Next),
    ("harder", CommandName::Larger),
    ("easier", CommandName::Smaller),
    ("idea", CommandName::Idea),
    ("player", CommandName::Names),
    ("previous", CommandName::Back),
];

fn tab(app: &App) -> Option<&PuzzlesTab> {
    if let Front::Puzzles(tab) = app.front() { Some(tab) } else { None }
}

impl<W: Write> Plain<'_, W> {
    /// It starts on the list of lessons, or else on the puzzles.
    pub(super) fn practise(&mut self, wants_lessons: bool) -> Result<()> {
        self.request(Request::ShowPuzzles);
        self.wait_until(|app| tab(app).and_then(spoken_puzzle::account).is_some())?;
        self.turn_to(wants_lessons);
        let mut said = Vec::new();
        loop {
            self.wait_until(|app| tab(app).and_then(spoken_puzzle::account).is_some())?;
            let Some(account) = tab(self.app).and_then(spoken_puzzle::account) else { break };
            if account != said {
                let same = account.iter().zip(&said).take_while(|(new, old)| new == old).count();
                self.say_all(account[same..].to_vec())?;
                self.say(self.what_can_be_typed())?;
                said = account;
            }
            match self.read_line()? {
                Some(line) if !line.trim().eq_ignore_ascii_case(BACK) => {
                    self.obey_in_puzzles(&line)?
                }
                _ => break,
            }
        }
        self.request(Request::ShowGame);
        if self.runtime.wants_to_quit { Ok(()) } else { self.say(words::BACK_AT_THE_GAME) }
    }

    fn turn_to(&mut self, wants_lessons: bool) {
        // The one command leads from a lesson to the list, and between the list and the puzzles.
        for _ in 0..2 {
            let course = tab(self.app).and_then(|tab| tab.course.as_ref());
            let is_there = match course {
                None => !wants_lessons,
                Some(course) => wants_lessons && course.open().is_none(),
            };
            if !is_there {
                self.point_at(Target::Command(CommandName::Lesson));
            }
        }
    }

    fn offers(&self, name: CommandName) -> bool {
        self.app.legend().iter().any(|line| line.names.contains(&name))
    }

    fn what_can_be_typed(&self) -> String {
        let is_in_bar =
            |name| self.app.legend().iter().any(|it| it.is_in_bar && it.names.contains(&name));
        let mut offered: Vec<_> =
            COMMANDS.iter().filter(|&&(_, name)| is_in_bar(name)).map(|&(word, _)| word).collect();
        offered.dedup();
        offered.extend(["help", BACK]);
        words::choices(self.offers(CommandName::Drop), &offered)
    }

    fn obey_in_puzzles(&mut self, line: &str) -> Result<()> {
        let word = line.trim().to_lowercase();
        let is_list =
            matches!(tab(self.app).and_then(|tab| tab.course.as_ref()), Some(Course::List(_)));
        if let "lessons" | "puzzles" = &*word {
            self.turn_to(word == "lessons");
            return Ok(());
        } else if is_list
            && let Ok(number @ 1..) = word.parse::<usize>()
            && number <= Lesson::VARIANTS.len()
        {
            self.point_at(Target::Item(number - 1));
            return Ok(());
        }
        let command = COMMANDS.iter().find(|&&(known, name)| known == word && self.offers(name));
        let game = tab(self.app).and_then(spoken_puzzle::game_in_view);
        match (command, Query::parse(line).zip(game), Typed::parse(line, Rules::CLASSIC)) {
            (Some(&(_, name)), ..) => self.point_at(Target::Command(name)),
            (_, Some((query, game)), _) => self.say(query.answer(&game, COLOURS))?,
            (.., Some(Typed::Quit)) => self.runtime.wants_to_quit = true,
            (.., Some(Typed::Move(step))) if self.offers(CommandName::Drop) => {
                self.point_at(Target::Move(step));
            }
            _ => {
                let offered = COMMANDS.iter().filter(|&&(_, name)| self.offers(name));
                let mut all: Vec<_> = offered.map(|&(word, _)| word).collect();
                all.extend([
                    "board",
                    "last",
                    "column and a number",
                    "row and a number",
                    "lessons",
                    "puzzles",
                    BACK,
                ]);
                self.say(words::choices(self.offers(CommandName::Drop), &all))?;
            }
        }
        self.print_news()
    }

    fn point_at(&mut self, target: Target) {
        self.runtime.dispatch(self.app, Action::Gesture(Gesture::Click(target)));
    }
}

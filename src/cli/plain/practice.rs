//! The Puzzles tab, for someone who listens. Each word stands for one of the tab's own commands.

use std::io::Write;

use anyhow::Result;
use connect4::rules::variant::Rules;

use super::Plain;
use super::line::Typed;
use super::spoken::Query;
use crate::app::tabs::puzzles::PuzzlesTab;
use crate::app::{Action, App, Front, Gesture, Request, Target};
use crate::keymap::CommandName;
use crate::ui::words::{COLOURS, spoken as words, spoken_puzzle};

const BACK: &str = "back";
const COMMANDS: [(&str, CommandName); 8] = [
    ("hint", CommandName::Hint),
    ("answer", CommandName::Answer),
    ("retry", CommandName::Retry),
    ("next", CommandName::Next),
    ("harder", CommandName::Larger),
    ("easier", CommandName::Smaller),
    ("idea", CommandName::Idea),
    ("player", CommandName::Names),
];

fn tab(app: &App) -> Option<&PuzzlesTab> {
    if let Front::Puzzles(tab) = app.front() { Some(tab) } else { None }
}

impl<W: Write> Plain<'_, W> {
    pub(super) fn practise(&mut self) -> Result<()> {
        self.request(Request::ShowPuzzles);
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

    fn offers(&self, name: CommandName) -> bool {
        self.app.legend().iter().any(|line| line.names.contains(&name))
    }

    fn what_can_be_typed(&self) -> String {
        let is_in_bar =
            |name| self.app.legend().iter().any(|it| it.is_in_bar && it.names.contains(&name));
        let mut offered: Vec<_> =
            COMMANDS.iter().filter(|&&(_, name)| is_in_bar(name)).map(|&(word, _)| word).collect();
        offered.extend(["help", BACK]);
        words::choices(self.offers(CommandName::Drop), &offered)
    }

    fn obey_in_puzzles(&mut self, line: &str) -> Result<()> {
        let word = line.trim().to_lowercase();
        let command = COMMANDS.iter().find(|&&(known, name)| known == word && self.offers(name));
        let game = tab(self.app).and_then(PuzzlesTab::game_in_view);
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
                all.extend(["board", "last", "column and a number", "row and a number", BACK]);
                self.say(words::choices(self.offers(CommandName::Drop), &all))?;
            }
        }
        self.print_news()
    }

    fn point_at(&mut self, target: Target) {
        self.runtime.dispatch(self.app, Action::Gesture(Gesture::Click(target)));
    }
}

//! What only the spoken game can be asked: the board in words, the set-up and the standings.

use std::io::Write;

use anyhow::Result;
use connect4::rules::{Disc, Game};

use super::Plain;
use super::line::first_word;
use crate::app::{Request, browser};
use crate::model::{Choice, Handicap, Name, Offer, Proposal, Setting, TermsError};
use crate::support::display::sentence;
use crate::ui::words::{Names, party, set_up, short_names, spoken as words};

/// A question about whatever position is being spoken of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Query {
    Board,
    Last,
    /// By the number that was typed.
    Column(usize),
    Row(usize),
}

impl Query {
    pub fn parse(line: &str) -> Option<Self> {
        let line = line.trim().to_lowercase();
        let (word, digits) =
            line.split_at(line.find(|c: char| c.is_ascii_digit()).unwrap_or(line.len()));
        match (word.trim(), digits) {
            ("b" | "board", "") => Some(Self::Board),
            ("l" | "last", "") => Some(Self::Last),
            ("c" | "col" | "column", _) => digits.parse().ok().map(Self::Column),
            ("row", _) => digits.parse().ok().map(Self::Row),
            _ => None,
        }
    }

    pub fn answer(self, game: &Game, names: Names) -> String {
        match self {
            Self::Board => words::board(&game.board(), names),
            Self::Last => words::last_move(game, names),
            Self::Column(number) => words::column(&game.board(), number, names),
            Self::Row(number) => words::row(&game.board(), number, names),
        }
    }
}

impl<W: Write> Plain<'_, W> {
    /// Returns whether the line was one of its own.
    pub(super) fn obey_spoken(&mut self, line: &str) -> Result<bool> {
        if let Some(query) = Query::parse(line) {
            self.tell_position(query)?;
            return Ok(true);
        }
        let (verb, rest) = first_word(line);
        match (&*verb.to_lowercase(), &*rest.to_lowercase()) {
            ("t" | "time" | "clock", "") => self.say(words::time_left(self.state()))?,
            ("o" | "set-up" | "setup" | "set", "") | ("set", "up") => self.tell_set_up()?,
            ("set", _) => self.set(rest)?,
            ("swap", "" | "colours" | "colors") => {
                let matches = self.app.shared().play.matches();
                self.propose(matches.swap_seats(&matches.proposal()))?;
                self.tell_choices(&[Setting::Red, Setting::Yellow])?;
            }
            ("new", "match") => self.request(Request::Offer(Offer::NewMatch)),
            ("even", how) => self.even_out(how)?,
            ("g" | "standings", _) => self.tell_standings(rest)?,
            ("puzzle" | "puzzles", "") => self.practise(false)?,
            ("lesson" | "lessons", "") => self.practise(true)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn tell_position(&mut self, query: Query) -> Result<()> {
        let state = self.state();
        let is_order_made_up = state.round().move_count() <= state.round().origin().made_up();
        if query == Query::Last && is_order_made_up && state.round().move_count() > 0 {
            return self.say(words::LAST_IS_UNKNOWN);
        }
        self.say(query.answer(state.game(), short_names(state)))
    }

    fn all_choices(&self) -> Vec<Choice> {
        let mut choices = self.state().terms().choices();
        choices.retain(|choice| choice.setting() != Setting::OwnKeys);
        choices.push(Choice::Bell(self.app.shared().preferences.bell));
        choices
    }

    fn tell_set_up(&mut self) -> Result<()> {
        self.say(words::set_up(&self.all_choices()))?;
        self.say(words::HOW_TO_SET)
    }

    /// As they now are, which after a question need not be as they were asked for.
    fn tell_choices(&mut self, settings: &[Setting]) -> Result<()> {
        let mut choices = self.all_choices();
        choices.retain(|choice| settings.contains(&choice.setting()));
        if choices.is_empty() { Ok(()) } else { self.say(words::set_up(&choices)) }
    }

    fn set(&mut self, name_and_value: &str) -> Result<()> {
        let (name, value) = first_word(name_and_value);
        let Ok(setting) = name.to_lowercase().parse::<Setting>() else {
            return self.say(words::no_such_setting(name));
        };
        let choices = match setting.parse(value) {
            Ok(choice) => [choice],
            Err(advice) => return self.say(words::bad_value(setting, advice)),
        };
        let mut preferences = self.app.shared().preferences;
        preferences.choose(&choices);
        self.request(Request::SetPreferences(preferences));
        self.choose(&choices)?;
        self.tell_choices(&[setting])
    }

    fn even_out(&mut self, how: &str) -> Result<()> {
        let handicap = match how.split_whitespace().collect::<Vec<_>>()[..] {
            ["out", "off"] => Handicap::Off,
            ["out", "red"] => Handicap::Little(Disc::Red),
            ["out", "yellow"] => Handicap::Little(Disc::Yellow),
            ["out", "red", "a", "lot"] => Handicap::Lot(Disc::Red),
            ["out", "yellow", "a", "lot"] => Handicap::Lot(Disc::Yellow),
            _ => return self.say(words::HOW_TO_EVEN_OUT),
        };
        self.choose(&handicap.choices(self.state().terms()))?;
        if handicap == Handicap::Off {
            return self.tell_choices(&[Setting::Warn, Setting::Hints, Setting::Clock]);
        }
        self.say(set_up::handicap_note(self.state().terms()))
    }

    fn choose(&mut self, choices: &[Choice]) -> Result<()> {
        let matches = self.app.shared().play.matches();
        self.propose(matches.amend(&matches.proposal(), choices))
    }

    fn propose(&mut self, proposal: Result<Proposal, TermsError>) -> Result<()> {
        match proposal {
            Ok(proposal) => self.request(Request::ChangeTerms(Box::new(proposal))),
            Err(error) => self.say(sentence(error))?,
        }
        self.answer_questions()
    }

    /// Everyone's, unless a name is given.
    fn tell_standings(&mut self, name: &str) -> Result<()> {
        self.request(Request::LoadRecords);
        self.wait_until(|app| app.shared().records.is_some())?;
        if !self.keeps_files {
            self.say(words::ONLY_THIS_RUN)?;
        }
        let Some(everyones) = self.app.shared().standings() else { return Ok(()) };
        let wanted = if name.is_empty() {
            Some(everyones.clone())
        } else {
            name.parse::<Name>().ok().and_then(|name| everyones.of_player(&name))
        };
        let Some(standings) = wanted else { return self.say(words::nobody_is_called(name)) };
        let pairs: Vec<_> = standings.pairs.iter().collect();
        let mut lines = words::careers(standings.careers.iter());
        lines.push(words::standings(&pairs));
        if let Some(latest) = browser::parties(self.app.shared()).first()
            && name.is_empty()
        {
            lines.push(format!("The last party, {}.", party::summary(latest)));
        }
        self.say_all(lines)
    }
}

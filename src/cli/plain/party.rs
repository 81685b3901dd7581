//! A party, line by line.

use std::io::Write;

use anyhow::Result;

use super::Plain;
use super::line::first_word;
use crate::app::Request;
use crate::model::party::{PartyFormat, Presence};
use crate::model::{Gathering, Level, PartyAct, Player};
use crate::support::display::sentence;
use crate::ui::words::party as words;

impl<W: Write> Plain<'_, W> {
    pub(super) fn gathering(&self) -> Option<&Gathering> {
        self.app.shared().play.matches().party()
    }

    /// Returns whether the line was one of its own.
    pub(super) fn obey_in_party(&mut self, line: &str) -> Result<bool> {
        let (verb, rest) = first_word(line);
        let (second, after_second) = first_word(rest);
        let is_on = self.gathering().is_some();
        match (&*verb.to_lowercase(), &*second.to_lowercase()) {
            ("table" | "party", "") if is_on => self.tell_table()?,
            ("party", format) => self.start_party(format, after_second)?,
            _ if !is_on => return Ok(false),
            ("add", _) => match parse_player(rest) {
                Ok(player) => self.request(Request::Party(PartyAct::Arrive(player))),
                Err(why) => self.say(why)?,
            },
            ("sit", "out") => self.move_guest(after_second, Presence::SittingOut)?,
            ("back", _) => self.move_guest(rest, Presence::Here)?,
            ("leave", _) => self.move_guest(rest, Presence::Left)?,
            ("play-off" | "playoff", "") | ("play", "off") => {
                self.request(Request::Party(PartyAct::PlayOff))
            }
            ("end", "party") => self.end_party()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn tell_table(&mut self) -> Result<()> {
        let Some(gathering) = self.gathering() else { return Ok(()) };
        let party = gathering.party();
        let mut lines = words::table_in_words(&party);
        lines.push(if party.is_complete() {
            format!("{}.", words::winners(&party))
        } else {
            words::next_up(gathering)
        });
        self.say_all(lines)
    }

    fn start_party(&mut self, format: &str, names: &str) -> Result<()> {
        let Ok(format) = format.parse::<PartyFormat>() else {
            return self.say(words::HOW_TO_START);
        };
        if self.gathering().is_some() {
            return self.say(words::END_IT_FIRST);
        }
        let names = names.split(',').filter(|name| !name.trim().is_empty());
        match names.map(parse_player).collect() {
            Ok(players) => {
                let terms = Box::new(self.state().terms().clone());
                self.request(Request::StartParty(format, players, terms));
                Ok(())
            }
            Err(why) => self.say(why),
        }
    }

    fn move_guest(&mut self, name: &str, presence: Presence) -> Result<()> {
        let player = parse_player(name).ok();
        match self
            .gathering()
            .zip(player)
            .and_then(|(gathering, player)| gathering.logged().find(&player))
        {
            Some(guest) => self.request(Request::Party(PartyAct::Move(guest, presence))),
            None => self.say(words::no_such_guest(name))?,
        }
        Ok(())
    }

    fn end_party(&mut self) -> Result<()> {
        let Some(party) = self.gathering().map(Gathering::party) else { return Ok(()) };
        self.request(Request::EndParty);
        self.answer_questions()?;
        if self.gathering().is_none() && !party.is_complete() {
            self.say_all(words::table_in_words(&party))?;
            self.say(format!("{}.", words::winners(&party)))?;
        }
        Ok(())
    }
}

/// "vs medium" is the computer. An error is a sentence.
fn parse_player(text: &str) -> Result<Player, String> {
    let (first, rest) = first_word(text);
    if first.eq_ignore_ascii_case("vs")
        && let Ok(level) = rest.parse::<Level>()
    {
        return Ok(Player::Computer(level));
    }
    text.parse().map(Player::Person).map_err(sentence)
}

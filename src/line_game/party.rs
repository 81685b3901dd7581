//! A party, line by line.

use anyhow::Result;

use super::LineGame;
use super::typed::first_word;
use crate::app::Request;
use crate::model::party::{PartyFormat, Presence};
use crate::model::{Level, PartyAct, PartyInPlay, Player};
use crate::support::display::sentence;
use crate::words::party as words;

impl LineGame<'_> {
    pub(super) fn in_play(&self) -> Option<&PartyInPlay> {
        self.app.shared().play.session().party()
    }

    pub(super) fn add_guest(&mut self, name: &str) -> Result<()> {
        match parse_player(name) {
            Ok(player) => self.request(Request::Party(PartyAct::Arrive(player))),
            Err(why) => self.say(why)?,
        }
        Ok(())
    }

    pub(super) fn tell_table(&mut self) -> Result<()> {
        let Some(in_play) = self.in_play() else { return Ok(()) };
        let party = in_play.party();
        let mut lines = words::table_in_words(&party);
        lines.push(if party.is_complete() {
            format!("{}.", words::winners(&party))
        } else {
            words::next_up(in_play)
        });
        self.say_all(lines)
    }

    pub(super) fn start_party(&mut self, format_and_names: &str) -> Result<()> {
        let (format, names) = first_word(format_and_names);
        let Ok(format) = format.to_lowercase().parse::<PartyFormat>() else {
            return self.say(words::HOW_TO_START);
        };
        if self.in_play().is_some() {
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

    pub(super) fn move_guest(&mut self, name: &str, presence: Presence) -> Result<()> {
        let player = parse_player(name).ok();
        match self
            .in_play()
            .zip(player)
            .and_then(|(in_play, player)| in_play.logged().find(&player))
        {
            Some(guest) => self.request(Request::Party(PartyAct::Move(guest, presence))),
            None => self.say(words::no_such_guest(name))?,
        }
        Ok(())
    }

    pub(super) fn end_party(&mut self) -> Result<()> {
        let Some(party) = self.in_play().map(PartyInPlay::party) else { return Ok(()) };
        self.request(Request::EndParty);
        self.answer_questions()?;
        if self.in_play().is_none() && !party.is_complete() {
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

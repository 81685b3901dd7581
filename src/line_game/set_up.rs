//! The set-up and the standings, line by line.

use anyhow::Result;
use connect4::rules::Disc;

use super::LineGame;
use super::typed::first_word;
use crate::app::{App, Front, Request, browser};
use crate::coach::Profile;
use crate::model::{Choice, Handicap, Name, Player, Proposal, Setting, TermsError};
use crate::support::display::sentence;
use crate::words::{party, set_up, spoken as words};

impl LineGame<'_> {
    pub(super) fn swap_colours(&mut self) -> Result<()> {
        let session = self.app.shared().play.session();
        self.propose(session.swap_seats(&session.proposal()))?;
        self.tell_choices(&[Setting::Red, Setting::Yellow])
    }

    fn all_choices(&self) -> Vec<Choice> {
        let mut choices = self.state().terms().choices();
        choices.retain(|choice| choice.setting() != Setting::OwnKeys);
        let shared = self.app.shared();
        for choice in &mut choices {
            if choice.setting() == Setting::Vs && shared.level_follows_results(self.state().terms())
            {
                *choice = Choice::AutoLevel;
            }
        }
        choices.push(Choice::Bell(shared.local.preferences.bell));
        choices
    }

    pub(super) fn tell_set_up(&mut self) -> Result<()> {
        self.say(words::set_up(&self.all_choices()))?;
        self.say(words::HOW_TO_SET)
    }

    /// As they now are, which after a question need not be as they were asked for.
    fn tell_choices(&mut self, settings: &[Setting]) -> Result<()> {
        let mut choices = self.all_choices();
        choices.retain(|choice| settings.contains(&choice.setting()));
        if choices.is_empty() { Ok(()) } else { self.say(words::set_up(&choices)) }
    }

    pub(super) fn set(&mut self, name_and_value: &str) -> Result<()> {
        let (name, value) = first_word(name_and_value);
        let Ok(setting) = name.to_lowercase().parse::<Setting>() else {
            return self.say(words::no_such_setting(name));
        };
        let mut choices = match setting.parse(value) {
            Ok(choice) => [choice],
            Err(advice) => return self.say(words::bad_value(setting, advice)),
        };
        let mut preferences = self.app.shared().local.preferences;
        if setting != Setting::Vs || (self.in_play().is_none() && !self.is_remote()) {
            preferences.choose(&choices);
        }
        if choices == [Choice::AutoLevel] {
            let level = self.app.shared().local.own_level(self.state().terms());
            choices = [Choice::Opponent(Some(level))];
        }
        self.request(Request::SetPreferences(preferences));
        self.change_terms(&choices)?;
        self.tell_choices(&[setting])
    }

    pub(super) fn even_out(&mut self, how: &str) -> Result<()> {
        let handicap = match how {
            "off" => Handicap::Off,
            "red" => Handicap::Little(Disc::Red),
            "yellow" => Handicap::Little(Disc::Yellow),
            "red head start" => Handicap::HeadStart(Disc::Red),
            "yellow head start" => Handicap::HeadStart(Disc::Yellow),
            "red a lot" => Handicap::Lot(Disc::Red),
            "yellow a lot" => Handicap::Lot(Disc::Yellow),
            _ => return self.say(words::HOW_TO_EVEN_OUT),
        };
        self.change_terms(&handicap.choices(self.state().terms()))?;
        if handicap == Handicap::Off {
            return self.tell_choices(&[Setting::Warn, Setting::Hints, Setting::Clock]);
        }
        self.say(set_up::handicap_note(self.state().terms()))
    }

    fn change_terms(&mut self, choices: &[Choice]) -> Result<()> {
        let session = self.app.shared().play.session();
        self.propose(session.amend(&session.proposal(), choices))
    }

    fn propose(&mut self, proposal: Result<Proposal, TermsError>) -> Result<()> {
        match proposal {
            Ok(proposal) => self.request(Request::ChangeTerms(Box::new(proposal))),
            Err(error) => self.say(sentence(error))?,
        }
        self.answer_questions()
    }

    /// Everyone's, unless a name is given.
    pub(super) fn tell_standings(&mut self, name: &str) -> Result<()> {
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
        let person =
            standings.players.iter().find(|it| !name.is_empty() && !it.is_computer()).cloned();
        let pairs: Vec<_> = standings.pairs.iter().collect();
        let mut lines = words::careers(standings.careers.iter());
        lines.push(words::standings(&pairs));
        if let Some(latest) = browser::parties(self.app.shared()).first()
            && name.is_empty()
        {
            lines.push(format!("The last party, {}.", party::summary(latest)));
        }
        self.say_all(lines)?;
        person.map_or(Ok(()), |person| self.tell_profile(person))
    }

    fn tell_profile(&mut self, player: Player) -> Result<()> {
        self.request(Request::ShowProfile(player.clone()));
        fn finished(app: &App) -> Option<&Profile> {
            let Front::Browser(browser) = app.front() else { return None };
            browser.profile.as_ref().filter(|profile| profile.unanalysed.is_empty())
        }
        self.wait_until(|app| finished(app).is_some() || app.shared().solver.has_failed())?;
        let mut lines = Vec::new();
        if let (Some(profile), Some(standings)) =
            (finished(self.app), self.app.shared().standings())
        {
            lines = crate::words::profile::sections(&player, profile, standings)
                .iter()
                .map(|section| section.spoken())
                .collect();
        }
        self.request(Request::CloseBrowser);
        self.say_all(lines)
    }
}

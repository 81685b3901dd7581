//! The standings and the past games. It opens over the Game tab or the Review tab.

use super::prompt::Response;
use super::shared::Route;
use super::{Effect, Gesture, Page, Prompt, Shared, Target, cycled};
use crate::keymap::{CommandName, Line, Table};
use crate::model::{Event, Name, Pair, Practice, Record};

/// How far Page Up and Page Down move.
const PAGE: isize = 10;

pub struct Browser {
    /// Only this player's games and pairs are shown.
    pub filter: Option<Name>,
    pub choice: usize,
    /// The game under way, if it passes the filter. It comes first.
    current: Option<Record>,
    /// The places in the history of the games that pass.
    places: Vec<usize>,
    dialog: Option<(Prompt, Step)>,
}

enum Step {
    Rename,
    Merge(Name),
}

#[derive(Clone, Copy)]
enum Command {
    Go(isize),
    Filter(isize),
    Review,
    Rename,
    Close,
}

#[rustfmt::skip]
fn keys() -> Table<Command> {
    use Command::*;

    Table::new()
        .bar([(CommandName::Up, Go(-1)), (CommandName::Down, Go(1))], "choose", "Choose a game")
        .bar([(CommandName::Accept, Review)], "review", "Review the chosen game")
        .bar([(CommandName::Back, Filter(-1)), (CommandName::Forward, Filter(1))], "player", "Show one player, or everyone")
        .bar([(CommandName::Cancel, Close)], "back", "Back")
        .bar([(CommandName::Names, Rename)], "rename", "Rename that player, or merge them into another")
        .key([(CommandName::PageUp, Go(-PAGE)), (CommandName::PageDown, Go(PAGE))], "Up or down a page")
        .key([(CommandName::First, Go(isize::MIN)), (CommandName::Last, Go(isize::MAX))], "To the newest or the oldest")
        .key([(CommandName::Games, Close)], "")
}

impl Browser {
    pub(super) fn open(shared: &mut Shared) -> Self {
        shared.want_records();
        let mut browser =
            Self { filter: None, choice: 0, current: None, places: Vec::new(), dialog: None };
        browser.list_games(shared);
        browser
    }

    pub(super) fn screens() -> Vec<Vec<CommandName>> {
        vec![keys().names()]
    }

    pub(super) fn list_games(&mut self, shared: &Shared) {
        let round = &shared.state.round;
        let passes = |record: &Record| self.filter.as_ref().is_none_or(|player| record.has(player));
        let live = round.is_under_way().then_some(round.id);
        let records =
            shared.records.iter().flat_map(|records| records.history.records.iter().enumerate());
        self.places = records
            .filter(|(_, record)| passes(record) && Some(record.id) != live)
            .map(|(place, _)| place)
            .collect();
        self.current = live.map(|_| round.record()).filter(passes);
        self.choice = self.choice.min(self.len().saturating_sub(1));
    }

    pub fn len(&self) -> usize {
        self.places.len() + usize::from(self.current.is_some())
    }

    pub fn game<'a>(&'a self, index: usize, shared: &'a Shared) -> Option<&'a Record> {
        match index.checked_sub(usize::from(self.current.is_some())) {
            None => self.current.as_ref(),
            Some(index) => shared.records.as_ref()?.history.records.get(*self.places.get(index)?),
        }
    }

    pub fn pairs<'a>(&self, shared: &'a Shared) -> Vec<&'a Pair> {
        let all = shared.records.iter().flat_map(|records| &records.standings.pairs);
        all.filter(|pair| self.filter.as_ref().is_none_or(|player| pair.side_of(player).is_some()))
            .collect()
    }

    fn obey(&mut self, command: Command, shared: &mut Shared) {
        match command {
            Command::Go(by) => {
                self.choice =
                    self.choice.saturating_add_signed(by).min(self.len().saturating_sub(1))
            }
            Command::Filter(by) => {
                let players = shared.records.iter().flat_map(|records| &records.standings.players);
                let filters: Vec<_> =
                    [None].into_iter().chain(players.cloned().map(Some)).collect();
                (self.filter, self.choice) = (cycled(&filters, &self.filter, by), 0);
                self.list_games(shared);
            }
            Command::Review => {
                shared.route = self
                    .game(self.choice, shared)
                    .map(|record| Route::Review(Some(record.clone())));
            }
            Command::Rename => match &self.filter {
                Some(player) if player.is_computer() => shared.tell("The computer keeps its name."),
                Some(player) => {
                    self.dialog = Some((
                        Prompt::field(format!("New name for {player}"), player.as_str()),
                        Step::Rename,
                    ));
                }
                None => shared.tell(format!(
                    "First choose the player, with {}.",
                    shared.keymap.say(CommandName::Forward)
                )),
            },
            Command::Close => shared.route = Some(Route::Back),
        }
    }

    fn answer(&mut self, mut prompt: Prompt, step: Step, gesture: &Gesture, shared: &mut Shared) {
        let Some(from) = self.filter.clone() else { return };
        match (prompt.handle(gesture, shared), step) {
            (Response::StillOpen, step) => self.dialog = Some((prompt, step)),
            (Response::Answer(_), Step::Merge(to)) => self.rename(from, to, shared),
            (Response::Text(text, _), step) => match new_name(&from, &text, shared) {
                Ok((to, false)) => self.rename(from, to, shared),
                Ok((to, true)) => {
                    let text =
                        format!("All games of {from} become games of {to}. This cannot be undone.");
                    self.dialog = Some((
                        Prompt::confirm_loss(format!("Merge into {to}?"), text),
                        Step::Merge(to),
                    ));
                }
                Err(error) => {
                    prompt.refuse(error);
                    self.dialog = Some((prompt, step));
                }
            },
            (Response::Cancelled | Response::Answer(_), _) => {}
        }
    }

    fn rename(&mut self, from: Name, to: Name, shared: &mut Shared) {
        shared.state.rename(&from, &to);
        shared.tell(format!("{from} is now {to}."));
        let renaming = Practice::Rename { from: from.clone(), to: to.clone() };
        shared.effects.push(Effect::Practise(renaming.into()));
        shared.effects.push(Effect::Record(Event::Rename { from, to: to.clone() }.into()));
        shared.effects.push(Effect::LoadHistory);
        self.filter = Some(to);
    }
}

/// The name, and whether another player has it.
fn new_name(from: &Name, text: &str, shared: &Shared) -> Result<(Name, bool), String> {
    let to: Name = text.parse().map_err(|error| format!("{error}"))?;
    let mut renamed = shared.state.clone();
    renamed.rename(from, &to);
    let [red, yellow] = renamed.round.seats.map(|seat| seat.name());
    if to.is_computer() {
        return Err("that is the computer's name".into());
    } else if renamed.terms.with(&[]).is_err() || red.is(&yellow) {
        return Err(format!("{from} and {to} are playing each other. Seat someone else first"));
    }
    let mut known = shared.records.iter().flat_map(|records| &records.standings.players);
    Ok(known
        .find(|other| other.is(&to) && !other.is(from))
        .map_or((to, false), |other| (other.clone(), true)))
}

impl Page for Browser {
    fn legend(&self, _: &Shared) -> Vec<Line> {
        self.prompt().map_or_else(|| keys().lines, Prompt::legend)
    }

    fn handle(&mut self, gesture: &Gesture, shared: &mut Shared) {
        if let Some((prompt, step)) = self.dialog.take() {
            return self.answer(prompt, step, gesture, shared);
        }
        let mouse = match *gesture {
            Gesture::Wheel(lines) => Some(Command::Go(lines)),
            Gesture::Click(Target::Item(index)) if index == self.choice => Some(Command::Review),
            Gesture::Click(Target::Item(index)) => {
                Some(Command::Go(index as isize - self.choice as isize))
            }
            _ => None,
        };
        shared
            .command(keys(), gesture)
            .or(mouse)
            .into_iter()
            .for_each(|command| self.obey(command, shared));
    }

    fn prompt(&self) -> Option<&Prompt> {
        self.dialog.as_ref().map(|(prompt, _)| prompt)
    }

    fn close_dialog(&mut self) {
        self.dialog = None;
    }
}

//! The Puzzles tab. It works, and looks at the history, only while it is in front.

mod duel;
mod supply;
mod trial;

use connect4::rules::Disc;
use connect4::rules::variant::Rules;
use strum::VariantArray;

pub use duel::Duel;
pub use trial::{End, Help, Trial};

use crate::app::aim::AimCommand;
use crate::app::{self, Effect, Gesture, Job, Page, Reply, Shared, cycled};
use crate::coach::Wish;
use crate::keymap::{CommandName, Line, Table};
use crate::model::{Attempt, Idea, LEVELS, Learner, Name, Practice, Progress};
use crate::support::display::sentence;
use supply::{Pick, Pupil, Shelf, Spares};

#[derive(Default)]
pub struct PuzzlesTab {
    pub trial: Option<Trial>,
    pub duel: Option<Duel>,
    /// The one idea that is being practised.
    pub idea: Option<Idea>,
    pub shows_progress: bool,
    /// `None` while it is being read.
    progress: Option<Progress>,
    /// Who was chosen; otherwise it is the first person at the board.
    chosen: Option<Name>,
    /// The one that the shelf and the trial belong to.
    player: Option<Name>,
    /// A level chosen by hand. It holds until a result there takes over.
    level: Option<u8>,
    shelf: Shelf,
    spares: Spares,
    /// Changes with each reply, so that no job repeats the last.
    seed: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Waiting,
    Solving,
    Wrong,
    Finished,
    Progress,
    DuelOver,
}

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Aim(AimCommand),
    Hint,
    Answer,
    Retry,
    Next,
    Copy,
    Player,
    Idea,
    Level(i8),
    Progress,
    Duel,
    LeaveDuel,
}

impl Mode {
    #[rustfmt::skip]
    fn keys(self, is_duel: bool) -> Table<Command> {
        use Command::*;

        let (table, next, best) = (Table::new(), "Next puzzle", "Show the answer");
        let table = match self {
            Self::Waiting => table,
            Self::Solving => table
                .and(app::Aim::keys(Rules::CLASSIC), Aim)
                .bar([(CommandName::Hint, Hint)], "hint", "Hint: first the idea, then the square")
                .key([(CommandName::Answer, Answer)], best)
                .key([(CommandName::Next, Next)], next),
            Self::Wrong => table
                .bar([(CommandName::Retry, Retry)], "retry", "Try it again")
                .key([(CommandName::Undo, Retry)], "")
                .bar([(CommandName::Answer, Answer)], "best", best)
                .bar([(CommandName::Next, Next)], "next", next),
            Self::Finished => table
                .bar([(CommandName::Next, Next)], "next", next)
                .key([(CommandName::Accept, Next)], "")
                .key([(CommandName::Undo, Retry)], "Try it again"),
            Self::Progress => return table
                .bar([(CommandName::Cancel, Progress)], "back", "Back to the puzzle")
                .key([(CommandName::Games, Progress)], "")
                .when(!is_duel, |table| table.bar([(CommandName::Names, Player)], "player", "Next player")),
            Self::DuelOver => return table
                .bar([(CommandName::Next, Duel)], "rematch", "Another duel")
                .bar([(CommandName::Cancel, LeaveDuel)], "back", "Back to practice"),
        };
        table
            .key([(CommandName::Copy, Copy)], "Copy the puzzle's moves")
            .when(is_duel, |table| table.bar([(CommandName::Cancel, LeaveDuel)], "end duel", "End the duel"))
            .when(!is_duel, |table| table
                .bar([(CommandName::Names, Player)], "player", "Next player")
                .bar([(CommandName::Opponent, Duel)], "duel", "A duel: five puzzles each, in turn")
                .key([(CommandName::Idea, Idea)], "Practise one idea, or all")
                .key([(CommandName::Larger, Level(1)), (CommandName::Smaller, Level(-1))], "Harder or easier"))
            .key([(CommandName::Games, Progress)], "Progress: the ideas that you miss most")
    }
}

impl PuzzlesTab {
    pub(in crate::app) fn screens() -> Vec<Vec<CommandName>> {
        let modes = [Mode::Solving, Mode::Wrong, Mode::Finished, Mode::Progress, Mode::DuelOver];
        modes.iter().flat_map(|mode| [false, true].map(|duel| mode.keys(duel).names())).collect()
    }

    /// Games may have been played and players renamed since the last visit.
    pub(in crate::app) fn enter(&mut self, shared: &mut Shared) {
        // Mining counts on the records staying as they are.
        shared.records.take_if(|_| !shared.are_records_current);
        shared.want_records();
        shared.effects.push(Effect::LoadProgress);
        (self.progress, self.shelf, self.seed) = (None, Shelf::default(), shared.new_id());
        self.trial.take_if(|trial| self.duel.is_none() && trial.end.is_some());
    }

    pub(in crate::app) fn load(&mut self, progress: Progress) {
        self.progress = Some(progress);
    }

    /// Whose puzzle is in view.
    pub fn player(&self) -> Option<&Name> {
        self.duel.as_ref().map(|duel| &duel.players[duel.side()]).or(self.player.as_ref())
    }

    pub fn learner(&self) -> Option<&Learner> {
        Some(self.progress.as_ref()?.learner(self.player()?))
    }

    pub fn level(&self) -> u8 {
        let in_duel = self.duel.as_ref().map(|duel| duel.levels[duel.side()]);
        in_duel.or(self.level).or(self.learner().map(Learner::level)).unwrap_or(*LEVELS.start())
    }

    fn mode(&self) -> Mode {
        match &self.trial {
            _ if self.duel.as_ref().is_some_and(Duel::is_over) => Mode::DuelOver,
            _ if self.shows_progress => Mode::Progress,
            None => Mode::Waiting,
            Some(trial) if trial.is_wrong() => Mode::Wrong,
            Some(trial) if trial.end.is_some() => Mode::Finished,
            Some(_) => Mode::Solving,
        }
    }

    fn keys(&self) -> Table<Command> {
        self.mode().keys(self.duel.is_some())
    }

    /// The two at the board keep their colours, or "Red" would be asked to move for Yellow.
    fn wish(&self, level: u8, shared: &Shared) -> Wish {
        let is_theirs =
            |&disc: &Disc| self.player().is_some_and(|it| it.is(&shared.state.terms.person(disc)));
        match &self.duel {
            Some(duel) => duel.wish(duel.side()),
            None => Wish::near(self.idea, level, Disc::ALL.into_iter().find(is_theirs)),
        }
    }

    fn obey(&mut self, command: Command, gesture: &Gesture, shared: &mut Shared) {
        match (command, &mut self.trial) {
            (Command::Aim(command), Some(trial)) => {
                let step = trial.aim.apply(command, gesture, Rules::CLASSIC);
                step.into_iter().for_each(|step| trial.take(step));
            }
            _ if matches!(gesture, Gesture::Repeat(_)) => {}
            (Command::Hint, Some(trial)) => trial.give_hint(),
            (Command::Answer, Some(_)) => self.change_trial(shared, |t| t.finish(End::AnswerShown)),
            (Command::Retry, Some(trial)) => trial.restart(),
            (Command::Copy, Some(trial)) => shared.copy_moves(&trial.puzzle.situation.game),
            (Command::Next, Some(_)) => self.next(shared),
            (Command::Player, _) => self.next_player(shared),
            (Command::Idea, _) => {
                let ideas: Vec<_> =
                    [None].into_iter().chain(Idea::VARIANTS.iter().copied().map(Some)).collect();
                (self.idea, self.trial) = (cycled(&ideas, &self.idea, 1), None);
                shared.tell(
                    self.idea.map_or("All ideas.".into(), |idea| format!("Only {idea} puzzles.")),
                );
            }
            (Command::Level(by), _) => {
                let level = self.level().saturating_add_signed(by);
                match LEVELS.contains(&level) {
                    true => {
                        (self.level, self.trial) = (Some(level), None);
                        shared.tell(format!("Level {level}."));
                    }
                    false => shared.tell(format!("The levels go from 1 to {}.", LEVELS.end())),
                }
            }
            (Command::Progress, _) => self.shows_progress ^= true,
            (Command::Duel, _) => self.start_duel(shared),
            (Command::LeaveDuel, _) => (self.duel, self.trial) = (None, None),
            (_, None) => {}
        }
    }

    fn next(&mut self, shared: &mut Shared) {
        let is_open = self.trial.as_ref().is_some_and(|trial| trial.result.is_none());
        match &mut self.duel {
            // In a duel, giving up counts.
            Some(_) if is_open => return self.change_trial(shared, |t| t.finish(End::AnswerShown)),
            Some(duel) => duel.finished += 1,
            None => {
                let skipped = self.trial.iter().filter(|_| is_open);
                skipped.for_each(|trial| self.shelf.pass(&trial.puzzle.situation));
            }
        }
        self.trial = None;
    }

    /// The two at the board come first, and then everyone in the history.
    fn next_player(&mut self, shared: &mut Shared) {
        let mut people = Vec::from(Disc::ALL.map(|player| shared.state.terms.person(player)));
        let others = shared.records.iter().flat_map(|records| &records.standings.players);
        let others =
            others.filter(|name| !name.is_computer() && !people.iter().any(|p| p.is(name)));
        people.extend(others.cloned().collect::<Vec<_>>());
        self.chosen = self.player.as_ref().map(|player| cycled(&people, player, 1));
        self.chosen.iter().for_each(|player| shared.tell(format!("Puzzles for {player}.")));
    }

    fn start_duel(&mut self, shared: &Shared) {
        let Some(progress) = &self.progress else { return };
        let players = Disc::ALL.map(|player| shared.state.terms.person(player));
        let levels = players.each_ref().map(|player| {
            let by_hand = self.level.filter(|_| self.player.as_ref().is_some_and(|p| p.is(player)));
            by_hand.unwrap_or(progress.learner(player).level())
        });
        (self.duel, self.trial) = (Some(Duel::new(players, levels)), None);
    }

    /// Records the result, if the change brings the first one.
    fn change_trial(&mut self, shared: &mut Shared, change: impl FnOnce(&mut Trial)) {
        let (Some(player), Some(trial)) = (self.player().cloned(), &mut self.trial) else { return };
        let was_open = trial.result.is_none();
        change(trial);
        let Some(solved) = trial.result.filter(|_| was_open) else { return };
        let (situation, idea, level) =
            (trial.puzzle.situation.clone(), trial.puzzle.idea, trial.puzzle.level);
        self.level.take_if(|_| situation.played.is_none() && !trial.is_repeat);
        let attempt = Attempt { player, situation, idea, level, solved };
        self.duel.iter_mut().for_each(|duel| duel.record(solved));
        self.progress.iter_mut().for_each(|progress| progress.add(attempt.clone()));
        shared.effects.push(Effect::Practise(Practice::Attempt(attempt).into()));
    }
}

/// `None` until the files are read. It takes fields, so that the shelf can change meanwhile.
fn pupil<'a>(
    (player, progress, idea): (&'a Option<Name>, &'a Option<Progress>, Option<Idea>),
    shared: &'a Shared,
) -> Option<Pupil<'a>> {
    let name = player.as_ref()?;
    let records = &shared.records.as_ref()?.history.records;
    Some(Pupil { name, learner: progress.as_ref()?.learner(name), idea, records })
}

impl Page for PuzzlesTab {
    fn legend(&self, _: &Shared) -> Vec<Line> {
        self.keys().lines
    }

    fn handle(&mut self, gesture: &Gesture, shared: &mut Shared) {
        let mouse = AimCommand::of_mouse(gesture).filter(|_| self.mode() == Mode::Solving);
        if let Some(command) = shared.command(self.keys(), gesture).or(mouse.map(Command::Aim)) {
            self.obey(command, gesture, shared);
        }
    }

    fn guide(&self) -> &'static [&'static str] {
        super::GUIDE
    }

    fn job(&self, shared: &Shared) -> Option<Job> {
        let pupil = pupil((&self.player, &self.progress, self.idea), shared)?;
        let spare = |level| self.spares.job(self.wish(level, shared), self.seed);
        let assessment = self.trial.as_ref().and_then(Trial::job);
        if let Some(duel) = &self.duel {
            let mut wishes = [duel.side(), 1 - duel.side()].into_iter().map(|side| duel.wish(side));
            return assessment.or_else(|| wishes.find_map(|wish| self.spares.job(wish, self.seed)));
        }
        let (level, mining) = (self.level(), self.shelf.mining_job(pupil, self.seed));
        // The next result may change the level.
        let levels = [level, level + 1, level - 1];
        assessment
            .or_else(|| self.shelf.recall_job(pupil, self.seed))
            .or_else(|| spare(level))
            .or_else(|| mining.clone().filter(|_| self.trial.is_none()))
            .or_else(|| levels.into_iter().find_map(spare))
            .or(mining)
    }

    fn take_reply(&mut self, job: &Job, reply: Reply, shared: &mut Shared) {
        match (job, reply) {
            (_, Reply::Assessment(assessment)) => {
                self.change_trial(shared, |trial| trial.take_assessment(assessment))
            }
            (Job::Recall { situation, .. }, Reply::Puzzles(mut found)) => {
                self.shelf.take_recalled(situation, found.pop())
            }
            (Job::Mine { .. }, Reply::Puzzles(found)) => {
                let Some(pupil) = pupil((&self.player, &self.progress, self.idea), shared) else {
                    return;
                };
                let in_view = self.trial.as_ref().map(|trial| &trial.puzzle);
                self.shelf.take_mined(found, pupil.learner, in_view);
            }
            (_, Reply::Puzzles(found)) => found.into_iter().for_each(|new| self.spares.add(new)),
            (_, _) => return,
        }
        self.seed = shared.new_id();
    }

    fn settle(&mut self, shared: &mut Shared) {
        let terms = &shared.state.terms;
        let seated =
            if terms.opponent.is_some() { terms.computer_plays.other() } else { Disc::Red };
        let player = self.chosen.clone().unwrap_or_else(|| terms.person(seated));
        if self.duel.is_none() && !self.player.as_ref().is_some_and(|old| old.is(&player)) {
            (self.player, self.shelf) = (Some(player), Shelf::default());
            (self.trial, self.level) = (None, None);
        }
        if let Some(cause) = self.trial.as_mut().and_then(Trial::refuse_illegal) {
            shared.warn(sentence(cause));
        }
        let Some(pupil) = pupil((&self.player, &self.progress, self.idea), shared) else { return };
        self.shelf.skip_foreign_games(pupil);
        if self.trial.is_some() || self.mode() == Mode::DuelOver {
            return;
        }
        let is_practice = self.duel.is_none() && self.level.is_none();
        self.trial = match if is_practice { self.shelf.pick(pupil) } else { Pick::Nothing } {
            Pick::Returning(puzzle) => Some(Trial::new(puzzle, true)),
            Pick::Mined(puzzle) => Some(Trial::new(puzzle, false)),
            Pick::Wait => None,
            Pick::Nothing => self
                .spares
                .take(self.wish(self.level(), shared))
                .map(|puzzle| Trial::new(puzzle, false)),
        };
    }
}

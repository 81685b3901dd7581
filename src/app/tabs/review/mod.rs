//! The Review tab. It works on copies, so nothing here changes a recorded game or the score.

mod drill;
mod study;
mod tree;

use connect4::rules::Disc;
use connect4::rules::variant::{Game, Rules};

pub use drill::{Drill, End};
pub use study::Study;

use crate::app::aim::AimCommand;
use crate::app::shared::Route;
use crate::app::{Aim, Gesture, Job, Page, Shared, Target, cycled};
use crate::coach::{Reason, Scores};
use crate::keymap::{CommandName, Line, Table};
use crate::model::Record;
use crate::support::display::sentence;

#[derive(Default)]
pub struct ReviewTab {
    pub study: Option<Study>,
    /// The game is under way, so nothing is revealed until someone agrees.
    pub awaits_consent: bool,
    pub shows_scores: bool,
    pub shows_threats: bool,
    /// The Game tab's game as it was when this tab last looked.
    current: Option<Record>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Empty,
    Asks,
    Study(Rules),
    Drill(Rules),
    DrillOver,
}

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Consent,
    Decline,
    Games,
    Scores,
    Threats,
    Study(StudyCommand),
}

#[derive(Clone, Copy, PartialEq)]
enum StudyCommand {
    Moment(isize),
    Back,
    Forward,
    First,
    Last,
    Ply(usize),
    Node(usize),
    Retry,
    PlayOn,
    Best,
    Why,
    Errors,
    SideLine,
    Leave,
    Undo,
    Copy,
    Aim(AimCommand),
}

impl Mode {
    #[rustfmt::skip]
    fn keys(self) -> Table<Command> {
        use StudyCommand::*;

        let games = |table: Table<_>| table.bar([(CommandName::Games, Command::Games)], "games", "Standings and past games");
        let own = match self {
            Self::Empty => return games(Table::new()),
            Self::Asks => return games(Table::new()
                .bar([(CommandName::Yes, Command::Consent)], "show it", "Review the game under way. It counts as a hint")
                .bar([(CommandName::No, Command::Decline)], "back", "Back to the game")
                .key([(CommandName::Cancel, Command::Decline), (CommandName::Accept, Command::Decline)], "")),
            Self::Study(rules) => Table::new()
                .bar([(CommandName::Up, Moment(-1)), (CommandName::Down, Moment(1))], "moments", "Previous or next key moment")
                .bar([(CommandName::Left, Back), (CommandName::Right, Forward)], "step", "Step through the moves")
                .bar([(CommandName::Retry, Retry)], "retry", "Try this move again; the other side answers")
                .bar([(CommandName::Review, Why)], "why", "Show or hide the reason")
                .bar([(CommandName::Answer, Best)], "best", "Play the best move in its place")
                .bar([(CommandName::PlayOn, PlayOn)], "play on", "Play on from here, or try to beat the plan")
                .key([(CommandName::Errors, Errors)], "Step through one player's errors instead")
                .key(crate::app::Aim::digits(rules).map(|(name, command)| (name, Aim(command))), "Start or extend a side line")
                .key([(CommandName::SideLine, SideLine)], "Next side line")
                .key([(CommandName::Cancel, Leave)], "Back to the game as it was played")
                .key([(CommandName::Undo, Back)], "")
                .key([(CommandName::First, First), (CommandName::Last, Last)], "To the start or the end"),
            Self::Drill(rules) => Table::new()
                .and(crate::app::Aim::keys(rules), Aim)
                .bar([(CommandName::Undo, Undo)], "undo", "Take your move back")
                .bar([(CommandName::Answer, Best)], "best", "Show the best move")
                .bar([(CommandName::Cancel, Leave)], "back", "Back to the review"),
            Self::DrillOver => Table::new()
                .bar([(CommandName::Retry, Retry)], "retry", "Try again from the start")
                .bar([(CommandName::Undo, Undo)], "undo", "Take your move back")
                .bar([(CommandName::Answer, Best)], "best", "Show the best move")
                .bar([(CommandName::Cancel, Leave)], "back", "Back to the review"),
        };
        Table::new()
            .and(own, Command::Study)
            .key([(CommandName::Hint, Command::Scores)], "Show the outcome of each column, and keep it on")
            .key([(CommandName::Threats, Command::Threats)], "Show the threats, and keep them on")
            .key([(CommandName::Copy, Command::Study(Copy))], "Copy the line in view")
            .when(matches!(self, Self::Study(_)), games)
    }
}

impl ReviewTab {
    pub(in crate::app) fn screens() -> Vec<Vec<CommandName>> {
        let widest = Rules::new(10, 8, 4).unwrap_or_default().with_pop_out(true);
        [Mode::Asks, Mode::Study(widest), Mode::Drill(widest), Mode::DrillOver]
            .map(|mode| mode.keys().names())
            .into()
    }

    fn mode(&self) -> Mode {
        let Some(study) = &self.study else { return Mode::Empty };
        match &study.drill {
            _ if self.awaits_consent => Mode::Asks,
            None => Mode::Study(study.record.game.rules()),
            Some(drill) if drill.end.is_some() => Mode::DrillOver,
            Some(_) => Mode::Drill(study.record.game.rules()),
        }
    }

    pub(in crate::app) fn enter(&mut self, shared: &mut Shared) {
        shared.want_records();
        // Paying for a hint changes the record, but not the game.
        let current = Record { hints: [0; 2], ..shared.state.round.record() };
        if self.current.replace(current.clone()).as_ref() != Some(&current) {
            self.study = None;
            if shared.state.round.is_under_way() || current.ending.is_some() {
                self.open(shared.state.round.record(), shared);
            }
        }
    }

    pub(in crate::app) fn open(&mut self, record: Record, shared: &Shared) {
        let round = &shared.state.round;
        self.awaits_consent = record.id == round.id && round.ending().is_none();
        self.study = Some(Study::new(record));
    }
}

impl Study {
    fn obey(&mut self, command: StudyCommand, gesture: &Gesture, shared: &mut Shared) {
        use StudyCommand::*;

        let (lesson, here) = (self.lesson(), self.tree.cursor());
        self.seeks_turning_point &= command == Copy;
        match command {
            Moment(by) => self.go_to_moment(by),
            Back => self.tree.back(),
            Forward => _ = self.tree.forward(),
            First => self.tree.go_to(0),
            Last => while self.tree.forward() {},
            Ply(ply) => self.tree.go_to_ply(ply),
            Node(node) => self.tree.go_to(node),
            Retry if matches!(gesture, Gesture::Repeat(_)) => {}
            Retry => {
                match &self.drill {
                    Some(drill) => self.tree.go_to(drill.start),
                    None => self.tree.back(),
                }
                self.drill =
                    Some(Drill::new(&self.tree, self.drill.take().and_then(|drill| drill.plan)));
            }
            PlayOn => self.play_on(lesson, shared),
            Best => return self.show_best(shared),
            Why => return self.wants_reason = Some(lesson.is_none()),
            Errors => {
                self.set_focus(cycled(
                    &[None, Some(Disc::Red), Some(Disc::Yellow)],
                    &self.focus,
                    1,
                ));
                self.tree.go_to_ply(
                    self.moments.first().map_or(self.tree.branch_ply(), |first| first.judged.ply),
                );
            }
            SideLine => {
                let (ends, in_view) =
                    (self.tree.side_lines(), self.tree.line().last().map_or(0, |&(node, _)| node));
                match ends.is_empty() {
                    true => shared.tell("There are no side lines yet. A digit starts one."),
                    false => self.tree.go_to(cycled(&ends, &in_view, 1)),
                }
            }
            Leave => {
                let start = self
                    .drill
                    .take()
                    .map(|drill| drill.start)
                    .filter(|&start| self.tree.is_recorded(start));
                let branch = start.unwrap_or(self.tree.branch_ply());
                let is_moment = self.moments.iter().any(|moment| moment.judged.ply == branch + 1);
                self.tree.go_to_ply(
                    branch + usize::from(is_moment && (start.is_some() || here != branch)),
                );
            }
            Undo if self.drill.as_mut().is_some_and(|drill| drill.undo(&mut self.tree)) => {}
            Undo => shared.tell("There is nothing to undo."),
            Copy => {
                let mut line = self.tree.position().truncated(0);
                self.tree.line().into_iter().for_each(|(_, step)| _ = line.play(step));
                shared.copy_moves(&line);
            }
            Aim(command) => self.steer(command, gesture, shared),
        }
        if self.tree.cursor() != here || self.drill.is_some() {
            self.wants_reason = None;
        }
        if matches!(command, Ply(_) | Node(_)) {
            self.drill = None;
        }
    }

    fn steer(&mut self, command: AimCommand, gesture: &Gesture, shared: &mut Shared) {
        let rules = self.record.game.rules();
        let aim = &mut Aim::centre(rules);
        let step =
            self.drill.as_mut().map_or(aim, |drill| &mut drill.aim).apply(command, gesture, rules);
        match (step.filter(|_| shared.viewport.shows(rules)), &mut self.drill) {
            (None, _) => {}
            (Some(step), Some(drill)) => drill.take(step),
            (Some(step), None) => {
                self.tree.play(step).unwrap_or_else(|error| shared.warn(sentence(error)))
            }
        }
    }

    /// If a plan is in view, from where it begins.
    fn play_on(&mut self, lesson: Option<Game>, shared: &Shared) {
        let mut plan = None;
        if let Some(lesson) = lesson
            && let Some(why) = shared.analysis.explanation(&lesson)
            && let Some(Reason::Plan(found, _)) = &why.reason
        {
            if lesson != *self.tree.position() {
                self.tree.back();
            }
            why.line.iter().for_each(|&step| _ = self.tree.play(step));
            plan = Some(found.clone());
        } else if self.tree.position().outcome().is_some() {
            self.tree.back();
        }
        self.drill = Some(Drill::new(&self.tree, plan));
    }

    /// In place of the move in view, or of the person's latest in a try.
    fn show_best(&mut self, shared: &mut Shared) {
        let here = self.tree.cursor();
        if !self.drill.as_ref().is_some_and(|drill| drill.is_players_turn(self.tree.position())) {
            self.tree.back();
        }
        let position = self.tree.position();
        let explained = shared
            .analysis
            .explanation(position)
            .filter(|why| why.winner == position.next_player());
        let best = |scores: &Scores| scores.best().map(|(step, _)| step);
        let step = explained
            .and_then(|why| why.first_move())
            .or(shared.analysis.scores(position).and_then(best));
        match step {
            Some(step) => {
                let _ = self.tree.play(step);
                (self.drill, self.wants_reason) = (None, Some(true));
            }
            None => {
                self.tree.go_to(here);
                shared.tell("The best move here is not known yet.");
            }
        }
    }
}

impl Page for ReviewTab {
    fn legend(&self, _: &Shared) -> Vec<Line> {
        self.mode().keys().lines
    }

    fn handle(&mut self, gesture: &Gesture, shared: &mut Shared) {
        let mouse = match *gesture {
            Gesture::Click(Target::Ply(ply)) => Some(StudyCommand::Ply(ply)),
            Gesture::Click(Target::Node(node)) => Some(StudyCommand::Node(node)),
            Gesture::Wheel(lines) if matches!(self.mode(), Mode::Study(_)) => {
                Some(if lines > 0 { StudyCommand::Forward } else { StudyCommand::Back })
            }
            // Pointing alone must not keep the cursor from the turning point.
            Gesture::Point(_) if !matches!(self.mode(), Mode::Drill(_)) => None,
            _ => AimCommand::of_mouse(gesture).map(StudyCommand::Aim),
        };
        let mouse = mouse.filter(|_| !self.awaits_consent).map(Command::Study);
        match shared.command(self.mode().keys(), gesture).or(mouse) {
            Some(Command::Consent) => self.awaits_consent = !shared.take_hint(),
            Some(Command::Decline) => shared.route = Some(Route::Game),
            Some(Command::Games) => shared.route = Some(Route::Browser),
            Some(Command::Scores) => self.shows_scores ^= true,
            Some(Command::Threats) => self.shows_threats ^= true,
            Some(Command::Study(command)) => {
                self.study.iter_mut().for_each(|study| study.obey(command, gesture, shared))
            }
            None => {}
        }
    }

    fn guide(&self) -> &'static [&'static str] {
        super::GUIDE
    }

    fn job(&self, shared: &Shared) -> Option<Job> {
        let study = self.study.as_ref().filter(|_| !self.awaits_consent)?;
        let is_players_turn =
            study.drill.as_ref().is_some_and(|drill| drill.is_players_turn(study.tree.position()));
        study.job(self.shows_scores || is_players_turn, &shared.analysis)
    }

    fn settle(&mut self, shared: &mut Shared) {
        let latest = shared.records.as_ref().and_then(|records| records.history.records.first());
        if let Some(record) = latest.filter(|_| self.study.is_none()) {
            self.open(record.clone(), shared);
        }
        self.study
            .iter_mut()
            .filter(|_| !self.awaits_consent)
            .for_each(|study| study.settle(shared));
    }
}

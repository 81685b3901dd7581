//! The Puzzles tab. It works, and looks at the history, only while it is in front.

mod commands;
mod course;
mod duel;
mod keys;
mod lesson;
mod supply;

use connect4::rules::Disc;
use fastrand::Rng;
use jiff::civil::Date;
use strum::VariantArray;

pub use course::Course;
pub use duel::Duel;
pub use lesson::{LessonPart, OpenLesson};

use crate::app::aim::AimCommand;
use crate::app::{DiskRequest, Drill, Gesture, Job, Output, Page, Shared, Source, Target};
use crate::coach::{Figure, Puzzle, PuzzleFilter, Task};
use crate::keymap::{CommandName, Line};
use crate::model::{
    Attempt, Idea, LEVELS, Learner, Lesson, LessonAttempt, Name, Practice, Progress, Situation,
};
use crate::remote::SyncedMatch;
use crate::store::Change;
use keys::{Activity, Command, CourseCommand, Mode, Stage};
use supply::{LearnerContext, OwnPuzzles, Pick, SparePuzzles};

/// The puzzles of one day, and of each round that someone plays on for.
pub const SET_SIZE: usize = 5;

#[derive(Default)]
pub struct PuzzlesTab {
    /// The puzzle in hand.
    open: Option<Drill>,
    pub duel: Option<Duel>,
    /// It covers the puzzles.
    pub course: Option<Course>,
    pub shows_progress: bool,
    pub practice: Practising,
    /// Who was chosen to practise; otherwise it is whoever did last, or the first person at the board.
    chosen: Option<Name>,
    /// The player's, if it says how good they are.
    rating: Option<i32>,
    /// A level chosen by hand. It holds until a result there takes over.
    level: Option<u8>,
    /// How many of the day's puzzles came before the set in hand.
    before_set: usize,
    /// Where it opens, once the player's progress has been read.
    wanted: Option<FirstPage>,
    own_puzzles: OwnPuzzles,
    spares: SparePuzzles,
    /// Changes with each reply, so that no job repeats the last.
    seed: u64,
}

#[derive(Clone, Copy)]
enum FirstPage {
    /// The lessons for someone who has played nothing yet.
    ForNewPlayer,
    Puzzles,
    Lessons,
    /// The story of a game has asked for it.
    Lesson(Lesson),
}

/// Who practises, and what. Outside a duel, the shelf and the open puzzle are theirs.
#[derive(Default)]
pub struct Practising {
    /// The one idea that is wanted, if only one is.
    pub idea: Option<Idea>,
    player: Option<Name>,
    /// Everyone's. `None` while it is being read.
    progress: Option<Progress>,

    pub today: Option<Date>,
}

impl Practising {
    /// `None` until the files are read.
    fn context<'a>(&'a self, shared: &'a Shared) -> Option<LearnerContext<'a>> {
        let name = self.player.as_ref()?;
        let learner = self.progress.as_ref()?.learner(name);
        let records = &shared.records.as_ref()?.history.records;
        Some(LearnerContext { name, learner, idea: self.idea, records })
    }

    fn record(&mut self, line: Practice, out: &mut Output) {
        if let Some(progress) = &mut self.progress {
            progress.add(line.clone());
        }
        out.store(Change::Practice(Box::new(line)));
    }

    fn is(&self, person: &Name) -> bool {
        self.player.as_ref().is_some_and(|player| player.is(person))
    }
}

impl PuzzlesTab {
    pub(in crate::app) fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub(in crate::app) fn screens() -> Vec<Vec<CommandName>> {
        Mode::all().into_iter().map(|mode| mode.keys().names()).collect()
    }

    /// Whose puzzle is in view.
    pub fn player(&self) -> Option<&Name> {
        match &self.duel {
            Some(duel) => Some(&duel.players[duel.turn()]),
            None => self.practice.player.as_ref(),
        }
    }

    /// The first tries of the set in hand.
    pub fn results_in_set(&self) -> Vec<bool> {
        let (Some(learner), Some(today)) = (self.learner(), self.practice.today) else {
            return Vec::new();
        };
        learner.results_on(today).into_iter().skip(self.before_set).collect()
    }

    pub fn is_set_done(&self) -> bool {
        self.open.is_none() && self.duel.is_none() && self.results_in_set().len() >= SET_SIZE
    }

    /// Whoever asks for more, or for another kind, has finished with the end screen.
    fn play_on(&mut self) {
        self.open = None;
        if self.is_set_done() {
            self.before_set += self.results_in_set().len();
        }
    }

    pub fn learner(&self) -> Option<&Learner> {
        Some(self.practice.progress.as_ref()?.learner(self.player()?))
    }

    pub fn level(&self) -> u8 {
        match (&self.duel, self.level) {
            (Some(duel), _) => duel.levels[duel.turn()],
            (None, Some(level)) => level,
            (None, None) => {
                self.learner().map_or(*LEVELS.start(), |learner| learner.level(self.rating))
            }
        }
    }

    /// Games may have been played since the last visit.
    pub(in crate::app) fn enter(&mut self, out: &mut Output) {
        out.disk(DiskRequest::LoadProgress);
        self.practice.progress = None;
        self.own_puzzles = OwnPuzzles::default();
        self.reseed();
        if self.duel.is_none() && self.open.as_ref().is_some_and(|open| open.end().is_some()) {
            self.open = None;
        }
    }

    pub(in crate::app) fn rename(&mut self, from: &Name, to: &Name) {
        let mut names = vec![self.chosen.as_mut(), self.practice.player.as_mut()];
        if let Some(duel) = &mut self.duel {
            names.extend([Some(&mut duel.players.red), Some(&mut duel.players.yellow)]);
        }
        for name in names.into_iter().flatten() {
            if name.is(from) {
                *name = to.clone();
            }
        }
        if self.duel.as_ref().is_some_and(|duel| duel.players.red.is(&duel.players.yellow)) {
            self.leave_duel();
        }
    }

    pub(in crate::app) fn take_progress(&mut self, progress: Progress, today: Date) {
        if self.chosen.is_none() {
            self.chosen = progress.latest.clone().filter(Name::is_chosen);
        }
        self.practice.progress = Some(progress);
        self.set_today(today);
    }

    pub(in crate::app) fn set_today(&mut self, today: Date) {
        if self.practice.today != Some(today) {
            self.before_set = 0;
        }
        self.practice.today = Some(today);
    }

    pub(in crate::app) fn take_task(&mut self, task: Task) {
        if let Some(Course::Open(open)) = &mut self.course
            && open.lesson == task.lesson
        {
            open.take_task(task);
        }
        self.reseed();
    }

    pub(in crate::app) fn take_made(&mut self, puzzle: Puzzle) {
        self.spares.add(puzzle);
        self.reseed();
    }

    pub(in crate::app) fn take_recalled(&mut self, situation: &Situation, puzzle: Option<Puzzle>) {
        self.own_puzzles.take_recalled(situation, puzzle);
        self.reseed();
    }

    pub(in crate::app) fn take_mined(&mut self, found: Vec<Puzzle>) {
        if let (Some(player), Some(progress)) = (&self.practice.player, &self.practice.progress) {
            let in_view = self.open.as_ref().and_then(Drill::puzzle);
            self.own_puzzles.take_mined(found, progress.learner(player), in_view);
        }
        self.reseed();
    }

    fn reseed(&mut self) {
        self.seed = Rng::with_seed(self.seed).u64(..);
    }

    /// The one in view.
    pub fn drill(&self) -> Option<&Drill> {
        let Some(course) = &self.course else { return self.open.as_ref() };
        if let LessonPart::Exercise(drill) = &course.open()?.part { Some(drill) } else { None }
    }

    fn drill_mut(&mut self) -> Option<&mut Drill> {
        match &mut self.course {
            None => self.open.as_mut(),
            Some(Course::List(_)) => None,
            Some(Course::Open(open)) => {
                if let LessonPart::Exercise(drill) = &mut open.part {
                    Some(drill)
                } else {
                    None
                }
            }
        }
    }

    fn mode(&self) -> Mode {
        let stage = match (&self.course, &self.open) {
            (Some(course), _) => return course.mode(),
            _ if self.duel.as_ref().is_some_and(Duel::is_over) => Stage::DuelOver,
            _ if self.shows_progress => Stage::Progress,
            (None, Some(drill)) => Stage::of(drill),
            (None, None) if self.is_set_done() => Stage::SetIsDone,
            (None, None) => Stage::Waiting,
        };
        Mode {
            stage,
            activity: if self.duel.is_some() { Activity::Duel } else { Activity::Practice },
        }
    }

    /// The two at the board keep their colours, or "Red" would be asked to move for Yellow.
    fn filter(&self, level: u8, shared: &Shared) -> PuzzleFilter {
        if let Some(duel) = &self.duel {
            return duel.filter(duel.turn());
        }
        let terms = shared.state().terms();
        let colour = Disc::ALL.into_iter().find(|&colour| self.practice.is(&terms.person(colour)));
        PuzzleFilter::near(self.practice.idea, level, colour)
    }

    /// Another player gets puzzles of their own.
    fn follow_player(&mut self, shared: &Shared) {
        let terms = shared.state().terms();
        let seat = shared.play.synced().map_or(terms.first_persons_seat(), SyncedMatch::colour);
        let player = self.chosen.clone().unwrap_or_else(|| terms.person(seat));
        if self.duel.is_none() && !self.practice.is(&player) {
            self.practice.player = Some(player);
            self.own_puzzles = OwnPuzzles::default();
            self.open = None;
            self.level = None;
            self.before_set = 0;
            self.wanted.get_or_insert(FirstPage::ForNewPlayer);
            match self.course {
                Some(Course::List(_)) => self.list_lessons(),
                Some(Course::Open(_)) | None => self.course = None,
            }
        }
    }

    pub(in crate::app) fn turn_to(&mut self, lessons: bool) {
        self.shows_progress = false;
        self.wanted = Some(if lessons { FirstPage::Lessons } else { FirstPage::Puzzles });
    }

    fn open_as_wanted(&mut self, shared: &Shared) {
        let Some(context) = self.practice.context(shared) else { return };
        let has_played =
            || context.records.iter().any(|record| record.colour_of(context.name).is_some());
        let is_free = self.duel.is_none() && !self.shows_progress;
        match self.wanted {
            Some(FirstPage::Lesson(lesson)) => self.start_lesson(lesson, true),
            Some(FirstPage::ForNewPlayer)
                if is_free && context.learner.is_new() && !has_played() =>
            {
                self.list_lessons()
            }
            Some(FirstPage::ForNewPlayer) if is_free => {
                if let Some(lesson) = context.learner.begun_lesson() {
                    self.start_lesson(lesson, false);
                }
            }
            Some(FirstPage::Lessons) => {
                self.leave_duel();
                self.list_lessons();
            }
            Some(FirstPage::Puzzles) => self.course = None,
            Some(FirstPage::ForNewPlayer) | None => {}
        }
        self.wanted = None;
    }

    fn record_first_result(&mut self, shared: &Shared, out: &mut Output) {
        let (Some(player), Some(day)) = (self.player().cloned(), self.practice.today) else {
            return;
        };
        let Some(drill) = self.drill_mut() else { return };
        let Some(solved) = drill.advance(&shared.analysis, out) else { return };
        let line = match drill.source {
            Source::Puzzle { ref puzzle, is_repeat } => {
                let Puzzle { situation, idea, level, .. } = puzzle.clone();
                if situation.played.is_none() && !is_repeat {
                    self.level = None;
                }
                Practice::Attempt(Attempt {
                    player,
                    situation,
                    idea,
                    level,
                    solved,
                    day: Some(day),
                })
            }
            Source::Moment(_) => return,
            Source::Lesson { ref task, place } => {
                Practice::Lesson(LessonAttempt { player, lesson: task.lesson, place, solved, day })
            }
        };
        match (&mut self.course, &mut self.duel) {
            (Some(Course::Open(open)), _) => open.results.push(solved),
            (_, Some(duel)) => duel.record(solved),
            _ => {}
        }
        self.practice.record(line, out);
    }

    /// The player's own puzzles come first, unless a level was asked for.
    fn open_next(&mut self, shared: &Shared) {
        let Some(context) = self.practice.context(shared) else { return };
        self.own_puzzles.skip_foreign_games(context);
        if self.open.is_some()
            || self.duel.as_ref().is_some_and(Duel::is_over)
            || self.is_set_done()
        {
            return;
        }
        let wants_own = self.duel.is_none() && self.level.is_none();
        let pick = if wants_own { self.own_puzzles.pick(context) } else { Pick::Nothing };
        let is_repeat = matches!(pick, Pick::Returning(_));
        let puzzle = match pick {
            Pick::Returning(puzzle) | Pick::Mined(puzzle) => Some(puzzle),
            Pick::Wait => None,
            Pick::Nothing => self.spares.take(self.filter(self.level(), shared)),
        };
        self.open = puzzle.map(|puzzle| Drill::new(Source::Puzzle { puzzle, is_repeat }));
    }

    /// What is needed soonest comes first.
    fn supply_job(&self, context: LearnerContext, shared: &Shared) -> Option<Job> {
        if let Some(duel) = &self.duel {
            let spare_for = |player| self.spares.job(duel.filter(player), self.seed);
            return spare_for(duel.turn()).or_else(|| spare_for(duel.turn().other()));
        }
        let spare_at = |level| self.spares.job(self.filter(level, shared), self.seed);
        let level = self.level();
        if let Some(job) =
            self.own_puzzles.recall_job(context, self.seed).or_else(|| spare_at(level))
        {
            return Some(job);
        }
        let mining = self.own_puzzles.mining_job(context, self.seed);
        if mining.is_some() && self.open.is_none() {
            return mining;
        }
        // The next result may change the level.
        spare_at(level + 1).or_else(|| spare_at(level - 1)).or(mining)
    }
}

impl Page for PuzzlesTab {
    fn legend(&self, _: &Shared) -> Vec<Line> {
        self.mode().keys().lines
    }

    fn handle(&mut self, gesture: &Gesture, shared: &Shared, out: &mut Output) {
        let mode = self.mode();
        let by_mouse = match (mode.stage, gesture) {
            (Stage::Solving, _) => AimCommand::of_mouse(gesture).map(Command::Steer),
            (Stage::Lessons, &Gesture::Select(Target::Item(index))) => {
                Some(Command::Course(CourseCommand::Start(Lesson::VARIANTS.get(index).copied())))
            }
            _ => None,
        };
        if let Some(command) = shared.command(mode.keys(), gesture).or(by_mouse) {
            self.obey(command, gesture, shared, out);
        }
    }

    fn job(&self, shared: &Shared) -> Option<Job> {
        if let Some(assessment) = self.drill().and_then(|drill| drill.exercise.job()) {
            return Some(assessment);
        }
        match self.course.as_ref().and_then(Course::open) {
            Some(open) => open.job(self.seed),
            None => self.supply_job(self.practice.context(shared)?, shared),
        }
    }

    fn figure(&self, _: &Shared) -> Option<Figure> {
        if let Some(LessonPart::Demonstration(demo)) =
            self.course.as_ref().and_then(Course::open).map(|it| &it.part)
        {
            return Some(demo.step().figure.clone());
        }
        Some(self.drill()?.annotated()?.figure)
    }

    fn settle(&mut self, shared: &Shared, out: &mut Output) {
        self.follow_player(shared);
        self.rating = shared
            .standings()
            .zip(self.practice.player.as_ref())
            .and_then(|(standings, name)| standings.anchored_rating(name));
        self.open_as_wanted(shared);
        if let Some(Course::Open(open)) = &mut self.course {
            open.settle();
        }
        self.record_first_result(shared, out);
        self.open_next(shared);
    }
}

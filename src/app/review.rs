//! The Review tab. It works on copies, so nothing here changes a recorded game or the score.

use std::collections::HashSet;

use connect4::rules::{Column, Game};

use super::{Analysis, App, Command, Context, Effect, Job, Tab, sentence, steer};
use crate::coach::Hint;
use crate::store::{History, Record, Tally};

/// How far Page Up and Page Down move in the list of games.
const PAGE: isize = 10;

#[derive(Clone, Debug, PartialEq)]
pub enum Mode {
    /// The game is under way, so nothing is revealed until someone agrees.
    Asks,
    Steps,
    /// The players move on a copy, from the position after `from` moves.
    Practice {
        game: Game,
        from: usize,
    },
    /// Perfect play from the position after `from` moves; `shown` moves of it, once someone steps.
    Answer {
        from: usize,
        shown: Option<usize>,
    },
}

pub struct ReviewTab {
    pub subject: Option<Record>,
    pub mode: Mode,
    /// How many moves are on the board.
    pub ply: usize,
    pub aim: Column,
    /// The moves whose better alternative has been shown.
    pub answered: HashSet<usize>,
    pub history: Option<History>,
    pub head_to_head: Option<Tally>,
    /// The place in the list of games, while that is open.
    pub choice: Option<usize>,
    /// The solver failed, and is not asked again until the tab is next opened.
    pub is_stalled: bool,
    /// The Game tab's game as it was when this tab last looked.
    current: Option<Record>,
}

impl Default for ReviewTab {
    fn default() -> Self {
        Self {
            subject: None,
            mode: Mode::Steps,
            ply: 0,
            aim: Column::CENTER,
            answered: HashSet::new(),
            history: None,
            head_to_head: None,
            choice: None,
            is_stalled: false,
            current: None,
        }
    }
}

impl ReviewTab {
    pub fn context(&self) -> Context {
        match self.mode {
            _ if self.choice.is_some() => Context::Games,
            _ if self.subject.is_none() => Context::ReviewEmpty,
            Mode::Asks => Context::ReviewAsks,
            Mode::Steps => Context::Review,
            Mode::Practice { .. } => Context::Practice,
            Mode::Answer { .. } => Context::Answer,
        }
    }

    /// The game under way, if there is one, and then the history.
    pub fn games(&self) -> impl Iterator<Item = &Record> {
        let under_way = self.current.as_ref().filter(|current| is_under_way(current));
        let earlier = self.history.iter().flat_map(|history| &history.records);
        under_way
            .into_iter()
            .chain(earlier.filter(move |record| under_way.is_none_or(|own| own.id != record.id)))
    }

    /// Perfect play after the first `from` moves, as far as it is known.
    pub fn continuation(&self, from: usize, analysis: &Analysis) -> Option<Game> {
        let mut game = self.subject.as_ref()?.game.truncated(from);
        while let Some(scores) = analysis.complete(&game)
            && let Some(hint) = Hint::new(&game, Some(&scores))
            && game.play(hint.column).is_ok()
        {}
        Some(game)
    }

    pub(super) fn job(&self, analysis: &Analysis) -> Option<Job> {
        let subject =
            self.subject.as_ref().filter(|_| !self.is_stalled && self.mode != Mode::Asks)?;
        let urgent = match &self.mode {
            Mode::Practice { game, .. } => analysis.next_for_review(game),
            &Mode::Answer { from, .. } => {
                self.continuation(from, analysis).filter(|game| game.outcome().is_none())
            }
            Mode::Asks | Mode::Steps => None,
        };
        urgent.or_else(|| analysis.next_for_review(&subject.game)).map(Job::Columns)
    }

    fn open(&mut self, record: Option<Record>) {
        let is_live = record == self.current && record.as_ref().is_some_and(is_under_way);
        self.mode = if is_live { Mode::Asks } else { Mode::Steps };
        self.ply = record.as_ref().map_or(0, |record| record.game.moves().len());
        (self.subject, self.choice) = (record, None);
        self.answered.clear();
        self.count_head_to_head();
    }

    fn count_head_to_head(&mut self) {
        let both = self.history.as_ref().zip(self.subject.as_ref());
        self.head_to_head = both.map(|(history, subject)| history.head_to_head(subject.names()));
    }

    fn choose(&mut self, choice: usize, command: Command) {
        let step = match command {
            Command::Up => -1,
            Command::Down => 1,
            Command::PageUp => -PAGE,
            Command::PageDown => PAGE,
            Command::First => isize::MIN,
            Command::Last => isize::MAX,
            Command::Accept => {
                let record = self.games().nth(choice).or(self.subject.as_ref()).cloned();
                return self.open(record);
            }
            _ => return self.choice = None,
        };
        self.choice =
            Some(choice.saturating_add_signed(step).min(self.games().count().saturating_sub(1)));
    }

    fn step(&mut self, game: &Game, command: Command, analysis: &Analysis) {
        let moments = analysis.review(game).key_moments();
        let moments = || moments.iter().map(|moment| moment.judged.ply);
        self.ply = match command {
            Command::Left => self.ply.saturating_sub(1),
            Command::Right => game.moves().len().min(self.ply + 1),
            Command::First => 0,
            Command::Last => game.moves().len(),
            Command::Down => {
                moments().find(|&ply| ply > self.ply).or(moments().next()).unwrap_or(self.ply)
            }
            Command::Up => {
                moments().rfind(|&ply| ply < self.ply).or(moments().next_back()).unwrap_or(self.ply)
            }
            _ => self.ply,
        };
    }

    fn show_answer(&mut self) {
        self.answered.insert(self.ply);
        self.mode = Mode::Answer { from: self.ply.saturating_sub(1), shown: None };
    }

    fn practise(&mut self, game: Game) {
        self.aim = Column::CENTER;
        self.mode = Mode::Practice { from: game.moves().len(), game };
    }
}

/// How many moves of a continuation are on the board. A long one would bury the position, so at
/// first only its first move is.
pub fn moves_shown(line: &Game, from: usize, shown: Option<usize>) -> usize {
    const SHORT: usize = 13;
    let all = line.moves().len().saturating_sub(from);
    let is_short = line.outcome().is_some() && all <= SHORT;
    shown.unwrap_or(if is_short { all } else { 1 }).min(all)
}

fn is_under_way(record: &Record) -> bool {
    record.ending().is_none() && !record.game.moves().is_empty()
}

impl App {
    pub(super) fn enter_review(&mut self) {
        let current = self.state.record();
        let review = &mut self.review;
        review.is_stalled = false;
        if review.current.as_ref() != Some(&current) {
            review.current = Some(current.clone());
            review.history = None;
            review.open(Some(current).filter(|current| !current.game.moves().is_empty()));
        }
        self.effects.push(Effect::LoadHistory);
    }

    pub(super) fn take_history(&mut self, history: History) {
        if history.damaged_lines > 0 && self.tab == Tab::Review {
            let lines = history.damaged_lines;
            self.warn(format!(
                "Damaged lines in the history: {lines}. They are skipped, and left in the file."
            ));
        }
        let latest = history.records.first().cloned();
        self.review.history = Some(history);
        if self.review.subject.is_none() {
            self.review.open(latest);
        } else {
            self.review.count_head_to_head();
        }
    }

    pub(super) fn review_command(&mut self, command: Command) {
        let review = &mut self.review;
        if let Some(choice) = review.choice {
            return review.choose(choice, command);
        }
        let Some(recorded) = review.subject.as_ref().map(|subject| subject.game.clone()) else {
            return;
        };
        let earlier = review.ply.saturating_sub(1);
        // Nothing follows a game's end, so there the position before it is meant.
        let open_ply =
            if recorded.truncated(review.ply).outcome().is_some() { earlier } else { review.ply };
        match (&mut review.mode, command) {
            (_, Command::Games) => review.choice = Some(0),
            (Mode::Asks, Command::Accept) => review.mode = Mode::Steps,
            (Mode::Asks, _) => self.show_tab(Tab::Game),
            (_, Command::Cancel) => review.mode = Mode::Steps,
            (_, Command::TryAgain) => review.practise(recorded.truncated(earlier)),
            (Mode::Practice { from, .. }, Command::ShowAnswer) if *from > earlier => {
                review.ply = recorded.moves().len().min(*from + 1);
                review.show_answer();
            }
            (_, Command::ShowAnswer) => review.show_answer(),
            (Mode::Steps, Command::PlayOn) => review.practise(recorded.truncated(open_ply)),
            (Mode::Steps, Command::ShowLine) => {
                review.mode = Mode::Answer { from: open_ply, shown: None }
            }
            (Mode::Steps, Command::Copy) => self.copy_moves(&recorded),
            (Mode::Steps, _) => review.step(&recorded, command, &self.analysis),
            (Mode::Practice { .. }, Command::Left | Command::Right) => {
                review.aim = steer(review.aim, command)
            }
            (Mode::Practice { game, from }, Command::Undo) if game.moves().len() > *from => {
                _ = game.undo()
            }
            (Mode::Practice { game, .. }, Command::Accept | Command::Drop(_)) => {
                if let Command::Drop(column) = command {
                    review.aim = column;
                }
                if let Err(error) = game.play(review.aim) {
                    self.warn(sentence(error));
                }
            }
            (&mut Mode::Answer { from, shown }, _) => {
                let line = review.continuation(from, &self.analysis).unwrap_or(recorded);
                let shown = match command {
                    Command::Left => moves_shown(&line, from, shown).saturating_sub(1),
                    Command::Right => moves_shown(&line, from, shown) + 1,
                    Command::First => 0,
                    _ => usize::MAX,
                };
                review.mode = Mode::Answer { from, shown: Some(shown) };
            }
            _ => {}
        }
    }
}

//! What the review and practice show just now, for the screen, the text and the listener alike.

use connect4::rules::Game;
use strum::VariantArray;

use super::figure::without_signs;
use super::{Diagram, Medium, Names, lesson, puzzle, spoken};
use crate::app::Drill;
use crate::app::tabs::puzzles::Duel;
use crate::model::{Learner, Lesson, Name};

pub enum Page<'a> {
    /// For the solver or the disk.
    Waiting,
    Board(Box<BoardPage<'a>>),
    /// A heading, and lines under it.
    Text(String, Vec<String>),
    /// With the chosen one.
    Lessons(&'a Name, &'a Learner, Lesson),
}

pub struct BoardPage<'a> {
    pub title: String,
    /// The real discs.
    pub game: Game,
    pub diagram: Diagram,
    pub names: Names<'a>,
    /// Where it stands in the story, the set or the lesson.
    pub place: String,
    pub note: String,
    /// The column over which the reader's disc hovers.
    pub aim: Option<usize>,
    /// The picture, and all but the first sentence, are those of the page before.
    pub is_reminder: bool,
    /// The reader's move is being judged.
    pub is_busy: bool,
    /// `None` in a review.
    pub practice: Option<PracticeFacts<'a>>,
}

#[derive(Default)]
pub struct PracticeFacts<'a> {
    /// The first tries so far, among so many.
    pub results: (Vec<bool>, usize),
    /// A few words on whose turn it is, or how it has ended.
    pub headline: String,
    /// `None` in a demonstration.
    pub drill: Option<&'a Drill>,
    pub duel: Option<&'a Duel>,
}

impl<'a> From<BoardPage<'a>> for Page<'a> {
    fn from(page: BoardPage<'a>) -> Self {
        Self::Board(Box::new(page))
    }
}

impl Page<'_> {
    /// What stays longest comes first. `None` while it waits.
    pub fn lines(&self, medium: Medium) -> Option<Vec<String>> {
        match self {
            Self::Waiting => None,
            Self::Board(page) if page.is_busy => None,
            Self::Board(page) => Some(page.lines(medium)),
            Self::Text(heading, lines) => Some([&[format!("{heading}.")], &lines[..]].concat()),
            &Self::Lessons(player, learner, chosen) => Some(lessons(player, learner, chosen)),
        }
    }
}

impl<'a> BoardPage<'a> {
    pub fn new(title: String, game: &Game, diagram: Diagram, names: Names<'a>) -> Self {
        Self {
            title,
            game: game.clone(),
            diagram,
            names,
            place: String::new(),
            note: String::new(),
            aim: None,
            is_reminder: false,
            is_busy: false,
            practice: None,
        }
    }

    /// With the reader's part in it.
    pub fn tried_in(self, drill: &Drill) -> Self {
        let aim =
            if drill.exercise.is_players_turn() { Some(drill.exercise.aim.column) } else { None };
        Self {
            game: drill.exercise.game().clone(),
            aim,
            is_busy: aim.is_none() && drill.end().is_none(),
            ..self
        }
    }

    fn lines(&self, medium: Medium) -> Vec<String> {
        let mut told = self.diagram.told(medium, self.names).trim_end().to_owned();
        let mut lines = vec![format!("{}.", self.title)];
        match (&self.practice, medium) {
            (Some(PracticeFacts { drill: Some(drill), headline, duel, .. }), _) => {
                let place = duel.map_or_else(|| self.place.clone(), puzzle::duel_so_far);
                lines.extend(self.position_of(drill, &place, medium));
                if drill.end().is_some() {
                    let between = if medium == Medium::Speech { ' ' } else { '\n' };
                    told = format!("{headline}.{between}{told}");
                }
            }
            (Some(_), Medium::Speech) => lines.push(spoken::board(&self.game.board(), self.names)),
            _ if self.is_reminder => told = without_signs(&self.diagram.sentences[0]),
            _ => {}
        }
        lines.push(told);
        lines
    }

    /// A listener hears the board once, and then each move.
    fn position_of(&self, drill: &Drill, place: &str, medium: Medium) -> Vec<String> {
        let start = drill.exercise.start();
        if medium == Medium::Pictures {
            return vec![format!("{place}.")];
        }
        let mut lines = vec![format!("{place}. {}", spoken::board(&start.board(), self.names))];
        for moves in start.moves().len() + 1..=self.game.moves().len() {
            lines.push(spoken::last_move(&self.game.truncated(moves), self.names));
        }
        lines
    }
}

fn lessons(player: &Name, learner: &Learner, chosen: Lesson) -> Vec<String> {
    let mut list = format!("{}.", lesson::list_title(player.as_str()));
    for &one in Lesson::VARIANTS {
        list += &format!(" {}: {}", one.number(), lesson::title(one));
        match lesson::standing(&learner.lesson(one)) {
            standing if standing.is_empty() => list += ".",
            standing => list += &format!(", {standing}."),
        }
    }
    vec![list, format!("Type a lesson's number. The next is lesson {}.", chosen.number())]
}

//! What the review and practice show just now, for the screen, the text and the listener alike.

use connect4::rules::Game;
use strum::VariantArray;

use super::{Diagram, Medium, Names, lesson, puzzle, spoken};
use crate::app::tabs::puzzles::{Drill, Duel};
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
    /// `None` in a review.
    pub practice: Option<PracticeFacts<'a>>,
}

pub struct PracticeFacts<'a> {
    /// Where it stands in the set or the lesson.
    pub place: String,
    /// The first tries so far, among so many.
    pub results: (Vec<bool>, usize),
    pub note: String,
    /// A few words on whose turn it is, or how it has ended.
    pub headline: String,
    /// `None` in a demonstration.
    pub drill: Option<&'a Drill>,
    pub duel: Option<&'a Duel>,
}

impl<'a> Page<'a> {
    pub fn board(title: String, game: Game, diagram: Diagram, names: Names<'a>) -> Self {
        Self::Board(Box::new(BoardPage { title, game, diagram, names, practice: None }))
    }

    /// The heading and the sentences, without the picture.
    pub fn into_text(self) -> Option<(String, Vec<String>)> {
        match self {
            Self::Board(page) => Some((page.title, page.diagram.sentences)),
            Self::Text(heading, lines) => Some((heading, lines)),
            Self::Waiting | Self::Lessons(..) => None,
        }
    }

    /// Under its heading, with blank lines around that.
    pub fn as_section(&self, medium: Medium) -> String {
        match self {
            Self::Board(page) => {
                format!("\n{}\n\n{}", page.title, page.diagram.told(medium, page.names))
            }
            Self::Text(heading, lines) => format!("\n{heading}\n\n{}\n", lines.join(" ")),
            Self::Waiting | Self::Lessons(..) => String::new(),
        }
    }

    /// What stays longest comes first. `None` while it waits.
    pub fn lines(&self, medium: Medium) -> Option<Vec<String>> {
        match self {
            Self::Waiting => None,
            Self::Board(page) => page.lines(medium),
            Self::Text(heading, lines) => Some([&[format!("{heading}.")], &lines[..]].concat()),
            &Self::Lessons(player, learner, chosen) => Some(lessons(player, learner, chosen)),
        }
    }
}

impl BoardPage<'_> {
    fn lines(&self, medium: Medium) -> Option<Vec<String>> {
        let mut told = self.diagram.told(medium, self.names).trim_end().to_owned();
        let mut lines = vec![format!("{}.", self.title)];
        match (&self.practice, medium) {
            (Some(PracticeFacts { drill: Some(drill), place, headline, duel, .. }), _) => {
                if drill.end().is_none() && !drill.exercise.is_players_turn() {
                    return None;
                }
                let place = duel.map_or_else(|| place.clone(), puzzle::duel_so_far);
                lines.extend(self.position_of(drill, &place, medium));
                if drill.end().is_some() {
                    let between = if medium == Medium::Speech { ' ' } else { '\n' };
                    told = format!("{headline}.{between}{told}");
                }
            }
            (Some(_), Medium::Speech) => lines.push(spoken::board(&self.game.board(), self.names)),
            _ => {}
        }
        lines.push(told);
        Some(lines)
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

//! What the Puzzles tab shows, in words alone.

use connect4::rules::Game;
use strum::VariantArray;

use super::practice::{BoardSheet, Sheet, sheet};
use super::{COLOURS, lesson, spoken};
use crate::app::tabs::puzzles::PuzzlesTab;
use crate::model::Lesson;

/// Line by line, what stays longest first. `None` while the tab waits for the solver or the disk.
pub fn account(tab: &PuzzlesTab) -> Option<Vec<String>> {
    match sheet(tab) {
        Sheet::Waiting => None,
        Sheet::Text(heading, lines) => Some([vec![format!("{heading}.")], lines].concat()),
        Sheet::Lessons(chosen) => lessons(tab, chosen),
        Sheet::Board(sheet) => board(&sheet),
    }
}

/// The position that a listener's questions are about.
pub fn game_in_view(tab: &PuzzlesTab) -> Option<Game> {
    if let Sheet::Board(sheet) = sheet(tab) { Some(sheet.game) } else { None }
}

fn lessons(tab: &PuzzlesTab, chosen: Lesson) -> Option<Vec<String>> {
    let learner = tab.learner()?;
    let mut list = format!("{}.", lesson::list_title(tab.player()?.as_str()));
    for &one in Lesson::VARIANTS {
        list += &format!(" {}: {}", one.number(), lesson::title(one));
        match lesson::standing(&learner.lesson(one)) {
            standing if standing.is_empty() => list += ".",
            standing => list += &format!(", {standing}."),
        }
    }
    Some(vec![list, format!("Type a lesson's number. The next is lesson {}.", chosen.number())])
}

fn board(sheet: &BoardSheet) -> Option<Vec<String>> {
    let mut lines = vec![format!("{}.", sheet.title)];
    let Some(solving) = sheet.solving else {
        lines.push(spoken::board(&sheet.game.board(), COLOURS));
        lines.push(sheet.diagram.to_words(COLOURS));
        return Some(lines);
    };
    if solving.end().is_none() && !solving.exercise.is_players_turn() {
        return None;
    }
    let start = solving.exercise.start();
    lines.push(format!("{}. {}", sheet.place, spoken::board(&start.board(), COLOURS)));
    for moves in start.moves().len() + 1..=sheet.game.moves().len() {
        lines.push(spoken::last_move(&sheet.game.truncated(moves), COLOURS));
    }
    let words = sheet.diagram.to_words(COLOURS);
    lines.push(if solving.end().is_some() {
        format!("{}. {words}", sheet.headline)
    } else {
        words
    });
    Some(lines)
}

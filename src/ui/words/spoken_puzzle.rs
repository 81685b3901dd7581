//! What the Puzzles tab shows, in words alone.

use super::{COLOURS, Diagram, puzzle, spoken};
use crate::app::tabs::puzzles::{PuzzleHelp, PuzzlesTab};

/// Line by line, what stays longest first. `None` while the tab waits for the solver or the disk.
pub fn account(tab: &PuzzlesTab) -> Option<Vec<String>> {
    let open = tab.open.as_ref()?;
    let exercise = &open.exercise;
    let start = &open.puzzle.situation.game;
    let mut lines = vec![format!(
        "Puzzle for {}, level {}. {}",
        tab.player()?,
        open.puzzle.level,
        spoken::board(&start.board(), COLOURS)
    )];
    for moves in 1..=exercise.moves().len() {
        let game = exercise.game().truncated(start.moves().len() + moves);
        lines.push(spoken::last_move(&game, COLOURS));
    }
    if let Some(telling) = open.telling() {
        let mut sentences = puzzle::verdict(open, &telling);
        let headline = sentences.remove(0);
        let diagram = Diagram::new(telling.figure, sentences).headed(headline);
        lines.push(format!("{}. {}", puzzle::headline(open, None), diagram.to_words(COLOURS)));
    } else if exercise.is_players_turn() {
        let is_shown = exercise.examiner.help == PuzzleHelp::Square;
        let answer = exercise.game().board().landing(exercise.examiner.answer.column());
        lines.push(puzzle::instructions(open, if is_shown { answer } else { None }).join(" "));
    } else {
        return None;
    }
    Some(lines)
}

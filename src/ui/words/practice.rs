//! What the Puzzles tab shows just now, for the screen and the listener alike.

use connect4::rules::{Game, Square};

use super::{COLOURS, Diagram, choice, claims, lesson, place, puzzle};
use crate::app::tabs::puzzles::{Course, LessonPart, OpenLesson, OpenPuzzle, OpenTask, PuzzleEnd};
use crate::app::tabs::puzzles::{PuzzleHelp, PuzzlesTab, SET_SIZE, Solving};
use crate::coach::{Assessment, Figure, Sign, Telling, winning_moves};
use crate::model::{Learner, Lesson, Name};
use crate::support::text::counted;

pub enum Sheet<'a> {
    Waiting,
    Board(Box<BoardSheet<'a>>),
    /// A heading, and lines under it.
    Text(String, Vec<String>),
    Lessons(Lesson),
}

pub struct BoardSheet<'a> {
    pub title: String,
    /// Where it stands in the set or the lesson.
    pub place: String,
    /// The first tries so far, among so many.
    pub results: (Vec<bool>, usize),
    pub note: String,
    /// A few words on whose turn it is, or how it has ended.
    pub headline: String,
    /// The real discs.
    pub game: Game,
    pub diagram: Diagram,
    /// `None` in a demonstration.
    pub solving: Option<&'a Solving>,
}

pub fn sheet(tab: &PuzzlesTab) -> Sheet<'_> {
    let (Some(player), Some(learner)) = (tab.player(), tab.learner()) else {
        return Sheet::Waiting;
    };
    match (&tab.course, &tab.open) {
        (&Some(Course::List(chosen)), _) => Sheet::Lessons(chosen),
        (Some(Course::Open(open)), _) => lesson_sheet(open, player),
        (None, _) if tab.is_set_done() => set_summary(tab, player, learner),
        (None, Some(open)) => Sheet::Board(Box::new(puzzle_sheet(tab, open, player, learner))),
        (None, None) => Sheet::Waiting,
    }
}

fn puzzle_sheet<'a>(
    tab: &PuzzlesTab,
    open: &'a OpenPuzzle,
    player: &Name,
    learner: &Learner,
) -> BoardSheet<'a> {
    let solving = &open.solving;
    let results = tab.results_in_set();
    let number = results.len() + usize::from(solving.result.is_none());
    let is_idea_known = solving.is_right() || tab.practice.idea.is_some();
    let mut note =
        if is_idea_known { puzzle::idea_name(open.puzzle.idea) } else { puzzle::source(open) };
    if note.is_empty() && learner.is_new() && tab.duel.is_none() {
        note = puzzle::FIRST_PUZZLE;
    }
    let diagram = match open.telling() {
        Some(telling) => told(puzzle::verdict(open, &telling), telling),
        None => {
            let figure = Figure::plain(solving.exercise.game());
            asking(solving, figure, puzzle::own_task(&open.puzzle), puzzle::idea_hint(&open.puzzle))
        }
    };
    let will_return = solving.is_right() && solving.result == Some(false);
    BoardSheet {
        title: format!("{player}, level {}", open.puzzle.level),
        place: if tab.duel.is_some() {
            String::new()
        } else {
            format!("Puzzle {number} of {SET_SIZE}")
        },
        results: if tab.duel.is_some() { (Vec::new(), 0) } else { (results, SET_SIZE) },
        note: note.into(),
        headline: if will_return {
            "Right. It will come back".into()
        } else {
            headline(solving, player, tab.duel.is_some())
        },
        game: solving.exercise.game().clone(),
        diagram,
        solving: Some(solving),
    }
}

fn lesson_sheet<'a>(open: &'a OpenLesson, player: &Name) -> Sheet<'a> {
    let title = lesson::numbered_title(open.lesson);
    let note = if player.is_chosen() { format!("For {player}") } else { String::new() };
    Sheet::Board(Box::new(match &open.part {
        LessonPart::Waiting => return Sheet::Waiting,
        LessonPart::Finished => {
            return Sheet::Text(title, lesson::finished(open.lesson, &open.results));
        }
        LessonPart::Demonstration(demo) => BoardSheet {
            title,
            place: format!("Step {} of {}", demo.at + 1, demo.steps.len()),
            results: (Vec::new(), 0),
            note,
            headline: if demo.is_at_end() { lesson::YOUR_TURN_NEXT } else { lesson::WATCH }.into(),
            game: demo.step().game.clone(),
            diagram: Diagram::new(demo.step().figure.clone(), vec![demo.step().sentence.into()]),
            solving: None,
        },
        LessonPart::Exercise(task) => BoardSheet {
            title,
            place: lesson::exercise(task.place),
            results: (open.results.clone(), Lesson::EXERCISES),
            note,
            headline: headline(&task.solving, player, false),
            game: task.solving.exercise.game().clone(),
            diagram: task_diagram(task),
            solving: Some(&task.solving),
        },
    }))
}

fn task_diagram(open: &OpenTask) -> Diagram {
    let OpenTask { task, solving, .. } = open;
    let game = solving.exercise.game();
    let (Some(end), Some(telling)) = (solving.end(), open.telling()) else {
        return asking(
            solving,
            task.aid(game),
            lesson::task(task),
            lesson::rule(task.lesson).into(),
        );
    };
    let is_first_move = solving.exercise.moves().len() == 1;
    let mut sentences = Vec::new();
    match end {
        PuzzleEnd::AnswerShown => {
            let answer = [solving.exercise.examiner.answer];
            let is_first_turn = solving.exercise.moves().len() <= 1;
            let answers = if is_first_turn { &task.answers[..] } else { &answer };
            sentences.push(format!("The answer is {}.", choice(answers)));
            sentences.push(lesson::rule(task.lesson).into());
        }
        PuzzleEnd::Assessed(Assessment::Wrong { is_lost, reply, .. }) => {
            if is_first_move {
                sentences.push(lesson::miss(task));
            }
            if task.lesson != Lesson::Centre {
                sentences.extend(puzzle::refutation(game, *is_lost, *reply, &telling));
            }
        }
        PuzzleEnd::Assessed(Assessment::Slower) => {
            sentences.push("That still wins, but a threat would have been quicker.".into());
        }
        PuzzleEnd::Assessed(_) => {
            sentences.extend(puzzle::how_it_ended(game));
            sentences.extend(claims(&telling.claims, COLOURS));
        }
    }
    told(sentences, telling)
}

/// The first sentence says how it went, and needs no picture.
fn told(mut sentences: Vec<String>, telling: Telling) -> Diagram {
    if sentences.is_empty() {
        return Diagram::new(telling.figure, vec!["Right.".into()]);
    }
    let first = sentences.remove(0);
    Diagram::new(telling.figure, sentences).headed(first)
}

/// What to do next, with as much help as has been asked for.
fn asking(solving: &Solving, mut figure: Figure, task: String, idea: String) -> Diagram {
    let exercise = &solving.exercise;
    let game = exercise.game();
    let mut sentences = Vec::new();
    if let Some(square) = hinted_square(solving) {
        figure.mark(square, exercise.player(), Sign::Better);
        sentences.push(format!("Play at {}.", place(square)));
    } else if exercise.moves().len() >= 2 && exercise.is_players_turn() {
        sentences.push(reply(game));
    } else {
        sentences.push(task);
    }
    if solving.help() != PuzzleHelp::None {
        sentences.push(idea);
    }
    Diagram::new(figure, sentences)
}

fn hinted_square(solving: &Solving) -> Option<Square> {
    let exercise = &solving.exercise;
    if solving.help() != PuzzleHelp::Square || !exercise.is_players_turn() {
        return None;
    }
    exercise.game().board().landing(exercise.examiner.answer.column())
}

/// The other side has made the game's last move.
fn reply(game: &Game) -> String {
    let mut before = game.clone();
    let Some(step) = before.undo() else { return String::new() };
    let is_block = winning_moves(&before.board(), game.turn()).any(|win| win == step);
    let verb = if is_block { "blocks" } else { "plays" };
    format!("Good. {} {verb} {}. Go on.", before.turn(), choice(&[step]))
}

fn headline(solving: &Solving, player: &Name, is_duel: bool) -> String {
    match solving.end() {
        None if player.is_chosen() || is_duel => format!("{player} to move"),
        None => format!("{} to move", solving.exercise.player()),
        Some(PuzzleEnd::AnswerShown) => "The answer".into(),
        Some(_) if solving.is_wrong() => "Not quite".into(),
        Some(_) if solving.result == Some(true) => "Solved".into(),
        Some(_) => "Right".into(),
    }
}

fn set_summary<'a>(tab: &PuzzlesTab, player: &Name, learner: &Learner) -> Sheet<'a> {
    let Some(today) = tab.practice.today else { return Sheet::Waiting };
    let results = learner.results_on(today);
    let solved = results.iter().filter(|&&solved| solved).count();
    let mut lines = vec![
        format!("Solved today: {solved} of {}.", results.len()),
        format!("Solved in all: {}.", learner.solved_in_all()),
        format!("{} in a row.", counted(learner.days_in_a_row(today), "day")),
    ];
    if let Some(idea) = learner.improved_idea(today) {
        lines.push(format!("Getting better at: {}.", puzzle::idea_name(idea)));
    }
    if let Some(next) = learner.next_lesson() {
        lines.push(format!("Lesson to take next: {}.", lesson::title(next)));
    }
    Sheet::Text(format!("{player}, today's puzzles are done"), lines)
}

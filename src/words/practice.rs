//! The pages of the Puzzles tab.

use connect4::rules::{Game, Square};

use super::page::{BoardPage, Page, PracticeFacts};
use super::{COLOURS, Diagram, choice, claims, lesson, place, puzzle};
use crate::app::tabs::puzzles::{Course, LessonPart, OpenLesson, PuzzlesTab, SET_SIZE};
use crate::app::{Drill, PuzzleEnd, PuzzleHelp, Source};
use crate::coach::{AnnotatedFigure, Assessment, Figure, Puzzle, Sign, Task, winning_moves};
use crate::model::{Learner, Lesson, Name};
use crate::support::text::counted;

pub fn page(tab: &PuzzlesTab) -> Page<'_> {
    let (Some(player), Some(learner)) = (tab.player(), tab.learner()) else {
        return Page::Waiting;
    };
    match (&tab.course, &tab.duel, tab.drill()) {
        (&Some(Course::List(chosen)), ..) => Page::Lessons(player, learner, chosen),
        (Some(Course::Open(open)), ..) => lesson_page(open, player),
        (_, Some(duel), _) if duel.is_over() => Page::Text(puzzle::duel_result(duel), Vec::new()),
        _ if tab.shows_progress => progress(tab, player, learner),
        _ if tab.is_set_done() => set_summary(tab, player, learner),
        (.., Some(drill)) => puzzle_page(tab, drill, player, learner),
        (.., None) => Page::Waiting,
    }
}

fn puzzle_page<'a>(
    tab: &'a PuzzlesTab,
    drill: &'a Drill,
    player: &Name,
    learner: &Learner,
) -> Page<'a> {
    let Source::Puzzle { puzzle, is_repeat } = &drill.source else { return Page::Waiting };
    let is_idea_known = drill.is_right() || tab.practice.idea.is_some();
    let mut note = if is_idea_known {
        puzzle::idea_name(puzzle.idea)
    } else {
        puzzle::source(puzzle, *is_repeat)
    };
    if note.is_empty() && learner.is_new() && tab.duel.is_none() {
        note = puzzle::FIRST_PUZZLE;
    }
    let title = format!("{player}, level {}", puzzle.level);
    let mut page =
        BoardPage::new(title, drill.exercise.game(), puzzle_diagram(drill, puzzle), COLOURS);
    let headline = headline(drill, player, tab.duel.is_some());
    let mut facts = PracticeFacts {
        headline,
        drill: Some(drill),
        duel: tab.duel.as_ref(),
        ..PracticeFacts::default()
    };
    if tab.duel.is_none() {
        let results = tab.results_in_set();
        let number = results.len() + usize::from(drill.result.is_none());
        page.place = format!("Puzzle {number} of {SET_SIZE}");
        facts.results = (results, SET_SIZE);
    }
    if drill.is_right() && drill.result == Some(false) {
        facts.headline = "Right. It will come back".into();
    }
    BoardPage { note: note.into(), practice: Some(facts), ..page.tried_in(drill) }.into()
}

fn puzzle_diagram(drill: &Drill, puzzle: &Puzzle) -> Diagram {
    match drill.annotated() {
        Some(annotated) => told(puzzle::verdict(drill, puzzle, &annotated), annotated),
        None => {
            let figure = Figure::plain(drill.exercise.game());
            asking(drill, figure, puzzle::own_task(puzzle), puzzle::idea_hint(puzzle))
        }
    }
}

fn lesson_page<'a>(open: &'a OpenLesson, player: &Name) -> Page<'a> {
    let mut title = lesson::numbered_title(open.lesson);
    if player.is_chosen() {
        title += &format!(", for {player}");
    }
    let mut facts = PracticeFacts {
        results: (open.results.clone(), Lesson::EXERCISES),
        ..PracticeFacts::default()
    };
    let mut page;
    match &open.part {
        LessonPart::Waiting => return Page::Waiting,
        LessonPart::Finished => {
            return Page::Text(title, lesson::finished(open.lesson, &open.results));
        }
        LessonPart::Demonstration(demo) => {
            let step = demo.step();
            let diagram = Diagram::new(step.figure.clone(), vec![step.sentence.into()]);
            page = BoardPage::new(title, &step.game, diagram, COLOURS);
            page.place = format!("Step {} of {}", demo.at + 1, demo.steps.len());
            facts.headline =
                if demo.is_at_end() { lesson::YOUR_TURN_NEXT } else { lesson::WATCH }.into();
        }
        LessonPart::Exercise(drill) => {
            let Source::Lesson { task, place } = &drill.source else { return Page::Waiting };
            page = BoardPage::new(title, drill.exercise.game(), task_diagram(drill, task), COLOURS);
            page.place = lesson::exercise(*place);
            page = page.tried_in(drill);
            facts.headline = headline(drill, player, false);
            facts.drill = Some(drill);
        }
    }
    BoardPage { practice: Some(facts), ..page }.into()
}

fn task_diagram(drill: &Drill, task: &Task) -> Diagram {
    let game = drill.exercise.game();
    let (Some(end), Some(annotated)) = (drill.end(), drill.annotated()) else {
        let mut diagram =
            asking(drill, task.aid(game), lesson::task(task), lesson::rule(task.lesson).into());
        if diagram.figure.end.marks.iter().any(|mark| mark.sign == Sign::Key) {
            diagram.sentences.push("Each threat is marked (!).".into());
        }
        return diagram;
    };
    let is_first_move = drill.exercise.moves().len() == 1;
    let mut sentences = Vec::new();
    match end {
        PuzzleEnd::AnswerShown => {
            let answer = [drill.exercise.examiner.answer];
            let is_first_turn = drill.exercise.moves().len() <= 1;
            let answers = if is_first_turn { &task.answers[..] } else { &answer };
            sentences.push(format!("The answer is {} (✓).", choice(answers)));
            sentences.push(lesson::rule(task.lesson).into());
        }
        PuzzleEnd::Assessed(Assessment::Wrong { .. }) => {
            if is_first_move {
                sentences.push(lesson::miss(task));
            }
            if task.lesson != Lesson::Centre {
                sentences.extend(puzzle::refutation(drill, &annotated, COLOURS));
            }
        }
        PuzzleEnd::Assessed(Assessment::Slower) => {
            sentences.push("That still wins, but a threat would have been quicker.".into());
        }
        PuzzleEnd::Assessed(_) => {
            sentences.extend(puzzle::how_it_ended(game));
            sentences.extend(claims(&annotated.claims, COLOURS));
        }
    }
    told(sentences, annotated)
}

/// The first sentence says how it went, and needs no picture.
fn told(mut sentences: Vec<String>, annotated: AnnotatedFigure) -> Diagram {
    if sentences.is_empty() {
        return Diagram::new(annotated.figure, vec!["Right.".into()]);
    }
    let first = sentences.remove(0);
    Diagram::new(annotated.figure, sentences).headed(first)
}

/// What to do next, with as much help as has been asked for.
fn asking(drill: &Drill, mut figure: Figure, task: String, idea: String) -> Diagram {
    let exercise = &drill.exercise;
    let game = exercise.game();
    let mut sentences = Vec::new();
    if let Some(square) = hinted_square(drill) {
        figure.mark(square, exercise.player(), Sign::Good);
        sentences.push(format!("Play at {} (✓).", place(square)));
    } else if exercise.moves().len() >= 2 && exercise.is_players_turn() {
        sentences.push(reply(game));
    } else {
        sentences.push(task);
    }
    if drill.help() != PuzzleHelp::None {
        sentences.push(idea);
    }
    Diagram::new(figure, sentences)
}

fn hinted_square(drill: &Drill) -> Option<Square> {
    let exercise = &drill.exercise;
    if drill.help() != PuzzleHelp::Square || !exercise.is_players_turn() {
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

fn headline(drill: &Drill, player: &Name, is_duel: bool) -> String {
    match drill.end() {
        None if player.is_chosen() || is_duel => format!("{player} to move"),
        None => format!("{} to move", drill.exercise.player()),
        Some(PuzzleEnd::AnswerShown) => "The answer".into(),
        Some(_) if drill.is_wrong() => "Not quite".into(),
        Some(_) if drill.result == Some(true) => "Solved".into(),
        Some(_) => "Right".into(),
    }
}

fn set_summary<'a>(tab: &PuzzlesTab, player: &Name, learner: &Learner) -> Page<'a> {
    let Some(today) = tab.practice.today else { return Page::Waiting };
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
    Page::Text(format!("{player}, today's puzzles are done"), lines)
}

fn progress<'a>(tab: &PuzzlesTab, player: &Name, learner: &Learner) -> Page<'a> {
    let mut lines = Vec::new();
    for record in learner.idea_records() {
        let trend = if record.is_improving { ", improving" } else { "" };
        lines.push(format!(
            "{}: solved {} of {}{trend}.",
            puzzle::idea_name(record.idea),
            record.solved,
            record.tried
        ));
    }
    if lines.is_empty() {
        lines.push(puzzle::NO_PROGRESS_YET.into());
    }
    Page::Text(format!("{player}, level {}", tab.level()), lines)
}

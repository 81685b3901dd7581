use std::io::Write;

use anyhow::Result;
use connect4::notation::{format_board, format_moves, moves_line};
use fastrand::Rng;
use rustc_hash::FxHashSet;
use serde_json::json;
use strum::VariantArray;

use super::input::one_of;
use super::output::{Status, numbers};
use crate::coach::{Engine, Task};
use crate::model::Lesson;
use crate::support::display::listed;
use crate::words::lesson as words;

/// The early lessons have only so many positions, so an exercise may come again after these tries.
const TRIES_FOR_A_NEW_ONE: usize = 20;

#[derive(clap::Args)]
#[command(after_help = "Example: connect4 lessons --lesson open-two --count 5")]
pub struct Arguments {
    /// Only this lesson
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of::<Lesson>())]
    lesson: Option<Lesson>,
    /// How many of each lesson
    #[arg(long, value_name = "N", default_value_t = Lesson::EXERCISES as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=10_000))]
    count: u32,
    /// Make the choice repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print one JSON object an exercise
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Status> {
    let mut rng = arguments.seed.map_or_else(Rng::new, Rng::with_seed);
    let mut engine = Engine::default();
    let mut seen = FxHashSet::default();
    let mut answers = Vec::new();
    for &lesson in arguments.lesson.as_ref().map_or(Lesson::VARIANTS, std::slice::from_ref) {
        for place in 0..arguments.count as usize {
            let mut task = Task::generate(lesson, place, rng.u64(..), &mut engine)?;
            for _ in 0..TRIES_FOR_A_NEW_ONE {
                if seen.insert(task.game.board()) {
                    break;
                }
                task = Task::generate(lesson, place, rng.u64(..), &mut engine)?;
            }
            let columns = numbers(&task.answers, false);
            if arguments.json {
                let moves = format_moves(&task.game);
                let line =
                    json!({ "lesson": lesson.to_string(), "moves": moves, "answers": columns });
                writeln!(out, "{line}")?;
            } else {
                let number = answers.len() + 1;
                writeln!(
                    out,
                    "Exercise {number}. {}. {}",
                    words::title(lesson),
                    words::task(&task)
                )?;
                writeln!(out, "{}{}\n", format_board(task.game.board()), moves_line(&task.game))?;
                answers.push(format!(
                    "Answer to exercise {number}: column {}.",
                    listed(columns, "or")
                ));
            }
            out.flush()?;
        }
    }
    for answer in answers {
        writeln!(out, "{answer}")?;
    }
    Ok(Status::Success)
}

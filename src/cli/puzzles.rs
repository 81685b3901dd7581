use std::io::Write;

use anyhow::{Result, bail};
use connect4::notation::{format_board, format_moves, moves_line};
use fastrand::Rng;
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::input::one_of;
use super::output::{Status, numbers};
use crate::coach::{Engine, Puzzle, PuzzleFilter};
use crate::model::{Idea, LEVELS};
use crate::support::display::listed;
use crate::words::puzzle as words;

#[derive(clap::Args)]
#[command(after_help = "Example: connect4 puzzles --count 5 --theme double-threat")]
pub struct Arguments {
    /// How many
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(..=100_000))]
    count: u32,
    /// Make the choice repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Only puzzles with this idea
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of::<Idea>())]
    theme: Option<Idea>,
    /// Only this level, from 1 (win in one) to 5
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=*LEVELS.end() as i64))]
    level: Option<u8>,
    /// Print one JSON object a puzzle
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Status> {
    let levels = arguments.theme.map_or(LEVELS, Idea::levels);
    if let (Some(idea), Some(level)) = (arguments.theme, arguments.level)
        && !levels.contains(&level)
    {
        bail!("{idea} puzzles have the levels {}", listed(levels, "and"));
    }
    let mut rng = arguments.seed.map_or_else(Rng::new, Rng::with_seed);
    let mut engine = Engine::default();
    let mut seen = FxHashSet::default();
    let mut answers = Vec::new();
    while seen.len() < arguments.count as usize {
        let level = arguments.level.unwrap_or(rng.u8(levels.clone()));
        let filter = PuzzleFilter { idea: arguments.theme, level: Some(level), mover: None };
        let puzzle = Puzzle::generate(filter, rng.u64(..), &mut engine)?;
        if !seen.insert(puzzle.situation.fingerprint()) {
            continue;
        }
        if arguments.json {
            writeln!(out, "{}", line(&puzzle))?;
        } else {
            writeln!(out, "{}", task(&puzzle, seen.len()))?;
            answers.push(answer(&puzzle, seen.len()));
        }
        out.flush()?;
    }
    for answer in answers {
        writeln!(out, "{answer}")?;
    }
    Ok(Status::Success)
}

fn line(puzzle: &Puzzle) -> Value {
    json!({
        "moves": format_moves(&puzzle.situation.game),
        "answers": numbers(&puzzle.answers, false),
        "theme": puzzle.idea.to_string(),
        "level": puzzle.level,
        "goal": puzzle.goal.to_string(),
    })
}

fn task(puzzle: &Puzzle, number: usize) -> String {
    let game = &puzzle.situation.game;
    let heading = format!("Puzzle {number}, level {}. {}", puzzle.level, words::task(puzzle));
    format!("{heading}\n{}{}\n", format_board(game.board()), moves_line(game))
}

fn answer(puzzle: &Puzzle, number: usize) -> String {
    let columns = listed(puzzle.answers.iter().map(|step| step.number()), "or");
    format!("Answer to puzzle {number}: column {columns}. {}.", words::idea_name(puzzle.idea))
}

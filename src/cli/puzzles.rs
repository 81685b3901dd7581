use std::io::Write;

use anyhow::{Result, bail};
use connect4::notation::variant::{format_board, format_moves, moves_line};
use serde::Serialize;

use super::input::one_of;
use super::output::{self, Status};
use crate::coach::{Engine, Puzzle, Wish};
use crate::model::{Idea, LEVELS};
use crate::support::display::listed;
use crate::ui::words::puzzle as words;

/// Print new puzzles, with their answers at the end
///
/// In each, at most two columns keep the result: win it, or find the defence.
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

#[derive(Serialize)]
struct Line {
    moves: String,
    answers: Vec<usize>,
    theme: String,
    level: u8,
    goal: String,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Status> {
    let (idea, levels) = (arguments.theme, arguments.theme.map_or(LEVELS, Idea::levels));
    if let Some(idea) = idea.filter(|_| arguments.level.is_some_and(|n| !levels.contains(&n))) {
        bail!("{idea} puzzles have the levels {}", listed(levels, "and"));
    }
    let mut rng = arguments.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    let (mut engine, mut seen, mut answers) =
        (Engine::default(), rustc_hash::FxHashSet::default(), Vec::new());
    while seen.len() < arguments.count as usize {
        let level = arguments.level.unwrap_or(rng.u8(levels.clone()));
        let wish = Wish { idea, level: Some(level), mover: None };
        let puzzle = Puzzle::generate(wish, rng.u64(..), &mut engine)?;
        if !seen.insert(puzzle.situation.fingerprint()) {
            continue;
        }
        let (game, number, level) = (&puzzle.situation.game, seen.len(), puzzle.level);
        let columns: Vec<_> = puzzle.answers.iter().map(|step| step.number()).collect();
        if arguments.json {
            let (theme, goal) = (puzzle.idea.to_string(), puzzle.goal.to_string());
            let line = Line { moves: format_moves(game), answers: columns, theme, level, goal };
            writeln!(out, "{}", output::json(&line))?;
        } else {
            let (task, board) = (words::task(&puzzle), format_board(game.board()));
            writeln!(out, "Puzzle {number}, level {level}. {task}")?;
            writeln!(out, "{}\n{}\n", board.trim_end(), moves_line(game))?;
            let (columns, idea) = (listed(columns, "or"), words::idea_name(puzzle.idea));
            answers.push(format!("Answer to puzzle {number}: column {columns}. {idea}."));
        }
        out.flush()?;
    }
    answers.iter().try_for_each(|answer| writeln!(out, "{answer}"))?;
    Ok(Status::Success)
}

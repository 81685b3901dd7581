use std::io::Write;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output::Status;
use super::positions::{Positions, already_won};
use crate::coach::{Engine, choose_move};
use crate::model::Level;

#[derive(clap::Args)]
#[command(after_help = "Example: connect4 move --level hard 4453")]
pub struct Arguments {
    /// How well it plays
    #[arg(long, default_value = "perfect", ignore_case = true, value_parser = PossibleValuesParser::new(Level::words()).try_map(|word| word.parse::<Level>()))]
    level: Level,
    /// Make its choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    positions: Positions,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Status> {
    let mut engine = Engine::default();
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..));
    arguments.positions.answer_each(false, out, |asked| {
        let game = &asked.reading.game;
        Ok(match choose_move(game, arguments.level, seed, &mut engine)? {
            Some(step) if step.is_pop() => Ok(format!("p{}", step.number())),
            Some(step) => Ok(step.number().to_string()),
            None => Err(already_won(game).unwrap_or("the game is over: it is a draw".into())),
        })
    })
}

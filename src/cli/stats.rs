use std::io::Write;

use anyhow::{Context, Result, bail};
use serde::Serialize;

use super::output::{self, Status};
use crate::model::{Name, Pair, Standings, Tally};
use crate::store::{self, Slot};
use crate::ui::words;

/// Print who leads against whom, over all games in the history
#[derive(clap::Args)]
pub struct Arguments {
    /// Only this player's pairs
    #[arg(long, value_name = "NAME")]
    player: Option<Name>,
    /// Print one JSON object a pair
    #[arg(long)]
    json: bool,
}

/// Whatever has two values follows the order of `players`.
#[derive(Serialize)]
struct Line<'a> {
    players: [&'a str; 2],
    wins: [u32; 2],
    draws: u32,
    games: u64,
    started_by: [Results; 2],
    streak: [u32; 2],
    longest_streak: [u32; 2],
    /// For the first player, oldest first.
    form: String,
}

#[derive(Serialize)]
struct Results {
    wins: [u32; 2],
    draws: u32,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Status> {
    let folder = store::state_folder().context("there is no home folder")?;
    let history = store::read_history(&folder, &Slot::first(&folder).unrecorded())
        .context("the history cannot be read")?;
    if history.damaged_lines > 0 {
        output::message(format_args!(
            "damaged lines in the history: {}. They are skipped",
            history.damaged_lines
        ));
    }
    let standings = Standings::of(&history);
    if let Some(player) = arguments
        .player
        .as_ref()
        .filter(|player| !standings.players.iter().any(|known| known.is(player)))
    {
        bail!("nobody in the history is called {player}");
    }
    let is_wanted = |pair: &&Pair| {
        arguments.player.as_ref().is_none_or(|player| pair.side_of(player).is_some())
    };
    let pairs: Vec<_> = standings.pairs.iter().filter(is_wanted).collect();
    for (index, pair) in pairs.iter().enumerate() {
        if arguments.json {
            writeln!(out, "{}", output::json(&line(pair)))?;
            continue;
        }
        writeln!(out, "{}{}.", if index > 0 { "\n" } else { "" }, words::lead(pair))?;
        let side = pair.leader().unwrap_or(0);
        let form = format!("Latest for {}: {}", pair.players[side], words::form(pair, side));
        words::pair_facts(pair)
            .into_iter()
            .chain([form])
            .try_for_each(|fact| writeln!(out, "  {fact}"))?;
    }
    if pairs.is_empty() && !arguments.json {
        writeln!(out, "No game has been finished yet.")?;
    }
    // Freeing a long history one game at a time would only delay the exit.
    std::mem::forget(history);
    Ok(Status::Success)
}

fn line(pair: &Pair) -> Line<'_> {
    Line {
        players: pair.players.each_ref().map(Name::as_str),
        wins: pair.tally.wins,
        draws: pair.tally.draws,
        games: pair.tally.games(),
        started_by: pair
            .started_by
            .each_ref()
            .map(|&Tally { wins, draws, .. }| Results { wins, draws }),
        streak: [0, 1]
            .map(|side| pair.streak.filter(|&(own, _)| own == side).map_or(0, |(_, run)| run)),
        longest_streak: pair.longest_streaks,
        form: words::form(pair, 0),
    }
}

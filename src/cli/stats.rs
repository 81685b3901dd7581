use std::io::Write;

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::output::Status;
use super::stored::with_store;
use crate::model::{Career, Name, Pair, Player, Standings};
use crate::store::Store;
use crate::support::display::width;
use crate::words::standings as words;

#[derive(clap::Args)]
pub struct Arguments {
    /// Only this player's pairs
    #[arg(long, value_name = "NAME")]
    player: Option<Name>,
    /// Print a table of the players, with their ratings, in place of the pairs
    #[arg(long)]
    table: bool,
    /// Print the player's page: how they lose and win, and how that is changing
    #[arg(long, requires = "player", conflicts_with = "table")]
    progress: bool,
    /// Print one JSON object a pair, or with --table a player
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Status> {
    let history = with_store(Store::history)?;
    let mut standings = Standings::of(&history);
    if let Some(name) = &arguments.player {
        let Some(own) = standings.of_player(name) else {
            bail!("nobody in the history is called {name}")
        };
        standings = own;
    }
    if arguments.progress {
        return super::progress::print(&history, &standings, arguments.json, out);
    }
    let Standings { pairs, careers, .. } = standings;
    if arguments.table && arguments.json {
        for career in &careers {
            writeln!(out, "{}", career_line(career))?;
        }
    } else if arguments.table && !careers.is_empty() {
        print_table(&careers, out)?;
    } else if arguments.json {
        for pair in &pairs {
            writeln!(out, "{}", pair_line(pair))?;
        }
    } else if pairs.is_empty() {
        writeln!(out, "No game has been finished yet.")?;
    } else {
        write!(out, "{}", pairs.iter().map(paragraph).collect::<Vec<_>>().join("\n"))?;
    }
    Ok(Status::Success)
}

fn print_table(careers: &[Career], out: &mut impl Write) -> Result<()> {
    let columns = words::CareerColumns::fitting(careers, true);
    let mut rows = vec![("Player", columns.heading())];
    rows.extend(careers.iter().map(|career| (career.player.label(), columns.figures(career))));
    let widest = rows.iter().map(|(name, _)| width(name)).max().unwrap_or(0);
    for (name, figures) in rows {
        let padding = " ".repeat((widest - width(name)).into());
        writeln!(out, "{name}{padding}{}", figures.trim_end())?;
    }
    if careers.iter().any(Career::is_provisional) {
        writeln!(out, "{}", words::PROVISIONAL)?;
    }
    Ok(())
}

fn paragraph(pair: &Pair) -> String {
    let side = pair.leader().unwrap_or(0);
    let mut text = format!("{}.\n", words::lead(pair));
    for fact in words::pair_facts(pair) {
        text += &format!("  {fact}\n");
    }
    text + &format!("  Latest for {}: {}\n", pair.players[side], words::form(pair, side))
}

/// Whatever has two values follows the order of `players`.
fn pair_line(pair: &Pair) -> Value {
    json!({
        "players": pair.players.each_ref().map(Player::label),
        "wins": pair.results.wins,
        "draws": pair.results.draws,
        "games": pair.results.games(),
        "started_by": pair.started_by.map(|it| json!({ "wins": it.wins, "draws": it.draws })),
        "streak": pair.streaks,
        "longest_streak": pair.longest_streaks,
        "form": words::form(pair, 0),
    })
}

fn career_line(career: &Career) -> Value {
    json!({
        "player": career.player.label(),
        "wins": career.wins,
        "draws": career.draws,
        "losses": career.losses,
        "rating": career.rating(),
        "provisional": career.is_provisional(),
        "matches_won": career.matches_won,
    })
}

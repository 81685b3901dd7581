//! A player's page, for `stats --progress`.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};

use super::Status;
use super::stored::with_store;
use crate::coach::{Profile, Week, all_findings};
use crate::model::{Finish, History, Player, Standings};
use crate::store::Change;
use crate::support::display::width;
use crate::words::profile::sections;

const BAR_WIDTH: usize = 20;

/// `standings` are those of one player.
pub fn print(
    history: &History,
    standings: &Standings,
    as_json: bool,
    out: &mut impl Write,
) -> Result<Status> {
    let player = &standings.players[0];
    let known = with_store(|store| {
        let mut known = store.findings()?;
        let unanalysed = Profile::of(player, history, &known).unanalysed;
        let found = all_findings(unanalysed.iter().map(|&place| &history.records[place]));
        if !found.is_empty() {
            store.queue(vec![Change::Findings(found.clone())]);
            store.flush();
        }
        known.extend(found);
        Ok(known)
    })?;
    let profile = Profile::of(player, history, &known);
    if as_json {
        writeln!(out, "{}", page_line(player, &profile))?;
        return Ok(Status::Success);
    }
    for section in sections(player, &profile, standings) {
        writeln!(out, "{}", section.heading)?;
        let widest = section.bars.iter().map(|bar| width(&bar.label)).max().unwrap_or(0);
        for bar in &section.bars {
            let padding = " ".repeat((widest - width(&bar.label)).into());
            let filled = "#".repeat((bar.share * BAR_WIDTH as f64).ceil() as usize);
            writeln!(out, "  {}{padding} {filled:.<BAR_WIDTH$} {}", bar.label, bar.figure)?;
        }
        if !section.note.is_empty() {
            writeln!(out, "  {}", section.note)?;
        }
    }
    Ok(Status::Success)
}

fn page_line(player: &Player, profile: &Profile) -> Value {
    let by_name = |counts: &BTreeMap<Finish, u32>| -> Value {
        counts.iter().map(|(ending, &count)| (ending.to_string(), count)).collect()
    };
    let week = |(from, week): (_, &Week)| {
        let Week { games, chances, misses, rating } = week;
        json!({ "from": from, "games": games, "chances": chances, "misses": misses, "rating": rating })
    };
    json!({
        "player": player.label(),
        "losses": by_name(&profile.losses),
        "wins": by_name(&profile.wins),
        "lesson": profile.weakness().map(|(_, lesson)| lesson.to_string()),
        "weeks": profile.weeks.iter().map(week).collect::<Value>(),
    })
}

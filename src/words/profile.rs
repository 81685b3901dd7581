//! A player's page, for the screen, for `stats` and for a voice.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::civil::Date;

use super::lesson;
use crate::app::browser::SECTIONS;
use crate::coach::{Profile, Trend, Week};
use crate::model::{Finish, Player, Standings};
use crate::support::text::counted;

const WEEKS: usize = 4;
const OPPONENTS: usize = 3;
/// The lowest rating still has a bar, and the highest has no full one, which would read as top marks.
const RATING_MARGIN: i32 = 100;

pub struct Section {
    pub heading: String,
    pub bars: Vec<Bar>,
    pub note: String,
}

pub struct Bar {
    pub label: String,
    /// From 0 to 1.
    pub share: f64,
    pub figure: String,
}

impl Section {
    pub fn spoken(&self) -> String {
        let bars: String =
            self.bars.iter().map(|bar| format!(" {}: {}.", bar.label, bar.figure)).collect();
        format!("{}.{bars} {}", self.heading, self.note).trim_end().into()
    }
}

/// How the winner won.
pub fn finish(finish: Finish) -> &'static str {
    match finish {
        Finish::Unblocked => "unblocked four",
        Finish::PlayedUnder => "disc under a threat",
        Finish::DoubleThreat => "double threat",
        Finish::StackedThreat => "stacked threat",
        Finish::Zugzwang => "no safe move",
        Finish::Pop => "pop",
        Finish::Draw => "draw",
        Finish::Unfinished => "time or resigning",
        Finish::Unknown => "order unknown",
    }
}

pub fn sections(player: &Player, profile: &Profile, standings: &Standings) -> [Section; SECTIONS] {
    let section = |heading: String, bars, note| Section { heading, bars, note };
    let mut wins = section(format!("How {player} wins"), endings(&profile.wins), String::new());
    if profile.wins.is_empty() && profile.unanalysed.is_empty() {
        wins.note = "No wins yet.".into();
    }
    [
        section(format!("How {player} loses"), endings(&profile.losses), advice(player, profile)),
        wins,
        section(
            "Missed chances to win or block".into(),
            misses(profile),
            if profile.unanalysed.is_empty() {
                trend(player, profile.trend())
            } else {
                String::new()
            },
        ),
        section("Opponents".into(), opponents(player, standings), String::new()),
        section("Rating, by week".into(), ratings(profile), rating_note(player, standings)),
    ]
}

fn endings(counts: &BTreeMap<Finish, u32>) -> Vec<Bar> {
    let total = f64::from(counts.values().sum::<u32>());
    let mut sorted: Vec<_> = counts.iter().collect();
    sorted.sort_by_key(|&(_, count)| Reverse(count));
    let bar = |(&ending, &count): (&Finish, &u32)| Bar {
        label: finish(ending).into(),
        share: f64::from(count) / total,
        figure: count.to_string(),
    };
    sorted.into_iter().map(bar).collect()
}

fn advice(player: &Player, profile: &Profile) -> String {
    if !profile.unanalysed.is_empty() {
        return String::new();
    }
    let total: u32 = profile.losses.values().sum();
    let Some((ending, lesson)) = profile.weakness() else {
        return if total == 0 { "No losses yet.".into() } else { String::new() };
    };
    let losses = if total == 1 {
        format!("{player}'s one loss was")
    } else {
        format!("{} of {player}'s {total} losses came", profile.losses[&ending])
    };
    let article = match ending {
        Finish::Zugzwang => "having",
        Finish::Unblocked => "an",
        _ => "a",
    };
    format!(
        "{losses} by {article} {}. Try the lesson \"{}\".",
        finish(ending),
        lesson::title(lesson)
    )
}

fn week_label(monday: Option<Date>) -> String {
    monday.map_or("undated".into(), |day| day.strftime("week of %-d %b").to_string())
}

fn latest_weeks(profile: &Profile) -> impl Iterator<Item = (String, &Week)> + Clone {
    profile
        .weeks
        .iter()
        .skip(profile.weeks.len().saturating_sub(WEEKS))
        .map(|(&monday, week)| (week_label(monday), week))
}

fn misses(profile: &Profile) -> Vec<Bar> {
    let bar = |(label, week): (String, &Week)| Bar {
        label,
        share: f64::from(week.misses) / f64::from(week.chances.max(1)),
        figure: format!("{} of {}", week.misses, week.chances),
    };
    latest_weeks(profile).map(bar).collect()
}

fn trend(player: &Player, trend: Trend) -> String {
    match trend {
        Trend::NeedsGames(count) => format!("{} will show a trend.", counted(count, "more game")),
        Trend::FewerMisses => format!("{player} misses fewer than before."),
        Trend::MoreMisses => format!("{player} misses more than before."),
        Trend::Unclear => "No clear change so far.".into(),
    }
}

fn opponents(player: &Player, standings: &Standings) -> Vec<Bar> {
    let mut bars = Vec::new();
    for pair in standings.pairs.iter().filter(|pair| pair.has(player)).take(OPPONENTS) {
        let own = pair.side_of(player);
        let wins = pair.results.wins[own];
        bars.push(Bar {
            label: pair.players[1 - own].to_string(),
            share: f64::from(wins) / pair.results.games() as f64,
            figure: format!(
                "{wins} won, {} lost{}",
                pair.results.wins[1 - own],
                super::and_draws(pair.results.draws)
            ),
        });
    }
    bars
}

fn ratings(profile: &Profile) -> Vec<Bar> {
    let all = latest_weeks(profile).map(|(_, week)| week.rating);
    let floor = all.clone().min().unwrap_or(0) - RATING_MARGIN;
    let top = all.max().unwrap_or(0) + RATING_MARGIN;
    let bar = |(label, week): (String, &Week)| Bar {
        label,
        share: f64::from(week.rating - floor) / f64::from(top - floor),
        figure: week.rating.to_string(),
    };
    latest_weeks(profile).map(bar).collect()
}

fn rating_note(player: &Player, standings: &Standings) -> String {
    let is_provisional =
        standings.careers.iter().any(|it| it.player.is(player) && it.is_provisional());
    if is_provisional { "It is still provisional.".into() } else { String::new() }
}

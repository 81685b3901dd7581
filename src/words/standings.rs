//! The standings, and the list of past games.

use connect4::rules::{ByColour, Rules};

use super::{Names, and_draws, result, side_by_side};
use crate::model::{Career, Ending, Forfeit, PackedRecord, Pair, Record, Results, Tally};
use crate::support::text::counted;

pub const READING: &str = "Reading the history...";
pub const NO_GAMES: &str = "No games yet.";

pub const PROVISIONAL: &str = "A rating with ? is provisional.";

/// The figures of the table of people, each as wide as its widest.
pub struct CareerColumns(Vec<Column>);

struct Column {
    title: &'static str,
    figure: Figure,
    width: usize,
}

type Figure = fn(&Career) -> String;

/// Each figure's title, and its short one if a narrow table has it too.
const FIGURES: [(&str, Option<&str>, Figure); 6] = [
    (" Played", None, |it| it.played().to_string()),
    (" Won", Some("W"), |it| it.wins.to_string()),
    (" Drawn", Some("D"), |it| it.draws.to_string()),
    (" Lost", Some("L"), |it| it.losses.to_string()),
    (" Matches", None, |it| it.matches_won.to_string()),
    (" Rating ", Some("Rate "), marked_rating),
];

impl CareerColumns {
    pub fn fitting(careers: &[Career], has_all: bool) -> Self {
        let mut columns = Vec::new();
        for (long, short, figure) in FIGURES {
            let title = if has_all { Some(long) } else { short };
            let Some(title) = title else { continue };
            let widest = careers.iter().map(|career| figure(career).len()).max().unwrap_or(0);
            columns.push(Column { title, figure, width: 1 + widest.max(title.len()) });
        }
        Self(columns)
    }

    pub fn heading(&self) -> String {
        self.0.iter().map(|&Column { title, width, .. }| format!("{title:>width$}")).collect()
    }

    pub fn figures(&self, career: &Career) -> String {
        let cell = |&Column { figure, width, .. }: &Column| format!("{:>width$}", figure(career));
        self.0.iter().map(cell).collect()
    }
}

fn marked_rating(career: &Career) -> String {
    let mark = if career.is_provisional() { '?' } else { ' ' };
    format!("{}{mark}", career.rating())
}

pub fn career(career: &Career) -> String {
    let Career { player, wins, draws, losses, .. } = career;
    let kind = if career.is_provisional() { "provisional rating" } else { "rating" };
    format!("{player}: {wins} won, {draws} drawn, {losses} lost, {kind} {}.", career.rating())
}

/// "Ann leads Ben 3-1, with 2 draws".
pub fn lead(pair: &Pair) -> String {
    let side = pair.leader().unwrap_or(0);
    let one = &pair.players[side];
    let other = &pair.players[1 - side];
    let Results { wins, draws } = pair.results;
    let mut score = format!("{}-{}", wins[side], wins[1 - side]);
    if draws > 0 {
        score += &format!(", with {}", counted(draws, "draw"));
    }
    match pair.leader() {
        Some(_) => format!("{one} leads {other} {score}"),
        None => format!("{one} and {other} are level at {score}"),
    }
}

/// The latest results from one side, oldest first.
pub fn form(pair: &Pair, side: usize) -> String {
    let letter = |winner: &Option<usize>| match *winner {
        None => 'D',
        Some(winner) if winner == side => 'W',
        Some(_) => 'L',
    };
    pair.form.iter().map(letter).collect()
}

/// Each player's results when they started, and the streaks.
pub fn pair_facts(pair: &Pair) -> Vec<String> {
    let mut facts = Vec::new();
    let mut streaks = String::new();
    for (side, player) in pair.players.iter().enumerate() {
        let first = won_drawn_lost(pair.started_by[side], side);
        let second = won_drawn_lost(pair.started_by[1 - side], side);
        facts.push(format!("{player} going first: {first}. Second: {second}."));
        if pair.streaks[side] > 1 {
            streaks = format!("{player} has won the last {}. ", pair.streaks[side]);
        }
    }
    let [one, other] = &pair.players;
    let [ones, others] = pair.longest_streaks;
    facts.push(format!("{streaks}Longest streak: {one} {ones}, {other} {others}."));
    facts
}

fn won_drawn_lost(Results { wins, draws }: Results, side: usize) -> String {
    format!("{} won, {draws} drawn, {} lost", wins[side], wins[1 - side])
}

pub fn head_to_head(tally: &Tally, names: Names) -> String {
    format!("Head to head: {}{}.", side_by_side(names, tally.wins), and_draws(tally.draws))
}

pub fn date(record: &Record) -> String {
    record.date.map_or("This game".into(), |date| date.strftime("%Y-%m-%d %H:%M").to_string())
}

pub fn day(record: &PackedRecord) -> String {
    record.date.map_or("Now".into(), |date| date.strftime("%A %-d %B %Y").to_string())
}

/// "Best of 5: Ann 3, Ben 1".
pub fn match_heading(record: &PackedRecord, best_of: Option<&u8>, wins: ByColour<u32>) -> String {
    let score = side_by_side(record.names(), wins);
    best_of.map_or(score.clone(), |games| format!("Best of {games}: {score}"))
}

/// "Ann won: stacked threat". Under a match's heading, the loser needs no name.
pub fn in_list(record: &PackedRecord) -> String {
    let result = match record.result().and_then(|(_, ending)| ending.winner()) {
        Some(winner) if record.in_match.is_some() => format!("{} won", record.names()[winner]),
        _ => who_beat_whom(record),
    };
    let detail = match (record.notes().title, record.ending) {
        (Some(title), _) => format!("\"{title}\""),
        (_, Some(Ending::Forfeit { by: Forfeit::Time, .. })) => "on time".into(),
        (_, Some(Ending::Forfeit { .. })) => "resignation".into(),
        (_, Some(ending)) if ending.winner().is_some() => {
            super::profile::finish(crate::coach::findings(record).finish).into()
        }
        _ => return result,
    };
    format!("{result}: {detail}")
}

/// Under the list, of the chosen game.
pub fn about(record: &Record) -> Vec<String> {
    let when = record.date.map(|date| date.strftime("%-d %b %Y, %H:%M.").to_string());
    [Some(colours_and_board(record)), when].into_iter().flatten().collect()
}

pub fn no_starred_games(key: &str) -> String {
    format!("No game has a star or a title. Press {key} for all games.")
}

pub fn still_to_analyse(games: usize) -> String {
    format!("{} still to look at...", counted(games, "game"))
}

/// "Ann beat Ben".
pub fn who_beat_whom(record: &PackedRecord) -> String {
    let names = record.names();
    if record.players.is_none() {
        return format!("Nobody's game: {}", result(record.ending, names));
    }
    match record.ending.map(Ending::winner) {
        Some(_) if !record.scored => format!("{} v {}, not counted", names.red, names.yellow),
        Some(Some(winner)) => format!("{} beat {}", names[winner], names[winner.other()]),
        Some(None) => format!("{} drew with {}", names.red, names.yellow),
        None => format!("{} v {}, unfinished", names.red, names.yellow),
    }
}

fn colours_and_board(record: &Record) -> String {
    let names = record.names();
    let colours = match record.players {
        Some(_) if names == super::COLOURS => "The players gave no names.".into(),
        Some(_) => format!("Red: {}. Yellow: {}.", names.red, names.yellow),
        None => "It was pasted or loaded, and counts for nobody.".into(),
    };
    match record.game.rules() {
        Rules::CLASSIC => colours,
        rules => format!("{colours} {rules}."),
    }
}

/// `index` counts from 0.
pub fn place_in_list(index: usize, games: usize) -> String {
    format!("{} of {games} in this list, newest first.", index + 1)
}

//! A record in PGN. White is Red, and what PGN has no tag for is in tags of ours.

use std::hash::BuildHasher;
use std::io::{self, Write};

use connect4::notation::{Reading, format_moves};
use connect4::rules::{ByColour, Disc, EMPTY, Game, Rules};
use jiff::civil::{Date, Time};
use rustc_hash::FxBuildHasher;
use strum::VariantArray;

use super::{Damaged, damaged, word};
use crate::model::{Ending, Forfeit, GameId, Level, Name, Notes, Origin, Player, Record};

const SIDES: ByColour<&str> = ByColour { red: "White", yellow: "Black" };
const LINE_WIDTH: usize = 79;

fn result(ending: Option<Ending>) -> &'static str {
    match ending.map(Ending::winner) {
        Some(Some(Disc::Red)) => "1-0",
        Some(Some(Disc::Yellow)) => "0-1",
        Some(None) => "1/2-1/2",
        None => "*",
    }
}

pub fn write(record: &Record, out: &mut dyn Write) -> io::Result<()> {
    let mut tag = |name: &str, value: &str| {
        writeln!(out, "[{name} \"{}\"]", value.replace('\\', r"\\").replace('"', "\\\""))
    };
    let game = &record.game;
    tag("Event", record.notes().title.as_deref().unwrap_or("?"))?;
    tag("Site", "?")?;
    tag(
        "Date",
        &record.date.map_or("????.??.??".into(), |date| date.strftime("%Y.%m.%d").to_string()),
    )?;
    tag("Round", "-")?;
    for colour in Disc::ALL {
        tag(
            SIDES[colour],
            record
                .player(colour)
                .and_then(Player::person)
                .map_or(record.names()[colour], Name::as_str),
        )?;
    }
    tag("Result", result(record.ending))?;
    tag("Variant", "cfour")?;
    if let Some(date) = record.date {
        tag("Time", &date.strftime("%H:%M:%S").to_string())?;
    }
    for colour in
        Disc::ALL.into_iter().filter(|&it| record.player(it).is_some_and(Player::is_computer))
    {
        tag(&format!("{}Type", SIDES[colour]), "program")?;
    }
    match record.ending {
        Some(Ending::Forfeit { by: Forfeit::Time, .. }) => tag("Termination", "time forfeit")?,
        Some(Ending::Forfeit { .. }) => tag("Termination", "resignation")?,
        Some(Ending::Board(_)) => {}
        None => tag("Termination", "unterminated")?,
    }
    if game.rules() != Rules::CLASSIC || game.first() != Disc::Red {
        tag("Rules", &format!("{}, {} first", game.rules(), game.first()))?;
    }
    let mut position = game.truncated(record.origin.made_up());
    if !position.moves().is_empty() {
        tag("SetUp", "1")?;
        tag("FEN", &fen(&position))?;
        tag("MadeUpOrder", &format_moves(&position))?;
    }
    if let Some(kind) = super::dealt_field(record.origin) {
        tag("Dealt", &format!("{} {kind}", record.origin.dealt()))?;
    }
    if !record.scored {
        tag("Scored", "no")?;
    }
    if record.wins_match {
        tag("WinsMatch", "yes")?;
    }
    if record.notes().is_starred {
        tag("Starred", "yes")?;
    }
    tag("GameId", &record.id.0.to_string())?;

    let mut text = String::new();
    for (ply, &step) in game.moves().iter().enumerate().skip(position.moves().len()) {
        if ply % 2 == 0 || text.is_empty() {
            text += &format!("{}{} ", ply / 2 + 1, if ply % 2 == 0 { "." } else { "..." });
        }
        position.play(step).map_err(io::Error::other)?;
        text += &match position.last_square() {
            Some(square) => format!("P@{square} "),
            None => format!("p{} ", step.number() % 10),
        };
    }
    text += result(record.ending);
    let options =
        textwrap::Options::new(LINE_WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
    writeln!(out, "\n{}\n", textwrap::fill(&text, options))
}

fn fen(game: &Game) -> String {
    let mut rows = Vec::new();
    for cells in game.board().to_rows() {
        let mut row = String::new();
        for run in cells.chunk_by(|&one, &next| one == EMPTY && next == EMPTY) {
            row += &match run[0] {
                EMPTY => run.len().to_string(),
                disc if disc == Disc::Red.to_char() => "P".into(),
                _ => "p".into(),
            };
        }
        rows.push(row);
    }
    let mover = if game.turn() == Disc::Red { 'w' } else { 'b' };
    format!("{} {mover} - - 0 {}", rows.join("/"), game.moves().len() / 2 + 1)
}

/// A game that was only looked at has another id than the same game with its players, so that it
/// can still be imported. This leads from either to the other.
pub fn twin(id: GameId) -> GameId {
    GameId(id.0 ^ 1 << (f64::MANTISSA_DIGITS - 1))
}

/// It belongs to nobody, and has the names of its tags as labels. Any other reading has no tags.
pub fn unnamed(reading: &Reading) -> Result<Record, Damaged> {
    let tag = |name: &str| {
        reading.tags.get(name).map(|value| value.trim()).filter(|value| !["", "?"].contains(value))
    };
    let mut record = Record::unnamed(reading.game.clone(), Origin::of_reading(reading.known_from));
    let Some(stated) = tag("Result") else { return Ok(record) };
    if let Some(order) = tag("MadeUpOrder") {
        let later =
            format_moves(&reading.game).split_off(order.len().min(reading.game.moves().len()));
        let rules = super::rules_field(reading.game.rules());
        record.game =
            super::game(rules.as_deref(), reading.game.first().into(), &format!("{order}{later}"))?;
        if record.game.board() != reading.game.board() {
            return Err(damaged("its MadeUpOrder does not lead to its FEN"));
        }
    }
    if let Some((discs, kind)) = tag("Dealt").and_then(|text| text.split_once(' ')) {
        let discs = word::<usize>(discs, "number")?.min(record.game.moves().len());
        record.origin = super::origin(discs, Some(word(kind, "number")?));
    }
    let forfeit = match tag("Termination").map(str::to_lowercase).as_deref() {
        None | Some("normal" | "resignation") => Some(Forfeit::Resignation),
        Some("time forfeit") => Some(Forfeit::Time),
        Some(_) => None,
    };
    match (record.game.outcome(), stated) {
        (None, "1-0") => {
            record.ending = forfeit.map(|by| Ending::Forfeit { loser: Disc::Yellow, by })
        }
        (None, "0-1") => record.ending = forfeit.map(|by| Ending::Forfeit { loser: Disc::Red, by }),
        (None, _) | (_, "*") => {}
        _ if stated == result(record.ending) => {}
        _ => return Err(damaged(format_args!("its moves do not lead to the result {stated}"))),
    }
    let day = tag("Date").and_then(|text| Date::strptime("%Y.%m.%d", text).ok());
    let time = tag("Time").and_then(|text| text.parse().ok()).unwrap_or(Time::midnight());
    record.date = day.map(|day| day.to_datetime(time));
    record.scored = false;
    let content = (&reading.tags, format_moves(&record.game));
    let made_up_id = FxBuildHasher.hash_one(content) >> (u64::BITS - f64::MANTISSA_DIGITS);
    record.id =
        twin(GameId(tag("GameId").and_then(|text| text.parse().ok()).unwrap_or(made_up_id)));
    let labels = SIDES.map(|side| tag(side)?.parse().ok());
    let title = tag("Event").and_then(|text| super::title(text).ok());
    record.notes = Notes { is_starred: tag("Starred") == Some("yes"), title, labels }.boxed();
    Ok(record)
}

/// It counts for its players, if it names both.
pub fn credited(reading: &Reading) -> Result<Record, Damaged> {
    let mut record = unnamed(reading)?;
    let has_tag = |name: &str, value: &str| reading.tags.get(name).is_some_and(|own| own == value);
    record.id = twin(record.id);
    if record.ending.is_none() && !has_tag("Result", "*") {
        return Err(damaged("it did not end on the board, by resignation or on time"));
    }
    for name in SIDES
        .into_array()
        .iter()
        .filter_map(|&side| reading.tags.get(side))
        .filter(|name| !name.trim().is_empty())
    {
        name.parse::<Name>().map_err(damaged)?;
    }
    let notes = record.notes();
    let players = ByColour::from_fn(|colour| {
        let name = notes.labels[colour].clone()?;
        let level = Level::VARIANTS.iter().find(|level| level.player_name() == name.as_str());
        Some(match level {
            Some(&level) if has_tag(&format!("{}Type", SIDES[colour]), "program") => {
                Player::Computer(level)
            }
            _ => Player::Person(name),
        })
    });
    if let ByColour { red: Some(red), yellow: Some(yellow) } = players
        && !has_tag("Scored", "no")
    {
        record.players = Some(ByColour { red, yellow });
        record.scored = true;
        record.wins_match = has_tag("WinsMatch", "yes");
        record.notes = Notes { labels: ByColour::default(), ..notes }.boxed();
    }
    Ok(record)
}

use std::fs;
use std::path::Path;
use std::time::Duration;

use connect4::notation::{format_moves, parse_moves};
use connect4::rules::Disc;

use super::*;
use crate::level::Level;

fn playing(id: u64, moves: &str) -> Match {
    Match { round: Round::new(id, parse_moves(moves, Disc::Red).unwrap(), None), ..Match::new(0) }
}

fn folder_with(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

const MATCH_V1: &[u8] = include_bytes!("../../tests/samples/v1/match.json");
const HISTORY_V1: &[u8] = include_bytes!("../../tests/samples/v1/history.jsonl");

#[test]
fn version_1_opens_whole() {
    let folder = folder_with(&[("match.json", MATCH_V1), ("history.jsonl", HISTORY_V1)]);
    let opened = Store::open(folder.path()).unwrap();
    assert!(opened.messages.is_empty());

    let mut saved = opened.saved.unwrap();
    assert_eq!(
        (saved.names(), saved.preferences.theme),
        (["Zoë", "Yellow"], Some(ThemeName::Light))
    );
    assert_eq!(
        (saved.earlier, saved.tally()),
        (Tally { wins: [2, 1], draws: 1 }, Tally { wins: [0, 3], draws: 0 })
    );
    assert_eq!((saved.computer_on(Disc::Yellow), saved.round.hints), (Some(Level::Hard), [1, 0]));
    assert_eq!(saved.round.time_control(), "3+2".parse().ok());
    saved.round.redo().unwrap();
    assert_eq!(saved.round.game(), &parse_moves("4453", Disc::Yellow).unwrap());
    assert_eq!(saved.round.clock.unwrap().left(Disc::Red), Duration::from_secs(175));

    let history = opened.store.history().unwrap();
    let summary = |record: &Record| {
        let result = record.ending().map(|ending| ending.announce(record.names()));
        (format_moves(&record.game), result, record.date.unwrap().day())
    };
    assert_eq!(
        history.records.iter().map(summary).collect::<Vec<_>>(),
        [
            ("445".into(), Some("Ben wins on time".into()), 26),
            ("445566".into(), None, 25),
            ("1212121".into(), Some("Zoë wins".into()), 24)
        ]
    );
    assert_eq!(history.head_to_head(["Zoë", "Ben"]), Tally { wins: [1, 1], draws: 0 });
}

#[test]
fn damaged_and_newer_files_are_set_aside_byte_for_byte() {
    let illegal = String::from_utf8_lossy(MATCH_V1).replace("\"445\"", "\"1111111\"");
    let cases: [(&str, &[u8], &str); 6] = [
        ("match.json", &MATCH_V1[..100], "damaged"),
        ("match.json", b"", "damaged"),
        ("match.json", illegal.as_bytes(), "damaged"),
        ("match.json", br#"{"version": 2, "game": 5}"#, "newer"),
        ("history.jsonl", b"\0\xff\n", "damaged"),
        ("history.jsonl", b"{\"version\":2}\n", "newer"),
    ];
    for (name, bytes, label) in cases {
        let taken = format!("{name}.{label}-1");
        let folder = folder_with(&[(name, bytes), (&taken, b"an earlier one")]);
        let opened = Store::open(folder.path()).unwrap();
        assert!(opened.saved.is_none() && opened.messages[0].contains(label));
        opened.store.save(&playing(1, "4")).unwrap();
        opened.store.append(&playing(1, "4").record()).unwrap();
        assert_eq!(fs::read(folder.path().join(format!("{name}.{label}-2"))).unwrap(), bytes);
        assert_eq!(fs::read(folder.path().join(taken)).unwrap(), b"an earlier one");
    }
}

#[test]
fn a_torn_history_line_costs_only_itself() {
    let folder = folder_with(&[("history.jsonl", &HISTORY_V1[..HISTORY_V1.len() - 20])]);
    let store = Store::open(folder.path()).unwrap().store;
    store.append(&playing(99, "77").record()).unwrap();
    let history = store.history().unwrap();
    assert_eq!((history.records.len(), history.damaged_lines, history.records[0].id), (3, 1, 99));
}

#[test]
fn a_second_copy_has_its_own_match_and_its_game_is_not_lost() {
    let folder = folder_with(&[]);
    let [first, second] = [0, 1].map(|_| Store::open(folder.path()).unwrap());
    first.store.save(&playing(1, "44")).unwrap();
    second.store.save(&playing(2, "17")).unwrap();
    drop((first, second));

    // Another test's child process may hold the locks for a moment, between fork and exec.
    let is_free = |name| fs::File::open(folder.path().join(name)).unwrap().lock().is_ok();
    assert!(is_free("match.lock") && is_free("match-2.lock"));
    let later = Store::open(folder.path()).unwrap();
    assert_eq!(later.saved, Some(playing(1, "44")));
    assert_eq!(format_moves(&later.store.history().unwrap().records[0].game), "17");
}

#[test]
fn a_mistake_in_the_settings_is_reported_with_its_line() {
    let read =
        |text: &[u8]| Settings::read(&folder_with(&[("s.toml", text)]).path().join("s.toml"));
    for (text, words) in [
        ("red = \"Ann\"\ntheme = \"pink\"", "line 2: unknown variant `pink`"),
        ("\n\nmuose = false", "line 3: unknown field `muose`"),
        ("red = Ann", "line 1"),
        ("# names\r\nred = \"\\u001b[2J\"", "line 2: a name cannot hold the control character"),
    ] {
        let message = read(text.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    let notepad: Vec<_> = "\u{feff}```toml\r\nred\u{a0}= 'Zoë'\r\nmouse = false\r\n```"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let settings = read(&notepad).unwrap();
    assert_eq!((settings.preferences().red, settings.mouse), ("Zoë".parse().ok(), false));
    assert_eq!(Settings::read(Path::new("no/such/file")).unwrap(), Settings::default());
}

#[test]
fn time_controls_have_limits() {
    for text in ["3+2", "5", "0.5+0", "600+600"] {
        assert!(text.parse::<TimeControl>().is_ok(), "{text}");
    }
    for text in ["", "0", "0+2", "-1", "3+", "3+-1", "601", "3+601", "nan", "inf", "3:00"] {
        assert!(text.parse::<TimeControl>().is_err(), "{text}");
    }
}

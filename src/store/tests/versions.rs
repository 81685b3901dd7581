//! The files of every release open whole.

use std::time::Duration;

use super::*;

const MATCH_V1: &str = include_str!("../../../tests/samples/v1/match.json");
const MATCH_V2: &str = include_str!("../../../tests/samples/v2/match.json");
const MATCH_V3: &str = include_str!("../../../tests/samples/v3/match.json");
const HISTORY_V1: &str = include_str!("../../../tests/samples/v1/history.jsonl");
const HISTORY_V3: &str = include_str!("../../../tests/samples/v3/history.jsonl");

fn old_folder(files: &[(&str, &str)]) -> Folder {
    Folder::with(&files.iter().map(|&(name, text)| (name, text.as_bytes())).collect::<Vec<_>>())
}

fn migrated(files: &[(&str, &str)]) -> (Folder, Store) {
    let folder = old_folder(files);
    let mut store = folder.open();
    assert_eq!(store.take_problems(), []);
    for (name, text) in files {
        assert!(!folder.path(name).exists());
        assert_eq!(folder.read(&format!("before-2.0/{name}")), text.as_bytes());
    }
    (folder, store)
}

#[test]
fn the_samples_of_release_1_0_open_whole() {
    let (_folder, mut store) = migrated(&[("match.json", MATCH_V1), ("history.jsonl", HISTORY_V1)]);
    let LocalChoices { preferences, settings_seen, .. } = store.start(false).unwrap().0;
    assert_eq!((preferences.theme, &*settings_seen[&Setting::Yellow]), (ThemeName::Light, "Ben"));
    let mut session = store.resumed();
    let saved = session.current();
    assert_eq!(saved.players(), [person("Zoë"), Player::Computer(Level::Hard)].into());
    assert_eq!((saved.tally().wins, saved.round().hints), ([0, 3].into(), [1, 0].into()));
    assert_eq!(Choice::Clocks(saved.terms().clocks).to_string(), "3+2");

    session.apply(Actor::Both, Act::Offer(Offer::Redo)).unwrap();
    let round = session.current().round();
    assert_eq!(round.game, parse_moves("4453", Disc::Yellow).unwrap());
    assert_eq!(round.clock.as_ref().unwrap().left(Disc::Red), Duration::from_secs(175));

    session.set_waiting(store.waiting().unwrap());
    choose(&mut session, &[Choice::Opponent(None)]);
    assert_eq!(session.current().names(), ["Zoë", "Ben"].into());
    let tally = session.current().tally();
    assert_eq!((tally.wins, tally.draws), ([2, 1].into(), 1));

    let summary = |record: &PackedRecord| {
        let result = words::result(record.ending, record.names());
        format!("{} {result} {}", record.game.moves, record.date.unwrap().day())
    };
    let history = store.history().unwrap();
    let old: Vec<_> = history.records[1..].iter().map(summary).collect();
    assert_eq!(old, ["445 Ben wins on time 26", "445566 Unfinished 25", "1212121 Zoë wins 24"]);
    let standing = Standings::of(&history).between(&[person("zoË"), person("Ben")].into());
    assert_eq!(standing.unwrap().wins, [1, 1].into());
}

#[test]
fn the_samples_of_release_1_1_open_whole() {
    let (_folder, mut store) = migrated(&[
        ("match.json", MATCH_V2),
        ("history.jsonl", include_str!("../../../tests/samples/v2/history.jsonl")),
        ("pattern.json", include_str!("../../../tests/samples/v1/pattern.json")),
        ("puzzles.jsonl", include_str!("../../../tests/samples/v1/puzzles.jsonl")),
    ]);
    let session = store.resumed();
    let state = session.current();
    assert_eq!(format_moves(state.game()), "3434p3");
    assert_eq!(state.round().undone.len(), 1);
    assert_eq!((state.tally().wins, state.terms().best_of), ([2, 0].into(), Some(5)));

    assert_eq!(store.moves(), ["3434p3", "44", "2632415"]);
    let resigned = store.history().unwrap().records[1].ending;
    assert_eq!(words::result(resigned, words::COLOURS), "Red wins by resignation");
    assert_eq!(store.work().unwrap().unwrap().pattern.name, "Knight's move");
    let progress = Progress::of(store.practice().unwrap());
    let record = progress.learner(&"ben".parse().unwrap()).idea_records()[0];
    assert_eq!(record.tried - record.solved, 1);
}

#[test]
fn the_samples_of_release_1_2_open_whole() {
    let puzzles = include_str!("../../../tests/samples/v2/puzzles.jsonl");
    let (_folder, mut store) = migrated(&[
        ("match.json", MATCH_V3),
        ("history.jsonl", HISTORY_V3),
        ("puzzles.jsonl", puzzles),
    ]);
    let sample: serde_json::Value = serde_json::from_str(MATCH_V3).unwrap();
    let mut session = store.resumed();
    session.set_waiting(store.waiting().unwrap());
    let [waiting] = session.waiting() else { panic!("one pair waits") };
    for (state, saved) in [(session.current(), &sample), (waiting, &sample["waiting"][0])] {
        let written =
            serde_json::to_value(crate::formats::saved_match::SavedMatch::of(state)).unwrap();
        for part in ["terms", "score", "game"] {
            assert_eq!(written[part], saved[part]);
        }
    }
    let exported = store.exported();
    let renamed = puzzles.replace("Zoë", "Zoe");
    for line in HISTORY_V3.lines().skip(1).chain(renamed.lines().skip(1).take(2)) {
        assert_eq!(exported.matches(line).count(), 1, "{line} in {exported}");
    }
}

/// The sample of version 3, with its game one move before Red's win.
fn match_before_the_win(id: u64) -> String {
    let mut saved: serde_json::Value = serde_json::from_str(MATCH_V3).unwrap();
    saved["terms"] = serde_json::json!({ "red": "Cy", "yellow": "Dee", "best-of": "5" });
    saved["score"] = serde_json::json!({ "wins": [1, 1], "draws": 0, "results": "12" });
    saved["waiting"] = serde_json::json!([]);
    saved["game"]["id"] = id.into();
    saved["game"]["first"] = "red".into();
    saved["game"]["moves"] = "121212".into();
    saved["game"]["resigned"] = serde_json::Value::Null;
    saved.to_string()
}

const CYS_WIN: &str = r#"{"id":5,"date":"2026-12-27T20:00:00","red":"Cy","yellow":"Dee","first":"red","moves":"1212121","out_of_time":false,"hints":[0,0],"scored":true}"#;

#[test]
fn a_result_in_the_history_holds_against_a_match_that_is_behind_it() {
    let (_folder, mut store) =
        migrated(&[("match.json", &match_before_the_win(5)), ("history.jsonl", CYS_WIN)]);
    let mut session = store.resumed();
    let events = session.apply(Actor::Both, Act::Offer(Offer::NextGame)).unwrap().events;
    assert_eq!(
        store.save(changes(events, &session)).resumed().current().tally().wins,
        [2, 1].into()
    );
    assert_eq!(store.exported().trim(), CYS_WIN);
}

#[test]
fn a_second_copys_match_and_its_unrecorded_lines_are_kept() {
    let unrecorded = format!(r#"{{"unrecorded":[{CYS_WIN},{{"rename":["Ben","Benjamin"]}}],"#);
    let second = match_before_the_win(6).replacen('{', &unrecorded, 1);
    let (_folder, mut store) = migrated(&[
        ("match.json", MATCH_V2),
        ("match-2.json", &second),
        ("history.jsonl", HISTORY_V3),
    ]);
    assert_eq!(format_moves(store.resumed().current().game()), "3434p3");
    let theirs = store.claim_match(&[person("Dee"), person("Cy")].into()).unwrap().found.unwrap();
    assert_eq!((&*format_moves(theirs.game()), theirs.tally().wins), ("121212", [1, 1].into()));
    let exported = store.exported();
    assert!(
        exported.contains(CYS_WIN) && exported.contains(r#""yellow":"Benjamin""#),
        "{exported}"
    );
}

#[test]
fn files_that_are_found_again_double_nothing() {
    let files = [("match.json", MATCH_V1), ("history.jsonl", HISTORY_V1)];
    let (folder, mut store) = migrated(&files);
    let before = (store.exported(), store.waiting().unwrap());
    drop(store);
    // Release 1 has played on in one of them.
    fs::write(folder.path("match.json"), MATCH_V1).unwrap();
    fs::write(folder.path("history.jsonl"), format!("{HISTORY_V1}{CYS_WIN}")).unwrap();
    let mut store = folder.open();
    let exported = store.exported().replace(&format!("{CYS_WIN}\n"), "");
    assert_eq!((exported, store.waiting().unwrap()), before);
    assert_eq!((store.moves().len(), folder.read("before-2.0/match.json-1")), (5, MATCH_V1.into()));
}

#[test]
fn files_that_release_1_has_locked_wait_for_a_later_start() {
    let folder =
        old_folder(&[("match.json", MATCH_V2), ("match.lock", ""), ("history.jsonl", HISTORY_V3)]);
    let lock = fs::File::open(folder.path("match.lock")).unwrap();
    lock.lock().unwrap();
    let mut store = folder.open();
    assert_eq!((store.moves().len(), store.take_problems()), (0, vec![Problem::OldCopyRuns]));
    assert!(folder.path("match.json").exists());
    lock.unlock().unwrap();
    assert_eq!(format_moves(folder.open().resumed().current().game()), "3434p3");
}

#[test]
fn a_renaming_in_the_history_holds_for_the_other_files_unless_the_name_is_in_use_again() {
    let renamed = "{\"version\":3}\n{\"rename\":[\"Ben\",\"Benjamin\"]}\n";
    let reused = format!("{renamed}{}", CYS_WIN.replace("Cy", "Ben"));
    let joined = &*include_str!("../../../tests/samples/v1/joined.json")
        .replace("\"draws\": 0", "\"draws\": 1");
    for (history, name) in [(renamed, "Benjamin"), (&reused, "Ben")] {
        let files =
            [("history.jsonl", history), ("match-2.json", MATCH_V1), ("joined.json", joined)];
        let (_folder, mut store) = migrated(&files);
        assert_eq!(store.waiting().unwrap()[1].names(), ["Zoë", name].into());
        let setup = crate::remote::LinkSetup::Join { name: None, address: None, is_new: false };
        let saved = store.claim_remote(&setup).unwrap().found.unwrap().remove(0);
        assert_eq!(saved.remote.people().guest.as_str(), name);
    }
}

#[test]
fn a_file_that_is_damaged_or_newer_is_reported_and_kept_and_costs_only_itself() {
    let illegal = MATCH_V1.replace("\"445\"", "\"1111111\"");
    for (name, text, words) in [
        ("match.json", &MATCH_V1[..100], "damaged"),
        ("match.json", "", "damaged"),
        ("match.json", &illegal, "damaged"),
        ("match.json", r#"{"version": 4, "game": 5}"#, "newer"),
        ("joined.json", r#"{"version":1,"link":{"key":[1]}}"#, "damaged"),
        ("puzzles.jsonl", "\0\n", "1 damaged line"),
        ("puzzles.jsonl", "{\"version\":4}\n", "newer"),
    ] {
        let folder = old_folder(&[(name, text), ("history.jsonl", HISTORY_V1)]);
        let mut store = folder.open();
        let warnings = store.warnings();
        assert!(warnings.contains(name) && warnings.contains(words), "{warnings}");
        assert_eq!(
            (store.moves().len(), folder.read(&format!("before-2.0/{name}"))),
            (3, text.into())
        );
    }
}

#[test]
fn a_torn_line_or_a_missing_header_costs_only_itself() {
    let torn = &HISTORY_V1[..HISTORY_V1.len() - 20];
    let headless = &HISTORY_V1["{\"version\":1}\n".len()..];
    let from_notepad = format!("\u{feff}\r\n{}", HISTORY_V1.replace('\n', "\r\n"));
    for (text, games, problems) in [(torn, 2, 1), (headless, 3, 0), (&from_notepad, 3, 0)] {
        let folder = old_folder(&[("history.jsonl", text)]);
        let mut store = folder.open();
        assert_eq!((store.moves().len(), store.take_problems().len()), (games, problems));
    }
}

/// The sample of version 2, with each first text replaced by the second.
fn version_2_with(changes: &[(&str, &str)]) -> Session {
    let mut text = MATCH_V2.to_owned();
    for (old, new) in changes {
        assert!(text.contains(old), "{old}");
        text = text.replace(old, new);
    }
    let (_folder, mut store) = migrated(&[("match.json", &text)]);
    let mut session = store.resumed();
    session.set_waiting(store.waiting().unwrap());
    session
}

#[test]
fn two_people_of_version_2_whose_names_are_now_one_keep_their_game_and_score() {
    let session = version_2_with(&[("Ann", "Zo\u{eb}"), ("Ben", "Zoe\u{308}")]);
    let state = session.current();
    assert_eq!(state.names(), ["Zo\u{eb}", "Zoe\u{308} (2)"].into());
    assert_eq!((&*format_moves(state.game()), state.tally().wins), ("3434p3", [2, 0].into()));
}

#[test]
fn a_person_of_version_2_with_the_computers_name_stays_a_person() {
    let session = version_2_with(&[("Ann", "Computer (hard)")]);
    assert_eq!(session.current().players().red, person("Computer (hard)"));
    assert_eq!(session.current().tally().wins, [2, 0].into());
}

#[test]
fn a_game_of_version_2_waits_for_those_who_played_it() {
    let session = version_2_with(&[(r#""red": "Ann""#, r#""red": "Cy""#)]);
    let [waiting] = session.waiting() else { panic!("one pair waits") };
    assert_eq!((waiting.names().red, &*format_moves(waiting.game())), ("Ann", "3434p3"));
    assert_eq!((waiting.tally().games(), session.current().tally().games()), (2, 0));
}

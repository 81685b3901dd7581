//! The files of every release open whole.

use std::time::Duration;

use super::*;

fn assert_is_the_sample(folder: &Folder) -> Opened {
    let opened = folder.open();
    assert_eq!(opened.problems, []);
    let Snapshot { mut matches, preferences, settings_seen } = opened.saved.clone().unwrap();
    assert_eq!((preferences.theme, &*settings_seen[&Setting::Yellow]), (ThemeName::Light, "Ben"));
    let saved = matches.current();
    assert_eq!(saved.players(), [person("Zoë"), Player::Computer(Level::Hard)].into());
    assert_eq!((saved.tally().wins, saved.round().hints()), ([0, 3].into(), [1, 0].into()));
    assert_eq!(Choice::Clocks(saved.terms().clocks).to_string(), "3+2");

    matches.apply(Actor::Both, Act::Redo).unwrap();
    let round = matches.current().round();
    assert_eq!(*round.game(), parse_moves("4453", Rules::CLASSIC, Disc::Yellow).unwrap());
    assert_eq!(round.clock().unwrap().left(Disc::Red), Duration::from_secs(175));

    choose(&mut matches, &[Choice::Opponent(None)]);
    assert_eq!(matches.current().names(), ["Zoë", "Ben"].into());
    let tally = matches.current().tally();
    assert_eq!((tally.wins, tally.draws), ([2, 1].into(), 1));

    let summary = |record: &Record| {
        format!(
            "{} {} {}",
            format_moves(&record.game),
            words::result(record.ending, record.names()),
            record.date.unwrap().day()
        )
    };
    let history = folder.history();
    let old: Vec<_> = history
        .records
        .iter()
        .filter(|record| record.id.0 < 20)
        .map(|it| summary(&it.replayed()))
        .collect();
    assert_eq!(old, ["445 Ben wins on time 26", "445566 Unfinished 25", "1212121 Zoë wins 24"]);
    let standing = Standings::of(&history).between(&[person("zoË"), person("Ben")].into());
    assert_eq!(standing.unwrap().wins, [1, 1].into());
    opened
}

#[test]
fn version_1_opens_whole_before_during_and_after_its_migration() {
    let folder = Folder::with(&[("match.json", MATCH_V1), ("history.jsonl", HISTORY_V1)]);
    let Opened { mut store, saved, .. } = assert_is_the_sample(&folder);
    assert!(store.is_behind());
    store.record(played(99, "4")).unwrap();
    store.save(&saved.unwrap()).unwrap();
    drop(store);
    assert_eq!(
        (folder.read("match.json.v1"), folder.read("history.jsonl.v1")),
        (MATCH_V1.into(), HISTORY_V1.into())
    );
    assert!(folder.read("history.jsonl").starts_with(b"{\"version\":3}\n"));
    assert!(folder.read("match.json").starts_with(b"{\n  \"version\": 3"));
    assert!(!assert_is_the_sample(&folder).store.is_behind());

    // A kill leaves a torn draft of the copy, or the copy and a torn draft of the new file.
    for has_copies in [false, true] {
        let killed = Folder::with(&[("match.json", MATCH_V1), ("history.jsonl", HISTORY_V1)]);
        for name in ["match.json", "history.jsonl"] {
            let draft =
                if has_copies { format!(".{name}.draft") } else { format!(".{name}.v1.draft") };
            fs::write(killed.path(&draft), "{\"vers").unwrap();
            if has_copies {
                fs::copy(killed.path(name), killed.path(&format!("{name}.v1"))).unwrap();
            }
        }
        let Opened { mut store, saved, .. } = assert_is_the_sample(&killed);
        store.record(played(99, "4")).and(store.save(&saved.unwrap())).unwrap();
        drop(store);
        let names = |folder: &Folder| {
            fs::read_dir(folder.0.path())
                .unwrap()
                .map(|entry| entry.unwrap().file_name())
                .collect::<std::collections::BTreeSet<_>>()
        };
        assert_eq!(names(&killed), names(&folder));
        assert_eq!(killed.read("history.jsonl.v1"), HISTORY_V1);
        assert!(!assert_is_the_sample(&killed).store.is_behind());
    }
}

#[test]
fn the_samples_of_release_1_1_open_whole() {
    let folder = Folder::with(&[
        ("match.json", include_bytes!("../../../tests/samples/v2/match.json")),
        ("history.jsonl", include_bytes!("../../../tests/samples/v2/history.jsonl")),
        ("pattern.json", include_bytes!("../../../tests/samples/v1/pattern.json")),
        ("puzzles.jsonl", include_bytes!("../../../tests/samples/v1/puzzles.jsonl")),
    ]);
    let Opened { store, saved, problems } = folder.open();
    assert_eq!(problems, []);
    let matches = saved.unwrap().matches;
    let state = matches.current();
    assert_eq!(format_moves(state.game()), "3434p3");
    assert_eq!(state.round().facts().undone.len(), 1);
    assert_eq!((state.tally().wins, state.terms().best_of), ([2, 0].into(), Some(5)));

    let history = folder.history();
    assert_eq!(words::result(history.records[0].ending, words::COLOURS), "Red wins by resignation");
    assert_eq!((history.records.len(), history.damaged_lines), (2, 0));
    assert_eq!(store.slot().load_work().unwrap().unwrap().pattern.name, "Knight's move");
    let (lines, problem) = read_practice(folder.0.path());
    assert_eq!(problem, None);
    let record = Progress::of(lines).learner(&"ben".parse().unwrap()).idea_records()[0];
    assert_eq!(record.tried - record.solved, 1);
}

#[test]
fn todays_samples_open_whole_and_are_written_back_as_they_are() {
    let sample = include_bytes!("../../../tests/samples/v3/match.json");
    let folder = Folder::with(&[
        ("match.json", sample),
        ("history.jsonl", include_bytes!("../../../tests/samples/v3/history.jsonl")),
        ("puzzles.jsonl", include_bytes!("../../../tests/samples/v2/puzzles.jsonl")),
    ]);
    let Opened { mut store, saved, problems } = folder.open();
    let saved = saved.unwrap();
    assert_eq!(problems, []);
    store.save(&saved).unwrap();
    assert_eq!(folder.read("match.json"), sample);

    let [waiting] = saved.matches.waiting() else { panic!("one pair waits") };
    assert_eq!((waiting.names().red, &*format_moves(waiting.game())), ("Ann", "44"));
    assert_eq!(folder.history().records[0].players, saved.matches.current().players());
    let (lines, _) = read_practice(folder.0.path());
    let written: String = lines.iter().map(crate::store::schema::practice::written).collect();
    assert_eq!(format!("{{\"version\":2}}\n{written}").as_bytes(), folder.read("puzzles.jsonl"));
    let progress = Progress::of(lines);
    let learner = progress.learner(&"Zoe".parse().unwrap());
    assert_eq!(learner.lesson(crate::model::Lesson::OpenTwo).begun, [true]);
    assert_eq!(learner.days_in_a_row(jiff::civil::date(2026, 12, 26)), 2);
}

#[test]
fn a_party_that_is_on_and_one_that_has_ended_read_back() {
    use crate::model::party::{PartyFormat, Presence};
    use crate::model::{Act, Actor, Level, PartyAct, Player, Terms};

    let mut players = ["Ann", "Ben"].map(|name| Player::Person(name.parse().unwrap())).to_vec();
    players.push(Player::Computer(Level::Easy));
    let choices = [(Setting::Red, "Ann"), (Setting::Clock, "5+2/1"), (Setting::Hints, "2/0")];
    let terms = Terms::default().with(&choices.map(|(it, text)| it.parse(text).unwrap())).unwrap();
    let mut snapshot = Snapshot::new();
    let start =
        Act::StartParty { format: PartyFormat::RoundRobin, players, terms: Box::new(terms) };
    snapshot.matches.apply(Actor::Both, start).unwrap();
    snapshot.matches.apply(Actor::Seat(Disc::Red), Act::Resign).unwrap();
    for act in [Act::NextGame, Act::InParty(PartyAct::Move(1, Presence::SittingOut))] {
        snapshot.matches.apply(Actor::Both, act).unwrap();
    }

    let folder = Folder::with(&[]);
    folder.open().store.save(&snapshot).unwrap();
    assert_eq!(folder.open().saved.unwrap(), snapshot);

    let party = snapshot.matches.party().unwrap().party();
    let report = snapshot.matches.apply(Actor::Both, Act::EndParty).unwrap();
    folder.open().store.record(report.events).unwrap();
    assert_eq!(folder.history().parties[0].party, party);
}

/// The sample of version 2, with each first text replaced by the second.
fn version_2_with(changes: &[(&str, &str)]) -> Matches {
    let mut text = include_str!("../../../tests/samples/v2/match.json").to_owned();
    for (old, new) in changes {
        assert!(text.contains(old), "{old}");
        text = text.replace(old, new);
    }
    let opened = Folder::with(&[("match.json", text.as_bytes())]).open();
    assert_eq!(opened.problems, []);
    opened.saved.unwrap().matches
}

#[test]
fn two_people_of_version_2_whose_names_are_now_one_keep_their_game_and_score() {
    let matches = version_2_with(&[("Ann", "Zo\u{eb}"), ("Ben", "Zoe\u{308}")]);
    let state = matches.current();
    assert_eq!(state.names(), ["Zo\u{eb}", "Zoe\u{308} (2)"].into());
    assert_eq!((&*format_moves(state.game()), state.tally().wins), ("3434p3", [2, 0].into()));
}

#[test]
fn a_person_of_version_2_with_the_computers_name_stays_a_person() {
    let matches = version_2_with(&[("Ann", "Computer (hard)")]);
    assert_eq!(matches.current().players().red, person("Computer (hard)"));
    assert_eq!(matches.current().tally().wins, [2, 0].into());
}

#[test]
fn a_game_of_version_2_waits_for_those_who_played_it() {
    let matches = version_2_with(&[(r#""red": "Ann""#, r#""red": "Cy""#)]);
    let [waiting] = matches.waiting() else { panic!("one pair waits") };
    assert_eq!((waiting.names().red, &*format_moves(waiting.game())), ("Ann", "3434p3"));
    assert_eq!((waiting.tally().games(), matches.current().tally().games()), (2, 0));
}

use std::fs;
use std::time::Duration;

use connect4::notation::variant::{format_moves, parse_moves};
use connect4::rules::Disc;
use connect4::rules::variant::Rules;
use strum::VariantArray;

use super::folder::Opened;
use super::*;
use crate::model::*;
use crate::ui::words;

const MATCH_V1: &[u8] = include_bytes!("../../tests/samples/v1/match.json");
const HISTORY_V1: &[u8] = include_bytes!("../../tests/samples/v1/history.jsonl");

fn playing(id: u64, moves: &str) -> Match {
    let mut state = Match::new(0);
    state.start_round(id, parse_moves(moves, Rules::CLASSIC, Disc::Red).unwrap(), Origin::Empty);
    state
}

fn played(id: u64, moves: &str) -> [Event; 1] {
    [Event::Game(playing(id, moves).round.record())]
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, bytes)| fs::write(folder.path(name), bytes).unwrap());
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn history(&self) -> History {
        read_history(self.0.path(), &[]).unwrap()
    }

    /// As the first copy.
    fn open(&self) -> Opened {
        // Another test's child process may hold a lock for a moment, between fork and exec.
        for name in ["match.lock", "match-2.lock"] {
            fs::File::open(self.path(name))
                .iter()
                .for_each(|file| file.lock().and(file.unlock()).unwrap());
        }
        Store::open(self.0.path()).unwrap()
    }
}

fn assert_is_the_sample(folder: &Folder) -> Opened {
    let opened = folder.open();
    let mut saved = opened.saved.clone().unwrap();
    assert!(opened.messages.is_empty());
    assert_eq!(
        (saved.round.names(), saved.terms.theme, saved.tally().wins),
        (["Zoë", "Yellow"], ThemeName::Light, [0, 3])
    );
    assert_eq!(
        (saved.round.computer_on(Disc::Yellow), saved.round.hints),
        (Some(Level::Hard), [1, 0])
    );
    assert_eq!(
        (Term::Clock.text(&saved.terms).unwrap(), &*saved.settings_seen[&Term::Yellow]),
        ("3+2".into(), "Ben")
    );
    saved.round.redo().unwrap();
    assert_eq!(saved.round.game, parse_moves("4453", Rules::CLASSIC, Disc::Yellow).unwrap());
    assert_eq!(saved.round.clock.as_ref().unwrap().left(Disc::Red), Duration::from_secs(175));
    saved.set_terms(Terms { opponent: None, ..saved.terms.clone() }, 1);
    assert_eq!(
        (saved.round.names(), saved.tally().wins, saved.tally().draws),
        (["Zoë", "Ben"], [2, 1], 1)
    );

    let summary = |record: &Record| {
        format!(
            "{} {} {}",
            format_moves(&record.game),
            words::result(record.ending, record.names()),
            record.date.unwrap().day()
        )
    };
    let history = folder.history();
    let old: Vec<_> = history.records.iter().filter(|record| record.id < 20).map(summary).collect();
    assert_eq!(old, ["445 Ben wins on time 26", "445566 Unfinished 25", "1212121 Zoë wins 24"]);
    assert_eq!(
        Standings::of(&history)
            .between(&["zoË", "Ben"].map(|name| name.parse().unwrap()))
            .unwrap()
            .wins,
        [1, 1]
    );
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
    assert!(
        folder.read("history.jsonl").starts_with(b"{\"version\":2}\n")
            && folder.read("match.json").starts_with(b"{\n  \"version\": 2")
    );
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
        let names = |folder: &Folder| {
            fs::read_dir(folder.0.path())
                .unwrap()
                .map(|entry| entry.unwrap().file_name())
                .collect::<std::collections::BTreeSet<_>>()
        };
        assert_eq!(
            (names(&killed), killed.read("match.json"), killed.read("history.jsonl.v1")),
            (names(&folder), folder.read("match.json"), HISTORY_V1.into())
        );
    }
}

#[test]
fn everything_in_a_match_and_a_history_reads_back() {
    let mut state = playing(7, "44p40 (10 columns, 8 rows, 5 in a row, PopOut, Yellow first)");
    let texts = [
        "Ann",
        "Ben",
        "hard",
        "red",
        "loser",
        "5",
        "0.0167+0.5/7",
        "both",
        "3/0",
        "even",
        "on",
        "on",
        "large",
        "10",
        "8",
        "5",
        "on",
        "light",
    ];
    let choices: Vec<_> =
        Term::VARIANTS.iter().zip(texts).map(|(term, text)| term.parse(text).unwrap()).collect();
    state.set_terms(state.terms.with(&choices).unwrap(), 8);
    state.round.origin = Origin::Board(2);
    state.round.undo();
    state.round.undo();
    state.round.resigned = Some(Disc::Red);
    state.series.push(Series {
        players: state.round.record().players,
        tally: Tally { wins: [1, 0], draws: 1, results: vec![None, Some(0)] },
    });
    let rename = Event::Rename { from: "Ben".parse().unwrap(), to: "Bo".parse().unwrap() };

    let folder = Folder::with(&[]);
    let mut store = folder.open().store;
    store.record([Event::Game(state.round.record()), rename]).and(store.save(&state)).unwrap();
    drop(store);
    assert_eq!(folder.open().saved.as_ref(), Some(&state));
    let [computer, _] = state.round.record().players;
    assert_eq!(
        folder.history().records,
        [Record { players: [computer, "Bo".parse().unwrap()], ..state.round.record() }]
    );
    // Version 1 cannot do without this field, so it cannot take such a game for a classic one.
    assert!(!String::from_utf8(folder.read("history.jsonl")).unwrap().contains("out_of_time"));
}

#[test]
fn damaged_and_newer_files_are_set_aside_byte_for_byte() {
    let illegal = String::from_utf8_lossy(MATCH_V1).replace("\"445\"", "\"1111111\"");
    let cases: [(&str, &[u8], &str); 6] = [
        ("match.json", &MATCH_V1[..100], "damaged"),
        ("match.json", b"", "damaged"),
        ("match.json", illegal.as_bytes(), "damaged"),
        ("match.json", br#"{"version": 3, "game": 5}"#, "newer"),
        ("history.jsonl", b"\0\xff\n", "damaged"),
        ("history.jsonl", b"{\"version\":3}\n", "newer"),
    ];
    for (name, bytes, label) in cases {
        let taken = format!("{name}.{label}-1");
        let folder = Folder::with(&[(name, bytes), (&taken, b"an earlier one")]);
        let Opened { mut store, saved, messages } = folder.open();
        assert!(saved.is_none() && messages[0].contains(label));
        store.save(&playing(1, "4")).and(store.record(played(1, "4"))).unwrap();
        assert_eq!(
            (folder.read(&format!("{name}.{label}-2")), folder.read(&taken)),
            (bytes.into(), b"an earlier one".into())
        );
    }
}

#[test]
fn a_torn_line_or_a_missing_header_costs_only_itself() {
    let headless = &HISTORY_V1[b"{\"version\":1}\n".len()..];
    let after_blank = [b"\r\n", HISTORY_V1].concat();
    for (bytes, games, damaged) in
        [(&HISTORY_V1[..HISTORY_V1.len() - 20], 3, 1), (headless, 4, 0), (&after_blank, 4, 0)]
    {
        let folder = Folder::with(&[("history.jsonl", bytes)]);
        let mut opened = folder.open();
        opened.store.record(played(99, "77")).unwrap();
        let history = folder.history();
        assert_eq!(
            (
                history.records.len(),
                history.damaged_lines,
                history.records[0].id,
                opened.messages.len()
            ),
            (games, damaged, 99, 0)
        );
    }
}

#[test]
fn a_result_that_the_history_refuses_waits_in_the_match() {
    let folder = Folder::with(&[]);
    fs::create_dir(folder.path("history.jsonl")).unwrap();
    let Opened { mut store, messages, .. } = folder.open();
    assert!(messages[0].contains("history.jsonl"));
    assert!(store.record(played(1, "1212121")).unwrap_err().to_string().contains("history.jsonl"));
    store.save(&playing(2, "44")).unwrap();
    drop(store);

    fs::remove_dir(folder.path("history.jsonl")).unwrap();
    let locked = fs::File::create(folder.path("history.jsonl")).unwrap();
    locked.lock().unwrap();
    let Opened { mut store, saved, .. } = folder.open();
    assert_eq!((saved, store.is_behind()), (Some(playing(2, "44")), true));
    assert!(store.record([]).unwrap_err().to_string().contains("locked"));
    locked.unlock().unwrap();
    while store.record([]).is_err() {}
    assert_eq!(format_moves(&folder.history().records[0].game), "1212121");
}

#[test]
fn a_folder_that_is_deleted_during_play_is_made_again_and_is_private() {
    let folder = Folder::with(&[]);
    let mut store = Store::open(&folder.path("state")).unwrap().store;
    fs::remove_dir_all(folder.path("state")).unwrap();
    store.record(played(1, "4")).and(store.save(&playing(1, "4"))).unwrap();
    assert!(
        folder.path("state/match.json").exists() && folder.path("state/history.jsonl").exists()
    );
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&folder.path("state").metadata().unwrap()) & 0o777,
        0o700
    );
}

#[test]
fn a_second_copy_has_its_own_match_and_its_game_is_not_lost() {
    let folder = Folder::with(&[]);
    let [mut first, mut second] = [0, 1].map(|_| Store::open(folder.0.path()).unwrap().store);
    first.save(&playing(1, "44")).and(second.save(&playing(2, "17"))).unwrap();
    drop((first, second));
    assert_eq!(folder.open().saved, Some(playing(1, "44")));
    assert_eq!(format_moves(&folder.history().records[0].game), "17");
}

#[test]
fn a_mistake_in_the_settings_costs_only_its_line() {
    for (line, words) in [
        ("theme = \"pink\"", "write dark, light"),
        ("muose = false", "no setting \"muose\""),
        ("red = Ann", "quote"),
        ("red = [\"Ann\"", ""),
        ("red = \"\\u001b[2J\"", "a name cannot hold the control character"),
        ("best-of = 4", "odd number"),
        ("yellow = 'Twice'", "duplicate"),
    ] {
        let settings =
            Settings::parse(format!("yellow = 'Ben'\r\n{line}\nmouse = false").as_bytes());
        let message = settings.mistakes.iter().map(Mistake::to_string).collect::<String>();
        assert!(
            message.starts_with("settings.toml, line 2 is ignored")
                && message.contains(words)
                && settings.mistakes.len() == 1,
            "{message}"
        );
        assert_eq!((&*settings.choices[&Term::Yellow].1, settings.mouse), ("Ben", false));
    }
    let notepad = "\u{feff}```toml\r\nred\u{a0}= 'Zoë'\r\ntheme = 'Light'\r\nbest_of = 3\r\n```";
    let settings =
        Settings::parse(&notepad.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()[..]);
    let choices: Vec<_> = settings.choices.into_values().map(|(.., choice)| choice).collect();
    assert_eq!(
        choices,
        [
            Choice::Person(Disc::Red, "Zoë".parse().ok()),
            Choice::BestOf(Some(3)),
            Choice::Theme(ThemeName::Light)
        ]
    );
    assert_eq!(Settings::read(Path::new("no/such/folder")), Settings::default());
}

#[test]
fn a_bad_line_of_the_gallery_is_reported_and_left_in_place() {
    let folder = Folder::with(&[("patterns.txt", b"# mine\r\nOne: + 3\r\nTwo: + 3, spin\r\n")]);
    for (name, recipe) in [("one", "x 4, shift x2"), ("Three", "\", \" 2")] {
        keep_pattern(
            folder.0.path(),
            &Pattern { name: name.into(), recipe: recipe.parse().unwrap() },
        )
        .unwrap();
    }
    assert_eq!(
        folder.read("patterns.txt"),
        b"# mine\none: x 4, shift x2\nTwo: + 3, spin\nThree: \", \" 2\n"
    );
    let gallery = read_gallery(folder.0.path());
    assert!(
        gallery.patterns.len() == 2
            && matches!(&gallery.mistakes[..], [only] if only.starts_with("Line 3"))
    );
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

#[test]
fn attempts_at_puzzles_read_back_past_a_torn_line_and_a_newer_file_is_set_aside() {
    use connect4::rules::variant::Move;

    use crate::model::{Attempt, Idea, Practice, Situation};

    let folder = tempfile::tempdir().unwrap();
    let (path, mut store) =
        (folder.path().join("puzzles.jsonl"), Store::open(folder.path()).unwrap().store);
    let [ann, bo] = ["Ann", "Bo"].map(|name| name.parse::<crate::model::Name>().unwrap());
    let rename = Practice::Rename { from: ann.clone(), to: bo };
    store.save_practice(std::slice::from_ref(&rename)).unwrap();
    assert!(!path.exists());

    let game = super::schema::game(None, super::schema::Colour::Yellow, "1415").unwrap();
    let situation = Situation { game, played: Some(Move::drop(0)) };
    let attempt =
        Attempt { player: ann, situation, idea: Idea::DoubleThreat, level: 3, solved: false };
    let lines = [Practice::Attempt(attempt), rename];
    store.save_practice(&lines[..1]).unwrap();
    let written = std::fs::read_to_string(&path).unwrap();
    let line = r#"{"player":"Ann","first":"yellow","moves":"1415","played":1,"theme":"double-threat","level":3,"solved":false}"#;
    assert_eq!(written, format!("{{\"version\":1}}\n{line}\n"));
    std::fs::write(&path, written + &line[..30]).unwrap();
    store.save_practice(&lines[1..]).unwrap();
    let (read, warning) = read_practice(folder.path());
    assert!(read == lines && warning.unwrap().contains("Damaged lines in the puzzles' file: 1."));

    std::fs::write(&path, "{\"version\":2}\n").unwrap();
    assert!(read_practice(folder.path()).1.unwrap().contains("newer"));
    assert!(folder.path().join("puzzles.jsonl.newer-1").exists());
}

#[test]
fn the_samples_of_today_s_formats_open_whole() {
    let folder = Folder::with(&[
        ("match.json", include_bytes!("../../tests/samples/v2/match.json")),
        ("history.jsonl", include_bytes!("../../tests/samples/v2/history.jsonl")),
        ("pattern.json", include_bytes!("../../tests/samples/v1/pattern.json")),
        ("puzzles.jsonl", include_bytes!("../../tests/samples/v1/puzzles.jsonl")),
    ]);
    let Opened { store, saved, mut messages } = folder.open();
    let (state, history) = (saved.unwrap(), folder.history());
    assert_eq!((format_moves(&state.round.game), state.round.undone.len()), ("3434p3".into(), 1));
    assert_eq!((state.tally().wins, state.terms.best_of), ([2, 0], Some(5)));
    assert_eq!(words::result(history.records[0].ending, words::COLOURS), "Red wins by resignation");
    assert_eq!((history.records.len(), history.damaged_lines), (2, 0));
    assert_eq!(store.slot().load_work(&mut messages).unwrap().pattern.name, "Knight's move");
    let (lines, warning) = read_practice(folder.0.path());
    assert_eq!(Progress::of(lines).learner(&"ben".parse().unwrap()).showings()[0].missed, 1);
    assert!(messages.is_empty() && warning.is_none());
}

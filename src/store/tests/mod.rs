mod versions;

use std::fs;

use connect4::notation::variant::{format_moves, parse_moves};
use connect4::rules::Disc;
use connect4::rules::variant::{Move, Rules};
use strum::VariantArray;

use super::*;
use crate::model::*;
use crate::ui::words;

const MATCH_V1: &[u8] = include_bytes!("../../../tests/samples/v1/match.json");
const HISTORY_V1: &[u8] = include_bytes!("../../../tests/samples/v1/history.jsonl");

fn playing(id: u64, moves: &str) -> Snapshot {
    let game = parse_moves(moves, Rules::CLASSIC, Disc::Red).unwrap();
    let facts = RoundFacts { id: GameId(id), ..Round::new(game, Origin::Empty).facts().clone() };
    let current = Match::restore(Terms::default(), Tally::default(), Round::restore(facts));
    Snapshot { matches: Matches::restore(current, Vec::new(), None).0, ..Snapshot::new() }
}

fn played(id: u64, moves: &str) -> [Event; 1] {
    [Event::Game(playing(id, moves).matches.current().record())]
}

fn choose(matches: &mut Matches, choices: &[Choice]) {
    let proposal = matches.amend(&matches.proposal(), choices).unwrap();
    matches.apply(Actor::Both, Act::ChangeTerms(Box::new(proposal))).unwrap();
}

fn person(name: &str) -> Player {
    Player::Person(name.parse().unwrap())
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, bytes) in files {
            fs::write(folder.path(name), bytes).unwrap();
        }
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
            if let Ok(file) = fs::File::open(self.path(name)) {
                file.lock().unwrap();
                file.unlock().unwrap();
            }
        }
        Store::open(self.0.path()).unwrap()
    }
}

#[test]
fn everything_in_a_match_and_a_history_reads_back() {
    let texts =
        "Ann Ben hard red loser 5 0.0167+0.5/7 both 3/1 even on on on large 10 8 5 on light";
    let mut choices = Vec::new();
    for (setting, text) in Setting::VARIANTS.iter().zip(texts.split(' ')) {
        choices.push(setting.parse(text).unwrap());
    }
    // These two leave a score and a game behind.
    let mut saved = playing(7, "121212");
    let matches = &mut saved.matches;
    matches.apply(Actor::Seat(Disc::Red), Act::Move(Move::drop(0))).unwrap();
    matches.apply(Actor::Both, Act::NextGame).unwrap();
    matches.apply(Actor::Seat(Disc::Yellow), Act::Move(Move::drop(3))).unwrap();
    choose(matches, &choices);
    let game = parse_moves("44p401", matches.current().terms().rules, Disc::Yellow).unwrap();
    for (actor, act) in [
        (Actor::Both, Act::Load(game, Origin::Board(2))),
        (Actor::Both, Act::TakeBack),
        (Actor::Seat(Disc::Yellow), Act::TakeHint),
        (Actor::Seat(Disc::Red), Act::StepAside),
        (Actor::Seat(Disc::Yellow), Act::Resign),
        (Actor::Seat(Disc::Yellow), Act::Review),
    ] {
        matches.apply(actor, act).unwrap();
    }
    assert_eq!(matches.waiting().len(), 1);
    saved.preferences.choose(&choices);
    saved.settings_seen.insert(Setting::Red, "Ann".into());
    let record = saved.matches.current().record();
    let rename = Event::Rename { from: "Ben".parse().unwrap(), to: "Bo".parse().unwrap() };

    let folder = Folder::with(&[]);
    let mut store = folder.open().store;
    store.record([Event::Game(record.clone()), rename]).and(store.save(&saved)).unwrap();
    drop(store);
    assert_eq!(folder.open().saved, Some(saved));
    let players = [Player::Computer(Level::Hard), person("Bo")].into();
    assert_eq!(folder.history().records[0].replayed(), Record { players, ..record });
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
        ("match.json", br#"{"version": 4, "game": 5}"#, "newer"),
        ("history.jsonl", b"\0\xff\n", "damaged"),
        ("history.jsonl", b"{\"version\":4}\n", "newer"),
    ];
    for (name, bytes, label) in cases {
        let taken = format!("{name}.{label}-1");
        let folder = Folder::with(&[(name, bytes), (&taken, b"an earlier one")]);
        let Opened { mut store, saved, problems } = folder.open();
        assert!(saved.is_none() && words::problem(&problems[0]).contains(label));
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
                history.records[0].id.0,
                opened.problems.len()
            ),
            (games, damaged, 99, 0)
        );
    }
}

#[test]
fn a_result_that_the_history_refuses_waits_in_the_match() {
    let folder = Folder::with(&[]);
    fs::create_dir(folder.path("history.jsonl")).unwrap();
    let Opened { mut store, problems, .. } = folder.open();
    assert!(words::problem(&problems[0]).contains("history.jsonl"));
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
    assert_eq!(format_moves(&folder.history().records[0].game.replayed()), "1212121");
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
    assert_eq!(format_moves(&folder.history().records[0].game.replayed()), "17");
}

#[test]
fn a_second_copys_party_in_which_nobody_met_is_no_past_party() {
    let mut snapshot = Snapshot::new();
    let format = party::PartyFormat::RoundRobin;
    let players = ["Ann", "Ben", "Cy"].map(person).to_vec();
    let start = Act::StartParty { format, players, terms: Box::default() };
    snapshot.matches.apply(Actor::Both, start).unwrap();
    let folder = Folder::with(&[]);
    let [first, mut second] = [0, 1].map(|_| Store::open(folder.0.path()).unwrap().store);
    second.save(&snapshot).unwrap();
    drop((first, second));
    folder.open();
    assert!(!folder.path("match-2.json").exists());
    assert_eq!(folder.history().parties, []);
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
        let message = settings.mistakes.iter().map(words::setting_mistake).collect::<String>();
        assert!(
            message.starts_with("settings.toml, line 2 is ignored")
                && message.contains(words)
                && settings.mistakes.len() == 1,
            "{message}"
        );
        assert_eq!((&*settings.choices[&Setting::Yellow].text, settings.mouse), ("Ben", false));
    }
    let notepad = "\u{feff}```toml\r\nred\u{a0}= 'Zoë'\r\ntheme = 'Light'\r\nbest_of = 3\r\n```";
    let settings =
        Settings::parse(&notepad.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()[..]);
    let choices: Vec<_> = settings.choices.into_values().map(|line| line.choice).collect();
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
        b"# mine\r\none: x 4, shift x2\r\nTwo: + 3, spin\r\nThree: \", \" 2\r\n"
    );
    let gallery = read_gallery(folder.0.path());
    assert_eq!(gallery.patterns.len(), 2);
    assert!(matches!(gallery.mistakes[..], [GalleryMistake::Line { number: 3, .. }]));
}

fn pattern(name: &str) -> Pattern {
    Pattern { name: name.into(), recipe: "+ 3".parse().unwrap() }
}

#[test]
fn keeping_a_pattern_touches_only_its_own_line() {
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let cases: [(&[u8], &[u8]); 4] = [
        (b"\xd3\xe7\xee\xf0: x 4", b"\xd3\xe7\xee\xf0: x 4\n```Zo\xc3\xab: + 3\n"),
        (b"\xef\xbb\xbf```zo\xc3\xab: x 4\r# \xff", b"\xef\xbb\xbf```Zo\xc3\xab: + 3\r# \xff"),
        (b"```ZO\xcb: x 4\n", b"```Zo\xc3\xab: + 3\n"),
        (&wide("\u{feff}山: x 4\r\n"), &wide("\u{feff}山: x 4\r\n```Zoë: + 3\r\n")),
    ];
    for (before, after) in cases {
        let folder = Folder::with(&[("patterns.txt", before)]);
        keep_pattern(folder.0.path(), &pattern("```Zoë")).unwrap();
        assert_eq!(folder.read("patterns.txt"), after);
        assert!(read_gallery(folder.0.path()).patterns.contains(&pattern("```Zoë")));
    }
}

#[test]
fn a_gallery_that_is_read_only_stays_as_it_is() {
    let folder = Folder::with(&[("patterns.txt", b"One: x 4\n")]);
    let mut permissions = folder.path("patterns.txt").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("patterns.txt"), permissions).unwrap();
    let error = keep_pattern(folder.0.path(), &pattern("Two")).unwrap_err();
    assert!(error.to_string().contains("read-only"));
    assert_eq!(folder.read("patterns.txt"), b"One: x 4\n");
}

#[test]
fn two_copies_that_keep_patterns_at_once_lose_none() {
    let folder = &Folder::with(&[]);
    std::thread::scope(|scope| {
        for copy in ["A", "B"] {
            scope.spawn(move || {
                for number in 0..20 {
                    keep_pattern(folder.0.path(), &pattern(&format!("{copy}{number}"))).unwrap();
                }
            });
        }
    });
    assert_eq!(read_gallery(folder.0.path()).patterns.len(), 40);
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
    let folder = tempfile::tempdir().unwrap();
    let (path, mut store) =
        (folder.path().join("puzzles.jsonl"), Store::open(folder.path()).unwrap().store);
    let [ann, bo] = ["Ann", "Bo"].map(|name| name.parse::<Name>().unwrap());
    let rename = Practice::Rename { from: ann.clone(), to: bo };
    store.save_practice(std::slice::from_ref(&rename)).unwrap();
    assert!(!path.exists());

    let game = parse_moves("1415", Rules::CLASSIC, Disc::Yellow).unwrap();
    let situation = Situation { game, played: Some(Move::drop(0)), made_up: 0 };
    let attempt = Attempt {
        player: ann,
        situation,
        idea: Idea::DoubleThreat,
        level: 3,
        solved: false,
        day: None,
    };
    let lines = [Practice::Attempt(attempt), rename];
    store.save_practice(&lines[..1]).unwrap();
    let written = std::fs::read_to_string(&path).unwrap();
    let line = r#"{"player":"Ann","first":"yellow","moves":"1415","played":1,"theme":"double-threat","level":3,"solved":false}"#;
    assert_eq!(written, format!("{{\"version\":2}}\n{line}\n"));
    std::fs::write(&path, written + &line[..30]).unwrap();
    store.save_practice(&lines[1..]).unwrap();
    let damage = Problem::DamagedLines(Contents::Progress, 1);
    assert_eq!(read_practice(folder.path()), (lines.into(), Some(damage)));

    std::fs::write(&path, "{\"version\":3}\n").unwrap();
    assert!(words::problem(&read_practice(folder.path()).1.unwrap()).contains("newer"));
    assert!(folder.path().join("puzzles.jsonl.newer-1").exists());
}

//! What is written reads back, and what becomes of a database that fails.

use connect4::notation::Dialect;
use std::time::{Duration, SystemTime};

use super::*;
use crate::model::party::{PartyFormat, Presence};

#[test]
fn everything_in_a_match_and_a_game_reads_back() {
    let texts = "Ann Ben hard red loser 5 0.0167+0.5/7 both 3/1 even yellow:4 on on on large 10 8 5 on light";
    let mut choices = Vec::new();
    for (setting, text) in Setting::VARIANTS.iter().zip(texts.split(' ')) {
        choices.push(setting.parse(text).unwrap());
    }
    let mut session = Session::new();
    let mut events = choose(&mut session, &choices).events;
    let game =
        parse_moves("44p401", Dialect::from(Disc::Yellow).rules(session.current().terms().rules))
            .unwrap();
    for (actor, act) in [
        (Actor::Both, Act::Offer(Offer::Position(game, Origin::Board(2)))),
        (Actor::Both, Act::Offer(Offer::TakeBack)),
        (Actor::Seat(Disc::Yellow), Act::TakeHint),
        (Actor::Seat(Disc::Red), Act::Local(LocalAct::StepAside)),
        (Actor::Seat(Disc::Yellow), Act::Move(Move::drop(2))),
        (Actor::Seat(Disc::Red), Act::Local(LocalAct::SpendTime(Duration::from_millis(300)))),
        (Actor::Seat(Disc::Red), Act::Move(Move::drop(2))),
        (Actor::Seat(Disc::Yellow), Act::Resign),
        (Actor::Seat(Disc::Yellow), Act::Review),
    ] {
        events.extend(session.apply(actor, act).unwrap().events);
    }
    let mut local = LocalChoices::default();
    local.preferences.choose(&choices);
    local.settings_seen.insert(Setting::Red, "Ann".into());

    let folder = Folder::with(&[]);
    folder.open().save(changes(events, &session)).save(vec![Change::Choices(local.clone())]);
    let (choices, claim) = folder.open().start(true).unwrap();
    assert_eq!((choices, claim.found.as_ref()), (local, Some(&session)));
    let [stored] = &folder.open().history().unwrap().records[..] else { panic!("not one game") };
    assert_eq!(Record { date: None, ..stored.replayed().unwrap() }, session.current().record());
    assert_eq!(*stored.move_times_ms, [0, 300]);
}

#[test]
fn the_score_of_a_long_match_is_the_one_that_was_shown() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut session = Session::new();
    let mut store = Store::in_memory();
    while session.current().tally().games() < 250 {
        let (actor, act) = match rng.u8(..6) {
            0 => (
                Actor::Both,
                Act::Local(LocalAct::ChangeTerms(Box::new(
                    session.swap_seats(&session.proposal()).unwrap(),
                ))),
            ),
            1 => (Actor::Both, Act::Offer(Offer::TakeBack)),
            2 | 3 => (Actor::Both, Act::Offer(Offer::NextGame)),
            _ => (Actor::Seat(rng.choice(Disc::ALL).unwrap()), Act::Resign),
        };
        let events = session.apply(actor, act).unwrap_or_default().events;
        assert_eq!(store.save(changes(events, &session)).resumed(), session);
    }
}

#[test]
fn a_party_that_is_on_and_one_that_has_ended_read_back() {
    let players = vec![person("Ann"), person("Ben"), Player::Computer(Level::Easy)];
    let choices = [(Setting::Red, "Ann"), (Setting::Clock, "5+2/1"), (Setting::Hints, "2/0")];
    let terms = Terms::default().with(&choices.map(|(it, text)| it.parse(text).unwrap())).unwrap();
    let mut session = Session::new();
    let folder = Folder::with(&[]);
    for (actor, act) in [
        (
            Actor::Both,
            Act::Local(LocalAct::StartParty {
                format: PartyFormat::RoundRobin,
                players,
                terms: Box::new(terms),
            }),
        ),
        (Actor::Seat(Disc::Red), Act::Resign),
        (Actor::Both, Act::Offer(Offer::NextGame)),
        (Actor::Both, Act::Local(LocalAct::InParty(PartyAct::Move(1, Presence::SittingOut)))),
    ] {
        let events = session.apply(actor, act).unwrap().events;
        folder.open().save(changes(events, &session));
        assert_eq!(folder.open().resumed(), session);
    }

    let party = session.party().unwrap().party();
    let events = session.apply(Actor::Both, Act::Local(LocalAct::EndParty)).unwrap().events;
    let mut store = folder.open();
    assert_eq!(store.save(changes(events, &session)).history().unwrap().parties[0].party, party);
    assert_eq!(store.resumed(), session);
}

#[test]
fn a_write_that_fails_at_any_table_leaves_nothing_and_is_made_good_once() {
    for table in ["matches", "games", "sessions"] {
        let folder = Folder::with(&[]);
        let mut store = folder.open();
        store.save(playing("44"));
        let fault = format!(
            "CREATE TRIGGER fault AFTER INSERT ON {table} BEGIN SELECT RAISE(FAIL, 'full'); END"
        );
        folder.sql().execute_batch(&fault).unwrap();
        let before = folder.read("connect4.db");
        store.queue(playing("1212121"));
        store.flush();
        assert!(store.warnings().contains("cannot be saved"));
        store.flush();
        assert_eq!((store.take_problems(), folder.read("connect4.db")), (vec![], before));

        folder.sql().execute_batch("DROP TRIGGER fault").unwrap();
        assert_eq!(store.save(playing("5")).moves(), ["5", "1212121", "44"]);
    }
}

#[test]
fn a_read_sees_what_could_not_be_written() {
    let folder = Folder::with(&[]);
    let mut store = folder.open();
    store.save(playing("44"));
    let other = folder.sql();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    store.queue(playing("1212121"));
    assert_eq!(store.moves(), ["1212121", "44"]);
    assert_eq!(folder.open().moves(), ["44"]);
    drop(other);
    assert!(store.warnings().contains("locked"));
    assert_eq!(store.close(), []);
    assert_eq!(folder.open().moves(), ["1212121", "44"]);
}

#[test]
fn the_backup_is_renewed_once_a_day_and_only_after_play() {
    let folder = Folder::with(&[]);
    let evening = |moves: &str| {
        let mut store = folder.open();
        store.save(playing(moves));
        assert_eq!(store.close(), []);
        folder.read("connect4.db.backup")
    };
    let first = evening("44");
    assert_eq!(evening("55"), first);
    let two_days_ago = SystemTime::now() - Duration::from_secs(48 * 3600);
    let backup = fs::File::options().write(true).open(folder.path("connect4.db.backup")).unwrap();
    backup.set_modified(two_days_ago).unwrap();
    drop(backup);
    let mut reader = folder.open();
    assert_eq!((reader.moves().len(), reader.close()), (2, vec![]));
    assert_eq!(folder.read("connect4.db.backup"), first);
    assert_ne!(evening("66"), first);
}

#[test]
fn a_damaged_database_is_set_aside_byte_for_byte_and_the_backup_takes_its_place() {
    const PAGE: usize = 4096;

    let spoilers: [fn(&mut Vec<u8>); 4] = [
        |bytes| bytes[..16].fill(0),
        |bytes| bytes.truncate(3 * PAGE),
        |bytes| bytes[6 * PAGE..].fill(0xAA),
        Vec::clear,
    ];
    for spoil in spoilers {
        let folder = Folder::with(&[("connect4.db.damaged-1", b"an earlier one")]);
        let mut store = folder.open();
        store.save(playing("44"));
        store.close();
        let mut bytes = folder.read("connect4.db");
        spoil(&mut bytes);
        fs::write(folder.path("connect4.db"), &bytes).unwrap();

        let mut store = folder.open();
        assert_eq!(format_moves(store.resumed().current().game()), "44");
        assert!(store.warnings().contains("has taken its place"));
        assert_eq!(fs::read(folder.path("connect4.db.damaged-2")).unwrap_or_default(), bytes);
        assert_eq!(folder.read("connect4.db.damaged-1"), b"an earlier one");
        assert_eq!(store.save(playing("5")).moves(), ["5", "44"]);
    }
}

#[test]
fn with_a_damaged_backup_too_both_are_set_aside() {
    let folder = Folder::with(&[("connect4.db", b"junk"), ("connect4.db.backup", b"more junk")]);
    let mut store = folder.open();
    assert_eq!(store.start(true).unwrap().1.found, None);
    assert!(store.warnings().contains("no sound backup"));
    assert_eq!(store.save(playing("5")).moves(), ["5"]);
    assert_eq!(folder.read("connect4.db.backup.damaged-1"), b"more junk");
}

#[test]
fn a_damaged_row_costs_only_itself() {
    let folder = Folder::with(&[]);
    folder.open().save(playing("44")).save(playing("55"));
    let spoil =
        "UPDATE games SET first = 'blue' WHERE moves = '55'; UPDATE sessions SET board = '{'";
    folder.sql().execute_batch(spoil).unwrap();
    let mut store = folder.open();
    assert_eq!((store.moves(), store.start(true).unwrap().1.found), (vec!["44".into()], None));
    assert!(store.warnings().contains("1 damaged row"));
    for moves in ["1111111", "1212121"] {
        folder.sql().execute("UPDATE games SET moves = ?1", [moves]).unwrap();
        assert_eq!(store.history().unwrap().records[0].replayed(), None);
    }
}

#[test]
fn a_newer_database_is_left_untouched_and_the_evening_goes_on_in_memory() {
    let folder = Folder::with(&[]);
    folder.open().save(playing("44"));
    folder.sql().pragma_update(None, "user_version", 2).unwrap();
    fs::write(folder.path("history.jsonl"), "").unwrap();
    let before = folder.read("connect4.db");
    let mut store = folder.open();
    assert!(store.warnings().contains("newer version"));
    assert_eq!(store.save(playing("55")).moves(), ["55"]);
    assert_eq!((store.close(), folder.read("connect4.db")), (vec![], before));
    assert!(folder.path("history.jsonl").exists() && !folder.path("connect4.db.backup").exists());
}

#[test]
fn a_folder_that_is_deleted_during_play_is_made_again_and_all_in_it_is_private() {
    let folder = Folder::with(&[]);
    let mut store = Store::open(&folder.path("state"), |_| {});
    store.save(playing("4"));
    fs::remove_dir_all(folder.path("state")).unwrap();
    assert_eq!(store.save(playing("5")).moves(), ["5"]);
    store.close();
    #[cfg(unix)]
    for (name, mode) in
        [("state", 0o700), ("state/connect4.db", 0o600), ("state/connect4.db.backup", 0o600)]
    {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(folder.path(name).metadata().unwrap().mode() & 0o777, mode, "{name}");
    }
}

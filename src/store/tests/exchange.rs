//! Export and import.

use super::*;

fn line(id: u64, day: u8, moves: &str) -> String {
    format!(
        r#"{{"id":{id},"date":"2026-12-{day:02}T20:00:00","red":"Ann","yellow":"Ben","first":"red","moves":"{moves}","out_of_time":false,"hints":[0,0],"scored":true}}"#
    ) + "\n"
}

impl Store {
    fn add(&mut self, text: &str) -> Added {
        let lines = Lines::read(text.as_bytes()).unwrap();
        assert_eq!(lines.bad_lines, []);
        self.import(&lines).unwrap()
    }

    pub(super) fn exported(&mut self) -> String {
        let mut out = Vec::new();
        let history = self.history().unwrap();
        write_games(&history, &mut out).unwrap();
        write_parties(&history, &mut out).unwrap();
        write_practice(&self.practice().unwrap(), &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }
}

#[test]
fn every_kind_of_line_comes_back_as_it_went_in_and_a_second_import_adds_nothing() {
    let exercise =
        r#"{"player":"Ann","lesson":"open-two","exercise":1,"solved":true,"day":"2026-12-24"}"#;
    let text = [
        r#"{"id":1,"red":"Ann","yellow":"Computer (easy)","computers":[null,"easy"],"first":"yellow","moves":"44p4","rules":"7 columns, 6 rows, PopOut","known_from":2,"dealt":2,"lost_on_time":true,"hints":[1,2],"scored":true,"wins_match":true,"move_times_ms":[1500]}"#,
        r#"{"id":18446744073709551615,"date":"2026-12-24T20:15:02","red":"Computer (easy)","yellow":"Ben","computers":[null,null],"first":"red","moves":"4","resigned":"red","hints":[0,0],"scored":true}"#,
        r#"{"id":3,"date":"2026-12-24T20:15:03","red":"Red","yellow":"Yellow","first":"red","moves":"1212121","out_of_time":false,"hints":[0,0],"scored":false}"#,
        r#"{"date":"2026-12-24T21:00:00","party":{"format":"round-robin","guests":["Ann","Ben",{"computer":"easy"}],"log":[{"guest":0,"is":"here"},{"guest":1,"is":"here"},{"guest":2,"is":"here"},{"met":[0,1],"winner":0}]}}"#,
        r#"{"player":"Ann","first":"red","moves":"1415","played":1,"theme":"double-threat","level":3,"solved":false}"#,
        exercise,
        exercise,
        "",
    ]
    .join("\n");
    let mut store = Store::in_memory();
    assert_eq!(store.add(&text), Added { games: 3, parties: 1, tries: 3 });
    assert_eq!((store.add(&text), store.exported()), (Added::default(), text.clone()));

    let rename = Event::Rename { from: "Ann".parse().unwrap(), to: "Anna".parse().unwrap() };
    assert_eq!(store.save(vec![Change::Event(rename)]).add(&text), Added::default());
    assert_eq!(store.exported(), text.replace("Ann", "Anna"));
}

#[test]
fn two_machines_games_are_joined_by_their_dates_and_no_result_is_overwritten() {
    let mut store = Store::in_memory();
    store.add(&[line(1, 1, "1212121"), line(2, 3, "44")].concat());
    let others = [line(3, 2, "2323232"), line(1, 4, "121212"), line(2, 5, "4455667")].concat();
    assert_eq!(store.add(&others).games, 2);
    assert_eq!(store.moves(), ["4455667", "2323232", "1212121"]);
}

#[test]
fn a_game_that_was_played_again_has_a_line_with_an_id_of_its_own() {
    let mut guest = Store::in_memory();
    guest.add(&[line(7, 1, "12121232"), line(7, 2, "1212121")].concat());
    let text = guest.exported();
    assert_eq!(
        (text.matches(r#""id":7,"#).count(), text.matches(r#""replays":7,"#).count()),
        (1, 1)
    );

    let mut host = Store::in_memory();
    host.add(&line(7, 2, "1212121"));
    assert_eq!((host.add(&text).games, host.exported()), (1, text));
}

#[test]
fn an_old_export_does_not_bring_back_a_result_that_was_taken_back() {
    let mut store = Store::in_memory();
    let text = store.save(playing("1212121")).exported();
    let mut session = store.resumed();
    let events = session.apply(Actor::Both, Act::Offer(Offer::TakeBack)).unwrap().events;
    assert_eq!(store.save(changes(events, &session)).add(&text).games, 0);
    assert_eq!(store.moves(), ["121212"]);
}

#[test]
fn an_export_brings_the_result_of_a_game_that_the_backup_has_unfinished() {
    let mut store = Store::in_memory();
    let mut backup = store.save(playing("121212")).duplicate();
    let mut session = store.resumed();
    let winning = Act::Move(connect4::rules::Move::drop(0));
    let events = session.apply(Actor::Seat(Disc::Red), winning).unwrap().events;
    let text = store.save(changes(events, &session)).exported();
    assert_eq!((backup.add(&text).games, backup.moves()), (1, store.moves()));
}

#[test]
fn a_bad_line_is_named_with_its_cause_and_the_others_are_taken() {
    let good = line(1, 1, "44");
    let mut bytes = [
        &good[..40],
        "\n\n",
        &good.replace("44", "1111111"),
        &good.replace("Ann", "\\u001b[2J"),
        &good.replace(r#""first":"red","#, ""),
        &good,
    ]
    .concat()
    .into_bytes();
    bytes.extend(
        good.replace("Ann", "Zo~").bytes().map(|byte| if byte == b'~' { 0xEB } else { byte }),
    );
    let lines = Lines::read(&bytes).unwrap();
    let causes =
        [(1, "JSON"), (3, "full"), (4, "control character"), (5, "first is missing"), (7, "UTF-8")];
    assert_eq!((lines.len(), lines.bad_lines.len()), (1, causes.len()));
    for ((number, cause), (expected, words)) in lines.bad_lines.iter().zip(causes) {
        assert!(*number == expected && cause.0.contains(words), "{number}: {cause}");
    }
}

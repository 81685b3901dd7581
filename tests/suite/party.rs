//! A party, and the table of people, through the real binary.

use serde_json::Value;

use crate::support::{self, prints, run};

const PLAYERS: [&str; 6] = ["--player", "Ann", "--player", "Ben", "--player", "Cy"];

fn lines(moves: &str) -> String {
    moves.chars().map(|digit| format!("{digit}\n")).collect()
}

#[test]
fn a_party_is_played_line_by_line() {
    let script = lines("12121211212123212121232");
    for mode in ["--plain", "--spoken"] {
        let said = prints(&[&[mode, "--party", "round-robin"], &PLAYERS[..]].concat(), &script);
        assert!(said.contains("Ann plays Ben. Next: Cy and Ann."), "{said}");
        assert!(said.contains("Place 1: Ann, 2 points from 2 results.\nPlace 2: Cy"), "{said}");
        assert!(said.contains("Ann wins the party."), "{said}");
    }
    let script = format!(
        "party winner-stays Ann, Ben Lee, vs easy\nadd Dee\nsit out vs easy\nleave Eve\n{}next\n",
        lines("1212121")
    );
    let said = prints(&["--spoken"], &script);
    assert!(said.contains("Nobody in the party is called \"Eve\""), "{said}");
    assert!(said.contains("Dee plays Ben Lee. Next: Ann."), "{said}");
}

#[test]
fn too_few_players_or_one_name_twice_are_refused() {
    for (more, words) in
        [(&[][..], "at least 3 players"), (&["--player", "ANN"], "ANN is in the party already")]
    {
        let arguments = [&["--plain", "--party", "winner-stays"], &PLAYERS[..4], more].concat();
        let (status, _, error) = run(&arguments, "");
        assert!(status == 2 && error.contains(words), "{error}");
    }
}

#[test]
fn the_table_of_people_has_glicko_2_ratings() {
    let home = tempfile::tempdir().unwrap();
    let game = r#"{"id":1,"red":"Ann","yellow":"Ben","first":"red","moves":"1212121","out_of_time":false,"hints":[0,0],"scored":true,"wins_match":true}"#;
    let folder = support::state_folder(home.path());
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("history.jsonl"), format!("{{\"version\":3}}\n{game}\n")).unwrap();
    let (_, out, _) = support::run_in(home.path(), &["stats", "--table", "--json"], "");
    let rows: Vec<Value> = out.lines().map(|it| it.parse().unwrap()).collect();
    // By Glickman's formulas, one game between two newcomers moves each by 162 points.
    let figures = |row: &Value| {
        ["wins", "draws", "losses", "matches_won", "rating"].map(|key| row[key].as_u64().unwrap())
    };
    assert_eq!(
        rows.iter().map(figures).collect::<Vec<_>>(),
        [[1, 0, 0, 1, 1662], [0, 0, 1, 0, 1338]]
    );
    assert!(rows[0]["player"] == "Ann" && rows[0]["provisional"] == true);
}

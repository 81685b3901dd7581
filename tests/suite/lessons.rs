//! `connect4 lessons`, against the solver.

use connect4::notation::parse_moves;
use connect4::rules::Disc;
use connect4::solver::{Cancel, Score, Solver};
use serde_json::{Value, json};

use crate::support::{prints, run};

const COURSE: &str = "win-or-block under-a-threat open-two centre double-threat stacked-threat \
                      forcing running-out odd-and-even on-top undercut";

fn lessons(arguments: &[&str]) -> Vec<Value> {
    let out = prints(&[&["lessons", "--json"], arguments].concat(), "");
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_answers_are_exactly_the_columns_that_keep_the_best_outcome() {
    let mut solver = Solver::default();
    let all = lessons(&["--count", "20", "--seed", "1"]);
    assert_eq!(all.len(), 220);
    for exercise in all {
        let game = parse_moves(exercise["moves"].as_str().unwrap(), Disc::Red).unwrap();
        let scores = solver.columns(&game, &Cancel::new(), |_, _| ()).unwrap();
        let verdicts = scores.map(|score| score.map(Score::verdict));
        let best = *verdicts.iter().max().unwrap();
        let keeping: Vec<_> = (1..=7).filter(|number| verdicts[number - 1] == best).collect();
        assert_eq!(exercise["answers"], json!(keeping), "{exercise}");
        assert!(keeping.len() < game.legal_moves().count(), "{exercise}");
    }
}

#[test]
fn three_of_each_come_in_order_a_seed_repeats_and_the_text_reads_back() {
    let all = lessons(&["--seed", "2"]);
    let names: Vec<_> = all.iter().map(|exercise| exercise["lesson"].as_str().unwrap()).collect();
    let expected: Vec<_> = COURSE.split_whitespace().flat_map(|name| [name; 3]).collect();
    assert_eq!(names, expected);
    assert_eq!(all, lessons(&["--seed", "2"]));
    assert_ne!(all, lessons(&["--seed", "3"]));

    let text = prints(&["lessons", "--seed", "2"], "");
    assert_eq!(prints(&["check"], &text).matches("Valid.").count(), 33, "{text}");
    let (status, _, error) = run(&["lessons", "--lesson", "center"], "");
    assert!(status == 2 && error.contains("centre"), "{error}");
}

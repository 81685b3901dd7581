//! `connect4 puzzles`, against the solver.

use connect4::notation::parse_moves;
use connect4::rules::Disc;
use connect4::solver::{Cancel, Score, Solver, Verdict};
use serde_json::{Value, json};

use crate::support::{prints, run};

fn puzzles(arguments: &[&str]) -> Vec<Value> {
    let out = prints(&[&["puzzles", "--json"], arguments].concat(), "");
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn check_against_solver(puzzle: &Value, solver: &mut Solver) {
    let game = parse_moves(puzzle["moves"].as_str().unwrap(), Disc::Red).unwrap();
    let scores = solver.columns(&game, &Cancel::new(), |_, _| ()).unwrap();
    let verdicts = scores.map(|score| score.map(Score::verdict));
    let best = *verdicts.iter().max().unwrap();
    let keeping: Vec<_> = (1..=7).filter(|number| verdicts[number - 1] == best).collect();
    assert!(keeping.len() <= 2, "{puzzle}");
    assert_eq!(puzzle["answers"], json!(keeping), "{puzzle}");

    if puzzle["goal"] == "win" {
        assert_eq!(best, Some(Verdict::Win), "{puzzle}");
        // At higher levels, a quiet move may win sooner than the tactic does.
        if puzzle["level"].as_u64().unwrap() <= 2 {
            let quickest = scores.iter().flatten().max_by_key(|score| score.points()).unwrap();
            assert_eq!(json!(quickest.moves_to_win()), puzzle["level"], "{puzzle}");
        }
    } else {
        assert_eq!(puzzle["goal"], "defend");
        let losing = verdicts.iter().filter(|&&verdict| verdict == Some(Verdict::Loss)).count();
        assert_eq!(losing + keeping.len(), game.legal_moves().count(), "{puzzle}");
    }
}

#[test]
fn the_answers_are_all_the_columns_that_keep_the_result() {
    let all = puzzles(&["--count", "30", "--seed", "1"]);
    assert_eq!(all.len(), 30);
    let mut solver = Solver::default();
    for puzzle in &all {
        check_against_solver(puzzle, &mut solver);
    }
    assert!((1..=5).all(|level| all.iter().any(|puzzle| puzzle["level"] == level)));
}

#[test]
fn a_seed_repeats_a_theme_is_kept_and_the_text_reads_back() {
    for theme in ["four", "double-threat", "stacked-threat", "forcing", "plan"] {
        let some = puzzles(&["--count", "2", "--seed", "2", "--theme", theme]);
        assert_eq!(some.len(), 2);
        assert!(some.iter().all(|puzzle| puzzle["theme"] == theme));
        assert_eq!(some[..1], puzzles(&["--count", "1", "--seed", "2", "--theme", theme]));
    }
    let text = prints(&["puzzles", "--count", "2", "--seed", "3"], "");
    assert_eq!(prints(&["check"], &text).matches("Valid.").count(), 2, "{text}");
    let (status, _, error) = run(&["puzzles", "--theme", "plan", "--level", "1"], "");
    assert_eq!(status, 2);
    assert!(error.contains("levels 4 and 5"), "{error}");
}

//! `connect4 explain`, against the solver and a plain replay.

use std::collections::BTreeSet;

use connect4::notation::parse_moves;
use connect4::rules::Disc;
use connect4::solver::Solver;
use serde_json::{Value, json};

use crate::audit::{Explainer, audit, plausible_game};

/// From here on, every win has a reason within reach.
const MIN_DISCS: usize = 16;

/// A tactic's kind, or a plan's outcome and the rules that it needs.
fn sort_of_reason(why: &Value) -> Option<String> {
    let reason = &why["reason"];
    let kind = reason["kind"].as_str()?;
    if kind != "plan" {
        return Some(kind.into());
    }
    let mut sort = String::from(if why["winner"].is_null() { "draw" } else { "win" });
    for rules in ["pairs", "spare"] {
        if reason[rules] != json!([]) {
            sort += &format!(" with {rules}");
        }
    }
    Some(sort)
}

fn audit_claim(moves: &str, why: &Value) {
    let game = parse_moves(moves, Disc::Red).unwrap();
    audit(&game, why, &mut Solver::default());
}

#[test]
fn a_seeded_sample_of_reasons_is_true() {
    let mut explainer = Explainer::start();
    let mut solver = Solver::default();
    let mut seen = BTreeSet::new();
    for seed in 0..24 {
        let game = plausible_game(seed);
        for discs in (MIN_DISCS..game.moves().len()).rev() {
            let position = game.truncated(discs);
            let why = explainer.explain(&position);
            audit(&position, &why, &mut solver);
            match sort_of_reason(&why) {
                Some(sort) => _ = seen.insert(sort),
                None => assert!(why["winner"].is_null(), "a win has no reason: {why}"),
            }
        }
    }
    let tactics = ["four", "double-threat", "stacked-threat", "forcing"];
    let plans = ["win", "win with pairs", "draw with pairs"];
    for sort in tactics.into_iter().chain(plans) {
        assert!(seen.contains(sort), "no {sort} among {seen:?}");
    }
}

#[test]
#[should_panic(expected = "the plan fails")]
fn the_audit_catches_a_false_plan() {
    let answering_on_top = json!({
        "kind": "plan",
        "owner": "R",
        "pairs": [],
        "spare": [],
        "kept": [],
        "four": ["a2", "b2", "c2", "d2"],
    });
    audit_claim("4", &json!({ "winner": "R", "line": "", "reason": answering_on_top }));
}

#[test]
#[should_panic(expected = "the tactic fails")]
fn the_audit_catches_a_false_tactic() {
    let no_four = json!({ "kind": "double-threat", "moves": "327" });
    audit_claim("4455", &json!({ "winner": "R", "line": "", "reason": no_four }));
}

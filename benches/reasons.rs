//! How near a proved reason is at turning points, how long it takes, and whether any is false.
//!
//!     cargo bench --bench reasons -- [FILE] [--audit POSITIONS]
//!
//! Each line of the file ends in a position. Without one, seeded games supply their own.

#[path = "../tests/support/audit.rs"]
mod audit;
#[path = "../tests/support/program.rs"]
mod program;

use std::collections::HashSet;
use std::time::Instant;

use audit::{Explainer, audit, plausible_game, score};
use connect4::notation::parse_moves;
use connect4::rules::{Disc, Game, Outcome};
use connect4::solver::{Solver, Verdict};

const GAMES: u64 = 400;
/// A win in fewer moves can be foreseen, and needs no reason.
const FAR_WIN: usize = 8;
/// Earlier positions seldom have a reason within reach.
const MIN_DISCS_FOR_AUDIT: usize = 12;
/// Far from the seeds of the games that are measured or tested.
const FIRST_AUDIT_SEED: u64 = 1_000_000;

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    match &arguments[..] {
        [flag, count] if flag == "--audit" => audit_many(count.parse().unwrap()),
        [file] => measure(&positions_in(file)),
        _ => measure(&seeded_turning_points()),
    }
}

fn positions_in(file: &str) -> Vec<Game> {
    let text = std::fs::read_to_string(file).unwrap();
    let last_words = text.lines().filter_map(|line| line.split_whitespace().next_back());
    last_words.map(|moves| parse_moves(moves, Disc::Red).unwrap()).collect()
}

fn seeded_turning_points() -> Vec<Game> {
    let mut solver = Solver::default();
    (0..GAMES).filter_map(|seed| turning_point(&plausible_game(seed), &mut solver)).collect()
}

/// The position from which the winner never let go, unless that is the empty board.
fn turning_point(game: &Game, solver: &mut Solver) -> Option<Game> {
    let Some(Outcome::Win(winner)) = game.outcome() else { return None };
    for discs in (0..game.moves().len()).rev() {
        if score(&game.truncated(discs), solver).winner() != Some(winner) {
            return Some(game.truncated(discs + 1));
        }
    }
    None
}

fn is_far_win(game: &Game, solver: &mut Solver) -> bool {
    let score = score(game, solver);
    score.verdict() == Verdict::Win && score.moves_to_win().is_some_and(|moves| moves >= FAR_WIN)
}

fn measure(positions: &[Game]) {
    let mut solver = Solver::default();
    let mut seconds = Vec::new();
    let mut discs_to_reason = Vec::new();
    let mut plans = 0;
    for game in positions {
        if !is_far_win(game, &mut solver) {
            continue;
        }
        // A new process each time, so that no position gains from the table of the one before.
        let start = Instant::now();
        let mut explainer = Explainer::start();
        let why = explainer.explain(game);
        seconds.push(start.elapsed().as_secs_f64());

        audit(game, &why, &mut solver);
        if !why["reason"].is_null() {
            discs_to_reason.push(why["line"].as_str().unwrap().len());
        }
        if why["reason"]["kind"] == "plan" {
            plans += 1;
        }
    }

    let total = seconds.len();
    println!("{total} turning points that are wins in {FAR_WIN} or more; {plans} end in a plan");
    for limit in [1, 3, 5, 7, 9, 41] {
        let within = discs_to_reason.iter().filter(|&&discs| discs <= limit).count();
        let percent = 100.0 * within as f64 / total as f64;
        println!("a reason within {limit} discs: {percent:.0}%");
    }
    seconds.sort_by(f64::total_cmp);
    println!(
        "median {:.3} s, 95th percentile {:.3} s, worst {:.3} s",
        percentile(&seconds, 50),
        percentile(&seconds, 95),
        percentile(&seconds, 100),
    );
}

fn percentile(sorted: &[f64], percent: usize) -> f64 {
    sorted[(sorted.len() - 1) * percent / 100]
}

fn audit_many(count: usize) {
    let mut explainer = Explainer::start();
    let mut solver = Solver::default();
    let mut tactics = 0;
    let mut plans = 0;
    let mut none = 0;
    for game in distinct_positions(count) {
        let why = explainer.explain(&game);
        audit(&game, &why, &mut solver);
        match why["reason"]["kind"].as_str() {
            Some("plan") => plans += 1,
            Some(_) => tactics += 1,
            None => none += 1,
        }
    }
    println!(
        "{count} positions: {tactics} tactics, {plans} plans, {none} with no reason; none false"
    );
}

/// Each game's come last move first, since late positions fill the table for the earlier ones.
fn distinct_positions(count: usize) -> Vec<Game> {
    let mut positions = Vec::new();
    let mut seen = HashSet::new();
    let mut seed = FIRST_AUDIT_SEED;
    while positions.len() < count {
        let game = plausible_game(seed);
        for discs in (MIN_DISCS_FOR_AUDIT..game.moves().len()).rev() {
            let position = game.truncated(discs);
            if seen.insert(position.board()) {
                positions.push(position);
            }
        }
        seed += 1;
    }
    positions.truncate(count);
    positions
}

//! Each level of the computer against the one below, with seeds and with starts alternating.
//!
//!     cargo bench --bench tournament
//!     cargo bench --bench tournament -- "8 columns, 7 rows" [PEER]
//!
//! On a given board, `perfect` plays `hard`. With a peer, which is another build of `connect4`, it
//! also plays the peer's `perfect`, and that plays the same `hard`.

#[path = "../tests/support/program.rs"]
mod program;

use connect4::notation::parse_moves;
use connect4::rules::{ByColour, Disc, Game, Move, Outcome, Rules};
use fastrand::Rng;
use program::{BINARY, Computer};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

const GAMES: u64 = 400;
const GAMES_ON_OTHER_BOARDS: u64 = 100;
/// So many wins are memorised, and each is tried under so many other seeds.
const MEMORISED_WINS: u64 = 10;
const TRIES: u64 = 10;

const BEGINNER: &str = "beginner";
const LEVELS: [&str; 10] = ["1", "easy", "3", "4", "medium", "6", "hard", "8", "9", "perfect"];
const MEDIUMS_RATING: f64 = 1500.0;

/// In microseconds, since it was last taken.
static SLOWEST: AtomicU64 = AtomicU64::new(0);

fn timed<T>(work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    SLOWEST.fetch_max(start.elapsed().as_micros() as u64, Ordering::Relaxed);
    result
}

fn slowest() -> String {
    format!("{:.2} s", SLOWEST.swap(0, Ordering::Relaxed) as f64 / 1e6)
}

#[derive(Clone, Copy)]
struct Entrant<'a> {
    binary: &'a str,
    level: &'a str,
}

fn ours(level: &str) -> Entrant<'_> {
    Entrant { binary: BINARY, level }
}

enum Player {
    /// Takes wins, blocks fours, and otherwise moves at random.
    Beginner(Rng),
    Computer(Computer),
}

impl Player {
    fn new(Entrant { binary, level }: Entrant, seed: u64) -> Self {
        if level == BEGINNER {
            Self::Beginner(Rng::with_seed(seed))
        } else {
            Self::Computer(Computer::new(binary, level, seed))
        }
    }

    fn choose(&mut self, game: &Game) -> Move {
        match self {
            Self::Beginner(rng) => beginners_move(game, rng),
            Self::Computer(computer) => computer.choose(game),
        }
    }
}

fn beginners_move(game: &Game, rng: &mut Rng) -> Move {
    let board = game.board();
    for player in [game.turn(), game.turn().other()] {
        if let Some(four) = (board.threats(player) & board.playable()).first() {
            return Move::drop(four.column());
        }
    }
    let moves: Vec<_> = game.legal_moves().collect();
    rng.choice(moves).unwrap()
}

fn play(mut game: Game, entrants: ByColour<Entrant>, seed: u64, times_moves: bool) -> Game {
    let mut players = entrants.map(|entrant| Player::new(entrant, seed));
    while let Some(mover) = game.next_player() {
        let mut choose = || players[mover].choose(&game);
        let step = if times_moves { timed(choose) } else { choose() };
        game.play(step).unwrap();
    }
    game
}

#[derive(Default)]
struct Results {
    won: u32,
    drawn: u32,
    lost: u32,
    won_as_first: u32,
}

impl Results {
    fn of(rules: Rules, entrant: Entrant, opponent: Entrant, games: u64) -> Self {
        let mut results = Self::default();
        for seed in 0..games {
            let first = if seed % 2 == 0 { Disc::Red } else { Disc::Yellow };
            match play(Game::with_rules(rules, first), [entrant, opponent].into(), seed, true)
                .outcome()
            {
                Some(Outcome::Win(Disc::Red)) => {
                    results.won += 1;
                    results.won_as_first += u32::from(first == Disc::Red);
                }
                Some(Outcome::Win(Disc::Yellow)) => results.lost += 1,
                _ => results.drawn += 1,
            }
        }
        results
    }

    fn score(&self) -> f64 {
        f64::from(2 * self.won + self.drawn) * 50.0 / f64::from(self.won + self.drawn + self.lost)
    }

    fn cells(&self) -> String {
        format!("{} | {} | {} | {:.0}%", self.won, self.drawn, self.lost, self.score())
    }
}

/// How often the moves of a perfect win beat this level again, in percent.
fn repeated_wins(level: &str) -> u64 {
    let mut repeats = 0;
    for number in 0..MEMORISED_WINS {
        let entrants = ByColour { red: ours("perfect"), yellow: ours(level) };
        let win = play(Game::new(Disc::Red), entrants, GAMES + number, false);
        for attempt in 0..TRIES {
            if wins_again(&win, Computer::new(BINARY, level, number * TRIES + attempt)) {
                repeats += 1;
            }
        }
    }
    100 * repeats / (MEMORISED_WINS * TRIES)
}

/// Whether Red wins by repeating the moves of an earlier win, as far as they can be played.
fn wins_again(win: &Game, mut opponent: Computer) -> bool {
    let mut game = Game::new(Disc::Red);
    for &step in win.moves().iter().step_by(2) {
        if game.play(step).is_err() || game.outcome().is_some() {
            break;
        }
        game.play(opponent.choose(&game)).unwrap();
    }
    game.outcome() == Some(Outcome::Win(Disc::Red))
}

fn climb_the_ladder() {
    let mut rows = Vec::new();
    let mut rating = 0.0;
    for (level, below) in LEVELS.iter().zip([BEGINNER].iter().chain(&LEVELS)) {
        let results = Results::of(Rules::CLASSIC, ours(level), ours(below), GAMES);
        rating += 400.0 * (results.score() / (100.0 - results.score())).log10();
        rows.push((
            format!(
                "| {level} | {} | {} | {}% |",
                results.cells(),
                slowest(),
                repeated_wins(level)
            ),
            rating,
        ));
    }
    println!(
        "| Level | Won | Drawn | Lost | Score | Slowest move | A memorised win repeats | Rating |"
    );
    for (row, rating) in &rows {
        println!("{row} {:.0} |", rating - rows[4].1 + MEDIUMS_RATING);
    }
}

/// Red is three levels weaker, and the size follows the results as it does in the game.
fn try_head_starts() {
    println!("| Level | Against | Score | Slowest opening |");
    for (weak, strong) in LEVELS.iter().zip(&LEVELS[3..]) {
        let mut discs: usize = 6;
        let mut half_points = 0;
        for seed in 0..GAMES {
            let first = Disc::ALL[seed as usize % 2];
            let options = format!(
                "--plain --head-start red:{discs} --first {} --seed {seed}",
                first.name().to_lowercase()
            );
            let printed = timed(|| {
                std::process::Command::new(BINARY)
                    .args(options.split(' '))
                    .stdin(std::process::Stdio::null())
                    .output()
                    .unwrap()
                    .stdout
            });
            let printed = String::from_utf8(printed).unwrap();
            let moves = printed.split_once("Moves: ").map_or("", |(_, moves)| moves.trim());
            let opening = parse_moves(moves, first).unwrap();
            assert_eq!(opening.moves().len(), discs);
            match play(opening, [ours(weak), ours(strong)].into(), seed, false).outcome() {
                Some(Outcome::Win(Disc::Red)) => {
                    half_points += 2;
                    discs = discs.saturating_sub(2);
                }
                Some(Outcome::Win(Disc::Yellow)) => discs = (discs + 2).min(12),
                _ => half_points += 1,
            }
        }
        println!("| {weak} | {strong} | {}% | {} |", half_points * 50 / GAMES, slowest());
    }
}

fn try_perfect(board: &str, peer: Option<&String>) {
    let named = parse_moves(&format!("4 ({board})"), Disc::Red);
    let rules = named.expect("a board, named as in a move list").rules();
    let mut pairs = vec![("perfect | hard", ours("perfect"), ours("hard"))];
    if let Some(binary) = peer {
        let theirs = Entrant { binary, level: "perfect" };
        pairs.push(("perfect | the peer's perfect", ours("perfect"), theirs));
        pairs.push(("the peer's perfect | hard", theirs, ours("hard")));
    }
    println!("| Level | Against | Won | Drawn | Lost | Score | Won as first player |");
    for (names, entrant, opponent) in pairs {
        let results = Results::of(rules, entrant, opponent, GAMES_ON_OTHER_BOARDS);
        println!("| {names} | {} | {} |", results.cells(), results.won_as_first);
    }
}

fn main() {
    // Cargo adds this one.
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    match words.first() {
        Some(board) => try_perfect(board, words.get(1)),
        None => {
            climb_the_ladder();
            try_head_starts();
        }
    }
}

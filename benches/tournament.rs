//! Each level of the computer against the one below, with seeds and with starts alternating.
//!
//!     cargo bench --bench tournament

#[path = "../tests/support/program.rs"]
mod program;

use connect4::rules::variant::{Game, Move, Rules};
use connect4::rules::{ByColour, Disc, Outcome};
use fastrand::Rng;
use program::Computer;

const GAMES: u64 = 200;
/// So many wins are memorised, and each is tried under so many other seeds.
const MEMORISED_WINS: u64 = 10;
const TRIES: u64 = 10;

const BEGINNER: &str = "beginner";
const LADDER: [&str; 5] = [BEGINNER, "easy", "medium", "hard", "perfect"];

enum Player {
    /// Takes wins, blocks fours, and otherwise moves at random.
    Beginner(Rng),
    Computer(Computer),
}

impl Player {
    fn new(level: &str, seed: u64) -> Self {
        if level == BEGINNER {
            Self::Beginner(Rng::with_seed(seed))
        } else {
            Self::Computer(Computer::new(level, seed))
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

fn play(levels: ByColour<&str>, first: Disc, seed: u64) -> Game {
    let mut players = levels.map(|level| Player::new(level, seed));
    let mut game = Game::new(Rules::CLASSIC, first);
    while let Some(mover) = game.next_player() {
        game.play(players[mover].choose(&game)).unwrap();
    }
    game
}

#[derive(Default)]
struct Results {
    won: u32,
    drawn: u32,
    lost: u32,
}

fn results(level: &str, opponent: &str) -> Results {
    let mut results = Results::default();
    for seed in 0..GAMES {
        let first = if seed % 2 == 0 { Disc::Red } else { Disc::Yellow };
        match play(ByColour { red: level, yellow: opponent }, first, seed).outcome() {
            Some(Outcome::Win(Disc::Red)) => results.won += 1,
            Some(Outcome::Win(Disc::Yellow)) => results.lost += 1,
            _ => results.drawn += 1,
        }
    }
    results
}

/// How often the moves of a perfect win beat this level again, in percent.
fn repeated_wins(level: &str) -> u64 {
    let mut repeats = 0;
    for number in 0..MEMORISED_WINS {
        let win = play(ByColour { red: "perfect", yellow: level }, Disc::Red, GAMES + number);
        for attempt in 0..TRIES {
            if wins_again(&win, Computer::new(level, number * TRIES + attempt)) {
                repeats += 1;
            }
        }
    }
    100 * repeats / (MEMORISED_WINS * TRIES)
}

/// Whether Red wins by repeating the moves of an earlier win, as far as they can be played.
fn wins_again(win: &Game, mut opponent: Computer) -> bool {
    let mut game = Game::new(Rules::CLASSIC, Disc::Red);
    for &step in win.moves().iter().step_by(2) {
        if game.play(step).is_err() || game.outcome().is_some() {
            break;
        }
        game.play(opponent.choose(&game)).unwrap();
    }
    game.outcome() == Some(Outcome::Win(Disc::Red))
}

/// How often the level opens in each column.
fn first_moves(level: &str) -> Vec<u32> {
    let empty = Game::new(Rules::CLASSIC, Disc::Red);
    let mut counts = vec![0; Rules::CLASSIC.columns()];
    for seed in 0..GAMES {
        counts[Computer::new(level, seed).choose(&empty).column()] += 1;
    }
    counts
}

fn main() {
    let levels = &LADDER[1..];
    println!("| Level | Against | Won | Drawn | Lost | Score | A memorised win repeats |");
    for (level, below) in levels.iter().zip(LADDER) {
        let Results { won, drawn, lost } = results(level, below);
        let score = (f64::from(won) + f64::from(drawn) / 2.0) * 100.0 / GAMES as f64;
        let repeats = repeated_wins(level);
        println!("| {level} | {below} | {won} | {drawn} | {lost} | {score:.0}% | {repeats}% |");
    }
    for level in levels {
        println!("{level} opens in the columns {:?}", first_moves(level));
    }
}

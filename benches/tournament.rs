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

const GAMES: u64 = 200;
const GAMES_ON_OTHER_BOARDS: u64 = 100;
/// So many wins are memorised, and each is tried under so many other seeds.
const MEMORISED_WINS: u64 = 10;
const TRIES: u64 = 10;

const BEGINNER: &str = "beginner";
const LADDER: [&str; 5] = [BEGINNER, "easy", "medium", "hard", "perfect"];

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

fn play(rules: Rules, entrants: ByColour<Entrant>, first: Disc, seed: u64) -> Game {
    let mut players = entrants.map(|entrant| Player::new(entrant, seed));
    let mut game = Game::with_rules(rules, first);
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
    won_as_first: u32,
}

impl Results {
    fn of(rules: Rules, entrant: Entrant, opponent: Entrant, games: u64) -> Self {
        let mut results = Self::default();
        for seed in 0..games {
            let first = if seed % 2 == 0 { Disc::Red } else { Disc::Yellow };
            match play(rules, ByColour { red: entrant, yellow: opponent }, first, seed).outcome() {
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

    fn cells(&self) -> String {
        let Self { won, drawn, lost, .. } = *self;
        let score = f64::from(2 * won + drawn) * 50.0 / f64::from(won + drawn + lost);
        format!("{won} | {drawn} | {lost} | {score:.0}%")
    }
}

/// How often the moves of a perfect win beat this level again, in percent.
fn repeated_wins(level: &str) -> u64 {
    let mut repeats = 0;
    for number in 0..MEMORISED_WINS {
        let entrants = ByColour { red: ours("perfect"), yellow: ours(level) };
        let win = play(Rules::CLASSIC, entrants, Disc::Red, GAMES + number);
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

/// How often the level opens in each column.
fn first_moves(level: &str) -> Vec<u32> {
    let empty = Game::new(Disc::Red);
    let mut counts = vec![0; Rules::CLASSIC.columns()];
    for seed in 0..GAMES {
        counts[Computer::new(BINARY, level, seed).choose(&empty).column()] += 1;
    }
    counts
}

fn climb_the_ladder() {
    let levels = &LADDER[1..];
    println!("| Level | Against | Won | Drawn | Lost | Score | A memorised win repeats |");
    for (level, below) in levels.iter().zip(LADDER) {
        let cells = Results::of(Rules::CLASSIC, ours(level), ours(below), GAMES).cells();
        println!("| {level} | {below} | {cells} | {}% |", repeated_wins(level));
    }
    for level in levels {
        println!("{level} opens in the columns {:?}", first_moves(level));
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
        None => climb_the_ladder(),
    }
}

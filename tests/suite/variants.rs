//! The rules on other boards, against published counts and a plain implementation.

use std::collections::{HashMap, HashSet};

use connect4::notation::{self, Dialect};
use connect4::rules::{ByColour, Disc, Game, Move, Outcome, Rules, Square};

use crate::support::{random_rules, random_variant};

/// A small board in few bytes, since there are millions.
type Packed = ByColour<u64>;

fn bit(column: usize, height: usize) -> u64 {
    1 << (8 * column + height)
}

fn packed(game: &Game) -> Packed {
    let bit_of = |square: Square| bit(square.column(), square.height());
    ByColour::from_fn(|disc| game.board().discs(disc).iter().map(bit_of).sum())
}

/// Every board that some game reaches, finished ones included.
fn reachable(rules: Rules) -> HashSet<Packed> {
    fn visit(game: &mut Game, seen: &mut HashSet<Packed>) {
        if seen.insert(packed(game)) {
            for step in game.legal_moves() {
                game.play(step).unwrap();
                visit(game, seen);
                game.undo();
            }
        }
    }
    let mut seen = HashSet::new();
    visit(&mut Game::with_rules(rules, Disc::Red), &mut seen);
    seen
}

#[test]
fn boards_number_as_published() {
    // John Tromp's counts.
    for (columns, rows, count) in [(4, 4, 161_029), (4, 5, 1_706_255)] {
        assert_eq!(reachable(Rules::new(columns, rows, 4).unwrap()).len(), count);
    }
}

#[test]
fn a_written_board_is_valid_exactly_if_a_game_reaches_it() {
    for connect in [3, 4] {
        let rules = Rules::new(4, 4, connect).unwrap();
        let reached = reachable(rules);
        // A column is its discs in binary under a leading 1, which gives 1 to 31.
        const STACKS: u32 = 31;
        for code in 0..STACKS.pow(4) {
            let mut rows = [['.'; 4]; 4];
            let mut bits = Packed::default();
            for (column, stack) in (0..4).map(|n| code / STACKS.pow(n) % STACKS + 1).enumerate() {
                for height in 0..stack.ilog2() as usize {
                    let disc = Disc::ALL[(stack >> height & 1) as usize];
                    rows[3 - height][column] = disc.to_char();
                    bits[disc] |= bit(column, height);
                }
            }
            assert_eq!(
                Game::from_rows(rules, &rows, Disc::Red).is_ok(),
                reached.contains(&bits),
                "{rows:?}"
            );
        }
    }
}

/// PopOut and all, on stacks of discs.
struct Plain {
    rules: Rules,
    columns: Vec<Vec<Disc>>,
    mover: Disc,
    seen: HashMap<(Vec<Vec<Disc>>, Disc), u32>,
}

impl Plain {
    fn new(rules: Rules) -> Self {
        let columns = vec![Vec::new(); rules.columns()];
        let seen = HashMap::from([((columns.clone(), Disc::Red), 1)]);
        Self { rules, columns, mover: Disc::Red, seen }
    }

    fn get(&self, x: i32, y: i32) -> Option<Disc> {
        self.columns.get(usize::try_from(x).ok()?)?.get(usize::try_from(y).ok()?).copied()
    }

    fn has_line(&self, disc: Disc) -> bool {
        let length = self.rules.connect() as i32;
        for x in 0..self.rules.columns() as i32 {
            for y in 0..self.rules.rows() as i32 {
                for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
                    if (0..length).all(|n| self.get(x + n * dx, y + n * dy) == Some(disc)) {
                        return true;
                    }
                }
            }
        }
        false
    }

    fn moves(&self) -> Vec<Move> {
        let mut drops = Vec::new();
        let mut pops = Vec::new();
        for (column, discs) in self.columns.iter().enumerate() {
            if discs.len() < self.rules.rows() {
                drops.push(Move::drop(column));
            }
            if self.rules.pop_out() && discs.first() == Some(&self.mover) {
                pops.push(Move::pop(column));
            }
        }
        [drops, pops].concat()
    }

    fn play(&mut self, step: Move) -> Option<Outcome> {
        let mover = self.mover;
        let discs = &mut self.columns[step.column()];
        if step.is_pop() {
            discs.remove(0);
        } else {
            discs.push(mover);
        }
        self.mover = mover.other();
        let times = self.seen.entry((self.columns.clone(), self.mover)).or_default();
        *times += 1;
        let is_third_time = *times == 3;

        if self.has_line(mover) {
            Some(Outcome::Win(mover))
        } else if self.has_line(mover.other()) {
            Some(Outcome::Win(mover.other()))
        } else if is_third_time || self.moves().is_empty() {
            Some(Outcome::Draw)
        } else {
            None
        }
    }
}

/// Plays one game in both implementations, and compares them after each move.
fn play_both(rules: Rules, prefers_pops: bool, rng: &mut fastrand::Rng) -> (Game, Plain) {
    let mut plain = Plain::new(rules);
    let mut game = Game::with_rules(rules, Disc::Red);
    while game.outcome().is_none() {
        let moves = plain.moves();
        assert_eq!(game.legal_moves().collect::<Vec<_>>(), moves);
        let mut step = *rng.choice(&moves).unwrap();
        if prefers_pops && let Some(&pop) = moves.iter().find(|step| step.is_pop()) {
            step = pop;
        }

        let before = game.clone();
        game.play(step).unwrap();
        assert_eq!(game.outcome(), plain.play(step), "{game:?}");
        assert_eq!(game.truncated(before.moves().len()), before);
        if let Some(square) = game.last_square() {
            let was_threat = before.board().threats(before.turn()).contains(square);
            assert!(before.board().playable().contains(square));
            assert_eq!(was_threat, matches!(game.outcome(), Some(Outcome::Win(_))), "{game:?}");
        }
    }
    (game, plain)
}

#[test]
fn every_board_and_pop_out_agree_with_a_plain_implementation() {
    let rng = &mut fastrand::Rng::with_seed(2);
    let mut pop_endings = HashSet::new();
    for round in 0..6000 {
        let small = Rules::new(4, 4 + round % 2, 3 + round / 2 % 2 + round % 2).unwrap();
        let rules = if round % 3 == 0 { random_rules(rng) } else { small };
        let prefers_pops = round % 7 < 3;
        let (game, plain) = play_both(rules.with_pop_out(round % 5 > 0), prefers_pops, rng);
        if game.moves().last().unwrap().is_pop() {
            let mover_has_line = plain.has_line(game.turn().other());
            let opponent_has_line = plain.has_line(game.turn());
            pop_endings.insert((mover_has_line, opponent_has_line, game.repetitions()));
        }
    }
    assert!(pop_endings.contains(&(true, false, 1)), "no pop won");
    assert!(pop_endings.contains(&(false, true, 1)), "no pop lost");
    assert!(pop_endings.contains(&(true, true, 1)), "no pop made a line for both");
    assert!(pop_endings.contains(&(false, false, 3)), "no pop brought a board back a third time");
}

#[test]
fn every_game_reads_back_from_its_line_and_its_board() {
    let rng = &mut fastrand::Rng::with_seed(3);
    for round in 0..2000 {
        let rules = random_rules(rng).with_pop_out(round % 3 == 0);
        let game = random_variant(rng, rules, Disc::ALL[round % 2], round % 90);
        let board = notation::format_board(game.board());
        let line = notation::moves_line(&game);
        for text in [line.clone(), board.clone() + &line] {
            assert_eq!(
                notation::read_one(text.as_bytes(), Dialect::default()).expect(&text).game,
                game
            );
        }
        let read = notation::read_one(
            board.as_bytes(),
            Dialect::default().rules(rules).first(game.first()),
        );
        if rules.pop_out() {
            assert!(read.unwrap_err().to_string().contains("as a move list"));
        } else {
            assert_eq!(read.expect(&board).game.board(), game.board());
        }
        if (rules.columns(), rules.rows()) != (7, 6) {
            let message =
                notation::read_one(board.as_bytes(), Dialect::default()).unwrap_err().to_string();
            assert!(
                message.contains(&format!("--columns {} --rows {}", rules.columns(), rules.rows())),
                "{message} for\n{board}"
            );
        }
    }
}

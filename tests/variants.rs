//! The general rules, against the classic ones, published counts and a plain implementation.

mod support;

use std::collections::{HashMap, HashSet};

use connect4::notation::{Dialect, variant};
use connect4::rules::variant::{Game, Invalid, Move, Rules};
use connect4::rules::{self, Disc, Outcome};
use support::{random_rules, random_variant};

/// Every board that some game reaches, finished ones included.
fn reachable(rules: Rules) -> HashSet<[u64; 2]> {
    fn visit(game: &mut Game, seen: &mut HashSet<[u64; 2]>) {
        let bits = |disc| {
            game.board()
                .discs(disc)
                .iter()
                .map(|square| 1 << (8 * square.column() + square.height()))
                .sum()
        };
        if seen.insert(Disc::ALL.map(bits)) {
            for step in game.legal_moves() {
                game.play(step).unwrap();
                visit(game, seen);
                game.undo();
            }
        }
    }
    let mut seen = HashSet::new();
    visit(&mut Game::new(rules, Disc::Red), &mut seen);
    seen
}

#[test]
fn boards_number_as_published() {
    // John Tromp's counts.
    for (columns, rows, count) in [(4, 4, 161_029), (5, 4, 3_945_711), (4, 5, 1_706_255)] {
        assert_eq!(reachable(Rules::new(columns, rows, 4).unwrap()).len(), count);
    }
}

#[test]
fn a_written_board_is_valid_exactly_if_a_game_reaches_it() {
    for connect in [3, 4] {
        let rules = Rules::new(4, 4, connect).unwrap();
        let reached = reachable(rules);
        // A column is its discs in binary under a leading 1.
        for code in 0..31u32.pow(4) {
            let (mut rows, mut bits) = ([['.'; 4]; 4], [0; 2]);
            for (column, stack) in (0..4).map(|n| code / 31u32.pow(n) % 31 + 1).enumerate() {
                for height in 0..stack.ilog2() as usize {
                    let disc = Disc::ALL[(stack >> height & 1) as usize];
                    rows[3 - height][column] = disc.to_char();
                    bits[disc.index()] |= 1 << (8 * column + height);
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

#[test]
fn on_the_classic_board_both_rules_agree() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for round in 0..3000 {
        let classic = support::random_game(rng, Disc::ALL[round % 2], round % 43);
        let game = Game::from(&classic);
        assert_eq!(
            (game.outcome(), game.next_player(), game.to_classic().as_ref()),
            (classic.outcome(), classic.next_player(), Some(&classic))
        );
        assert!(
            game.legal_moves()
                .map(Move::column)
                .eq(classic.playable().map(|column| column.index()))
        );
        assert_eq!(game.board().to_rows(), classic.board().to_grid());

        let grid = support::shuffled_grid(rng, round % 43);
        let cause = Game::from_rows(Rules::CLASSIC, &grid, Disc::Red).err().map(Invalid::cause);
        assert_eq!(
            cause,
            rules::Game::from_grid(&grid, Disc::Red).err().map(rules::Invalid::cause),
            "{grid:?}"
        );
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
    fn has_line(&self, disc: Disc) -> bool {
        let at = |x: i32, y: i32| {
            self.columns.get(x as usize).and_then(|column| column.get(y as usize)) == Some(&disc)
        };
        let from = |x, y| {
            [(1, 0), (0, 1), (1, 1), (1, -1)].iter().any(|(dx, dy)| {
                (0..self.rules.connect() as i32).all(|n| at(x + n * dx, y + n * dy))
            })
        };
        (0..10).any(|x| (0..8).any(|y| from(x, y)))
    }

    fn moves(&self) -> Vec<Move> {
        let all = || self.columns.iter().enumerate();
        let drops = all()
            .filter(|(_, discs)| discs.len() < self.rules.rows())
            .map(|(column, _)| Move::drop(column));
        let pops =
            all().filter(|(_, discs)| self.rules.pop_out() && discs.first() == Some(&self.mover));
        drops.chain(pops.map(|(column, _)| Move::pop(column))).collect()
    }

    fn play(&mut self, step: Move) -> Option<Outcome> {
        let (mover, discs) = (self.mover, &mut self.columns[step.column()]);
        if step.is_pop() {
            _ = discs.remove(0)
        } else {
            discs.push(mover)
        }
        self.mover = mover.other();
        let times = *self
            .seen
            .entry((self.columns.clone(), self.mover))
            .and_modify(|times| *times += 1)
            .or_insert(1);
        let winner = [mover, mover.other()].into_iter().find(|&disc| self.has_line(disc));
        winner
            .map(Outcome::Win)
            .or((times == 3 || self.moves().is_empty()).then_some(Outcome::Draw))
    }
}

#[test]
fn every_board_and_pop_out_agree_with_a_plain_implementation() {
    let rng = &mut fastrand::Rng::with_seed(2);
    let mut endings = HashSet::new();
    for round in 0..6000 {
        let small = Rules::new(4, 4 + round % 2, 3 + round / 2 % 2 + round % 2).unwrap();
        let rules =
            if round % 3 == 0 { random_rules(rng) } else { small }.with_pop_out(round % 5 > 0);
        let columns = vec![Vec::new(); rules.columns()];
        let mut plain = Plain {
            rules,
            seen: HashMap::from([((columns.clone(), Disc::Red), 1)]),
            columns,
            mover: Disc::Red,
        };
        let mut game = Game::new(rules, Disc::Red);
        while game.outcome().is_none() {
            assert_eq!(game.legal_moves().collect::<Vec<_>>(), plain.moves());
            let is_pop = |step: &Move| step.is_pop() && round % 7 < 3;
            let (step, before) = (
                plain.moves().into_iter().find(is_pop).or(rng.choice(plain.moves())).unwrap(),
                game.clone(),
            );
            let mut completes = before
                .board()
                .threats(before.turn())
                .iter()
                .filter(|&square| before.board().playable().contains(square));
            game.play(step).unwrap();
            assert_eq!(
                (game.outcome(), game.truncated(before.moves().len())),
                (plain.play(step), before.clone()),
                "{game:?}"
            );
            assert!(
                step.is_pop()
                    || completes.any(|square| square.column() == step.column())
                        == matches!(game.outcome(), Some(Outcome::Win(_)))
            );
        }
        let lines = Disc::ALL.map(|disc| plain.has_line(disc));
        endings.insert((
            game.moves().last().unwrap().is_pop(),
            lines[game.turn().other().index()],
            lines[game.turn().index()],
            game.repetitions(),
        ));
    }
    // A pop that wins, that loses, that makes a line for both, and a third repetition.
    assert!(
        [
            (true, true, false, 1),
            (true, false, true, 1),
            (true, true, true, 1),
            (true, false, false, 3)
        ]
        .iter()
        .all(|ending| endings.contains(ending))
    );
}

#[test]
fn every_game_reads_back_from_its_line_and_its_board() {
    let rng = &mut fastrand::Rng::with_seed(3);
    for round in 0..2000 {
        let rules = random_rules(rng).with_pop_out(round % 3 == 0);
        let game = random_variant(rng, rules, Disc::ALL[round % 2], round % 90);
        let (board, line) = (variant::format_board(game.board()), variant::moves_line(&game));
        for text in [line.clone(), board.clone() + &line] {
            assert_eq!(
                variant::read_game(text.as_bytes(), Dialect::default()).expect(&text).game,
                game
            );
        }
        let read = variant::read_game(
            board.as_bytes(),
            Dialect::default().rules(rules).first(game.first()),
        );
        match rules.pop_out() {
            true => assert!(read.unwrap_err().to_string().contains("as a move list")),
            false => assert_eq!(read.expect(&board).game.board(), game.board()),
        }
        if (rules.columns(), rules.rows()) != (7, 6) {
            let message =
                variant::read_game(board.as_bytes(), Dialect::default()).unwrap_err().to_string();
            assert!(
                message.contains(&format!("--columns {} --rows {}", rules.columns(), rules.rows())),
                "{message} for\n{board}"
            );
        }
    }
}

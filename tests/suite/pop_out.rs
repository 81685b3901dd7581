//! The search for forced wins, against a retrograde analysis that knows only the rules.

use std::collections::{HashMap, HashSet};

use connect4::notation::{Dialect, format_moves, parse_moves};
use connect4::rules::{Board, Disc, Game, Outcome, Rules};
use connect4::solver::{Cancel, MAX_PLIES, Options, SolveError, Solver};
use fastrand::Rng;

use crate::program::{BINARY, Computer, Program};

type Position = (Board, Disc);
/// The winner, and the moves up to the end.
type Ending = (Disc, u32);

fn pop_out(columns: usize, rows: usize, connect: usize) -> Rules {
    Rules::new(columns, rows, connect).unwrap().with_pop_out(true)
}

fn small_solver() -> Solver {
    Solver::new(Options::default().threads(1).book(false).table_bytes(1 << 20))
}

/// Every position that can arise, with the numbers of those that its moves lead to.
struct Graph {
    positions: Vec<Position>,
    numbers: HashMap<Position, usize>,
    children: Vec<Vec<usize>>,
    /// Of the positions that have a line.
    last_endings: Vec<Option<Ending>>,
}

impl Graph {
    fn of(rules: Rules) -> Self {
        let start = (Board::new(rules), Disc::Red);
        let mut positions = vec![start];
        let mut numbers = HashMap::from([(start, 0)]);
        let mut children = Vec::new();
        while let Some(&(board, mover)) = positions.get(children.len()) {
            let mut own = Vec::new();
            for step in board.moves(mover).filter(|_| board.winner(mover.other()).is_none()) {
                let next = (board.after(mover, step).unwrap(), mover.other());
                own.push(*numbers.entry(next).or_insert(positions.len()));
                if numbers.len() > positions.len() {
                    positions.push(next);
                }
            }
            children.push(own);
        }
        let line = |&(board, mover): &Position| Some((board.winner(mover.other())?, 0));
        let last_endings = positions.iter().map(line).collect();
        Self { positions, numbers, children, last_endings }
    }

    /// Works back from the lines, one move at a time. Nobody wins from a position that is drawn.
    fn endings(&self, drawn: &HashSet<usize>) -> Vec<Option<Ending>> {
        let mut endings = self.last_endings.clone();
        let mut open: Vec<_> = (0..endings.len())
            .filter(|&it| endings[it].is_none() && !drawn.contains(&it))
            .collect();
        for plies in 1.. {
            open.retain(|&number| endings[number].is_none() && !self.children[number].is_empty());
            let mut found = Vec::new();
            for &number in &open {
                let mover = self.positions[number].1;
                let mut winners =
                    self.children[number].iter().map(|&it| endings[it].map(|it| it.0));
                if winners.clone().any(|winner| winner == Some(mover)) {
                    found.push((number, mover));
                } else if winners.all(|winner| winner.is_some()) {
                    found.push((number, mover.other()));
                }
            }
            if found.is_empty() {
                break;
            }
            for (number, winner) in found {
                endings[number] = Some((winner, plies));
            }
        }
        endings
    }

    fn number_of(&self, game: &Game) -> usize {
        self.numbers[&(game.board(), game.turn())]
    }

    /// The positions that have stood twice before the present one.
    fn drawn_in(&self, game: &Game) -> HashSet<usize> {
        let earlier = (0..game.moves().len()).map(|moves| game.truncated(moves));
        earlier.filter(|it| it.repetitions() == 2).map(|it| self.number_of(&it)).collect()
    }

    fn check(
        &self,
        game: &Game,
        endings: &[Option<Ending>],
        solver: &mut Solver,
    ) -> Option<Ending> {
        let expected = endings[self.number_of(game)].filter(|&(_, plies)| plies <= MAX_PLIES);
        let found = solver.quickest_win(game, MAX_PLIES, &Cancel::new()).unwrap();
        assert_eq!(found.map(|win| (win.winner, win.plies)), expected, "{}", format_moves(game));
        let win = found?;
        let next = self.number_of(&game.after(win.best_move).unwrap());
        assert_eq!(endings[next], Some((win.winner, win.plies - 1)), "{}", format_moves(game));
        expected
    }
}

/// No move ends it. Out of 10, so many of the moves are pops where there is a choice.
fn random_game(rules: Rules, moves: usize, pops_in_ten: u32, rng: &mut Rng) -> Game {
    let mut game = Game::with_rules(rules, Disc::Red);
    for _ in 0..moves {
        let wants_pop = rng.u32(..10) < pops_in_ten;
        let mut next: Vec<_> = game.legal_moves().collect();
        next.retain(|&step| game.after(step).unwrap().outcome().is_none());
        rng.shuffle(&mut next);
        let Some(&step) = next.iter().find(|step| step.is_pop() == wants_pop).or(next.first())
        else {
            break;
        };
        game.play(step).unwrap();
    }
    game
}

#[test]
fn small_boards_agree_with_a_retrograde_analysis() {
    let mut rng = Rng::with_seed(1);
    let mut has_seen_own_pop_lose = false;
    let mut longest = 0;
    for rules in [pop_out(4, 4, 3), pop_out(4, 4, 4)] {
        let graph = Graph::of(rules);
        let endings = graph.endings(&HashSet::new());
        let mut solver = small_solver();
        for _ in 0..300 {
            let game = random_game(rules, rng.usize(..24), 1, &mut rng);
            // On this board, a search that finds nothing has to visit nearly all of it.
            let is_open = endings[graph.number_of(&game)].is_none();
            if !graph.drawn_in(&game).is_empty() || (is_open && rng.usize(..100) > 0) {
                continue;
            }
            if let Some((winner, plies)) = graph.check(&game, &endings, &mut solver) {
                has_seen_own_pop_lose |= (winner == game.turn()) != (plies % 2 == 1);
                longest = longest.max(plies);
            }
        }
    }
    assert!(has_seen_own_pop_lose && longest > 12, "{has_seen_own_pop_lose} {longest}");
}

#[test]
fn a_board_that_has_stood_twice_is_a_draw() {
    const MAX_GAMES: usize = 5000;

    let rules = pop_out(4, 4, 3);
    let graph = Graph::of(rules);
    let without_history = graph.endings(&HashSet::new());
    let mut solver = small_solver();
    let mut rng = Rng::with_seed(2);
    let mut changed = 0;
    for _ in 0..MAX_GAMES {
        let game = random_game(rules, rng.usize(8..30), 5, &mut rng);
        let mut drawn = graph.drawn_in(&game);
        // Only a win that takes some moves can be spoilt.
        let is_long_win =
            without_history[graph.number_of(&game)].is_some_and(|(_, plies)| plies > 2);
        if drawn.is_empty() || !is_long_win {
            continue;
        }
        drawn.remove(&graph.number_of(&game));
        let ending = graph.check(&game, &graph.endings(&drawn), &mut solver);
        changed += usize::from(ending != without_history[graph.number_of(&game)]);
        if changed == 3 {
            return;
        }
    }
    panic!("the history changed the result of only {changed} games");
}

/// Tries every move, with only the rules.
fn plainly_wins(game: &mut Game, player: Disc, plies: u32) -> bool {
    if game.outcome().is_some() || plies == 0 {
        return game.outcome() == Some(Outcome::Win(player));
    }
    let is_own_turn = game.turn() == player;
    for step in game.legal_moves() {
        game.play(step).unwrap();
        let wins = plainly_wins(game, player, plies - 1);
        game.undo();
        if wins == is_own_turn {
            return wins;
        }
    }
    !is_own_turn
}

#[test]
fn every_size_agrees_with_a_plain_search_with_pops_and_without() {
    let mut rng = Rng::with_seed(3);
    let mut solver = small_solver();
    let mut wins = 0;
    for round in 0..600 {
        let Ok(rules) = Rules::new(rng.usize(4..=10), rng.usize(4..=8), rng.usize(3..=6)) else {
            continue;
        };
        let rules =
            if round % 10 == 0 { Rules::CLASSIC } else { rules }.with_pop_out(round % 3 > 0);
        let moves = rng.usize(..rules.columns() * rules.rows());
        let mut game = random_game(rules, moves, 1, &mut rng);
        for player in Disc::ALL {
            for plies in 0..=5 {
                let found = solver.can_force_win(&game, player, plies, &Cancel::new()).unwrap();
                let expected = plainly_wins(&mut game, player, plies);
                assert_eq!(found, expected, "{player} {plies} {rules} {}", format_moves(&game));
                wins += usize::from(found);
            }
        }
    }
    assert!(wins > 500, "{wins}");
}

/// Pekkala, "Computer analysis of Connect-4 PopOut", 2014.
#[test]
fn the_first_player_wins_with_move_21_by_starting_in_the_middle() {
    let empty = parse_moves("", Dialect::from(Disc::Red).rules(pop_out(7, 6, 4))).unwrap();
    let mut solver = Solver::default();
    solver.limit_nodes(Some(1000));
    assert!(matches!(solver.quickest_win(&empty, 21, &Cancel::new()), Err(SolveError::NodeLimit)));
    solver.limit_nodes(None);
    assert_eq!(solver.quickest_win(&empty, 20, &Cancel::new()).unwrap(), None);
    let win = solver.quickest_win(&empty, 21, &Cancel::new()).unwrap().unwrap();
    assert_eq!((win.winner, win.plies, win.best_move.number()), (Disc::Red, 21, 4));
}

#[test]
fn solve_gives_the_verdict_and_its_distance_or_leaves_it_open() {
    let answer = |options: &[&str], moves: &str| {
        let game = parse_moves(moves, Dialect::from(Disc::Red).rules(pop_out(7, 6, 4))).unwrap();
        let line = Program::start(BINARY, &[&["solve", "--pop-out", "--json"], options].concat())
            .ask(&game);
        let line: serde_json::Value = serde_json::from_str(&line).unwrap();
        format!("{} {} {}", line["verdict"], line["plies"], line["best_move"])
    };
    assert_eq!(answer(&[], "121212"), r#""win" 1 "1""#);
    assert!(answer(&[], "44553").starts_with(r#""loss" 2 "#));
    assert_eq!(answer(&["--plies", "2"], "4455"), r#""open" null null"#);
    assert!(answer(&["--plies", "3"], "4455").starts_with(r#""win" 3 "#));
}

#[test]
fn perfect_wins_within_21_moves_when_it_starts() {
    let mut perfect = Computer::new(BINARY, "perfect", 1);
    for seed in 0..2 {
        let mut hard = Computer::new(BINARY, "hard", seed);
        let mut game = Game::with_rules(pop_out(7, 6, 4), Disc::Red);
        while let Some(mover) = game.next_player() {
            let player = if mover == Disc::Red { &mut perfect } else { &mut hard };
            game.play(player.choose(&game)).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome::Win(Disc::Red)), "{}", format_moves(&game));
        assert!(game.moves().len() <= 21, "{}", format_moves(&game));
    }
}

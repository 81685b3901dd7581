//! A crate that depends on ours builds it with no optimisation. `.ci/run` runs this so too.

use connect4::notation::{Dialect, parse_moves};
use connect4::rules::{Disc, Rules};
use connect4::solver::{Cancel, MAX_PLIES, Options, Solver};

/// Half of what a spawned thread gets, and all that the main one has on Windows.
const STACK_BYTES: usize = 1 << 20;

#[test]
fn a_deep_search_fits_a_small_stack_on_the_smallest_and_the_widest_words() {
    let search = || {
        let mut solver = Solver::new(Options::default().threads(1));
        let game = parse_moves("274552224131661", Disc::Red).unwrap();
        assert_eq!(solver.score(&game, &Cancel::new()).unwrap().points(), 0);

        let largest =
            parse_moves("", Dialect::from(Disc::Red).rules(Rules::new(10, 8, 6).unwrap())).unwrap();
        solver.limit_nodes(Some(20_000));
        assert!(solver.verdict(&largest, &Cancel::new()).is_err());
    };
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(search).unwrap().join().unwrap();
}

#[test]
fn so_does_a_search_in_pop_out() {
    let search = || {
        for rules in [Rules::new(4, 4, 4), Rules::new(7, 6, 4), Rules::new(10, 8, 6)] {
            let game =
                parse_moves("", Dialect::from(Disc::Red).rules(rules.unwrap().with_pop_out(true)))
                    .unwrap();
            let mut solver = Solver::new(Options::default().threads(1));
            solver.limit_nodes(Some(100_000));
            let found = solver.quickest_win(&game, MAX_PLIES, &Cancel::new());
            assert!(!matches!(found, Ok(Some(_))), "{found:?}");
        }
    };
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(search).unwrap().join().unwrap();
}

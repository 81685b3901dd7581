use connect4::rules::Disc;

use super::*;
use crate::level::Level;

fn against(plays: Disc) -> Table {
    Table::with(Setup { opponent: Some(Some((Level::Medium, plays))), ..Setup::default() })
}

#[test]
fn nobody_pays_for_the_solver_unasked() {
    let mut table = Table::new();
    for key in "4455\t\t\t667n".chars() {
        assert_eq!(table.keys(key.to_string()).job, None);
    }
}

#[test]
fn a_hint_suggests_then_fills_in_outcomes_and_is_counted_once() {
    let mut table = Table::new();
    table.keys("4455ii").shows("Thinking").hides("wins\n");
    let replies = table.replies(&mut Solver::default());
    table.act(replies[1].clone());
    assert_eq!(table.screen().matches("in 2").count(), 1);
    replies.into_iter().for_each(|reply| table.act(reply));
    assert_eq!(
        table.shows("Try column 3: it makes two threats").screen().matches("in 2").count(),
        2
    );
    table.keys("3").hides("Try column").keys("i2i6").shows("Hints: Red 2, Yellow 1.");
}

#[test]
fn replies_are_stale_after_an_undo_and_after_a_new_game() {
    for (keys, moves) in [("u", ""), ("u5", "5"), ("u4", "4"), ("ny", "")] {
        let mut table = against(Disc::Yellow);
        let replies = table.keys("4").shows("Yellow is thinking").replies(&mut Solver::default());
        table.keys(keys);
        replies.into_iter().for_each(|reply| table.act(reply));
        assert_eq!(table.moves(), moves);
    }

    let mut table = Table::new();
    let replies = table.keys("4455i").replies(&mut Solver::default());
    table.keys("ui");
    replies.into_iter().for_each(|reply| table.act(reply));
    table.shows("Thinking").hides("Try column");
}

#[test]
fn undo_new_game_and_leaving_the_tab_cancel_the_solver() {
    for keys in ["u", "ny", "\t", "4", ESC] {
        let mut table = Table::new();
        assert!(table.keys("44i").job.is_some());
        assert_eq!(table.keys(keys).job, None, "{keys:?}");
    }
}

#[test]
fn undo_and_redo_take_the_pair() {
    let mut table = against(Disc::Yellow);
    let moves = table.keys("4").think().keys("4").think().moves();
    assert_eq!((table.keys("u").moves(), &table.job), (moves[..2].into(), &None));
    assert_eq!((table.keys("r").moves(), &table.job), (moves, &None));
    assert_eq!(against(Disc::Red).think().keys("u").shows("nothing to undo").moves().len(), 1);
}

#[test]
fn drops_made_while_the_computer_thinks_wait_their_turn() {
    let moves = against(Disc::Yellow).keys("172").think().moves();
    assert_eq!((moves.len(), moves.chars().step_by(2).collect()), (6, String::from("172")));
}

#[test]
fn the_computer_is_chosen_in_the_game_and_leaves_the_peoples_score_alone() {
    let mut table = Table::new();
    table.keys(RED_WINS).keys(format!("v{DOWN}{DOWN}{RIGHT}\r"));
    assert_eq!(
        (table.app.state.computer_on(Disc::Red), table.app.state.tally().games()),
        (Some(Level::Medium), 0)
    );
    assert_eq!(table.keys("v\x1b[A\x1b[A\r").app.state.tally().wins, [1, 0]);
}

#[test]
fn when_the_solver_dies_the_game_goes_on() {
    for (mut table, keys) in
        [(against(Disc::Yellow), "4"), (Table::new(), "4i"), (Table::new(), "4wy")]
    {
        let (tag, _) = table.keys(keys.replace('w', BACK_TAB)).job.take().unwrap();
        table.act(Action::Solver(tag, Reply::Failed("no memory".into())));
        assert_eq!(table.shows("The solver stopped: no memory").job, None);
        table.act(Action::ShowTab(crate::app::Tab::Game));
        assert_eq!(table.keys("5").moves(), "45");
    }
}

#[test]
fn a_game_under_way_is_reviewed_only_after_a_yes() {
    let mut table = Table::new();
    assert_eq!(table.keys("4455").keys(BACK_TAB).shows("still under way").job, None);
    table
        .keys("n")
        .shows("Red to move")
        .keys(BACK_TAB)
        .keys("y")
        .think()
        .shows("Red now wins in 2");
    table.keys("\t1").keys(BACK_TAB).shows("still under way");
}

#[test]
fn trying_again_and_playing_on_leave_the_record_alone() {
    let mut table = Table::new();
    table.keys(RED_WINS).shows("Press w").keys("w").think();
    let (state, records) = (table.app.state.clone(), table.records.clone());
    table
        .keys("\x1b[A")
        .shows("Move 4 of 7")
        .shows("Yellow played 5 and let Red")
        .hides("would have");
    table.keys("\r1").think().shows("Column 1 loses in 2. There is a better move");
    table.keys("u3").think().shows("That is the best move");
    table.keys("s").think().shows("would have").shows("Best at move 4");
    table.keys(ESC).keys("p326").think().shows("Red wins");
    assert_eq!((&table.app.state, &table.records), (&state, &records));
}

#[test]
fn any_game_of_the_history_can_be_reviewed() {
    let mut table = Table::new();
    table.keys(BACK_TAB).shows("No game to review yet").keys("\t");
    table
        .keys(RED_WINS)
        .keys("n12121232n")
        .keys(BACK_TAB)
        .think()
        .shows("Move 8 of 8")
        .shows("Red 2, Yellow 0");
    table.keys("g").shows("Game 1 of 2").keys(DOWN).keys(DOWN).keys("\r").shows("Move 7 of 7");
}

#[test]
fn a_short_winning_line_is_shown_whole_and_a_long_one_step_by_step() {
    let mut table = Table::new();
    table.keys(RED_WINS).keys("w").think().keys(DOWN).keys("w").think();
    table.shows("Column 3 wins in 2").shows("R1").shows("Y2").shows("R3").keys(LEFT).hides("R3");
    table.keys(ESC).keys("s").think().shows("Column 3 wins in 19").shows("Y1").hides("R2");
    table.keys(RIGHT).shows("R2").keys("\x1b[F").shows("Y37");
}

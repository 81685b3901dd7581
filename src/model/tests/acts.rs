//! What is done within one match.

use std::time::Duration;

use connect4::rules::MoveError;

use super::*;

#[test]
fn each_act_belongs_to_a_seat_or_to_both() {
    let mut board = Board::with("");
    board.play("44");
    for act in [Act::Move(Move::drop(0)), Act::Resign, Act::TakeHint, Act::Review] {
        assert_eq!(board.attempt(Both, act), Err(Refusal::WrongActor));
    }
    for offer in [Offer::TakeBack, Offer::NextGame, Offer::NewMatch] {
        board.act(Seat(Red), Act::Offer(offer.clone()));
        assert_eq!(
            board.attempt(Seat(Red), Act::Accept(offer.clone())),
            Err(remote::RemoteRefusal::NoSuchOffer.into())
        );
        board.act(Seat(Yellow), Act::Decline(offer));
        assert_eq!(board.current().round().move_count(), 2);
    }
    assert_eq!(board.attempt(Seat(Red), Act::Local(LocalAct::EndParty)), Err(Refusal::WrongActor));
    assert_eq!(board.attempt(Seat(Red), Act::Local(LocalAct::StepAside)), Err(Refusal::WrongActor));
}

#[test]
fn a_move_is_refused_out_of_turn_in_a_full_column_and_after_the_end() {
    let mut board = Board::with("");
    let drop = Act::Move(Move::drop(6));
    assert_eq!(board.attempt(Seat(Yellow), drop.clone()), Err(Refusal::OutOfTurn));
    let refusal = board.play("777777").attempt(Seat(Red), drop.clone());
    assert!(matches!(refusal, Err(Refusal::Illegal(MoveError::ColumnFull(_)))));
    board.play(STARTER_WINS);
    for colour in Disc::ALL {
        assert_eq!(board.attempt(Seat(colour), drop.clone()), Err(Refusal::GameOver));
        assert_eq!(board.attempt(Seat(colour), Act::Resign), Err(Refusal::GameOver));
    }
    assert_eq!(board.wins(), [1, 0]);
}

#[test]
fn a_player_may_resign_out_of_turn_and_loses() {
    let mut board = Board::with("");
    assert_eq!(board.play("4").act(Seat(Red), Act::Resign).wins(), [0, 1]);
    assert_eq!(board.act(Both, Act::Offer(Offer::TakeBack)).wins(), [0, 0]);
    assert_eq!((board.moves(), board.winners().len()), ("4".into(), 0));
}

#[test]
fn only_the_running_clock_loses_time() {
    let mut board = Board::with("clock=1");
    let minute = Act::Local(LocalAct::SpendTime(Duration::from_secs(60)));
    assert_eq!(board.attempt(Seat(Red), minute.clone()), Err(Refusal::ClockStands));
    assert_eq!(board.play("4").attempt(Seat(Red), minute.clone()), Err(Refusal::ClockStands));
    assert_eq!(board.act(Seat(Yellow), minute).winners(), ["Red"]);
}

#[test]
fn all_the_help_of_a_turn_is_one_hint() {
    let mut board = Board::with("hints=1");
    board.act(Seat(Red), Act::TakeHint).act(Seat(Red), Act::Review);
    assert_eq!(board.attempt(Seat(Yellow), Act::TakeHint), Err(Refusal::OutOfTurn));
    assert_eq!(board.play("44").attempt(Seat(Red), Act::TakeHint), Err(Refusal::NoHintsLeft));
    assert_eq!(board.current().round().hints, [1, 0].into());
}

#[test]
fn playing_on_after_the_review_costs_the_loser_a_hint() {
    for end in [Act::Resign, Act::Local(LocalAct::SpendTime(Duration::from_secs(60)))] {
        let mut board = Board::with("hints=0 clock=1");
        board.play("44").act(Seat(Red), end).act(Seat(Red), Act::Review);
        assert_eq!(
            board.attempt(Both, Act::Offer(Offer::TakeBack)),
            Err(Refusal::SeenTheReview(Red))
        );
    }
    let mut board = Board::with("hints=0/1");
    board.play(STARTER_WINS).act(Seat(Red), Act::Review).act(Both, Act::Offer(Offer::TakeBack));
    assert_eq!(board.current().round().hints, [0, 1].into());
    // A result that nobody has reviewed is taken back for nothing.
    board.play("1").act(Both, Act::Offer(Offer::TakeBack));
}

#[test]
fn a_loaded_game_that_adds_one_move_is_that_move() {
    let mut board = Board::with("");
    let id = board.play("121212").current().round().id;
    let refusal = board.attempt(Both, Act::Offer(Offer::Position(game("121212"), Origin::Empty)));
    assert_eq!(refusal, Err(Refusal::AlreadyInPlay));
    board.act(Both, Act::Offer(Offer::Position(game("1212121"), Origin::Empty)));
    assert_eq!((board.current().round().id, board.wins()), (id, [1, 0]));
    assert_eq!(board.history().records.len(), 1);
}

#[test]
fn any_other_loaded_game_replaces_the_one_in_play_and_earns_nothing_if_it_is_over() {
    let mut board = Board::with("");
    let report = board
        .play("12121")
        .attempt(Both, Act::Offer(Offer::Position(game("1212121"), Origin::Empty)));
    assert!(report.unwrap().abandons_game);
    assert_eq!(board.wins(), [0, 0]);
    assert_eq!(Standings::of(&board.history()).pairs, []);
}

#[test]
fn no_move_is_loaded_in_the_computers_name() {
    let mut board = Board::with("vs=perfect");
    board.play("1212127").act(Both, Act::Offer(Offer::Position(game("12121272"), Origin::Empty)));
    assert_eq!(board.wins(), [0, 0]);
}

#[test]
fn a_made_up_order_ends_where_the_players_begin_anew() {
    let mut board = Board::with("");
    board.act(Both, Act::Offer(Offer::Position(game("445566"), Origin::Board(6))));
    for _ in 0..4 {
        board.act(Both, Act::Offer(Offer::TakeBack));
    }
    assert_eq!(board.current().round().origin(), Origin::Board(2));
    assert_eq!(
        board.act(Both, Act::Offer(Offer::Redo)).current().round().origin(),
        Origin::Board(3)
    );
    assert_eq!(board.play("12").current().round().origin(), Origin::Board(3));
}

#[test]
fn a_game_that_the_computer_has_left_earns_no_point() {
    let mut board = Board::with("vs=perfect");
    board.play("1").act(Seat(Yellow), Act::Local(LocalAct::StepAside)).play("212121");
    assert_eq!(board.wins(), [0, 0]);
    assert!(board.act(Both, Act::Offer(Offer::NextGame)).current().computer_to_move().is_some());
}

#[test]
fn a_change_of_length_reports_the_score_that_it_costs() {
    for (length, wins) in [("7", [2, 0]), ("off", [2, 0]), ("3", [0, 0]), ("1", [0, 0])] {
        let mut board = Board::with("best-of=5");
        let report = board.lead_by_two().choose(&format!("best-of={length}"));
        assert_eq!(board.wins(), wins);
        let lost = report.lost_score.map(|score| score.wins.into_array());
        assert_eq!(lost, if wins == [0, 0] { Some([2, 0]) } else { None });
    }
}

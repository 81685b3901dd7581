//! Whose match it is, when the players change.

use super::*;

#[test]
fn a_pair_keeps_its_terms_with_its_score() {
    let mut board = Board::with("red=Ann yellow=Ben best-of=5 clock=5/1");
    let terms = board.lead_by_two().current().terms().clone();
    board.choose("red=Cy yellow=Dee best-of=off clock=off board=small");
    board.play(STARTER_WINS).choose("red=Ann yellow=Ben");
    assert_eq!((board.wins(), board.current().terms()), ([2, 0], &terms));
}

#[test]
fn discs_stay_with_whoever_dropped_them() {
    for ways in [&["red=Ben yellow=Ann"][..], &["red=Ben"], &["red=Cy", "red=Ben yellow=Ann"]] {
        let mut board = Board::with("red=Ann yellow=Ben");
        board.play("121212");
        for options in ways {
            board.choose(options);
        }
        assert_eq!(board.current().names(), ["Ben", "Ann"].into());
        assert_eq!((board.play("1").winners(), board.wins()), (vec!["Ann".into()], [0, 1]));
    }
}

#[test]
fn two_who_have_no_names_can_change_seats_too() {
    let mut board = Board::with("");
    board.lead_by_two().play("121212");
    let swap = board.session.swap_seats(&board.session.proposal()).unwrap();
    assert_eq!(
        board.act(Both, Act::Local(LocalAct::ChangeTerms(Box::new(swap)))).play("1").wins(),
        [0, 3]
    );
}

#[test]
fn other_players_get_a_new_game_and_the_old_one_waits() {
    for others in ["red=Cy yellow=Dee", "yellow=Dee", "vs=perfect", "vs=easy computer=red", "red="]
    {
        let mut board = Board::with("red=Ann yellow=Ben");
        let report = board.play("121212").choose(others);
        assert_eq!(
            (&*board.moves(), report.abandons_game, report.lost_score),
            ("", false, None),
            "{others}"
        );
        board.choose("red=Ann yellow=Ben vs=off");
        assert_eq!(board.moves(), "121212");
    }
}

#[test]
fn a_stronger_level_does_not_inherit_a_weaker_ones_game() {
    let mut board = Board::with("vs=easy");
    board.play("121212").choose("vs=perfect");
    assert_eq!(board.moves(), "");
}

#[test]
fn naming_a_seat_keeps_the_game_and_the_score() {
    let mut board = Board::with("");
    board.lead_by_two().play("121212").choose("red=Ann yellow=Ben");
    assert_eq!((board.play("1").wins(), &*board.winners()[0]), ([3, 0], "Ann"));
}

#[test]
fn a_name_that_is_much_alike_is_in_doubt_and_a_correction_keeps_the_game() {
    let mut board = Board::with("red=Anm yellow=Ben");
    board.play("121212");
    assert_eq!(board.session.possible_corrections(&board.proposal("red=Zoe")), []);
    assert_eq!(board.session.possible_corrections(&board.proposal("red=ANM")), []);
    let proposal = board.proposal("red=Ann");
    assert_eq!(board.session.possible_corrections(&proposal), [(name("Anm"), name("Ann"))]);
    board.act(Both, Act::Local(LocalAct::ChangeTerms(Box::new(proposal.correcting_names()))));
    assert_eq!(board.play("1").winners(), ["Ann"]);
}

#[test]
fn no_name_makes_a_person_the_computer() {
    let mut board = Board::with("red=Ann vs=perfect");
    board.play(SECOND_WINS);
    let namesake = Choice::Person(Yellow, Some(name("Computer (perfect)")));
    let proposal = board.session.amend(&board.proposal("vs=off"), &[namesake]).unwrap();
    board.act(Both, Act::Local(LocalAct::ChangeTerms(Box::new(proposal))));
    assert_eq!(board.wins(), [0, 0]);
    assert_eq!(Standings::of(&board.history()).between(&board.current().players()), None);
}

#[test]
fn a_person_is_the_same_however_their_name_is_composed_or_capitalised() {
    assert!(name("Zo\u{eb}").is(&name("ZOE\u{308}")) && name("Groß").is(&name("GROSS")));
    assert!(!name("Zo\u{eb}").is(&name("Zoe")));
    let mut board = Board::with("red=Zo\u{eb}");
    board.play(STARTER_WINS).choose("red=Zoe\u{308}");
    assert_eq!(board.wins(), [1, 0]);
}

#[test]
fn a_merger_never_seats_one_person_twice() {
    let rename = Act::Local(LocalAct::Rename { from: name("Ann"), to: name("Ben") });
    assert_eq!(
        Board::with("red=Ann yellow=Ben").attempt(Both, rename),
        Err(Refusal::PlayingEachOther)
    );
}

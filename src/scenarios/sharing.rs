//! The list of games, a player's page, and what is kept and shared from there.

use super::*;
use crate::app::{Export, ExportContents};

#[test]
fn games_are_listed_by_match_and_can_be_starred_titled_and_saved() {
    let mut table = Table::choosing("red=../Ann yellow=Ben best-of=5 starter=red clock=5");
    table.keys("4").wait(2500).keys("455667nfyng");
    table
        .shows("Best of 5: ../Ann 1, Ben 1")
        .shows("Ben won: resignation")
        .shows("Ann won: double threat")
        .shows("Leader");
    table.keys(DOWN).keys("si").keys("Our best\r").keys("o").hides("resignation").keys("f\r");
    assert!(
        matches!(&table.others[..], [Effect::Export(Export { path, contents: ExportContents::Gif(_), overwrite: false })] if path.starts_with("Ann-v-Ben-"))
    );
    let mut later = table.restarted(Setup::default());
    later
        .keys("g")
        .shows("*../Ann won: \"Our best\"")
        .keys("\r]")
        .shows("the newest game")
        .keys("[")
        .think()
        .shows("f share");
    later
        .keys(PAST_THE_STORY)
        .think()
        .keys("\x1b[H")
        .keys(RIGHT.repeat(2))
        .shows("Move 2 took 2.5 s");
}

#[test]
fn a_folder_or_a_bare_extension_is_no_file_name() {
    for name in ["games/", ".gif", "games/.pgn", "..", " "] {
        let mut table = Table::new();
        table.keys(RED_WINS).keys("wf").keys(name).keys("\r").shows("Type a file name.");
    }
}

#[test]
fn a_players_page_leads_to_their_lesson_and_back() {
    let mut table = Table::choosing("red=Ann yellow=Ben starter=red");
    table.keys(RED_WINS).keys("g").keys(LEFT).shows("1 game still to look at").think();
    table.shows("How Ben loses").shows("Ben's one loss was by a double").shows("19 more games");
    table
        .keys("k")
        .think()
        .shows("Lesson 5")
        .keys(ESC)
        .shows("How Ben loses")
        .hides("still to look at");
}

#[test]
fn a_story_leads_back_to_the_list_that_it_was_opened_from() {
    let mut table = Table::choosing("red=Ann yellow=Ben starter=red");
    table.keys(RED_WINS).keys("n").keys(RED_WINS).keys("g").keys(DOWN).keys("\r").think();
    table.keys("k").think().shows("Lesson").keys(ESC).shows("How it ended");
    table.keys(ESC).shows("2 of 2 in this list").keys(ESC).shows("Ann wins!");
    table.keys("w").think().keys(ESC).shows("Ann wins!");
}

#[test]
fn a_finished_game_in_pgn_is_reviewed_under_its_own_names_and_counts_for_nobody() {
    let mut table = Table::choosing("red=Ann yellow=Ben");
    table
        .keys("44")
        .keys(pasted("[White \"Cy\"]\n[Black \"Ann\"]\n1. P@d1 P@e1 1-0"))
        .think()
        .shows("Cy wins");
    assert_eq!((&*table.moves(), Standings::of(&table.history()).careers.len()), ("44", 0));
    table.keys("g").shows("Nobody's game: Cy").keys(DOWN).keys("s").keys(ESC).keys(ESC);
    let pgn = "[White \"Cy\"]\n[Black \"Ann\"]\n1. P@d1 P@e1 1-0";
    table.keys(pasted(pgn)).keys("g").shows("*Nobody's game").shows("of 2 in");
    let added =
        table.disk.store.import(&crate::store::Lines::read(pgn.as_bytes()).unwrap()).unwrap();
    assert_eq!((added.games, table.wins_between("Cy", "Ann")), (1, [1, 0]));
}

#[test]
fn a_game_that_was_pasted_is_listed_once_after_its_import() {
    let pgn = "[White \"Cy\"]\n[Black \"Ann\"]\n1. P@d1 P@e1 1-0";
    let mut table = Table::new();
    table
        .keys(pasted(pgn))
        .disk
        .store
        .import(&crate::store::Lines::read(pgn.as_bytes()).unwrap())
        .unwrap();
    assert_eq!((table.records().len(), table.wins_between("Cy", "Ann")), (1, [1, 0]));
}

#[test]
fn a_settled_rating_comes_first_and_unsettles_with_time_away() {
    let mut history = Table::choosing("red=New yellow=Ben").keys(RED_WINS).history();
    let game = history.records[0].clone();
    for number in 0..40 {
        let players = if number % 4 == 0 { ["Ben", "Ann"] } else { ["Ann", "Ben"] };
        let players = Some(players.map(|name| Player::Person(name.parse().unwrap())).into());
        history.records.push(crate::model::PackedRecord { players, ..game.clone() });
    }
    let first = Standings::of(&history).careers.remove(0);
    assert!(first.player.label() == "Ann" && !first.is_provisional());
    history.today = history.today.map(|day| day.saturating_add(jiff::Span::new().years(1)));
    assert!(Standings::of(&history).careers.iter().all(|career| career.is_provisional()));
}

use super::*;
use crate::app::tabs::checkerboard::CheckerboardTab;
use crate::app::{ExportError, Front, Signal};
use crate::runtime;

fn tab(table: &Table) -> &CheckerboardTab {
    let Front::Checkerboard(tab) = table.app.front() else { panic!("another tab is in front") };
    tab
}

fn recipe(table: &Table) -> String {
    tab(table).work.pattern.recipe.to_string()
}

fn showing(recipe: &str) -> Table {
    let mut table = Table::new();
    table.keys("\t").keys(pasted(recipe));
    table
}

#[test]
fn keys_here_never_reach_the_game_and_both_tabs_keep_their_state() {
    let mut table = Table::new();
    table.keys("44\tx1234567\r sq\rz3\r").shows("3 x 3");
    assert_eq!(table.keys(BACK_TAB).moves(), "44");
    assert_eq!(recipe(table.keys("\t")), "q 3");
}

#[test]
fn each_operation_has_its_key_and_can_be_undone_and_redone() {
    let mut table = showing("$ 4");
    let whole = "$ 3, diagonal @, double, overlay ~ 2, shift";
    assert_eq!(recipe(table.keys("-d@\rwo~\r2\rv")), whole);
    table.keys("m").shows("$   @ $   @\n").shows("~   $ @   $\n");
    assert_eq!(recipe(table.keys("x")), "$ 3");
    assert_eq!(recipe(table.keys("uuuuuu")), "$ 4");
    assert_eq!(recipe(table.keys("rrrrr")), whole);
    // Redo with nothing to redo discards nothing.
    assert_eq!(recipe(table.keys("rr").shows("nothing to redo").keys("u")), whole);
}

#[test]
fn a_step_can_be_changed_moved_and_deleted_and_a_symbol_picked() {
    let mut table = showing("# 4, diagonal a, shift, double");
    assert_eq!(
        recipe(table.keys(format!("e{UP}{UP}\rb\r{RIGHT}"))),
        "# 4, shift, diagonal b, double"
    );
    assert_eq!(recipe(table.keys(format!("{DOWN}x"))), "# 4, shift, diagonal b");
    assert_eq!(
        recipe(table.keys(format!("{DOWN}x")).shows("always comes first").keys("\r+\r5\r")),
        "+ 5, shift, diagonal b"
    );
    assert_eq!(
        recipe(table.keys(ESC).keys(format!("s{DOWN}{DOWN}{RIGHT}\r"))),
        "♦ 5, shift, diagonal b"
    );
}

#[test]
fn a_refused_or_idle_change_says_why_and_changes_nothing() {
    let mut table = showing("♠ 2, diagonal ♥, shift, diagonal ♣");
    let before = recipe(&table);
    for (keys, words) in [
        ("z0\r", "1 to 16777216"),
        ("z5000\r", "1 to 16777216"),
        ("zx\r", "whole number"),
        ("s \r", "visible"),
        ("ox\r9\r", "does not fit"),
        ("s#\r", "changes no cell"),
        ("d♣\r", "changes no cell"),
        ("fmine.png\r", "End the name with .txt"),
    ] {
        if table.keys(keys).shows(words).app.has_dialog() {
            table.keys(ESC);
        }
        assert_eq!(recipe(&table), before);
    }
    assert_eq!(recipe(table.keys(pasted("+ 4, spin")).shows("\"spin\" is no step")), before);
}

#[test]
fn a_large_board_zooms_and_scrolls_to_its_end_and_no_further() {
    let mut table = showing("$ 1000");
    table.shows("rows 1-42, columns 1-56").keys("\x1b[F").keys(DOWN).keys(RIGHT);
    table.shows("rows 959-1000, columns 945-1000").keys("]]").shows("$   $").shows("rows 959-979");
    table.keys("[[z4\r").hides("rows").resize(200, 60);
    assert!(
        table.screen().lines().filter(|line| line.contains("$ $ $")).count() >= 48,
        "it fills the room"
    );
}

#[test]
fn the_recipe_plays_step_by_step_and_then_all_is_still() {
    let mut table = showing("+ 4, double, diagonal @");
    table.keys(" ").shows("4 x 4").wait(600).shows("4 x 8").hides("@ @").wait(600).shows("@ @");
    assert_eq!(table.wait(600).app.next_tick(), None);
}

#[test]
fn steps_have_a_limit_and_undo_holds_each_only_once() {
    let mut table = showing("+ 4096");
    table.keys("v".repeat(300)).shows("at most 256 steps").keys("-".repeat(100));
    assert_eq!(recipe(&table), "+ 3996, shift x256");
    assert_eq!(tab(table.keys("u".repeat(356))).steps_held_for_undo(), 256);
}

#[test]
fn the_work_survives_and_can_be_kept_copied_and_pasted() {
    let mut table = showing("+ 5");
    table.keys("d, x\rl");
    let mut later = table.restarted(Setup::default());
    assert_eq!(recipe(later.keys("\t")), "+ 5, diagonal \", x\"");
    later.keys("kDraughts\r").shows("has that name").keys("Mine\r").shows("Mine").hides("edited");
    assert_eq!(recipe(later.keys("np").keys("c")), recipe(&table));
    let [Effect::Signal(Signal::Copy(text))] = &later.others[..] else {
        panic!("nothing was copied")
    };
    assert_eq!(recipe(&showing(text)), recipe(&table));
}

#[test]
fn saving_gives_what_is_on_screen_and_asks_before_it_overwrites() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pattern.txt");
    let mut table = showing("[] 2");
    let mut press = |keys: &str| {
        let result = table.keys(keys).others.pop().map(|effect| {
            let Effect::Export(request) = effect else { panic!("not an export") };
            let result = runtime::export::write(&request);
            table.act(Action::Disk(DiskReply::Exported(Box::new(request), result.clone())));
            result
        });
        (result, std::fs::read_to_string(&path).unwrap())
    };
    let save = format!("f{}\r", pasted(path.to_str().unwrap()));
    let aligned = || String::from("[]    \n   [] \n");
    assert_eq!(press(&save), (Some(Ok(path.clone())), aligned()));
    assert_eq!(press(&format!("m{save}")), (Some(Err(ExportError::Exists)), aligned()));
    assert_eq!(press("\r"), (None, aligned()));
    press(&save);
    assert_eq!(press("y"), (Some(Ok(path.clone())), "[]   \n  [] \n".into()));
}

#[test]
fn down_reaches_every_pattern_and_each_opens_on_its_symbols() {
    for (width, height) in [(30, 12), (80, 24), (200, 60)] {
        let look = Look { colours: Colours::True, glyphs: Glyphs::All };
        let mut table = Table { look, ..Table::new() };
        table.resize(width, height).keys("\t");
        for pattern in crate::model::Pattern::built_in() {
            let view = pattern.recipe.view().unwrap();
            let corner = &view.symbols()[view.symbol_at(0, 0).unwrap()];
            let screen = table.shows(pattern.name.as_str()).screen();
            let left = if width > 60 { 23 } else { 0 };
            let cells: String = screen.lines().flat_map(|line| line.chars().skip(left)).collect();
            // A large dot is painted as a disc.
            assert!(corner == "●" || cells.contains(corner.as_str()), "{screen}");
            table.keys(DOWN);
        }
        table.shows("Draughts");
    }
}

#[test]
fn the_arrows_scroll_only_once_that_is_asked_for_and_shown() {
    let mut table = showing("$ 60");
    table.shows("Enter scroll").keys("\r").shows("The arrows scroll").shows("Esc gallery");
    table.keys(DOWN).shows("rows 2-22").keys(ESC).hides("The arrows scroll");
    table.keys(DOWN).shows("1 of 26");
}

#[test]
fn a_step_is_added_from_a_list_and_equal_steps_stand_once() {
    let mut table = showing("+ 5, diagonal @");
    table.shows("a add a step").shows("k keep").keys("a").shows("Shift down").keys(UP).keys("\r");
    table.keys("avv").shows("3 shift down x3").keys("ex").shows("3 shift down x2");
    table.keys(LEFT).shows("2 shift down  ").shows("4 shift down");
}

#[test]
fn a_key_that_older_settings_use_is_not_taken_by_a_newer_command() {
    let settings = crate::store::Settings::parse("[keys]\nsymbol = 'a'\nplay = 'enter'".as_bytes());
    let mut table = Table::with(Setup { settings, ..Setup::default() });
    table.hides("clashes").keys("\t").hides("add a step").keys("a").shows("Symbol");
}

#[test]
fn a_flag_follows_its_owner_and_flies_beside_the_board_until_the_next_game() {
    let mut table = Table::choosing("red=Ann yellow=Ben starter=red");
    table.keys("\t").shows("press 1 for Ann, 2 for Ben").keys("s%\r1").shows("flies for Ann");
    let [from, to] = ["Ann", "Zoe"].map(|name| name.parse().unwrap());
    table.act(Action::Request(crate::app::Request::Rename { from, to }));
    let mut later = table.restarted(Setup { animates: true, ..Setup::default() });
    let flown = |table: &Table| table.screen().matches('%').count();
    later.keys(RED_WINS).wait(1000);
    let at_first = flown(&later);
    assert!(at_first < flown(later.keys("x")));
    assert_eq!(later.shows("Zoe wins").app.next_tick(), None);
    // All that is on screen without the flag is there with it.
    let settings = crate::store::Settings::parse("flags = false".as_bytes());
    let mut plain = table.restarted(Setup { settings, ..Setup::default() });
    let without = plain.keys(RED_WINS).keys("x").buffer();
    for (bare, cell) in without.content.iter().zip(&later.buffer().content) {
        assert!(bare.symbol() == " " || bare == cell);
    }
    assert_eq!(
        (flown(&plain), flown(later.keys("n")), flown(later.keys("fy").keys("x"))),
        (0, 0, 0)
    );
}

#[test]
fn a_step_shows_while_it_is_chosen_and_every_surprise_can_be_built() {
    let mut table = Table::new();
    table.keys("\t").hides("*").keys("a").shows("*").keys("\r%").shows("%").keys(ESC).hides("%");
    for seed in 0..500 {
        crate::model::Pattern::by_chance(seed).recipe.build().unwrap();
    }
}

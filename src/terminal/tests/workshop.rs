use super::*;
use crate::app::ExportResult;

fn text(table: &Table) -> String {
    table.app.workshop.as_ref().unwrap().board.to_string()
}

#[test]
fn keys_here_never_reach_the_game_and_both_tabs_keep_their_state() {
    let mut table = Table::new();
    table.keys("44\tr1234567\r sq\rz3\r").shows("3 x 3");
    assert_eq!(table.keys(BACK_TAB).moves(), "44");
    assert_eq!(text(table.keys("\t")), "q   q \n  q   \nq   q \n");
}

#[test]
fn each_operation_has_its_key_and_can_be_undone() {
    let mut table = Table::new();
    table.keys("\tn-");
    let plain = text(&table);
    table
        .keys("d@\rwo~\r2\rv")
        .shows("$ at 3, diagonal @, double width, overlay ~ at 2, shift down");
    assert_eq!(text(&table), "$   @ $   @ \n~   $ @   $ \n  ~     @   \n");
    assert_eq!(text(table.keys("r")), plain);
    assert_eq!(text(table.keys("u").shows("3 x 6").keys("uuuu")), plain);
}

#[test]
fn a_refused_change_says_why_and_changes_nothing() {
    let mut table = Table::new();
    let before = text(table.keys("\tn"));
    for (keys, words) in [
        ("z0\r", "1 to 16777216"),
        ("z5000\r", "1 to 16777216"),
        ("zx\r", "whole number"),
        ("s \r", "visible"),
        ("ox\r9\r", "does not fit"),
    ] {
        assert_eq!(text(table.keys(keys).shows(words).keys(ESC)), before);
    }
}

#[test]
fn a_large_board_scrolls_to_its_end_and_no_further() {
    let mut table = Table::new();
    table.keys("\tnz1000\r").shows("rows 1-15, columns 1-38").keys("\x1b[F").keys(DOWN).keys(RIGHT);
    table.shows("rows 986-1000, columns 963-1000").keys("z4\r").hides("rows").shows("$   $");
}

#[test]
fn saving_asks_before_it_overwrites() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pattern.txt");
    let mut table = Table::new();
    let mut press = |keys: &str| {
        let result = table.keys(keys).others.pop().map(|effect| {
            let Effect::Export(request) = effect else { panic!("not an export") };
            let result = crate::terminal::export::write(&request);
            table.act(Action::Exported(request, result.clone()));
            result
        });
        (result, std::fs::read_to_string(&path).unwrap())
    };
    let save = format!("f{}\r", pasted(path.to_str().unwrap()));
    let small = || String::from("$   \n  $ \n");
    assert_eq!(press(&format!("\tn--{save}")), (Some(ExportResult::Saved), small()));
    assert_eq!(press(&format!("-{save}")), (Some(ExportResult::Exists), small()));
    assert_eq!(press("n"), (None, small()));
    press(&save);
    assert_eq!(press("y"), (Some(ExportResult::Saved), "$ \n".into()));
}

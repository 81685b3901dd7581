use strum::VariantArray;

use super::*;
use crate::keymap::{CommandName, Key, Keymap};
use crate::store::Settings;

fn with_settings(text: &str) -> Table {
    Table::with(Setup { settings: Settings::parse(text.as_bytes()), ..Setup::default() })
}

#[test]
fn no_default_key_has_two_meanings_and_every_name_has_a_use() {
    let (keymap, screens) = (Keymap::default(), App::screens());
    for screen in &screens {
        let mut keys: Vec<_> =
            screen.names.iter().flat_map(|&name| keymap.keys(name)).map(Key::to_string).collect();
        keys.sort();
        assert!(keys.windows(2).all(|pair| pair[0] != pair[1]), "{keys:?}");
    }
    for name in CommandName::VARIANTS {
        assert!(screens.iter().any(|screen| screen.names.contains(name)), "{name}");
        assert!(keymap.keys(*name).iter().all(|key| key.to_string().parse() == Ok(*key)));
    }
}

#[test]
fn a_rebound_key_works_and_the_bar_the_help_and_the_sentences_follow() {
    let mut table = with_settings("[keys]\nundo = 'z'\ndrop = ['enter', 'ctrl-d']\nreview = 'f2'");
    assert_eq!(table.hides("ignored").shows("z undo").keys("\r\x04 \x1b[Bu5z").moves(), "44");
    table
        .keys("?")
        .shows("Enter, Ctrl-D")
        .keys(ESC)
        .keys("55667")
        .shows("Press F2 to see")
        .keys("\x1bOQ")
        .shows("How it ended");
    assert_eq!(
        with_settings("[keys]\nundo = 'r'\nredo = 'u'").hides("ignored").keys("445rru").moves(),
        "44"
    );
}

#[test]
fn a_users_key_beats_a_default_and_its_command_keeps_its_other_keys() {
    let mut table = with_settings("[keys]\nundo = 'space'");
    assert_eq!(table.hides("ignored").keys("\r\r ").moves(), "4");
}

#[test]
fn a_default_gives_way_only_on_the_screens_that_have_both_commands() {
    let mut table = with_settings("[keys]\nerrors = 'n'\nnext = 'n'\npop = 'w'\nkeep = 'esc'");
    table.hides("ignored").keys(RED_WINS).keys("w").shows("How it ended").shows("n next game");
    table.keys("w").hides("next game").keys("n").shows("errors");
    table.keys(BACK_TAB).hides("Esc back").keys(ESC).shows("Esc cancel").keys(ESC);
    assert_eq!(table.shows("Esc keep").keys(BACK_TAB).keys("n").moves(), "");
}

#[test]
fn a_command_that_has_lost_its_key_is_not_offered() {
    let mut table = with_settings("[keys]\nundo = 'w'");
    table
        .keys(RED_WINS)
        .keys("w7")
        .hides("Press")
        .keys("?")
        .shows("Next game")
        .hides("The story of");
}

#[test]
fn a_wrong_key_setting_is_reported_with_its_line_and_the_others_apply() {
    for (line, words) in [
        ("undoo = 'k'", "there is no command \"undoo\""),
        ("undo = 'j'", "j for undo clashes with hint"),
        ("quit = 'y'", "y for quit clashes with yes"),
        ("no = 'esc'", "Esc for no clashes with cancel"),
        ("undo = 'zz'", "\"zz\" is no key"),
        ("undo = 'ctrl-c'", "always quits"),
        ("quit = 'esc'", "Esc never quits"),
        ("accept = 'k'", "needs a key that is no character"),
    ] {
        let mut table = with_settings(&format!("red = 'Ann'\n[keys]\nhint = 'j'\n{line}"));
        table.says(0, "line 4 is ignored").says(0, words).keys("44u").shows("j hint").shows("Ann");
        assert_eq!(table.moves(), "4");
    }
}

//! What this terminal can show, judged from the environment.

use std::env;

use crate::ui::{Colours, Glyphs, Look};

const USUAL_COLUMNS: u16 = 80;
const USUAL_LINES: u16 = 24;
/// Parts of the names of terminals that have 256 colours.
const PALETTE_SIGNS: [&str; 6] = ["256", "direct", "kitty", "alacritty", "foot", "ghostty"];

/// Empty if it is not set.
fn variable(name: &str) -> String {
    env::var_os(name).unwrap_or_default().to_string_lossy().into_owned()
}

pub fn is_linux_console() -> bool {
    variable("TERM").starts_with("linux")
}

pub fn look(wants_ascii: bool) -> Look {
    let glyphs = if cfg!(unix) && !has_utf8_locale() {
        Glyphs::OnlyAscii
    } else if wants_ascii {
        Glyphs::Ascii
    } else if is_linux_console() {
        Glyphs::Console
    } else {
        Glyphs::All
    };
    Look { colours: colours(), glyphs }
}

/// Where nothing names an encoding, as in many containers, it is almost always UTF-8.
fn has_utf8_locale() -> bool {
    let mut locales = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().map(variable);
    let Some(locale) = locales.find(|locale| !locale.is_empty()) else { return true };
    let names_encoding = locale.contains('.');
    if names_encoding {
        locale.to_lowercase().replace('-', "").contains("utf8")
    } else {
        !matches!(&*locale, "C" | "POSIX")
    }
}

fn colours() -> Colours {
    let term = variable("TERM");
    if !variable("NO_COLOR").is_empty() || matches!(&*term, "vt100" | "vt102" | "vt220") {
        return Colours::None;
    }
    // The console and GNU screen inherit COLORTERM, but cannot show what it promises.
    if is_linux_console() {
        return Colours::Sixteen;
    }
    if matches!(&*variable("COLORTERM"), "truecolor" | "24bit") && !is_gnu_screen() {
        Colours::True
    } else if cfg!(windows) || PALETTE_SIGNS.iter().any(|sign| term.contains(sign)) {
        Colours::Palette
    } else {
        Colours::Sixteen
    }
}

fn is_gnu_screen() -> bool {
    // tmux may call itself `screen` too.
    let is_named_screen = variable("TERM").starts_with("screen") && variable("TMUX").is_empty();
    is_named_screen || !variable("STY").is_empty()
}

/// Columns and lines. A serial line or a bare pty has no size of its own.
pub fn size() -> (u16, u16) {
    // On Unix, `terminal::size` would run `tput` for a window of 0x0.
    let (columns, lines) = match crossterm::terminal::window_size() {
        Ok(size) => (size.columns, size.rows),
        Err(_) => crossterm::terminal::size().unwrap_or_default(),
    };
    (side(columns, "COLUMNS", USUAL_COLUMNS), side(lines, "LINES", USUAL_LINES))
}

fn side(measured: u16, variable_name: &str, usual: u16) -> u16 {
    if measured > 0 {
        return measured;
    }
    match variable(variable_name).parse() {
        Ok(0) | Err(_) => usual,
        Ok(stated) => stated,
    }
}

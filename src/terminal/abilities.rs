//! What this terminal can show, judged from the environment.

use std::env;

use crate::ui::{Colours, Glyphs, Look};

fn variable(name: &str) -> String {
    env::var_os(name).unwrap_or_default().to_string_lossy().into_owned()
}

pub fn is_linux_console() -> bool {
    variable("TERM").starts_with("linux")
}

pub fn look(wants_ascii: bool) -> Look {
    // With no locale at all, as in many containers, the terminal is almost always UTF-8.
    let locale =
        ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().map(variable).find(|locale| !locale.is_empty());
    let is_foreign = |locale: String| {
        let names_another =
            locale.contains('.') && !locale.to_lowercase().replace('-', "").contains("utf8");
        cfg!(unix) && (names_another || matches!(&*locale, "C" | "POSIX"))
    };
    let glyphs = match () {
        () if locale.is_some_and(is_foreign) => Glyphs::OnlyAscii,
        () if wants_ascii => Glyphs::Ascii,
        () if is_linux_console() => Glyphs::Console,
        () => Glyphs::All,
    };
    Look { colours: colours(), glyphs }
}

fn colours() -> Colours {
    let term = variable("TERM");
    // GNU screen and the console inherit COLORTERM, but cannot show what it promises.
    let is_screen =
        !variable("STY").is_empty() || (term.starts_with("screen") && variable("TMUX").is_empty());
    let has_palette = ["256", "direct", "kitty", "alacritty", "foot", "ghostty"]
        .iter()
        .any(|sign| term.contains(sign));
    if !variable("NO_COLOR").is_empty() || matches!(&*term, "vt100" | "vt102" | "vt220") {
        Colours::None
    } else if matches!(&*variable("COLORTERM"), "truecolor" | "24bit")
        && !is_screen
        && !is_linux_console()
    {
        Colours::True
    } else if (has_palette || cfg!(windows)) && !is_linux_console() {
        Colours::Palette
    } else {
        Colours::Sixteen
    }
}

/// Columns and lines. A serial line or a bare pty has no size of its own.
pub fn size() -> (u16, u16) {
    // On Unix, `terminal::size` would run `tput` for a window of 0x0.
    let exact = crossterm::terminal::window_size().map(|size| (size.columns, size.rows));
    let (columns, lines) = exact.or_else(|_| crossterm::terminal::size()).unwrap_or_default();
    let or = |known: u16, name, usual| {
        [Some(known), variable(name).parse().ok()]
            .into_iter()
            .flatten()
            .find(|&size| size > 0)
            .unwrap_or(usual)
    };
    (or(columns, "COLUMNS", 80), or(lines, "LINES", 24))
}

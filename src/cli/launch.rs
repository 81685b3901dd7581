//! Runs the game, on a screen or line by line, with the settings and the saved match.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result, bail};
use connect4::notation;

use super::options::LookArguments;
use super::output::{self, Status};
use super::stored;
use crate::app::{App, Notice, Setup, Started};
use crate::line_game::{self, PlayLength};
use crate::model::{Choice, Round};
use crate::remote::Wait;
use crate::runtime::{Disk, Inbox, Runtime, or_default};
use crate::store::{self, FileError, Problem, Settings, Store};
use crate::terminal;
use crate::words::{self, Medium};

pub struct Launch<'a> {
    look: &'a LookArguments,
    pub settings: Settings,
    /// `None` for the full-screen game.
    pub medium: Option<Medium>,
    pub is_script: bool,
}

impl<'a> Launch<'a> {
    pub fn prepare(look: &'a LookArguments) -> Result<Self> {
        let settings = Settings::of_user();
        let medium = line_by_line(look, &settings);
        if medium.is_none() {
            check_terminal()?;
        }
        let is_script = medium.is_some() && !io::stdin().is_terminal();
        Ok(Self { look, settings, medium, is_script })
    }

    /// It adds the store and the look to what the command has set up.
    pub fn run(self, mut setup: Setup, length: PlayLength) -> Result<Status> {
        let Self { look, settings, medium, is_script } = self;
        let has_screen = medium.is_none();
        let has_mouse = settings.mouse && !look.no_mouse;
        // A script must neither depend on the players' match nor disturb it.
        let keeps_files = !is_script || setup.remote.is_some();
        let mut inbox = Inbox::new()?;
        // Before the first write, which may be over a limit on the size of files.
        if keeps_files {
            inbox.catch_signals(has_screen)?;
        }
        let store = if keeps_files { read_store(&mut setup) } else { Store::in_memory() };
        let Started { mut app, effects, mut warnings } = App::start(Setup {
            theme: if let Some(Choice::Theme(theme)) = look.theme { Some(theme) } else { None },
            animates: settings.animation && !look.no_animation && has_screen,
            entropy: fastrand::u64(..),
            tells_warnings: has_screen,
            settings,
            ..setup
        })?;
        let mut runtime =
            Runtime::start(inbox, Disk { store, config_folder: store::config_folder() });
        runtime.perform(effects);
        runtime.await_store(&mut app);

        let signal = if let Some(medium) = medium {
            print_warnings(&std::mem::take(&mut warnings), &app);
            let options = line_game::Options { length, medium, keeps_files, is_script };
            line_game::run(&mut app, &mut runtime, options, output::stdout())
        } else {
            terminal::run(&mut app, &mut runtime, look.ascii, has_mouse)
                .context("the terminal failed")
        };
        let is_failure = |wait: &Wait| wait.is_failure() || (is_script && wait.is_for_typing());
        let failure = app.shared().play.wait().filter(is_failure);
        runtime.part(&mut app);
        warnings.extend(runtime.finish());
        // By now it has been made good, or else the store has said what is lost.
        warnings.retain(|warning| {
            !matches!(warning, Notice::File(Problem::CannotSave(FileError::At { .. })))
        });
        if has_screen && !app.shared().play.is_in_lobby() {
            // The terminal may be gone by now.
            let _ = print_game(app.shared().state().round(), &mut output::stdout());
        }
        // A long path is easier to read and to copy here than in the status line.
        print_warnings(&warnings, &app);
        if let Some(failure) = &failure {
            output::message(words::remote::cause(failure));
        }
        Ok(match signal? {
            Some(signal) => Status::Signal(signal),
            None if failure.is_some() => Status::Unusable,
            None => Status::Success,
        })
    }
}

/// Gives the set-up what the first screen needs. A remote match holds no match of this keyboard's.
fn read_store(setup: &mut Setup) -> Store {
    let mut problems = Vec::new();
    let mut store = stored::open().unwrap_or_else(|| {
        problems.push(Problem::CannotSave(FileError::NoHome));
        Store::in_memory()
    });
    let reads_match = setup.remote.is_none();
    (setup.saved_choices, setup.saved) = or_default(store.start(reads_match), &mut problems);
    problems.extend(store.take_problems());
    setup.warnings.extend(problems.into_iter().map(Notice::File));
    store
}

/// `None` for the full-screen game. What --plain prints does not depend on the settings.
fn line_by_line(look: &LookArguments, settings: &Settings) -> Option<Medium> {
    if look.spoken.unwrap_or(settings.spoken && !look.plain) {
        Some(Medium::Speech)
    } else if look.plain {
        Some(Medium::Pictures)
    } else {
        None
    }
}

fn check_terminal() -> Result<()> {
    let fault = if !io::stdout().is_terminal() {
        "the output is not a terminal"
    } else if std::env::var_os("TERM").is_some_and(|term| term == "dumb") {
        "this terminal cannot draw the game"
    } else {
        return Ok(());
    };
    bail!("{fault}. Use --plain to play line by line")
}

fn print_warnings(warnings: &[Notice], app: &App) {
    for warning in warnings {
        output::message(words::notice(warning, app.shared()));
    }
}

fn print_game(round: &Round, out: &mut impl Write) -> io::Result<()> {
    if round.move_count() > 0 {
        let board = notation::format_board(round.game.board());
        for line in words::plain::with_moves(round, vec![board.trim_end().into()]) {
            writeln!(out, "{line}")?;
        }
    }
    out.flush()
}

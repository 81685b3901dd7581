//! Runs the game, on a screen or line by line, with the settings and the saved match.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result, bail};
use connect4::notation::variant;

use super::options::LookArguments;
use super::output::{self, Status};
use super::plain::{self, Length};
use crate::app::{App, Notice, Setup, Started};
use crate::link::Wait;
use crate::model::{Choice, Round};
use crate::runtime::{Files, Found, Runtime};
use crate::store::{Problem, Settings};
use crate::terminal;
use crate::ui::words::{self, Medium};

pub struct Launch<'a> {
    look: &'a LookArguments,
    files: Files,
    found: Found,
    keeps_files: bool,
    /// `None` for the full-screen game.
    pub medium: Option<Medium>,
    pub is_script: bool,
}

impl<'a> Launch<'a> {
    /// With the settings alone.
    pub fn prepare(look: &'a LookArguments) -> Result<Self> {
        let (files, found) = Files::open_settings();
        let medium = line_by_line(look, &found.settings);
        if medium.is_none() {
            check_terminal()?;
        }
        let is_script = medium.is_some() && !io::stdin().is_terminal();
        Ok(Self { look, files, found, keeps_files: false, medium, is_script })
    }

    pub fn with_store(self) -> Self {
        let (files, found) = self.files.with_store(self.found);
        Self { files, found, keeps_files: true, ..self }
    }

    pub fn settings(&self) -> &Settings {
        &self.found.settings
    }

    /// It adds the files and the look to what the command has set up.
    pub fn run(self, mut setup: Setup, length: Length) -> Result<Status> {
        let Self { look, files, mut found, keeps_files, medium, is_script } = self;
        let has_screen = medium.is_none();
        let has_mouse = found.settings.mouse && !look.no_mouse;
        if setup.remote.is_some() {
            found.problems.retain(|problem| *problem != Problem::AnotherCopyRuns);
        }
        setup.warnings.extend(found.problems.into_iter().map(Notice::File));
        let Started { mut app, effects, mut warnings } = App::start(Setup {
            saved: found.saved,
            is_behind: found.is_behind,
            theme: if let Some(Choice::Theme(theme)) = look.theme { Some(theme) } else { None },
            animates: found.settings.animation && !look.no_animation && has_screen,
            entropy: fastrand::u64(..),
            tells_warnings: has_screen,
            settings: found.settings,
            ..setup
        })?;
        let mut runtime = Runtime::start(files)?;
        // Before the first write, which may be over a limit on the size of files.
        if keeps_files {
            runtime.inbox.catch_signals(has_screen)?;
        }
        runtime.perform(effects);

        let signal = if let Some(medium) = medium {
            print_warnings(&std::mem::take(&mut warnings), &app);
            let options = plain::Options { length, medium, keeps_files, is_script };
            plain::run(&mut app, &mut runtime, options)
        } else {
            terminal::run(&mut app, &mut runtime, look.ascii, has_mouse)
                .context("the terminal failed")
        };
        let is_failure = |wait: &Wait| wait.is_failure() || (is_script && wait.is_for_typing());
        let failure = app.shared().play.wait().filter(is_failure);
        runtime.part(&mut app);
        warnings.extend(runtime.finish());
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
        let board = variant::format_board(round.game().board());
        for line in words::plain::with_moves(round, vec![board.trim_end().into()]) {
            writeln!(out, "{line}")?;
        }
    }
    out.flush()
}

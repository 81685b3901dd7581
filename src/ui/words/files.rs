//! What is wrong with the files.

use std::fmt::Display;

use crate::store::{Contents, GalleryMistake, Mistake, Problem, SETTINGS_FILE};
use crate::support::text::counted;

pub fn problem(problem: &Problem) -> String {
    match problem {
        Problem::Unusable { path, why, set_aside: None } => format!("{} {why}", path.display()),
        Problem::Unusable { path, why, set_aside: Some(aside) } => {
            let name = path.file_name().unwrap_or_default().display();
            format!("{name} {why}. It is set aside as {}", aside.display())
        }
        Problem::CannotRead(contents, error) => {
            format!("{} cannot be read: {error}", subject(*contents))
        }
        Problem::CannotWrite(Contents::Match, error) => {
            format!("The game cannot be saved, but play goes on: {error}")
        }
        Problem::CannotWrite(contents, error) => {
            format!("{} cannot be saved: {error}", subject(*contents))
        }
        Problem::ResultWaits(error) => format!(
            "The history cannot be written: {error}. The result waits in the saved match until it can."
        ),
        Problem::DamagedLines(contents, count) => format!(
            "Damaged lines in {}: {count}. They are skipped, and left in the file.",
            subject(*contents).to_lowercase()
        ),
        Problem::AnotherCopyRuns => {
            "Another copy is running, so this one keeps a match of its own.".into()
        }
        Problem::OtherCopysGames(count) => {
            format!("The history now has {} of a second copy.", counted(count, "unfinished game"))
        }
    }
}

fn subject(contents: Contents) -> &'static str {
    match contents {
        Contents::Match => "The game",
        Contents::History => "The history",
        Contents::Progress => "The progress in puzzles",
        Contents::PatternInWork => "The pattern",
        Contents::Gallery => "The gallery",
    }
}

pub fn setting_mistake(Mistake { line, cause }: &Mistake<impl Display>) -> String {
    match line {
        Some(line) => format!("{SETTINGS_FILE}, line {line} is ignored: {cause}"),
        None => format!("{SETTINGS_FILE} is ignored: {cause}"),
    }
}

pub fn gallery_mistake(mistake: &GalleryMistake) -> String {
    match mistake {
        GalleryMistake::Unreadable(error) => error.to_string(),
        GalleryMistake::Line { path, number, cause } => {
            format!("Line {number} of {} is skipped: {cause}", path.display())
        }
    }
}

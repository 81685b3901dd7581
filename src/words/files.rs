//! What is wrong with the files.

use std::fmt::Display;

use crate::store::{GalleryMistake, Mistake, OLD_FOLDER, Problem, SETTINGS_FILE};
use crate::support::text::counted;

pub fn problem(problem: &Problem) -> String {
    match problem {
        Problem::CannotRead(error) => format!("The saved games cannot be read: {error}"),
        Problem::CannotSave(error) => {
            format!("The game cannot be saved, but play goes on: {error}")
        }
        Problem::NotSaved(error) => {
            format!("The latest changes could not be saved, and are lost: {error}")
        }
        Problem::CannotBackUp(error) => format!("The backup cannot be renewed: {error}"),
        Problem::CannotKeepPattern(error) => format!("The gallery cannot be saved: {error}"),
        Problem::NewerDatabase(path) => format!(
            "The saved games are from a newer version of connect4, so this one reads and saves none: {}",
            path.display()
        ),
        Problem::Repaired { set_aside, backup } => {
            let fault = if set_aside.is_some() { "damaged" } else { "missing" };
            let mut text = match backup {
                Some(day) => {
                    format!(
                        "The file of saved games was {fault}. The backup of {day} has taken its place, without any later games."
                    )
                }
                None => format!(
                    "The file of saved games was {fault}, and there is no sound backup. A new one begins."
                ),
            };
            if let Some(path) = set_aside {
                text += &format!(" The damaged file is set aside as {}", path.display());
            }
            text
        }
        Problem::DamagedRows(count) => {
            format!("The database has {}, which cannot be shown.", counted(count, "damaged row"))
        }
        Problem::OldFileUnusable(name, why) => {
            format!("{name} {why}, so it is left out. It is not deleted.")
        }
        Problem::OldLinesDamaged(name, count) => format!(
            "{name} has {}, left out of the database. The file is kept, in {OLD_FOLDER}.",
            counted(count, "damaged line")
        ),
        Problem::OldCopyRuns => {
            "An older connect4 is running. Your old games appear at the first start after it ends."
                .into()
        }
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

//! What outlives a run: the match, the history and the settings. `docs/files.md` has the formats.

mod clock;
mod folder;
mod format;
mod history;
mod name;
mod round;
mod series;
mod settings;
#[cfg(test)]
mod tests;
mod versioned;

use std::path::PathBuf;

use etcetera::BaseStrategy;

pub use clock::{Clock, TimeControl};
pub use folder::Store;
pub use history::{History, Record};
pub use name::Name;
pub use round::{Ending, Round};
pub use series::{Computer, Match, Tally};
pub use settings::{Preferences, Settings, ThemeName};

const FOLDER: &str = "connect4";

pub fn state_folder() -> Option<PathBuf> {
    let places = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(places.state_dir().unwrap_or_else(|| places.data_dir()).join(FOLDER))
}

pub fn settings_file() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join(FOLDER).join("settings.toml"))
}

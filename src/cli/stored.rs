//! The database, for the commands that use it.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail};
use indicatif::ProgressBar;

use super::output;
use crate::store::{self, FileError, Problem, Store};
use crate::support::progress;
use crate::words;

/// `None` if there is no home folder. A migration that takes a while shows its progress.
pub fn open() -> Option<Store> {
    const STEPS: u64 = 100;

    let bar = Arc::new(OnceLock::new());
    let shown = Arc::clone(&bar);
    let show_progress = move |share: f64| {
        let start = || {
            progress::bar(Some(STEPS), "Moving your games into one database {wide_bar} {percent}%")
        };
        let bar = shown.get_or_init(start);
        let step = (share * STEPS as f64) as u64;
        if step != bar.position() {
            bar.set_position(step);
        }
    };
    let store = Store::open(&store::state_folder()?, show_progress);
    bar.get_or_init(ProgressBar::hidden).finish_and_clear();
    Some(store)
}

/// Opens the database for one piece of work, and tells what is wrong with it.
pub fn with_store<T>(work: impl FnOnce(&mut Store) -> Result<T, FileError>) -> Result<T> {
    let mut store = open().ok_or(FileError::NoHome)?;
    let answer = work(&mut store);
    for problem in store.close() {
        if let Problem::NewerDatabase(_) = problem {
            bail!(words::problem(&problem));
        }
        output::message(words::problem(&problem));
    }
    answer.context("the saved games cannot be used")
}

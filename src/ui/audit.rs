//! Notes where a frame loses text or draws over itself. Only the tests turn it on.

use std::cell::RefCell;
use std::collections::HashMap;

use ratatui::layout::{Position, Rect};

#[derive(Default)]
pub struct Audit(Option<RefCell<Log>>);

#[derive(Default)]
struct Log {
    /// What each cell is part of.
    owners: HashMap<Position, String>,
    faults: Vec<String>,
}

impl Audit {
    #[cfg(test)]
    pub fn watching() -> Self {
        Self(Some(RefCell::default()))
    }

    #[cfg(test)]
    pub fn into_faults(self) -> Vec<String> {
        let mut faults = self.0.unwrap_or_default().into_inner().faults;
        faults.dedup();
        faults
    }

    pub(super) fn claim(&self, area: Rect, what: &str) {
        if let Some(log) = &self.0
            && !what.trim().is_empty()
        {
            log.borrow_mut().owners.extend(area.positions().map(|at| (at, what.into())));
        }
    }

    pub(super) fn release(&self, area: Rect) {
        if let Some(log) = &self.0 {
            log.borrow_mut().owners.retain(|&at, _| !area.contains(at));
        }
    }

    /// Before the area is drawn on.
    pub(super) fn check_free(&self, area: Rect) {
        let Some(log) = &self.0 else { return };
        let Log { owners, faults } = &mut *log.borrow_mut();
        if let Some(owner) = area.positions().find_map(|at| owners.get(&at)) {
            faults.push(format!("{owner:?} is drawn over"));
        }
    }

    /// The text had no room, not even for a mark.
    pub(super) fn lose(&self, text: &str) {
        if let Some(log) = &self.0
            && !text.trim().is_empty()
        {
            log.borrow_mut().faults.push(format!("{text:?} is lost"));
        }
    }
}

//! What the Checkerboard tab says.

use super::keys::key_for;
use crate::app::Shared;
use crate::app::tabs::checkerboard::CheckerboardTab;
use crate::keymap::CommandName;
use connect4::checkerboard::View;
use connect4::rules::Disc;

use crate::app::tabs::checkerboard::{Camera, StepKind, Visible};
use crate::support::display::listed;

pub const ADD_A_STEP: &str = "Add a step";
pub const ARROWS_SCROLL: &str = "The arrows scroll now.";

/// What the tab is for, and whose flag the pattern is.
pub fn flags(tab: &CheckerboardTab, shared: &Shared, is_wide: bool) -> String {
    let mut owners = Vec::new();
    let mut offers = Vec::new();
    for (colour, command) in
        Disc::ALL.into_iter().zip([CommandName::RedFlag, CommandName::YellowFlag])
    {
        let Some(name) = shared.person_here(colour) else { continue };
        offers.push(format!("{} for {name}", key_for(&shared.keymap, command)));
        if tab.is_flag_of(&name, shared) {
            owners.push(name);
        }
    }
    match (&owners[..], is_wide) {
        ([], true) => {
            format!("Make it your flag, which flies when you win: press {}.", offers.join(", "))
        }
        ([], false) => format!("Flag: {}", offers.join(", ")),
        (_, true) => format!("This flag now flies for {} after a win.", listed(owners, "and")),
        (_, false) => format!("Flag of {}", listed(owners, "and")),
    }
}

/// Its name, and what it does.
pub fn step_kind(kind: StepKind) -> (&'static str, &'static str) {
    match kind {
        StepKind::Diagonal => ("Diagonal", "a line of another symbol"),
        StepKind::Double => ("Double width", "the same again, beside it"),
        StepKind::Overlay => ("Overlay", "a smaller board in the corner"),
        StepKind::Shift => ("Shift down", "every row moves down by one"),
    }
}

/// The rows and the columns in view, for those of the two that do not all fit.
pub fn part_in_view(
    view: &View,
    camera: Camera,
    visible: Visible,
    is_wide: bool,
) -> Option<String> {
    let range = |first: usize, count: usize| format!("{}-{}", first + 1, first + count);
    let mut parts = Vec::new();
    if visible.rows < view.rows() {
        parts.push(format!("rows {}", range(camera.first_row, visible.rows)));
    }
    if visible.columns < view.columns() {
        let noun = if is_wide { "columns" } else { "cols" };
        parts.push(format!("{noun} {}", range(camera.first_column, visible.columns)));
    }
    if parts.is_empty() {
        return None;
    }
    let text = parts.join(", ");
    Some(if is_wide { format!("Showing {text}.") } else { text })
}

//! What the Checkerboard tab says.

use crate::app::tabs::checkerboard::StepKind;

pub const ADD_A_STEP: &str = "Add a step";
pub const ARROWS_SCROLL: &str = "The arrows scroll now.";

/// Its name, and what it does.
pub fn step_kind(kind: StepKind) -> (&'static str, &'static str) {
    match kind {
        StepKind::Diagonal => ("Diagonal", "a line of another symbol"),
        StepKind::Double => ("Double width", "the same again, beside it"),
        StepKind::Overlay => ("Overlay", "a smaller board in the corner"),
        StepKind::Shift => ("Shift down", "every row moves down by one"),
    }
}

//! Phrases that both the screen and the plain game use.

use std::time::Duration;

/// Minutes and seconds, rounded up so that 0:00 means that the time is gone.
pub fn clock_face(left: Duration) -> String {
    let seconds = left.as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// How many hints each player took, if either did.
pub fn hints_taken([red, yellow]: [&str; 2], hints: [u32; 2]) -> Option<String> {
    (hints != [0, 0]).then(|| format!("Hints: {red} {}, {yellow} {}.", hints[0], hints[1]))
}

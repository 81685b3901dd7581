use std::borrow::Cow;

use crate::text::is_control;

/// The text with each control character written out, so that none can reach the terminal.
pub fn escaped(text: &str) -> Cow<'_, str> {
    if !text.chars().any(is_control) {
        return text.into();
    }
    let spell =
        |c: char| if is_control(c) { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(spell).collect()
}

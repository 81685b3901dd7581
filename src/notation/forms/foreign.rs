//! Forms that are recognised, but do not say enough to be read.

use crate::notation::Foreign;
use crate::notation::row::FEWEST_CELLS;

/// After the first, a line of planes holds one square's bits, and is shorter than this.
const PLANE_LINE_BYTES: usize = 30;

/// `before` is what the last line was, since these forms take several.
pub fn recognise(line: &str, before: Option<Foreign>) -> Option<Foreign> {
    let line = line.trim();
    let continues_planes =
        before == Some(Foreign::Planes) && line.starts_with('[') && line.len() < PLANE_LINE_BYTES;
    // These two are whole files.
    if matches!(before, Some(Foreign::OpenSpielGame | Foreign::LudiiTrial)) {
        before
    } else if line == "[Meta]" {
        Some(Foreign::OpenSpielGame)
    } else if line.starts_with("game=") && line.ends_with(".lud") {
        Some(Foreign::LudiiTrial)
    } else if continues_planes || opens_planes(line) {
        Some(Foreign::Planes)
    } else if is_shortcodes(line) {
        Some(Foreign::Shortcodes)
    } else {
        None
    }
}

fn opens_planes(line: &str) -> bool {
    let Some(start) = line.find("[[[") else { return false };
    // numpy closes the array with `dtype=` or a bracket.
    let array = line[start..].split(['d', ')']).next().unwrap_or("");
    array.chars().all(|c| "[]01., ".contains(c)) && array.contains(['0', '1'])
}

fn is_shortcodes(line: &str) -> bool {
    let Some(inside) = line.strip_prefix(':').and_then(|rest| rest.strip_suffix(':')) else {
        return false;
    };
    let names: Vec<_> = inside.split(':').map(str::trim).filter(|name| !name.is_empty()).collect();
    let is_name = |name: &&str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    names.len() >= FEWEST_CELLS && names.iter().all(is_name)
}

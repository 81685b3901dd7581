//! Forms that are recognised, but do not say enough to be read.

use crate::notation::Foreign;

/// `before` is what the last line was, since these forms take several.
pub fn recognise(line: &str, before: Option<Foreign>) -> Option<Foreign> {
    let line = line.trim();
    let is_bits = |text: &str| text.chars().all(|c| "[]01., ".contains(c));
    let planes = line.find("[[[").map(|start| line[start..].split(['d', ')']).next().unwrap_or(""));
    if planes.is_some_and(|planes| is_bits(planes) && planes.contains(['0', '1']))
        || (before == Some(Foreign::Planes) && line.starts_with('[') && line.len() < 30)
    {
        return Some(Foreign::Planes);
    }
    let names = line.strip_prefix(':')?.strip_suffix(':')?.split(':');
    let names: Vec<_> = names.map(str::trim).filter(|name| !name.is_empty()).collect();
    let is_name = |name: &&str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    (names.len() >= 4 && names.iter().all(is_name)).then_some(Foreign::Shortcodes)
}

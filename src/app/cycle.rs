//! Going round a list, past either end.

pub fn turned(index: usize, by: isize, count: usize) -> usize {
    (index as isize + by).rem_euclid(count as isize) as usize
}

/// From a value that is not among them, the way leads to the first or the last.
pub fn cycled<T: Clone + PartialEq>(all: &[T], current: &T, by: isize) -> T {
    let index = match all.iter().position(|item| item == current) {
        Some(index) => turned(index, by, all.len()),
        None if by < 0 => all.len() - 1,
        None => 0,
    };
    all[index].clone()
}

/// The same, with `None` before the first.
pub fn cycled_or_none<T: Clone + PartialEq>(
    all: &[T],
    current: &Option<T>,
    by: isize,
) -> Option<T> {
    let mut with_none = vec![None];
    with_none.extend(all.iter().cloned().map(Some));
    cycled(&with_none, current, by)
}

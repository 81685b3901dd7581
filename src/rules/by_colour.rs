use std::ops::{Index, IndexMut};

use super::Disc;

/// One value for each colour, indexed by a [`Disc`].
///
/// ```
/// use connect4::rules::{ByColour, Disc};
///
/// let mut wins = ByColour::both(0);
/// wins[Disc::Yellow] += 1;
/// assert_eq!(wins, ByColour { red: 0, yellow: 1 });
/// assert_eq!(wins.swapped().into_array(), [1, 0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByColour<T> {
    /// Red's value.
    pub red: T,
    /// Yellow's value.
    pub yellow: T,
}

impl<T> ByColour<T> {
    /// The same value for both.
    pub fn both(value: T) -> Self
    where
        T: Clone,
    {
        Self { red: value.clone(), yellow: value }
    }

    /// Asks for Red's value, and then for Yellow's.
    pub fn from_fn(mut value_for: impl FnMut(Disc) -> T) -> Self {
        Self { red: value_for(Disc::Red), yellow: value_for(Disc::Yellow) }
    }

    /// Converts Red's value, and then Yellow's.
    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> ByColour<U> {
        ByColour { red: convert(self.red), yellow: convert(self.yellow) }
    }

    /// Borrows both values.
    pub fn as_ref(&self) -> ByColour<&T> {
        ByColour { red: &self.red, yellow: &self.yellow }
    }

    /// Gives each colour the other's value.
    #[must_use]
    pub fn swapped(self) -> Self {
        Self { red: self.yellow, yellow: self.red }
    }

    /// Red's value first.
    pub fn into_array(self) -> [T; 2] {
        [self.red, self.yellow]
    }
}

impl<T> From<[T; 2]> for ByColour<T> {
    fn from([red, yellow]: [T; 2]) -> Self {
        Self { red, yellow }
    }
}

impl<T> Index<Disc> for ByColour<T> {
    type Output = T;

    fn index(&self, colour: Disc) -> &T {
        match colour {
            Disc::Red => &self.red,
            Disc::Yellow => &self.yellow,
        }
    }
}

impl<T> IndexMut<Disc> for ByColour<T> {
    fn index_mut(&mut self, colour: Disc) -> &mut T {
        match colour {
            Disc::Red => &mut self.red,
            Disc::Yellow => &mut self.yellow,
        }
    }
}

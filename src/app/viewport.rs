use connect4::rules::variant::Rules;

/// What the app needs to know about the window. It changes only when the window does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewport {
    /// Columns and lines, or 0 by 0 while the program is suspended.
    pub window: (u16, u16),
    /// The room for the checkerboard.
    pub pattern: (u16, u16),
    /// The room inside the help.
    pub help: (u16, u16),
}

impl Viewport {
    pub const SMALLEST: (u16, u16) = (30, 12);
    /// For a front end with no window.
    pub const UNBOUNDED: Self =
        Self { window: (u16::MAX, u16::MAX), pattern: (0, 0), help: (0, 0) };

    /// The smallest window that shows this board.
    pub fn needed(rules: Rules) -> (u16, u16) {
        let (width, height) = (3 * rules.columns() as u16 + 2, rules.rows() as u16 + 6);
        (width.max(Self::SMALLEST.0), height.max(Self::SMALLEST.1))
    }

    pub fn holds(self, (width, height): (u16, u16)) -> bool {
        self.window.0 >= width && self.window.1 >= height
    }

    pub fn shows(self, rules: Rules) -> bool {
        self.holds(Self::needed(rules))
    }
}

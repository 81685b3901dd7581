use connect4::rules::Rules;

/// The columns of the smallest square, and those that the frame takes.
const SQUARE_COLUMNS: u16 = 3;
const FRAME_COLUMNS: u16 = 2;
/// The tabs, the score, the hovering disc, the stand, the status line and the key bar.
const LINES_AROUND_ROWS: u16 = 6;

/// What the app needs to know about the window. It changes only when the window does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewport {
    /// Columns and lines, or 0 by 0 while the program is suspended.
    pub window: (u16, u16),
    /// The room for the checkerboard.
    pub pattern: (u16, u16),
}

impl Viewport {
    pub const SMALLEST: (u16, u16) = (30, 12);
    /// For a front end with no window.
    pub const UNBOUNDED: Self = Self { window: (u16::MAX, u16::MAX), pattern: (0, 0) };

    /// The columns that this board takes at its smallest.
    pub fn board_width(rules: Rules) -> u16 {
        SQUARE_COLUMNS * rules.columns() as u16 + FRAME_COLUMNS
    }

    /// The smallest window that shows this board.
    pub fn needed(rules: Rules) -> (u16, u16) {
        let (least_width, least_height) = Self::SMALLEST;
        let height = rules.rows() as u16 + LINES_AROUND_ROWS;
        (Self::board_width(rules).max(least_width), height.max(least_height))
    }

    pub fn holds(self, (width, height): (u16, u16)) -> bool {
        self.window.0 >= width && self.window.1 >= height
    }

    pub fn shows(self, rules: Rules) -> bool {
        self.holds(Self::needed(rules))
    }
}

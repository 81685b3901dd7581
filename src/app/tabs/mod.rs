//! One module a tab. Each owns its state and its commands.

pub mod checkerboard;
pub mod game;
pub mod puzzles;
pub mod review;

/// The ideas behind the reasons, for the help of every tab that shows them.
const GUIDE: &[&str] = &[
    "A threat is an empty square that would complete your four. If it can be played now, the other \
     player must block it. Two such threats at once win, and so does one right on top of another.",
    "Rows count from the bottom. As the board fills up, the player who started tends to get the odd \
     rows, and the other player the even rows. So make your threats on your own rows.",
    "To answer on top is to play in the column that was just played. It keeps every second square \
     for you, and often wins by itself.",
];

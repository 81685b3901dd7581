//! The help's own words: what each page is for, and a short guide.

use connect4::rules::Rules;

use super::line_length;
use crate::app::Front;

pub const TITLE: &str = "Help";

/// The ideas behind the reasons, for the help of every tab that shows them.
pub const GUIDE: [(&str, &str); 3] = [
    (
        "Threats",
        "A threat is an empty square that would complete your four. If it can be played now, the \
         other player must block it. Two such threats at once win, and so does one right on top of \
         another.",
    ),
    (
        "Odd and even rows",
        "Rows count from the bottom. As the board fills up, the player who started tends to get the \
         odd rows, and the other player the even rows. So make your threats on your own rows.",
    ),
    (
        "Plans",
        "A plan has a reply to every move, mostly on top of the disc that was just played. That \
         keeps every second square for you. But always make four first if you can, and block a four \
         if you must.",
    ),
];

/// `rules` are those of the game at the board.
pub fn goal(front: Front, rules: Rules) -> String {
    match front {
        Front::Game(_) => format!(
            "Be the first to get {} discs in a line: across, up or diagonally.",
            line_length(rules)
        ),
        Front::Checkerboard(_) => {
            "Look through the patterns, or add steps to make your own.".into()
        }
        Front::Review(_) => "See how a game was lost, and what to do next time.".into(),
        Front::Puzzles(_) => "Get better, with short lessons and five puzzles a day.".into(),
        Front::Browser(_) => "See who leads, and look back at any game.".into(),
    }
}

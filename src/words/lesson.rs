//! The course. The demonstrations' sentences stand with their boards, in `assets/course.txt`.

use connect4::rules::Game;

use super::{choice, row_kind};
use crate::coach::{Rows, Task, can_win};
use crate::model::{Lesson, LessonRecord};

pub const WELCOME: &str = "New here? Start with lesson 1. Each takes about two minutes.";
pub const WATCH: &str = "Watch";
pub const YOUR_TURN_NEXT: &str = "Your turn is next";

pub fn title(lesson: Lesson) -> &'static str {
    match lesson {
        Lesson::WinOrBlock => "Win or block",
        Lesson::UnderAThreat => "Never under a threat",
        Lesson::OpenTwo => "Stop the open two",
        Lesson::Centre => "Take the middle",
        Lesson::DoubleThreat => "Double threat",
        Lesson::StackedThreat => "Stacked threat",
        Lesson::Forcing => "Forcing moves",
        Lesson::RunningOut => "Running out of moves",
        Lesson::OddAndEven => "Odd and even rows",
        Lesson::OnTop => "The plan: play on top",
        Lesson::Undercut => "A threat under theirs",
    }
}

pub fn numbered_title(lesson: Lesson) -> String {
    format!("Lesson {}: {}", lesson.number(), title(lesson))
}

/// The lesson in one sentence.
pub fn rule(lesson: Lesson) -> &'static str {
    match lesson {
        Lesson::WinOrBlock => "Make four if you can. If you cannot, stop the other player's four.",
        Lesson::UnderAThreat => "Do not play right under the other player's threat.",
        Lesson::OpenTwo => "Stop two in a row that have room at both ends.",
        Lesson::Centre => "When nothing is urgent, take the square that is in the most fours.",
        Lesson::DoubleThreat => "Make two threats at once. Only one can be blocked.",
        Lesson::StackedThreat => "Make one threat right on top of another.",
        Lesson::Forcing => {
            "A threat within reach forces a block. Use that to steer the other player."
        }
        Lesson::RunningOut => {
            "Count the free squares: all but your threat, the one under it, and those above."
        }
        Lesson::OddAndEven => {
            "If you started, make your threat on an odd row. If not, on an even one."
        }
        Lesson::OnTop => "Leave an even number of empty squares in every column. Then play on top.",
        Lesson::Undercut => "A threat right under the other player's comes first.",
    }
}

pub fn task(task: &Task) -> String {
    let game = &task.game;
    let mover = game.turn();
    let other = mover.other();
    let what = match task.lesson {
        Lesson::WinOrBlock => "Make four if you can. If not, block.".into(),
        Lesson::UnderAThreat => format!("Find a column that does not let {other} make four."),
        Lesson::OpenTwo => format!("Stop {other}'s open two."),
        Lesson::Centre => "Take the square that is in the most fours.".into(),
        Lesson::DoubleThreat => "Make two threats at once, and then win.".into(),
        Lesson::StackedThreat => "Make one threat on top of another, and then win.".into(),
        Lesson::Forcing => "Make a threat, then a double or stacked one, and win.".into(),
        Lesson::RunningOut => {
            format!("Make a threat that leaves an even number of free squares. Then {other} runs out first.")
        }
        Lesson::OddAndEven => {
            format!("{} Make a threat with its empty square on such a row.", own_rows(game))
        }
        Lesson::OnTop => "Make the empty squares of every column even. Then play on top, until you can make four.".into(),
        Lesson::Undercut => format!("Make a threat right under a threat of {other}'s."),
    };
    format!("You are {mover}. {what}")
}

fn own_rows(game: &Game) -> String {
    let (part, rows) = if game.turn() == game.first() {
        ("started", Rows::Odd)
    } else {
        ("went second", Rows::Even)
    };
    format!("You {part}, so your rows are the {} ones.", row_kind(rows))
}

/// What any first move but an answer has failed to do.
pub fn miss(task: &Task) -> String {
    let mover = task.game.turn();
    let other = mover.other();
    match task.lesson {
        Lesson::WinOrBlock if can_win(&task.game.board(), mover) => {
            format!("You could have made four in {}.", choice(&task.answers))
        }
        Lesson::WinOrBlock => format!("That does not block {other}'s four."),
        Lesson::UnderAThreat => format!("That is right under {other}'s threat."),
        Lesson::OpenTwo => "That is not the way to stop it.".into(),
        Lesson::Centre => "Another square is in more fours.".into(),
        Lesson::DoubleThreat => "That is not the double threat.".into(),
        Lesson::StackedThreat => "That is not the stacked threat.".into(),
        Lesson::Forcing => "A different threat would have led to the win.".into(),
        Lesson::RunningOut => {
            "A different threat would leave an even number of free squares.".into()
        }
        Lesson::OddAndEven => "A different move would make a threat on your own rows.".into(),
        Lesson::OnTop => "Two columns now have an odd number of empty squares.".into(),
        Lesson::Undercut => format!("A different move would make a threat right under {other}'s."),
    }
}

pub fn list_title(player: &str) -> String {
    format!("The lessons, and how far {player} has come")
}

/// It is empty for a lesson that has not been begun.
pub fn standing(record: &LessonRecord) -> String {
    match record.best {
        Some(best) => format!("{best} of {}", Lesson::EXERCISES),
        None if record.begun.is_empty() => String::new(),
        None => "begun".into(),
    }
}

pub fn exercise(place: usize) -> String {
    format!("Exercise {} of {}", place + 1, Lesson::EXERCISES)
}

pub fn finished(lesson: Lesson, results: &[bool]) -> Vec<String> {
    let solved = results.iter().filter(|&&solved| solved).count();
    let mut sentences = vec![
        format!(
            "Lesson {} is done: {solved} of {} at the first try.",
            lesson.number(),
            results.len()
        ),
        format!("Remember: {}", rule(lesson)),
    ];
    sentences.push(match lesson.next() {
        Some(next) => format!("Next comes lesson {}: {}.", next.number(), title(next)),
        None => "That was the last lesson. Now try it against the computer.".into(),
    });
    sentences
}

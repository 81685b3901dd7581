//! The demonstrations, which are written in `assets/course.txt`.

use connect4::notation::parse_moves;
use connect4::rules::{Disc, Game, Square};

use super::fours_through;
use crate::coach::{Figure, Sign};
use crate::model::Lesson;

const COURSE: &str = include_str!("../../../assets/course.txt");

#[derive(Clone, Debug, PartialEq)]
pub struct DemoStep {
    pub game: Game,
    pub figure: Figure,
    pub sentence: &'static str,
}

/// It has at least one step.
pub fn demonstration(lesson: Lesson) -> Vec<DemoStep> {
    let heading = format!("[{lesson}]");
    let lines = COURSE.lines().skip_while(|line| *line != heading).skip(1);
    let own = lines.take_while(|line| !line.is_empty());
    own.map(|line| parse(line).expect("the embedded course is well formed")).collect()
}

fn parse(line: &'static str) -> Option<DemoStep> {
    let (picture, sentence) = line.split_once(" | ")?;
    let mut words = picture.split_whitespace();
    let game = parse_moves(words.next()?.trim_matches('-'), Disc::Red).ok()?;
    let mut figure = Figure::plain(&game);
    for word in words {
        add_mark(&mut figure, word, &game)?;
    }
    Some(DemoStep { game, figure, sentence })
}

fn add_mark(figure: &mut Figure, word: &str, game: &Game) -> Option<()> {
    let board = game.board();
    let count = |square| Sign::Fours { count: fours_through(square, &board), is_filled: false };
    if word == "#all" {
        for square in board.empty().iter() {
            figure.mark(square, game.turn(), count(square));
        }
        return Some(());
    }
    let &[owner, sign, column, row] = word.as_bytes() else { return None };
    let player = if owner == b'r' { Disc::Red } else { Disc::Yellow };
    let square = Square::new(column.checked_sub(b'a')?.into(), row.checked_sub(b'1')?.into())?;
    match sign {
        b'!' => figure.mark_winning_square(square, player),
        b'x' => figure.mark(square, player, Sign::Avoid),
        b'>' => figure.mark(square, player, Sign::Better),
        b'?' => figure.mark(square, player, Sign::Mistake),
        b'*' => figure.mark(square, player, Sign::InLine { is_filled: false }),
        b'=' => figure.light(square.into()),
        b'#' => figure.mark(square, player, count(square)),
        _ => return None,
    }
    Some(())
}

//! The demonstrations, which are written in `assets/course.txt`.

use connect4::notation::parse_moves;
use connect4::rules::{Disc, Game, Square, Squares};

use super::fours_through;
use crate::coach::{Figure, Sign, Stroke};
use crate::model::Lesson;

const COURSE: &str = include_str!("../../../assets/course.txt");

#[derive(Clone, Debug, PartialEq)]
pub struct DemoStep {
    pub game: Game,
    pub figure: Figure,
    pub sentence: &'static str,
}

/// The steps that come before the lesson's exercise at this place, from 0. There may be none.
pub fn demonstration(lesson: Lesson, place: usize) -> Vec<DemoStep> {
    let heading = format!("[{lesson}]");
    let lines = COURSE.lines().skip_while(|line| *line != heading).skip(1);
    let own: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let part = own.split(|line| *line == "exercise").nth(place).unwrap_or_default();
    part.iter().map(|line| parse(line).expect("the embedded course is well formed")).collect()
}

fn parse(line: &'static str) -> Option<DemoStep> {
    let (picture, sentence) = line.split_once(" | ")?;
    let mut words = picture.split_whitespace();
    let moves = words.next()?.trim_matches('-');
    let game = parse_moves(&moves.replace('+', ""), Disc::Red).ok()?;
    let start = moves.find('+').unwrap_or(moves.len());
    let mut figure = Figure::plain(&game.truncated(start));
    figure.play(game.player_of(start), &game.moves()[start..]);
    figure.end.strokes = Stroke::of_lines(&game.board(), game.turn().other());
    for word in words {
        add_mark(&mut figure, word, &game)?;
    }
    Some(DemoStep { game, figure, sentence })
}

fn add_mark(figure: &mut Figure, word: &str, game: &Game) -> Option<()> {
    let board = game.board();
    let count = |square| Sign::Fours(fours_through(square, &board));
    if word == "#all" {
        for square in board.empty().iter() {
            figure.mark(square, game.turn(), count(square));
        }
        return Some(());
    }
    let [owner, sign, places @ ..] = word.as_bytes() else { return None };
    let player = if *owner == b'r' { Disc::Red } else { Disc::Yellow };
    let square_at = |it: &[u8]| Square::new((it[0] - b'a').into(), (it[1] - b'1').into());
    let squares: Squares = places.chunks(2).map(square_at).collect::<Option<_>>()?;
    let square = squares.first()?;
    match sign {
        b'!' => figure.mark_winning_square(square, player),
        b'x' => figure.mark(square, player, Sign::Bad),
        b'>' => figure.mark(square, player, Sign::Good),
        b'*' => figure.mark(square, player, Sign::Claimed),
        b'#' => figure.mark(square, player, count(square)),
        b'-' => {
            let mut lines = game.rules().squares().lines(game.rules().connect());
            figure.stroke(lines.find(|&line| (squares - line).is_empty())?, player);
        }
        _ => return None,
    }
    Some(())
}

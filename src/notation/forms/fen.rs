//! A position as engines write it: `7/7/7/7/3p3/3P3[PPpp] w - - 0 2`, or with `r` and `y`.

use crate::notation::entry::Found;
use crate::notation::row::Row;
use crate::notation::{Dialect, Symbols, block};
use crate::rules::{Disc, EMPTY, Rules};

pub fn read(line: &str, dialect: Dialect) -> Option<Found> {
    let mut fields = line.split_whitespace();
    let board = fields.next()?.split('[').next()?;
    let mover = match fields.next() {
        Some("w" | "r") => Some(Disc::Red),
        Some("b" | "y") => Some(Disc::Yellow),
        // With no word on whose move it is, only a run of empty squares tells it from other boards.
        None if board.contains(|c| matches!(c, '3'..='9')) => None,
        _ => return None,
    };
    if board.matches('/').count() + 1 < *Rules::ROWS.start()
        || !fields.all(|it| it == "-" || it.parse::<u32>().is_ok())
    {
        return None;
    }
    let rows: Vec<_> = board.split('/').map(cells).collect::<Option<_>>()?;
    let discs = rows.concat().iter().filter(|&&cell| cell != EMPTY).count();
    let first = match mover {
        Some(mover) if discs % 2 == 1 => mover.other(),
        Some(mover) => mover,
        None => dialect.first,
    };
    let rows = rows.into_iter().map(Row::of_cells).collect();
    Some(block::judge_line(rows, dialect.symbols(Symbols::default()).first(first)))
}

fn cells(row: &str) -> Option<Vec<char>> {
    let mut cells = Vec::new();
    for character in row.replace("10", "55").chars() {
        match character {
            'P' | 'r' | 'R' => cells.push(Disc::Red.to_char()),
            'p' | 'y' | 'Y' => cells.push(Disc::Yellow.to_char()),
            '1'..='9' => cells.resize(cells.len() + character.to_digit(10)? as usize, EMPTY),
            _ => return None,
        }
    }
    Some(cells)
}

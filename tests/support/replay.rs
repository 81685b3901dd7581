//! Checks reasons on a plain array, sharing no code with the coach or with the rules.

use std::collections::HashSet;

/// A column and a height, from 0.
pub type Place = (usize, usize);

/// The discs of each column from the bottom: 0 for the player who began, 1 for the other.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Plain {
    discs: [[u8; 6]; 7],
    heights: [usize; 7],
}

impl Plain {
    pub fn after(columns: impl IntoIterator<Item = usize>) -> Self {
        columns.into_iter().fold(Self::default(), |board, column| board.dropped(column))
    }

    fn turn(&self) -> u8 {
        (self.heights.iter().sum::<usize>() % 2) as u8
    }

    fn dropped(&self, column: usize) -> Self {
        let mut next = self.clone();
        next.discs[column][self.heights[column]] = self.turn();
        next.heights[column] += 1;
        next
    }

    fn open(&self) -> impl Iterator<Item = usize> {
        (0..7).filter(|&column| self.heights[column] < 6)
    }

    fn fours(&self, player: u8) -> Vec<usize> {
        let has = |x: isize, y: isize| {
            (0..7).contains(&x)
                && (0..self.heights[x as usize] as isize).contains(&y)
                && self.discs[x as usize][y as usize] == player
        };
        let wins = |&column: &usize| {
            let (x, y) = (column as isize, self.heights[column] as isize);
            let run =
                |dx: isize, dy: isize| (1..4).take_while(|n| has(x + n * dx, y + n * dy)).count();
            [(1, 0), (0, 1), (1, 1), (1, -1)]
                .iter()
                .any(|&(dx, dy)| run(dx, dy) + run(-dx, -dy) >= 3)
        };
        self.open().filter(wins).collect()
    }

    /// Whether each reply blocks a four, and the last move makes one.
    pub fn is_forced_win(&self, columns: &[usize]) -> bool {
        let (me, other) = (self.turn(), 1 - self.turn());
        match columns {
            [last] => self.fours(me).contains(last),
            [first, reply, rest @ ..] => {
                let next = self.dropped(*first);
                next.fours(other).is_empty()
                    && next.fours(me).contains(reply)
                    && next.dropped(*reply).is_forced_win(rest)
            }
            [] => false,
        }
    }

    /// Every square that the mover can ever take against the plan, or `None` if the plan fails.
    pub fn against_plan(
        &self,
        pairs: &[[Place; 2]],
        spare: &[Place],
        must_win: bool,
    ) -> Option<HashSet<Place>> {
        let (opponent, owner) = (self.turn(), 1 - self.turn());
        let (mut taken, mut seen, mut waiting) =
            (HashSet::new(), HashSet::new(), vec![self.clone()]);
        while let Some(board) = waiting.pop() {
            if !board.fours(opponent).is_empty() || (must_win && board.open().count() == 0) {
                return None;
            }
            for column in board.open() {
                let (place, next) = ((column, board.heights[column]), board.dropped(column));
                taken.insert(place);
                if !next.fours(owner).is_empty() || (!must_win && next.open().count() == 0) {
                    continue;
                }
                let partners = pairs.iter().filter(|pair| pair.contains(&place)).flatten();
                let wished =
                    partners.copied().chain([(column, place.1 + 1)]).chain(spare.iter().copied());
                let mut playable = wished.filter(|&(x, y)| y < 6 && next.heights[x] == y);
                let answer =
                    next.fours(opponent).first().copied().or(playable.next().map(|(x, _)| x))?;
                if seen.insert(next.dropped(answer)) {
                    waiting.push(next.dropped(answer));
                }
            }
        }
        Some(taken)
    }
}

//! Checks reasons on a plain array, sharing no code with the coach or with the rules.

use std::collections::HashSet;

const COLUMNS: usize = 7;
const ROWS: usize = 6;
const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// A column and a height, from 0.
pub type Place = (usize, usize);

/// 0 for the player who began, and 1 for the other.
type Player = u8;

/// The rules by which the player who has just moved answers every move.
pub struct Plan {
    pub pairs: Vec<[Place; 2]>,
    pub spare: Vec<Place>,
    /// Otherwise a draw will do.
    pub must_win: bool,
}

/// Each column holds discs from the bottom up to its height. The squares above hold 0, so equal
/// positions compare equal.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Plain {
    discs: [[Player; ROWS]; COLUMNS],
    heights: [usize; COLUMNS],
}

impl Plain {
    pub fn after(columns: impl IntoIterator<Item = usize>) -> Self {
        let mut board = Self::default();
        for column in columns {
            board = board.dropped(column);
        }
        board
    }

    /// Whether each reply blocks a four, and the last move makes one.
    pub fn is_forced_win(&self, columns: &[usize]) -> bool {
        let attacker = self.turn();
        let defender = 1 - attacker;
        match columns {
            [] => false,
            [last] => self.fours(attacker).contains(last),
            [first, reply, rest @ ..] => {
                let next = self.dropped(*first);
                next.fours(defender).is_empty()
                    && next.fours(attacker).contains(reply)
                    && next.dropped(*reply).is_forced_win(rest)
            }
        }
    }

    /// Every square that the mover can ever take against the plan, or `None` if the plan fails.
    pub fn against_plan(&self, plan: &Plan) -> Option<HashSet<Place>> {
        let opponent = self.turn();
        let owner = 1 - opponent;
        let mut taken = HashSet::new();
        let mut seen = HashSet::new();
        let mut waiting = vec![self.clone()];
        while let Some(board) = waiting.pop() {
            if !board.fours(opponent).is_empty() || (plan.must_win && board.is_full()) {
                return None;
            }
            for column in board.open_columns() {
                let place = (column, board.heights[column]);
                taken.insert(place);
                let next = board.dropped(column);
                if !next.fours(owner).is_empty() || (!plan.must_win && next.is_full()) {
                    continue;
                }
                let answered = next.dropped(next.answer(plan, place)?);
                if seen.insert(answered.clone()) {
                    waiting.push(answered);
                }
            }
        }
        Some(taken)
    }

    /// The column of a block, of the pair's other square, of the square on top, or of a spare one.
    fn answer(&self, plan: &Plan, taken: Place) -> Option<usize> {
        let opponent = 1 - self.turn();
        if let Some(&block) = self.fours(opponent).first() {
            return Some(block);
        }
        let mut wished = Vec::new();
        for pair in &plan.pairs {
            if pair.contains(&taken) {
                wished.extend(pair);
            }
        }
        let (column, height) = taken;
        wished.push((column, height + 1));
        wished.extend(&plan.spare);
        let (column, _) = wished.into_iter().find(|&place| self.is_playable(place))?;
        Some(column)
    }

    fn turn(&self) -> Player {
        (self.heights.iter().sum::<usize>() % 2) as Player
    }

    fn dropped(&self, column: usize) -> Self {
        let mut next = self.clone();
        next.discs[column][self.heights[column]] = self.turn();
        next.heights[column] += 1;
        next
    }

    fn open_columns(&self) -> impl Iterator<Item = usize> {
        (0..COLUMNS).filter(|&column| self.heights[column] < ROWS)
    }

    fn is_full(&self) -> bool {
        self.open_columns().next().is_none()
    }

    fn is_playable(&self, (column, height): Place) -> bool {
        height < ROWS && self.heights[column] == height
    }

    /// The columns in which this player's disc would make four.
    fn fours(&self, player: Player) -> Vec<usize> {
        self.open_columns().filter(|&column| self.makes_four(player, column)).collect()
    }

    fn makes_four(&self, player: Player, column: usize) -> bool {
        DIRECTIONS.iter().any(|&(dx, dy)| {
            let ahead = self.run(player, column, dx, dy);
            let behind = self.run(player, column, -dx, -dy);
            ahead + 1 + behind >= 4
        })
    }

    /// How many of the player's discs follow the column's lowest empty square in one direction.
    fn run(&self, player: Player, column: usize, dx: isize, dy: isize) -> usize {
        let x = column as isize;
        let y = self.heights[column] as isize;
        (1..4).take_while(|n| self.disc(x + n * dx, y + n * dy) == Some(player)).count()
    }

    fn disc(&self, x: isize, y: isize) -> Option<Player> {
        let column = usize::try_from(x).ok()?;
        let height = usize::try_from(y).ok()?;
        if column < COLUMNS && height < self.heights[column] {
            Some(self.discs[column][height])
        } else {
            None
        }
    }
}

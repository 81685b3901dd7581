//! PopOut, whose games need never end, and so have no scores. It is searched to a given depth.

mod ordering;
mod position;
mod search;

use std::collections::HashSet;

use super::geometry::{ANY_LENGTH, AnySize, Classic, Geometry, Layout};
use super::search::Stopped;
use super::table::{Memory, Table};
use super::wide_table::WideTable;
use super::word::{Pair, Word};
use super::workspace::Question;
use super::{Proof, SolveError};
use crate::rules::{Disc, Game, Move, Rules};
use position::Position;
use search::Search;

/// The keys of the positions that the game has had twice, and that would draw it. The present one
/// is left out, since no quickest win comes back to it.
#[derive(Debug, Default, PartialEq)]
struct Repeated {
    attackers_turns: HashSet<u128>,
    defenders_turns: HashSet<u128>,
}

impl Repeated {
    fn of<G: Geometry>(g: G, game: &Game, attacker: Disc) -> Self {
        let mut repeated = Self::default();
        if !game.moves().iter().any(|step| step.is_pop()) {
            return repeated;
        }
        let mut seen = HashSet::new();
        for (board, mover) in game.positions().skip(1) {
            if !seen.insert((board, mover)) {
                let Self { attackers_turns, defenders_turns } = &mut repeated;
                let turns = if mover == attacker { attackers_turns } else { defenders_turns };
                turns.insert(Position::of(g, &board, mover).key(g).to_bits());
            }
        }
        repeated
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.attackers_turns.is_empty() && self.defenders_turns.is_empty()
    }

    fn has_attackers_turn(&self, key: impl Word) -> bool {
        self.attackers_turns.contains(&key.to_bits())
    }

    fn has_defenders_turn(&self, key: impl Word) -> bool {
        self.defenders_turns.contains(&key.to_bits())
    }
}

/// What decides the repeated positions: a game but for its last move.
#[derive(Debug)]
struct Past {
    moves: Vec<Move>,
    last_mover: Disc,
}

impl Past {
    fn of(game: &Game) -> Self {
        Self { moves: all_but_last(game).to_vec(), last_mover: game.turn().other() }
    }

    fn is_of(&self, game: &Game) -> bool {
        self.last_mover != game.turn() && self.moves == all_but_last(game)
    }
}

fn all_but_last(game: &Game) -> &[Move] {
    game.moves().split_last().map_or(&[], |(_, earlier)| earlier)
}

/// What is known of one player's attacks. It holds only for one set of repeated positions.
#[derive(Debug, Default)]
pub struct Attacks {
    table: Option<Table>,
    wide_table: Option<WideTable>,
    repeated: Repeated,
    /// The one that `repeated` was found in. Hundreds of questions in a row share it, and a long
    /// game takes longer to go through than most of them take to answer.
    past: Option<Past>,
}

impl Attacks {
    pub fn prove(
        &mut self,
        question: &Question,
        attacker: Disc,
        plies: u32,
    ) -> Result<Option<Proof>, SolveError> {
        let rules = question.game.rules();
        let is_same_past = self.past.as_ref().is_some_and(|past| past.is_of(question.game));
        if !is_same_past {
            self.past = Some(Past::of(question.game));
        }
        let Self { table, wide_table, repeated, .. } = self;
        let task = Task { question, attacker, plies, is_same_past };
        if rules.with_pop_out(false) == Rules::CLASSIC {
            task.prove(Classic, table, repeated)
        } else if rules.columns() * (rules.rows() + 1) <= Table::KEY_BITS {
            task.prove(AnySize::<u64, _, ANY_LENGTH>::new(&Layout::new(rules)), table, repeated)
        } else {
            task.prove(
                AnySize::<Pair, _, ANY_LENGTH>::new(&Layout::new(rules)),
                wide_table,
                repeated,
            )
        }
    }
}

struct Task<'a> {
    question: &'a Question<'a>,
    attacker: Disc,
    plies: u32,
    is_same_past: bool,
}

impl Task<'_> {
    fn prove<G: Geometry>(
        &self,
        geometry: G,
        table: &mut Option<G::Table>,
        repeated: &mut Repeated,
    ) -> Result<Option<Proof>, SolveError> {
        let &Question { game, options, cancel, progress, budget } = self.question;
        if !self.is_same_past {
            let now_repeated = Repeated::of(geometry, game, self.attacker);
            if now_repeated != *repeated {
                *repeated = now_repeated;
                *table = None;
            }
        }
        let table = match table {
            Some(table) => table,
            // The other half is for the other player's attacks.
            None => {
                table.insert(Memory::new(options.table_bytes / 2).map_err(SolveError::OutOfMemory)?)
            }
        };

        let position = Position::of(geometry, &game.board(), game.turn());
        let mut search = Search { geometry, table, repeated, cancel, nodes: 0, node_limit: budget };
        let proof = if game.turn() == self.attacker {
            match search.winning_step(&position, self.plies) {
                Ok(Some(step)) => Ok(Some(Proof { first_move: Some(step.to_move(geometry)) })),
                Ok(None) => Ok(None),
                Err(stopped) => Err(stopped),
            }
        } else {
            let is_lost = search.is_lost(&position, self.plies);
            is_lost.map(|is_lost| is_lost.then_some(Proof { first_move: None }))
        };
        progress.add(search.nodes);
        proof.map_err(|Stopped| self.question.why_stopped())
    }
}

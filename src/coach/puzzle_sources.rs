//! Where puzzles come from: new games, earlier puzzles and a player's own mistakes.

use connect4::rules::{Disc, Game, Move};
use fastrand::Rng;
use strum::VariantArray;

use super::threat::loses_at_once;
use super::{Engine, Puzzle, PuzzleFilter, Result, after, choose_move};
use crate::model::{Idea, Level, Record, Situation};

/// With fewer, guessing would do.
const MIN_OPEN_COLUMNS: usize = 5;
const MIN_DISCS: usize = 8;
/// A newcomer waits for the first puzzle, and early positions are the slowest to solve.
const MIN_DISCS_AT_LEVEL_ONE: usize = 15;
/// A crowded board is hard to read, so the most discs are these, and some more for each level.
const BASE_DISCS: usize = 14;
const DISCS_PER_LEVEL: usize = 6;
/// One move in this many is the easy level's, and the rest are the medium level's.
const EASY_MOVE_ODDS: u8 = 4;
/// One known position in this many is shown as its mirror image.
const MIRROR_ODDS: u8 = 3;
const MAX_GUESS_AT_LEVEL_FOUR: f64 = 0.34;
const MAX_GUESS_AT_LEVEL_FIVE: f64 = 0.2;

impl Puzzle {
    /// From a game between two fallible computers. The filter must be one that occurs.
    pub fn generate(filter: PuzzleFilter, seed: u64, engine: &mut Engine) -> Result<Self> {
        let mut rng = Rng::with_seed(seed);
        // The rare ideas get their turn as often as the common ones.
        let filter = PuzzleFilter { idea: rng.choice(possible_ideas(filter)), ..filter };
        let min_discs = if filter.level == Some(1) { MIN_DISCS_AT_LEVEL_ONE } else { MIN_DISCS };
        let max_discs = match filter.level {
            Some(level) => BASE_DISCS + DISCS_PER_LEVEL * usize::from(level),
            None => usize::MAX,
        };
        loop {
            let game = fallible_game(max_discs, &mut rng, engine)?;
            let mut lengths: Vec<_> = (min_discs..game.moves().len()).collect();
            rng.shuffle(&mut lengths);
            for length in lengths {
                let situation =
                    Situation { game: game.truncated(length), played: None, made_up: 0 };
                let mover = filter.mover.unwrap_or(situation.game.turn());
                if let Some(puzzle) = Self::of(&situation.with_mover(mover), filter, engine)?
                    && puzzle.is_fair()
                {
                    return Ok(puzzle);
                }
            }
        }
    }

    /// Whether it asks what its level says: a win in one has no slower answer, and the hard ones
    /// cannot be guessed.
    fn is_fair(&self) -> bool {
        let game = &self.situation.game;
        match self.level {
            1 => self.answers.iter().all(|&step| after(game, step).outcome().is_some()),
            4 => chance_of_guessing(game, &self.answers) <= MAX_GUESS_AT_LEVEL_FOUR,
            5 => chance_of_guessing(game, &self.answers) <= MAX_GUESS_AT_LEVEL_FIVE,
            _ => true,
        }
    }

    /// The same puzzle or its mirror image, by lot.
    pub fn recall(situation: &Situation, seed: u64, engine: &mut Engine) -> Result<Option<Self>> {
        let shown = if is_mirrored(seed) { situation.mirrored() } else { situation.clone() };
        Self::of(&shown, PuzzleFilter::default(), engine)
    }

    /// The puzzles in this player's mistakes, the latest first. Of several moves in a row that
    /// missed the same answer, the first stands for all.
    pub fn mine(
        record: &Record,
        player: Disc,
        seed: u64,
        engine: &mut Engine,
    ) -> Result<Vec<Self>> {
        let mut puzzles = Vec::new();
        let mut last_missed = Vec::new();
        for (ply, &step) in record.game.moves().iter().enumerate() {
            if ply < record.origin.known_from() || record.game.player_of(ply) != player {
                continue;
            }
            let situation = Situation {
                game: record.game.truncated(ply),
                played: Some(step),
                made_up: record.origin.made_up(),
            };
            let Some(puzzle) = Self::of(&situation, PuzzleFilter::default(), engine)? else {
                last_missed.clear();
                continue;
            };
            if puzzle.answers == last_missed {
                continue;
            }
            last_missed.clone_from(&puzzle.answers);
            if !is_mirrored(seed.wrapping_add(ply as u64)) {
                puzzles.push(puzzle);
            } else if let Some(image) =
                Self::of(&situation.mirrored(), PuzzleFilter::default(), engine)?
            {
                puzzles.push(image);
            }
        }
        puzzles.reverse();
        Ok(puzzles)
    }
}

/// For someone who prefers a safe move that makes a three, and otherwise takes any safe move.
fn chance_of_guessing(game: &Game, answers: &[Move]) -> f64 {
    let mover = game.turn();
    let makes_a_three = |&step: &Move| {
        !(after(game, step).board().threats(mover) - game.board().threats(mover)).is_empty()
    };
    let mut guesses: Vec<_> =
        game.legal_moves().filter(|&step| !loses_at_once(game, step)).collect();
    if guesses.iter().any(makes_a_three) {
        guesses.retain(makes_a_three);
    }
    let right = guesses.iter().filter(|step| answers.contains(step)).count();
    right as f64 / guesses.len() as f64
}

/// The ideas that occur at a level that the filter allows.
fn possible_ideas(filter: PuzzleFilter) -> Vec<Idea> {
    let mut ideas = Idea::VARIANTS.to_vec();
    ideas.retain(|&idea| idea.levels().any(|level| filter.allows(idea, level)));
    ideas
}

/// It stops one move after the last position that could be a puzzle.
fn fallible_game(max_discs: usize, rng: &mut Rng, engine: &mut Engine) -> Result<Game> {
    let seed = rng.u64(..);
    let mut game = Game::new(Disc::Red);
    while game.moves().len() <= max_discs && game.legal_moves().count() >= MIN_OPEN_COLUMNS {
        let level = if rng.u8(..EASY_MOVE_ODDS) == 0 { Level::Easy } else { Level::Medium };
        let Some(step) = choose_move(&game, level, seed, engine)? else { break };
        game = after(&game, step);
    }
    Ok(game)
}

fn is_mirrored(seed: u64) -> bool {
    Rng::with_seed(seed).u8(..MIRROR_ODDS) == 0
}

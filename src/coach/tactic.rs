//! Wins in which each move of the winner completes a line or threatens to, so each reply is forced.

use connect4::rules::{Disc, Game, Move, Outcome};

use super::threat::winning_moves;
use super::{after, ordered_moves};

/// The winner's moves in the longest run that is looked for.
const MAX_OWN_MOVES: usize = 8;
/// The move that sets a trap, and the one that wins.
pub const TRAP_MOVES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum TacticKind {
    Four,
    DoubleThreat,
    StackedThreat,
    Forcing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tactic {
    pub kind: TacticKind,
    /// Both players', from the winner's first to the one that wins, so never empty.
    pub moves: Vec<Move>,
}

impl Tactic {
    /// How many of its moves are the winner's.
    pub(super) fn own_moves(&self) -> usize {
        self.moves.len().div_ceil(2)
    }

    /// The mover's shortest tactic.
    pub fn find(game: &Game) -> Option<Self> {
        Self::within(game, MAX_OWN_MOVES)
    }

    /// The same, if it takes no more than this many of the mover's moves, which is at least one.
    pub(super) fn within(game: &Game, own_moves: usize) -> Option<Self> {
        let attacker = game.next_player()?;
        if let Some(win) = winning_moves(&game.board(), attacker).next() {
            return Some(Self { kind: TacticKind::Four, moves: vec![win] });
        }
        let mut moves = shortest_run(&mut game.clone(), own_moves - 1)?;
        moves.reverse();
        let wins_after = |first| winning_moves(&after(game, first).board(), attacker).count();
        let kind = match moves[..] {
            [first, _, _] if wins_after(first) > 1 => TacticKind::DoubleThreat,
            [_, block, win] if block == win && !win.is_pop() => TacticKind::StackedThreat,
            _ => TacticKind::Forcing,
        };
        Some(Self { kind, moves })
    }
}

/// A careless move, and the tactic that it allows.
#[derive(Clone, Debug, PartialEq)]
pub struct Blunder {
    pub careless: Move,
    pub tactic: Tactic,
}

impl Blunder {
    pub(super) fn behind(game: &Game, careless: Move) -> Option<Self> {
        Some(Self { careless, tactic: Tactic::find(&after(game, careless))? })
    }

    /// One of a kind that at least half of the moves fall into. `kind` says which are alike.
    pub(super) fn typical<K: PartialEq>(game: &Game, kind: fn(&Tactic) -> K) -> Option<Self> {
        let moves = ordered_moves(game);
        let all: Vec<_> = moves.iter().filter_map(|&step| Self::behind(game, step)).collect();
        let count_alike = |one: &&Self| {
            all.iter().filter(|other| kind(&other.tactic) == kind(&one.tactic)).count()
        };
        // Of equals this takes the last, the outermost, which is least in the way of the picture.
        let commonest = all.iter().max_by_key(count_alike)?;
        if 2 * count_alike(&commonest) < moves.len() { None } else { Some(commonest.clone()) }
    }
}

/// The shortest run of at most `max_threats` threats that wins, last move first. The mover has no
/// win in one. The game is left as it was.
fn shortest_run(game: &mut Game, mut max_threats: usize) -> Option<Vec<Move>> {
    let attacker = game.turn();
    let mut shortest = None;
    for step in ordered_moves(game) {
        if max_threats == 0 {
            break;
        }
        game.play(step).ok()?;
        let rest = against_best_defence(game, attacker, max_threats - 1);
        game.undo();
        if let Some(mut run) = rest {
            run.push(step);
            // From here on, only a shorter run is of interest.
            let threats = run.len() / 2;
            max_threats = threats - 1;
            shortest = Some(run);
        }
    }
    shortest
}

/// The rest of a run, last move first, if the attacker has just made a threat that leads to a win.
fn against_best_defence(game: &mut Game, attacker: Disc, max_threats: usize) -> Option<Vec<Move>> {
    if game.outcome().is_some() {
        return None;
    }
    let threatened = winning_moves(&game.board(), attacker).next()?;
    let mut only_defence = None;
    let mut hopeless_ending = None;
    for reply in game.legal_moves() {
        game.play(reply).ok()?;
        let outcome = game.outcome();
        let win = winning_moves(&game.board(), attacker).next();
        game.undo();
        match (outcome, win) {
            (Some(Outcome::Win(winner)), _) if winner == attacker => {}
            (Some(_), _) => return None,
            // With a choice of defences, the reply is not forced.
            (None, None) if only_defence.is_some() => return None,
            (None, None) => only_defence = Some(reply),
            (None, Some(win)) => {
                // Of the replies that fail, a block is the one that a person would try.
                if hopeless_ending.is_none() || reply == threatened {
                    hopeless_ending = Some(vec![win, reply]);
                }
            }
        }
    }
    let Some(defence) = only_defence else { return hopeless_ending };
    game.play(defence).ok()?;
    let rest = shortest_run(game, max_threats);
    game.undo();
    let mut run = rest?;
    run.push(defence);
    Some(run)
}

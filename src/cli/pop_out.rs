//! What `solve` answers in PopOut.

use connect4::rules::{Disc, Game, Move, Outcome};
use connect4::solver::{Cancel, SolveError, Solver};
use serde_json::{Value, json};

use super::output::{GameFields, joined};

/// For the player to move. The counts are both players' moves.
#[derive(Clone, Copy)]
enum Distance {
    Win(u32),
    Loss(u32),
    /// By the rules, at once. The search proves no draws.
    Draw,
    Open,
}

pub struct Answer {
    distance: Distance,
    best_move: Option<Move>,
    /// Every legal move, if that was asked for.
    each_move: Option<Vec<(Move, Distance)>>,
}

impl Answer {
    pub fn find(
        game: &Game,
        plies: u32,
        all: bool,
        solver: &mut Solver,
    ) -> Result<Self, SolveError> {
        let win = solver.quickest_win(game, plies, &Cancel::new())?;
        let distance = match win {
            Some(win) => Distance::of_win(win.winner, game.turn(), win.plies),
            None if game.outcome().is_some() => Distance::Draw,
            None => Distance::Open,
        };
        let mut each_move = Vec::new();
        if all {
            for step in game.legal_moves() {
                each_move.push((step, Distance::after(game, step, plies, solver)?));
            }
        }
        let best_move = win.map(|win| win.best_move);
        Ok(Self { distance, best_move, each_move: all.then_some(each_move) })
    }

    pub fn json_line(&self, game: GameFields) -> String {
        let mut line = joined(game, self.distance.fields());
        line["best_move"] = json!(self.best_move.map(|step| step.to_string()));
        if let Some(all) = &self.each_move {
            let fields = |(step, it): &(Move, Distance)| {
                joined(json!({ "move": step.to_string() }), it.fields())
            };
            line["each_move"] = all.iter().map(fields).collect();
        }
        line.to_string()
    }

    pub fn text(&self, is_weak: bool) -> String {
        let Some(all) = &self.each_move else { return self.distance.text(is_weak) };
        let texts = all.iter().map(|(step, distance)| format!("{step}:{}", distance.text(is_weak)));
        texts.collect::<Vec<_>>().join(" ")
    }
}

impl Distance {
    fn of_win(winner: Disc, mover: Disc, plies: u32) -> Self {
        if winner == mover { Self::Win(plies) } else { Self::Loss(plies) }
    }

    /// The move itself is one of the plies.
    fn after(game: &Game, step: Move, plies: u32, solver: &mut Solver) -> Result<Self, SolveError> {
        let next = crate::coach::after(game, step);
        Ok(match (next.outcome(), solver.quickest_win(&next, plies - 1, &Cancel::new())?) {
            (Some(Outcome::Win(winner)), _) => Self::of_win(winner, game.turn(), 1),
            (Some(Outcome::Draw), _) => Self::Draw,
            (None, Some(win)) => Self::of_win(win.winner, game.turn(), win.plies + 1),
            (None, None) => Self::Open,
        })
    }

    fn fields(self) -> Value {
        let (verdict, plies) = match self {
            Self::Win(plies) => ("win", Some(plies)),
            Self::Loss(plies) => ("loss", Some(plies)),
            Self::Draw => ("draw", None),
            Self::Open => ("open", None),
        };
        json!({ "verdict": verdict, "plies": plies })
    }

    fn text(self, is_weak: bool) -> String {
        match self {
            Self::Win(_) if is_weak => "1".into(),
            Self::Loss(_) if is_weak => "-1".into(),
            Self::Win(plies) => format!("+{plies}"),
            Self::Loss(plies) => format!("-{plies}"),
            Self::Draw => "0".into(),
            Self::Open => "?".into(),
        }
    }
}

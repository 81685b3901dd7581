//! Why a defence holds, shown on the board after it.

use connect4::rules::{Game, Move};

use super::threat::{can_win, landing, winning_drops, winning_moves};
use super::{
    AnnotatedFigure, Blunder, ChoiceFact, Claim, Figure, ReasonFact, Sign, TacticKind, after,
};

/// `step` must not lose, and `blunder` is what a careless move would have allowed.
pub fn tell(game: &Game, step: Move, blunder: &Blunder) -> AnnotatedFigure {
    let mover = game.turn();
    let other = mover.other();
    let next = after(game, step);
    let board = next.board();
    let mut figure = Figure::plain(&next);

    if let Some(square) = landing(&game.board(), step)
        && winning_drops(&game.board(), other).contains(square)
    {
        figure.mark_winning_square(square, other);
        figure.mark(square, mover, Sign::Good);
        return AnnotatedFigure {
            figure,
            claims: vec![Claim::choice(game, step, ChoiceFact::Blocks)],
        };
    }
    let kind = blunder.tactic.kind;
    let mut claims = vec![Claim::choice(game, step, ChoiceFact::Stops(kind))];
    let attempt = blunder.tactic.moves[0];
    if kind != TacticKind::Four
        && !can_win(&board, mover)
        && let Ok(tried) = next.after(attempt)
        && let Some(block) = winning_moves(&tried.board(), other).next()
    {
        figure = Figure::imagining(&next, &[attempt, block]);
        claims.push(Claim::reason(&next, 0, ReasonFact::IsParried { attempt, block }));
    }
    figure.mark_last_move(&next, Sign::Good);
    AnnotatedFigure { figure, claims }
}

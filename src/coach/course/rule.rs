//! What each lesson tells its learner to play. None of this asks the solver.

use connect4::rules::{Board, Game, Move, Square, Squares};

use crate::coach::puzzle::wins_by_answering_on_top;
use crate::coach::threat::{can_drop_to_win, loses_at_once, winning_drops, winning_moves};
use crate::coach::{Rows, Tactic, Trap, after};
use crate::model::Lesson;

/// The winner's moves in a run of threats that a learner can see through.
const RUN_MOVES: usize = 3;
/// With more safe columns, guessing would do.
const MAX_SAFE_COLUMNS: usize = 3;
/// With less, nobody could tell the most central square by eye.
const MIN_LEAD_IN_FOURS: usize = 2;

/// From the left. It is empty where the lesson has nothing to say, or something else comes first.
pub fn moves(lesson: Lesson, game: &Game) -> Vec<Move> {
    let board = game.board();
    let mover = game.turn();
    let is_urgent = can_drop_to_win(&board, mover) || can_drop_to_win(&board, mover.other());
    if is_urgent != (lesson == Lesson::WinOrBlock) {
        return Vec::new();
    }
    let makes = |is_wanted: fn(&Trap) -> bool| {
        safe_moves(game, |step| is_wanted(&Trap::on(&after(game, step).board(), mover)))
    };
    let moves = match lesson {
        Lesson::WinOrBlock if can_drop_to_win(&board, mover) => {
            winning_moves(&board, mover).collect()
        }
        Lesson::WinOrBlock => safe_moves(game, |_| true),
        Lesson::UnderAThreat => keeping_clear(game),
        Lesson::OpenTwo => stopping_open_ends(game),
        Lesson::Centre => Vec::from_iter(most_central(game)),
        Lesson::DoubleThreat => makes(|trap| matches!(trap, Trap::Double(_) | Trap::OpenEnds)),
        Lesson::StackedThreat => makes(|trap| matches!(trap, Trap::Stacked(_))),
        Lesson::Forcing => starting_a_run(game),
        // An even number of free squares is left just where the threat is on one's own rows.
        Lesson::RunningOut | Lesson::OddAndEven => on_own_rows(game),
        Lesson::OnTop => Vec::from_iter(on_top(game)),
        Lesson::Undercut => undercutting(game),
    };
    let is_about_threats = matches!(
        lesson,
        Lesson::WinOrBlock | Lesson::DoubleThreat | Lesson::StackedThreat | Lesson::Forcing
    );
    // A win by threats would be the plainer reason.
    if !moves.is_empty() && !is_about_threats && Tactic::find(game).is_some() {
        return Vec::new();
    }
    moves
}

fn safe_moves(game: &Game, is_wanted: impl Fn(Move) -> bool) -> Vec<Move> {
    game.legal_moves().filter(|&step| is_wanted(step) && !loses_at_once(game, step)).collect()
}

fn keeping_clear(game: &Game) -> Vec<Move> {
    let safe = safe_moves(game, |_| true);
    let open = game.legal_moves().count();
    if safe.len() <= MAX_SAFE_COLUMNS && open > safe.len() && open > 2 { safe } else { Vec::new() }
}

/// Only where the other's two discs lie in a row, and every other move allows the open three.
fn stopping_open_ends(game: &Game) -> Vec<Move> {
    let other = game.turn().other();
    let opens_both_ends = |board: &Board| {
        let mut replies = board.moves(other).filter_map(|step| board.after(other, step).ok());
        replies.any(|next| {
            let ends = winning_drops(&next, other);
            let is_across = ends.first().is_some_and(|end| ends == ends.at_height(end.height()));
            is_across && Trap::on(&next, other) == Trap::OpenEnds
        })
    };
    if !opens_both_ends(&game.board()) {
        return Vec::new();
    }
    safe_moves(game, |step| !opens_both_ends(&after(game, step).board()))
}

/// How many lines of four on the empty board hold this square.
pub fn fours_through(square: Square, board: &Board) -> usize {
    let rules = board.rules();
    rules.squares().lines(rules.connect()).filter(|line| line.contains(square)).count()
}

/// The move whose square is in more fours than any other, where no move allows a tactic.
fn most_central(game: &Game) -> Option<Move> {
    let board = game.board();
    let mut squares: Vec<_> = board.playable().iter().collect();
    squares.sort_by_key(|&square| fours_through(square, &board));
    let [.., second, best] = squares[..] else { return None };
    let is_clear = fours_through(best, &board) >= fours_through(second, &board) + MIN_LEAD_IN_FOURS;
    let is_calm = || game.legal_moves().all(|step| Tactic::find(&after(game, step)).is_none());
    if is_clear && is_calm() { Some(Move::drop(best.column())) } else { None }
}

fn starting_a_run(game: &Game) -> Vec<Move> {
    let shortest = Tactic::within(game, RUN_MOVES).map(|tactic| tactic.own_moves());
    if shortest != Some(RUN_MOVES) {
        return Vec::new();
    }
    safe_moves(game, |step| {
        let next = after(game, step);
        let block = winning_moves(&next.board(), game.turn()).next();
        block.is_some_and(|block| Tactic::within(&after(&next, block), RUN_MOVES - 1).is_some())
    })
}

/// The threats that this move gives the mover, which cannot be played at once.
pub fn new_threats(game: &Game, step: Move) -> Squares {
    let board = after(game, step).board();
    board.threats(game.turn()) - game.board().threats(game.turn()) - board.playable()
}

/// Those of the squares that lie on the mover's own rows.
pub fn on_rows_of_mover(squares: Squares, game: &Game) -> Squares {
    let own = Rows::favouring(game.turn(), game);
    squares.iter().filter(|&square| Some(Rows::of(square)) == own).collect()
}

/// Only where nobody has a threat yet, no move makes two, and another would make one on the wrong rows.
fn on_own_rows(game: &Game) -> Vec<Move> {
    let board = game.board();
    if !(board.threats(game.turn()) | board.threats(game.turn().other())).is_empty() {
        return Vec::new();
    }
    let threatening = safe_moves(game, |step| !new_threats(game, step).is_empty());
    if threatening.iter().any(|&step| new_threats(game, step).len() > 1) {
        return Vec::new();
    }
    let is_right = |&step: &Move| !on_rows_of_mover(new_threats(game, step), game).is_empty();
    let (right, wrong): (Vec<_>, Vec<_>) = threatening.into_iter().partition(is_right);
    if wrong.is_empty() { Vec::new() } else { right }
}

/// The only column with an odd number of empty squares.
fn on_top(game: &Game) -> Option<Move> {
    let is_odd = |step: &Move| game.board().empty().in_column(step.column()).len() % 2 == 1;
    let [step] = game.legal_moves().filter(is_odd).collect::<Vec<_>>()[..] else { return None };
    if wins_by_answering_on_top(&after(game, step)) { Some(step) } else { None }
}

/// Not where one square is a threat of both, which the course does not teach, and not where the
/// learner has an undercut already.
fn undercutting(game: &Game) -> Vec<Move> {
    let own = game.board().threats(game.turn());
    let theirs = game.board().threats(game.turn().other());
    if !(own & (theirs | theirs.below())).is_empty() {
        return Vec::new();
    }
    let moves = safe_moves(game, |step| !undercuts(game, step).is_empty());
    let is_shared = |&step: &Move| !(undercuts(game, step) & theirs).is_empty();
    if moves.iter().any(is_shared) { Vec::new() } else { moves }
}

/// The move's new threats that lie right under one of the other's.
pub fn undercuts(game: &Game, step: Move) -> Squares {
    new_threats(game, step) & game.board().threats(game.turn().other()).below()
}

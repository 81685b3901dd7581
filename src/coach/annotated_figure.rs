//! A proved reason, as a picture and claims: its idea for everyone, and its proof for those who ask.

use connect4::rules::{Disc, Game, Move};

use super::claim::ReasonFact::{self, *};
use super::threat::{can_win, loses_at_once, threats_one_up};
use super::{
    AnnotatedFigure, Claim, Explanation, Figure, Plan, Prospect, Reason, Sign, Tactic, Trap,
    after_all,
};

/// More imagined discs than this bury the board.
const MAX_SHOWN_LINE: usize = 13;

/// How a plan is told. A tactic is its own proof.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Depth {
    Idea,
    Proof,
}

impl Explanation {
    /// The reason, unless it is too far off to be shown.
    pub fn shown_reason(&self) -> Option<&Reason> {
        if self.line.len() <= MAX_SHOWN_LINE { self.reason.as_ref() } else { None }
    }

    pub fn shown_plan(&self) -> Option<&Plan> {
        match self.shown_reason()? {
            Reason::Plan(plan, _) => Some(plan),
            Reason::Tactic(_) => None,
        }
    }

    /// `game` is the position that it explains. There is at least one claim.
    pub fn tell(&self, game: &Game, depth: Depth) -> AnnotatedFigure {
        match self.shown_reason() {
            None => self.bare_verdict(game),
            Some(Reason::Tactic(tactic)) => self.tell_tactic(game, tactic),
            Some(Reason::Plan(plan, prospect)) => {
                let mut figure = Figure::imagining(game, &self.line);
                let end = after_all(game, &self.line);
                let facts = match depth {
                    Depth::Idea => idea_of_plan(&end, plan, prospect, &mut figure),
                    Depth::Proof => {
                        figure.mark_exceptions(plan);
                        vec![Rules(plan.clone())]
                    }
                };
                let mut claims = Vec::new();
                for fact in facts {
                    let imagined_discs = if claims.is_empty() { self.line.len() } else { 0 };
                    claims.push(Claim::reason(&end, imagined_discs, fact));
                }
                AnnotatedFigure { figure, claims }
            }
        }
    }

    fn bare_verdict(&self, game: &Game) -> AnnotatedFigure {
        let fact = match (self.evaluation, self.winner) {
            _ if game.outcome().is_some() => IsOver,
            (_, Some(winner)) => Wins(winner),
            (Some(evaluation), None) => Stands(evaluation),
            (None, None) => IsOver,
        };
        AnnotatedFigure { figure: Figure::plain(game), claims: vec![Claim::reason(game, 0, fact)] }
    }

    fn tell_tactic(&self, game: &Game, tactic: &Tactic) -> AnnotatedFigure {
        let end = after_all(game, &self.line);
        let winner = end.turn();
        let Some((&last, earlier)) = self.line.split_last() else {
            return tactic.tell(game, &[]);
        };
        let before_last = end.truncated(end.moves().len() - 1);
        let was_hopeless = before_last.legal_moves().all(|step| loses_at_once(&before_last, step));
        if !was_hopeless {
            return tactic.tell(game, &self.line);
        }
        // Whatever the loser plays, the four comes next. What they face says more than their move.
        let mut figure = Figure::imagining(game, earlier);
        let fact = if can_win(&before_last.board(), winner) {
            figure.mark_wins(winner);
            IsTrapped(Trap::on(&before_last.board(), winner))
        } else {
            mark_closed_columns(&mut figure, &before_last, winner, last);
            MustGiveWay
        };
        AnnotatedFigure { figure, claims: vec![Claim::reason(&before_last, earlier.len(), fact)] }
    }
}

impl Tactic {
    /// It is the tactic of whoever is to move after `line`.
    pub(super) fn tell(&self, game: &Game, line: &[Move]) -> AnnotatedFigure {
        let start = after_all(game, line);
        // The block and the four are shown as winning squares, not as discs.
        let set_up = &self.moves[..self.moves.len().saturating_sub(2)];
        let mut figure = Figure::imagining(game, &[line, set_up].concat());
        figure.mark_wins(start.turn());
        let trap = Trap::on(&figure.whole().board, start.turn());
        let fact = match *set_up {
            [] => MakesFour(self.moves[0]),
            [step] => SetsTrap(step, trap),
            _ => Forces(set_up.to_vec(), trap),
        };
        AnnotatedFigure { figure, claims: vec![Claim::reason(&start, line.len(), fact)] }
    }
}

/// Crosses out each square that lies under a winning one. In PopOut there may be none.
fn mark_closed_columns(figure: &mut Figure, game: &Game, winner: Disc, tried: Move) {
    let board = game.board();
    let opened = threats_one_up(&board, winner);
    for square in opened.iter() {
        figure.mark_waiting_square(square, winner);
    }
    if opened.is_empty()
        && let Some(square) = super::threat::landing(&board, tried)
    {
        figure.mark(square, winner.other(), Sign::Avoid);
    }
}

/// The plainest thing that the plan is proved to bring about.
fn idea_of_plan(
    end: &Game,
    plan: &Plan,
    prospect: &Prospect,
    figure: &mut Figure,
) -> Vec<ReasonFact> {
    let board = end.board();
    let waiting = prospect.last_resorts & board.threats(plan.owner);
    let needed = prospect.line & board.empty();
    if let Some(square) = waiting.first() {
        figure.mark_waiting_square(square, plan.owner);
        return vec![Waits(square), RunsOut(plan.clone(), square)];
    }
    if !needed.is_empty() && (needed - prospect.kept).is_empty() {
        figure.light(prospect.line);
        for square in needed.iter() {
            figure.mark(square, plan.owner, Sign::InLine { is_filled: false });
        }
        return vec![Keeps(plan.clone(), needed)];
    }
    let kept_threats = (board.threats(plan.owner) & prospect.kept) - board.playable();
    if let Some(square) = kept_threats.first()
        && plan.wins
    {
        figure.mark_waiting_square(square, plan.owner);
        return vec![Waits(square), Answers(plan.clone())];
    }
    vec![Answers(plan.clone())]
}

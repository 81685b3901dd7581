//! A proved reason, as a picture and claims.

use connect4::rules::{Game, Move};

use super::claim::ReasonFact::{self, *};
use super::threat::{can_win, loses_at_once, threats_one_up};
use super::{
    AnnotatedFigure, Claim, Explanation, Figure, Plan, Prospect, Reason, Sign, Tactic, Trap,
    after_all,
};

/// More imagined discs than this bury the board.
const MAX_SHOWN_LINE: usize = 13;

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
    pub fn tell(&self, game: &Game) -> AnnotatedFigure {
        match self.shown_reason() {
            None => self.bare_verdict(game),
            Some(Reason::Tactic(tactic)) => self.tell_tactic(game, tactic),
            Some(Reason::Plan(plan, prospect)) => {
                let mut figure = Figure::imagining(game, &self.line);
                let end = after_all(game, &self.line);
                let mut claims = Vec::new();
                for fact in idea_of_plan(&end, plan, prospect, &mut figure) {
                    let imagined_discs = if claims.is_empty() { self.line.len() } else { 0 };
                    claims.push(Claim::reason(&end, imagined_discs, fact));
                }
                AnnotatedFigure { figure, claims }
            }
        }
    }

    /// The same, and for those who ask, a plan's exact rules.
    pub fn tell_with(&self, game: &Game, wants_proof: bool) -> AnnotatedFigure {
        let mut annotated = self.tell(game);
        if wants_proof && let Some(plan) = self.shown_plan() {
            annotated.claims.push(Claim::reason(
                &after_all(game, &self.line),
                0,
                Rules(plan.clone()),
            ));
        }
        annotated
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
        if let Some((_, earlier)) = self.line.split_last() {
            let last_turn = after_all(game, earlier);
            // Whatever the loser plays, the four comes next. What they face says more than their move.
            if last_turn.legal_moves().all(|step| loses_at_once(&last_turn, step)) {
                return no_way_out(game, earlier);
            }
        }
        tactic.tell(game, &self.line)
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
        let trap = Trap::on(&figure.end.board, start.turn());
        let fact = match *set_up {
            [] => MakesFour(self.moves[0]),
            [step] => SetsTrap(step, trap),
            _ => Forces(set_up.to_vec(), trap),
        };
        let discs = if set_up.len() == 1 && !line.is_empty() { line.len() + 1 } else { line.len() };
        AnnotatedFigure { figure, claims: vec![Claim::reason(&start, discs, fact)] }
    }
}

/// After the line, every move loses at once.
pub(super) fn no_way_out(game: &Game, line: &[Move]) -> AnnotatedFigure {
    let end = after_all(game, line);
    let winner = end.turn().other();
    let mut figure = Figure::imagining(game, line);
    let fact = if can_win(&end.board(), winner) {
        figure.mark_wins(winner);
        IsTrapped(Trap::on(&end.board(), winner))
    } else {
        for square in threats_one_up(&end.board(), winner).iter() {
            figure.mark_waiting_square(square, winner);
        }
        MustGiveWay
    };
    AnnotatedFigure { figure, claims: vec![Claim::reason(&end, line.len(), fact)] }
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
        figure.stroke(prospect.line, plan.owner);
        for square in needed.iter() {
            figure.mark(square, plan.owner, Sign::Claimed);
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

//! The last chance: the latest turn at which a game could have gone much better.

use connect4::rules::{Game, Move, Outcome};

use super::claim::ChoiceFact;
use super::{
    AnnotatedFigure, Claim, Evaluation, FORESEEABLE, Figure, Judged, Review, Scores, Tactic, Trap,
    after,
};
use crate::model::{Ending, Record};

/// A tactic of up to this many of the winner's moves is shown as what the move allowed.
const SHOWN_TACTIC: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct LastChance {
    pub before: Game,
    pub played: Move,
    /// From left to right, and never empty.
    pub better: Vec<Move>,
    /// Otherwise the search saw no loss after some of them, but did not look far enough to be sure.
    pub is_proved: bool,
    /// What the move allowed or missed, and what the better ones would have done.
    pub answer: AnnotatedFigure,
}

/// How far the search for the last chance has come.
#[derive(Clone, Debug, PartialEq)]
pub enum ChanceSearch {
    /// It goes on once the scores of this position are known.
    Needs(Game),
    Found(Box<LastChance>),
    NoChance,
    /// The loser gave up, or ran out of time, with no loss in sight.
    NothingWasLost,
}

impl ChanceSearch {
    /// It looks at the loser's turns from the last one back. In a draw it looks at both players',
    /// for a win that was in sight.
    pub fn of(record: &Record, mut scores_of: impl FnMut(&Game) -> Option<Scores>) -> Self {
        let Some(ending) = record.ending else { return Self::NoChance };
        let mut position = record.game.clone();
        let mut is_last_move = true;
        while position.moves().len() > Review::unjudged_in(record)
            && let Some(played) = position.undo()
        {
            // Someone who gives up may have stood well, and then had lost nothing before that.
            let shows_standing = is_last_move && matches!(ending, Ending::Forfeit { .. });
            let is_winners = ending.winner() == Some(position.turn());
            is_last_move = false;
            if is_winners && !shows_standing {
                continue;
            }
            let Some(scores) = scores_of(&position) else { return Self::Needs(position) };
            let Some(judged) = Judged::new(&position, played, &scores) else { continue };
            let ahead = judged.evaluation.winner(judged.player).map(|(winner, _)| winner);
            if shows_standing && ahead != ending.winner() {
                return Self::NothingWasLost;
            }
            let better = match (ending, judged.evaluation) {
                (Ending::Board(Outcome::Draw), _) => missed_wins(&judged, &scores),
                (_, Evaluation::Loss(_)) => {
                    scores.moves_where(|other| other.is_much_better_than(judged.evaluation))
                }
                _ => Vec::new(),
            };
            if !better.is_empty() {
                return Self::Found(Box::new(LastChance::new(position, &judged, better, &scores)));
            }
        }
        Self::NoChance
    }

    pub fn found(&self) -> Option<&LastChance> {
        if let Self::Found(chance) = self { Some(chance) } else { None }
    }
}

fn missed_wins(judged: &Judged, scores: &Scores) -> Vec<Move> {
    if judged.foreseeable_win().is_none() || judged.evaluation.is_win() {
        return Vec::new();
    }
    scores.moves_where(Evaluation::is_win)
}

impl LastChance {
    fn new(before: Game, judged: &Judged, mut better: Vec<Move>, scores: &Scores) -> Self {
        better.sort_unstable();
        let mut evaluations = better.iter().filter_map(|&step| scores.get(step));
        let is_proved =
            evaluations.all(|it| it.is_win() || it.is_surely_much_better_than(judged.evaluation));
        let answer = if judged.evaluation.is_loss() && judged.best != Evaluation::Win(1) {
            let mut answer = what_it_allowed(&before, judged);
            answer.claims.push(judged.remedy(&before, better.clone(), is_proved));
            answer
        } else {
            what_it_missed(&before, judged, &better)
        };
        Self { played: judged.step, before, better, is_proved, answer }
    }

    /// Counted from 1.
    pub fn ply(&self) -> usize {
        self.before.moves().len() + 1
    }
}

fn what_it_allowed(before: &Game, judged: &Judged) -> AnnotatedFigure {
    let next = after(before, judged.step);
    let tactic = Tactic::within(&next, SHOWN_TACTIC);
    let mut figure = match &tactic {
        Some(tactic) => tactic.tell(&next, &[]).figure,
        None => Figure::plain(&next),
    };
    figure.blame(&next);
    let fact = match tactic.as_ref().map(|tactic| &tactic.moves[..]) {
        Some(&[win]) => ChoiceFact::LetWin(win),
        Some([_, _, _]) => ChoiceFact::LetTrap(Trap::on(&figure.whole().board, next.turn())),
        Some(_) => ChoiceFact::LetForce,
        None => ChoiceFact::Erred { missed: None, gave: judged.allowed_win() },
    };
    AnnotatedFigure { figure, claims: vec![Claim::choice(before, judged.step, fact)] }
}

/// The mover had a win within [`FORESEEABLE`] moves.
fn what_it_missed(before: &Game, judged: &Judged, better: &[Move]) -> AnnotatedFigure {
    let figure = match Tactic::within(before, FORESEEABLE.into()) {
        Some(tactic) if judged.best_moves.contains(&tactic.moves[0]) => {
            tactic.tell(before, &[]).figure
        }
        _ => Figure::plain(before),
    };
    let mut quickest = judged.best_moves.clone();
    quickest.sort_unstable();
    let mut facts = vec![ChoiceFact::OthersWin(quickest.clone(), judged.foreseeable_win())];
    let others: Vec<_> = better.iter().copied().filter(|step| !quickest.contains(step)).collect();
    if !others.is_empty() {
        facts.push(if judged.evaluation.is_loss() {
            ChoiceFact::OthersLast(others)
        } else {
            ChoiceFact::OthersWin(others, None)
        });
    }
    let claims = facts.into_iter().map(|fact| Claim::choice(before, judged.step, fact)).collect();
    AnnotatedFigure { figure, claims }
}

//! The steps of a story, each as a picture and its claims.

use connect4::rules::{Game, Move};

use super::{Cause, Finish, Moment, Rows, Story, boards_of};
use crate::coach::annotated_figure::no_way_out;
use crate::coach::{
    AnnotatedFigure, ChoiceFact, Claim, EndingFact, Figure, LineFate, Sign, Stroke, TacticKind,
};

/// More numbered discs than this are not counted at a glance.
const MAX_COUNTED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StoryStep {
    Ending,
    /// The moment, for the reader to find a better move.
    Question,
    /// The game runs on from the moment to its end.
    Played,
    /// It winds back, and the better disc falls.
    Better,
    /// With no moment: when the square that stood longest was made.
    Made,
    /// The last moves, up to where nothing could stop it.
    Count,
    /// The picture before stays.
    NextTime,
}

impl Story {
    /// Until it is complete, the second step is only waited for.
    pub fn steps(&self) -> Vec<StoryStep> {
        use StoryStep::*;
        let had_no_way_out = matches!(
            self.finale.finish,
            Finish::DoubleThreat | Finish::StackedThreat | Finish::Zugzwang
        );
        let is_counted = had_no_way_out || self.too_late.is_some();
        let mut steps = vec![Ending];
        match &self.moment {
            None if !self.is_complete => steps.push(Question),
            Some(moment) if moment.can_be_asked() => steps.extend([Question, Played, Better]),
            // A line that could not be seen coming does not explain the end by itself.
            Some(moment) if !moment.is_plain() && is_counted => {
                steps.extend([Count, Played, Better])
            }
            Some(_) => steps.extend([Played, Better]),
            None => {
                if self
                    .made_at()
                    .is_some_and(|ply| ply + 2 < self.game.moves().len() || !is_counted)
                {
                    steps.push(Made);
                }
                if is_counted {
                    steps.push(Count);
                }
            }
        }
        steps.push(NextTime);
        steps
    }

    /// The move that made the square which stood longest.
    pub fn made_at(&self) -> Option<usize> {
        self.finale.standing?.made_at
    }

    /// `chosen` is the reader's own better move, if they have found one.
    pub fn tell(&self, step: StoryStep, chosen: Option<Move>) -> AnnotatedFigure {
        match (step, &self.moment) {
            (StoryStep::NextTime, _) => {
                let steps = self.steps();
                let mut last = self.tell(steps[steps.len() - 2], chosen);
                last.figure.earlier.clear();
                last
            }
            (StoryStep::Question, Some(moment)) => AnnotatedFigure::silent(&moment.before),
            (StoryStep::Played, Some(moment)) => moment.as_played(&self.game, moment.shown(chosen)),
            (StoryStep::Better, Some(moment)) => {
                let mut better = moment.with_better(moment.shown(chosen));
                better.figure.rewind(&boards_of(&self.game)[moment.ply()..]);
                better
            }
            (StoryStep::Made, _) => self.when_made().unwrap_or(self.finale.annotated.clone()),
            (StoryStep::Count, _) => self.count(),
            (StoryStep::Ending, _) | (_, None) => self.finale.annotated.clone(),
        }
    }

    fn when_made(&self) -> Option<AnnotatedFigure> {
        let standing = self.finale.standing?;
        let ply = standing.made_at?;
        let at = self.game.truncated(ply);
        let mut figure = Figure::plain(&self.game.truncated(ply - 1));
        figure.play(at.turn().other(), &at.moves()[ply - 1..]);
        figure.mark_waiting_square(standing.square, standing.owner);
        let mut claims =
            vec![Claim::ending(&at, EndingFact::Threatened(standing.owner, standing.square))];
        if !at.board().playable().contains(standing.square) {
            claims
                .push(Claim::ending(&at, EndingFact::OutOfReach(standing.owner, standing.square)));
        }
        if self.finale.finish == Finish::Zugzwang
            && Rows::favouring(standing.owner, &at) == Some(Rows::of(standing.square))
        {
            claims.push(Claim::ending(&at, EndingFact::OnOwnRow(standing.owner, standing.square)));
        }
        Some(AnnotatedFigure { figure, claims })
    }

    fn count(&self) -> AnnotatedFigure {
        let last_turn = self.last_turn();
        if let Some(why) = &self.too_late {
            let mut annotated = why.tell(&last_turn);
            annotated.claims.insert(0, Claim::ending(&last_turn, EndingFact::TooLate));
            return annotated;
        }
        let end = last_turn.moves().len();
        let earliest = end.saturating_sub(MAX_COUNTED).max(self.made_up).min(end);
        let start = self.made_at().unwrap_or(0).min(end.saturating_sub(1)).max(earliest);
        no_way_out(&self.game.truncated(start), &last_turn.moves()[start..])
    }
}

impl Moment {
    fn shown(&self, chosen: Option<Move>) -> Move {
        chosen
            .filter(|step| self.better.contains(step) && self.missed.is_none())
            .unwrap_or(self.plainest())
    }

    fn as_played(&self, game: &Game, better: Move) -> AnnotatedFigure {
        let loser = self.before.turn();
        let winner = loser.other();
        let mut figure = Figure::plain(&self.before);
        figure.play(loser, &[self.played]);
        figure.mark_landed(loser, Sign::Bad);
        figure.play(winner, &game.moves()[self.ply()..]);
        figure.end.strokes = Stroke::of_lines(&game.board(), winner);
        let mut claims = vec![Claim::ending(&self.before, EndingFact::Played(self.played))];
        if let Some((square, line)) = self.key_square(better) {
            if self.cause == Cause::Lifted {
                claims.push(Claim::ending(&self.before, EndingFact::Lifted(square)));
            }
            let fate = match game.outcome() {
                None => LineFate::Open,
                Some(_) if game.board().lines(winner).any(|won| won == line) => LineFate::Won,
                Some(_) => LineFate::Blocked,
            };
            claims.push(Claim::ending(game, EndingFact::RanThrough { winner, square, fate }));
            figure.stroke(line, winner);
            figure.mark(square, winner, Sign::Key);
        } else {
            claims.push(Claim::ending(game, EndingFact::Outcome(game.outcome())));
        }
        AnnotatedFigure { figure, claims }
    }

    fn with_better(&self, step: Move) -> AnnotatedFigure {
        let mover = self.before.turn();
        let claim = |fact| Claim::choice(&self.before, step, fact);

        let mut figure = Figure::plain(&self.before);
        let key = self.key_square(step);
        if let Some((_, line)) = key {
            figure.stroke(line, mover.other());
        }
        figure.play(mover, &[step]);
        figure.mark_landed(mover, Sign::Good);
        let mut claims = match (&self.missed, key) {
            (Some(why), _) => {
                let mut annotated = why.tell(&self.before);
                if annotated.figure.line.len() > 1 {
                    figure = annotated.figure;
                } else if self.before.after(step).is_ok_and(|it| it.outcome().is_some()) {
                    figure.end.strokes = Stroke::of_lines(&figure.end.board, mover);
                    annotated.claims.clear();
                } else {
                    figure.mark_wins(mover);
                }
                [vec![claim(ChoiceFact::Wins(why.moves_to_win()))], annotated.claims].concat()
            }
            (None, Some((square, _))) if self.cause == Cause::Lifted => {
                figure.mark(square, mover.other(), Sign::Key);
                vec![claim(ChoiceFact::KeepsAway(square))]
            }
            (None, Some((_, line))) => {
                vec![claim(ChoiceFact::Breaks(line))]
            }
            (None, None) => vec![claim(ChoiceFact::Stops(TacticKind::Four))],
        };
        if self.missed.is_none() {
            claims.push(claim(ChoiceFact::Gains(self.gain)));
        }
        AnnotatedFigure { figure, claims }
    }
}

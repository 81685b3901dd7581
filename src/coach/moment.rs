use connect4::solver::{Score, Verdict};

use super::{Judged, Names};

/// A move that a player can learn from.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub judged: Judged,
    pub kind: Kind,
    /// The game was lost for good after it.
    pub is_decisive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// From a win to a draw.
    MissedWin,
    /// From a draw to a loss.
    AllowedWin,
    /// From a win to a loss.
    Reversal,
    /// Passed over a plain win, but still wins.
    DelayedWin,
    /// Already lost in theory, but walked into a plain loss.
    HastenedLoss,
}

/// A win this near is plain to see.
const PLAIN: usize = 2;
/// Nobody sees further than this many of their own moves.
pub const FORESEEABLE: usize = 7;

fn moves(score: Score) -> usize {
    score.moves_to_win().unwrap_or(0)
}

impl Moment {
    pub fn new(judged: &Judged, is_decisive: bool) -> Option<Self> {
        let (best, played) = (moves(judged.best), moves(judged.score));
        let kind = match (judged.best.verdict(), judged.score.verdict()) {
            (Verdict::Win, Verdict::Draw) => Kind::MissedWin,
            (Verdict::Draw, Verdict::Loss) => Kind::AllowedWin,
            (Verdict::Win, Verdict::Loss) => Kind::Reversal,
            (Verdict::Win, Verdict::Win) if best <= PLAIN && played >= 2 * best => Kind::DelayedWin,
            (Verdict::Loss, Verdict::Loss) if played <= PLAIN && best > played + 1 => {
                Kind::HastenedLoss
            }
            _ => return None,
        };
        Some(Self { judged: judged.clone(), kind, is_decisive })
    }

    /// How far a player had to see. Errors that left the outcome as it was count as further off.
    pub fn distance(&self) -> usize {
        const LESSER: usize = 3;
        let (best, played) = (moves(self.judged.best), moves(self.judged.score));
        match self.kind {
            Kind::MissedWin => best,
            Kind::AllowedWin => played,
            Kind::Reversal => best.min(played),
            Kind::DelayedWin => best + LESSER,
            Kind::HastenedLoss => played + LESSER,
        }
    }

    /// What happened, without giving the better move away.
    pub fn story(&self, names: Names) -> String {
        let Judged { ply, column, score, best, .. } = self.judged;
        let [player, opponent] =
            [score.player(), score.player().other()].map(|disc| names[disc.index()]);
        let missed = format!("missed a win in {}", moves(best));
        let allowed = format!("let {opponent} win in {}", moves(score));
        let what = match self.kind {
            Kind::MissedWin => format!(" and {missed}"),
            Kind::DelayedWin => format!(" and {missed}, though the game stayed won"),
            Kind::AllowedWin | Kind::HastenedLoss => format!(" and {allowed}"),
            Kind::Reversal if moves(best) > FORESEEABLE => format!(" and {allowed}"),
            Kind::Reversal => format!(", {missed} and {allowed}"),
        };
        format!("Move {ply}: {player} played {column}{what}.")
    }

    pub fn answer(&self) -> String {
        let column = self.judged.best_columns[0];
        match self.judged.best.verdict() {
            Verdict::Win => {
                format!("Column {column} would have won in {}.", moves(self.judged.best))
            }
            Verdict::Draw => format!("Column {column} would have drawn."),
            Verdict::Loss => {
                format!(
                    "Column {column} would have held out for {} moves.",
                    moves(self.judged.best)
                )
            }
        }
    }

    /// The whole account, with or without the answer.
    pub fn sentences(&self, names: Names, with_answer: bool) -> String {
        let parts = [
            Some(self.story(names)),
            with_answer.then(|| self.answer()),
            self.is_decisive.then(|| "The game was lost for good here.".into()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

//! Decides by a plain replay whether a claim or a figure is true.

use std::collections::BTreeSet;

use super::plain::{DIRECTIONS, Plain, place};
use super::story::is_true_ending;
use super::*;
use crate::words::{self, COLOURS};

/// The plain search sees so many of the winner's moves. Beyond that, the solver is asked.
const SIGHT: u8 = 3;

/// Checks claims, and notes their kinds.
#[derive(Default)]
pub struct Judge {
    pub engine: Engine,
    pub kinds: BTreeSet<String>,
}

impl Judge {
    pub fn check_all(&mut self, claims: &[Claim], game: &Game) {
        for claim in claims {
            let is_true = match &claim.fact {
                Fact::Ending(EndingFact::TooLate) => {
                    self.wins(&claim.at, claim.at.turn().other(), u8::MAX)
                }
                Fact::Ending(fact) => is_true_ending(&claim.at, fact, game),
                Fact::Choice(step, fact) => self.is_true_choice(&claim.at, *step, fact, game),
                Fact::Reason(_, fact) => self.is_true_reason(&claim.at, fact),
            };
            let sentence = words::claim(claim, COLOURS);
            assert!(is_true, "{sentence} {} {}", game.rules(), written(game.moves()));
            self.kinds.insert(match &claim.fact {
                Fact::Ending(fact) => kind_of(fact),
                Fact::Choice(_, fact) => kind_of(fact),
                Fact::Reason(_, fact) => kind_of(fact),
            });
        }
    }

    pub fn check_telling(&mut self, annotated: &AnnotatedFigure, start: &Game, game: &Game) {
        self.check_all(&annotated.claims, game);
        check_figure(&annotated.figure, start);
    }

    #[track_caller]
    pub fn has_seen(&self, kinds: &str) {
        let missing: Vec<_> =
            kinds.split_whitespace().filter(|it| !self.kinds.contains(*it)).collect();
        assert!(missing.is_empty(), "no game had {missing:?}");
    }

    /// Whether the player can force a win within so many more moves, or at all.
    pub fn wins(&mut self, game: &Game, player: Disc, within: u8) -> bool {
        let plain = Plain::of(game);
        if within <= SIGHT || game.outcome().is_some() {
            return plain.is_won_by(player, within);
        }
        match self.engine.evaluation(game).unwrap() {
            Some(Evaluation::Win(moves)) => player == game.turn() && moves <= within,
            Some(Evaluation::Loss(moves)) => player != game.turn() && moves <= within,
            _ => false,
        }
    }

    pub fn needs(&mut self, game: &Game, player: Disc, moves: u8) -> bool {
        self.wins(game, player, moves) && (moves == 0 || !self.wins(game, player, moves - 1))
    }

    fn gains(&mut self, next: &Game, gain: Gain) -> bool {
        let other = next.turn();
        match gain {
            Gain::Saves => !self.wins(next, other, u8::MAX),
            Gain::Delays(moves) => {
                !self.wins(next, other, moves) && self.wins(next, other, u8::MAX)
            }
            Gain::Unproved(moves) => !self.wins(next, other, moves),
        }
    }

    fn is_true_choice(&mut self, at: &Game, step: Move, fact: &ChoiceFact, game: &Game) -> bool {
        assert_eq!(game.truncated(at.moves().len()), *at);
        let mover = at.turn();
        let other = mover.other();
        let next = after(at, step);
        let plain = Plain::of(&next);
        match *fact {
            ChoiceFact::Erred { missed, gave } => {
                let has_missed = |judge: &mut Self, moves| {
                    judge.needs(at, mover, moves) && !judge.wins(&next, mover, u8::MAX)
                };
                gave == (0..u8::MAX / 2).find(|&moves| self.wins(&next, other, moves))
                    && missed.is_none_or(|moves| has_missed(self, moves))
            }
            ChoiceFact::Delayed(moves) => {
                self.needs(at, mover, moves)
                    && self.wins(&next, mover, u8::MAX)
                    && !self.wins(&next, mover, moves - 1)
            }
            ChoiceFact::Wins(moves) => self.needs(&next, mover, moves.unwrap() - 1),
            ChoiceFact::Breaks(line) => {
                let lands = Plain::of(at).landing(step).unwrap();
                line.iter().any(|it| place(it) == lands)
                    && line.iter().all(|it| at.board().get(it) != Some(mover))
            }
            ChoiceFact::KeepsAway(square) => {
                let (column, height) = place(square);
                plain.landing(Move::drop(square.column())) == Some((column, height - 1))
            }
            ChoiceFact::Gains(gain) => self.gains(&next, gain),
            ChoiceFact::OthersGain(ref moves, gain) => {
                moves.iter().all(|&it| self.gains(&after(at, it), gain))
            }
            ChoiceFact::OthersWin(ref moves, count) => moves.iter().all(|&other| match count {
                Some(count) => {
                    count <= FORESEEABLE && self.needs(&after(at, other), mover, count - 1)
                }
                None => self.wins(&after(at, other), mover, u8::MAX),
            }),
            ChoiceFact::Blocks => {
                let before = Plain::of(at);
                before.passed().wins().contains(&step) && before.is_safe(step)
            }
            ChoiceFact::Stops(TacticKind::Four) => Plain::of(at).is_safe(step),
            ChoiceFact::Stops(kind) => {
                let allows =
                    |other| Tactic::find(&after(at, other)).is_some_and(|it| it.kind == kind);
                at.legal_moves().any(allows) && !wins_by_threats(&plain)
            }
            ChoiceFact::InMostFours(count) => {
                // The published table, which is the same from either side and from the top.
                const FOURS: [[usize; 4]; 3] = [[3, 4, 5, 7], [4, 6, 8, 10], [5, 8, 11, 13]];
                let fours = |step| {
                    let (x, y) = Plain::of(at).landing(step).unwrap();
                    FOURS[y.min(5 - y) as usize][x.min(6 - x) as usize]
                };
                fours(step) == count && at.legal_moves().all(|it| it == step || fours(it) < count)
            }
            ChoiceFact::ThreatensOwnRow(square) => {
                let is_odd_row = square.height() % 2 == 0;
                plain.is_threat(mover, place(square)) && is_odd_row == (mover == at.first())
            }
            ChoiceFact::Undercuts(square) => {
                let (column, height) = place(square);
                plain.is_threat(mover, (column, height))
                    && plain.is_threat(other, (column, height + 1))
            }
            ChoiceFact::MissedAgain(square, ref plies) => plies.iter().all(|&ply| {
                let then = Plain::after_moves(game, ply - 1);
                let could_take = then.landing(Move::drop(square.column())) == Some(place(square));
                then.turn == mover
                    && could_take
                    && game.moves()[ply - 1].column() != square.column()
            }),
        }
    }

    fn is_true_reason(&mut self, at: &Game, fact: &ReasonFact) -> bool {
        let plain = Plain::of(at);
        let other = plain.turn.other();
        match *fact {
            ReasonFact::MakesFour(win) => plain.wins().contains(&win),
            ReasonFact::SetsTrap(step, ref trap) => is_trapped(&plain.after(step), trap),
            ReasonFact::Forces(ref moves, ref trap) => {
                let mut plain = plain.after(moves[0]);
                for pair in moves[1..].chunks(2) {
                    let mut others = plain.moves().into_iter().filter(|&step| step != pair[0]);
                    if plain.passed().wins().is_empty() || others.any(|step| plain.is_safe(step)) {
                        return false;
                    }
                    plain = plain.after(pair[0]).after(pair[1]);
                }
                is_trapped(&plain, trap)
            }
            ReasonFact::IsTrapped(ref trap) => is_trapped(&plain, trap),
            ReasonFact::IsParried { attempt, block } => {
                let tried = plain.after(attempt);
                tried.passed().wins().contains(&block) && !wins_by_threats(&tried.after(block))
            }
            ReasonFact::MustGiveWay => plain.passed().wins().is_empty() && !plain.has_safe_move(),
            ReasonFact::Waits(square) => {
                let (column, height) = place(square);
                let is_out_of_reach = height > 0 && plain.get((column, height - 1)).is_none();
                plain.is_threat(other, place(square)) && is_out_of_reach
            }
            ReasonFact::RunsOut(ref plan, square) => {
                let outcomes = plain.against(plan);
                plan.wins && outcomes.dead_ends.contains(&(outcomes.most_discs, place(square)))
            }
            ReasonFact::Keeps(ref plan, squares) => {
                let taken = plain.against(plan).taken_by_opponent;
                let own = at.board().discs(other) | squares;
                plan.wins
                    && squares.iter().all(|square| !taken.contains(&place(square)))
                    && own.lines(at.rules().connect()).any(|line| (squares - line).is_empty())
            }
            ReasonFact::Answers(ref plan) | ReasonFact::Rules(ref plan) => {
                plain.against(plan);
                plan.owner == other
            }
            ReasonFact::Stands(_) => {
                Disc::ALL.iter().all(|&player| !self.wins(at, player, u8::MAX))
            }
            ReasonFact::Wins(winner) => self.wins(at, winner, u8::MAX),
            ReasonFact::IsOver => at.outcome().is_some(),
        }
    }
}

pub fn kind_of(fact: &impl std::fmt::Debug) -> String {
    format!("{fact:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

/// Whether the other player has this, and the mover no way out.
pub fn is_trapped(plain: &Plain, trap: &Trap) -> bool {
    let owner = plain.turn.other();
    let wins = plain.passed().wins();
    let has_it = match *trap {
        Trap::OpenEnds => {
            let ends: Vec<_> = wins.iter().filter_map(|&win| plain.landing(win)).collect();
            let [(x, y), far] = ends[..] else { return false };
            DIRECTIONS.iter().any(|&(right, up)| {
                let mut line = (1..).map(|n| (x + n * right, y + n * up));
                line.find(|&place| plain.get(place) != Some(owner)) == Some(far)
            })
        }
        Trap::Double(ref moves) => {
            moves.len() == wins.len() && wins.len() > 1 && moves.iter().all(|it| wins.contains(it))
        }
        Trap::Stacked(lower) => {
            let (column, height) = place(lower);
            plain.landing(Move::drop(lower.column())) == Some((column, height))
                && plain.is_threat(owner, (column, height))
                && plain.is_threat(owner, (column, height + 1))
        }
        Trap::Other => true,
    };
    has_it && !plain.has_safe_move()
}

pub fn wins_by_threats(plain: &Plain) -> bool {
    !plain.wins().is_empty()
        || plain.moves().into_iter().any(|step| {
            let next = plain.after(step);
            let safe: Vec<_> = next.moves().into_iter().filter(|&it| next.is_safe(it)).collect();
            let is_threat = next.winner.is_none() && !next.passed().wins().is_empty();
            is_threat
                && next.wins().is_empty()
                && safe.len() <= 1
                && safe.iter().all(|&reply| wins_by_threats(&next.after(reply)))
        })
}

/// Each sign stands where it is true, and each stroke is a straight line that its player could get.
pub fn check_figure(figure: &Figure, start: &Game) {
    let mut plain = Plain::of(start);
    for &(player, step, square) in &figure.line {
        assert_eq!((player, square.map(place)), (plain.turn, plain.landing(step)));
        plain = plain.after(step);
    }
    let Frame { board, marks, strokes, .. } = &figure.end;
    let context = format!("{marks:?} {strokes:?} {} {}", start.rules(), written(start.moves()));
    for square in start.rules().squares().iter() {
        assert_eq!(board.get(square), plain.get(place(square)), "{context}");
    }
    for stroke in strokes {
        let (right, up) = stroke.direction();
        let places: Vec<_> = stroke.squares.iter().map(place).collect();
        assert_eq!(places.len(), start.rules().connect());
        assert!(
            places.windows(2).all(|it| it[1] == (it[0].0 + right as isize, it[0].1 + up as isize))
        );
        let breaks = places.iter().filter(|&&it| plain.get(it) == Some(stroke.player.other()));
        assert!(breaks.count() <= 1, "{context}");
    }
    for mark in marks {
        let (column, height) = place(mark.square);
        let disc = plain.get((column, height));
        let is_on_own_stroke =
            strokes.iter().any(|it| it.player == mark.player && it.squares.contains(mark.square));
        let is_true = match mark.sign {
            Sign::Key => plain.completes(mark.player, (column, height)) || is_on_own_stroke,
            Sign::Contested => Disc::ALL.iter().all(|&it| plain.is_threat(it, (column, height))),
            Sign::Bad if disc.is_none() => {
                plain.is_threat(mark.player.other(), (column, height + 1))
            }
            Sign::Pop => height == 0 && disc == Some(mark.player),
            Sign::Imagined(_) => disc == Some(mark.player),
            Sign::Good | Sign::Bad | Sign::Fours(_) => disc != Some(mark.player.other()),
            Sign::Claimed => disc.is_none(),
        };
        assert!(is_true, "{mark:?} in {context}");
    }
}

/// No legend is needed: the sentences name each kind of sign, and there are two at most.
#[track_caller]
pub fn check_signs_are_named(diagram: &words::Diagram) {
    let text = diagram.sentences(words::Alphabet::Fine).join(" ");
    let mut kinds = 0;
    for (sign, name) in
        [(Sign::Key, "(!)"), (Sign::Good, "(✓)"), (Sign::Bad, "(✕)"), (Sign::Pop, "(▼)")]
    {
        let is_shown = diagram.figure.end.marks.iter().any(|mark| mark.sign == sign);
        assert_eq!(text.contains(name), is_shown, "{name} in {text}");
        kinds += usize::from(is_shown && sign != Sign::Pop);
    }
    assert!(kinds <= 2, "{text}");
}

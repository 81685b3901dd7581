//! Each claim about a game, in words that a child could follow. They say no more than the claim.

use connect4::rules::{Disc, Game, Move, Outcome, Squares};

use super::{
    Diagram, Names, choice, count_word, draw_cause, horizon, line_length, place, played, row_kind,
    with_choice,
};
use crate::coach::{
    AnnotatedFigure, ChoiceFact, Claim, Defence, EndingFact, Evaluation, FORESEEABLE, Fact, Gain,
    LineFate, Plan, ReasonFact, Rows, TacticKind, Trap,
};
use crate::support::display::{listed, sentence};

pub fn diagram(annotated: AnnotatedFigure, names: Names) -> Diagram {
    Diagram::new(annotated.figure, claims(&annotated.claims, names))
}

pub fn claims(all: &[Claim], names: Names) -> Vec<String> {
    all.iter().map(|one| claim(one, names)).collect()
}

pub fn claim(Claim { at, fact }: &Claim, names: Names) -> String {
    let speaker = Speaker::at(at, names);
    match fact {
        Fact::Ending(fact) => speaker.ending(fact),
        Fact::Choice(step, fact) => speaker.choice(*step, fact),
        Fact::Reason(0, fact) => speaker.reason(fact),
        Fact::Reason(1, fact) => format!("After disc 1, {}", speaker.reason(fact)),
        Fact::Reason(2, fact) => format!("After discs 1 and 2, {}", speaker.reason(fact)),
        Fact::Reason(discs, fact) => format!("After discs 1 to {discs}, {}", speaker.reason(fact)),
    }
}

/// The position that is spoken of, and what things are called in it.
pub(super) struct Speaker<'a> {
    at: &'a Game,
    names: Names<'a>,
    mover: &'a str,
    other: &'a str,
    /// "four", or whatever length of line wins.
    four: &'a str,
}

impl<'a> Speaker<'a> {
    pub(super) fn at(at: &'a Game, names: Names<'a>) -> Self {
        let mover = names[at.turn()];
        let other = names[at.turn().other()];
        Self { at, names, mover, other, four: line_length(at.rules()) }
    }

    fn ending(&self, fact: &EndingFact) -> String {
        let Self { mover, other, four, names, .. } = self;
        let ply = self.at.moves().len() + 1;
        let three = count_word(self.at.rules().connect() - 1);
        match *fact {
            EndingFact::MissedFour(ref wins) => {
                format!(
                    "At move {ply}, {mover} could have made {four} {} (!) (▼), but missed it.",
                    with_choice(wins)
                )
            }
            EndingFact::DidNotBlock(_) => {
                format!(
                    "{other} had {three} in a line. {mover} played elsewhere (✕), and did not block its last square (!)."
                )
            }
            EndingFact::PlayedUnder(_) => {
                format!(
                    "{mover} played (✕) right under {other}'s winning square (!), so {other} could reach it."
                )
            }
            EndingFact::RanOut(_) => {
                format!(
                    "{mover} ran out of safe moves, and had to play (✕) under {other}'s winning square (!)."
                )
            }
            EndingFact::WasTrapped(ref trap, defence) => self.was_trapped(trap, defence),
            EndingFact::OpenedUp(step) => {
                format!("{mover} {} (✕), and then {other} could make {four} (!).", played(step))
            }
            EndingFact::Popped(step, winner) => self.popped(step, winner),
            EndingFact::WonOn(square) => format!("{other} won at {}.", place(square)),
            EndingFact::CameNearest(_, 0, _) => {
                format!("Neither player ever came within one disc of {four}.")
            }
            EndingFact::CameNearest(_, own, others) if own == others => "Both came close.".into(),
            EndingFact::CameNearest(player, ..) => format!("{} came nearest.", names[player]),
            EndingFact::Blocked(square) => {
                format!(
                    "With move {ply}, {mover} blocked {other}'s {four} at {} (!).",
                    place(square)
                )
            }
            EndingFact::CameToNothing(owner, square) => {
                format!(
                    "{}'s winning square at {} (!) came to nothing.",
                    names[owner],
                    place(square)
                )
            }
            EndingFact::Played(step) => format!("At move {ply}, {mover} {} (✕).", played(step)),
            EndingFact::Lifted(_) => {
                format!("That was the step that {other} needed to reach the square above.")
            }
            EndingFact::RanThrough { winner, square, fate: LineFate::Won } => {
                format!("{}'s winning line ran through {} (!).", names[winner], place(square))
            }
            EndingFact::RanThrough { winner, square, fate: LineFate::Open } => format!(
                "{} got a line through {} (!), which lacked only one disc.",
                names[winner],
                place(square)
            ),
            EndingFact::RanThrough { winner, square, fate: LineFate::Blocked } => {
                format!(
                    "{} got a second line, through {} (!). {}'s last disc blocked that one, and the other won.",
                    names[winner],
                    place(square),
                    names[winner.other()]
                )
            }
            EndingFact::Outcome(Some(Outcome::Win(winner))) => {
                format!("{} went on to win.", names[winner])
            }
            EndingFact::Outcome(Some(Outcome::Draw)) => "It ended in a draw.".into(),
            EndingFact::Outcome(None) => "This is how far the game came.".into(),
            EndingFact::Threatened(owner, square) => {
                format!(
                    "Move {} gave {} a winning square: {} (!).",
                    ply - 1,
                    names[owner],
                    place(square)
                )
            }
            EndingFact::OutOfReach(owner, _) => format!(
                "It could not be blocked yet: the square under it (✕) was empty. A disc of {}'s there would let {} win.",
                names[owner.other()],
                names[owner]
            ),
            EndingFact::OnOwnRow(owner, square) => {
                format!(
                    "As the board fills up, the {} rows tend to go to {}.",
                    row_kind(Rows::of(square)),
                    names[owner]
                )
            }
            EndingFact::TooLate => {
                format!("At move {ply}, even {mover}'s best move would have come too late.")
            }
        }
    }

    fn popped(&self, step: Move, winner: Disc) -> String {
        let Self { mover, four, .. } = self;
        let board = self.at.board().after(self.at.turn(), step).unwrap_or(self.at.board());
        let for_whom = match board.lines(winner.other()).next() {
            Some(_) => "both, and then whoever popped wins",
            None => self.names[winner],
        };
        format!(
            "{mover} popped the bottom disc out of column {}. The rest fell, and that made {four} for {for_whom}.",
            step.number()
        )
    }

    fn was_trapped(&self, trap: &Trap, defence: Defence) -> String {
        let Self { mover, other, .. } = self;
        let outcome = match (trap, defence) {
            (_, Defence::OpenedAnother) => {
                format!("{mover} {}, and played (✕) under another.", no_defence(trap, "could not"))
            }
            (Trap::Stacked(_), Defence::Blocked) => {
                format!("{mover} blocked the lower, which opened the upper.")
            }
            (Trap::Stacked(_), Defence::Ignored) => {
                "Blocking the lower would only have opened the upper.".into()
            }
            _ => format!("{mover} {}.", no_defence(trap, "could not")),
        };
        format!("{other} had {}. {}", self.trap(trap), outcome)
    }

    fn choice(&self, step: Move, fact: &ChoiceFact) -> String {
        let Self { mover, other, four, .. } = self;
        let this = choice(&[step]);
        sentence(match *fact {
            ChoiceFact::Erred { missed, gave } => {
                let missed = missed.map(|moves| format!("missed {}", a_win(moves)));
                let gave = gave.map(|moves| format!("gave {other} {}", a_win(moves)));
                let deeds = [Some(played(step) + " (✕)"), missed, gave].into_iter().flatten();
                return format!("{mover} {}.", listed(deeds, "and"));
            }
            ChoiceFact::Delayed(moves) => {
                let missed = a_win(moves);
                return format!(
                    "{mover} {} and missed {missed}, but could still win.",
                    played(step)
                );
            }
            ChoiceFact::Wins(Some(1)) => format!("{this} (✓) would have made {four} at once"),
            ChoiceFact::Wins(Some(moves)) => format!("{this} (✓) would have won in {moves} moves"),
            ChoiceFact::Wins(None) => format!("{this} (✓) would have won"),
            ChoiceFact::Breaks(line) if (line & self.at.board().occupied()).len() < 2 => {
                format!(
                    "{this} (✓) would have taken a square of the line that {other} built later. That line was hard to see coming"
                )
            }
            ChoiceFact::Breaks(_) => {
                format!(
                    "{this} (✓) would have broken {other}'s line, by taking a square that it needed"
                )
            }
            ChoiceFact::KeepsAway(_) => {
                format!("after {this} (✓), {other} would have had no step up to that square (!)")
            }
            ChoiceFact::Gains(gain) => return self.gain(gain),
            ChoiceFact::OthersGain(ref moves, gain) => {
                return format!(
                    "{} {}",
                    sentence(format_args!("{} was better", self.others(moves))),
                    self.gain(gain)
                );
            }
            ChoiceFact::OthersWin(ref moves, how_soon) => {
                let when = match how_soon {
                    Some(1) => " at once".into(),
                    Some(count) => format!(" in {count} moves"),
                    None => ", with perfect play".into(),
                };
                format!("{} would have won{when}", self.others(moves))
            }
            ChoiceFact::Blocks => format!("{this} (✓) blocks {other}'s {four}"),
            ChoiceFact::Stops(kind) => match kind {
                TacticKind::Four => format!("{this} (✓) is safe: {other} cannot make {four} next"),
                TacticKind::DoubleThreat => {
                    format!("{this} (✓) stops {other} from making two threats at once")
                }
                TacticKind::StackedThreat => format!("{this} (✓) stops {other}'s stacked threat"),
                TacticKind::Forcing => format!("{this} (✓) stops {other}'s run of threats"),
            },
            ChoiceFact::InMostFours(count) => {
                format!(
                    "that square is in {count} {four}s, more than any other that you could play"
                )
            }
            ChoiceFact::ThreatensOwnRow(square) => format!(
                "{mover} now has a threat at {} (!). The {} rows tend to go to {mover}, and {other} must keep out from under it (✕)",
                place(square),
                row_kind(Rows::of(square))
            ),
            ChoiceFact::Undercuts(square) => format!(
                "{mover} now has a threat at {} (!). It lies under {other}'s, so it comes first",
                place(square)
            ),
            ChoiceFact::MissedAgain(_, ref plies) => {
                let noun = if plies.len() == 1 { "move" } else { "moves" };
                return format!(
                    "{mover} missed that square at {noun} {} too.",
                    listed(plies, "and")
                );
            }
        })
    }

    fn gain(&self, gain: Gain) -> String {
        let Self { mover, other, .. } = self;
        match gain {
            Gain::Saves => format!("With the best play from there, {mover} would not have lost."),
            Gain::Delays(_) => {
                format!("With the best play {other} would still have won, but only later.")
            }
            Gain::Unproved(moves) => format!(
                "Then {other} has no win within {moves} moves. The computer saw no further."
            ),
        }
    }

    /// Moves other than the one that was played.
    fn others(&self, moves: &[Move]) -> String {
        let are_all = moves.len() > 2 && moves.len() + 1 == self.at.legal_moves().count();
        if are_all { "any other move".into() } else { choice(moves) }
    }

    pub(super) fn reason(&self, fact: &ReasonFact) -> String {
        let Self { mover, other, four, .. } = self;
        match *fact {
            ReasonFact::MakesFour(win) => {
                format!("{mover} makes {four} {} (!) (▼).", with_choice(&[win]))
            }
            ReasonFact::SetsTrap(_, ref trap) => {
                format!("{mover} gets {}. {other} {}.", self.trap(trap), no_defence(trap, "cannot"))
            }
            ReasonFact::Forces(_, ref trap) => format!(
                "{mover} makes threat after threat, and each reply is forced. It ends with {}.",
                self.trap(trap)
            ),
            ReasonFact::IsTrapped(ref trap) => {
                format!("{other} has {}. {mover} {}.", self.trap(trap), no_defence(trap, "cannot"))
            }
            ReasonFact::IsParried { attempt, block } => format!(
                "If {mover} tries {}, {other} just blocks {}.",
                choice(&[attempt]),
                with_choice(&[block])
            ),
            ReasonFact::MustGiveWay => {
                format!(
                    "{mover} has run out of safe moves: each one (✕) lets {other} make {four} (!)."
                )
            }
            ReasonFact::Waits(square) => format!(
                "{other} has a winning square (!) on an {} row. {mover} must not play under it (✕).",
                row_kind(Rows::of(square))
            ),
            ReasonFact::RunsOut(..) => {
                format!("But {mover} can be made to run out of moves.")
            }
            ReasonFact::Keeps(_, squares) => self.keeps(squares),
            ReasonFact::Answers(Plan { wins: true, .. }) => {
                format!("{other} has an answer to every move, and can win in the end.")
            }
            ReasonFact::Answers(_) => {
                format!("{other} has an answer to every move, and can stop each {four}.")
            }
            ReasonFact::Rules(ref plan) => self.rules(plan),
            ReasonFact::Stands(Evaluation::Open { plies }) => {
                format!("Neither side has a win in sight. {}", horizon(plies))
            }
            ReasonFact::Stands(_) => "With perfect play it is a draw.".into(),
            ReasonFact::Wins(winner) => format!(
                "{} can force a win, but no simple reason is near enough to show.",
                self.names[winner]
            ),
            ReasonFact::IsOver => match self.at.outcome() {
                Some(Outcome::Win(winner)) => format!("{} has won.", self.names[winner]),
                _ => format!("{} It is a draw.", draw_cause(self.at)),
            },
        }
    }

    fn keeps(&self, squares: Squares) -> String {
        let Self { other, four, .. } = self;
        let places = listed(squares.iter().map(place), "and");
        format!("{other} can make sure of what the line lacks: {places}. That makes {four}.")
    }

    /// True to the letter, so the rules that go without saying are said too.
    fn rules(&self, plan: &Plan) -> String {
        let Self { mover, other, four, .. } = self;
        let mut rules = vec![format!("make {four}"), format!("block a {four}")];
        for &[one, twin] in &plan.pairs {
            rules.push(format!(
                "if {mover} has just taken {} or {}, take the other",
                place(one),
                place(twin)
            ));
        }
        rules.push(format!("play on top of {mover}'s last disc"));
        for &spare in &plan.spare {
            rules.push(format!("take the spare square at {}", place(spare)));
        }
        let end = if plan.wins { "wins against every defence" } else { "never loses" };
        format!(
            "{other} always does the first of these that is possible: {}. That {end}.",
            rules.join("; ")
        )
    }

    fn trap(&self, trap: &Trap) -> String {
        let what = match trap {
            Trap::OpenEnds => format!(
                "{} in a row with both ends open",
                count_word(self.at.rules().connect() - 1)
            ),
            Trap::Double(wins) if wins.iter().any(|win| win.is_pop()) => {
                format!("{} ways to win, counting pops", count_word(wins.len()))
            }
            Trap::Double(wins) if wins.len() > 2 => {
                format!("{} ways to win", count_word(wins.len()))
            }
            Trap::Double(wins) => format!("two ways to win: {}", choice(wins)),
            Trap::Stacked(lower) => {
                format!("two winning squares in column {}, one above the other", lower.column() + 1)
            }
            Trap::Other => format!("a way to make {}", self.four),
        };
        format!("{what} (!) (▼)")
    }
}

fn no_defence(trap: &Trap, cannot: &str) -> String {
    let what = match trap {
        Trap::OpenEnds => "block both ends",
        Trap::Double(wins) if wins.len() > 2 => "block them all",
        Trap::Double(_) | Trap::Stacked(_) => "block both",
        Trap::Other => "stop it",
    };
    format!("{cannot} {what}")
}

/// Nobody counts a far win in moves.
fn a_win(moves: u8) -> String {
    match moves {
        ..=1 => "a win on the spot".into(),
        2..=FORESEEABLE => format!("a win in {moves} moves"),
        _ => "a win that takes perfect play".into(),
    }
}

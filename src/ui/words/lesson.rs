//! Why a position is won, in a picture and in words that a child could follow.

use connect4::rules::Disc;
use connect4::rules::variant::{Board, Game, Move};

use super::{Figure, Names, Sign, choice, count_word, draw_cause, horizon, line_length, place};
use crate::coach::{
    self, Evaluation, Explanation, Moment, Plan, Prospect, Reason, Tactic, TacticKind,
};
use crate::support::display::listed;

/// More numbered discs than this bury the board.
const MAX_SHOWN_LINE: usize = 13;
/// The threat, the block and the four.
const SHORT_TACTIC: usize = 3;

/// A picture, and its sentences with the most needed first.
pub struct Lesson {
    pub figure: Figure,
    pub sentences: Vec<String>,
}

impl Lesson {
    /// It has at least one sentence.
    pub fn of(game: &Game, why: &Explanation, names: Names) -> Self {
        if let Some(lesson) = Self::of_unstoppable(game, why, names) {
            return lesson;
        }
        let reason = match &why.reason {
            Some(reason) if why.line.len() <= MAX_SHOWN_LINE => reason,
            _ => return Self::without_signs(game, bare_verdict(game, why, names)),
        };
        let end = why.end_of_line(game);
        let mut sentences = match reason {
            Reason::Tactic(tactic) => tactic_sentences(&end, tactic, names),
            Reason::Plan(plan, prospect) => plan_sentences(&end.board(), plan, prospect, names),
        };
        let lead = match (why.line.len(), reason) {
            (0, _) => String::new(),
            (1, Reason::Plan(..)) => "After disc 1, ".into(),
            (discs, Reason::Plan(..)) => format!("After discs 1 to {discs}, "),
            (_, Reason::Tactic(_)) => "Even against the best defence, ".into(),
        };
        sentences[0].insert_str(0, &lead);
        if !why.line.is_empty() && has_run_out_of_safe_moves(&end) {
            let winner = names[end.turn()];
            let loser = names[end.turn().other()];
            sentences.push(format!(
                "{loser} runs out of safe moves: each one opens a square for {winner}."
            ));
        }
        Self { figure: Figure::of(game, why), sentences }
    }

    /// `game` is the moment's lesson.
    pub fn of_moment(moment: &Moment, game: &Game, why: &Explanation, names: Names) -> Self {
        let mut lesson = Self::of(game, why, names);
        if moment.is_about_a_miss() {
            lesson.sentences[0].insert_str(0, "Here is what was possible. ");
        } else {
            lesson.figure.blame(game);
        }
        lesson
    }

    pub(super) fn without_signs(game: &Game, sentences: Vec<String>) -> Self {
        Self { figure: Figure::plain(game), sentences }
    }

    pub(super) fn headed(mut self, headline: String) -> Self {
        self.sentences.insert(0, headline);
        self
    }

    /// Where the loser is to move and the four comes next, the threats say more than a block would.
    fn of_unstoppable(game: &Game, why: &Explanation, names: Names) -> Option<Self> {
        let Some(Reason::Tactic(Tactic { kind: TacticKind::Four, moves })) = &why.reason else {
            return None;
        };
        if why.line.len() != 1 || game.rules().pop_out() {
            return None;
        }
        let player = why.winner?;
        let winner = names[player];
        let loser = names[player.other()];
        let four = line_length(game.rules());
        let wins: Vec<_> = coach::winning_moves(&game.board(), player).collect();
        if wins.is_empty() {
            let sentences = vec![
                format!("{loser} has to move, and every move opens a square for {winner}."),
                format!("Here {winner} makes {four} in {}.", choice(moves)),
            ];
            return Some(Self { figure: Figure::of(game, why), sentences });
        }
        let sentences = if wins.len() == 1 {
            vec![
                format!("{winner} has two threats in {}, one on top of the other.", choice(&wins)),
                format!("If {loser} blocks the lower one, {winner} wins on the upper."),
            ]
        } else {
            vec![
                format!("{winner} can make {four} in {}.", choice(&wins)),
                format!("{loser} can block only one."),
            ]
        };
        Some(Self { figure: Figure::of_wins(game, player), sentences })
    }

    /// The marked board, the sentences, and what the marks mean.
    pub fn to_text(&self) -> String {
        let mut text = format!("{}\n{}\n", self.figure.to_text(), self.sentences.join(" "));
        if let Some(legend) = self.figure.legend() {
            text += &format!("({legend})\n");
        }
        text
    }

    /// With the board only where the sentences need it.
    pub fn to_brief_text(&self) -> String {
        let needs_board = self.figure.marks.iter().any(|mark| mark.sign != Sign::Hole);
        if needs_board { self.to_text() } else { self.sentences.join(" ") }
    }
}

/// Whether the player who has just moved had no move but one that opens a square for the other.
fn has_run_out_of_safe_moves(game: &Game) -> bool {
    let winner = game.turn();
    let can_win = |game: &Game| coach::winning_moves(&game.board(), winner).next().is_some();
    let before = game.truncated(game.moves().len().saturating_sub(1));
    let mut choices = before.legal_moves().flat_map(|step| before.after(step));
    !can_win(&before) && choices.all(|next| can_win(&next))
}

/// Where there is no reason, only what the search knows.
fn bare_verdict(game: &Game, why: &Explanation, names: Names) -> Vec<String> {
    match (why.winner.map(|winner| names[winner]), why.evaluation) {
        (Some(winner), _) if game.outcome().is_some() => vec![format!("{winner} has won.")],
        (Some(winner), _) => {
            vec![format!("{winner} can force a win, but no simple reason is near enough to show.")]
        }
        (None, Some(Evaluation::Open { plies })) => {
            vec!["Neither side has a win in sight.".into(), horizon(plies)]
        }
        (None, Some(_)) => vec!["With best play it is a draw.".into()],
        (None, None) => vec![format!("{} It is a draw.", draw_cause(game))],
    }
}

/// The tactic is that of the player to move.
pub(super) fn tactic_sentences(game: &Game, tactic: &Tactic, names: Names) -> Vec<String> {
    let winner = names[game.turn()];
    let loser = names[game.turn().other()];
    let last = tactic.moves[tactic.moves.len() - 1];
    if tactic.kind == TacticKind::Four {
        let four = line_length(game.rules());
        let by = if last.is_pop() { "by" } else { "in" };
        return vec![format!("{winner} makes {four} {by} {}.", choice(&[last]))];
    }
    let mut end = game.clone();
    for &step in Figure::before_the_end(tactic) {
        end = end.after(step).unwrap_or(end);
    }
    let (threats, why_it_wins) = final_threats(&end.board(), game.turn(), last, names);
    if tactic.moves.len() <= SHORT_TACTIC {
        return vec![format!("{winner} gets {threats}."), why_it_wins];
    }
    vec![
        format!("{winner} makes threat after threat, and {loser} must block each one."),
        format!("It ends with {threats}."),
    ]
}

/// What a tactic leaves on the board, and why there is no defence. `last` is its winning move.
fn final_threats(board: &Board, player: Disc, last: Move, names: Names) -> (String, String) {
    let winner = names[player];
    let loser = names[player.other()];
    let wins: Vec<_> = coach::winning_moves(board, player).collect();
    let columns = listed(wins.iter().map(|step| step.number()), "and");
    match wins[..] {
        [_, _] if has_open_ends(board, player) => (
            format!("{} in a row with both ends open", count_word(board.rules().connect() - 1)),
            format!("{loser} can block only one end."),
        ),
        [_, _, ..] => (
            format!("{} threats at once, in columns {columns}", count_word(wins.len())),
            format!("{loser} can block only one."),
        ),
        [only] if only == last && !only.is_pop() => (
            format!("two threats in column {columns}, one on top of the other"),
            format!("If {loser} blocks the lower one, {winner} wins on the upper."),
        ),
        _ => (
            format!("a threat of {}", line_length(board.rules())),
            format!("{loser} has no way to stop it."),
        ),
    }
}

/// Whether the same discs make a line with either of two squares that can be played now.
fn has_open_ends(board: &Board, player: Disc) -> bool {
    let holes = board.threats(player) & board.playable();
    let mut rows = (board.discs(player) | holes).lines(board.rules().connect() + 1);
    holes.len() == 2 && rows.any(|row| (row & holes) == holes)
}

fn plan_sentences(board: &Board, plan: &Plan, prospect: &Prospect, names: Names) -> Vec<String> {
    let owner = names[plan.owner];
    let other = names[plan.owner.other()];
    let mut sentences = vec![format!("{owner} always answers on top of {other}'s disc.")];
    if !plan.pairs.is_empty() {
        let letters = listed(('A'..).take(plan.pairs.len()), "or");
        sentences.push(format!("But if {other} takes an {letters}, {owner} takes its twin."));
    }
    if !plan.spare.is_empty() {
        let spare = listed(plan.spare.iter().map(|&square| place(square)), "or else");
        sentences.push(format!("If {other} fills a column, {owner} plays S: {spare}."));
    }
    sentences.push(what_the_plan_brings(board, plan, prospect, names));
    let denied = (board.threats(plan.owner.other()) & prospect.kept) - prospect.line;
    if plan.wins
        && let Some(square) = denied.first()
    {
        let column = square.column() + 1;
        sentences.push(format!("{other}'s own threat in column {column} comes to nothing."));
    }
    sentences
}

fn what_the_plan_brings(board: &Board, plan: &Plan, prospect: &Prospect, names: Names) -> String {
    let owner = names[plan.owner];
    let other = names[plan.owner.other()];
    let four = line_length(board.rules());
    let needed = prospect.line & board.empty();
    if !plan.wins {
        return format!("That way {other} can never make {four}.");
    }
    if !(needed - prospect.kept).is_empty() {
        return format!(
            "Then {other} runs out of safe moves, and {owner} makes {four}, such as the starred one."
        );
    }
    if let (1, Some(square)) = (needed.len(), needed.first()) {
        let square = place(square);
        return format!(
            "Then {other} never gets the star at {square}, where {owner} makes {four}."
        );
    }
    let on_odd_rows = needed.iter().filter(|square| square.height() % 2 == 0).count();
    let rows = match on_odd_rows {
        0 => ", on even rows,",
        all if all == needed.len() => ", on odd rows,",
        _ => "",
    };
    format!("That keeps the starred squares{rows} for {owner}: they make {four}.")
}

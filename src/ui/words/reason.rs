//! Reasons, hints, warnings and threats, in words that a child could follow.

use connect4::rules::Disc;
use connect4::rules::variant::{Board, Game, Move, Square};

use super::{Figure, Names, Sign, choice, count_word, horizon, line_length, place};
use crate::coach::{
    self, Advice, Danger, Evaluation, Explanation, FORESEEABLE, Hint, Moment, Plan, Prospect,
    Reason, Tactic, TacticKind, Threat,
};
use crate::support::display::{listed, sentence};
use crate::support::text::counted;

/// More numbered discs than this bury the board.
const MAX_SHOWN_LINE: usize = 13;

/// A picture, and its sentences with the most needed first.
pub struct Lesson {
    pub figure: Figure,
    pub sentences: Vec<String>,
}

impl Lesson {
    pub fn of(game: &Game, why: &Explanation, names: Names) -> Self {
        if let Some(lesson) = Self::of_unstoppable(game, why, names) {
            return lesson;
        }
        let end = why.end_of_line(game);
        let mut sentences = match why.reason.as_ref().filter(|_| why.line.len() <= MAX_SHOWN_LINE) {
            Some(Reason::Tactic(tactic)) => tactic_sentences(&end, tactic, names),
            Some(Reason::Plan(plan, prospect)) => {
                plan_sentences(&end.board(), plan, prospect, names)
            }
            None => {
                return Self {
                    figure: Figure::plain(game),
                    sentences: bare_verdict(game, why, names),
                };
            }
        };
        let lead = match (why.line.len(), &why.reason) {
            (0, _) => String::new(),
            (1, Some(Reason::Plan(..))) => "After disc 1, ".into(),
            (discs, Some(Reason::Plan(..))) => format!("After discs 1 to {discs}, "),
            _ => "Even against the best defence, ".into(),
        };
        sentences[0].insert_str(0, &lead);
        sentences.extend(zugzwang(&end, why, names));
        Self { figure: Figure::of(game, why), sentences }
    }

    /// Where the loser is to move and the four comes next, the threats say more than a block would.
    fn of_unstoppable(game: &Game, why: &Explanation, names: Names) -> Option<Self> {
        let Some(Reason::Tactic(Tactic { kind: TacticKind::Four, moves })) = &why.reason else {
            return None;
        };
        let player = why.winner.filter(|_| why.line.len() == 1 && !game.rules().pop_out())?;
        let [winner, loser] = [player, player.other()].map(|disc| names[disc.index()]);
        let four = line_length(game.rules());
        let wins: Vec<_> = coach::winning_moves(&game.board(), player).collect();
        let mut figure = Figure::plain(game);
        figure.mark_wins(player);
        let sentences = match wins[..] {
            [] => {
                figure = Figure::of(game, why);
                let example = format!("Here {winner} makes {four} in {}.", choice(moves));
                vec![
                    format!("{loser} has to move, and every move opens a square for {winner}."),
                    example,
                ]
            }
            [only] => vec![
                format!(
                    "{winner} has two threats in {}, one on top of the other.",
                    choice(&[only])
                ),
                format!("If {loser} blocks the lower one, {winner} wins on the upper."),
            ],
            _ => vec![
                format!("{winner} can make {four} in {}.", choice(&wins)),
                format!("{loser} can block only one."),
            ],
        };
        Some(Self { figure, sentences })
    }

    /// `game` is the moment's lesson.
    pub fn of_moment(moment: &Moment, game: &Game, why: &Explanation, names: Names) -> Self {
        let mut lesson = Self::of(game, why, names);
        match moment.is_about_a_miss() {
            true => lesson.sentences[0].insert_str(0, "Here is what was possible. "),
            false => lesson.figure = lesson.figure.blame(game),
        }
        lesson
    }

    /// The marked board, the sentences, and what the marks mean.
    pub fn to_text(&self) -> String {
        let legend = self.figure.legend().map(|legend| format!("({legend})\n"));
        format!(
            "{}\n{}\n{}",
            self.figure.to_text(),
            self.sentences.join(" "),
            legend.unwrap_or_default()
        )
    }

    /// With the board only where the sentences need it.
    pub fn to_brief_text(&self) -> String {
        let needs_board = self.figure.signs.iter().any(|&(.., sign)| sign != Sign::Hole);
        if needs_board { self.to_text() } else { self.sentences.join(" ") }
    }
}

/// Says so, if the line ends with the loser having no move but one that opens a square.
fn zugzwang(end: &Game, why: &Explanation, names: Names) -> Option<String> {
    let (before, winner) = (end.truncated(end.moves().len().checked_sub(1)?), end.turn());
    let can_win = |game: &Game| coach::winning_moves(&game.board(), winner).next().is_some();
    let mut after = before.legal_moves().flat_map(|step| before.after(step));
    let holds = !why.line.is_empty() && !can_win(&before) && after.all(|next| can_win(&next));
    let [winner, loser] = [winner, winner.other()].map(|disc| names[disc.index()]);
    holds.then(|| format!("{loser} runs out of safe moves: each one opens a square for {winner}."))
}

/// Where there is no reason, only what the search knows.
fn bare_verdict(game: &Game, why: &Explanation, names: Names) -> Vec<String> {
    match (why.winner.map(|winner| names[winner.index()]), why.evaluation) {
        (Some(winner), _) if game.outcome().is_some() => vec![format!("{winner} has won.")],
        (Some(winner), _) => {
            vec![format!("{winner} can force a win, but no simple reason is near enough to show.")]
        }
        (None, Some(Evaluation::Open { plies })) => {
            vec!["Neither side has a win in sight.".into(), horizon(plies)]
        }
        (None, Some(_)) => vec!["With best play it is a draw.".into()],
        (None, None) => vec![format!("{} It is a draw.", super::draw_cause(game))],
    }
}

fn tactic_sentences(game: &Game, tactic: &Tactic, names: Names) -> Vec<String> {
    let (player, four) = (game.turn(), line_length(game.rules()));
    let [winner, loser] = [player, player.other()].map(|disc| names[disc.index()]);
    let (last, mut end) = (tactic.moves[tactic.moves.len() - 1], game.clone());
    Figure::before_the_end(tactic).iter().for_each(|&step| _ = end.play(step));
    let wins: Vec<_> = coach::winning_moves(&end.board(), player).collect();
    let columns = listed(wins.iter().map(|step| step.number()), "and");
    let (what, why) = match wins[..] {
        _ if tactic.kind == TacticKind::Four => {
            return vec![format!(
                "{winner} makes {four} {} {}.",
                if last.is_pop() { "by" } else { "in" },
                choice(&[last])
            )];
        }
        [_, _] if has_open_ends(&end.board(), player) => (
            format!("{} in a row with both ends open", count_word(game.rules().connect() - 1)),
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
        _ => (format!("a threat of {four}"), format!("{loser} has no way to stop it.")),
    };
    match tactic.moves.len() {
        ..=3 => vec![format!("{winner} gets {what}."), why],
        _ => vec![
            format!("{winner} makes threat after threat, and {loser} must block each one."),
            format!("It ends with {what}."),
        ],
    }
}

/// Whether the same discs make a line with either of two squares that can be played now.
fn has_open_ends(board: &Board, player: Disc) -> bool {
    let holes = board.threats(player) & board.playable();
    let mut rows = (board.discs(player) | holes).lines(board.rules().connect() + 1);
    holes.len() == 2 && rows.any(|row| (row & holes) == holes)
}

fn plan_sentences(board: &Board, plan: &Plan, prospect: &Prospect, names: Names) -> Vec<String> {
    let [owner, other] = [plan.owner, plan.owner.other()].map(|disc| names[disc.index()]);
    let four = line_length(board.rules());
    let needed = prospect.line & board.empty();
    let is_sure = (needed - prospect.kept).is_empty();
    let rows = |parity| needed.iter().all(|square| (square.height() + 1) % 2 == parity);
    let parity = if rows(0) {
        "even"
    } else if rows(1) {
        "odd"
    } else {
        ""
    };

    let end = match (needed.len(), needed.first()) {
        _ if !plan.wins => format!("That way {other} can never make {four}."),
        (1, Some(square)) if is_sure => format!(
            "Then {other} never gets the star at {}, where {owner} makes {four}.",
            place(square)
        ),
        _ if is_sure && !parity.is_empty() => format!(
            "That keeps the starred squares, on {parity} rows, for {owner}: they make {four}."
        ),
        _ if is_sure => format!("That keeps the starred squares for {owner}: they make {four}."),
        _ => format!(
            "Then {other} runs out of safe moves, and {owner} makes {four}, such as the starred one."
        ),
    };
    let letters = || listed(('A'..).take(plan.pairs.len()), "or");
    let spare = || listed(plan.spare.iter().map(|&square| place(square)), "or else");
    let exceptions = [
        (!plan.pairs.is_empty())
            .then(|| format!("But if {other} takes an {}, {owner} takes its twin.", letters())),
        (!plan.spare.is_empty())
            .then(|| format!("If {other} fills a column, {owner} plays S: {}.", spare())),
    ];
    let denied = (board.threats(plan.owner.other()) & prospect.kept) - needed;
    let denied = denied.first().filter(|_| plan.wins);
    let denied = denied.map(|square| {
        format!("{other}'s own threat in column {} comes to nothing.", square.column() + 1)
    });
    let start = format!("{owner} always answers on top of {other}'s disc.");
    [Some(start)].into_iter().chain(exceptions).chain([Some(end), denied]).flatten().collect()
}

/// The first sentence names the move.
pub fn hint(game: &Game, Hint { step, advice }: &Hint, names: Names) -> Lesson {
    let (mover, four) = (game.turn(), line_length(game.rules()));
    let (other, attempt) = (names[mover.other().index()], format!("Try {}", choice(&[*step])));
    let mut figure = Figure::plain(game);
    let mut with = |lesson: Lesson, headline: String| {
        figure = lesson.figure;
        [vec![headline], lesson.sentences].concat()
    };
    let sentences = match advice {
        Advice::Wins(why) => match (&why.reason, why.evaluation) {
            (_, Some(Evaluation::Win(1))) => with(
                Lesson { sentences: Vec::new(), ..Lesson::of(game, why, names) },
                format!("{attempt}: it wins now."),
            ),
            (Some(_), _) => with(Lesson::of(game, why, names), format!("{attempt}: it wins.")),
            (None, Some(Evaluation::Win(moves @ ..=FORESEEABLE))) => {
                vec![format!("{attempt}: it wins in {moves} moves.")]
            }
            (None, _) => vec![format!("{attempt}: it is the strongest move.")],
        },
        Advice::Blocks => {
            figure.mark_wins(mover.other());
            vec![format!("{attempt}: it blocks a {four}.")]
        }
        Advice::TooLate(wins) => {
            figure.mark_wins(mover.other());
            let why = match wins[..] {
                [one, same] if one == same => format!("{other} then wins on top of it."),
                _ => format!(
                    "{other} can make {four} in {}, and you can block only one.",
                    choice(wins)
                ),
            };
            vec![format!("{attempt}, but it is too late."), why]
        }
        Advice::Prevents { careless, tactic } => {
            let next = game.after(*careless).unwrap_or_else(|_| game.clone());
            let (line, reason) = (vec![*careless], Some(Reason::Tactic(tactic.clone())));
            let figure = Figure::of(
                game,
                &Explanation { evaluation: None, winner: Some(mover.other()), line, reason },
            );
            let mut sentences = tactic_sentences(&next, tactic, names);
            sentences[0].insert_str(0, &format!("After a move such as {}, ", choice(&[*careless])));
            with(Lesson { figure, sentences }, format!("{attempt}: it avoids a trap."))
        }
        Advice::Draws { moves, plan } => {
            let headline = format!(
                "{attempt}: {} the game even.",
                if moves.len() == 1 { "only that keeps" } else { "it keeps" }
            );
            let why = Explanation {
                evaluation: Some(Evaluation::Draw),
                winner: None,
                line: vec![*step],
                reason: plan.clone(),
            };
            if plan.is_some() {
                with(Lesson::of(game, &why, names), headline)
            } else {
                vec![headline]
            }
        }
        Advice::LooksSafe { plies } => vec![format!("{attempt}: it looks safe."), horizon(*plies)],
        Advice::Tests { loses_in: None } => {
            vec![format!("{attempt}: it is the hardest move to answer.")]
        }
        Advice::Tests { loses_in: Some(moves) } => vec![
            format!("{attempt}: it holds out longest."),
            format!("{other} can win in {}, but has to find them.", counted(moves, "move")),
        ],
    };
    Lesson { figure, sentences }
}

/// Why a move is held back, and the square to look at.
pub fn danger(game: &Game, danger: Danger, names: Names) -> (String, Option<(Square, Disc, Sign)>) {
    let (mover, four) = (game.turn(), line_length(game.rules()));
    let other = names[mover.other().index()];
    let square = |step: Move| {
        if step.is_pop() {
            Square::new(step.column(), 0)
        } else {
            game.board().landing(step.column())
        }
    };
    let (text, square, owner) = match danger {
        Danger::MissesWin(win) => {
            (format!("You can win now, with {}.", choice(&[win])), square(win), mover)
        }
        Danger::AllowsWin(win, lands) => (
            format!("That lets {other} win with {}.", choice(&[win])),
            lands.or(square(win)),
            mover.other(),
        ),
        Danger::Loses => (format!("That pop makes {four} for {other}."), None, mover),
    };
    (text, square.map(|square| (square, owner, Sign::Hole)))
}

/// One sentence for each player's threats, and what the rows mean.
pub fn threat_summary(game: &Game, names: Names) -> Vec<String> {
    let threats = coach::threats(&game.board());
    let describe = |&Threat { square, is_playable, is_undercut, .. }: &Threat| {
        let row = if square.height() % 2 == 0 { "odd" } else { "even" };
        let note = if is_playable {
            ", open now"
        } else if is_undercut {
            ", too high"
        } else {
            ""
        };
        format!("column {} ({row}{note})", square.column() + 1)
    };
    let of = |player: Disc| {
        let own = game.board().threats(player);
        let all = threats.iter().filter(|threat| threat.player == player).map(describe);
        (!own.is_empty())
            .then(|| format!("{} threatens {}.", names[player.index()], listed(all, "and")))
    };
    let mut sentences: Vec<_> = Disc::ALL.into_iter().filter_map(of).collect();
    if sentences.is_empty() {
        sentences.push(sentence(format_args!(
            "nobody has a threat: no empty square would make {}",
            line_length(game.rules())
        )));
    }
    // With an even number of rows, answering on top gives the second player the even ones.
    if game.rules().rows().is_multiple_of(2) && !game.rules().pop_out() {
        let [first, second] =
            [game.first(), game.first().other()].map(|player| names[player.index()]);
        sentences.push(format!("Odd rows tend to go to {first}, and even rows to {second}."));
    }
    sentences
}

//! The story of a game, step by step.

use connect4::rules::Rules;

use super::page::{BoardPage, Page};
use super::{
    Diagram, choice, count_word, diagram, forfeited, line_length, played, puzzle, row_kind,
};
use crate::app::Drill;
use crate::coach::{Cause, EndingKind, Figure, Moment, Story, StoryStep, TacticKind, Tip};
use crate::model::{Ending, Forfeit, Record};
use crate::support::display::sentence;
use crate::support::text::counted;

/// One step. `question` is the reader's try at the moment, where there is a reader.
pub fn page<'a>(
    record: &'a Record,
    story: &Story,
    step: StoryStep,
    question: Option<&Drill>,
) -> Page<'a> {
    let names = record.names();
    let rules = record.game.rules();
    let chosen = question.and_then(Drill::right_move);
    let told = diagram(story.tell(step, chosen), names);
    let mut page = BoardPage::new(title(story, step, record), &record.game, told, names);
    match (step, &story.moment) {
        (StoryStep::Ending, _) => add_result(&mut page.diagram, story, record),
        (StoryStep::Question, None) => return Page::Waiting,
        (StoryStep::Question, Some(moment)) => {
            page.diagram = asked(moment, question, record);
            if let Some(drill) = question {
                page = page.tried_in(drill);
            }
        }
        (StoryStep::Played, Some(moment)) => {
            if let Some(step) = chosen {
                let verdict = if moment.better.contains(&step) {
                    "is right"
                } else {
                    "looks better too, but there is a plainer move"
                };
                page.diagram =
                    page.diagram.headed(sentence(format_args!("{} {verdict}", choice(&[step]))));
            }
        }

        (StoryStep::NextTime, _) => {
            page.is_reminder = true;
            page.diagram.sentences.insert(0, tip(story.tip(), story.is_of_a_win, rules));
        }
        _ => {}
    }
    let steps = story.steps();
    let number = steps.iter().position(|&other| other == step).unwrap_or(0) + 1;
    page.place = if story.is_complete {
        format!("Step {number} of {}", steps.len())
    } else {
        format!("Step {number}")
    };
    page.note = unusual_rules(rules);

    page.into()
}

/// What a reader who knows only the classic game must be told first.
fn unusual_rules(rules: Rules) -> String {
    let mut sentences = Vec::new();
    if rules.connect() != Rules::CLASSIC.connect() {
        sentences.push(format!("Here {} in a row wins.", line_length(rules)));
    }
    if rules.pop_out() {
        sentences.push("Here you may also pop out your own bottom disc, and the rest fall.".into());
    }
    sentences.join(" ")
}

fn title(story: &Story, step: StoryStep, record: &Record) -> String {
    let ply = story.moment.as_ref().map_or(0, Moment::ply);
    match step {
        StoryStep::Ending => ending_title(story, record.game.rules()),
        StoryStep::Question => {
            let name = record.names()[record.game.player_of(ply.saturating_sub(1))];
            format!("Move {ply}: your turn, as {name}")
        }
        StoryStep::Played => format!("From move {ply} to the end"),
        StoryStep::Better => format!("Back to move {ply}"),
        StoryStep::Made => "Where it began".into(),
        StoryStep::Count if story.moment.is_some() => "The last moves".into(),
        StoryStep::Count => "Why it could not be stopped".into(),
        StoryStep::NextTime => "Next time".into(),
    }
}

fn ending_title(story: &Story, rules: Rules) -> String {
    let start = if story.is_of_a_win { "How you won" } else { "How it ended" };
    let name = match story.finale.kind {
        EndingKind::MissedFour => &format!("a missed {}", line_length(rules)),
        EndingKind::NoBlock => "no block",
        EndingKind::PlayedUnder => "playing under",
        EndingKind::DoubleThreat => "a double threat",
        EndingKind::StackedThreat => "a stacked threat",
        EndingKind::NoSafeMove => "no safe move",
        EndingKind::Pop | EndingKind::OwnPop => "a pop",
        EndingKind::Draw => "a draw",
        EndingKind::Forfeit(Forfeit::Resignation) => "resignation",
        EndingKind::Forfeit(Forfeit::Time) => "out of time",
        EndingKind::UnknownOrder => return start.into(),
    };
    format!("{start}: {name}")
}

fn add_result(told: &mut Diagram, story: &Story, record: &Record) {
    match record.ending {
        Some(Ending::Forfeit { loser, by }) => {
            let mut text = format!("{} {}", record.names()[loser], forfeited(by));
            if record.origin.known_from() == 0 {
                text += &format!(" after {}", counted(record.game.moves().len(), "move"));
            }
            told.sentences.insert(0, text + ".");
        }
        _ if story.finale.kind == EndingKind::UnknownOrder => told.sentences.push(
            "The discs came as a board. Their order is unknown, so the ending cannot be told."
                .into(),
        ),
        Some(ending) if ending.winner().is_none() => {
            told.sentences.insert(0, format!("Nobody made {}.", line_length(record.game.rules())));
        }
        _ => {}
    }
}

/// The question does not give its answer away. A wrong try is answered on the board.
fn asked(moment: &Moment, question: Option<&Drill>, record: &Record) -> Diagram {
    let names = record.names();
    if let Some(drill) = question
        && let Some(annotated) = drill.annotated()
    {
        let mut sentences = puzzle::refutation(drill, &annotated, names);
        sentences[0] = format!("Not {} (✕).", choice(drill.exercise.moves()));
        sentences.push("Try again.".into());
        return Diagram::new(annotated.figure, sentences);
    }
    let name = names[moment.before.turn()];
    let other = names[moment.before.turn().other()];
    let task = match moment.cause {
        Cause::MissedWin => format!("{name} could have won from here. With which move?"),
        Cause::Block => {
            format!("{name} could have broken a line of {other}'s here. With which move?")
        }
        Cause::Lifted => format!("{name}'s next disc helped {other}. Which move would not?"),
        Cause::Pop => format!(
            "{name} could have stopped the {} here. With which move?",
            line_length(record.game.rules())
        ),
    };
    let in_the_game = format!("In the game, {name} {}.", played(moment.played));
    let game = question.map_or(&moment.before, |drill| drill.exercise.game());
    Diagram::new(Figure::plain(game), vec![task, in_the_game])
}

fn tip(tip: Tip, is_of_a_win: bool, rules: Rules) -> String {
    let four = line_length(rules);
    let three = count_word(rules.connect() - 1);
    let advice = match tip {
        Tip::OwnTactic(TacticKind::Four) => {
            &format!("Before each move, look first for a way to make {four} yourself.")
        }
        Tip::OwnTactic(TacticKind::DoubleThreat) => {
            "Look for one disc that gives you two ways to win. Only one can be blocked."
        }
        Tip::OwnTactic(TacticKind::StackedThreat) => {
            "Look for a disc that gives you two winning squares, one on top of the other."
        }
        Tip::OwnTactic(TacticKind::Forcing) => {
            "Try your threats in your head. Each one forces a block, and then you move again."
        }
        Tip::OwnWin => "Before you defend, look for a win of your own, two or three moves ahead.",
        Tip::OwnStandingThreat => {
            "Make a winning square that is still out of reach. The other player must then keep out from under it."
        }
        Tip::TheirTactic(TacticKind::Four) => &format!(
            "Before each move, look for the other player's {three}. Unless you can win, block it."
        ),
        Tip::TheirTactic(TacticKind::DoubleThreat) => {
            "Ask what the other player's next disc could do. Could it make two ways to win at once?"
        }
        Tip::TheirTactic(TacticKind::StackedThreat) => {
            "Watch for two of the other player's lines that need the same column, one square above the other."
        }
        Tip::TheirTactic(TacticKind::Forcing) => {
            "Ask where the other player's next threat would force you to play, and what could follow."
        }
        Tip::OpenTwo => {
            "When the other player has a line with room at both ends, block it. One more disc, and it is too late."
        }
        Tip::GrowingLine => {
            "Watch the other player's half-made lines. Ask which of their squares you can reach now."
        }
        Tip::LineToTheirRows(rows) => &format!(
            "Watch for a line of the other player's that would end on an {} row. As the columns fill up in turn, those rows tend to go to them.",
            row_kind(rows)
        ),
        Tip::Middle => {
            "When nothing is urgent, look at the squares near the middle of the board. Most lines need them."
        }
        Tip::ShortLine => {
            "When nothing is urgent, look along the other player's discs. Is there a square in line with them that you can reach?"
        }
        Tip::SquareAbove => {
            "Before you drop a disc, look at the square above it. Would that square help the other player?"
        }
        Tip::StandingThreat => {
            "When a line of the other player's would end high up, count the free squares. Who will have to play under it?"
        }
        Tip::TheirPop => {
            "Before each move, look at the other player's bottom discs. What would a pop do?"
        }
        Tip::OwnPop => {
            "Before you pop, picture that column one row lower. Would the other player win then?"
        }
        Tip::PlayOn => "Play on to the end. The other player can still go wrong.",
        Tip::ShortOfTime => &format!(
            "When time is short, check just two things: can you make {four}, and must you block?"
        ),
    };
    if is_of_a_win { format!("Well played! {advice}") } else { advice.into() }
}

//! The story of a game: how it ended, the last chance, and one thing to do next time.

use connect4::rules::Rules;

use super::page::Page;
use super::{Diagram, Names, choice, claims, count_word, forfeited, line_length, played, row_kind};
use crate::app::tabs::review::{Guess, StoryStep};
use crate::coach::{Cause, ChanceSearch, Figure, LastChance, Rows, Story};
use crate::model::{Ending, Forfeit, Record};
use crate::support::text::counted;

pub const LAST_CHANCE: &str = "The last chance";
pub const TURNING_POINT: &str = "More: the key moments";

/// What a reader who knows only the classic game must be told first.
pub fn unusual_rules(rules: Rules) -> Vec<String> {
    let mut sentences = Vec::new();
    if rules.connect() != Rules::CLASSIC.connect() {
        sentences.push(format!("Here {} in a row wins.", line_length(rules)));
    }
    if rules.pop_out() {
        sentences.push("Here you may also pop out your own bottom disc, and the rest fall.".into());
    }
    sentences
}

/// One step. The last chance is a question until there has been a guess.
pub fn page<'a>(
    record: &'a Record,
    story: &Story,
    step: StoryStep,
    search: &ChanceSearch,
    guess: Option<Guess>,
) -> Page<'a> {
    let (names, rules) = (record.names(), record.game.rules());
    let mut game = record.game.truncated(story.ply);
    let (title, diagram) = match (step, search) {
        (StoryStep::Ending, _) => (ending_heading(story, rules), ending(story, record)),
        (StoryStep::NextTime, _) => ("Next time".into(), advice(story, rules)),
        (StoryStep::LastChance, ChanceSearch::Found(chance)) => {
            game = chance.before.clone();
            match guess {
                None => (LAST_CHANCE.into(), question(chance, names)),
                Some(guess) => {
                    ("The answer to the last chance".into(), answer(chance, guess, names))
                }
            }
        }
        (StoryStep::LastChance, ChanceSearch::Needs(_)) => return Page::Waiting,
        (StoryStep::LastChance, _) => {
            return Page::Text(LAST_CHANCE.into(), vec![no_chance(search, record)]);
        }
    };
    Page::board(title, game, diagram, names)
}

fn ending_heading(story: &Story, rules: Rules) -> String {
    let name = match story.cause {
        Cause::MissedFour => format!("a missed {}", line_length(rules)),
        Cause::NoBlock => "no block".into(),
        Cause::PlayedUnder => "playing under".into(),
        Cause::OpenEnds | Cause::DoubleThreat | Cause::CrossingLines => "a double threat".into(),
        Cause::StackedThreat => "a stacked threat".into(),
        Cause::OutOfSafeMoves(_) => "no safe move".into(),
        Cause::Pop | Cause::OwnPop => "a pop".into(),
        Cause::Draw => "a draw".into(),
        Cause::Forfeit(Forfeit::Resignation) => "resignation".into(),
        Cause::Forfeit(Forfeit::Time) => "out of time".into(),
        Cause::UnknownOrder => return "How it ended".into(),
    };
    format!("How it ended: {name}")
}

pub fn ending(story: &Story, record: &Record) -> Diagram {
    let names = record.names();
    let moves = counted(record.game.moves().len(), "move");
    let mut sentences = claims(&story.ending.claims, names);
    match record.ending {
        Some(Ending::Forfeit { loser, by }) => {
            sentences.push(format!("{} {} after {moves}.", names[loser], forfeited(by)));
        }
        _ if story.cause == Cause::UnknownOrder => sentences.push(
            "The discs came as a board. Their order is unknown, so the ending cannot be told."
                .into(),
        ),
        Some(ending) if ending.winner().is_none() => {
            sentences.insert(0, format!("Nobody made {}.", line_length(record.game.rules())));
        }
        _ => {}
    }
    Diagram::new(story.ending.figure.clone(), sentences)
}

/// For the last chance, while its board is not in view.
pub fn teaser(chance: &LastChance, names: Names) -> String {
    let name = names[chance.before.turn()];
    format!("{name} could have done better at move {}. Can you see how?", chance.ply())
}

/// It does not give the answer away.
pub fn question(chance: &LastChance, names: Names) -> Diagram {
    let name = names[chance.before.turn()];
    let sentences = vec![
        format!("{name} had a much better move here."),
        "Can you find it?".into(),
        format!("In the game, at move {}, {name} {}.", chance.ply(), played(chance.played)),
    ];
    Diagram::new(Figure::plain(&chance.before), sentences)
}

pub fn answer(chance: &LastChance, guess: Guess, names: Names) -> Diagram {
    let answer = super::diagram(chance.answer.clone(), names);
    match guess {
        Guess::Tried(step) if chance.better.contains(&step) => answer.headed("Right!".into()),
        Guess::Tried(step) => answer.headed(format!("Not {}.", choice(&[step]))),
        Guess::GaveUp => answer,
    }
}

/// For a search that has ended without one.
fn no_chance(search: &ChanceSearch, record: &Record) -> String {
    let Some(loser) = record.ending.and_then(Ending::loser) else {
        return "The computer found no missed win that was in sight.".into();
    };
    let loser = record.names()[loser];
    if *search == ChanceSearch::NothingWasLost {
        format!("{loser} could have played on: the computer sees no loss on the board.")
    } else {
        format!("The computer found no turn at which {loser} had a much better move.")
    }
}

/// The first sentence stands by itself.
pub fn advice(story: &Story, rules: Rules) -> Diagram {
    let mut sentences = vec![tip(story.cause, rules)];
    if let Cause::OutOfSafeMoves(Some(theirs)) = story.cause {
        let part = if theirs == Rows::Odd { "second" } else { "first" };
        sentences
            .push(format!("When you go {part}, {} rows are the most dangerous.", row_kind(theirs)));
    }
    Diagram::new(story.advice.clone(), sentences)
}

fn tip(cause: Cause, rules: Rules) -> String {
    let four = line_length(rules);
    let three = count_word(rules.connect() - 1);
    let two = match rules.connect() - 2 {
        1 => "one disc".into(),
        count => format!("{} discs", count_word(count)),
    };
    match cause {
        Cause::MissedFour => {
            format!("Before each move, look first for a way to make {four} yourself.")
        }
        Cause::NoBlock | Cause::UnknownOrder => format!(
            "Before each move, look for the other player's {three}. Unless you can win, block it."
        ),
        Cause::PlayedUnder => "Before you drop a disc, look at the square above it. If the other \
             player would win there, choose another column."
            .into(),
        Cause::OpenEnds if rules.connect() >= Rules::CLASSIC.connect() => format!(
            "When the other player has {two} in a line with room at both ends, put your disc beside \
             or between them."
        ),
        Cause::OpenEnds | Cause::DoubleThreat => "Look for a square that would give the other \
             player two ways to win, and take it first."
            .into(),
        Cause::CrossingLines => format!(
            "When the other player builds two lines at once, block one of them early, while it has \
             only {two}."
        ),
        Cause::StackedThreat => format!(
            "When two of the other player's lines lead to the same column, block one of them early, \
             while it has only {two}."
        ),
        Cause::OutOfSafeMoves(_) => format!(
            "Block a line while it has only {two}, even if its last square is out of reach."
        ),
        Cause::Pop => format!(
            "Before each move, look at the other player's bottom discs. If popping one would make {four}, find a drop or a pop that changes that."
        ),
        Cause::OwnPop => "Before you pop, picture that column one row lower. If the other player \
             would win then, make another move."
            .into(),
        Cause::Draw => {
            "One way to win is easy to block. Try to make two at once, with one disc.".into()
        }
        Cause::Forfeit(Forfeit::Resignation) => {
            "Play on to the end. The other player still has to find the win.".into()
        }
        Cause::Forfeit(Forfeit::Time) => format!(
            "When time is short, check just two things: can you make {four}, and must you block?"
        ),
    }
}

//! Reads a pasted game. In the game there are no options, so what one would settle is asked.

use connect4::notation::{
    Advice, Dialect, MAX_LINE_BYTES, Problem, ReadError, Reading, Symbols, read_one,
};
use connect4::rules::{Disc, Rules};

use super::{Answer, Notice, Question, QuestionBox};
use crate::model::{Match, Origin};

pub enum Pasted {
    Game(Reading),
    Doubt(QuestionBox),
    Refused(Notice),
}

#[derive(Clone, Copy)]
pub enum PasteDoubt {
    OtherBoard(Rules),
    WhichIsRed([char; 2]),
    DidBegin(Disc),
}

pub fn read(text: &str, dialect: Dialect, state: &Match) -> Pasted {
    if text.len() > MAX_LINE_BYTES {
        return Pasted::Refused(Notice::PasteTooLong);
    }
    if let Some(reading) = as_game_in_play(text, dialect, state) {
        return Pasted::Game(reading);
    }
    let error = match read_one(text.as_bytes(), dialect) {
        Ok(reading) => return Pasted::Game(reading),
        Err(error) => error,
    };
    if let ReadError::Refused { problem, .. } = &error
        && let Some(doubt) = doubt(problem, text, dialect, state.terms().rules)
    {
        return doubt;
    }
    Pasted::Refused(Notice::PasteRefused(error.to_string()))
}

/// A text that carries the game in play on need not say who began it.
fn as_game_in_play(text: &str, dialect: Dialect, state: &Match) -> Option<Reading> {
    if state.round().move_count() == 0 {
        return None;
    }
    let reading = read_one(text.as_bytes(), dialect.first(state.game().first())).ok()?;
    let origin = Origin::of_reading(reading.known_from);
    let is_it = state.is_in_play(&reading.game, origin)
        || state.move_leading_to(&reading.game, origin).is_some();
    if is_it { Some(reading) } else { None }
}

fn doubt(problem: &Problem, text: &str, dialect: Dialect, rules: Rules) -> Option<Pasted> {
    if let Some((columns, rows)) = problem.size() {
        let sized = Rules::new(columns, rows, rules.connect()).or(Rules::new(
            columns,
            rows,
            Rules::CLASSIC.connect(),
        ));
        return other_board(text, dialect, sized.ok()?);
    }
    match problem.advice()? {
        Advice::Alphabet(seen) => other_symbols(text, dialect, seen),
        Advice::First(first) => {
            Some(confirm(PasteDoubt::DidBegin(first), text, dialect.first(first)))
        }
        _ => None,
    }
}

/// It is offered only if the text can be played there, at most after another question.
fn other_board(text: &str, dialect: Dialect, rules: Rules) -> Option<Pasted> {
    let dialect = dialect.rules(rules);
    if let Err(ReadError::Refused { problem, .. }) = read_one(text.as_bytes(), dialect)
        && !matches!(problem.advice(), Some(Advice::Alphabet(_) | Advice::First(_)))
    {
        return None;
    }
    Some(confirm(PasteDoubt::OtherBoard(rules), text, dialect))
}

fn confirm(doubt: PasteDoubt, text: &str, if_so: Dialect) -> Pasted {
    Pasted::Doubt(QuestionBox::confirm(Question::Paste(
        doubt,
        text.into(),
        vec![(Answer::Yes, if_so)],
    )))
}

fn other_symbols(text: &str, dialect: Dialect, seen: Symbols) -> Option<Pasted> {
    let mut ways = Vec::new();
    let mut is_readable = false;
    for symbols in [seen, seen.swapped()] {
        let way = dialect.symbols(symbols);
        // A board does not show who began, but its counts may fit only one way.
        let starters = [way, way.first(Disc::Red), way.first(Disc::Yellow)];
        let fitting = starters.into_iter().find(|&way| read_one(text.as_bytes(), way).is_ok());
        is_readable |= fitting.is_some();
        let [red, _] = symbols.discs();
        ways.push((Answer::Symbol(red), fitting.unwrap_or(way)));
    }
    if !is_readable {
        return None;
    }
    let mut answers: Vec<_> = ways.iter().map(|&(answer, _)| answer).collect();
    answers.push(Answer::Cancel);
    let question = Question::Paste(PasteDoubt::WhichIsRed(seen.discs()), text.into(), ways);
    Some(Pasted::Doubt(QuestionBox::choose(question, answers)))
}

//! The questions, and the text fields.

use super::{Names, and_draws, side_by_side};
use crate::app::{Answer, FieldPurpose, FileFormat, PasteDoubt, Question};
use crate::model::{Name, PatternFormat, Player, Tally, Terms};
use crate::support::display::listed;

const UNFINISHED: &str = "This game goes into the history, unfinished.";

pub struct Asked {
    pub title: String,
    /// What a yes would bring about, or why it is asked.
    pub text: String,
}

fn asked(title: impl Into<String>, text: impl Into<String>) -> Asked {
    Asked { title: title.into(), text: text.into() }
}

/// `names` are those at the board.
pub fn question(question: &Question, names: Names) -> Asked {
    match question {
        Question::NewMatch => {
            asked("Start a new match?", "The score goes back to 0. The history is kept.")
        }
        Question::NextGame => asked("Start the next game?", UNFINISHED),
        Question::NewGame(_) => asked("Start a new game?", UNFINISHED),
        Question::EndMatch(change, score) => end_match(change.proposal.terms(), score),
        &Question::Resign(loser) => asked(
            format!("Does {} resign?", names[loser]),
            format!("{} would win this game.", names[loser.other()]),
        ),
        Question::SamePeople(_, corrections) => same_people(corrections),
        Question::CallOffMeeting(_) => asked(
            "Call their game off?",
            format!(
                "{} and {} have begun it. It will not count in the table.",
                names.red, names.yellow
            ),
        ),
        Question::EndParty => asked("End the party?", super::party::AFTER_THE_END),
        Question::LeaveRemote(side) => {
            asked("Leave the remote match?", super::remote::how_to_return(*side))
        }
        Question::SomeoneElse(side, them) => {
            asked("Play someone else?", super::remote::someone_else(*side, them.as_str()))
        }
        Question::Paste(PasteDoubt::OtherBoard(rules), ..) => {
            asked("Play on that board?", format!("The pasted board has {rules}."))
        }
        Question::Paste(PasteDoubt::WhichIsRed([one, other]), ..) => asked(
            "Which one is Red?",
            format!("The pasted board has discs written {one} and {other}."),
        ),
        Question::Paste(PasteDoubt::DidBegin(first), ..) => {
            asked(format!("Did {first} begin?"), "Only then is the pasted board possible.")
        }
        Question::Merge { from, to } => asked(
            format!("Merge into {to}?"),
            format!(
                "All games of {from} become games of {to}, and any between the two no longer count. This cannot be undone."
            ),
        ),
        Question::Overwrite(export) => {
            asked("Overwrite the file?", format!("{} already exists.", export.path))
        }
        Question::ReplacePattern { name } => {
            asked("Replace the pattern?", format!("Your gallery has a {name} already."))
        }
    }
}

fn end_match(terms: &Terms, score: &Tally) -> Asked {
    let players = terms.players();
    let length = terms.best_of.map_or("a single game".into(), |games| format!("a best of {games}"));
    let wins = side_by_side(players.as_ref().map(Player::label), score.wins);
    let draws = and_draws(score.draws);
    asked(
        "Start a new match?",
        format!("It is {wins}{draws}. To play {length}, you would start again from 0."),
    )
}

fn same_people(corrections: &[(Name, Name)]) -> Asked {
    if corrections.iter().all(|(old, _)| !old.is_chosen()) {
        let names = listed(corrections.iter().map(|(_, new)| new), "and");
        return asked(
            "Was that your game?",
            format!("If so, it counts for {names}. If not, the score starts from 0."),
        );
    }
    let title = if corrections.len() == 1 { "The same person?" } else { "The same people?" };
    let pairs = corrections.iter().map(|(old, new)| format!("{new} another name for {old}"));
    let old_names = corrections.iter().map(|(old, _)| old);
    asked(
        title,
        format!(
            "Is {}? If so, you play on. If not, this game is saved for {}, and a new one begins.",
            listed(pairs, "and"),
            listed(old_names, "and")
        ),
    )
}

pub fn answer(answer: Answer) -> String {
    match answer {
        Answer::Yes => "Yes".into(),
        Answer::No => "No".into(),
        Answer::Symbol(symbol) => symbol.into(),
        Answer::Cancel => "Cancel".into(),
    }
}

pub fn field_title(title: &FieldPurpose) -> String {
    match title {
        FieldPurpose::NewName(player) => format!("New name for {player}"),
        FieldPurpose::Symbol { .. } => "Symbol".into(),
        FieldPurpose::DiagonalSymbol { .. } => "Symbol of the diagonal".into(),
        FieldPurpose::OverlaySymbol { .. } => "Symbol of the overlay".into(),
        FieldPurpose::Size { .. } => "Size".into(),
        FieldPurpose::OverlaySize { .. } => "Size of the overlay".into(),
        FieldPurpose::File => "Export to the file".into(),
        FieldPurpose::GameFile(_) => "Save it in the folder you started from".into(),
        FieldPurpose::GameTitle(_) => "A title for this game".into(),
        FieldPurpose::PatternName => "Keep it under the name".into(),
        FieldPurpose::OwnName => "Your name".into(),
        FieldPurpose::Address => "Your friend's address".into(),
        FieldPurpose::Code => "The code".into(),
    }
}

pub fn format_name(format: FileFormat) -> &'static str {
    match format {
        FileFormat::Pattern(PatternFormat::Text) => "Exact text",
        FileFormat::Pattern(PatternFormat::Aligned) => "Aligned text",
        FileFormat::Pattern(PatternFormat::Ansi) => "ANSI colour, for a terminal",
        FileFormat::Pattern(PatternFormat::Svg) => "SVG picture",
        FileFormat::Gif => "A moving picture",
        FileFormat::Pgn => "The moves, for a program",
    }
}

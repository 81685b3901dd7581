//! The one table of keys. It feeds the key handling, the footer and the help.

use connect4::rules::Column;
use crossterm::event::KeyCode::{self, *};

use crate::app::{Command, Command as Do, Context, Context as In};
use crate::ui::KeyHelp;

struct Binding {
    contexts: &'static [Context],
    commands: &'static [(&'static [KeyCode], Command)],
    help: KeyHelp,
}

const fn bind(
    contexts: &'static [Context],
    commands: &'static [(&'static [KeyCode], Command)],
    keys: &'static str,
    help: &'static str,
) -> Binding {
    Binding { contexts, commands, help: KeyHelp { keys, help, footer: None } }
}

impl Binding {
    const fn footer(mut self, keys: &'static str, word: &'static str) -> Self {
        self.help.footer = Some((keys, word));
        self
    }
}

const GAME: &[Context] = &[In::Playing, In::GameOver];
const AIMING: &[Context] = &[In::Playing, In::Practice];
const WORKSHOP: &[Context] = &[In::Workshop];
const TABS: &[Context] = &[
    In::Playing,
    In::GameOver,
    In::Workshop,
    In::ReviewAsks,
    In::ReviewEmpty,
    In::Review,
    In::Practice,
    In::Answer,
    In::Games,
];

type Keys = &'static [(&'static [KeyCode], Command)];
const SIDEWAYS: Keys =
    &[(&[Left, Char('a'), Char('h')], Do::Left), (&[Right, Char('d'), Char('l')], Do::Right)];
const UPRIGHT: Keys = &[(&[Up], Do::Up), (&[Down], Do::Down)];
const PAGES: Keys = &[(&[PageUp], Do::PageUp), (&[PageDown], Do::PageDown)];
const ENDS: Keys = &[(&[Home], Do::First), (&[End], Do::Last)];
const ACCEPT: Keys = &[(&[Enter], Do::Accept)];
const CANCEL: Keys = &[(&[Esc], Do::Cancel)];
const DIGITS: Keys = &[
    (&[Char('1')], Do::Drop(Column::ALL[0])),
    (&[Char('2')], Do::Drop(Column::ALL[1])),
    (&[Char('3')], Do::Drop(Column::ALL[2])),
    (&[Char('4')], Do::Drop(Column::ALL[3])),
    (&[Char('5')], Do::Drop(Column::ALL[4])),
    (&[Char('6')], Do::Drop(Column::ALL[5])),
    (&[Char('7')], Do::Drop(Column::ALL[6])),
];

/// In the order of the help and the footer. A narrow footer keeps its first keys and its last.
#[rustfmt::skip]
const BINDINGS: &[Binding] = &[
    bind(AIMING, SIDEWAYS, "← →, a d, h l", "Aim. The mouse aims too").footer("←→", "aim"),
    bind(AIMING, &[(&[Enter, Char(' '), Down], Do::Accept)], "Enter, Space, ↓", "Drop the disc. So does a click").footer("Enter", "drop"),
    bind(AIMING, DIGITS, "1 to 7", "Drop in that column"),
    bind(&[In::GameOver], &[(&[Char('n')], Do::Next)], "n", "Next game; the other player starts").footer("n", "next game"),
    bind(&[In::GameOver], &[(&[Char('w')], Do::Review)], "w", "See where the game turned").footer("w", "review"),
    bind(&[In::Playing, In::GameOver, In::Practice], &[(&[Char('u')], Do::Undo)], "u", "Undo").footer("u", "undo"),
    bind(GAME, &[(&[Char('r')], Do::Redo)], "r", "Redo"),
    bind(&[In::Playing], &[(&[Char('i')], Do::Hint), (&[Esc], Do::Cancel)], "i", "Hint; again for the outcome of each column").footer("i", "hint"),
    bind(&[In::Playing], &[(&[Char('n')], Do::Next)], "n", "Next game; the other player starts"),
    bind(GAME, &[(&[Char('v')], Do::ChooseOpponent)], "v", "Play the computer, or a person again").footer("v", "opponent"),
    bind(GAME, &[(&[Char('e')], Do::EditNames)], "e", "Edit the names"),
    bind(GAME, &[(&[Char('m')], Do::NewMatch)], "m", "New match, from a score of 0"),
    bind(&[In::Playing], &[(&[Char('p')], Do::Pause)], "p", "Pause the clock"),
    bind(GAME, &[(&[Char('c')], Do::Copy)], "c", "Copy the moves. Paste a game to play from it"),

    bind(WORKSHOP, &[(&[Char('n')], Do::Next), (&[Char('p')], Do::Previous)], "n, p", "Next or previous pattern of the gallery").footer("n", "pattern"),
    bind(WORKSHOP, &[(&[Char('s')], Do::Symbol)], "s", "Type the symbol").footer("s", "symbol"),
    bind(WORKSHOP, &[(&[Char('+'), Char('=')], Do::Grow), (&[Char('-')], Do::Shrink)], "+, -", "Make it larger or smaller").footer("+-", "size"),
    bind(WORKSHOP, &[(&[Char('z')], Do::Size)], "z", "Type the size"),
    bind(WORKSHOP, &[(&[Char('d')], Do::Diagonal)], "d", "Insert a diagonal").footer("d", "diagonal"),
    bind(WORKSHOP, &[(&[Char('w')], Do::DoubleWidth)], "w", "Double the width").footer("w", "double"),
    bind(WORKSHOP, &[(&[Char('o')], Do::Overlay)], "o", "Overlay a smaller checkerboard"),
    bind(WORKSHOP, &[(&[Char('v')], Do::ShiftDown)], "v", "Shift the rows down"),
    bind(WORKSHOP, &[(&[Char('u')], Do::Undo)], "u", "Undo").footer("u", "undo"),
    bind(WORKSHOP, &[(&[Char('r')], Do::Reset)], "r", "Reset to a plain checkerboard"),
    bind(WORKSHOP, &[(&[Char('f')], Do::Save)], "f", "Save the exact text to a file"),
    bind(WORKSHOP, &[(&[Left], Do::Left), (&[Right], Do::Right), (&[Up], Do::Up), (&[Down], Do::Down)], "← → ↑ ↓", "Scroll"),

    bind(&[In::ReviewAsks], &[(&[Char('y')], Do::Accept)], "y", "Review the game under way").footer("y", "show it"),
    bind(&[In::ReviewAsks], &[(&[Char('n'), Esc], Do::Cancel)], "n, Esc", "Back to the game").footer("n", "back"),
    bind(&[In::Review], UPRIGHT, "↑ ↓", "Previous or next key moment").footer("↑↓", "moments"),
    bind(&[In::Review, In::Answer], SIDEWAYS, "← →", "Step through the moves").footer("←→", "step"),
    bind(&[In::Review, In::Answer], &[(&[Enter], Do::TryAgain)], "Enter", "Try this move again").footer("Enter", "retry"),
    bind(&[In::Review, In::Practice], &[(&[Char('s')], Do::ShowAnswer)], "s", "Show the best move, and how it goes on").footer("s", "answer"),
    bind(&[In::Review], &[(&[Char('w')], Do::ShowLine)], "w", "Show the winning line from the position in view").footer("w", "line"),
    bind(&[In::Review], &[(&[Char('p')], Do::PlayOn)], "p", "Play on from here, on a copy").footer("p", "play on"),
    bind(&[In::Review, In::ReviewAsks], &[(&[Char('g')], Do::Games)], "g", "Choose a game from the history").footer("g", "games"),
    bind(&[In::Review], &[(&[Char('c')], Do::Copy)], "c", "Copy the moves"),
    bind(&[In::Games, In::Opponent], UPRIGHT, "↑ ↓", "Choose").footer("↑↓", "choose"),
    bind(&[In::Games], ACCEPT, "Enter", "Review the chosen game").footer("Enter", "review"),
    bind(&[In::Workshop, In::Games], PAGES, "PgUp, PgDn", "Up or down a page"),
    bind(&[In::Workshop, In::Games, In::Review, In::Answer], ENDS, "Home, End", "To the start or the end"),
    bind(&[In::Practice, In::Answer, In::Games], CANCEL, "Esc", "Back to the review").footer("Esc", "back"),

    bind(&[In::Help], UPRIGHT, "↑ ↓", "Scroll"),
    bind(&[In::Help], &[(&[Esc, Enter, Char('?')], Do::Cancel)], "Esc", "Close").footer("Esc", "close"),
    bind(&[In::Question], &[(&[Char('y')], Do::Accept)], "y", "Yes").footer("y", "yes"),
    bind(&[In::Question], &[(&[Char('n'), Esc], Do::Cancel)], "n, Esc", "No").footer("n", "no"),
    bind(&[In::Opponent], SIDEWAYS, "← →", "The computer's colour").footer("←→", "colour"),
    bind(&[In::Field], &[(&[Backspace], Do::Erase), (&[Delete], Do::EraseAll), (&[Right, End], Do::Right)], "Backspace", "Erase"),
    bind(&[In::Field, In::Opponent], ACCEPT, "Enter", "Accept").footer("Enter", "ok"),
    bind(&[In::Field, In::Opponent], CANCEL, "Esc", "Cancel").footer("Esc", "cancel"),
    bind(&[In::Help, In::Question, In::Opponent], &[(&[Char('q')], Do::Quit)], "q", "Quit"),

    bind(TABS, &[(&[Char('t')], Do::Theme)], "t", "Theme: dark, light, or for colour-blind players"),
    bind(TABS, &[(&[Tab], Do::NextTab), (&[BackTab], Do::PreviousTab)], "Tab, Shift-Tab", "Next or previous tab").footer("Tab", "tabs"),
    bind(TABS, &[(&[Char('q')], Do::Quit)], "q, Ctrl-C", "Quit. The game is kept for next time").footer("q", "quit"),
    bind(TABS, &[(&[Char('?'), F(1)], Do::Help)], "?", "This help").footer("?", "help"),
];

fn active(context: Context) -> impl Iterator<Item = &'static Binding> {
    BINDINGS.iter().filter(move |binding| binding.contexts.contains(&context))
}

pub fn command(context: Context, key: KeyCode) -> Option<Command> {
    let mut commands = active(context).flat_map(|binding| binding.commands);
    commands.find(|(keys, _)| keys.contains(&key)).map(|&(_, command)| command)
}

pub fn legend(context: Context) -> Vec<KeyHelp> {
    active(context).map(|binding| binding.help).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use strum::VariantArray;

    use super::*;

    #[test]
    fn no_key_has_two_meanings_and_escape_never_quits() {
        for &context in Context::VARIANTS {
            let mut seen = HashSet::new();
            for key in
                active(context).flat_map(|binding| binding.commands).flat_map(|(keys, _)| *keys)
            {
                assert!(seen.insert(key), "{key:?} twice in {context:?}");
            }
            assert_ne!(command(context, Esc), Some(Do::Quit));
        }
    }
}

use strum::VariantArray;

use crate::keymap::{CommandName, Label, Table};
use connect4::rules::Disc;

/// What the arrows move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Focus {
    Gallery,
    /// Only while some of it is out of view.
    Pattern,
    /// A line of the recipe, of which 0 is the board itself.
    Line(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum StepKind {
    Diagonal,
    Double,
    Overlay,
    Shift,
}

impl StepKind {
    pub fn command(self) -> CommandName {
        match self {
            Self::Diagonal => CommandName::Diagonal,
            Self::Double => CommandName::Double,
            Self::Overlay => CommandName::Overlay,
            Self::Shift => CommandName::Shift,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Browse(isize),
    Symbol,
    Size,
    Resize(isize),
    OfferSteps,
    Add(StepKind),
    Clear,
    Undo,
    Redo,
    View,
    Palette,
    Zoom(i16),
    /// Down and right.
    Scroll(isize, isize),
    Page(isize),
    Play,
    Flag(Disc),
    Surprise,
    Keep,
    Export,
    Copy,
    EnterSteps,
    ToGame,
    ToGallery,
    ToPattern,
    ChooseStep(isize),
    ChangeStep,
    MoveStep(isize),
    DeleteStep,
}

/// In the list of steps that can be added.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MenuCommand {
    Choose(isize),
    Add(StepKind),
    Cancel,
}

pub fn menu_keys(chosen: StepKind) -> Table<MenuCommand> {
    use MenuCommand::*;

    let mut keys = Table::new();
    keys.bar(Label::Choose, [Choose(-1), Choose(1)]);
    keys.bar(Label::Accept, [Add(chosen)]);
    keys.bar(Label::Cancel, [Cancel]);
    keys.unlisted(StepKind::VARIANTS.iter().map(|&kind| (kind.command(), Add(kind))));
    keys
}

/// `is_whole` says that all of the pattern is in view.
pub fn keys(focus: Focus, is_whole: bool) -> Table<Command> {
    use Command::*;

    let mut keys = match focus {
        Focus::Gallery => gallery_keys(is_whole),
        Focus::Pattern => scroll_keys(),
        Focus::Line(_) => step_keys(),
    };
    let is_in_steps = matches!(focus, Focus::Line(_));
    if !is_in_steps {
        keys.bar(Label::Flag, Disc::ALL.map(Flag));
        keys.bar(Label::Surprise, [Surprise]);
    }
    keys.bar(Label::AddStep, [OfferSteps]);
    keys.help(Label::StepKeys, StepKind::VARIANTS.iter().copied().map(Add));
    if focus == Focus::Gallery {
        keys.bar(Label::ToGame, [ToGame]);
    }
    if !is_in_steps {
        keys.include(pattern_keys(), |command| command);
    }
    keys.help(Label::Symbol, [Symbol]);
    keys.help(Label::Resize, [Resize(1), Resize(-1)]);
    keys.help(Label::TypeSize, [Size]);
    keys.add(Label::UndoEdit, [Undo], is_in_steps);
    keys.help(Label::RedoEdit, [Redo]);

    keys
}

fn step_keys() -> Table<Command> {
    use Command::*;

    let mut keys = Table::new();
    keys.bar(Label::ChooseStep, [ChooseStep(-1), ChooseStep(1)]);
    keys.bar(Label::ChangeStep, [ChangeStep]);
    keys.bar(Label::MoveStep, [MoveStep(-1), MoveStep(1)]);
    keys.bar(Label::DeleteStep, [DeleteStep]);
    keys.bar(Label::LeaveSteps, [ToGallery]);
    keys.unlisted([(CommandName::Steps, ToGallery)]);
    keys
}

fn gallery_keys(is_whole: bool) -> Table<Command> {
    use Command::*;

    let mut keys = Table::new();
    keys.bar(Label::BrowseGallery, [Browse(-1), Browse(1)]);
    keys.unlisted([(CommandName::Back, Browse(-1)), (CommandName::Forward, Browse(1))]);
    keys.add(Label::StartScrolling, [ToPattern], !is_whole);
    keys
}

fn scroll_keys() -> Table<Command> {
    use Command::*;

    let mut keys = Table::new();
    keys.bar(Label::ScrollPattern, [Scroll(0, -1), Scroll(0, 1), Scroll(-1, 0), Scroll(1, 0)]);
    keys.bar(Label::BackToGallery, [ToGallery]);
    keys
}

/// Those for the pattern as a whole.
fn pattern_keys() -> Table<Command> {
    use Command::*;

    let copy = if cfg!(unix) { Label::CopyOrPasteRecipe } else { Label::CopyRecipe };
    let mut keys = Table::new();
    keys.bar(Label::KeepPattern, [Keep]);
    keys.bar(Label::EnterSteps, [EnterSteps]);
    keys.bar(Label::ExportPattern, [Export]);
    keys.help(Label::NextPattern, [Browse(1), Browse(-1)]);
    keys.help(Label::PlayRecipe, [Play]);
    keys.help(Label::TilesOrText, [View]);
    keys.help(Label::Palette, [Palette]);
    keys.help(Label::Zoom, [Zoom(-1), Zoom(1)]);
    keys.help(Label::Page, [Page(-1), Page(1)]);
    keys.help(Label::StartOrEnd, [Scroll(isize::MIN, isize::MIN), Scroll(isize::MAX, isize::MAX)]);
    keys.help(Label::ClearSteps, [Clear]);
    keys.help(copy, [Copy]);
    keys
}

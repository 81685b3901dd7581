use strum::VariantArray;

use crate::keymap::{CommandName, Table, Topic};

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
    Keep,
    Export,
    Copy,
    EnterSteps,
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
    keys.bar(Topic::Choose, [(CommandName::Up, Choose(-1)), (CommandName::Down, Choose(1))]);
    keys.bar(Topic::Accept, [(CommandName::Accept, Add(chosen))]);
    keys.bar(Topic::Cancel, [(CommandName::Cancel, Cancel)]);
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
    keys.bar(Topic::AddStep, [(CommandName::AddStep, OfferSteps)]);
    keys.help(Topic::StepKeys, StepKind::VARIANTS.iter().map(|&kind| (kind.command(), Add(kind))));
    if !is_in_steps {
        keys.include(pattern_keys(), |command| command);
    }
    keys.help(Topic::Symbol, [(CommandName::Symbol, Symbol)]);
    keys.help(
        Topic::Resize,
        [(CommandName::Larger, Resize(1)), (CommandName::Smaller, Resize(-1))],
    );
    keys.help(Topic::TypeSize, [(CommandName::Size, Size)]);
    keys.add(Topic::UndoEdit, [(CommandName::UndoEdit, Undo)], is_in_steps);
    keys.help(Topic::RedoEdit, [(CommandName::RedoEdit, Redo)]);
    keys
}

fn step_keys() -> Table<Command> {
    use Command::*;

    let choose = [(CommandName::Up, ChooseStep(-1)), (CommandName::Down, ChooseStep(1))];
    let reorder = [(CommandName::Back, MoveStep(-1)), (CommandName::Forward, MoveStep(1))];
    let mut keys = Table::new();
    keys.bar(Topic::ChooseStep, choose);
    keys.bar(Topic::ChangeStep, [(CommandName::Accept, ChangeStep)]);
    keys.bar(Topic::MoveStep, reorder);
    keys.bar(Topic::DeleteStep, [(CommandName::Remove, DeleteStep)]);
    keys.bar(Topic::LeaveSteps, [(CommandName::Cancel, ToGallery)]);
    keys.unlisted([(CommandName::Steps, ToGallery)]);
    keys
}

fn gallery_keys(is_whole: bool) -> Table<Command> {
    use Command::*;

    let mut keys = Table::new();
    keys.bar(Topic::BrowseGallery, [(CommandName::Up, Browse(-1)), (CommandName::Down, Browse(1))]);
    keys.unlisted([(CommandName::Back, Browse(-1)), (CommandName::Forward, Browse(1))]);
    keys.add(Topic::StartScrolling, [(CommandName::Scroll, ToPattern)], !is_whole);
    keys
}

fn scroll_keys() -> Table<Command> {
    use Command::*;

    let scroll = [
        (CommandName::Back, Scroll(0, -1)),
        (CommandName::Forward, Scroll(0, 1)),
        (CommandName::Up, Scroll(-1, 0)),
        (CommandName::Down, Scroll(1, 0)),
    ];
    let mut keys = Table::new();
    keys.bar(Topic::ScrollPattern, scroll);
    keys.bar(Topic::BackToGallery, [(CommandName::Gallery, ToGallery)]);
    keys
}

/// Those for the pattern as a whole.
fn pattern_keys() -> Table<Command> {
    use Command::*;

    let ends = [
        (CommandName::First, Scroll(isize::MIN, isize::MIN)),
        (CommandName::Last, Scroll(isize::MAX, isize::MAX)),
    ];
    let copy = if cfg!(unix) { Topic::CopyOrPasteRecipe } else { Topic::CopyRecipe };
    let mut keys = Table::new();
    keys.bar(Topic::KeepPattern, [(CommandName::Keep, Keep)]);
    keys.bar(Topic::EnterSteps, [(CommandName::Steps, EnterSteps)]);
    keys.bar(Topic::ExportPattern, [(CommandName::Save, Export)]);
    keys.help(
        Topic::NextPattern,
        [(CommandName::Next, Browse(1)), (CommandName::Previous, Browse(-1))],
    );
    keys.help(Topic::PlayRecipe, [(CommandName::Play, Play)]);
    keys.help(Topic::TilesOrText, [(CommandName::View, View)]);
    keys.help(Topic::Palette, [(CommandName::Palette, Palette)]);
    keys.help(Topic::Zoom, [(CommandName::ZoomOut, Zoom(-1)), (CommandName::ZoomIn, Zoom(1))]);
    keys.help(Topic::Page, [(CommandName::PageUp, Page(-1)), (CommandName::PageDown, Page(1))]);
    keys.help(Topic::StartOrEnd, ends);
    keys.help(Topic::ClearSteps, [(CommandName::Remove, Clear)]);
    keys.help(copy, [(CommandName::Copy, Copy)]);
    keys
}

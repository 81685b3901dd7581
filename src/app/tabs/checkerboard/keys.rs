use crate::keymap::{CommandName, Table, Topic};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Browse(isize),
    Symbol,
    Size,
    Resize(isize),
    Diagonal,
    Double,
    Overlay,
    Shift,
    Clear,
    Undo,
    Redo,
    View,
    Palette,
    Zoom(i16),
    /// Down and right. Where all is in view, it browses instead.
    Scroll(isize, isize),
    Page(isize),
    Play,
    Keep,
    Save,
    Copy,
    EnterSteps,
    LeaveSteps,
    ChooseStep(isize),
    ChangeStep,
    MoveStep(isize),
    DeleteStep,
}

pub fn keys(is_in_steps: bool) -> Table<Command> {
    use Command::*;

    let mut keys = if is_in_steps { step_keys() } else { pattern_keys() };
    keys.bar(Topic::Symbol, [(CommandName::Symbol, Symbol)]);
    keys.help(
        Topic::Resize,
        [(CommandName::Larger, Resize(1)), (CommandName::Smaller, Resize(-1))],
    );
    keys.help(Topic::TypeSize, [(CommandName::Size, Size)]);
    keys.bar(Topic::Diagonal, [(CommandName::Diagonal, Diagonal)]);
    keys.bar(Topic::Double, [(CommandName::Double, Double)]);
    keys.bar(Topic::Overlay, [(CommandName::Overlay, Overlay)]);
    keys.bar(Topic::Shift, [(CommandName::Shift, Shift)]);
    keys.bar(Topic::Undo, [(CommandName::UndoEdit, Undo)]);
    keys.help(Topic::Redo, [(CommandName::RedoEdit, Redo)]);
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
    keys.bar(Topic::LeaveSteps, [(CommandName::Cancel, LeaveSteps)]);
    keys.unlisted([(CommandName::Steps, LeaveSteps)]);
    keys
}

fn pattern_keys() -> Table<Command> {
    use Command::*;

    let browse = [(CommandName::Next, Browse(1)), (CommandName::Previous, Browse(-1))];
    let scroll = [
        (CommandName::Back, Scroll(0, -1)),
        (CommandName::Forward, Scroll(0, 1)),
        (CommandName::Up, Scroll(-1, 0)),
        (CommandName::Down, Scroll(1, 0)),
    ];
    let ends = [
        (CommandName::First, Scroll(isize::MIN, isize::MIN)),
        (CommandName::Last, Scroll(isize::MAX, isize::MAX)),
    ];
    let copy = if cfg!(unix) { Topic::CopyOrPasteRecipe } else { Topic::CopyRecipe };
    let mut keys = Table::new();
    keys.bar(Topic::BrowseGallery, browse);
    keys.bar(Topic::SavePattern, [(CommandName::Save, Save)]);
    keys.bar(Topic::PlayRecipe, [(CommandName::Play, Play)]);
    keys.bar(Topic::EnterSteps, [(CommandName::Steps, EnterSteps)]);
    keys.bar(Topic::TilesOrText, [(CommandName::View, View)]);
    keys.bar(Topic::Palette, [(CommandName::Palette, Palette)]);
    keys.help(Topic::Zoom, [(CommandName::ZoomOut, Zoom(-1)), (CommandName::ZoomIn, Zoom(1))]);
    keys.help(Topic::ScrollPattern, scroll);
    keys.help(Topic::Page, [(CommandName::PageUp, Page(-1)), (CommandName::PageDown, Page(1))]);
    keys.help(Topic::StartOrEnd, ends);
    keys.help(Topic::ClearSteps, [(CommandName::Remove, Clear)]);
    keys.help(Topic::KeepPattern, [(CommandName::Keep, Keep)]);
    keys.help(copy, [(CommandName::Copy, Copy)]);
    keys
}

use crate::keymap::{Name, Table};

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

#[rustfmt::skip]
pub fn keys(is_in_steps: bool) -> Table<Command> {
    use Command::*;

    let table = match is_in_steps {
        true => Table::new()
            .bar([(Name::Up, ChooseStep(-1)), (Name::Down, ChooseStep(1))], "choose", "Choose a step")
            .bar([(Name::Accept, ChangeStep)], "change", "Change its symbol or size")
            .bar([(Name::Back, MoveStep(-1)), (Name::Forward, MoveStep(1))], "move", "Move it earlier or later")
            .bar([(Name::Remove, DeleteStep)], "delete", "Delete it")
            .bar([(Name::Cancel, LeaveSteps)], "done", "Leave the steps")
            .key([(Name::Steps, LeaveSteps)], ""),
        false => Table::new()
            .bar([(Name::Next, Browse(1)), (Name::Previous, Browse(-1))], "pattern", "Next or previous pattern of the gallery")
            .bar([(Name::Save, Save)], "save", "Save as text, ANSI colour or SVG")
            .bar([(Name::Play, Play)], "play", "Play the recipe step by step")
            .bar([(Name::Steps, EnterSteps)], "steps", "Choose a step, to change, move or delete it")
            .bar([(Name::View, View)], "view", "Tiles, or the exact text")
            .bar([(Name::Palette, Palette)], "palette", "Next palette")
            .key([(Name::ZoomOut, Zoom(-1)), (Name::ZoomIn, Zoom(1))], "Zoom out or in")
            .key([(Name::Back, Scroll(0, -1)), (Name::Forward, Scroll(0, 1)), (Name::Up, Scroll(-1, 0)), (Name::Down, Scroll(1, 0))], "Scroll; or browse, if all is in view")
            .key([(Name::PageUp, Page(-1)), (Name::PageDown, Page(1))], "Up or down a page")
            .key([(Name::First, Scroll(isize::MIN, isize::MIN)), (Name::Last, Scroll(isize::MAX, isize::MAX))], "To the start or the end")
            .key([(Name::Remove, Clear)], "Clear the steps, down to a plain checkerboard")
            .key([(Name::Keep, Keep)], "Keep it in your own gallery")
            .key([(Name::Copy, Copy)], if cfg!(unix) { "Copy the recipe. Paste one to see it" } else { "Copy the recipe" }),
    };
    table
        .bar([(Name::Symbol, Symbol)], "symbol", "Type or pick the symbol")
        .key([(Name::Larger, Resize(1)), (Name::Smaller, Resize(-1))], "Make it larger or smaller")
        .key([(Name::Size, Size)], "Type the size")
        .bar([(Name::Diagonal, Diagonal)], "diagonal", "Insert a diagonal")
        .bar([(Name::Double, Double)], "double", "Double the width")
        .bar([(Name::Overlay, Overlay)], "overlay", "Overlay a smaller checkerboard")
        .bar([(Name::Shift, Shift)], "shift", "Shift the rows down")
        .bar([(Name::UndoEdit, Undo)], "undo", "Undo")
        .key([(Name::RedoEdit, Redo)], "Redo")
}

use crate::keymap::{CommandName, Table};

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
            .bar([(CommandName::Up, ChooseStep(-1)), (CommandName::Down, ChooseStep(1))], "choose", "Choose a step")
            .bar([(CommandName::Accept, ChangeStep)], "change", "Change its symbol or size")
            .bar([(CommandName::Back, MoveStep(-1)), (CommandName::Forward, MoveStep(1))], "move", "Move it earlier or later")
            .bar([(CommandName::Remove, DeleteStep)], "delete", "Delete it")
            .bar([(CommandName::Cancel, LeaveSteps)], "done", "Leave the steps")
            .key([(CommandName::Steps, LeaveSteps)], ""),
        false => Table::new()
            .bar([(CommandName::Next, Browse(1)), (CommandName::Previous, Browse(-1))], "pattern", "Next or previous pattern of the gallery")
            .bar([(CommandName::Save, Save)], "save", "Save as text, ANSI colour or SVG")
            .bar([(CommandName::Play, Play)], "play", "Play the recipe step by step")
            .bar([(CommandName::Steps, EnterSteps)], "steps", "Choose a step, to change, move or delete it")
            .bar([(CommandName::View, View)], "view", "Tiles, or the exact text")
            .bar([(CommandName::Palette, Palette)], "palette", "Next palette")
            .key([(CommandName::ZoomOut, Zoom(-1)), (CommandName::ZoomIn, Zoom(1))], "Zoom out or in")
            .key([(CommandName::Back, Scroll(0, -1)), (CommandName::Forward, Scroll(0, 1)), (CommandName::Up, Scroll(-1, 0)), (CommandName::Down, Scroll(1, 0))], "Scroll; or browse, if all is in view")
            .key([(CommandName::PageUp, Page(-1)), (CommandName::PageDown, Page(1))], "Up or down a page")
            .key([(CommandName::First, Scroll(isize::MIN, isize::MIN)), (CommandName::Last, Scroll(isize::MAX, isize::MAX))], "To the start or the end")
            .key([(CommandName::Remove, Clear)], "Clear the steps, down to a plain checkerboard")
            .key([(CommandName::Keep, Keep)], "Keep it in your own gallery")
            .key([(CommandName::Copy, Copy)], if cfg!(unix) { "Copy the recipe. Paste one to see it" } else { "Copy the recipe" }),
    };
    table
        .bar([(CommandName::Symbol, Symbol)], "symbol", "Type or pick the symbol")
        .key([(CommandName::Larger, Resize(1)), (CommandName::Smaller, Resize(-1))], "Make it larger or smaller")
        .key([(CommandName::Size, Size)], "Type the size")
        .bar([(CommandName::Diagonal, Diagonal)], "diagonal", "Insert a diagonal")
        .bar([(CommandName::Double, Double)], "double", "Double the width")
        .bar([(CommandName::Overlay, Overlay)], "overlay", "Overlay a smaller checkerboard")
        .bar([(CommandName::Shift, Shift)], "shift", "Shift the rows down")
        .bar([(CommandName::UndoEdit, Undo)], "undo", "Undo")
        .key([(CommandName::RedoEdit, Redo)], "Redo")
}

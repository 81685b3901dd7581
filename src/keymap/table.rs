use super::{CommandName, Label};

/// The commands of one screen. It feeds the key handling, the key bar and the help, in its order.
#[derive(Clone, Debug)]
pub struct Table<C> {
    commands: Vec<(CommandName, C)>,
    pub lines: Vec<Line>,
}

/// One line of the help, which may also stand in the key bar.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub label: Label,
    pub names: Vec<CommandName>,
    pub is_in_bar: bool,
}

impl<C> Table<C> {
    pub fn new() -> Self {
        Self { commands: Vec::new(), lines: Vec::new() }
    }

    /// Keys that stand in the key bar, and in the help.
    pub fn bar(&mut self, label: Label, commands: impl IntoIterator<Item = C>) {
        self.add(label, commands, true);
    }

    /// Keys that only the help lists.
    pub fn help(&mut self, label: Label, commands: impl IntoIterator<Item = C>) {
        self.add(label, commands, false);
    }

    /// Keys that go without saying.
    pub fn unlisted(&mut self, commands: impl IntoIterator<Item = (CommandName, C)>) {
        for (name, command) in commands {
            self.commands.push((name, command));
            self.lines.push(Line { label: Label::Unlisted, names: vec![name], is_in_bar: false });
        }
    }

    /// The commands are those for the label's names, in their order.
    pub fn add(&mut self, label: Label, commands: impl IntoIterator<Item = C>, is_in_bar: bool) {
        let mut names = Vec::new();
        for (&name, command) in label.row().names.iter().zip(commands) {
            names.push(name);
            self.commands.push((name, command));
        }
        self.lines.push(Line { label, names, is_in_bar });
    }

    /// Adds the keys of a part that several screens share.
    pub fn include<P>(&mut self, part: Table<P>, wrap: impl Fn(P) -> C) {
        for (name, command) in part.commands {
            self.commands.push((name, wrap(command)));
        }
        self.lines.extend(part.lines);
    }

    /// So that the name can be given another meaning.
    pub fn remove(&mut self, name: CommandName) {
        self.commands.retain(|(other, _)| *other != name);
        self.lines.retain(|line| line.names != [name]);
    }

    /// The first command whose name is wanted.
    pub fn find(self, is_wanted: impl Fn(CommandName) -> bool) -> Option<C> {
        self.commands.into_iter().find(|&(name, _)| is_wanted(name)).map(|(_, command)| command)
    }

    pub fn names(&self) -> Vec<CommandName> {
        self.commands.iter().map(|&(name, _)| name).collect()
    }
}

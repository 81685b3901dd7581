use smallvec::SmallVec;

use super::CommandName;

/// The commands of one screen. It feeds the key handling, the key bar and the help, in its order.
#[derive(Clone, Debug)]
pub struct Table<C> {
    pub(super) commands: Vec<(CommandName, C)>,
    pub lines: Vec<Line>,
}

/// One line of the help, which may also stand in the key bar.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub names: SmallVec<[CommandName; 16]>,
    /// Empty for a key that goes without saying.
    pub help: &'static str,
    pub word: Option<&'static str>,
}

impl<C> Table<C> {
    pub fn new() -> Self {
        Self { commands: Vec::with_capacity(32), lines: Vec::with_capacity(24) }
    }

    /// Keys that only the help lists.
    pub fn key(
        mut self,
        commands: impl IntoIterator<Item = (CommandName, C)>,
        help: &'static str,
    ) -> Self {
        let start = self.commands.len();
        self.commands.extend(commands);
        let names = self.commands[start..].iter().map(|&(name, _)| name).collect();
        self.lines.push(Line { names, help, word: None });
        self
    }

    /// Keys that stand in the key bar too, with a word.
    pub fn bar(
        self,
        commands: impl IntoIterator<Item = (CommandName, C)>,
        word: &'static str,
        help: &'static str,
    ) -> Self {
        let mut table = self.key(commands, help);
        table.lines.last_mut().into_iter().for_each(|line| line.word = Some(word));
        table
    }

    pub fn when(self, holds: bool, add: impl FnOnce(Self) -> Self) -> Self {
        if holds { add(self) } else { self }
    }

    /// With the keys of a part that several screens share.
    pub fn and<P>(mut self, part: Table<P>, wrap: impl Fn(P) -> C) -> Self {
        self.commands
            .extend(part.commands.into_iter().map(|(name, command)| (name, wrap(command))));
        self.lines.extend(part.lines);
        self
    }

    pub fn named(self, wanted: CommandName) -> Option<C> {
        self.commands.into_iter().find(|&(name, _)| name == wanted).map(|(_, command)| command)
    }

    pub fn names(&self) -> Vec<CommandName> {
        self.commands.iter().map(|&(name, _)| name).collect()
    }
}

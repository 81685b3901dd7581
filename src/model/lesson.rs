use strum::{Display, EnumString, VariantArray};

/// In the course's order. Each assumes only those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Lesson {
    WinOrBlock,
    UnderAThreat,
    OpenTwo,
    Centre,
    DoubleThreat,
    StackedThreat,
    Forcing,
    RunningOut,
    OddAndEven,
    OnTop,
    Undercut,
}

impl Lesson {
    pub const EXERCISES: usize = 3;

    /// From 1.
    pub fn number(self) -> usize {
        self as usize + 1
    }

    pub fn next(self) -> Option<Self> {
        Self::VARIANTS.get(self.number()).copied()
    }
}

/// How far one player has come with one lesson.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LessonRecord {
    /// The first tries of a sitting that was broken off, so fewer than [`Lesson::EXERCISES`].
    pub begun: Vec<bool>,
    /// The most exercises solved in one sitting, once the lesson has been finished.
    pub best: Option<usize>,
}

impl LessonRecord {
    /// `place` counts the sitting's exercises from 0.
    pub(super) fn add(&mut self, place: usize, solved: bool) {
        // A line that was damaged leaves a gap.
        self.begun.resize(place, false);
        self.begun.push(solved);
        if self.begun.len() == Lesson::EXERCISES {
            let count = self.begun.drain(..).filter(|&solved| solved).count();
            self.best = self.best.max(Some(count));
        }
    }
}

//! The course: each lesson's demonstration, and its exercises.

mod demonstration;
mod rule;
mod task;

pub use demonstration::{DemoStep, demonstration};
pub use rule::fours_through;
pub use task::Task;

use super::{Cause, Story};
use crate::model::{Forfeit, Lesson};

impl Story {
    /// The one that would have helped most.
    pub fn lesson(&self) -> Option<Lesson> {
        Some(match self.cause {
            Cause::MissedFour | Cause::NoBlock | Cause::Forfeit(Forfeit::Time) => {
                Lesson::WinOrBlock
            }
            Cause::PlayedUnder => Lesson::UnderAThreat,
            Cause::OpenEnds => Lesson::OpenTwo,
            Cause::DoubleThreat | Cause::CrossingLines | Cause::Draw => Lesson::DoubleThreat,
            Cause::StackedThreat => Lesson::StackedThreat,
            Cause::OutOfSafeMoves(None) => Lesson::RunningOut,
            Cause::OutOfSafeMoves(Some(_)) => Lesson::OddAndEven,
            Cause::Pop | Cause::OwnPop | Cause::UnknownOrder => return None,
            Cause::Forfeit(Forfeit::Resignation) => return None,
        })
    }
}

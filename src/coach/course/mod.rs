//! The course: each lesson's demonstration, and its exercises.

mod demonstration;
mod rule;
mod task;

pub use demonstration::{DemoStep, demonstration};
pub use rule::fours_through;
pub use task::Task;

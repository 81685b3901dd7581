//! What is being played, and by whom. Nothing here knows how it is stored or shown.

mod choice;
mod clock;
mod history;
mod level;
mod name;
mod pattern;
mod practice;
mod round;
mod series;
mod standings;
mod terms;

pub use choice::{Choice, Term};
pub use clock::{Clock, TimeControl};
pub use history::{Event, History, Record};
pub use level::Level;
pub use name::{Name, Seat};
pub use pattern::{OwnGallery, Palette, Pattern, PatternFormat, Work};
pub use practice::{
    Attempt, Fingerprint, Idea, LEVELS, Learner, Practice, Progress, Showing, Situation,
};
pub use round::{Ending, Forfeit, Origin, Round};
pub use series::{Match, Series, Tally};
pub use standings::{Pair, Standings};
pub use terms::{Opening, Preset, Starter, Terms, ThemeName};

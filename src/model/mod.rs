//! What is being played, and by whom. Nothing here knows how it is stored or shown.

mod career;
mod clock;
mod ending;
mod findings;
mod handicap;
mod history;
mod id;
mod lesson;
mod level;
mod name;
mod origin;
mod packed_game;
pub mod party;
mod pattern;
mod player;
mod practice;
mod preferences;
pub mod remote;
mod round;
mod session;
mod setting;
mod situation;
mod standings;
mod tally;
mod terms;
#[cfg(test)]
mod tests;

pub use career::{Career, careers};
pub use clock::{Clock, TimeControl};
pub use ending::{Ending, Forfeit};
pub use findings::{AllFindings, Findings, FindingsKey, Finish};
pub use handicap::{Handicap, HeadStart};
pub use history::{Event, History, Notes, PackedRecord, PartyRecord, Record};
pub use id::{GameId, MatchId, SessionId};
pub use lesson::{Lesson, LessonRecord};
pub use level::Level;
pub use name::{Name, NameError};
pub use origin::Origin;
pub use packed_game::PackedGame;
pub use pattern::{Palette, Pattern, PatternError, PatternFormat, StyledPattern};
pub use player::Player;
pub use practice::{Attempt, Idea, LEVELS, Learner, LessonAttempt, Practice, Progress};
pub use preferences::{LocalChoices, Preferences, ThemeName};
pub use round::Round;
pub use session::{
    Act, Actor, Agreements, Allowance, LocalAct, Match, MatchKey, Offer, PartyAct, PartyInPlay,
    PlayerOffers, Proposal, Refusal, Report, Session,
};
pub use setting::{Choice, ChoiceError, Setting};
pub use situation::{Fingerprint, Situation};
pub use standings::{Pair, Results, Standings};
pub use tally::Tally;
pub use terms::{Opening, Preset, Seat, Starter, Terms, TermsError};

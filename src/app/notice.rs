//! What the players are told. `words` has the sentences.

use connect4::checkerboard::{self, Recipe, RecipeError};
use connect4::notation::Note;
use connect4::rules::{ByColour, Disc, Game, Move, MoveError};

use super::{ExportError, JobFailure};
use crate::keymap::{Key, KeyError};
use crate::model::party::{PartyFormat, Presence};
use crate::model::remote::Side;
use crate::model::{Idea, Level, Name, Palette, Player, Refusal, ThemeName};
use crate::remote::News;
use crate::store::{GalleryMistake, Mistake, Problem, SettingError};

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    // The match.
    Refused(Refusal),
    ResumedGame {
        next_move: usize,
        ignores_first_option: bool,
    },
    ResumedMatch,
    /// Another copy is playing the match that this one would have taken up.
    MatchIsTaken,
    GameAbandoned,
    GameWaits(ByColour<Player>),
    ScoreWaits(ByColour<Player>),
    /// The match goes on under other names than these, which its earlier games keep.
    EarlierGamesStay(ByColour<Player>),
    NewMatch,
    NewTarget(u32),
    /// A merger has joined two scores, which together are past the match's length.
    MatchRunsOn,
    PopOutRules,
    NoEvenOpening,
    NoHeadStart,
    FinishGameFirst,
    NoOtherGame {
        is_older: bool,
    },
    Suggestion(super::Suggestion),
    NewLevel(Level),
    ComputersTurn,
    /// With own keys: the player to move is this one.
    OthersTurn(Disc),
    ReviewCostAHint(Disc),
    UnboundKey(Key, UnboundKey),

    // A party.
    PartyBegins {
        format: PartyFormat,
        ends_another: bool,
    },
    ResumedParty,
    GuestIs(Player, Presence),
    PartyEnded,

    // A remote match.
    Remote(News),
    LeftRemote(Side),

    // Copying and pasting.
    NothingToCopy,
    CopiedMoves {
        game: Game,
        made_up: usize,
    },
    PastedGame {
        game: Game,
        made_up: usize,
    },
    PastedMove(Disc, Move),
    PasteTooLong,
    /// In the reader's words.
    PasteRefused(String),
    ReadingNote(Note),

    // The standings.
    Renamed {
        from: Name,
        to: Name,
    },
    ComputerKeepsName,
    ChoosePlayerFirst,

    // The review and the puzzles.
    NoSideLines,
    BestMoveUnknown,
    PuzzleIdea(Option<Idea>),
    PuzzleLevel(u8),
    NoSuchLevel,
    PuzzlesFor(Name),

    Pattern(PatternNotice),
    Theme(ThemeName),
    Exported(std::path::PathBuf),

    // What has gone wrong.
    SolverStopped(JobFailure),
    ComputerStopped(JobFailure),
    File(Problem),
    NotExported(String, ExportError),
    BadSetting(Mistake<SettingError>),
    BadKeySetting(Mistake<KeyError>),
}

/// Why a key does nothing in the Game tab.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnboundKey {
    GameIsOver,
    NobodysOwn,
    NoSuchColumn,
    NoCommand,
}

/// From the Checkerboard tab.
#[derive(Clone, Debug, PartialEq)]
pub enum PatternNotice {
    ChangesNothing,
    EditsAreKept,
    OnlyTilesZoom,
    ZoomEnds,
    NoStepsToPlay,
    StepHasNoFields,
    BoardComesFirst,
    Palette(Palette),
    Copied(Recipe),
    Kept { name: String },
    Impossible(checkerboard::Error),
    PasteUnreadable(RecipeError),
    PasteImpossible(checkerboard::Error),
    GalleryMistakes { first: GalleryMistake, others: usize },
}

impl Notice {
    /// Whether something has failed, or has been refused that was surely meant.
    pub fn is_warning(&self) -> bool {
        use PatternNotice::*;

        matches!(
            self,
            Self::Refused(Refusal::Illegal(_))
                | Self::PasteTooLong
                | Self::PasteRefused(_)
                | Self::SolverStopped(_)
                | Self::ComputerStopped(_)
                | Self::File(_)
                | Self::NotExported(..)
                | Self::BadSetting(_)
                | Self::BadKeySetting(_)
                | Self::Pattern(
                    Impossible(_)
                        | PasteUnreadable(_)
                        | PasteImpossible(_)
                        | GalleryMistakes { .. }
                )
        )
    }
}

impl From<Refusal> for Notice {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<MoveError> for Notice {
    fn from(error: MoveError) -> Self {
        Self::Refused(Refusal::Illegal(error))
    }
}

impl From<PatternNotice> for Notice {
    fn from(notice: PatternNotice) -> Self {
        Self::Pattern(notice)
    }
}

use connect4::rules::Disc;

/// What some keys do on one screen. `ui::words` has the word for the key bar, and the line of help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    // Everywhere.
    Theme,
    Tabs,
    Quit,
    Help,
    Standings,
    Undo,
    Redo,
    Page,
    StartOrEnd,

    // Dialogs.
    Yes,
    No,
    Accept,
    Done,
    Cancel,
    Choose,
    Change,
    Pick,
    ScrollHelp,
    CloseHelp,

    // Any board.
    Aim,
    Drop,
    Pop,
    DropInColumn,

    // The Game tab.
    OwnAim(Disc),
    OwnDrop(Disc),
    OwnPop(Disc),
    Rematch,
    NextGame,
    Review,
    Classic,
    Hint,
    Threats,
    SetUp,
    Names,
    Opponent,
    Resign,
    NewMatch,
    PopColumn,
    Pause,
    CopyOrPasteMoves,
    CopyMoves,

    // A party.
    Guests,
    NextMeeting,
    PlayOff,
    EndParty,
    TryAgain,
    NewCode,
    OtherAddress,
    SomeoneElse,
    TakeHostsCopy,
    StartParty,
    AddGuest,
    RemoveGuest,
    SitOut,
    ComeBack,

    // The standings.
    Pairs,
    People,
    Parties,
    ChooseParty,
    ChooseGame,
    ReviewChosen,
    FilterPlayer,
    CloseStandings,
    Rename,
    NewestOrOldest,

    // The Review tab.
    ReviewAnyway,
    BackToGame,
    NextStoryStep,
    StorySteps,
    Guess,
    SkipGuess,
    Moments,
    Step,
    RetryMove,
    Why,
    Proof,
    HideReason,
    PlayAnswer,
    PlayOn,
    Errors,
    StartSideLine,
    NextSideLine,
    BackToRecorded,
    TakeMoveBack,
    BackToReview,
    RetryFromStart,
    KeepOutcomes,
    KeepThreats,
    CopyLine,
    PastGames,
    FittingLesson,

    // The Puzzles tab.
    PuzzleHint,
    ShowAnswer,
    NextPuzzle,
    RetryPuzzle,
    BackToPuzzle,
    NextPlayer,
    Duel,
    AnotherDuel,
    EndDuel,
    BackToPractice,
    CopyPuzzle,
    OneIdea,
    PuzzleLevel,
    Progress,
    MorePuzzles,
    Lessons,
    ChooseLesson,
    StartLesson,
    ToPuzzles,
    DemoSteps,
    ToExercises,
    NextLesson,

    // The Checkerboard tab.
    ChooseStep,
    ChangeStep,
    MoveStep,
    DeleteStep,
    LeaveSteps,
    BrowseGallery,
    NextPattern,
    ExportPattern,
    PlayRecipe,
    EnterSteps,
    TilesOrText,
    Palette,
    Zoom,
    StartScrolling,
    ScrollPattern,
    BackToGallery,
    ClearSteps,
    KeepPattern,
    CopyOrPasteRecipe,
    CopyRecipe,
    Symbol,
    Resize,
    TypeSize,
    AddStep,
    StepKeys,
    UndoEdit,
    RedoEdit,
}

impl Topic {
    /// Whether it is of use while the other player of a remote match is away.
    pub fn works_alone(self) -> bool {
        matches!(self, Self::Review | Self::SetUp | Self::Standings)
    }

    pub fn needs_the_turn(self) -> bool {
        matches!(self, Self::Aim | Self::Drop | Self::Pop | Self::Hint)
    }
}

//! What each key does where, and what the key bar, the help and the line games call it.

use connect4::rules::Disc;

use super::CommandName::{self, *};

const COLUMNS: [CommandName; 10] = CommandName::COLUMNS;

macro_rules! labels {
    ($($heading:literal { $($label:ident = $names:expr, $bar:literal, $help:literal $(, $words:literal)*;)* })*) => {
        /// One line of the help: a command of some screen, or a few that belong together.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Label {
            $($($label,)*)*
        }

        const ROWS: &[Row] = &[$($(
            Row { heading: $heading, names: &$names, bar: $bar, help: $help, words: &[$($words),*] },
        )*)*];
    };
}

pub struct Row {
    /// In the help.
    pub heading: &'static str,
    pub names: &'static [CommandName],
    /// Empty if it is never in the key bar.
    pub bar: &'static str,
    pub help: &'static str,
    /// What the line games take for each of the names, with `|` between the ways to write it.
    pub words: &'static [&'static str],
}

impl Label {
    pub fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }

    /// To aim, to drop and to pop, where each player has their own.
    pub fn own_keys(player: Disc) -> [Self; 3] {
        match player {
            Disc::Red => [Self::RedAim, Self::RedDrop, Self::RedPop],
            Disc::Yellow => [Self::YellowAim, Self::YellowDrop, Self::YellowPop],
        }
    }
}

labels! {
    "Play" {
        Aim = [Left, Right], "aim", "Aim";
        Drop = [Drop], "drop", "Drop the disc";
        Pop = [Pop], "pop", "Pop your lowest disc";
        DropInColumn = COLUMNS, "", "Drop in that column";
        PopColumn = [PopColumn], "", "Pop by number";
        RedAim = [RedLeft, RedRight], "aim", "Red aims";
        YellowAim = [YellowLeft, YellowRight], "aim", "Yellow aims";
        RedDrop = [RedDrop], "drop", "Red drops";
        YellowDrop = [YellowDrop], "drop", "Yellow drops";
        RedPop = [RedPop], "pop", "Red pops";
        YellowPop = [YellowPop], "pop", "Yellow pops";
        Undo = [Undo], "undo", "Undo", "undo|u";
        Redo = [Redo], "", "Redo", "redo|r";
        Rematch = [Next], "rematch", "Next match", "rematch|next|n";
        NextPair = [Next], "next pair", "The next two players", "next|n";
        PlayOff = [PlayOff], "play-off", "Play off the tie", "play-off|playoff|play off";
        PartyAgain = [Next], "play again", "Another party, with the same people", "play again|again";
        EndParty = [NewMatch], "end party", "End the party", "end party";
        TryAgain = [Accept], "try again", "Try again", "again|";
        NewCode = [Accept], "new code", "Make a new code", "new code|";
        OtherAddress = [Next], "other address", "Type another address", "other address|n";
        SomeoneElse = [Next], "someone else", "Stop waiting, and play someone else", "someone else|n";
        TakeHostsCopy = [Yes], "use the host's", "Go on with the host's copy of the match", "yes|y";
        SamePerson = [Yes], "same person", "Return to the match, under the new name", "yes|y";
        OwnMatch = [No], "new match", "Leave that match as it is, and begin another", "no|n";
        NextGame = [Next], "next game", "Next game", "next|n|rematch";
        PlayNext = [Next], "next game", "Back to playing", "play|n";
        BackToPlay = [Next], "your game", "Back to the game under way", "play|n";
        ToGame = [Cancel], "back", "Back", "game";
        CloseStory = [Cancel], "close", "Close the story", "game";
        Guess = [Retry], "try it", "Try that column";
        TakeMoveBack = [Undo], "undo", "Undo your move", "undo";
        RetryFromStart = [Retry], "retry", "Try again", "retry";
        BackToReview = [Cancel], "back", "Back to the review", "return";
        NextPuzzle = [Next], "next", "On to the next", "next";
        NextAfterEnd = [Accept], "next", "On to the next", "next";
        RetryPuzzle = [Retry], "retry", "Try it again", "retry";
        RetryAfterEnd = [Undo], "retry", "Try it again", "retry";
        BackToPuzzle = [Cancel], "back", "Back to the puzzle", "return";
        MorePuzzles = [Accept], "play on", "Five more puzzles", "next";
        ChooseLesson = [Up, Down], "choose", "Choose a lesson", "up", "down";
        StartLesson = [Accept], "start", "Start the lesson", "next|start";
        ToExercises = [Accept], "try it", "To the exercise", "next";
        NextLesson = [Accept], "next lesson", "Next lesson", "next";
    }
    "See more" {
        Hint = [Hint], "hint", "Hint; again for each column's outcome", "hint|i";
        Threats = [Threats], "", "Threats, which count as a hint", "threats|x";
        Review = [Review], "review", "The story of the game", "review|w";
        Why = [Review], "why", "Why the position is won", "why";
        KeyMoments = [Review], "all moves", "The key moments, and every move", "moments";
        HideReason = [Review], "hide", "Hide the reason", "hide";
        KeepOutcomes = [Hint], "", "Each column's outcome", "outcomes";
        KeepThreats = [Threats], "", "The threats", "threats";
        CopyLine = [Copy], "", "Copy the line in view", "moves";
        PuzzleHint = [Hint], "hint", "Hint: first the idea, then the square", "hint";
        ShowAnswer = [Answer], "answer", "Show the answer", "answer|s";
        PlayAnswer = [Answer], "play answer", "Play the answer in its place", "answer";
        PastGames = [Games], "standings", "Standings and past games", "standings|g";
        FittingLesson = [Lesson], "lesson", "The lesson that fits this game", "lesson|k";
    }
    "The match" {
        SetUp = [SetUp], "set-up", "Set-up: players, clock, board", "set-up|setup|set up|set|o|names|opponent|e|v";
        LeaveRemote = [Cancel], "leave", "Leave the remote match, which is saved", "leave";
        Guests = [Names], "players", "Who arrives, sits out or leaves", "party|table";
        Standings = [Games], "standings", "Standings and past games", "standings|g";
        Resign = [Resign], "", "Resign", "resign|f";
        NewMatch = [NewMatch], "", "New match, from 0-0", "new match";
        Pause = [Pause], "", "Pause the clock", "pause|p";
        Classic = [Classic], "classic", "Back to the classic board", "classic";
        CopyOrPasteMoves = [Copy], "", "Copy moves; a paste loads them", "moves";
        CopyMoves = [Copy], "", "Copy the moves", "moves";
    }
    "Look" {
        NextStoryStep = [Retry], "next", "Next step", "next";
        NextDemoStep = [Accept], "next", "Next step", "next";
        DemoSteps = [Back, Forward], "steps", "Back or on a step", "previous", "forward";
        StorySteps = [Up, Down], "steps", "Back or on a step", "previous", "next|skip";
        Moments = [Up, Down], "moments", "Key moments", "earlier", "later";
        Step = [Left, Right], "moves", "Move by move", "backward", "forward";
        Errors = [Errors], "", "One player's errors", "errors";
        StartOrEnd = [First, Last], "", "To the start or end", "start", "end";
        Page = [PageUp, PageDown], "", "Up or down a page";
        BackToRecorded = [Cancel], "back", "Back to the game, then its story", "return";
        ReviewAnyway = [Yes], "show it", "Review the game under way. It counts as a hint", "yes|y";
        BackToGame = [No], "back", "Back to the game", "no|n";
        OtherGame = [OlderGame, NewerGame], "", "The game before or after", "older game", "newer game";
        ScrollProfile = [Up, Down], "", "Scroll";
        ChooseGame = [Up, Down], "choose", "Choose a game";
        ChooseParty = [Up, Down], "choose", "Choose a party";
        ReviewChosen = [Accept], "review", "Review it";
        NewestOrOldest = [First, Last], "", "Newest or oldest";
        CloseStandings = [Cancel], "back", "Back";
        BrowseGallery = [Up, Down], "pattern", "Other patterns";
        NextPattern = [Next, Previous], "", "Next or previous";
        StartScrolling = [Scroll], "scroll", "Scroll a large one";
        ScrollPattern = [Back, Forward, Up, Down], "scroll", "Scroll";
        BackToGallery = [Gallery], "gallery", "Back to the gallery";
        Zoom = [ZoomOut, ZoomIn], "", "Zoom out or in";
        PlayRecipe = [Play], "play", "Play the steps";
        TilesOrText = [View], "view", "Tiles, or exact text";
        Palette = [Palette], "palette", "Next palette";
    }
    "Try other moves" {
        RetryMove = [Retry], "retry", "Try this move again", "retry";
        PlayOn = [PlayOn], "play on", "Play on from here", "play on";
        StartSideLine = COLUMNS, "", "Play a side line";
        NextSideLine = [SideLine], "", "Next side line", "side line";
    }
    "Practise" {
        NextPlayer = [Names], "player", "Next player", "player";
        Duel = [Opponent], "duel", "A duel: five puzzles each, in turn", "duel";
        AnotherDuel = [Next], "rematch", "Another duel", "rematch";
        EndDuel = [Cancel], "end duel", "End the duel", "end duel";
        BackToPractice = [Cancel], "back", "Back to practice", "return";
        CopyPuzzle = [Copy], "", "Copy the puzzle's moves", "moves";
        OneIdea = [Idea], "", "Practise one idea, or all", "idea";
        PuzzleLevel = [Larger, Smaller], "", "Harder or easier", "harder", "easier";
        Progress = [Games], "", "How you fare with each idea", "progress";
        Lessons = [Lesson], "lessons", "The list of lessons", "lessons";
        BackToLessons = [Cancel], "lessons", "The list of lessons", "lessons";
        ToPuzzles = [Cancel], "puzzles", "To today's puzzles", "puzzles";
    }
    "Make your own" {
        AddStep = [AddStep], "add a step", "Add a step";
        StepKeys = [Diagonal, Double, Overlay, Shift], "", "Add one at once";
        Symbol = [Symbol], "symbol", "Change the symbol";
        Resize = [Larger, Smaller], "", "Larger or smaller";
        TypeSize = [Size], "", "Type the size";
        EnterSteps = [Steps], "steps", "Change, move or delete a step";
        ClearSteps = [Remove], "", "Clear the steps";
        UndoEdit = [UndoEdit], "undo", "Undo";
        RedoEdit = [RedoEdit], "", "Redo";
    }
    "The steps" {
        ChooseStep = [Up, Down], "choose", "Choose a step";
        ChangeStep = [Accept], "change", "Change its symbol or size";
        MoveStep = [Back, Forward], "move", "Move it earlier or later";
        DeleteStep = [Remove], "delete", "Delete it";
        LeaveSteps = [Cancel], "done", "Leave the steps";
    }
    "Keep and share" {
        Flag = [RedFlag, YellowFlag], "flag", "Red's or Yellow's flag, or no longer";
        Surprise = [Surprise], "surprise", "A new pattern, by chance";
        KeepPattern = [Keep], "keep", "Keep it in your gallery";
        ExportPattern = [Save], "export", "Export as text, ANSI or SVG";
        CopyOrPasteRecipe = [Copy], "", "Copy the recipe; a paste loads one";
        CopyRecipe = [Copy], "", "Copy the recipe";
    }
    "Players" {
        FilterPlayer = [Back, Forward], "player's page", "One player's page, or everyone";
        Rename = [Names], "rename", "Rename or merge that player";
        Star = [Star], "star", "Star this game, or take the star away";
        GiveTitle = [Title], "title", "Give this game a title";
        OnlyStarred = [OnlyStarred], "starred", "Only games with a star or a title, or all";
        Share = [Share], "share", "Save this game as a GIF or PGN", "share";
        TheirGames = [Accept], "games", "This player's games";
        TheirLesson = [Lesson], "lesson", "The lesson that would help most";
        Pairs = [Pairs], "pairs", "Who leads whom";
        People = [Pairs], "people", "The table of people";
        Parties = [Parties], "parties", "Past parties";
    }
    "Everywhere" {
        Theme = [Theme], "", "Next theme";
        Tabs = [NextTab, PreviousTab], "tabs", "Other tabs";
        Quit = [Quit], "quit", "Quit, and save", "quit|q";
        Help = [Help], "help", "This help", "help|?|h";
    }
    // The help lists neither a dialog's keys nor those that go without saying.
    "" {
        Unlisted = [], "", "";
        Yes = [Yes], "yes", "", "yes|y";
        DefaultYes = [Accept], "yes", "";
        No = [No], "no", "", "no|n";
        DefaultNo = [Accept], "no", "";
        Accept = [Accept], "ok", "";
        Done = [Accept], "done", "";
        Cancel = [Cancel], "cancel", "";
        Choose = [Up, Down], "choose", "";
        ChooseAnswer = [Back, Forward], "choose", "";
        Change = [Back, Forward], "change", "";
        ChangeFormat = [Accept], "change", "";
        Pick = [Up, Down], "pick", "";
        ScrollHelp = [Up, Down], "scroll", "";
        Close = [Cancel], "close", "";
        Dismiss = [Accept], "close", "";
        NextName = [Accept], "next name", "";
        NoMoreGuests = [Accept], "that's everyone", "";
        StartParty = [Accept], "start", "";
        AddGuest = [Accept], "add", "", "add";
        RemoveGuest = [Accept], "remove", "";
        SitOut = [Accept], "sit out", "", "sit out";
        ComeBack = [Accept], "come back", "", "back";
        EndThisParty = [Accept], "end party", "";
    }
    // These have no key, since the screen shows them or has a dialog for them.
    "" {
        Board = [], "", "", "board|b";
        LastMove = [], "", "", "last|l";
        ReadColumn = [], "", "", "column|col|c";
        ReadRow = [], "", "", "row";
        Score = [], "", "", "score|s";
        Time = [], "", "", "time|clock|t";
        AskOutcome = [], "", "", "ask";
        SwapColours = [], "", "", "swap colours|swap colors|swap";
        EvenOut = [], "", "", "even out|even";
        LeaveParty = [], "", "", "leave";
        OpenReview = [], "", "", "explore";
        OpenPuzzles = [], "", "", "puzzles|puzzle";
        OpenLessons = [], "", "", "lessons|lesson";
        LeaveTab = [], "", "", "back";
    }
}

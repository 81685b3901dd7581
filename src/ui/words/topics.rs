//! What the keys do: a word for the key bar, and a line for the help.

use connect4::rules::Disc;

use crate::keymap::Topic;

pub fn bar_word(topic: Topic) -> &'static str {
    word_and_help(topic).0
}

pub fn help_text(topic: Topic) -> &'static str {
    word_and_help(topic).1
}

/// The word is empty for what is never in the key bar. A dialog has no help.
fn word_and_help(topic: Topic) -> (&'static str, &'static str) {
    use Topic::*;

    match topic {
        Theme => ("", "Next theme"),
        Tabs => ("tabs", "Other tabs"),
        Quit => ("quit", "Quit, and save"),
        Help => ("help", "This help"),
        Standings => ("standings", "Standings and past games"),
        Undo => ("undo", "Undo"),
        Redo => ("", "Redo"),
        Page => ("", "Up or down a page"),
        StartOrEnd => ("", "To the start or end"),

        Yes => ("yes", ""),
        No => ("no", ""),
        Accept => ("ok", ""),
        Done => ("done", ""),
        Cancel => ("cancel", ""),
        Choose => ("choose", ""),
        Change => ("change", ""),
        Pick => ("pick", ""),
        ScrollHelp => ("scroll", ""),
        CloseHelp => ("close", ""),

        Aim => ("aim", "Aim"),
        Drop => ("drop", "Drop the disc"),
        Pop => ("pop", "Pop your lowest disc"),
        DropInColumn => ("", "Drop in that column"),

        OwnAim(Disc::Red) => ("aim", "Red aims"),
        OwnAim(Disc::Yellow) => ("aim", "Yellow aims"),
        OwnDrop(Disc::Red) => ("drop", "Red drops"),
        OwnDrop(Disc::Yellow) => ("drop", "Yellow drops"),
        OwnPop(Disc::Red) => ("pop", "Red pops"),
        OwnPop(Disc::Yellow) => ("pop", "Yellow pops"),
        Rematch => ("rematch", "Next match"),
        NextGame => ("next game", "Next game"),
        Review => ("review", "The story of the game"),
        Classic => ("classic", "Back to the classic board"),
        Hint => ("hint", "Hint; again for each column's outcome"),
        Threats => ("", "Threats, which count as a hint"),
        SetUp => ("set-up", "Set-up: players, clock, board"),
        Names => ("", "Names"),
        Opponent => ("", "Play the computer"),
        Resign => ("", "Resign"),
        NewMatch => ("", "New match, from 0-0"),
        PopColumn => ("", "Pop by number"),
        Pause => ("", "Pause the clock"),
        CopyOrPasteMoves => ("", "Copy moves; a paste loads them"),
        CopyMoves => ("", "Copy the moves"),

        ChooseGame => ("choose", "Choose a game"),
        ReviewChosen => ("review", "Review it"),
        FilterPlayer => ("player", "One player, or everyone"),
        CloseStandings => ("back", "Back"),
        Rename => ("rename", "Rename or merge that player"),
        NewestOrOldest => ("", "Newest or oldest"),

        ReviewAnyway => ("show it", "Review the game under way. It counts as a hint"),
        BackToGame => ("back", "Back to the game"),
        NextStoryStep => ("next", "Next step"),
        StorySteps => ("", "Back or on a step"),
        Guess => ("try it", "Try that column"),
        SkipGuess => ("skip", "Skip the question"),
        Moments => ("moments", "Key moments"),
        Step => ("moves", "Move by move"),
        RetryMove => ("retry", "Try this move again"),
        Why => ("why", "Why the position is won"),
        Proof => ("proof", "The plan's exact rules"),
        HideReason => ("hide", "Hide the reason"),
        PlayAnswer => ("play answer", "Play the answer in its place"),
        PlayOn => ("play on", "Play on from here"),
        Errors => ("", "One player's errors"),
        StartSideLine => ("", "Play a side line"),
        NextSideLine => ("", "Next side line"),
        BackToRecorded => ("back", "Back to the game, then its story"),
        TakeMoveBack => ("undo", "Undo your move"),
        BackToReview => ("back", "Back to the review"),
        RetryFromStart => ("retry", "Try again"),
        KeepOutcomes => ("", "Each column's outcome"),
        KeepThreats => ("", "The threats"),
        CopyLine => ("", "Copy the line in view"),
        PastGames => ("standings", "Standings and past games"),

        PuzzleHint => ("hint", "Hint: first the idea, then the square"),
        ShowAnswer => ("answer", "Show the answer"),
        NextPuzzle => ("next", "Next puzzle"),
        RetryPuzzle => ("retry", "Try it again"),
        BackToPuzzle => ("back", "Back to the puzzle"),
        NextPlayer => ("player", "Next player"),
        Duel => ("duel", "A duel: five puzzles each, in turn"),
        AnotherDuel => ("rematch", "Another duel"),
        EndDuel => ("end duel", "End the duel"),
        BackToPractice => ("back", "Back to practice"),
        CopyPuzzle => ("", "Copy the puzzle's moves"),
        OneIdea => ("", "Practise one idea, or all"),
        PuzzleLevel => ("", "Harder or easier"),
        Progress => ("", "Progress: the ideas that you miss most"),

        ChooseStep => ("choose", "Choose a step"),
        ChangeStep => ("change", "Change its symbol or size"),
        MoveStep => ("move", "Move it earlier or later"),
        DeleteStep => ("delete", "Delete it"),
        LeaveSteps => ("done", "Leave the steps"),
        BrowseGallery => ("pattern", "Other patterns"),
        NextPattern => ("", "Next or previous"),
        ExportPattern => ("export", "Export as text, ANSI or SVG"),
        PlayRecipe => ("play", "Play the steps"),
        EnterSteps => ("steps", "Change, move or delete a step"),
        TilesOrText => ("view", "Tiles, or exact text"),
        Palette => ("palette", "Next palette"),
        Zoom => ("", "Zoom out or in"),
        StartScrolling => ("scroll", "Scroll a large one"),
        ScrollPattern => ("scroll", "Scroll"),
        BackToGallery => ("gallery", "Back to the gallery"),
        ClearSteps => ("", "Clear the steps"),
        KeepPattern => ("keep", "Keep it in your gallery"),
        CopyOrPasteRecipe => ("", "Copy the recipe; a paste loads one"),
        CopyRecipe => ("", "Copy the recipe"),
        Symbol => ("symbol", "Change the symbol"),
        Resize => ("", "Larger or smaller"),
        TypeSize => ("", "Type the size"),
        AddStep => ("add a step", "Add a step"),
        StepKeys => ("", "Add one at once"),
        UndoEdit => ("undo", "Undo"),
        RedoEdit => ("", "Redo"),
    }
}

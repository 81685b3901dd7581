//! What the keys do: a word for the key bar, and a line for the help.

use connect4::rules::Disc;

use crate::keymap::Topic;

/// The ideas behind the reasons, for the help of every tab that shows them.
pub const GUIDE: &[&str] = &[
    "A threat is an empty square that would complete your four. If it can be played now, the other \
     player must block it. Two such threats at once win, and so does one right on top of another.",
    "Rows count from the bottom. As the board fills up, the player who started tends to get the odd \
     rows, and the other player the even rows. So make your threats on your own rows.",
    "To answer on top is to play in the column that was just played. It keeps every second square \
     for you. But always make four first if you can, and block a four if you must.",
];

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
        Theme => ("", "Theme: dark, light, or for colour-blind players"),
        Tabs => ("tabs", "Next or previous tab"),
        Quit => ("quit", "Quit. The game is kept for next time"),
        Help => ("help", "This help"),
        Games => ("games", "Standings and past games"),
        Undo => ("undo", "Undo"),
        Redo => ("", "Redo"),
        Page => ("", "Up or down a page"),
        StartOrEnd => ("", "To the start or the end"),

        Yes => ("yes", ""),
        No => ("no", ""),
        Accept => ("ok", ""),
        Cancel => ("cancel", ""),
        Choose => ("choose", ""),
        Change => ("change", ""),
        Pick => ("pick", ""),
        ScrollHelp => ("scroll", ""),
        CloseHelp => ("close", ""),

        Aim => ("aim", "Aim. The mouse aims too"),
        Drop => ("drop", "Drop the disc. So does a click"),
        Pop => ("pop", "Pop your disc out of the bottom row. So does a right click"),
        DropInColumn => ("", "Drop in that column"),

        OwnAim(Disc::Red) => ("aim", "Red aims"),
        OwnAim(Disc::Yellow) => ("aim", "Yellow aims"),
        OwnDrop(Disc::Red) => ("drop", "Red drops"),
        OwnDrop(Disc::Yellow) => ("drop", "Yellow drops"),
        OwnPop(Disc::Red) => ("pop", "Red pops"),
        OwnPop(Disc::Yellow) => ("pop", "Yellow pops"),
        Rematch => ("rematch", "Start the next match"),
        NextGame => ("next game", "Next game"),
        Review => ("review", "The story of the game, and its key moments"),
        Classic => ("classic", "Back to the classic board"),
        Hint => ("hint", "Hint; again for the outcome of each column"),
        Threats => ("", "Show the threats. It counts as a hint"),
        SetUp => ("set-up", "Players, match, clock, handicaps and board"),
        SetUpAtRow => ("", "The same, at the names or at the opponent"),
        Resign => ("", "Resign"),
        NewMatch => ("", "New match, from a score of 0"),
        PopColumn => ("", "Then a digit: pop that column"),
        Pause => ("", "Pause the clock"),
        CopyOrPasteMoves => ("", "Copy the moves. Paste a game to play from it"),
        CopyMoves => ("", "Copy the moves"),

        ChooseGame => ("choose", "Choose a game"),
        ReviewChosen => ("review", "Review the chosen game"),
        FilterPlayer => ("player", "Show one player, or everyone"),
        CloseStandings => ("back", "Back"),
        Rename => ("rename", "Rename that player, or merge them into another"),
        NewestOrOldest => ("", "To the newest or the oldest"),

        ReviewAnyway => ("show it", "Review the game under way. It counts as a hint"),
        BackToGame => ("back", "Back to the game"),
        NextStoryStep => ("next", "The next step of the story, and then the key moments"),
        StorySteps => ("", "Previous or next step"),
        Guess => ("try it", "Try that column"),
        SkipGuess => ("skip", "Go on without the answer"),
        Moments => ("moments", "Previous or next key moment"),
        Step => ("moves", "Step through the moves"),
        RetryMove => ("retry", "Try this move again; the other side answers"),
        Why => ("why", "Show why the position is won"),
        Proof => ("proof", "Show the plan's exact rules"),
        HideReason => ("hide", "Hide the reason, and show the board as it was"),
        PlayAnswer => ("play answer", "Play the best move in its place"),
        PlayOn => ("play on", "Play on from here, or try to beat the plan"),
        Errors => ("", "Step through one player's errors instead"),
        StartSideLine => ("", "Start or extend a side line"),
        NextSideLine => ("", "Next side line"),
        BackToRecorded => {
            ("back", "Back to the game as it was played, and from there to its story")
        }
        TakeMoveBack => ("undo", "Take your move back"),
        BackToReview => ("back", "Back to the review"),
        RetryFromStart => ("retry", "Try again from the start"),
        KeepOutcomes => ("", "Show the outcome of each column, and keep it on"),
        KeepThreats => ("", "Show the threats, and keep them on"),
        CopyLine => ("", "Copy the line in view"),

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
        BrowseGallery => ("pattern", "Next or previous pattern of the gallery"),
        SavePattern => ("save", "Save as text, ANSI colour or SVG"),
        PlayRecipe => ("play", "Play the recipe step by step"),
        EnterSteps => ("steps", "Choose a step, to change, move or delete it"),
        TilesOrText => ("view", "Tiles, or the exact text"),
        Palette => ("palette", "Next palette"),
        Zoom => ("", "Zoom out or in"),
        ScrollPattern => ("", "Scroll; or browse, if all is in view"),
        ClearSteps => ("", "Clear the steps, down to a plain checkerboard"),
        KeepPattern => ("", "Keep it in your own gallery"),
        CopyOrPasteRecipe => ("", "Copy the recipe. Paste one to see it"),
        CopyRecipe => ("", "Copy the recipe"),
        Symbol => ("symbol", "Type or pick the symbol"),
        Resize => ("", "Make it larger or smaller"),
        TypeSize => ("", "Type the size"),
        Diagonal => ("diagonal", "Insert a diagonal"),
        Double => ("double", "Double the width"),
        Overlay => ("overlay", "Overlay a smaller checkerboard"),
        Shift => ("shift", "Shift the rows down"),
    }
}

//! The help's own words: what each page is for, the groups of keys, and a short guide.

use connect4::rules::Rules;

use super::line_length;
use crate::app::Front;
use crate::keymap::Topic;

pub const TITLE: &str = "Help";

/// The ideas behind the reasons, for the help of every tab that shows them.
pub const GUIDE: [(&str, &str); 3] = [
    (
        "Threats",
        "A threat is an empty square that would complete your four. If it can be played now, the \
         other player must block it. Two such threats at once win, and so does one right on top of \
         another.",
    ),
    (
        "Odd and even rows",
        "Rows count from the bottom. As the board fills up, the player who started tends to get the \
         odd rows, and the other player the even rows. So make your threats on your own rows.",
    ),
    (
        "Plans",
        "A plan has a reply to every move, mostly on top of the disc that was just played. That \
         keeps every second square for you. But always make four first if you can, and block a four \
         if you must.",
    ),
];

/// `rules` are those of the game at the board.
pub fn goal(front: Front, rules: Rules) -> String {
    match front {
        Front::Game(_) => format!(
            "Be the first to get {} discs in a line: across, up or diagonally.",
            line_length(rules)
        ),
        Front::Checkerboard(_) => {
            "Look through the patterns, or add steps to make your own.".into()
        }
        Front::Review(_) => "See how a game was lost, and what to do next time.".into(),
        Front::Puzzles(_) => "Get better, with short lessons and five puzzles a day.".into(),
        Front::Browser(_) => "See who leads, and look back at any game.".into(),
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    Play,
    Hints,
    Match,
    Look,
    Try,
    Practice,
    Make,
    Steps,
    Share,
    Players,
    Everywhere,
}

impl Group {
    pub fn title(self) -> &'static str {
        match self {
            Self::Play => "Play",
            Self::Hints => "See more",
            Self::Match => "The match",
            Self::Look => "Look",
            Self::Try => "Try other moves",
            Self::Practice => "Practise",
            Self::Make => "Make your own",
            Self::Steps => "The steps",
            Self::Share => "Keep and share",
            Self::Players => "Players",
            Self::Everywhere => "Everywhere",
        }
    }

    pub fn of(topic: Topic) -> Self {
        use Topic::*;

        match topic {
            Aim | Drop | Pop | DropInColumn | PopColumn | OwnAim(_) | OwnDrop(_) | OwnPop(_)
            | Undo | Redo | Rematch | NextMeeting | PlayOff | EndParty | TryAgain | NewCode
            | OtherAddress | SomeoneElse | TakeHostsCopy | SamePerson | OwnMatch | NextGame
            | Guess | SkipGuess | TakeMoveBack | RetryFromStart | BackToReview | NextPuzzle
            | RetryPuzzle | BackToPuzzle | MorePuzzles | ChooseLesson | StartLesson
            | ToExercises | NextLesson => Self::Play,

            Hint | Threats | Review | Why | Proof | HideReason | KeepOutcomes | KeepThreats
            | CopyLine | PuzzleHint | ShowAnswer | PlayAnswer | PastGames | FittingLesson => {
                Self::Hints
            }

            SetUp | Guests | Names | Opponent | Standings | Resign | NewMatch | Pause | Classic
            | CopyOrPasteMoves | CopyMoves => Self::Match,

            NextStoryStep | DemoSteps | StorySteps | Moments | Step | Errors | StartOrEnd
            | Page | BackToRecorded | ReviewAnyway | BackToGame | ChooseGame | ChooseParty
            | ReviewChosen | NewestOrOldest | CloseStandings | BrowseGallery | NextPattern
            | StartScrolling | ScrollPattern | BackToGallery | Zoom | PlayRecipe | TilesOrText
            | Palette => Self::Look,

            RetryMove | PlayOn | StartSideLine | NextSideLine => Self::Try,

            NextPlayer | Duel | AnotherDuel | EndDuel | BackToPractice | CopyPuzzle | OneIdea
            | PuzzleLevel | Progress | Lessons | ToPuzzles => Self::Practice,

            AddStep | StepKeys | Symbol | Resize | TypeSize | EnterSteps | ClearSteps
            | UndoEdit | RedoEdit => Self::Make,

            ChooseStep | ChangeStep | MoveStep | DeleteStep | LeaveSteps => Self::Steps,
            KeepPattern | ExportPattern | CopyOrPasteRecipe | CopyRecipe => Self::Share,
            FilterPlayer | Rename | Pairs | People | Parties => Self::Players,

            Theme | Tabs | Quit | Help => Self::Everywhere,
            // These are a dialog's keys, which the help never lists.
            Yes | No | Accept | Done | Cancel | Choose | Change | Pick | ScrollHelp | Close
            | StartParty | AddGuest | RemoveGuest | SitOut | ComeBack => Self::Everywhere,
        }
    }
}

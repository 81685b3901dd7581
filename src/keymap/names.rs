//! Every command that has a name in the settings, and its default keys. Each screen decides what a
//! name does there.

use connect4::rules::Disc;
use strum::{Display, EnumString, VariantArray};

use super::Key::{self, *};

macro_rules! names {
    ($($(#[$attribute:meta])* $name:ident = [$($key:expr),*],)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
        #[strum(serialize_all = "kebab-case")]
        pub enum CommandName {
            $($(#[$attribute])* $name,)*
        }

        impl CommandName {
            pub fn default_keys(self) -> &'static [Key] {
                match self {
                    $(Self::$name => &[$($key),*],)*
                }
            }
        }
    };
}

names! {
    Quit = [Char('q')],
    Help = [Char('?'), Function(1)],
    Theme = [Char('t')],
    NextTab = [Tab],
    PreviousTab = [BackTab],

    Left = [Left, Char('a'), Char('h')],
    Right = [Right, Char('d'), Char('l')],
    Drop = [Enter, Char(' '), Down],
    Pop = [Up],
    PopColumn = [Char('p')],
    #[strum(to_string = "column-1")] Column1 = [Char('1')],
    #[strum(to_string = "column-2")] Column2 = [Char('2')],
    #[strum(to_string = "column-3")] Column3 = [Char('3')],
    #[strum(to_string = "column-4")] Column4 = [Char('4')],
    #[strum(to_string = "column-5")] Column5 = [Char('5')],
    #[strum(to_string = "column-6")] Column6 = [Char('6')],
    #[strum(to_string = "column-7")] Column7 = [Char('7')],
    #[strum(to_string = "column-8")] Column8 = [Char('8')],
    #[strum(to_string = "column-9")] Column9 = [Char('9')],
    #[strum(to_string = "column-10")] Column10 = [Char('0')],
    RedLeft = [Char('a')],
    RedRight = [Char('d')],
    RedDrop = [Char('s')],
    RedPop = [Char('w')],
    YellowLeft = [Left],
    YellowRight = [Right],
    YellowDrop = [Enter, Down],
    YellowPop = [Up],

    Undo = [Char('u')],
    Redo = [Char('r')],
    Next = [Char('n')],
    Review = [Char('w')],
    Hint = [Char('i')],
    Threats = [Char('x')],
    SetUp = [Char('o')],
    Opponent = [Char('v')],
    Names = [Char('e')],
    NewMatch = [Char('m')],
    Resign = [Char('f')],
    Pause = [Char('p')],
    Classic = [Char('b')],
    Copy = [Char('c')],
    Games = [Char('g')],
    PlayOff = [Char('p')],
    Pairs = [Char('p')],
    Parties = [Char('a')], Star = [Char('s')], Title = [Char('i')], OnlyStarred = [Char('o')], Share = [Char('f')], OlderGame = [Char('[')], NewerGame = [Char(']')],

    Retry = [Enter],
    Answer = [Char('s')],
    PlayOn = [Char('p')],
    Errors = [Char('e')],
    SideLine = [Char('v')],
    Idea = [Char('o')],
    Lesson = [Char('k')],

    Previous = [Char('p')],
    Symbol = [Char('s')],
    Larger = [Char('+'), Char('=')],
    Smaller = [Char('-')],
    Size = [Char('z')],
    Diagonal = [Char('d')],
    Double = [Char('w')],
    Overlay = [Char('o')],
    Shift = [Char('v')],
    AddStep = [Char('a')],
    Scroll = [Enter],
    Gallery = [Esc, Enter],
    Steps = [Char('e')],
    Remove = [Char('x'), Delete],
    UndoEdit = [Char('u')],
    RedoEdit = [Char('r')],
    View = [Char('m')],
    Palette = [Char('l')],
    ZoomOut = [Char('[')],
    ZoomIn = [Char(']')],
    Play = [Char(' ')],
    Keep = [Char('k')], RedFlag = [Char('1')], YellowFlag = [Char('2')], Surprise = [Char('g')],
    Save = [Char('f')],

    Up = [Up],
    Down = [Down],
    Back = [Left],
    Forward = [Right],
    PageUp = [PageUp],
    PageDown = [PageDown],
    First = [Home],
    Last = [End],
    Accept = [Enter],
    Cancel = [Esc],
    Yes = [Char('y')],
    No = [Char('n')],
    NextField = [Tab],
    PreviousField = [BackTab],
    Erase = [Backspace],
    EraseAll = [Delete, Control('u')],
}

impl CommandName {
    /// Left, right, drop and pop, where each player has their own.
    pub fn own_keys(player: Disc) -> [Self; 4] {
        match player {
            Disc::Red => [Self::RedLeft, Self::RedRight, Self::RedDrop, Self::RedPop],
            Disc::Yellow => {
                [Self::YellowLeft, Self::YellowRight, Self::YellowDrop, Self::YellowPop]
            }
        }
    }

    pub const COLUMNS: [Self; 10] = [
        Self::Column1,
        Self::Column2,
        Self::Column3,
        Self::Column4,
        Self::Column5,
        Self::Column6,
        Self::Column7,
        Self::Column8,
        Self::Column9,
        Self::Column10,
    ];
}

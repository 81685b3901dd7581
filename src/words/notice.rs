//! The app's notices, and the match's refusals.

use connect4::notation::{MAX_LINE_BYTES, moves_line};
use connect4::rules::{ByColour, Game, MoveError};

use super::keys::key_for;
use super::puzzle::idea_name;
use super::{files, party, plays, remote};
use crate::app::{Notice, PatternNotice, Shared, UnboundKey};
use crate::keymap::{CommandName, Key};
use crate::model::{LEVELS, Player, Refusal};
use crate::support::display::{escaped, sentence};

/// Terminals often ignore the request without a word, so the text is shown as well.
const SENT_TO_CLIPBOARD: &str = "Sent to the terminal, which may copy it.";

pub const NO_EVEN_OPENING: &str =
    "No opening could be proved a draw here, so the board starts empty.";

/// All of them in one line. A lone one may end in a path or in moves, with no full stop.
pub fn notices(all: &[Notice], shared: &Shared) -> String {
    let mut line = String::new();
    for one in all {
        if !line.is_empty() {
            line += if line.ends_with('.') { " " } else { ". " };
        }
        line += &notice(one, shared);
    }
    escaped(&line)
}

pub fn notice(notice: &Notice, shared: &Shared) -> String {
    let names = shared.state().names();
    let key = |name| key_for(&shared.keymap, name);
    match notice {
        Notice::Refused(why) => refusal(why, shared),
        Notice::ResumedGame { next_move, ignores_first_option: false } => {
            format!("Resumed your game at move {next_move}.")
        }
        Notice::ResumedGame { next_move, ignores_first_option: true } => {
            format!("Resumed your game at move {next_move}. --first needs --new.")
        }
        Notice::ResumedMatch => "Resumed your match with its next game.".into(),
        Notice::GameAbandoned => {
            "The unfinished game is in the history, and a new one begins.".into()
        }
        Notice::GameWaits(players) => {
            format!("{}'s game is saved for their return.", both(players))
        }
        Notice::EarlierGamesStay(ByColour { red, yellow }) => {
            let games = key(CommandName::Games);
            format!(
                "Your earlier games stay with {red} and {yellow}. Press {games} to rename those."
            )
        }
        Notice::ScoreWaits(players) => {
            format!("{}'s score is saved for their return.", both(players))
        }
        Notice::NewMatch => "A new match begins.".into(),
        Notice::MatchRunsOn => {
            "With the wins of both names, the match is past its length, so it now has no end."
                .into()
        }
        Notice::NewTarget(target) => format!("The first to {target} wins the match."),
        Notice::PopOutRules if shared.state().terms().has_own_keys() => {
            "PopOut: drop, or pop your own bottom disc out.".into()
        }
        Notice::PopOutRules => {
            format!("PopOut: drop, or pop your own bottom disc out with {}.", key(CommandName::Pop))
        }
        Notice::NoHeadStart => {
            "No head start of that size could be proved, so this game has none.".into()
        }
        Notice::NoEvenOpening => NO_EVEN_OPENING.into(),
        Notice::Suggestion(suggestion) => super::game::suggestion(suggestion, &shared.keymap),
        Notice::NoOtherGame { is_older } => {
            format!("This is the {} game.", if *is_older { "oldest" } else { "newest" })
        }
        Notice::FinishGameFirst => "This game is still being played.".into(),
        Notice::NewLevel(level) => format!("The computer now plays at level {}.", level.number()),
        Notice::ComputersTurn => "Wait for your turn.".into(),
        &Notice::OthersTurn(mover) => {
            let [left, right, drop, _] = CommandName::own_keys(mover).map(key);
            format!("{} is to move, with {left}, {right} and {drop}.", names[mover])
        }
        &Notice::ReviewCostAHint(payer) => {
            format!("The review counts as a hint for {}.", names[payer])
        }
        &Notice::UnboundKey(pressed, why) => unbound_key(pressed, why, shared),

        &Notice::PartyBegins { format, ends_another: false } => party::format_rule(format).into(),
        Notice::PartyBegins { .. } => "A new party begins. The last one is kept.".into(),
        Notice::ResumedParty => "Resumed your party.".into(),
        Notice::GuestIs(player, presence) => party::guest_is(player, *presence),
        Notice::PartyEnded => "The party is over. You are back at the game for two.".into(),

        Notice::Remote(news) => remote::news(news, shared.play.synced()),
        Notice::MatchIsTaken => {
            "Another window has your last match open, so this one plays a separate match.".into()
        }
        Notice::LeftRemote(side) => remote::how_to_return(*side).into(),

        Notice::NothingToCopy => "There are no moves yet.".into(),
        Notice::CopiedMoves { game, made_up: 0 } => {
            format!("{SENT_TO_CLIPBOARD} {}", moves_line(game))
        }
        Notice::CopiedMoves { game, made_up } => format!(
            "{SENT_TO_CLIPBOARD} The order of the first {made_up} discs is made up. {}",
            moves_line(game)
        ),
        Notice::PastedGame { game, made_up } => pasted_game(game, *made_up),
        &Notice::PastedMove(player, step) => format!("Pasted: {} {}.", names[player], plays(step)),
        Notice::PasteTooLong => {
            format!("Paste refused: it is over the limit of {} KB.", MAX_LINE_BYTES / 1024)
        }
        Notice::PasteRefused(cause) => paste_refused(cause),
        Notice::ReadingNote(note) => format!("Note: {note}"),

        Notice::Renamed { from, to } => format!("{from} is now {to}."),
        Notice::ComputerKeepsName => "The computer keeps its name.".into(),
        Notice::ChoosePlayerFirst => {
            format!("First choose the player, with {}.", key(CommandName::Forward))
        }

        Notice::NoSideLines => "There are no side lines yet. A digit starts one.".into(),
        Notice::BestMoveUnknown => "The answer here is not known yet.".into(),
        Notice::PuzzleIdea(None) => "Now practising: every idea.".into(),
        &Notice::PuzzleIdea(Some(idea)) => format!("Now practising: {}.", idea_name(idea)),
        Notice::PuzzleLevel(level) => format!("Level {level}."),
        Notice::NoSuchLevel => {
            format!("The levels go from {} to {}.", LEVELS.start(), LEVELS.end())
        }
        Notice::PuzzlesFor(player) => format!("Puzzles for {player}."),

        Notice::Pattern(notice) => pattern_notice(notice, shared),
        Notice::Exported(path) => format!("Saved as {}", path.display()),
        Notice::NotExported(path, error) => format!("Could not save {path}: {error}"),
        Notice::Theme(theme) => format!("Theme: {theme}"),

        Notice::SolverStopped(why) => {
            format!("The solver stopped: {why}. The game goes on.")
        }
        Notice::ComputerStopped(why) => format!(
            "The solver stopped: {why}. The game goes on with both sides played by hand, for no point."
        ),
        Notice::File(problem) => super::problem(problem),
        Notice::BadSetting(mistake) => files::setting_mistake(mistake),
        Notice::BadKeySetting(mistake) => files::setting_mistake(mistake),
    }
}

fn refusal(why: &Refusal, shared: &Shared) -> String {
    let state = shared.state();
    match *why {
        Refusal::WrongActor => "That is not for this player alone to do.".into(),
        Refusal::GameOver => "The game is over.".into(),
        Refusal::OutOfTurn => format!("{} is to move.", state.names()[state.game().turn()]),
        Refusal::Illegal(MoveError::NothingToPop(column)) => {
            format!("You can pop only your own disc, and column {column} has none at the bottom.")
        }
        Refusal::Illegal(error) => sentence(error),
        Refusal::NothingToUndo => "There is nothing to undo.".into(),
        Refusal::NothingToRedo => "There is nothing to redo.".into(),
        Refusal::NoHintsLeft => "There are no hints left for you in this game.".into(),
        Refusal::SeenTheReview(player) => format!(
            "No undo: the review was help, and {} has no hints left.",
            state.names()[player]
        ),
        Refusal::NoClock => {
            format!(
                "There is no clock. Press {} to set one.",
                key_for(&shared.keymap, CommandName::SetUp)
            )
        }
        Refusal::ClockStands => "That clock is not running.".into(),
        Refusal::NoOpeningWanted => "The game has begun without an opening.".into(),
        Refusal::AlreadyInPlay => "That is the game on the board, with no new move.".into(),
        Refusal::PlayingEachOther => "Those two are playing each other.".into(),
        Refusal::Party(ref error) => sentence(error),
        Refusal::HeadStartIsForTwo => "A head start is for two players at one keyboard.".into(),
        Refusal::NoParty => "No party is on.".into(),
        Refusal::PartyIsOn => {
            "The party decides who plays. End it first, or add a player to it.".into()
        }
        Refusal::NoMeeting => match shared.play.session().party() {
            Some(in_play) => party::standstill(&in_play.party()),
            None => String::new(),
        },
        Refusal::MeetingIsOver => "These two have their result. Start the next pair first.".into(),
        Refusal::NoTie => "There is no tie for first place to play off.".into(),
        Refusal::Remote(why) => remote::refusal(why, shared.play.synced()),
    }
}

fn unbound_key(pressed: Key, why: UnboundKey, shared: &Shared) -> String {
    let key = |name| key_for(&shared.keymap, name);
    match why {
        UnboundKey::GameIsOver => format!(
            "Press {} to see how it happened, or {} to play on.",
            key(CommandName::Review),
            key(CommandName::Next)
        ),
        UnboundKey::NobodysOwn => {
            format!("{pressed} is nobody's key. Each player's keys are on their card.")
        }
        UnboundKey::NoSuchColumn => {
            format!("The board has only {} columns.", shared.state().terms().rules.columns())
        }
        UnboundKey::NoCommand => {
            format!("{pressed} does nothing here. Press {} for the keys.", key(CommandName::Help))
        }
    }
}

fn pasted_game(game: &Game, made_up: usize) -> String {
    if made_up == 0 {
        format!("Pasted. {}", moves_line(game))
    } else if made_up < game.moves().len() {
        format!("Pasted. The order of the first {made_up} discs is unknown.")
    } else {
        "Pasted a board. The order of its moves is unknown.".into()
    }
}

fn paste_refused(cause: impl std::fmt::Display) -> String {
    sentence(format_args!("paste refused: {cause}"))
}

fn pattern_notice(notice: &PatternNotice, shared: &Shared) -> String {
    match notice {
        PatternNotice::ChangesNothing => "That changes no cell of the pattern.".into(),
        PatternNotice::EditsAreKept => format!(
            "Press {} to get your edited pattern back, and {} to keep it.",
            key_for(&shared.keymap, CommandName::UndoEdit),
            key_for(&shared.keymap, CommandName::Keep)
        ),
        PatternNotice::OnlyTilesZoom => "Only the tiles can be zoomed.".into(),
        PatternNotice::ZoomEnds => "The zoom goes no further.".into(),
        PatternNotice::NoStepsToPlay => "This pattern has no steps to play.".into(),
        PatternNotice::StepHasNoFields => {
            "This step has no symbol or size. It can be moved or deleted.".into()
        }
        PatternNotice::BoardComesFirst => "The board itself always comes first.".into(),
        PatternNotice::Palette(palette) => format!("Palette: {palette}"),
        PatternNotice::Copied(recipe) => format!("{SENT_TO_CLIPBOARD} Recipe: {recipe}"),
        PatternNotice::Kept { name } => format!("{name} is in your gallery."),
        PatternNotice::Impossible(error) => sentence(error),
        PatternNotice::PasteUnreadable(error) => paste_refused(error),
        PatternNotice::PasteImpossible(error) => paste_refused(error),
        PatternNotice::GalleryMistakes { first, others: 0 } => {
            sentence(files::gallery_mistake(first))
        }
        PatternNotice::GalleryMistakes { first, others: 1 } => {
            format!("{} So is one more.", sentence(files::gallery_mistake(first)))
        }
        PatternNotice::GalleryMistakes { first, others } => {
            format!("{} So are {others} more.", sentence(files::gallery_mistake(first)))
        }
    }
}

fn both(players: &ByColour<Player>) -> String {
    format!("{} and {}", players.red, players.yellow)
}

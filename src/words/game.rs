//! What the Game tab says about the match.

use connect4::rules::{Disc, Move, Outcome, Rules};

use super::keys::key_for;
use super::{
    and_draws, draw_cause, forfeited, hints_taken, played, plays, preset_name, side_by_side,
    thinking_dots,
};
use crate::app::{Shared, Suggestion};
use crate::coach::Danger;
use crate::keymap::{CommandName, Keymap};
use crate::model::{Ending, HeadStart, Match, Origin, Preset, Session, Tally};
use crate::support::display::width;
use crate::support::text::counted;

/// In a narrower window, naming them would push out the key that plays the move.
const WIDTH_FOR_AIM_KEYS: u16 = 70;
const WIDTH_FOR_SENTENCES: u16 = 40;

pub const CAREFUL: &str = "Careful";
pub const POP_WHICH: &str = "Pop which column?";

/// Whose turn it is, or what everyone waits for.
pub fn turn(shared: &Shared) -> String {
    let state = shared.state();
    let name = state.names()[state.game().turn()];
    let dots = thinking_dots(shared.thinking_frame());
    if shared.play.is_paused() {
        "Paused".into()
    } else if shared.play.awaits_opening() {
        format!("Dealing an opening{dots}")
    } else if state.computer_to_move().is_some() {
        format!("{name} is thinking{dots}")
    } else if shared.play.synced().is_some() && !shared.play.is_remote_turn() {
        super::remote::YOUR_MOVE.into()
    } else {
        format!("{name} to move")
    }
}

/// What each key does once a warning has held a move back.
pub fn keys_after_warning(held: Move, danger: &Danger, shared: &Shared) -> Vec<String> {
    let state = shared.state();
    let key = |name| key_for(&shared.keymap, name);
    let has_own_keys = state.terms().has_own_keys();
    let [left, right, drop, pop] = if has_own_keys {
        CommandName::own_keys(state.game().turn()).map(key)
    } else {
        [CommandName::Left, CommandName::Right, CommandName::Drop, CommandName::Pop].map(key)
    };
    let key_to_make = |step: Move| if step.is_pop() { &pop } else { &drop };
    let better = match *danger {
        Danger::MissesWin(win) if win.is_pop() || has_own_keys => {
            format!("To win, go to column {} and press {}.", win.number(), key_to_make(win))
        }
        Danger::MissesWin(win) => {
            format!("Press {} to win.", key(CommandName::COLUMNS[win.column()]))
        }
        _ if shared.viewport.window.0 < WIDTH_FOR_AIM_KEYS => "Pick another column.".into(),
        _ => format!("{left} and {right} pick another column."),
    };
    vec![better, format!("{} {} anyway.", key_to_make(held), plays(held))]
}

pub fn while_paused(shared: &Shared) -> Vec<String> {
    let state = shared.state();
    vec![
        format!("{} to move.", state.names()[state.game().turn()]),
        format!("{} resumes.", key_for(&shared.keymap, CommandName::Pause)),
    ]
}

pub fn after_the_end(shared: &Shared) -> Vec<String> {
    let state = shared.state();
    let mut sentences = Vec::new();
    if state.round().ending() == Some(Ending::Board(Outcome::Draw)) && state.terms().rules.pop_out()
    {
        sentences.push(draw_cause(state.game()).into());
    }
    // The banner says so, unless the match's winner takes its place.
    if let Some(Ending::Forfeit { loser, by }) = state.round().ending()
        && state.winner().is_some()
    {
        sentences.push(format!("{} {}.", state.names()[loser], forfeited(by)));
    }
    sentences.extend(hints_taken(state.names(), state.round().hints));
    let key = key_for(&shared.keymap, CommandName::Review);
    let what =
        if shared.viewport.window.0 < WIDTH_FOR_SENTENCES { "how" } else { "how it happened" };
    let has_key = !shared.keymap.keys(CommandName::Review).is_empty();
    if has_key && state.round().move_count() > state.round().origin().dealt() {
        sentences.push(format!("Press {key} to see {what}."));
    }
    sentences
}

pub fn suggestion(suggestion: &Suggestion, keymap: &Keymap) -> String {
    let [names, set_up, opponent] = [CommandName::Names, CommandName::SetUp, CommandName::Opponent]
        .map(|name| key_for(keymap, name));
    match suggestion {
        Suggestion::Names => {
            format!("Press {names} to give your names.")
        }
        Suggestion::OwnName => format!("Press {names} to give your name."),
        Suggestion::HeadStart(player) => {
            format!("A head start for {player}? Press {set_up}: Even out.")
        }
        Suggestion::Level { level, is_higher } => {
            let run = if *is_higher { "wins" } else { "losses" };
            format!("Three {run} running. Try level {}? Press {opponent}.", level.number())
        }
    }
}

fn head_start(state: &Match, HeadStart { helped, discs }: HeadStart) -> String {
    let name = state.names()[helped];
    if discs == 0 {
        format!("No head start, until {name} loses a game.")
    } else if state.terms().rules == Rules::CLASSIC {
        format!("Head start: the {discs} dealt discs favour {name}. Fewer if {name} wins.")
    } else {
        // A smaller one may have no proof here.
        format!("Head start: the {discs} dealt discs favour {name}.")
    }
}

/// What is special about this turn, if anything is.
pub fn occasion(state: &Match) -> Option<String> {
    match (state.round().origin(), state.terms().head_start) {
        (Origin::HeadStart(start), _)
        | (Origin::Empty, Some(start @ HeadStart { discs: 0, .. }))
            if state.round().move_count() < start.discs + 2 =>
        {
            return Some(head_start(state, start));
        }
        _ => {}
    }
    if let Origin::Dealt { discs, is_second_use } = state.round().origin()
        && discs == state.round().move_count()
    {
        return Some(if is_second_use {
            "The same opening, with the roles exchanged.".into()
        } else {
            "An even opening: perfect play draws.".into()
        });
    }
    let game = state.game();
    if let Some(&last) = game.moves().last()
        && last.is_pop()
    {
        return Some(format!("{} {}.", state.names()[game.turn().other()], played(last)));
    }
    let player = Disc::ALL.into_iter().find(|&player| state.is_match_point(player))?;
    if state.is_match_point(player.other()) {
        Some("Match point for both.".into())
    } else {
        Some(format!("Match point for {}.", state.names()[player]))
    }
}

/// What the letters beside the rows mean.
pub fn row_letters(is_narrow: bool) -> &'static str {
    if is_narrow {
        "Rows: o is odd, e is even."
    } else {
        "Rows count from the bottom: o is odd, e is even."
    }
}

/// Which game this is, and on which board, in several lengths from the longest down.
pub fn titles(session: &Session) -> Vec<String> {
    let state = session.current();
    let tally = state.tally();
    let is_counted = state.round().is_over() && state.round().is_scored();
    let number = if is_counted { tally.games() } else { tally.games() + 1 };
    let game = match (state.terms().best_of, session.party()) {
        (Some(games), None) => format!("Game {number}, best of {games}"),
        (Some(_), Some(party)) => format!("{}, game {number}", super::party::title(party)),
        (None, Some(party)) => super::party::title(party),
        (None, None) => format!("Game {number}{}", and_draws(tally.draws)),
    };
    let rules = state.terms().rules;
    if rules == Rules::CLASSIC {
        // A notice may take the place of the status line's word on the dealt discs.
        let Origin::HeadStart(start) = state.round().origin() else { return vec![game] };
        return vec![format!("{game}, {}'s head start", state.names()[start.helped]), game];
    }
    let short = match Preset::of(rules) {
        Some(preset) => preset_name(preset),
        None if rules.pop_out() => "PopOut",
        None => "Custom",
    };
    vec![format!("{rules}. {game}"), rules.to_string(), format!("{short}. {game}"), short.into()]
}

pub fn match_winner(state: &Match, winner: Disc) -> String {
    format!("{} wins the match", state.names()[winner])
}

/// Red's first, as the cards stand. The names are left out if they would not fit.
pub fn match_score(state: &Match, columns: u16) -> String {
    let Tally { wins, draws, .. } = state.tally();
    let with_names = format!("{}{}", side_by_side(state.names(), wins), and_draws(draws));
    if width(&with_names) <= columns {
        return with_names;
    }
    format!("{}-{}{}", wins.red, wins.yellow, and_draws(draws))
}

pub fn hints_left(count: u32) -> String {
    if count == 0 { "no hints".into() } else { format!("{} left", counted(count, "hint")) }
}

//! The rows of the set-up: what each is called, what it holds, and a note on the chosen one.

use connect4::rules::Disc;
use connect4::rules::variant::Rules;

use super::keys::key_for;
use super::preset_name;
use crate::app::Shared;
use crate::app::tabs::game::{Form, OwnKeys, Row};
use crate::model::{Level, Opening, Preset, Starter, Terms};
use crate::support::display::listed;

/// The note offers no more of the known players than this.
const MAX_OFFERED_NAMES: usize = 5;

pub fn label(row: Row, is_wide: bool) -> String {
    let own = |player: Disc, noun: &str| {
        if is_wide { format!("{player}'s {noun}") } else { format!("{} {noun}", player.to_char()) }
    };
    match row {
        Row::Person(player) => player.name().into(),
        Row::Colours => "Colours".into(),
        Row::Opponent => "Opponent".into(),
        Row::Starter => "Who starts".into(),
        Row::BestOf => "Match".into(),
        Row::Clock(player) => own(player, "clock"),
        Row::Warnings => "Warnings".into(),
        Row::Hints(player) => own(player, "hints"),
        Row::Opening => "Start from".into(),
        Row::OwnKeys => "Own keys".into(),
        Row::Bell => "Bell".into(),
        Row::Board => "Board".into(),
        Row::Columns => "  Columns".into(),
        Row::Rows => "  Rows".into(),
        Row::Connect => "  In a row".into(),
        Row::PopOut => "  PopOut".into(),
    }
}

pub fn value(row: Row, form: &Form, is_wide: bool) -> String {
    let terms = form.terms();
    let players = terms.players();
    let switch = |is_on| if is_on { "on" } else { "off" }.to_owned();
    match row {
        Row::Person(player) => players[player].to_string(),
        Row::Colours => "swap them".into(),
        Row::Opponent => match terms.opponent() {
            Some(level) => format!("computer, {level}"),
            None => "a person".into(),
        },
        Row::Starter => match terms.starter {
            Starter::Alternate if is_wide => "take turns".into(),
            Starter::Alternate => "in turn".into(),
            Starter::Loser => "the loser".into(),
            Starter::Red => players.red.to_string(),
            Starter::Yellow => players.yellow.to_string(),
        },
        Row::BestOf => terms.best_of.map_or("no end".into(), |games| format!("best of {games}")),
        Row::Clock(player) => {
            terms.clocks.map_or("off".into(), |clocks| clocks[player].to_string())
        }
        Row::Warnings => match (terms.seats.red.is_warned, terms.seats.yellow.is_warned) {
            (false, false) => "off".into(),
            (true, false) => format!("for {}", players.red),
            (false, true) => format!("for {}", players.yellow),
            (true, true) => "for both".into(),
        },
        Row::Hints(player) => match terms.seats[player].hint_limit {
            Some(limit) => format!("{limit} a game"),
            None => "unlimited".into(),
        },
        Row::Opening => match terms.opening {
            Opening::Even => "even opening".into(),
            Opening::Empty => "empty board".into(),
        },
        Row::OwnKeys => switch(terms.own_keys),
        Row::Bell => switch(form.preferences.bell),
        Row::Board => Preset::of(terms.rules).map_or("Custom", preset_name).into(),
        Row::Columns => terms.rules.columns().to_string(),
        Row::Rows => terms.rules.rows().to_string(),
        Row::Connect => terms.rules.connect().to_string(),
        Row::PopOut => switch(terms.rules.pop_out()),
    }
}

pub fn note(form: &Form, shared: &Shared) -> String {
    let terms = form.terms();
    match form.row {
        Row::Person(player) if form.takes_text() => {
            let known = form.known_players(player, shared);
            if known.is_empty() {
                return "Type a name. The score follows the person.".into();
            }
            let offered = listed(known.iter().take(MAX_OFFERED_NAMES), "or");
            format!("Type a name, or choose {offered}.")
        }
        Row::Person(_) | Row::Opponent => opponent_note(terms).into(),
        Row::Colours => "Each takes their discs, score and handicaps along.".into(),
        Row::Starter => "Starting is an edge: give it to the weaker player.".into(),
        Row::BestOf => match terms.target() {
            Some(target) => format!("The first to {target} wins. Draws do not count."),
            None => "The score just runs on.".into(),
        },
        Row::Clock(Disc::Red) => "Minutes, plus seconds a move. Choose, or type as in 3+2.".into(),
        Row::Clock(Disc::Yellow) => "For time odds, give the stronger player less.".into(),
        Row::Warnings => "Marks a playable four, and asks before a blunder.".into(),
        Row::Hints(_) => "The threat map and the review count as hints too.".into(),
        Row::Opening => "An even opening is a proved draw. Each is played twice.".into(),
        Row::OwnKeys => {
            let [red, yellow] = Disc::ALL.map(|player| {
                let own = OwnKeys::of(player);
                [own.left, own.right, own.drop].map(|name| key_for(&shared.keymap, name)).join(" ")
            });
            format!("Red has {red}, Yellow has {yellow}.")
        }
        Row::Bell => "It rings for a win and for low time.".into(),
        Row::Board | Row::Columns | Row::Rows | Row::Connect => format!("{}.", terms.rules),
        Row::PopOut => "You may pop your own disc out of the bottom row.".into(),
    }
}

fn opponent_note(terms: &Terms) -> &'static str {
    match terms.opponent() {
        None => "Two people at this keyboard.",
        Some(Level::Easy) => "It sees a four, mostly.",
        Some(Level::Medium) => "It sees two moves ahead.",
        Some(Level::Hard) => "It sees five moves ahead.",
        Some(Level::Perfect) if terms.rules == Rules::CLASSIC => "It never errs.",
        Some(Level::Perfect) => {
            "Its strongest. On this board it can err where it finds no proof in time."
        }
    }
}

//! The rows of the set-up: what each is called, what it holds, and a note on the chosen one.

use connect4::rules::{Disc, Rules};

use super::keys::key_for;
use super::preset_name;
use crate::app::Shared;
use crate::app::dialog::{Form, FormSection, OpponentKind, Row};
use crate::keymap::CommandName;
use crate::model::{Handicap, Level, Name, Opening, Starter, Terms};
use crate::support::display::listed;

/// The note offers no more of the known players than this.
const MAX_OFFERED_NAMES: usize = 5;

const BY_HAND: &str = "Each kind of help is set by itself.";
pub const MORE: &str = "More";

pub fn title(section: FormSection) -> &'static str {
    match section {
        FormSection::Main => "Set-up",
        FormSection::More => "Set-up, page 2",
    }
}

pub fn what_follows(is_wide: bool) -> &'static str {
    if is_wide { "colours, who starts, keys" } else { "colours, keys" }
}
pub fn label(row: Row) -> String {
    match row {
        Row::Person(player) => player.name().into(),
        Row::Colours => "Colours".into(),
        Row::Opponent => "Opponent".into(),
        Row::Starter => "Who starts".into(),
        Row::BestOf => "Match".into(),
        Row::Clock => "Clock".into(),
        Row::EvenOut => "Even out".into(),
        Row::Outcomes => "Outcomes".into(),
        Row::OwnClock(_) => "  Clock".into(),
        Row::HeadStart => "  Opening".into(),
        Row::Warnings => "  Warnings".into(),
        Row::Hints(_) => "  Hints".into(),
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
        Row::Person(player) if form.is_kept_for_friend(player) => "your friend".into(),
        Row::Person(player) => players[player].to_string(),
        Row::Colours => colours(form),
        Row::Clock => match terms.clocks {
            None => "off".into(),
            Some(clocks) if clocks.red == clocks.yellow => clocks.red.to_string(),
            Some(clocks) if is_wide => format!("Red {}, Yellow {}", clocks.red, clocks.yellow),
            Some(clocks) => format!("{}/{}", clocks.red, clocks.yellow),
        },
        Row::EvenOut => handicap(form, is_wide),
        Row::HeadStart => terms.head_start.map_or("no head start".into(), |start| {
            format!("{}: head start", players[start.helped])
        }),
        Row::Outcomes => if terms.shows_outcomes { "always shown" } else { "on request" }.into(),
        Row::Opponent => match terms.opponent {
            None if form.opponent_kind != OpponentKind::Two => {
                opponent_kind(form.opponent_kind, is_wide).into()
            }
            Some(_) if form.opponent_kind == OpponentKind::Party => {
                opponent_kind(form.opponent_kind, is_wide).into()
            }
            Some(_) if form.is_auto() => {
                if is_wide { "computer, at your level" } else { "auto" }.into()
            }
            Some(level) if is_wide && Level::NAMED.contains(&level) => {
                format!("computer, level {}: {level}", level.number())
            }
            Some(level) if is_wide => format!("computer, level {level}"),
            Some(level) => format!("level {}", level.number()),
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
        Row::OwnClock(player) => {
            format!(
                "{}: {}",
                players[player],
                terms.clocks.map_or("off".into(), |clocks| clocks[player].to_string())
            )
        }
        Row::Warnings => match (terms.seats.red.is_warned, terms.seats.yellow.is_warned) {
            (false, false) => "off".into(),
            (true, false) => format!("for {}", players.red),
            (false, true) => format!("for {}", players.yellow),
            (true, true) => "for both".into(),
        },
        Row::Hints(player) => match terms.seats[player].hint_limit {
            Some(limit) => format!("{}: {limit} a game", players[player]),
            None => format!("{}: unlimited", players[player]),
        },
        Row::Opening => match terms.opening {
            Opening::Even => "even opening".into(),
            Opening::Empty => "empty board".into(),
        },
        Row::OwnKeys => switch(terms.own_keys),
        Row::Bell => switch(form.preferences.bell),
        Row::Board => form.preset().map_or("Custom", preset_name).into(),
        Row::Columns => terms.rules.columns().to_string(),
        Row::Rows => terms.rules.rows().to_string(),
        Row::Connect => terms.rules.connect().to_string(),
        Row::PopOut => switch(terms.rules.pop_out()),
    }
}

/// Two who go by their colours show a swap in no other way.
fn colours(form: &Form) -> String {
    let players = form.terms().players();
    let has_name = |&colour: &Disc| players[colour].person().is_none_or(Name::is_chosen);
    match Disc::ALL.into_iter().find(has_name) {
        Some(colour) => format!("{} is {colour}", players[colour]),
        None if form.swaps_seats() => "swapped".into(),
        None => "as they are".into(),
    }
}

fn opponent_kind(opponent_kind: OpponentKind, is_wide: bool) -> &'static str {
    let (long, short) = match opponent_kind {
        OpponentKind::Two => ("a person", "a person"),
        OpponentKind::Party | OpponentKind::WantsParty => ("a party", "a party"),
        OpponentKind::WantsToHost => ("remote: you host", "you host"),
        OpponentKind::WantsToJoin => ("remote: you join", "you join"),
        OpponentKind::Remote => ("a remote friend", "remote"),
    };
    if is_wide { long } else { short }
}

fn handicap(form: &Form, is_wide: bool) -> String {
    let players = form.terms().players();
    match form.handicap() {
        Some(Handicap::HeadStart(weaker)) if is_wide => {
            format!("head start for {}", players[weaker])
        }
        Some(Handicap::HeadStart(weaker)) => format!("{} ahead", players[weaker]),
        Some(Handicap::Off) => "off".into(),
        Some(Handicap::Little(weaker)) if is_wide => format!("help {} a little", players[weaker]),
        Some(Handicap::Lot(weaker)) if is_wide => format!("help {} a lot", players[weaker]),
        Some(Handicap::Little(weaker)) => format!("{} a bit", players[weaker]),
        Some(Handicap::Lot(weaker)) => format!("{} a lot", players[weaker]),
        None => "by hand".into(),
    }
}

pub fn handicap_note(terms: &Terms) -> String {
    let (weaker, hints, time) = match Handicap::of(terms) {
        Some(Handicap::Off) => {
            return "Give the weaker player a head start, or warnings, hints and time.".into();
        }
        Some(Handicap::HeadStart(weaker)) => {
            return format!(
                "{} starts from a better position. It grows after a loss, and shrinks after a win.",
                terms.players()[weaker]
            );
        }
        Some(Handicap::Little(weaker)) => {
            (weaker, format!("{} hints a game", Handicap::FEW_HINTS), "twice the time")
        }
        Some(Handicap::Lot(weaker)) => (weaker, "unlimited hints".into(), "three times the time"),
        None => return BY_HAND.into(),
    };
    let mut helps = vec!["warnings", &hints];
    if terms.clocks.is_some() {
        helps.push(time);
    }
    let players = terms.players();
    let mut note = format!("{} gets {}.", players[weaker], listed(helps, "and"));
    if !players[weaker.other()].is_computer() {
        note += &format!(" {} gets no hints.", players[weaker.other()]);
    }
    note
}

pub fn note(form: &Form, shared: &Shared) -> String {
    let terms = form.terms();
    match form.row {
        Row::Person(player) if form.takes_text() => {
            let mut known = form.known_players(player, shared);
            known.retain(|name| !name.is(&terms.person(player)));
            let mut note = "Type a name".to_owned();
            if !known.is_empty() {
                note +=
                    &format!(", or choose {}", listed(known.iter().take(MAX_OFFERED_NAMES), "or"));
            }
            if player == Disc::Red && terms.computer_on(Disc::Yellow).is_none() {
                note += &format!(". {} goes to Yellow", key_for(&shared.keymap, CommandName::Down));
            }
            note + "."
        }
        Row::Person(_) | Row::Opponent if form.opponent_kind == OpponentKind::Party => format!(
            "The party decides who plays. In the game, {} lists its players.",
            key_for(&shared.keymap, CommandName::Names)
        ),
        Row::Opponent if form.opponent_kind == OpponentKind::WantsParty => format!(
            "Three to twelve people take turns. After {}, you list them.{}",
            key_for(&shared.keymap, CommandName::Accept),
            if form.terms().head_start.is_some() { " The head start does not apply." } else { "" }
        ),
        Row::Person(_) | Row::Opponent if form.opponent_kind == OpponentKind::WantsToHost => {
            "Play a friend on another machine. You get an address and a code to give them.".into()
        }
        Row::Person(_) | Row::Opponent if form.opponent_kind == OpponentKind::WantsToJoin => {
            "Join a friend who hosts on another machine. The host's set-up holds.".into()
        }
        Row::Opponent if form.opponent_kind == OpponentKind::Remote => {
            "Your friend is asked before the set-up changes.".into()
        }
        Row::Person(_) | Row::Opponent if form.is_auto() => {
            "It goes up a level when you win, and down when you lose.".into()
        }
        Row::Person(_) | Row::Opponent => opponent_note(terms).into(),
        Row::Colours => {
            "The arrows swap them. Each player keeps their discs, score and help.".into()
        }
        Row::Starter => "Starting is an edge: give it to the weaker player.".into(),
        Row::BestOf => match terms.target() {
            Some(target) => format!("The first to {target} wins. Draws do not count."),
            None => "The score just runs on.".into(),
        },
        Row::EvenOut if form.handicap().is_none() => BY_HAND.into(),
        Row::EvenOut => handicap_note(terms),
        Row::HeadStart => "A head start is a few discs that are a proved win.".into(),
        Row::Outcomes => "What each column leads to. It counts as a hint each turn.".into(),
        Row::Clock => "Minutes, plus seconds a move. Choose, or type as in 3+2.".into(),
        Row::OwnClock(_) => "Give the stronger player less time. Choose, or type as in 3+2.".into(),
        Row::Warnings => "Marks a playable four, and asks before a blunder.".into(),
        Row::Hints(_) => "The threat map and the review count as hints too.".into(),
        Row::Opening => "An even opening is a proved draw. Each is played twice.".into(),
        Row::OwnKeys => {
            let [red, yellow] = Disc::ALL.map(|player| {
                let [left, right, drop, _] = CommandName::own_keys(player);
                [left, right, drop].map(|name| key_for(&shared.keymap, name)).join(" ")
            });
            format!("Each player has keys of their own. Red has {red}, and Yellow {yellow}.")
        }
        Row::Bell => "It rings for a win and for low time.".into(),
        Row::Board | Row::Columns | Row::Rows | Row::Connect => format!("{}.", terms.rules),
        Row::PopOut => "You may pop your own disc out of the bottom row.".into(),
    }
}

fn opponent_note(terms: &Terms) -> &'static str {
    match terms.opponent {
        None => "Two people at this keyboard. Or choose the computer, or a party.",
        Some(Level::One) => "It often overlooks a four, even its own.",
        Some(Level::Easy) => "It sees a four, mostly.",
        Some(Level::Three) => "It always blocks, and sees no trap.",
        Some(Level::Four) => "It sees a trap now and then.",
        Some(Level::Six) => "It sees three moves ahead.",
        Some(Level::Eight) => "Every other move is perfect.",
        Some(Level::Nine) => "It seldom errs.",
        Some(Level::Medium) => "It sees two moves ahead.",
        Some(Level::Hard) => "It sees five moves ahead.",
        Some(Level::Perfect) if terms.rules == Rules::CLASSIC => "It never errs.",
        Some(Level::Perfect) => {
            "Its strongest. On this board it can err where it finds no proof in time."
        }
    }
}

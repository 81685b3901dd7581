//! What the plain game says about the state of things.

use connect4::notation::variant;
use connect4::rules::Disc;
use connect4::rules::variant::Game;

use crate::app::tabs::game::winning_squares;
use crate::cli::output;
use crate::model::{Ending, Match, Round};
use crate::support::display::{listed, sentence};
use crate::ui::words;

/// How the game came from `old` to where it is, and its board.
pub fn change(old: Option<&Game>, round: &Round) -> String {
    let (game, names) = (&round.game, round.names());
    let old = old.map_or(&[][..], Game::moves);
    let common = old.iter().zip(game.moves()).take_while(|(old, new)| old == new).count();
    let name = |index| names[game.player_of(index).index()];
    let undone = (common..old.len()).rev().map(|index| {
        let what = if old[index].is_pop() { "pop of" } else { "disc in" };
        format!("Took back {}'s {what} column {}.\n", name(index), old[index].number())
    });
    let made = (common..game.moves().len())
        .filter(|_| game.moves().len() <= common + 2 && common >= round.dealt())
        .map(|index| {
            let step = game.moves()[index];
            format!(
                "{} {} column {}.\n",
                name(index),
                if step.is_pop() { "pops" } else { "plays" },
                step.number()
            )
        });
    format!("{}\n{}", undone.chain(made).collect::<String>(), variant::format_board(game.board()))
}

pub fn question(state: &Match, mover: Disc) -> String {
    let (round, rules) = (&state.round, state.round.game.rules());
    let time = round
        .clock
        .as_ref()
        .map(|clock| format!(", {} left", words::clock_face(clock.left(mover))));
    let pop = if rules.pop_out() { ", with p before it to pop" } else { "" };
    let name = round.names()[mover.index()];
    format!(
        "{name} ({}) to move{}. Which column, 1 to {}{pop}?",
        mover.to_char(),
        time.unwrap_or_default(),
        rules.columns()
    )
}

/// The playable lines, for a player who is warned of them.
pub fn warnings(state: &Match, mover: Disc) -> Vec<String> {
    let (board, names) = (state.round.game.board(), state.round.names());
    let of = |player: Disc| {
        let columns: Vec<_> = (board.threats(player) & board.playable())
            .iter()
            .map(|square| square.column() + 1)
            .collect();
        let four = words::line_length(board.rules());
        (!columns.is_empty()).then(|| {
            format!(
                "{} can make {four} in column {}.",
                names[player.index()],
                listed(columns, "or")
            )
        })
    };
    [mover, mover.other()]
        .into_iter()
        .filter(|_| state.terms.warned[mover.index()])
        .filter_map(of)
        .collect()
}

pub fn result(round: &Round, ending: Ending) -> Vec<String> {
    let (game, names) = (&round.game, round.names());
    let lines = ending
        .winner()
        .filter(|_| !winning_squares(game).is_empty())
        .into_iter()
        .flat_map(|winner| game.board().lines(winner));
    let places = lines.filter_map(|line| {
        let [from, to] = [line.first()?, line.iter().last()?].map(words::place);
        Some(format!(
            "The {} runs from {from} to {to}, with rows counted from the bottom.",
            words::line_length(game.rules())
        ))
    });
    places
        .chain([words::result(Some(ending), names)])
        .chain(words::hints_taken(names, round.hints))
        .collect()
}

/// These lines and then the moves, if there are any.
pub fn with_moves(round: &Round, lines: Vec<String>) -> Vec<String> {
    let moves = (!round.game.moves().is_empty()).then(|| variant::moves_line(&round.game));
    output::made_up_line(round.origin.unknown()).into_iter().chain(lines).chain(moves).collect()
}

pub fn score(state: &Match) -> String {
    let (tally, [red, yellow]) = (state.tally(), state.round.names());
    let draws = words::and_draws(tally.draws);
    let stake = match (state.winner(), state.terms.target()) {
        (Some(winner), _) => {
            sentence(format_args!(" {} wins the match", [red, yellow][winner.index()]))
        }
        (None, Some(target)) => format!(" The first to {target} takes the match."),
        (None, None) => String::new(),
    };
    format!("Score: {red} {}, {yellow} {}{}.{stake}", tally.wins[0], tally.wins[1], draws)
}

//! `uci`: the computer as an engine, on the classic board.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use connect4::notation::{Dialect, Lines, read_game};
use connect4::rules::{Disc, Game, Move, Rules};
use connect4::solver::Cancel;

use super::Status;
use crate::coach::{Engine, Evaluation, choose_move};
use crate::model::Level;
use crate::support::display::escaped;

const GREETING: &str = concat!(
    "id name connect4 ",
    env!("CARGO_PKG_VERSION"),
    "\nid author The connect4 authors\n",
    "option name UCI_Variant type combo default cfour var cfour\n",
    "option name Level type spin default 10 min 1 max 10\nuciok"
);
/// A move may take this part of the clock, and leaves the margin for the way back.
const MOVES_TO_PLAN_FOR: u64 = 8;
const MARGIN_MS: u64 = 20;

/// Dropping `is_wanted` stops it.
struct Search {
    is_wanted: Option<Sender<()>>,
    is_infinite: bool,
    thread: JoinHandle<Engine>,
}

pub fn run() -> Result<Status> {
    let mut level = Level::Perfect;
    let mut position = Ok(Game::new(Disc::Red));
    let mut search: Option<Search> = None;
    for line in Lines::new(io::stdin()) {
        let line = line?;
        let words: Vec<_> = line.split_whitespace().collect();
        let is_command = |word: &&str| {
            ["uci", "isready", "setoption", "position", "go", "stop", "quit"].contains(word)
        };
        match words[words.iter().position(is_command).unwrap_or(words.len())..] {
            ["uci", ..] => say(GREETING),
            ["isready", ..] => say("readyok"),
            ["setoption", "name", name, "value", value] if name.eq_ignore_ascii_case("level") => {
                match value.parse() {
                    Ok(chosen) => level = chosen,
                    Err(_) => say("info string a level is a number from 1 to 10"),
                }
            }
            ["position", ref rest @ ..] => {
                position = read_position(rest);
                if let Err(error) = &position {
                    say(&format!("info string {}", escaped(&format!("{error:#}"))));
                }
            }
            ["go", ref limits @ ..] => match &position {
                Ok(game) if game.outcome().is_none() => {
                    let engine = search.take().map(Search::finish).unwrap_or_default();
                    search = Some(Search::start(game.clone(), level, limits, engine));
                }
                _ => say("info string there is no move in this position\nbestmove 0000"),
            },
            [word @ ("stop" | "quit"), ..] => {
                if let Some(search) = &mut search {
                    search.is_wanted = None;
                }
                if word == "quit" {
                    break;
                }
            }
            _ => {}
        }
    }
    search.map(Search::finish);
    Ok(Status::Success)
}

/// Whoever has closed the pipe will close stdin too.
fn say(text: &str) {
    let _ = writeln!(io::stdout(), "{text}");
}

fn read_position(words: &[&str]) -> Result<Game> {
    let (start, moves) =
        words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
    let mut game = match start {
        ["startpos"] => Game::new(Disc::Red),
        ["fen", fields @ ..] => read_game(fields.join(" ").as_bytes(), Dialect::default())?,
        _ => anyhow::bail!("a position is startpos or a fen"),
    };
    ensure!(game.rules() == Rules::CLASSIC, "only the classic board is played");
    for word in moves.iter().skip(1) {
        let step = game.legal_moves().find(|&step| written(&game, step) == *word);
        game.play(step.with_context(|| format!("{word} cannot be played"))?)?;
    }
    Ok(game)
}

fn written(game: &Game, step: Move) -> String {
    let square = game.after(step).ok().and_then(|next| next.last_square());
    square.map_or("0000".into(), |square| format!("P@{square}"))
}

impl Search {
    fn start(game: Game, level: Level, limits: &[&str], mut engine: Engine) -> Self {
        let number = |name| {
            Some(limits.windows(2).find(|pair| pair[0] == name)?[1].parse::<u64>().unwrap_or(0))
        };
        let clock = number(if game.turn() == Disc::Red { "wtime" } else { "btime" });
        let share =
            clock.map(|left| left / number("movestogo").unwrap_or(0).max(MOVES_TO_PLAN_FOR));
        let time = number("movetime")
            .or(share)
            .map(|ms| Duration::from_millis(ms.saturating_sub(MARGIN_MS)));
        let is_infinite = limits.contains(&"infinite");
        let (is_wanted, wanted) = mpsc::channel();
        let thread = thread::spawn(move || {
            answer(&game, level, time, is_infinite, wanted, &mut engine);
            engine
        });
        Self { is_wanted: Some(is_wanted), is_infinite, thread }
    }

    fn finish(mut self) -> Engine {
        if self.is_infinite {
            self.is_wanted = None;
        }
        self.thread.join().unwrap_or_default()
    }
}

fn answer(
    game: &Game,
    level: Level,
    time: Option<Duration>,
    is_infinite: bool,
    wanted: Receiver<()>,
    engine: &mut Engine,
) {
    engine.cancel = Cancel::default();
    let seed = fastrand::u64(..);
    // This much is known at once, in case the time runs out.
    let quick = choose_move(game, level.min(Level::Medium), seed, engine).ok().flatten();
    let cancel = engine.cancel.clone();
    let watch = thread::spawn(move || {
        let _ = wanted.recv_timeout(time.unwrap_or(Duration::MAX));
        cancel.cancel();
    });
    let step = choose_move(game, level, seed, engine).ok().flatten().or(quick);
    if level == Level::Perfect
        && let Ok(Some(evaluation)) = engine.evaluation(game)
    {
        say(&match evaluation {
            Evaluation::Win(moves) => format!("info depth 1 score mate {moves}"),
            Evaluation::Loss(moves) => format!("info depth 1 score mate -{moves}"),
            _ => "info depth 1 score cp 0".into(),
        });
    } else {
        say("info depth 1 score cp 0");
    }
    if is_infinite {
        let _ = watch.join();
    }
    say(&format!("bestmove {}", step.map_or("0000".into(), |step| written(game, step))));
}

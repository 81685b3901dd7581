use std::io::Write;

use anyhow::Result;
use connect4::notation::{Reading, made_up_line, moves_line};
use connect4::rules::{Disc, Move, Square};
use serde::Serialize;

use super::output::{GameFields, Status};
use super::positions::Positions;
use crate::coach::{self, Engine, Evaluation, Explanation, Reason};
use crate::forms::json;
use crate::words::{self, COLOURS};

#[derive(clap::Args)]
#[command(after_help = "Example: connect4 explain 4455")]
pub struct Arguments {
    /// Print one JSON object for each entry, a bad one too
    #[arg(long)]
    json: bool,
    /// Give a plan's exact rules too
    #[arg(long)]
    proof: bool,
    #[command(flatten)]
    positions: Positions,
}

#[derive(Serialize)]
struct Line {
    #[serde(flatten)]
    game: GameFields,
    winner: Option<char>,
    threats: Vec<Threat>,
    #[serde(flatten)]
    why: ReasonFields,
    /// Only where the result is not proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    looked_ahead: Option<u8>,
}

#[derive(Serialize)]
struct Threat {
    square: String,
    player: char,
}

#[derive(Default, Serialize)]
pub struct ReasonFields {
    line: String,
    reason: Option<WrittenReason>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum WrittenReason {
    Tactic {
        kind: String,
        moves: String,
    },
    Plan {
        kind: &'static str,
        pairs: Vec<[String; 2]>,
        spare: Vec<String>,
        owner: char,
        kept: Vec<String>,
        four: Vec<String>,
    },
}

impl ReasonFields {
    pub fn of(why: &Explanation) -> Self {
        fn names(squares: impl Iterator<Item = Square>) -> Vec<String> {
            squares.map(|square| square.to_string()).collect()
        }
        let written = |moves: &[Move]| moves.iter().map(Move::to_string).collect();
        let reason = why.reason.as_ref().map(|reason| match reason {
            Reason::Tactic(tactic) => WrittenReason::Tactic {
                kind: tactic.kind.to_string(),
                moves: written(&tactic.moves),
            },
            Reason::Plan(plan, prospect) => WrittenReason::Plan {
                kind: "plan",
                pairs: plan
                    .pairs
                    .iter()
                    .map(|pair| pair.map(|square| square.to_string()))
                    .collect(),
                spare: names(plan.spare.iter().copied()),
                owner: plan.owner.to_char(),
                kept: names(prospect.kept.iter()),
                four: names(prospect.line.iter()),
            },
        });
        Self { line: written(&why.line), reason }
    }
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Status> {
    let mut engine = Engine::default();
    arguments.positions.answer_each(arguments.json, out, |asked| {
        let why = coach::explain(&asked.reading.game, &mut engine)?;
        if arguments.json {
            Ok(Ok(json(&line(asked.reading, &why))))
        } else {
            Ok(Ok(text(asked.reading, &why, arguments.proof)))
        }
    })
}

fn line(reading: &Reading, why: &Explanation) -> Line {
    let written = |threat: coach::Threat| Threat {
        square: threat.square.to_string(),
        player: threat.player.to_char(),
    };
    let looked_ahead = match (why.evaluation, why.winner) {
        (Some(Evaluation::Open { plies }), None) => Some(plies),
        _ => None,
    };
    Line {
        game: GameFields::of(reading),
        winner: why.winner.map(Disc::to_char),
        threats: coach::threats(&reading.game.board()).into_iter().map(written).collect(),
        why: ReasonFields::of(why),
        looked_ahead,
    }
}

fn text(
    Reading { game, known_from, .. }: &Reading,
    why: &Explanation,
    wants_proof: bool,
) -> String {
    let mut head = Vec::new();
    if let Some(mover) = game.next_player() {
        head.push(format!("{mover} to move."));
    }
    match (why.winner, why.shown_reason()) {
        (_, None) => {}
        (Some(winner), Some(_)) => head.push(format!("{winner} can force a win.")),
        (None, Some(_)) => head.push("With perfect play it is a draw.".into()),
    }
    if game.outcome().is_none() && !coach::threats(&game.board()).is_empty() {
        head.extend(words::threat_summary(game, COLOURS));
    }
    let reason = words::diagram(why.tell_with(game, wants_proof), COLOURS).to_text();
    let text = format!("{}\n{}\n\n{reason}", moves_line(game), head.join(" "));
    // Without the note, a made-up order would be read back as played.
    if *known_from > 0 { format!("{}\n{text}", made_up_line(*known_from)) } else { text }
}

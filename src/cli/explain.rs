use std::io::Write;

use anyhow::Result;
use connect4::notation::{Reading, made_up_line, moves_line};
use connect4::rules::{Disc, Move, Square};
use serde_json::{Value, json};

use super::output::{GameFields, Status, joined};
use super::positions::Positions;
use crate::coach::{self, Engine, Evaluation, Explanation, Reason, Threat};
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

pub fn reason_fields(why: &Explanation) -> Value {
    fn names(squares: impl IntoIterator<Item = Square>) -> Vec<String> {
        squares.into_iter().map(|square| square.to_string()).collect()
    }
    let written = |moves: &[Move]| moves.iter().map(Move::to_string).collect::<String>();
    let reason = match &why.reason {
        None => Value::Null,
        Some(Reason::Tactic(tactic)) => {
            json!({ "kind": tactic.kind.to_string(), "moves": written(&tactic.moves) })
        }
        Some(Reason::Plan(plan, prospect)) => json!({
            "kind": "plan",
            "pairs": plan.pairs.iter().copied().map(names).collect::<Vec<_>>(),
            "spare": names(plan.spare.clone()),
            "owner": plan.owner.to_char(),
            "kept": names(prospect.kept.iter()),
            "four": names(prospect.line.iter()),
        }),
    };
    json!({ "line": written(&why.line), "reason": reason })
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Status> {
    let mut engine = Engine::default();
    arguments.positions.answer_each(arguments.json, out, |asked| {
        let why = coach::explain(&asked.reading.game, &mut engine)?;
        if arguments.json {
            Ok(Ok(line(asked.reading, &why).to_string()))
        } else {
            Ok(Ok(text(asked.reading, &why, arguments.proof)))
        }
    })
}

fn line(reading: &Reading, why: &Explanation) -> Value {
    let mut threats = Vec::new();
    for Threat { square, player, .. } in coach::threats(&reading.game.board()) {
        threats.push(json!({ "square": square.to_string(), "player": player.to_char() }));
    }
    let verdict = json!({ "winner": why.winner.map(Disc::to_char), "threats": threats });
    let mut line = joined(GameFields::of(reading), joined(verdict, reason_fields(why)));
    if let (Some(Evaluation::Open { plies }), None) = (why.evaluation, why.winner) {
        line["looked_ahead"] = json!(plies);
    }
    line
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

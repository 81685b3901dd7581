//! The key moments of a game in print, for `review` too.

use std::io::Write;

use anyhow::Result;

use crate::coach::{self, Engine, Review, Sign};
use crate::model::Record;
use crate::support::progress;
use crate::words::figure::without_signs;
use crate::words::{Medium, claim, claims, diagram, review};

/// The key moments in words and marked boards, and then the game as a whole.
pub fn tell_moments(
    record: &Record,
    wants_proof: bool,
    medium: Medium,
    engine: &mut Engine,
    out: &mut dyn Write,
) -> Result<()> {
    let names = record.names();
    let review = analyse(record, Review::unjudged_in(record), engine)?;
    if !review.moments.is_empty() {
        writeln!(out, "\n{}", review::KEY_MOMENTS)?;
    }
    for moment in &review.moments {
        let mut sentences = vec![claim(&moment.what_happened(&record.game), names)];
        sentences.extend(claims(&moment.answer(&record.game), names));
        writeln!(
            out,
            "\n{}: {}",
            review::moment_title(moment),
            without_signs(&sentences.join(" "))
        )?;

        let position = moment.position_to_explain(&record.game);
        let why = coach::explain(&position, engine)?;
        if why.shown_reason().is_some() {
            let mut reason = diagram(why.tell_with(&position, wants_proof), names);
            if moment.is_about_a_miss() {
                reason = reason.headed(review::WHAT_WAS_POSSIBLE.into());
            } else {
                reason.figure.mark_last_move(&position, Sign::Bad);
                reason = reason.headed(review::WHAT_IT_ALLOWED.into());
            }
            write!(out, "\n{}", reason.told(medium, names))?;
        }
    }
    writeln!(out)?;
    let mut lines = Vec::from_iter(review::standing_if_unfinished(record, &review));
    lines.extend(review::remarks(record, &review));

    for line in lines {
        writeln!(out, "{line}")?;
    }
    Ok(())
}

pub fn analyse(record: &Record, unjudged: usize, engine: &mut Engine) -> Result<Review> {
    let bar = progress::of_positions(Some((record.game.moves().len() - unjudged) as u64));
    let review = engine.with_scores(|scores_of| {
        Review::new(record, unjudged, |position| {
            bar.inc(1);
            scores_of(position)
        })
    })?;
    Ok(review)
}

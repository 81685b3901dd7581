//! What the Review tab says at the cursor.

use super::figure::name_signs;
use super::keys::key_for;
use super::page::Page;
use super::{Diagram, claim, claims, plain, review, story, threat_summary};
use crate::app::Shared;
use crate::app::tabs::review::{ReviewTab, Study};
use crate::coach::{AnnotatedFigure, Figure, Review, Scores};
use crate::keymap::{CommandName, Keymap};
use crate::words::Alphabet;
use crate::words::page::BoardPage;

pub struct Commentary {
    pub headline: String,
    /// The picture, if it is not the position itself.
    pub figure: Option<Figure>,
    /// The most needed first. None is empty.
    pub paragraphs: Vec<Vec<String>>,
}

/// For the line games, which wait until the solver is done.
pub fn page<'a>(tab: &'a ReviewTab, shared: &Shared) -> Page<'a> {
    let Some(study) = &tab.study else { return Page::Text(review::NO_GAME.into(), Vec::new()) };
    if shared.solver.is_busy() && study.story_in_view().is_none() {
        return Page::Waiting;
    }
    if let Some(page) = story_page(study) {
        return page;
    }
    let position = study.tree.position();
    let Commentary { headline, figure, mut paragraphs } =
        commentary(tab, study, shared, None, Alphabet::Fine);
    if let Some(scores) = shared.analysis.scores(position)
        && tab.shows_scores
    {
        paragraphs.push(vec![plain::outcomes(scores)]);
    }
    let figure = figure.unwrap_or_else(|| Figure::plain(position));
    let diagram = Diagram { figure, sentences: paragraphs.concat(), headlines: 0 };
    BoardPage::new(headline, position, diagram, study.record.names()).into()
}

/// While a step of the story is in view.
pub fn story_page(study: &Study) -> Option<Page<'_>> {
    let (narration, step) = study.story_in_view()?;
    Some(story::page(&study.record, &narration.story, step, narration.question.as_ref()))
}

/// With a keymap, it says which keys lead on.
pub fn commentary(
    tab: &ReviewTab,
    study: &Study,
    shared: &Shared,
    keymap: Option<&Keymap>,
    alphabet: Alphabet,
) -> Commentary {
    let position = study.tree.position();
    let names = study.record.names();
    let mut figure = None;
    let mut reason = Vec::new();
    // The scores and the threats are those of the position itself, which a picture would hide.
    if !tab.shows_scores && !tab.shows_threats {
        if let Some(annotated) = study.annotated(&shared.analysis) {
            let sentences = reason_in_words(&annotated, study, shared, keymap);
            let diagram = Diagram::new(annotated.figure, sentences);
            reason = diagram.sentences;
            figure = Some(diagram.figure);
        } else if study.explained().is_some() {
            reason.push(review::waiting(shared));
        }
    }

    let mut headline = review::cursor(study);
    let mut paragraphs = if let Some(exercise) = &study.exercise {
        headline = review::try_headline(exercise, names);
        let prospects = shared.analysis.scores(position).and_then(Scores::evaluation);
        vec![vec![review::try_story(exercise, prospects, names)], reason]
    } else if let Some(moment) = study.moment() {
        let game = &study.record.game;
        let answer = if study.hides_answer() {
            vec![invitation_to_retry(keymap)]
        } else {
            claims(&moment.answer(game), names)
        };
        vec![vec![claim(&moment.what_happened(game), names)], reason, answer]
    } else {
        vec![ordinary_move(study, shared), reason, remarks(study)]
    };
    if tab.shows_threats {
        paragraphs.insert(1, threat_summary(position, names));
    }
    paragraphs.retain(|sentences| !sentences.is_empty());
    let marks = figure.as_ref().map_or(&[][..], |figure| &figure.end.marks);
    for sentence in paragraphs.iter_mut().flatten() {
        *sentence = name_signs(sentence, marks, alphabet);
    }
    Commentary { headline, figure, paragraphs }
}

fn invitation_to_retry(keymap: Option<&Keymap>) -> String {
    let mut text = String::from("Can you find a better move?");
    if let Some(keymap) = keymap {
        let [retry, answer] =
            [CommandName::Retry, CommandName::Answer].map(|it| key_for(keymap, it));
        text += &format!(" {retry} lets you try, and {answer} shows it.");
    }
    text
}

fn reason_in_words(
    annotated: &AnnotatedFigure,
    study: &Study,
    shared: &Shared,
    keymap: Option<&Keymap>,
) -> Vec<String> {
    let mut sentences = claims(&annotated.claims, study.record.names());
    if study.moment().is_some_and(|moment| moment.is_about_a_miss()) {
        sentences[0].insert_str(0, &format!("{} ", review::WHAT_WAS_POSSIBLE));
    }
    if let Some(keymap) = keymap
        && study.exercise.is_none()
        && study.plan_in_view(&shared.analysis).is_some()
    {
        sentences.push(format!(
            "Press {} to play against this plan.",
            key_for(keymap, CommandName::PlayOn)
        ));
    }
    sentences
}

fn ordinary_move(study: &Study, shared: &Shared) -> Vec<String> {
    if let Some(judged) = study.judged(&shared.analysis) {
        return review::ordinary_move(&judged, study.tree.position(), study.record.names());
    }
    let unjudged = Review::unjudged_in(&study.record);
    match study.tree.ply() {
        Some(0) if unjudged == 0 => vec![review::THE_START.into()],
        Some(ply) if ply <= unjudged => Vec::new(),
        _ => vec![review::waiting(shared)],
    }
}

fn remarks(study: &Study) -> Vec<String> {
    if study.focus.is_some() && study.moments.is_empty() && study.review.is_complete() {
        return vec![review::NO_ERRORS.into()];
    }
    review::remarks(&study.record, &study.review)
}

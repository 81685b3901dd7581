//! What the review shows and says at the cursor.

use crate::app::Shared;
use crate::app::tabs::review::{ReviewTab, Study};
use crate::coach::{Reason, Scores};
use crate::keymap::CommandName;
use crate::ui::Stage;
use crate::ui::chrome::Badge;
use crate::ui::scene::Scene;
use crate::ui::words::{self, Lesson, review};

pub struct Account {
    pub scene: Scene,
    pub badge: Badge,
    /// The most needed first. None is empty.
    pub paragraphs: Vec<Vec<String>>,
}

impl Account {
    pub fn of(stage: &Stage, tab: &ReviewTab, study: &Study) -> Self {
        let shared = stage.shared;
        let position = study.tree.position();
        let names = study.record.names();
        let mut scene = Scene::of(position);
        let mut reason = Vec::new();
        // The scores and the threats are those of the position itself, which a picture would hide.
        if !tab.shows_scores && !tab.shows_threats {
            reason = show_reason(&mut scene, stage, study);
        }

        let mut paragraphs = if let Some(exercise) = &study.exercise {
            if exercise.end().is_none() {
                scene.aim(position, exercise.aim);
            }
            if !exercise.is_players_turn() {
                scene.hover = None;
            }
            let prospects = shared.analysis.scores(position).and_then(Scores::evaluation);
            vec![vec![review::try_story(exercise, prospects, names)], reason]
        } else if let Some(moment) = study.moment() {
            scene.suggested = moment.judged.better_moves();
            vec![vec![review::moment(moment, names)], reason, review::moment_answer(moment)]
        } else {
            vec![ordinary_move(study, shared), reason, remarks(study)]
        };
        if tab.shows_threats {
            scene.show_threats();
            paragraphs.insert(1, words::threat_summary(position, names));
        }
        if tab.shows_scores {
            scene.show_outcomes(position, shared.analysis.partial(position));
        }
        paragraphs.retain(|sentences| !sentences.is_empty());
        Self { scene, badge: badge(stage, study), paragraphs }
    }
}

/// In the colour of the person who tries, or else of the last move.
fn badge(stage: &Stage, study: &Study) -> Badge {
    if let Some(exercise) = &study.exercise {
        let text = review::try_headline(exercise, study.record.names());
        return Badge { text, style: stage.theme.player(exercise.player()).badge };
    }
    let position = study.tree.position();
    let style = if position.moves().is_empty() {
        stage.theme.selected
    } else {
        stage.theme.player(position.turn().other()).badge
    };
    Badge { text: review::cursor(study), style }
}

/// Draws the reason that is in view, if one is, and returns its sentences.
fn show_reason(scene: &mut Scene, stage: &Stage, study: &Study) -> Vec<String> {
    let Some(game) = study.lesson() else { return Vec::new() };
    let Some(why) = stage.shared.analysis.explanation(&game) else {
        return vec![waiting(stage.shared)];
    };
    let names = study.record.names();
    let mut lesson = match study.moment() {
        Some(moment) => Lesson::of_moment(moment, &game, why, names),
        None => Lesson::of(&game, why, names),
    };
    if study.exercise.is_some() {
        lesson.figure.blame(&game);
    } else if let Some(Reason::Plan(..)) = why.reason {
        lesson.sentences.push(review::invitation_to_beat_plan(&stage.key_for(CommandName::PlayOn)));
    }
    *scene = Scene::of_figure(&lesson.figure);
    lesson.sentences
}

fn ordinary_move(study: &Study, shared: &Shared) -> Vec<String> {
    if let Some(judged) = study.judged(&shared.analysis) {
        return review::ordinary_move(&judged, study.tree.position(), study.record.names());
    }
    let known_from = study.record.origin.known_from();
    match study.tree.ply() {
        Some(0) if known_from == 0 => vec![review::THE_START.into()],
        Some(ply) if ply <= known_from => Vec::new(),
        _ => vec![waiting(shared)],
    }
}

fn remarks(study: &Study) -> Vec<String> {
    if study.focus.is_some() && study.moments.is_empty() && study.review.is_complete() {
        return vec![review::NO_ERRORS.into()];
    }
    review::remarks(&study.record, &study.review)
}

fn waiting(shared: &Shared) -> String {
    if shared.solver.has_failed() {
        review::SOLVER_STOPPED.into()
    } else {
        words::thinking(shared.thinking_frame())
    }
}

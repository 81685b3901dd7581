//! What the review shows and says at the cursor.

use crate::app::Shared;
use crate::app::tabs::review::{ReviewTab, Study};
use crate::coach::{Figure, Review, Scores, Telling};
use crate::keymap::CommandName;
use crate::ui::Stage;
use crate::ui::chrome::Badge;
use crate::ui::scene::Scene;
use crate::ui::words::{self, review};

pub struct Account {
    pub scene: Scene,
    /// The picture in the scene, if it is not the position itself.
    pub figure: Option<Figure>,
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
        let mut figure = None;
        let mut reason = Vec::new();
        // The scores and the threats are those of the position itself, which a picture would hide.
        if !tab.shows_scores && !tab.shows_threats {
            if let Some(telling) = study.telling(&shared.analysis) {
                reason = reason_in_words(&telling, stage, study);
                scene = Scene::of_figure(&telling.figure, shared);
                figure = Some(telling.figure);
            } else if study.explained().is_some() {
                reason.push(review::waiting(shared));
            }
        }

        let mut paragraphs = if let Some(exercise) = &study.exercise {
            if exercise.is_players_turn() {
                scene.aim(position, exercise.aim.column);
            }
            let prospects = shared.analysis.scores(position).and_then(Scores::evaluation);
            vec![vec![review::try_story(exercise, prospects, names)], reason]
        } else if let Some(moment) = study.moment() {
            let game = &study.record.game;
            let answer = if study.hides_answer() {
                let [retry, answer] =
                    [CommandName::Retry, CommandName::Answer].map(|it| stage.key_for(it));
                vec![review::invitation_to_retry(&retry, &answer)]
            } else {
                scene.suggested = moment.judged.better_moves();
                words::claims(&moment.answer(game), names)
            };
            vec![vec![words::claim(&moment.what_happened(game), names)], reason, answer]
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
        Self { scene, figure, badge: badge(stage, study), paragraphs }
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

fn reason_in_words(telling: &Telling, stage: &Stage, study: &Study) -> Vec<String> {
    let mut sentences = words::claims(&telling.claims, study.record.names());
    if study.moment().is_some_and(|moment| moment.is_about_a_miss()) {
        sentences[0].insert_str(0, &format!("{} ", review::WHAT_WAS_POSSIBLE));
    }
    if study.exercise.is_none() && study.plan_in_view(&stage.shared.analysis).is_some() {
        sentences.push(review::invitation_to_beat_plan(&stage.key_for(CommandName::PlayOn)));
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

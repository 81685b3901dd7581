//! What the review shows and says at the cursor.

use connect4::rules::{Disc, Outcome};
use ratatui::style::Style;

use crate::app::tabs::review::{Drill, End, ReviewTab, Study};
use crate::coach::{Evaluation, Reason};
use crate::keymap::CommandName;
use crate::model::Ending;
use crate::ui::Stage;
use crate::ui::scene::Scene;
use crate::ui::words::{self, Lesson};

pub struct Account {
    pub scene: Scene,
    pub badge: (String, Style),
    pub heading: String,
    /// The most needed first.
    pub paragraphs: Vec<Vec<String>>,
}

impl Account {
    pub fn of(stage: &Stage, tab: &ReviewTab, study: &Study) -> Self {
        let (shared, position, names) = (stage.shared, study.tree.position(), study.record.names());
        let thinking = || match shared.analysis.has_failed() {
            true => "The solver stopped.".into(),
            false => format!("Thinking{}", shared.thinking_dots()),
        };
        let last_mover =
            position.moves().len().checked_sub(1).map(|index| position.player_of(index));
        let place = match study.tree.ply() {
            Some(ply) => format!("Move {ply} of {}", study.record.game.moves().len()),
            None => format!("Side line, move {}", position.moves().len()),
        };
        let heading = study
            .focus
            .map_or("Key moments".into(), |player| format!("{}'s errors", names[player.index()]));
        let mut account = Self {
            scene: Scene::of(position),
            badge: badge(stage, place, last_mover),
            heading,
            paragraphs: Vec::new(),
        };

        let mut reason = Vec::new();
        // The scores and the threats are those of the position itself, which a picture would hide.
        if let Some(game) = study.lesson().filter(|_| !tab.shows_scores && !tab.shows_threats) {
            match shared.analysis.explanation(&game) {
                None => reason.push(thinking()),
                Some(why) => {
                    let Lesson { mut figure, sentences } = match study.moment() {
                        Some(moment) => Lesson::of_moment(moment, &game, why, names),
                        None => Lesson::of(&game, why, names),
                    };
                    if study.drill.is_some() {
                        figure = figure.blame(&game);
                    }
                    (account.scene, reason) = (Scene::of_figure(&figure), sentences);
                    if matches!(why.reason, Some(Reason::Plan(..))) && study.drill.is_none() {
                        reason.push(format!(
                            "Press {} to try to beat it.",
                            shared.keymap.say(CommandName::PlayOn)
                        ));
                    }
                }
            }
        }

        match (&study.drill, study.moment()) {
            (Some(drill), _) => account.tell_drill(stage, study, drill, reason),
            (None, Some(moment)) => {
                account.scene.suggested = moment.judged.better_moves();
                let story = vec![words::moment(moment, names)];
                if moment.is_decisive {
                    account.badge.0 += ", the turning point";
                }
                account.paragraphs = vec![story, reason, words::moment_answer(moment)];
            }
            (None, None) => {
                let known_from = study.record.origin.known_from();
                let story = match study.judged(&shared.analysis) {
                    Some(judged) => {
                        let step = format!(
                            "{} {}.",
                            names[judged.player.index()],
                            words::played(judged.step)
                        );
                        vec![step, words::standing(&judged, position, names)]
                    }
                    None if position.moves().is_empty() && known_from == 0 => {
                        vec!["The start.".into()]
                    }
                    None if study.tree.ply().is_some_and(|ply| ply <= known_from) => Vec::new(),
                    None => vec![thinking()],
                };
                let is_flawless =
                    study.focus.is_some() && study.moments.is_empty() && study.review.is_complete();
                let remarks = words::remarks(&study.record, &study.review, names);
                let remarks = if is_flawless { vec!["There are none.".into()] } else { remarks };
                account.paragraphs = vec![story, reason, remarks];
            }
        }
        if tab.shows_threats {
            account.scene.show_threats();
            account.paragraphs.insert(1, words::threat_summary(position, names));
        }
        if tab.shows_scores {
            account.scene.show_outcomes(position, shared.analysis.partial(position));
        }
        account.paragraphs.retain(|sentences| !sentences.is_empty());
        account
    }

    /// The verdict on a move stands beside the name of the person who made it.
    fn tell_drill(&mut self, stage: &Stage, study: &Study, drill: &Drill, reason: Vec<String>) {
        let (position, names) = (study.tree.position(), study.record.names());
        let [name, other] =
            [drill.player, drill.player.other()].map(|player| names[player.index()]);
        let feedback = drill.judged.as_ref().map(words::feedback);
        let was_lost = drill.judged.as_ref().is_none_or(|judged| judged.best.is_loss());
        let (headline, story) = match drill.end {
            None if drill.plan.is_some() => (
                "Beat the plan".into(),
                format!("You are {name}. {other} answers only by the plan."),
            ),
            None => {
                let goal = match stage
                    .shared
                    .analysis
                    .scores(position)
                    .and_then(|scores| scores.evaluation())
                {
                    Some(Evaluation::Win(_)) => " You can win.",
                    Some(Evaluation::Draw) => " You can hold a draw.",
                    Some(Evaluation::Loss(_)) => " Hold out as long as you can.",
                    Some(Evaluation::Open { .. }) | None => "",
                };
                (
                    format!("{name}'s try"),
                    feedback
                        .clone()
                        .unwrap_or(format!("You are {name}, and {other} answers.{goal}")),
                )
            }
            Some(End::Slipped) => (format!("{name} slipped"), feedback.unwrap_or_default()),
            Some(End::Finished(Outcome::Win(winner))) if winner == drill.player => {
                ("Converted".into(), format!("You converted it: {name} wins."))
            }
            Some(End::Finished(Outcome::Draw)) => ("Held".into(), "You held the draw.".into()),
            Some(End::Finished(outcome)) => {
                let story = match (drill.plan.is_some(), was_lost) {
                    (true, _) => "The plan held, as it does against every move.",
                    (false, true) => "The game could not be saved from here.",
                    (false, false) => "The loss lay beyond what the computer could see.",
                };
                (words::result(Some(Ending::Board(outcome)), names), story.into())
            }
        };
        if drill.end.is_none() {
            self.scene.aim(position, drill.aim);
            self.scene.hovering.take_if(|_| !drill.is_players_turn(position));
        }
        (self.heading, self.badge) =
            ("Your try".into(), badge(stage, headline, Some(drill.player)));
        self.paragraphs = vec![vec![story], reason];
    }
}

fn badge(stage: &Stage, text: String, player: Option<Disc>) -> (String, Style) {
    (text, player.map_or(stage.theme.selected, |player| stage.theme.player(player).badge))
}

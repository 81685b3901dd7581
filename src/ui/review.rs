//! The Review tab.

use connect4::rules::{Disc, Game};
use ratatui::layout::Rect;

use super::board::{self, Scene};
use super::canvas::{Canvas, after, below, centered, wrap};
use super::chrome::{self, Status};
use super::findings::{self, LIST_LINES};
use super::games;
use super::geometry::BoardGeometry;
use crate::app::{App, Mode, moves_shown};
use crate::coach::{Moment, Review, outcome_words};
use crate::store::{Ending, Record};

const MAX_PANEL_WIDTH: u16 = 86;
const FACT_LINES: u16 = 6;

pub struct Layout {
    pub board: BoardGeometry,
    /// Under the board. It and the panel are empty where there is no room.
    facts: Rect,
    panel: Rect,
}

impl Layout {
    pub fn new(body: Rect) -> Self {
        let fact_lines = if body.height >= 20 { FACT_LINES } else { 0 };
        let width = if body.width >= 48 { (body.width / 2).max(25) } else { body.width };
        // A narrow window needs the last line for sentences that wrap.
        let height = body.height - fact_lines - u16::from(body.width < 60);
        let board = BoardGeometry::fit(Rect { width, height, ..body });
        let under = below(body, board.area.bottom() - body.y + 1);
        let facts = Rect {
            x: board.area.x,
            width: board.area.width,
            height: under.height.min(fact_lines),
            ..under
        };
        let beside = after(below(body, u16::from(body.height >= 20)), width + 1);
        let panel = Rect { width: beside.width.saturating_sub(1).min(MAX_PANEL_WIDTH), ..beside };
        let spare = panel.height.saturating_sub(LIST_LINES + 4);
        Self {
            board,
            facts,
            panel: below(panel, board.frame().y.saturating_sub(panel.y + 2).min(spare)),
        }
    }
}

pub fn draw(canvas: &mut Canvas, body: Rect, app: &App) -> Status {
    let tab = &app.review;
    if let Some(choice) = tab.choice {
        return games::draw(canvas, body, tab, choice);
    }
    let Some(subject) = &tab.subject else {
        return draw_message(
            canvas,
            body,
            "No game to review yet.",
            "Play one, and see here where it turned.",
        );
    };
    if tab.mode == Mode::Asks {
        let question = "A review shows who is winning, and how. Press y to see it anyway.";
        return draw_message(canvas, body, "This game is still under way.", question);
    }

    let layout = Layout::new(body);
    let review = app.analysis.review(&subject.game);
    let moments = if review.is_complete() { review.key_moments() } else { Vec::new() };
    let (scene, status) = match &tab.mode {
        Mode::Practice { game, from } => practice(canvas, app, subject, game, *from),
        &Mode::Answer { from, shown } => answer(canvas, app, subject, from, shown),
        // The status line tells the moments that the panel has no room for.
        Mode::Asks | Mode::Steps if findings::lists_moments(layout.panel) => {
            step(canvas, app, subject, &review, &[])
        }
        Mode::Asks | Mode::Steps => step(canvas, app, subject, &review, &moments),
    };
    board::draw(canvas, layout.board, scene);
    chrome::draw_corner(canvas, &format!("{}: {}", games::date(subject), games::result(subject)));
    findings::draw_facts(canvas, layout.facts, app, subject, &review);
    let rest = findings::draw_panel(canvas, layout.panel, app, subject, &review, &moments);
    if layout.facts.is_empty() {
        findings::draw_facts(canvas, rest, app, subject, &review);
    }
    status
}

fn draw_message(canvas: &mut Canvas, body: Rect, title: &str, text: &str) -> Status {
    let lines = wrap(text, body.width - 2);
    let area = centered(body, body.width, lines.len() as u16 + 2);
    canvas.centered_text(area, title, canvas.theme.heading);
    for (text, index) in lines.into_iter().zip(2..) {
        canvas.centered_text(below(area, index), text, canvas.theme.page);
    }
    Status::default()
}

fn status(canvas: &Canvas, badge: String, player: Option<Disc>, text: String) -> Status {
    let style = player.map_or(canvas.theme.selected, |player| canvas.theme.player(player).badge);
    let extra_lines = if canvas.area().width < 60 { 3 } else { 1 };
    Status { badge: Some((badge, style)), text, extra_lines, keeps_badge: false }
}

fn step(
    canvas: &Canvas,
    app: &App,
    subject: &Record,
    review: &Review,
    moments: &[Moment],
) -> (Scene, Status) {
    let (ply, names) = (app.review.ply, subject.names());

    let moment = moments.iter().find(|moment| moment.judged.ply == ply);
    let text = match (review.get(ply), moment) {
        _ if ply == 0 => "The start.".into(),
        (None, _) => format!("Thinking{}", app.thinking_dots()),
        (_, Some(moment)) => moment.sentences(names, app.review.answered.contains(&ply)),
        (Some(judged), _) => {
            format!(
                "{} played {}. {}",
                names[judged.player().index()],
                judged.column,
                judged.standing(names)
            )
        }
    };
    let player = ply.checked_sub(1).map(|index| subject.game.player_of(index));
    let badge = format!("Move {ply} of {}", subject.game.moves().len());
    (Scene::of(&subject.game.truncated(ply), true), status(canvas, badge, player, text))
}

fn practice(
    canvas: &Canvas,
    app: &App,
    subject: &Record,
    game: &Game,
    from: usize,
) -> (Scene, Status) {
    let mut scene = Scene::of(game, true);
    scene.aim(game, app.review.aim);
    let ply = game.moves().len();
    let text = match app.analysis.review(game).get(ply) {
        _ if ply == from => "Your try. The recorded game stays as it is.".into(),
        Some(judged) => judged.feedback(),
        None => format!("Thinking{}", app.thinking_dots()),
    };
    let names = subject.names();
    let (badge, player) = match Ending::of(game, false) {
        Some(ending) => (ending.announce(names), ending.winner()),
        None => (format!("{} to move", names[game.turn().index()]), game.next_player()),
    };
    (scene, status(canvas, badge, player, text))
}

fn answer(
    canvas: &Canvas,
    app: &App,
    subject: &Record,
    from: usize,
    shown: Option<usize>,
) -> (Scene, Status) {
    let start = subject.game.truncated(from);
    let line = app.review.continuation(from, &app.analysis).unwrap_or_else(|| start.clone());
    let game = line.truncated(from + moves_shown(&line, from, shown));
    let mut scene = Scene::of(&game, true);
    scene.number_from(&game, from);
    scene.suggested = line.moves().get(from).copied();
    let best = scene
        .suggested
        .and_then(|column| Some((column, app.analysis.partial(&start)[column.index()]?)));
    let text = match best.filter(|_| line.outcome().is_some()) {
        Some((column, score)) => {
            let more = if game == line {
                "The numbers show best play."
            } else {
                "Step right for best play."
            };
            format!("Column {column} {}. {more}", outcome_words(score))
        }
        None => format!("Thinking{}", app.thinking_dots()),
    };
    (scene, status(canvas, format!("Best at move {}", from + 1), start.next_player(), text))
}

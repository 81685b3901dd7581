//! The Game tab.

use connect4::rules::Disc;
use connect4::solver::Verdict;
use ratatui::layout::Rect;

use super::board::{self, Scene};
use super::canvas::{Canvas, below, line};
use super::cards::{self, MIN_CARD_ROOM};
use super::chrome::{self, Status};
use super::discs::{Mark, Piece};
use super::geometry::BoardGeometry;
use crate::app::{App, HintStage};
use crate::coach::outcome_words;
use crate::support::text::counted;
use crate::words::hints_taken;

pub struct Layout {
    pub board: BoardGeometry,
    /// The room for the players' cards. Without it, they share a line above the board.
    sides: Option<[Rect; 2]>,
}

impl Layout {
    pub fn new(body: Rect) -> Self {
        let board = BoardGeometry::fit(body);
        let room = Rect { x: body.x, width: board.area.x - body.x, ..board.frame() };
        if room.width < MIN_CARD_ROOM {
            return Self { board: BoardGeometry::fit(below(body, 1)), sides: None };
        }
        Self { board, sides: Some([room, Rect { x: board.area.right(), ..room }]) }
    }
}

pub fn draw(canvas: &mut Canvas, body: Rect, app: &App) -> Status {
    let layout = Layout::new(body);
    board::draw(canvas, layout.board, scene(app));
    if app.play.hint == HintStage::Outcomes {
        draw_outcomes(canvas, layout.board, app);
    }
    match layout.sides {
        Some(sides) => {
            for player in Disc::ALL {
                cards::draw_card(canvas, sides[player.index()], app, player);
            }
        }
        None => cards::draw_score_line(canvas, line(body, 0), app),
    }
    let tally = app.state.tally();
    let number =
        tally.games() + u64::from(app.state.round.ending().is_none() || !app.state.round.scored);
    let draws = Some(tally.draws)
        .filter(|&draws| draws > 0)
        .map(|draws| format!(", {}", counted(draws, "draw")));
    chrome::draw_corner(canvas, &format!("Game {number}{}", draws.unwrap_or_default()));
    status(canvas, app)
}

fn scene(app: &App) -> Scene {
    let (round, play) = (&app.state.round, &app.play);
    let mut scene = Scene::of(round.game(), play.falls.is_empty());
    if round.mover().is_some() && app.computer_to_move().is_none() {
        scene.aim(round.game(), play.aim);
    }
    // A falling disc is not yet on its square, and no ghost stands in its way.
    for fall in &play.falls {
        *scene.piece(fall.to) = Piece::Empty;
        if let Some(square) = round.game().board().landing(fall.to.column()) {
            *scene.piece(square) = Piece::Empty;
        }
    }
    for fall in &play.falls {
        if let Some((square, player)) =
            fall.square_at(app.now).zip(round.game().board().get(fall.to))
        {
            *scene.piece(square) = Piece::Disc(player, Mark::default());
        }
    }
    scene.hovering.take_if(|_| play.hint == HintStage::Outcomes);
    scene.suggested = app.hint().map(|hint| hint.column);
    scene
}

fn draw_outcomes(canvas: &mut Canvas, geometry: BoardGeometry, app: &App) {
    let theme = canvas.theme;
    let game = app.state.round.game();
    let scores = app.analysis.partial(game);
    for column in game.playable() {
        let area = geometry.hover(column);
        let last_line = line(area, area.height - 1);
        let Some(score) = scores[column.index()] else {
            canvas.centered_text(last_line, app.thinking_dots(), theme.muted);
            continue;
        };
        let style = match (score.verdict(), score.winner()) {
            (Verdict::Win, Some(winner)) => theme.player(winner).badge,
            (Verdict::Loss, _) => theme.muted,
            _ => theme.heading,
        };
        let words = outcome_words(score);
        let (verb, when) = words.split_once(' ').unwrap_or((&words, ""));
        if area.height == 1 || area.width < 5 {
            let initial = verb[..1].to_uppercase();
            canvas.centered_text(last_line, &(initial + when.trim_start_matches("in ")), style);
        } else {
            // In five columns, neighbours would run together.
            let verb = if area.width == 5 { verb.trim_end_matches('s') } else { verb };
            let when =
                if area.width == 5 && when.len() > 4 { when.replace(' ', "") } else { when.into() };
            canvas.fill(
                Rect { x: area.x + 1, width: area.width - 2, ..below(area, area.height - 2) },
                style,
            );
            canvas.centered_text(line(area, area.height - 2), verb, style);
            canvas.centered_text(last_line, &when, style);
        }
    }
}

fn status(canvas: &Canvas, app: &App) -> Status {
    let theme = canvas.theme;
    let (round, names) = (&app.state.round, app.state.names());
    let is_narrow = canvas.area().width < 60;
    if let Some(ending) = round.ending() {
        let style = ending.winner().map_or(theme.selected, |winner| theme.player(winner).badge);
        let invitation = (!is_narrow).then(|| "Press w to see where the game turned.".into());
        let parts: Vec<_> =
            [hints_taken(names, round.hints), invitation].into_iter().flatten().collect();
        return Status {
            badge: Some((ending.announce(names), style)),
            text: parts.join(" "),
            extra_lines: 1,
            keeps_badge: true,
        };
    }

    let mover = round.game().turn();
    let name = names[mover.index()];
    let (badge, text) = match app.hint() {
        _ if app.computer_to_move().is_some() => {
            (format!("{name} is thinking{}", app.thinking_dots()), String::new())
        }
        _ if app.play.is_paused => ("Paused".into(), format!("{name} to move. p resumes.")),
        Some(hint) => (format!("{name} to move"), hint.to_string()),
        None if app.play.hint != HintStage::Hidden => {
            (format!("{name} to move"), format!("Thinking{}", app.thinking_dots()))
        }
        None => (format!("{name} to move"), String::new()),
    };
    Status {
        badge: Some((badge, theme.player(mover).badge)),
        text,
        extra_lines: 2,
        keeps_badge: false,
    }
}

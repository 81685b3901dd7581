//! The players: name, wins and clock, on two cards or in one line.

use connect4::rules::Disc;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{Canvas, after, below, centered, line, width};
use crate::app::App;
use crate::support::text::counted;
use crate::words::clock_face;

pub const MIN_CARD_ROOM: u16 = 14;
const MAX_CARD_WIDTH: u16 = 26;

/// The digits 0 to 9, three lines each.
const DIGITS: [[&str; 10]; 3] = [
    ["█▀█", "▄█ ", "▀▀█", "▀▀█", "█ █", "█▀▀", "█▀▀", "▀▀█", "█▀█", "█▀█"],
    ["█ █", " █ ", "█▀▀", " ▀█", "▀▀█", "▀▀█", "█▀█", "  █", "█▀█", "▀▀█"],
    ["▀▀▀", "▀▀▀", "▀▀▀", "▀▀▀", "  ▀", "▀▀▀", "▀▀▀", "  ▀", "▀▀▀", "▀▀▀"],
];

/// Whether it is this player's turn, or this player has won.
fn is_lit(app: &App, player: Disc) -> bool {
    let round = &app.state.round;
    round.mover().or(round.ending().and_then(|ending| ending.winner())) == Some(player)
}

fn clock_text(app: &App, player: Disc) -> Option<String> {
    Some(clock_face(app.state.round.clock.as_ref()?.left(player)))
}

/// `room` is all that lies beside the board; the card keeps to the board's side of it.
pub fn draw_card(canvas: &mut Canvas, room: Rect, app: &App, player: Disc) {
    let theme = canvas.theme;
    let colours = theme.player(player);
    let wins = app.state.tally().wins[player.index()];
    let is_lit = is_lit(app, player);

    let gap = (room.width / 10).min(4);
    let card_width =
        (room.width - gap).min(MAX_CARD_WIDTH) - u16::from(room.width <= MAX_CARD_WIDTH);
    let mut lines: Vec<(String, Style)> = Vec::new();
    if let Some(level) = app.state.computer_on(player) {
        lines.extend(["computer".into(), level.to_string()].map(|text| (text, theme.muted)));
    } else if app.state.names()[player.index()] != player.name() {
        lines.push((player.name().into(), colours.text));
    }
    let digits: Vec<_> = wins.to_string().bytes().map(|digit| usize::from(digit - b'0')).collect();
    if !theme.look.ascii && room.height >= 12 && digits.len() <= 2 {
        lines.push(Default::default());
        let large =
            |row: [&str; 10]| digits.iter().map(|&digit| row[digit]).collect::<Vec<_>>().join(" ");
        lines.extend(DIGITS.map(|row| (large(row), colours.text)));
        lines.push((if wins == 1 { "win" } else { "wins" }.into(), theme.muted));
    } else {
        lines.push((counted(wins, "win"), theme.page));
    }
    if let Some(time) = clock_text(app, player) {
        let style = if app.clock_runs_for() == Some(player) { colours.badge } else { theme.page };
        lines.extend([Default::default(), (format!(" {time} "), style)]);
    }
    if lines.len() + 3 > room.height.into() {
        lines.retain(|(text, _)| !text.is_empty() && text != "computer");
    }

    let x = if player == Disc::Red { room.right() - gap - card_width } else { room.x + gap };
    let card = Rect::new(x, room.y, card_width, room.height.min(lines.len() as u16 + 3));
    canvas.border(card, if is_lit { colours.text.bold() } else { theme.muted });
    let inside = centered(card, card.width - 2, card.height - 2);
    let name_style = if is_lit { colours.badge } else { colours.text.bold() };
    canvas.fill(line(inside, 0), name_style);
    canvas.centered_text(inside, app.state.names()[player.index()], name_style);
    for ((text, style), index) in lines.iter().zip(0..) {
        canvas.centered_text(line(below(inside, 1), index), text, *style);
    }
}

pub fn draw_score_line(canvas: &mut Canvas, area: Rect, app: &App) {
    let theme = canvas.theme;
    let [red, yellow] = app.state.tally().wins;
    let score = format!("{red}-{yellow}");
    let area = centered(area, 60, 1);
    let side = area.width.saturating_sub(width(&score) + 2) / 2;
    canvas.centered_text(area, &score, theme.page.bold());
    for (player, x) in [(Disc::Red, area.x), (Disc::Yellow, area.right() - side)] {
        let colours = theme.player(player);
        let style = if is_lit(app, player) { colours.badge } else { colours.text };
        let place = Rect { x, width: side, ..area };
        let time = clock_text(app, player).map(|time| format!(" {time}")).unwrap_or_default();
        let name = Rect { width: side.saturating_sub(width(&time)), ..place };
        canvas.fill(place, style);
        canvas.centered_text(name, app.state.names()[player.index()], style);
        canvas.text(after(place, name.width), &time, style);
    }
}

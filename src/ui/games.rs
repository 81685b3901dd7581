//! The list of games to review.

use ratatui::layout::Rect;

use super::canvas::{Canvas, after, centered, line};
use super::chrome::Status;
use crate::app::ReviewTab;
use crate::store::Record;
use crate::support::text::counted;

pub fn result(record: &Record) -> String {
    record.ending().map_or("Unfinished".into(), |ending| ending.announce(record.names()))
}

pub fn date(record: &Record) -> String {
    record.date.map_or("This game".into(), |date| date.strftime("%Y-%m-%d %H:%M").to_string())
}

pub fn draw(canvas: &mut Canvas, body: Rect, review: &ReviewTab, choice: usize) -> Status {
    let theme = canvas.theme;
    let area =
        centered(body, 110.min(body.width - 2), body.height - u16::from(body.height > 12) * 2);
    let first = choice - choice % usize::from(area.height);
    for ((index, record), row) in review.games().enumerate().skip(first).zip(0..area.height) {
        let [style, muted] =
            if index == choice { [theme.selected; 2] } else { [theme.page, theme.muted] };
        let mut room = line(area, row);
        canvas.fill(room, style);
        if area.width >= 70 {
            canvas.right_text(room, &(counted(record.game.moves().len(), "move") + " "), muted);
            room.width -= 10;
        }
        if area.width >= 50 {
            canvas.text(after(room, 1), &date(record), muted);
            room = after(room, 19);
        }
        let [red, yellow] = record.names();
        let players = Rect { width: room.width * 11 / 20, ..room };
        canvas.text(players, &format!("{red} v {yellow}"), style);
        canvas.text(after(room, players.width + 1), &result(record), style);
    }
    let text = match review.games().count() {
        _ if review.history.is_none() => "Reading the history...".into(),
        0 => "No games yet.".into(),
        games => format!("Game {} of {games}, newest first", choice + 1),
    };
    Status { text, ..Status::default() }
}

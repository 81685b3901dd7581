//! The tab's pages that have no board.

use connect4::rules::Disc;
use ratatui::layout::Rect;
use strum::VariantArray;

use crate::app::Target;
use crate::app::tabs::puzzles::Duel;
use crate::coach::Sign;
use crate::model::{Learner, Lesson, Name};
use crate::support::display::{line_count, width};
use crate::ui::areas::{before, below, centered, left, line};
use crate::ui::canvas::Canvas;
use crate::ui::list::List;
use crate::ui::theme::Theme;
use crate::words::figure::symbol;
use crate::words::{lesson, puzzle as words};

const TABLE_WIDTH: u16 = 36;
const TEXT_WIDTH: u16 = 50;
/// Under the list of lessons, where there is room: a blank line, and the chosen one's idea.
const SUMMARY_LINES: u16 = 3;

/// One sign for each of so many tries.
pub fn ticks(results: &[bool], count: usize, theme: &Theme) -> String {
    let sign = |index| match results.get(index) {
        Some(true) => symbol(Sign::Good, theme.alphabet()),
        Some(false) => "x".into(),
        None => ".".into(),
    };
    (0..count).map(sign).collect::<Vec<_>>().join(" ")
}

pub fn draw_text(canvas: &mut Canvas, body: Rect, heading: &str, lines: &[String]) {
    let columns = TEXT_WIDTH.min(body.width);
    let needed =
        line_count(heading, columns) + lines.iter().map(|it| line_count(it, columns)).sum::<u16>();
    let gap = u16::from(needed + lines.len() as u16 <= body.height);
    let mut rest = centered(body, columns, needed + gap * lines.len() as u16);
    rest = canvas.centered_paragraph(rest, heading, canvas.theme.heading);
    for text in lines {
        rest = canvas.centered_paragraph(below(rest, gap), text, canvas.theme.page);
    }
}

pub fn draw_lessons(
    canvas: &mut Canvas,
    body: Rect,
    player: &Name,
    learner: &Learner,
    chosen: Lesson,
) {
    let theme = canvas.theme;
    let count = Lesson::VARIANTS.len();
    let area = centered(body, TEXT_WIDTH, 2 + count as u16 + SUMMARY_LINES);
    let has_room = area.height >= 2 + count as u16 + SUMMARY_LINES;
    canvas.text(area, &lesson::list_title(player.as_str()), theme.heading);

    let list = below(area, if has_room { 2 } else { 1 });
    for (row, index) in (List { count, chosen: chosen as usize }).rows(list) {
        let one = Lesson::VARIANTS[index];
        let style = if one == chosen { theme.selected } else { theme.page };
        let standing = format!("{} ", lesson::standing(&learner.lesson(one)));
        canvas.fill(row, style);
        canvas.offer(row, Target::Item(one as usize));
        let title = format!("{:>3} {}", one.number(), lesson::title(one));
        canvas.name_and_figures(row, &title, &standing, style);
    }
    if has_room {
        let is_welcome = learner.is_new() && chosen == Lesson::WinOrBlock;
        let summary = if is_welcome { lesson::WELCOME } else { lesson::rule(chosen) };
        canvas.paragraph(below(list, count as u16 + 1), summary, theme.muted);
    }
}

pub fn draw_duel_result(canvas: &mut Canvas, body: Rect, duel: &Duel) {
    let area = centered(body, TABLE_WIDTH, 4);
    canvas.centered_text(
        line(area, 0),
        &format!(" {} ", words::duel_result(duel)),
        canvas.theme.selected,
    );
    draw_duel(canvas, below(area, 2), duel);
}

pub fn draw_duel(canvas: &mut Canvas, area: Rect, duel: &Duel) {
    for (row, player) in left(area, TABLE_WIDTH).rows().zip(Disc::ALL) {
        let ticks = ticks(&duel.results[player], Duel::EACH, canvas.theme);
        let tally = format!(" {ticks}  {}", duel.points(player));
        let name = format!("{}, level {}", duel.players[player], duel.levels[player]);
        canvas.text(before(row, width(&tally)), &name, canvas.theme.player(player).text);
        canvas.right_text(row, &tally, canvas.theme.heading);
    }
}

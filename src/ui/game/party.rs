//! What a party adds to the Game tab: its dialog, the table between meetings, and the winner's screen.

use ratatui::layout::Rect;

use crate::app::Target;
use crate::app::dialog::{GuestList, GuestRow};
use crate::model::PartyInPlay;
use crate::model::party::Party;
use crate::support::display::line_count;
use crate::ui::areas::{below, top};
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{BoardGeometry, STAND_OVERHANG};
use crate::ui::list::List;
use crate::ui::{board_page, dialog, party_table};
use crate::words::party as words;

const LIST_WIDTH: u16 = 51;
const MAX_NOTE_LINES: u16 = 4;
const TABLE_BOX_WIDTH: u16 = party_table::WIDTH + 4;
const LEAST_TABLE_WIDTH: u16 = 30;
/// "sits out", and its arrows.
const PRESENCE_WIDTH: u16 = 12;
const LABEL_WIDTH: u16 = 5;

/// Returns where the board then goes, unless there is no room for the table beside it.
pub fn draw_table_beside(
    canvas: &mut Canvas,
    body: Rect,
    in_play: &PartyInPlay,
) -> Option<BoardGeometry> {
    let rules = in_play.meeting().terms().rules;
    let (least_width, _) = BoardGeometry::least_size_for_discs(rules);
    let board_width = (least_width + STAND_OVERHANG)
        .max(body.width.saturating_sub(party_table::WIDTH + 2).min(body.width * 2 / 3));
    let [room, panel] =
        board_page::side_by_side(body, board_width, LEAST_TABLE_WIDTH..=party_table::WIDTH)?;
    let geometry = BoardGeometry::fit(room, rules);
    let party = in_play.party();
    let (headline, style, marked) = if party.is_complete() {
        (format!("{}!", words::winners(&party)), canvas.theme.selected, party.leaders())
    } else {
        (words::format_name(party.format()).into(), canvas.theme.heading, at_board(in_play))
    };
    let headline_lines = line_count(&headline, panel.width);
    let needed = headline_lines + party_table::lines_needed(&party, panel.width);
    let panel = below(
        panel,
        (geometry.frame().y - body.y)
            .min(body.height.saturating_sub(needed))
            .max(geometry.above().bottom() - body.y),
    );
    canvas.fill(top(panel, headline_lines), style);
    canvas.centered_paragraph(panel, &headline, style);
    party_table::draw(canvas, below(panel, headline_lines), &party, &marked);
    Some(geometry)
}

pub fn at_board(in_play: &PartyInPlay) -> Vec<usize> {
    in_play.pairing().map_or(Vec::new(), |pairing| vec![pairing.starter, pairing.other])
}

pub fn draw_winners(canvas: &mut Canvas, body: Rect, party: &Party) {
    draw_table_box(canvas, body, party, &words::winners(party), &party.leaders());
}

/// The table in a box, under a headline that stands out.
pub fn draw_table_box(
    canvas: &mut Canvas,
    body: Rect,
    party: &Party,
    headline: &str,
    marked: &[usize],
) {
    let columns = dialog::inner_width(body, TABLE_BOX_WIDTH);
    let headline_lines = line_count(headline, columns);
    let lines = headline_lines + 1 + party_table::lines_needed(party, columns);
    let inside =
        dialog::open(canvas, body, words::format_name(party.format()), TABLE_BOX_WIDTH, lines);
    canvas.fill(top(inside, headline_lines), canvas.theme.selected);
    let rest = canvas.centered_paragraph(
        top(inside, inside.height.min(headline_lines)),
        headline,
        canvas.theme.selected,
    );
    let gap = u16::from(inside.height >= lines);
    party_table::draw(canvas, below(inside, rest.y - inside.y + gap), party, marked);
}

pub fn draw_guest_list(canvas: &mut Canvas, area: Rect, list: &GuestList) {
    let rows = list.rows(canvas.shared);
    let inside = dialog::open(
        canvas,
        area,
        words::TITLE,
        LIST_WIDTH,
        rows.len() as u16 + 1 + dialog::NOTE_LINES,
    );
    let chosen = rows.iter().position(|&row| row == list.row).unwrap_or(0);
    let note = words::note(list, canvas.shared);
    let all = List { count: rows.len(), chosen };
    dialog::Rows { list: all, note, error: list.error.as_ref(), max_note_lines: MAX_NOTE_LINES }
        .draw(canvas, inside, |canvas, line, index| {
            draw_row(canvas, line, list, rows[index], index);
        });
}

fn draw_row(canvas: &mut Canvas, line: Rect, list: &GuestList, row: GuestRow, index: usize) {
    let theme = canvas.theme;
    let is_chosen = row == list.row;
    let style = if is_chosen { theme.selected } else { theme.page };
    let guests = list.guests(canvas.shared);
    let (label, value) = match row {
        GuestRow::Format => (
            "Kind".into(),
            list.plan.as_ref().map(|plan| words::format_name(plan.format).to_owned()),
        ),
        GuestRow::Guest(guest) => {
            let (player, presence) = &guests[guest];
            (
                format!("{:>2} {player}", guest + 1),
                presence.map(|it| words::presence(it).to_owned()),
            )
        }
        GuestRow::Add => {
            ("Add".into(), Some(list.offered.as_ref().map(ToString::to_string).unwrap_or_default()))
        }
        GuestRow::Start => ("[ Start the party ]".into(), None),
        GuestRow::End => ("[ End the party ]".into(), None),
    };
    let Some(value) = value else {
        return canvas.list_item(line, &label, style, Target::Item(index));
    };
    let label_width = if let GuestRow::Guest(_) = row {
        line.width.saturating_sub(PRESENCE_WIDTH)
    } else {
        LABEL_WIDTH
    };
    let [name, back, middle, forward] = dialog::row_parts(line, label_width);
    canvas.fill(line, style);
    canvas.offer(line, Target::Item(index));
    canvas.text(name, &label, style);
    if is_chosen && row == GuestRow::Add && list.offered.is_none() {
        dialog::draw_draft(canvas, middle, &list.draft);
    } else {
        canvas.text(middle, &value, style);
    }
    if is_chosen {
        dialog::draw_arrows(canvas, back, forward);
    }
}

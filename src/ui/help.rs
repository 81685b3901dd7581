//! The help: what the page in front is for, its keys in groups, and the ideas behind the reasons.

use ratatui::layout::{Constraint, Layout, Rect};

use super::areas::after;
use super::canvas::Canvas;
use super::dialog;
use crate::app::Front;
use crate::app::dialog::HelpBox;
use crate::keymap::{CommandName, Label};
use crate::support::display::{width, wrap};
use crate::words::help as words;
use crate::words::keys::help_label;

const WIDTH: u16 = 80;
/// In a window of twice that width, it is as wide as this.
const ROOMY_WIDTH: u16 = 100;
/// From this many columns inside the box on, the groups stand in two columns.
const WIDTH_FOR_TWO_COLUMNS: u16 = 70;
const COLUMN_GAP: u16 = 2;
/// Between the keys and their meaning.
const KEY_GAP: u16 = 2;
/// A meaning needs this much room beside its keys, or else it stands under them.
const LEAST_TEXT_WIDTH: u16 = 16;

#[derive(Clone)]
enum HelpLine {
    Blank,
    Title(&'static str),
    Prose(String),
    Keys { keys: String, text: String, indent: u16 },
}

/// A titled list of keys and their meanings.
struct Section {
    heading: &'static str,
    entries: Vec<(String, &'static str)>,
}

pub fn draw(canvas: &mut Canvas, area: Rect, help: &HelpBox) {
    let wanted = if area.width >= 2 * WIDTH { ROOMY_WIDTH } else { WIDTH };
    let rows = help_rows(canvas, dialog::inner_width(area, wanted));
    let inside = dialog::open(canvas, area, words::TITLE, wanted, rows.len() as u16);
    let hidden = rows.len().saturating_sub(inside.height.into());
    let scroll = help.scroll_within(hidden);
    for (row, lines) in inside.rows().zip(&rows[scroll..]) {
        let columns = vec![Constraint::Fill(1); lines.len()];
        let places = Layout::horizontal(columns).spacing(COLUMN_GAP).split(row);
        for (&place, line) in places.iter().zip(lines) {
            draw_line(canvas, place, line);
        }
    }
    if scroll < hidden {
        dialog::draw_more(canvas, inside);
    }
}

fn draw_line(canvas: &mut Canvas, place: Rect, line: &HelpLine) {
    let theme = canvas.theme;
    match line {
        HelpLine::Blank => {}
        HelpLine::Title(title) => _ = canvas.text(place, title, theme.page.bold().underlined()),
        HelpLine::Prose(text) => _ = canvas.text(place, text, theme.page),
        HelpLine::Keys { keys, text, indent } => {
            canvas.text(place, keys, theme.heading);
            canvas.text(after(place, *indent), text, theme.page);
        }
    }
}

/// Each row has one line, or two side by side.
fn help_rows(canvas: &Canvas, columns: u16) -> Vec<Vec<HelpLine>> {
    let front = canvas.context.app.front();
    let prose = |text: &str| -> Vec<Vec<HelpLine>> {
        wrap(text, columns).into_iter().map(|line| vec![HelpLine::Prose(line.into())]).collect()
    };
    let mut rows = prose(&words::goal(front, canvas.shared.state().terms().rules));
    let sections = sections(canvas);
    if columns >= WIDTH_FOR_TWO_COLUMNS {
        rows.extend(side_by_side(&sections, (columns - COLUMN_GAP) / 2));
    } else {
        for section in sections {
            rows.extend(section.lines(columns).into_iter().map(|line| vec![line]));
        }
    }
    if let Front::Game(_) | Front::Review(_) | Front::Puzzles(_) = front {
        for (title, paragraph) in words::GUIDE {
            rows.push(vec![HelpLine::Blank]);
            rows.push(vec![HelpLine::Title(title)]);
            rows.extend(prose(paragraph));
        }
    }
    rows
}

/// In the order in which the page's keys first mention them, which is the commonest first.
fn sections(canvas: &Canvas) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    let mut legend = canvas.context.app.page_legend();
    let has_key = |&name: &CommandName| !canvas.shared.keymap.keys(name).is_empty();
    legend.retain(|line| line.label != Label::Unlisted && line.names.iter().any(has_key));
    for line in legend {
        let keys = help_label(&canvas.shared.keymap, &line, canvas.theme.is_ascii());
        let entry = (keys, line.label.row().help);
        let heading = line.label.row().heading;
        match sections.iter_mut().find(|section| section.heading == heading) {
            Some(section) => section.entries.push(entry),
            None => sections.push(Section { heading, entries: vec![entry] }),
        }
    }
    sections
}

/// Each goes under the column that is shorter so far.
fn side_by_side(sections: &[Section], columns: u16) -> Vec<Vec<HelpLine>> {
    let mut halves = [Vec::new(), Vec::new()];
    for section in sections {
        let shorter = usize::from(halves[1].len() < halves[0].len());
        halves[shorter].extend(section.lines(columns));
    }
    let mut rows = Vec::new();
    for index in 0..halves[0].len().max(halves[1].len()) {
        let line_of = |half: &Vec<HelpLine>| half.get(index).cloned().unwrap_or(HelpLine::Blank);
        rows.push(halves.iter().map(line_of).collect());
    }
    rows
}

impl Section {
    fn lines(&self, columns: u16) -> Vec<HelpLine> {
        let Self { heading, entries } = self;
        let widest_keys = entries.iter().map(|(keys, _)| width(keys)).max().unwrap_or(0);
        let is_beside = widest_keys + KEY_GAP + LEAST_TEXT_WIDTH <= columns;
        let indent = if is_beside { widest_keys + KEY_GAP } else { KEY_GAP };
        let mut lines = vec![HelpLine::Blank, HelpLine::Title(heading)];
        for (keys, meaning) in entries {
            let mut keys = keys.clone();
            if !is_beside {
                lines.push(HelpLine::Keys {
                    keys: std::mem::take(&mut keys),
                    text: String::new(),
                    indent,
                });
            }
            for text in wrap(meaning, columns.saturating_sub(indent).max(1)) {
                lines.push(HelpLine::Keys {
                    keys: std::mem::take(&mut keys),
                    text: text.into(),
                    indent,
                });
            }
        }
        lines
    }
}

//! The story: one step's picture, beside the words of all three.

use ratatui::layout::{Rect, Size};
use strum::VariantArray;

use super::{Arrangement, arrange};
use crate::app::Target;
use crate::app::tabs::review::{Narration, StoryStep};
use crate::keymap::CommandName;
use crate::model::Record;
use crate::support::display::{line_count, width};
use crate::ui::areas::{after, below, line};
use crate::ui::canvas::Canvas;
use crate::ui::chrome::{self, Status};
use crate::ui::scene::{RowLabels, Scene};
use crate::ui::{board, legend};
use crate::words::{lesson, review, story as words};

/// For the words of a step, so that they stand clear of its number.
const INDENT: u16 = 4;
/// A longer line is hard to read.
const MAX_TEXT_WIDTH: u16 = 56;

struct Part {
    heading: String,
    sentences: Vec<String>,
}

impl Part {
    fn text(&self) -> String {
        self.sentences.join(" ")
    }
}

pub fn draw(
    canvas: &mut Canvas,
    page: Rect,
    record: &Record,
    narration: &Narration,
    step: StoryStep,
) {
    let figure = narration.figure();
    let mut scene = Scene::of_figure(&figure, canvas.shared);
    // Beside imagined discs, dimmed ones would look imagined too.
    if figure.line().is_empty() {
        scene.spotlight(figure.whole());
    }
    scene.row_labels = RowLabels::Numbers;
    if step == StoryStep::Ending && figure.whole().board == record.game.board() {
        scene.last_pop = Scene::of(&record.game).last_pop;
    }
    if let Some(chance) = narration.chance_in_view() {
        if let Some(question) = &narration.question
            && narration.is_asking()
        {
            scene.aim(&chance.before, question.aim.column);
        } else {
            scene.suggested.clone_from(&chance.better);
        }
    }
    let parts: Vec<_> =
        StoryStep::VARIANTS.iter().map(|&one| part(canvas, record, narration, one)).collect();

    let mut status = Status::default();
    let rules = record.game.rules();
    let geometry = match arrange(chrome::body(page), rules, narration.is_asking()) {
        Arrangement::Beside { geometry, under_board, panel } => {
            // The status line is free for the legend, unless a notice comes.
            let under_board =
                under_board.resize(Size::new(under_board.width, page.bottom() - under_board.y));
            legend::draw(canvas, under_board, &figure, geometry.square_lines(), record.names());
            let note = words::unusual_rules(rules).join(" ");
            let panel = if note.is_empty() {
                panel
            } else {
                below(canvas.paragraph(panel, &note, canvas.theme.muted), 1)
            };
            draw_parts(canvas, panel, &parts, step as usize);
            geometry
        }
        Arrangement::Stacked { geometry, spare_lines } => {
            let part = &parts[step as usize];
            let headed = format!("{}. {}", part.heading, part.text());
            let has_room = line_count(&headed, page.width) <= spare_lines + 1;
            status.sentences = if has_room { vec![headed] } else { part.sentences.clone() };
            // The first sentence is told whole, even if it must cover some of the board.
            let first_lines = line_count(&status.sentences[0], page.width);
            status.extra_lines = spare_lines.max(first_lines.saturating_sub(1));
            geometry
        }
    };
    board::draw(canvas, geometry, &scene);
    board::offer_moves(canvas, geometry);
    status.draw(canvas, page);
}

fn part(canvas: &Canvas, record: &Record, narration: &Narration, step: StoryStep) -> Part {
    let page = words::page(record, &narration.story, step, &narration.chance, narration.guess());
    let (mut heading, mut sentences) =
        page.into_text().unwrap_or_else(|| (String::new(), vec![review::waiting(canvas.shared)]));
    let is_in_view = narration.step == Some(step);
    match (step, narration.story.lesson()) {
        (StoryStep::LastChance, _) => {
            heading = words::LAST_CHANCE.into();
            // It speaks of a board of its own, so it is told only while that is in view.
            if let Some(chance) = narration.chance.found()
                && !is_in_view
            {
                sentences.clear();
                if narration.guess().is_none() {
                    sentences.push(words::teaser(chance, record.names()));
                }
            }
        }
        (StoryStep::NextTime, _) if !is_in_view => sentences.truncate(1),
        (StoryStep::NextTime, Some(fitting)) => {
            sentences
                .push(lesson::invitation(fitting, &canvas.context.key_for(CommandName::Lesson)));
        }
        _ => {}
    }
    Part { heading, sentences }
}

/// The steps that are not in view keep their words as far as there is room, the advice longest.
fn draw_parts(canvas: &mut Canvas, mut area: Rect, parts: &[Part], chosen: usize) {
    let theme = canvas.theme;
    area.width = area.width.min(MAX_TEXT_WIDTH);
    let indent = if area.width > MAX_TEXT_WIDTH / 2 { INDENT } else { 0 };
    let lines_of = |part: &Part| line_count(&part.text(), area.width - indent);
    let headings = parts.len() as u16 + 1;
    if headings + lines_of(&parts[chosen]) > area.height {
        draw_heading(canvas, line(area, 0), chosen, &parts[chosen].heading, true);
        canvas.paragraph(below(area, 1), &parts[chosen].text(), theme.page.bold());
        return;
    }
    let mut spare = area.height.saturating_sub(headings + lines_of(&parts[chosen]));
    let mut is_told = vec![false; parts.len()];
    is_told[chosen] = true;
    for (index, part) in parts.iter().enumerate().rev() {
        if index != chosen && lines_of(part) <= spare {
            is_told[index] = true;
            spare -= lines_of(part);
        }
    }
    let gap = u16::from(spare + 1 >= headings);

    for (index, part) in parts.iter().enumerate() {
        draw_heading(canvas, line(area, 0), index, &part.heading, index == chosen);
        area = below(area, 1);
        if is_told[index] && !part.sentences.is_empty() {
            let style = if index == chosen { theme.page.bold() } else { theme.page };
            let rest = canvas.paragraph(after(area, indent), &part.text(), style);
            area = below(area, area.height - rest.height);
        }
        area = below(area, gap);
    }
    let more = after(line(area, 0), indent);
    canvas.button(more, words::TURNING_POINT, theme.muted, Target::Item(parts.len()));
}

fn draw_heading(canvas: &mut Canvas, row: Rect, index: usize, heading: &str, is_chosen: bool) {
    let style = if is_chosen { canvas.theme.selected } else { canvas.theme.panel };
    let rest = canvas.text(row, &format!(" {} ", index + 1), style);
    let room = after(rest, 1);
    // Of "How it ended: no block", the name matters more.
    let heading = match heading.split_once(": ") {
        Some((_, name)) if width(heading) > room.width => name,
        _ => heading,
    };
    canvas.text(room, heading, canvas.theme.heading);
    canvas.offer(row, Target::Item(index));
}

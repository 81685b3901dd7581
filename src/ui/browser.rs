//! The standings, the past games by match, and a preview of the chosen one.

use super::geometry::{BoardGeometry, STAND_OVERHANG};
use connect4::rules::Rules;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Row, Table, Widget};

use super::areas::{after, before, below, left, line};
use super::canvas::Canvas;
use super::chrome::{self, Status};
use super::scene::Scene;
use super::{DrawContext, board, careers, party_table};
use crate::app::Target;
use crate::app::browser::{self, Browser, View};
use crate::keymap::CommandName;
use crate::model::{Career, PackedRecord, Pair, Player};
use crate::ui::list::List;
use crate::words::{party, standings as words};

const MAX_WIDTH: u16 = 150;
/// From these heights on, the page has a table of pairs, and a blank line above it.
const TABLE_HEIGHT: u16 = 16;
const MARGIN_HEIGHT: u16 = 26;
/// The chosen pair's facts, and a blank line.
const FACT_LINES: u16 = 4;
const NAME_WIDTH: u16 = 24;
const LEAST_FIGURE_WIDTH: u16 = 5;
const LATEST_WIDTH: u16 = 10;
const SPACING: u16 = 2;
/// In a narrower page, the table has no room for names.
const TABLE_WIDTH: u16 = 48;
const PEOPLE_WIDTH: u16 = 70;
const LEAST_GAME_LINES: u16 = 2;
const LIST_MIN_WIDTH: u16 = 28;
/// From this width on, the list has the time of each game.
const TIME_WIDTH: u16 = 56;

pub struct BrowserView<'a> {
    pub context: &'a DrawContext<'a>,
    pub browser: &'a Browser,
}

/// A line of the list of games.
enum ListLine<'a> {
    Heading(String),
    Game(usize, &'a PackedRecord),
}

impl Widget for BrowserView<'_> {
    fn render(self, page: Rect, buffer: &mut Buffer) {
        let canvas = &mut Canvas::new(buffer, self.context);
        let body = chrome::body(page);
        let mut area =
            body.centered_horizontally(Constraint::Length(MAX_WIDTH.min(body.width - 2)));
        if body.height >= MARGIN_HEIGHT {
            area = below(area, 1);
        }
        if self.browser.view == View::Parties {
            self.draw_parties(canvas, area);
            return Status::default().draw(canvas, page);
        }
        let chosen = self.browser.game(self.browser.choice, canvas.shared);
        self.draw_filter(canvas, line(area, 0));
        if self.browser.shows_profile {
            return self.draw_profile(canvas, below(area, 1)).draw(canvas, page);
        }
        let rest = self.draw_standings(
            canvas,
            area,
            chosen,
            body.height >= TABLE_HEIGHT && area.width >= TABLE_WIDTH,
        );

        let record = chosen.and_then(PackedRecord::replayed);
        let (board_width, _) = BoardGeometry::least_size_for_discs(
            record.as_ref().map_or(Rules::CLASSIC, |it| it.game.rules()),
        );
        let preview_width = (board_width + STAND_OVERHANG).max(rest.width * 2 / 5);
        let list = before(rest, preview_width + 1);
        match record {
            Some(record)
                if list.width >= LIST_MIN_WIDTH
                    && rest.height > 2 * record.game.rules().rows() as u16 =>
            {
                self.draw_games(canvas, list);
                let geometry =
                    BoardGeometry::fit_bare(after(rest, list.width + 1), record.game.rules());
                board::draw(canvas, geometry, &Scene::of(&record.game, record.origin));
            }
            _ => self.draw_games(canvas, rest),
        }
        let text = match self.browser.len() {
            _ if canvas.shared.records.is_none() => words::READING.into(),
            0 if self.browser.shows_only_starred => {
                words::no_starred_games(&canvas.context.key_for(CommandName::OnlyStarred))
            }
            0 => words::NO_GAMES.into(),
            games => words::place_in_list(self.browser.choice, games),
        };
        let about = chosen.and_then(PackedRecord::replayed).map(|record| words::about(&record));
        Status { sentences: [vec![text], about.unwrap_or_default()].concat(), ..Status::default() }
            .draw(canvas, page);
    }
}

impl BrowserView<'_> {
    fn draw_filter(&self, canvas: &mut Canvas, area: Rect) {
        const ARROW_WIDTH: u16 = 3;

        let theme = canvas.theme;
        let name = self.browser.filter.as_ref().map_or("everyone", Player::label);
        let rest = canvas.text(area, "Standings  ", theme.heading);
        let rest = canvas.button(rest, " < ", theme.selected, Target::Command(CommandName::Back));
        let name_room = before(rest, ARROW_WIDTH);
        let unused = canvas.text(name_room, name, theme.selected);
        let rest = after(rest, name_room.width - unused.width);
        canvas.button(rest, " > ", theme.selected, Target::Command(CommandName::Forward));
    }

    fn draw_profile(&self, canvas: &mut Canvas, area: Rect) -> Status {
        let browser = self.browser;
        let mut status = Status::default();
        let (Some(player), Some(profile), Some(standings)) =
            (&browser.filter, &browser.profile, canvas.shared.standings())
        else {
            status.sentences.push(words::READING.into());
            return status;
        };
        let sections = crate::words::profile::sections(player, profile, standings);
        let area = below(area, u16::from(area.height >= TABLE_HEIGHT));
        if !super::profile::draw(canvas, area, &sections, browser.first_section) {
            status
                .sentences
                .push(format!("{} shows more.", canvas.context.key_for(CommandName::Down)));
        }
        if !profile.unanalysed.is_empty() {
            status.sentences.push(words::still_to_analyse(profile.unanalysed.len()));
        }
        status
    }

    /// Under the area's first line. Returns the room that is left below.
    fn draw_standings(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        chosen: Option<&PackedRecord>,
        has_table: bool,
    ) -> Rect {
        let pairs = self.browser.pairs(canvas.shared);
        let played_it = |pair: &&Pair| {
            chosen.is_some_and(|record| pair.players.iter().all(|player| record.has(player)))
        };
        let place = pairs.iter().position(played_it);
        let room = below(area, 1);
        if pairs.is_empty() {
            return room;
        }
        if self.browser.view == View::People {
            return self.draw_people(canvas, room);
        }
        if !has_table {
            let lead = words::lead(pairs[place.unwrap_or(0)]);
            return canvas.paragraph(room, &lead, canvas.theme.page.bold());
        }
        let table_lines = 1 + pairs.len().min((area.height / 5).into()) as u16;
        let lines =
            [Constraint::Length(table_lines), Constraint::Length(FACT_LINES), Constraint::Fill(1)];
        let [table, facts, rest] = Layout::vertical(lines).areas(room);
        draw_pairs(canvas, table, &pairs, place, self.browser.filter.as_ref());
        if let Some(place) = place {
            for (row, fact) in facts.rows().zip(words::pair_facts(pairs[place])) {
                canvas.text(row, &fact, canvas.theme.muted);
            }
        }
        rest
    }

    /// The games keep a few lines, however many people there are.
    fn draw_people(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let Some(standings) = canvas.shared.standings() else { return area };
        let has_note =
            area.height >= TABLE_HEIGHT && standings.careers.iter().any(Career::is_provisional);
        let note_lines = u16::from(has_note);
        let max_rows = area.height.saturating_sub(1 + LEAST_GAME_LINES + note_lines);
        let table = left(area, PEOPLE_WIDTH);
        let rest = careers::draw(
            canvas,
            table,
            &standings.careers,
            self.browser.filter.as_ref(),
            max_rows,
        );
        if has_note {
            canvas.text(line(rest, 0), words::PROVISIONAL, canvas.theme.muted);
        }
        below(area, rest.y - area.y + note_lines)
    }

    /// The list, and beside or under it the chosen one's table.
    fn draw_parties(&self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let all = browser::parties(canvas.shared);
        let chosen = self.browser.chosen_party;
        let Some(record) = all.get(chosen) else {
            return canvas.centered_text(area, party::NO_PARTIES, theme.muted);
        };
        let (list, table) = if area.width >= 2 * party_table::WIDTH {
            (before(area, party_table::WIDTH + 1), after(area, area.width - party_table::WIDTH))
        } else {
            (line(area, 0), below(area, 1))
        };
        List { count: all.len(), chosen }.draw(canvas, list, |index| {
            let style = if index == chosen { theme.selected } else { theme.page };
            (party::summary(&all[index]), style, Target::Item(index))
        });
        party_table::draw(canvas, table, &record.party, &record.party.leaders());
    }

    fn draw_games(&self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        for (row, list_line) in area.rows().zip(self.lines_around_choice(area.height.into())) {
            match list_line {
                ListLine::Heading(text) => _ = canvas.text(row, &text, theme.heading),
                ListLine::Game(index, record) => {
                    let time = match record.date {
                        Some(date) if area.width >= TIME_WIDTH => {
                            date.strftime("%e %b %H:%M  ").to_string()
                        }
                        _ => String::new(),
                    };
                    let style =
                        if index == self.browser.choice { theme.selected } else { theme.page };
                    let text = format!(
                        "{}{time}{}",
                        if record.notes().is_starred { theme.glyph("★", "*") } else { " " },
                        words::in_list(record)
                    );
                    canvas.list_item(row, &text, style, Target::Item(index));
                }
            }
        }
    }

    /// Only the games around the chosen one are looked at, however many there are.
    fn lines_around_choice(&self, room: usize) -> Vec<ListLine<'_>> {
        let choice = self.browser.choice;
        // The headings may push the choice out, and then the list starts later.
        for first in choice.saturating_sub(room / 2)..=choice {
            let lines = self.lines_from(first, room);
            if lines.iter().any(|line| matches!(line, ListLine::Game(index, _) if *index == choice))
            {
                return lines;
            }
        }
        Vec::new()
    }

    fn lines_from(&self, first: usize, room: usize) -> Vec<ListLine<'_>> {
        let mut lines = Vec::new();
        let mut group = None;
        for index in first..first + room {
            let Some(record) = self.browser.game(index, self.context.shared) else { break };
            let own_group = record.in_match.map(|key| key.id).ok_or_else(|| words::day(record));
            if group.replace(own_group.clone()) != Some(own_group) {
                let lengths =
                    self.context.shared.records.as_ref().map(|records| &records.history.lengths);
                lines.push(ListLine::Heading(match record.in_match {
                    Some(key) => words::match_heading(
                        record,
                        lengths.and_then(|all| all.get(&key.id)),
                        self.browser.score_of(key),
                    ),
                    None => words::day(record),
                }));
            }
            lines.push(ListLine::Game(index, record));
        }
        lines.truncate(room);
        lines
    }
}

/// Each from the side of the player who is `wanted`, or else of its leader.
fn draw_pairs(
    canvas: &mut Canvas,
    area: Rect,
    pairs: &[&Pair],
    chosen: Option<usize>,
    wanted: Option<&Player>,
) {
    let theme = canvas.theme;
    let shown = usize::from(area.height - 1);
    let most_games = pairs.iter().map(|pair| pair.results.games()).max().unwrap_or(0);
    let digits = most_games.to_string().len() as u16;
    let wins = (2 * digits + 1).max(LEAST_FIGURE_WIDTH);
    let draws = digits.max(LEAST_FIGURE_WIDTH);
    let name =
        (area.width.saturating_sub(wins + draws + LATEST_WIDTH + 4 * SPACING) / 2).min(NAME_WIDTH);

    let mut rows = Vec::new();
    for index in (List { count: pairs.len(), chosen: chosen.unwrap_or(0) }).in_view(shown) {
        let style = if Some(index) == chosen { theme.panel.bold() } else { theme.page };
        let pair = pairs[index];
        let side = wanted.map_or(pair.leader().unwrap_or(0), |player| pair.side_of(player));
        rows.push(pair_row(pair, side, |label| canvas.shortened(label, name)).style(style));
    }

    let mut first = if wanted.is_some() { "Player" } else { "Leader" }.to_owned();
    if pairs.len() > shown {
        first += &format!(" ({} pairs)", pairs.len());
    }
    let header = Row::new([
        Line::from(canvas.shortened(&first, name)),
        Line::from("Wins").centered(),
        Line::from("Against"),
        Line::from("Draws").right_aligned(),
        Line::from("Old to new").right_aligned(),
    ]);
    let widths = [name, wins, name, draws, LATEST_WIDTH];
    canvas.render(
        Table::new(rows, widths).header(header.style(theme.muted)).column_spacing(SPACING),
        area,
    );
}

fn pair_row(pair: &Pair, side: usize, shortened: impl Fn(&str) -> String) -> Row<'static> {
    let wins = pair.results.wins;
    Row::new([
        Line::from(shortened(pair.players[side].label())),
        Line::from(format!("{}-{}", wins[side], wins[1 - side])).centered(),
        Line::from(shortened(pair.players[1 - side].label())),
        Line::from(pair.results.draws.to_string()).right_aligned(),
        Line::from(words::form(pair, side)).right_aligned(),
    ])
}

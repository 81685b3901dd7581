//! The standings, the past games by day, and a preview of the chosen one.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::{List, ListItem, Row, Table, Widget};

use super::canvas::{Canvas, below, line};
use super::chrome::{self, Status};
use super::geometry::BoardGeometry;
use super::scene::Scene;
use super::{Stage, board, words};
use crate::app::Target;
use crate::app::browser::Browser;
use crate::keymap::CommandName;
use crate::model::{Pair, Record};
use crate::support::text::counted;

const MAX_WIDTH: u16 = 150;

pub fn date(record: &Record) -> String {
    record.date.map_or("This game".into(), |date| date.strftime("%Y-%m-%d %H:%M").to_string())
}

fn day(record: &Record) -> String {
    record.date.map_or("Now".into(), |date| date.strftime("%A %-d %B %Y").to_string())
}

pub struct BrowserView<'a> {
    pub stage: &'a Stage<'a>,
    pub browser: &'a Browser,
}

impl Widget for BrowserView<'_> {
    fn render(self, page: Rect, buffer: &mut Buffer) {
        let (canvas, shared, browser) =
            (&mut Canvas::new(buffer, self.stage), self.stage.shared, self.browser);
        let body = chrome::body(page);
        let is_roomy = body.height >= 16;
        let area = below(
            body.centered_horizontally(Constraint::Length(MAX_WIDTH.min(body.width - 2))),
            u16::from(body.height >= 26),
        );
        let chosen = browser.game(browser.choice, shared);
        let pairs = browser.pairs(shared);
        let is_theirs = |pair: &&Pair| {
            chosen.is_some_and(|record| pair.players.iter().all(|player| record.has(player)))
        };
        let place = pairs.iter().position(is_theirs);

        self.draw_filter(canvas, line(area, 0));
        let mut rest = below(area, 1);
        if is_roomy && !pairs.is_empty() {
            let rows = (pairs.len() as u16).min(area.height / 5);
            draw_pairs(canvas, Rect { height: rows + 1, ..rest }, &pairs, place);
            rest = below(rest, rows + 1);
            let facts = place.map(|place| words::pair_facts(pairs[place])).unwrap_or_default();
            facts
                .iter()
                .zip(0..)
                .for_each(|(fact, row)| _ = canvas.text(line(rest, row), fact, canvas.theme.muted));
            rest = below(rest, 4);
        } else if let Some(pair) = pairs.get(place.unwrap_or(0)) {
            rest = canvas.paragraph(rest, &words::lead(pair), canvas.theme.page.bold());
        }

        let preview_width = if rest.width >= 56 && rest.height >= 9 {
            (rest.width * 2 / 5).max(33).min(rest.width - 28)
        } else {
            0
        };
        let [list, preview] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(preview_width)])
                .spacing(1)
                .areas(rest);
        self.draw_games(canvas, if preview_width > 0 { list } else { rest });
        if let Some(record) =
            chosen.filter(|record| preview.width >= 3 * record.game.rules().columns() as u16 + 2)
        {
            draw_preview(canvas, preview, record);
        }
        let text = match browser.len() {
            _ if shared.records.is_none() => "Reading the history...".into(),
            0 => "No games yet.".into(),
            games => format!("Game {} of {games}, newest first", browser.choice + 1),
        };
        Status { sentences: vec![text], ..Status::default() }.draw(canvas, page);
    }
}

impl BrowserView<'_> {
    fn draw_filter(&self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let rest = canvas.text(area, "Standings  ", theme.heading);
        let rest = canvas.button(rest, " < ", theme.selected, Target::Command(CommandName::Back));
        let name = self.browser.filter.as_ref().map_or("everyone", |player| player.as_str());
        let left =
            canvas.text(Rect { width: rest.width.saturating_sub(3), ..rest }, name, theme.selected);
        canvas.button(
            Rect { width: left.width + 3, ..left },
            " > ",
            theme.selected,
            Target::Command(CommandName::Forward),
        );
    }

    /// Only the games around the chosen one are looked at, however many there are.
    fn draw_games(&self, canvas: &mut Canvas, area: Rect) {
        let (theme, browser, lines) = (canvas.theme, self.browser, usize::from(area.height));
        let game = |index| browser.game(index, self.stage.shared);
        let rows_from = |first: usize| {
            let mut rows = Vec::new();
            for (index, record) in
                (first..first + lines).map_while(|index| Some((index, game(index)?)))
            {
                let is_new_day = index == first
                    || game(index - 1).is_some_and(|newer| day(newer) != day(record));
                rows.extend(is_new_day.then_some((None, record)));
                rows.push((Some(index), record));
            }
            rows.truncate(lines);
            rows
        };
        let shows_choice = |rows: &Vec<(Option<usize>, _)>| {
            rows.iter().any(|(index, _)| *index == Some(browser.choice))
        };
        let firsts = browser.choice.saturating_sub(lines / 2)..=browser.choice;
        let rows = firsts.map(rows_from).find(shows_choice).unwrap_or_default();

        let item = |&(index, record): &(Option<usize>, &Record)| {
            let Some(index) = index else { return ListItem::new(day(record)).style(theme.heading) };
            let time = record
                .date
                .filter(|_| area.width >= 38)
                .map(|date| date.strftime("%H:%M ").to_string());
            let [red, yellow] = record.names();
            let text = match record.ending.map(|ending| ending.winner()) {
                Some(Some(winner)) => format!(
                    "{} beat {}",
                    record.names()[winner.index()],
                    record.names()[winner.other().index()]
                ),
                Some(None) => format!("{red} drew with {yellow}"),
                None => format!("{red} v {yellow}, unfinished"),
            };
            let style = if index == browser.choice { theme.selected } else { theme.page };
            ListItem::new(format!(" {}{text}", time.unwrap_or_default())).style(style)
        };
        canvas.render(List::new(rows.iter().map(item)), area);
        for (index, row) in
            rows.iter().zip(0..).filter_map(|((index, _), row)| Some(((*index)?, row)))
        {
            canvas.offer(line(area, row), Target::Item(index));
        }
    }
}

fn draw_pairs(canvas: &mut Canvas, area: Rect, pairs: &[&Pair], chosen: Option<usize>) {
    let theme = canvas.theme;
    let shown = usize::from(area.height - 1);
    let first = chosen.unwrap_or(0).saturating_sub(shown / 2).min(pairs.len() - shown);
    let row = |(index, pair): (usize, &&Pair)| {
        let side = pair.leader().unwrap_or(0);
        let (wins, right) = (pair.tally.wins, |text: String| Line::from(text).right_aligned());
        let cells = [
            Line::from(pair.players[side].to_string()),
            Line::from(format!("{}-{}", wins[side], wins[1 - side])).centered(),
            Line::from(pair.players[1 - side].to_string()),
            right(pair.tally.draws.to_string()),
            right(words::form(pair, side)),
        ];
        Row::new(cells).style(if Some(index) == chosen { theme.panel.bold() } else { theme.page })
    };
    let more = Some(pairs.len()).filter(|&all| all > shown).map(|all| format!(" ({all} pairs)"));
    let header = [
        Line::from(format!("Leader{}", more.unwrap_or_default())),
        Line::from("Wins").centered(),
        Line::from("Against"),
    ];
    let header =
        header.into_iter().chain(["Draws", "Latest"].map(|text| Line::from(text).right_aligned()));
    let digits =
        pairs.iter().map(|pair| pair.tally.games().to_string().len() as u16).max().unwrap_or(1);
    let widths = [
        Constraint::Max(24),
        Constraint::Length((2 * digits + 1).max(5)),
        Constraint::Max(24),
        Constraint::Length(5.max(digits)),
        Constraint::Length(10),
    ];
    let table = Table::new(pairs.iter().enumerate().skip(first).take(shown).map(row), widths);
    canvas.render(table.header(Row::new(header).style(theme.muted)).column_spacing(2), area);
}

fn draw_preview(canvas: &mut Canvas, area: Rect, record: &Record) {
    let (theme, rules) = (canvas.theme, record.game.rules());
    if area.height <= rules.rows() as u16 {
        return;
    }
    let room = Rect { height: area.height.saturating_sub(3).max(rules.rows() as u16 + 1), ..area };
    let fitted = BoardGeometry::fit_bare(room, rules);
    let geometry = BoardGeometry::fit_bare(Rect { height: fitted.area.height, ..area }, rules);
    board::draw(canvas, geometry, Scene::of(&record.game));
    let under = below(area, geometry.area.height);
    let result = format!(
        "{}, {}",
        words::result(record.ending, record.names()),
        counted(record.game.moves().len(), "move")
    );
    let under = canvas.centered_paragraph(under, &result, theme.page);
    let [red, yellow] = record.names();
    let board = words::board_names(rules).map(|[long, _]| format!(" {long}."));
    canvas.centered_paragraph(
        under,
        &format!("Red: {red}. Yellow: {yellow}.{}", board.unwrap_or_default()),
        theme.muted,
    );
}

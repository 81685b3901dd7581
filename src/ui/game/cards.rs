//! The players: name, wins, clock and keys, on two cards or in one line.

use std::time::Duration;

use connect4::rules::{ByColour, Disc};
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::style::Style;

use crate::app::Target;
use crate::keymap::CommandName;
use crate::model::Match;
use crate::support::display::{width, wrap};
use crate::support::text::counted;
use crate::ui::areas::{after, before, below, centered, left, line, top};
use crate::ui::canvas::Canvas;
use crate::ui::lettering::large;
use crate::words::clock_face;
use crate::words::game::hints_left;
use crate::words::keys::short_label;
use crate::words::party::points;
use crate::words::remote::YOU;

/// The columns beside the board that a card needs.
pub const MIN_ROOM: u16 = 14;
const MAX_WIDTH: u16 = 26;
const MAX_GAP: u16 = 4;
/// The border, and the name.
const FIXED_LINES: u16 = 3;
const LINES_FOR_LARGE_DIGITS: u16 = 13;

const SCORE_LINE_WIDTH: u16 = 60;

#[derive(Clone, Copy, PartialEq)]
enum CardSize {
    LargeDigits,
    Roomy,
    Tight,
}

/// A line of a card. One that is filled has its style from edge to edge.
#[derive(Clone, Default)]
struct CardLine {
    text: String,
    style: Style,
    is_filled: bool,
}

/// The lines of one part of one card, as they are gathered.
struct Card<'a> {
    canvas: &'a Canvas<'a>,
    state: &'a Match,
    player: Disc,
    columns: u16,
    has_large_digits: bool,
    entries: Vec<CardLine>,
}

/// Whether it is this player's turn, or this player has won.
fn is_lit(state: &Match, player: Disc) -> bool {
    match state.round().ending() {
        Some(ending) => ending.winner() == Some(player),
        None => state.game().turn() == player,
    }
}

/// `rooms` are all that lies beside the board; each card keeps to the board's side of its own.
/// Returns the room under each.
pub fn draw_cards(canvas: &mut Canvas, rooms: ByColour<Rect>) -> ByColour<Rect> {
    let columns = ByColour::from_fn(|player| card_column(rooms[player], player));
    let entries = fitting_entries(canvas, columns.red);
    ByColour::from_fn(|player| draw_card(canvas, columns[player], player, &entries[player]))
}

fn draw_card(canvas: &mut Canvas, column: Rect, player: Disc, entries: &[CardLine]) -> Rect {
    let state = canvas.shared.state();
    let card = top(column, entries.len() as u16 + FIXED_LINES);
    let inside = card.inner(Margin::new(1, 1));

    let colours = canvas.theme.player(player);
    let is_lit = is_lit(state, player);
    let name_style = if is_lit { colours.badge } else { colours.text.bold() };
    canvas.border(card, if is_lit { colours.text.bold() } else { canvas.theme.muted });
    canvas.offer(card, Target::Card(player));
    canvas.fill(line(inside, 0), name_style);
    let name = state.names()[player];
    canvas.centered_text(inside, name, name_style);
    for (row, entry) in below(inside, 1).rows().zip(entries) {
        if entry.is_filled {
            canvas.fill(row, entry.style);
        }
        canvas.centered_text(row, &entry.text, entry.style);
    }
    below(column, card.height + 1)
}

fn card_column(room: Rect, player: Disc) -> Rect {
    let gap = (room.width / 10).min(MAX_GAP);
    let outer_margin = if room.width > MAX_WIDTH { 0 } else { 1 };
    let columns = (room.width - gap).min(MAX_WIDTH) - outer_margin;
    match player {
        Disc::Red => after(before(room, gap), room.width - gap - columns),
        Disc::Yellow => left(after(room, gap), columns),
    }
}

/// With large digits if they fit, and without the blank lines if nothing else does.
fn fitting_entries(canvas: &Canvas, room: Rect) -> ByColour<Vec<CardLine>> {
    let fit =
        |entries: &ByColour<Vec<CardLine>>| entries.red.len() as u16 + FIXED_LINES <= room.height;
    let columns = room.width - 2;
    let with_large_digits = entries(canvas, columns, CardSize::LargeDigits);
    if room.height >= LINES_FOR_LARGE_DIGITS && fit(&with_large_digits) {
        return with_large_digits;
    }
    let roomy = entries(canvas, columns, CardSize::Roomy);
    if fit(&roomy) { roomy } else { entries(canvas, columns, CardSize::Tight) }
}

/// Each part is as tall on one card as on the other, so the two are level throughout.
fn entries(canvas: &Canvas, columns: u16, size: CardSize) -> ByColour<Vec<CardLine>> {
    let has_large_digits = size == CardSize::LargeDigits;
    let has_gaps = size != CardSize::Tight;
    let state = canvas.shared.state();
    let parts = [Card::add_role, Card::add_clock, Card::add_score, Card::add_hints, Card::add_keys];
    let mut both: ByColour<Vec<CardLine>> = ByColour::default();
    for (index, add_part) in parts.into_iter().enumerate() {
        let part = ByColour::from_fn(|player| {
            let mut card =
                Card { canvas, state, player, columns, has_large_digits, entries: Vec::new() };
            add_part(&mut card);
            card.entries
        });
        let lines = part.red.len().max(part.yellow.len());
        let gap = usize::from(has_gaps && index > 0 && lines > 0);
        let start = both.red.len() + gap;
        for player in Disc::ALL {
            both[player].resize(start, CardLine::default());
            both[player].extend_from_slice(&part[player]);
            both[player].resize(start + lines, CardLine::default());
        }
    }
    both
}

impl Card<'_> {
    fn add(&mut self, text: impl Into<String>, style: Style) {
        self.entries.push(CardLine { text: text.into(), style, is_filled: false });
    }

    fn add_bar(&mut self, text: String, style: Style) {
        self.entries.push(CardLine { text, style, is_filled: true });
    }

    fn add_role(&mut self) {
        let theme = self.canvas.theme;
        if let Some(level) = self.state.computer_on(self.player) {
            self.add(format!("level {}", level.number()), theme.muted);
            if self.canvas.shared.level_follows_results(self.state.terms()) {
                self.add("auto", theme.muted);
            }
        } else if self.canvas.shared.play.synced().is_some_and(|it| it.colour() == self.player) {
            self.add(YOU, theme.player(self.player).text);
        } else if self.state.names()[self.player] != self.player.name() {
            self.add(self.player.name(), theme.player(self.player).text);
        }
    }

    fn add_clock(&mut self) {
        let Some(clock) = self.state.round().clock.as_ref() else { return };
        let theme = self.canvas.theme;
        let face = clock_face(clock.left(self.player));
        let is_low = clock.is_low(self.player) && !self.state.round().is_over();
        let is_running = self.canvas.shared.play.clock_runs_for() == Some(self.player);
        // Red's card is red already, so low time is told by a bar in another colour.
        if self.has_large_clock() {
            let style = if is_running || is_low { theme.page.bold() } else { theme.muted };
            for text in large(&face, theme).unwrap_or_default() {
                self.add(text, style);
            }
            if is_low {
                self.add_bar("LOW TIME".into(), theme.alarm);
            } else {
                self.add("", theme.page);
            }
            return;
        }
        let (text, style) = match (is_low, is_running) {
            (true, _) => (format!("{face} LOW"), theme.alarm),
            (false, true) => (face, theme.selected),
            (false, false) => (face, theme.panel),
        };
        let padding = if self.has_large_digits { &[""][..] } else { &[] };
        for line in [padding, &[&text], padding].concat() {
            self.add_bar(line.into(), style);
        }
    }

    /// Only if both clocks have room from the start, with a margin, so that neither changes size.
    fn has_large_clock(&self) -> bool {
        let Some(clock) = self.state.round().clock.as_ref() else { return false };
        let fits = |player| {
            let at_first = Duration::from_millis(clock.controls[player].start_ms.into());
            let widest = clock_face(at_first.max(clock.left(player)));
            large(&widest, self.canvas.theme)
                .is_some_and(|lines| width(&lines[0]) + 2 <= self.columns)
        };
        self.has_large_digits && Disc::ALL.into_iter().all(fits)
    }

    fn add_score(&mut self) {
        match self.canvas.shared.play.session().party() {
            Some(party) => self.add_count(&points(party.points()[self.player]), "point"),
            None => self.add_count(&self.state.tally().wins[self.player].to_string(), "win"),
        }
        self.add_match();
    }

    fn add_hints(&mut self) {
        if let Some(limit) = self.state.terms().seats[self.player].hint_limit
            && self.state.computer_on(self.player).is_none()
        {
            let left = u32::from(limit).saturating_sub(self.state.round().hints[self.player]);
            for text in wrap(&hints_left(left), self.columns) {
                self.add(text, self.canvas.theme.muted);
            }
        }
    }

    fn add_count(&mut self, count: &str, unit: &str) {
        let theme = self.canvas.theme;
        let counted = counted(count, unit);
        // Beside a clock, the score would be taken for the time.
        let may_be_large = self.has_large_digits && self.state.round().clock.is_none();
        if may_be_large
            && !theme.is_ascii()
            && let Some(lines) = large(count, theme)
            && width(&lines[0]) <= self.columns
        {
            for text in lines {
                self.add(text, theme.player(self.player).text);
            }
            self.add(counted[count.len()..].trim(), theme.muted);
        } else {
            self.add(counted, theme.page);
        }
    }

    fn add_match(&mut self) {
        let state = self.state;
        let Some(target) = state.terms().target() else { return };
        let theme = self.canvas.theme;
        let wins = state.tally().wins[self.player];
        let pip = |pip| if pip < wins { theme.glyph("●", "#") } else { theme.glyph("○", "-") };
        let pips = (0..target).map(pip).collect::<Vec<_>>().join(" ");
        if width(&pips) <= self.columns {
            self.add(pips, theme.player(self.player).text);
        } else {
            self.add(format!("of {target}"), theme.muted);
        }
        if state.is_match_point(self.player) {
            for text in wrap("match point", self.columns) {
                self.add(text, theme.heading);
            }
        }
    }

    fn add_keys(&mut self) {
        let state = self.state;
        if !state.terms().has_own_keys() {
            return;
        }
        let canvas = self.canvas;
        let label = |name| short_label(&canvas.shared.keymap, name, canvas.theme.is_ascii());
        let [left, right, drop, pop] = CommandName::own_keys(self.player).map(label);
        self.add(format!("{left} {right} aim"), canvas.theme.muted);
        self.add(format!("{drop} drop"), canvas.theme.muted);
        if state.terms().rules.pop_out() {
            self.add(format!("{pop} pop"), canvas.theme.muted);
        }
    }
}

pub fn draw_score_line(canvas: &mut Canvas, area: Rect) {
    let wins = canvas.shared.state().tally().wins;
    let score = format!("{}-{}", wins.red, wins.yellow);
    let area = centered(area, SCORE_LINE_WIDTH, 1);
    let side = Constraint::Length(area.width.saturating_sub(width(&score) + 2) / 2);
    let [red, yellow] = Layout::horizontal([side, side]).flex(Flex::SpaceBetween).areas(area);
    canvas.centered_text(area, &score, canvas.theme.page.bold());
    draw_side(canvas, red, Disc::Red);
    draw_side(canvas, yellow, Disc::Yellow);
}

/// A player's name and time, in the score line.
fn draw_side(canvas: &mut Canvas, area: Rect, player: Disc) {
    let state = canvas.shared.state();
    let colours = canvas.theme.player(player);
    let style = if is_lit(state, player) { colours.badge } else { colours.text };
    canvas.fill(area, style);
    canvas.offer(area, Target::Card(player));
    let mut name_room = area;
    if let Some(clock) = state.round().clock.as_ref() {
        let face = clock_face(clock.left(player));
        let (time, time_style) = if clock.is_low(player) && !state.round().is_over() {
            (format!("!{face}"), canvas.theme.alarm)
        } else if canvas.shared.play.clock_runs_for() == Some(player) {
            (format!(" {face}"), style.bold())
        } else {
            (format!(" {face}"), style)
        };
        name_room = before(area, width(&time));
        canvas.right_text(area, &time, time_style);
    }
    let name = state.names()[player];
    let marked = format!("{name} {YOU}");
    let is_own = canvas.shared.play.synced().is_some_and(|synced| synced.colour() == player);
    let has_mark = is_own && width(&marked) <= name_room.width;
    canvas.centered_text(name_room, if has_mark { &marked } else { name }, style);
}

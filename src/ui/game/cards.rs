//! The players: name, wins, clock and keys, on two cards or in one line.

use connect4::rules::Disc;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::style::Style;

use crate::app::Target;
use crate::app::tabs::game::OwnKeys;
use crate::model::{Clock, Match};
use crate::support::display::{width, wrap};
use crate::support::text::counted;
use crate::ui::areas::{after, before, below, centered, left, line, top};
use crate::ui::canvas::Canvas;
use crate::ui::lettering::large;
use crate::ui::theme::Theme;
use crate::ui::words::clock_face;
use crate::ui::words::keys::short_label;

/// The columns beside the board that a card needs.
pub const MIN_ROOM: u16 = 14;
/// With less room, a card with a clock has no margins.
const ROOM_FOR_A_CLOCK: u16 = 18;
const MAX_WIDTH: u16 = 26;
const MAX_GAP: u16 = 4;
/// The border, and the name.
const FIXED_LINES: u16 = 3;
const LINES_FOR_LARGE_DIGITS: u16 = 13;
const MAX_LARGE_WINS: u32 = 99;
const MAX_PIPS: u32 = 12;
const SCORE_LINE_WIDTH: u16 = 60;

/// A line of a card. One that is filled has its style from edge to edge.
#[derive(Default)]
struct Entry {
    text: String,
    style: Style,
    is_filled: bool,
}

/// The lines of one card, as they are gathered.
struct Card<'a> {
    canvas: &'a Canvas<'a>,
    player: Disc,
    columns: u16,
    has_large_digits: bool,
    entries: Vec<Entry>,
}

/// Whether it is this player's turn, or this player has won.
fn is_lit(state: &Match, player: Disc) -> bool {
    match state.round().ending() {
        Some(ending) => ending.winner() == Some(player),
        None => state.game().turn() == player,
    }
}

/// `room` is all that lies beside the board; the card keeps to the board's side of it. Returns the
/// room under the card.
pub fn draw_card(canvas: &mut Canvas, room: Rect, player: Disc) -> Rect {
    let state = canvas.shared.state();
    let column = card_column(room, player, state.round().clock().is_some());
    let entries = fitting_entries(canvas, player, column);
    let card = top(column, entries.len() as u16 + FIXED_LINES);
    let inside = card.inner(Margin::new(1, 1));

    let colours = canvas.theme.player(player);
    let is_lit = is_lit(state, player);
    let name_style = if is_lit { colours.badge } else { colours.text.bold() };
    canvas.border(card, if is_lit { colours.text.bold() } else { canvas.theme.muted });
    canvas.offer(card, Target::Card(player));
    canvas.fill(line(inside, 0), name_style);
    canvas.centered_text(inside, state.names()[player], name_style);
    for (row, entry) in below(inside, 1).rows().zip(entries) {
        if entry.is_filled {
            canvas.fill(row, entry.style);
        }
        canvas.centered_text(row, &entry.text, entry.style);
    }
    below(column, card.height + 1)
}

fn card_column(room: Rect, player: Disc, has_clock: bool) -> Rect {
    let is_tight = has_clock && room.width < ROOM_FOR_A_CLOCK;
    let gap = if is_tight { 0 } else { (room.width / 10).min(MAX_GAP) };
    let outer_margin = if is_tight || room.width > MAX_WIDTH { 0 } else { 1 };
    let columns = (room.width - gap).min(MAX_WIDTH) - outer_margin;
    match player {
        Disc::Red => after(before(room, gap), room.width - gap - columns),
        Disc::Yellow => left(after(room, gap), columns),
    }
}

/// With large digits if they fit, and without the blank lines if nothing else does.
fn fitting_entries(canvas: &Canvas, player: Disc, room: Rect) -> Vec<Entry> {
    let fit = |entries: &[Entry]| entries.len() as u16 + FIXED_LINES <= room.height;
    if room.height >= LINES_FOR_LARGE_DIGITS {
        let entries = Card::entries(canvas, player, room.width - 2, true);
        if fit(&entries) {
            return entries;
        }
    }
    let mut entries = Card::entries(canvas, player, room.width - 2, false);
    if !fit(&entries) {
        entries.retain(|entry| !entry.text.is_empty());
    }
    entries
}

impl<'a> Card<'a> {
    fn entries(
        canvas: &'a Canvas<'a>,
        player: Disc,
        columns: u16,
        has_large_digits: bool,
    ) -> Vec<Entry> {
        let state = canvas.shared.state();
        let theme = canvas.theme;
        let mut card = Self { canvas, player, columns, has_large_digits, entries: Vec::new() };
        if let Some(level) = state.computer_on(player) {
            card.add("computer", theme.muted);
            card.add(level.to_string(), theme.muted);
        } else if state.names()[player] != player.name() {
            card.add(player.name(), theme.player(player).text);
        }
        if let Some(clock) = state.round().clock() {
            card.add_clock(clock);
        }
        card.add_wins(state);
        card.add_match(state);
        if let Some(limit) = state.terms().seats[player].hint_limit
            && state.computer_on(player).is_none()
        {
            let hints_left = u32::from(limit).saturating_sub(state.round().hints()[player]);
            card.add_blank();
            card.add(counted(hints_left, "hint"), theme.muted);
        }
        if state.terms().has_own_keys() {
            card.add_keys(state);
        }
        card.entries
    }

    fn add(&mut self, text: impl Into<String>, style: Style) {
        self.entries.push(Entry { text: text.into(), style, is_filled: false });
    }

    fn add_blank(&mut self) {
        self.entries.push(Entry::default());
    }

    /// Red's card is red already, so low time is told by bars in another colour.
    fn add_alarm(&mut self, text: &str) {
        let style = self.canvas.theme.alarm;
        self.entries.push(Entry { text: text.into(), style, is_filled: true });
    }

    fn add_clock(&mut self, clock: &Clock) {
        let theme = self.canvas.theme;
        let face = clock_face(clock.left(self.player));
        let is_low = clock.is_low(self.player);
        let is_running = self.canvas.shared.play.clock_runs_for() == Some(self.player);
        let style = if is_running || is_low { theme.page.bold() } else { theme.muted };
        if is_low {
            self.add_alarm("LOW TIME");
        } else {
            self.add_blank();
        }
        if self.has_large_digits {
            for text in large_face(&face, self.columns, theme).unwrap_or_default() {
                self.add(text, style);
            }
        }
        if is_low {
            self.add_alarm(&face);
        } else {
            self.add(face, style);
        }
        self.add_blank();
    }

    fn add_wins(&mut self, state: &Match) {
        let theme = self.canvas.theme;
        let wins = state.tally().wins[self.player];
        // A clock's digits are the large ones.
        let may_be_large = self.has_large_digits && state.round().clock().is_none();
        if may_be_large
            && !theme.is_ascii()
            && wins <= MAX_LARGE_WINS
            && let Some(lines) = large(&wins.to_string(), false, theme)
        {
            self.add_blank();
            for text in lines {
                self.add(text, theme.player(self.player).text);
            }
            self.add(if wins == 1 { "win" } else { "wins" }, theme.muted);
        } else {
            self.add(counted(wins, "win"), theme.page);
        }
    }

    fn add_match(&mut self, state: &Match) {
        let Some(target) = state.terms().target() else { return };
        let theme = self.canvas.theme;
        let wins = state.tally().wins[self.player];
        let pip = |pip| if pip < wins { theme.glyph("●", "#") } else { theme.glyph("○", "-") };
        let pips = (0..target.min(MAX_PIPS)).map(pip).collect::<Vec<_>>().join(" ");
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

    fn add_keys(&mut self, state: &Match) {
        let canvas = self.canvas;
        let label = |name| short_label(&canvas.shared.keymap, name, canvas.theme.is_ascii());
        let own = OwnKeys::of(self.player);
        self.add_blank();
        self.add(format!("{} {} aim", label(own.left), label(own.right)), canvas.theme.muted);
        self.add(format!("{} drop", label(own.drop)), canvas.theme.muted);
        if state.terms().rules.pop_out() {
            self.add(format!("{} pop", label(own.pop)), canvas.theme.muted);
        }
    }
}

/// Where the face is too wide, the minutes stand above the seconds.
fn large_face(face: &str, columns: u16, theme: &Theme) -> Option<Vec<String>> {
    let fitting = |text: &str| {
        let ways = [large(text, true, theme)?, large(text, false, theme)?];
        ways.into_iter().find(|lines| width(&lines[0]) <= columns)
    };
    if let Some(lines) = fitting(face) {
        return Some(lines.into());
    }
    let (minutes, seconds) = face.split_once(':')?;
    Some([fitting(minutes)?, fitting(seconds)?].concat())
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
    if let Some(clock) = state.round().clock() {
        let face = clock_face(clock.left(player));
        let (time, time_style) = if clock.is_low(player) {
            (format!("!{face}"), canvas.theme.alarm)
        } else if canvas.shared.play.clock_runs_for() == Some(player) {
            (format!(" {face}"), style.bold())
        } else {
            (format!(" {face}"), style)
        };
        name_room = before(area, width(&time));
        canvas.right_text(area, &time, time_style);
    }
    canvas.centered_text(name_room, state.names()[player], style);
}

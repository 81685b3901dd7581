//! The players: name, wins, clock and keys, on two cards or in one line.

use connect4::rules::Disc;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::Target;
use crate::app::tabs::game::{GameTab, OWN_KEYS};
use crate::model::Match;
use crate::support::display::width;
use crate::support::text::counted;
use crate::ui::canvas::{Canvas, after, below, centered, line};
use crate::ui::lettering::large;
use crate::ui::words::clock_face;

pub const MIN_ROOM: u16 = 14;
const MAX_WIDTH: u16 = 26;

/// A line of a card. One that is filled has its style from edge to edge.
#[derive(Default)]
struct Entry {
    text: String,
    style: Style,
    is_filled: bool,
}

fn entry(text: impl Into<String>, style: Style) -> Entry {
    Entry { text: text.into(), style, is_filled: false }
}

/// Whether it is this player's turn, or this player has won.
fn is_lit(state: &Match, player: Disc) -> bool {
    state.round.mover().or(state.round.ending().and_then(|ending| ending.winner())) == Some(player)
}

/// `room` is all that lies beside the board; the card keeps to the board's side of it. Returns the
/// room under the card.
pub fn draw_card(canvas: &mut Canvas, room: Rect, tab: &GameTab, player: Disc) -> Rect {
    let (theme, state) = (canvas.theme, &canvas.stage.shared.state);
    let (colours, is_lit) = (theme.player(player), is_lit(state, player));
    // A clock needs every column that there is.
    let is_tight = state.round.clock.is_some() && room.width < 18;
    let gap = if is_tight { 0 } else { (room.width / 10).min(4) };
    let card_width =
        (room.width - gap).min(MAX_WIDTH) - u16::from(room.width <= MAX_WIDTH && !is_tight);

    let sized = |is_large| entries(canvas, tab, player, card_width - 2, is_large);
    let large = (room.height >= 13).then(|| sized(true));
    let mut entries =
        large.filter(|large| large.len() + 3 <= room.height.into()).unwrap_or_else(|| sized(false));
    if entries.len() + 3 > room.height.into() {
        entries.retain(|entry| !entry.text.is_empty());
    }

    let x = if player == Disc::Red { room.right() - gap - card_width } else { room.x + gap };
    let card = Rect::new(x, room.y, card_width, room.height.min(entries.len() as u16 + 3));
    canvas.border(card, if is_lit { colours.text.bold() } else { theme.muted });
    canvas.offer(card, Target::Card(player));
    let inside = centered(card, card.width - 2, card.height - 2);
    let name_style = if is_lit { colours.badge } else { colours.text.bold() };
    canvas.fill(line(inside, 0), name_style);
    canvas.centered_text(inside, state.round.names()[player.index()], name_style);
    for (Entry { text, style, is_filled }, index) in entries.into_iter().zip(1..) {
        if is_filled {
            canvas.fill(line(inside, index), style);
        }
        canvas.centered_text(line(inside, index), &text, style);
    }
    below(Rect { height: room.height, ..card }, card.height + 1)
}

fn entries(
    canvas: &Canvas,
    tab: &GameTab,
    player: Disc,
    columns: u16,
    is_large: bool,
) -> Vec<Entry> {
    let (theme, shared) = (canvas.theme, canvas.stage.shared);
    let (state, round, colours) = (&shared.state, &shared.state.round, theme.player(player));
    let mut entries = Vec::new();
    if let Some(level) = round.computer_on(player) {
        entries.extend([entry("computer", theme.muted), entry(level.to_string(), theme.muted)]);
    } else if round.names()[player.index()] != player.name() {
        entries.push(entry(player.name(), colours.text));
    }

    if let Some(clock) = &round.clock {
        let (face, is_low) = (clock_face(clock.left(player)), clock.is_low(player));
        let runs = tab.clock_runs_for(shared) == Some(player);
        let style = if runs || is_low { theme.page.bold() } else { theme.muted };
        let fitting = |text: &str| {
            [true, false]
                .into_iter()
                .filter_map(|is_roomy| large(text, is_roomy, theme))
                .find(|lines| width(&lines[0]) <= columns)
        };
        // Where the face is too wide, the minutes stand above the seconds.
        let stacked =
            || face.split(':').map(fitting).collect::<Option<Vec<_>>>().map(|parts| parts.concat());
        let lines =
            fitting(&face).map(Vec::from).or_else(stacked).filter(|_| is_large).unwrap_or_default();
        // Red's card is red already, so low time is told by bars in another colour.
        let bar = |text: &str| Entry { text: text.into(), style: theme.alarm, is_filled: true };
        entries.push(if is_low { bar("LOW TIME") } else { Entry::default() });
        entries.extend(lines.into_iter().map(|text| entry(text, style)));
        entries.extend([if is_low { bar(&face) } else { entry(&face, style) }, Entry::default()]);
    }

    let wins = state.tally().wins[player.index()];
    let is_largest = is_large && round.clock.is_none() && !theme.is_ascii() && wins < 100;
    match large(&wins.to_string(), false, theme).filter(|_| is_largest) {
        Some(lines) => {
            entries.push(Entry::default());
            entries.extend(lines.map(|text| entry(text, colours.text)));
            entries.push(entry(if wins == 1 { "win" } else { "wins" }, theme.muted));
        }
        None => entries.push(entry(counted(wins, "win"), theme.page)),
    }
    if let Some(target) = state.terms.target() {
        let pips = (0..target.min(12))
            .map(|pip| if pip < wins { theme.glyph("●", "#") } else { theme.glyph("○", "-") });
        let pips = pips.collect::<Vec<_>>().join(" ");
        entries.push(if width(&pips) <= columns {
            entry(pips, colours.text)
        } else {
            entry(format!("of {target}"), theme.muted)
        });
    }
    if state.is_match_point(player) {
        let words = if columns >= 11 { &["match point"][..] } else { &["match", "point"] };
        entries.extend(words.iter().map(|&text| entry(text, theme.heading)));
    }

    if let Some(limit) =
        state.terms.hint_limits[player.index()].filter(|_| round.computer_on(player).is_none())
    {
        let left = u32::from(limit).saturating_sub(round.hints[player.index()]);
        entries.extend([Entry::default(), entry(counted(left, "hint"), theme.muted)]);
    }
    if state.terms.has_own_keys() {
        let [left, right, drop, pop] =
            OWN_KEYS[player.index()].map(|name| shared.keymap.short_label(name, theme.is_ascii()));
        let pop = round.game.rules().pop_out().then(|| format!("{pop} pop"));
        let keys = [format!("{left} {right} aim"), format!("{drop} drop")].into_iter().chain(pop);
        entries.push(Entry::default());
        entries.extend(keys.map(|text| entry(text, theme.muted)));
    }
    entries
}

pub fn draw_score_line(canvas: &mut Canvas, area: Rect, tab: &GameTab) {
    let (theme, shared) = (canvas.theme, canvas.stage.shared);
    let (state, [red, yellow]) = (&shared.state, shared.state.tally().wins);
    let score = format!("{red}-{yellow}");
    let area = centered(area, 60, 1);
    let side = area.width.saturating_sub(width(&score) + 2) / 2;
    canvas.centered_text(area, &score, theme.page.bold());
    for (player, x) in [(Disc::Red, area.x), (Disc::Yellow, area.right() - side)] {
        let colours = theme.player(player);
        let style = if is_lit(state, player) { colours.badge } else { colours.text };
        let place = Rect { x, width: side, ..area };
        let clock = state.round.clock.as_ref();
        let is_low = clock.is_some_and(|clock| clock.is_low(player));
        let time = clock.map(|clock| {
            format!("{}{}", if is_low { "!" } else { " " }, clock_face(clock.left(player)))
        });
        let name = Rect { width: side.saturating_sub(time.as_deref().map_or(0, width)), ..place };
        canvas.fill(place, style);
        canvas.offer(place, Target::Card(player));
        canvas.centered_text(name, state.round.names()[player.index()], style);
        let runs = tab.clock_runs_for(shared) == Some(player);
        let time_style = if is_low {
            theme.alarm
        } else if runs {
            style.bold()
        } else {
            style
        };
        canvas.text(after(place, name.width), &time.unwrap_or_default(), time_style);
    }
}

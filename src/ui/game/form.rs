//! The set-up dialog.

use connect4::rules::Disc;
use ratatui::layout::Rect;

use crate::app::Target;
use crate::app::tabs::game::{Form, OWN_KEYS, Row};
use crate::model::{Level, Opening, Preset, Starter, Terms};
use crate::support::display::{listed, wrap};
use crate::ui::canvas::{Canvas, after, below, line};
use crate::ui::{dialog, words};

const WIDTH: u16 = 64;

pub fn draw_form(canvas: &mut Canvas, area: Rect, form: &Form) {
    let theme = canvas.theme;
    let columns = dialog::inner_width(area, WIDTH);
    let (note, note_style) = form
        .error
        .clone()
        .map_or_else(|| (note(canvas, form), theme.muted), |error| (error, theme.warning));
    let note_lines =
        (wrap(&note, columns).len() as u16).clamp(2, if form.error.is_some() { 5 } else { 2 });
    let inside = dialog::open(canvas, area, "Set-up", WIDTH, Row::ALL.len() as u16 + 3);
    let shown = usize::from(inside.height - note_lines).min(Row::ALL.len());
    let place = Row::ALL.iter().position(|&row| row == form.row).unwrap_or(0);
    let first = place.saturating_sub(shown / 2).min(Row::ALL.len() - shown);
    let label_width = if columns >= 44 { 18 } else { 12 };

    for ((index, &row), y) in Row::ALL.iter().enumerate().skip(first).take(shown).zip(0..) {
        let (area, is_chosen) = (line(inside, y), row == form.row);
        let (label, value) = describe(row, &form.terms, columns >= 44);
        let own = match row {
            Row::Person(player) | Row::Clock(player) | Row::Hints(player)
                if columns >= 44 || matches!(row, Row::Person(_)) =>
            {
                theme.player(player).text
            }
            _ => theme.muted,
        };
        let [label_style, style] = if is_chosen { [theme.selected; 2] } else { [own, theme.page] };
        canvas.fill(area, style);
        canvas.offer(area, Target::Item(index));
        canvas.text(Rect { width: label_width, ..after(area, 1) }, &label, label_style);
        let room = after(area, label_width + 1);
        let field = Rect { width: room.width.saturating_sub(4), ..after(room, 2) };
        match form.draft.as_ref().filter(|_| is_chosen) {
            Some(draft) => dialog::draw_draft(canvas, field, draft),
            None => _ = canvas.text(field, &value, style),
        }
        if is_chosen {
            canvas.button(room, "< ", style, Target::Turn { row: index, by: -1 });
            canvas.button(
                after(room, room.width - 2),
                "> ",
                style,
                Target::Turn { row: index, by: 1 },
            );
        }
    }
    let lines = wrap(&note, columns).len() as u16;
    canvas.paragraph(below(inside, inside.height - lines.min(note_lines)), &note, note_style);
    if first + shown < Row::ALL.len() {
        dialog::draw_more(canvas, inside);
    }
}

fn describe(row: Row, terms: &Terms, is_wide: bool) -> (String, String) {
    let seats = terms.seats().map(|seat| seat.name().to_string());
    let name = |player: Disc| seats[player.index()].clone();
    let switch = |is_on| if is_on { "on" } else { "off" }.to_owned();
    let own = |player: Disc, noun: &str| {
        if is_wide { format!("{player}'s {noun}") } else { format!("{} {noun}", player.to_char()) }
    };
    let (label, value) = match row {
        Row::Person(player) => (player.name(), name(player)),
        Row::Colours => ("Colours", "swap them".into()),
        Row::Opponent => (
            "Opponent",
            terms.opponent.map_or("a person".into(), |level| format!("computer, {level}")),
        ),
        Row::Starter => (
            "Who starts",
            match terms.starter {
                Starter::Alternate => if is_wide { "take turns" } else { "in turn" }.into(),
                Starter::Loser => "the loser".into(),
                Starter::Red => name(Disc::Red),
                Starter::Yellow => name(Disc::Yellow),
            },
        ),
        Row::BestOf => {
            ("Match", terms.best_of.map_or("no end".into(), |games| format!("best of {games}")))
        }
        Row::Clock(player) => {
            return (
                own(player, "clock"),
                terms.clocks.map_or("off".into(), |clocks| clocks[player.index()].to_string()),
            );
        }
        Row::Warnings => (
            "Warnings",
            match terms.warned {
                [false, false] => "off".into(),
                [true, true] => "for both".into(),
                [red, _] => format!("for {}", name(if red { Disc::Red } else { Disc::Yellow })),
            },
        ),
        Row::Hints(player) => {
            let limit = terms.hint_limits[player.index()]
                .map_or("unlimited".into(), |limit| format!("{limit} a game"));
            return (own(player, "hints"), limit);
        }
        Row::Opening => (
            "Start from",
            if terms.opening == Opening::Even { "even opening" } else { "empty board" }.into(),
        ),
        Row::OwnKeys => ("Own keys", switch(terms.own_keys)),
        Row::Bell => ("Bell", switch(terms.bell)),
        Row::Board => {
            ("Board", Preset::of(terms.rules).map_or("Custom", words::preset_name).into())
        }
        Row::Columns => ("  Columns", terms.rules.columns().to_string()),
        Row::Rows => ("  Rows", terms.rules.rows().to_string()),
        Row::Connect => ("  In a row", terms.rules.connect().to_string()),
        Row::PopOut => ("  PopOut", switch(terms.rules.pop_out())),
    };
    (label.into(), value)
}

fn note(canvas: &Canvas, form: &Form) -> String {
    let (shared, terms) = (canvas.stage.shared, &form.terms);
    match form.row {
        Row::Person(player) if form.takes_text() => {
            let known = form.known_players(player, shared);
            match known.len() {
                0 => "Type a name. The score follows the person.".into(),
                _ => format!("Type a name, or choose {}.", listed(known.iter().take(5), "or")),
            }
        }
        Row::Person(_) | Row::Opponent => match terms.opponent {
            None => "Two people at this keyboard.",
            Some(Level::Easy) => "It sees a four, mostly.",
            Some(Level::Medium) => "It sees two moves ahead.",
            Some(Level::Hard) => "It sees five moves ahead.",
            Some(Level::Perfect) if words::board_names(terms.rules).is_none() => "It never errs.",
            Some(Level::Perfect) => {
                "Its strongest. On this board it can err where it finds no proof in time."
            }
        }
        .into(),
        Row::Colours => "Each takes their score and handicaps along.".into(),
        Row::Starter => "Starting is an edge: give it to the weaker player.".into(),
        Row::BestOf => terms.target().map_or("The score just runs on.".into(), |target| {
            format!("The first to {target} wins. Draws do not count.")
        }),
        Row::Clock(Disc::Red) => "Minutes, plus seconds a move. Choose, or type as in 3+2.".into(),
        Row::Clock(Disc::Yellow) => "For time odds, give the stronger player less.".into(),
        Row::Warnings => "Marks a playable four, and asks before a blunder.".into(),
        Row::Hints(_) => "The threat map and the review count as hints too.".into(),
        Row::Opening => "An even opening is a proved draw. Each is played twice.".into(),
        Row::OwnKeys => {
            let [red, yellow] = OWN_KEYS.map(|names| {
                names[..3].iter().map(|&name| shared.keymap.say(name)).collect::<Vec<_>>().join(" ")
            });
            format!("Red has {red}, Yellow has {yellow}.")
        }
        Row::Bell => "It rings for a win and for low time.".into(),
        Row::Board | Row::Columns | Row::Rows | Row::Connect => format!("{}.", terms.rules),
        Row::PopOut => "You may pop your own disc out of the bottom row.".into(),
    }
}

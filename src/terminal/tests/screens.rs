use insta::assert_snapshot;
use ratatui::style::Color;

use super::*;
use crate::terminal::painter::Painter;

const TURNED: &str = "4435523344562262";
const PAINTED: Look = Look { colours: Colours::True, ascii: false };

fn looking(look: Look) -> Table {
    Table { look, ..Table::new() }
}

/// Every tab and dialog, one after the other.
fn tour(table: &mut Table, mut visit: impl FnMut(&mut Table)) {
    for keys in [
        "4453", "ii", "?", ESC, "v", ESC, "e", ESC, "n", "y", RED_WINS, "t", "w", DOWN, "\r", "s",
        ESC, "g", BACK_TAB, "n",
    ] {
        visit(table.keys(keys).think());
    }
}

#[test]
fn game() {
    assert_snapshot!("game_painted", looking(PAINTED).keys("44533").screen());
    assert_snapshot!(
        "game_no_colour",
        looking(Look { colours: Colours::None, ascii: false }).keys("44533").screen()
    );
    assert_snapshot!("game_won", Table::new().keys(RED_WINS).screen());
    assert_snapshot!("game_smallest", Table::new().resize(30, 12).keys("44533").screen());
    assert_snapshot!("game_outcomes", Table::new().keys("4455ii").think().screen());
    assert_snapshot!("game_help", Table::new().keys("?").screen());
}

#[test]
fn checkerboard() {
    assert_snapshot!("checkerboard", looking(PAINTED).keys("\t").screen());
    assert_snapshot!(
        "checkerboard_wide_symbols",
        looking(PAINTED).resize(100, 16).keys("\tns山\rdabc\ro🍎\r1\r").screen()
    );
}

#[test]
fn review() {
    let mut table = Table::new();
    assert_snapshot!("review", table.keys(TURNED).keys("w").think().keys(DOWN).screen());
    assert_snapshot!("review_answer", table.keys("s").think().screen());
    assert_snapshot!("review_smallest", table.keys(ESC).resize(30, 12).screen());
}

#[test]
fn ascii_is_only_ascii() {
    tour(&mut looking(Look { colours: Colours::True, ascii: true }), |table| {
        assert!(table.screen().is_ascii(), "{}", table.screen());
    });
}

#[test]
fn every_cell_sets_both_colours_or_neither() {
    for colours in [Colours::None, Colours::Sixteen, Colours::Palette, Colours::True] {
        tour(&mut looking(Look { colours, ascii: false }), |table| {
            for cell in table.buffer().content {
                assert_eq!(
                    [cell.fg, cell.bg].map(|colour| colour == Color::Reset),
                    [colours == Colours::None; 2]
                );
            }
        });
    }
}

#[test]
fn every_screen_draws_at_the_extreme_sizes() {
    tour(&mut looking(PAINTED), |table| {
        for (width, height) in
            [(0, 0), (1, 1), (30, 12), (30, 154), (480, 12), (480, 154), (80, 24)]
        {
            let screen = table.resize(width, height).screen();
            assert!(
                screen.contains("Checkerboard") || width < 30 || table.app.dialog.is_some(),
                "{screen}"
            );
        }
    });
}

#[test]
fn the_painter_sends_what_was_drawn() {
    let (mut painter, mut terminal) = (Painter::default(), vt100::Parser::default());
    let table = &mut looking(PAINTED);
    tour(table.keys("\ts山\r").keys(BACK_TAB), |table| {
        let (buffer, mut bytes) = (table.buffer(), Vec::new());
        painter.paint(&mut bytes, buffer.area, |next| *next = buffer.clone()).unwrap();
        terminal.process(&bytes);
        for position in buffer.area.positions() {
            let (drawn, seen) =
                (&buffer[position], terminal.screen().cell(position.y, position.x).unwrap());
            let rgb = |colour| {
                if let vt100::Color::Rgb(r, g, b) = colour {
                    Color::Rgb(r, g, b)
                } else {
                    Color::Reset
                }
            };
            if !seen.is_wide_continuation() {
                assert_eq!((seen.contents(), rgb(seen.bgcolor())), (drawn.symbol(), drawn.bg));
                assert!(
                    rgb(seen.fgcolor()) == drawn.fg || (seen.contents() == " " && !seen.inverse())
                );
            }
            assert_eq!(seen.inverse(), drawn.modifier.contains(ratatui::style::Modifier::REVERSED));
        }
    });
}

#[test]
fn an_aim_key_sends_at_most_400_bytes() {
    for keys in ["", "t", "tt", "4", "4443", "4443t", "4443tt", "11111133335"] {
        let (mut table, mut painter) = (looking(PAINTED), Painter::default());
        let mut send = |table: &Table| {
            let mut bytes = Vec::new();
            painter.paint(&mut bytes, table.controls.area, |next| *next = table.buffer()).unwrap();
            bytes.len()
        };
        send(table.keys(keys).keys(LEFT.repeat(6)));
        for _ in 0..6 {
            let bytes = send(table.keys(RIGHT));
            assert!((1..=400).contains(&bytes), "{bytes} bytes after {keys:?}");
        }
        assert_eq!(send(&table), 0);
    }
}

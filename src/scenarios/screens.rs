use insta::assert_snapshot;
use ratatui::style::Color;

use super::*;

const TURNED: &str = "4435523344562262";
const PAINTED: Look = Look { colours: Colours::True, glyphs: Glyphs::All };

fn looking(look: Look) -> Table {
    Table { look, ..Table::new() }
}

/// Every tab and dialog, one after the other.
fn tour(table: &mut Table, mut visit: impl FnMut(&mut Table)) {
    for keys in [
        "4455", "i", "i", "x", "?", ESC, "v", ESC, "e", ESC, "n", "y", RED_WINS, "t", "w", DOWN,
        "1", DOWN, DOWN, "w", "\r", "1", "s", "i", "x", ESC, "g", BACK_TAB, "n", "m", "m]e", "n",
        ESC, "f", ESC, "z200\r", TO_REVIEW, "i", "i", "s", "g", ESC, "v", "1",
    ] {
        visit(table.keys(keys).think());
    }
}

#[test]
fn game() {
    assert_snapshot!("game_painted", looking(PAINTED).keys("44533").screen());
    assert_snapshot!(
        "game_no_colour",
        looking(Look { colours: Colours::None, glyphs: Glyphs::All }).keys("44533").screen()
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
        looking(PAINTED).resize(100, 16).keys("\ts山\rz4\rdabc\ro🍎\r1\r").screen()
    );
}

#[test]
fn review() {
    let mut table = Table::new();
    assert_snapshot!("review_story", table.keys(TURNED).keys("w").think().screen());
    assert_snapshot!("review", table.keys(PAST_THE_STORY).think().screen());
    assert_snapshot!("review_answer", table.keys("ss").think().screen());
    assert_snapshot!("review_smallest", table.keys(ESC).resize(30, 12).screen());
}

#[test]
fn ascii_is_only_ascii() {
    tour(&mut looking(Look { colours: Colours::True, glyphs: Glyphs::Ascii }), |table| {
        assert!(table.screen().is_ascii(), "{}", table.screen());
    });
}

#[test]
fn every_cell_sets_both_colours_or_neither() {
    for colours in [Colours::None, Colours::Sixteen, Colours::Palette, Colours::True] {
        tour(&mut looking(Look { colours, glyphs: Glyphs::All }), |table| {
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
            // A dialog may cover the tabs, but nothing covers the key bar.
            let legend = table.app.legend();
            let word = legend.iter().rfind(|it| it.is_in_bar).unwrap().label.row().bar;
            assert_eq!(screen.trim_end().ends_with(word), width >= 30, "{screen}");
        }
    });
}

#[test]
fn the_painter_sends_what_was_drawn() {
    let (mut painter, mut terminal) = (painter(), vt100::Parser::default());
    let table = &mut looking(PAINTED);
    tour(table.keys("\ts山\r").keys(BACK_TAB), |table| {
        let buffer = table.buffer();
        terminal.process(&table.paint(&mut painter));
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
            assert_eq!(
                seen.underline(),
                drawn.modifier.contains(ratatui::style::Modifier::UNDERLINED)
            );
            assert_eq!(seen.inverse(), drawn.modifier.contains(ratatui::style::Modifier::REVERSED));
        }
    });
}

#[test]
fn an_aim_key_sends_at_most_400_bytes() {
    for keys in ["", "t", "tt", "4", "4443", "4443t", "4443tt", "4443ttt", "11111133335"] {
        let (mut table, mut painter) = (looking(PAINTED), painter());
        let mut send = |table: &Table| table.paint(&mut painter).len();
        send(table.keys(keys).keys(LEFT.repeat(6)));
        for _ in 0..6 {
            let bytes = send(table.keys(RIGHT));
            assert!((1..=400).contains(&bytes), "{bytes} bytes after {keys:?}");
        }
        assert_eq!(send(&table), 0);
    }
}

#[test]
fn the_linux_console_gets_only_characters_that_its_fonts_have() {
    let mut table = Table {
        look: Look { colours: Colours::Sixteen, glyphs: Glyphs::Console },
        ..Table::choosing("clock=3")
    };
    tour(&mut table, |table| {
        assert!(
            table.screen().chars().all(|c| c.is_ascii() || "█▒─│┌┐└┘".contains(c)),
            "{}",
            table.screen()
        );
    });
    let mut table = Table {
        look: Look { colours: Colours::Sixteen, glyphs: Glyphs::OnlyAscii },
        ..Table::choosing("red=Zoë")
    };
    assert!(table.shows("Zo? to move").keys("\ts").screen().is_ascii());
}

#[test]
fn the_painter_passes_on_every_style_and_blanks_what_an_emoji_covers() {
    use ratatui::style::Stylize;
    use ratatui::text::Line;

    let (mut terminal, mut screen) = (painter(), vt100::Parser::default());
    terminal.backend_mut().set_area(Rect::new(0, 0, 9, 1));
    let mut show = |line: Line| {
        terminal.draw(|frame| frame.render_widget(line, frame.area())).unwrap();
        // This terminal, like tmux, takes a heart for one column.
        screen.process(&std::mem::take(terminal.backend_mut().out()));
        screen.screen().clone()
    };
    let styled =
        show(Line::from_iter(["a".bold(), "b".dim(), "c".italic(), "d".underlined(), "e".into()]));
    let styles = (0..5)
        .map(|x| styled.cell(0, x).unwrap())
        .map(|cell| [cell.bold(), cell.dim(), cell.italic(), cell.underline()]);
    assert!(styles.zip(0..).all(|(styles, x)| styles == [0, 1, 2, 3].map(|style| style == x)));
    assert!(!show("A❤️ z".into()).contents().contains(['c', 'd']));

    // What a wide character has covered does not come back when it leaves.
    for text in ["ab", "山", "a"] {
        assert_eq!(show(text.into()).contents().trim_end(), text);
    }
}

#[test]
fn two_files_that_fail_at_once_are_both_named() {
    use crate::store::{FileError, Problem};

    let mut table = Table::new();
    for problem in [Problem::CannotSave, Problem::CannotKeepPattern] {
        let problem = problem(FileError::NoHome);
        table.act(Action::Disk(DiskReply::Problem(problem)));
    }
    table.says(0, "The game cannot be saved").says(0, "The gallery cannot be saved");
}

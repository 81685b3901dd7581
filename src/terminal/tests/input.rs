use connect4::notation::{moves_line, parse_moves};
use connect4::rules::Disc;
use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::level::Level;
use crate::terminal::painter::Painter;

fn click(x: u16, y: u16) -> String {
    format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")
}

#[test]
fn releases_and_repeats_of_the_drop_keys_are_no_moves() {
    let mut table = Table::new();
    for code in [KeyCode::Left, KeyCode::Enter, KeyCode::Char('7')] {
        for kind in [KeyEventKind::Press, KeyEventKind::Repeat, KeyEventKind::Release] {
            table.event(Event::Key(KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind)));
        }
    }
    assert_eq!(table.moves(), "27");
}

#[test]
fn a_sequence_split_anywhere_drops_no_disc() {
    for sequence in [
        "\x1b[1;5C",
        "\x1b[<35;41;12M",
        "\x1b[15~",
        "\x1b[M#45",
        "\x1bOC",
        "\x1b[[B",
        "\x1b[200~x1\x1b[201~",
    ] {
        for split in 1..sequence.len() {
            let (head, tail) = sequence.split_at(split);
            assert_eq!(
                Table::new().keys(head).wait(500).keys(tail).keys("7").moves(),
                "7",
                "{head:?} {tail:?}"
            );
        }
    }
}

#[test]
fn modified_digits_are_no_moves_but_a_quick_escape_closes_a_dialog() {
    assert_eq!(Table::new().keys("\x1c\x1d\x1e\x1f\x00\x1b4").moves(), "");
    assert_eq!(Table::new().keys("?\x1b4").moves(), "4");
}

#[test]
fn the_mouse_aims_drops_and_switches_tabs() {
    let mut table = Table::new();
    assert_eq!(table.keys("\x1b[<35;19;10M\r").moves(), "1");
    assert_eq!(table.keys(click(61, 10)).wait(249).keys(click(61, 10)).moves(), "17");
    assert_eq!(table.wait(250).keys(click(61, 10)).keys(click(2, 10)).moves(), "177");
    table.keys(click(12, 1)).shows("Gallery");
}

#[test]
fn no_disc_drops_on_a_hidden_board() {
    let mut table = Table::new();
    assert_eq!(
        table.resize(29, 12).shows("too small").keys("4\r").resize(30, 11).keys("4").moves(),
        ""
    );
    assert_eq!(table.resize(30, 12).keys("4").moves(), "4");
}

#[derive(Clone, Debug)]
enum Happening {
    Bytes(Vec<u8>),
    Resize(u16, u16),
    Wait(u64),
    Reply,
}

fn happening() -> impl Strategy<Value = Happening> {
    let keys = prop::sample::select(vec![
        LEFT, RIGHT, DOWN, ESC, BACK_TAB, "\x1b[A", "\x1b[F", "\x1b[H", "\x1b[6~", "\r", "\t",
        "\x7f",
    ]);
    let text = prop_oneof![
        12 => "[1-7]{1,4}",
        14 => "[a-pr-y?+ -]",
        8 => keys.prop_map(String::from),
        1 => "[山🍎é\u{301}\u{200d}\u{fe0f}]{1,9}",
        2 => (0..90u16, 0..30u16).prop_map(|(x, y)| click(x, y)),
        1 => prop_oneof!["[1-7]{0,30}", ".{0,40}", "[RY./]{47}"].prop_map(|text| pasted(&text)),
    ];
    prop_oneof![
        30 => text.prop_map(|text| Happening::Bytes(text.into())),
        1 => any::<[u8; 3]>().prop_map(|bytes| Happening::Bytes(bytes.into())),
        1 => (0..40u16, 0..16u16).prop_map(|(width, height)| Happening::Resize(width, height)),
        3 => (30..130u16, 12..45u16).prop_map(|(width, height)| Happening::Resize(width, height)),
        2 => (0..20_000u64).prop_map(Happening::Wait),
        4 => Just(Happening::Reply),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn nothing_panics_the_game_stays_legal_and_is_always_saved(
        happenings in prop::collection::vec(happening(), 0..150),
        colours in prop::sample::select(vec![Colours::None, Colours::Sixteen, Colours::True]),
        (ascii, has_clock, has_computer) in any::<(bool, bool, bool)>(),
    ) {
        let mut table = Table::with(Setup {
            clock: has_clock.then(|| "0.5+1".parse().ok()),
            opponent: has_computer.then_some(Some((Level::Easy, Disc::Yellow))),
            animation: true,
            ..Setup::default()
        });
        table.look = Look { colours, ascii };
        let (mut solver, mut painter) = (Solver::default(), Painter::default());
        for happening in happenings {
            match happening {
                Happening::Bytes(bytes) => _ = table.keys(bytes),
                Happening::Resize(width, height) => _ = table.resize(width, height),
                Happening::Wait(time) => _ = table.wait(time),
                Happening::Reply => table.replies(&mut solver).into_iter().for_each(|reply| table.act(reply)),
            }
            let buffer = table.buffer();
            prop_assert!(buffer.content.iter().all(|cell| !cell.symbol().contains(char::is_control)));
            painter.paint(&mut Vec::new(), buffer.area, |next| *next = buffer.clone()).unwrap();
            let game = table.app.state.round.game();
            prop_assert_eq!(&parse_moves(&moves_line(game), Disc::Red).unwrap(), game);
            prop_assert!(game.moves().is_empty() || table.saved.as_ref().unwrap().round.game() == game);
        }
    }
}

/// Run by the test below, inside a pty.
#[cfg(unix)]
#[test]
#[ignore = "panics on purpose"]
fn panicking_child() {
    let _screen = crate::terminal::screen::Screen::take(true).unwrap();
    assert!(std::thread::spawn(|| panic!("a helper's panic")).join().is_err());
    assert!(crossterm::terminal::is_raw_mode_enabled().unwrap());
    panic!("the game's panic");
}

#[cfg(unix)]
#[test]
fn only_a_panic_of_the_game_itself_restores_the_terminal() {
    let pty = portable_pty::native_pty_system().openpty(portable_pty::PtySize::default()).unwrap();
    let modes = format!("{:?}", pty.master.get_termios());
    let mut command = portable_pty::CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["panicking_child", "--ignored", "--nocapture"]);
    command.env("RUST_BACKTRACE", "0");
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let mut bytes = Vec::new();
    let _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut bytes);
    assert!(!child.wait().unwrap().success());

    let mut parser = vt100::Parser::default();
    parser.process(&bytes);
    let screen = parser.screen();
    assert!(
        screen.contents().contains("the game's panic")
            && !String::from_utf8_lossy(&bytes).contains("a helper's panic")
    );
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    assert_eq!(format!("{:?}", pty.master.get_termios()), modes);
}

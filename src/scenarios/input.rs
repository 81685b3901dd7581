use connect4::notation::{moves_line, parse_moves};
use connect4::rules::Disc;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::keymap::Key;
use crate::terminal::console::{Console, burst};

fn decoded(bytes: &str) -> Vec<Input> {
    Decoder::default().feed(bytes.as_bytes(), Duration::ZERO)
}

#[test]
fn a_held_drop_key_drops_once_where_repeats_are_reported_and_twice_elsewhere() {
    let held = |code: &str, last: char| {
        format!(
            "\x1b[{code}{last}{}\x1b[{code};1:3{last}",
            format!("\x1b[{code};1:2{last}").repeat(3)
        )
    };
    assert_eq!(
        Table::new().keys(held("1", 'D')).keys(held("13", 'u')).keys(held("55", 'u')).moves(),
        "17"
    );
    for (key, delay, gap) in [("\r", 500, 33), (" ", 250, 90), (DOWN, 30, 30)] {
        let mut table = Table::new();
        table.keys(key).wait(delay);
        for _ in 0..30 {
            table.keys(key).wait(gap);
        }
        assert_eq!(table.moves(), "44");
        assert_eq!(table.wait(300).keys(key).moves(), "444");
    }
    // A burst, quick digits, and two people taking quick turns all count.
    assert_eq!(Table::new().keys("\r\r\r\r\r").moves(), "44444");
    for (key, gap) in [("4", 30), ("\r", 150)] {
        let mut table = Table::new();
        for _ in 0..5 {
            table.keys(key).wait(gap);
        }
        assert_eq!(table.moves(), "44444");
    }
}

#[test]
fn each_terminal_s_keys_are_understood_and_swallow_nothing() {
    for (bytes, key) in [
        ("\x1b[[A", Key::Function(1)),
        ("\x1b[11~", Key::Function(1)),
        ("\x1bOP", Key::Function(1)),
        ("\x1b[3$", Key::Delete),
        ("\x1b[7$", Key::Home),
        ("\x1b[9;2u", Key::BackTab),
        ("\x1b[47:63;2;63u", Key::Char('?')),
        ("\x1b[47:63;2u", Key::Char('?')),
        ("\x1b[57403;129u", Key::Char('4')),
        ("\x1b[1089::99;5u", Key::Control('c')),
        ("\x1b[67;5:1u", Key::Control('c')),
        ("\x1b[200~12\x1b[67;69:1u", Key::Control('c')),
        ("\x1b[200~12\x03", Key::Control('c')),
        ("\x1b[200~12\x1b[99;5u", Key::Control('c')),
    ] {
        assert_eq!(
            decoded(&format!("{bytes}5")),
            [Input::Press(key), Input::Press(Key::Char('5'))],
            "{bytes:?}"
        );
    }
    assert_eq!(decoded("\x1b[1;3C"), []);
    assert_eq!(decoded("\x1b[32;19;10M"), decoded("\x1b[<0;19;10M"));
    assert_eq!(decoded("\x1b[32;19;10M").len(), 1);
    Table::new().keys("\x1b\t").shows("The lessons");
}

#[test]
fn a_paste_that_the_windows_console_delivers_as_keys_is_a_paste() {
    let key =
        |c, kind| Event::Key(KeyEvent::new_with_kind(KeyCode::Char(c), KeyModifiers::NONE, kind));
    let typed = |text: &str| {
        text.chars()
            .flat_map(|c| [key(c, KeyEventKind::Press), key(c, KeyEventKind::Release)])
            .collect::<Vec<_>>()
    };
    let (mut table, mut console) = (Table::new(), Console::default());
    table.keys(console.bytes(&typed("q 44 please"))).shows("Paste refused");
    assert_eq!(
        table.keys(console.bytes(&typed("ddec"))).keys(console.bytes(&typed("7"))).moves(),
        "44537"
    );
    for _ in 0..3 {
        table.keys(console.bytes(&[key('1', KeyEventKind::Press)]));
    }
    assert_eq!(table.moves(), "445371");
}

fn console_key(code: KeyCode, kind: KeyEventKind) -> Event {
    Event::Key(KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind))
}

#[test]
fn on_windows_a_key_that_is_held_as_pairs_of_press_and_release_does_not_fill_a_column() {
    let mut table = Table::new();
    let mut console = Console::default();
    let pair =
        [KeyEventKind::Press, KeyEventKind::Release].map(|it| console_key(KeyCode::Enter, it));
    for _ in 0..30 {
        table.keys(console.bytes(&pair)).wait(33);
    }
    assert_eq!(table.moves(), "44");
}

#[test]
fn on_windows_an_alt_code_types_its_character_and_a_late_release_types_nothing() {
    let mut console = Console::default();
    let mut send =
        |character, kind| decoded(&console.bytes(&[console_key(KeyCode::Char(character), kind)]));
    assert_eq!(send('ë', KeyEventKind::Release), [Input::Press(Key::Char('ë'))]);
    send('A', KeyEventKind::Press);
    send('b', KeyEventKind::Press);
    assert_eq!([send('a', KeyEventKind::Release), send('b', KeyEventKind::Release)], [[], []]);
}

#[test]
fn on_windows_a_moving_mouse_does_not_join_two_digits_into_a_paste() {
    let digit = |digit| console_key(KeyCode::Char(digit), KeyEventKind::Press);
    let kind = crossterm::event::MouseEventKind::Moved;
    let moved =
        crossterm::event::MouseEvent { kind, column: 1, row: 1, modifiers: KeyModifiers::NONE };
    let mut later = vec![Event::Mouse(moved); 100];
    later.push(digit('5'));
    let mut later = later.into_iter().zip((1..).map(Duration::from_millis)).peekable();
    let events = burst((digit('4'), Duration::ZERO), |end| later.next_if(|&(_, time)| time <= end));
    assert!(events.len() > 1 && !events.contains(&digit('5')));
}

#[test]
fn a_lone_opener_after_a_lone_escape_is_a_key_and_so_is_what_follows() {
    for opener in "[]OPX".chars() {
        for (pause, next) in [(3000, "4"), (3000, "4453"), (0, "4")] {
            let mut decoder = Decoder::default();
            let mut inputs = Vec::new();
            for (time, bytes) in [(0, ESC), (100 + pause, &opener.to_string()), (700 + pause, next)]
            {
                inputs.extend(decoder.feed(bytes.as_bytes(), Duration::from_millis(time)));
            }
            let typed = format!("{opener}{next}");
            let keys = [Key::Esc].into_iter().chain(typed.chars().map(Key::Char));
            assert_eq!(inputs, keys.map(Input::Press).collect::<Vec<_>>());
        }
    }
}

#[test]
fn the_late_tail_of_a_sequence_whose_opener_came_alone_still_drops_no_disc() {
    for [opener, tail] in
        [["[", "1;5D"], ["[", "15~"], ["[", "<35;14;5M"], ["]", "11;rgb:24/27/3a\x07"]]
    {
        let mut table = Table::new();
        table.keys(ESC).wait(2000).keys(opener).wait(2000).keys(tail);
        assert_eq!(table.keys("7").moves(), "7");
    }
}

#[test]
fn a_long_sequence_is_whole_or_thrown_away() {
    let text = "5".repeat(40);
    let codes = vec!["53"; text.len()].join(":");
    assert_eq!(decoded(&format!("\x1b[53;;{codes}u")), [Input::Text(text)]);
    assert_eq!(decoded(&format!("\x1b[{}52u7", "0".repeat(5000))), [Input::Press(Key::Char('7'))]);
}

#[test]
fn on_a_cyrillic_layout_a_key_has_its_latin_command_and_types_its_own_letter() {
    let [u, s] = ["\x1b[1075::117;;1075u", "\x1b[1099::115;;1099u"];
    assert_eq!(Table::new().keys("44").keys(u).moves(), "4");
    assert_eq!(Table::choosing("own-keys=on").keys(s).moves(), "4");
    Table::new().keys("e").keys(u).keys(s).keys("\r\r").shows("гы to move");
    let settings = crate::store::Settings::parse("[keys]\ndrop = 'г'".as_bytes());
    assert_eq!(Table::with(Setup { settings, ..Setup::default() }).keys(u).moves(), "4");
}

fn control_sequence() -> impl Strategy<Value = String> {
    prop_oneof![
        "\x1b\\[[?>=]?[0-9]{1,3}(;[0-9]{1,3}){0,3}[cnmtRhl]",
        "\x1b\\[\\?[0-9]{1,4};[0-4]\\$y",
        "\x1b\\[1;[3-9][A-D]",
        "\x1b\\[<35;[1-9][0-9];[1-9]M",
        "\x1b\\[M[#C][\0-\x02 -~]{2}",
        "\x1b\\[[1-8]\\$",
        "\x1b\\][0-9]{1,2};[ -~]{0,24}(\x07|\x1b\\\\)",
        "\x1b(P[0-9>!+]|[_^]|X[0-9])[ -~]{0,24}\x1b\\\\",
        "\x1b\\[200~x[ -~]{0,20}x\x1b\\[201~",
        "\x1b[()][0-2B]",
        Just("\x1b]11;rgb:2424/2727/3a3a\x1b\\".to_owned()),
    ]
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
    assert_eq!(table.click_on("undo").moves(), "17");
    table
        .click_on("Yellow")
        .shows("Set-up")
        .click_on("Match")
        .click_on(" > ")
        .shows("best of 1")
        .click_on("done");
    assert_eq!(table.keys("n").click_on("[ No ]").moves(), "17");
    assert_eq!(table.keys("n").click_on("[ Yes ]").moves(), "");
    table.keys(click(12, 1)).click_on("Valentine").click_on("diagonal").shows("delete");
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

/// `PROPTEST_CASES` turns these tests into a long fuzzing run.
fn cases(usual: u32) -> u32 {
    std::env::var("PROPTEST_CASES").map_or(usual, |cases| cases.parse().unwrap())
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
        14 => "[a-pr-y?+ \\[\\]-]",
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
    #![proptest_config(ProptestConfig { cases: cases(48), rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn however_a_sequence_is_split_it_drops_no_disc(
        sequences in prop::collection::vec((control_sequence(), any::<u64>(), 0..10_000u64), 20),
    ) {
        for (sequence, splits, pause) in sequences {
            let mut table = Table::new();
            let mut start = 0;
            // An opener that has long stood alone behind a lone Esc is a key, as tested above.
            let splits = if splits & 0b10 != 0 { splits & !0b100 } else { splits };
            for end in (1..=sequence.len()).filter(|&end| end == sequence.len() || splits >> (end % 64) & 1 == 1) {
                table.keys(&sequence[start..end]).wait(pause);
                start = end;
            }
            prop_assert_eq!(table.keys("7").moves(), "7", "{:?}", sequence);
        }
    }

    #[test]
    fn a_sequence_that_trickles_in_byte_by_byte_drops_no_disc(sequence in control_sequence(), gap in 1..200u64) {
        let mut decoder = Decoder::default();
        for (byte, index) in sequence.bytes().zip(0..) {
            for input in decoder.feed(&[byte], Duration::from_millis(gap * index)) {
                prop_assert!(!matches!(input, Input::Press(Key::Char(_) | Key::Enter)), "{:?}", sequence);
            }
        }
    }

    #[test]
    fn no_bytes_stop_the_decoder_from_hearing_ctrl_c(bytes in "[\x1b\\[\\]O<;:M~uP$0-9\0-\x7fé]{0,300}") {
        prop_assert_eq!(decoded(&(bytes + "\x03")).pop(), Some(Input::Press(Key::Control('c'))));
    }

    #[test]
    fn nothing_panics_the_game_stays_legal_and_is_always_saved(
        happenings in prop::collection::vec(happening(), 0..150),
        colours in prop::sample::select(vec![Colours::None, Colours::Sixteen, Colours::True]),
        glyphs in prop::sample::select(vec![Glyphs::All, Glyphs::Console, Glyphs::Ascii]),
        options in prop::sample::subsequence(vec![
            "clock=0.5+1", "vs=easy", "best-of=1", "warn=both", "hints=1", "own-keys=on", "start=even",
            "red=山田❤️", "board=small", "columns=4", "rows=4", "connect=3", "pop-out=on",
        ], 0..6),
    ) {
        let mut table = Table::with(Setup { animates: true, ..choosing(&options.join(" ")) });
        table.look = Look { colours, glyphs };
        let mut terminal = painter();
        for happening in happenings {
            match happening {
                Happening::Bytes(bytes) => _ = table.keys(bytes),
                Happening::Resize(width, height) => _ = table.resize(width, height),
                Happening::Wait(time) => _ = table.wait(time),
                Happening::Reply => {
                    let replies = table.replies();
                    table.deliver(replies);
                }
            }
            let buffer = table.buffer();
            prop_assert!(buffer.content.iter().all(|cell| !cell.symbol().contains(char::is_control)));
            table.paint(&mut terminal);
            let game = table.state().game();
            prop_assert_eq!(&parse_moves(&moves_line(game), Disc::Red).unwrap(), game);
            prop_assert!(game.moves().is_empty() || table.saved().current().game() == game);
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

#[test]
fn an_input_methods_digits_drop_discs_and_it_finds_the_cursor_in_a_field() {
    let mut table = Table::new();
    assert_eq!(table.keys("４５").moves(), "45");
    assert_eq!("２７１ ８２８".parse::<crate::remote::Code>().unwrap().digits(), "271828");
    let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
    table.keys("eAnn");
    terminal.draw(|frame| _ = ui::draw(frame, &table.app, table.look)).unwrap();
    let cursor = terminal.get_cursor_position().unwrap();
    let before =
        (cursor.x - 3..cursor.x).map(|x| terminal.backend().buffer()[(x, cursor.y)].symbol());
    assert_eq!(before.collect::<String>(), "Ann");
}

//! Every screen in many sizes and states: no text is lost with no mark, and nothing is drawn over.

use std::collections::BTreeMap;

use super::*;
use crate::ui::Audit;

const SIZES: [(u16, u16); 14] = [
    (30, 12),
    (30, 40),
    (37, 15),
    (44, 20),
    (50, 16),
    (60, 18),
    (64, 24),
    (72, 13),
    (79, 23),
    (80, 24),
    (90, 30),
    (100, 16),
    (120, 40),
    (200, 60),
];
const LOOKS: [Look; 2] = [
    Look { colours: Colours::True, glyphs: Glyphs::All },
    Look { colours: Colours::None, glyphs: Glyphs::Ascii },
];
const LONG_NAMES: &str = "red=Bartholomew-Featherstone yellow=山田山田山田山田山田山田";

/// Each kind of fault, with the first screen that has it.
#[derive(Default)]
pub struct Faults(BTreeMap<String, String>);

impl Faults {
    pub fn assert_none(&self) {
        let report: Vec<_> =
            self.0.iter().map(|(fault, screen)| format!("{fault}\n{screen}")).collect();
        assert!(report.is_empty(), "{}", report.join("\n"));
    }

    pub fn look_at(&mut self, table: &mut Table) {
        for (width, height) in SIZES {
            for look in LOOKS {
                table.resize(width, height).look = look;
                let audit = Audit::watching();
                let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
                terminal
                    .draw(|frame| _ = ui::draw_audited(frame, &table.app, look, &audit))
                    .unwrap();
                for fault in audit.into_faults() {
                    self.0.entry(fault).or_insert_with(|| table.screen());
                }
            }
        }
        table.resize(80, 24);
    }
}

/// It looks after each of these keys.
fn sweep(options: &str, script: &[&str]) {
    sweep_from(&mut Table::choosing(options), script);
}

fn sweep_from(table: &mut Table, script: &[&str]) {
    let mut faults = Faults::default();
    faults.look_at(table);
    for keys in script {
        faults.look_at(table.keys(keys).wait(1000).think());
    }
    faults.assert_none();
}

#[test]
fn a_match_between_long_names() {
    let options = format!("{LONG_NAMES} best-of=3 clock=10/1 hints=9/3 warn=yellow");
    let script = [
        "443", "3", "5", "i", "i", "i", "x", "p", "p", "f", "y", "n", "121212", "1", "n", "4", "f",
        "y", ESC, "m", ESC, "g", RIGHT, "e", ESC, "?", ESC, "\r", DOWN, "1", DOWN, DOWN, "w",
    ];
    sweep(&options, &script);
}

#[test]
fn own_keys_and_low_time() {
    sweep(
        "own-keys=on clock=0.1 board=pop-out hints=0 best-of=11",
        &["s", "\r", "w", "", "", "", "", "", "", "", ""],
    );
}

#[test]
fn other_boards() {
    sweep("board=pop-out", &["4455", "p4", "ii", "x", "?"]);
    sweep("columns=10 rows=8", &["0", "x", "10101", "0", "w", DOWN, DOWN, "g"]);
    sweep("board=small vs=easy outcomes=on", &["3", "3"]);
}

#[test]
fn every_row_of_the_set_up() {
    let mut script = vec!["o"];
    for _ in 0..22 {
        script.extend([DOWN, LEFT]);
    }
    sweep(LONG_NAMES, &script);
}

#[test]
fn the_review() {
    let script = [
        "4435523344562262",
        "w",
        DOWN,
        "s",
        DOWN,
        DOWN,
        "w",
        "w",
        "w",
        "s",
        "\r",
        "1",
        ESC,
        "i",
        "x",
        "3",
        "?",
    ];
    sweep(LONG_NAMES, &script);
}

#[test]
fn the_puzzles() {
    let script = [BACK_TAB, ESC, "i", "i", "s", "n", "1", "g", ESC, "+++", "s", "v", "1", "?"];
    sweep(LONG_NAMES, &script);
}

#[test]
fn every_pattern_and_its_dialogs() {
    let mut script = vec!["\t"];
    script.extend([DOWN; 25]);
    script.extend(["a", "\r", ESC, "k", ESC, "f", ".x\r", ESC, "e", ESC, "]]]]", "m", "?"]);
    sweep("", &script);
}

#[test]
fn the_course_and_the_end_of_a_set() {
    let mut script = vec![BACK_TAB];
    let choices: Vec<_> = (0..11).map(|lesson| DOWN.repeat(lesson) + "\r").collect();
    let past_the_steps = RIGHT.repeat(8);
    for choice in &choices {
        script.extend([choice, RIGHT, &past_the_steps, "ii", "1", ESC]);
    }
    script.extend([ESC, "s", "n", "s", "n", "s", "n", "s", "n", "s", "n", "g"]);
    sweep(LONG_NAMES, &script);
}

#[test]
fn a_party() {
    let long = "Bartholomew-Featherstone 山田山田山田山田山田山田 Cy";
    let script = ["1212121", ESC, "n", "12121232", "n", "fy", ESC, "g", "p", ESC, "n", "g", "a"];
    sweep_from(&mut Table::with(party::party_of(long, "clock=10")), &script);
    let twelve = format!("{long} D E F G H I J K L");
    let leave = format!("e{UP}{LEFT}");
    let end = format!("e{DOWN}\r");
    let script = [
        "fy", "e", "M\r", ESC, &leave, ESC, "n", "fy", "g", ESC, &end, "y", "\r", "v", LEFT, "\r",
        UP,
    ];
    sweep_from(&mut Table::with(party::party_of(&twelve, "board=large")), &script);
}

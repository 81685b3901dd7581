//! Two copies and a remote pair play at random on one folder. Any write may fail, and any copy may be
//! killed. A plain ledger notes what each screen showed, and the database must agree with it.

use std::collections::{BTreeMap, BTreeSet};

use connect4::rules::Disc;
use fastrand::Rng;

use super::copies::Home;
use super::friends::Friends;
use super::*;
use crate::app::Request;
use crate::model::SessionId;
use crate::model::remote::Side;

/// The first four play at the keyboard. Then come the host and the guest.
const PEOPLE: usize = 6;
const LOCAL_PEOPLE: usize = 4;
const SIDES: [Side; 2] = [Side::Host, Side::Guest];

type Who = usize;

/// A game that somebody has won.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Win {
    game: u64,
    moves: String,
    winner: Who,
    loser: Who,
}

/// A pair's match, as they would find it.
#[derive(Clone, Debug, PartialEq)]
struct Board {
    moves: String,
    wins: BTreeMap<Who, u32>,
}

#[derive(Clone, Default)]
struct Ledger {
    /// By game.
    wins: BTreeMap<u64, Win>,
    /// By session.
    boards: BTreeMap<u64, Board>,
}

/// Each name is used once, and starts with its person's number.
fn who(player: &Player) -> Who {
    player.label()[..1].parse().unwrap()
}

fn win_in<G>(record: &Record<G>, moves: &str) -> Option<Win> {
    let (players, ending) = record.result()?;
    let winner = ending.winner()?;
    Some(Win {
        game: record.id.0,
        moves: moves.into(),
        winner: who(&players[winner]),
        loser: who(&players[winner.other()]),
    })
}

fn board_of(state: &Match) -> Board {
    let moves = if state.round().is_over() { String::new() } else { format_moves(state.game()) };
    let wins = Disc::ALL.map(|colour| (who(&state.players()[colour]), state.tally().wins[colour]));
    Board { moves, wins: wins.into() }
}

impl Ledger {
    fn note_game(&mut self, table: &Table) {
        let record = table.app.shared().play.record();
        match win_in(&record, &table.moves()) {
            Some(win) => self.wins.insert(record.id.0, win),
            None => self.wins.remove(&record.id.0),
        };
    }

    fn note_board(&mut self, table: &Table) {
        self.note_game(table);
        self.boards.insert(table.state().session_id().0, board_of(table.state()));
    }

    #[track_caller]
    fn check_arrival(&self, table: &Table) {
        if let Some(left) = self.boards.get(&table.state().session_id().0) {
            assert_eq!(board_of(table.state()), *left);
        }
    }
}

struct Evening {
    home: Home,
    random: Rng,
    names: [String; PEOPLE],
    copies: [Table; 2],
    friends: Friends,
    local: Ledger,
    remote: Ledger,
    /// What the guest had when its host went back in time.
    guests_own: BTreeSet<Win>,
    counts: BTreeMap<&'static str, usize>,
}

impl Evening {
    fn new(seed: u64) -> Self {
        let home = Home::new();
        let names = std::array::from_fn(|person| format!("{person}"));
        let copies =
            [home.start("red=0 yellow=1 columns=4 rows=4 connect=3"), home.start("red=2 yellow=3")];
        let friends = Friends::on([home.store(), home.store()], ["4", "5"]);
        let random = Rng::with_seed(seed);
        let (local, remote, guests_own, counts) = Default::default();
        Self { home, random, names, copies, friends, local, remote, guests_own, counts }
    }

    fn count(&mut self, what: &'static str) {
        *self.counts.entry(what).or_default() += 1;
    }

    fn step(&mut self) {
        let copy = self.random.usize(..2);
        match self.random.u32(..100) {
            0..45 => self.play_locally(copy),
            45..80 => self.play_remotely(),
            80..82 => self.rename(copy),
            82..92 => self.fail_locally(copy),
            _ => self.fail_remotely(),
        }
    }

    fn pair(&mut self) -> String {
        let red = self.random.usize(..LOCAL_PEOPLE);
        let yellow = (red + self.random.usize(1..LOCAL_PEOPLE)) % LOCAL_PEOPLE;
        format!("red={} yellow={}", self.names[red], self.names[yellow])
    }

    fn play_locally(&mut self, copy: usize) {
        let pair = self.pair();
        let table = &mut self.copies[copy];
        match self.random.u32(..20) {
            0 => {
                // The set-up opens on today's names.
                table.keys("o").keys(ESC);
                let session = table.app.shared().play.session();
                let proposal =
                    session.amend(&session.proposal(), &choosing(&pair).choices).unwrap();
                table.act(Action::Request(Request::ChangeTerms(Box::new(proposal))));
                if table.app.has_dialog() {
                    table.keys("n");
                }
                self.local.check_arrival(table);
            }
            1..3 => _ = table.keys("u"),
            _ if table.state().round().is_over() => _ = table.keys("n"),
            3 => _ = table.keys("fy"),
            _ => _ = table.keys(self.random.u8(1..=4).to_string()),
        }
        self.local.note_board(table);
    }

    fn play_remotely(&mut self) {
        let side = SIDES[self.random.usize(..2)];
        match self.random.u32(..20) {
            0..2 => {
                self.friends.press(side, "u");
                self.friends.press(side.other(), "y");
            }
            _ if self.friends.tables.host.state().round().is_over() => {
                self.friends.press(side, "n");
                self.friends.press(side.other(), "n");
            }
            2..4 => _ = self.friends.press(side, "fy"),
            _ => self.friends.play(&self.random.u8(1..=2).to_string()),
        }
        self.remote.note_game(&self.friends.tables.host);
    }

    fn rename(&mut self, copy: usize) {
        let person = self.random.usize(..PEOPLE);
        let new_name = format!("{person}-{}", self.random.u32(..));
        self.copies[copy].keys("o").keys(ESC).rename(&self.names[person], &new_name);
        self.names[person] = new_name;
        self.count("renamings");
    }

    fn fail_locally(&mut self, copy: usize) {
        let before = self.local.clone();
        let blocked = self.home.block_writes();
        for _ in 0..self.random.u32(..4) {
            self.play_locally(copy);
        }
        drop(blocked);
        if self.random.bool() {
            self.copies[copy].keys("t");
            assert!(self.copies[copy].disk.store.has_written_all());
            return self.count("writes made good");
        }
        self.copies[copy] = Table::new();
        self.local = before;
        self.copies[copy] = self.home.start("");
        self.local.check_arrival(&self.copies[copy]);
        self.count("kills");
    }

    fn fail_remotely(&mut self) {
        let before = self.remote.clone();
        let blocked = self.home.block_writes();
        for _ in 0..self.random.u32(..4) {
            self.play_remotely();
        }
        drop(blocked);
        let killed = SIDES[self.random.usize(..2)];
        self.friends.press(killed.other(), "t");
        self.friends.restart(killed, "", || self.home.store());
        if self.friends.tables.guest.app.shared().play.wait().is_some() {
            self.friends.guest("").says(0, "The two machines disagree");
            self.friends.guest("y");
            if killed == Side::Guest {
                return self.count("guests that went back");
            }
            self.guests_own.extend(std::mem::replace(&mut self.remote, before).wins.into_values());
            // The game at the board can still be taken back, on both machines.
            let at_the_board = self.friends.tables.host.state().round().id.0;
            self.guests_own.retain(|win| self.remote.wins.get(&at_the_board) != Some(win));
            self.count("hosts that went back");
        }
        self.friends.moves();
    }

    fn check(mut self) -> BTreeMap<&'static str, usize> {
        self.copies = [Table::new(), Table::new()];
        let mut store = self.home.store();
        let history = store.history().unwrap();
        let mut stored: Vec<_> =
            history.records.iter().filter_map(|it| win_in(it, &it.game.moves)).collect();
        stored.sort();
        let mut expected = self.guests_own;
        expected.extend(self.local.wins.into_values().chain(self.remote.wins.into_values()));
        assert_eq!(stored, Vec::from_iter(expected));
        for player in Standings::of(&history).players {
            assert_eq!(player.label(), self.names[who(&player)]);
        }
        for (session_id, board) in self.local.boards {
            if !board.moves.is_empty() || board.wins.values().any(|&wins| wins > 0) {
                let session = store.resume(Some(SessionId(session_id))).unwrap().found.unwrap();
                assert_eq!(board_of(session.current()), board);
            }
        }
        self.counts.insert("wins", stored.len());
        self.counts
    }
}

#[test]
fn no_result_is_lost_doubled_or_given_to_somebody_else() {
    let mut counts = BTreeMap::<_, usize>::new();
    for seed in 0..6 {
        println!("seed {seed}");
        let mut evening = Evening::new(seed);
        for _ in 0..300 {
            evening.step();
        }
        for (what, count) in evening.check() {
            *counts.entry(what).or_default() += count;
        }
    }
    println!("{counts:?}");
    assert!(counts.len() == 6 && counts.values().all(|&count| count >= 20), "{counts:?}");
}

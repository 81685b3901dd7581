//! Two tables, with a pretend network between them.

use connect4::rules::Disc;

use super::*;
use crate::model::remote::{BySide, Side};
use crate::model::{Choice, Terms};
use crate::remote::tests::net::{CODE, Net};
use crate::remote::{Invitation, LinkSetup};

pub const TO_HOST: &str = "v\x1b[D\x1b[D\x1b[D\r";
pub const TO_JOIN: &str = "v\x1b[D\x1b[D\r";

pub struct Friends {
    pub tables: BySide<Table>,
    pub net: Net,
}

pub fn start(store: Store, side: Side, name: &str) -> Table {
    let name = name.parse().ok();
    let setup = match side {
        Side::Host => {
            let terms = Terms::default().with(&[Choice::Person(Disc::Red, name)]).unwrap();
            let plan = Invitation { terms, host_plays: Disc::Red, first: Disc::Red };
            LinkSetup::Host { plan, listen: None, is_new: false }
        }
        Side::Guest => {
            LinkSetup::Join { name, address: "192.168.1.20".parse().ok(), is_new: false }
        }
    };
    Table::on(store, Setup { remote: Some(setup), code: CODE.parse().ok(), ..Setup::default() })
}

impl Friends {
    /// Both through the set-up.
    pub fn met(options: &str, guest: &str) -> Self {
        Self::met_at(Table::choosing(options), guest)
    }

    /// The same, for a host who may have played before.
    pub fn met_at(host: Table, guest: &str) -> Self {
        let tables = BySide { host, guest: Table::new() };
        let mut friends = Self { tables, net: Net::new(0) };
        friends.host(TO_HOST).shows("connect4 join 192.168.1.20").shows("271 828");
        friends.guest(TO_JOIN).shows("Your name");
        friends.guest(&format!("{guest}\r192.168.1.20\r")).shows("The code");
        friends.guest(&format!("{CODE}\r"));
        friends
    }

    /// As `connect4 host` and `connect4 join` do. An empty name is none.
    pub fn on(stores: [Store; 2], names: [&str; 2]) -> Self {
        let [host, guest] = stores;
        // Another pair gets another key, and other games.
        let seed = names.concat().bytes().map(u64::from).sum();
        let tables = BySide {
            host: start(host, Side::Host, names[0]),
            guest: start(guest, Side::Guest, names[1]),
        };
        let mut friends = Self { tables, net: Net::new(seed) };
        friends.exchange();
        friends
    }

    /// Kills that side's program first.
    pub fn restart(&mut self, side: Side, name: &str, store: impl FnOnce() -> Store) -> &mut Table {
        self.tables[side] = Table::new();
        self.net.kill(side);
        self.tables[side] = start(store(), side, name);
        self.exchange();
        self.wait(1);
        &mut self.tables[side]
    }

    pub fn ann_and_bob(options: &str) -> Self {
        Self::met(&format!("red=Ann {options}"), "Bob")
    }

    pub fn host(&mut self, keys: &str) -> &mut Table {
        self.press(Side::Host, keys)
    }

    pub fn guest(&mut self, keys: &str) -> &mut Table {
        self.press(Side::Guest, keys)
    }

    pub fn press(&mut self, side: Side, keys: &str) -> &mut Table {
        if !keys.is_empty() {
            self.tables[side].keys(keys);
        }
        self.exchange();
        &mut self.tables[side]
    }

    pub fn play(&mut self, moves: &str) {
        for column in moves.chars() {
            let is_guests = self.tables.host.app.shared().play.is_remote_turn();
            self.press(if is_guests { Side::Guest } else { Side::Host }, &column.to_string());
        }
    }

    pub fn wait(&mut self, seconds: u64) {
        for _ in 0..seconds {
            self.net.now += Duration::from_secs(1);
            self.tables.host.wait(1000);
            self.tables.guest.wait(1000);
            self.exchange();
        }
    }

    pub fn exchange(&mut self) {
        loop {
            for side in [Side::Host, Side::Guest] {
                let table = &mut self.tables[side];
                while let Some(number) = table.unanswered_save.take() {
                    table.act(Action::Link(crate::remote::Input::Saved(number)));
                }
                for effect in std::mem::take(&mut table.others) {
                    if let Effect::Network(order) = effect {
                        self.net.carry_out(side, order);
                    }
                }
            }
            let Some((side, input)) = self.net.arrival() else { return };
            self.tables[side].act(Action::Link(input));
        }
    }

    pub fn moves(&self) -> String {
        assert_eq!(self.tables.host.moves(), self.tables.guest.moves());
        self.tables.host.moves()
    }
}

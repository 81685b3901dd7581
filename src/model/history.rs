use connect4::rules::variant::Game;
use jiff::civil::DateTime;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Ending, Name, Origin};

/// A game as the history has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// A later record with the same id replaces this one, as after an undone result.
    pub id: u64,
    /// Local time.
    pub date: Option<DateTime>,
    pub players: [Name; 2],
    pub game: Game,
    pub origin: Origin,
    pub ending: Option<Ending>,
    pub hints: [u32; 2],
    pub scored: bool,
}

impl Record {
    pub fn names(&self) -> [&str; 2] {
        self.players.each_ref().map(Name::as_str)
    }

    pub fn has(&self, player: &Name) -> bool {
        self.players.iter().any(|name| name.is(player))
    }
}

/// One line of the history.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Game(Record),
    /// It holds for the games before it. A later player may take the old name.
    Rename {
        from: Name,
        to: Name,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    /// The newest first.
    pub records: Vec<Record>,
    /// Lines that could not be read. They stay in the file.
    pub damaged_lines: usize,
}

impl History {
    /// The latest record of each game, with each player under their latest name and spelling.
    pub fn of(events: Vec<Event>, damaged_lines: usize) -> Self {
        let mut seen = FxHashSet::with_capacity_and_hasher(events.len(), Default::default());
        let mut today = FxHashMap::<String, Name>::default();
        let now_called = |today: &mut FxHashMap<String, Name>, name: &Name| {
            let known = today.get(name.identity()).cloned();
            known.unwrap_or_else(|| {
                today.entry(name.identity().into()).or_insert(name.clone()).clone()
            })
        };
        let mut records = Vec::with_capacity(events.len());
        for event in events.into_iter().rev() {
            match event {
                Event::Game(mut record) if seen.insert(record.id) => {
                    record.players = record.players.map(|name| now_called(&mut today, &name));
                    records.push(record);
                }
                Event::Game(_) => {}
                Event::Rename { from, to } => {
                    let to = now_called(&mut today, &to);
                    today.insert(from.identity().into(), to);
                }
            }
        }
        Self { records, damaged_lines }
    }
}

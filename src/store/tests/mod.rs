mod database;
mod exchange;
mod user_files;
mod versions;

use std::fs;

use connect4::notation::{format_moves, parse_moves};
use connect4::rules::{Disc, Move};
use strum::VariantArray;

use super::*;
use crate::model::*;
use crate::words;

fn choose(session: &mut Session, choices: &[Choice]) -> Report {
    let proposal = session.amend(&session.proposal(), choices).unwrap();
    session.apply(Actor::Both, Act::Local(LocalAct::ChangeTerms(Box::new(proposal)))).unwrap()
}

fn person(name: &str) -> Player {
    Player::Person(name.parse().unwrap())
}

/// Red and Yellow, after these moves.
fn playing(moves: &str) -> Vec<Change> {
    let mut session = Session::new();
    let mut events = Vec::new();
    for &step in parse_moves(moves, Disc::Red).unwrap().moves() {
        let mover = Actor::Seat(session.current().game().turn());
        events.extend(session.apply(mover, Act::Move(step)).unwrap().events);
    }
    changes(events, &session)
}

fn changes(events: Vec<Event>, session: &Session) -> Vec<Change> {
    let mut changes: Vec<_> = events.into_iter().map(Change::Event).collect();
    changes.push(Change::Board(Box::new(session.without_waiting())));
    changes
}

impl Store {
    #[track_caller]
    fn save(&mut self, changes: Vec<Change>) -> &mut Self {
        self.queue(changes);
        self.flush();
        assert_eq!(self.take_problems(), []);
        self
    }

    fn resumed(&mut self) -> Session {
        self.start(true).unwrap().1.found.unwrap()
    }

    /// Of each game, the newest first.
    fn moves(&mut self) -> Vec<String> {
        self.history().unwrap().records.iter().map(|record| record.game.moves.to_string()).collect()
    }

    fn warnings(&mut self) -> String {
        self.take_problems().iter().map(words::problem).collect()
    }
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, bytes) in files {
            fs::write(folder.path(name), bytes).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn open(&self) -> Store {
        Store::open(self.0.path(), |_| {}).hurried()
    }

    fn sql(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path("connect4.db")).unwrap()
    }
}

//! The match's rules, with no screen and no keys.

mod acts;
mod ledger;
mod party;
mod players;

use connect4::notation::{format_moves, parse_moves};
use connect4::rules::Disc::{self, Red, Yellow};
use connect4::rules::{Game, Move};

use super::Actor::{Both, Seat};
use super::*;
use crate::store::{Change, Store};

/// Whoever starts wins.
const STARTER_WINS: &str = "1212121";
const SECOND_WINS: &str = "12121232";

/// The matches, and a store that hears of every act.
struct Board {
    session: Session,
    store: Store,
}

impl Board {
    fn with(options: &str) -> Self {
        let mut board = Self { session: Session::new(), store: Store::in_memory() };
        board.choose(options);
        board
    }

    fn restart(&mut self) {
        self.store = self.store.duplicate();
        self.session = self.store.start(true).unwrap().1.found.unwrap();
    }

    fn current(&self) -> &Match {
        self.session.current()
    }

    /// It checks that a refusal changes nothing.
    fn attempt(&mut self, actor: Actor, act: Act) -> Result<Report, Refusal> {
        let before = self.session.clone();
        let result = self.session.apply(actor, act);
        match &result {
            Ok(report) => {
                let mut changes: Vec<_> =
                    report.events.iter().cloned().map(Change::Event).collect();
                changes.push(Change::Board(Box::new(self.session.without_waiting())));
                self.store.queue(changes);
                self.store.flush();
                assert_eq!(self.store.take_problems(), []);
            }
            Err(_) => assert_eq!(self.session, before),
        }
        result
    }

    #[track_caller]
    fn act(&mut self, actor: Actor, act: Act) -> &mut Self {
        self.attempt(actor, act).unwrap();
        self
    }

    /// Options are written as `best-of=3 red=Ann`.
    fn proposal(&self, options: &str) -> Proposal {
        let mut choices = Vec::new();
        for option in options.split_whitespace() {
            let (setting, text) = option.split_once('=').unwrap();
            choices.push(setting.parse::<Setting>().unwrap().parse(text).unwrap());
        }
        self.session.amend(&self.session.proposal(), &choices).unwrap()
    }

    fn choose(&mut self, options: &str) -> Report {
        let players = self.proposal(options).terms().players();
        self.session.set_waiting_for(&players, self.store.claim_match(&players).unwrap().found);
        self.attempt(Both, Act::Local(LocalAct::ChangeTerms(Box::new(self.proposal(options)))))
            .unwrap()
    }

    #[track_caller]
    fn play(&mut self, columns: &str) -> &mut Self {
        for digit in columns.bytes() {
            let mover = Seat(self.current().game().turn());
            self.act(mover, Act::Move(Move::drop(usize::from(digit - b'1'))));
        }
        self
    }

    /// Red wins two games, and the third is about to begin.
    fn lead_by_two(&mut self) -> &mut Self {
        self.play(STARTER_WINS)
            .act(Both, Act::Offer(Offer::NextGame))
            .play(SECOND_WINS)
            .act(Both, Act::Offer(Offer::NextGame))
    }

    fn moves(&self) -> String {
        format_moves(self.current().game())
    }

    fn wins(&self) -> [u32; 2] {
        self.current().tally().wins.into_array()
    }

    /// Without the games that are still being played.
    fn history(&self) -> History {
        let mut history = self.store.duplicate().history().unwrap();
        history.records.retain(|it| it.ending.is_some() || !self.session.is_unfinished(it.id));
        history
    }

    /// Of each finished game, the newest first.
    fn winners(&self) -> Vec<String> {
        let mut winners = Vec::new();
        for record in self.history().records {
            if let Some(winner) = record.ending.and_then(Ending::winner) {
                winners.push(record.names()[winner].to_owned());
            }
        }
        winners
    }
}

fn game(moves: &str) -> Game {
    parse_moves(moves, Red).unwrap()
}

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

//! Random evenings, against a plain ledger that knows players and nothing of colours. Every act
//! goes through the store, and every score that returns is the one that it derives.

use std::collections::BTreeMap;

use connect4::rules::ByColour;
use fastrand::Rng;

use super::*;

/// So small that random games are soon over.
const SIDE: usize = 4;
const CONNECT: isize = 3;
const PEOPLE: usize = 4;
/// The number after those of the people.
const COMPUTER: Who = PEOPLE;

type Who = usize;
/// Who dropped it, and into which column.
type Dropped = (Who, usize);

/// What one pair has going on.
#[derive(Clone, Default)]
struct Page {
    best_of: Option<u8>,
    /// The match's earlier winners, with `None` for a draw.
    results: Vec<Option<Who>>,
    discs: Vec<Dropped>,
    undone: Vec<Dropped>,
    /// The winner, if the other has resigned.
    walkover: Option<Who>,
}

impl Page {
    fn owner(&self, column: isize, height: isize) -> Option<Who> {
        let mut stack = self.discs.iter().filter(|disc| disc.1 as isize == column);
        stack.nth(usize::try_from(height).ok()?).map(|disc| disc.0)
    }

    fn has_line(&self, who: Who) -> bool {
        for column in 0..SIDE as isize {
            for height in 0..SIDE as isize {
                for (right, up) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
                    let owner = |step| self.owner(column + step * right, height + step * up);
                    if (0..CONNECT).all(|step| owner(step) == Some(who)) {
                        return true;
                    }
                }
            }
        }
        false
    }

    fn result(&self) -> Option<Option<Who>> {
        match self.discs.last() {
            _ if self.walkover.is_some() => Some(self.walkover),
            Some(&(who, _)) if self.has_line(who) => Some(Some(who)),
            _ if self.discs.len() == SIDE * SIDE => Some(None),
            _ => None,
        }
    }

    fn count(&self, result: Option<Who>) -> u32 {
        self.results.iter().chain(&self.result()).filter(|&&it| it == result).count() as u32
    }

    fn is_decided_in(&self, best_of: Option<u8>) -> bool {
        let Some(games) = best_of else { return false };
        (0..=COMPUTER).any(|who| 2 * self.count(Some(who)) > games.into())
    }

    fn is_blank(&self) -> bool {
        let has_discs = !self.discs.is_empty() || !self.undone.is_empty();
        !has_discs && self.results.is_empty() && self.walkover.is_none()
    }
}

struct Evening {
    board: Board,
    random: Rng,
    names: Vec<Name>,
    seated: ByColour<Who>,
    page: Page,
    other_pages: BTreeMap<[Who; 2], Page>,
    /// By winner and loser, of all games before those that are on a board.
    all_wins: BTreeMap<[Who; 2], u32>,
}

fn in_order(players: ByColour<Who>) -> [Who; 2] {
    [players.red.min(players.yellow), players.red.max(players.yellow)]
}

impl Evening {
    fn new(seed: u64) -> Self {
        Self {
            board: Board::with(&format!("red=P0 yellow=P1 columns={SIDE} rows={SIDE} connect=3")),
            random: Rng::with_seed(seed),
            names: (0..PEOPLE).map(|who| name(&format!("P{who}"))).collect(),
            seated: [0, 1].into(),
            page: Page::default(),
            other_pages: BTreeMap::new(),
            all_wins: BTreeMap::new(),
        }
    }

    fn player(&self, who: Who) -> Player {
        match self.names.get(who) {
            Some(name) => Player::Person(name.clone()),
            None => Player::Computer(Level::Easy),
        }
    }

    fn opponent(&self, who: Who) -> Who {
        if who == self.seated.red { self.seated.yellow } else { self.seated.red }
    }

    /// Who begins a game is not the ledger's business.
    fn mover(&self) -> Who {
        match (self.page.discs.last(), self.page.undone.last()) {
            (Some(&(who, _)), _) => self.opponent(who),
            (None, Some(&(who, _))) => who,
            (None, None) => self.seated[self.board.current().game().turn()],
        }
    }

    #[track_caller]
    fn expect(&mut self, actor: Actor, act: Act, is_allowed: bool) {
        assert_eq!(self.board.attempt(actor, act.clone()).is_ok(), is_allowed, "{act:?}");
    }

    fn step(&mut self) {
        let colour = self.random.choice(Disc::ALL).unwrap();
        match self.random.u32(..100) {
            0..64 => self.drop_disc(colour),
            64..66 => self.resign(colour),
            66..71 => self.take_back(),
            71..75 => self.redo(),
            75..86 if self.page.result().is_none() && self.random.u32(..10) > 0 => {}
            75..86 => {
                self.board.act(Both, Act::Offer(Offer::NextGame));
                self.clear_board();
            }
            86..94 => self.change_players(),
            94..96 => self.change_length(),
            96 => {
                self.board.act(Both, Act::Offer(Offer::NewMatch));
                self.clear_board();
                self.page.results.clear();
            }
            97 => self.rename(),
            _ => self.board.restart(),
        }
    }

    fn drop_disc(&mut self, colour: Disc) {
        let who = self.seated[colour];
        let column = self.random.usize(..SIDE);
        let has_room = self.page.owner(column as isize, SIDE as isize - 1).is_none();
        let is_allowed = self.page.result().is_none() && who == self.mover() && has_room;
        self.expect(Seat(colour), Act::Move(Move::drop(column)), is_allowed);
        if is_allowed {
            self.page.discs.push((who, column));
            self.page.undone.clear();
        }
    }

    fn resign(&mut self, colour: Disc) {
        let is_allowed = self.page.result().is_none();
        self.expect(Seat(colour), Act::Resign, is_allowed);
        if is_allowed {
            self.page.walkover = Some(self.seated[colour.other()]);
        }
    }

    fn take_back(&mut self) {
        if self.page.walkover.take().is_some() {
            return self.expect(Both, Act::Offer(Offer::TakeBack), true);
        }
        let latest_by_a_person = self.page.discs.iter().rposition(|disc| disc.0 != COMPUTER);
        self.expect(Both, Act::Offer(Offer::TakeBack), latest_by_a_person.is_some());
        if let Some(place) = latest_by_a_person {
            self.page.undone.extend(self.page.discs.drain(place..).rev());
        }
    }

    fn redo(&mut self) {
        let is_allowed = self.page.result().is_none() && !self.page.undone.is_empty();
        self.expect(Both, Act::Offer(Offer::Redo), is_allowed);
        if is_allowed {
            self.page.discs.extend(self.page.undone.pop());
            self.page.discs.extend(self.page.undone.pop_if(|disc| disc.0 == COMPUTER));
        }
    }

    fn clear_board(&mut self) {
        let mut results = self.page.results.clone();
        results.extend(self.page.result());
        if self.page.is_decided_in(self.page.best_of) {
            results.clear();
        }
        if let Some(Some(winner)) = self.page.result() {
            *self.all_wins.entry([winner, self.opponent(winner)]).or_default() += 1;
        }
        self.page = Page { best_of: self.page.best_of, results, ..Page::default() };
    }

    fn change_players(&mut self) {
        let mut everyone: Vec<Who> = (0..=COMPUTER).collect();
        self.random.shuffle(&mut everyone);
        let seated = ByColour { red: everyone[0], yellow: everyone[1] };
        let mut options = String::from("vs=off");
        for colour in Disc::ALL {
            match self.names.get(seated[colour]) {
                Some(name) => options += &format!(" {}={name}", Setting::name_of(colour)),
                None => options += &format!(" vs=easy computer={colour}"),
            }
        }
        let report = self.board.choose(&options);
        assert!(report.lost_score.is_none() && !report.abandons_game);

        if in_order(seated) != in_order(self.seated) {
            let is_kept = !self.page.is_blank();
            if self.page.result().is_some() {
                self.clear_board();
            }
            // A new pair takes up the terms that it finds.
            let new = Page { best_of: self.page.best_of, ..Page::default() };
            let theirs = self.other_pages.remove(&in_order(seated)).unwrap_or(new);
            let left = std::mem::replace(&mut self.page, theirs);
            if is_kept {
                self.other_pages.insert(in_order(self.seated), left);
            }
        }
        self.seated = seated;
    }

    fn change_length(&mut self) {
        let best_of = self.random.choice([None, Some(1), Some(3), Some(5)]).unwrap();
        let report = self.board.choose(&format!("best-of={}", Choice::BestOf(best_of)));
        let is_new = best_of.is_some() && best_of != self.page.best_of;
        let mut loses_score = false;
        if is_new && (self.page.best_of.is_none() || self.page.is_decided_in(best_of)) {
            if self.page.result().is_some() {
                self.clear_board();
            }
            loses_score = !self.page.results.is_empty();
            self.page.results.clear();
        }
        assert_eq!(report.lost_score.is_some(), loses_score);
        self.page.best_of = best_of;
    }

    fn rename(&mut self) {
        let who = self.random.usize(..PEOPLE);
        let to = name(&format!("Q{}", self.random.u32(..)));
        let from = std::mem::replace(&mut self.names[who], to.clone());
        self.board.act(Both, Act::Local(LocalAct::Rename { from: from.clone(), to: to.clone() }));
        self.board.store.queue(vec![Change::Event(Event::Rename { from, to })]);
        self.board.store.flush();
    }

    fn check_board(&self) {
        let current = self.board.current();
        assert_eq!(current.players(), self.seated.map(|who| self.player(who)));
        assert_eq!(current.terms().best_of, self.page.best_of);
        assert_eq!(current.tally().wins, self.seated.map(|who| self.page.count(Some(who))));
        assert_eq!(current.tally().draws, self.page.count(None));
        let mut colour = current.game().first();
        let mut discs = Vec::new();
        for step in current.game().moves() {
            discs.push((self.seated[colour], step.column()));
            colour = colour.other();
        }
        assert_eq!(discs, self.page.discs);
    }

    fn check_history(&mut self) {
        self.clear_board();
        let standings = Standings::of(&self.board.history());
        for winner in 0..=COMPUTER {
            for loser in 0..=COMPUTER {
                let tally = standings.between(&[self.player(winner), self.player(loser)].into());
                let wins = self.all_wins.get(&[winner, loser]).copied();
                assert_eq!(tally.unwrap_or_default().wins.red, wins.unwrap_or(0));
            }
        }
    }
}

#[test]
fn whatever_happens_each_disc_and_each_win_stays_with_its_player() {
    let mut wins = 0;
    for seed in 0..20 {
        let mut evening = Evening::new(seed);
        for _ in 0..1000 {
            evening.step();
            evening.check_board();
        }
        evening.check_history();
        wins += evening.all_wins.values().sum::<u32>();
    }
    assert!(wins > 250, "only {wins} games were won");
}

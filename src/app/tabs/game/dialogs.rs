//! What replaces the game or changes its terms, and the questions that come first.

use connect4::notation::variant::{self, Reading};
use connect4::notation::{Advice, Dialect, MAX_LINE_BYTES, Problem, ReadError};
use connect4::rules::Disc;
use connect4::rules::variant::{Game, Rules};

use super::form::{Form, Outcome, Row};
use super::{GameTab, explain_pop_out};
use crate::app::prompt::Response;
use crate::app::{Aim, Gesture, Prompt, Shared};
use crate::model::{Origin, Starter, Terms};
use crate::support::display::sentence;

const UNFINISHED: &str = "This game goes into the history, unfinished.";

pub(super) enum Dialog {
    Form(Box<Form>),
    /// With what each answer asks for.
    Question(Prompt, Vec<Request>),
}

pub(super) enum Request {
    NextGame,
    NewMatch,
    Resign,
    Terms(Terms),
    Paste(String, Dialect),
}

impl GameTab {
    pub(super) fn open_form(&mut self, row: Row, only_names: bool, shared: &mut Shared) {
        shared.want_records();
        self.dialog =
            Some(Dialog::Form(Form::new(shared.state.terms.clone(), row, only_names).into()));
    }

    /// The dialog has been taken out of the tab, and closes unless it is put back.
    pub(super) fn handle_dialog(&mut self, dialog: Dialog, gesture: &Gesture, shared: &mut Shared) {
        match dialog {
            Dialog::Form(mut form) => match form.handle(gesture, shared) {
                Outcome::StillOpen => self.dialog = Some(Dialog::Form(form)),
                Outcome::Cancelled => {}
                Outcome::Agreed => self.request(Request::Terms(form.terms), shared),
            },
            Dialog::Question(mut prompt, mut requests) => match prompt.handle(gesture, shared) {
                Response::StillOpen => self.dialog = Some(Dialog::Question(prompt, requests)),
                Response::Answer(index) => self.grant(requests.swap_remove(index), shared),
                Response::Cancelled | Response::Text(..) => {}
            },
        }
    }

    /// Asks first, if there is something to lose.
    pub(super) fn request(&mut self, request: Request, shared: &mut Shared) {
        let (state, round) = (&shared.state, &shared.state.round);
        let name = |player: Disc| round.names()[player.index()];
        let prompt = match &request {
            Request::NewMatch => Prompt::confirm(
                "Start a new match?",
                "The score goes back to 0. The history is kept.",
            ),
            Request::Resign => {
                let loser = resigner(shared);
                Prompt::confirm(
                    format!("Does {} resign?", name(loser)),
                    format!("{} wins this game.", name(loser.other())),
                )
            }
            _ if !round.is_under_way() => return self.grant(request, shared),
            Request::NextGame => Prompt::confirm("Start the next game?", UNFINISHED),
            Request::Terms(terms) if state.needs_new_round(terms) => {
                Prompt::confirm("Start a new game?", UNFINISHED)
            }
            Request::Terms(terms) if terms.opponent.is_some() && state.terms.opponent.is_none() => {
                let text = format!(
                    "The computer plays on for {} in this game.",
                    name(terms.computer_plays)
                );
                Prompt::confirm("Let the computer take over?", text)
            }
            Request::Terms(_) | Request::Paste(..) => return self.grant(request, shared),
        };
        self.dialog = Some(Dialog::Question(prompt, vec![request]));
    }

    fn grant(&mut self, request: Request, shared: &mut Shared) {
        let (old, id) = (shared.state.round.clone(), shared.new_id());
        match request {
            Request::NextGame => {
                let (game, origin) = shared.state.next_game();
                shared.state.start_round(id, game, origin);
            }
            Request::NewMatch => {
                let terms = &shared.state.terms;
                let first = if terms.starter == Starter::Yellow { Disc::Yellow } else { Disc::Red };
                shared.state.start_round(id, Game::new(terms.rules, first), Origin::Empty);
                shared.state.reset_score();
                shared.tell("A new match begins.");
            }
            Request::Resign => {
                shared.state.round.resigned = Some(resigner(shared));
                self.forget_turn();
                Self::ring_for_a_win(shared);
            }
            Request::Terms(terms) => {
                let new_target =
                    terms.target().filter(|_| terms.best_of != shared.state.terms.best_of);
                shared.state.set_terms(terms, id);
                new_target.into_iter().for_each(|target| {
                    shared.tell(format!("The first to {target} wins the match."))
                });
                if old.seats != shared.state.round.seats {
                    self.forget_turn();
                }
            }
            Request::Paste(text, dialect) => return self.paste(&text, dialect, shared),
        }
        if shared.state.round.id == id {
            self.begin_round(&old.game, shared);
        }
    }

    fn begin_round(&mut self, old: &Game, shared: &mut Shared) {
        let rules = shared.state.round.game.rules();
        self.forget_turn();
        (self.aim, self.is_paused, self.starts_empty) = (Aim::centre(rules), false, false);
        self.seed = fastrand::Rng::with_seed(self.seed).u64(..);
        if old.rules() != rules && shared.notice.is_none() {
            explain_pop_out(shared);
        } else if old.rules() == rules && shared.animates {
            self.motion.empty(old.board(), shared.now);
        }
    }

    pub(super) fn paste(&mut self, text: &str, dialect: Dialect, shared: &mut Shared) {
        if text.len() > MAX_LINE_BYTES {
            return shared.warn(format!(
                "Paste refused: it is over the limit of {} KB.",
                MAX_LINE_BYTES / 1024
            ));
        }
        let error = match variant::read_game(text.as_bytes(), dialect) {
            Ok(Reading { game, known_from, notes, .. }) => {
                let what = match known_from {
                    0 => format!("Pasted. {}", variant::moves_line(&game)),
                    discs if discs < game.moves().len() => {
                        format!("Pasted. The order of the first {discs} discs is unknown.")
                    }
                    _ => "Pasted a board. The order of its moves is unknown.".into(),
                };
                let notes: String =
                    notes.iter().map(|note| format!(" {}", sentence(note))).collect();
                shared.tell(what + &notes);
                let (old, id) = (shared.state.round.game.clone(), shared.new_id());
                shared.state.start_round(id, game, Origin::of_reading(known_from));
                return self.begin_round(&old, shared);
            }
            Err(error) => error,
        };
        let offer = match &error {
            ReadError::Refused { problem, .. } => {
                offer(problem, text, dialect, shared.state.terms.rules)
            }
            _ => None,
        };
        match offer {
            Some((prompt, dialects)) => {
                let requests =
                    dialects.into_iter().map(|dialect| Request::Paste(text.into(), dialect));
                self.dialog = Some(Dialog::Question(prompt, requests.collect()));
            }
            None => shared.warn(sentence(format_args!("paste refused: {error}"))),
        }
    }
}

/// The player to move, or the person who plays the computer.
fn resigner(shared: &Shared) -> Disc {
    let round = &shared.state.round;
    if round.computer_to_move().is_some() { round.game.turn().other() } else { round.game.turn() }
}

/// In the game there are no options, so what one would settle is asked.
fn offer(
    problem: &Problem,
    text: &str,
    dialect: Dialect,
    rules: Rules,
) -> Option<(Prompt, Vec<Dialect>)> {
    // A board shows neither who began nor which symbol is Red, but its counts may fit only one way.
    let fitting = |dialect: Dialect| {
        let is_read = |dialect: &Dialect| variant::read_game(text.as_bytes(), *dialect).is_ok();
        [dialect, dialect.first(Disc::Red), dialect.first(Disc::Yellow)].into_iter().find(is_read)
    };
    if let Some((columns, rows)) = problem.size() {
        let sized =
            Rules::new(columns, rows, rules.connect()).or(Rules::new(columns, rows, 4)).ok()?;
        let prompt =
            Prompt::confirm("Play on that board?", format!("The pasted board has {sized}."));
        let is_unplayable = |error| matches!(error, ReadError::Refused { problem, .. } if !matches!(problem.advice(), Some(Advice::Alphabet(_) | Advice::First(_))));
        let is_useless =
            variant::read_game(text.as_bytes(), dialect.rules(sized)).is_err_and(is_unplayable);
        return (!is_useless).then(|| (prompt, vec![dialect.rules(sized)]));
    }
    match problem.advice()? {
        Advice::Alphabet(seen) => {
            let ways = [seen, seen.swapped()].map(|symbols| dialect.symbols(symbols));
            ways.iter().any(|&way| fitting(way).is_some()).then_some(())?;
            let [one, other] = seen.discs().map(String::from);
            let text = format!("The pasted board has discs written {one} and {other}.");
            let prompt = Prompt::ask("Which one is Red?", text, [one, other, "Cancel".into()], 0);
            Some((prompt, ways.map(|way| fitting(way).unwrap_or(way)).into()))
        }
        Advice::First(first) => {
            let prompt = Prompt::confirm(
                format!("Did {first} begin?"),
                "Only then is the pasted board possible.",
            );
            Some((prompt, vec![dialect.first(first)]))
        }
        _ => None,
    }
}

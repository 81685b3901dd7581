//! Drives the seats, whichever tab is in front: a person's moves, the computer's, and the clock.
//! Every change to the match passes through [`Play::act`].

mod clock;
mod help;
mod remote;

use connect4::rules::{Board, ByColour, Disc, Game, Move};

pub use help::{Help, HelpKind};

use super::move_queue::MoveQueue;
use super::{Job, JobFailure, Notice, Output};
use crate::app::Dialog;
use crate::coach::{Danger, Figure, Hint};
use crate::model::remote::{RemoteRefusal, Side};
use crate::model::{
    Act, Actor, Ending, GameId, HeadStart, LocalAct, Match, Name, Offer, Player, Record, Refusal,
    Session,
};
use crate::remote::News;
use crate::store::Change;
use remote::Remote;

/// What has happened, for the app to pass on.
pub enum FollowUp {
    /// The history has changed.
    Recorded,
    GameEnded,
    /// Someone has won, or is low on time.
    Alarm,
    Board(BoardChange),
    Remote(News),
    Open(Box<Dialog>),
}

/// What the Game tab has to show.
pub enum BoardChange {
    /// The game's last move has been made. It may have had to wait for another.
    Moved {
        game: Game,
        has_waited: bool,
    },
    /// Anything but a move or a new game: the board is as it now is, with nothing in motion.
    Reset,
    NewGame {
        old: Board,
    },
    AimAt {
        column: usize,
    },
}

/// The held move and the help end with the turn. The queue outlasts a move, but not a takeback or
/// a new game.
pub struct Play {
    /// Those of this keyboard. They wait while a remote match is at the board.
    session: Session,
    remote: Remote,
    /// Moves made while the computer was thinking, or an opening was being dealt.
    queue: MoveQueue,
    /// The move that a warning has held back, and why. Asking for it again plays it.
    held: Option<(Move, Danger)>,
    help: Help,
    /// For the computer's choices in this round.
    seed: u64,
}

impl Play {
    pub(super) fn new(session: Session, seed: u64) -> Self {
        Self {
            session,
            remote: Remote::None,
            queue: MoveQueue::default(),
            held: None,
            help: Help::default(),
            seed,
        }
    }

    pub fn session(&self) -> &Session {
        self.synced().map_or(&self.session, |synced| synced.at_the_board())
    }

    pub fn local_session(&self) -> &Session {
        &self.session
    }

    pub(super) fn set_local_session(&mut self, mut session: Session, out: &mut Output) {
        let before = self.state().clone();
        if session.current().round().id == self.session.current().round().id {
            session = session.under(self.session.agreements().clone());
        }
        self.session = session;
        self.follow_change(&before, false, out);
    }

    pub(super) fn set_waiting(&mut self, stored: Vec<Match>) {
        self.session.set_waiting(stored);
    }

    pub(super) fn set_waiting_for(&mut self, players: &ByColour<Player>, theirs: Option<Match>) {
        self.session.set_waiting_for(players, theirs);
    }

    /// The game at the board, as the history has it.
    pub fn record(&self) -> Record {
        self.synced().map_or_else(|| self.state().record(), |synced| synced.shown().record())
    }

    /// Who gets the results at the board. In a remote match, that is not always what it calls them.
    pub fn credited_players(&self) -> ByColour<Player> {
        self.synced().map_or_else(|| self.state().players(), |synced| synced.shown().players())
    }

    /// It fails if that would make one person of two who are playing each other.
    pub fn check_renaming(&self, from: &Name, to: &Name) -> Result<(), Refusal> {
        if self.synced().is_some_and(|synced| !synced.shown().allows_renaming(from, to)) {
            return Err(Refusal::PlayingEachOther);
        }
        self.session
            .preview(Actor::Both, LocalAct::Rename { from: from.clone(), to: to.clone() })?;
        Ok(())
    }

    pub(super) fn rename(
        &mut self,
        from: &Name,
        to: &Name,
        out: &mut Output,
    ) -> Result<(), Refusal> {
        self.check_renaming(from, to)?;
        self.session.apply(Actor::Both, LocalAct::Rename { from: from.clone(), to: to.clone() })?;
        self.with_link(out, |link| link.rename(from, to));
        Ok(())
    }

    pub fn is_unfinished(&self, id: GameId) -> bool {
        self.session.is_unfinished(id) || self.session().is_unfinished(id)
    }

    /// Whose key it is taken to be, when one is pressed here.
    pub fn own_seat(&self) -> Disc {
        self.synced().map_or(self.state().person_at_turn(), |synced| synced.colour())
    }

    pub fn held(&self) -> Option<&(Move, Danger)> {
        self.held.as_ref()
    }

    /// The picture of the warning or the hint that is shown.
    pub fn figure(&self) -> Option<Figure> {
        let game = self.state().game();
        if let Some((step, danger)) = &self.held {
            return Some(danger.figure(game, *step));
        }
        if self.help.shown != Some(HelpKind::Suggestion) {
            return None;
        }
        Some(self.help.found.as_ref()?.tell(game).figure)
    }

    pub fn help(&self) -> &Help {
        &self.help
    }

    pub fn awaits_opening(&self) -> bool {
        self.session().awaits_opening() && !self.is_board_idle()
    }

    /// A party has nobody to seat, or a remote match has not begun.
    pub fn is_board_idle(&self) -> bool {
        self.is_in_lobby() || self.session().party().is_some_and(|party| party.pairing().is_none())
    }

    fn state(&self) -> &Match {
        self.session().current()
    }

    fn is_persons_turn(&self) -> bool {
        self.state().computer_to_move().is_none()
            && !self.awaits_opening()
            && !self.is_remote_turn()
    }

    /// What a seat needs of the solver. It comes before any page's job.
    pub(super) fn seat_job(&self) -> Option<Job> {
        let is_guest = self.synced().is_some_and(|synced| synced.side() == Side::Guest);
        if is_guest || self.wait().is_some() {
            return None;
        }
        let (state, seed) = (self.state(), self.seed);
        let game = state.game().clone();
        if !self.awaits_opening() {
            return Some(Job::ChooseMove { game, level: state.computer_to_move()?, seed });
        }
        let Some(start) = state.terms().due_head_start() else {
            return Some(Job::FindEvenOpening { empty: game, seed });
        };
        // After a win it must not grow again.
        let has_won = state.earlier().results.last() == Some(&Some(start.helped));
        let max_discs = if has_won { start.discs } else { HeadStart::MAX_DISCS };
        Some(Job::FindHeadStart { empty: game, start, max_discs, seed })
    }

    pub(super) fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Applies the act, or tells the players why not. Returns whether it was applied.
    pub(super) fn act(&mut self, act: impl Into<Act>, out: &mut Output) -> bool {
        if let Err(refusal) = self.try_act(act.into(), false, out) {
            out.tell(refusal);
            return false;
        }
        true
    }

    fn try_act(&mut self, act: Act, has_waited: bool, out: &mut Output) -> Result<(), Refusal> {
        if self.synced().is_some() {
            return self.with_link(out, |link| link.act(act)).ok_or(RemoteRefusal::Away)?;
        }
        let actor = match act {
            Act::Move(_) | Act::Local(LocalAct::SpendTime(_) | LocalAct::StepAside) => {
                Actor::Seat(self.state().game().turn())
            }
            Act::Resign | Act::TakeHint | Act::Review => Actor::Seat(self.own_seat()),
            _ => Actor::Both,
        };
        // Time that merely passes is not worth a write.
        let is_only_time = matches!(act, Act::Local(LocalAct::SpendTime(_)));
        let before = self.state().clone();
        let report = self.session.apply(actor, act)?;
        if !is_only_time || !report.events.is_empty() {
            out.needs_save = true;
        }
        for event in report.events {
            out.store(Change::Event(event));
            out.follow_ups.push(FollowUp::Recorded);
        }
        self.follow_change(&before, has_waited, out);
        Ok(())
    }

    /// Ends what belonged to the turn before, and says what the board has to show.
    fn follow_change(&mut self, before: &Match, has_waited: bool, out: &mut Output) {
        let old = before.round();
        let new = self.state().round().clone();
        if new.id != old.id {
            self.drop_turn();
            self.seed = fastrand::Rng::with_seed(self.seed).u64(..);
            out.follow_ups.push(FollowUp::Board(BoardChange::NewGame { old: old.game.board() }));
            return;
        }
        if new.move_count() > old.move_count() {
            self.end_turn();
            for moves in old.move_count().max(new.origin().dealt()) + 1..=new.move_count() {
                let game = new.game.truncated(moves);
                out.follow_ups.push(FollowUp::Board(BoardChange::Moved { game, has_waited }));
            }
        } else if new.game != old.game || new.ending() != old.ending() {
            self.drop_turn();
            out.follow_ups.push(FollowUp::Board(BoardChange::Reset));
        }
        if !old.is_over() && new.is_over() {
            out.follow_ups.push(FollowUp::GameEnded);
        }
        if !old.is_over() && new.ending().and_then(Ending::winner).is_some() {
            out.follow_ups.push(FollowUp::Alarm);
        }
    }

    fn end_turn(&mut self) {
        self.held = None;
        self.help = Help::default();
    }

    /// For a turn that will not be finished.
    fn drop_turn(&mut self) {
        self.end_turn();
        self.queue.clear();
    }

    /// A move by a person at this keyboard. It waits, if it is not their turn yet.
    pub(super) fn take_move(&mut self, step: Move, out: &mut Output) {
        if self.state().round().is_over() {
            return out.tell(Refusal::GameOver);
        }
        if self.is_paused() && self.synced().is_none() {
            self.act(Offer::Resume, out);
        }
        if self.is_persons_turn() && self.wait().is_none() {
            self.play_or_warn(step, false, out);
        } else if self.synced().is_some() {
            // It says why not. A move that waited could meet a board that nobody had seen.
            self.act(Act::Move(step), out);
        } else {
            self.queue.push(step);
        }
    }

    /// If the person is to be warned of the move, it is held back once.
    fn play_or_warn(&mut self, step: Move, has_waited: bool, out: &mut Output) {
        let is_confirmed = self.held.take().is_some_and(|(held, _)| held == step);
        let state = self.state();
        if state.terms().seats[state.game().turn()].is_warned
            && !is_confirmed
            && let Some(danger) = Danger::of(state.game(), step)
        {
            self.held = Some((step, danger));
            self.help.shown = None;
            self.queue.clear();
            out.follow_ups.push(FollowUp::Board(BoardChange::AimAt { column: step.column() }));
            return;
        }
        self.play(step, has_waited, out);
    }

    /// The one path of every move, a person's or the computer's.
    fn play(&mut self, step: Move, has_waited: bool, out: &mut Output) {
        if let Err(refusal) = self.try_act(Act::Move(step), has_waited, out) {
            out.tell(refusal);
        }
    }

    fn play_queue(&mut self, out: &mut Output) {
        while self.is_persons_turn()
            && let Some(step) = self.queue.take_first()
        {
            if !self.state().round().is_over() {
                self.play_or_warn(step, true, out);
            }
        }
    }

    /// A warning lapses when the aim leaves its column.
    pub(super) fn take_aim(&mut self, column: usize) {
        if self.held.as_ref().is_some_and(|(held, _)| held.column() != column) {
            self.held = None;
        }
        self.help.is_overruled = self.help.found.is_some();
    }

    pub(super) fn take_computer_move(&mut self, step: Move, out: &mut Output) {
        self.play(step, true, out);
        self.play_queue(out);
    }

    pub(super) fn take_computer_failure(&mut self, failure: JobFailure, out: &mut Output) {
        self.act(LocalAct::StepAside, out);
        self.drop_turn();
        out.tell(Notice::ComputerStopped(failure));
    }

    pub(super) fn take_opening(&mut self, opening: Option<Game>, out: &mut Output) {
        if opening.is_none() {
            let was_head_start = self.state().terms().due_head_start().is_some();
            out.tell(if was_head_start { Notice::NoHeadStart } else { Notice::NoEvenOpening });
        }
        self.act(Act::Deal(opening.map(Box::new)), out);
        self.play_queue(out);
    }

    /// A move that still waits is the first to go.
    pub(super) fn take_back(&mut self, out: &mut Output) {
        if self.queue.take_last().is_some() {
            return;
        }
        let hints = self.state().round().hints;
        self.act(Offer::TakeBack, out);
        for player in Disc::ALL {
            if self.state().round().hints[player] > hints[player] {
                out.tell(Notice::ReviewCostAHint(player));
            }
        }
    }

    pub(super) fn show_help(&mut self, kind: HelpKind, out: &mut Output) {
        if !self.is_persons_turn() && self.synced().is_none() {
            return out.tell(Notice::ComputersTurn);
        }
        if self.act(Act::TakeHint, out) {
            self.help.shown = Some(kind);
            self.held = None;
            self.aim_at_suggestion(out);
        }
    }

    pub(in crate::app) fn owes_outcomes(&self) -> bool {
        let state = self.state();
        let is_due = state.terms().shows_outcomes && !self.help.is_offered;
        is_due && self.is_persons_turn() && self.wait().is_none() && !state.round().is_over()
    }

    /// Nobody has asked just now, so someone who has no hint left is not told so at every turn.
    pub(super) fn offer_outcomes(&mut self, out: &mut Output) {
        self.help.is_offered = true;
        if self.try_act(Act::TakeHint, false, out).is_ok() {
            self.help.shown = Some(HelpKind::Outcomes);
        }
    }

    /// A warning goes too.
    pub(super) fn hide_help(&mut self) {
        self.help.shown = None;
        self.held = None;
    }

    pub(super) fn take_hint(&mut self, hint: Hint, out: &mut Output) {
        self.help.found = Some(hint);
        if !self.help.is_overruled {
            self.aim_at_suggestion(out);
        }
    }

    fn aim_at_suggestion(&self, out: &mut Output) {
        if self.help.shown == Some(HelpKind::Suggestion)
            && let Some(hint) = &self.help.found
        {
            out.follow_ups.push(FollowUp::Board(BoardChange::AimAt { column: hint.step.column() }));
        }
    }
}

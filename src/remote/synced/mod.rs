//! A match in play, as one side has it. The host writes the log. The guest asks for entries, and
//! shows its own before they are confirmed.

mod guest_log;
mod host_log;

use std::time::Duration;

use connect4::rules::Disc;

pub use guest_log::Dispute;

use super::send_queue::SendQueue;
use super::stopwatch::Stopwatch;
use super::{Disconnection, Message, News, SavedLink};
use crate::model::remote::{LogEntry, RemoteMatch, RemoteRefusal, Side};
use crate::model::{Act, Event, Name, Offer, Refusal, Report, Session};
use crate::remote::HEARTBEAT;

/// Only its owner's side may say that a clock has run out, so until then it shows this.
const LAST_MOMENT: Duration = Duration::from_millis(1);

pub struct SyncedMatch {
    side: Side,
    pub(super) saved: SavedLink,
    /// The log, then the requests that wait, then the time that has passed.
    shown: RemoteMatch,
    /// The same, under this machine's names for its players.
    at_the_board: Session,
    stopwatch: Stopwatch,
    /// Both are connected, and have the same log.
    is_live: bool,
    /// Why the last connection ended, if there has been one in this run.
    loss: Option<Disconnection>,
    own_aim: Option<usize>,
    their_aim: Option<usize>,
}

impl SyncedMatch {
    pub(super) fn new(side: Side, saved: SavedLink, now: Duration) -> Self {
        let mut synced = Self {
            side,
            shown: saved.remote.clone(),
            at_the_board: saved.remote.shown_session(),
            saved,
            stopwatch: Stopwatch::default(),
            is_live: false,
            loss: None,
            own_aim: None,
            their_aim: None,
        };
        synced.stopwatch.pass_time(now);
        synced.refresh();
        synced
    }

    pub fn side(&self) -> Side {
        self.side
    }

    pub fn colour(&self) -> Disc {
        self.shown.colour_of(self.side)
    }

    pub fn their_name(&self) -> Name {
        self.shown.shown_name(self.side.other())
    }

    /// The other player's offer that waits for a yes or a no.
    pub fn question(&self) -> Option<&Offer> {
        if self.is_live { self.shown.session().question_from(self.colour().other()) } else { None }
    }

    /// Whether the other player's clock shows its last moment, until they say that it has run out.
    pub fn awaits_their_time(&self) -> bool {
        self.shown.running_clock() == Some((self.side.other(), LAST_MOMENT))
    }

    pub fn shown(&self) -> &RemoteMatch {
        &self.shown
    }

    pub fn at_the_board(&self) -> &Session {
        &self.at_the_board
    }

    pub fn is_live(&self) -> bool {
        self.is_live
    }

    pub fn loss(&self) -> Option<Disconnection> {
        self.loss
    }

    pub fn their_aim(&self) -> Option<usize> {
        self.their_aim.filter(|&column| column < self.shown.state().terms().rules.columns())
    }

    /// Does it at once on this screen, and has the other side told.
    pub(super) fn act(&mut self, act: Act, queue: &mut SendQueue) -> Result<(), Refusal> {
        // A finished game can be reviewed alone.
        let needs_nobody = act == Act::Review && self.shown.state().round().is_over();
        if !self.is_live && !needs_nobody {
            return Err(RemoteRefusal::Away.into());
        }
        let entry = LogEntry { side: self.side, turn: self.shown.turn(), left: None, act };
        if !changes_anything(&self.shown, &entry)? {
            return Ok(());
        }
        self.submit(entry, queue)
    }

    fn submit(&mut self, mut entry: LogEntry, queue: &mut SendQueue) -> Result<(), Refusal> {
        entry.left = self.clock_reading();
        match self.side {
            Side::Host => self.write_own(entry, queue),
            Side::Guest => self.request(entry, queue),
        }
    }

    /// What this side can vouch for.
    fn clock_reading(&self) -> Option<Duration> {
        let (runner, left) = self.stopwatch.reading()?;
        if runner == self.side {
            Some(left)
        } else if self.side == Side::Host {
            self.stopwatch.generous_reading()
        } else {
            None
        }
    }

    pub(super) fn pass_time(&mut self, now: Duration, queue: &mut SendQueue) {
        self.stopwatch.pass_time(now);
        self.show_time();
        if self.clock_reading() == Some(Duration::ZERO) || self.has_unlogged_time() {
            self.note_time(queue);
        }
    }

    /// The host logs its own thinking as it goes, so that a kill gives none of it back.
    fn has_unlogged_time(&self) -> bool {
        match (self.side, self.stopwatch.reading(), self.saved.remote.running_clock()) {
            (Side::Host, Some((Side::Host, left)), Some((_, logged))) => left + HEARTBEAT <= logged,
            _ => false,
        }
    }

    fn note_time(&mut self, queue: &mut SendQueue) {
        let entry =
            LogEntry { side: self.side, turn: self.shown.turn(), left: None, act: Act::Time };
        // Only a guest whose requests pile up is refused, and then the host calls the time.
        let _ = self.submit(entry, queue);
    }

    pub(super) fn hear(&mut self) {
        self.stopwatch.hear();
    }

    pub(super) fn aim(&mut self, column: usize, queue: &mut SendQueue) {
        if self.is_live && self.own_aim != Some(column) {
            self.own_aim = Some(column);
            queue.send_at_once(Message::Aim(column));
        }
    }

    pub(super) fn rename(&mut self, from: &Name, to: &Name) {
        self.saved.remote.rename(from, to);
        self.refresh();
    }

    pub(super) fn take_aim(&mut self, column: usize) {
        self.their_aim = Some(column);
    }

    fn go_live(&mut self, queue: &mut SendQueue) {
        queue.tell(if self.saved.is_met { News::Returned } else { News::Met });
        if !self.saved.is_met {
            self.saved.is_met = true;
            queue.save(&self.saved, Vec::new());
        }
        self.is_live = true;
        self.loss = None;
        self.stopwatch.hear();
        self.refresh();
    }

    /// The clock stops. The connection must be gone already.
    pub(super) fn lose(&mut self, loss: Disconnection, queue: &mut SendQueue) {
        if !self.is_live {
            return;
        }
        if self.side == Side::Host && self.clock_reading().is_some() {
            self.note_time(queue);
        }
        self.is_live = false;
        self.loss = Some(loss);
        self.own_aim = None;
        self.their_aim = None;
        self.refresh();
        queue.tell(News::Lost(loss));
    }

    fn refresh(&mut self) {
        self.shown = self.saved.remote.clone();
        for request in &self.saved.pending {
            // One that has crossed a change is left out, as the host will leave it out.
            let _ = self.shown.apply(&request.entry);
        }
        if self.is_live {
            self.stopwatch.follow(&self.shown);
        } else {
            self.stopwatch.stop();
        }
        self.show_time();
    }

    fn show_time(&mut self) {
        if let Some((_, left)) = self.stopwatch.reading() {
            self.shown.run_clock_down_to(left.max(LAST_MOMENT));
        }
        self.at_the_board = self.shown.shown_session();
    }

    /// The protocol has it as an offer, but a player's own name needs nobody's consent.
    pub(super) fn accept_their_name(&mut self, queue: &mut SendQueue) {
        let Some(offer @ Offer::Terms { terms, swaps_seats: false }) = self.question() else {
            return;
        };
        let theirs = self.colour().other();
        let mut renamed = self.shown.state().terms().clone();
        renamed.seats[theirs].name.clone_from(&terms.seats[theirs].name);
        if renamed == **terms {
            // If it is refused, the question stays for the player.
            let _ = self.act(Act::Accept(offer.clone()), queue);
        }
    }
}

/// What changes nothing, such as a second hint in one turn, stays out of the log.
fn changes_anything(remote: &RemoteMatch, entry: &LogEntry) -> Result<bool, Refusal> {
    let mut after = remote.clone();
    after.apply(&LogEntry { left: None, ..entry.clone() })?;
    Ok(after != *remote)
}

/// Returns what the history and the player are to hear of it.
fn apply_entry(
    own: Side,
    remote: &mut RemoteMatch,
    entry: &LogEntry,
) -> Result<(Vec<Event>, Vec<News>), Refusal> {
    let own_offer =
        |remote: &RemoteMatch| remote.session().question_from(remote.colour_of(own)).cloned();
    let asked = own_offer(remote);
    let Report { events, agreed, .. } = remote.apply(entry)?;
    let is_answered = agreed == asked || matches!(entry.act, Act::Decline(_));
    let mut news = Vec::new();
    match agreed {
        Some(offer) => news.push(News::Agreed(offer)),
        None if entry.side != own => news.push(News::Their(entry.act.clone())),
        None => {}
    }
    if asked.is_some() && !is_answered && own_offer(remote).is_none() {
        news.push(News::Lapsed);
    }
    Ok((events, news))
}

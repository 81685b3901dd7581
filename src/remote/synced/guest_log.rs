//! The guest's part: it replays the host's log under its own rules, and takes nothing on trust.

use std::time::Duration;

use super::SyncedMatch;
use crate::formats;
use crate::model::remote::{LogEntry, RemoteMatch, RemoteRefusal, Side};
use crate::model::{Act, Event, Refusal};
use crate::remote::message::{MAX_REQUESTS, Request, Update};
use crate::remote::send_queue::SendQueue;
use crate::remote::{MAX_SILENCE, Message, News, SavedLink};

/// No connection that is still alive delays a message and its answer by more.
const MAX_OVERCHARGE: Duration = MAX_SILENCE.saturating_mul(2);

/// Why the guest cannot follow the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dispute {
    AgainstTheRules,
    ActsForGuest,
    TakesGuestsTime,
    /// One of the two has lost a part of the log, as after a file was restored.
    CopiesDiffer,
}

/// An update that has been checked, and not yet kept.
struct Replay {
    saved: SavedLink,
    events: Vec<Event>,
    news: Vec<News>,
}

impl SyncedMatch {
    pub(super) fn request(
        &mut self,
        entry: LogEntry,
        queue: &mut SendQueue,
    ) -> Result<(), Refusal> {
        if self.saved.pending.len() >= MAX_REQUESTS {
            return Err(RemoteRefusal::Away.into());
        }
        self.shown.clone().apply(&entry)?;
        self.saved.last_request = self.saved.last_request.saturating_add(1);
        let request = Request { number: self.saved.last_request, entry };
        self.saved.pending.push(request.clone());
        self.refresh();
        queue.save(&self.saved, Vec::new());
        if self.is_live {
            queue.send(Message::Requests(vec![request]));
        }
        Ok(())
    }

    pub(in crate::remote) fn follow(
        &mut self,
        update: &Update,
        queue: &mut SendQueue,
    ) -> Result<(), Dispute> {
        let replay = self.replay(update)?;
        self.keep(replay, queue);
        Ok(())
    }

    pub(in crate::remote) fn catch_up(
        &mut self,
        update: &Update,
        whole: &RemoteMatch,
        queue: &mut SendQueue,
    ) -> Result<(), Dispute> {
        let replay = self.replay(update)?;
        let is_as_long = replay.saved.entries == end_of(update);
        if !is_as_long || !are_alike(&replay.saved.remote, whole) {
            return Err(Dispute::CopiesDiffer);
        }
        self.go_live(queue);
        self.keep(Replay { saved: SavedLink { is_met: true, ..replay.saved }, ..replay }, queue);
        if !self.saved.pending.is_empty() {
            queue.send(Message::Requests(self.saved.pending.clone()));
        }
        Ok(())
    }

    /// The player has chosen the host's copy over this one.
    pub(in crate::remote) fn adopt(
        &mut self,
        update: &Update,
        whole: RemoteMatch,
        queue: &mut SendQueue,
    ) {
        let (remote, events) = self.follow_on_trust(update, &whole).unwrap_or_else(|| {
            let own = &self.saved.remote;
            let key = whole.state().key();
            let rewound = whole.stored_as(own.state().session_id(), key, own.people().clone());
            let record = rewound.record();
            (rewound, vec![Event::Rewound(record)])
        });
        self.saved.remote = remote;
        self.saved.entries = end_of(update);
        self.saved.last_request = self.saved.last_request.max(update.answered);
        self.saved.pending.clear();
        queue.save(&self.saved, events);
        self.go_live(queue);
    }

    /// For a guest that has itself lost the end of the log, with its results. `None` unless the
    /// update leads to `whole`.
    fn follow_on_trust(
        &self,
        update: &Update,
        whole: &RemoteMatch,
    ) -> Option<(RemoteMatch, Vec<Event>)> {
        let known = self.saved.entries.checked_sub(update.from)?;
        let mut remote = self.saved.remote.clone();
        let mut events = Vec::new();
        for entry in update.entries.get(known.try_into().ok()?..)? {
            events.extend(remote.apply(entry).ok()?.events);
        }
        if are_alike(&remote, whole) { Some((remote, events)) } else { None }
    }

    fn replay(&self, update: &Update) -> Result<Replay, Dispute> {
        let mut replay = Replay { saved: self.saved.clone(), events: Vec::new(), news: Vec::new() };
        let saved = &mut replay.saved;
        // Entries that come again do nothing.
        let known = saved.entries.checked_sub(update.from).ok_or(Dispute::CopiesDiffer)?;
        let answered = saved.pending.iter().take_while(|it| it.number <= update.answered).count();
        let mut unconfirmed: Vec<_> = saved.pending.drain(..answered).collect();

        for entry in update.entries.iter().skip(known.try_into().unwrap_or(usize::MAX)) {
            if entry.side == Side::Guest {
                let is_it = |it: &Request| it.entry.act == entry.act && it.entry.turn == entry.turn;
                let place = unconfirmed.iter().position(is_it).ok_or(Dispute::ActsForGuest)?;
                let asked = unconfirmed.remove(place).entry;
                check_charge(&saved.remote, entry, asked.left)?;
            } else if self.is_live {
                check_charge(&saved.remote, entry, self.own_time_in(&saved.remote))?;
            }
            let (events, news) = super::apply_entry(self.side, &mut saved.remote, entry)
                .or(Err(Dispute::AgainstTheRules))?;
            saved.entries = saved.entries.saturating_add(1);
            replay.news.extend(news);
            replay.events.extend(events);
        }
        saved.last_request = saved.last_request.max(update.answered);
        for Request { entry, .. } in unconfirmed {
            if !matches!(entry.act, Act::Time | Act::Review | Act::Decline(_)) {
                replay.news.push(News::Crossed(entry.act));
            }
        }
        Ok(replay)
    }

    /// What the guest's clock shows by its own measure, if it is the one that runs there.
    fn own_time_in(&self, remote: &RemoteMatch) -> Option<Duration> {
        let clock = self.shown.state().round().clock.as_ref()?;
        let is_same_game = remote.turn().game == self.shown.turn().game;
        let shown = clock.left(self.shown.colour_of(Side::Guest));
        let reported = self.saved.pending.iter().filter_map(|request| request.entry.left);
        if is_same_game { reported.chain([shown]).min() } else { None }
    }

    fn keep(&mut self, replay: Replay, queue: &mut SendQueue) {
        if replay.saved != self.saved {
            self.saved = replay.saved;
            queue.save(&self.saved, replay.events);
            self.refresh();
        }
        for news in replay.news {
            queue.tell(news);
        }
    }
}

fn check_charge(
    remote: &RemoteMatch,
    entry: &LogEntry,
    own_measure: Option<Duration>,
) -> Result<(), Dispute> {
    let round = remote.state().round();
    let guest = remote.colour_of(Side::Guest);
    let (Some(left), Some(clock)) = (entry.left, round.clock.as_ref()) else { return Ok(()) };
    let expected = own_measure.unwrap_or(Duration::MAX).min(clock.left(guest));
    if round.clock_runs_for() == Some(guest) && left + MAX_OVERCHARGE < expected {
        return Err(Dispute::TakesGuestsTime);
    }
    Ok(())
}

/// As they are written, which is all that the two sides share.
fn are_alike(one: &RemoteMatch, other: &RemoteMatch) -> bool {
    formats::json(one) == formats::json(other)
}

fn end_of(update: &Update) -> u64 {
    update.from.saturating_add(update.entries.len() as u64)
}

//! The seat of a player at another machine. The link has the match, and this passes on what it asks
//! of the network, the disk and the screen.

use std::net::SocketAddr;
use std::time::Duration;

use super::{FollowUp, Play};
use crate::app::{DiskRequest, Effect, Notice, Output};
use crate::model::Act;
use crate::model::remote::Side;
use crate::remote::{Code, Link, LinkSetup, News, SavedLink, SyncedMatch, Wait};
use crate::store::Change;

pub enum Remote {
    None,
    /// Until the saved match has been read.
    Loading(Box<LinkSetup>, Option<Code>),
    /// Until the player has said whether the new names are those of this match's people.
    InDoubt(Box<LinkSetup>, Option<Code>, Box<SavedLink>),
    Linked(Box<Link>),
}

impl Play {
    pub fn link(&self) -> Option<&Link> {
        match &self.remote {
            Remote::Linked(link) => Some(link),
            Remote::None | Remote::Loading(..) | Remote::InDoubt(..) => None,
        }
    }

    /// The remote match, if it is the one at the board.
    pub fn synced(&self) -> Option<&SyncedMatch> {
        self.link()?.synced()
    }

    /// What keeps a remote match from being played.
    pub fn wait(&self) -> Option<Wait> {
        match &self.remote {
            Remote::None => None,
            Remote::Loading(..) => Some(Wait::Starting),
            Remote::InDoubt(setup, _, saved) => Some(Wait::NewNames(setup.new_names(saved))),
            Remote::Linked(link) => link.wait(),
        }
    }

    pub fn wants_remote(&self) -> bool {
        !matches!(self.remote, Remote::None)
    }

    pub(in crate::app) fn is_loading_remote(&self) -> bool {
        matches!(self.remote, Remote::Loading(..))
    }

    /// A remote match is wanted, and its two players have not met yet.
    pub fn is_in_lobby(&self) -> bool {
        self.wants_remote() && self.synced().is_none()
    }

    /// Whether the player to move is at another machine.
    pub fn is_remote_turn(&self) -> bool {
        self.synced().is_some_and(|synced| synced.colour() != self.state().game().turn())
    }

    pub(in crate::app) fn want_remote(
        &mut self,
        setup: LinkSetup,
        code: Option<Code>,
        out: &mut Output,
    ) {
        self.leave_remote(out);
        out.disk(DiskRequest::ClaimRemote(Box::new(setup.clone())));
        self.remote = Remote::Loading(Box::new(setup), code);
    }

    /// Returns whether it is the answer that was waited for.
    pub(in crate::app) fn take_saved_links(
        &mut self,
        wanted: &LinkSetup,
        stored: Vec<SavedLink>,
        last_listen: Option<SocketAddr>,
        now: Duration,
        out: &mut Output,
    ) -> bool {
        let Remote::Loading(setup, code) = &self.remote else { return false };
        if **setup != *wanted {
            return false;
        }
        match stored.first() {
            Some(saved) if !setup.new_names(saved).is_empty() => {
                self.remote = Remote::InDoubt(setup.clone(), *code, Box::new(saved.clone()));
            }
            Some(_) => self.start_link(Link::start(wanted.clone(), *code, stored, now), out),
            None => {
                let mut setup = wanted.clone();
                // A new match must not open the port more widely than the last one did.
                if let LinkSetup::Host { listen: listen @ None, .. } = &mut setup {
                    *listen = last_listen;
                }
                self.start_link(Link::start(setup, *code, stored, now), out);
            }
        }
        true
    }

    /// Answers [`Wait::NewNames`].
    pub(in crate::app) fn settle_doubt(
        &mut self,
        are_same_people: bool,
        now: Duration,
        out: &mut Output,
    ) {
        let Remote::InDoubt(setup, code, saved) = &self.remote else { return };
        let setup = (**setup).clone();
        if are_same_people {
            self.start_link(Link::start(setup, *code, vec![(**saved).clone()], now), out);
        } else {
            self.want_remote(setup.anew(), *code, out);
        }
    }

    fn start_link(&mut self, link: Link, out: &mut Output) {
        self.set_remote(Remote::Linked(Box::new(link)), out);
        self.with_link(out, |_| {});
    }

    /// The match at this keyboard comes back.
    pub(in crate::app) fn leave_remote(&mut self, out: &mut Output) {
        self.with_link(out, Link::leave);
        self.set_remote(Remote::None, out);
    }

    fn set_remote(&mut self, remote: Remote, out: &mut Output) {
        let before = self.state().clone();
        self.remote = remote;
        self.follow_change(&before, false, out);
    }

    /// The one way to the link, so that nothing which it puts out is left lying.
    pub(in crate::app) fn with_link<T>(
        &mut self,
        out: &mut Output,
        change: impl FnOnce(&mut Link) -> T,
    ) -> Option<T> {
        self.link()?;
        let before = self.state().clone();
        let Remote::Linked(link) = &mut self.remote else { return None };
        let result = change(link);
        for output in link.take_outputs() {
            pass_on(link.side(), output, out);
        }
        self.follow_change(&before, false, out);
        Some(result)
    }

    pub(in crate::app) fn pass_remote_time(&mut self, now: Duration, out: &mut Output) {
        let own = self.own_seat();
        let was_low = self.is_low(own);
        self.with_link(out, |link| link.pass_time(now));
        self.ring_if_newly_low(own, was_low, out);
    }
}

fn pass_on(side: Side, output: crate::remote::Output, out: &mut Output) {
    match output {
        crate::remote::Output::Order(order) => out.effect(Effect::Network(order)),
        crate::remote::Output::Save(save) => {
            if !save.events.is_empty() {
                out.follow_ups.push(FollowUp::Recorded);
            }
            out.store(Change::Remote(side, Box::new(save.saved), save.events));
            out.link_awaits = Some(save.number);
        }
        crate::remote::Output::News(News::Their(Act::Time | Act::Review)) => {}
        crate::remote::Output::News(news) => {
            // Notices stay until the next key, and the other player presses none here.
            let is_another_crossing = matches!(news, News::Crossed(_));
            out.notices.retain(|notice| match notice {
                Notice::File(_) => true,
                Notice::Remote(News::Crossed(_)) => !is_another_crossing,
                _ => false,
            });
            out.follow_ups.push(FollowUp::Remote(news));
        }
    }
}

//! What the app writes to the store, and the matches that it takes from there. A copy holds only
//! the match that it plays, so any other must be claimed before it comes to the board.

use super::asking::TermsChange;
use super::{App, DiskRequest, Effect, Notice};
use crate::app::Dialog;
use crate::model::{Event, Match, Name, Offer, Refusal, Session, SessionId};
use crate::store::{Change, Claim, Renaming};

/// Until the store has answered, the gestures are held, and nothing changes the match.
pub enum Awaited {
    /// That of the players whom this change would seat.
    Match(Box<TermsChange>),
    /// This keyboard's own, which another copy may have played meanwhile.
    Resumed {
        /// Other games have come between, so an old result would pass for theirs.
        moves_on: bool,
    },
}

impl App {
    pub fn awaits_store(&self) -> bool {
        self.awaited.is_some() || self.shared.play.is_loading_remote()
    }

    /// Before all other effects, so that each load sees what this action has changed.
    pub(super) fn save(&mut self) {
        if self.out.needs_save {
            self.save_board();
        }
        // A setting counts as seen only together with the terms that follow from it.
        if self.saved_choices != self.shared.local && self.starting.is_none() {
            self.saved_choices = self.shared.local.clone();
            self.out.store(Change::Choices(self.saved_choices.clone()));
        }
        if !self.out.changes.is_empty() {
            let changes = std::mem::take(&mut self.out.changes);
            let save = DiskRequest::Save { changes, link_awaits: self.out.link_awaits.take() };
            self.out.effects.insert(0, Effect::Disk(save));
        }
    }

    /// Time that merely passes is not worth a write, so a clock has run since the last one.
    pub(super) fn save_clock(&mut self) {
        if self.shared.play.local_session().current().round().clock.is_some() {
            self.save_board();
        }
    }

    fn save_board(&mut self) {
        if self.holds_board() {
            self.out.needs_save = false;
            let board = self.shared.play.local_session().without_waiting();
            self.out.store(Change::Board(Box::new(board)));
        }
    }

    /// Whether this keyboard's match is this copy's to write.
    fn holds_board(&self) -> bool {
        !self.shared.play.wants_remote() && !matches!(self.awaited, Some(Awaited::Resumed { .. }))
    }

    pub(super) fn claim_match(&mut self, change: TermsChange) {
        self.out.disk(DiskRequest::ClaimMatch(change.proposal.terms().players()));
        self.awaited = Some(Awaited::Match(Box::new(change)));
    }

    pub(super) fn take_claimed_match(&mut self, claim: Claim<Match>) {
        let Some(Awaited::Match(mut change)) = self.awaited.take() else { return };
        self.shared.play.set_waiting_for(&change.proposal.terms().players(), claim.found);
        change.is_taken = claim.is_taken;
        if let Ok(theirs) = self.shared.play.session().amend(&change.proposal, &[]) {
            change.proposal = theirs;
        }
        self.change_claimed_terms(*change);
        self.show_first_screen();
        self.route_held_gestures();
    }

    pub(super) fn resume(&mut self, session_id: Option<SessionId>, moves_on: bool) {
        self.out.disk(DiskRequest::Resume(session_id));
        self.awaited = Some(Awaited::Resumed { moves_on });
    }

    /// With nothing found, no match has ever been saved.
    pub(super) fn take_resumed(&mut self, claim: Claim<Session>) {
        let moves_on = matches!(self.awaited.take(), Some(Awaited::Resumed { moves_on: true }));
        if let Some(session) = claim.found {
            let (old, new) = (self.shared.state(), session.current());
            let is_merged = new.tally().games() > old.tally().games();
            if !moves_on
                && is_merged
                && old.terms().best_of.is_some()
                && new.terms().best_of.is_none()
            {
                self.out.tell_too(Notice::MatchRunsOn);
            }
            self.out.needs_save |= session.party().is_some();
            self.shared.play.set_local_session(session, &mut self.out);
        }
        if moves_on
            && self.shared.state().round().is_over()
            && self.shared.play.session().party().is_none()
        {
            self.begin_at_own_level(Offer::NextGame);
        }
        if claim.is_taken {
            self.out.tell_too(Notice::MatchIsTaken);
        }
        self.route_held_gestures();
    }

    /// A merger may join the match at the board with another, so that is read again.
    pub(super) fn rename(&mut self, from: Name, to: Name) {
        self.save_board();
        if let Err(refusal) = self.use_new_name(&from, &to) {
            return self.out.tell(refusal);
        }
        self.out.store(Change::Event(Event::Rename { from: from.clone(), to: to.clone() }));
        if self.holds_board() {
            self.resume(Some(self.shared.state().session_id()), false);
        }
        self.load_records();
        self.out.tell(Notice::Renamed { from, to });
    }

    /// Two who were merged elsewhere while they play each other here stay two.
    pub(super) fn follow_renaming(&mut self, Renaming { id, from, to }: Renaming) {
        self.out.store(Change::HeardOfRenaming(id));
        let is_seated =
            self.shared.play.credited_players().into_array().iter().any(|it| it.is_person(&from));
        if self.use_new_name(&from, &to).is_ok() && is_seated {
            self.out.tell_too(Notice::Renamed { from, to });
        }
    }

    /// Everything that holds the name must hear of it, or it would save under the old one.
    fn use_new_name(&mut self, from: &Name, to: &Name) -> Result<(), Refusal> {
        self.shared.play.rename(from, to, &mut self.out)?;
        for dialog in &mut self.dialogs {
            if let Dialog::SetUp(form) = dialog {
                form.proposal.rename(from, to);
            }
        }
        let levels = &mut self.shared.local.levels;
        let level = levels.remove(from.identity());
        if levels.contains_key(to.identity()) {
            // A merger leaves the level of the name that stays.
            self.level_before = None;
        } else if let Some(level) = level {
            levels.insert(to.identity().into(), level);
        }
        self.pages.review.rename(from, to);
        self.pages.puzzles.rename(from, to);
        let left = self.pages.suspended_browser.as_mut().map(|left| &mut left.browser);
        for browser in self.pages.browser.iter_mut().chain(left) {
            browser.rename(from, to);
        }
        if let Some(Awaited::Match(change)) = &mut self.awaited {
            change.proposal.rename(from, to);
        }
        self.are_records_current = false;
        Ok(())
    }
}

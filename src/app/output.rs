//! Where the pages and the seats put what they want to happen beyond themselves.

use std::collections::VecDeque;

use connect4::notation::{made_up_line, moves_line};
use connect4::rules::Game;

use super::play::FollowUp;
use super::{DiskRequest, Effect, Notice, Request, Signal};
use crate::app::Dialog;
use crate::store::Change;

#[derive(Default)]
pub struct Output {
    pub(super) notices: Vec<Notice>,
    pub(super) requests: VecDeque<Request>,
    pub(super) follow_ups: Vec<FollowUp>,
    pub(super) effects: Vec<Effect>,
    /// They are written in one transaction, with the board if that needs a save.
    pub(super) changes: Vec<Change>,
    pub(super) needs_save: bool,
    /// The number of the remote match's latest save among the changes.
    pub(super) link_awaits: Option<u64>,
}

impl Output {
    /// In place of what the players were told before.
    pub(super) fn tell(&mut self, notice: impl Into<Notice>) {
        self.notices = vec![notice.into()];
    }

    pub(super) fn tell_too(&mut self, notice: Notice) {
        self.notices.push(notice);
    }

    pub(super) fn request(&mut self, request: Request) {
        self.requests.push_back(request);
    }

    pub(super) fn open(&mut self, dialog: impl Into<Dialog>) {
        self.follow_ups.push(FollowUp::Open(Box::new(dialog.into())));
    }

    pub(super) fn effect(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(super) fn store(&mut self, change: Change) {
        self.changes.push(change);
    }

    pub(super) fn disk(&mut self, request: DiskRequest) {
        self.effect(Effect::Disk(request));
    }

    /// The first `made_up` moves are marked as such, lest they be read back as played.
    pub(super) fn copy_moves(&mut self, game: &Game, made_up: usize) {
        if game.moves().is_empty() {
            return self.tell(Notice::NothingToCopy);
        }
        let line = moves_line(game);
        let text = match made_up {
            0 => line.trim_start_matches("Moves: ").into(),
            _ => format!("{}\n{line}", made_up_line(made_up)),
        };
        self.effect(Effect::Signal(Signal::Copy(text)));
        self.tell(Notice::CopiedMoves { game: game.clone(), made_up });
    }
}

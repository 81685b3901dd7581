//! Whom the host lets in. Every connection asks here, so wrong codes are counted across all of them.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::remote::{Code, MAX_WRONG_CODES, RejoinKey};

#[derive(Default)]
pub struct Admission(Mutex<Secrets>);

#[derive(Default)]
struct Secrets {
    invitation: Option<Invitation>,
    key: Option<RejoinKey>,
}

struct Invitation {
    code: Code,
    tries_left: u8,
    has_seen_other_version: bool,
}

/// Why the host does not go on with a handshake.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rejection {
    CodeWanted,
    HasGuest,
    CodeRetired,
    WrongCode { tries_left: u8 },
}

impl Admission {
    /// With the code that was given, or else a random one.
    pub fn invite(&self, given: Option<Code>) -> Result<Code, getrandom::Error> {
        let code = given.unwrap_or(Code::of_random(getrandom::u64()?));
        let invitation =
            Invitation { code, tries_left: MAX_WRONG_CODES, has_seen_other_version: false };
        self.secrets().invitation = Some(invitation);
        Ok(code)
    }

    pub fn stop_inviting(&self) {
        self.secrets().invitation = None;
    }

    pub fn expect(&self, key: Option<RejoinKey>) {
        self.secrets().key = key;
    }

    pub fn key(&self) -> Option<RejoinKey> {
        self.secrets().key
    }

    pub fn code(&self) -> Result<Code, Rejection> {
        self.secrets().open_invitation().map(|invitation| invitation.code)
    }

    /// For one who has no secret, or a key that is not this match's.
    pub fn rejection(&self) -> Rejection {
        self.code().err().unwrap_or(Rejection::CodeWanted)
    }

    /// Counts a guess at this code. Once the code is retired, a right guess gets the same answer as
    /// a wrong one, so that guesses made side by side gain nothing.
    pub fn judge(&self, code: Code, is_right: bool) -> Result<(), Rejection> {
        let mut secrets = self.secrets();
        let invitation = secrets.open_invitation()?;
        if invitation.code != code {
            return Err(Rejection::CodeWanted);
        }
        if !is_right {
            invitation.tries_left -= 1;
            return Err(Rejection::WrongCode { tries_left: invitation.tries_left });
        }
        Ok(())
    }

    /// It is news once for each code, so that strangers cannot fill the screen with it.
    pub fn note_other_version(&self) -> bool {
        let mut secrets = self.secrets();
        let Some(invitation) = &mut secrets.invitation else { return false };
        let is_news = !invitation.has_seen_other_version;
        invitation.has_seen_other_version = true;
        is_news
    }

    fn secrets(&self) -> MutexGuard<'_, Secrets> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Secrets {
    fn open_invitation(&mut self) -> Result<&mut Invitation, Rejection> {
        match &mut self.invitation {
            None => Err(Rejection::HasGuest),
            Some(Invitation { tries_left: 0, .. }) => Err(Rejection::CodeRetired),
            Some(invitation) => Ok(invitation),
        }
    }
}

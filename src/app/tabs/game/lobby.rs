//! The Game tab while a remote match waits: for an address, a code, or the other player.

use crate::app::page::Capture;
use crate::app::prompt::Response;
use crate::app::{Field, FieldError, FieldTitle, Gesture, Output, Prompt, RemoteRequest, Shared};
use crate::keymap::{Label, Line, Table};
use crate::link::{CallFailure, Wait};
use crate::model::Name;

/// Before the two have met.
#[derive(Default)]
pub struct Lobby {
    pub wait: Option<Wait>,
    /// The field for what the link waits for, if that is typed.
    pub prompt: Option<Prompt>,
    /// What to suggest, if the guest is to be asked for a name. The command has an option instead.
    name_to_suggest: Option<String>,
    last_address: String,
}

impl Lobby {
    pub(super) fn ask_for_name(&mut self, suggestion: Option<&Name>) {
        self.name_to_suggest = Some(suggestion.map_or("", Name::as_str).into());
    }

    pub(super) fn follow(&mut self, shared: &Shared) {
        let wait = if shared.play.is_in_lobby() { shared.play.wait() } else { None };
        if wait == self.wait {
            return;
        }
        let field = match (&wait, &self.name_to_suggest) {
            (Some(Wait::NeedsAddress), Some(name)) => Some(Field::new(FieldTitle::OwnName, name)),
            (Some(Wait::NeedsAddress), None) => Some(self.address_field()),
            (Some(Wait::NeedsCode { .. }), _) => Some(Field::new(FieldTitle::Code, "")),
            (Some(Wait::Failed(_, CallFailure::SameName)), _) => {
                Some(Field::new(FieldTitle::OwnName, ""))
            }
            _ => None,
        };
        if let Some(Wait::Calling { address, .. }) = &wait {
            self.last_address = address.to_string();
        }
        self.prompt = field.map(Prompt::from);
        self.wait = wait;
    }

    fn address_field(&self) -> Field {
        Field::new(FieldTitle::Address, &self.last_address)
    }

    pub(super) fn capture(&self) -> Capture {
        self.prompt.as_ref().map_or(Capture::Dialog, Prompt::capture)
    }

    pub(super) fn legend(&self) -> Vec<Line> {
        self.prompt.as_ref().map_or_else(|| self.keys().lines, Prompt::legend)
    }

    fn keys(&self) -> Table<RemoteRequest> {
        let mut keys = self.wait.as_ref().map_or_else(Table::new, ways_out);
        if matches!(self.wait, Some(Wait::Failed(..) | Wait::Calling { .. })) {
            keys.bar(Label::OtherAddress, [RemoteRequest::FindSomeoneElse]);
        }
        keys.bar(Label::Cancel, [RemoteRequest::Leave]);
        keys
    }

    pub(super) fn handle(&mut self, gesture: &Gesture, shared: &Shared, out: &mut Output) {
        let Some(prompt) = &mut self.prompt else {
            if let Some(request) = shared.command(self.keys(), gesture)
                && !gesture.is_repeat()
            {
                out.request(request.into());
            }
            return;
        };
        match prompt.handle(gesture, shared) {
            Response::Cancelled => out.request(RemoteRequest::Leave.into()),
            Response::Text(text, _) => {
                if let Err(error) = self.take_text(text.trim(), out)
                    && let Some(prompt) = &mut self.prompt
                {
                    prompt.refuse(error);
                }
            }
            Response::StillOpen | Response::Answer(_) => {}
        }
    }

    fn take_text(&mut self, text: &str, out: &mut Output) -> Result<(), FieldError> {
        let Some(Prompt::Field(field)) = &self.prompt else { return Ok(()) };
        let request = match field.title {
            FieldTitle::Code => RemoteRequest::GiveCode(text.parse().map_err(FieldError::Code)?),
            FieldTitle::Address => RemoteRequest::Call(text.parse().map_err(FieldError::Address)?),
            _ => return self.take_name(text, out),
        };
        out.request(request.into());
        Ok(())
    }

    fn take_name(&mut self, text: &str, out: &mut Output) -> Result<(), FieldError> {
        let name =
            if text.is_empty() { None } else { Some(text.parse().map_err(FieldError::Name)?) };
        out.request(RemoteRequest::SetName(name).into());
        self.name_to_suggest = None;
        if self.wait == Some(Wait::NeedsAddress) {
            self.prompt = Some(self.address_field().into());
        } else {
            out.request(RemoteRequest::TryAgain.into());
        }
        Ok(())
    }
}

fn ways_out(wait: &Wait) -> Table<RemoteRequest> {
    let mut keys = Table::new();
    let label = match wait {
        Wait::NewNames(_) => {
            keys.bar(Label::SamePerson, [RemoteRequest::SamePeople(true)]);
            keys.bar(Label::OwnMatch, [RemoteRequest::SamePeople(false)]);
            return keys;
        }
        // The key that drops a disc must not give up one's own copy.
        Wait::Disputes(_) => Label::TakeHostsCopy,
        Wait::CodeRetired => Label::NewCode,
        _ if wait.is_stuck() => Label::TryAgain,
        _ => return keys,
    };
    keys.bar(label, [RemoteRequest::TryAgain]);
    keys
}

/// At the board, these come before the game's keys.
pub fn urgent_keys(shared: &Shared) -> Table<RemoteRequest> {
    let mut keys = Table::new();
    if let Some(wait) = shared.play.wait() {
        keys = ways_out(&wait);
        keys.bar(Label::SomeoneElse, [RemoteRequest::FindSomeoneElse]);
    } else if shared.play.sitting().is_some_and(|sitting| sitting.question().is_some()) {
        keys.bar(Label::Yes, [RemoteRequest::Answer { agrees: true }]);
        keys.bar(Label::No, [RemoteRequest::Answer { agrees: false }]);
    }
    keys
}

//! While a remote match waits: for an address, a code, or the other player.

use super::field::Typing;
use crate::app::dialog::invalid;
use crate::app::{Field, FieldError, FieldPurpose, Gesture, Output, RemoteRequest, Shared};
use crate::keymap::{Label, Table};
use crate::model::Name;
use crate::remote::{CallFailure, Wait};

/// Before the two have met.
#[derive(Default)]
pub struct Lobby {
    pub wait: Option<Wait>,
    /// The field for what the link waits for, if that is typed.
    pub field: Option<Field>,
    /// What to suggest, if the guest is to be asked for a name. The command has an option instead.
    name_to_suggest: Option<String>,
    last_address: String,
}

impl Lobby {
    pub(super) fn asking_for_name(suggestion: Option<&Name>) -> Self {
        Self {
            name_to_suggest: Some(suggestion.map_or("", Name::as_str).into()),
            ..Self::default()
        }
    }

    pub(super) fn follow(&mut self, shared: &Shared) {
        let wait = shared.play.wait();
        if wait == self.wait {
            return;
        }
        self.field = match (&wait, &self.name_to_suggest) {
            (Some(Wait::NeedsAddress), Some(name)) => Some(Field::new(FieldPurpose::OwnName, name)),
            (Some(Wait::NeedsAddress), None) => Some(self.address_field()),
            (Some(Wait::NeedsCode { .. }), _) => Some(Field::new(FieldPurpose::Code, "")),
            (Some(Wait::Failed(_, CallFailure::SameName)), _) => {
                Some(Field::new(FieldPurpose::OwnName, ""))
            }
            _ => None,
        };
        if let Some(Wait::Calling { address, .. }) = &wait {
            self.last_address = address.to_string();
        }
        self.wait = wait;
    }

    fn address_field(&self) -> Field {
        Field::new(FieldPurpose::Address, &self.last_address)
    }

    pub(super) fn keys(&self) -> Table<RemoteRequest> {
        let mut keys = self.wait.as_ref().map_or_else(Table::new, ways_out);
        if matches!(self.wait, Some(Wait::Failed(..) | Wait::Calling { .. })) {
            keys.bar(Label::OtherAddress, [RemoteRequest::FindSomeoneElse]);
        }
        keys.bar(Label::Cancel, [RemoteRequest::Leave]);
        keys
    }

    pub(super) fn handle(&mut self, gesture: &Gesture, shared: &Shared, out: &mut Output) {
        let Some(field) = &mut self.field else {
            if let Some(request) = shared.command(self.keys(), gesture)
                && !gesture.is_repeat()
            {
                out.request(request.into());
            }
            return;
        };
        match field.handle(gesture, shared) {
            Typing::GoesOn => {}
            Typing::Cancelled => out.request(RemoteRequest::Leave.into()),
            Typing::Done => {
                let (purpose, text) = (field.purpose.clone(), field.draft.text.clone());
                let taken = self.take_text(&purpose, text.trim(), out);
                if let Some(field) = &mut self.field {
                    field.refuse_if(taken);
                }
            }
        }
    }

    fn take_text(
        &mut self,
        purpose: &FieldPurpose,
        text: &str,
        out: &mut Output,
    ) -> Result<(), FieldError> {
        let request = match purpose {
            FieldPurpose::Code => RemoteRequest::GiveCode(text.parse().map_err(invalid)?),
            FieldPurpose::Address => RemoteRequest::Call(text.parse().map_err(invalid)?),
            _ => return self.take_name(text, out),
        };
        out.request(request.into());
        Ok(())
    }

    fn take_name(&mut self, text: &str, out: &mut Output) -> Result<(), FieldError> {
        let name = if text.is_empty() { None } else { Some(text.parse().map_err(invalid)?) };
        out.request(RemoteRequest::SetName(name).into());
        self.name_to_suggest = None;
        if self.wait == Some(Wait::NeedsAddress) {
            self.field = Some(self.address_field());
        } else {
            out.request(RemoteRequest::TryAgain.into());
        }
        Ok(())
    }
}

pub fn ways_out(wait: &Wait) -> Table<RemoteRequest> {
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

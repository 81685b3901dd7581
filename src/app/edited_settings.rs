//! Which lines of the settings file have been edited, and so count as the latest choice.

use std::collections::BTreeMap;

use connect4::rules::Disc;
use strum::VariantArray;

use crate::model::{Choice, Proposal, Session, Setting};
use crate::store::{Mistake, SettingLine, Settings};

/// Who plays is not for a party to follow. Returns only the choices that fit.
pub fn follow_settings_in_party(
    session: &Session,
    seen: &mut BTreeMap<Setting, String>,
    settings: &mut Settings,
) -> (Proposal, Vec<Choice>) {
    for setting in Setting::LINE_UP {
        seen.remove(&setting);
        settings.choices.remove(&setting);
    }
    let before = seen.clone();
    let (proposal, mut choices) = follow_settings(session, seen, settings);
    choices.retain(|choice| seen.get(&choice.setting()) != before.get(&choice.setting()));
    (proposal, choices)
}

/// Takes over each setting that was edited since it was last seen: the latest choice wins. Returns
/// the proposal with those that fit, and all of them as choices.
pub fn follow_settings(
    session: &Session,
    seen: &mut BTreeMap<Setting, String>,
    settings: &mut Settings,
) -> (Proposal, Vec<Choice>) {
    let mut reverted = Vec::new();
    let mut edited = Vec::new();
    for setting in Setting::VARIANTS {
        match (settings.choices.get(setting), seen.get(setting)) {
            (Some(line), Some(text)) if line.text == *text => {}
            (Some(line), _) => edited.push(line.clone()),
            // A line that is missing may only be one that could not be read.
            (None, Some(_)) if settings.mistakes.is_empty() => {
                reverted.push(setting.default_choice());
                seen.remove(setting);
            }
            (None, _) => {}
        }
    }
    let mut proposal = session.amend(&session.proposal(), &reverted).unwrap_or(session.proposal());

    // Some are right only together, such as two names that change places.
    let choices: Vec<_> = edited.iter().map(|line| line.choice.clone()).collect();
    let together = session.amend(&proposal, &choices);
    for SettingLine { line, text, choice } in edited {
        let setting = choice.setting();
        let amended = match &together {
            Ok(all) => Ok(all.clone()),
            // Taken alone, the second of two equal names would move the first to the other colour.
            Err(error) if setting == Setting::Yellow && has_one_name_twice(settings) => {
                Err(error.clone())
            }
            Err(_) => session.amend(&proposal, &[choice]),
        };
        match amended {
            Ok(amended) => {
                proposal = amended;
                seen.insert(setting, text);
            }
            Err(error) => settings.mistakes.push(Mistake { line: Some(line), cause: error.into() }),
        }
    }
    (proposal, [reverted, choices].concat())
}

fn has_one_name_twice(settings: &Settings) -> bool {
    let name_of = |colour| match &settings.choices.get(&Setting::name_of(colour))?.choice {
        Choice::Person(_, name) => name.as_ref(),
        _ => None,
    };
    match (name_of(Disc::Red), name_of(Disc::Yellow)) {
        (Some(red), Some(yellow)) => red.is(yellow),
        _ => false,
    }
}

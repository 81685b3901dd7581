//! `settings.toml`. People write it and the game never does. A mistake costs only its own line.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use connect4::notation::{Lines, MAX_LINE_BYTES};
use strum::VariantArray;
use toml::de::{DeTable, DeValue};

use super::open_if_there;
use super::problem::Obstacle;
use crate::model::{Choice, ChoiceError, Setting, TermsError};

pub const SETTINGS_FILE: &str = "settings.toml";
/// A file with more broken lines than this is some other kind of file.
const MAX_BROKEN_LINES: usize = 12;
/// An open bracket is noticed only on a later line, so this many before it are looked at too.
const MAX_SUSPECT_LINES: usize = 8;

/// What is ignored, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake<Cause> {
    /// `None` for the whole file.
    pub line: Option<usize>,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SettingError {
    /// In the words of the system, or of the TOML parser.
    #[error("{0}")]
    Unreadable(String),
    #[error("it is not TOML: {0}")]
    NotToml(String),
    #[error("the file is larger than the limit of {} KB", MAX_LINE_BYTES / 1024)]
    TooLarge,
    #[error("there is no setting {0:?}, only {known}, animation, flags, mouse and spoken", known = known_settings())]
    Unknown(String),
    #[error("{0} is true or false")]
    NotASwitch(String),
    #[error("{0} takes one value")]
    NotOneValue(Setting),
    #[error("{setting} = {text:?}: {advice}")]
    BadValue { setting: Setting, text: String, advice: ChoiceError },
    #[error("write [keys] on a line of its own, and the commands below it")]
    KeysNotATable,
    #[error("give a key, or a list of keys")]
    NotKeys,
    #[error(transparent)]
    Terms(#[from] TermsError),
}

/// A line of the `[keys]` table, as it is written.
#[derive(Clone, Debug, PartialEq)]
pub struct KeySetting {
    pub line: usize,
    pub command: String,
    pub keys: Vec<String>,
}

/// A line that chooses something.
#[derive(Clone, Debug, PartialEq)]
pub struct SettingLine {
    pub line: usize,
    pub text: String,
    pub choice: Choice,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub choices: BTreeMap<Setting, SettingLine>,
    pub animation: bool,
    pub flags: bool,
    pub mouse: bool,
    pub spoken: bool,
    pub keys: Vec<KeySetting>,
    pub mistakes: Vec<Mistake<SettingError>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            choices: BTreeMap::new(),
            animation: true,
            flags: true,
            mouse: true,
            spoken: false,
            keys: Vec::new(),
            mistakes: Vec::new(),
        }
    }
}

impl Settings {
    pub fn of_user() -> Self {
        super::config_folder().as_deref().map(Self::read).unwrap_or_default()
    }

    /// The defaults, if there is no file.
    pub fn read(config_folder: &Path) -> Self {
        match open_if_there(&config_folder.join(SETTINGS_FILE)) {
            Ok(Some(file)) => Self::parse(file),
            Ok(None) => Self::default(),
            Err(error) => Self::ignored(SettingError::Unreadable(error.to_string())),
        }
    }

    pub fn parse(input: impl Read) -> Self {
        Self::try_parse(input).unwrap_or_else(Self::ignored)
    }

    fn ignored(cause: SettingError) -> Self {
        Self { mistakes: vec![Mistake { line: None, cause }], ..Self::default() }
    }

    fn try_parse(input: impl Read) -> Result<Self, SettingError> {
        let mut settings = Self::default();
        let mut lines = plain_lines(input)?;
        for (line, number) in lines.iter_mut().zip(1..) {
            if has_stray_byte(line) {
                line.clear();
                let cause = unreadable(Obstacle::NotUtf8);
                settings.mistakes.push(Mistake { line: Some(number), cause });
            }
        }
        let text = settings.without_broken_lines(lines)?;
        let table = DeTable::parse(&text).map_err(|error| unreadable(error.message()))?;
        for (key, value) in table.get_ref() {
            let name = key.get_ref().to_lowercase().replace('_', "-");
            let line = line_at(&text, key.span().start);
            if let Err(cause) = settings.take(&name, line, value.get_ref(), &text) {
                settings.mistakes.push(Mistake { line: Some(line), cause });
            }
        }
        settings.keys.sort_by_key(|keys| keys.line);
        settings.mistakes.sort_by_key(|mistake| mistake.line);
        Ok(settings)
    }

    fn take(
        &mut self,
        name: &str,
        line: usize,
        value: &DeValue,
        file_text: &str,
    ) -> Result<(), SettingError> {
        let switch = value.as_bool().ok_or_else(|| SettingError::NotASwitch(name.into()));
        match name {
            "animation" => self.animation = switch?,
            "flags" => self.flags = switch?,
            "mouse" => self.mouse = switch?,
            "spoken" => self.spoken = switch?,
            "keys" => {
                self.take_keys(value.as_table().ok_or(SettingError::KeysNotATable)?, file_text)
            }
            _ => {
                let setting: Setting = name.parse().or(Err(SettingError::Unknown(name.into())))?;
                let text = text_of(value).ok_or(SettingError::NotOneValue(setting))?;
                let choice = match setting.parse(&text) {
                    Ok(choice) => choice,
                    Err(advice) => return Err(SettingError::BadValue { setting, text, advice }),
                };
                self.choices.insert(setting, SettingLine { line, text, choice });
            }
        }
        Ok(())
    }

    fn take_keys(&mut self, table: &DeTable, file_text: &str) {
        for (command, value) in table {
            let line = line_at(file_text, command.span().start);
            let keys = match value.get_ref() {
                DeValue::Array(keys) => keys.iter().map(|key| text_of(key.get_ref())).collect(),
                key => text_of(key).map(|key| vec![key]),
            };
            match keys {
                Some(keys) => {
                    self.keys.push(KeySetting {
                        line,
                        command: command.get_ref().to_string(),
                        keys,
                    });
                }
                None => {
                    self.mistakes.push(Mistake { line: Some(line), cause: SettingError::NotKeys })
                }
            }
        }
    }

    /// Blanks and reports each line that is no TOML, until the rest is.
    fn without_broken_lines(&mut self, mut lines: Vec<String>) -> Result<String, SettingError> {
        while let Some(fault) = first_fault(&lines) {
            if self.mistakes.len() >= MAX_BROKEN_LINES {
                return Err(SettingError::NotToml(self.mistakes[0].cause.to_string()));
            }
            let cause = unreadable(fault.message);
            let Some(index) = broken_line(&lines, fault.seen_at) else { return Err(cause) };
            lines[index].clear();
            self.mistakes.push(Mistake { line: Some(index + 1), cause });
        }
        Ok(lines.join("\n"))
    }
}

struct Fault {
    /// The number of the line at which the parser gave up.
    seen_at: usize,
    message: String,
}

fn first_fault(lines: &[String]) -> Option<Fault> {
    let text = lines.join("\n");
    let error = DeTable::parse(&text).err()?;
    let offset = error.span().map_or(0, |span| span.start);
    Some(Fault { seen_at: line_at(&text, offset), message: error.message().into() })
}

/// The index of the line that first makes the text fail, or else of the one where that is seen.
fn broken_line(lines: &[String], seen_at: usize) -> Option<usize> {
    let filled = (0..seen_at.min(lines.len())).filter(|&index| !lines[index].trim().is_empty());
    let suspects: Vec<_> = filled.rev().take(MAX_SUSPECT_LINES).collect();
    let breaks_it = |&&index: &&usize| {
        first_fault(&lines[..=index]).is_some() && first_fault(&lines[..index]).is_none()
    };
    suspects.iter().find(breaks_it).or(suspects.first()).copied()
}

fn plain_lines(input: impl Read) -> Result<Vec<String>, SettingError> {
    let mut lines = Vec::new();
    let mut bytes = 0;
    for line in Lines::new(input) {
        // Settings copied from a page or a chat bring code fences and no-break spaces along.
        let line = line.map_err(unreadable)?.replace('\u{a0}', " ");
        bytes += line.len() + 1;
        if bytes > MAX_LINE_BYTES {
            return Err(SettingError::TooLarge);
        }
        let kept = if line.starts_with("```") { "" } else { line.trim_end_matches('\x1a') };
        lines.push(kept.into());
    }
    Ok(lines)
}

/// One in a comment does no harm. The parser knows a comment from a `#` in a name.
fn has_stray_byte(line: &str) -> bool {
    let Some((before, _)) = line.split_once(char::REPLACEMENT_CHARACTER) else { return false };
    !before.contains('#') || DeTable::parse(before).is_err()
}

fn unreadable(cause: impl ToString) -> SettingError {
    SettingError::Unreadable(cause.to_string())
}

fn known_settings() -> String {
    Setting::VARIANTS.iter().map(Setting::to_string).collect::<Vec<_>>().join(", ")
}

fn line_at(text: &str, offset: usize) -> usize {
    text.get(..offset).unwrap_or(text).matches('\n').count() + 1
}

fn text_of(value: &DeValue) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) if number.radix() == 10 => Some(number.as_str().into()),
        DeValue::Float(number) => Some(number.as_str().into()),
        DeValue::Boolean(is_on) => Some(is_on.to_string()),
        _ => None,
    }
}

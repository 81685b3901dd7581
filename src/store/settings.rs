//! `settings.toml`. People write it and the game never does. A mistake costs only its own line.

use std::collections::BTreeMap;
use std::fmt;
use std::io::Read;
use std::path::Path;

use connect4::notation::{Lines, MAX_LINE_BYTES};
use strum::VariantArray;
use toml::de::{DeTable, DeValue};

use super::open_if_there;
use crate::model::{Choice, Term};

const FILE: &str = "settings.toml";
/// A file with more broken lines than this is some other kind of file.
const MAX_BROKEN_LINES: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub line: Option<usize>,
    pub cause: String,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{FILE}, line {line} is ignored: {}", self.cause),
            None => write!(f, "{FILE} is ignored: {}", self.cause),
        }
    }
}

/// A line of the `[keys]` table, as it is written.
#[derive(Clone, Debug, PartialEq)]
pub struct KeySetting {
    pub line: usize,
    pub command: String,
    pub keys: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// Each with its line and its text.
    pub choices: BTreeMap<Term, (usize, String, Choice)>,
    pub animation: bool,
    pub mouse: bool,
    pub keys: Vec<KeySetting>,
    pub mistakes: Vec<Mistake>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            choices: BTreeMap::new(),
            animation: true,
            mouse: true,
            keys: Vec::new(),
            mistakes: Vec::new(),
        }
    }
}

impl Settings {
    /// The defaults, if there is no file.
    pub fn read(config_folder: &Path) -> Self {
        match open_if_there(&config_folder.join(FILE)) {
            Ok(file) => file.map(Self::parse).unwrap_or_default(),
            Err(error) => Self::ignored(error.to_string()),
        }
    }

    fn ignored(cause: String) -> Self {
        Self { mistakes: vec![Mistake { line: None, cause }], ..Self::default() }
    }

    pub fn parse(input: impl Read) -> Self {
        let mut settings = Self::default();
        let text = match plain_lines(input).and_then(|lines| settings.without_broken_lines(lines)) {
            Ok(text) => text,
            Err(cause) => return Self::ignored(cause),
        };
        for (key, value) in DeTable::parse(&text).iter().flat_map(|table| table.get_ref()) {
            let (name, line) =
                (key.get_ref().to_lowercase().replace('_', "-"), line_at(&text, key.span().start));
            let taken = match (&*name, value.get_ref()) {
                ("keys", DeValue::Table(keys)) => {
                    for (command, keys) in keys {
                        settings.take_keys(
                            line_at(&text, command.span().start),
                            command.get_ref(),
                            keys.get_ref(),
                        );
                    }
                    Ok(())
                }
                ("keys", _) => {
                    Err("write [keys] on a line of its own, and the commands below it".into())
                }
                (_, value) => settings.take(&name, line, value),
            };
            settings.mistakes.extend(taken.err().map(|cause| Mistake { line: Some(line), cause }));
        }
        settings.keys.sort_by_key(|keys| keys.line);
        settings.mistakes.sort_by_key(|mistake| mistake.line);
        settings
    }

    fn take(&mut self, name: &str, line: usize, value: &DeValue) -> Result<(), String> {
        let switch = || value.as_bool().ok_or(format!("{name} is true or false"));
        match name {
            "animation" => self.animation = switch()?,
            "mouse" => self.mouse = switch()?,
            _ => {
                let known =
                    || Term::VARIANTS.iter().map(Term::to_string).collect::<Vec<_>>().join(", ");
                let unknown = |_| {
                    format!("there is no setting {name:?}, only {}, animation and mouse", known())
                };
                let term: Term = name.parse().map_err(unknown)?;
                let text = text_of(value).ok_or(format!("{name} takes one value"))?;
                let choice =
                    term.parse(&text).map_err(|advice| format!("{name} = {text:?}: {advice}"))?;
                self.choices.insert(term, (line, text, choice));
            }
        }
        Ok(())
    }

    fn take_keys(&mut self, line: usize, command: &str, value: &DeValue) {
        let keys = match value {
            DeValue::Array(keys) => keys.iter().map(|key| text_of(key.get_ref())).collect(),
            key => text_of(key).map(|key| vec![key]),
        };
        match keys {
            Some(keys) => self.keys.push(KeySetting { line, command: command.into(), keys }),
            None => self
                .mistakes
                .push(Mistake { line: Some(line), cause: "give a key, or a list of keys".into() }),
        }
    }

    /// Blanks and reports each line that is no TOML, until the rest is.
    fn without_broken_lines(&mut self, mut lines: Vec<String>) -> Result<String, String> {
        let fault = |lines: &[String]| {
            let text = lines.join("\n");
            let error = DeTable::parse(&text).err()?;
            Some((
                line_at(&text, error.span().map_or(0, |span| span.start)),
                error.message().to_owned(),
            ))
        };
        while let Some((seen_at, cause)) = fault(&lines) {
            if self.mistakes.len() == MAX_BROKEN_LINES {
                return Err(format!("it is not TOML: {}", self.mistakes[0].cause));
            }
            // An open bracket is noticed only on a later line.
            let suspects: Vec<_> = (0..seen_at.min(lines.len()))
                .rev()
                .filter(|&index| !lines[index].trim().is_empty())
                .take(8)
                .collect();
            let is_broken_alone = |&&index: &&usize| {
                fault(&lines[..=index]).is_some() && fault(&lines[..index]).is_none()
            };
            let Some(&index) = suspects.iter().find(is_broken_alone).or(suspects.first()) else {
                return Err(cause);
            };
            lines[index].clear();
            self.mistakes.push(Mistake { line: Some(index + 1), cause });
        }
        Ok(lines.join("\n"))
    }
}

fn plain_lines(input: impl Read) -> Result<Vec<String>, String> {
    let (mut lines, mut bytes) = (Vec::new(), 0);
    for line in Lines::new(input) {
        // Settings copied from a page or a chat bring code fences and no-break spaces along.
        let line = line.map_err(|error| error.to_string())?.replace('\u{a0}', " ");
        bytes += line.len() + 1;
        if bytes > MAX_LINE_BYTES {
            return Err(format!(
                "the file is larger than the limit of {} KB",
                MAX_LINE_BYTES / 1024
            ));
        }
        lines.push(if line.starts_with("```") { "" } else { line.trim_end_matches('\x1a') }.into());
    }
    Ok(lines)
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

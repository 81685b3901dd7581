use std::io::Write;

use anyhow::Result;
use strum::VariantArray;

use super::output::{self, Status};
use crate::app::App;
use crate::keymap::{CommandName, Keymap};
use crate::store::{self, Settings};

/// Every command with the keys that it has now, as the settings would write them.
pub fn run(out: &mut impl Write) -> Result<Status> {
    let settings = store::config_folder().as_deref().map(Settings::read).unwrap_or_default();
    let (keymap, mistakes) = Keymap::new(&settings.keys, App::screens);
    writeln!(out, "[keys]")?;
    for &name in CommandName::VARIANTS {
        let keys: Vec<_> = keymap
            .keys(name)
            .iter()
            .map(|key| format!("{:?}", key.to_string().to_lowercase()))
            .collect();
        writeln!(out, "{name} = [{}]", keys.join(", "))?;
    }
    out.flush()?;
    settings.mistakes.iter().chain(&mistakes).for_each(output::message);
    Ok(if settings.mistakes.is_empty() && mistakes.is_empty() {
        Status::Success
    } else {
        Status::Invalid
    })
}

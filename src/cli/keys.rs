use std::io::Write;

use anyhow::Result;
use strum::VariantArray;

use super::output::{self, Status};
use crate::app::App;
use crate::keymap::{CommandName, Key, Keymap};
use crate::store::Settings;
use crate::words::setting_mistake;

/// Every command with the keys that it has now, as the settings would write them.
pub fn run(out: &mut impl Write) -> Result<Status> {
    let settings = Settings::of_user();
    let (keymap, key_mistakes) = Keymap::new(&settings.keys, &App::screens());
    writeln!(out, "[keys]")?;
    for &name in CommandName::VARIANTS {
        let quoted = |key: &Key| format!("{:?}", key.to_string().to_lowercase());
        let keys: Vec<_> = keymap.keys(name).iter().map(quoted).collect();
        writeln!(out, "{name} = [{}]", keys.join(", "))?;
    }
    out.flush()?;

    let mut mistakes: Vec<_> = settings.mistakes.iter().map(setting_mistake).collect();
    mistakes.extend(key_mistakes.iter().map(setting_mistake));
    for mistake in &mistakes {
        output::message(mistake);
    }
    Ok(if mistakes.is_empty() { Status::Success } else { Status::Invalid })
}

//! Progress bars on stderr.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

pub fn of_positions(total: Option<u64>) -> ProgressBar {
    match total {
        Some(_) => bar(total, "{spinner} {wide_bar} {pos}/{len} positions{searched}, {elapsed}"),
        None => bar(total, "{spinner} {pos} positions solved{searched}, {elapsed}"),
    }
}

/// It shows only on a terminal, and only once the work has taken half a second.
pub fn bar(total: Option<u64>, template: &str) -> ProgressBar {
    const PATIENCE: Duration = Duration::from_millis(500);
    const TICK: Duration = Duration::from_millis(120);

    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden()).with_style(style);
    let later = bar.downgrade();
    let _ = std::thread::Builder::new().spawn(move || {
        std::thread::sleep(PATIENCE);
        if let Some(bar) = later.upgrade()
            && !bar.is_finished()
        {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(TICK);
        }
    });
    bar.with_finish(indicatif::ProgressFinish::AndClear)
}

//! Progress indicators for long commands.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// Shows, on a terminal, that work of unknown length goes on.
pub fn spinner(message: String) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_message(message);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}

/// Shows, on a terminal, how many of `total` `things` are done.
pub fn bar(total: u64, things: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {prefix}, {eta} left");
    ProgressBar::new(total).with_prefix(things).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

//! Progress indicators for long commands.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use super::print_to_stderr;

/// A log gets a line when the work starts, and then one in every such time.
const LOG_INTERVAL: Duration = Duration::from_secs(5);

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

/// Shows how many things are done: as a bar on a terminal, and as a line now and then in a log.
pub struct Progress {
    bar: ProgressBar,
    work: String,
    next_line: Mutex<Instant>,
}

impl Progress {
    /// Each line of a log starts with the name of the `work`.
    pub fn new(work: String, things: &'static str) -> Self {
        Self { bar: bar(1, things), work, next_line: Mutex::new(Instant::now()) }
    }

    /// The `total` may grow.
    pub fn set(&self, done: usize, total: usize) {
        self.bar.set_length(total as u64);
        self.bar.set_position(done as u64);
        if self.bar.is_hidden() && self.is_line_due(Instant::now()) {
            let [done, total] = [done, total].map(|count| HumanCount(count as u64));
            print_to_stderr(format_args!("{}: {done} of {total} {}", self.work, self.bar.prefix()));
        }
    }

    fn is_line_due(&self, now: Instant) -> bool {
        let Ok(mut next_line) = self.next_line.lock() else { return false };
        let is_due = now >= *next_line;
        if is_due {
            *next_line = now + LOG_INTERVAL;
        }
        is_due
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_gets_a_line_at_once_and_then_one_in_each_interval() {
        let (progress, start) = (Progress::new("Counting".into(), "sheep"), Instant::now());
        let lines = (0..12).filter(|&second| progress.is_line_due(start + Duration::from_secs(second)));
        assert_eq!(Vec::from_iter(lines), [0, 5, 10]);
    }
}

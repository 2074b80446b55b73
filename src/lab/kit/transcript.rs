//! What a student's code prints during a check, cut down to the lines that led to the failure.

use std::io::{self, PipeReader, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use super::report::printable;

/// Printed before each variation, and before the questions that only serve to name a mistake.
pub const NEXT_VARIATION: char = '\u{1e}';
pub const DIAGNOSIS: char = '\u{1d}';

/// How much is kept: the last bytes, and the last lines of those.
const TAIL_BYTES: usize = 16 * 1024;
const TAIL_LINES: usize = 8;
const MAX_LINE_LENGTH: usize = 400;

static IS_CAPTURED: AtomicBool = AtomicBool::new(false);

/// Turns on the markers, for a process whose output [`keep_tail`] reads.
pub fn begin() {
    IS_CAPTURED.store(true, Ordering::Relaxed);
}

pub fn mark(marker: char) {
    if IS_CAPTURED.load(Ordering::Relaxed) {
        let _ = writeln!(io::stdout(), "{marker}");
    }
}

/// Reads `output` to its end on another thread, however much there is, and sends the last of it.
pub fn keep_tail(mut output: PipeReader) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let (mut tail, mut block) = (Vec::new(), [0; TAIL_BYTES]);
        while let Ok(count @ 1..) = output.read(&mut block) {
            tail.extend(&block[..count]);
            tail.drain(..tail.len().saturating_sub(TAIL_BYTES));
        }
        sender.send(tail)
    });
    receiver
}

/// The last lines of the last variation, up to its failure.
pub fn last_lines(printed: &str) -> String {
    let variation = printed.rsplit(NEXT_VARIATION).next().unwrap_or_default();
    let printed = printable(variation.split(DIAGNOSIS).next().unwrap_or_default());
    let lines: Vec<String> = printed.trim().lines().map(|line| line.chars().take(MAX_LINE_LENGTH).collect()).collect();
    lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_what_led_to_the_failure_and_nothing_that_steers_a_terminal() {
        let printed = format!("passed\n{NEXT_VARIATION}\nfirst\r\n\u{1b}second\n{DIAGNOSIS}\naside\n");
        assert_eq!(last_lines(&printed), "first\nsecond");
    }
}

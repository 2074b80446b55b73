//! Runs each check in a process of its own, so that nothing a student's code does can reach the others.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use wait_timeout::ChildExt;

use super::compile::Program;
use super::memory;
use super::report::{Failure, Report, printable};
use super::runner::{self, Answer, Job, MEMORY_LIMIT, TOO_MUCH_MEMORY};
use super::transcript::{keep_tail, last_lines};
use crate::lab::{Check, Lab};

/// How long one check may take. A right answer needs some tenths of a second at the most.
const TIME_LIMIT: Duration = Duration::from_secs(3);

/// Time that a check spends waiting for a busy processor does not count against its limit, up to this much.
const MAX_EXTRA_TIME: Duration = Duration::from_secs(30);

/// How long to wait for the last of the output, which a process that the check started could hold open for ever.
const OUTPUT_TIMEOUT: Duration = Duration::from_millis(500);

pub fn run_checks(program: &Program, lab: &Lab, seed: u64) -> io::Result<Report> {
    let mut failures = Vec::new();
    // With more checks at once than the processors or the memory allow, one check could make another fail.
    for checks in lab.checks.chunks(memory::at_once(MEMORY_LIMIT)) {
        thread::scope(|scope| {
            let running: Vec<_> = checks.iter().map(|check| scope.spawn(move || run(program, check, seed))).collect();
            failures.extend(running.into_iter().map(|thread| thread.join().expect("running a check does not panic")));
        });
    }
    Ok(Report { stamp: program.stamp.clone(), failures: failures.into_iter().collect::<io::Result<_>>()? })
}

impl Program {
    /// Starts `command`, which names this program, on `job`.
    pub fn start(mut command: Command, job: &Job) -> io::Result<Child> {
        let mut child = command.arg(runner::WORK).stdin(Stdio::piped()).spawn()?;
        child.stdin.take().map_or(Ok(()), |input| serde_json::to_writer(input, job))?;
        Ok(child)
    }
}

fn run(program: &Program, check: &Check, seed: u64) -> io::Result<Option<Failure>> {
    let folder = tempfile::tempdir_in(program.folder.path())?;
    let answer_file = folder.path().join("answer.json");
    let token = RandomState::new().hash_one(check.id);
    let job = Job::Check { check: check.id.to_owned(), seed, answer_file: answer_file.clone(), token };

    let (output, writer) = io::pipe()?;
    let mut command = Command::new(&program.path);
    command.current_dir(folder.path()).stdout(writer.try_clone()?).stderr(writer);
    let mut child = Program::start(command, &job)?;
    let tail = keep_tail(output);
    let status = wait_for_check(&mut child)?;
    if status.is_none() {
        child.kill()?;
        child.wait()?;
    }
    let printed = String::from_utf8_lossy(&tail.recv_timeout(OUTPUT_TIMEOUT).unwrap_or_default()).into_owned();

    let answer = fs::read(answer_file).ok().and_then(|bytes| serde_json::from_slice::<Answer>(&bytes).ok());
    let failure = match answer.filter(|answer| answer.token == token) {
        Some(answer) => answer.failure,
        None => Some(why_no_answer(check, status, &printed)),
    };
    Ok(failure.map(|failure| Failure { text: printable(&failure.text), printed: last_lines(&printed), ..failure }))
}

/// How `check` ended, or `None` if its time ran out.
fn wait_for_check(check: &mut Child) -> io::Result<Option<ExitStatus>> {
    let start = Instant::now();
    loop {
        let allowed = TIME_LIMIT + time_queued(check).unwrap_or_default().min(MAX_EXTRA_TIME);
        let Some(left) = allowed.checked_sub(start.elapsed()) else { return check.try_wait() };
        if let Some(status) = check.wait_timeout(left)? {
            return Ok(Some(status));
        }
    }
}

/// How long a process has waited for a processor. Only Linux reports this.
fn time_queued(process: &Child) -> Option<Duration> {
    let times = fs::read_to_string(format!("/proc/{}/schedstat", process.id())).ok()?;
    times.split_whitespace().nth(1)?.parse().ok().map(Duration::from_nanos)
}

/// What was printed counts first: Windows keeps a crashed process alive while it reports it, maybe past the time limit.
fn why_no_answer(check: &Check, status: Option<ExitStatus>, printed: &str) -> Failure {
    let who = check.function.map_or("one of your functions".to_owned(), |function| format!("`{function}`"));
    let (mistake, what) = match status {
        _ if printed.contains("has overflowed its stack") => ("stack-overflow", "overflowed the stack".to_owned()),
        _ if status.and_then(|it| it.code()) == Some(TOO_MUCH_MEMORY) || printed.contains("memory allocation of") => {
            ("out-of-memory", "asked for too much memory, and was stopped".to_owned())
        }
        None => ("hang", format!("never returned: it was stopped after {} s", TIME_LIMIT.as_secs())),
        Some(status) => ("crash", format!("ended the whole program ({status})")),
    };
    Failure::fatal(mistake, format!("{who} {what}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::LABS;

    #[test]
    fn a_crashed_check_that_the_system_keeps_alive_is_no_hang() {
        let mistake = |printed| why_no_answer(&LABS[0].checks[0], None, printed).mistake;
        assert_eq!(mistake("thread 'main' (12) has overflowed its stack"), "stack-overflow");
        assert_eq!(mistake("memory allocation of 8589934592 bytes failed"), "out-of-memory");
        assert_eq!(mistake("still here"), "hang");
    }
}

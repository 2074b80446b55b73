//! `cargo lab watch`: the checks, each time that the student's file is saved.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use console::Term;
use notify::{Event, RecursiveMode, Watcher};

use super::CurrentLab;
use crate::lab::LabError;

/// How often the file is read if no event comes. Shared and network folders accept a watch and then report nothing.
const POLL: Duration = Duration::from_millis(500);

/// An editor saves in several steps, so the file is read this long after the first.
const SETTLE: Duration = Duration::from_millis(50);

pub fn watch(current: &CurrentLab) -> Result<ExitCode, LabError> {
    let (sender, events) = mpsc::channel();
    let wake = sender.clone();
    let on_event = move |event: notify::Result<Event>| {
        if event.is_ok_and(|event| !event.kind.is_access()) {
            let _ = wake.send(());
        }
    };
    // Where this fails, polling does the whole job.
    let _watcher = notify::recommended_watcher(on_event).and_then(|mut watcher| {
        watcher.watch(&current.kit.root.join("src"), RecursiveMode::Recursive).map(|()| watcher)
    });

    let mut checked = current.kit.stamp(current.lab)?;
    loop {
        if Term::stdout().is_term() {
            Term::stdout().clear_screen()?;
        }
        match current.check() {
            Err(error @ LabError::File { .. }) => writeln!(io::stdout(), "error: {error}")?,
            result => drop(result?),
        }
        writeln!(io::stdout(), "\nWatching {}. Save it to check again; Ctrl+C stops.", current.lab.file())?;
        checked = loop {
            if events.recv_timeout(POLL).is_ok() {
                thread::sleep(SETTLE);
                events.try_iter().for_each(drop);
            }
            if let Some(stamp) = current.kit.stamp(current.lab).ok().filter(|stamp| *stamp != checked) {
                break stamp;
            }
        };
    }
}

//! `surefoot replay`: a recording in the window, checked against this build, or turned into a scene.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use super::trace::Trace;
use super::{Error, arguments, output, print_to_stderr, progress};
use crate::sim::Command;
use crate::sim::record::{Position, Recording, save_as_scene};

pub fn replay(arguments: &arguments::Replay) -> Result<ExitCode, Error> {
    let mut recording = Recording::open(&arguments.file)?;
    let file = arguments.file.display();
    for mesh in &recording.changed_meshes {
        print_to_stderr(format_args!("warning: {file}: the mesh {mesh} has changed since this was recorded"));
    }
    if let Some(scene) = &arguments.scene {
        if recording.is_hosted() {
            return Err(Error::SceneFromHost(arguments.file.clone()));
        }
        return write_scene(&mut recording, scene);
    }
    if arguments.check {
        return check(&mut recording, arguments);
    }
    #[cfg(feature = "view")]
    if crate::view::has_display() {
        return super::window::replay(recording, arguments);
    }
    Err(Error::NoWindowToReplay(arguments.file.clone()))
}

fn check(recording: &mut Recording, arguments: &arguments::Replay) -> Result<ExitCode, Error> {
    // The verdict is its other output.
    let mut trace = arguments.trace.as_deref().map(|path| Trace::create(path, true)).transpose()?;
    let mut simulation = recording.simulation()?;
    let spinner = progress::spinner(format!("Replaying {}", arguments.file.display()));
    let (mut last, mut difference) = (None, None);
    for tick in &mut recording.ticks {
        let tick = tick?;
        tick.play(&mut simulation);
        let frame = simulation.frame();
        if let Some(trace) = &mut trace {
            trace.write(&frame)?;
        }
        difference = tick.position.and_then(|recorded| recorded.difference(&Position::of(&frame)));
        last = tick.position.map(|_| tick.number).or(last);
        if difference.is_some() {
            break;
        }
    }
    spinner.finish_and_clear();
    if let Some(trace) = &mut trace {
        trace.flush()?;
    }

    let file = arguments.file.display();
    let last = last.ok_or_else(|| Error::EmptyRecording(arguments.file.clone()))?;
    let verdict = match (&difference, &recording.changed_meshes[..]) {
        (Some(difference), _) => format!("tick {last} differs: {difference}"),
        (None, []) if recording.ticks.was_cut_off => {
            format!("it was cut off after tick {last}, and is the same up to there")
        }
        (None, []) => format!("the same, bit for bit, up to its last tick, {last}"),
        (None, changed) => format!("no tick differs, but the level does, in {}", changed.join(", ")),
    };
    output::print_report(arguments.trace.as_deref(), format!("{file}: {verdict}"))?;
    Ok(if difference.is_none() && recording.changed_meshes.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn write_scene(recording: &mut Recording, path: &Path) -> Result<ExitCode, Error> {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        return Err(Error::SceneExtension(path.into()));
    }
    let ticks = recording.ticks.by_ref().filter(|tick| !tick.as_ref().is_ok_and(|tick| tick.number == 0));
    let commands: Vec<Command> = ticks.map(|tick| tick.map(|tick| tick.command)).collect::<Result<_, _>>()?;
    let command = save_as_scene(path, &recording.level, recording.rate, &commands)?;
    writeln!(io::stdout(), "Wrote {}. To play it: {command}", path.display())?;
    Ok(ExitCode::SUCCESS)
}

//! `surefoot run`: a scene's script, with no window.

use std::process::ExitCode;

use super::summary::Summary;
use super::trace::Trace;
use super::{Error, arguments, output, print_to_stderr, progress};
use crate::level::Level;
use crate::sim::record::{Position, Recorder};
use crate::sim::{Command, Frame, Simulation, scene_commands, scene_ticks};

pub fn run(arguments: &arguments::Run) -> Result<ExitCode, Error> {
    let level = arguments.loading.load(&arguments.scene)?;
    if scene_ticks(&level.scene, arguments.ticking.hz) == 0 && arguments.screenshot.is_none() {
        print_to_stderr(format_args!("note: {} has no [[script]], so the character only spawns", level.name));
    }
    match &arguments.screenshot {
        None => drop(play_script(&level, &arguments.ticking, arguments.ticks, false)?),
        #[cfg(feature = "view")]
        Some(path) => {
            super::window::check_screenshot_path(path)?;
            let simulation = play_script(&level, &arguments.ticking, arguments.ticks, true)?;
            super::window::save_screenshot(path, &level, &simulation, arguments.look)?;
        }
        #[cfg(not(feature = "view"))]
        Some(_) => return Err(Error::CannotDraw),
    }
    Ok(ExitCode::SUCCESS)
}

/// Plays the script to its end or for `most_ticks`, and prints the summary.
pub fn play_script(
    level: &Level,
    ticking: &arguments::Ticking,
    most_ticks: Option<u64>,
    for_screenshot: bool,
) -> Result<Simulation, Error> {
    let mut simulation = Simulation::new(level, ticking.hz)?;
    let record = ticking.record_path()?;
    let has_other_output = for_screenshot || record.is_some();
    let mut trace = ticking.trace.as_deref().map(|path| Trace::create(path, has_other_output)).transpose()?;
    let mut summary = Summary::new(simulation.frame());
    let mut recorder = record.map(|path| Recorder::create(path, level, ticking.hz, "")).transpose()?;
    let mut write = |command: &Command, frame: &Frame| -> Result<(), Error> {
        if let Some(trace) = &mut trace {
            trace.write(frame)?;
        }
        if let Some(recorder) = &mut recorder {
            recorder.write(frame.tick, command, Some(Position::of(frame)))?;
        }
        Ok(())
    };
    write(&Command::default(), &simulation.frame())?;

    let ticks = scene_ticks(&level.scene, ticking.hz).min(most_ticks.unwrap_or(u64::MAX));
    let bar = progress::bar(ticks, "ticks");
    for (tick, command) in (1..=ticks).zip(scene_commands(level, ticking.hz)) {
        // A screenshot shows what the controller saw on the last tick.
        simulation.set_probing(tick == ticks);
        // It also shows what the walkers have been doing for the last second.
        if for_screenshot && tick == ticks.saturating_sub(ticking.hz.hz().into()).max(1) {
            simulation.track_gaits();
        }
        simulation.step(&command);
        let frame = simulation.frame();
        write(&command, &frame)?;
        summary.add(&command, frame);
        bar.inc(1);
    }
    bar.finish_and_clear();

    if let Some(trace) = &mut trace {
        trace.flush()?;
    }
    if let Some(recorder) = &mut recorder {
        recorder.flush()?;
    }
    let (name, controller, hz) = (&level.name, simulation.controller(), ticking.hz);
    output::print_report(
        ticking.trace.as_deref(),
        format!("{name}, on the {controller} controller at {hz} Hz\n{summary}"),
    )?;
    Ok(simulation)
}

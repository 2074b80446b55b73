//! Reads a recording into what the window needs to show it.

use super::Demonstration;
use crate::level::Level;
use crate::sim::TickRate;
use crate::sim::record::{RecordError, Recording, Tick, Timeline};

/// The most inputs of a host's recording that the timeline holds: about half a gigabyte.
const MOST_INPUTS: usize = 8_000_000;

pub(crate) fn read_recording(recording: Recording) -> Result<(Level, TickRate, Demonstration), RecordError> {
    let players = recording.is_hosted().then(Vec::new);
    let Recording { level, rate, note, changed_meshes, mut ticks } = recording;
    let mut shown = Demonstration { is_recording: true, players, ..Demonstration::default() };
    let (mut count, mut inputs) = (0, 0);
    while count < Timeline::MOST_TICKS
        && inputs < MOST_INPUTS
        && let Some(tick) = ticks.next()
    {
        let Tick { number, command, position, players } = tick?;
        count += 1;
        inputs += players.inputs.len();
        if let Some(all) = &mut shown.players {
            all.push(players);
        } else {
            shown.commands.extend((number > 0).then_some(command));
            shown.ghost.extend(position.map(|position| position.feet));
        }
    }
    shown.first = (shown.commands.len() + 1).saturating_sub(shown.ghost.len()).min(shown.commands.len());

    let mut caption = vec![note];
    caption.extend(changed_meshes.iter().map(|mesh| format!("The mesh {mesh} has changed since this was recorded.")));
    caption.extend(ticks.was_cut_off.then(|| "The recording was cut off, and plays up to the cut.".into()));
    caption.extend(ticks.next().map(|_| format!("Only its first {count} ticks fit the timeline.")));
    shown.caption = caption.join(" ").trim().into();
    Ok((level, rate, shown))
}

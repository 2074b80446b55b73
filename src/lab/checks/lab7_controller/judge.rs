//! Plays one run of a station, and puts what its rule and the referee found into a student's words.

use super::runs;
use crate::check::course::{Measure, Unit, Verdict, is_breach};
use crate::check::{Fault, FaultKind};
use crate::lab::kit::report::Failure;
use crate::lab::kit::trial::Trial;
use crate::level::ControllerKind;

/// The key of the hints for a station that has none of its own.
const BEYOND: &str = "beyond";

/// A character that has stood still for long may still report this much upward or downward speed, in m/s.
const AT_REST: f32 = 1.0;

pub fn play(trial: &mut Trial) -> Result<(), Failure> {
    let station = runs::station(trial.check);
    let Some(variation) = runs::run(station, trial.variation, &mut trial.rng, ControllerKind::Custom) else {
        return Ok(());
    };
    let mut run = trial.start_level(variation.level.clone(), variation.rate, trial.student.clone());
    run.simulation.set_probing(false);
    let mut frames = vec![run.simulation.frame()];
    for &command in &variation.commands {
        frames.push(run.tick(command)?);
    }

    let Verdict { measures, faults, .. } = station.judge(&variation, &frames);
    let is_graded = runs::is_graded(station.name());
    let own_mistake = if super::LAB.hints_for(station.name()).is_empty() { BEYOND } else { station.name() };
    let of_fault =
        |fault: &Fault| explain_fault(&fault.kind, is_graded).map(|(mistake, text)| (fault.tick, mistake, text));
    let of_measure = |measure: &Measure| match faults.first() {
        // A measure that counts the referee's faults does not say which those were.
        Some(Fault { tick, kind, .. }) if ["faults", "stalls"].contains(&measure.name) => {
            (*tick, own_mistake, format!("the referee says: {kind}"))
        }
        _ => (measure.tick.unwrap_or(variation.commands.len() as u64), own_mistake, explain_measure(measure)),
    };
    let missed = measures.iter().filter(|measure| !measure.passed() && measure.name != "breach").map(of_measure);
    // What went wrong first is most likely the cause of the rest.
    let first = faults.iter().find_map(of_fault).into_iter().chain(missed).min_by_key(|&(tick, ..)| tick);
    let last = frames.last().filter(|last| station.name() == "long-fall" && last.velocity.y.abs() > AT_REST);
    let still_falling = last.map(|last| {
        (
            last.tick,
            "still-falling",
            format!("you stood on the floor, with {:.0} m/s in the Y of your velocity", last.velocity.y),
        )
    });
    let Some((tick, mistake, text)) = first.or(still_falling) else { return Ok(()) };
    // No handout explains the stations beyond full marks.
    let sign = variation.level.scene.signs.first().filter(|_| !is_graded);
    let task = sign.map(|sign| format!(" The task: {}", sign.text)).unwrap_or_default();
    Err(trial.fail_at(tick, mistake, format!("{text}. The run: {variation}.{task}")))
}

/// The mistake and its words, if this fault fails the station.
///
/// A graded station lets a character stall, sink by under 1 cm, and stand on the very edge of a ledge. Its rule has the
/// last word on those.
fn explain_fault(kind: &FaultKind, is_graded: bool) -> Option<(&'static str, String)> {
    if !is_graded && !is_breach(kind) {
        return None;
    }
    Some(match *kind {
        FaultKind::PassedThrough { .. } => ("passed-through", "you passed through a surface".to_owned()),
        FaultKind::Sank { depth } if is_breach(kind) => {
            ("sank", format!("you were {} inside a surface", length(depth)))
        }
        FaultKind::FalselyGrounded { slope: None } => {
            ("falsely-grounded", "`grounded` was true, with nothing under your feet".to_owned())
        }
        FaultKind::FalselyAirborne { .. } => {
            ("falsely-airborne", "`grounded` was false, while you rested on walkable ground".to_owned())
        }
        FaultKind::Hung { seconds } => ("hung", format!("you stayed put for {seconds:.2} s, and were not grounded")),
        FaultKind::Jitter { extent, path } => {
            ("jitter", format!("you shook back and forth by {}, for {} in all", length(extent), length(path)))
        }
        FaultKind::GainedSpeed { moved, allowed } => (
            "gained-speed",
            format!("you went {} sideways, where your speed allows {}", length(moved), length(allowed)),
        ),
        FaultKind::Flung { rise, allowed } if allowed < 0.0 && rise > allowed => (
            "hung",
            format!("in the air, you fell by less than the {} that gravity asks of this tick", length(-allowed)),
        ),
        FaultKind::Flung { rise, allowed } => {
            ("flung", format!("your height changed by {rise:+.3} m in one tick, where {allowed:+.3} m was the limit"))
        }
        _ => return None,
    })
}

fn explain_measure(measure: &Measure) -> String {
    let [value, limit] = [measure.value, measure.limit].map(|number| match measure.unit {
        Unit::Metres => length(number),
        Unit::Fraction => format!("{:.0}%", number * 100.0),
        Unit::Count => number.to_string(),
    });
    let side = |under, over| if measure.is_under { under } else { over };
    let what = match measure.name {
        "air" => return format!("you left the ground. In all, you were not grounded on {value} ticks"),
        "float" => return format!("you were grounded in mid-air, on {value} ticks in all"),
        "steep" => return format!("you were grounded on a face that is too steep, on {value} ticks in all"),
        "apex" => format!("the top of your jump was {value} too {}", side("low", "high")),
        "bob" => format!("your feet began to move up or down, by {value} in all"),
        "climb" => format!("you started up something that is too steep, and got {value} high"),
        "cling" => format!("walking away from the wall, you ended {value} from where you wished"),
        "depth" => format!("you got {value} too far into the wall"),
        "gap" => format!("you ended {value} from where you would just touch the wall"),
        "hang" => format!("you were still grounded {value} below the top of the edge"),
        "height" => format!("your feet ended {value} too {}", side("low", "high")),
        "idle" => format!("you left out {value} of the distance that you were asked to go"),
        "miss" => format!("you ended {value} from the right place"),
        "pace" => format!(
            "your speed was wrong, first on this tick. Over the whole walk you were {value} too {}",
            side("slow", "fast")
        ),
        "shake" => format!("you moved when you should have been still, by {value} in all"),
        "short" => format!("you fell {value} short of how far you should get"),
        "slip" => format!("standing still, you began to lose your place on the deck, by {value} in the end"),
        "snag" => format!("your move along -Z was not what you wished. On the worst tick it was {value} off"),
        "time" => format!("your time in the air was {value} too {}", side("short", "long")),
        "wobble" => format!("sliding along, you began to move sideways, by {value} in all"),
        name => format!("the measure `{name}` was {value}"),
    };
    format!("{what}. Up to {limit} passes")
}

fn length(metres: f64) -> String {
    if metres < 0.1 { format!("{} mm", (metres * 10_000.0).round() / 10.0) } else { format!("{metres:.2} m") }
}
